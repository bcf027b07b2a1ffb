//! How the puzzle looks and is played by hand.

use std::sync::LazyLock;

use super::board::MOST_CELLS;
use super::{Action, Board, Puzzle, State};
use crate::model::Outcome;
use crate::scene::{
    Art, Click, Editing, Glyph, Hotspot, Ink, Key, Look, Mark, Motion, Overlay, Piece, PieceKind,
    Point, View,
};

static TRAY: &str = include_str!("../../../assets/puzzle/tray.svg");
static WELL: &str = include_str!("../../../assets/puzzle/well.svg");

/// By number, a tile that is astray and one that is at home.
static TILES: LazyLock<Vec<[String; 2]>> = LazyLock::new(|| {
    let faces = [
        include_str!("../../../assets/puzzle/tile.svg"),
        include_str!("../../../assets/puzzle/tile-home.svg"),
    ];
    (0..MOST_CELLS)
        .map(|tile| faces.map(|face| face.replace(">00<", &format!(">{tile}<"))))
        .collect()
});

/// The tray's rim and the strip above it for the counter and the banner, as parts of the tiles' width.
const RIM: f32 = 0.06;
const HEADER: f32 = 0.12;

/// The centre of a cell.
pub(super) fn centre(board: &Board, at: u8) -> Point {
    Point::from(board.cell(at)) + Point::new(RIM, RIM + HEADER) * board.side() as f32
}

fn moves_in_words(moves: u32) -> String {
    format!("{moves} {}", if moves == 1 { "move" } else { "moves" })
}

impl View for Puzzle {
    const LOOK: Look = Look::new(
        "Sliding puzzle",
        "Slide the tiles into order, one at a time, through the one blank cell.",
    )
    .remaining("tiles misplaced")
    .pace(10.0)
    .controls("Click a tile next to the blank, or slide one with the arrow keys or WASD.")
    .editing(Editing::Text {
        label: "Board",
        help: "9, 16 or 25 tiles row by row, with 0 for the blank.",
    });

    const PLAIN_RULES: &'static [(&'static str, &'static str)] =
        &[("size", "auto"), ("scramble", "0")];

    fn size(&self) -> Point {
        Point::new(1.0 + 2.0 * RIM, 1.0 + 2.0 * RIM + HEADER) * self.start.side() as f32
    }

    fn terrain(&self) -> Vec<Piece> {
        let size = self.size();
        let middle = Point::new(size.x / 2.0, size.y - size.x / 2.0);
        let tray = Piece::new(PieceKind::Scenery, 0, Art(TRAY), middle);
        let mut pieces = vec![tray.with_size(Point::square(size.x))];
        for at in 0..self.start.tiles().len() as u8 {
            let well = Piece::new(
                PieceKind::Scenery,
                pieces.len(),
                Art(WELL),
                centre(&self.start, at),
            );
            pieces.push(well.with_layer(1));
        }
        pieces
    }

    fn pieces(&self, State { board, .. }: &State) -> Vec<Piece> {
        let piece = |(at, tile): (u8, u8)| {
            let art = Art(&TILES[usize::from(tile)][usize::from(tile == at + 1)]);
            Piece {
                layer: 2,
                motion: Motion::Slide,
                cell: board.cell(at),
                ..Piece::new(PieceKind::Token, tile.into(), art, centre(board, at))
            }
        };
        board.placed().map(piece).collect()
    }

    fn marks(&self, state: &State) -> Vec<Mark> {
        let header = HEADER * state.board.side() as f32;
        let centre = Point::new(self.size().x / 2.0, header * 0.45);
        let counter = Mark::text(
            moves_in_words(state.moves),
            centre,
            header * 0.42,
            Ink::Muted,
        );
        Vec::from_iter((!state.board.is_solved()).then_some(counter))
    }

    fn overlays(&self, State { board, .. }: &State) -> Vec<Overlay> {
        let help = "The rows and columns between each tile and its home. Their sum is the Manhattan distance.";
        let mut distances =
            Overlay::new("Distances from home", Ink::Orange, Glyph::Label, help).hidden();
        for (at, _) in board.placed().filter(|&(at, _)| board.distance(at) > 0) {
            let corner = centre(board, at) + Point::new(0.31, 0.27);
            distances.push(Mark::text(
                board.distance(at).to_string(),
                corner,
                0.17,
                Ink::Orange,
            ));
        }
        vec![distances]
    }

    fn hotspots(&self, State { board, .. }: &State) -> Vec<Hotspot> {
        let hotspot = |&(way, at): &(Action, u8)| Hotspot {
            centre: centre(board, at),
            size: Point::square(0.96),
            hint: format!("Slide {}", board.tile(at)),
            click: Click::Play(way.letter()),
        };
        board
            .exits()
            .iter()
            .filter(|_| !board.is_solved())
            .map(hotspot)
            .collect()
    }

    /// An arrow pushes a tile, so the blank goes the other way.
    fn steer(&self, _: &State, key: Key) -> Option<Action> {
        let Key::Arrow(way) = key else { return None };
        Some(way.opposite())
    }

    fn banner(&self, state: &State, _: Outcome) -> String {
        let moves = moves_in_words(state.moves);
        match self.optimum() {
            Some(0) => "Solved already".to_owned(),
            Some(optimum) if optimum == state.moves => format!("Solved in {moves}: optimal"),
            Some(optimum) => format!("Solved in {moves}; optimum {optimum}"),
            None => format!("Solved in {moves}"),
        }
    }

    fn map(&self, state: &State) -> Option<String> {
        Some(state.board.to_string())
    }
}
