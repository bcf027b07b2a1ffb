//! Changing a cave in play.

use super::layout::Spot;
use super::state::{DIRT, EXIT, GEM, Monster, PILE, ROCK, SHADOW, UNITS, WALL, rock_spot};
use super::{Cave, State, gravity};
use crate::model::{Poke, Pokeable, Tool};

/// A state taken apart, since a poke may change the number of rocks.
struct Contents {
    avatar: Spot,
    cells: Vec<u8>,
    rocks: Vec<u32>,
    monsters: Vec<Monster>,
}

impl Pokeable for Cave {
    const TOOLS: &'static [(Tool, &'static str)] = &[
        (Tool::Rock, "Click to drop a rock"),
        (Tool::Dig, "Click or drag to clear dirt, rocks and walls"),
        (Tool::Wall, "Click or drag to draw walls"),
        (
            Tool::Move,
            "Drag a gem, a rock or a monster to another cell",
        ),
    ];

    fn poke(&self, state: &mut State, poke: Poke) -> Result<Option<Self>, &'static str> {
        let [spot, to] = [poke.cell, poke.to].map(|cell| self.layout.spot(cell));
        let mut contents = Contents {
            avatar: state.avatar(),
            cells: state.cells().to_vec(),
            rocks: state.rocks().to_vec(),
            monsters: state.monsters().collect(),
        };
        match poke.tool {
            Tool::Dig => contents.dig(spot)?,
            Tool::Rock => contents.drop_rock(spot)?,
            Tool::Wall => contents.fill(spot, WALL)?,
            Tool::Move => contents.move_piece(spot, to)?,
        }
        for cell in &mut contents.cells {
            *cell &= !(ROCK | SHADOW);
        }
        contents.rocks.sort_by_key(|&rock| {
            let cell = self.layout.cell(rock_spot(rock));
            (cell.y, cell.x)
        });
        let (cells, rocks, monsters) = (contents.cells, contents.rocks, contents.monsters);
        let cave = Self::assemble(self.layout, self.quota, state.head, cells, &rocks, monsters);
        state.clone_from(&cave.start);
        Ok(Some(cave))
    }
}

impl Contents {
    fn monster_at(&self, spot: Spot) -> Option<usize> {
        self.monsters
            .iter()
            .position(|monster| monster.is_alive() && monster.spot() == spot)
    }

    /// Puts `flags` in a cell that holds dirt at most.
    fn fill(&mut self, spot: Spot, flags: u8) -> Result<(), &'static str> {
        let is_filled = self.cells[spot] & (WALL | GEM | EXIT | ROCK) != 0;
        if is_filled || spot == self.avatar || self.monster_at(spot).is_some() {
            return Err("That cell is taken.");
        }
        self.cells[spot] = flags;
        Ok(())
    }

    fn drop_rock(&mut self, spot: Spot) -> Result<(), &'static str> {
        self.fill(spot, 0)?;
        self.rocks.push(spot as u32 * UNITS);
        Ok(())
    }

    /// Gives whether a rock covered `spot`.
    fn remove_rock(&mut self, spot: Spot) -> bool {
        let covers = |&rock: &u32| gravity::covered(rock).contains(&spot);
        let found = self.rocks.iter().position(covers);
        found.map(|index| self.rocks.remove(index)).is_some()
    }

    fn dig(&mut self, spot: Spot) -> Result<(), &'static str> {
        if !self.remove_rock(spot) && self.cells[spot] & (WALL | DIRT) == 0 {
            return Err("There is nothing to dig there.");
        }
        self.cells[spot] &= !(WALL | DIRT);
        Ok(())
    }

    fn move_piece(&mut self, from: Spot, to: Spot) -> Result<(), &'static str> {
        if let Some(index) = self.monster_at(from) {
            self.fill(to, 0)?;
            let monster = &mut self.monsters[index];
            *monster = monster.moved(to, monster.heading());
        } else if self.cells[from] & GEM != 0 {
            self.fill(to, self.cells[from] & (GEM | PILE))?;
            self.cells[from] &= !(GEM | PILE);
            // The gems that butterflies left are counted by their records.
            for monster in &mut self.monsters {
                if monster.is_gem() && monster.spot() == from {
                    *monster = monster.moved(to, monster.heading());
                }
            }
        } else if self.remove_rock(from) {
            self.drop_rock(to)?;
        } else {
            return Err("Drag a gem, a rock or a monster.");
        }
        Ok(())
    }
}
