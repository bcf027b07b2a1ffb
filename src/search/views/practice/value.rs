//! What value does a node back up?

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::correction::Correction;
use crate::search::event::Role;
use crate::search::record::{NodeId, ROOT, Record};
use crate::search::views::words::{number, subject, value_text};

/// An answer may be rounded to two decimals.
const TOLERANCE: f64 = 0.005_001;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodeValue {
    pub step: u32,
    pub node: NodeId,
}

impl NodeValue {
    /// The root's value, before the search has begun.
    pub fn of_root() -> Self {
        Self {
            step: 0,
            node: ROOT,
        }
    }

    /// The first node from the step `from` on that is about to choose among several values.
    pub fn find(record: &Record, from: u32) -> Option<Self> {
        (from..record.last_step()).find_map(|step| {
            let node = record.step(step + 1)?.node;
            let is_leaving = record[node].left_at == step + 1;
            let has_number = record[node].value.get().is_some_and(f64::is_finite);
            let has_choice = record[node].role.is_some() && record.children(node).nth(1).is_some();
            (is_leaving && has_number && has_choice).then_some(Self { step, node })
        })
    }

    pub fn question(&self, record: &Record) -> String {
        format!("What value does {} return?", subject(record, self.node))
    }

    pub fn solution(&self, record: &Record) -> String {
        let children = record.children(self.node);
        let values = children
            .filter_map(|child| value_text(record, child))
            .join(", ");
        let rule = match record[self.node].role {
            Some(Role::Max) => "MAX takes the greatest of",
            Some(Role::Chance) => "A chance node takes the mean, weighted by probability, of",
            _ => "MIN takes the least of",
        };
        let value = number(record, record[self.node].value.get().unwrap_or_default());
        format!("{rule} its branches' values ({values}), which is {value}.")
    }

    /// `answer` is a number or a fraction, perhaps with the sign of a bound.
    pub fn judge(&self, record: &Record, answer: &str) -> Option<Correction> {
        let answer = read_number(answer)?;
        let is_answer = |value: f64| (value - answer).abs() <= TOLERANCE;
        let solution = self.solution(record);
        if is_answer(record[self.node].value.get()?) {
            return Some(Correction::right(&solution));
        }
        let children = record.children(self.node);
        let values = children
            .filter_map(|child| record[child].value.get())
            .collect_vec();
        let hint = if is_answer(values.iter().copied().fold(f64::NEG_INFINITY, f64::max)) {
            "That is the greatest. "
        } else if is_answer(values.iter().copied().fold(f64::INFINITY, f64::min)) {
            "That is the least. "
        } else if is_answer(values.iter().sum::<f64>() / values.len() as f64) {
            "That is the plain mean. "
        } else {
            ""
        };
        Some(Correction::wrong(&format!("{hint}{solution}")))
    }
}

fn read_number(text: &str) -> Option<f64> {
    let plain = text
        .trim_start_matches(['≤', '≥', '<', '>', '=', ' '])
        .replace('−', "-")
        .replace(',', ".");
    let (above, below) = plain.split_once('/').unwrap_or((&plain, "1"));
    let number = above.trim().parse::<f64>().ok()? / below.trim().parse::<f64>().ok()?;
    number.is_finite().then_some(number)
}
