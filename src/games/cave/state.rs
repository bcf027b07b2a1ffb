//! The actions, and the state: everything that changes in a cave, packed into one allocation so
//! that a search copies it fast.

use itertools::Itertools;

use super::layout::Spot;
use crate::model::{Direction, MAX_SIDE};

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

/// The height of a cell, in the units that a rock drops in a tick.
pub(super) const UNITS: u32 = 5;

pub(super) const WALL: u8 = 1;
pub(super) const DIRT: u8 = 1 << 1;
pub(super) const GEM: u8 = 1 << 2;
/// With [`GEM`]: the gems here were left by butterflies, whose records count them.
pub(super) const PILE: u8 = 1 << 3;
pub(super) const EXIT: u8 = 1 << 4;
/// A rock covers the cell.
pub(super) const ROCK: u8 = 1 << 5;
/// A rock covers the cell once it has dropped a unit, as every rock tries to on every tick. This is
/// what blocks and crushes.
pub(super) const SHADOW: u8 = 1 << 6;
/// A crab is here. It is set only while crabs and butterflies are checked for meetings.
pub(super) const CRAB: u8 = 1 << 7;
/// What rocks rest on and monsters cannot enter.
pub(super) const SOLID: u8 = WALL | DIRT | GEM;

/// Whether and how the game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fate {
    Playing,
    Escaped,
    Crushed,
    Bitten,
    OutOfTime,
}

/// A monster packed into a word: its spot, above eight bits of flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Monster(pub u32);

impl Monster {
    const HEADING: u32 = 3;
    const CRAB: u32 = 1 << 2;
    const ALIVE: u32 = 1 << 3;
    const GEM: u32 = 1 << 4;

    pub fn new(spot: Spot, is_crab: bool) -> Self {
        Self(Self::ALIVE | if is_crab { Self::CRAB } else { 0 }).moved(spot, Direction::Up)
    }

    #[inline]
    pub fn spot(self) -> Spot {
        (self.0 >> 8) as Spot
    }

    /// The direction that it last drew.
    #[inline]
    pub fn heading(self) -> Direction {
        Direction::ALL[(self.0 & Self::HEADING) as usize]
    }

    #[inline]
    pub fn is_crab(self) -> bool {
        self.0 & Self::CRAB != 0
    }

    #[inline]
    pub fn is_alive(self) -> bool {
        self.0 & Self::ALIVE != 0
    }

    /// Whether it is a butterfly that now lies in its cell as a gem.
    pub fn is_gem(self) -> bool {
        self.0 & Self::GEM != 0
    }

    #[inline]
    pub fn moved(self, spot: Spot, heading: Direction) -> Self {
        Self((spot as u32) << 8 | self.0 & 0xFF & !Self::HEADING | heading as u32)
    }

    pub fn gone(self) -> Self {
        Self(self.0 & !(Self::ALIVE | Self::GEM))
    }

    pub fn turned_to_gem(self) -> Self {
        Self(self.gone().0 | Self::GEM)
    }
}

/// The spot that holds a rock's `top` edge.
#[inline(always)]
pub(super) fn rock_spot(top: u32) -> Spot {
    (top / UNITS) as Spot
}

/// The part of a state whose size does not depend on the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Head {
    /// A bit for each column in which a rock may move. The others are asleep, and are not updated.
    pub awake: [u64; MAX_SIDE / 64],
    pub avatar: u32,
    pub gems: u32,
    pub score: i32,
    pub exits: u32,
    /// The number of the next tick.
    pub tick: u16,
    /// The first tick on which the pickaxe can swing again.
    pub pickaxe_ready: u16,
    pub facing: Direction,
    pub fate: Fate,
}

impl Head {
    /// Whether monsters draw a new direction in this tick.
    #[inline(always)]
    pub fn monsters_draw(&self) -> bool {
        self.tick % 2 == 1
    }
}

/// A cave between two ticks. [`Cave`](super::Cave) has the accessors that need the level.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) head: Head,
    /// A byte of flags for each spot, then the rocks, then the monsters.
    words: Vec<u32>,
    rocks_from: u32,
    monsters_from: u32,
}

/// Mutable borrows of a state's separate arrays.
pub(super) struct Parts<'a> {
    pub head: &'a mut Head,
    pub cells: &'a mut [u8],
    pub rocks: &'a mut [u32],
    pub monsters: &'a mut [u32],
}

impl Clone for State {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            words: self.words.clone(),
            ..*self
        }
    }

    /// Reuses the allocation.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.words.clone_from(&source.words);
        self.head = source.head;
        self.rocks_from = source.rocks_from;
        self.monsters_from = source.monsters_from;
    }
}

