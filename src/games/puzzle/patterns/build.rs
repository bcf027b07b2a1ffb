//! Filling the tables, by breadth-first search from the goal.
//!
//! Only a group's own moves count, so the blank roams for free among the other cells. A node is
//! thus a placement and the region that the blank is in, and the table keeps the least over the
//! regions.

use super::partition::{groups, table_length};

/// The placements in all of a size's tables, which is what [`tables`] counts up to.
pub(super) fn placements(side: usize) -> u64 {
    let of_group = |group: &&[u8]| {
        (0..group.len())
            .map(|placed| (side * side - placed) as u64)
            .product::<u64>()
    };
    groups(side).iter().map(of_group).sum()
}

/// The tables end to end. `go_on` hears how many placements are done, and stops the work by giving
/// `false`.
pub(super) fn tables(side: usize, mut go_on: impl FnMut(u64) -> bool) -> Option<Vec<u8>> {
    let lengths = groups(side).iter().map(|group| table_length(side, group));
    let mut tables = vec![0; lengths.sum()];
    let mut rest = &mut tables[..];
    let mut done = 0;
    let mut count = |more| {
        done += more;
        go_on(done)
    };
    for group in groups(side) {
        let table = rest.split_off_mut(..table_length(side, group))?;
        match side {
            3 => Grid::<3>::fill(table, group, &mut count),
            4 => Grid::<4>::fill(table, group, &mut count),
            _ => Grid::<5>::fill(table, group, &mut count),
        }?;
    }
    Some(tables)
}

/// A layer of the search is kept in blocks of this many indices. Most of a block's moves stay
/// within it, and so within the processor's cache.
const BLOCK: usize = 1 << 16;
/// How many nodes are expanded before their children are looked up.
const BATCH: usize = 64;

#[derive(Clone, Copy)]
struct Node {
    index: u32,
    /// The cells that the blank can reach for free.
    region: u32,
    /// The cells of the group's tiles.
    taken: u32,
}

/// Sets of cells are bit masks. The side is a constant, so that taking an index apart needs no
/// division.
struct Grid<const SIDE: u32>;

impl<const SIDE: u32> Grid<SIDE> {
    const CELLS: u32 = SIDE * SIDE;
    const ALL: u32 = (1 << Self::CELLS) - 1;
    const LEFT_COLUMN: u32 = Self::ALL / ((1 << SIDE) - 1);
    const RIGHT_COLUMN: u32 = Self::LEFT_COLUMN << (SIDE - 1);

    /// `cells` moved down, up, right and left. Some bits may fall past the board.
    #[inline]
    fn shifted(cells: u32) -> [u32; 4] {
        [
            cells << SIDE,
            cells >> SIDE,
            (cells & !Self::RIGHT_COLUMN) << 1,
            (cells & !Self::LEFT_COLUMN) >> 1,
        ]
    }

    /// The cells that the blank can reach from `region` without moving a tile on `taken`.
    #[inline]
    fn flood(mut region: u32, taken: u32) -> u32 {
        let grow = |region| {
            Self::shifted(region)
                .into_iter()
                .fold(region, |all, cells| all | cells)
                & Self::ALL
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
    #[inline]
    fn expand(node: Node, tiles: usize, mut visit: impl FnMut(Node)) {
        let Node {
            index,
            region,
            taken,
        } = node;
        let mut place_values = [0; 32];
        let mut digits = index;
        let mut place_value = 1;
        for _ in 0..tiles {
            place_values[(digits % Self::CELLS) as usize] = place_value;
            digits /= Self::CELLS;
            place_value *= Self::CELLS;
        }
        // One loop takes every move, since the end of each loop is a branch that cannot be
        // predicted.
        let steps = [SIDE.wrapping_neg(), SIDE, 1_u32.wrapping_neg(), 1];
        let movers = Self::shifted(region).map(|cells| u128::from(cells & taken));
        let mut moves = movers[0] | movers[1] << 32 | movers[2] << 64 | movers[3] << 96;
        while moves != 0 {
            let way = moves.trailing_zeros() / 32;
            let from = moves.trailing_zeros() % 32;
            moves &= moves - 1;
            let to = from.wrapping_add(steps[way as usize]);
            let place_value = place_values[from as usize];
            let index = index + to * place_value - from * place_value;
            visit(Node {
                index,
                region: 1 << from,
                taken: taken ^ (1 << from | 1 << to),
            });
        }
    }

    fn fill(table: &mut [u8], group: &[u8], count: &mut impl FnMut(u64) -> bool) -> Option<()> {
        let index = group
            .iter()
            .rev()
            .fold(0, |index, &tile| index * Self::CELLS + u32::from(tile - 1));
        let taken = group.iter().fold(0, |homes, &tile| homes | 1 << (tile - 1));
        let goal = Node {
            index,
            region: Self::flood(1 << (Self::CELLS - 1), taken),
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
                        Self::expand(node, group.len(), |child| children.push(child));
                    }
                    // With no branch on what it reads, this pass waits for many cache misses at
                    // once.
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
                            let region = Self::flood(child.region, child.taken);
                            seen[index] |= region;
                            next[index / BLOCK].push(Node { region, ..child });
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
