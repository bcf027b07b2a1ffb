//! Reads a maze in three steps: the text is split into cells, the legend says what each symbol
//! means, and then the start and the goals are found.

mod chosen;
mod ends;
mod heading;
mod lattice;
mod layout;
mod legend;
mod rows;
mod table;
#[cfg(test)]
mod tests;

use itertools::Itertools;

use self::chosen::Chosen;
pub(super) use self::chosen::{AUTO, Options};
use self::ends::Ends;
pub(super) use self::ends::open_cell;
use self::legend::{Legend, Meaning};
use self::table::{Form, Table};
use super::Maze;
use super::grid::{self, BELOW, Grid, MOST_IN_ALL, RIGHT, STRAIGHT, WALL, number};
use crate::model::text::cleaning::cleaned;
use crate::model::text::grouped;
use crate::model::{Cell, Error, LegendEntry};
use crate::params::Settings;

pub(super) fn maze(text: &str, rules: &Settings) -> Result<Maze, Error> {
    let text = cleaned(text);
    let (table, chosen) = layout::read(&text, rules)?;
    let map = Map::new(&table, chosen);
    let grid = map.grid()?;
    let (start, goals) = map.ends(&grid)?;
    let maze = Maze {
        reading: map.describe(&grid, start, &goals),
        is_moving_ai: table.form == Form::MovingAi,
        ..Maze::new(grid, start, goals)
    };
    map.check_matrix(maze.has_path)?;
    Ok(maze)
}

/// The grid alone, for a map whose ends are given elsewhere.
pub(super) fn grid(text: &str, rules: &Settings) -> Result<Grid, Error> {
    let text = cleaned(text);
    let (table, chosen) = layout::read(&text, rules)?;
    Map::new(&table, chosen).grid()
}

pub(super) fn legend(text: &str, rules: &Settings) -> Vec<LegendEntry> {
    let text = cleaned(text);
    let entries = |(table, chosen)| Legend::new(&table, &chosen).entries(&chosen);
    layout::read(&text, rules).map_or_else(|_| Vec::new(), entries)
}

/// A table of symbols, with what they mean.
struct Map<'a> {
    table: &'a Table<'a>,
    legend: Legend<'a>,
    chosen: Chosen<'a>,
}

impl<'a> Map<'a> {
    fn new(table: &'a Table<'a>, chosen: Chosen<'a>) -> Self {
        Self {
            legend: Legend::new(table, &chosen),
            table,
            chosen,
        }
    }

    fn meaning_at(&self, cell: Cell) -> Option<Meaning> {
        let symbol = self.table.symbol_at(cell);
        symbol.map_or(Some(Meaning::Floor), |symbol| self.legend.meaning(symbol))
    }

    fn grid(&self) -> Result<Grid, Error> {
        self.legend.check(self.table)?;
        let cost = |cell| match self.meaning_at(cell) {
            Some(Meaning::Wall) => WALL,
            Some(Meaning::Cost(cost)) => grid::fixed(cost),
            _ => STRAIGHT,
        };
        let costs = self.table.cells().map(cost).collect_vec();
        if costs.iter().map(|&cost| number(cost)).sum::<f64>() > MOST_IN_ALL as f64 {
            return Err(Error::new(format!(
                "the costs add up to more than the limit of {}; divide them all by ten, or name \
                 the highest in the rule `wall` if it stands for one",
                grouped(MOST_IN_ALL)
            )));
        }
        let barriers = match self.table.form {
            Form::MovingAi => self.shores(),
            _ => self.table.barriers.clone(),
        };
        let moves = self.chosen.moves(self.table.form == Form::MovingAi);
        Ok(Grid::new(self.table.width, costs, barriers, moves))
    }

    fn ends(&self, grid: &Grid) -> Result<(Cell, Vec<Cell>), Error> {
        let (table, legend) = (self.table, &self.legend);
        Ends {
            table,
            legend,
            grid,
        }
        .find(self.chosen.start, self.chosen.goal)
    }

