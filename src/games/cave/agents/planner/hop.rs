//! A best-first search, tick by tick on the true rules, for the next gem or exit alone.
//!
//! Its estimate takes rocks for mere delays. Where that misleads it, it spreads out: a state ranks
//! lower for each one expanded before with the same pose and the same rocks nearby.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::beam::{is_useful, rehash_rocks};
use super::distances::{FAR, pose};
use super::penalties::{SHUNNED, TICK};
use super::prospects::Prospects;
use crate::games::cave::agents::risk::ticks_to_impact;
use crate::games::cave::state::Fate;
use crate::games::cave::{Action, Cave, State};
use crate::model::Game;
use crate::model::hash::hash;
use crate::search::Budget;

/// The most cells that the states which it expands may have between them.
const MOST_CELLS: usize = 1 << 26;
/// How much the estimate counts beside the cost so far.
const GREED: u32 = 2;
/// What each earlier visit adds to a state's rank.
const REVISIT: u32 = 20 * TICK;

/// Working out a state's prospects takes about as long as evaluating this many.
const PROSPECTS_STATES: u64 = 60;

/// Actions that take a gem or use an exit, and the state after them.
pub(super) struct Hop {
    pub actions: Vec<Action>,
    pub end: State,
}

/// A state that has been expanded.
struct Node {
    state: State,
    parent: usize,
    action: Action,
    cost: u32,
    /// A hash of the rocks.
    rocks: u64,
}

/// A state that waits to be expanded, as an action from a [`Node`]. The least rank comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    rank: u32,
    parent: Reverse<usize>,
    /// Its place in [`Action::ALL`].
    action: usize,
    /// A hash of its pose and the rocks nearby.
    place: u64,
    /// The visits to that place which its rank allows for.
    visits: u32,
}

pub(super) struct HopSearch<'a> {
    pub cave: &'a Cave,
    pub penalties: &'a [u8],
    /// For each pose, the estimated cost to the goal.
    pub estimates: &'a [u16],
    /// The most states that it expands. Once it has a hop that shuts something off, it expands half
    /// as many for a better one.
    pub effort: usize,
}

impl HopSearch<'_> {
    /// A hop that begins with one of `first`.
    pub fn search(&self, start: &State, first: &[Action], budget: &mut Budget) -> Option<Hop> {
        let cave = self.cave;
        let left = |state: &State| (cave.remaining(state), state.head.exits);
        let prospects_before = Prospects::of(cave, start);
        let mut most_expanded = self.effort.min(MOST_CELLS / cave.layout.spots());
        let mut nodes = vec![Node {
            state: start.clone(),
            parent: 0,
            action: Action::Wait,
            cost: 0,
            rocks: 0,
        }];
        let mut frontier = Frontier::default();
        let mut scratch = start.clone();
        let mut best: Option<(Prospects, usize)> = None;
        while nodes.len() < most_expanded && !budget.is_exhausted() {
            let latest = nodes.len() - 1;
            let node = &nodes[latest];
            let has_arrived = left(&node.state) != left(start);
            if node.state.head.fate == Fate::Escaped {
                return Some(hop_to(nodes, latest));
            }
            if has_arrived && ticks_to_impact(&node.state, node.state.avatar()).is_none() {
                let prospects = Prospects::of(cave, &node.state);
                budget.charge(PROSPECTS_STATES.min(budget.left()));
                if prospects >= prospects_before {
                    return Some(hop_to(nodes, latest));
                }
                if prospects.may_win && best.is_none_or(|(best, _)| prospects > best) {
                    best = Some((prospects, latest));
                    most_expanded = most_expanded.min(latest + self.effort / 2);
                }
            } else {
                for (index, action) in Action::ALL.into_iter().enumerate() {
                    let is_tried = match latest {
                        0 => first.contains(&action),
                        _ => is_useful(cave, &node.state, action),
                    };
                    if !is_tried || !budget.spend() {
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
        best.map(|(_, index)| hop_to(nodes, index))
    }

    /// Adds `child` to the frontier, unless it is lost or has been seen.
    fn offer(
        &self,
        frontier: &mut Frontier,
        (index, parent): (usize, &Node),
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
        frontier.heap.push(Reverse(Waiting {
            rank: self.cost(parent, child) + GREED * u32::from(estimate),
            parent: Reverse(index),
            action,
            place,
            visits: 0,
        }));
    }

    fn cost(&self, parent: &Node, child: &State) -> u32 {
        parent.cost + TICK + u32::from(self.penalties[child.avatar()])
    }

    /// The rocks in the avatar's column and in the next on each side.
    fn rocks_beside<'s>(&self, state: &'s State) -> &'s [u32] {
        let column = self.cave.avatar(state).x as usize;
        let first = self.cave.first_rock[column.saturating_sub(1)];
        let end = self.cave.first_rock[(column + 2).min(self.cave.layout.width)];
        &state.rocks()[first..end]
    }

    fn play(&self, nodes: &[Node], waiting: &Waiting) -> Node {
        let parent = &nodes[waiting.parent.0];
        let action = Action::ALL[waiting.action];
        let mut state = parent.state.clone();
        self.cave.step(&mut state, action, &mut |_| 0);
        Node {
            parent: waiting.parent.0,
            action,
            cost: self.cost(parent, &state),
            rocks: rehash_rocks(self.cave, parent.rocks, &parent.state, &state),
            state,
        }
    }
}

#[derive(Default)]
struct Frontier {
    heap: BinaryHeap<Reverse<Waiting>>,
    seen: FxHashSet<u64>,
    /// How many states have been expanded, by [`Waiting::place`].
    visits: FxHashMap<u64, u32>,
}

impl Frontier {
    /// The state of least rank. One whose place has been visited since it was ranked goes back.
    fn pop(&mut self) -> Option<Waiting> {
        loop {
            let Reverse(mut waiting) = self.heap.pop()?;
            let visits = self.visits.entry(waiting.place).or_insert(0);
            if *visits == waiting.visits {
                *visits += 1;
                return Some(waiting);
            }
            waiting.rank += REVISIT * (*visits - waiting.visits);
            waiting.visits = *visits;
            self.heap.push(Reverse(waiting));
        }
    }
}

fn hop_to(mut nodes: Vec<Node>, end: usize) -> Hop {
    let mut actions = Vec::new();
    let mut index = end;
    while index != 0 {
        actions.push(nodes[index].action);
        index = nodes[index].parent;
    }
    actions.reverse();
    Hop {
        actions,
        end: nodes.swap_remove(end).state,
    }
}
