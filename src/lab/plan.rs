//! A study with everything looked up and checked, and its games numbered.
//!
//! Games go by level, then pairing, then seed. That order is the order of the rows.

use std::ops::Range;

use itertools::Itertools;

use super::Study;
use super::configuration::{Configuration, combinations, configurations, pairings};
use crate::Catalog;
use crate::external::Allowed;
use crate::model::Error;
use crate::run::{Run, Setup};
use crate::search::Progress;

pub struct Plan {
    pub study: Study,
    pub varied: Vec<String>,
    pub configurations: Vec<Configuration>,
    /// Tells this sweep's rows from any other's.
    pub id: String,
    setups: Vec<Setup>,
    /// The configuration in each seat.
    pairings: Vec<Vec<usize>>,
    seeds: Range<i64>,
    games: u64,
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
        let seeds = study.seeds.0..study.seeds.1;
        if seeds.is_empty() {
            return Err(Error::new(
                "there are no seeds; A..B leaves B out, so B must be greater than A",
            ));
        }
        let setups = setups(study, catalog)?;
        let (varied, combinations) = combinations(study)?;
        let mut configurations =
            configurations(study, &setups[0], &varied, &combinations, progress)?;
        let pairings = pairings(study, &setups[0], &mut configurations, progress)?;
        let seed_count = seeds.end.abs_diff(seeds.start);
        let games = seed_count.checked_mul((setups.len() * pairings.len()) as u64);
        let games = games
            .ok_or_else(|| Error::new("that is more games than can be counted; use fewer seeds"))?;
        let mut crc = crc32fast::Hasher::new();
        let mut add = |fact: String| crc.update(fact.as_bytes());
        for Setup {
            game, level, rules, ..
        } in &setups
        {
            let rows = level.rows();
            let rules = rules.to_record();
            add(format!("{} {} {rows:?} {rules:?}", game.name, level.name));
        }
        for Configuration { player, values, .. } in &configurations {
            let settings = player.settings.to_record();
            add(format!("{} {settings:?} {values:?}", player.name));
        }
        add(format!(
            "{varied:?} {pairings:?} {seeds:?} {}",
            study.max_ticks
        ));
        // The letter keeps a spreadsheet from taking the id for a number.
        let id = format!("s{:08x}", crc.finalize());
        Ok(Self {
            study: study.clone(),
            varied,
            configurations,
            id,
            setups,
            pairings,
            seeds,
            games,
        })
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    pub fn seats(&self) -> usize {
        self.setups[0].game.seats
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for setup in &self.setups {
            for warning in setup.start.warnings() {
                warnings.push(format!("{}: {warning}", setup.level.name));
            }
        }
        // Only a program that failed to declare its parameters lets an unknown one get this far.
        for name in self.study.set.keys().chain(&self.varied) {
            let mut players = self.configurations.iter().map(|it| &it.player);
            if !players.any(|player| player.settings.describes(name)) {
                warnings.push(format!("no agent that started has the parameter `{name}`"));
            }
        }
        warnings
    }

    /// The level, the configuration in each seat, and the seed of game `index`.
    pub fn game(&self, index: u64) -> (&Setup, Vec<&Configuration>, i64) {
        let seeds = self.seeds.end.abs_diff(self.seeds.start);
        let level = (index / seeds) as usize / self.pairings.len();
        let pairing = (index / seeds) as usize % self.pairings.len();
        let seated = self.pairings[pairing]
            .iter()
            .map(|configuration| &self.configurations[*configuration])
            .collect();
        let seed = self.seeds.start.wrapping_add_unsigned(index % seeds);
        (&self.setups[level], seated, seed)
    }

    /// Game `index`, with nothing played yet.
    pub fn start(&self, index: u64) -> Result<Run, Error> {
        let (setup, seated, seed) = self.game(index);
        let players = seated.iter().map(|it| it.player.clone()).collect();
        Ok(Run::new(setup.reseeded(seed)?, players))
    }
}

fn setups(study: &Study, catalog: &Catalog) -> Result<Vec<Setup>, Error> {
    let game = catalog.game(&study.game)?;
    let rules = game.with_openings(study.rules.clone().into_iter().collect());
    let first = [game.levels[0].name.clone()];
    let names = if study.levels.is_empty() {
        &first[..]
    } else {
        &study.levels
    };
    let mut levels: Vec<_> = names
        .iter()
        .unique()
        .map(|name| study.level(&game, name).map(|level| (name, level)))
        .try_collect()?;
    // Files of one name in different folders would otherwise be tallied as one level.
    let namesakes: Vec<String> = levels
        .iter()
        .map(|(_, level)| level.name.clone())
        .duplicates()
        .collect();
    for (given, level) in &mut levels {
        if namesakes.contains(&level.name) {
            level.name.clone_from(given);
        }
    }
    levels
        .into_iter()
        .map(|(_, level)| Setup::new(&game, level, &rules, study.seeds.0, study.max_ticks))
        .collect()
}
