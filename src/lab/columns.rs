//! The columns of a sweep's CSV, and how a row is written in them and read back.

use csv::StringRecord;
use itertools::Itertools;

use super::Plan;
use super::row::{Row, Side};
use crate::model::text::excerpt;

const FIRST_COLUMNS: [&str; 10] = [
    "game",
    "level",
    "agent",
    "seed",
    "outcome",
    "ticks",
    "score",
    "remaining",
    "states",
    "actions",
];
/// The sweep's id comes last, so that a row which was cut short never passes for a whole one.
const LAST_COLUMNS: [&str; 9] = [
    "verdict",
    "error",
    "warnings",
    "seeded",
    "estimates",
    "command",
    "row",
    "rows",
    "sweep",
];
pub const OPPONENT: &str = "opponent";
const BETWEEN_WARNINGS: &str = " | ";

impl Row {
    /// The row's cells, in the order of [`Columns::header`].
    pub fn to_record(&self) -> Vec<String> {
        let mut cells = vec![
            self.game.clone(),
            self.level.clone(),
            self.sides[0].agent.clone(),
            self.seed.to_string(),
            self.outcome.clone(),
            self.ticks.to_string(),
            self.score.to_string(),
            self.remaining.to_string(),
            self.states.to_string(),
            self.actions.clone(),
        ];
        cells.extend_from_slice(&self.sides[0].values);
        for opponent in &self.sides[1..] {
            cells.push(opponent.agent.clone());
            cells.extend_from_slice(&opponent.values);
        }
        let estimates = self
            .estimates
            .iter()
            .map(|(remained, estimate)| format!("{remained}={estimate}"))
            .join(" ");
        let seeded = if self.is_seeded { "yes" } else { "no" };
        cells.extend([
            self.verdict.clone(),
            self.error.clone(),
            self.warnings.join(BETWEEN_WARNINGS),
            seeded.to_owned(),
            estimates,
            self.command.clone(),
            (self.index + 1).to_string(),
            self.games.to_string(),
            self.sweep.clone(),
        ]);
        cells.into_iter().map(as_text).collect()
    }
}

/// The columns that vary from one sweep to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    pub varied: Vec<String>,
    pub seats: usize,
}

impl Columns {
    pub fn of(plan: &Plan) -> Self {
        Self {
            varied: plan.varied.clone(),
            seats: plan.seats(),
        }
    }

    pub fn header(&self) -> Vec<String> {
        let mut header = Vec::from(FIRST_COLUMNS.map(str::to_owned));
        header.extend_from_slice(&self.varied);
        if self.seats > 1 {
            header.push(OPPONENT.to_owned());
            header.extend(self.varied.iter().map(|name| format!("{OPPONENT}_{name}")));
        }
        header.extend(LAST_COLUMNS.map(str::to_owned));
        header
    }

    pub fn from_header(header: &StringRecord) -> Option<Self> {
        let names: Vec<String> = header
            .iter()
            .map(|name| name.trim().to_lowercase())
            .collect();
        let last = names.iter().rposition(|name| !name.is_empty())?;
        let names = &names[..=last];
        let middle_end = names.len().checked_sub(LAST_COLUMNS.len())?;
        let middle = names.get(FIRST_COLUMNS.len()..middle_end)?;
        let guesses = [
            Self {
                varied: middle[..middle.len() / 2].to_vec(),
                seats: 2,
            },
            Self {
                varied: middle.to_vec(),
                seats: 1,
            },
        ];
        guesses
            .into_iter()
            .find(|columns| columns.header() == names)
    }

