//! The estimate that ranks the beam: the cheapest tour of enough gems and then the exit, in a cave
//! whose rocks stay where they come to rest.
//!
//! A plan covers one *leg*: to the exit if few gems are missing, and otherwise to the next dozen.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::distances::{Distances, FAR, entry_costs, pose};
use super::penalties::{TICK, tick_cost};
use crate::games::cave::agents::reachability::{always_blocked, gems_within, settled};
use crate::games::cave::layout::Spot;
use crate::games::cave::state::{EXIT, GEM, SHADOW};
use crate::games::cave::{Cave, State};
use crate::model::{Direction, Game};
use crate::search::Budget;

/// The most gems that a leg takes.
const LEG_GEMS: usize = 12;
/// How many candidate gems a leg chooses among. The larger the cave, the fewer.
const CANDIDATES: std::ops::RangeInclusive<usize> = 16..=48;
/// How many suffixes are kept for each number of gems and each first gem.
const SUFFIXES: usize = 40;
/// A guess at the ticks that it takes to get a rock out of the way.
const ROCK_TICKS: u32 = 8;

/// A set of the heuristic's gems, a bit for each.
pub(super) type GemSet = u64;

/// A suffix of a tour: from one gem, through the others of a set, to the exit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Suffix {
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
    /// The gems that the avatar holds at the end of the leg.
    target: u32,
    /// A spot for each gem, so that a pile is listed several times.
    gems: Vec<Spot>,
    /// For each pose, the cost to each gem and then to the exit.
    costs: Vec<u16>,
    /// For each gem, the same from where the avatar stands on taking it.
    links: Vec<u16>,
    /// The cheapest suffixes in order, indexed by their number of gems less one and by their first
    /// gem.
    suffixes: Vec<Vec<Vec<Suffix>>>,
    /// A memo: for the gems taken and the number missing, where their row begins in `rests`.
    rows: FxHashMap<(GemSet, u32), usize>,
    /// Rows of what the tour costs after each gem, if that one is taken next, and after the exit.
    rests: Vec<u16>,
}

impl Heuristic {
    /// Gives `None` if there is nothing to go for, or if the decision is cancelled.
    pub fn new(cave: &Cave, state: &State, penalties: &[u8], budget: &Budget) -> Option<Self> {
        let layout = cave.layout;
        let blocked = always_blocked(cave, state);
        let rested = settled(cave, state);
        let step = |spot: Spot| tick_cost(penalties, spot) as u16;
        let for_rock = |spot| (ROCK_TICKS * TICK) as u16 * u16::from(rested.has(spot, SHADOW));
        let entry = entry_costs(cave, state, &blocked, penalties, ROCK_TICKS);
        let mut distances = Distances::new(layout, &entry);

        let exit = state
            .spots_with(EXIT)
            .min_by_key(|&exit| layout.distance(exit, state.avatar()))?;
        let to_exit = distances.to(exit, step(exit));
        let to_avatar = distances.to(state.avatar(), 0);
        let nearness = |&gem: &Spot| {
            let least = |costs: &[u16]| {
                let sides = layout.neighbours(gem).into_iter();
                let poses = sides.flat_map(|side| &costs[side * 4..][..4]);
                u32::from(*poses.min().unwrap_or(&FAR))
            };
            2 * least(&to_avatar) + least(&to_exit)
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
        let link = |(from, column): (Spot, usize)| {
            // A gem under a rock is taken from the neighbouring cell.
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
            // Half a tick is added, since the avatar often has to turn first.
            if gems.get(column) == Some(&from) {
                0
            } else {
                least.saturating_add(TICK as u16 / 2)
            }
        };
        let pairs = gems.iter().copied().cartesian_product(0..columns);
        let links = pairs.map(link).collect();
        let mut heuristic = Self {
            goal,
            target,
            gems,
            costs,
            links,
            suffixes: Vec::new(),
            rows: FxHashMap::default(),
            rests: Vec::new(),
        };
        for _ in 0..wanted {
            heuristic.lengthen_suffixes();
        }
        Some(heuristic)
    }

    /// The cost from gem `from` to gem `to`, or to the exit if `to` is past the gems.
    #[inline]
    fn link(&self, from: usize, to: usize) -> u16 {
        self.links[from * (self.gems.len() + 1) + to]
    }

    /// One step of dynamic programming: builds the suffixes with one more gem, by merging the
    /// sorted lists of the shorter ones.
    fn lengthen_suffixes(&mut self) {
        let count = self.gems.len();
        let from = |first: usize| {
            let Some(shorter) = self.suffixes.last() else {
                return vec![Suffix {
                    cost: self.link(first, count),
                    gems: 1 << first,
                }];
            };
            let through = |next: usize| {
                let link = self.link(first, next);
                let without = shorter[next]
                    .iter()
                    .filter(move |suffix| suffix.gems >> first & 1 == 0);
                without.map(move |suffix| Suffix {
                    cost: suffix.cost.saturating_add(link),
                    gems: suffix.gems | 1 << first,
                })
            };
            let mut kept: Vec<Suffix> = Vec::with_capacity(SUFFIXES);
            for suffix in (0..count).map(through).kmerge() {
                if kept.iter().all(|cheaper| cheaper.gems != suffix.gems) {
                    kept.push(suffix);
                }
                if kept.len() == SUFFIXES {
                    break;
                }
            }
            kept
        };
        let longer = (0..count).map(from).collect();
        self.suffixes.push(longer);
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
        let row = self.rows.get(&(taken, missing)).copied();
        let row = row.unwrap_or_else(|| self.add_row(taken, missing));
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

    /// The cost of a good suffix of `missing` gems that begins with `first` and avoids those
    /// `taken`. If every stored suffix needs a taken gem, it moves to the nearest gem and recurses.
    fn rest(&self, first: usize, taken: GemSet, missing: usize) -> u16 {
        let suffixes = &self.suffixes[missing - 1][first];
        if let Some(suffix) = suffixes.iter().find(|suffix| suffix.gems & taken == 0) {
            return suffix.cost;
        }
        let taken = taken | 1 << first;
        let nearest = (0..self.gems.len())
            .filter(|&next| taken >> next & 1 == 0)
            .min_by_key(|&next| self.link(first, next));
        nearest.map_or(FAR, |next| {
            self.link(first, next)
                .saturating_add(self.rest(next, taken, missing - 1))
        })
    }
}

/// Whether the quota takes more than one leg.
pub(super) fn is_long(cave: &Cave) -> bool {
    cave.quota as usize > LEG_GEMS
}
