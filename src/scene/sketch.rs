//! Reading the rows of a map that is being drawn.

use crate::model::Cell;

/// The letter in `cell`, unless that is off the map.
pub(crate) fn letter_at(rows: &[Vec<char>], cell: Cell) -> Option<char> {
    let row = rows.get(usize::try_from(cell.y).ok()?)?;
    row.get(usize::try_from(cell.x).ok()?).copied()
}

/// Every cell with its letter, in reading order.
pub(crate) fn cells_of(rows: &[Vec<char>]) -> impl Iterator<Item = (Cell, char)> {
    (0..).zip(rows).flat_map(|(y, row)| {
        (0..)
            .zip(row)
            .map(move |(x, &letter)| (Cell::new(x, y), letter))
    })
}
