//! Any way to win a cave without its monsters, found gem by gem.
//!
//! The beam finds short ways, but only as far as the end of a leg, and it loses itself among many
//! rocks. This search goes for the nearest gem each time. When it gets stuck it takes some hops
//! back, more each time, and puts their gems off, so that the gems that it missed come sooner.

use super::distances::{Distances, entry_costs};
use super::hop::{Hop, HopSearch};
use super::penalties::{SHUNNED, TICK};
use super::prospects::{Prospects, within_reach};
use crate::games::cave::agents::reachability::{blocked_for_good, obstacle};
use crate::games::cave::state::{EXIT, Fate, GEM, SHADOW};
use crate::games::cave::{Action, Cave, State};
use crate::model::{Chance, Dice, Game};
use crate::search::Budget;

/// With a longer quota, a way through this many gems counts as found.
const MOST_HOPS: usize = 100;
/// A guess at the ticks that it takes to get a rock out of the way.
const ROCK_TICKS: u32 = 20;
/// What entering a spot costs if there seems to be no way there.
const OUT_OF_REACH: u16 = 60 * TICK as u16;
/// The most that a gem is put off by at a time, and in all.
const DELAY: u32 = 20 * TICK;
const MOST_DELAY: u16 = 350;
/// Measuring the distances over this many spots takes about as long as evaluating a state.
const SPOTS_A_STATE: usize = 3;
/// The states that a hop may expand at first, and the further ones for each time that it got stuck.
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
        // Seeded by the tick, so that a later try goes another way.
        dice: Dice::new(start.tick().into()),
        failures: 0,
    };
    let mut hops: Vec<Hop> = Vec::new();
    let mut retreat = 1;
    loop {
        let state = hops.last().map_or(start, |hop| &hop.end);
        if state.head.fate == Fate::Escaped || hops.len() == MOST_HOPS {
            return Some(hops.into_iter().flat_map(|hop| hop.actions).collect());
        }
        let allowed = if hops.is_empty() {
            first
        } else {
            &Action::WALKING
        };
        if let Some(hop) = search.next_hop(state, allowed, budget) {
            hops.push(hop);
            continue;
        }
        search.failures += 1;
        let is_hopeless = hops.is_empty() && !Prospects::of(cave, start).may_win;
        if is_hopeless || search.failures == MOST_FAILURES || !budget.spend() {
            return None;
        }
        let kept = hops.len().saturating_sub(retreat);
        retreat = if kept == 0 { 1 } else { 3 * retreat };
        if let Some(stuck) = hops.split_off(kept).pop() {
            search.put_off(hops.last().map_or(start, |hop| &hop.end), &stuck.end);
        }
    }
}

struct Backtracking<'a> {
    cave: &'a Cave,
    penalties: &'a [u8],
    /// What going for the gem at each spot costs more.
    delays: Vec<u16>,
    dice: Dice,
    failures: usize,
}

impl Backtracking<'_> {
    /// Delays the gems that were taken between two states.
    fn put_off(&mut self, before: &State, after: &State) {
        for gem in before.spots_with(GEM).filter(|&gem| !after.has(gem, GEM)) {
            self.delays[gem] = (self.delays[gem] + self.dice.below(DELAY) as u16) % MOST_DELAY;
        }
    }

    fn next_hop(&mut self, state: &State, first: &[Action], budget: &mut Budget) -> Option<Hop> {
        let cave = self.cave;
        let blocked = blocked_for_good(cave, state);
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
                // Another guess at which rocks give way leads along another route.
                *cost = 1 + self.dice.below(OUT_OF_REACH.min(2 * *cost).into()) as u16;
            }
        }
        let wanted = if cave.remaining(state) > 0 { GEM } else { EXIT };
        let last_step =
            |goal: usize| TICK as u16 + u16::from(self.penalties[goal]) / 2 + self.delays[goal];
        let goals = state.spots_with(wanted).map(|goal| (goal, last_step(goal)));
        let search = HopSearch {
            cave,
            penalties: self.penalties,
            estimates: &Distances::new(cave.layout, &entry).nearest_of(goals),
            effort: EFFORT + EFFORT_A_FAILURE * self.failures,
        };
        search.search(state, first, budget)
    }
}
