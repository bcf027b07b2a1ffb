//! Everything that changes in play, and the player's actions.

use std::hash::{Hash, Hasher};

use super::Element;
use super::c64_random::C64Random;
use super::layout::Spot;
use crate::model::Direction;

/// What the player does in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Stands still.
    Wait,
    /// Walks, digs, takes a diamond or pushes a boulder.
    Go(Direction),
    /// Does the same to the next cell without moving into it.
    Snap(Direction),
    /// Ends the player's life, when he is trapped.
    GiveUp,
}

/// The state that all the amoeba's cells share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AmoebaState {
    /// It has never had room to grow.
    Asleep,
    /// It grows.
    Awake,
    /// It turns into boulders.
    TooBig,
    /// It turns into diamonds.
    Enclosed,
}

/// The state that all the magic walls share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MagicWallState {
    /// Nothing has fallen on one yet.
    Dormant,
    /// They turn boulders into diamonds, and diamonds into boulders.
    Active,
    /// What falls on them is lost.
    Spent,
}

/// How the player died.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Death {
    /// A boulder fell on him.
    Boulder,
    /// A diamond fell on him.
    Diamond,
    /// A firefly touched him.
    Firefly,
    /// A butterfly touched him.
    Butterfly,
    /// He was too near to another explosion.
    Blast,
    /// He gave up.
    GaveUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fate {
    Playing,
    Escaped,
    Dead,
    OutOfTime,
}

/// The cave after a frame. [`Boulders`](super::Boulders) has more questions to ask of it.
#[derive(Debug)]
pub struct State {
    pub(super) head: Head,
    /// In reading order.
    pub(super) cells: Box<[Element]>,
    /// One entry for every 64 cells. They follow from the cells' history, and change no result.
    pub(super) flags: Box<[Flags]>,
    pub(super) appearance: Appearance,
}

/// The part of a state that is not per cell. Times are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Head {
    pub frame: u32,
    pub score: i64,
    pub diamonds: u32,
    pub quota: i32,
    pub time_left: i64,
    /// In frames or milliseconds, by the cave's scheduling.
    pub until_hatching: i64,
    pub amoeba_slow_time: i64,
    pub magic_wall_time: i64,
    /// The sum of [`Element::cost`] over the rows that are scanned.
    pub total_cost: u32,
    /// Where the player, his birth or his inbox was last seen. Of several, it is the active one.
    pub player: u16,
    pub slime_random: C64Random,
    pub amoeba: AmoebaState,
    pub magic_wall: MagicWallState,
    pub is_amoeba_fast: bool,
    pub is_gate_open: bool,
    pub has_hatched: bool,
    /// Whether the cave has hatched or a player has been seen. Until then he cannot die.
    pub is_live: bool,
    pub scans_without_player: u8,
    pub death: Option<Death>,
    pub fate: Fate,
}

/// A bit for each of 64 cells.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flags {
    /// The cells that the scan must visit. Any other would do nothing.
    pub awake: u64,
    /// The things that have moved or appeared in this scan. Between frames there are none.
    pub marked: u64,
}

/// What only the picture needs. Two states that differ only here are equal.
#[derive(Clone, Debug)]
pub(super) struct Appearance {
    /// A different number for each cell, which moves with the thing in it, so that a falling boulder
    /// stays one piece. It is empty in a copy that was made for a search.
    pub numbers: Box<[u16]>,
    pub last_action: Action,
}

impl State {
    /// The number of frames played.
    pub fn frame(&self) -> u32 {
        self.head.frame
    }

    /// The elements of all cells, in reading order.
    #[inline]
    pub fn cells(&self) -> &[Element] {
        &self.cells
    }

    /// The number of diamonds collected.
    pub fn diamonds(&self) -> u32 {
        self.head.diamonds
    }

    /// Whether enough diamonds have been collected for the exits to open.
    pub fn is_gate_open(&self) -> bool {
        self.head.is_gate_open
    }

    /// The time left, in milliseconds.
    pub fn time_left(&self) -> i64 {
        self.head.time_left
    }

    /// What the amoeba is doing.
    pub fn amoeba(&self) -> AmoebaState {
        self.head.amoeba
    }

    /// What the magic walls are doing.
    pub fn magic_wall(&self) -> MagicWallState {
        self.head.magic_wall
    }

    /// How a player last died. The game goes on for 16 frames after the last one's death.
    pub fn death(&self) -> Option<Death> {
        self.head.death
    }

    /// An equal state of a third the size, for a search to copy. It leaves out what animation needs.
    #[must_use]
    pub fn for_search(&self) -> Self {
        Self {
            head: self.head,
            cells: self.cells.clone(),
            flags: self.flags.clone(),
            appearance: Appearance {
                numbers: Box::new([]),
                last_action: self.appearance.last_action,
            },
        }
    }

    #[inline]
    pub(super) fn player_spot(&self) -> Spot {
        self.head.player.into()
    }

    /// Whether the player has hatched, and is alive.
    #[inline]
    pub(super) fn has_player(&self) -> bool {
        self.cells[self.player_spot()] == Element::Player
    }

    /// The number that tells the thing in `spot` from all others.
    pub(super) fn number(&self, spot: Spot) -> usize {
        self.appearance
            .numbers
            .get(spot)
            .map_or(spot, |&number| number.into())
    }
}

impl Clone for State {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            appearance: self.appearance.clone(),
            ..self.for_search()
        }
    }

    /// This reuses the allocations, which the derived method would not.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.head = source.head;
        self.cells.clone_from(&source.cells);
        self.flags.clone_from(&source.flags);
        self.appearance
            .numbers
            .clone_from(&source.appearance.numbers);
        self.appearance.last_action = source.appearance.last_action;
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.head == other.head && self.cells == other.cells
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.head.hash(hasher);
        // Eight cells at a time are much faster to hash than one.
        let (words, rest) = self.cells.as_chunks::<8>();
        for word in words {
            hasher.write_u64(Element::as_word(word));
        }
        rest.hash(hasher);
    }
}
