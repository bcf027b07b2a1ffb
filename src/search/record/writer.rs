//! Turns a search's events into a record, for as long as it has room.
//!
//! The events may come from any agent, so each is checked here. The views can then rely on the
//! record being a well-formed tree.

use std::sync::Arc;

use indexmap::IndexSet;

use super::label::Label;
use super::node::{NEVER, NodeId, ROOT, RecordedNode};
use super::steps::{Cause, Record, Refusal, Step, StepKind};
use super::style::{Form, Style};
use crate::search::event::{Costs, Reason, SearchEvent};

/// The usual capacity of a record. It is a power of two, so that the `Vec` never grows past it.
pub(crate) const MOST_NODES: usize = 1 << 20;

/// This many are reserved for the top layers of a tree, so that its root still gets a value.
const RESERVED_NODES: usize = 8192;

const REFUSALS_PER_NODE: usize = 4;

/// A tree is followed past a full record to get the values of its top layers, but only this far.
const MOST_STATES: u32 = 3 * MOST_NODES as u32;

pub(super) struct Writer {
    record: Record,
    /// The most nodes that the record takes.
    pub capacity: usize,
    own_reasons: IndexSet<String>,
    /// What was wrong with the first event that did not fit.
    mistake: Option<&'static str>,
    /// The node being expanded, or the one that a depth-first search is in.
    current: NodeId,
    /// In a search with a frontier, the latest node for each of the search's own numbers.
    latest: Vec<NodeId>,
    /// In a tree, the node that was left last.
    last_left: NodeId,
    /// How far the search is below the last node that there was room for.
    unrecorded_depth: u32,
    states: u32,
}

impl Writer {
    pub fn new(mut style: Style) -> Self {
        style.top_layers = style.top_layers.max(2);
        // An `f64` has no more digits to show.
        style.extra_decimals = style.extra_decimals.min(15);
        if style.order.is_some() {
            style.form = Form::Search;
        }
        let mut writer = Self {
            record: Record {
                style,
                ..Record::default()
            },
            capacity: MOST_NODES,
            own_reasons: IndexSet::new(),
            mistake: None,
            current: ROOT,
            latest: Vec::new(),
            last_left: ROOT,
            unrecorded_depth: 0,
            states: 0,
        };
        if !writer.has_frontier() {
            writer
                .record
                .nodes
                .push(RecordedNode::new(ROOT, 0, style.root, 1));
            writer.add_step(StepKind::Enter);
        }
        writer
    }

    /// Begins again with an empty record, and gives the writer of the old one.
    pub fn restart(&mut self) -> Self {
        let mut fresh = Self::new(self.record.style);
        fresh.capacity = self.capacity;
        fresh.set_names(&self.record.names);
        std::mem::replace(self, fresh)
    }

    pub fn set_names(&mut self, names: &Arc<[String]>) {
        self.record.names = names.clone();
    }

    pub fn takes_events(&self) -> bool {
        let is_past_limit = self.has_frontier() || self.states > MOST_STATES;
        self.mistake.is_none() && !(self.record.is_capped && is_past_limit)
    }

