//! What the avatar can reach in a relaxed problem, where it may drop any rock that it can dig
//! under, and a dropped rock blocks nothing new.
//!
//! The relaxation starts from rocks at rest, so it misses paths that are open only while they fall.

use std::collections::VecDeque;
use std::mem::replace;

use crate::games::cave::agents::reachability::{most_gems, reaches_exits, settled};
use crate::games::cave::layout::Spot;
use crate::games::cave::state::{SHADOW, SOLID, UNITS, WALL};
use crate::games::cave::{Cave, State};

/// Gems beyond the quota and this many more are of no use.
const SPARE_GEMS: u32 = 6;

/// The outcome of the relaxed problem. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Relaxation {
    /// Whether every exit and enough gems may be reached.
    pub may_win: bool,
    /// Those held and those that may be reached.
    gems: u32,
}

impl Relaxation {
    pub fn of(cave: &Cave, state: &State) -> Self {
        let reached = within_reach(cave, state);
        let gems = most_gems(cave, state, &reached);
        let useful = match state.gems() {
            held if held >= cave.quota => cave.quota + SPARE_GEMS,
            _ => gems.min(cave.quota + SPARE_GEMS),
        };
        Self {
            may_win: reaches_exits(state, &reached) && gems >= cave.quota,
            gems: useful,
        }
    }
}

/// The spots that the avatar may enter.
pub(super) fn within_reach(cave: &Cave, state: &State) -> Vec<bool> {
    let layout = cave.layout;
    let rested = settled(cave, state);
    let mut is_open: Vec<bool> = (rested.cells().iter())
        .map(|cell| cell & (WALL | SHADOW) == 0)
        .collect();
    let mut reached = vec![false; layout.spots()];
    // The spots that are reached or next to one that is, which the avatar can therefore dig.
    let mut touched = vec![false; layout.spots()];
    let mut pending = vec![state.avatar()];
    reached[state.avatar()] = true;
    touched[state.avatar()] = true;
    // The columns in which a spot has been touched since their rocks were last dropped.
    let mut columns = VecDeque::from_iter(0..layout.width);
    let mut is_listed = vec![true; layout.width];
    while !pending.is_empty() {
        while let Some(spot) = pending.pop() {
            for next in layout.neighbours(spot) {
                if !replace(&mut touched[next], true) && !rested.has(next, WALL) {
                    let column = layout.cell(next).x as usize;
                    if !replace(&mut is_listed[column], true) {
                        columns.push_back(column);
                    }
                }
                if is_open[next] && !reached[next] {
                    reached[next] = true;
                    pending.push(next);
                }
            }
        }
        while pending.is_empty()
            && let Some(column) = columns.pop_front()
        {
            is_listed[column] = false;
            let rocks = &rested.rocks()[cave.rocks_of(column)];
            drop_all(rested.cells(), rocks, &touched, |freed| {
                is_open[freed] = true;
                if touched[freed] && !reached[freed] {
                    reached[freed] = true;
                    pending.push(freed);
                }
            });
        }
    }
    reached
}

/// Calls `free` with each spot that a stack of a column's `rocks` can be dropped past, by digging only spots
/// that are `touched`.
fn drop_all(cells: &[u8], rocks: &[u32], touched: &[bool], mut free: impl FnMut(Spot)) {
    let gives_way =
        |spot: Spot| cells[spot] & WALL == 0 && (touched[spot] || cells[spot] & SOLID == 0);
    let spot_of = |rock: u32| ((rock + UNITS / 2) / UNITS) as Spot;
    let mut lowest = Spot::MAX;
    let mut bottom_of_stack = None;
    for (index, &rock) in rocks.iter().enumerate().rev() {
        let spot = spot_of(rock);
        let bottom = *bottom_of_stack.get_or_insert(spot);
        let floor = lowest;
        lowest = spot;
        while lowest + 1 < floor && gives_way(lowest + 1) {
            lowest += 1;
        }
        let is_top = index == 0 || spot_of(rocks[index - 1]) + 1 < spot;
        if is_top {
            for freed in spot..lowest.min(bottom + 2) {
                free(freed);
            }
            bottom_of_stack = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::cave::tests::cave;

    fn may_win(rows: &str) -> bool {
        let cave = cave(rows, 0);
        Relaxation::of(&cave, &cave.start).may_win
    }

    #[test]
    fn a_rock_can_be_passed_only_if_what_holds_it_can_be_dug_deep_enough() {
        assert!(may_win("Aoe ..w"));
        assert!(!may_win("Aoe w.w"));
        assert!(!may_win("Aow .oe ..w"));
        assert!(may_win("Aow .oe ..w ..w"));
    }
}
