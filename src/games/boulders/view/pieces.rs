//! The piece that shows each element. It depends on its cell's four neighbours, and on no other cell.

use super::art;
use crate::games::boulders::{Action, Element, MagicWallState};
use crate::games::cave_common::art::{BUTTERFLY, GLOW_SIZE, MINER};
use crate::games::cave_common::pieces::{
    AVATAR_LAYER, BUTTERFLY_LAYER, CRAB_LAYER, EXIT_LAYER, avatar, dirt, exit, gem, rock, texture,
    walker, wall,
};
use crate::model::{Cell, Direction};
use crate::scene::{Art, Effect, Ink, Motion, Piece, PieceId, PieceKind, Point};

/// Boulders and diamonds pass behind slime and magic walls.
const PERMEABLE_LAYER: u8 = CRAB_LAYER;
const BLAST_LAYER: u8 = AVATAR_LAYER + 1;

/// A cave has fewer cells than this. Each family has as many numbers for its pieces.
const NUMBERS: usize = 1 << 16;

/// The elements that are states of one thing, and so keep one piece: a boulder at rest and
/// falling, or a firefly facing any way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    // The numbers below the first family's are the floor's.
    Dirt = 1,
    Brick,
    Steel,
    MagicWall,
    ExpandingWall,
    Boulder,
    Diamond,
    Firefly,
    Butterfly,
    Amoeba,
    Slime,
    /// With the stages of birth.
    Inbox,
    Exit,
    Player,
    Blast,
}

impl Family {
    pub const ALL: [Self; 15] = [
        Self::Dirt,
        Self::Brick,
        Self::Steel,
        Self::MagicWall,
        Self::ExpandingWall,
        Self::Boulder,
        Self::Diamond,
        Self::Firefly,
        Self::Butterfly,
        Self::Amoeba,
        Self::Slime,
        Self::Inbox,
        Self::Exit,
        Self::Player,
        Self::Blast,
    ];

    /// Space has none.
    pub fn of(element: Element) -> Option<Self> {
        use Element::*;
        Some(match element {
            Space => return None,
            Dirt => Self::Dirt,
            Brick => Self::Brick,
            Steel => Self::Steel,
            MagicWall => Self::MagicWall,
            HorizontalExpandingWall | VerticalExpandingWall | ExpandingWall => Self::ExpandingWall,
            Boulder | FallingBoulder => Self::Boulder,
            Diamond | FallingDiamond => Self::Diamond,
            FireflyUp | FireflyLeft | FireflyDown | FireflyRight => Self::Firefly,
            ButterflyUp | ButterflyLeft | ButterflyDown | ButterflyRight => Self::Butterfly,
            Amoeba => Self::Amoeba,
            Slime => Self::Slime,
            Inbox | Birth1 | Birth2 | Birth3 => Self::Inbox,
            ClosedExit | ClosedHiddenExit | OpenExit | OpenHiddenExit => Self::Exit,
            Player => Self::Player,
            Blast1 | Blast2 | Blast3 | Blast4 | Blast5 | DiamondBlast1 | DiamondBlast2
            | DiamondBlast3 | DiamondBlast4 | DiamondBlast5 => Self::Blast,
        })
    }

    /// The family whose [`Place::id`] this is.
    #[cfg(feature = "ecs")]
    pub fn of_piece(id: PieceId) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|&family| family as usize == id.number() / NUMBERS)
    }

    fn kind(self) -> PieceKind {
        match self {
            Self::Dirt => PieceKind::Dirt,
            Self::Brick | Self::Steel | Self::MagicWall | Self::ExpandingWall => PieceKind::Wall,
            Self::Boulder => PieceKind::Rock,
            Self::Diamond => PieceKind::Gem,
            Self::Firefly | Self::Butterfly => PieceKind::Monster,
            Self::Exit => PieceKind::Exit,
            Self::Player => PieceKind::Avatar,
            Self::Amoeba | Self::Slime | Self::Inbox | Self::Blast => PieceKind::Scenery,
        }
    }
}

/// What the pieces show beyond their elements.
#[derive(Clone, Copy)]
pub struct Moment {
    pub frame: u32,
    pub magic_wall: MagicWallState,
    pub last_action: Action,
}

/// A cell with its surroundings.
pub struct Place {
    pub cell: Cell,
    pub spot: usize,
    /// The number that moves with the thing in it.
    pub number: usize,
    /// In the order of [`Direction::ALL`]. Beyond the cave's edge they are steel.
    pub neighbours: [Element; 4],
}

impl Place {
    /// The id of a piece of `family` here.
    pub fn id(&self, family: Family) -> PieceId {
        use Family::{Boulder, Butterfly, Diamond, Firefly, Player};
        let moves = matches!(family, Boulder | Diamond | Firefly | Butterfly | Player);
        let own = if moves { self.number } else { self.spot };
        PieceId::new(family.kind(), family as usize * NUMBERS + own)
    }

