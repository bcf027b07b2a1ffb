//! The features of an evaluation formula, and how they are measured.

use std::cell::RefCell;
use std::sync::Arc;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::{Berkeley, MAX_GHOSTS, State};
use crate::games::pacman_common::maze::{Distances, DotTree, Maze, Spot, Spots};
use crate::model::Outcome;
use crate::params::formula::{Formula, Language, Preset, features};

/// The distance to a ghost that is not there.
const FAR: f64 = 1000.0;

features! {
    enum Quantity {
        /// The game's score.
        Score = score,
        /// 1 if the game is won, else 0.
        Won = won,
        /// 1 if the game is lost, else 0.
        Lost = lost,
        /// The dots left.
        Dots = dots,
        /// The steps to the nearest dot; 0 with none in reach.
        NearestDot = nearest_dot,
        /// The length in steps of the dots' minimum spanning tree.
        DotTree = dot_tree,
        /// The capsules left.
        Capsules = capsules,
        /// The steps to the nearest capsule; 0 with none.
        NearestCapsule = nearest_capsule,
        /// The steps to a ghost that is not scared; else 1000.
        NearestGhost = nearest_ghost,
        /// The sum of r less the steps to each bold ghost.
        GhostPressure = ghost_pressure(r),
        /// r less the steps that he can flee ahead of all ghosts.
        Confinement = confinement(r),
        /// The ghosts that are scared.
        ScaredGhosts = scared_ghosts,
        /// The sum of r less the steps to each ghost that is scared for longer.
        Prey = prey(r),
        /// The ghosts that no wall keeps from him.
        Ghosts = ghosts,
    }
}

/// The steps from Pac-Man beyond which a ghost's position cannot affect the value of `formula`.
pub(super) fn sight(formula: &Formula) -> f64 {
    let radius = |quantity: Quantity| formula.greatest_argument(quantity as usize).unwrap_or(0.0);
    radius(Quantity::NearestGhost)
        .max(radius(Quantity::GhostPressure))
        .max(radius(Quantity::Prey))
        .max(2.0 * radius(Quantity::Confinement))
}

pub(super) static LANGUAGE: Language = Language {
    features: Quantity::FEATURES,
    presets: &[
        Preset {
            name: "hunter",
            text: "score - step_cost * (dot_tree + nearest_dot) + prey_pull * prey(prey_reach) + \
                capsule_worth * capsules * min(ghosts, 1) - \
                trap_cost * confinement(escape_steps) - loss_cost * lost\n\
                where step_cost = 2, prey_pull = 6, prey_reach = 30, capsule_worth = 100, \
                trap_cost = 20, escape_steps = 8, loss_cost = 2000",
            help: "Shortens the way through the dots, saves capsules until ghosts are near, \
                hunts them and shuns traps.",
        },
        Preset {
            name: "score",
            text: "score",
            help: "The score alone, as in the course's first exercises.",
        },
    ],
};

/// Measures the features of [`LANGUAGE`] in the states of one game.
pub(super) struct Measurer<'a> {
    game: &'a Berkeley,
    dot_tree: DotTree<'a>,
    ghosts_in_reach: usize,
    /// The distances that this search has used. In a large maze, two ghosts could otherwise evict
    /// each other's from the maze's cache at every leaf.
    distances: RefCell<FxHashMap<Spot, Arc<Distances>>>,
    /// The nearest dot may be far away, so its steps are kept by Pac-Man's spot and the dots eaten.
    nearest_dots: FxHashMap<(Spot, u64), u16>,
    /// The same for capsules, while none has been eaten.
    nearest_capsules: FxHashMap<Spot, u16>,
    capsules: u32,
}

impl<'a> Measurer<'a> {
    /// For `root` and the states that can follow it.
    pub fn new(game: &'a Berkeley, root: &'a State) -> Self {
        Self {
            game,
            dot_tree: DotTree::new(&game.maze, root.pacman, &root.dots),
            ghosts_in_reach: game.ghosts_in_reach(root),
            distances: RefCell::default(),
            nearest_dots: FxHashMap::default(),
            nearest_capsules: FxHashMap::default(),
            capsules: root.capsules.len(),
        }
    }

    fn distances(&self, from: Spot) -> Arc<Distances> {
        let mut known = self.distances.borrow_mut();
        let measure = || self.game.maze.distances(from);
        known.entry(from).or_insert_with(measure).clone()
    }

