//! Whether one setting is better than another, judged on the games that both played.
//!
//! A game that both won, or neither, says nothing of which wins more. So only the rest count, which
//! tells settings apart far sooner than their intervals do.

use itertools::Itertools;

use super::Tally;
use super::statistics::{SIGNIFICANCE, holm, sign_test};
use super::tally::{Circumstances, Game};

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
    pub wins: Contest,
    /// The games in which one did better by the objective's measure: ticks, cost or score.
    pub measure: Contest,
}

/// How often each side came out ahead.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contest {
    pub a: u64,
    pub b: u64,
    /// The p-value, corrected for the number of pairs.
    pub corrected: f64,
}

impl Contest {
    pub fn p(self) -> f64 {
        sign_test(self.a, self.b)
    }

    pub fn is_clear(self) -> bool {
        self.corrected < SIGNIFICANCE
    }

    fn swapped(self) -> Self {
        Self {
            a: self.b,
            b: self.a,
            ..self
        }
    }
}

impl Comparison {
    /// Counts a game that `a` and `b` each played.
    pub fn add(&mut self, a: Game, b: Game) {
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

    /// The same comparison from the other side.
    pub fn swapped(self) -> Self {
        Self {
            a: self.b,
            b: self.a,
            shared: self.shared,
            wins: self.wins.swapped(),
            measure: self.measure.swapped(),
        }
    }
}

/// A side's games, in the order of their circumstances and seeds.
type Games = Vec<(Circumstances, Game)>;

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

    /// Each pair of sides, with the one that came first in the sweep as `a`.
    pub fn comparisons(&self) -> Vec<Comparison> {
        if self.has_correlated_seeds() {
            return Vec::new();
        }
        let sides = self.compared_sides();
        let pairs: Vec<[usize; 2]> = if sides.len() <= MOST_COMPARED_IN_PAIRS {
            sides.into_iter().array_combinations().collect()
        } else {
            let best = self.ranking().entries[0].side;
            let others = sides.into_iter().filter(|&other| other != best);
            others
                .map(|other| [best.min(other), best.max(other)])
                .collect()
        };
        self.compare(&pairs, self.pairs())
    }

    /// The sides of each pair compared, and corrected for a number of `tests`.
    pub fn compare(&self, pairs: &[[usize; 2]], tests: usize) -> Vec<Comparison> {
        let mut games: Vec<Games> = vec![Vec::new(); self.sides.len()];
        for (&(side, circumstances), series) in &self.series {
            let by_seed = series.games().sorted_by_key(|game| game.seed);
            games[side].extend(by_seed.map(|game| (circumstances, game)));
        }
        let mut comparisons = Vec::new();
        for &[a, b] in pairs {
            comparisons.push(compared(a, b, &games));
        }
        let of_wins = comparisons.iter().map(|it| it.wins.p()).collect_vec();
        let of_measure = comparisons
            .iter()
            .map(|pair| pair.measure.p())
            .collect_vec();
        let of_wins = holm(&of_wins, tests);
        let of_measure = holm(&of_measure, tests);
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
        let order = |(left, x): &&(Circumstances, Game), (right, y): &&(Circumstances, Game)| {
            (left, x.seed).cmp(&(right, y.seed))
        };
        for pair in of_a.iter().merge_join_by(of_b, order) {
            if let Some((&(_, of_a), &(_, of_b))) = pair.both() {
                comparison.add(of_a, of_b);
            }
        }
    };
    count_shared(&games[a], &games[b]);
    // Each of `b`'s games against `a` is put in the circumstances that `a` had in it.
    let mut meetings = Games::new();
    for &(circumstances, game) in &games[b] {
        if circumstances.opponent == Some(a) {
            let as_for_a = Circumstances {
                opponent: Some(b),
                seat: 1 - circumstances.seat,
                ..circumstances
            };
            meetings.push((as_for_a, game));
        }
    }
    if !meetings.is_empty() {
        meetings.sort_by_key(|(circumstances, _)| *circumstances);
        count_shared(&games[a], &meetings);
    }
    comparison
}
