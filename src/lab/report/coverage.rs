//! Which of a sweep's games its parts hold, and which shards are missing.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::lab::row::Row;
use crate::lab::tally::Gap;

pub enum Noted {
    New,
    Again,
    Foreign,
    OutOfOrder,
}

/// The rows that one file has given: the index of its first and of its latest, and their number.
#[derive(Clone)]
struct Part {
    first: u64,
    latest: u64,
    count: u64,
}

pub struct Coverage {
    /// The sweep's id and its number of games.
    sweep: Option<(String, u64)>,
    next: u64,
    /// `None` for a part that has given no row yet.
    parts: Vec<Option<Part>>,
    first_missing: Option<u64>,
}

impl Coverage {
    pub fn new(parts: usize) -> Self {
        Self {
            sweep: None,
            next: 0,
            parts: vec![None; parts],
            first_missing: None,
        }
    }

    pub fn note(&mut self, part: usize, row: &Row) -> Noted {
        let (id, games) = self
            .sweep
            .get_or_insert_with(|| (row.sweep.clone(), row.games));
        if (&*id, *games) != (&row.sweep, row.games) {
            return Noted::Foreign;
        }
        let part = self.parts[part].get_or_insert(Part {
            first: row.index,
            latest: row.index,
            count: 0,
        });
        if row.index < part.latest {
            return Noted::OutOfOrder;
        }
        part.latest = row.index;
        part.count += 1;
        if row.index < self.next {
            return Noted::Again;
        }
        if self.first_missing.is_none() && row.index > self.next {
            self.first_missing = Some(self.next);
        }
        self.next = row.index + 1;
        Noted::New
    }

    pub fn rows_of(&self, part: usize) -> u64 {
        self.parts[part].as_ref().map_or(0, |part| part.count)
    }

    pub fn gap(&self, seen: u64) -> Option<Gap> {
        const MOST_NAMED: usize = 50;
        let games = self.sweep.as_ref()?.1;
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
