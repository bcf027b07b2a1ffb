//! The columns of a sweep's CSV, and how a row is written in them and read back.

use csv::StringRecord;
use itertools::Itertools;

use super::row::{Row, SWEEP_ID_LENGTH, Seeded, Side};
use super::versions;
use crate::model::text::excerpt;
use crate::model::text::table::without_point;
use crate::run::programs::is_program;
use crate::run::{RunOutcome, failed_player};

/// Version 2 added `lost_by`, `start` and `play`, and scatters the cave's seeds. Version 3 has the
/// same header, but for the optional columns, and a `start` that begins with `g3-`.
const FORMAT_VERSION: u32 = 3;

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
pub const OPPONENT: &str = "opponent";
const BETWEEN_WARNINGS: &str = " | ";

/// The column of the second player's value of a parameter.
pub fn opponents_column(name: &str) -> String {
    format!("{OPPONENT}_{name}")
}

/// The columns that vary from one sweep to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    pub varied: Vec<String>,
    pub seats: usize,
    pub version: u32,
    /// Whether there is a column of seconds. Without it, the same sweep gives the same file.
    pub is_timed: bool,
    /// Whether there is a column of costs, as in a game that is played for the least cost.
    pub has_cost: bool,
    /// Whether there is a column of data files, as in a sweep in which a program plays.
    pub has_programs: bool,
}

impl Columns {
    pub fn new(varied: Vec<String>, seats: usize) -> Self {
        Self {
            varied,
            seats,
            version: FORMAT_VERSION,
            is_timed: false,
            has_cost: false,
            has_programs: false,
        }
    }

    /// Version 1 played the seeds 0, 1, 2 and so on, whose first random numbers are correlated in
    /// the cave.
    pub fn has_correlated_seeds(&self, game: &str) -> bool {
        self.version == 1 && game == "cave"
    }

    pub fn header(&self) -> Vec<String> {
        let mut header = Vec::from(FIRST_COLUMNS.map(str::to_owned));
        header.extend_from_slice(&self.varied);
        if self.seats > 1 {
            header.push(OPPONENT.to_owned());
            header.extend(self.varied.iter().map(|name| opponents_column(name)));
        }
        header.extend(self.last_columns().into_iter().map(str::to_owned));
        header
    }

