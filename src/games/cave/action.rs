//! What the avatar can do.

use crate::model::Direction;

/// What the avatar does in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Steps this way if it faces it, and otherwise only turns.
    Go(Direction),
    /// Digs the cell in front.
    Pickaxe,
    /// Nothing.
    Wait,
}

impl Action {
    pub(super) const ALL: [Self; 6] = [
        Self::Go(Direction::Up),
        Self::Go(Direction::Down),
        Self::Go(Direction::Left),
        Self::Go(Direction::Right),
        Self::Pickaxe,
        Self::Wait,
    ];

    /// Every action but the pickaxe, which a search can do without: walking at dirt digs it too.
    pub(super) const WALKING: [Self; 5] = [
        Self::Wait,
        Self::ALL[0],
        Self::ALL[1],
        Self::ALL[2],
        Self::ALL[3],
    ];
}
