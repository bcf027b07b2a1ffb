//! The search tree, as a list of nodes that name each other by index.
//!
//! A deterministic action leads straight to a state's node. A random one leads to a chance node,
//! whose children are the outcomes sampled so far.

use super::roll::Roll;
use crate::model::{Game, Outcome};

/// A node's index in its tree. A parent comes before its children.
pub(crate) type Id = u32;

pub(crate) const ROOT: Id = 0;
/// Means no child or sibling. It is the root's index, and the root is neither.
const NONE: Id = 0;

/// What leads to a node from its parent.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Edge<Action> {
    Root,
    Action(Action),
    Roll(Roll),
}

/// The proven result under optimal play, as in MCTS-Solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    /// For the first player: 1 is a win, -1 a loss and 0 neither.
    pub result: i8,
    /// The most ticks that the proof takes.
    pub ticks: u16,
}

impl Proof {
    pub(super) fn of_outcome(outcome: Outcome) -> Self {
        let result = match outcome {
            Outcome::Win => 1,
            Outcome::Loss => -1,
            Outcome::Draw | Outcome::Timeout => 0,
        };
        Self { result, ticks: 0 }
    }

    /// A sort key by which `side` prefers the quickest win, and otherwise the longest game.
    pub fn preference(self, side: i8) -> (i8, i32) {
        let ticks = i32::from(self.ticks);
        let result = self.result * side;
        (result, if result > 0 { -ticks } else { ticks })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct MctsNode<Action> {
    /// The root is its own parent.
    pub parent: Id,
    pub edge: Edge<Action>,
    pub visits: u32,
    /// The mean return of the simulations through this node, for the first player.
    pub value: f64,
    pub proof: Option<Proof>,
    pub is_chance: bool,
    /// 1 if the first player chooses among the children, and -1 if the second does.
    pub side: i8,
    /// Cached for the exploration term of UCT.
    pub(super) inverse_sqrt_visits: f32,
    first_child: Id,
    next_sibling: Id,
}

impl<Action: Copy> MctsNode<Action> {
    fn new(parent: Id, edge: Edge<Action>) -> Self {
        Self {
            parent,
            edge,
            visits: 0,
            value: 0.0,
            proof: None,
            is_chance: false,
            side: 1,
            inverse_sqrt_visits: 0.0,
            first_child: NONE,
            next_sibling: NONE,
        }
    }

    pub fn action(&self) -> Option<Action> {
        match self.edge {
            Edge::Action(action) => Some(action),
            Edge::Root | Edge::Roll(_) => None,
        }
    }

    pub fn roll(&self) -> Option<Roll> {
        match self.edge {
            Edge::Roll(roll) => Some(roll),
            Edge::Root | Edge::Action(_) => None,
        }
    }

    pub fn is_leaf(&self) -> bool {
        self.first_child == NONE
    }

    /// The proven result, for the first player.
    pub fn result(&self) -> Option<i8> {
        self.proof.map(|proof| proof.result)
    }

    #[inline]
    pub(super) fn add_return(&mut self, value: f64) {
        self.visits = self.visits.saturating_add(1);
        self.value += (value - self.value) / f64::from(self.visits);
        self.inverse_sqrt_visits = 1.0 / (self.visits as f32).sqrt();
    }
}

#[derive(Clone, Debug)]
pub(crate) struct MctsTree<Action> {
    pub nodes: Vec<MctsNode<Action>>,
}

impl<Action> std::ops::Index<Id> for MctsTree<Action> {
    type Output = MctsNode<Action>;

    #[inline]
    fn index(&self, id: Id) -> &MctsNode<Action> {
        &self.nodes[id as usize]
    }
}

impl<Action> std::ops::IndexMut<Id> for MctsTree<Action> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut MctsNode<Action> {
        &mut self.nodes[id as usize]
    }
}

impl<Action: Copy> MctsTree<Action> {
    pub fn new() -> Self {
        Self {
            nodes: vec![MctsNode::new(ROOT, Edge::Root)],
        }
    }

    #[inline]
    pub fn children(&self, parent: Id) -> impl Iterator<Item = (Id, &MctsNode<Action>)> {
        let mut next = self[parent].first_child;
        std::iter::from_fn(move || {
            let id = Some(next).filter(|&id| id != NONE)?;
            next = self[id].next_sibling;
            Some((id, &self[id]))
        })
    }

    /// Adds a child, before those that `parent` has.
    #[inline]
    pub(super) fn add(&mut self, parent: Id, edge: Edge<Action>) -> Id {
        let id = self.nodes.len() as Id;
        self.nodes.push(MctsNode {
            next_sibling: self[parent].first_child,
            ..MctsNode::new(parent, edge)
        });
        self[parent].first_child = id;
        id
    }

