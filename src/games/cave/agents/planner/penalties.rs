//! The extra cost of each cell in a plan, for the monsters that may reach it.

use crate::games::cave::layout::Spot;
use crate::games::cave::state::{DIRT, GEM};
use crate::games::cave::{Cave, State};
use crate::model::Direction;

/// The cost of one tick. Costs are fixed-point numbers, in eighths of a tick.
pub(super) const TICK: u32 = 8;

/// How many draws of each monster are averaged over. Each draw lasts two ticks.
const DRAWS: usize = 12;
/// The penalty, in ticks at a caution of 1, of a cell that a monster bites on every tick.
const CERTAIN_BITE: f32 = 30.0;
/// The penalty, in ticks at a caution of 1, of any cell that a monster can bite, however seldom.
const ANY_BITE: f32 = 0.375;
/// The penalty, in ticks at a caution of 1, of digging a cell that lets a monster through.
const RELEASE: f32 = 0.75;
/// What a cell's penalty rises by, in parts of a tick, each time that it proves too risky to enter.
/// Without it, every new plan could lead to the same monster.
const REFUSAL: u8 = TICK as u8;
/// The penalty of a cell that has been refused so often that backtracking looks for a way round it.
pub(super) const SHUNNED: u8 = u8::MAX;

/// What it costs to spend a tick in `spot`.
#[inline]
pub(super) fn tick_cost(penalties: &[u8], spot: Spot) -> u32 {
    TICK + u32::from(penalties[spot])
}

/// The penalty of spending a tick in each spot, in parts of a tick.
///
/// Monsters make random walks, so the expected number in each cell is propagated as in a Markov
/// chain.
pub(super) fn penalties(cave: &Cave, state: &State, caution: f32, refused: &[Spot]) -> Vec<u8> {
    let layout = cave.layout;
    let mut present = vec![0.0_f32; layout.spots()];
    let is_mid_draw = state.tick() > 0 && !state.head.monsters_draw();
    for monster in state.living_monsters() {
        let (_, end) = cave.monster_step(state.cells(), monster.spot(), monster.heading());
        let spot = if is_mid_draw { end } else { monster.spot() };
        present[spot] += 1.0;
    }
    let mut bites = vec![0.0_f32; layout.spots()];
    for _ in 0..DRAWS {
        let mut next = vec![0.0; layout.spots()];
        for (start, &monsters) in present.iter().enumerate() {
            if monsters == 0.0 {
                continue;
            }
            for direction in Direction::ALL {
                let mut spot = start;
                for _ in 0..2 {
                    let (bitten, end) = cave.monster_step(state.cells(), spot, direction);
                    bites[bitten] += monsters / 4.0;
                    spot = end;
                }
                next[spot] += monsters / 4.0;
            }
        }
        present = next;
    }
    let penalty = |(spot, &bites): (usize, &f32)| {
        if bites == 0.0 {
            return 0;
        }
        let release = RELEASE * f32::from(state.has(spot, DIRT | GEM));
        let ticks = ANY_BITE + release + CERTAIN_BITE * bites / (2 * DRAWS) as f32;
        ((ticks * caution * TICK as f32).round() as u8).min(SHUNNED - 1)
    };
    let mut penalties: Vec<u8> = bites.iter().enumerate().map(penalty).collect();
    for &spot in refused {
        penalties[spot] = penalties[spot].saturating_add(REFUSAL);
    }
    penalties
}
