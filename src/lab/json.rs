//! A sweep's rows as JSON, for a program that wants numbers and not text.

use std::path::Path;

use serde_json::{Value as Json, json};

use super::columns::{Columns, OPPONENT};
use super::csv_file::Rows;
use super::row::Row;
use crate::model::Error;

/// An object for each row of the CSV at `path`, with the columns that describe its game.
pub fn rows_as_json(path: &Path) -> Result<Vec<Json>, Error> {
    let rows = Rows::open(path)?;
    let columns = rows.columns.clone();
    rows.map(|row| Ok(object(&row?, &columns))).collect()
}

fn object(row: &Row, columns: &Columns) -> Json {
    let mut object = json!({
        "game": row.game,
        "level": row.level,
        "agent": row.sides[0].agent,
        "seed": row.seed,
        "outcome": row.outcome,
        "ticks": row.ticks,
        "score": row.score,
        "remaining": row.remaining,
        "states": row.states,
        "actions": row.actions,
    });
    for (name, value) in columns.varied.iter().zip(&row.sides[0].values) {
        object[name] = typed(value);
    }
    if let Some(opponent) = row.sides.get(1) {
        object[OPPONENT] = json!(opponent.agent);
        for (name, value) in columns.varied.iter().zip(&opponent.values) {
            object[format!("{OPPONENT}_{name}")] = typed(value);
        }
    }
    object["verdict"] = typed(&row.verdict);
    object["error"] = typed(&row.error);
    object["warnings"] = json!(row.warnings);
    object
}

/// A cell as the number or the switch that it holds. An empty one is `null`.
fn typed(cell: &str) -> Json {
    match serde_json::from_str(cell) {
        Ok(value @ (Json::Number(_) | Json::Bool(_))) => value,
        _ if cell.is_empty() => Json::Null,
        _ => json!(cell),
    }
}
