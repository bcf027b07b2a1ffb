//! Moving AI's scenario files, and exact answers for `mazemind solve maze`.

use itertools::Itertools;

use super::Maze;
use super::grid::number;
use super::level::{Map, open_cell};
use super::solver::Solver;
use crate::model::text::{fields, offset_in};
use crate::model::{Cell, Error};
use crate::params::Settings;

/// A line of a `.scen` file.
pub(crate) struct Scenario<'a> {
    /// The map's file, as the line names it.
    pub map: &'a str,
    size: (usize, usize),
    start: Cell,
    goal: Cell,
}

impl<'a> Scenario<'a> {
    /// Whether `line` is the one that opens a scenario file.
    pub fn is_header(line: &str) -> bool {
        let first = fields(line).next();
        first.is_some_and(|(_, word)| word.eq_ignore_ascii_case("version"))
    }

    /// Reads a bucket, a map, its width and height, the start, the goal, and perhaps a length,
    /// which is ignored.
    pub fn parse(line: &'a str) -> Result<Self, Error> {
        Self::read(line).ok_or_else(|| {
            Error::new(
                "a scenario is a bucket, a map's file, its width and height, the start's x and y, \
                 the goal's x and y, and a length",
            )
        })
    }

    fn read(line: &'a str) -> Option<Self> {
        let fields = fields(line).map(|(_, field)| field).collect_vec();
        // A file's name may have spaces in it.
        let numbers = (2..fields.len()).find(|&at| fields[at].parse::<u32>().is_ok())?;
        let name_end = offset_in(line, fields[numbers - 1]) + fields[numbers - 1].len();
        let number = |place: usize| fields.get(numbers + place)?.parse::<u16>().ok();
        let cell = |place| Some(Cell::new(number(place)?.into(), number(place + 1)?.into()));
        Some(Self {
            map: &line[offset_in(line, fields[1])..name_end],
            size: (number(0)?.into(), number(1)?.into()),
            start: cell(2)?,
            goal: cell(4)?,
        })
    }
}

/// A map on which to answer scenarios.
pub(crate) struct Atlas(Solver);

impl Atlas {
    pub fn new(map: &str, rules: &Settings) -> Result<Self, Error> {
        Ok(Self(Solver::new(Map::read(map, rules)?.grid()?)))
    }

    /// The start, the goal and the least cost, which is `-` if there is no path.
    pub fn answer(&mut self, scenario: &Scenario<'_>) -> Result<String, Error> {
        let grid = &self.0.grid;
        let size = (grid.width, grid.height);
        if scenario.size != size && scenario.size != (grid.height, grid.width) {
            return Err(Error::new(format!(
                "this scenario is for a map of {} x {}, but `{}` is {} x {}",
                scenario.size.0, scenario.size.1, scenario.map, size.0, size.1
            )));
        }
        let start = open_cell(grid, "start", scenario.start)?;
        let goal = open_cell(grid, "goal", scenario.goal)?;
        Ok(self.line(start, goal))
    }

    /// As [`Atlas::answer`], for a maze's own start and goal.
    pub fn answer_maze(maze: Maze) -> String {
        Self(Solver::new(maze.grid)).line(maze.start, maze.goal)
    }

    fn line(&mut self, start: Cell, goal: Cell) -> String {
        let cost = self.0.least_cost(start, goal);
        let cost = cost.map_or("-".to_owned(), |cost| number(cost).to_string());
        format!("{},{} {},{} {cost}", start.x, start.y, goal.x, goal.y)
    }
}
