//! Filling the tables, by breadth-first search from the goal.
//!
//! Only a group's own moves count, so the blank roams for free among the other cells. A node is thus a
//! placement and the region that the blank is in, and the table keeps the least over the regions.

use super::{groups, table_length};

/// The placements in all of a size's tables, which is what [`tables`] counts up to.
pub(super) fn placements(side: usize) -> u64 {
    let of_group = |group: &&[u8]| (0..group.len()).map(|placed| (side * side - placed) as u64).product::<u64>();
    groups(side).iter().map(of_group).sum()
}

/// The tables end to end. `go_on` hears how many placements are done, and stops the work by giving `false`.
pub(super) fn tables(side: usize, mut go_on: impl FnMut(u64) -> bool) -> Option<Vec<u8>> {
    let mut tables = vec![0; groups(side).iter().map(|group| table_length(side, group)).sum()];
    let (mut rest, mut done) = (&mut tables[..], 0);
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

/// Sets of cells are bit masks. The side is a constant, so that taking an index apart needs no division.
struct Grid<const SIDE: u32>;

impl<const SIDE: u32> Grid<SIDE> {
    const CELLS: u32 = SIDE * SIDE;
    const ALL: u32 = (1 << Self::CELLS) - 1;
    const LEFT_COLUMN: u32 = Self::ALL / ((1 << SIDE) - 1);
    const RIGHT_COLUMN: u32 = Self::LEFT_COLUMN << (SIDE - 1);

    /// The cells next to any of `cells`, and some bits past the board.
    #[inline]
    fn around(cells: u32) -> u32 {
        cells << SIDE | cells >> SIDE | (cells & !Self::RIGHT_COLUMN) << 1 | (cells & !Self::LEFT_COLUMN) >> 1
    }

    /// The cells that the blank can reach from `region` without moving a tile on `taken`.
    #[inline]
    fn flood(mut region: u32, taken: u32) -> u32 {
        loop {
            let grown = region | Self::around(region) & Self::ALL & !taken;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    fn fill(table: &mut [u8], group: &[u8], count: &mut impl FnMut(u64) -> bool) -> Option<()> {
        const NODES_BETWEEN_REPORTS: usize = 1 << 14;
        let goal = group.iter().rev().fold(0, |index, &tile| index * Self::CELLS + u32::from(tile - 1));
        let homes = group.iter().fold(0, |homes, &tile| homes | 1 << (tile - 1));
        // For each placement, the cells on which the blank has been.
        let mut seen = vec![0_u32; table.len()];
        seen[goal as usize] = Self::flood(1 << (Self::CELLS - 1), homes);
        let (mut layer, mut next) = (vec![(goal, seen[goal as usize], homes)], Vec::new());
        let (mut moves, mut found) = (0, 1);
        while !layer.is_empty() {
            moves += 1;
            for nodes in layer.chunks(NODES_BETWEEN_REPORTS) {
                for &(index, region, taken) in nodes {
                    let (mut digits, mut place_value) = (index, 1);
                    for _ in group {
                        let from = digits % Self::CELLS;
                        let mut targets = Self::around(1 << from) & region;
                        while targets != 0 {
                            let to = targets.trailing_zeros();
                            targets &= targets - 1;
                            let child = index + to * place_value - from * place_value;
                            let seen = &mut seen[child as usize];
                            if *seen >> from & 1 == 0 {
                                if *seen == 0 {
                                    table[child as usize] = moves;
                                    found += 1;
                                }
                                let taken = taken ^ (1 << from | 1 << to);
                                let region = Self::flood(1 << from, taken);
                                *seen |= region;
                                next.push((child, region, taken));
                            }
                        }
                        digits /= Self::CELLS;
                        place_value *= Self::CELLS;
                    }
                }
                count(std::mem::take(&mut found)).then_some(())?;
            }
            std::mem::swap(&mut layer, &mut next);
            next.clear();
        }
        Some(())
    }
}
