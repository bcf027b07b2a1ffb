//! Orders in which to eat the dots of a maze, for the planners of both Pac-Man games.

use std::sync::Arc;

use itertools::Itertools;

use crate::games::pacman_common::maze::{Distances, Maze, Spot, Spots};
use crate::model::Dice;
use crate::search::Budget;
use crate::search::tour::{Annealing, shorten};

/// A maze with more dots is planned in stages, each through this many of the nearest.
pub(crate) const STAGE_DOTS: usize = 600;

/// A dot of the stage, as an index into the [`Targets`].
pub(crate) type Target = u16;

/// The dots of one stage, with the steps to them.
pub(crate) struct Targets {
    spots: Vec<Spot>,
    /// The steps from each target, which are also those to it. So however far a search roams, it
    /// makes only one breadth-first search for each target.
    distances: Vec<Arc<Distances>>,
    /// The target on each spot.
    target_at: Vec<Option<Target>>,
    /// For each spot, the steps to each target. A row is empty until it is needed.
    rows: Vec<Box<[u16]>>,
}

impl Targets {
    /// The `dots` that are nearest to `from`. Gives `None` if the decision is cancelled.
    pub fn new(maze: &Maze, from: Spot, dots: &Spots, budget: &Budget) -> Option<Self> {
        let spots = maze
            .distances(from)
            .nearest_first(dots)
            .take(STAGE_DOTS)
            .collect_vec();
        let mut target_at = vec![None; maze.area()];
        for (target, dot) in (0..).zip(&spots) {
            target_at[dot.index()] = Some(target);
        }
        let measure = |&spot: &Spot| (!budget.is_cancelled()).then(|| maze.distances(spot));
        let mut targets = Self {
            spots: spots.clone(),
            distances: spots.iter().map(measure).collect::<Option<_>>()?,
            target_at,
            rows: vec![Box::default(); maze.area()],
        };
        targets.measure_from(from);
        for spot in spots {
            targets.measure_from(spot);
        }
        Some(targets)
    }

    pub fn count(&self) -> usize {
        self.spots.len()
    }

    #[inline]
    pub fn spot(&self, target: Target) -> Spot {
        self.spots[usize::from(target)]
    }

    #[inline]
    pub fn at(&self, spot: Spot) -> Option<Target> {
        self.target_at[spot.index()]
    }

    /// Gathers the distances from `spot`, which the methods below need for any `from` but the
    /// start and the targets.
    #[inline]
    pub fn measure_from(&mut self, spot: Spot) {
        if self.rows[spot.index()].is_empty() {
            self.rows[spot.index()] = self.distances.iter().map(|steps| steps[spot]).collect();
        }
    }

    #[inline]
    pub fn steps(&self, from: Spot, to: Target) -> u32 {
        self.rows[from.index()][usize::from(to)].into()
    }

    /// The steps from the first of `order` through the others.
    pub fn length(&self, order: &[Target]) -> u32 {
        let steps = |pair: &[Target]| self.steps(self.spot(pair[0]), pair[1]);
        order.windows(2).map(steps).sum()
    }

    /// The nearest-neighbour tour from `from`.
    pub fn greedy_order(&self, mut from: Spot) -> Vec<Target> {
        let mut left = (0..self.count() as Target).collect_vec();
        let mut order = Vec::new();
        while let Some(nearest) = left.iter().position_min_by_key(|&to| self.steps(from, to)) {
            let target = left.swap_remove(nearest);
            from = self.spot(target);
            order.push(target);
        }
        order
    }

    /// `order` improved by simulated annealing. The walk from `start` never gets longer.
    pub fn shortened(
        &self,
        start: Spot,
        order: impl Iterator<Item = Target>,
        annealing: Annealing,
        dice: &mut Dice,
    ) -> Vec<Target> {
        let spots = order.map(|target| self.spot(target));
        let spots = [start].into_iter().chain(spots).collect_vec();
        let distance = |from: Spot, to: Spot| match (self.at(from), self.at(to)) {
            (_, Some(to)) => self.rows[from.index()][usize::from(to)],
            (Some(from), None) => self.rows[to.index()][usize::from(from)],
            (None, None) => 0,
        };
        let spots = shorten(&spots, distance, annealing, dice);
        spots[1..]
            .iter()
            .filter_map(|&spot| self.at(spot))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It holds no maze, so it can make no further breadth-first search.
    #[test]
    fn the_steps_from_any_spot_come_from_the_searches_from_the_targets() {
        let open = Vec::from_iter((0..400).map(|index| index % 7 != 3));
        let maze = Maze::new(20, &open);
        let dots = Spots::new(maze.area(), [5, 211, 391]);
        let mut targets = Targets::new(&maze, Spot(0), &dots, &Budget::unlimited()).unwrap();
        assert_eq!(targets.distances.len(), 3);
        for spot in maze.spots().filter(|&spot| maze.is_open(spot)) {
            targets.measure_from(spot);
            for target in 0..3 {
                let steps = maze.distances(spot)[targets.spot(target)];
                assert_eq!(targets.steps(spot, target), u32::from(steps));
            }
        }
    }
}