    pub fn measure(&mut self, state: &State, feature: usize, arguments: &[f64]) -> f64 {
        let game = self.game;
        let maze = &self.game.maze;
        let nearest = |spots: &Spots| maze.nearest(state.pacman, spots).map_or(0, |found| found.1);
        // Each ghost that is scared, or each that is not, with its timer and the steps to it.
        let ghosts = |are_scared: bool| {
            let ghosts = game
                .ghosts(state)
                .filter(move |&(_, timer)| (timer > 0) == are_scared);
            let measured =
                ghosts.map(|(cell, timer)| (timer, self.distances(state.pacman)[maze.spot(cell)]));
            measured
                .filter(|ghost| ghost.1 != Maze::UNREACHABLE)
                .map(|(timer, steps)| (f64::from(timer), f64::from(steps)))
        };
        let closeness = |(_, steps): (f64, f64)| (arguments[0] - steps).max(0.0);
        match Quantity::ALL[feature] {
            Quantity::Score => state.score as f64,
            Quantity::Won => f64::from(state.outcome == Some(Outcome::Win)),
            Quantity::Lost => f64::from(state.outcome == Some(Outcome::Loss)),
            Quantity::Dots => state.dots_left.into(),
            Quantity::NearestDot => {
                let steps = self.nearest_dots.entry((state.pacman, state.eaten));
                f64::from(*steps.or_insert_with(|| nearest(&state.dots)))
            }
            Quantity::DotTree => self.dot_tree.length(&state.dots, state.eaten).into(),
            Quantity::Capsules => state.capsules.len().into(),
            Quantity::NearestCapsule if state.capsules.len() == self.capsules => {
                let steps = self.nearest_capsules.entry(state.pacman);
                f64::from(*steps.or_insert_with(|| nearest(&state.capsules)))
            }
            Quantity::NearestCapsule => nearest(&state.capsules).into(),
            Quantity::NearestGhost => ghosts(false)
                .map(|(_, steps)| steps)
                .reduce(f64::min)
                .unwrap_or(FAR),
            Quantity::GhostPressure => ghosts(false).map(closeness).sum(),
            Quantity::Confinement => self.confinement(state, arguments[0]),
            Quantity::ScaredGhosts => {
                game.ghosts(state).filter(|&(_, timer)| timer > 0).count() as f64
            }
            Quantity::Prey => ghosts(true)
                .filter(|(timer, steps)| steps < timer)
                .map(closeness)
                .sum(),
            Quantity::Ghosts => self.ghosts_in_reach as f64,
        }
    }

    /// How many steps short of `wanted` Pac-Man's longest escape is, by breadth-first search over
    /// the cells that he reaches before any ghost can harm him there. It is 0 if he reaches a
    /// capsule, or meets no ghost.
    fn confinement(&self, state: &State, wanted: f64) -> f64 {
        let maze = &self.game.maze;
        let own = self.distances(state.pacman);
        let ghosts = self
            .game
            .ghosts(state)
            .map(|(cell, timer)| (maze.spot(cell), timer));
        let near = ghosts.filter(|&(spot, _)| f64::from(own[spot]) <= 2.0 * wanted);
        let ghosts: ArrayVec<_, MAX_GHOSTS> = near
            .map(|(spot, timer)| (self.distances(spot), timer))
            .collect();
        let mut front = vec![state.pacman];
        let mut next = Vec::new();
        let mut is_blocked = false;
        for steps in (1..Maze::UNREACHABLE).take_while(|&steps| f64::from(steps) <= wanted) {
            let is_threatened = |spot: Spot| {
                ghosts
                    .iter()
                    .any(|(distances, timer)| distances[spot] <= steps && *timer <= steps.into())
            };
            let neighbours = front.drain(..).flat_map(|spot| maze.neighbours(spot));
            for spot in neighbours.filter(|&spot| own[spot] == steps) {
                if is_threatened(spot) {
                    is_blocked = true;
                } else if state.capsules.contains(spot.index()) {
                    return 0.0;
                } else if !next.contains(&spot) {
                    next.push(spot);
                }
            }
            if next.is_empty() {
                let shortfall = wanted - f64::from(steps - 1);
                return if is_blocked { shortfall } else { 0.0 };
            }
            std::mem::swap(&mut front, &mut next);
        }
        0.0
    }
}
