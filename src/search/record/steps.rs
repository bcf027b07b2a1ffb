//! The record itself, and what can be asked of it at any step.

use std::iter::successors;
use std::ops::{Index, Range};
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::label::Label;
use super::node::{NodeId, ROOT, RecordedNode};
use super::style::Style;
use crate::search::event::{Reason, Role};
use crate::search::window::Window;

/// A recorded search. Index it by a [`NodeId`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// What the agent said of the search as a whole.
    pub style: Style,
    /// Whether the search went on past what a record has room for.
    pub is_capped: bool,
    /// Whether the record ends early, at an event of an external agent that made no sense.
    pub(super) has_bad_event: bool,
    /// Whether an external agent's frontier keeps to no order that we know, whatever the style says.
    pub(crate) has_unknown_order: bool,
    /// In the order of generation.
    pub(super) nodes: Vec<RecordedNode>,
    pub(super) steps: Vec<Step>,
    /// In the order of their steps.
    pub(super) refusals: Vec<Refusal>,
    /// The agent's own reasons for refusals, each once.
    pub(super) own_reasons: Vec<String>,
    /// In a search with a frontier, each node's rank.
    pub(super) ranks: Vec<[i64; 3]>,
    /// In a search with a frontier, the number of each node's state.
    pub(super) states: Vec<u32>,
    /// By its number, what a state holds besides its cell. It is empty if the agent did not say.
    pub(super) details: Vec<String>,
    /// The names that labels refer to. It is empty unless states have names.
    pub(super) names: Arc<[String]>,
    /// The windows with which nodes were entered, in the order of the nodes.
    pub(super) windows: Vec<(NodeId, Window)>,
    /// In a search by rounds, each round's node and its bound on f.
    pub(super) thresholds: Vec<(NodeId, f64)>,
    /// In a Monte Carlo tree each node's visits, in the order of the nodes.
    pub(super) visits: Vec<(NodeId, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Step {
    pub kind: StepKind,
    pub node: NodeId,
    /// The states counted in this step and all before it.
    pub states: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum StepKind {
    /// The node comes out of the frontier, and its successors go in.
    Expand,
    Enter,
    /// A leaf has this step alone, and none to enter it.
    Leave,
    /// The node's remaining branches are cut.
    Cut,
    /// In a tree, some of the node's successors are skipped for another reason.
    Refuse,
}

/// A successor that the search skipped.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Refusal {
    pub step: u32,
    pub label: Label,
    pub cause: Cause,
    /// Whether the search had reached its state before. Otherwise it is an obstacle.
    pub is_reached: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Cause {
    Search(Reason),
    /// An index into the record's list of the agent's own reasons.
    Own(u32),
}

impl Index<NodeId> for Record {
    type Output = RecordedNode;

    fn index(&self, node: NodeId) -> &RecordedNode {
        &self.nodes[node as usize]
    }
}

impl Record {
    /// The step at which the search has ended.
    pub fn last_step(&self) -> u32 {
        self.steps.len() as u32
    }

    /// How many steps playing goes through before the move, where these searches stand side by side.
    /// If any is replayed, all are.
    pub(crate) fn steps_to_replay<'a>(records: impl IntoIterator<Item = &'a Self>) -> Option<u32> {
        let (mut is_replayed, mut longest) = (false, 0);
        for record in records {
            is_replayed |= record.style.is_replayed;
            longest = longest.max(record.last_step());
        }
        is_replayed.then_some(longest)
    }

    /// Whether it goes on to the end of the search.
    pub(crate) fn is_whole(&self) -> bool {
        !self.is_capped && !self.has_bad_event
    }

    /// In a search with a frontier, a number that the nodes of one state share.
    pub(crate) fn state(&self, node: NodeId) -> u32 {
        self.states[node as usize]
    }

    /// What the state of `node` holds besides its cell, such as the corners that are left.
    pub(crate) fn detail(&self, node: NodeId) -> Option<&str> {
        let detail = self
            .details
            .get(*self.states.get(node as usize)? as usize)?;
        Some(detail.as_str()).filter(|detail| !detail.is_empty())
    }

    /// The name of the state that has `label`, if states have names.
    pub(crate) fn name(&self, label: Label) -> Option<&str> {
        self.names.get(label.name_index()?).map(String::as_str)
    }

    /// What was done in `step`.
    pub(crate) fn step(&self, step: u32) -> Option<Step> {
        self.steps.get(step.checked_sub(1)? as usize).copied()
    }

    /// The node that the search is at in `step`, unless it has ended by then.
    pub fn current(&self, step: u32) -> Option<NodeId> {
        (step < self.last_step()).then_some(self.step(step)?.node)
    }

    /// How many branches of `node` have been cut by `step`. They are its last.
    pub fn cut_count(&self, node: NodeId, step: u32) -> usize {
        self.cuts(node)
            .iter()
            .filter(|cut| cut.step <= step)
            .count()
    }

    pub(crate) fn states_at(&self, step: u32) -> u64 {
        self.step(step).map_or(0, |step| step.states.into())
    }

    /// How many of its `steps` a replay shows in a second, at normal speed. A short search goes slowly
    /// enough to follow, and a long one is still over soon.
    pub(crate) fn steps_per_second(steps: u32) -> f32 {
        const LONGEST_REPLAY_IN_SECONDS: f32 = 20.0;
        (steps as f32 / LONGEST_REPLAY_IN_SECONDS).max(1.6)
    }

    /// The nodes that exist at `step`.
    pub fn generated(&self, step: u32) -> Range<NodeId> {
        ROOT..self.nodes.partition_point(|node| node.generated_at <= step) as NodeId
    }

    /// The nodes that `step` adds.
    pub(crate) fn generated_in(&self, step: u32) -> Range<NodeId> {
        let first = self.nodes.partition_point(|node| node.generated_at < step);
        first as NodeId..self.generated(step).end
    }

    pub(crate) fn refused_in(&self, step: u32) -> &[Refusal] {
        let so_far = self.refused_by(step);
        &so_far[so_far.partition_point(|refusal| refusal.step < step)..]
    }

    /// The refusals of `step` and of all before it.
    pub(crate) fn refused_by(&self, step: u32) -> &[Refusal] {
        &self.refusals[..self
            .refusals
            .partition_point(|refusal| refusal.step <= step)]
    }

    pub(crate) fn words(&self, cause: Cause) -> &str {
        match cause {
            Cause::Search(reason) => reason.words(),
            Cause::Own(index) => &self.own_reasons[index as usize],
        }
    }

    pub(crate) fn has_own_reasons(&self) -> bool {
        !self.own_reasons.is_empty()
    }

    /// Whether the search began at more than one node, as a bidirectional search does.
    pub(crate) fn has_several_starts(&self) -> bool {
        self.generated(0).len() > 1
    }

    /// The nodes from the root down to `node`, both included.
    pub fn line_to(&self, node: NodeId) -> Vec<NodeId> {
        let parent = |&node: &NodeId| Some(self[node].parent).filter(|&parent| parent != node);
        let mut line = successors(Some(node), parent).collect_vec();
        line.reverse();
        line
    }

    /// The nodes of [`Record::line_to`] that a move leads to.
    pub(crate) fn moves_to(&self, node: NodeId) -> impl Iterator<Item = NodeId> + use<> {
        let without_move = 1 + usize::from(self.style.has_rounds());
        self.line_to(node).into_iter().skip(without_move)
    }

    /// The goal that ended the search, if one did.
    pub fn goal(&self) -> Option<NodeId> {
        if self.style.order.is_none() && !self.style.has_rounds() {
            return None;
        }
        let newest = self.generated(self.last_step()).last()?;
        let last = match self.style.order {
            Some(_) => self.steps.last()?.node,
            None => newest,
        };
        (self[last].reason == Some(Reason::Goal)).then_some(last)
    }

    /// The nodes that are in the frontier at `step`, in the order of generation.
    pub fn open(&self, step: u32) -> impl Iterator<Item = NodeId> {
        self.generated(step)
            .filter(move |&node| self[node].is_open(step))
    }

    /// The first `most` nodes of the frontier at `step`, in the order that they would come out.
    pub fn frontier(&self, step: u32, most: usize) -> Vec<NodeId> {
        self.open(step)
            .k_smallest_by_key(most, |&node| self.rank(node))
            .collect()
    }

    /// The priority of `node` in the frontier, followed by two tie-breaks.
    pub(crate) fn rank(&self, node: NodeId) -> [i64; 3] {
        self.ranks[node as usize]
    }

    /// In a tree, the children of `node` that the search entered, in order.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let next = self.nodes.get(node as usize + 1);
        let first = next.filter(|next| next.parent == node).map(|_| node + 1);
        successors(first, |&child| {
            Some(self[child].next_sibling).filter(|&next| next != ROOT)
        })
    }

    /// The branches of `node` that were cut. They come after its children.
    pub(crate) fn cuts(&self, node: NodeId) -> &[Refusal] {
        let before_leaving = self[node].left_at.saturating_sub(1);
        match self.step(before_leaving) {
            Some(step) if step.kind == StepKind::Cut && step.node == node => {
                self.refused_in(before_leaving)
            }
            _ => &[],
        }
    }

    pub(crate) fn threshold(&self, round: NodeId) -> Option<f64> {
        look_up(&self.thresholds, round)
    }

    /// In a search by rounds, the node of the round that is under way at `step`.
    pub fn round(&self, step: u32) -> Option<NodeId> {
        let rounds = self.children(ROOT).filter(|_| self.style.has_rounds());
        rounds
            .take_while(|&round| self[round].generated_at <= step)
            .last()
    }

    pub(crate) fn visits(&self, node: NodeId) -> Option<u32> {
        look_up(&self.visits, node)
    }

    /// Whether the search keeps alpha and beta.
    pub fn has_windows(&self) -> bool {
        !self.windows.is_empty()
    }

    /// Alpha and beta in `node` at `step`, if the search prunes there.
    pub fn window(&self, node: NodeId, step: u32) -> Option<Window> {
        let mut window = look_up(&self.windows, node)?;
        let maximises = self[node].role == Some(Role::Max);
        let is_closed = |&child: &NodeId| self[child].is_closed(step);
        for child in self.children(node).filter(is_closed) {
            window = window.after(maximises, self[child].value.get()?);
        }
        Some(window)
    }

    /// The first child that is best for the player at `node`. At a chance node it is the worst, in
    /// a search for a goal the last, and in a Monte Carlo tree the most visited.
    pub fn best_child(&self, node: NodeId) -> Option<NodeId> {
        if self.visits(node).is_some() {
            return self.children(node).max_by_key(|&child| self.visits(child));
        }
        let sign = match self[node].role? {
            Role::Seek => return self.children(node).last(),
            Role::Max => -1.0,
            Role::Min | Role::Chance => 1.0,
        };
        let valued = self
            .children(node)
            .filter_map(|child| Some((child, sign * self[child].value.get()?)));
        valued
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(child, _)| child)
    }

    /// The step at which the next layer is done. In a frontier a layer is a run of nodes that rank
    /// alike, and in a tree it is all that lies under one node.
    pub(crate) fn layer_after(&self, step: u32) -> u32 {
        let later = step.saturating_add(1)..=self.last_step();
        let mut ends = later.filter(|&later| self.ends_layer(later, step));
        ends.next().unwrap_or(self.last_step())
    }

    /// The step at which the layer before was done.
    pub(crate) fn layer_before(&self, step: u32) -> u32 {
        let step = step.min(self.last_step());
        let mut ends = (1..step).filter(|&earlier| self.ends_layer(earlier, step));
        ends.next_back().unwrap_or(0)
    }

    /// Whether a layer ends with `step`. In a tree, the layers are at the depth of the node of step
    /// `from`.
    fn ends_layer(&self, step: u32, from: u32) -> bool {
        let node_of = |step| self.step(step).map_or(ROOT, |step| step.node);
        let node = node_of(step);
        let Some(order) = self.style.order else {
            let depth = self[node_of(from)].depth.max(1);
            return self[node].depth <= depth && self[node].left_at == step;
        };
        let next = node_of(step + 1);
        match order.value_name() {
            Some(_) => self.rank(node)[0] != self.rank(next)[0],
            None => self[node].depth != self[next].depth,
        }
    }
}

/// The value for `node` in a list that is sorted by node.
fn look_up<T: Copy>(list: &[(NodeId, T)], node: NodeId) -> Option<T> {
    let index = list.binary_search_by_key(&node, |(node, _)| *node).ok()?;
    Some(list[index].1)
}
