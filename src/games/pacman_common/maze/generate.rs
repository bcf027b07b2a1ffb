//! Generates mazes like the arcade game's: mirrored, without dead ends, and with a ghost house in
//! the middle.

use itertools::{Itertools, iproduct};

use super::Maze;
use crate::model::text::grid::text_of;
use crate::model::{Cell, Chance, Dice, Direction};

/// A map being drawn. `#` is a wall, `.` a corridor, `-` the house's door and a space its inside.
pub(crate) struct Blueprint {
    rows: Vec<Vec<char>>,
}

impl Blueprint {
    /// How far the corridor round the house is from the centre.
    const RING: Cell = Cell::new(4, 2);

    /// A maze whose sides are each 3 more than a multiple of 4, and at least 15 x 11. Corridors
    /// cross where both coordinates are odd, and the house is five cells in a row.
    pub fn new(width: i32, height: i32, dice: &mut Dice) -> Self {
        let letter = |x: i32, y: i32| match ((x - width / 2).abs(), y - height / 2) {
            (0, -1) => '-',
            (0..=2, 0) => ' ',
            (0..=3, -1..=1) => '#',
            _ if x == 0 || x == width - 1 || y == 0 || y == height - 1 => '#',
            _ if x % 2 == 0 && y % 2 == 0 => '#',
            _ => '.',
        };
        let mut blueprint = Self {
            rows: (0..height)
                .map(|y| (0..width).map(|x| letter(x, y)).collect())
                .collect(),
        };
        let beyond_ring = |cell: &Cell| {
            width / 2 - cell.x > Self::RING.x || (cell.y - height / 2).abs() > Self::RING.y
        };
        let left_half = iproduct!(1..width / 2, 1..height - 1).map(|(x, y)| Cell::new(x, y));
        let mut links = left_half
            .filter(|cell| (cell.x + cell.y) % 2 == 1)
            .filter(beyond_ring)
            .collect_vec();
        dice.shuffle(&mut links);
        // One link in eight is left open, which gives more ways to dodge.
        for link in links {
            if dice.below(8) == 0 {
                continue;
            }
            blueprint.set_mirrored(link, '#');
            if !blueprint.is_connected_without_dead_ends() {
                blueprint.set_mirrored(link, '.');
            }
        }
        blueprint
    }

    /// The middle of the house.
    pub fn centre(&self) -> Cell {
        Cell::new(self.rows[0].len() as i32 / 2, self.rows.len() as i32 / 2)
    }

    pub fn set(&mut self, cell: Cell, letter: char) {
        self.rows[cell.y as usize][cell.x as usize] = letter;
    }

    /// Writes `letter` on `cell` and on its mirror image.
    pub fn set_mirrored(&mut self, cell: Cell, letter: char) {
        self.set(cell, letter);
        self.set(Cell::new(2 * self.centre().x - cell.x, cell.y), letter);
    }

    pub fn text(&self) -> String {
        text_of(&self.rows)
    }

    fn is_connected_without_dead_ends(&self) -> bool {
        let letters = self.rows.iter().flatten();
        let open = letters.map(|&letter| letter == '.').collect_vec();
        let maze = Maze::new(self.rows[0].len(), &open);
        let outside_the_door = self.centre().step(Direction::Up).step(Direction::Up);
        let distances = maze.distances(maze.spot(outside_the_door));
        let mut corridors = maze.spots().filter(|&spot| maze.is_open(spot));
        corridors.all(|spot| maze.exits(spot).is_choice() && distances[spot] != Maze::UNREACHABLE)
    }
}
