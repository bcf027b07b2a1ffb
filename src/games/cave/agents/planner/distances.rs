//! The cost of getting to one cell from everywhere, with turns counted.

use super::penalties::{TICK, tick_cost};
use crate::games::cave::agents::reachability::settled;
use crate::games::cave::layout::{Layout, Spot};
use crate::games::cave::state::SHADOW;
use crate::games::cave::{Cave, State};
use crate::model::Direction;

/// The cost where there is no path. Sums saturate at it.
pub(super) const FAR: u16 = u16::MAX;
/// More than any one step costs.
const BUCKETS: usize = 512;

/// The index of a pose (a spot and a facing) in a table of costs.
#[inline]
pub(super) fn pose(spot: Spot, facing: Direction) -> usize {
    spot * 4 + facing as usize
}

/// What entering each spot costs, or `None` if it is `blocked`. A spot that will be under a rock
/// once the rocks have landed costs `rock_ticks` more.
pub(super) fn entry_costs(
    cave: &Cave,
    state: &State,
    blocked: &[bool],
    penalties: &[u8],
    rock_ticks: u32,
) -> Vec<Option<u16>> {
    let rested = settled(cave, state);
    let cost = |spot: Spot| {
        let wait = rock_ticks * u32::from(rested.has(spot, SHADOW));
        (wait * TICK + tick_cost(penalties, spot)) as u16
    };
    (0..cave.layout.spots())
        .map(|spot| (!blocked[spot]).then(|| cost(spot)))
        .collect()
}

/// Dijkstra's algorithm backwards from a goal, with a bucket queue (Dial's algorithm).
pub(super) struct Distances<'a> {
    layout: Layout,
    /// What entering each spot costs, or `None` if it cannot be done.
    entry: &'a [Option<u16>],
    buckets: Vec<Vec<u32>>,
}

impl<'a> Distances<'a> {
    pub fn new(layout: Layout, entry: &'a [Option<u16>]) -> Self {
        Self {
            layout,
            entry,
            buckets: vec![Vec::new(); BUCKETS],
        }
    }

    /// For each [`pose`], the cost up to and including a step at `goal`, which itself costs
    /// `last_step`.
    pub fn to(&mut self, goal: Spot, last_step: u16) -> Vec<u16> {
        self.nearest_of([(goal, last_step)].into_iter())
    }

    /// The same for the cheapest of several goals, each with the cost of its last step.
    pub fn nearest_of(&mut self, goals: impl Iterator<Item = (Spot, u16)>) -> Vec<u16> {
        let mut costs = vec![FAR; self.layout.spots() * 4];
        let mut queued = 0;
        for (goal, last_step) in goals {
            for facing in Direction::ALL {
                let before = self.layout.step(goal, facing.opposite());
                queued += self.offer(&mut costs, before, facing, last_step);
            }
        }
        let mut cost = 0;
        while queued > 0 {
            while let Some(reached) = self.buckets[usize::from(cost) % BUCKETS].pop() {
                queued -= 1;
                let spot = reached as Spot / 4;
                let facing = Direction::ALL[reached as usize % 4];
                let Some(entry) = self.entry[spot].filter(|_| costs[reached as usize] == cost)
                else {
                    continue;
                };
                for other in Direction::ALL {
                    queued += self.offer(&mut costs, spot, other, cost.saturating_add(TICK as u16));
                }
                let before = self.layout.step(spot, facing.opposite());
                queued += self.offer(&mut costs, before, facing, cost.saturating_add(entry));
            }
            cost += 1;
        }
        costs
    }

    /// Queues a pose if `cost` is its best yet, and gives the number queued.
    #[inline]
    fn offer(&mut self, costs: &mut [u16], spot: Spot, facing: Direction, cost: u16) -> usize {
        let is_better = cost < costs[pose(spot, facing)];
        if is_better {
            costs[pose(spot, facing)] = cost;
            self.buckets[usize::from(cost) % BUCKETS].push(pose(spot, facing) as u32);
        }
        usize::from(is_better)
    }
}