impl State {
    pub(super) fn new(
        head: Head,
        cells: &[u8],
        rocks: &[u32],
        monsters: impl Iterator<Item = Monster>,
    ) -> Self {
        let mut words = vec![u32::from_ne_bytes([WALL; 4]); cells.len().div_ceil(4)];
        bytemuck::cast_slice_mut(&mut words)[..cells.len()].copy_from_slice(cells);
        let rocks_from = words.len() as u32;
        words.extend(rocks);
        let monsters_from = words.len() as u32;
        words.extend(monsters.map(|monster| monster.0));
        Self {
            head,
            words,
            rocks_from,
            monsters_from,
        }
    }

    /// How many ticks have been played. Monsters draw a new direction when this is odd.
    pub fn tick(&self) -> u32 {
        self.head.tick.into()
    }

    /// The way the avatar faces.
    pub fn facing(&self) -> Direction {
        self.head.facing
    }

    /// The gems that the avatar holds.
    pub fn gems(&self) -> u32 {
        self.head.gems
    }

    #[inline]
    pub(super) fn avatar(&self) -> Spot {
        self.head.avatar as Spot
    }

    /// The avatar's spot, facing and gems.
    pub(super) fn pose(&self) -> (Spot, Direction, u32) {
        (self.avatar(), self.facing(), self.gems())
    }

    pub(super) fn is_dead(&self) -> bool {
        matches!(self.head.fate, Fate::Crushed | Fate::Bitten)
    }

    /// Whether every rock is known to be at rest.
    #[inline]
    pub(super) fn is_still(&self) -> bool {
        self.head.awake.iter().fold(0, |any, columns| any | columns) == 0
    }

    #[inline]
    pub(super) fn cells(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words[..self.rocks_from as usize])
    }

    /// Whether `spot` has any of `flags`.
    #[inline]
    pub(super) fn has(&self, spot: Spot, flags: u8) -> bool {
        self.cells()[spot] & flags != 0
    }

    /// The spots that have any of `flags`, column by column.
    pub(super) fn spots_with(&self, flags: u8) -> impl Iterator<Item = Spot> {
        self.cells().iter().positions(move |cell| cell & flags != 0)
    }

    /// Each rock's top edge as [`UNITS`] times its spot plus the units that it has dropped into the
    /// next. Rocks never pass each other, so these stay sorted.
    #[inline]
    pub(super) fn rocks(&self) -> &[u32] {
        &self.words[self.rocks_from as usize..self.monsters_from as usize]
    }

    /// The spot that holds each rock's top edge.
    pub(super) fn rock_spots(&self) -> impl Iterator<Item = Spot> {
        self.rocks().iter().copied().map(rock_spot)
    }

    /// Every monster in order, the vanished ones too.
    #[inline]
    pub(super) fn monsters(&self) -> impl Iterator<Item = Monster> + Clone {
        self.words[self.monsters_from as usize..]
            .iter()
            .map(|&record| Monster(record))
    }

    pub(super) fn monster(&self, index: usize) -> Monster {
        Monster(self.words[self.monsters_from as usize + index])
    }

    pub(super) fn living_monsters(&self) -> impl Iterator<Item = Monster> + Clone {
        self.monsters().filter(|monster| monster.is_alive())
    }

    #[inline]
    pub(super) fn has_monster(&self, spot: Spot) -> bool {
        self.living_monsters().any(|monster| monster.spot() == spot)
    }

    /// How many gems lie at `spot`.
    pub(super) fn gems_at(&self, spot: Spot) -> u32 {
        if self.has(spot, PILE) {
            self.monsters()
                .filter(|monster| monster.is_gem() && monster.spot() == spot)
                .count() as u32
        } else {
            self.has(spot, GEM).into()
        }
    }

    /// A copy with only the living monsters that are `wanted`, which makes a search cheaper.
    pub(super) fn with_monsters(&self, mut wanted: impl FnMut(Monster) -> bool) -> Self {
        let kept = self
            .monsters()
            .filter(|&monster| monster.is_gem() || monster.is_alive() && wanted(monster));
        Self::new(self.head, self.cells(), self.rocks(), kept)
    }

    pub(super) fn without_monsters(&self) -> Self {
        self.with_monsters(|_| false)
    }

    #[inline]
    pub(super) fn parts(&mut self) -> Parts<'_> {
        let (rest, monsters) = self.words.split_at_mut(self.monsters_from as usize);
        let (cells, rocks) = rest.split_at_mut(self.rocks_from as usize);
        Parts {
            head: &mut self.head,
            cells: bytemuck::cast_slice_mut(cells),
            rocks,
            monsters,
        }
    }
}
