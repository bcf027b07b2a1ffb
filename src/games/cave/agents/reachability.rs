//! Reachability by flood fill: what can be known of a cave's future without searching it.

use rustc_hash::FxHashSet;

use crate::games::cave::gravity::{self, covered};
use crate::games::cave::layout::Spot;
use crate::games::cave::state::{EXIT, GEM, SHADOW, UNITS, WALL};
use crate::games::cave::{Action, Cave, State};
use crate::model::hash::hash;
use crate::model::{Game, Outcome, ignore};
use crate::search::Budget;

/// How long rocks are given to land: enough to fall twenty cells.
const SETTLING_TICKS: u32 = 20 * UNITS;

/// The spots that can never be entered again: walls, and what a rock blocks however far it may yet
/// fall.
pub(super) fn always_blocked(cave: &Cave, state: &State) -> Vec<bool> {
    let mut blocked: Vec<bool> = state.cells().iter().map(|cell| cell & WALL != 0).collect();
    let mut lowest = u32::MAX;
    for &rock in state.rocks().iter().rev() {
        let floor = (covered(rock)[0]..)
            .find(|&spot| state.has(spot + 1, WALL))
            .expect("a wall rings the cave");
        // Stacked rocks sink into each other by a unit at most.
        lowest = (floor as u32 * UNITS).min(lowest - (UNITS - 1));
        for spot in covered(rock + 1) {
            blocked[spot] |= covered(lowest + 1).contains(&spot);
        }
    }
    // On tick 0 the avatar can still step under a rock.
    let ahead = cave.layout.step(state.avatar(), state.facing());
    blocked[ahead] &= cave.is_blocked_ahead(state);
    blocked
}

/// The spots of the gems that can be taken from the spots that are `reached`.
pub(super) fn gems_within(
    cave: &Cave,
    state: &State,
    reached: &[bool],
) -> impl Iterator<Item = Spot> {
    state.spots_with(GEM).filter(|&gem| {
        let sides = cave.layout.neighbours(gem);
        reached[gem] || sides.iter().any(|&side| reached[side])
    })
}

/// The gems that are held, and those that can be taken from the spots that are `reached`.
pub(super) fn most_gems(cave: &Cave, state: &State, reached: &[bool]) -> u32 {
    let lying = gems_within(cave, state, reached).map(|gem| state.gems_at(gem));
    state.gems() + lying.sum::<u32>()
}

pub(super) fn reaches_exits(state: &State, reached: &[bool]) -> bool {
    state.spots_with(EXIT).all(|exit| reached[exit])
}

/// Why the cave cannot be won by an avatar that goes only where it is `passable`, if that is so.
pub(super) fn obstacle(
    cave: &Cave,
    state: &State,
    passable: impl Fn(Spot) -> bool,
) -> Option<&'static str> {
    // On tick 0 the avatar can still step under a rock.
    let ahead = cave.layout.step(state.avatar(), state.facing());
    let ahead = (!cave.is_blocked_ahead(state)).then_some(ahead);
    let starts = [state.avatar()].into_iter().chain(ahead);
    let reached = cave.layout.flood(starts, passable);
    if !reaches_exits(state, &reached) {
        Some("walls or rocks shut off the exit")
    } else if most_gems(cave, state, &reached) + Cave::gems_to_come(state) < cave.quota {
        Some("too few gems are within reach")
    } else {
        None
    }
}

/// The cave without its monsters, once the rocks that are falling have landed.
pub(super) fn settled(cave: &Cave, state: &State) -> State {
    let mut state = state.without_monsters();
    for _ in 0..SETTLING_TICKS {
        if state.is_still() {
            break;
        }
        gravity::drop(&mut state, &cave.first_rock, &mut ignore);
    }
    state
}

/// Whether, in a cave without monsters, the avatar can survive the rocks that are falling and then
/// win without passing under another. It answers yes if the search takes too long.
pub(super) fn has_way_out(cave: &Cave, start: State, budget: &mut Budget) -> bool {
    /// After this many ticks the search stops moving the avatar, and just lets the rocks land.
    const LONGEST_FALL: u32 = 40;
    /// The most cells that the search may copy, summed over its states.
    const EFFORT: usize = 2_000_000;
    let last_tick = start.tick() + LONGEST_FALL;
    let mut pending = vec![start];
    let mut seen = FxHashSet::default();
    while let Some(state) = pending.pop() {
        let outcome = cave.outcome(&state);
        if outcome == Some(Outcome::Win)
            || seen.len() * cave.layout.spots() > EFFORT
            || !budget.spend()
        {
            return true;
        }
        let pose = (state.avatar(), state.facing());
        let key = hash((pose, state.rocks(), state.head.awake));
        if outcome.is_some() || !seen.insert(key) {
            continue;
        }
        if state.is_still() || state.tick() == last_tick {
            let rested = settled(cave, &state);
            if obstacle(cave, &rested, |spot| !rested.has(spot, WALL | SHADOW)).is_none() {
                return true;
            }
            continue;
        }
        // Depth first. Waiting is pushed last and so tried first, since it usually suffices.
        let ahead = cave.layout.step(state.avatar(), state.facing());
        let loosens = |action| action == Action::Go(state.facing()) && state.has(ahead, SHADOW);
        for action in Action::ALL {
            if action != Action::Pickaxe && !loosens(action) {
                pending.push(cave.after(&state, action));
            }
        }
    }
    false
}