    /// Whether a chance node has a child for every possible outcome.
    pub(super) fn has_every_roll(&self, chance: Id) -> bool {
        const ROUNDING: f64 = 1e-12;
        let rolls = self.children(chance).filter_map(|(_, child)| child.roll());
        rolls.map(Roll::probability).sum::<f64>() > 1.0 - ROUNDING
    }

    /// Propagates the proof of `id` towards the root, for as long as that changes a node.
    pub(super) fn back_up_proof(&mut self, mut id: Id) {
        while id != ROOT {
            id = self[id].parent;
            let proof = if self[id].is_chance {
                self.proof_by_chance(id)
            } else {
                self.proof_by_choice(id)
            };
            if proof == self[id].proof {
                return;
            }
            self[id].proof = proof;
        }
    }

    /// One winning child is enough. Any other result needs every child to be proven.
    fn proof_by_choice(&self, id: Id) -> Option<Proof> {
        let side = self[id].side;
        let proofs = || self.children(id).map(|(_, child)| child.proof);
        let best = proofs()
            .flatten()
            .max_by_key(|proof| proof.preference(side))?;
        let is_settled = best.result == side || proofs().all(|proof| proof.is_some());
        is_settled.then_some(Proof {
            ticks: best.ticks.saturating_add(1),
            ..best
        })
    }

    /// Every roll must lead to the same result.
    fn proof_by_chance(&self, id: Id) -> Option<Proof> {
        let mut longest = self[self[id].first_child].proof?;
        for (_, child) in self.children(id) {
            let proof = child.proof.filter(|proof| proof.result == longest.result)?;
            longest.ticks = longest.ticks.max(proof.ticks);
        }
        self.has_every_roll(id).then_some(longest)
    }

    /// A copy of `top` and all that is below it.
    pub fn subtree(&self, top: Id) -> Self {
        let mut nodes = vec![MctsNode {
            parent: ROOT,
            next_sibling: NONE,
            ..self[top]
        }];
        // Copies breadth first. Until a copy is reached, its `first_child` is an index into the old
        // tree.
        let mut parent = 0;
        while parent < nodes.len() {
            let mut old = nodes[parent].first_child;
            if old != NONE {
                nodes[parent].first_child = nodes.len() as Id;
            }
            while old != NONE {
                let child = &self[old];
                old = child.next_sibling;
                let next_id = nodes.len() as Id + 1;
                nodes.push(MctsNode {
                    parent: parent as Id,
                    next_sibling: if old == NONE { NONE } else { next_id },
                    ..*child
                });
            }
            parent += 1;
        }
        Self { nodes }
    }

    /// The subtree to reuse for the state `wanted`, if that is within `ticks` of `before`. `self`
    /// is the [`MctsTree::subtree`] of the action that was chosen in `before`.
    pub fn reused<G: Game<Action = Action>>(
        &self,
        game: &G,
        before: &G::State,
        wanted: &G::State,
        ticks: usize,
    ) -> Option<Self> {
        let mut pending = vec![(ROOT, before.clone(), ticks)];
        let mut found = Vec::new();
        while let Some((id, before, ticks)) = pending.pop() {
            for (reached, state) in self.states_after(game, id, &before) {
                if state == *wanted {
                    found.push(reached);
                } else if ticks > 1 {
                    let children = self.children(reached);
                    pending.extend(children.map(|(child, _)| (child, state.clone(), ticks - 1)));
                }
            }
        }
        let most_visited = found.into_iter().max_by_key(|&id| self[id].visits)?;
        let mut tree = self.subtree(most_visited);
        tree[ROOT].edge = Edge::Root;
        Some(tree)
    }

    /// The states that the action of `id` has been seen to lead to from `before`, with their nodes.
    pub fn states_after<G: Game<Action = Action>>(
        &self,
        game: &G,
        id: Id,
        before: &G::State,
    ) -> Vec<(Id, G::State)> {
        let Some(action) = self[id].action().filter(|_| self[id].visits > 0) else {
            return Vec::new();
        };
        if !self[id].is_chance {
            let mut state = before.clone();
            game.step(&mut state, action, &mut |_| 0);
            return vec![(id, state)];
        }
        let after_roll = |(child, node): (Id, &MctsNode<Action>)| {
            let mut state = before.clone();
            node.roll()?.replay(game, &mut state, action);
            Some((child, state))
        };
        self.children(id).filter_map(after_roll).collect()
    }
}