    /// The record, unless it has no nodes.
    pub fn finish(mut self) -> Result<Option<Record>, &'static str> {
        if let Some(mistake) = self.mistake {
            return Err(mistake);
        }
        self.record.own_reasons = self.own_reasons.into_iter().collect();
        if self.record.style.form == Form::Result {
            for node in &mut self.record.nodes {
                node.generated_at = 1;
                node.left_at = 1;
            }
            self.record.refusals.clear();
            self.record.steps = vec![Step {
                kind: StepKind::Leave,
                node: ROOT,
                states: self.states,
            }];
        }
        Ok(Some(self.record).filter(|record| !record.nodes.is_empty()))
    }

    pub fn refuse_in_words(&mut self, label: Label, reason: &str, is_reached: bool) {
        // Any reason but a cut is allowed at the same moments.
        self.mistake = self.mistake_in(&SearchEvent::Refuse(label, Reason::Lost));
        if self.mistake.is_some() || self.unrecorded_depth > 0 || self.is_full() {
            return;
        }
        let known = self.own_reasons.get_index_of(reason);
        let index = known.unwrap_or_else(|| self.own_reasons.insert_full(reason.to_owned()).0);
        self.refuse(label, Cause::Own(index as u32), is_reached);
    }

    /// Describes the state of the node that was opened last, unless that has been done.
    pub fn add_detail(&mut self, detail: &mut dyn FnMut() -> String) {
        let Record {
            states, details, ..
        } = &mut self.record;
        if let Some(&state) = states.last()
            && details.len() <= state as usize
        {
            details.resize(state as usize, String::new());
            details.push(detail());
        }
    }

    /// Why `event` cannot come next, if it cannot.
    fn mistake_in(&self, event: &SearchEvent<Label>) -> Option<&'static str> {
        use SearchEvent::*;
        let nodes = &self.record.nodes;
        if self.has_frontier() {
            let is_open = |&node: &NodeId| nodes[node as usize].left_at == NEVER;
            return match *event {
                Enter(_)
                | Leave(..)
                | Choose(..)
                | Threshold(_)
                | Visits(_)
                | Refuse(_, Reason::Cut) => {
                    Some("it has an event of a depth-first search, but its style has an `order`")
                }
                Open { number: 0, .. } if !nodes.is_empty() => {
                    Some("it opens its start again; give each search a `Turn::search` of its own")
                }
                Open { number, .. } if number > self.latest.len() => {
                    Some("its states are not numbered from 0 in the order that they are reached")
                }
                Expand(number) if !self.latest.get(number).is_some_and(is_open) => {
                    Some("it expands a node that is not in the frontier")
                }
                Estimate { .. } | Refuse(..) | Stop(_) if nodes.is_empty() => {
                    Some("it does not begin by opening its start")
                }
                _ => None,
            };
        }
        let has_children = self.current as usize + 1 < nodes.len();
        match event {
            Open { .. } | Expand(_) => Some("it has a frontier, but its style has no `order`"),
            Count(_) => None,
            _ if nodes[ROOT as usize].left_at != NEVER => Some("it goes on after leaving its root"),
            Choose(..) | Threshold(_) | Visits(_) if has_children && self.unrecorded_depth == 0 => {
                Some("a node's role, bound or visits come after one of its children")
            }
            _ => None,
        }
    }

    pub fn note(&mut self, event: SearchEvent<Label>) {
        self.mistake = self.mistake_in(&event);
        if self.mistake.is_some() {
            return;
        }
        if !self.has_room_for(&event) {
            self.record.is_capped = true;
            return;
        }
        match event {
            SearchEvent::Count(states) => self.count(states),
            SearchEvent::Enter(label) => self.enter(label),
            SearchEvent::Leave(..) if self.unrecorded_depth > 0 => self.unrecorded_depth -= 1,
            _ if self.unrecorded_depth > 0 => {}
            SearchEvent::Open {
                edge,
                number,
                costs,
                rank,
            } => self.open(edge, number, costs, rank),
            SearchEvent::Expand(number) => self.expand(number),
            SearchEvent::Choose(role, window) => {
                self.node().role = Some(role);
                if let Some(window) = window {
                    self.record.windows.push((self.current, window));
                }
            }
            SearchEvent::Threshold(bound) => self.record.thresholds.push((self.current, bound)),
            SearchEvent::Visits(visits) => self.record.visits.push((self.current, visits)),
            SearchEvent::Estimate { g, h } => {
                self.node().g = g.into();
                self.node().h = h.into();
            }
            SearchEvent::Leave(value, bound) => {
                self.node().value = value.into();
                self.node().bound = bound;
                self.leave();
            }
            SearchEvent::Refuse(label, reason) => {
                let is_reached = matches!(reason, Reason::Expanded | Reason::InFrontier);
                self.refuse(label, Cause::Search(reason), is_reached);
            }
            SearchEvent::Stop(reason) => self.node().reason = Some(reason),
        }
    }

    /// A full record is usually noticed at the next expansion or child, but that may never come.
    fn has_room_for(&self, event: &SearchEvent<Label>) -> bool {
        let record = &self.record;
        match event {
            SearchEvent::Open { .. } => record.nodes.len() < self.capacity,
            SearchEvent::Refuse(..) => record.refusals.len() < REFUSALS_PER_NODE * self.capacity,
            SearchEvent::Choose(..) => record.windows.len() < self.capacity,
            SearchEvent::Threshold(_) => record.thresholds.len() < self.capacity,
            SearchEvent::Visits(_) => record.visits.len() < self.capacity,
            _ => true,
        }
    }

    fn has_frontier(&self) -> bool {
        self.record.style.order.is_some()
    }

    fn node(&mut self) -> &mut RecordedNode {
        &mut self.record.nodes[self.current as usize]
    }

    fn is_full(&self) -> bool {
        self.record.nodes.len() >= self.capacity - RESERVED_NODES
            || self.record.refusals.len() >= REFUSALS_PER_NODE * self.capacity - RESERVED_NODES
    }

    fn add_step(&mut self, kind: StepKind) {
        self.record.steps.push(Step {
            kind,
            node: self.current,
            states: self.states,
        });
    }

    /// The last step, if it is of this `kind` and in the current node.
    fn last_step_here(&mut self, kind: StepKind) -> Option<&mut Step> {
        let last = self.record.steps.last_mut()?;
        (last.kind == kind && last.node == self.current).then_some(last)
    }

    fn count(&mut self, states: u64) {
        self.states = self
            .states
            .saturating_add(states.try_into().unwrap_or(u32::MAX));
        if let Some(last) = self.record.steps.last_mut() {
            last.states = self.states;
        }
    }

    fn open(&mut self, label: Label, number: usize, costs: Costs, rank: [i64; 3]) {
        let step = self.record.last_step();
        let nodes = &mut self.record.nodes;
        let id = nodes.len() as NodeId;
        // The nodes that are opened before the first expansion are starts, each its own parent.
        let (parent, depth) = match step {
            0 => (id, 0),
            _ => (self.current, nodes[self.current as usize].depth + 1),
        };
        if let Some(latest) = self.latest.get_mut(number) {
            let earlier = &mut nodes[*latest as usize];
            if earlier.left_at == NEVER {
                earlier.left_at = step;
                earlier.is_replaced = true;
            }
            *latest = id;
        } else {
            self.latest.push(id);
        }
        nodes.push(RecordedNode {
            g: costs.g.into(),
            h: costs.h.into(),
            value: costs.f.into(),
            ..RecordedNode::new(parent, depth, label, step)
        });
        self.record.ranks.push(rank);
        self.record.states.push(number as u32);
    }

    fn expand(&mut self, number: usize) {
        if self.is_full() {
            self.record.is_capped = true;
            return;
        }
        self.current = self.latest[number];
        self.add_step(StepKind::Expand);
        self.count(1);
        self.node().left_at = self.record.last_step();
    }

    fn enter(&mut self, label: Label) {
        let parent = self.current;
        let depth = self.record[parent].depth + 1;
        let is_kept =
            depth <= self.record.style.top_layers && self.record.nodes.len() < self.capacity;
        if self.unrecorded_depth > 0 || (self.is_full() && !is_kept) {
            self.unrecorded_depth += 1;
            self.record.is_capped = true;
            return;
        }
        self.current = self.record.nodes.len() as NodeId;
        let last_left = &mut self.record.nodes[self.last_left as usize];
        if self.last_left != ROOT && last_left.parent == parent {
            last_left.next_sibling = self.current;
        }
        self.add_step(StepKind::Enter);
        let node = RecordedNode::new(parent, depth, label, self.record.last_step());
        self.record.nodes.push(node);
    }

    fn leave(&mut self) {
        match self.last_step_here(StepKind::Enter) {
            Some(entering) => entering.kind = StepKind::Leave,
            None => self.add_step(StepKind::Leave),
        }
        self.node().left_at = self.record.last_step();
        self.last_left = self.current;
        self.current = self.node().parent;
    }

    fn refuse(&mut self, label: Label, cause: Cause, is_reached: bool) {
        // With a frontier, a refusal is part of the step that expands its parent.
        let kind = match cause {
            _ if self.has_frontier() => None,
            Cause::Search(Reason::Cut) => Some(StepKind::Cut),
            _ => Some(StepKind::Refuse),
        };
        if let Some(kind) = kind
            && self.last_step_here(kind).is_none()
        {
            self.add_step(kind);
        }
        let step = self.record.last_step();
        self.record.refusals.push(Refusal {
            step,
            label,
            cause,
            is_reached,
        });
    }
}
