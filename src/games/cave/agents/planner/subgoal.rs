//! A weighted A* search on the true rules for one subgoal: the next gem, or the exit.
//!
//! Its heuristic treats rocks as mere delays. To escape local minima, a state is penalised for each
//! state already expanded with the same pose and the same rocks nearby.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::distances::{FAR, pose};
use super::large_caves::{spend, weight};
use super::penalties::{SHUNNED, TICK, tick_cost};
use super::relaxation::Relaxation;
use super::successors::{is_useful, rehash_rocks};
use crate::games::cave::agents::risk::ticks_to_impact;
use crate::games::cave::state::Fate;
use crate::games::cave::{Action, Cave, State};
use crate::model::Game;
use crate::model::hash::hash;
use crate::search::Budget;

/// A limit on memory: the cells of all the states that are expanded.
const MOST_CELLS: usize = 1 << 26;
/// The weight of the heuristic: f = g + `WEIGHT` * h.
const WEIGHT: u32 = 2;
/// What each earlier visit adds to a state's rank.
const REVISIT: u32 = 20 * TICK;

/// Computing a state's [`Relaxation`] takes about as long as evaluating this many states.
const RELAXATION_STATES: u64 = 60;

/// Actions that take a gem or use an exit, and the state after them.
pub(super) struct Subplan {
    pub actions: Vec<Action>,
    pub end: State,
}

/// A state that has been expanded.
struct SubgoalNode {
    state: State,
    parent: usize,
    action: Action,
    cost: u32,
    /// A hash of the rocks.
    rocks: u64,
}

/// An entry of the frontier, stored as an action from a [`SubgoalNode`]. The least rank comes
/// first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    rank: u32,
    parent: Reverse<usize>,
    /// Its index in [`Action::ALL`].
    action: usize,
    /// A hash of its pose and the rocks nearby.
    place: u64,
    /// How many visits to that place its rank already includes.
    visits: u32,
}

pub(super) struct SubgoalSearch<'a> {
    pub cave: &'a Cave,
    pub penalties: &'a [u8],
    /// For each pose, the estimated cost to the goal.
    pub estimates: &'a [u16],
    /// The most states that it expands. After reaching the subgoal in a way that cuts off some
    /// gems, it expands half as many more in search of a better way.
    pub effort: usize,
}

