//! Finds some way to win a cave without its monsters, one gem at a time.
//!
//! The beam search finds short plans, but only for one leg, and it often fails among many rocks.
//! This search greedily takes the nearest gem. When it gets stuck it backtracks, further each time,
//! and adds a random cost to the gems that it undoes, so that it tries other gems first.

use super::distances::{Distances, entry_costs};
use super::penalties::{SHUNNED, TICK};
use super::relaxation::{Relaxation, within_reach};
use super::subgoal::{SubgoalSearch, Subplan};
use crate::games::cave::agents::reachability::{always_blocked, obstacle};
use crate::games::cave::state::{EXIT, Fate, GEM, SHADOW};
use crate::games::cave::{Action, Cave, State};
use crate::model::{Chance, Dice, Game};
use crate::search::Budget;

/// With a longer quota, a plan that takes this many gems counts as a win.
const MOST_SUBPLANS: usize = 100;
/// A guess at the ticks that it takes to get a rock out of the way.
const ROCK_TICKS: u32 = 20;
/// What entering a spot costs if there seems to be no path to it.
const OUT_OF_REACH: u16 = 60 * TICK as u16;
/// The most extra cost that one failure adds to a gem, and that the gem can have in all.
const DELAY: u32 = 20 * TICK;
const MOST_DELAY: u16 = 350;
/// Measuring the distances over this many spots takes about as long as evaluating a state.
const SPOTS_A_STATE: usize = 3;
/// The states that the search for one gem may expand, and how many more after each failure.
const EFFORT: usize = 2000;
const EFFORT_A_FAILURE: usize = 500;
/// It gives up after getting stuck this often.
const MOST_FAILURES: usize = 60;

/// Actions that win from `start` and begin with one of `first`.
pub(super) fn find_win(
    cave: &Cave,
    start: &State,
    first: &[Action],
    penalties: &[u8],
    budget: &mut Budget,
) -> Option<Vec<Action>> {
    let mut search = Backtracking {
        cave,
        penalties,
        delays: vec![0; cave.layout.spots()],
        // Seeded by the tick, so that a later attempt explores differently.
        dice: Dice::new(start.tick().into()),
        failures: 0,
    };
    let mut subplans: Vec<Subplan> = Vec::new();
    let mut retreat = 1;
    loop {
        let state = subplans.last().map_or(start, |subplan| &subplan.end);
        if state.head.fate == Fate::Escaped || subplans.len() == MOST_SUBPLANS {
            let actions = subplans.into_iter().flat_map(|subplan| subplan.actions);
            return Some(actions.collect());
        }
        let allowed = if subplans.is_empty() {
            first
        } else {
            &Action::WALKING
        };
        if let Some(subplan) = search.next_subplan(state, allowed, budget) {
            subplans.push(subplan);
            continue;
        }
        search.failures += 1;
        let is_hopeless = subplans.is_empty() && !Relaxation::of(cave, start).may_win;
        if is_hopeless || search.failures == MOST_FAILURES || !budget.spend() {
            return None;
        }
        let kept = subplans.len().saturating_sub(retreat);
        retreat = if kept == 0 { 1 } else { 3 * retreat };
        if let Some(stuck) = subplans.split_off(kept).pop() {
            let resumed = subplans.last().map_or(start, |subplan| &subplan.end);
            search.put_off(resumed, &stuck.end);
        }
    }
}

struct Backtracking<'a> {
    cave: &'a Cave,
    penalties: &'a [u8],
    /// The extra cost of the gem at each spot.
    delays: Vec<u16>,
    dice: Dice,
    failures: usize,
}

impl Backtracking<'_> {
    /// Adds a random cost to the gems that were taken between two states.
    fn put_off(&mut self, before: &State, after: &State) {
        for gem in before.spots_with(GEM).filter(|&gem| !after.has(gem, GEM)) {
            self.delays[gem] = (self.delays[gem] + self.dice.below(DELAY) as u16) % MOST_DELAY;
        }
    }

    fn next_subplan(
        &mut self,
        state: &State,
        first: &[Action],
        budget: &mut Budget,
    ) -> Option<Subplan> {
        let cave = self.cave;
        let blocked = always_blocked(cave, state);
        if !budget.spend() || obstacle(cave, state, |spot| !blocked[spot]).is_some() {
            return None;
        }
        let measuring = (cave.layout.spots() / SPOTS_A_STATE) as u64;
        budget.charge(measuring.min(budget.left()));
        let mut entry = entry_costs(cave, state, &blocked, self.penalties, ROCK_TICKS);
        let reached = within_reach(cave, state);
        for (spot, cost) in entry.iter_mut().enumerate() {
            let Some(cost) = cost else { continue };
            if !reached[spot] || self.penalties[spot] == SHUNNED {
                *cost = OUT_OF_REACH;
            } else if self.failures > 0 && state.has(spot, SHADOW) {
                // Randomising the cost of passing each rock makes a retry take another route.
                *cost = 1 + self.dice.below(OUT_OF_REACH.min(2 * *cost).into()) as u16;
            }
        }
        let wanted = if cave.remaining(state) > 0 { GEM } else { EXIT };
        let last_step =
            |goal: usize| TICK as u16 + u16::from(self.penalties[goal]) / 2 + self.delays[goal];
        let goals = state.spots_with(wanted).map(|goal| (goal, last_step(goal)));
        let search = SubgoalSearch {
            cave,
            penalties: self.penalties,
            estimates: &Distances::new(cave.layout, &entry).nearest_of(goals),
            effort: EFFORT + EFFORT_A_FAILURE * self.failures,
        };
        search.search(state, first, budget)
    }
}
