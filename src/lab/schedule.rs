//! Which games an experiment plays, and in what order. Sweeps, markings and tunings share this.

use std::ops::Range;
use std::str::FromStr;

use arrayvec::ArrayVec;
use itertools::Itertools;

use crate::model::Error;
use crate::run::{Player, Run, Setup};

/// The player in each seat, as an index into the experiment's list of players.
pub type Pairing = ArrayVec<usize, 2>;

/// One game to be played.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Match {
    /// An index into the experiment's list of levels.
    pub level: usize,
    pub seed: i64,
    pub seated: Pairing,
}

impl Match {
    /// The run with nothing played yet. `setup` is this match's level, and `player` looks up an
    /// index of [`Match::seated`].
    pub fn start(
        &self,
        setup: &Setup,
        player: impl FnMut(usize) -> Result<Player, Error>,
    ) -> Result<Run, Error> {
        let players = self.seated.iter().copied().map(player).try_collect()?;
        Ok(Run::new(setup.reseeded(self.seed)?, players))
    }
}

/// Every way to fill the seats from `players`. With one seat, each plays alone.
pub fn round_robin(players: usize, seats: usize) -> Vec<Pairing> {
    let orders = (0..players).permutations(seats);
    orders.map(Pairing::from_iter).collect()
}

/// Each player before `opponent` in the list meets it, once from each seat.
pub fn gauntlet(opponent: usize) -> Vec<Pairing> {
    let both_seats = |player| [[player, opponent], [opponent, player]].map(Pairing::from);
    (0..opponent).flat_map(both_seats).collect()
}

/// Every match of a study, numbered by level, then pairing, then seed.
pub struct Schedule {
    pub levels: usize,
    pub pairings: Vec<Pairing>,
    pub seeds: Range<i64>,
}

impl Schedule {
    pub fn seed_count(&self) -> u64 {
        self.seeds.end.abs_diff(self.seeds.start)
    }

    /// The number of matches, or `None` if it overflows.
    pub fn count(&self) -> Option<u64> {
        let series = self.levels * self.pairings.len();
        self.seed_count().checked_mul(series as u64)
    }

    /// Match number `index`. `seed_of` maps its level and the study's seed to the seed played.
    pub fn get(&self, index: u64, seed_of: impl FnOnce(usize, i64) -> i64) -> Match {
        let series = (index / self.seed_count()) as usize;
        let level = series / self.pairings.len();
        Match {
            level,
            seed: seed_of(level, self.seed_number(index)),
            seated: self.pairings[series % self.pairings.len()].clone(),
        }
    }

    /// The study's seed for match number `index`.
    pub fn seed_number(&self, index: u64) -> i64 {
        let offset = index % self.seed_count();
        self.seeds.start.wrapping_add_unsigned(offset)
    }
}

/// Part `number` of `count`, counted from 1, for one machine to play. The matches are dealt out in
/// turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self {
        number: 1,
        count: 1,
    };

    /// The index of the shard's `nth` game.
    pub fn index(self, nth: u64) -> u64 {
        nth * self.count + self.number - 1
    }

    /// How many of `games` are the shard's.
    pub fn games(self, games: u64) -> u64 {
        games.saturating_sub(self.number - 1).div_ceil(self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const REMEDY: &str = "write it as I/N with I from 1 to N, such as 2/3";
        let (number, count) = text.split_once('/').ok_or(REMEDY)?;
        match (number.trim().parse(), count.trim().parse()) {
            (Ok(number), Ok(count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err(REMEDY),
        }
    }
}
