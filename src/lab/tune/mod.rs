//! Searching an agent's numbers for the best results by the game's objective.
//!
//! The best of many tries is partly luck, so the result is validated on held-out games, and is kept
//! only if it does better there too.

mod arena;
mod dimension;
mod games;
mod race;
mod validation;

use std::ops::RangeInclusive;

use itertools::Itertools;

use self::arena::Arena;
use self::dimension::Dimension;
use self::games::{Seeds, Wanted, in_turn};
use self::race::{IteratedRace, games_wanted};
use self::validation::{Tuned, validate};
use super::schedule::{Match, round_robin};
use crate::model::Error;
use crate::params::{Param, Value};
use crate::run::{Player, Run, Setup};
use crate::search::Progress;

#[derive(Clone)]
pub struct Tuning {
    /// A setup for each level. The first one's seed fixes the search.
    pub setups: Vec<Setup>,
    pub player: Player,
    pub opponent: Option<Player>,
    /// The parameters to search.
    pub names: Vec<String>,
    /// The most games that the search may play.
    pub games: u64,
    /// On how many seeds at most, over all levels, the settings before and after are judged.
    pub judging_seeds: u64,
    pub jobs: usize,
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
        self.games + 2 * self.judging_seeds * self.seats() as u64
    }

    /// A run of `setup` with the player in the first seat, and any opponent in the second.
    pub fn run_on(&self, setup: &Setup) -> Run {
        let players = [&self.player].into_iter().chain(&self.opponent);
        Run::new(setup.clone(), players.cloned().collect())
    }

    fn seats(&self) -> usize {
        self.setups[0].game.seats
    }

    /// `progress` counts games.
    pub fn run(&self, progress: &Progress) -> Result<Tuned, Error> {
        self.check_first_move(progress)?;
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
        let arena = Arena {
            setups: &self.setups,
            opponent: self.opponent.as_ref(),
            jobs: self.jobs,
            progress,
        };
        let (searched, held_out) = self.share_games(&arena, &dimensions)?;
        let budget = self.games.saturating_sub(progress.done()) as usize;
        let search = IteratedRace::new(&arena, &dimensions, &self.player, self.setups[0].seed);
        let found = search.run(&searched, budget.max(*Self::GAMES.start() as usize / 2))?;

        let present = dimensions.iter().map(|each| each.start).collect_vec();
        let mut judged = vec![(self.player.clone(), present)];
        judged.extend(found);
        let are_held_out = !held_out.is_empty();
        let games = if are_held_out { held_out } else { searched };
        validate(&arena, &dimensions, &judged, &games, are_held_out)
    }

    fn check_first_move(&self, progress: &Progress) -> Result<(), Error> {
        let decision = self.run_on(&self.setups[0]).advance(&progress.part());
        match decision.map(|decision| decision.answer) {
            Some(Err(failure)) => Err(Error::new(format!(
                "the agent fails before its first move, so it cannot be tuned. {failure}"
            ))),
            _ => Ok(()),
        }
    }

    /// The games to search on, and those to judge on.
    fn share_games(
        &self,
        arena: &Arena<'_>,
        dimensions: &[Dimension],
    ) -> Result<(Vec<Match>, Vec<Match>), Error> {
        let levels = self.setups.len();
        let wanted = Wanted {
            searched: games_wanted(self.games as usize).div_ceil(levels * self.seats()),
            judged: (self.judging_seeds as usize).div_ceil(levels),
        };
        // A change to a number can make the agent random, as when its rate of random moves leaves
        // 0.
        let moved = dimensions
            .iter()
            .map(|each| (&each.name, each.beside_start().to_string()));
        let probes = [self.player.clone(), self.player.with(moved)?];
        let pairings = round_robin(self.seats(), self.seats());
        let mut seeds = Vec::new();
        for (level, setup) in self.setups.iter().enumerate() {
            let differ = |pair: [i64; 2]| {
                let games = pair.map(|seed| Match {
                    level,
                    seed,
                    seated: pairings[0].clone(),
                });
                let mut rows = Vec::new();
                let seated = probes.iter().cartesian_product(&games).collect_vec();
                arena.play(&seated, |_, played| rows.push(played.row))?;
                let mut pairs = rows.iter().tuples();
                Ok(pairs.any(|(a, b)| a.start.is_none() || a.actions != b.actions))
            };
            seeds.push(Seeds::of(setup, wanted, differ, arena.progress)?);
        }
        let searched = seeds.iter().map(|level| &level.searched[..]).collect_vec();
        let judged = seeds.iter().map(|level| &level.judged[..]).collect_vec();
        Ok((in_turn(&searched, &pairings), in_turn(&judged, &pairings)))
    }
}
