//! What an agent says of its search as a whole, so that views can show it without knowing the game.

use serde::{Deserialize, Serialize};

use crate::search::window::Pruning;

/// Which node of a frontier is expanded next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Order {
    Oldest,
    Newest,
    LeastG,
    LeastH,
    LeastF,
}

/// What a tree's record holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Form {
    /// Each node, as the search came to it.
    #[default]
    Search,
    /// The same, but the root's children are rounds that each begin at the root again, as in IDA*.
    Rounds,
    /// Only the line that was found. A beam or an annealing passes through too many states to keep.
    Plan,
    /// The tree as it stood in the end, in a single step. Its search did not go depth first.
    Result,
}

/// How a node's position is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Positions {
    /// The board stays as it is, and the node is marked on its cell.
    Cells,
    /// The board shows what the node's moves lead to, and each of them is a tick.
    #[default]
    Ticks,
    /// The same, but each move is one mover's part of a tick.
    Plies,
    /// The board is a drawing of the very tree that is searched.
    Tree,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Style {
    /// A depth-first search of a tree has no frontier, and so no order.
    pub order: Option<Order>,
    pub positions: Positions,
    pub pruning: Pruning,
    pub form: Form,
    /// Whether playing goes through its steps before the move. That suits a search that is made
    /// once, and not on every tick.
    pub is_replayed: bool,
    /// In a game that counts rows from the bottom, the lowest row.
    pub bottom_row: Option<i32>,
    /// The decimals that values have beyond the usual two.
    pub extra_decimals: u8,
}

impl Style {
    pub fn has_rounds(&self) -> bool {
        self.form == Form::Rounds
    }
}

impl Order {
    pub fn uses_estimates(self) -> bool {
        matches!(self, Self::LeastH | Self::LeastF)
    }

    /// The name of the value whose least goes first, if the order goes by one.
    pub fn value_name(self) -> Option<&'static str> {
        match self {
            Self::Oldest | Self::Newest => None,
            Self::LeastG => Some("g"),
            Self::LeastH => Some("h"),
            Self::LeastF => Some("f"),
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Oldest => "the oldest node goes first",
            Self::Newest => "the newest node goes first",
            Self::LeastG => "the least g goes first",
            Self::LeastH => "the least h goes first",
            Self::LeastF => "the least f goes first",
        }
    }
}
