//! Whether one setting is better than another, judged on the games that both played.
//!
//! This is a paired test: only the games that exactly one side won count. That tells settings apart
//! in far fewer games than comparing their confidence intervals does.

use itertools::Itertools;

use super::Tally;
use super::statistics::{SIGNIFICANCE, holm, sign_test};
use super::tally::{Matchup, Trial};

/// With more settings than this, only the best is compared with each of the others.
const MOST_COMPARED_IN_PAIRS: usize = 45;

/// The sides `a` and `b` on their shared games. Where two play, those are the games against a third
/// from the same seat and seed, and the games between the two.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    pub a: usize,
    pub b: usize,
    pub shared: u64,
    /// The games that just one side won.
    pub wins: SignTest,
    /// The games in which one did better by the objective's measure: ticks, cost or score.
    pub measure: SignTest,
}

/// How often each side did better, which is the input of a sign test.
#[derive(Clone, Copy, Debug, Default)]
pub struct SignTest {
    pub a: u64,
    pub b: u64,
    /// The p-value, corrected for the number of pairs.
    pub corrected: f64,
}

impl SignTest {
    pub fn p(self) -> f64 {
        sign_test(self.a, self.b)
    }

    pub fn is_clear(self) -> bool {
        self.corrected < SIGNIFICANCE
    }
}

impl Comparison {
    /// Counts a game that `a` and `b` each played.
    pub fn add(&mut self, a: Trial, b: Trial) {
        if a.is_repeat && b.is_repeat {
            return;
        }
        self.shared += 1;
        self.wins.a += u64::from(a.is_won && !b.is_won);
        self.wins.b += u64::from(b.is_won && !a.is_won);
        if let Some((a, b)) = a.utility.zip(b.utility) {
            self.measure.a += u64::from(a > b);
            self.measure.b += u64::from(b > a);
        }
    }
}

/// A side's games, sorted by matchup and then by seed.
type Games = Vec<(Matchup, Trial)>;

impl Tally {
    /// The sides that are compared in pairs: the contestants, or a lone one and its opponent.
    fn compared_sides(&self) -> Vec<usize> {
        if self.sides.len() == 2 {
            vec![0, 1]
        } else {
            self.contestants()
        }
    }

    /// The number of pairs of sides, which p-values are corrected for.
    pub fn pairs(&self) -> usize {
        let count = self.compared_sides().len();
        count * count.saturating_sub(1) / 2
    }

    /// Each pair of sides, with the one that came first in the sweep before the other.
    pub fn pairs_to_compare(&self) -> Vec<[usize; 2]> {
        if self.has_correlated_seeds() {
            return Vec::new();
        }
        let sides = self.compared_sides();
        if sides.len() <= MOST_COMPARED_IN_PAIRS {
            return sides.into_iter().array_combinations().collect();
        }
        let best = self.ranking().entries[0].side;
        let others = sides.into_iter().filter(|&other| other != best);
        others
            .map(|other| [best.min(other), best.max(other)])
            .collect()
    }

    /// The sides of each pair compared, and corrected for a number of `tests`.
    pub fn compare(&self, pairs: &[[usize; 2]], tests: usize) -> Vec<Comparison> {
        let mut games: Vec<Games> = vec![Vec::new(); self.sides.len()];
        for (&(side, matchup), series) in &self.series {
            let by_seed = series.games().sorted_by_key(|game| game.seed);
            games[side].extend(by_seed.map(|game| (matchup, game)));
        }
        let mut comparisons = Vec::from_iter(pairs.iter().map(|&[a, b]| compared(a, b, &games)));
        let p_values = |pair: &Comparison| (pair.wins.p(), pair.measure.p());
        let (of_wins, of_measure): (Vec<_>, Vec<_>) = comparisons.iter().map(p_values).unzip();
        let (of_wins, of_measure) = (holm(&of_wins, tests), holm(&of_measure, tests));
        for (index, comparison) in comparisons.iter_mut().enumerate() {
            comparison.wins.corrected = of_wins[index];
            comparison.measure.corrected = of_measure[index];
        }
        comparisons
    }
}

fn compared(a: usize, b: usize, games: &[Games]) -> Comparison {
    let mut comparison = Comparison {
        a,
        b,
        ..Comparison::default()
    };
    let mut count_shared = |of_a: &Games, of_b: &Games| {
        let order = |(left, x): &&(Matchup, Trial), (right, y): &&(Matchup, Trial)| {
            (left, x.seed).cmp(&(right, y.seed))
        };
        for pair in of_a.iter().merge_join_by(of_b, order) {
            if let Some((&(_, of_a), &(_, of_b))) = pair.both() {
                comparison.add(of_a, of_b);
            }
        }
    };
    count_shared(&games[a], &games[b]);
    // Gives `b`'s games against `a` the matchup that `a` had, so that each pairs with `a`'s side of
    // it.
    let mut meetings = Games::new();
    for &(matchup, game) in &games[b] {
        if matchup.opponent == Some(a) {
            let as_for_a = Matchup {
                opponent: Some(b),
                seat: 1 - matchup.seat,
                ..matchup
            };
            meetings.push((as_for_a, game));
        }
    }
    if !meetings.is_empty() {
        meetings.sort_by_key(|(matchup, _)| *matchup);
        count_shared(&games[a], &meetings);
    }
    comparison
}
