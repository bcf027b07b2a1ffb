//! Filling the tables, by breadth-first search from the goal.
//!
//! Only the moves of a group's own tiles count, so the blank moves for free among the other cells.
//! A node is thus a placement of the tiles and the region that the blank is in, and the table keeps
//! the least cost over the regions.

use super::partition::Partition;

/// The placements in all of a size's tables, which is what [`tables`] counts up to.
pub(super) fn placements(partition: Partition) -> u64 {
    let of_group = |group: &Vec<u8>| {
        (0..group.len())
            .map(|placed| (partition.area - placed) as u64)
            .product::<u64>()
    };
    partition.groups().iter().map(of_group).sum()
}

/// The tables, concatenated. `go_on` is called with the number of placements done, and cancels the
/// work by returning `false`.
pub(super) fn tables(partition: Partition, mut go_on: impl FnMut(u64) -> bool) -> Option<Vec<u8>> {
    let mut tables = vec![0; partition.total_length()];
    let mut rest = &mut tables[..];
    let mut done = 0;
    let mut count = |more| {
        done += more;
        go_on(done)
    };
    for group in &partition.groups() {
        let table = rest.split_off_mut(..partition.table_length(group))?;
        let (home, count) = (partition.home, &mut count);
        match (partition.width as u32, partition.area as u32) {
            (4, 16) => Grid::fill_square::<4>(table, group, home, count)?,
            (5, 25) => Grid::fill_square::<5>(table, group, home, count)?,
            (width, area) => Grid::new(width, area).fill(table, group, home, count)?,
        }
    }
    Some(tables)
}

/// A layer of the search is kept in blocks of this many indices. Most of a block's moves stay
/// within it, and so within the processor's cache.
const BLOCK: usize = 1 << 16;
/// How many nodes are expanded before their children are looked up.
const BATCH: usize = 64;

#[derive(Clone, Copy)]
struct PatternNode {
    index: u32,
    /// The cells that the blank can reach for free.
    region: u32,
    /// The cells of the group's tiles.
    taken: u32,
}

/// A board's shape. A set of its cells is a bitboard.
#[derive(Clone, Copy)]
struct Grid {
    width: u32,
    area: u32,
    all: u32,
    left_column: u32,
}

impl Grid {
    #[inline(always)]
    fn new(width: u32, area: u32) -> Self {
        let all = (1 << area) - 1;
        Self {
            width,
            area,
            all,
            left_column: all / ((1 << width) - 1),
        }
    }

    /// With the shape a constant, the compiler replaces the divisions with cheaper operations.
    #[inline(never)]
    fn fill_square<const SIDE: u32>(
        table: &mut [u8],
        group: &[u8],
        home: usize,
        count: &mut dyn FnMut(u64) -> bool,
    ) -> Option<()> {
        Self::new(SIDE, SIDE * SIDE).fill(table, group, home, count)
    }

    /// `cells` moved down, up, right and left. Some bits may fall past the board.
    #[inline(always)]
    fn shifted(self, cells: u32) -> [u32; 4] {
        [
            cells << self.width,
            cells >> self.width,
            (cells & !(self.left_column << (self.width - 1))) << 1,
            (cells & !self.left_column) >> 1,
        ]
    }

    /// The cells that the blank can reach from `region` without moving a tile on `taken`.
    #[inline(always)]
    fn flood(self, mut region: u32, taken: u32) -> u32 {
        let grow = |region| {
            self.shifted(region)
                .into_iter()
                .fold(region, |all, cells| all | cells)
                & self.all
                & !taken
        };
        loop {
            region = grow(grow(grow(region)));
            let grown = grow(region);
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// Gives `visit` each node that one move of the group's `tiles` leads to, without the blank's
    /// whole region.
    #[inline(always)]
    fn expand(self, node: PatternNode, tiles: usize, mut visit: impl FnMut(PatternNode)) {
        let PatternNode {
            index,
            region,
            taken,
        } = node;
        let mut place_values = [0; 32];
        let mut digits = index;
        let mut place_value = 1;
        for _ in 0..tiles {
            place_values[(digits % self.area) as usize] = place_value;
            digits /= self.area;
            place_value *= self.area;
        }
        // One loop covers all four directions, since each loop's exit costs a branch misprediction.
        let steps = [
            self.width.wrapping_neg(),
            self.width,
            1_u32.wrapping_neg(),
            1,
        ];
        let movers = self.shifted(region).map(|cells| u128::from(cells & taken));
        let mut moves = movers[0] | movers[1] << 32 | movers[2] << 64 | movers[3] << 96;
        while moves != 0 {
            let way = moves.trailing_zeros() / 32;
            let from = moves.trailing_zeros() % 32;
            moves &= moves - 1;
            let to = from.wrapping_add(steps[way as usize]);
            let place_value = place_values[from as usize];
            let index = index + to * place_value - from * place_value;
            visit(PatternNode {
                index,
                region: 1 << from,
                taken: taken ^ (1 << from | 1 << to),
            });
        }
    }

    #[inline(always)]
    fn fill(
        self,
        table: &mut [u8],
        group: &[u8],
        home: usize,
        count: &mut dyn FnMut(u64) -> bool,
    ) -> Option<()> {
        let index = group
            .iter()
            .rev()
            .fold(0, |index, &tile| index * self.area + u32::from(tile - 1));
        let taken = group.iter().fold(0, |homes, &tile| homes | 1 << (tile - 1));
        let goal = PatternNode {
            index,
            region: self.flood(1 << home, taken),
            taken,
        };
        // For each placement, the cells on which the blank has been.
        let mut seen = vec![0; table.len()];
        seen[index as usize] = goal.region;
        let mut layer = vec![Vec::new(); table.len().div_ceil(BLOCK)];
        let mut next = layer.clone();
        layer[index as usize / BLOCK].push(goal);
        let mut moves = 0;
        let mut found = 1;
        let mut children = Vec::new();
        while layer.iter().any(|block| !block.is_empty()) {
            moves += 1;
            for block in layer.iter_mut().filter(|block| !block.is_empty()) {
                for batch in block.chunks(BATCH) {
                    children.clear();
                    for &node in batch {
                        self.expand(node, group.len(), |child| children.push(child));
                    }
                    // This filter is branchless, so that its cache misses overlap.
                    let mut fresh = 0;
                    for at in 0..children.len() {
                        let child = children[at];
                        children[fresh] = child;
                        fresh += usize::from(seen[child.index as usize] & child.region == 0);
                    }
                    for &child in &children[..fresh] {
                        let index = child.index as usize;
                        if seen[index] & child.region == 0 {
                            if seen[index] == 0 {
                                table[index] = moves;
                                found += 1;
                            }
                            let region = self.flood(child.region, child.taken);
                            seen[index] |= region;
                            next[index / BLOCK].push(PatternNode { region, ..child });
                        }
                    }
                }
                block.clear();
                if !count(found) {
                    return None;
                }
                found = 0;
            }
            std::mem::swap(&mut layer, &mut next);
        }
        Some(())
    }
}
