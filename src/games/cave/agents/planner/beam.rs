//! A beam search, tick by tick on the true rules, in the cave without its monsters.
//!
//! Unlike [`crate::search::beam`], it minimises cost rather than steps. It also detects duplicates
//! across depths, since in a cave most paths lead back to a state that has been seen.

use rustc_hash::FxHashMap;

use super::distances::FAR;
use super::heuristic::{GemSet, Heuristic};
use super::large_caves::spend;
use super::penalties::tick_cost;
use super::successors::{is_useful, rehash_rocks};
use crate::games::cave::state::Fate;
use crate::games::cave::{Action, Cave, State};
use crate::model::Game;
use crate::model::hash::hash;
use crate::search::Budget;

/// How many states of a full beam may differ in nothing but their rocks.
const VARIANTS: u32 = 3;
/// The search gives up after this many ticks without a better estimate.
const PATIENCE: u32 = 80;

/// What a search found.
#[derive(Default)]
pub(super) struct Line {
    pub actions: Vec<Action>,
    /// Whether they reach the heuristic's goal. If not, they get as near as the search did.
    pub is_complete: bool,
}

/// A state as the search ranks it.
#[derive(Clone, Copy)]
struct BeamNode {
    /// Its parent's index in the beam. Once the node is kept, its own index in [`History::trail`].
    link: usize,
    action: Action,
    /// The ticks and penalties so far, in parts of a tick.
    cost: u32,
    /// The cost still to come, which is 0 only at the goal.
    estimate: u32,
    taken: GemSet,
    /// A hash of the avatar's pose and gems.
    place: u64,
    /// A hash of the rocks.
    rocks: u64,
}

impl BeamNode {
    /// What tells states apart. Dirt is left out, for it matters little until a rock moves.
    fn key(&self) -> u64 {
        self.place ^ self.rocks
    }
}

/// How often the beam has held a state with one [`BeamNode::place`].
#[derive(Default)]
struct Visits {
    in_all: u32,
    last_tick: u32,
    on_last_tick: u32,
}

/// What the beam has held so far.
#[derive(Default)]
struct History {
    /// For each kept node, its parent's index in this list and the action from there.
    trail: Vec<(usize, Action)>,
    /// The least cost by [`BeamNode::key`].
    cheapest: FxHashMap<u64, u32>,
    visits: FxHashMap<u64, Visits>,
}

impl History {
    /// The rank of `child`, least first, unless the same state has been reached as cheaply.
    fn rank(&self, child: &BeamNode) -> Option<u32> {
        // Penalises cells that the beam has already visited, so that it spreads out of a dead end.
        let visits = || self.visits.get(&child.place).map_or(0, |seen| seen.in_all);
        let cheapest = self.cheapest.get(&child.key());
        let is_new = cheapest.is_none_or(|&cost| child.cost < cost);
        is_new.then(|| child.cost + child.estimate + visits())
    }

    /// The best `width` of the ranked `children`. For diversity, states beyond [`VARIANTS`] that
    /// differ only in their rocks are kept only if there is room left.
    fn select(
        &mut self,
        children: &mut Vec<(u32, BeamNode)>,
        width: usize,
        tick: u32,
    ) -> Vec<BeamNode> {
        children.sort_by_key(|&(rank, child)| (rank, child.estimate));
        let mut kept = Vec::new();
        let mut variants = Vec::new();
        for (_, child) in children.drain(..) {
            if kept.len() == width {
                break;
            }
            let visits = self.visits.entry(child.place).or_default();
            let is_this_tick = visits.last_tick == tick;
            let so_far = if is_this_tick { visits.on_last_tick } else { 0 };
            if so_far == VARIANTS {
                variants.push(child);
            } else if Self::is_cheapest(&mut self.cheapest, &child) {
                *visits = Visits {
                    in_all: visits.in_all + 1,
                    last_tick: tick,
                    on_last_tick: so_far + 1,
                };
                kept.push(child);
            }
        }
        let is_cheapest = |child: &BeamNode| Self::is_cheapest(&mut self.cheapest, child);
        let room = width - kept.len();
        kept.extend(variants.into_iter().filter(is_cheapest).take(room));
        kept
    }

    /// Notes the cost of `child` if it is the least for its state, and says whether it is.
    fn is_cheapest(cheapest: &mut FxHashMap<u64, u32>, child: &BeamNode) -> bool {
        let least = cheapest.entry(child.key()).or_insert(u32::MAX);
        let is_cheapest = child.cost < *least;
        if is_cheapest {
            *least = child.cost;
        }
        is_cheapest
    }

