//! The estimate that ranks the beam: the cheapest tour of enough gems and then the exit, in a cave
//! whose rocks stay where they come to rest.
//!
//! A plan covers one *leg*: to the exit if few gems are missing, and otherwise to the next dozen.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::distances::{Distances, FAR, entry_costs, pose};
use super::penalties::TICK;
use crate::games::cave::agents::reachability::{blocked_for_good, gems_within, settled};
use crate::games::cave::layout::Spot;
use crate::games::cave::state::{EXIT, GEM, SHADOW};
use crate::games::cave::{Cave, State};
use crate::model::{Direction, Game};
use crate::search::Budget;

/// The most gems that a leg takes.
const LEG_GEMS: usize = 12;
/// The most gems that a leg chooses among, and how many it does in the largest caves.
const CANDIDATES: std::ops::RangeInclusive<usize> = 16..=48;
/// How many endings are kept for each number of gems and each first gem.
const ENDINGS: usize = 40;
/// A guess at the ticks that it takes to get a rock out of the way.
const ROCK_TICKS: u32 = 8;

/// A set of the heuristic's gems, a bit for each.
pub(super) type GemSet = u64;

/// The end of a tour: from one gem, through the others of a set, to the exit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ending {
    cost: u16,
    gems: GemSet,
}

/// Where a leg ends.
#[derive(Clone, Copy, Debug)]
pub(super) enum Goal {
    /// Holding this many gems.
    Gems(u32),
    /// Leaving fewer exits than this.
    Exit(u32),
}

impl Goal {
    pub fn is_met(self, state: &State) -> bool {
        match self {
            Self::Gems(gems) => state.gems() >= gems,
            Self::Exit(exits) => state.head.exits < exits && !state.is_dead(),
        }
    }
}

pub(super) struct Heuristic {
    pub goal: Goal,
    /// The gems held once the leg has all of its own.
    target: u32,
    /// A spot for each gem, so that a pile is listed several times.
    gems: Vec<Spot>,
    /// For each pose, the cost to each gem and then to the exit.
    costs: Vec<u16>,
    /// For each gem, the same from where the avatar stands on taking it.
    hops: Vec<u16>,
    /// By the number of gems less one, and then by the first gem: the cheapest endings, in order.
    endings: Vec<Vec<Vec<Ending>>>,
    /// For the gems taken and the number missing, where in `rests` their row begins.
    rows: FxHashMap<(GemSet, u32), usize>,
    /// Rows of what the tour costs after each gem, if that one is taken next, and after the exit.
    rests: Vec<u16>,
}

impl Heuristic {
    /// Gives `None` if there is nothing to go for, or if the decision is cancelled.
    pub fn new(cave: &Cave, state: &State, penalties: &[u8], budget: &Budget) -> Option<Self> {
        let layout = cave.layout;
        let blocked = blocked_for_good(cave, state);
        let rested = settled(cave, state);
        let step = |spot: Spot| (TICK + u32::from(penalties[spot])) as u16;
        let for_rock = |spot| {
            if rested.has(spot, SHADOW) {
                (ROCK_TICKS * TICK) as u16
            } else {
                0
            }
        };
        let entry = entry_costs(cave, state, &blocked, penalties, ROCK_TICKS);
        let mut distances = Distances::new(layout, &entry);

        let exit = state
            .spots_with(EXIT)
            .min_by_key(|&exit| layout.distance(exit, state.avatar()))?;
        let to_exit = distances.to(exit, step(exit));
        let to_avatar = distances.to(state.avatar(), 0);
        let nearness = |&gem: &Spot| {
            let least = |costs: &[u16]| {
                layout
                    .neighbours(gem)
                    .iter()
                    .flat_map(|&side| &costs[side * 4..][..4])
                    .min()
                    .copied()
            };
            [&to_avatar, &to_avatar, &to_exit]
                .map(|costs| u32::from(least(costs).unwrap_or(FAR)))
                .iter()
                .sum::<u32>()
        };
        let reached = layout.flood([state.avatar()], |spot| !blocked[spot]);
        let within = gems_within(cave, state, &reached).sorted_by_cached_key(nearness);
        let room = (200_000 / layout.spots()).clamp(*CANDIDATES.start(), *CANDIDATES.end());
        let missing = cave.remaining(state) as usize;
        let gems = within.flat_map(|gem| std::iter::repeat_n(gem, state.gems_at(gem) as usize));
        let gems: Vec<Spot> = gems.take(if missing == 0 { 0 } else { room }).collect();
        let wanted = missing.min(LEG_GEMS).min(gems.len());
        let target = state.gems() + wanted as u32;
        let goal = match wanted {
            _ if wanted == missing => Goal::Exit(state.head.exits),
            0 => return None,
            _ => Goal::Gems(target),
        };

        let columns = gems.len() + 1;
        let mut costs = vec![FAR; to_exit.len() * columns];
        let tables = gems
            .iter()
            .map(|&gem| distances.to(gem, step(gem)))
            .chain([to_exit]);
        for (column, table) in tables.enumerate() {
            if budget.is_cancelled() {
                return None;
            }
            let slots = costs[column..].iter_mut().step_by(columns);
            for (slot, cost) in slots.zip(table) {
                *slot = cost;
            }
        }
        let hop = |(from, column): (Spot, usize)| {
            // A gem under a rock is taken from next door.
            let stand = |facing: Direction| {
                if rested.has(from, SHADOW) {
                    layout.step(from, facing.opposite())
                } else {
                    from
                }
            };
            let cost = |facing| {
                costs[pose(stand(facing), facing) * columns + column]
                    .saturating_add(for_rock(stand(facing)))
            };
            let least = Direction::ALL.map(cost).into_iter().min().unwrap_or(FAR);
            // The avatar often arrives facing another way than the best.
            if gems.get(column) == Some(&from) {
                0
            } else {
                least.saturating_add(TICK as u16 / 2)
            }
        };
        let hops = gems
            .iter()
            .copied()
            .cartesian_product(0..columns)
            .map(hop)
            .collect();
        let mut heuristic = Self {
            goal,
            target,
            gems,
            costs,
            hops,
            endings: Vec::new(),
            rows: FxHashMap::default(),
            rests: Vec::new(),
        };
        for _ in 0..wanted {
            heuristic.lengthen_endings();
        }
        Some(heuristic)
    }

