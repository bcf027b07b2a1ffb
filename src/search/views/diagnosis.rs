//! What a record proves to be wrong with a search that has a frontier, and the first step that shows it.

use std::fmt::{self, Display};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::true_costs::TrueCosts;
use super::words::{name, number};
use crate::model::GridProblem;
use crate::model::text::grouped;
use crate::scene::{Glyph, Ink, Overlay, Point};
use crate::search::event::Reason;
use crate::search::record::{NodeId, Order, ROOT, Record, exceeds};

/// One fault of a search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub step: u32,
    /// What kind of fault it is, in a few words.
    pub title: String,
    /// The evidence.
    pub text: String,
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let step = grouped(self.step.into());
        write!(f, "Step {step}: {}. {}", self.title, self.text)
    }
}

/// The findings in the order of their steps, and the cells whose estimate is too high.
pub fn diagnose(
    record: &Record,
    problem: Option<&GridProblem<'_>>,
) -> (Vec<Finding>, Option<Overlay>) {
    let Some(order) = record.style.order.filter(|_| !record.has_several_starts()) else {
        return (Vec::new(), None);
    };
    let search = Diagnosis {
        record,
        order,
        true_costs: problem.and_then(|problem| TrueCosts::new(problem, record)),
    };
    let overestimates = search.overestimates();
    let findings = [
        search.first_overestimate(&overestimates),
        search.first_inconsistency(),
        search.first_repeat(),
        search.first_out_of_order(),
        search.early_goal_test(),
        search.long_path(),
    ];
    let findings = findings
        .into_iter()
        .flatten()
        .sorted_by_key(|finding| finding.step);
    (findings.collect(), search.overlay(&overestimates))
}

struct Diagnosis<'a> {
    record: &'a Record,
    order: Order,
    true_costs: Option<TrueCosts>,
}

fn finding(step: u32, title: &str, text: String) -> Option<Finding> {
    let title = title.to_owned();
    Some(Finding { step, title, text })
}

