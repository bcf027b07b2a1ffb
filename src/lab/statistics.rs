//! The record of one setting over many games.

use super::row::Row;

/// How one game went for one of its players, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GameResult {
    Failed,
    Lost,
    Drew,
    Won,
}

impl GameResult {
    pub fn name(self) -> &'static str {
        ["failed", "not won", "drawn", "won"][self as usize]
    }

    pub fn of(row: &Row, seat: usize) -> Self {
        // Players alternate, so the count of ticks tells who was to move when one failed.
        let has_failed = row.ticks as usize % row.sides.len() == seat;
        match (row.outcome.as_str(), seat) {
            ("error", _) if has_failed => Self::Failed,
            ("win", 0) | ("loss", 1) | ("error", _) => Self::Won,
            ("draw", _) => Self::Drew,
            _ => Self::Lost,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Record {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub failures: u64,
    /// The games in which an agent gave a warning.
    pub warned: u64,
    /// Whether dice were rolled in any game. If not, every seed gave the same one.
    pub is_seeded: bool,
    ticks_of_wins: f64,
    score: f64,
    remaining: f64,
    states: f64,
}

impl Record {
    pub fn add(&mut self, row: &Row, seat: usize) {
        let result = GameResult::of(row, seat);
        self.games += 1;
        self.wins += u64::from(result == GameResult::Won);
        self.draws += u64::from(result == GameResult::Drew);
        self.failures += u64::from(result == GameResult::Failed);
        self.warned += u64::from(!row.warnings.is_empty());
        self.is_seeded |= row.is_seeded;
        if result == GameResult::Won {
            self.ticks_of_wins += row.ticks as f64;
        }
        self.score += row.score as f64 * if seat == 0 { 1.0 } else { -1.0 };
        self.remaining += row.remaining as f64;
        self.states += row.states as f64;
    }

    fn mean(&self, total: f64) -> f64 {
        total / self.games.max(1) as f64
    }

    pub fn win_rate(&self) -> f64 {
        self.mean(self.wins as f64)
    }

    /// The 95% Wilson interval of the win rate, unless the games were all one game.
    pub fn interval(&self) -> Option<(f64, f64)> {
        const Z: f64 = 1.959_964;
        let games = self.games as f64;
        let rate = self.win_rate();
        let centre = rate + Z * Z / (2.0 * games);
        let spread = Z * (rate * (1.0 - rate) / games + Z * Z / (4.0 * games * games)).sqrt();
        let end = |end: f64| (end / (1.0 + Z * Z / games)).clamp(0.0, 1.0);
        self.is_seeded
            .then(|| (end(centre - spread), end(centre + spread)))
    }

    pub fn ticks_of_wins(&self) -> Option<f64> {
        (self.wins > 0).then(|| self.ticks_of_wins / self.wins as f64)
    }

    pub fn score(&self) -> f64 {
        self.mean(self.score)
    }

    pub fn remaining(&self) -> f64 {
        self.mean(self.remaining)
    }

    pub fn states(&self) -> f64 {
        self.mean(self.states)
    }

    /// Orders records from best to worst: by win rate, then fewest ticks, failures and things left.
    pub fn ranking(&self, other: &Self) -> std::cmp::Ordering {
        let key = |it: &Self| {
            [
                -it.win_rate(),
                it.ticks_of_wins().unwrap_or(0.0),
                it.mean(it.failures as f64),
                it.remaining(),
            ]
        };
        key(self)
            .partial_cmp(&key(other))
            .unwrap_or(std::cmp::Ordering::Equal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_intervals_match_the_textbook() {
        let interval = |wins, games| {
            let (low, high) = Record {
                wins,
                games,
                is_seeded: true,
                ..Record::default()
            }
            .interval()
            .unwrap();
            format!("{low:.4} {high:.4}")
        };
        assert_eq!(interval(81, 263), "0.2553 0.3662");
        assert_eq!(interval(0, 20), "0.0000 0.1611");
        assert_eq!(
            Record {
                wins: 5,
                games: 5,
                ..Record::default()
            }
            .interval(),
            None
        );
    }
}
