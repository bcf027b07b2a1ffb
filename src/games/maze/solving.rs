//! Exact answers for `mazemind solve maze`.

use super::Maze;
use super::grid::number;
use super::reading::{self, open_cell};
use super::scenario::Scenario;
use super::solver::Solver;
use crate::model::{Cell, Dice, Error, Level, Rules, files};
use crate::run::{Solvable, Solving};

impl Solvable for Maze {
    /// The input is one maze, or a list of scenarios.
    fn solve(solving: &mut Solving<'_>) -> Result<(), Error> {
        let (name, text) = (solving.name(), solving.read_all()?);
        let named = |error: Error| error.within(name.display());
        let lines = (1..).zip(text.lines());
        let mut lines = lines
            .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with("# "))
            .peekable();
        let has_header = lines
            .next_if(|(_, line)| Scenario::is_header(line))
            .is_some();
        if !has_header && name.extension().is_none_or(|extension| extension != "scen") {
            let maze = Self::load(&text, &solving.rules, &mut Dice::new(0)).map_err(named)?;
            solving.note(format_args!("read as {}", maze.reading));
            for warning in maze.warnings() {
                solving.note(warning);
            }
            return solving.print(answer(&mut Solver::new(maze.grid), maze.start, &maze.goals));
        }
        let mut current: Option<(&str, Solver)> = None;
        for (number, line) in lines {
            let placed = |error: Error| named(error.starting_at_line(number));
            let scenario = Scenario::parse(line).map_err(placed)?;
            let solver = match &mut current {
                Some((map, solver)) if *map == scenario.map => solver,
                _ => {
                    let path = scenario.find_map(name).map_err(placed)?;
                    let map = files::read_text(&path, Level::LARGEST_FILE)?;
                    let grid = reading::grid(&map, &solving.rules);
                    let grid = grid.map_err(|error| error.within(path.display()))?;
                    &mut current.insert((scenario.map, Solver::new(grid))).1
                }
            };
            solving.print(scenario.answer(solver).map_err(placed)?)?;
        }
        Ok(())
    }
}

/// The start, the nearest goal and the least cost, which is `-` if there is no path.
fn answer(solver: &mut Solver, start: Cell, goals: &[Cell]) -> String {
    let (goal, cost) = match solver.nearest(start, goals) {
        Some((goal, cost)) => (goal, number(cost).to_string()),
        None => (goals[0], "-".to_owned()),
    };
    format!("{},{} {},{} {cost}", start.x, start.y, goal.x, goal.y)
}

impl Scenario<'_> {
    fn answer(&self, solver: &mut Solver) -> Result<String, Error> {
        let grid = &solver.grid;
        let size = (grid.width, grid.height);
        if self.size != size && self.size != (grid.height, grid.width) {
            return Err(Error::new(format!(
                "this scenario is for a map of {} x {}, but `{}` is {} x {}",
                self.size.0, self.size.1, self.map, size.0, size.1
            )));
        }
        let start = open_cell(grid, "start", self.start)?;
        let goal = open_cell(grid, "goal", self.goal)?;
        Ok(answer(solver, start, &[goal]))
    }
}