impl Diagnosis<'_> {
    fn nodes(&self) -> std::ops::Range<NodeId> {
        self.record.generated(self.record.last_step())
    }

    fn g(&self, node: NodeId) -> f64 {
        self.record[node].g.get().unwrap_or_default()
    }

    fn h(&self, node: NodeId) -> f64 {
        self.record[node].h.get().unwrap_or_default()
    }

    fn f(&self, node: NodeId) -> f64 {
        self.record[node].value.get().unwrap_or_default()
    }

    fn name(&self, node: NodeId) -> String {
        name(self.record, node)
    }

    fn number(&self, value: f64) -> String {
        number(self.record, value)
    }

    fn true_cost(&self, node: NodeId) -> Option<f64> {
        let cell = self.record[node].label.cell()?;
        self.true_costs.as_ref()?.to_goal(cell)
    }

    /// Whether it is uniform-cost search or A* without a weight, which should find a cheapest path.
    fn should_be_optimal(&self) -> bool {
        let is_plain = |node| {
            let (f, sum) = (self.f(node), self.g(node) + self.h(node));
            !exceeds(f, sum) && !exceeds(sum, f)
        };
        matches!(self.order, Order::LeastG | Order::LeastF) && self.nodes().all(is_plain)
    }

    /// The nodes whose h is over a cost that is known to reach the goal, each with that cost. Without
    /// the true costs, only the path that was found gives such costs.
    fn overestimates(&self) -> Vec<(NodeId, f64)> {
        let known = match (&self.true_costs, self.record.goal()) {
            _ if self.order != Order::LeastF => Vec::new(),
            (Some(_), _) => {
                let with_cost = |node| Some((node, self.true_cost(node)?));
                self.nodes().filter_map(with_cost).collect()
            }
            (None, Some(goal)) => {
                let line = self.record.line_to(goal).into_iter();
                line.map(|node| (node, self.g(goal) - self.g(node)))
                    .collect()
            }
            (None, None) => Vec::new(),
        };
        let is_over = |&(node, cost): &(NodeId, f64)| exceeds(self.h(node), cost);
        known.into_iter().filter(is_over).collect()
    }

    fn first_overestimate(&self, all: &[(NodeId, f64)]) -> Option<Finding> {
        let &(node, cost) = all.first()?;
        let name = self.name(node);
        let (h, cost) = (self.number(self.h(node)), self.number(cost));
        let mut text =
            format!("At {name}, h = {h}, but the goal can be reached from there for {cost}.");
        if all.len() > 1 {
            let count = grouped(all.len() as u64);
            text += &format!(" It is too high at {count} nodes in all.");
        }
        finding(self.record[node].generated_at, "h overestimates", text)
    }

    fn overlay(&self, overestimates: &[(NodeId, f64)]) -> Option<Overlay> {
        let help = "The cells where h is more than the cost of reaching the goal.";
        let mut overlay = Overlay::new("h too high", Ink::Red, Glyph::Triangle, help);
        let on_cell =
            |&(node, cost): &(NodeId, f64)| Some((self.record[node].label.cell()?, node, cost));
        let on_cells = overestimates.iter().filter_map(on_cell);
        for (cell, node, cost) in on_cells.unique_by(|found| found.0) {
            let (h, cost) = (self.number(self.h(node)), self.number(cost));
            // In a corner, since the middle of the cell has the search's own number.
            let mark = overlay.glyph.mark(Point::default(), overlay.ink);
            let corner = Point::from(cell) + Point::new(0.3, 0.3);
            let hint = format!("h = {h}, but the goal can be reached for {cost}");
            overlay.push(mark.placed(0.5, corner).hint(hint));
        }
        (!overlay.marks.is_empty()).then_some(overlay)
    }

    fn first_inconsistency(&self) -> Option<Finding> {
        if self.order != Order::LeastF {
            return None;
        }
        let parent_of = |node: NodeId| self.record[node].parent;
        let step_cost = |node| self.g(node) - self.g(parent_of(node));
        let is_inconsistent =
            |node| exceeds(self.h(parent_of(node)), step_cost(node) + self.h(node));
        let node = self.nodes().skip(1).find(|&node| is_inconsistent(node))?;
        let parent = parent_of(node);
        let [before, after, cost] =
            [self.h(parent), self.h(node), step_cost(node)].map(|value| self.number(value));
        let (from, to) = (self.name(parent), self.name(node));
        let text = format!(
            "h falls from {before} at {from} to {after} at {to}, over a step that costs only {cost}."
        );
        finding(self.record[node].generated_at, "h is inconsistent", text)
    }

    /// Expanding a state again by a cheaper path is reopening, and no fault.
    fn first_repeat(&self) -> Option<Finding> {
        // The step at which each state was last expanded, or 0. A hash table of a million states would
        // take twenty times the memory.
        let highest = self.nodes().map(|node| self.record.state(node)).max()?;
        let mut by_number = vec![0; highest as usize + 1];
        let mut by_cell = FxHashMap::default();
        for step in 1..=self.record.last_step() {
            let node = self.record.step(step)?.node;
            // Where the game says that a state is a cell, the agent's own names do not matter.
            let cell = self.record[node].label.cell();
            let last = match cell.filter(|_| self.true_costs.is_some()) {
                Some(cell) => by_cell.entry(cell).or_default(),
                None => &mut by_number[self.record.state(node) as usize],
            };
            let first = std::mem::replace(last, step);
            if let Some(earlier) = self.record.step(first)
                && let g = self.g(earlier.node)
                && self.g(node) >= g
            {
                let text = format!(
                    "{} was expanded at step {} with g = {}, and is again with g = {}.",
                    self.name(node),
                    grouped(first.into()),
                    self.number(g),
                    self.number(self.g(node))
                );
                return finding(step, "A state is expanded twice", text);
            }
        }
        None
    }

    fn first_out_of_order(&self) -> Option<Finding> {
        let (step, due) = self.record.first_out_of_order()?;
        let describe = |node| match self.order.value_name() {
            Some(value) => {
                let f = self.number(self.f(node));
                format!("{} with {value} = {f}", self.name(node))
            }
            None => self.name(node),
        };
        let text = format!(
            "It expands {}, while {} waits, although {}.",
            describe(self.record.step(step)?.node),
            describe(due),
            self.order.words()
        );
        finding(step, "A node is expanded out of turn", text)
    }

    fn is_goal(&self, node: NodeId) -> bool {
        let goal = self.true_costs.as_ref().map(|costs| costs.goal);
        let node = &self.record[node];
        node.reason == Some(Reason::Goal)
            || goal.is_some_and(|goal| node.label.cell() == Some(goal))
    }

    /// The node that was expanded last, if the search should be optimal and ended by its own choice.
    fn last_expanded(&self) -> Option<NodeId> {
        let record = self.record;
        let last = record.step(record.last_step())?.node;
        let has_ended = record.is_whole() && record[last].reason != Some(Reason::OutOfBudget);
        (has_ended && self.should_be_optimal()).then_some(last)
    }

    /// The goal of least g that was opened. An agent may leave out the expansion of its goal.
    fn cheapest_goal(&self) -> Option<NodeId> {
        let goals = self.nodes().filter(|&node| self.is_goal(node));
        goals.min_by(|&a, &b| self.g(a).total_cmp(&self.g(b)))
    }

    /// The cost of the step from `node` to the goal, if there is one.
    fn step_to_goal(&self, node: NodeId) -> Option<f64> {
        let costs = self.true_costs.as_ref()?;
        costs.of_step(self.record[node].label.cell()?, costs.goal)
    }

    fn early_goal_test(&self) -> Option<Finding> {
        let (record, last) = (self.record, self.last_expanded()?);
        let step = record.last_step();
        let evidence = match self.cheapest_goal() {
            Some(goal) if record[goal].is_closed(step) => return None,
            // If the goal is next in the frontier, the agent may have taken it out without saying so.
            Some(goal) => {
                let expanded = (1..=step).filter_map(|step| record.step(step));
                let expanded = FxHashSet::from_iter(expanded.map(|step| record.state(step.node)));
                let waiting = record.open(step).find(|&node| {
                    exceeds(self.f(goal), self.f(node)) && !expanded.contains(&record.state(node))
                })?;
                let waiting = self.name(waiting);
                format!("while {waiting} waits in the frontier ahead of the goal")
            }
            None => self
                .step_to_goal(last)
                .map(|_| "one step from the goal".to_owned())?,
        };
        let text = format!(
            "The search stops at {}, {evidence}. A path is known to be a cheapest one only once \
             the goal comes out of the frontier.",
            self.name(last)
        );
        finding(step, "The goal is never expanded", text)
    }

    fn long_path(&self) -> Option<Finding> {
        let (last, least) = (self.last_expanded()?, self.true_cost(ROOT)?);
        let cost = match self.cheapest_goal() {
            Some(goal) => self.g(goal),
            None => self.g(last) + self.step_to_goal(last)?,
        };
        let (step, cost) = (self.record.last_step(), cost - self.g(ROOT));
        if !exceeds(cost, least) {
            return None;
        }
        let [cost, excess, least] = [cost, cost - least, least].map(|value| self.number(value));
        let text =
            format!("It costs {cost}, which is {excess} more than the least possible, {least}.");
        finding(step, "The path is not a cheapest one", text)
    }
}
