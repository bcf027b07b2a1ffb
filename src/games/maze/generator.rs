//! Generates mazes: corridors dug by randomised depth-first search, then a few loops, and patches
//! of costly ground.

use itertools::{Itertools, iproduct};

use crate::model::text::grid::text_of;
use crate::model::{Chance, Dice};

const WIDTH: usize = 31;
const HEIGHT: usize = 21;
const LOOPS: usize = 28;
const PATCHES: usize = 6;

pub(super) fn generate(dice: &mut Dice) -> String {
    let mut rows = vec![vec!['#'; WIDTH]; HEIGHT];
    dig(&mut rows, dice);

    // Without loops there is one path, and every search finds it.
    let mut partitions = iproduct!(1..WIDTH - 1, 1..HEIGHT - 1)
        .filter(|&(x, y)| (x + y) % 2 == 1 && rows[y][x] == '#')
        .collect_vec();
    dice.shuffle(&mut partitions);
    for &(x, y) in &partitions[..LOOPS] {
        rows[y][x] = '.';
    }

    for _ in 0..PATCHES {
        let centre_x = dice.below(WIDTH as u32) as usize;
        let centre_y = dice.below(HEIGHT as u32) as usize;
        let cost = dice.pick(&['3', '5', '9']);
        for (x, y) in iproduct!(0..WIDTH, 0..HEIGHT) {
            if rows[y][x] == '.' && x.abs_diff(centre_x) + y.abs_diff(centre_y) <= 3 {
                rows[y][x] = cost;
            }
        }
    }
    rows[1][1] = 'S';
    rows[HEIGHT - 2][WIDTH - 2] = 'G';
    text_of(&rows)
}

/// Joins all cells whose coordinates are both odd, with no loop.
fn dig(rows: &mut [Vec<char>], dice: &mut Dice) {
    rows[1][1] = '.';
    let mut trail = vec![(1_usize, 1_usize)];
    while let Some(&(x, y)) = trail.last() {
        let around = [
            (x, y.wrapping_sub(2)),
            (x, y + 2),
            (x.wrapping_sub(2), y),
            (x + 2, y),
        ];
        let undug = around
            .into_iter()
            .filter(|&(x, y)| x < WIDTH && y < HEIGHT && rows[y][x] == '#')
            .collect_vec();
        if undug.is_empty() {
            trail.pop();
            continue;
        }
        let (next_x, next_y) = dice.pick(&undug);
        rows[y.midpoint(next_y)][x.midpoint(next_x)] = '.';
        rows[next_y][next_x] = '.';
        trail.push((next_x, next_y));
    }
}
