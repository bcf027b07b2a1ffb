//! How the tiles are split into groups, and how large each group's table is.

pub(super) const MOST_GROUPS: usize = 5;

/// The groups for each size. Of the 6-6-3 splits tried on random boards, this one expands the
/// fewest nodes, and larger groups take longer to build than they save on a hundred boards.
pub(super) fn groups(side: usize) -> &'static [&'static [u8]] {
    match side {
        3 => &[&[1, 2, 4, 5], &[3, 6, 7, 8]],
        4 => &[&[1, 5, 6, 9, 10, 13], &[7, 8, 11, 12, 14, 15], &[2, 3, 4]],
        _ => &[
            &[1, 2, 3, 6, 7],
            &[4, 5, 9, 10, 15],
            &[11, 16, 17, 21, 22],
            &[18, 19, 20, 23, 24],
            &[8, 12, 13, 14],
        ],
    }
}

/// A placement's index has a digit for each tile: its cell. Indices with a repeated digit go
/// unused, and in return a move changes an index by one addition.
pub(super) fn table_length(side: usize, group: &[u8]) -> usize {
    (side * side).pow(group.len() as u32)
}
