//! A state's map as one bitboard for each kind of element.

use std::ops::Index;

use super::bitboard::Bitboard;
use crate::games::boulders::layout::{Layout, Spot};
use crate::games::boulders::{Element, State};
use crate::model::mix;

/// Elements that the heuristic treats alike.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Also a blast that will leave space.
    Space,
    Dirt,
    Boulder,
    FallingBoulder,
    /// Also a blast that will leave one.
    Diamond,
    FallingDiamond,
    Firefly,
    Butterfly,
    Amoeba,
    /// What only a blast removes, and does nothing else of use.
    Wall,
    MagicWall,
    Slime,
    Exit,
    /// Also his inbox and his birth.
    Player,
    Steel,
}

const KINDS: usize = Kind::Steel as usize + 1;

impl Kind {
    fn of(element: Element) -> Self {
        match element {
            Element::Dirt => Self::Dirt,
            Element::Boulder => Self::Boulder,
            Element::FallingBoulder => Self::FallingBoulder,
            Element::FallingDiamond => Self::FallingDiamond,
            Element::Amoeba => Self::Amoeba,
            Element::MagicWall => Self::MagicWall,
            Element::Slime => Self::Slime,
            Element::Steel => Self::Steel,
            _ if element.is_diamond() || element.is_diamond_blast() => Self::Diamond,
            _ if element == Element::Space || element.is_blast() => Self::Space,
            _ if element.is_firefly() => Self::Firefly,
            _ if element.is_butterfly() => Self::Butterfly,
            _ if element.is_exit() => Self::Exit,
            _ if element == Element::Brick || element.is_expanding_wall() => Self::Wall,
            _ => Self::Player,
        }
    }
}

/// States that are evaluated one after another differ in few cells, so the planes are updated and
/// not made anew.
pub struct Planes<const N: usize> {
    boards: [Bitboard<N>; KINDS],
    counts: [i32; KINDS],
    /// The map that the boards show.
    cells: Vec<Element>,
    kinds: [Kind; Element::COUNT],
    bits: Vec<u32>,
    width: usize,
    /// A Zobrist hash of the map.
    pub hash: u64,
    /// Space, and the things that will soon have moved on.
    pub air: Bitboard<N>,
    /// Air, and what the player clears by walking through it.
    pub open: Bitboard<N>,
    /// The boulders that are in his way.
    pub obstacles: Bitboard<N>,
    /// The empty cells from which a thing falls into a magic wall.
    pub chutes: Bitboard<N>,
    /// All diamonds, but for those that are about to do so.
    pub diamonds: Bitboard<N>,
}

impl<const N: usize> Planes<N> {
    pub fn new(layout: &Layout) -> Self {
        let bit =
            |spot| (spot / layout.width * Bitboard::<N>::BITS_PER_ROW + spot % layout.width) as u32;
        let mut planes = Self {
            boards: [Bitboard::EMPTY; KINDS],
            counts: [0; KINDS],
            cells: vec![Element::Steel; layout.spots()],
            kinds: [Kind::Steel; Element::COUNT],
            bits: (0..layout.spots()).map(bit).collect(),
            width: layout.width,
            hash: 0,
            air: Bitboard::EMPTY,
            open: Bitboard::EMPTY,
            obstacles: Bitboard::EMPTY,
            chutes: Bitboard::EMPTY,
            diamonds: Bitboard::EMPTY,
        };
        for element in Element::all() {
            planes.kinds[element as usize] = Kind::of(element);
        }
        for &bit in &planes.bits {
            planes.boards[Kind::Steel as usize].toggle(bit as usize);
        }
        planes
    }

    pub fn update(&mut self, state: &State, fears_falling: bool) {
        let (chunks, rest) = state.cells().as_chunks::<8>();
        for (index, chunk) in chunks.iter().enumerate() {
            let mut changed =
                Element::as_word(chunk) ^ Element::as_word(&self.cells.as_chunks::<8>().0[index]);
            while changed != 0 {
                let offset = changed.trailing_zeros() as usize / 8;
                changed &= !(0xFF << (8 * offset));
                self.set(8 * index + offset, chunk[offset]);
            }
        }
        for (offset, &element) in rest.iter().enumerate() {
            self.set(8 * chunks.len() + offset, element);
        }
        self.combine(fears_falling);
    }

    /// Works out the boards that combine several kinds.
    fn combine(&mut self, fears_falling: bool) {
        let passing = self[Kind::Player] | self.flies() | self[Kind::FallingDiamond];
        self.air = self[Kind::Space] | passing | self[Kind::FallingBoulder];
        self.open = self.air | self[Kind::Dirt] | self[Kind::Diamond];
        self.obstacles = self[Kind::Boulder];
        if fears_falling {
            self.obstacles |= self[Kind::FallingBoulder];
        }
        self.diamonds = self[Kind::Diamond];
        self.chutes = Bitboard::EMPTY;
        if self.count(Kind::MagicWall) > 0 {
            self.chutes = self[Kind::MagicWall].column_above(&(self.air));
            self.diamonds = self.diamonds - self.chutes.up();
        }
        self.diamonds |= self[Kind::FallingDiamond] - self.chutes;
    }

    #[inline]
    fn set(&mut self, spot: Spot, element: Element) {
        let old = std::mem::replace(&mut self.cells[spot], element);
        for (element, change) in [(old, -1), (element, 1)] {
            let kind = self.kinds[element as usize] as usize;
            self.boards[kind].toggle(self.bits[spot] as usize);
            self.counts[kind] += change;
            self.hash ^= mix((spot * Element::COUNT + element as usize) as u64);
        }
    }

    #[inline]
    pub fn count(&self, kind: Kind) -> i32 {
        self.counts[kind as usize]
    }

    #[inline]
    pub fn bit(&self, spot: Spot) -> usize {
        self.bits[spot] as usize
    }

    pub fn spot(&self, bit: usize) -> Spot {
        bit / Bitboard::<N>::BITS_PER_ROW * self.width + bit % Bitboard::<N>::BITS_PER_ROW
    }

    #[inline]
    pub fn flies(&self) -> Bitboard<N> {
        self[Kind::Firefly] | self[Kind::Butterfly]
    }

    /// The cells that only a blast clears.
    #[inline]
    pub fn walls(&self) -> Bitboard<N> {
        self[Kind::Wall] | self[Kind::MagicWall] | self[Kind::Slime] | self[Kind::Amoeba]
    }
}

impl<const N: usize> Index<Kind> for Planes<N> {
    type Output = Bitboard<N>;

    #[inline]
    fn index(&self, kind: Kind) -> &Bitboard<N> {
        &self.boards[kind as usize]
    }
}
