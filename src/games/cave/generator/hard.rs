//! Caves like the original game's: rocks and hollows scattered everywhere, and loose monsters.
//!
//! Each can be won by construction. A [`Miner`] digs through the cave before it has gems or an
//! exit, and these are then put where he dug. A gem holds up a rock just as dirt does, so the same
//! actions have the same effect, and now win. The monsters are added last, and he ignores them.

use itertools::iproduct;

use super::draft::{Draft, line};
use super::miner::Miner;
use crate::games::cave::{Action, Cave};
use crate::model::{Cell, Chance, Dice, Direction};

/// A greater quota might not be collected before time is up.
const MOST_GEMS: i32 = 40;
/// The most ticks that the miner may take, which leaves time to wait for monsters.
const MOST_TICKS: usize = 1500;
/// No monster starts nearer to the avatar.
const HEAD_START: u32 = 8;
const WALLS_IN_100: u32 = 2;

/// What a difficulty puts in a cave.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    rocks_in_100: u32,
    hollows_in_100: u32,
    cells_a_monster: i32,
    /// The cells for each gem of the quota.
    cells_a_gem: i32,
    /// The cells for each further gem, which may be out of reach.
    cells_a_spare_gem: i32,
}

pub(super) struct HardCave {
    pub map: String,
    pub quota: u32,
    /// Actions that win unless a monster gets in the way.
    pub solution: Vec<Action>,
}

impl Recipe {
    pub const MEDIUM: Self = Self {
        rocks_in_100: 18,
        hollows_in_100: 10,
        cells_a_monster: 220,
        cells_a_gem: 40,
        cells_a_spare_gem: 50,
    };
    pub const HARD: Self = Self {
        rocks_in_100: 24,
        hollows_in_100: 16,
        cells_a_monster: 140,
        cells_a_gem: 26,
        cells_a_spare_gem: 140,
    };

    pub fn generate(self, width: i32, height: i32, dice: &mut Dice) -> HardCave {
        loop {
            if let Some(cave) = self.attempt(width, height, dice)
                && cave.solution.len() <= MOST_TICKS
            {
                return cave;
            }
        }
    }

    fn attempt(self, width: i32, height: i32, dice: &mut Dice) -> Option<HardCave> {
        let area = width * height;
        let start = Cell::new(3, 2);
        let mut draft = self.terrain(width, height, start, dice);
        // A cave needs an exit to load, so a dummy one goes in the corner, out of reach.
        draft.set(Cell::default(), 'e');
        let bare = Cave::parse(&draft.map(), 1).ok()?;
        draft.set(Cell::default(), 'w');

        let quota = (area / self.cells_a_gem).min(MOST_GEMS);
        let mut miner = Miner::new(&bare)?;
        // Where there is more room his walks are longer, and he would run out of time.
        let steps = if quota < MOST_GEMS { 22 } else { 9 };
        let mut gems = Vec::new();
        for _ in 0..quota {
            gems.push(miner.dig_somewhere(steps, dice)?);
        }
        let exit = miner.walk_far_from(start)?;
        for gem in gems {
            draft.set(gem, 'x');
        }
        draft.set(exit, 'e');
        // Spare gems go where he never dug. One that he could not carry would stay, and hold up a
        // rock.
        for _ in 0..area / self.cells_a_spare_gem {
            let cell = draft.dirt(dice);
            if !miner.has_dug(cell) {
                draft.set(cell, 'x');
            }
        }

        let mut lairs = iproduct!(1..width - 1, 1..height - 1)
            .map(|(x, y)| Cell::new(x, y))
            .filter(|&cell| cell.manhattan(start) >= HEAD_START && is_lair(&draft, cell))
            .collect::<Vec<_>>();
        dice.shuffle(&mut lairs);
        lairs.truncate((area / self.cells_a_monster) as usize);
        for (lair, monster) in lairs.into_iter().zip(['c', 'b'].into_iter().cycle()) {
            draft.set(lair, monster);
        }
        Some(HardCave {
            map: draft.map(),
            quota: quota as u32,
            solution: miner.actions,
        })
    }

    /// Rocks, hollows and walls at random, with plain dirt around the avatar.
    fn terrain(self, width: i32, height: i32, start: Cell, dice: &mut Dice) -> Draft {
        let mut draft = Draft::new(width, height);
        for _ in 0..width * height / self.cells_a_monster {
            draft.paint(line(draft.anywhere(dice), Direction::Right, 4), '-');
        }
        for (x, y) in iproduct!(1..width - 1, 1..height - 1) {
            let cell = Cell::new(x, y);
            let letter = match dice.below(100) {
                _ if x.abs_diff(start.x) <= 1 && y.abs_diff(start.y) <= 1 => '.',
                _ if draft.at(cell) == Some('-') => '-',
                draw if draw < self.rocks_in_100 => 'o',
                draw if draw < self.rocks_in_100 + self.hollows_in_100 => '-',
                draw if draw >= 100 - WALLS_IN_100 => 'w',
                _ => '.',
            };
            draft.set(cell, letter);
        }
        draft.set(start, 'A');
        draft
    }
}

/// Whether a monster in `cell` has room to roam.
fn is_lair(draft: &Draft, cell: Cell) -> bool {
    line(cell.step(Direction::Left), Direction::Right, 3).all(|cell| draft.at(cell) == Some('-'))
}
