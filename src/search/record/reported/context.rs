//! What must be known of a game to show a search that was made in it.

use crate::model::Cell;

#[derive(Clone, Copy, Default)]
pub struct Context {
    pub avatar: Option<Cell>,
    /// In a game that is won by reaching one cell.
    pub goal: Option<Cell>,
    pub bottom_row: Option<i32>,
    pub has_two_players: bool,
}