    /// On a Moving AI map one can move within water, but not between water and ground.
    fn shores(&self) -> Vec<u8> {
        if self.legend.symbols(Meaning::Water).next().is_none() {
            return Vec::new();
        }
        let is_water = |cell| match self.table.symbol_at(cell).and(self.meaning_at(cell)) {
            None | Some(Meaning::Wall) => None,
            Some(meaning) => Some(meaning == Meaning::Water),
        };
        let shore = |cell: Cell, dx, dy, bit| {
            let pair = is_water(cell).zip(is_water(Cell::new(cell.x + dx, cell.y + dy)));
            u8::from(pair.is_some_and(|(here, there)| here != there)) * bit
        };
        let cells = self.table.cells();
        cells
            .map(|cell| shore(cell, 1, 0, RIGHT) | shore(cell, 0, 1, BELOW))
            .collect()
    }

    /// In a matrix of zeros and ones, 1 is usually the wall. This refuses a matrix that makes as
    /// much sense the other way round.
    fn check_matrix(&self, has_path: bool) -> Result<(), Error> {
        if !self.legend.assumes_one_is_wall {
            return Ok(());
        }
        let uses_corners = [self.chosen.start, self.chosen.goal].contains(&Some("corner"));
        let corners = [self.table.cells().next(), self.table.cells().next_back()];
        let is_one = corners
            .map(|cell| self.table.symbol_at(cell?))
            .map(|symbol| symbol == Some("1"));
        let is_in_zeros = self.table.is_enclosed_by("0");
        let is_doubtful = match (uses_corners, is_one) {
            _ if self.table.is_enclosed_by("1") => uses_corners && !has_path,
            (true, [true, true]) => true,
            (true, [false, false]) if !is_in_zeros => false,
            _ => self.works_reversed(is_in_zeros),
        };
        if !is_doubtful {
            return Ok(());
        }
        Err(Error::new(
            "the walls could be the zeros or the ones; set the rule `wall=0` if they are the zeros, \
             or `wall=1` if they are the ones",
        ))
    }

    /// Whether, with the zeros as walls, a path joins the ends. If zeros `enclose` the map, it is
    /// enough that neither end is walled in.
    fn works_reversed(&self, enclose: bool) -> bool {
        let reversed = Map::new(
            self.table,
            Chosen {
                wall: "0",
                ..self.chosen
            },
        );
        let Ok(grid) = reversed.grid() else {
            return false;
        };
        let can_move = |cell| grid.actions(cell).next().is_some();
        reversed.ends(&grid).is_ok_and(|(start, goals)| {
            grid.connects(start, &goals) || (enclose && can_move(start) && can_move(goals[0]))
        })
    }

    fn describe(&self, grid: &Grid, start: Cell, goals: &[Cell]) -> String {
        let mut parts = vec![format!("{} x {} cells", grid.width, grid.height)];
        if self.table.form == Form::Lines {
            parts.push("the lines between them are walls".to_owned());
        }
        let quoted = |symbol| format!("`{}`", legend::name_of(symbol));
        let walls = self.legend.symbols(Meaning::Wall).map(quoted).collect_vec();
        match &walls[..] {
            [] if grid.has_barriers() => {}
            [] => parts.push("no walls".to_owned()),
            [only] => parts.push(format!("{only} is a wall")),
            [others @ .., last] => {
                parts.push(format!("{} and {last} are walls", others.join(", ")))
            }
        }
        let water = self.legend.symbols(Meaning::Water).map(quoted);
        parts.extend(water.map(|water| format!("{water} is water, which ground does not lead to")));
        if !grid.is_uniform() {
            let [least, most] = [grid.cheapest, grid.costliest].map(number);
            parts.push(format!("costs from {least} to {most}"));
        }
        if grid.has_diagonals() {
            parts.push("eight moves".to_owned());
        }
        let place = |cell: Cell| match self.meaning_at(cell).zip(self.table.symbol_at(cell)) {
            Some((Meaning::Start | Meaning::Goal, mark)) => {
                format!("{mark} at {},{}", cell.x, cell.y)
            }
            _ => format!("{},{}", cell.x, cell.y),
        };
        let goal = match goals {
            [only] => place(*only),
            _ => format!("the nearest of {} goals", goals.len()),
        };
        parts.push(format!("from {} to {goal}", place(start)));
        parts.join("; ")
    }
}
