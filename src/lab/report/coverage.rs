//! Which of a sweep's games its parts hold, and which shards are missing.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::lab::tally::Gap;
use crate::model::Error;

/// The rows that one file has given: the index of its first and of its latest, and their number.
#[derive(Clone)]
struct Part {
    first: u64,
    latest: u64,
    count: u64,
}

pub struct Coverage {
    /// The number in the whole sweep.
    games: u64,
    next: u64,
    /// `None` for a part that has given no row yet.
    parts: Vec<Option<Part>>,
    first_missing: Option<u64>,
}

impl Coverage {
    pub fn new(parts: usize, games: u64) -> Self {
        Self {
            games,
            next: 0,
            parts: vec![None; parts],
            first_missing: None,
        }
    }

    /// Notes that `part` has the row with this `index`, and gives whether that row is new.
    pub fn note(&mut self, part: usize, index: u64) -> Result<bool, Error> {
        let part = self.parts[part].get_or_insert(Part {
            first: index,
            latest: index,
            count: 0,
        });
        if index < part.latest {
            return Err(Error::new("the rows are out of order; sort them by `row`"));
        }
        part.latest = index;
        part.count += 1;
        if index < self.next {
            return Ok(false);
        }
        if self.first_missing.is_none() && index > self.next {
            self.first_missing = Some(self.next);
        }
        self.next = index + 1;
        Ok(true)
    }

    pub fn rows_of(&self, part: usize) -> u64 {
        self.parts[part].as_ref().map_or(0, |part| part.count)
    }

    pub fn gap(&self, seen: u64) -> Option<Gap> {
        const MOST_NAMED: usize = 50;
        let games = self.games;
        let missing = games.checked_sub(seen).filter(|missing| *missing > 0)?;
        let mut gap = format!(
            "{missing} of the sweep's {games} games are missing, from row {} on",
            self.first_missing.unwrap_or(self.next) + 1
        );
        // A shard takes every Nth game, so the spacing of its rows gives N.
        let parts = || self.parts.iter().flatten();
        let mut spacings = parts()
            .filter(|part| part.count > 1)
            .map(|part| (part.latest - part.first) / (part.count - 1));
        if let Some(shards) = spacings.all_equal_value().ok().filter(|shards| *shards > 1) {
            let begun: BTreeSet<u64> = parts().map(|part| part.first % shards).collect();
            let finished: BTreeSet<u64> = parts()
                .filter(|part| games - part.latest <= shards)
                .map(|part| part.first % shards)
                .collect();
            let incomplete = (0..shards).filter(|shard| !finished.contains(shard));
            for shard in incomplete.take(MOST_NAMED) {
                let state = if begun.contains(&shard) {
                    "unfinished"
                } else {
                    "missing"
                };
                gap += &format!("; shard {}/{shards} is {state}", shard + 1);
            }
        }
        Some(Gap {
            missing,
            games,
            description: gap,
        })
    }
}