    /// Adds a child of `beam` to the trail of parent links.
    fn keep(&mut self, child: BeamNode, beam: &[BeamNode]) -> BeamNode {
        self.trail.push((beam[child.link].link, child.action));
        BeamNode {
            link: self.trail.len() - 1,
            ..child
        }
    }

    fn actions_to(&self, node: BeamNode) -> Vec<Action> {
        let steps = std::iter::successors(self.trail.get(node.link), |step| self.trail.get(step.0));
        let mut actions: Vec<Action> = steps.map(|step| step.1).collect();
        actions.reverse();
        actions
    }
}

pub(super) struct Beam<'a> {
    pub cave: &'a Cave,
    pub heuristic: &'a mut Heuristic,
    pub penalties: &'a [u8],
}

impl Beam<'_> {
    /// The cheapest line that a beam of `width` states finds among those that begin with one of
    /// `first`.
    pub fn search(
        &mut self,
        start: &State,
        first: &[Action],
        width: usize,
        budget: &mut Budget,
    ) -> Line {
        let taken = self.heuristic.taken(start);
        let root = BeamNode {
            link: usize::MAX,
            action: Action::Wait,
            cost: 0,
            estimate: FAR.into(),
            taken,
            place: 0,
            rocks: 0,
        };
        let mut beam = vec![root];
        let mut states = vec![start.clone()];
        let mut next_states = Vec::new();
        let mut history = History::default();
        let mut scratch = start.clone();
        let mut children = Vec::new();
        let mut best = None::<BeamNode>;
        let mut nearest = root;
        let mut last_gain = 0;

        for tick in 1.. {
            for (link, (&parent, state)) in beam.iter().zip(&states).enumerate() {
                for action in Action::ALL {
                    let is_tried = if tick == 1 {
                        first.contains(&action)
                    } else {
                        is_useful(self.cave, state, action)
                    };
                    if !is_tried || !spend(self.cave, state, budget) {
                        continue;
                    }
                    let node = BeamNode {
                        link,
                        action,
                        ..parent
                    };
                    let Some(child) = self.child(node, state, &mut scratch) else {
                        continue;
                    };
                    if best.is_some_and(|best| child.cost + child.estimate >= best.cost) {
                        continue;
                    }
                    if child.estimate == 0 {
                        best = Some(history.keep(child, &beam));
                    } else if let Some(rank) = history.rank(&child) {
                        children.push((rank, child));
                    }
                }
            }

            // Simulating the few survivors again is cheaper than storing a state for every child.
            let kept = history.select(&mut children, width, tick);
            next_states.resize_with(kept.len().max(next_states.len()), || start.clone());
            for (child, next) in kept.iter().zip(&mut next_states) {
                self.play(&states[child.link], child.action, next);
            }
            std::mem::swap(&mut states, &mut next_states);
            beam = kept
                .into_iter()
                .map(|child| history.keep(child, &beam))
                .collect();
            let Some(&leader) = beam.iter().min_by_key(|node| node.estimate) else {
                break;
            };
            if leader.estimate < nearest.estimate {
                nearest = leader;
                last_gain = tick;
            }
            if tick - last_gain > PATIENCE || budget.is_exhausted() {
                break;
            }
        }
        Line {
            actions: history.actions_to(best.unwrap_or(nearest)),
            is_complete: best.is_some(),
        }
    }

    #[inline(never)]
    fn play(&self, state: &State, action: Action, next: &mut State) {
        next.clone_from(state);
        self.cave.step(next, action, &mut |_| 0);
    }

    /// Brings `node` up to date with its action, which is played from `state` into `next`. Gives
    /// `None` if that loses the game.
    fn child(&mut self, node: BeamNode, state: &State, next: &mut State) -> Option<BeamNode> {
        self.play(state, node.action, next);
        let is_goal = self.heuristic.goal.is_met(next);
        if next.is_dead() || next.head.fate != Fate::Playing && !is_goal {
            return None;
        }
        let taken = if next.gems() == state.gems() {
            node.taken
        } else {
            self.heuristic.taken(next)
        };
        Some(BeamNode {
            cost: node.cost + tick_cost(self.penalties, next.avatar()),
            estimate: if is_goal {
                0
            } else {
                self.heuristic.estimate(next, taken).max(1)
            },
            taken,
            place: hash((next.head.avatar, next.facing() as u8, next.gems(), taken)),
            rocks: rehash_rocks(self.cave, node.rocks, state, next),
            ..node
        })
    }
}
