//! Whether a recorded search kept to the order of its frontier.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::node::NodeId;
use super::steps::Record;

/// Whether `a` is greater than `b` by more than rounding errors could explain.
pub(crate) fn exceeds(a: f64, b: f64) -> bool {
    a - b > 1e-4 + 1e-6 * a.abs().min(b.abs())
}

impl Record {
    /// The first step that expands a node out of its turn, and the node that was due.
    pub(crate) fn first_out_of_order(&self) -> Option<(u32, NodeId)> {
        let order = self.style.order.filter(|_| !self.has_unknown_order)?;
        let value = |node: NodeId| self[node].value.get().unwrap_or_default();
        let priority = |node: NodeId| order.key(node.into(), value(node));
        let mut frontier = BinaryHeap::new();
        let mut is_expanded = vec![false; self.nodes.len()];
        for step in 1..=self.last_step() {
            let opened = self.generated_in(step - 1);
            frontier.extend(opened.map(|node| Reverse((priority(node), node))));
            let expanded = self.step(step)?.node;
            // A search with a closed set may skip any node whose state it has expanded.
            let is_due = |node: NodeId| {
                let is_skippable = is_expanded[self.state(node) as usize];
                node == expanded || (self[node].is_open(step - 1) && !is_skippable)
            };
            while let Some(&Reverse((_, node))) = frontier.peek()
                && !is_due(node)
            {
                frontier.pop();
            }
            if let Some(&Reverse((first, due))) = frontier.peek()
                && first < priority(expanded)
                && (order.value_name().is_none() || exceeds(value(expanded), value(due)))
            {
                return Some((step, due));
            }
            is_expanded[self.state(expanded) as usize] = true;
        }
        None
    }
}
