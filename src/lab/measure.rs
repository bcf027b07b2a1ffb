//! Ordering results by a game's objective: by wins, and by its measure of ticks, cost or score.

use std::cmp::{Ordering, Reverse};

use super::record::Record;
use super::row::Row;
use crate::model::Objective;

/// A figure of a record, with the words that tables and findings use for it.
pub struct Measure {
    /// Its name as a column's heading.
    pub name: &'static str,
    /// The stem of its plots' files.
    pub stem: &'static str,
    /// The mean over the games that it counts, if there are any.
    pub mean: fn(&Record) -> Option<f64>,
    is_maximised: bool,
    /// Describes the better of two games, as in "A cheaper". It also names files and JSON keys.
    pub comparative: &'static str,
    /// The title of the table that compares pairs of settings by it.
    pub question: &'static str,
    /// What the better setting does, as in "A is quicker".
    pub verdict: &'static str,
    /// The games in which two settings are compared by it.
    pub compared_in: &'static str,
}

impl Measure {
    pub const TICKS: Self = Self {
        name: "ticks of wins",
        stem: "ticks",
        mean: Record::ticks_of_wins,
        is_maximised: false,
        comparative: "sooner",
        question: "Does A win sooner than B?",
        verdict: "is quicker",
        compared_in: "the games that both won",
    };
    pub const COST: Self = Self {
        name: "cost of wins",
        stem: "cost",
        mean: Record::cost_of_wins,
        comparative: "cheaper",
        question: "Does A win at less cost than B?",
        verdict: "costs less",
        ..Self::TICKS
    };
    /// It leaves out failed games, which ended early. A summary's mean score counts them.
    const SCORE: Self = Self {
        name: "score",
        stem: "score",
        mean: Record::score_without_failures,
        is_maximised: true,
        comparative: "higher",
        question: "Does A score higher than B?",
        verdict: "scores higher",
        compared_in: "the games in which neither failed",
    };

    pub fn of(objective: Objective) -> &'static Self {
        match objective {
            Objective::WinThenTicks => &Self::TICKS,
            Objective::WinThenCost => &Self::COST,
            Objective::WinThenScore | Objective::Score => &Self::SCORE,
        }
    }

    /// The ticks of wins, which every report has, and then the objective's measure if it differs.
    pub fn reported(objective: Objective) -> impl Iterator<Item = &'static Self> {
        let own = (objective != Objective::WinThenTicks).then(|| Self::of(objective));
        [&Self::TICKS].into_iter().chain(own)
    }

    /// The mean, with the sign that makes a greater value a better one.
    pub fn utility(&self, record: &Record) -> Option<f64> {
        let mean = (self.mean)(record)?;
        Some(if self.is_maximised { mean } else { -mean })
    }
}

impl Record {
    /// Orders records from best to worst, by what the game is played for. Failures and then what
    /// was left to do settle the rest.
    pub fn ranking(&self, other: &Self, objective: Objective) -> Ordering {
        let key = |record: &Self| {
            let points = record.points();
            let measure = Measure::of(objective).utility(record);
            let measure = measure.unwrap_or(f64::NEG_INFINITY);
            let failures = -record.failure_rate();
            let remaining = -record.remaining();
            // Where lost games have a score too, failing must not be a way to avoid a bad one.
            match objective {
                Objective::WinThenTicks | Objective::WinThenCost => {
                    [points, measure, failures, remaining]
                }
                Objective::WinThenScore => [points, failures, measure, remaining],
                Objective::Score => [failures, measure, 0.0, 0.0],
            }
        };
        key(other)
            .partial_cmp(&key(self))
            .unwrap_or(Ordering::Equal)
    }
}

impl Row {
    /// The objective's measure of this game for the player in `seat`. A greater value is better.
    pub fn utility(&self, seat: usize, objective: Objective) -> Option<f64> {
        Measure::of(objective).utility(&Record::of(self, seat))
    }

    /// A key that orders the games of the player in `seat` from worst to best. Of games that the
    /// objective does not tell apart, the worst is the quickest of those that left most to do.
    pub fn merit(&self, seat: usize, objective: Objective) -> impl Ord + use<> {
        let utility = self.utility(seat, objective);
        let millionths = utility.map(|utility| (utility * 1e6).round() as i128);
        let remaining = Reverse(self.remaining);
        (self.result(seat), millionths, remaining, self.ticks)
    }
}
