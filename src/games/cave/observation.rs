//! A cave as feature planes, for reinforcement learning.

use super::Cave;
use super::state::{DIRT, EXIT, GEM, ROCK, State, WALL};
use crate::model::{Cell, Direction, Observable, Planes};

/// The flag behind each of the first planes.
const FLAGS: [u8; 5] = [WALL, DIRT, GEM, EXIT, ROCK];
const MONSTERS: usize = 5;
const AVATAR: usize = 6;
const FACED: usize = 7;
const OPEN_EXITS: usize = 8;

/// The cave as planes: wall, dirt, gem, exit, rock, monster, avatar, the cell that it faces, and
/// the exits once they are open.
impl Observable for Cave {
    fn shape(&self) -> [usize; 3] {
        [OPEN_EXITS + 1, self.layout.height, self.layout.width]
    }

    fn observe(&self, state: &State, planes: &mut Planes<'_>) {
        // Spots run down the columns. Putting their flags in rows once lets each plane be filled
        // many cells at a time.
        let (width, height) = self.dimensions();
        let mut flags = vec![0; width * height];
        let cells = state.cells();
        for (y, row) in flags.chunks_exact_mut(width).enumerate() {
            let mut spot = self.layout.spot(Cell::new(0, y as i32));
            for flag in row {
                *flag = cells[spot];
                spot = self.layout.step(spot, Direction::Right);
            }
        }
        for (plane, flag) in FLAGS.into_iter().enumerate() {
            fill(planes.plane(plane), &flags, flag);
        }
        if self.is_exit_open(&state.head) {
            fill(planes.plane(OPEN_EXITS), &flags, EXIT);
        }
        let avatar = self.avatar(state);
        planes.mark(MONSTERS, self.monsters(state).map(|(cell, _)| cell));
        planes.mark(AVATAR, [avatar]);
        planes.mark(FACED, [avatar.step(state.facing())]);
    }
}

fn fill(plane: &mut [u8], flags: &[u8], flag: u8) {
    for (out, cell) in plane.iter_mut().zip(flags) {
        *out = u8::from(cell & flag != 0);
    }
}
