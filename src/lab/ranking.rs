//! Which settings of a sweep compete, and their order.

use itertools::Itertools;

use super::Tally;
use super::command::SEAT_OPTIONS;
use super::record::Record;

/// The competing settings with their records over all levels, best first.
pub struct Ranking {
    pub entries: Vec<RankedSide>,
    /// Whether the records count repeated games too, so that they are all of the same games.
    pub counts_repeats: bool,
}

pub struct RankedSide {
    /// From 1. Equal records share the best of their ranks.
    pub rank: usize,
    pub side: usize,
    pub record: Record,
}

impl Tally {
    /// The side that all settings are measured against, unless they meet each other.
    ///
    /// No column marks it, so it is read from the sweep's command, which only row 1 has. In a shard
    /// without that row, it is the side that plays in every game, if there are three sides or more.
    pub fn fixed_opponent(&self) -> Option<usize> {
        if self.columns.seats == 1 {
            return None;
        }
        if !self.command.is_empty() {
            let words = shell_words::split(&self.command).unwrap_or_default();
            let is_option = |word: &String| SEAT_OPTIONS[1].contains(&word.as_str());
            // It has the second seat of the first game.
            return words.iter().any(is_option).then_some(1);
        }
        let meetings = self.series.keys().filter(|(_, matchup)| matchup.seat == 0);
        let meetings = meetings.map(|&(first, matchup)| (first, matchup.opponent));
        let meetings = meetings.collect_vec();
        let first_movers = meetings.iter().map(|(first, _)| first).unique().count();
        let is_in_every_game = |&side: &usize| {
            let mut games = meetings.iter();
            games.all(|&(first, second)| first == side || second == Some(side))
        };
        let candidate = (0..self.sides.len()).find(is_in_every_game);
        candidate.filter(|_| first_movers > 2)
    }

    /// The sides that the sweep asks about: all but a fixed opponent.
    pub fn contestants(&self) -> Vec<usize> {
        let opponent = self.fixed_opponent();
        let sides = 0..self.sides.len();
        sides.filter(|&side| Some(side) != opponent).collect()
    }

    pub fn ranking(&self) -> Ranking {
        let contestants = self.contestants();
        let counts_repeats = self.weighs_levels_unevenly(&contestants);
        let records = if counts_repeats {
            self.totals_with_repeats()
        } else {
            self.totals()
        };
        let order = |&a: &usize, &b: &usize| records[a].ranking(&records[b], self.objective);
        let sorted = contestants.into_iter().sorted_by(order).collect_vec();
        let mut entries = Vec::new();
        for equals in sorted.chunk_by(|a, b| order(a, b).is_eq()) {
            let rank = entries.len() + 1;
            entries.extend(equals.iter().map(|&side| RankedSide {
                rank,
                side,
                record: records[side].clone(),
            }));
        }
        Ranking {
            entries,
            counts_repeats,
        }
    }

    /// Whether the sides have different numbers of repeats on some level. Dropping repeats would
    /// then count that level many times for a random agent, and once for a deterministic one.
    fn weighs_levels_unevenly(&self, sides: &[usize]) -> bool {
        let records = self.records_by(|side, matchup| (matchup.level, side));
        let is_uneven = |level: usize| {
            let of_level = sides.iter().filter_map(|&side| records.get(&(level, side)));
            !of_level.map(|record| record.repeats).all_equal()
        };
        self.levels.len() > 1 && (0..self.levels.len()).any(is_uneven)
    }

    fn totals_with_repeats(&self) -> Vec<Record> {
        let mut records = vec![Record::default(); self.sides.len()];
        for (&(side, _), series) in &self.series {
            records[side].add(&series.record_with_repeats());
        }
        records
    }
}
