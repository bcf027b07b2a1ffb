//! Searching an agent's numbers for the best win rate, and then the fewest ticks.
//!
//! Half of the games explore: candidates are drawn widely or near the best so far, and all meet the
//! same few seeds. The other half race the best on fresh seeds, dropping the worse half each round,
//! so that luck on the first seeds does not decide. The winner is judged on seeds that neither saw.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;

use super::row::Row;
use super::statistics::Record;
use super::table::{RECORD_HEADER, SEEDS_CANNOT_MATTER, record_cells, warning_note};
use super::{Table, pool};
use crate::external::has_program;
use crate::model::text::find_named;
use crate::model::{Chance, Dice, Fault};
use crate::params::{Kind, Param, Value};
use crate::run::{Player, Run, Setup};
use crate::search::Progress;

const CANDIDATES_A_BATCH: usize = 8;
const FINALISTS: usize = 8;
const ROUNDS: u64 = 3;
/// The judging seeds start this far after the search's, which never reach them.
const UNSEEN: i64 = 1_000_000_000;

#[derive(Clone)]
pub struct Tuning {
    pub setup: Setup,
    pub player: Player,
    pub opponent: Option<Player>,
    /// The parameters to search.
    pub names: Vec<String>,
    /// The most games that the search may play.
    pub games: u64,
    /// How many unseen seeds the settings before and after are each judged on.
    pub judging_seeds: u64,
    pub jobs: usize,
}

pub struct Tuned {
    pub player: Player,
    pub table: Table,
}

struct Candidate {
    player: Player,
    numbers: Vec<f64>,
    record: Record,
    /// What the agents warned of in the latest game that had a warning.
    warnings: Vec<String>,
}

impl Tuning {
    pub const GAMES: RangeInclusive<u64> = 64..=100_000_000;
    pub const DEFAULT_GAMES: u64 = 3000;
    pub const DEFAULT_JUDGING_SEEDS: u64 = 200;

    /// The player's numeric parameters, leaving out those that are seldom changed.
    pub fn tunable(player: &Player) -> impl Iterator<Item = &Param> {
        let entries = player.settings.entries().iter();
        entries
            .filter(|(param, value)| !param.advanced && matches!(value, Value::Integer(_) | Value::Number(_)))
            .map(|entry| &entry.0)
    }

    /// The most games that are played, judging included.
    pub fn all_games(&self) -> u64 {
        self.games + 2 * self.judging_seeds * self.seats()
    }

    fn seats(&self) -> u64 {
        self.setup.game.seats as u64
    }

    /// `progress` counts games.
    pub fn run(&self, progress: &Progress) -> Result<Tuned, Fault> {
        let knobs: Vec<Knob> = self.names.iter().map(|name| Knob::new(&self.player, name)).try_collect()?;
        if knobs.is_empty() {
            return Err(Fault::new(format!(
                "`{}` has no number left to tune; name one with `--param`",
                self.player.name
            )));
        }
        let start = || Candidate {
            player: self.player.clone(),
            numbers: knobs.iter().map(|knob| knob.start).collect(),
            record: Record::default(),
            warnings: Vec::new(),
        };
        let seeds = self.games / self.seats();
        let few = (seeds / 150).clamp(2, 40);
        let mut field = vec![start()];
        self.play(&mut field, 0..few, progress)?;
        let is_seeded = field[0].record.is_seeded;
        // Without chance one game tells all, and a race would tell nothing.
        let (few, exploring) = if is_seeded { (few, seeds / 2) } else { (1, seeds - few) };
        let mut dice = Dice::new(self.setup.seed);
        let mut left = (exploring / few).saturating_sub(1) as usize;
        while left > 0 {
            let mut batch: Vec<Candidate> =
                (0..left.min(CANDIDATES_A_BATCH)).map(|_| self.draw(&knobs, &field, &mut dice)).try_collect()?;
            left -= batch.len();
            self.play(&mut batch, 0..few, progress)?;
            field.extend(batch);
            keep_best(&mut field, FINALISTS - 1);
        }
        if is_seeded {
            field.push(start());
            field.iter_mut().for_each(|candidate| candidate.record = Record::default());
            let mut next = few;
            for _ in 0..ROUNDS {
                let (fresh, half) = (seeds / 2 / ROUNDS / field.len() as u64, field.len().div_ceil(2));
                self.play(&mut field, next..next + fresh, progress)?;
                next += fresh;
                keep_best(&mut field, half);
            }
        }
        let mut judged = [start(), Candidate { record: Record::default(), ..field.swap_remove(0) }];
        let unseen = UNSEEN as u64..UNSEEN as u64 + if is_seeded { self.judging_seeds } else { 1 };
        self.play(&mut judged, unseen.clone(), progress)?;
        let table = self.verdict(&knobs, &judged, unseen);
        let [_, tuned] = judged;
        Ok(Tuned { player: tuned.player, table })
    }

    fn draw(&self, knobs: &[Knob], field: &[Candidate], dice: &mut Dice) -> Result<Candidate, Fault> {
        let parent =
            (field.len() > 1 && dice.below(3) > 0).then(|| &field[dice.below(field.len().min(3) as u32) as usize]);
        let numbers = knobs
            .iter()
            .enumerate()
            .map(|(index, knob)| knob.draw(parent.map(|parent| parent.numbers[index]), dice))
            .collect_vec();
        let player =
            self.player.with(knobs.iter().zip(&numbers).map(|(knob, number)| (&knob.name, number.to_string())))?;
        Ok(Candidate { player, numbers, record: Record::default(), warnings: Vec::new() })
    }

