//! A sweep's rows and summary as JSON, for a program that wants numbers and not text.

use std::path::Path;

use serde_json::{Value as Json, json};

use super::Tally;
use super::columns::{Columns, OPPONENT, opponents_column};
use super::csv_file::Rows;
use super::measure::Measure;
use super::record::Record;
use super::row::{Row, Seeded};
use super::statistics::wilson;
use crate::model::{Error, Objective};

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
        "outcome": row.outcome.name(),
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
            object[opponents_column(name)] = typed(value);
        }
    }
    if let Some(cost) = row.cost {
        object["cost"] = json!(cost);
    }
    object["lost_by"] = row.lost_by.as_deref().map_or(Json::Null, typed);
    object["play"] = typed(&row.play);
    object["row"] = json!(row.index + 1);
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

impl Tally {
    /// The summary that `sweep --json` prints.
    pub fn to_json(&self) -> Json {
        let by_level = self.records_by(|side, matchup| (side, matchup.level));
        let ratings = self.ratings();
        let mut settings = Vec::new();
        for (place, total) in self.totals().iter().enumerate() {
            let side = self.side(place);
            let mut setting = figures(&self.label(place), total, self.objective);
            setting["agent"] = json!(side.agent);
            let values = self.columns.varied.iter().zip(&side.values);
            setting["values"] = values
                .map(|(name, cell)| (name.clone(), typed(cell)))
                .collect();
            let levels = by_level.range((place, 0)..(place + 1, 0));
            setting["levels"] = levels
                .map(|(&(_, level), record)| figures(&self.levels[level], record, self.objective))
                .collect();
            if let Some(ratings) = &ratings {
                setting["rating"] = json!(ratings[place].points);
                setting["rating_margin"] = json!(ratings[place].margin);
            }
            setting["rank"] = Json::Null;
            settings.push(setting);
        }
        for entry in self.ranking().entries {
            settings[entry.side]["rank"] = json!(entry.rank);
        }
        let mut comparisons = Vec::new();
        let better = Measure::of(self.objective).comparative;
        for pair in self.compare(&self.pairs_to_compare(), self.pairs()) {
            comparisons.push(json!({
                "a": self.label(pair.a),
                "b": self.label(pair.b),
                "shared": pair.shared,
                "only_a": pair.wins.a,
                "only_b": pair.wins.b,
                "p": pair.wins.p(),
                "corrected_p": pair.wins.corrected,
                format!("{better}_a"): pair.measure.a,
                format!("{better}_b"): pair.measure.b,
                format!("{better}_p"): pair.measure.p(),
                format!("{better}_corrected_p"): pair.measure.corrected,
            }));
        }
        let mut summary =
            json!({ "game": self.game, "settings": settings, "comparisons": comparisons });
        if let Some(gap) = &self.gap {
            summary["incomplete"] = json!({ "missing": gap.missing, "games": gap.games });
        }
        summary
    }
}

fn figures(name: &str, record: &Record, objective: Objective) -> Json {
    let mut figures = json!({
        "name": name,
        "games": record.games,
        "repeats": record.repeats,
        "wins": record.wins,
        "draws": record.draws,
        "losses": record.lost(),
        "timeouts": record.timeouts,
        "failures": record.failures,
        "interval": (record.seeded != Seeded::Correlated).then(|| wilson(record.wins, record.games)),
        "seeded": record.seeded >= Seeded::Yes,
        "lost_by": record.losses,
        "ticks_of_wins": record.ticks_of_wins(),
        "score": record.score(),
        "remaining": record.remaining(),
        "states": record.states(),
    });
    if objective == Objective::WinThenCost {
        figures["cost_of_wins"] = json!(record.cost_of_wins());
    }
    figures
}
