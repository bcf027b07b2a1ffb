//! One game of a sweep, and its line in the CSV. A row holds all that a report needs.

use csv::StringRecord;
use itertools::Itertools;

use super::Plan;
use crate::model::text::excerpt;
use crate::model::{Error, Outcome};
use crate::run::Run;
use crate::search::Progress;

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
const OPPONENT: &str = "opponent";
const BETWEEN_WARNINGS: &str = " | ";
/// How many of a won game's estimates are kept.
const ESTIMATES_KEPT: usize = 24;

/// An agent's name, and its value of each varied parameter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Side {
    pub agent: String,
    pub values: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub game: String,
    pub level: String,
    /// By seat.
    pub sides: Vec<Side>,
    pub seed: i64,
    /// The first player's.
    pub outcome: String,
    pub ticks: u64,
    pub score: i64,
    pub remaining: u64,
    pub states: u64,
    pub actions: String,
    pub verdict: String,
    pub error: String,
    pub warnings: Vec<String>,
    pub is_seeded: bool,
    /// In a won game: the ticks that really remained, and the estimate then.
    pub estimates: Vec<(f32, f32)>,
    /// The command of the whole sweep, in its first row only.
    pub command: String,
    pub index: u64,
    pub games: u64,
    pub sweep: String,
}

impl Row {
    /// The row of game `index`, which may have failed even to start.
    pub fn new(plan: &Plan, index: u64, played: Result<Self, Error>) -> Self {
        let (setup, seated, seed) = plan.game(index);
        let failed = |error: Error| Self {
            outcome: "error".to_owned(),
            error: error.to_string(),
            is_seeded: true,
            ..Self::default()
        };
        Self {
            game: setup.game.name.to_owned(),
            level: setup.level.name.clone(),
            sides: seated
                .iter()
                .map(|it| Side {
                    agent: it.name.clone(),
                    values: it.values.clone(),
                })
                .collect(),
            seed,
            command: if index == 0 {
                plan.study.command()
            } else {
                String::new()
            },
            index,
            games: plan.games(),
            sweep: plan.id.clone(),
            ..played.unwrap_or_else(failed)
        }
    }

    /// Plays `run` out, and gives how it went with nothing of its place in a sweep.
    pub fn play(run: &mut Run, progress: &Progress) -> Self {
        let warnings = run.play_out(progress);
        let (summary, seats) = (run.summary(), run.setup().game.seats);
        let is_won_alone = run.latest().outcome() == Some(Outcome::Win) && seats == 1;
        let sampled = (0..run.len())
            .step_by(run.len() / ESTIMATES_KEPT + 1)
            .filter(|_| is_won_alone);
        Self {
            sides: vec![Side::default(); seats],
            outcome: summary.outcome.to_owned(),
            ticks: summary.ticks as u64,
            score: summary.score,
            remaining: summary.remaining.into(),
            states: summary.states,
            actions: summary.actions,
            verdict: summary.verdict.unwrap_or_default().to_owned(),
            error: summary.error.unwrap_or_default(),
            warnings,
            is_seeded: run.is_seeded(),
            estimates: sampled
                .filter_map(|tick| Some(((run.len() - tick) as f32, run.ticks()[tick].estimate?)))
                .collect(),
            ..Self::default()
        }
    }

    pub fn to_record(&self) -> Vec<String> {
        let Self {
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
            ..
        } = self;
        let first: [&dyn ToString; 10] = [
            game,
            level,
            &sides[0].agent,
            seed,
            outcome,
            ticks,
            score,
            remaining,
            states,
            actions,
        ];
        let second = sides[1..]
            .iter()
            .flat_map(|side| [&side.agent].into_iter().chain(&side.values));
        let estimates = self
            .estimates
            .iter()
            .map(|(remained, estimate)| format!("{remained}={estimate}"))
            .join(" ");
        let seeded = if self.is_seeded { "yes" } else { "no" };
        let last: [&dyn ToString; 9] = [
            &self.verdict,
            &self.error,
            &self.warnings.join(BETWEEN_WARNINGS),
            &seeded,
            &estimates,
            &self.command,
            &(self.index + 1),
            &self.games,
            &self.sweep,
        ];
        let cells = first
            .iter()
            .map(|cell| cell.to_string())
            .chain(sides[0].values.iter().chain(second).cloned());
        cells
            .chain(last.iter().map(|cell| cell.to_string()))
            .map(as_text)
            .collect()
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
        let opponents = self.varied.iter().map(|name| format!("{OPPONENT}_{name}"));
        let second = [OPPONENT.to_owned()]
            .into_iter()
            .chain(opponents)
            .filter(|_| self.seats > 1);
        let middle = self.varied.iter().cloned().chain(second);
        FIRST_COLUMNS
            .map(str::to_owned)
            .into_iter()
            .chain(middle)
            .chain(LAST_COLUMNS.map(str::to_owned))
            .collect()
    }

    pub fn from_header(header: &StringRecord) -> Option<Self> {
        let names: Vec<String> = header
            .iter()
            .map(|name| name.trim().to_lowercase())
            .collect();
        let names = &names[..names.iter().rposition(|name| !name.is_empty())? + 1];
        let middle =
            names.get(FIRST_COLUMNS.len()..names.len().checked_sub(LAST_COLUMNS.len())?)?;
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
        let (game, level, agent) = (cells.text()?, cells.text()?, cells.text()?);
        let (seed, outcome, ticks, score) = (
            cells.number("seed")?,
            cells.text()?.to_lowercase(),
            cells.number("ticks")?,
            cells.number("score")?,
        );
        let (remaining, states, actions) = (
            cells.number("remaining")?,
            cells.number("states")?,
            cells.text()?,
        );
        if !["win", "loss", "draw", "timeout", "error"].contains(&outcome.as_str()) {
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
        let (verdict, error) = (cells.text()?, cells.text()?);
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
        let (command, row, games, sweep): (_, u64, _, _) = (
            cells.text()?,
            cells.number("row")?,
            cells.number("rows")?,
            cells.text()?,
        );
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
        Ok(cell
            .strip_prefix('\'')
            .filter(|rest| rest.starts_with(STARTS_A_FORMULA))
            .unwrap_or(cell)
            .replace("\r\n", "\n"))
    }

    /// Parameters' values as a sweep writes them, though a spreadsheet made them `TRUE`, `6.0` or `2,5`.
    fn values(&mut self, count: usize) -> Result<Vec<String>, String> {
        let plain = |cell: String| {
            let number = cell
                .replace(',', ".")
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite());
            let switch = cell.to_lowercase().parse::<bool>().ok();
            number
                .map(|number| number.to_string())
                .or(switch.map(|on| on.to_string()))
                .unwrap_or(cell)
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
