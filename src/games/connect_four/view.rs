//! How Connect Four looks and is played by hand.

use super::board::{ROWS, STRIDES, cell_of, four_starts, places};
use super::level::STARTS;
use super::{Action, ConnectFour, State};
use crate::model::Game;
use crate::scene::{
    Art, Click, Editing, Hotspot, Ink, Key, Look, Mark, Motion, Piece, PieceKind, Point, Shape,
    View,
};

static FRAME: Art = Art(include_str!("../../../assets/connect-four/frame.svg"));
static RED: Art = Art(include_str!("../../../assets/connect-four/red.svg"));
static YELLOW: Art = Art(include_str!("../../../assets/connect-four/yellow.svg"));

/// The height of the strip above the frame, which is left for the columns' scores and the banner.
pub(super) const STRIP: f32 = 0.9;
const FRAME_SIZE: Point = Point::new(7.8, 6.7);
/// The top left corner of the cells.
const CORNER: Point = Point::new(0.4, STRIP + 0.1);

pub(super) fn centre((column, row): (u8, u8)) -> Point {
    CORNER + Point::new(f32::from(column) + 0.5, f32::from(ROWS - row) - 0.5)
}

impl View for ConnectFour {
    const LOOK: Look = Look::new(
        "Connect Four",
        "Two players drop discs in turn, and the first with four in a line wins.",
    )
    .remaining("cells free")
    .one_remaining("cell free")
    .pace(1.6)
    .controls("Click a column, or press its number.")
    .inviting_a_person()
    .editing(Editing::Text {
        label: "Moves",
        help: "The columns played from the empty board, such as 4453, or a picture of the board.",
    });
    const PLAIN_RULES: &'static [(&'static str, &'static str)] = &[("opening", "0")];

    fn size(&self) -> Point {
        FRAME_SIZE + Point::new(0.0, STRIP)
    }

    fn terrain(&self) -> Vec<Piece> {
        let centre = FRAME_SIZE * 0.5 + Point::new(0.0, STRIP);
        let frame = Piece::new(PieceKind::Scenery, 0, FRAME, centre);
        vec![frame.with_size(FRAME_SIZE).with_layer(1)]
    }

    fn pieces(&self, state: &State) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for seat in 0..Self::PLAYERS {
            let art = if self.is_red(seat) { RED } else { YELLOW };
            for (column, row) in places(self.discs_of(state, seat)) {
                let number = usize::from(column * ROWS + row);
                pieces.push(Piece {
                    motion: Motion::DropFrom(STRIP / 2.0),
                    cell: cell_of((column, row)),
                    ..Piece::new(PieceKind::Token, number, art, centre((column, row)))
                });
            }
        }
        pieces
    }

    fn marks(&self, state: &State) -> Vec<Mark> {
        let mut marks = Vec::new();
        for stride in STRIDES {
            for (column, row) in places(four_starts(state.board.waiter, stride)) {
                let bits = [0, 1, 2, 3].map(|step| 8 * column + row + step * stride as u8);
                let line = bits.map(|bit| centre((bit / 8, bit % 8)));
                let ring = |centre| Mark::outlined(Shape::disc(centre, 0.43), Ink::Green, 0.1);
                marks.extend(line.map(ring));
                marks.push(Mark::line(line.into(), Ink::Ground, 0.17));
                marks.push(Mark::line(line.into(), Ink::Green, 0.1));
            }
        }
        marks
    }

    fn hotspots(&self, state: &State) -> Vec<Hotspot> {
        let hotspot = |column| Hotspot {
            centre: centre((column, 0)).towards(centre((column, ROWS - 1)), 0.5),
            size: Point::new(1.0, ROWS.into()),
            hint: format!("Drop a disc in column {}", column + 1),
            click: Click::Play(Self::letter(Action(column))),
        };
        let end = self.written(state).len();
        let addition = |column| Hotspot {
            centre: Point::new(centre((column, 0)).x, STRIP / 2.0),
            size: Point::new(1.0, STRIP),
            hint: format!(
                "Set up: add a {} disc, and start from there",
                self.seat_name(self.player(state)).to_lowercase()
            ),
            click: Click::Replace(end..end, (column + self.first_column).to_string()),
        };
        let top_disc = |column| {
            let in_column = places(state.board.waiter).filter(|place| place.0 == column);
            in_column.last().unwrap_or_default()
        };
        let removal = |column| Hotspot {
            centre: centre(top_disc(column)),
            size: Point::square(0.9),
            hint: "Set up: take this disc away, and start from there".to_owned(),
            click: Click::Replace(end - 1..end, String::new()),
        };
        let last_column = state.moves_from(0).bytes().last().map(|digit| digit - b'0');
        let mut hotspots = Vec::from_iter(last_column.map(removal));
        if !state.board.is_over() {
            for column in state.board.open_columns() {
                hotspots.extend([hotspot(column), addition(column)]);
            }
        }
        hotspots
    }

    fn steer(&self, _: &State, key: Key) -> Option<Action> {
        match key {
            Key::Digit(column) => Action::new(column),
            _ => None,
        }
    }

    fn seat_name(&self, seat: usize) -> &'static str {
        if self.is_red(seat) { "Red" } else { "Yellow" }
    }

    fn map(&self, state: &State) -> Option<String> {
        Some(self.written(state))
    }
}

impl ConnectFour {
    pub(super) fn written(&self, state: &State) -> String {
        let moves = state.moves_from(self.first_column);
        if self.overrules_starts {
            format!("{} {moves}", STARTS[usize::from(self.red_starts)])
        } else {
            moves
        }
    }
}
