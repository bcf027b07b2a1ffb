//! A maze as a symbol for each cell, before it is known what the symbols mean.

use itertools::Itertools;

use super::lattice::{Lattice, Row};
use super::rows::placed;
use crate::games::maze::grid::MAX_SIDE;
use crate::model::{Cell, Error};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// A wall is a cell.
    Cells,
    /// A wall is a line between two cells.
    Lines,
    /// Its letters have meanings of their own.
    MovingAi,
}

/// Each symbol is a slice of `text`, so that an error can point at it. A blank is an empty slice.
pub(super) struct Table<'a> {
    text: &'a str,
    /// A short row is followed by floor.
    rows: Vec<Row<'a>>,
    pub width: usize,
    pub form: Form,
    /// As in a [`Lattice`]. Both are empty unless the form is [`Form::Lines`].
    pub barriers: Vec<u8>,
    pub gaps: Vec<Cell>,
}

impl<'a> Table<'a> {
    pub fn new(text: &'a str, rows: Vec<Row<'a>>, form: Form) -> Result<Self, Error> {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        check_size(width, rows.len())?;
        if width == 0 {
            return Err(Error::new("the map is empty; write one row a line").at(1, 1));
        }
        Ok(Self {
            text,
            rows,
            width,
            form,
            barriers: Vec::new(),
            gaps: Vec::new(),
        })
    }

    pub fn of_lines(text: &'a str, lattice: Lattice<'a>) -> Result<Self, Error> {
        Ok(Self {
            barriers: lattice.barriers,
            gaps: lattice.gaps,
            ..Self::new(text, lattice.rows, Form::Lines)?
        })
    }

    /// A table whose cells were separated. Unless it writes floor as nothing, a short row is a slip.
    pub fn listed(text: &'a str, mut rows: Vec<Row<'a>>) -> Result<Self, Error> {
        let has_blanks = rows.iter().flatten().any(|symbol| symbol.is_empty());
        let lengths = rows.iter().map(Vec::len).counts();
        let usual = rows
            .iter()
            .rev()
            .map(Vec::len)
            .max_by_key(|length| lengths[length]);
        let odd = rows
            .iter()
            .find(|row| Some(row.len()) != usual && !row.is_empty());
        if let Some((row, usual)) = odd
            .zip(usual)
            .filter(|_| !has_blanks && !text.contains('\t'))
        {
            let message = format!(
                "this row has {} cells where others have {usual}; make all rows equally long, and \
                 remove whatever is not a row",
                row.len()
            );
            return Err(placed(Error::new(message), text, row[0]));
        }
        for row in &mut rows {
            while row.pop_if(|symbol| symbol.is_empty()).is_some() {}
        }
        remove_numbering(&mut rows);
        Self::new(text, rows, Form::Cells)
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + use<> {
        let width = self.width as i32;
        (0..self.rows.len() as i32).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    pub fn symbols(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().flatten().copied()
    }

    pub fn symbol_at(&self, cell: Cell) -> Option<&'a str> {
        self.rows
            .get(cell.y as usize)?
            .get(cell.x as usize)
            .copied()
    }

    pub fn border(&self) -> impl Iterator<Item = Cell> + use<> {
        let (right, bottom) = (self.width as i32 - 1, self.rows.len() as i32 - 1);
        let is_on_border =
            move |cell: &Cell| [0, right].contains(&cell.x) || [0, bottom].contains(&cell.y);
        self.cells().filter(is_on_border)
    }

    /// Whether the border is all `symbol`, but for an entrance and an exit that are not corners.
    pub fn is_enclosed_by(&self, symbol: &str) -> bool {
        let (right, bottom) = (self.width as i32 - 1, self.rows.len() as i32 - 1);
        let is_corner = |cell: &Cell| [0, right].contains(&cell.x) && [0, bottom].contains(&cell.y);
        let others = self
            .border()
            .filter(|&cell| self.symbol_at(cell) != Some(symbol))
            .collect_vec();
        right.min(bottom) > 1 && others.len() <= 2 && !others.iter().any(is_corner)
    }

    pub fn error_at(&self, symbol: &str, message: impl Into<String>) -> Error {
        placed(Error::new(message), self.text, symbol)
    }
}

pub(super) fn check_size(width: usize, height: usize) -> Result<(), Error> {
    if width <= MAX_SIDE && height <= MAX_SIDE {
        return Ok(());
    }
    let message = format!(
        "the map is {width} x {height}, past the limit of {MAX_SIDE} x {MAX_SIDE}; make it smaller"
    );
    Err(Error::new(message).at(1, 1))
}

/// Removes the numbers of the columns and of the rows. Without the latter, the first row could be
/// costs, so it is removed only from above a matrix of zeros and ones, as pandas writes that.
fn remove_numbering(rows: &mut Vec<Row<'_>>) {
    let counts_from = |first: usize, labels: &[&str]| {
        labels.len() > 1
            && (first..)
                .zip(labels)
                .all(|(index, label)| label.parse() == Ok(index))
    };
    let Some((heading, body)) = rows.split_first() else {
        return;
    };
    let index = body
        .iter()
        .filter_map(|row| row.first().copied())
        .collect_vec();
    let has_index = matches!(heading.split_first(), Some((&"", labels))
        if [0, 1].into_iter().any(|first| counts_from(first, labels) && counts_from(first, &index)));
    let is_cost = |symbol: &&str| symbol.parse().is_ok_and(|cost: f64| cost > 1.0);
    let is_matrix = !body.is_empty() && !body.iter().flatten().any(is_cost);
    if has_index || (is_matrix && heading.len() > 2 && counts_from(0, heading)) {
        rows.remove(0);
        for row in rows.iter_mut().filter(|row| has_index && !row.is_empty()) {
            row.remove(0);
        }
    }
}