impl SubgoalSearch<'_> {
    /// A path to the subgoal that begins with one of `first`.
    pub fn search(&self, start: &State, first: &[Action], budget: &mut Budget) -> Option<Subplan> {
        let cave = self.cave;
        let left = |state: &State| cave.left_to_do(state);
        let relaxed_before = Relaxation::of(cave, start);
        let mut most_expanded = self.effort.min(MOST_CELLS / cave.layout.spots());
        let mut nodes = vec![SubgoalNode {
            state: start.clone(),
            parent: 0,
            action: Action::Wait,
            cost: 0,
            rocks: 0,
        }];
        let mut frontier = Frontier::default();
        let mut scratch = start.clone();
        let mut best: Option<(Relaxation, usize)> = None;
        while nodes.len() < most_expanded && !budget.is_exhausted() {
            let latest = nodes.len() - 1;
            let node = &nodes[latest];
            let has_arrived = left(&node.state) != left(start);
            if node.state.head.fate == Fate::Escaped {
                return Some(subplan_to(nodes, latest));
            }
            if has_arrived && ticks_to_impact(&node.state, node.state.avatar()).is_none() {
                let relaxed = Relaxation::of(cave, &node.state);
                budget.charge((RELAXATION_STATES * weight(cave, &node.state)).min(budget.left()));
                if relaxed >= relaxed_before {
                    return Some(subplan_to(nodes, latest));
                }
                if relaxed.may_win && best.is_none_or(|(best, _)| relaxed > best) {
                    best = Some((relaxed, latest));
                    most_expanded = most_expanded.min(latest + self.effort / 2);
                }
            } else {
                for (index, action) in Action::ALL.into_iter().enumerate() {
                    let is_tried = match latest {
                        0 => first.contains(&action),
                        _ => is_useful(cave, &node.state, action),
                    };
                    if !is_tried || !spend(cave, &node.state, budget) {
                        continue;
                    }
                    scratch.clone_from(&node.state);
                    cave.step(&mut scratch, action, &mut |_| 0);
                    let has_arrived = left(&scratch) != left(start);
                    self.offer(&mut frontier, (latest, node), index, &scratch, has_arrived);
                }
            }
            let Some(next) = frontier.pop() else {
                break;
            };
            nodes.push(self.play(&nodes, &next));
        }
        best.map(|(_, index)| subplan_to(nodes, index))
    }

    /// Adds `child` to the frontier, unless it is lost or has been seen.
    fn offer(
        &self,
        frontier: &mut Frontier,
        (index, parent): (usize, &SubgoalNode),
        action: usize,
        child: &State,
        has_arrived: bool,
    ) {
        let pose = pose(child.avatar(), child.facing());
        let estimate = if has_arrived { 0 } else { self.estimates[pose] };
        if !matches!(child.head.fate, Fate::Playing | Fate::Escaped) || estimate == FAR {
            return;
        }
        let has_moved = child.avatar() != parent.state.avatar();
        if has_moved && self.penalties[child.avatar()] == SHUNNED {
            return;
        }
        let rocks = rehash_rocks(self.cave, parent.rocks, &parent.state, child);
        let key = hash((pose, rocks, child.gems()));
        if !frontier.seen.insert(key) {
            return;
        }
        let place = hash((pose, self.rocks_beside(child), has_arrived));
        frontier.heap.push(Reverse(Entry {
            rank: self.cost(parent, child) + WEIGHT * u32::from(estimate),
            parent: Reverse(index),
            action,
            place,
            visits: 0,
        }));
    }

    fn cost(&self, parent: &SubgoalNode, child: &State) -> u32 {
        parent.cost + tick_cost(self.penalties, child.avatar())
    }

    /// The rocks in the avatar's column and in the next on each side.
    fn rocks_beside<'s>(&self, state: &'s State) -> &'s [u32] {
        let column = self.cave.avatar(state).x as usize;
        let first = self.cave.first_rock[column.saturating_sub(1)];
        let end = self.cave.first_rock[(column + 2).min(self.cave.layout.width)];
        &state.rocks()[first..end]
    }

    fn play(&self, nodes: &[SubgoalNode], entry: &Entry) -> SubgoalNode {
        let parent = &nodes[entry.parent.0];
        let action = Action::ALL[entry.action];
        let state = self.cave.after(&parent.state, action);
        SubgoalNode {
            parent: entry.parent.0,
            action,
            cost: self.cost(parent, &state),
            rocks: rehash_rocks(self.cave, parent.rocks, &parent.state, &state),
            state,
        }
    }
}

#[derive(Default)]
struct Frontier {
    heap: BinaryHeap<Reverse<Entry>>,
    seen: FxHashSet<u64>,
    /// How many states have been expanded, by [`Entry::place`].
    visits: FxHashMap<u64, u32>,
}

impl Frontier {
    /// Pops the state of least rank. Ranks are updated lazily: an entry whose place has been
    /// visited since it was pushed is pushed again with a higher rank.
    fn pop(&mut self) -> Option<Entry> {
        loop {
            let Reverse(mut entry) = self.heap.pop()?;
            let visits = self.visits.entry(entry.place).or_insert(0);
            if *visits == entry.visits {
                *visits += 1;
                return Some(entry);
            }
            entry.rank += REVISIT * (*visits - entry.visits);
            entry.visits = *visits;
            self.heap.push(Reverse(entry));
        }
    }
}

fn subplan_to(mut nodes: Vec<SubgoalNode>, end: usize) -> Subplan {
    let mut actions = Vec::new();
    let mut index = end;
    while index != 0 {
        actions.push(nodes[index].action);
        index = nodes[index].parent;
    }
    actions.reverse();
    Subplan {
        actions,
        end: nodes.swap_remove(end).state,
    }
}
