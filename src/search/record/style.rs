//! The description of a search as a whole, so that views can show it without knowing the game.

use serde::{Deserialize, Serialize};

use super::label::Label;
use crate::search::window::Pruning;

/// Which node of a frontier is expanded next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// Breadth-first search.
    Oldest,
    /// Depth-first search.
    Newest,
    /// Uniform-cost search.
    LeastG,
    /// Greedy best-first search.
    LeastH,
    /// A*.
    LeastF,
}

/// What a tree's record holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Form {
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
#[non_exhaustive]
pub enum Positions {
    /// The board stays as it is, and the node is marked on its cell.
    Cells,
    /// The board shows what the node's moves lead to, and each of them is a tick.
    #[default]
    Ticks,
    /// The same, but each move is one mover's part of a tick, which the game's
    /// [`View::play_plies`](crate::scene::View::play_plies) plays.
    Plies,
    /// The board is a drawing of the tree that is searched, on which the game's
    /// [`View::search_overlays`](crate::scene::View::search_overlays) draws.
    Tree,
    /// The same for a drawing of a graph, whose nodes have [names](super::Recorder::set_names).
    Graph,
}

/// What kind of search is recorded, and how to show it. The default is a depth-first search whose
/// moves are ticks. Set what differs, and end with `..Style::default()`, since fields may be added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Style {
    /// A depth-first search of a tree has no frontier, and so no order.
    pub order: Option<Order>,
    /// How a node is shown on the board.
    pub positions: Positions,
    /// The root of a tree. With a frontier, the search's first event gives the root.
    pub root: Label,
    /// The rule by which alpha-beta cuts, for the captions.
    pub pruning: Pruning,
    /// What the record of a tree holds.
    pub form: Form,
    /// How many layers under the root are recorded even once the record is full. It is at least 2.
    pub top_layers: u32,
    /// Whether playback animates the search's steps before the move. That suits a search that is
    /// made once, and not on every tick.
    pub is_replayed: bool,
    /// In a game that counts rows from the bottom, the lowest row.
    pub bottom_row: Option<i32>,
    /// The decimals that values have beyond the usual two.
    pub extra_decimals: u8,
}

impl Style {
    pub(crate) fn has_rounds(&self) -> bool {
        self.form == Form::Rounds
    }
}

impl Order {
    pub(crate) fn uses_estimates(self) -> bool {
        matches!(self, Self::LeastH | Self::LeastF)
    }

    /// The name of the value whose least goes first, if the order goes by one.
    pub(crate) fn value_name(self) -> Option<&'static str> {
        match self {
            Self::Oldest | Self::Newest => None,
            Self::LeastG => Some("g"),
            Self::LeastH => Some("h"),
            Self::LeastF => Some("f"),
        }
    }

    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Oldest => "the oldest node goes first",
            Self::Newest => "the newest node goes first",
            Self::LeastG => "the least g goes first",
            Self::LeastH => "the least h goes first",
            Self::LeastF => "the least f goes first",
        }
    }
}
