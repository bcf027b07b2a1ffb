//! How rocks fall. Only the columns that are awake are looked at.

use super::Cave;
use super::layout::Spot;
use super::state::{Head, Parts, ROCK, SHADOW, SOLID, State, UNITS};

/// The one or two spots that a rock with this top edge covers.
#[inline]
pub(super) fn covered(rock: u32) -> [Spot; 2] {
    [(rock / UNITS) as Spot, rock.div_ceil(UNITS) as Spot]
}

/// Sets the flags of the cells that `rocks` cover now and after their next drop.
pub(super) fn paint(cells: &mut [u8], rocks: &[u32]) {
    for &rock in rocks {
        covered(rock)
            .into_iter()
            .for_each(|spot| cells[spot] |= ROCK);
        covered(rock + 1)
            .into_iter()
            .for_each(|spot| cells[spot] |= SHADOW);
    }
}

pub(super) fn wake(head: &mut Head, column: usize) {
    head.awake[column / 64] |= 1 << (column % 64);
}

pub(super) fn put_to_sleep(head: &mut Head, column: usize) {
    head.awake[column / 64] &= !(1 << (column % 64));
}

/// Lets the rocks of one column drop a unit where they can (steps 3 and 9), and says whether any did.
fn drop_column(cells: &mut [u8], rocks: &mut [u32]) -> bool {
    let is_held = |cells: &[u8], rock: u32| {
        covered(rock + 1)
            .iter()
            .any(|&spot| cells[spot] & SOLID != 0)
    };
    let mut moved = false;
    // The rules settle overlaps from the top down, so a rock sees the one below at its dropped place
    // unless the ground has stopped that one. No other rock can be near enough to matter.
    for index in 0..rocks.len() {
        let rock = rocks[index];
        let overlaps = |&below: &u32| below + u32::from(!is_held(cells, below)) < rock + 1 + UNITS;
        if !is_held(cells, rock) && !rocks.get(index + 1).is_some_and(overlaps) {
            let top = covered(rock)[0];
            cells[top..top + 2]
                .iter_mut()
                .for_each(|cell| *cell &= !(ROCK | SHADOW));
            rocks[index] += 1;
            moved = true;
        }
    }
    if moved {
        paint(cells, rocks);
    }
    moved
}

impl Cave {
    /// Drops every rock that can drop, and lets the columns in which none could fall asleep.
    pub(super) fn drop_rocks(&self, state: &mut State) {
        let Parts {
            head, cells, rocks, ..
        } = state.parts();
        for (word, awake) in head.awake.iter_mut().enumerate() {
            let mut pending = *awake;
            while pending != 0 {
                let bit = pending.trailing_zeros() as usize;
                pending &= pending - 1;
                let column = word * 64 + bit;
                if !drop_column(
                    cells,
                    &mut rocks[self.first_rock[column]..self.first_rock[column + 1]],
                ) {
                    *awake &= !(1 << bit);
                }
            }
        }
    }

    /// How many rocks crush an avatar that is in a shadow (step 7). Shadows block, so it
    /// has not moved on this tick.
    #[cold]
    pub(super) fn crushing_rocks(&self, state: &State) -> u32 {
        let (x, edge) = (self.avatar(state).x as usize, state.head.avatar * UNITS);
        let column = &state.rocks()[self.first_rock[x]..self.first_rock[x + 1]];
        let crushes =
            |&&rock: &&u32| covered(rock + 1).contains(&state.avatar()) && edge > rock + 2;
        column.iter().filter(crushes).count() as u32
    }
}
