//! The panels that can be shown beside a board.

use serde::{Deserialize, Serialize};

/// These names are part of the lesson file's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Panel {
    /// Why this move: each action's value, and what the agent says.
    Why,
    /// The frontier or the tree.
    Search,
}
