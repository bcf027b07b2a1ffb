//! Everything that changes in the Berkeley game, and the actions that change it.

use crate::games::pacman_common::maze::{Spot, Spots};
use crate::model::{Cell, Direction, Outcome};

/// The most ghosts in play.
pub(super) const MAX_GHOSTS: usize = 16;

/// What Pac-Man or a ghost does in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// One cell this way, into anything but a wall. North is [`Direction::Up`].
    Move(Direction),
    /// Stays, which Pac-Man may always do.
    Stop,
}

/// North, south, east and west: the order that settles ties.
pub(super) const COMPASS: [Direction; 4] = [
    Direction::Up,
    Direction::Down,
    Direction::Right,
    Direction::Left,
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Ghost {
    /// Its column and its row, in half cells.
    pub halves: [i16; 2],
    /// `None` until it has moved from its start.
    pub heading: Option<Direction>,
    /// The moves for which it is still scared.
    pub scared: u8,
}

impl Ghost {
    pub fn at(cell: Cell) -> Self {
        Self {
            halves: [2 * cell.x as i16, 2 * cell.y as i16],
            ..Self::default()
        }
    }

    /// The nearest cell. Halves round to the east and the north.
    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new(
            (i32::from(self.halves[0]) + 1) / 2,
            i32::from(self.halves[1]) / 2,
        )
    }

    /// The Manhattan distance to `cell`, in half cells.
    #[inline]
    pub fn halves_to(self, cell: Cell) -> u32 {
        Cell::new(self.halves[0].into(), self.halves[1].into())
            .manhattan(Cell::new(2 * cell.x, 2 * cell.y))
    }

    /// Whether it is near enough to `cell` to catch a Pac-Man there, or to be eaten by him.
    #[inline]
    pub fn touches(self, cell: Cell) -> bool {
        self.halves_to(cell) <= 1
    }

    /// The ghost after `action`, at half speed if it is scared. Its timer is left as it is.
    #[inline]
    pub fn advanced(self, action: Action) -> Self {
        let Action::Move(way) = action else {
            return self;
        };
        let (dx, dy) = way.offset();
        let speed = if self.scared > 0 { 1 } else { 2 };
        let [x, y] = self.halves;
        Self {
            halves: [x + speed * dx as i16, y + speed * dy as i16],
            heading: Some(way),
            ..self
        }
    }
}

/// Everything that changes in the Berkeley game. [`Berkeley`](super::Berkeley) has the
/// methods that read it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) pacman: Spot,
    /// His last move, which the rules do not need. It is `None` until he has made one.
    pub(super) heading: Option<Direction>,
    /// The ghosts in play. Entries beyond their number are unused.
    pub(super) ghosts: [Ghost; MAX_GHOSTS],
    pub(super) dots: Spots,
    pub(super) dots_left: u32,
    /// A hash of the set of dots eaten.
    pub(super) eaten: u64,
    pub(super) capsules: Spots,
    pub(super) score: i64,
    pub(super) outcome: Option<Outcome>,
}

impl State {
    pub(super) fn new(
        pacman: Spot,
        ghosts: [Ghost; MAX_GHOSTS],
        dots: Spots,
        capsules: Spots,
    ) -> Self {
        Self {
            pacman,
            heading: None,
            ghosts,
            dots_left: dots.len(),
            dots,
            capsules,
            eaten: 0,
            score: 0,
            outcome: None,
        }
    }

    pub(super) fn facing(&self) -> Direction {
        self.heading.unwrap_or(Direction::Right)
    }

    pub(super) fn dot_spots(&self) -> impl Iterator<Item = Spot> {
        self.dots.iter().map(Spot::at)
    }
}
