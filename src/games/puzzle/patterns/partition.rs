//! Which tables serve a board: how its tiles are split into groups, and how it is turned to fit.

use itertools::{Itertools, iproduct};

use crate::games::puzzle::Board;
use crate::games::puzzle::tiles::Tiles;

pub(super) const MOST_GROUPS: usize = 5;

/// A reflection or rotation of a board onto itself, as the cell that each cell goes to.
pub(super) type Symmetry = Vec<usize>;

/// What a set of tables is for. Goals whose blanks are mirror images share one.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Partition {
    pub width: usize,
    pub area: usize,
    /// The blank's home: of its images, the last in reading order.
    pub home: usize,
}

impl Partition {
    /// The partition for `board`, and the symmetries that take its blank's home to that of the
    /// partition. There is at least one.
    pub fn of(board: &Board) -> (Self, Vec<Symmetry>) {
        let width = board.width();
        let height = board.height();
        let flags = [false, true];
        let transposes = &flags[..if width == height { 2 } else { 1 }];
        let symmetry = |(&transpose, flip_x, flip_y)| {
            let image = |(y, x): (usize, usize)| {
                let x = if flip_x { width - 1 - x } else { x };
                let y = if flip_y { height - 1 - y } else { y };
                if transpose {
                    x * width + y
                } else {
                    y * width + x
                }
            };
            iproduct!(0..height, 0..width).map(image).collect_vec()
        };
        let own_home = usize::from(board.home());
        let all = iproduct!(transposes, flags, flags).map(symmetry);
        let symmetries = all.max_set_by_key(|symmetry| symmetry[own_home]);
        let partition = Self {
            width,
            area: board.area(),
            home: symmetries[0][own_home],
        };
        (partition, symmetries)
    }

    pub fn height(self) -> usize {
        self.area / self.width
    }

    /// Of the 6-6-3 splits tried on random boards of 4 x 4, this one expands the fewest nodes, and
    /// larger groups take longer to build than they save on a hundred boards.
    pub fn groups(self) -> Vec<Vec<u8>> {
        let groups: &[&[u8]] = match (self.width, self.height()) {
            (3, 3) => &[&[1, 2, 4, 5], &[3, 6, 7, 8]],
            (4, 4) => &[&[1, 5, 6, 9, 10, 13], &[7, 8, 11, 12, 14, 15], &[2, 3, 4]],
            (5, 5) => &[
                &[1, 2, 3, 6, 7],
                &[4, 5, 9, 10, 15],
                &[11, 16, 17, 21, 22],
                &[18, 19, 20, 23, 24],
                &[8, 12, 13, 14],
            ],
            _ => return self.strips(),
        };
        // The tile of the last cell takes the place of the one whose home is the blank's.
        let present = |&tile: &u8| {
            if usize::from(tile) == self.home + 1 {
                self.area as u8
            } else {
                tile
            }
        };
        groups
            .iter()
            .map(|group| group.iter().map(present).collect())
            .collect()
    }

    /// Groups of neighbours, taken along the longer side.
    fn strips(self) -> Vec<Vec<u8>> {
        let mut homes = (0..self.area).filter(|&at| at != self.home).collect_vec();
        if self.width > self.height() {
            homes.sort_by_key(|at| at % self.width);
        }
        let size = if (12..=16).contains(&self.area) { 6 } else { 5 };
        let tiles = |homes: &[usize]| homes.iter().map(|&at| at as u8 + 1).collect();
        homes.chunks(size).map(tiles).collect()
    }

    /// A placement's index has a digit for each tile: its cell. Indices with a repeated digit go
    /// unused, and in return a move changes an index by one addition.
    pub fn table_length(self, group: &[u8]) -> usize {
        self.area.pow(group.len() as u32)
    }

    pub fn total_length(self) -> usize {
        self.groups()
            .iter()
            .map(|group| self.table_length(group))
            .sum()
    }
}

/// `board` in the canonical orientation of its tables. It needs just as many moves, and mirror
/// images are then searched alike.
pub(in crate::games::puzzle) fn upright(board: &Board) -> Board {
    let (partition, symmetries) = Partition::of(board);
    let image = |at: u8| symmetries[0][usize::from(at)];
    let mut tiles = vec![0; board.area()];
    for (at, tile) in board.placed() {
        tiles[image(at)] = image(tile - 1) as u8 + 1;
    }
    Board::new(Tiles::new(&tiles, board.width()), partition.home as u8)
}
