//! Maps written as rows of characters.

use itertools::Itertools;

use crate::model::{Cell, Error};

/// The longest side of a map, in cells.
pub(crate) const MAX_SIDE: usize = 256;

/// A map's rows, without the blank lines around them, their shared indent or white space at their
/// ends.
pub(crate) struct Trimmed<'a> {
    pub rows: Vec<&'a str>,
    blank_lines_before: usize,
    indent: usize,
}

impl<'a> Trimmed<'a> {
    pub fn new(text: &'a str) -> Self {
        let lines: Vec<&str> = text.trim_end().lines().map(str::trim_end).collect();
        let blank_lines_before = lines.iter().take_while(|line| line.is_empty()).count();
        let written = lines.iter().filter(|line| !line.is_empty());
        let indents = written.map(|line| line.len() - line.trim_ascii_start().len());
        let indent = indents.min().unwrap_or(0);
        let rows = lines[blank_lines_before..]
            .iter()
            .map(|line| line.get(indent..).unwrap_or(""))
            .collect();
        Self {
            rows,
            blank_lines_before,
            indent,
        }
    }
}

/// A map's characters, known to be a rectangle within the size limit.
pub(crate) struct TextGrid {
    rows: Vec<Vec<char>>,
    blank_lines_before: usize,
    indent: usize,
}

impl TextGrid {
    /// Reads rows of equal length. Blank lines around the map, white space at line ends and an
    /// indent that all rows share are ignored, so an empty cell in those places must be written as
    /// `empty`.
    pub fn parse(text: &str, empty: char) -> Result<Self, Error> {
        let Trimmed {
            rows: lines,
            blank_lines_before,
            indent,
        } = Trimmed::new(text);
        let widths: Vec<usize> = lines.iter().map(|line| line.chars().count()).collect();
        let widest = *widths
            .iter()
            .max()
            .ok_or_else(|| Error::new("the map is empty; write one row a line").at(1, 1))?;
        if widest > MAX_SIDE || lines.len() > MAX_SIDE {
            let size = format!("{widest} x {}", lines.len());
            let message = format!(
                "the map is {size}, past the limit of {MAX_SIDE} x {MAX_SIDE}; make it smaller"
            );
            return Err(Error::new(message).at(blank_lines_before + 1, 1));
        }
        // Reports the row whose width differs from the most common one, even if it comes first.
        let counts = widths.iter().counts();
        let commonest = widths.iter().rev().max_by_key(|width| counts[width]);
        let usual = commonest.map_or(widest, |&width| width);
        if let Some((row, &width)) = widths.iter().find_position(|&&width| width != usual) {
            let message = format!(
                "this row has {width} cells where others have {usual}; make all rows equally long, \
                 writing `{empty}` for an empty cell at a row's end"
            );
            let column = indent + width.min(usual) + 1;
            return Err(Error::new(message).at(blank_lines_before + row + 1, column));
        }
        Ok(Self {
            rows: lines.iter().map(|line| line.chars().collect()).collect(),
            blank_lines_before,
            indent,
        })
    }

    pub fn width(&self) -> usize {
        self.rows[0].len()
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Every cell with its character, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, char)> {
        cells_of(&self.rows)
    }

    /// An error placed where `cell` stands in the text.
    pub fn error(&self, cell: Cell, message: impl Into<String>) -> Error {
        let line = self.blank_lines_before + cell.y as usize + 1;
        let column = self.indent + cell.x as usize + 1;
        Error::new(message).at(line, column)
    }
}

/// The map that has these rows.
pub(crate) fn text_of(rows: &[Vec<char>]) -> String {
    rows.iter().map(String::from_iter).join("\n")
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_lines_line_ends_and_an_indent_change_nothing() {
        let cells = |text| TextGrid::parse(text, '-').unwrap().cells().collect_vec();
        assert_eq!(cells("\r\n \r\nab  \r\ncd\r\n\r\n"), cells("ab\ncd"));
        assert_eq!(cells("\n\t  b\n\t cd\n"), cells(" b\ncd"));
    }

    #[test]
    fn the_odd_row_is_blamed() {
        let error = TextGrid::parse("\nab\nabc\nabc", '-').err().unwrap();
        let expected = "line 2, column 3: this row has 2 cells";
        assert!(error.to_string().starts_with(expected), "{error}");
    }
}
