//! Changing a maze in play.

use super::grid::{Grid, WALL};
use super::{Maze, State};
use crate::model::{Poke, Pokeable, Tool};

impl Pokeable for Maze {
    const TOOLS: &'static [(Tool, &'static str)] = &[
        (Tool::Wall, "Click or drag to draw walls"),
        (Tool::Dig, "Click or drag to clear walls and mud"),
        (Tool::Move, "Drag the flag or the walker to another cell"),
    ];

    fn poke(
        &self,
        state: &mut State,
        Poke { tool, cell, to }: Poke,
    ) -> Result<Option<Self>, &'static str> {
        let grid = &self.grid;
        let mut costs: Vec<u8> = grid.cells().map(|cell| grid.terrain(cell)).collect();
        let mut start = self.start;
        let mut goal = self.goal;
        let is_free = grid.terrain(to) != WALL && to != goal && to != state.cell;
        match tool {
            Tool::Dig if grid.terrain(cell) == 1 => return Err("That is plain floor already."),
            Tool::Dig => costs[grid.index(cell)] = 1,
            _ if !is_free => return Err("That cell is taken."),
            Tool::Move if cell == goal => goal = to,
            Tool::Move if cell == state.cell => {
                state.cell = to;
                start = to;
            }
            Tool::Move => return Err("Drag the flag or the walker."),
            Tool::Wall | Tool::Rock => costs[grid.index(cell)] = WALL,
        }
        let grid = Grid::new(grid.width, costs, grid.has_diagonals);
        if !grid.connects(state.cell, goal) {
            return Err("That would leave no path to the flag.");
        }
        Ok(Some(Self {
            grid,
            goal,
            start,
            has_path: true,
            warnings: Vec::new(),
        }))
    }
}
