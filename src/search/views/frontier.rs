//! The frontier as a table, in the order that its nodes would come out.

use super::words::{name, number};
use crate::model::text::grouped;
use crate::search::record::{NodeId, Record};

pub struct FrontierTable {
    /// How many nodes there are, and which goes first.
    pub summary: String,
    pub header: Vec<&'static str>,
    /// The first few nodes, each with its name and its numbers.
    pub rows: Vec<(NodeId, Vec<String>)>,
    /// For each row, the rest of its state. It is empty if the agent describes no states.
    pub details: Vec<String>,
    /// How many more there are.
    pub rest: usize,
}

impl FrontierTable {
    /// Gives `None` for a search that has no frontier.
    pub fn new(record: &Record, step: u32, most_rows: usize) -> Option<Self> {
        let order = record.style.order?;
        let columns = 1 + order.costs_shown();
        let row = |id: NodeId| {
            let node = &record[id];
            let figures = [node.g, node.h, node.value].into_iter().take(columns - 1);
            let numbers = figures.map(|figure| number(record, figure.get().unwrap_or_default()));
            (id, [name(record, id)].into_iter().chain(numbers).collect())
        };
        let rows = Vec::from_iter(record.frontier(step, most_rows).into_iter().map(row));
        let count = record.open(step).count();
        let order_words = match record.has_unknown_order {
            true => "they are listed as the agent took them",
            false => order.words(),
        };
        // Details are shown only if every row has one.
        let details = rows
            .iter()
            .map(|&(id, _)| record.detail(id).map(str::to_owned));
        let details: Option<Vec<String>> = details.collect();
        Some(Self {
            details: details.unwrap_or_default(),
            summary: format!("{} in the frontier; {order_words}.", grouped(count as u64)),
            header: ["node", "g", "h", "f"][..columns].to_vec(),
            rest: count - rows.len(),
            rows,
        })
    }
}
