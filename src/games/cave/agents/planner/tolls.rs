//! What each cell costs a plan beyond its tick, for the monsters that may come there.

use crate::games::cave::state::{DIRT, GEM, SHADOW, SOLID, WALL};
use crate::games::cave::{Cave, State};
use crate::model::Direction;

/// Plans count in these parts of a tick.
pub(super) const TICK: u32 = 8;

/// How many draws of each monster are averaged over. Each draw lasts two ticks.
const DRAWS: usize = 12;
/// The toll, in ticks at a caution of 1, of a cell that a monster bites on every tick.
const CERTAIN_BITE: f32 = 12.0;
/// The toll, in ticks at a caution of 1, of any cell that a monster can bite, however seldom.
const ANY_BITE: f32 = 0.25;
/// The toll, in ticks at a caution of 1, of digging a cell that lets a monster through.
const RELEASE: f32 = 0.5;

/// The toll of spending a tick in each spot, in parts of a tick.
///
/// Monsters walk at random, so the expected number in each cell follows from the last exactly.
pub(super) fn tolls(cave: &Cave, state: &State, caution: f32) -> Vec<u8> {
    let layout = cave.layout;
    let mut present = vec![0.0_f32; layout.spots()];
    state.living_monsters().for_each(|monster| present[monster.spot()] += 1.0);
    let mut bites = vec![0.0_f32; layout.spots()];
    for _ in 0..DRAWS {
        let mut next = vec![0.0; layout.spots()];
        for (start, &monsters) in present.iter().enumerate().filter(|(_, monsters)| **monsters > 0.0) {
            for direction in Direction::ALL {
                let mut spot = start;
                for _ in 0..2 {
                    let ahead = layout.step(spot, direction);
                    bites[if state.has(ahead, WALL | SHADOW) { spot } else { ahead }] += monsters / 4.0;
                    spot = if state.has(ahead, SOLID | SHADOW) { spot } else { ahead };
                }
                next[spot] += monsters / 4.0;
            }
        }
        present = next;
    }
    let toll = |(spot, &bites): (usize, &f32)| {
        let release = if state.has(spot, DIRT | GEM) { RELEASE } else { 0.0 };
        let ticks = if bites > 0.0 { ANY_BITE + release + CERTAIN_BITE * bites / (2 * DRAWS) as f32 } else { 0.0 };
        (ticks * caution * TICK as f32).round() as u8
    };
    bites.iter().enumerate().map(toll).collect()
}
