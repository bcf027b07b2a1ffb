//! The editor's brushes, and the picture of a map that is being drawn.

use super::art;
use super::pieces::{Moment, Place};
use crate::games::boulders::{Action, Element, MagicWallState};
use crate::games::cave_common::pieces::floor;
use crate::model::Direction;
use crate::model::text::grid::{cells_of, letter_at};
use crate::scene::{Brush, Piece, PieceKind};

/// Each has its element's letter. The later stages of a birth or a blast have none.
pub const BRUSHES: &[Brush] = &[
    Brush::new('W', "Steel wall"),
    Brush::new(' ', "Space"),
    Brush::new('.', "Dirt"),
    Brush::new('w', "Brick wall"),
    Brush::new('r', "Boulder"),
    Brush::new('d', "Diamond"),
    Brush::new('P', "Inbox"),
    Brush::new('X', "Exit"),
    Brush::new('Q', "Firefly facing left"),
    Brush::new('o', "Firefly facing up"),
    Brush::new('O', "Firefly facing right"),
    Brush::new('q', "Firefly facing down"),
    Brush::new('C', "Butterfly facing left"),
    Brush::new('b', "Butterfly facing up"),
    Brush::new('B', "Butterfly facing right"),
    Brush::new('c', "Butterfly facing down"),
    Brush::new('a', "Amoeba"),
    Brush::new('s', "Slime"),
    Brush::new('M', "Magic wall"),
    Brush::new('x', "Horizontal expanding wall"),
    Brush::new('v', "Vertical expanding wall"),
    Brush::new('e', "Expanding wall"),
    Brush::new('R', "Falling boulder"),
    Brush::new('D', "Falling diamond"),
    Brush::new('H', "Hidden exit"),
    Brush::new('Y', "Open exit"),
    Brush::new('I', "Open hidden exit"),
    Brush::new('@', "Hatched player"),
    Brush::new('i', "Birth"),
    Brush::new('1', "Blast"),
    Brush::new('6', "Diamond blast"),
];

pub fn sketch(rows: &[Vec<char>]) -> Vec<Piece> {
    let moment = Moment {
        frame: 0,
        magic_wall: MagicWallState::Dormant,
        last_action: Action::Wait,
    };
    let element_at = |cell| {
        letter_at(rows, cell)
            .and_then(Element::from_letter)
            .unwrap_or(Element::Steel)
    };
    let mut pieces = Vec::new();
    for (spot, (cell, _)) in cells_of(rows).enumerate() {
        let element = element_at(cell);
        let neighbours = Direction::ALL.map(|side| element_at(cell.step(side)));
        let place = Place {
            cell,
            spot,
            number: spot,
            neighbours,
        };
        pieces.push(floor(spot, cell));
        pieces.extend(place.piece(element, moment));
        // In play its motion shows this.
        if let Some(heading) = element
            .facing()
            .or(element.is_falling().then_some(Direction::Down))
        {
            let arrow = Piece::new(PieceKind::Token, spot, art::HEADING[heading as usize], cell);
            pieces.push(arrow.with_layer(u8::MAX));
        }
    }
    pieces
}
