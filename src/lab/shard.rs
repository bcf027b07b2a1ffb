//! A part of a sweep, for one machine to play.

use std::str::FromStr;

/// Part `number` of `count`, counted from 1. The parts take the games in turn.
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
        let parts = text.split_once('/').and_then(|(number, count)| {
            Some((number.trim().parse().ok()?, count.trim().parse().ok()?))
        });
        let shard = parts
            .map(|(number, count)| Self { number, count })
            .filter(|shard| (1..=shard.count).contains(&shard.number));
        shard.ok_or("write it as I/N with I from 1 to N, such as 2/3")
    }
}
