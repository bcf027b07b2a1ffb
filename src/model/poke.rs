//! Pokes: edits that the user makes to the world between two ticks.

use std::fmt::{self, Display};
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::text::excerpt;
use super::{Cell, Error, Game};

/// A button with which the user changes the board. Each game says what its tools do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tool {
    /// Drops a rock on a cell.
    Rock,
    /// Clears a cell.
    Dig,
    /// Blocks a cell.
    Wall,
    /// Drags something from one cell to another.
    Move,
}

/// One use of a [`Tool`].
///
/// In files it is text, such as `rock 3,4` or `move 1,1 5,2`, with cells counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Poke {
    /// What is done.
    pub tool: Tool,
    /// Where it is done.
    pub cell: Cell,
    /// Where [`Tool::Move`] takes what is in `cell`. For other tools it is `cell` again.
    pub to: Cell,
}

/// A game whose board can be changed in play. Register it with
/// [`Catalog::with_tools`](crate::Catalog::with_tools).
pub trait Pokeable: Game {
    /// Each tool with its tooltip.
    const TOOLS: &'static [(Tool, &'static str)];

    /// Applies `poke`, whose tool is listed and whose cells are on the board, or says why not.
    /// Gives a new level if its fixed facts have changed, such as its walls.
    fn poke(&self, state: &mut Self::State, poke: Poke) -> Result<Option<Self>, &'static str>;
}

impl Tool {
    pub(crate) const ALL: [Self; 4] = [Self::Rock, Self::Dig, Self::Wall, Self::Move];

    /// These words are part of the run file's format.
    pub(crate) fn word(self) -> &'static str {
        ["rock", "dig", "wall", "move"][self as usize]
    }

    pub(crate) fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tool| tool.word() == word)
    }

    /// This tool, used on `cell`.
    pub fn at(self, cell: Cell) -> Poke {
        Poke {
            tool: self,
            cell,
            to: cell,
        }
    }
}

impl Display for Poke {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {},{}", self.tool.word(), self.cell.x, self.cell.y)?;
        if self.tool == Tool::Move {
            write!(f, " {},{}", self.to.x, self.to.y)?;
        }
        Ok(())
    }
}

impl FromStr for Poke {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let cell = |field: &str| {
            let (x, y) = field.split_once(',')?;
            Some(Cell::new(x.parse().ok()?, y.parse().ok()?))
        };
        let mut fields = text.split_whitespace();
        let tool = fields.next().and_then(Tool::named);
        match (tool, &fields.map(cell).collect_vec()[..]) {
            (Some(Tool::Move), &[Some(cell), Some(to)]) => Ok(Self {
                tool: Tool::Move,
                cell,
                to,
            }),
            (Some(tool), &[Some(cell)]) if tool != Tool::Move => Ok(tool.at(cell)),
            _ => Err(Error::new(format!(
                "`{}` is no change such as `rock 3,4`",
                excerpt(text)
            ))),
        }
    }
}

impl From<Poke> for String {
    fn from(poke: Poke) -> Self {
        poke.to_string()
    }
}

impl TryFrom<String> for Poke {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}
