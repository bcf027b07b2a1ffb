//! Random mazes.

use crate::games::pacman_common::maze::Blueprint;
use crate::model::{Cell, Chance, Dice};

/// The sizes of a generated maze, from the smallest.
const GENERATED_WIDTHS: [i32; 3] = [19, 23, 27];
const GENERATED_HEIGHTS: [i32; 3] = [15, 19, 23];
/// The most rows and columns of a generated maze.
pub(super) const LARGEST_GENERATED: [usize; 2] =
    [GENERATED_HEIGHTS[2] as usize, GENERATED_WIDTHS[2] as usize];

/// A mirrored maze with four ghosts and one or two tunnels.
pub(super) fn generate(dice: &mut Dice) -> String {
    let width = dice.pick(&GENERATED_WIDTHS);
    let height = dice.pick(&GENERATED_HEIGHTS);
    let mut blueprint = Blueprint::new(width, height, dice);
    let Cell { x, y } = blueprint.centre();
    for (letter, dx, dy) in [
        ('P', 0, 2),
        ('1', 0, -2),
        ('2', -2, 0),
        ('3', 0, 0),
        ('4', 2, 0),
    ] {
        blueprint.set(Cell::new(x + dx, y + dy), letter);
    }
    for _ in 0..2 {
        blueprint.set_mirrored(Cell::new(0, 3 + 2 * dice.below(y as u32 - 2) as i32), '_');
    }
    blueprint.text()
}