    /// The piece of `element` here. Space has none.
    pub fn piece(&self, element: Element, moment: Moment) -> Option<Piece> {
        let family = Family::of(element)?;
        let (id, cell) = (self.id(family), self.cell);
        let number = id.number();
        let plain = |art: Art| Piece::new(id.kind, number, art, cell).with_layer(EXIT_LAYER);
        let stage = |first: Element| element as usize - first as usize;
        let is_open = |side: Direction| !fills_its_cell(self.neighbours[side as usize]);
        let piece = match family {
            // A tile's sprite grows when it gains a shadow, which must not be drawn as a move.
            Family::Dirt => {
                dirt(number, cell, Direction::ALL.map(is_open)).with_motion(Motion::Jump)
            }
            Family::Brick | Family::Steel => {
                let arts = if family == Family::Brick {
                    *art::BRICK
                } else {
                    *art::STEEL
                };
                wall(number, cell, arts, is_open(Direction::Down)).with_motion(Motion::Jump)
            }
            Family::MagicWall => {
                plain(art::magic_wall(moment.magic_wall, moment.frame)).with_layer(PERMEABLE_LAYER)
            }
            Family::ExpandingWall => {
                plain(art::EXPANDING_WALL[stage(Element::HorizontalExpandingWall)])
            }
            Family::Boulder => self.loose(rock(number, cell.into()), element),
            Family::Diamond => self.loose(gem(number, cell), element),
            Family::Firefly => {
                let frames = &art::FIREFLY[element.facing()? as usize];
                walker(id.kind, number, frames, cell)
                    .with_size(Point::square(GLOW_SIZE))
                    .with_layer(BUTTERFLY_LAYER)
            }
            Family::Butterfly => {
                walker(id.kind, number, &BUTTERFLY, cell).with_layer(BUTTERFLY_LAYER)
            }
            Family::Amoeba => {
                let joined = self.neighbours.map(|next| next == Element::Amoeba);
                plain(art::amoeba(joined, texture(cell)))
            }
            Family::Slime => plain(art::SLIME).with_layer(PERMEABLE_LAYER),
            Family::Inbox if element.is_birth() => plain(art::BIRTH[stage(Element::Birth1)])
                .with_size(Point::square(GLOW_SIZE))
                .with_layer(AVATAR_LAYER),
            Family::Inbox => plain(art::INBOX[moment.frame as usize / 2 % 2]),
            Family::Exit => match element {
                Element::ClosedHiddenExit => plain(art::HIDDEN_EXIT[0]),
                Element::OpenHiddenExit => plain(art::HIDDEN_EXIT[1]),
                _ => exit(number, cell, element == Element::OpenExit),
            },
            Family::Player => return Some(self.miner(number, moment.last_action)),
            Family::Blast => {
                let art = match element.is_diamond_blast() {
                    true => art::DIAMOND_BLAST[stage(Element::DiamondBlast1)],
                    false => art::BLAST[stage(Element::Blast1)],
                };
                // Neighbours overlap, so they need different layers.
                let layer = BLAST_LAYER + (cell.x % 2 + cell.y % 2 * 2) as u8;
                plain(art)
                    .with_size(Point::square(art::BLAST_SIZE))
                    .with_layer(layer)
            }
        };
        Some(Piece {
            facing: element.facing(),
            ..piece
        })
    }

    /// A boulder or diamond, which may be passing through slime or a magic wall.
    fn loose(&self, piece: Piece, element: Element) -> Piece {
        if !element.is_falling() {
            return piece;
        }
        let [above, _, below, _] = self.neighbours;
        Piece {
            is_falling: true,
            motion: match above {
                Element::Slime => Motion::Slide,
                Element::MagicWall => Motion::DropFrom(piece.centre.y - 1.0),
                _ => Motion::Walk,
            },
            leaving: match below {
                Element::MagicWall => Effect::Sparkle(Ink::Pink),
                _ => piece.leaving,
            },
            ..piece
        }
    }

    /// While he does nothing, he faces the audience.
    fn miner(&self, number: usize, last_action: Action) -> Piece {
        match last_action {
            Action::Go(way) => avatar(
                number,
                self.cell,
                way,
                self.neighbours[way as usize] == Element::Dirt,
            ),
            Action::Snap(way) => Piece {
                art: MINER[way as usize].striking,
                ..avatar(number, self.cell, way, false)
            },
            Action::Wait | Action::GiveUp => avatar(number, self.cell, Direction::Down, false),
        }
    }
}

/// Dirt has no crumbling edge towards such an element, and no shadow falls on it.
fn fills_its_cell(element: Element) -> bool {
    use Element::{Brick, ClosedHiddenExit, Dirt, MagicWall, OpenHiddenExit, Steel};
    matches!(
        element,
        Dirt | Brick | Steel | MagicWall | ClosedHiddenExit | OpenHiddenExit
    ) || element.is_expanding_wall()
}
