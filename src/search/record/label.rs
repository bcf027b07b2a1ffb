//! What a record keeps of a state: the move that led to it, and its cell or name. Both are packed, since a
//! record may hold millions.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::model::Cell;

/// An action's letter, or a branch's number, as up to four bytes of text. The default is no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move([u8; 4]);

/// How a node is shown: by the move that leads to it, and by its cell if it has one. The default has
/// neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub(crate) action: Move,
    /// The column and the row, each plus one, so that zeros are no cell. For a name it is the two
    /// halves of its index, with [`NAMED`] added to the high one.
    place: [u16; 2],
}

/// Far past the last row of any board. A separate field would make every node larger.
const NAMED: u16 = 0x8000;

impl Move {
    /// The move with this name, which is cut to four bytes.
    pub fn named(name: &str) -> Self {
        let name = &name[..name.floor_char_boundary(4)];
        let mut bytes = [0; 4];
        bytes[..name.len()].copy_from_slice(name.as_bytes());
        Self(bytes)
    }

    pub(crate) fn name(&self) -> &str {
        str::from_utf8(&self.0)
            .unwrap_or_default()
            .trim_end_matches('\0')
    }

    pub(crate) fn letter(&self) -> Option<char> {
        self.name().parse().ok()
    }
}

impl From<char> for Move {
    fn from(letter: char) -> Self {
        let mut bytes = [0; 4];
        letter.encode_utf8(&mut bytes);
        Self(bytes)
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}

impl Label {
    /// The label of a node that `action` leads to. Give the action's letter.
    pub fn new(action: impl Into<Move>) -> Self {
        Self {
            action: action.into(),
            place: [0; 2],
        }
    }

    /// The same label for a state in which the avatar stands on `cell`.
    #[must_use]
    pub fn on(self, cell: Cell) -> Self {
        let place = [cell.x, cell.y].map(|number| number.wrapping_add(1) as u16);
        Self { place, ..self }
    }

    /// The same label for the state whose name has this index among the
    /// [recorder's names](super::Recorder::set_names), in place of a cell.
    #[must_use]
    pub fn with_name(self, index: usize) -> Self {
        let place = [index as u16, (index >> 16) as u16 | NAMED];
        Self { place, ..self }
    }

    /// What was given to [`Label::with_name`].
    pub fn name_index(self) -> Option<usize> {
        let [low, high] = self.place;
        Some(usize::from(high.checked_sub(NAMED)?) << 16 | usize::from(low))
    }

    pub(crate) fn cell(self) -> Option<Cell> {
        let [x, y] = self.place.map(|number| i32::from(number) - 1);
        (x >= 0 && y >= 0 && self.name_index().is_none()).then_some(Cell::new(x, y))
    }
}
