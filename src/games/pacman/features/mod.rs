//! Measuring what a heuristic asks of a state.

mod language;
mod overlays;

use std::ops::Range;

pub(crate) use language::LANGUAGE;
use language::{FEATURES, Quantity};

use super::ghosts::{Snapshot, is_scatter, squared_distance};
use super::{Actor, Pacman, State};
use crate::model::Cell;
use crate::model::maze::{DotTree, Spot};
use crate::params::formula::{Formula, Undefined};

/// The distance to something that is not there.
const FAR: u32 = 1000;

/// A rectangle of cells, which may reach off the board.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Area {
    columns: Range<i32>,
    rows: Range<i32>,
}

impl Area {
    /// The report's box, which is half-open and so lopsided.
    fn around(Cell { x, y }: Cell, reach: f64) -> Self {
        let reach = reach.clamp(0.0, FAR.into());
        let (before, after) = (reach.floor() as i32, reach.ceil() as i32);
        Self {
            columns: x - before..x + after,
            rows: y - before..y + after,
        }
    }

    fn contains(&self, cell: Cell) -> bool {
        self.columns.contains(&cell.x) && self.rows.contains(&cell.y)
    }
}

/// Evaluates formulas of [`LANGUAGE`] in the states of one game.
pub(crate) struct Measurer<'a> {
    game: &'a Pacman,
    dot_tree: DotTree<'a>,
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

    fn measure(&mut self, state: &State, feature: usize, arguments: &[f64]) -> f64 {
        let (game, maze) = (self.game, &self.game.corridors);
        let here = maze.cell(state.pacman.spot);
        let ghost_cells = game.ghosts(state).map(|(cell, _)| cell);
        let ghost_steps = game
            .ghost_actors(state)
            .iter()
            .map(|&ghost| game.steps_to(state, ghost));
        let lower_half = || game.centre().y as usize * maze.width();
        let count = match FEATURES[feature].0 {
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
            Quantity::DistanceTo(ghost) => {
                let index = game
                    .ghost_rules
                    .iter()
                    .position(|rules| rules.ghost == ghost);
                index.map_or(FAR, |index| game.steps_to(state, state.ghosts[index]))
            }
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

impl Pacman {
    fn board(&self) -> Area {
        Area {
            columns: 0..self.corridors.width() as i32,
            rows: 0..self.corridors.height() as i32,
        }
    }

    fn centre(&self) -> Cell {
        Cell::new(
            self.corridors.width() as i32 / 2,
            self.corridors.height() as i32 / 2,
        )
    }

    /// The part of `area` that is on the board.
    fn clip(&self, area: &Area) -> Area {
        let clip =
            |range: &Range<i32>, side: Range<i32>| range.start.max(0)..range.end.min(side.end);
        let board = self.board();
        Area {
            columns: clip(&area.columns, board.columns),
            rows: clip(&area.rows, board.rows),
        }
    }

    /// The spots of `area`, a row at a time.
    fn runs(&self, area: &Area) -> impl Iterator<Item = Range<usize>> + use<> {
        let (Area { columns, rows }, width) = (self.clip(area), self.corridors.width() as i32);
        rows.map(move |y| (y * width + columns.start) as usize..(y * width + columns.end) as usize)
    }

    fn count_dots(&self, state: &State, area: &Area) -> u32 {
        self.runs(area)
            .map(|run| state.dots.count_within(run))
            .sum()
    }

    /// The quarter of the board that `cell` is in. Quarters share the centre row and column.
    fn quarter(&self, cell: Cell) -> Area {
        let half = |at: i32, centre: i32, side: Range<i32>| {
            if at <= centre {
                0..centre + 1
            } else {
                centre..side.end
            }
        };
        let (board, centre) = (self.board(), self.centre());
        Area {
            columns: half(cell.x, centre.x, board.columns),
            rows: half(cell.y, centre.y, board.rows),
        }
    }

    /// The zones of a grid with `shape`'s columns and rows, as equal as whole cells allow.
    fn zones(&self, shape: &[f64]) -> impl Iterator<Item = Area> + use<> {
        let bands = |count: f64, side: usize| {
            let (count, side) = ((count as i32).clamp(1, side as i32), side as i32);
            (0..count).map(move |band| band * side / count..(band + 1) * side / count)
        };
        let grid = itertools::iproduct!(
            bands(shape[0], self.corridors.width()),
            bands(shape[1], self.corridors.height())
        );
        grid.map(|(columns, rows)| Area { columns, rows })
    }

    fn zone_of(&self, cell: Cell, shape: &[f64]) -> Option<Area> {
        self.zones(shape).find(|zone| zone.contains(cell))
    }

    /// The nearest dot, walls aside, in the first of a series of doubling boxes that holds one.
    fn boxed_dot(&self, state: &State) -> Option<Cell> {
        let here = self.corridors.cell(state.pacman.spot);
        // The ninth box reaches 512 cells, past any board.
        (1..=9).find_map(|doublings| {
            let dots = self
                .runs(&Area::around(here, f64::from(1 << doublings)))
                .flat_map(|run| state.dots.within(run));
            dots.map(|dot| self.corridors.cell(Spot::at(dot)))
                .min_by_key(|dot| dot.manhattan(here))
        })
    }

    fn farthest_dot(&self, state: &State) -> Option<(Spot, u16)> {
        let distances = self.corridors.distances(state.pacman.spot);
        distances
            .nearest_first(&state.dots)
            .next_back()
            .map(|dot| (dot, distances[dot]))
    }

    /// The steps between Pac-Man and `ghost`, through the door for one in the house.
    fn steps_to(&self, state: &State, ghost: Actor) -> u32 {
        let maze = if ghost.is_housed {
            &self.with_doors
        } else {
            &self.corridors
        };
        maze.distances(state.pacman.spot)[ghost.spot].into()
    }

    /// The ghosts outside the house and within `reach` steps whose next move brings them nearer.
    fn approaching(&self, state: &State, reach: f64) -> impl Iterator<Item = Actor> {
        let seen = Snapshot::of(state);
        let ghosts = self.ghost_actors(state).iter().enumerate();
        ghosts.filter_map(move |(index, &ghost)| {
            let steps = self.steps_to(state, ghost);
            let is_near = !ghost.is_housed && f64::from(steps) <= reach;
            (is_near && self.steps_to(state, self.moved_ghost(index, &seen)) < steps)
                .then_some(ghost)
        })
    }
}
