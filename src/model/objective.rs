//! The objective by which a game's results are ranked.

/// How two results of a game are ordered. Rankings, comparisons, worst games and tuning follow it.
///
/// A game states its own in [`Rules::OBJECTIVE`](super::Rules::OBJECTIVE).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// Win, and in the fewest ticks.
    #[default]
    WinThenTicks,
    /// Win, and at the least [`Rules::cost`](super::Rules::cost).
    WinThenCost,
    /// Win, and get the highest [`Game::score`](super::Game::score), in lost games too.
    WinThenScore,
    /// Get the highest mean score, however often that wins.
    Score,
}

impl Objective {
    /// Whether winning more often is better whatever the other results are.
    pub(crate) fn puts_wins_first(self) -> bool {
        self != Self::Score
    }

    /// The objective in words, to follow "ranked by" or "tuned for".
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::WinThenTicks => "win rate, then fewest ticks",
            Self::WinThenCost => "win rate, then least cost",
            Self::WinThenScore => "win rate, then highest score",
            Self::Score => "highest score",
        }
    }
}
