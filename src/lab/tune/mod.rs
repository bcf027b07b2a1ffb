//! Searching an agent's numbers for the best win rate, and then the fewest ticks.
//!
//! Win rates are erratic in the weights, so the search tries many candidates and drops most of them
//! after a few games. That is a race. The first third of the races start from all over the ranges,
//! and their winners are the elites. The other races try to better ever fewer of those. A final on
//! fresh seeds keeps luck in the races from deciding, and its winner is judged on seeds that
//! neither saw.

mod dimension;
mod schedule;

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;

use self::dimension::Dimension;
use self::schedule::{CUT, Schedule};
use super::row::Row;
use super::statistics::Record;
use super::table::{RECORD_HEADER, SEEDS_CANNOT_MATTER, record_cells, warning_note};
use super::{Table, pool};
use crate::external::has_program;
use crate::model::{Chance, Dice, Error};
use crate::params::{Param, Value};
use crate::run::{Player, Run, Setup};
use crate::search::Progress;

const ELITES: usize = 8;
/// How far a candidate may lie from its parent, as a share of each range.
const REACHES: [f64; 3] = [0.3, 0.15, 0.05];
/// The seeds that are played first, to see whether chance has any part in the game.
const PROBES: u64 = 2;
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

impl Candidate {
    fn new(player: Player, numbers: Vec<f64>) -> Self {
        Self {
            player,
            numbers,
            record: Record::default(),
            warnings: Vec::new(),
        }
    }

    fn afresh(&self) -> Self {
        Self::new(self.player.clone(), self.numbers.clone())
    }
}

impl Tuning {
    pub const GAMES: RangeInclusive<u64> = 64..=100_000_000;
    pub const DEFAULT_GAMES: u64 = 3000;
    pub const DEFAULT_JUDGING_SEEDS: u64 = 200;

