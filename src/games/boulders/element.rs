//! What a cell can hold, with each element's letter and its name in BDCFF files.

use crate::model::Direction;

/// The contents of a cell. As in the original game, what a thing is doing is part of its element: a
/// falling boulder differs from a resting one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say all that there is to say")]
pub enum Element {
    Space,
    Dirt,
    Brick,
    Steel,
    MagicWall,
    Boulder,
    Diamond,
    HorizontalExpandingWall,
    VerticalExpandingWall,
    ExpandingWall,
    FallingBoulder,
    FallingDiamond,
    FireflyUp,
    FireflyLeft,
    FireflyDown,
    FireflyRight,
    ButterflyUp,
    ButterflyLeft,
    ButterflyDown,
    ButterflyRight,
    Amoeba,
    Slime,
    /// Where the player appears when the cave hatches.
    Inbox,
    ClosedExit,
    /// Like an exit, but it still looks like steel once it is open.
    ClosedHiddenExit,
    OpenExit,
    OpenHiddenExit,
    /// The first of three frames between an inbox and the player.
    Birth1,
    Birth2,
    Birth3,
    Player,
    /// The first of five frames of an explosion that leaves space.
    Blast1,
    Blast2,
    Blast3,
    Blast4,
    Blast5,
    /// The first of five frames of a butterfly's explosion, which leaves a diamond.
    DiamondBlast1,
    DiamondBlast2,
    DiamondBlast3,
    DiamondBlast4,
    DiamondBlast5,
}

use Element::*;

/// Each element in the order of the enum, with its letter, its cost and its names in BDCFF. The first
/// name is the present one.
const TABLE: [(Element, char, u16, &[&str]); Element::COUNT] = [
    (Space, ' ', 0, &["SPACE"]),
    (Dirt, '.', 0, &["DIRT"]),
    (Brick, 'w', 0, &["WALL"]),
    (Steel, 'W', 0, &["STEELWALL"]),
    (MagicWall, 'M', 0, &["MAGICWALL"]),
    (Boulder, 'r', 156, &["BOULDER"]),
    (Diamond, 'd', 156, &["DIAMOND"]),
    (
        HorizontalExpandingWall,
        'x',
        111,
        &["HEXPANDINGWALL", "HEXPANDING_WALL"],
    ),
    (VerticalExpandingWall, 'v', 111, &["VEXPANDINGWALL"]),
    (ExpandingWall, 'e', 111, &["EXPANDINGWALL"]),
    (FallingBoulder, 'R', 156, &["BOULDERf", "FALLING_BOULDER"]),
    (FallingDiamond, 'D', 156, &["DIAMONDf", "FALLING_DIAMOND"]),
    (FireflyUp, 'o', 384, &["FIREFLYu"]),
    (FireflyLeft, 'Q', 384, &["FIREFLYl"]),
    (FireflyDown, 'q', 384, &["FIREFLYd"]),
    (FireflyRight, 'O', 384, &["FIREFLYr"]),
    (ButterflyUp, 'b', 384, &["BUTTERFLYu"]),
    (ButterflyLeft, 'C', 384, &["BUTTERFLYl"]),
    (ButterflyDown, 'c', 384, &["BUTTERFLYd"]),
    (ButterflyRight, 'B', 384, &["BUTTERFLYr"]),
    (Amoeba, 'a', 260, &["AMOEBA"]),
    (Slime, 's', 211, &["SLIME"]),
    (Inbox, 'P', 0, &["INBOX"]),
    (ClosedExit, 'X', 0, &["OUTBOX"]),
    (ClosedHiddenExit, 'H', 0, &["HIDDENOUTBOX"]),
    (OpenExit, 'Y', 0, &["OUTBOXopen"]),
    (OpenHiddenExit, 'I', 0, &["HIDDENOUTBOXopen"]),
    (Birth1, 'i', 0, &["GUYBIRTH1"]),
    (Birth2, 'j', 0, &["GUYBIRTH2"]),
    (Birth3, 'k', 0, &["GUYBIRTH3"]),
    (Player, '@', 32, &["GUY"]),
    (Blast1, '1', 280, &["EXPLOSION1", "EXPLOSION1S"]),
    (Blast2, '2', 280, &["EXPLOSION2", "EXPLOSION2S"]),
    (Blast3, '3', 280, &["EXPLOSION3", "EXPLOSION3S"]),
    (Blast4, '4', 280, &["EXPLOSION4", "EXPLOSION4S"]),
    (Blast5, '5', 280, &["EXPLOSION5", "EXPLOSION5S"]),
    (DiamondBlast1, '6', 280, &["DIAMONDBIRTH1", "EXPLOSION1D"]),
    (DiamondBlast2, '7', 280, &["DIAMONDBIRTH2", "EXPLOSION2D"]),
    (DiamondBlast3, '8', 280, &["DIAMONDBIRTH3", "EXPLOSION3D"]),
    (DiamondBlast4, '9', 280, &["DIAMONDBIRTH4", "EXPLOSION4D"]),
    (DiamondBlast5, '0', 280, &["DIAMONDBIRTH5", "EXPLOSION5D"]),
];

impl Element {
    pub(super) const COUNT: usize = DiamondBlast5 as usize + 1;

