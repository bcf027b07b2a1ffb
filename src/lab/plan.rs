//! A study with everything looked up and checked, and its games numbered.

use std::path::Path;

use itertools::Itertools;

use super::columns::Columns;
use super::configuration::{Configuration, combinations, configurations, pairings};
use super::csv_file::Rows;
use super::fingerprint::{list, quoted_list, quoted_map};
use super::levels::{self, SweptLevel};
use super::row::{Row, SWEEP_ID_LENGTH, Seeded, Side};
use super::schedule::{Match, Schedule};
use super::versions::Versions;
use super::{Study, Tally, seeds};
use crate::Catalog;
use crate::model::{Error, Objective, Outcome};
use crate::run::programs::{Allowed, is_program};
use crate::run::{Run, RunOutcome};
use crate::search::Progress;

pub struct Plan {
    pub study: Study,
    pub columns: Columns,
    pub configurations: Vec<Configuration>,
    /// Tells this sweep's rows from any other's.
    pub id: String,
    pub versions: Versions,
    pub games: u64,
    levels: Vec<SweptLevel>,
    /// Why some of the levels that were asked for are left out.
    refusals: Vec<String>,
    /// Its players are the configurations, and its order is that of the rows.
    schedule: Schedule,
}

impl Plan {
    /// Starts each program once, to learn its parameters, and none unless all are `allowed`.
    pub fn new(
        study: &Study,
        catalog: &Catalog,
        allowed: &Allowed,
        progress: &Progress,
    ) -> Result<Self, Error> {
        allowed.check(study.programs())?;
        let game = catalog.game(&study.game)?;
        let mut study = study.with_openings(&game);
        let seeds = study.seed_numbers()?;
        let (levels, refusals) = levels::load(&study, &game)?;
        let (varied, combinations) = combinations(&levels::without_varied_rules(&study, &game))?;
        let first = &levels[0].setup;
        let agents = study.agent_names();
        let ((configurations, pairings), versions) = Versions::around(&agents, || {
            let mut configurations =
                configurations(&study, first, &varied, &combinations, allowed, progress)?;
            let pairings = pairings(&mut study, first, &mut configurations, progress)?;
            Ok((configurations, pairings))
        })?;
        let schedule = Schedule {
            levels: levels.len(),
            pairings,
            seeds,
        };
        let games = schedule
            .count()
            .ok_or_else(|| Error::new("that is more games than can be counted; use fewer seeds"))?;
        let mut plan = Self {
            study,
            columns: Columns {
                has_cost: game.objective == Objective::WinThenCost,
                has_programs: agents.iter().any(|agent| is_program(agent)),
                ..Columns::new(varied, game.seats)
            },
            configurations,
            id: String::new(),
            versions,
            levels,
            refusals,
            schedule,
            games,
        };
        plan.id = plan.fingerprint();
        Ok(plan)
    }

    /// If `csv` exists, adopts its optional columns, so that the sweep can be resumed.
    pub fn go_on_from(&mut self, csv: &Path) {
        // A file that cannot be read is refused when the sweep opens it.
        if let Ok(rows) = Rows::open(csv) {
            self.columns.is_timed = rows.columns.is_timed;
            self.columns.has_cost = rows.columns.has_cost;
        }
    }

    /// The text that is hashed here is part of the CSV's format.
    fn fingerprint(&self) -> String {
        let mut crc = crc32fast::Hasher::new();
        let mut add = |fact: String| crc.update(fact.as_bytes());
        for SweptLevel { name, setup, .. } in &self.levels {
            let game = setup.game.name;
            let rows = quoted_list(&setup.level.rows());
            let rules = quoted_map(&setup.rules.to_record());
            add(format!("{game} {name} {rows} {rules}"));
        }
        for Configuration { player, values, .. } in &self.configurations {
            let settings = quoted_map(&player.settings.to_record());
            let values = quoted_list(values);
            add(format!("{} {settings} {values}", player.name));
        }
        add(format!(
            "{} {} {}..{} {}",
            quoted_list(&self.columns.varied),
            list(self.schedule.pairings.iter().map(list)),
            self.schedule.seeds.start,
            self.schedule.seeds.end,
            self.levels[0].setup.max_ticks
        ));
        if seeds::needs_scattering(&self.levels[0].setup.game) {
            add("scattered".to_owned());
        }
        for preset in &self.study.presets {
            add(preset.clone());
        }
        for checksum in self.versions.code_checksums() {
            add(format!(" code {checksum:08x}"));
        }
        // The letter keeps a spreadsheet from taking the id for a number.
        format!("s{:01$x}", crc.finalize(), SWEEP_ID_LENGTH - 1)
    }

