//! Everything that changes in a game of Pac-Man, and the actions that change it.

use crate::games::pacman_common::maze::{Spot, Spots};
use crate::model::{Direction, Outcome};

/// What Pac-Man does in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Turns this way and moves one cell, which must be neither wall nor door.
    Move(Direction),
    /// Stays, which is legal only while he faces a wall or the door.
    Wait,
}

/// Pac-Man or a ghost. It is aligned so that it is copied as one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(4))]
pub(super) struct Actor {
    pub spot: Spot,
    pub facing: Direction,
    pub is_housed: bool,
}

impl Default for Actor {
    fn default() -> Self {
        Self {
            spot: Spot(0),
            facing: Direction::Left,
            is_housed: false,
        }
    }
}

/// Everything that changes in a game of Pac-Man. [`Pacman`](super::Pacman) has the
/// methods that read it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) pacman: Actor,
    /// The maze's ghosts in order. Entries beyond their number are unused.
    pub(super) ghosts: [Actor; 4],
    pub(super) dots: Spots,
    pub(super) dots_left: u32,
    /// A running hash of the dots eaten, in their order.
    pub(super) trail: u64,
    pub(super) steps: u32,
    pub(super) outcome: Option<Outcome>,
}

/// A state's key in RTA*'s table, as Moauro and Matos define it: the actors and the order in which
/// dots were eaten, but not the step number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Identity {
    trail: u64,
    pacman: u32,
    ghosts: [u32; 4],
}

impl Identity {
    /// Where Pac-Man is, provided that he has eaten the same dots as in `state`.
    pub fn spot_if_same_dots(self, state: &State) -> Option<Spot> {
        (self.trail == state.trail).then_some(Spot(self.pacman as u16))
    }

    /// Only where the actors are.
    #[inline]
    pub fn without_trail(self) -> Self {
        Self { trail: 0, ..self }
    }
}

impl State {
    pub(super) fn new(pacman: Spot, ghosts: [Actor; 4], dots: Spots) -> Self {
        let pacman = Actor {
            spot: pacman,
            ..Actor::default()
        };
        Self {
            pacman,
            ghosts,
            dots_left: dots.len(),
            dots,
            trail: 0,
            steps: 0,
            outcome: None,
        }
    }

    #[inline]
    pub(super) fn identity(&self) -> Identity {
        let pack = |actor: Actor| {
            u32::from(actor.spot.0) | (actor.facing as u32) << 16 | u32::from(actor.is_housed) << 24
        };
        Identity {
            trail: self.trail,
            pacman: pack(self.pacman),
            ghosts: self.ghosts.map(pack),
        }
    }

    pub(super) fn dot_spots(&self) -> impl Iterator<Item = Spot> {
        self.dots.iter().map(Spot::at)
    }
}
