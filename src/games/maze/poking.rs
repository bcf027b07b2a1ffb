//! Changing a maze in play.

use super::grid::{STRAIGHT, WALL};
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
        let mut start = self.start;
        let mut goals = self.goals.clone();
        let is_free = self.grid.terrain(to) != WALL && !goals.contains(&to) && to != state.cell;
        let grid = match tool {
            Tool::Dig if self.grid.terrain(cell) == STRAIGHT => {
                return Err("That is plain floor already.");
            }
            Tool::Dig => self.grid.with_terrain(cell, STRAIGHT),
            _ if !is_free => return Err("That cell is taken."),
            Tool::Move => {
                match goals.iter_mut().find(|goal| **goal == cell) {
                    Some(goal) => *goal = to,
                    None if cell == state.cell => (state.cell, start) = (to, to),
                    None => return Err("Drag the flag or the walker."),
                }
                self.grid.clone()
            }
            Tool::Wall | Tool::Rock => self.grid.with_terrain(cell, WALL),
        };
        if !grid.connects(state.cell, &goals) {
            return Err("That would leave no path to the flag.");
        }
        Ok(Some(Self {
            grid,
            start,
            goals,
            has_path: true,
            reading: self.reading.clone(),
            is_moving_ai: false,
        }))
    }
}
