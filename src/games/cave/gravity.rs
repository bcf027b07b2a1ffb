//! How rocks fall. Only the columns that are awake, in which a rock may move, are updated.

use super::layout::Spot;
use super::state::{Head, Parts, ROCK, SHADOW, SOLID, State, UNITS, rock_spot};
use crate::model::ones;

/// The one or two spots that a rock with this top edge covers.
#[inline]
pub(super) fn covered(rock: u32) -> [Spot; 2] {
    [rock_spot(rock), rock.div_ceil(UNITS) as Spot]
}

/// Sets the flags of the cells that `rocks` cover now and after their next drop.
pub(super) fn paint(cells: &mut [u8], rocks: &[u32]) {
    for &rock in rocks {
        for spot in covered(rock) {
            cells[spot] |= ROCK;
        }
        for spot in covered(rock + 1) {
            cells[spot] |= SHADOW;
        }
    }
}

pub(super) fn wake(head: &mut Head, column: usize) {
    head.awake[column / 64] |= 1 << (column % 64);
}

pub(super) fn put_to_sleep(head: &mut Head, column: usize) {
    head.awake[column / 64] &= !(1 << (column % 64));
}

/// The columns whose bits are set in `awake`.
#[inline]
pub(super) fn awake_columns<const WORDS: usize>(
    awake: [u64; WORDS],
) -> impl Iterator<Item = usize> {
    (0..WORDS).flat_map(move |word| ones(awake[word]).map(move |bit| word * 64 + bit))
}

/// Whether the rock at `index` has room to drop a unit.
#[inline]
pub(super) fn can_drop(cells: &[u8], rocks: &[u32], index: usize) -> bool {
    let is_held = |rock: u32| {
        covered(rock + 1)
            .iter()
            .any(|&spot| cells[spot] & SOLID != 0)
    };
    let rock = rocks[index];
    // GVGAI resolves overlaps from the top down, so a rock collides with the one below at its
    // dropped position, unless something holds that one up. No other rock is near enough to matter.
    let overlaps = |&below: &u32| below + u32::from(!is_held(below)) < rock + 1 + UNITS;
    !is_held(rock) && !rocks.get(index + 1).is_some_and(overlaps)
}

/// Lets the rocks of one column drop a unit where they can, and says whether any did.
fn drop_column(cells: &mut [u8], rocks: &mut [u32], dropped: &mut impl FnMut(usize)) -> bool {
    let mut moved = false;
    for index in 0..rocks.len() {
        if can_drop(cells, rocks, index) {
            let top = covered(rocks[index])[0];
            for cell in &mut cells[top..top + 2] {
                *cell &= !(ROCK | SHADOW);
            }
            rocks[index] += 1;
            moved = true;
            dropped(index);
        }
    }
    if moved {
        paint(cells, rocks);
    }
    moved
}

/// Drops every rock that can drop, and puts to sleep the columns in which none could. `first_rock`
/// says where each column's rocks begin, and `dropped` is called with the index of each that moved.
#[inline(never)]
pub(super) fn drop(state: &mut State, first_rock: &[usize], dropped: &mut impl FnMut(usize)) {
    let Parts {
        head, cells, rocks, ..
    } = state.parts();
    for (word, awake) in head.awake.iter_mut().enumerate() {
        for bit in ones(*awake) {
            let column = word * 64 + bit;
            let first = first_rock[column];
            let in_column = &mut rocks[first..first_rock[column + 1]];
            if !drop_column(cells, in_column, &mut |index| dropped(first + index)) {
                *awake &= !(1 << bit);
            }
        }
    }
}