    /// Reads a row, or says what is wrong with it.
    pub fn parse(&self, record: &StringRecord) -> Result<Row, String> {
        let mut cells = Cells(record.iter());
        let game = cells.text()?;
        let level = cells.text()?;
        let agent = cells.text()?;
        let seed = cells.number("seed")?;
        let outcome = cells.text()?.to_lowercase();
        let ticks = cells.number("ticks")?;
        let score = cells.number("score")?;
        let remaining = cells.number("remaining")?;
        let states = cells.number("states")?;
        let actions = cells.text()?;
        if !["win", "loss", "draw", "timeout", "stopped", "error"].contains(&outcome.as_str()) {
            return Err(format!("`{}` is not an outcome", excerpt(&outcome)));
        }
        let mut sides = vec![Side {
            agent,
            values: cells.values(self.varied.len())?,
        }];
        for _ in 1..self.seats {
            sides.push(Side {
                agent: cells.text()?,
                values: cells.values(self.varied.len())?,
            });
        }
        let verdict = cells.text()?;
        let error = cells.text()?;
        let warnings = cells
            .text()?
            .split_terminator(BETWEEN_WARNINGS)
            .map(str::to_owned)
            .collect();
        let is_seeded = !cells.text()?.eq_ignore_ascii_case("no");
        let finite = |text: &str| text.parse().ok().filter(|number: &f32| number.is_finite());
        let estimate = |pair: &str| {
            pair.split_once('=')
                .and_then(|(remained, estimate)| finite(remained).zip(finite(estimate)))
        };
        let estimates = cells
            .text()?
            .split_whitespace()
            .map(estimate)
            .collect::<Option<_>>()
            .ok_or("`estimates` cannot be read")?;
        let command = cells.text()?;
        let row: u64 = cells.number("row")?;
        let games = cells.number("rows")?;
        let sweep = cells.text()?;
        if !(1..=games).contains(&row) || sweep.len() != "s01234567".len() {
            return Err("its `row`, `rows` or `sweep` was changed".to_owned());
        }
        let index = row - 1;
        Ok(Row {
            game,
            level,
            sides,
            seed,
            outcome,
            ticks,
            score,
            remaining,
            states,
            actions,
            verdict,
            error,
            warnings,
            is_seeded,
            estimates,
            command,
            index,
            games,
            sweep,
        })
    }
}

struct Cells<'a>(csv::StringRecordIter<'a>);

impl Cells<'_> {
    fn text(&mut self) -> Result<String, String> {
        let cell = self.0.next().ok_or("it has too few cells")?.trim();
        let unquoted = match cell.strip_prefix('\'') {
            Some(rest) if rest.starts_with(STARTS_A_FORMULA) => rest,
            _ => cell,
        };
        Ok(unquoted.replace("\r\n", "\n"))
    }

    /// Parameters' values as a sweep writes them, though a spreadsheet made them `TRUE`, `6.0` or
    /// `2,5`.
    fn values(&mut self, count: usize) -> Result<Vec<String>, String> {
        let plain = |cell: String| {
            if let Ok(number) = cell.replace(',', ".").parse::<f64>()
                && number.is_finite()
            {
                number.to_string()
            } else if let Ok(on) = cell.to_lowercase().parse::<bool>() {
                on.to_string()
            } else {
                cell
            }
        };
        (0..count).map(|_| self.text().map(plain)).collect()
    }

    fn number<T: std::str::FromStr>(&mut self, column: &str) -> Result<T, String> {
        let cell = self.text()?;
        // Data frames write whole numbers back with a point.
        let whole = cell.strip_suffix(".0").unwrap_or(&cell);
        whole.parse().map_err(|_| {
            format!(
                "`{column}` is `{}`, which is not a plain whole number",
                excerpt(&cell)
            )
        })
    }
}

/// The quote is here so that text which starts with one comes back whole.
const STARTS_A_FORMULA: [char; 5] = ['=', '+', '-', '@', '\''];

/// The cell, behind a quote if a spreadsheet would run it as a formula.
pub fn as_text(cell: String) -> String {
    let cell = if cell.trim().len() == cell.len() {
        cell
    } else {
        cell.trim().to_owned()
    };
    let is_number = cell.parse::<f64>().is_ok_and(f64::is_finite);
    if cell.starts_with(STARTS_A_FORMULA) && !is_number {
        format!("'{cell}")
    } else {
        cell
    }
}