    fn last_columns(&self) -> Vec<&'static str> {
        let mut names = vec!["verdict", "error", "warnings", "seeded", "estimates"];
        if self.has_programs {
            names.push("program_data");
        }
        if self.has_cost {
            names.push("cost");
        }
        if self.version > 1 {
            names.extend(["lost_by", "start", "play"]);
        }
        if self.is_timed {
            names.push("seconds");
        }
        // The id comes last, so that a row which was cut short never passes for a whole one.
        names.extend(["command", "row", "rows", "sweep"]);
        names
    }

    pub fn from_header(header: &StringRecord) -> Option<Self> {
        let names: Vec<String> = header
            .iter()
            .map(|name| name.trim().to_lowercase())
            .collect();
        let last = names.iter().rposition(|name| !name.is_empty())?;
        let names = &names[..=last];
        let from_end = |count: usize| names.iter().rev().nth(count).map(String::as_str);
        let is_timed = from_end(4) == Some("seconds");
        let has_play = from_end(4 + usize::from(is_timed)) == Some("play");
        let plain = Self {
            version: if has_play { FORMAT_VERSION } else { 1 },
            is_timed,
            has_programs: names
                .windows(2)
                .any(|pair| pair == ["estimates", "program_data"]),
            has_cost: names.windows(2).any(|pair| pair == ["cost", "lost_by"]),
            ..Self::new(Vec::new(), 1)
        };
        let middle_end = names.len().checked_sub(plain.last_columns().len())?;
        let middle = names.get(FIRST_COLUMNS.len()..middle_end)?;
        let guesses = [(2, &middle[..middle.len() / 2]), (1, middle)];
        let guess = |(seats, varied): (usize, &[String])| Self {
            varied: varied.to_vec(),
            seats,
            ..plain
        };
        let mut guesses = guesses.into_iter().map(guess);
        guesses.find(|columns| columns.header() == names)
    }

    /// The row's cells, in the order of [`Columns::header`].
    pub fn record(&self, row: &Row) -> Vec<String> {
        let mut cells = vec![
            row.game.clone(),
            row.level.clone(),
            row.sides[0].agent.clone(),
            row.seed.to_string(),
            row.outcome.name().to_owned(),
            row.ticks.to_string(),
            row.score.to_string(),
            row.remaining.to_string(),
            row.states.to_string(),
            row.actions.clone(),
        ];
        cells.extend_from_slice(&row.sides[0].values);
        for opponent in &row.sides[1..] {
            cells.push(opponent.agent.clone());
            cells.extend_from_slice(&opponent.values);
        }
        let estimates = row
            .estimates
            .iter()
            .map(|(remained, estimate)| format!("{remained}={estimate}"))
            .join(" ");
        let seeded = match row.seeded {
            Seeded::Yes | Seeded::Correlated => "yes",
            Seeded::Unknown if self.version > 1 => "unknown",
            Seeded::Unknown | Seeded::No => "no",
        };
        cells.extend([
            row.verdict.clone(),
            row.error.clone(),
            row.warnings.join(BETWEEN_WARNINGS),
            seeded.to_owned(),
            estimates,
        ]);
        if self.has_programs {
            cells.push(versions::to_cell(&row.program_data));
        }
        if self.has_cost {
            cells.push(row.cost.map(|cost| cost.to_string()).unwrap_or_default());
        }
        if self.version > 1 {
            // The letter keeps a spreadsheet from taking it for a number.
            let start = row.start.map(|start| match start {
                1.. if !row.has_version_2_start => format!("g3-{start:x}"),
                _ => format!("g{start:x}"),
            });
            cells.extend([
                row.lost_by.clone().unwrap_or_default(),
                start.unwrap_or_default(),
                row.play.clone(),
            ]);
        }
        if self.is_timed {
            let seconds = row.seconds.map(|seconds| format!("{seconds:.6}"));
            cells.push(seconds.unwrap_or_default());
        }
        cells.extend([
            row.command.clone(),
            (row.index + 1).to_string(),
            row.games.to_string(),
            row.sweep.clone(),
        ]);
        let mut cells = cells.into_iter().map(as_text).collect_vec();
        // A spreadsheet would round a long row of digits.
        if is_digits(&row.actions) {
            cells[FIRST_COLUMNS.len() - 1].insert(0, '\'');
        }
        cells
    }

    /// Reads a row, or says what is wrong with it.
    pub fn parse(&self, record: &StringRecord) -> Result<Row, String> {
        let mut cells = Cells(record.iter());
        let mut row = Row {
            game: cells.text()?,
            level: cells.text()?,
            ..Row::default()
        };
        let mut agent = cells.text()?;
        row.seed = cells.number("seed")?;
        let outcome = cells.text()?.to_lowercase();
        row.ticks = cells.number("ticks")?;
        row.score = cells.number("score")?;
        row.remaining = cells.number("remaining")?;
        row.states = cells.number("states")?;
        row.actions = cells.text()?;
        if row.actions.strip_prefix('\'').is_some_and(is_digits) {
            row.actions.remove(0);
        }
        row.outcome = RunOutcome::named(&outcome)
            .ok_or_else(|| format!("`{}` is not an outcome", excerpt(&outcome)))?;
        for seat in 0..self.seats {
            if seat > 0 {
                agent = cells.text()?;
            }
            row.sides.push(Side {
                agent: agent.clone(),
                values: cells.values(self.varied.len())?,
            });
        }
        row.verdict = cells.text()?;
        row.error = cells.text()?;
        if row.outcome == RunOutcome::Error {
            let is_of = |seat| row.error.starts_with(&failed_player(seat));
            // Version 1 did not always say whose failure it was, but its players alternate.
            let is_second = is_of(1) || (!is_of(0) && row.ticks % 2 == 1);
            row.has_failed = [row.verdict.is_empty(); 2];
            row.has_failed[usize::from(is_second && self.seats > 1)] = true;
        }
        let warnings = cells.text()?;
        let warnings = warnings.split_terminator(BETWEEN_WARNINGS);
        row.warnings = warnings.map(str::to_owned).collect();
        let has_program = row.sides.iter().any(|side| is_program(&side.agent));
        row.seeded = match cells.text()?.to_lowercase().as_str() {
            "no" if !has_program => Seeded::No,
            "no" | "unknown" => Seeded::Unknown,
            _ if self.has_correlated_seeds(&row.game) => Seeded::Correlated,
            _ => Seeded::Yes,
        };
        row.estimates = estimates(&cells.text()?).ok_or("`estimates` cannot be read")?;
        row.start = (row.seeded < Seeded::Yes).then_some(0);
        if self.has_programs {
            let data = versions::from_cell(&cells.text()?);
            row.program_data = data.ok_or("`program_data` cannot be read")?;
        }
        if self.has_cost {
            row.cost = cells.decimal()?;
        }
        if self.version > 1 {
            row.lost_by = Some(cells.text()?).filter(|cause| !cause.is_empty());
            let start = cells.text()?;
            let digits = start.strip_prefix(['g', 'G']);
            let of_version_3 = digits.and_then(|digits| digits.strip_prefix("3-"));
            row.start = of_version_3
                .or(digits)
                .and_then(|digits| u64::from_str_radix(digits, 16).ok());
            row.has_version_2_start = of_version_3.is_none() && row.start > Some(0);
            row.play = cells.text()?;
        }
        if self.is_timed {
            row.seconds = cells.decimal()?;
        }
        row.command = cells.text()?;
        let number: u64 = cells.number("row")?;
        row.games = cells.number("rows")?;
        row.sweep = cells.text()?;
        if !(1..=row.games).contains(&number) || row.sweep.len() != SWEEP_ID_LENGTH {
            return Err("its `row`, `rows` or `sweep` was changed".to_owned());
        }
        row.index = number - 1;
        Ok(row)
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn estimates(cell: &str) -> Option<Vec<(f32, f32)>> {
    let finite = |text: &str| text.parse().ok().filter(|number: &f32| number.is_finite());
    let estimate = |pair: &str| {
        let (remained, estimate) = pair.split_once('=')?;
        finite(remained).zip(finite(estimate))
    };
    cell.split_whitespace().map(estimate).collect()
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

    /// A number with a decimal point or comma, if the cell holds one.
    fn decimal(&mut self) -> Result<Option<f64>, String> {
        let number = self.text()?.replace(',', ".").parse().ok();
        Ok(number.filter(|number: &f64| number.is_finite()))
    }

    fn number<T: std::str::FromStr>(&mut self, column: &str) -> Result<T, String> {
        let cell = self.text()?;
        without_point(&cell).parse().map_err(|_| {
            let cell = excerpt(&cell);
            format!("`{column}` is `{cell}`, which is not a plain whole number")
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
