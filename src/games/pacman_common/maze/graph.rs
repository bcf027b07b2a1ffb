//! A maze as a graph of its open cells.

use std::ops::Index;
use std::sync::Arc;

use itertools::Itertools;
use parking_lot::Mutex;

use super::spot::{Exits, Spot, Spots};
use crate::model::{Cell, Direction};

#[derive(Clone, Copy)]
struct Vertex {
    next: [Spot; 4],
    x: u8,
    y: u8,
    exits: Exits,
    is_open: bool,
}

/// The steps from one spot to each other.
pub(crate) struct Distances {
    steps: Vec<u16>,
    /// The spots that can be reached, nearest first.
    order: Vec<Spot>,
}

impl Distances {
    pub fn reaches(&self, spot: Spot) -> bool {
        self[spot] != Maze::UNREACHABLE
    }

    /// Those of `spots` that can be reached, nearest first.
    pub fn nearest_first(&self, spots: &Spots) -> impl DoubleEndedIterator<Item = Spot> {
        self.order
            .iter()
            .copied()
            .filter(|spot| spots.contains(spot.index()))
    }
}

impl Index<Spot> for Distances {
    type Output = u16;

    #[inline]
    fn index(&self, spot: Spot) -> &u16 {
        &self.steps[spot.index()]
    }
}

/// A cache entry: the distances from one spot.
type Slot = Mutex<Option<(Spot, Arc<Distances>)>>;

/// Which cells are open and how they join. A step off an edge arrives at the opposite edge.
pub(crate) struct Maze {
    width: usize,
    nodes: Vec<Vertex>,
    /// A cache of distances, filled on demand. In a maze too large to cache them all, a spot's slot
    /// is its coordinates modulo `tile_side`, so that nearby spots never evict each other.
    measured: Vec<Slot>,
    tile_side: usize,
}

impl Maze {
    /// The distance to a spot that cannot be reached.
    pub const UNREACHABLE: u16 = u16::MAX;
    /// The most distances kept, at four bytes each.
    const MAX_MEASURED: usize = 1 << 25;

    /// A maze whose cells, in reading order, are open where `open` says so. It is at most 256 x
    /// 256.
    pub fn new(width: usize, open: &[bool]) -> Self {
        let height = open.len() / width;
        let node = |(y, x): (usize, usize)| {
            let before = |at: usize, side: usize| at.checked_sub(1).unwrap_or(side - 1);
            let after = |at: usize, side: usize| if at + 1 == side { 0 } else { at + 1 };
            let around = [
                (x, before(y, height)),
                (before(x, width), y),
                (x, after(y, height)),
                (after(x, width), y),
            ];
            let next = around.map(|(x, y)| Spot::at(y * width + x));
            let exit_bit = |way: usize| u8::from(open[next[way].index()]) << way;
            let exits = Exits((0..4).map(exit_bit).sum());
            Vertex {
                next,
                x: x as u8,
                y: y as u8,
                exits,
                is_open: open[y * width + x],
            }
        };
        let tile_side = (Self::MAX_MEASURED / open.len()).isqrt();
        let cells = itertools::iproduct!(0..height, 0..width);
        let tile_area = tile_side.min(width) * tile_side.min(height);
        Self {
            width,
            nodes: cells.map(node).collect(),
            measured: (0..tile_area).map(|_| Mutex::default()).collect(),
            tile_side,
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.nodes.len() / self.width
    }

    /// The number of cells, walls included.
    pub fn area(&self) -> usize {
        self.nodes.len()
    }

    /// Every spot, walls included, in reading order.
    pub fn spots(&self) -> impl DoubleEndedIterator<Item = Spot> + use<> {
        (0..self.area()).map(Spot::at)
    }

    /// The spot of `cell`, which is on the board.
    #[inline]
    pub fn spot(&self, cell: Cell) -> Spot {
        Spot::at(cell.y as usize * self.width + cell.x as usize)
    }

    #[inline]
    pub fn cell(&self, spot: Spot) -> Cell {
        let node = &self.nodes[spot.index()];
        Cell::new(node.x.into(), node.y.into())
    }

    pub fn is_open(&self, spot: Spot) -> bool {
        self.nodes[spot.index()].is_open
    }

    /// The cells that are not open, in reading order.
    pub fn walls(&self) -> impl Iterator<Item = Cell> {
        let blocked = self.spots().filter(|&spot| !self.is_open(spot));
        blocked.map(|spot| self.cell(spot))
    }

    /// Whether `cell`, which may be off the board, is a wall.
    pub fn is_wall(&self, cell: Cell) -> bool {
        cell.is_within(self.width, self.height()) && !self.is_open(self.spot(cell))
    }

    /// The directions that lead from `spot` to an open cell.
    #[inline]
    pub fn exits(&self, spot: Spot) -> Exits {
        self.nodes[spot.index()].exits
    }

    /// The next spot in `direction`, open or not.
    #[inline]
    pub fn next(&self, spot: Spot, direction: Direction) -> Spot {
        self.nodes[spot.index()].next[direction as usize]
    }

    /// The open spots next to `spot`.
    #[inline]
    pub fn neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        let node = &self.nodes[spot.index()];
        node.exits.map(|direction| node.next[direction as usize])
    }

