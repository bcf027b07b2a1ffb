//! Changing a layout in play.

use super::{Berkeley, Ghost, State};
use crate::model::{Cell, Poke, Pokeable, Tool};

impl Pokeable for Berkeley {
    const TOOLS: &'static [(Tool, &'static str)] = &[
        (Tool::Wall, "Click or drag to draw walls on empty cells"),
        (Tool::Dig, "Click or drag to clear walls"),
        (
            Tool::Move,
            "Drag a ghost, a dot or a capsule to another cell",
        ),
    ];

    fn poke(&self, state: &mut State, poke: Poke) -> Result<Option<Self>, &'static str> {
        let Poke { tool, cell, to } = poke;
        if tool == Tool::Move {
            self.move_piece(state, cell, to)?;
            return Ok(None);
        }
        let (width, height) = self.dimensions();
        if [0, width as i32 - 1].contains(&cell.x) || [0, height as i32 - 1].contains(&cell.y) {
            return Err("The outer wall must stay.");
        }
        // A ghost that is eaten goes back to its start.
        let mut ghosts = self
            .ghosts_in_play(state)
            .iter()
            .chain(self.ghosts_in_play(&self.start));
        if tool == Tool::Wall
            && (self.has_food(state, cell)
                || cell == self.pacman(state)
                || ghosts.any(|ghost| ghost.touches(cell)))
        {
            return Err("That cell is taken.");
        }
        let spot = self.maze.spot(cell);
        Ok(Some(Self {
            maze: self.maze.with_open(spot, tool == Tool::Dig, state.pacman)?,
            start: self.start.clone(),
            warnings: Vec::new(),
            ..*self
        }))
    }
}

impl Berkeley {
    fn has_food(&self, state: &State, cell: Cell) -> bool {
        let index = self.maze.spot(cell).index();
        state.dots.contains(index) || state.capsules.contains(index)
    }

    fn move_piece(&self, state: &mut State, from: Cell, to: Cell) -> Result<(), &'static str> {
        if self.is_wall(to) || to == self.pacman(state) {
            return Err("That cell is taken.");
        }
        let distances = self.maze.distances(state.pacman);
        if !distances.reaches(self.maze.spot(to)) {
            return Err("Pac-Man cannot get there.");
        }
        let mut ghosts = state.ghosts[..self.ghost_count].iter_mut();
        if let Some(ghost) = ghosts.find(|ghost| ghost.cell() == from) {
            *ghost = Ghost {
                scared: ghost.scared,
                ..Ghost::at(to)
            };
            return Ok(());
        }
        if !self.has_food(state, from) {
            return Err("Drag a ghost, a dot or a capsule.");
        }
        if self.has_food(state, to) {
            return Err("That cell is taken.");
        }
        let [from, to] = [from, to].map(|cell| self.maze.spot(cell).index());
        let food = if state.dots.contains(from) {
            &mut state.dots
        } else {
            &mut state.capsules
        };
        *food = food.with_replaced(self.maze.area(), from, to);
        Ok(())
    }
}