    /// Adds to each candidate's record its games on `seeds`, which count from the setup's seed.
    fn play(&self, candidates: &mut [Candidate], seeds: Range<u64>, progress: &Progress) -> Result<(), Fault> {
        let players = candidates.iter().map(|candidate| candidate.player.clone()).collect_vec();
        let each = (seeds.end - seeds.start) * self.seats();
        let game = |number: u64, progress: &Progress| {
            let (candidate, seat) = ((number / each) as usize, (number % self.seats()) as usize);
            let seed = self.setup.seed.wrapping_add_unsigned(seeds.start + number % each / self.seats());
            let mut seated = [players[candidate].clone()].into_iter().chain(self.opponent.clone()).collect_vec();
            seated.rotate_left(seat);
            let mut run = Run::new(self.setup.reseeded(seed)?, seated);
            let row = Row::play(&mut run, progress);
            // A program may roll dice of its own.
            Ok((candidate, seat, Row { is_seeded: row.is_seeded || has_program(&run), ..row }))
        };
        pool::in_order(0..each * players.len() as u64, self.jobs, progress, game, |played: Result<_, Fault>| {
            progress.report(progress.done() + 1);
            let (candidate, seat, row) = played?;
            candidates[candidate].record.add(&row, seat);
            if !row.warnings.is_empty() {
                candidates[candidate].warnings = row.warnings;
            }
            Ok(())
        })?;
        if progress.is_cancelled() { Err(Fault::new("the tuning was cancelled")) } else { Ok(()) }
    }

    fn verdict(&self, knobs: &[Knob], [before, after]: &[Candidate; 2], unseen: Range<u64>) -> Table {
        let line = |name: &str, candidate: &Candidate| {
            let numbers = candidate.numbers.iter().map(f64::to_string);
            [name.to_owned()].into_iter().chain(numbers).chain(record_cells(&candidate.record)).collect()
        };
        let seed = |offset: u64| self.setup.seed.wrapping_add_unsigned(offset);
        let judged =
            format!("Judged on the seeds {}..{}, which the search never saw.", seed(unseen.start), seed(unseen.end));
        let note = match before.record.interval() {
            None => format!("This fits one game and may not carry over. {SEEDS_CANNOT_MATTER}"),
            Some((_, high)) if after.record.win_rate() > high => {
                format!("{judged} The win rate rose beyond the untuned interval.")
            }
            Some(_) => format!("{judged} The win rate did not rise beyond the untuned interval."),
        };
        let names = knobs.iter().map(|knob| knob.name.as_str());
        Table {
            name: "tuning",
            title: "Before and after",
            header: ["settings"].into_iter().chain(names).chain(RECORD_HEADER).map(str::to_owned).collect(),
            text_columns: 1,
            rows: vec![line("before", before), line("after", after)],
            notes: [note]
                .into_iter()
                .chain(before.warnings.iter().chain(&after.warnings).unique().map(|it| warning_note(it)))
                .collect(),
        }
    }
}

fn keep_best(field: &mut Vec<Candidate>, count: usize) {
    field.sort_by(|a, b| a.record.ranking(&b.record));
    field.truncate(count);
}

/// A parameter being searched.
struct Knob {
    name: String,
    start: f64,
    range: RangeInclusive<f64>,
    is_whole: bool,
}

impl Knob {
    fn new(player: &Player, name: &str) -> Result<Self, Fault> {
        let (param, value) = find_named("parameter", name, player.settings.entries(), |(param, _)| &param.name)?;
        let (start, range, is_whole) = match (&param.kind, value) {
            // A whole number is often a depth or a width, where much more would take all day.
            (Kind::Integer(range), &Value::Integer(start)) => {
                (start as f64, *range.start() as f64..=(*range.end()).min(start.abs() * 2 + 2) as f64, true)
            }
            (Kind::Number(range) | Kind::Weight(range), &Value::Number(start)) => {
                (start, range.start().min(start)..=range.end().max(start), false)
            }
            _ => {
                return Err(Fault::new(format!(
                    "`{}` is not a number; compare its values with `sweep --vary`",
                    param.name
                )));
            }
        };
        Ok(Self { name: param.name.clone(), start, range, is_whole })
    }

    /// A value anywhere in the range, or near `parent`. Small sizes are searched more finely.
    fn draw(&self, parent: Option<f64>, dice: &mut Dice) -> f64 {
        let mut unit = || f64::from(dice.below(1 << 20)) / f64::from(1 << 20);
        let root = |number: f64| number.abs().sqrt().copysign(number);
        let (low, high) = (root(*self.range.start()), root(*self.range.end()));
        let drawn = match parent {
            Some(parent) => root(parent) + (unit() - unit()) * (high - low) * 0.2,
            None => low + unit() * (high - low),
        };
        let precision = if self.is_whole { 1.0 } else { 100.0 };
        ((drawn * drawn.abs() * precision).round() / precision + 0.0).clamp(*self.range.start(), *self.range.end())
    }
}
