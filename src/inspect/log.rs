//! The record as a CSV file, with a row for each node in the order that the search took them.

use std::io::Write;

use serde::Serialize;

use super::words::coordinates;
use crate::model::Error;
use crate::search::record::{NodeId, ROOT, Record, StepKind};

/// These names are part of the file's format.
const HEADER: [&str; 11] = [
    "step", "node", "parent", "g", "h", "f", "depth", "action", "x", "y", "value",
];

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
}

pub fn write_log(record: &Record, out: &mut dyn Write) -> Result<(), Error> {
    let failed = |error: csv::Error| Error::new(format!("cannot write the search log: {error}"));
    let mut writer = csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(out);
    writer.write_record(HEADER).map_err(failed)?;
    for step in 1..=record.last_step() {
        if let Some(row) = row(record, step) {
            writer.serialize(row).map_err(failed)?;
        }
    }
    writer.flush().map_err(|error| failed(error.into()))
}

/// The row of the node that `step` expands or enters, if it does either.
fn row(record: &Record, step: u32) -> Option<Row<'_>> {
    let done = record.step(step)?;
    let node = &record[done.node];
    let (f, value) = match done.kind {
        StepKind::Expand => (node.value.get(), None),
        _ if node.generated_at == step => {
            let sum = node.g.get().zip(node.h.get()).map(|(g, h)| g + h);
            (sum, node.value.get())
        }
        _ => return None,
    };
    let place = node.label.cell().map(|cell| coordinates(record, cell));
    let is_root = done.node == ROOT;
    Some(Row {
        step,
        node: done.node,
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
        x: place.map(|[x, _]| x),
        y: place.map(|[_, y]| y),
        value,
    })
}
