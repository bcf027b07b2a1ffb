//! The observer that writes a search's events into a record, for as long as it has room.

use super::label::Label;
use super::node::{NEVER, Node, NodeId, ROOT};
use super::steps::{Record, Refusal, Step, StepKind};
use super::style::{Form, Style};
use crate::search::event::{Costs, Edge, Event, Observer, Reason};

/// The nodes that a record has room for. Their list never has to grow past this power of two.
pub(crate) const MOST_NODES: usize = 1 << 20;

/// The last of them are kept for the top layers of a tree, so that its root still gets a value.
const NODES_KEPT_BACK: usize = 8192;

const MOST_REFUSALS: usize = 4 * MOST_NODES - NODES_KEPT_BACK;

pub(crate) struct Recorder {
    record: Record,
    /// The node being expanded, or the one that a depth-first search is in.
    current: NodeId,
    /// In a search with a frontier, the latest node for each of the search's own numbers.
    latest: Vec<NodeId>,
    /// In a tree, the node that was left last.
    last_left: NodeId,
    /// How far the search is below the last node that there was room for.
    unrecorded_depth: u32,
    top_layers: u32,
    states: u32,
}

impl Recorder {
    /// `root` describes the state in which the search begins. With a frontier, its first event
    /// does.
    pub fn new(style: Style, root: Label) -> Self {
        let mut recorder = Self {
            record: Record {
                style,
                ..Record::default()
            },
            current: ROOT,
            latest: Vec::new(),
            last_left: ROOT,
            unrecorded_depth: 0,
            top_layers: 2,
            states: 0,
        };
        if style.order.is_none() {
            recorder.record.nodes.push(Node::new(ROOT, 0, root, 1));
            recorder.add_step(StepKind::Enter);
        }
        recorder
    }

    /// Records this many layers under the root even once the record is full.
    pub fn keep_top_layers(&mut self, layers: u32) {
        self.top_layers = layers;
    }

    /// An observer for a search whose steps `describe` turns into labels.
    pub fn observer<State, Action>(
        &mut self,
        describe: impl Fn(Edge<'_, State, Action>) -> Label,
    ) -> impl Observer<State, Action> {
        move |event: Event<Edge<'_, State, Action>>| self.note(event.map(&describe))
    }

    /// The label of the node that the search is at.
    pub fn current(&self) -> Label {
        self.record[self.current].label
    }

    pub fn finish(mut self) -> Record {
        if self.record.style.form == Form::Result {
            for node in &mut self.record.nodes {
                node.generated_at = 1;
                node.left_at = 1;
            }
            self.record.steps = vec![Step {
                kind: StepKind::Leave,
                node: ROOT,
                states: self.states,
            }];
        }
        self.record
    }

    pub fn note(&mut self, event: Event<Label>) {
        let has_frontier = self.record.style.order.is_some();
        if has_frontier && self.record.is_capped {
            return;
        }
        match event {
            Event::Count(states) => self.count(states),
            Event::Enter(label) => self.enter(label),
            Event::Leave(..) if self.unrecorded_depth > 0 => self.unrecorded_depth -= 1,
            _ if self.unrecorded_depth > 0 => {}
            Event::Open {
                edge,
                number,
                costs,
                rank,
            } => self.open(edge, number, costs, rank),
            Event::Expand(number) => self.expand(number),
            Event::Choose(role, window) => {
                self.node().role = Some(role);
                if let Some(window) = window {
                    self.record.windows.push((self.current, window));
                }
            }
            Event::Visits(visits) => self.record.visits.push((self.current, visits)),
            Event::Estimate { g, h } => {
                self.node().g = g.into();
                self.node().h = h.into();
            }
            Event::Leave(value, bound) => {
                self.node().value = value.into();
                self.node().bound = bound;
                self.leave();
            }
            Event::Refuse(label, reason) => self.refuse(label, reason),
            Event::Stop(reason) => self.node().reason = Some(reason),
        }
    }

    fn node(&mut self) -> &mut Node {
        &mut self.record.nodes[self.current as usize]
    }

    fn is_full(&self) -> bool {
        self.record.nodes.len() >= MOST_NODES - NODES_KEPT_BACK
            || self.record.refusals.len() >= MOST_REFUSALS
    }

    fn add_step(&mut self, kind: StepKind) {
        self.record.steps.push(Step {
            kind,
            node: self.current,
            states: self.states,
        });
    }

    /// The last step, if it is of this `kind` and in the present node.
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
        let depth = nodes
            .get(self.current as usize)
            .map_or(0, |parent| parent.depth + 1);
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
        nodes.push(Node {
            g: costs.g.into(),
            h: costs.h.into(),
            value: costs.f.into(),
            ..Node::new(self.current, depth, label, step)
        });
        self.record.ranks.push(rank);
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
        let is_kept = depth <= self.top_layers && self.record.nodes.len() < MOST_NODES;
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
        let node = Node::new(parent, depth, label, self.record.last_step());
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

    fn refuse(&mut self, label: Label, reason: Reason) {
        if reason == Reason::Cut && self.last_step_here(StepKind::Cut).is_none() {
            self.add_step(StepKind::Cut);
        }
        let step = self.record.last_step();
        self.record.refusals.push(Refusal {
            step,
            label,
            reason,
        });
    }
}