    pub fn objective(&self) -> Objective {
        self.levels[0].setup.game.objective
    }

    /// A tally of made-up games. It has every side, table and chart that the real games may give, so
    /// the names of their files can be checked before any is played.
    pub fn preview(&self) -> Tally {
        const LEVELS_TO_RANK: usize = 2;
        let seeds = self.schedule.seed_count();
        let series = self.levels.len().min(LEVELS_TO_RANK) * self.schedule.pairings.len();
        let mut tally = Tally::new(self.columns.clone(), self.objective());
        for (nth, game) in (0..series as u64).cartesian_product(0..3_u64) {
            // Two wins give the comparisons, and a loss the table of losses.
            let outcome = [Outcome::Win, Outcome::Win, Outcome::Loss][game as usize];
            let has_cause = outcome == Outcome::Loss && self.columns.seats == 1;
            let played = Row {
                outcome: RunOutcome::Ended(outcome),
                lost_by: has_cause.then(|| "cause".to_owned()),
                ticks: nth + 1,
                score: nth as i64 + 1,
                cost: Some(nth as f64),
                seeded: Seeded::Yes,
                estimates: vec![(1.0, 1.0)],
                seconds: Some(1.0),
                ..Row::default()
            };
            tally.add(&self.row(nth * seeds + game.min(seeds - 1), played));
        }
        tally
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = self.refusals.clone();
        for level in &self.levels {
            for warning in &level.warnings {
                warnings.push(format!("{}: {warning}", level.name));
            }
        }
        // Only a program that failed to declare its parameters lets an unknown one get this far.
        for name in self.study.set.keys().chain(&self.columns.varied) {
            let mut players = self.configurations.iter().map(|each| &each.player);
            if !players.any(|player| player.settings.describes(name)) {
                warnings.push(format!("no agent that started has the parameter `{name}`"));
            }
        }
        warnings
    }

    fn game(&self, index: u64) -> Match {
        let seed_of = |level: usize, number| seeds::seed_of(&self.levels[level].setup.game, number);
        self.schedule.get(index, seed_of)
    }

    /// Game `index`, with nothing played yet.
    pub fn start(&self, index: u64) -> Result<Run, Error> {
        let game = self.game(index);
        let player = |place: usize| Ok(self.configurations[place].player.clone());
        game.start(&self.levels[game.level].setup, player)
    }

    /// The row of game `index`, which went as `played` says.
    pub fn row(&self, index: u64, played: Row) -> Row {
        let game = self.game(index);
        let (level, seed) = (game.level, game.seed);
        let seated = game.seated.iter().map(|&place| &self.configurations[place]);
        let side = |configuration: &Configuration| Side {
            agent: configuration.name.clone(),
            values: configuration.values.clone(),
        };
        let seats = seated.clone().enumerate();
        let options = seats.map(|(seat, each)| &each.options[seat]).join(" ");
        Row {
            game: self.levels[level].setup.game.name.to_owned(),
            level: self.levels[level].name.clone(),
            sides: seated.map(side).collect(),
            seed,
            play: format!("{} --seed {seed} {options}", self.levels[level].command),
            command: if index == 0 {
                self.study.command()
            } else {
                String::new()
            },
            index,
            games: self.games,
            sweep: self.id.clone(),
            // A live tally must match one that is read back from the CSV, which may have no costs.
            cost: played.cost.filter(|_| self.columns.has_cost),
            ..played
        }
    }
}
