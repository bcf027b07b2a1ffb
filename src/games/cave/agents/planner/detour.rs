//! Repairs a winning plan after a dodge, by a breadth-first search for a detour that rejoins it.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::large_caves::spend;
use crate::games::cave::state::Fate;
use crate::games::cave::{Action, Cave, State};
use crate::model::Game;
use crate::search::Budget;

/// How far along the old plan the detour may rejoin it, in ticks.
const FARTHEST_JOIN: usize = 30;
const LONGEST_DETOUR: usize = 12;
/// The most states that the search for a detour evaluates.
const MOST_STATES: u64 = 20_000;

/// Actions from `start` that begin with one of `first`, soon join `plan`, and achieve as much.
pub(super) fn rejoin(
    cave: &Cave,
    start: &State,
    first: &[Action],
    plan: &[Action],
    budget: &mut Budget,
) -> Option<Vec<Action>> {
    let pose = State::pose;
    let left = |state: &State| cave.left_to_do(state);
    let mut poses = Vec::new();
    let mut end = start.clone();
    for &action in plan {
        poses.push(pose(&end));
        cave.step(&mut end, action, &mut |_| 0);
    }
    poses.truncate(FARTHEST_JOIN);

    let last_state = budget.spent() + MOST_STATES;
    let mut seen = FxHashSet::default();
    let mut pending = VecDeque::from([(start.clone(), Vec::new())]);
    while let Some((state, detour)) = pending.pop_front() {
        let allowed = if detour.is_empty() {
            first
        } else {
            &Action::WALKING
        };
        for &action in allowed {
            if budget.spent() > last_state || !spend(cave, &state, budget) {
                return None;
            }
            let Some(next) = played(cave, &state, &[action], budget) else {
                continue;
            };
            // While rocks fall, the same pose at a later tick is a different state.
            let tick = if next.is_still() { 0 } else { next.tick() };
            if !seen.insert((pose(&next), tick)) {
                continue;
            }
            let detour = [&detour[..], &[action]].concat();
            for join in poses.iter().positions(|&old| old == pose(&next)).rev() {
                let reached = played(cave, &next, &plan[join..], budget);
                if reached.is_some_and(|reached| left(&reached) == left(&end)) {
                    return Some([&detour[..], &plan[join..]].concat());
                }
            }
            if detour.len() < LONGEST_DETOUR {
                pending.push_back((next, detour));
            }
        }
    }
    None
}

/// The state after `actions`, unless they lose the game.
fn played(cave: &Cave, start: &State, actions: &[Action], budget: &mut Budget) -> Option<State> {
    // A step that copies nothing takes a fraction of the time of evaluating a state.
    const STEPS_A_STATE: usize = 8;
    budget.charge(budget.left().min((actions.len() / STEPS_A_STATE) as u64));
    let state = cave.after_all(start, actions.iter().copied());
    matches!(state.head.fate, Fate::Playing | Fate::Escaped).then_some(state)
}
