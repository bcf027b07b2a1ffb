//! A heuristic for the travelling salesman problem: simulated annealing over 3-opt moves, for a
//! path with a fixed start and a free end. It is tuned for distances in whole steps.

use itertools::Itertools;

use self::Reconnection::{ReverseBoth, ReverseFirstAndSwap, ReverseSecondAndSwap, Swap};
use crate::model::{Chance, Dice};

/// A move joins a point to one of this many nearest.
const NEIGHBOURS: usize = 12;
const STAGES: u32 = 16;

/// The annealing schedule.
#[derive(Clone, Copy)]
pub(crate) struct Annealing {
    /// The moves tried for each point.
    pub tries: u32,
    /// The chance, at first, of taking a move that adds one step. It falls linearly to 0.
    pub temperature: f64,
}

/// `points` in an order that is no longer than theirs. The first stays first.
pub(crate) fn shorten<T: Copy>(
    points: &[T],
    distance: impl Fn(T, T) -> u16,
    annealing: Annealing,
    dice: &mut Dice,
) -> Vec<T> {
    if points.len() < 3 {
        return points.to_vec();
    }
    let mut tour = Tour::new(points, distance);
    let mut best = tour.order.clone();
    let mut excess = 0;
    for stage in (0..STAGES).rev() {
        let temperature = annealing.temperature * f64::from(stage) / f64::from(STAGES - 1);
        for _ in 0..annealing.tries * points.len() as u32 / STAGES {
            let Some((added, cuts, reconnection)) = tour.propose(dice) else {
                continue;
            };
            // Each step added must pass a draw of its own, which makes the chance exponential.
            if (0..added).all(|_| dice.happens(temperature)) {
                tour.apply(cuts, reconnection);
                excess += added;
                if excess <= 0 {
                    best.clone_from(&tour.order);
                    excess = 0;
                }
            }
        }
    }
    best[..points.len()]
        .iter()
        .map(|&point| points[usize::from(point)])
        .collect()
}

/// How the two segments between three cuts are reconnected.
#[derive(Clone, Copy)]
enum Reconnection {
    Swap,
    ReverseFirstAndSwap,
    ReverseSecondAndSwap,
    ReverseBoth,
}

struct Tour {
    /// The points' indices in tour order. The last is a dummy at distance 0 from all the others,
    /// which leaves the end free.
    order: Vec<u16>,
    positions: Vec<u16>,
    distances: Vec<u16>,
    nearest: Vec<[u16; NEIGHBOURS]>,
}

impl Tour {
    fn new<T: Copy>(points: &[T], distance: impl Fn(T, T) -> u16) -> Self {
        let size = points.len() + 1;
        let mut distances = vec![0; size * size];
        for (row, &from) in distances.chunks_mut(size).zip(points) {
            for (cell, &to) in row.iter_mut().zip(points) {
                *cell = distance(from, to);
            }
        }
        let nearest = distances.chunks(size).enumerate().map(|(from, row)| {
            let others = (0..size)
                .filter(|&to| to != from)
                .map(|to| u32::from(row[to]) << 16 | to as u32);
            let nearest = others.k_smallest_relaxed(NEIGHBOURS).collect_vec();
            std::array::from_fn(|rank| nearest[rank % nearest.len()] as u16)
        });
        let order = (0..size as u16).collect_vec();
        Self {
            positions: order.clone(),
            order,
            nearest: nearest.collect(),
            distances,
        }
    }

    /// Picks three random cuts near each other, and finds the best other way to reconnect them. A
    /// cut is given by the position before it. The first result is the change in the tour's length.
    #[inline]
    fn propose(&self, dice: &mut Dice) -> Option<(i32, [usize; 3], Reconnection)> {
        let last_cut = self.order.len() - 2;
        let first = dice.below(last_cut as u32 + 1) as usize;
        let mut cut_near = |cut: usize| {
            let draw = dice.below(4 * NEIGHBOURS as u32) as usize;
            let side = draw & 1;
            let before = draw >> 1 & 1;
            let rank = draw >> 2;
            if cut + side > last_cut {
                return dice.below(last_cut as u32 + 1) as usize;
            }
            let neighbour = self.nearest[usize::from(self.order[cut + side])][rank];
            usize::from(self.positions[usize::from(neighbour)])
                .saturating_sub(before)
                .min(last_cut)
        };
        let second = cut_near(first);
        let third = cut_near(second);
        let low = first.min(second).min(third);
        let high = first.max(second).max(third);
        let middle = first + second + third - low - high;
        if high - low < 2 {
            return None;
        }

        let distance = |from: usize, to: usize| {
            let row = usize::from(self.order[from]);
            let column = usize::from(self.order[to]);
            i32::from(self.distances[row * self.order.len() + column])
        };
        // The cuts lie between a and b, c and d, and e and f.
        let [a, b, c, d, e, f] = [low, low + 1, middle, middle + 1, high, high + 1];
        let outer = distance(a, b) + distance(e, f);
        if middle == low || middle == high {
            // This is a 2-opt move, whose second segment is empty.
            let added = distance(a, e) + distance(b, f) - outer;
            return Some((added, [low, high, high], ReverseBoth));
        }

        let lengths = [
            distance(a, d) + distance(e, b) + distance(c, f),
            distance(a, d) + distance(e, c) + distance(b, f),
            distance(a, e) + distance(d, b) + distance(c, f),
            distance(a, c) + distance(b, e) + distance(d, f),
        ];
        let reconnections = [Swap, ReverseFirstAndSwap, ReverseSecondAndSwap, ReverseBoth];
        let (length, best) =
            std::iter::zip(lengths, reconnections).min_by_key(|(length, _)| *length)?;
        Some((length - outer - distance(c, d), [low, middle, high], best))
    }

    fn apply(&mut self, [low, middle, high]: [usize; 3], reconnection: Reconnection) {
        let between = &mut self.order[low + 1..=high];
        let (first, second) = between.split_at_mut(middle - low);
        if matches!(reconnection, ReverseFirstAndSwap | ReverseBoth) {
            first.reverse();
        }
        if matches!(reconnection, ReverseSecondAndSwap | ReverseBoth) {
            second.reverse();
        }
        if !matches!(reconnection, ReverseBoth) {
            between.rotate_left(middle - low);
        }
        for position in low + 1..=high {
            self.positions[usize::from(self.order[position])] = position as u16;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Cell;

    #[test]
    fn small_tours_are_as_short_as_any_permutation() {
        for seed in 0..20 {
            let dice = &mut Dice::new(seed);
            let cells = (0..7)
                .map(|_| Cell::new(dice.below(12) as i32, dice.below(12) as i32))
                .collect_vec();
            let length = |tour: &[Cell]| {
                let legs = tour.windows(2).map(|pair| pair[0].manhattan(pair[1]));
                legs.sum::<u32>()
            };
            let orders = cells.iter().copied().permutations(7);
            let tours = orders.filter(|tour| tour[0] == cells[0]);
            let annealing = Annealing {
                tries: 300,
                temperature: 0.5,
            };
            let found = shorten(&cells, |a, b| a.manhattan(b) as u16, annealing, dice);
            assert_eq!(found[0], cells[0]);
            assert_eq!(Some(length(&found)), tours.map(|tour| length(&tour)).min());
        }
    }
}