    /// The cost from gem `from` to gem `to`, or to the exit if `to` is past the gems.
    #[inline]
    fn hop(&self, from: usize, to: usize) -> u16 {
        self.hops[from * (self.gems.len() + 1) + to]
    }

    /// Adds the endings that have one gem more, by merging the sorted lists of those one shorter.
    fn lengthen_endings(&mut self) {
        let count = self.gems.len();
        let from = |first: usize| {
            let Some(shorter) = self.endings.last() else {
                return vec![Ending {
                    cost: self.hop(first, count),
                    gems: 1 << first,
                }];
            };
            let through = |next: usize| {
                let hop = self.hop(first, next);
                let without = shorter[next]
                    .iter()
                    .filter(move |ending| ending.gems >> first & 1 == 0);
                without.map(move |ending| Ending {
                    cost: ending.cost.saturating_add(hop),
                    gems: ending.gems | 1 << first,
                })
            };
            let mut kept: Vec<Ending> = Vec::with_capacity(ENDINGS);
            for ending in (0..count).map(through).kmerge() {
                if kept.iter().all(|cheaper| cheaper.gems != ending.gems) {
                    kept.push(ending);
                }
                if kept.len() == ENDINGS {
                    break;
                }
            }
            kept
        };
        let longer = (0..count).map(from).collect();
        self.endings.push(longer);
    }

    /// Which of the heuristic's gems are gone in `state`.
    pub fn taken(&self, state: &State) -> GemSet {
        self.gems.iter().rev().fold(0, |taken, &gem| {
            taken << 1 | GemSet::from(!state.has(gem, GEM))
        })
    }

    /// The cost of the rest of the tour, in parts of a tick.
    #[inline]
    pub fn estimate(&mut self, state: &State, taken: GemSet) -> u32 {
        let columns = self.gems.len() + 1;
        let missing = self.target.saturating_sub(state.gems());
        let row = self
            .rows
            .get(&(taken, missing))
            .copied()
            .unwrap_or_else(|| self.add_row(taken, missing));
        let costs = &self.costs[pose(state.avatar(), state.facing()) * columns..][..columns];
        let totals = costs
            .iter()
            .zip(&self.rests[row..][..columns])
            .map(|(cost, rest)| cost.saturating_add(*rest));
        totals.fold(FAR, u16::min).into()
    }

    fn add_row(&mut self, taken: GemSet, missing: u32) -> usize {
        let row = self.rests.len();
        for first in 0..self.gems.len() {
            let rest = if missing == 0 || taken >> first & 1 == 1 {
                FAR
            } else {
                self.rest(first, taken, missing as usize)
            };
            self.rests.push(rest);
        }
        self.rests.push(if missing == 0 { 0 } else { FAR });
        self.rows.insert((taken, missing), row);
        row
    }

    /// The cost of a good ending of `missing` gems that begins with `first` and avoids those
    /// `taken`. Where every kept ending needs a taken gem, it hops to the nearest gem and looks
    /// again.
    fn rest(&self, first: usize, taken: GemSet, missing: usize) -> u16 {
        let endings = &self.endings[missing - 1][first];
        if let Some(ending) = endings.iter().find(|ending| ending.gems & taken == 0) {
            return ending.cost;
        }
        let taken = taken | 1 << first;
        let nearest = (0..self.gems.len())
            .filter(|&next| taken >> next & 1 == 0)
            .min_by_key(|&next| self.hop(first, next));
        nearest.map_or(FAR, |next| {
            self.hop(first, next)
                .saturating_add(self.rest(next, taken, missing - 1))
        })
    }
}

/// Whether the quota takes more than one leg.
pub(super) fn is_long(cave: &Cave) -> bool {
    cave.quota as usize > LEG_GEMS
}
