//! The games of a marking, and the files that keep them.
//!
//! A game's file is named by all that the game depends on. So a game is played only if its file is
//! missing, and nothing else has to be remembered between runs or agreed between shards.

use itertools::Itertools;

use super::class::{Class, Level};
use super::folder::GAMES;
use super::identity;
use super::secret::Secret;
use crate::lab::seeds::seed_of;
use crate::lab::table::file_stem;
use crate::model::Error;

const MOST_GAMES: u64 = 1_000_000;

pub struct Game {
    pub level: usize,
    pub seed: i64,
    /// The participant in each seat.
    pub seated: Vec<usize>,
    /// Its run's file, from the marking's folder.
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

impl Game {
    /// The file beside the run that has the end of the log of the entry in `seat`.
    pub fn log_file(&self, seat: usize) -> String {
        self.side_file(seat, "log")
    }

    /// The file beside the run that says whether the entry in `seat` played the same moves again.
    pub fn repeat_file(&self, seat: usize) -> String {
        self.side_file(seat, "repeat")
    }

    fn side_file(&self, seat: usize, extension: &str) -> String {
        format!(
            "{}-{}.{extension}",
            self.file.trim_end_matches(".ron"),
            seat + 1
        )
    }
}

pub fn games(class: &Class, naming: Naming<'_>) -> Result<Vec<Game>, Error> {
    let pairings = pairings(class)?;
    let numbers = class.study.seed_numbers()?;
    let seeds = numbers.end.abs_diff(numbers.start);
    if seeds.saturating_mul((pairings.len() * class.levels.len()) as u64) > MOST_GAMES {
        return Err(Error::new(format!(
            "that is past the limit of {MOST_GAMES} games in a marking; use fewer seeds"
        )));
    }
    let mut games = Vec::new();
    for (level, Level { setup, .. }) in class.levels.iter().enumerate() {
        let name = &setup.level.name;
        let mut of_level = crc32fast::Hasher::new();
        of_level.update(identity::of_level(setup).as_bytes());
        if let Naming::Current { secret, conditions } = naming {
            of_level.update(format!("{} {conditions}", secret.seed(name, 0)).as_bytes());
        }
        for seated in &pairings {
            let mut crc = of_level.clone();
            for &player in seated {
                crc.update(class.players[player].identity.as_bytes());
            }
            let checksum = crc.finalize();
            let mut stem = format!("{GAMES}/{}/", class.players[seated[0]].slug);
            if let Some(&second) = seated.get(1) {
                stem += &format!("{}-on-", class.players[second].slug);
            }
            stem += &file_stem(name);
            for number in numbers.clone() {
                let (seed, label) = match naming {
                    Naming::Current { secret, .. } => (secret.seed(name, number), number),
                    Naming::Version1 => {
                        (seed_of(&setup.game, number), seed_of(&setup.game, number))
                    }
                };
                games.push(Game {
                    level,
                    seed,
                    seated: seated.clone(),
                    file: format!("{stem}-{label}-{checksum:08x}.ron"),
                });
            }
        }
    }
    Ok(games)
}

/// The participants of each meeting, by seat.
fn pairings(class: &Class) -> Result<Vec<Vec<usize>>, Error> {
    if let Some(opponent) = class.opponent {
        let meetings = |player| [vec![player, opponent], vec![opponent, player]];
        return Ok((0..opponent).flat_map(meetings).collect());
    }
    if class.players.len() < class.seats() {
        return Err(Error::new(
            "one entry makes no tournament; give the study an `opponent` or a `baseline`",
        ));
    }
    Ok((0..class.players.len())
        .permutations(class.seats())
        .collect())
}