    /// The player's numeric parameters, leaving out those that are seldom changed.
    pub fn tunable(player: &Player) -> impl Iterator<Item = &Param> {
        let entries = player.settings.entries().iter();
        entries
            .filter(|(param, value)| {
                !param.advanced && matches!(value, Value::Integer(_) | Value::Number(_))
            })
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
    pub fn run(&self, progress: &Progress) -> Result<Tuned, Error> {
        let dimensions: Vec<Dimension> = self
            .names
            .iter()
            .map(|name| Dimension::new(&self.player, name))
            .try_collect()?;
        if dimensions.is_empty() {
            return Err(Error::new(format!(
                "`{}` has no number left to tune; name one with `--param`",
                self.player.name
            )));
        }
        let start = Candidate::new(
            self.player.clone(),
            dimensions.iter().map(|dimension| dimension.start).collect(),
        );
        let mut probe = [start.afresh()];
        self.play(&mut probe, 0..PROBES, progress)?;
        let is_seeded = probe[0].record.is_seeded;
        let schedule = Schedule::new(self.games / self.seats() - PROBES, is_seeded);
        let elites = self.find_elites(&dimensions, &start, &schedule, progress)?;
        // The present settings come first, so that they stay on a tie.
        let finalists = [&start]
            .into_iter()
            .chain(&elites)
            .map(Candidate::afresh)
            .collect_vec();
        let rounds = if is_seeded {
            schedule.final_rounds(finalists.len()).to_vec()
        } else {
            schedule.rounds
        };
        let winner = self.race(finalists, &rounds, progress)?;
        let mut judged = [start, winner.afresh()];
        let judging_seeds = if is_seeded { self.judging_seeds } else { 1 };
        let unseen = UNSEEN as u64..UNSEEN as u64 + judging_seeds;
        self.play(&mut judged, unseen.clone(), progress)?;
        let table = self.verdict(&dimensions, &judged, unseen);
        let [_, tuned] = judged;
        Ok(Tuned {
            player: tuned.player,
            table,
        })
    }

    /// The best candidates that the races find, each descended from a different start.
    fn find_elites(
        &self,
        dimensions: &[Dimension],
        start: &Candidate,
        schedule: &Schedule,
        progress: &Progress,
    ) -> Result<Vec<Candidate>, Error> {
        let mut dice = Dice::new(self.setup.seed);
        let mut race_near = |parent: Option<&Candidate>| {
            let candidates = (0..schedule.candidates)
                .map(|_| self.draw(dimensions, parent, &mut dice))
                .try_collect()?;
            self.race(candidates, &schedule.rounds, progress)
        };
        let exploring = schedule.races.min(schedule.races / 3 + 2);
        // One race starts from the present settings. Any more would crowd out those that start
        // worse and end better.
        let mut elites: Vec<Candidate> = (0..exploring)
            .map(|number| race_near((number == 1).then_some(start)))
            .try_collect()?;
        keep_best(&mut elites, ELITES);
        let refining = schedule.races - exploring;
        for number in 0..refining {
            let still_tried = (elites.len() * (refining - number)).div_ceil(refining);
            let parent = &mut elites[number % still_tried];
            let child = race_near(Some(parent))?;
            if child.record.ranking(&parent.record).is_lt() {
                *parent = child;
                keep_best(&mut elites, ELITES);
            }
        }
        Ok(elites)
    }

    fn draw(
        &self,
        dimensions: &[Dimension],
        parent: Option<&Candidate>,
        dice: &mut Dice,
    ) -> Result<Candidate, Error> {
        let reach = dice.pick(&REACHES);
        // A good value is often a narrow peak, which a change of every number at once would lose.
        let surely_changed = dice.below(dimensions.len() as u32) as usize;
        let number = |(index, dimension): (usize, &Dimension)| match parent {
            Some(parent) if index != surely_changed && dice.below(2) == 0 => parent.numbers[index],
            Some(parent) => dimension.near(parent.numbers[index], reach, dice),
            None => dimension.anywhere(dice),
        };
        let numbers = dimensions.iter().enumerate().map(number).collect_vec();
        let settings = dimensions
            .iter()
            .zip(&numbers)
            .map(|(dimension, number)| (&dimension.name, number.to_string()));
        Ok(Candidate::new(self.player.with(settings)?, numbers))
    }

    /// The winner of `candidates`, which is cut after each round.
    fn race(
        &self,
        mut candidates: Vec<Candidate>,
        rounds: &[Range<u64>],
        progress: &Progress,
    ) -> Result<Candidate, Error> {
        for seeds in rounds {
            self.play(&mut candidates, seeds.clone(), progress)?;
            let going_on = candidates.len().div_ceil(CUT);
            keep_best(&mut candidates, going_on);
        }
        Ok(candidates.swap_remove(0))
    }

    /// Adds to each candidate's record its games on `seeds`, which count from the setup's seed.
    fn play(
        &self,
        candidates: &mut [Candidate],
        seeds: Range<u64>,
        progress: &Progress,
    ) -> Result<(), Error> {
        let players = candidates
            .iter()
            .map(|candidate| candidate.player.clone())
            .collect_vec();
        let each = (seeds.end - seeds.start) * self.seats();
        let game = |number: u64, progress: &Progress| {
            let candidate = (number / each) as usize;
            let seat = (number % self.seats()) as usize;
            let seed = self
                .setup
                .seed
                .wrapping_add_unsigned(seeds.start + number % each / self.seats());
            let mut seated = [players[candidate].clone()]
                .into_iter()
                .chain(self.opponent.clone())
                .collect_vec();
            seated.rotate_left(seat);
            let mut run = Run::new(self.setup.reseeded(seed)?, seated);
            let mut row = Row::play(&mut run, progress);
            // A program may roll dice of its own.
            row.is_seeded |= has_program(&run);
            Ok((candidate, seat, row))
        };
        let record = |played: Result<(usize, usize, Row), Error>| {
            progress.report(progress.done() + 1);
            let (candidate, seat, row) = played?;
            candidates[candidate].record.add(&row, seat);
            if !row.warnings.is_empty() {
                candidates[candidate].warnings = row.warnings;
            }
            Ok(())
        };
        let numbers = 0..each * players.len() as u64;
        pool::in_order(numbers, self.jobs, progress, game, record)?;
        if progress.is_cancelled() {
            Err(Error::new("the tuning was cancelled"))
        } else {
            Ok(())
        }
    }

    fn verdict(
        &self,
        dimensions: &[Dimension],
        [before, after]: &[Candidate; 2],
        unseen: Range<u64>,
    ) -> Table {
        let line = |name: &str, candidate: &Candidate| {
            let numbers = candidate.numbers.iter().map(f64::to_string);
            [name.to_owned()]
                .into_iter()
                .chain(numbers)
                .chain(record_cells(&candidate.record))
                .collect()
        };
        let seed = |offset: u64| self.setup.seed.wrapping_add_unsigned(offset);
        let judged = format!(
            "Judged on the seeds {}..{}, which the search never saw.",
            seed(unseen.start),
            seed(unseen.end)
        );
        let note = match before.record.interval() {
            None => format!("This fits one game and may not carry over. {SEEDS_CANNOT_MATTER}"),
            Some((_, high)) if after.record.win_rate() > high => {
                format!("{judged} The win rate rose beyond the untuned interval.")
            }
            Some(_) => format!("{judged} The win rate did not rise beyond the untuned interval."),
        };
        let names = dimensions.iter().map(|dimension| dimension.name.as_str());
        let warnings = before.warnings.iter().chain(&after.warnings).unique();
        let mut notes = vec![note];
        notes.extend(warnings.map(|warning| warning_note(warning)));
        Table {
            name: "tuning".to_owned(),
            title: "Before and after".to_owned(),
            header: ["settings"]
                .into_iter()
                .chain(names)
                .chain(RECORD_HEADER)
                .map(str::to_owned)
                .collect(),
            text_columns: 1,
            rows: vec![line("before", before), line("after", after)],
            notes,
        }
    }
}

fn keep_best(candidates: &mut Vec<Candidate>, count: usize) {
    candidates.sort_by(|a, b| a.record.ranking(&b.record));
    candidates.truncate(count);
}