    /// Every element.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|row| row.0)
    }

    /// Its letter in a state's map. This is BDCFF's letter, for the elements that have one there.
    pub fn letter(self) -> char {
        TABLE[self as usize].1
    }

    /// The element that has this [letter](Element::letter).
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::all().find(|element| element.letter() == letter)
    }

    /// Whether BDCFF knows its letter without a line in `[mapcodes]`.
    pub(super) fn has_built_in_letter(self) -> bool {
        self as u8 <= ClosedHiddenExit as u8
    }

    pub(super) fn bdcff_name(self) -> &'static str {
        TABLE[self as usize].3[0]
    }

    pub(super) fn from_bdcff_name(name: &str) -> Option<Self> {
        let is_named = |known: &&str| known.eq_ignore_ascii_case(name);
        let row = TABLE.iter().find(|row| row.3.iter().any(is_named));
        row.map(|row| row.0)
    }

    /// The microseconds that the original machine spent on it in a scan. They slow the clock's
    /// frames, so they are part of the rules.
    #[inline]
    pub(super) fn cost(self) -> u32 {
        TABLE[self as usize].2.into()
    }

    /// The firefly that faces this way.
    #[inline]
    pub fn firefly(facing: Direction) -> Self {
        [FireflyUp, FireflyLeft, FireflyDown, FireflyRight][facing as usize]
    }

    /// The butterfly that faces this way.
    #[inline]
    pub fn butterfly(facing: Direction) -> Self {
        [ButterflyUp, ButterflyLeft, ButterflyDown, ButterflyRight][facing as usize]
    }

    /// The way that it faces, if it is a fly.
    #[inline]
    pub fn facing(self) -> Option<Direction> {
        let index = (self as usize).wrapping_sub(FireflyUp as usize);
        self.is_fly().then(|| Direction::ALL[index % 4])
    }

    /// Whether it is a firefly or a butterfly.
    #[inline]
    pub fn is_fly(self) -> bool {
        self.is_between(FireflyUp, ButterflyRight)
    }

    /// Whether it is a firefly, facing any way.
    #[inline]
    pub fn is_firefly(self) -> bool {
        self.is_between(FireflyUp, FireflyRight)
    }

    /// Whether it is a butterfly, facing any way.
    #[inline]
    pub fn is_butterfly(self) -> bool {
        self.is_between(ButterflyUp, ButterflyRight)
    }

    /// Whether it is a boulder, resting or falling.
    #[inline]
    pub fn is_boulder(self) -> bool {
        matches!(self, Boulder | FallingBoulder)
    }

    /// Whether it is a diamond, resting or falling.
    #[inline]
    pub fn is_diamond(self) -> bool {
        matches!(self, Diamond | FallingDiamond)
    }

    /// Whether it is a falling boulder or diamond.
    #[inline]
    pub fn is_falling(self) -> bool {
        matches!(self, FallingBoulder | FallingDiamond)
    }

    /// Whether boulders and diamonds roll off it.
    #[inline]
    pub fn is_rounded(self) -> bool {
        matches!(self, Brick | Boulder | Diamond)
    }

    /// Whether it is an exit: open or closed, plain or hidden.
    #[inline]
    pub fn is_exit(self) -> bool {
        self.is_between(ClosedExit, OpenHiddenExit)
    }

    /// Eight cells as one number, so that they are compared or hashed at once.
    #[inline(always)]
    pub(super) fn as_word(cells: &[Self; 8]) -> u64 {
        let byte = |index: usize| cells[index] as u8;
        u64::from_le_bytes([
            byte(0),
            byte(1),
            byte(2),
            byte(3),
            byte(4),
            byte(5),
            byte(6),
            byte(7),
        ])
    }

    /// Whether the player can step into it without pushing.
    #[inline]
    pub(super) fn is_walkable(self) -> bool {
        matches!(self, Space | Dirt | Diamond) || self.is_open_exit()
    }

    /// Whether a boulder that is pushed this `way` has room to move into it.
    #[inline]
    pub(super) fn admits_push(self, way: Direction) -> bool {
        matches!(way, Direction::Left | Direction::Right) && self == Space
    }

    /// Whether it is an open exit, plain or hidden.
    #[inline]
    pub fn is_open_exit(self) -> bool {
        matches!(self, OpenExit | OpenHiddenExit)
    }

    /// Whether it is an expanding wall of any direction.
    #[inline]
    pub fn is_expanding_wall(self) -> bool {
        self.is_between(HorizontalExpandingWall, ExpandingWall)
    }

    /// Whether it is one of the stages between an inbox and the player.
    #[inline]
    pub fn is_birth(self) -> bool {
        self.is_between(Birth1, Birth3)
    }

    /// Whether it is the player, or will become him: an inbox or a stage of his birth.
    #[inline]
    pub fn is_or_becomes_player(self) -> bool {
        matches!(self, Player | Inbox) || self.is_birth()
    }

    /// Whether it is a stage of an explosion of either kind.
    #[inline]
    pub fn is_blast(self) -> bool {
        self.is_between(Blast1, DiamondBlast5)
    }

    /// Whether it is a stage of an explosion that leaves a diamond.
    #[inline]
    pub fn is_diamond_blast(self) -> bool {
        self.is_between(DiamondBlast1, DiamondBlast5)
    }

    /// Whether it can act only after one of its neighbours has changed.
    #[inline]
    pub(super) fn waits_for_neighbours(self) -> bool {
        self.is_between(Boulder, ExpandingWall)
    }

    /// What a stage of a birth or a blast becomes in the next frame.
    #[inline]
    pub(super) fn next_stage(self) -> Self {
        match self {
            Blast5 => Space,
            DiamondBlast5 => Diamond,
            _ => TABLE[self as usize + 1].0,
        }
    }

    #[inline]
    fn is_between(self, first: Self, last: Self) -> bool {
        (first as u8..=last as u8).contains(&(self as u8))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_element_is_found_by_its_number_its_letter_and_its_name() {
        for (index, element) in Element::all().enumerate() {
            assert_eq!(element as usize, index);
            assert_eq!(Element::from_letter(element.letter()), Some(element));
            let name = element.bdcff_name().to_lowercase();
            assert_eq!(Element::from_bdcff_name(&name), Some(element));
        }
    }
}