    /// The steps from `from` to every spot.
    pub fn distances(&self, from: Spot) -> Arc<Distances> {
        let Vertex { x, y, .. } = self.nodes[from.index()];
        let slot = usize::from(y) % self.tile_side * self.tile_side.min(self.width)
            + usize::from(x) % self.tile_side;
        let mut slot = self.measured[slot].lock();
        if let Some((spot, distances)) = &*slot
            && *spot == from
        {
            return distances.clone();
        }
        let distances = Arc::new(self.measure(from));
        *slot = Some((from, distances.clone()));
        distances
    }

    fn measure(&self, from: Spot) -> Distances {
        let mut steps = vec![Self::UNREACHABLE; self.area()];
        let mut order = vec![from];
        steps[from.index()] = 0;
        let mut done = 0;
        while let Some(&spot) = order.get(done) {
            for next in self.neighbours(spot) {
                if steps[next.index()] == Self::UNREACHABLE {
                    steps[next.index()] = steps[spot.index()] + 1;
                    order.push(next);
                }
            }
            done += 1;
        }
        Distances { steps, order }
    }

    /// One of `targets` that is fewest steps from `from`, with those steps.
    pub fn nearest(&self, from: Spot, targets: &Spots) -> Option<(Spot, u16)> {
        let distances = self.distances(from);
        distances
            .nearest_first(targets)
            .next()
            .map(|spot| (spot, distances[spot]))
    }

    /// The spots of a shortest path from `from` to `to`, both included, or just `to` if there is
    /// none.
    pub fn path(&self, from: Spot, to: Spot) -> Vec<Spot> {
        let distances = self.distances(from);
        let back = |&spot: &Spot| {
            self.neighbours(spot)
                .find(|&next| distances[next] < distances[spot])
        };
        let mut path: Vec<Spot> = std::iter::successors(Some(to), back).collect();
        path.reverse();
        path
    }

    /// The same maze with `spot` opened or walled up. It is an error if that changes which other
    /// spots can be reached from `from`.
    pub fn with_open(&self, spot: Spot, is_open: bool, from: Spot) -> Result<Self, &'static str> {
        match (self.is_open(spot), is_open) {
            (true, true) => return Err("There is no wall there."),
            (false, false) => return Err("There is a wall there already."),
            _ => {}
        }
        let mut open = self.nodes.iter().map(|node| node.is_open).collect_vec();
        open[spot.index()] = is_open;
        let changed = Self::new(self.width, &open);
        let (before, after) = (self.distances(from), changed.distances(from));
        let differs = |&other: &Spot| before.reaches(other) != after.reaches(other);
        if self.spots().filter(differs).eq([spot]) {
            Ok(changed)
        } else if is_open {
            Err("Dig next to a corridor, and not into a closed room.")
        } else {
            Err("A wall there would shut off a part of the maze.")
        }
    }

    /// The maze as text, with the `letter` of each spot.
    pub fn draw(&self, letter: impl Fn(Spot) -> char) -> String {
        let rows = self.spots().map(letter).chunks(self.width);
        rows.into_iter().map(String::from_iter).join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_go_round_walls_and_through_tunnels() {
        let open = Vec::from_iter("#####..#..#####".chars().map(|letter| letter == '.'));
        let maze = Maze::new(5, &open);
        assert_eq!(
            maze.distances(Spot(6)).steps[5..10],
            [1, 0, Maze::UNREACHABLE, 3, 2]
        );
        assert_eq!(maze.path(Spot(6), Spot(8)), [6, 5, 9, 8].map(Spot));
    }

    #[test]
    fn spots_that_share_a_slot_in_the_largest_maze_keep_their_own_distances() {
        let maze = Maze::new(256, &vec![true; 256 * 256]);
        let first = Spot(0);
        let second = Spot::at(maze.tile_side);
        for spot in [first, second, first, Spot(u16::MAX)] {
            assert_eq!(maze.distances(spot)[spot], 0);
        }
    }
}
