//! The record as a CSV file, with a row for each node in the order that the search took them.

use std::io::Write;

use itertools::Either;
use serde::Serialize;

use super::words::coordinates;
use crate::model::Error;
use crate::model::files::{self, Kind};
use crate::search::record::{NodeId, Record};
use crate::search::window::Bound;

/// These names are part of the file's format.
const HEADER: [&str; 14] = [
    "step", "node", "parent", "g", "h", "f", "depth", "action", "x", "y", "value", "bound",
    "visits", "name",
];

pub const LOG_FILE: Kind = Kind {
    name: "a search log",
    recognises: |path| {
        // Older logs end with `value` or `visits`. One with other columns has been worked on.
        let start = files::head(path, 256);
        let headers = [&HEADER[..11], &HEADER[..13], &HEADER].map(|names| names.join(",") + "\n");
        headers
            .iter()
            .any(|header| start.starts_with(header.as_bytes()))
    },
};

#[derive(Serialize)]
struct Row<'a> {
    step: u32,
    node: NodeId,
    parent: Option<NodeId>,
    g: Option<f64>,
    h: Option<f64>,
    f: Option<f64>,
    depth: u32,
    action: &'a str,
    x: Option<i32>,
    y: Option<i32>,
    value: Option<f64>,
    bound: Option<&'static str>,
    visits: Option<u32>,
    name: Option<&'a str>,
}

pub fn write_log(record: &Record, out: &mut dyn Write) -> Result<(), Error> {
    let failed = |error: csv::Error| Error::new(format!("cannot write the search log: {error}"));
    let mut writer = csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(out);
    writer.write_record(HEADER).map_err(failed)?;
    for row in log_rows(record) {
        writer.serialize(row).map_err(failed)?;
    }
    writer.flush().map_err(|error| failed(error.into()))
}

pub fn log_rows(record: &Record) -> impl Iterator<Item = impl Serialize> {
    logged_nodes(record).map(|(step, node)| row(record, step, node))
}

/// Each node that was expanded, or each node of a tree, with the step that shows it first. A tree
/// that is recorded as it stood in the end has all its nodes in one step.
fn logged_nodes(record: &Record) -> impl Iterator<Item = (u32, NodeId)> {
    if record.style.order.is_some() {
        let steps = 1..=record.last_step();
        Either::Left(steps.filter_map(|step| Some((step, record.step(step)?.node))))
    } else {
        let nodes = record.generated(record.last_step());
        Either::Right(nodes.map(|node| (record[node].generated_at, node)))
    }
}

fn row(record: &Record, step: u32, id: NodeId) -> Row<'_> {
    let node = &record[id];
    let (f, value) = if record.style.order.is_some() {
        (node.value.get(), None)
    } else {
        let sum = node.g.get().zip(node.h.get()).map(|(g, h)| g + h);
        (sum, node.value.get())
    };
    let position = node.label.cell().map(|cell| coordinates(record, cell));
    let is_root = id == node.parent;
    Row {
        step,
        node: id,
        parent: (!is_root).then_some(node.parent),
        g: node.g.get(),
        h: node.h.get(),
        f,
        depth: node.depth,
        action: if is_root {
            ""
        } else {
            node.label.action.name()
        },
        x: position.map(|[x, _]| x),
        y: position.map(|[_, y]| y),
        value,
        bound: match node.bound {
            Bound::Exact => None,
            Bound::AtLeast => Some("lower"),
            Bound::AtMost => Some("upper"),
        },
        visits: record.visits(id),
        name: record.name(node.label),
    }
}
