//! Changing a maze in play.

use super::{Pacman, State, game, ghosts};
use crate::games::pacman_common::maze::Spot;
use crate::model::{Poke, Pokeable, Tool};

const HOUSE_STAYS: &str = "The ghosts' house and the way out of it must stay as they are.";

impl Pokeable for Pacman {
    const TOOLS: &'static [(Tool, &'static str)] = &[
        (Tool::Wall, "Click or drag to draw walls on empty cells"),
        (Tool::Dig, "Click or drag to clear walls"),
        (Tool::Move, "Drag a ghost or a dot to another cell"),
    ];

    fn poke(&self, state: &mut State, poke: Poke) -> Result<Option<Self>, &'static str> {
        let [spot, to] = [poke.cell, poke.to].map(|cell| self.corridors.spot(cell));
        if self.house.contains(to.index()) {
            return Err(HOUSE_STAYS);
        }
        if poke.tool == Tool::Move {
            self.move_piece(state, spot, to)?;
            return Ok(None);
        }
        let mut actors = self.ghost_actors(state).iter().chain([&state.pacman]);
        if state.dots.contains(spot.index()) || actors.any(|actor| actor.spot == spot) {
            return Err("That cell is taken.");
        }
        self.with_open(spot, poke.tool == Tool::Dig, state.pacman.spot)
            .map(Some)
    }
}

impl Pacman {
    fn move_piece(&self, state: &mut State, from: Spot, to: Spot) -> Result<(), &'static str> {
        if !self.corridors.is_open(to) || to == state.pacman.spot {
            return Err("That cell is taken.");
        }
        let mut ghosts = state.ghosts[..self.ghost_rules.len()].iter_mut();
        if let Some(ghost) = ghosts.find(|ghost| ghost.spot == from) {
            ghost.spot = to;
            ghost.is_housed = false;
        } else if !state.dots.contains(from.index()) {
            return Err("Drag a ghost or a dot.");
        } else if state.dots.contains(to.index()) {
            return Err("That cell has a dot already.");
        } else {
            let area = self.corridors.area();
            state.dots = state.dots.with_replaced(area, from.index(), to.index());
        }
        Ok(())
    }

    fn with_open(&self, spot: Spot, is_open: bool, pacman: Spot) -> Result<Self, &'static str> {
        let mut ways_out = self.ways_out.iter().flatten();
        let is_on_way_out = ways_out.any(|ghost| ghost.spot == spot);
        let corridors = self.corridors.with_open(spot, is_open, pacman)?;
        let with_doors = match self.with_doors.with_open(spot, is_open, pacman) {
            Ok(maze) if !is_on_way_out => maze,
            _ => return Err(HOUSE_STAYS),
        };
        Ok(Self {
            forced_moves: ghosts::forced_moves(&corridors),
            legal: game::legal_table(&corridors),
            corridors,
            with_doors,
            house: self.house.clone(),
            exit: self.exit,
            ghost_rules: self.ghost_rules.clone(),
            ways_out: self.ways_out.clone(),
            start: self.start.clone(),
        })
    }
}
