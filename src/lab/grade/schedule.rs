//! The games of a marking, and the files that keep them.
//!
//! A game's file name holds a checksum of everything that the game depends on, like a cache key. So
//! a game is played only if its file is missing, and shards need no other coordination.

use itertools::Itertools;

use super::class::{Class, MarkedLevel};
use super::folder::GAMES;
use super::identity;
use super::secret::Secret;
use crate::lab::schedule::{Match, Pairing, Schedule, gauntlet, round_robin};
use crate::lab::seeds::seed_of;
use crate::lab::table::file_stem;
use crate::model::Error;

const MOST_GAMES: u64 = 1_000_000;

/// A match between participants, and where it is stored.
pub struct MatchFile {
    pub game: Match,
    /// Its run file, relative to the marking's folder.
    pub file: String,
}

/// How games are seeded and named.
#[derive(Clone, Copy)]
pub enum Naming<'a> {
    /// `conditions` says what they depend on outside the study and the entries.
    Current { secret: Secret, conditions: &'a str },
    /// As in a folder of version 1, with the study's own seeds.
    Version1,
}

impl MatchFile {
    /// The file beside the run that has the end of the log of the entry in `seat`.
    pub fn log_file(&self, seat: usize) -> String {
        self.side_file(seat, "log")
    }

    /// The file beside the run that says whether the entry in `seat` played the same moves again.
    pub fn repeat_file(&self, seat: usize) -> String {
        self.side_file(seat, "repeat")
    }

    fn side_file(&self, seat: usize, extension: &str) -> String {
        let stem = self.file.trim_end_matches(".ron");
        format!("{stem}-{}.{extension}", seat + 1)
    }
}

pub fn games(class: &Class, naming: Naming<'_>) -> Result<Vec<MatchFile>, Error> {
    let schedule = Schedule {
        levels: class.levels.len(),
        pairings: pairings(class)?,
        seeds: class.study.seed_numbers()?,
    };
    let Some(count) = schedule.count().filter(|&count| count <= MOST_GAMES) else {
        return Err(Error::new(format!(
            "that is past the limit of {MOST_GAMES} games in a marking; use fewer seeds"
        )));
    };
    let level_checksum = |MarkedLevel { setup, .. }: &MarkedLevel| {
        let mut crc = crc32fast::Hasher::new();
        crc.update(identity::of_level(setup).as_bytes());
        if let Naming::Current { secret, conditions } = naming {
            crc.update(format!("{} {conditions}", secret.seed(&setup.level.name, 0)).as_bytes());
        }
        crc
    };
    let level_checksums = class.levels.iter().map(level_checksum).collect_vec();
    let seed = |level: usize, number| match naming {
        Naming::Current { secret, .. } => {
            secret.seed(&class.levels[level].setup.level.name, number)
        }
        Naming::Version1 => seed_of(&class.levels[level].setup.game, number),
    };
    let named = |index| {
        let game = schedule.get(index, seed);
        let mut crc = level_checksums[game.level].clone();
        let mut stem = format!("{GAMES}/");
        for (&player, separator) in game.seated.iter().zip(["/", "-on-"]) {
            crc.update(class.players[player].identity.as_bytes());
            stem += &format!("{}{separator}", class.players[player].slug);
        }
        stem += &file_stem(&class.levels[game.level].setup.level.name);
        let label = match naming {
            Naming::Current { .. } => schedule.seed_number(index),
            Naming::Version1 => game.seed,
        };
        let file = format!("{stem}-{label}-{:08x}.ron", crc.finalize());
        MatchFile { game, file }
    };
    Ok((0..count).map(named).collect())
}
fn pairings(class: &Class) -> Result<Vec<Pairing>, Error> {
    if let Some(opponent) = class.opponent {
        return Ok(gauntlet(opponent));
    }
    if class.players.len() < class.seats() {
        return Err(Error::new(
            "one submission makes no tournament; give the study an `opponent` or a `baseline`",
        ));
    }
    Ok(round_robin(class.players.len(), class.seats()))
}
