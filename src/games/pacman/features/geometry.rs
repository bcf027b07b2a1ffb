//! The areas and distances that features are measured by.

use std::ops::Range;

use crate::games::pacman::ghosts::Snapshot;
use crate::games::pacman::{Actor, Pacman, State};
use crate::games::pacman_common::maze::Spot;
use crate::model::Cell;

/// The distance to something that is not there.
pub(super) const FAR: u32 = 1000;

/// A rectangle of cells, which may reach off the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

impl Area {
    /// The box of Moauro and Matos. Its ranges are half-open, so it is not centred on the cell.
    pub(super) fn around(Cell { x, y }: Cell, reach: f64) -> Self {
        let reach = reach.clamp(0.0, FAR.into());
        let before = reach.floor() as i32;
        let after = reach.ceil() as i32;
        Self {
            columns: x - before..x + after,
            rows: y - before..y + after,
        }
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.columns.contains(&cell.x) && self.rows.contains(&cell.y)
    }
}

impl Pacman {
    pub(super) fn board(&self) -> Area {
        Area {
            columns: 0..self.corridors.width() as i32,
            rows: 0..self.corridors.height() as i32,
        }
    }

    pub(super) fn centre(&self) -> Cell {
        let (width, height) = self.dimensions();
        Cell::new(width as i32 / 2, height as i32 / 2)
    }

    /// The part of `area` that is on the board.
    pub(super) fn clip(&self, area: &Area) -> Area {
        let clip =
            |range: &Range<i32>, side: Range<i32>| range.start.max(0)..range.end.min(side.end);
        let board = self.board();
        Area {
            columns: clip(&area.columns, board.columns),
            rows: clip(&area.rows, board.rows),
        }
    }

    /// The spots of `area`, a row at a time.
    pub(super) fn runs(&self, area: &Area) -> impl Iterator<Item = Range<usize>> + use<> {
        let Area { columns, rows } = self.clip(area);
        let width = self.corridors.width() as i32;
        rows.map(move |y| (y * width + columns.start) as usize..(y * width + columns.end) as usize)
    }

    pub(super) fn count_dots(&self, state: &State, area: &Area) -> u32 {
        self.runs(area)
            .map(|run| state.dots.count_within(run))
            .sum()
    }

    /// The quarter of the board that `cell` is in. Quarters share the centre row and column.
    pub(super) fn quarter(&self, cell: Cell) -> Area {
        let half = |at: i32, centre: i32, side: Range<i32>| {
            if at <= centre {
                0..centre + 1
            } else {
                centre..side.end
            }
        };
        let board = self.board();
        let centre = self.centre();
        Area {
            columns: half(cell.x, centre.x, board.columns),
            rows: half(cell.y, centre.y, board.rows),
        }
    }

    /// The zones of a grid with `shape`'s columns and rows, as equal as whole cells allow.
    pub(super) fn zones(&self, shape: &[f64]) -> impl Iterator<Item = Area> + use<> {
        let bands = |count: f64, side: usize| {
            let count = (count as i32).clamp(1, side as i32);
            let side = side as i32;
            (0..count).map(move |band| band * side / count..(band + 1) * side / count)
        };
        let grid = itertools::iproduct!(
            bands(shape[0], self.corridors.width()),
            bands(shape[1], self.corridors.height())
        );
        grid.map(|(columns, rows)| Area { columns, rows })
    }

    pub(super) fn zone_of(&self, cell: Cell, shape: &[f64]) -> Option<Area> {
        self.zones(shape).find(|zone| zone.contains(cell))
    }

    /// Doubles a box around Pac-Man until it holds a dot, and gives the one nearest by Manhattan
    /// distance.
    pub(super) fn boxed_dot(&self, state: &State) -> Option<Cell> {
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

    pub(super) fn farthest_dot(&self, state: &State) -> Option<(Spot, u16)> {
        let distances = self.corridors.distances(state.pacman.spot);
        distances
            .nearest_first(&state.dots)
            .next_back()
            .map(|dot| (dot, distances[dot]))
    }

    /// The steps between Pac-Man and `ghost`, through the door for one in the house.
    pub(super) fn steps_to(&self, state: &State, ghost: Actor) -> u32 {
        let maze = if ghost.is_housed {
            &self.with_doors
        } else {
            &self.corridors
        };
        maze.distances(state.pacman.spot)[ghost.spot].into()
    }

    /// The ghosts outside the house and within `reach` steps whose next move brings them nearer.
    pub(super) fn approaching(&self, state: &State, reach: f64) -> impl Iterator<Item = Actor> {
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
