//! The game's own agents.

mod astar;
mod planner;
#[cfg(test)]
mod testing;

pub(super) use astar::AStar;
pub(super) use planner::Planner;

use super::Action;
use crate::model::Direction;

/// Waiting, and then a step in each of the four `ways`. An agent breaks ties in this order.
const fn wait_and_steps(ways: [Direction; 4]) -> [Action; 5] {
    use Action::{Go, Wait};
    [Wait, Go(ways[0]), Go(ways[1]), Go(ways[2]), Go(ways[3])]
}

/// How many states of a budget one simulated frame of `state` counts as. A larger cave's counts as
/// several, so that a budget takes about as long on any map.
fn states_per_frame(state: &super::State) -> usize {
    const CELLS_PER_STATE: usize = 1024;
    state.cells.len().div_ceil(CELLS_PER_STATE)
}
