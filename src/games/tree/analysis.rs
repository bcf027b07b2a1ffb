//! Alpha-beta on a tree, with a record of what it did.

use std::fmt::{self, Display};

use super::{Action, State, Tree};
use crate::model::ActionList;
use crate::search::Budget;
use crate::search::alphabeta::{AlphaBeta, Event, Window};
use crate::search::game_tree::GameTree;

impl GameTree for &Tree {
    type Node = State;
    type Move = Action;

    fn leaf_value(&mut self, node: &State) -> Option<f64> {
        self.leaf(*node).map(|leaf| leaf as f64)
    }

    fn maximises(&self, node: &State) -> bool {
        Tree::maximises(self, node)
    }

    fn moves(&self, _: &State) -> ActionList<Action> {
        Action::BOTH.into_iter().collect()
    }

    fn child(&mut self, node: &State, action: Action) -> State {
        node.child(action)
    }
}

/// What a search has learnt of a node's value. A cut below the node may leave only a bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Finding {
    Exactly(i64),
    AtLeast(i64),
    AtMost(i64),
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(value) => write!(f, "{value}"),
            Self::AtLeast(value) => write!(f, "≥{value}"),
            Self::AtMost(value) => write!(f, "≤{value}"),
        }
    }
}

/// What happens at a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Moment {
    Enter(Window),
    /// The left child has returned this, and the right is yet to be searched or cut.
    HalfWay(Finding, Window),
    /// The right child is skipped.
    Cut(Window),
    Leave(Finding, Window),
}

pub(super) struct Analysis {
    pub score: i64,
    /// The leaf that the best path ends in.
    pub leaf: State,
    pub leaves_read: u64,
    pub cutoffs: u64,
    pub log: Vec<(State, Moment)>,
}

/// A node that the search is inside.
struct Visit {
    entered_with: Window,
    window: Window,
    children_done: u8,
    cuts_before: u64,
}

impl Visit {
    /// A value outside the node's first window is only a bound, unless nothing under it was cut.
    fn finding(&self, value: f64, cuts: u64) -> Finding {
        match value as i64 {
            exact if cuts == self.cuts_before => Finding::Exactly(exact),
            bound if value <= self.entered_with.alpha => Finding::AtMost(bound),
            bound if value >= self.entered_with.beta => Finding::AtLeast(bound),
            exact => Finding::Exactly(exact),
        }
    }
}

impl Tree {
    /// Searches below `root`, logging the nodes down to `logged_ply`. Gives `None` once the budget
    /// refuses.
    pub(super) fn analyse(
        &self,
        root: State,
        pruning: bool,
        logged_ply: u32,
        budget: &mut Budget,
    ) -> Option<Analysis> {
        let mut visits = Vec::<Visit>::new();
        let mut log = Vec::new();
        let mut cuts = 0;
        let observe = |&node: &State, event: Event<'_, Action>| {
            cuts += u64::from(matches!(event, Event::Cut(_)));
            if node.ply > logged_ply {
                return;
            }
            if let Event::Enter(window) = event {
                visits.push(Visit {
                    entered_with: window,
                    window,
                    children_done: 0,
                    cuts_before: cuts,
                });
            }
            let visit = visits.last_mut().expect("a node is entered first");
            let moment = match event {
                Event::Enter(window) => Moment::Enter(window),
                Event::Update { best, window } => {
                    visit.window = window;
                    visit.children_done += 1;
                    if visit.children_done > 1 {
                        return;
                    }
                    Moment::HalfWay(visit.finding(best, cuts), window)
                }
                Event::Cut(_) => Moment::Cut(visit.window),
                Event::Leave(value) => Moment::Leave(visit.finding(value, cuts), visit.window),
            };
            if matches!(moment, Moment::Leave(..)) {
                visits.pop();
            }
            log.push((node, moment));
        };
        let mut search = AlphaBeta::new(pruning);
        let solution = search.search_observed(&mut &*self, &root, budget, observe)?;
        let leaf = solution.line.into_iter().fold(root, State::child);
        Some(Analysis {
            score: solution.value as i64,
            leaf,
            leaves_read: search.leaves_read,
            cutoffs: search.cutoffs,
            log,
        })
    }

    /// The value of every node by plain minimax, ply by ply from the root to the leaves.
    pub(super) fn minimax(&self) -> Vec<Vec<i64>> {
        let mut plies = vec![self.leaves.clone()];
        for ply in (0..self.depth()).rev() {
            let better = if self.maximises(&State { ply, place: 0 }) {
                i64::max
            } else {
                i64::min
            };
            let pairs = plies[0].chunks(2);
            let values = pairs.map(|pair| better(pair[0], pair[1])).collect();
            plies.insert(0, values);
        }
        plies
    }
}

impl Analysis {
    /// What the search had learnt of a logged node when it left it.
    pub fn finding(&self, node: State) -> Option<Finding> {
        self.log.iter().find_map(|&(at, moment)| match moment {
            Moment::Leave(finding, _) if at == node => Some(finding),
            _ => None,
        })
    }

    /// The logged branches that were skipped, from the left.
    pub fn pruned(&self) -> impl Iterator<Item = State> {
        let cuts = self
            .log
            .iter()
            .filter(|(_, moment)| matches!(moment, Moment::Cut(_)));
        cuts.map(|(node, _)| node.child(Action::Right))
    }
}

/// The leaves that alpha-beta reads when the best move always comes first (Knuth and Moore, 1975).
pub(super) fn fewest_leaves(depth: u32) -> u64 {
    (1 << depth.div_ceil(2)) + (1 << (depth / 2)) - 1
}
