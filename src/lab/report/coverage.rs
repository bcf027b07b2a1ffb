//! Which of a sweep's games its parts hold, and which shards are missing.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::lab::row::Row;

pub enum Noted {
    New,
    Again,
    Foreign,
    OutOfOrder,
}

pub struct Coverage {
    /// The sweep's id and its number of games.
    sweep: Option<(String, u64)>,
    next: u64,
    /// Each part's first index, its latest, and how many rows it has.
    parts: Vec<Option<(u64, u64, u64)>>,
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
        let (_, latest, count) = self.parts[part].get_or_insert((row.index, row.index, 0));
        if row.index < *latest {
            return Noted::OutOfOrder;
        }
        (*latest, *count) = (row.index, *count + 1);
        if row.index < self.next {
            return Noted::Again;
        }
        self.first_missing = self
            .first_missing
            .or((row.index > self.next).then_some(self.next));
        self.next = row.index + 1;
        Noted::New
    }

    pub fn gap(&self, seen: u64) -> Option<String> {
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
            .filter(|part| part.2 > 1)
            .map(|(first, last, count)| (last - first) / (count - 1));
        if let Some(shards) = spacings.all_equal_value().ok().filter(|shards| *shards > 1) {
            let begun: BTreeSet<u64> = parts().map(|(first, ..)| first % shards).collect();
            let finished: BTreeSet<u64> = parts()
                .filter(|(_, last, _)| games - last <= shards)
                .map(|(first, ..)| first % shards)
                .collect();
            let name = |shard: u64| {
                format!(
                    "shard {}/{shards} is {}",
                    shard + 1,
                    if begun.contains(&shard) {
                        "unfinished"
                    } else {
                        "missing"
                    }
                )
            };
            gap += &(0..shards)
                .filter(|shard| !finished.contains(shard))
                .take(MOST_NAMED)
                .map(|shard| format!("; {}", name(shard)))
                .join("");
        }
        Some(gap)
    }
}
