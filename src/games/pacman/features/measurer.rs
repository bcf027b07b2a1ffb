//! The value of each feature in a state.

use super::geometry::{Area, FAR};
use super::language::Quantity;
use crate::games::pacman::ghosts::{Ghost, is_scatter, squared_distance};
use crate::games::pacman::{Pacman, State};
use crate::games::pacman_common::maze::DotTree;
use crate::params::formula::{Formula, Undefined};

/// Evaluates formulas of [`LANGUAGE`](super::LANGUAGE) in the states of one game.
pub(crate) struct Measurer<'a> {
    pub(super) game: &'a Pacman,
    pub(super) dot_tree: DotTree<'a>,
}

impl<'a> Measurer<'a> {
    /// For `root` and the states that can follow it.
    pub fn new(game: &'a Pacman, root: &'a State) -> Self {
        Self {
            game,
            dot_tree: DotTree::new(&game.corridors, root.pacman.spot, &root.dots),
        }
    }

    /// The value of `formula` in `state`.
    pub fn evaluate(&mut self, formula: &Formula, state: &State) -> Result<f64, Undefined> {
        formula.evaluate(|feature, arguments| self.measure(state, feature, arguments))
    }

    /// Each term of `formula` with its value in `state`.
    pub fn terms(
        &mut self,
        formula: &Formula,
        state: &State,
    ) -> Result<Vec<(String, f64)>, Undefined> {
        formula.terms(|feature, arguments| self.measure(state, feature, arguments))
    }

    pub(super) fn measure(&mut self, state: &State, feature: usize, arguments: &[f64]) -> f64 {
        let game = self.game;
        let maze = &self.game.corridors;
        let here = maze.cell(state.pacman.spot);
        let ghost_cells = game.ghosts(state).map(|(cell, _)| cell);
        let ghost_steps = game
            .ghost_actors(state)
            .iter()
            .map(|&ghost| game.steps_to(state, ghost));
        let lower_half = || game.centre().y as usize * maze.width();
        let steps_to = |name| {
            let ghost = game.ghost_named(state, name);
            ghost.map_or(FAR, |ghost| game.steps_to(state, ghost))
        };
        let count = match Quantity::ALL[feature] {
            Quantity::Dots => state.dots_left,
            Quantity::DotsLow => state.dots.count_within(lower_half()..maze.area()),
            Quantity::DotsUp => state.dots.count_within(0..lower_half()),
            Quantity::GhostsNear => {
                let area = Area::around(here, arguments[0]);
                ghost_cells.filter(|&cell| area.contains(cell)).count() as u32
            }
            Quantity::DotDistance => game.boxed_dot(state).map_or(FAR, |dot| dot.manhattan(here)),
            Quantity::Fear => {
                // The distance is 0 only in an ended game.
                let distances = ghost_cells.map(|cell| squared_distance(cell, here).isqrt().max(1));
                return distances
                    .map(|distance| (arguments[0] / f64::from(distance)).floor())
                    .sum();
            }
            Quantity::DotsInZone => game.count_dots(state, &game.quarter(here)),
            Quantity::CentreDistance => here.manhattan(game.centre()),
            Quantity::Scatter => is_scatter(state.steps).into(),
            Quantity::NearestDot => maze
                .nearest(state.pacman.spot, &state.dots)
                .map_or(0, |dot| dot.1.into()),
            Quantity::FarthestDot => game.farthest_dot(state).map_or(0, |dot| dot.1.into()),
            Quantity::DotTree => self.dot_tree.length(&state.dots, state.trail),
            Quantity::GhostPressure => {
                return ghost_steps
                    .map(|steps| (arguments[0] - f64::from(steps)).max(0.0))
                    .sum();
            }
            Quantity::NearestGhost => ghost_steps.min().unwrap_or(FAR),
            Quantity::GhostsApproaching => game.approaching(state, arguments[0]).count() as u32,
            Quantity::BlinkyDistance => steps_to(Ghost::Blinky),
            Quantity::PinkyDistance => steps_to(Ghost::Pinky),
            Quantity::InkyDistance => steps_to(Ghost::Inky),
            Quantity::ClydeDistance => steps_to(Ghost::Clyde),
            Quantity::DotsInGrid => game
                .zone_of(here, arguments)
                .map_or(0, |zone| game.count_dots(state, &zone)),
            Quantity::ZonesLeft => game
                .zones(arguments)
                .filter(|zone| game.count_dots(state, zone) > 0)
                .count() as u32,
        };
        count.into()
    }
}
