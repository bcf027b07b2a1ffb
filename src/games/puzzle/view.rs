//! How the puzzle looks and is played by hand.

use std::sync::LazyLock;

use super::goal::BLANK_LAST;
use super::tiles::{MOST_CELLS, Tiles};
use super::{Action, Puzzle, State};
use crate::model::text::counted;
use crate::model::{Game, Outcome};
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

/// The tray's rim and the strip above it for the counter and the banner, as parts of the tiles'
/// width.
const RIM: f32 = 0.06;
const HEADER: f32 = 0.12;

/// The centre of a cell.
pub(super) fn centre(board: &Tiles, at: u8) -> Point {
    Point::from(board.cell(at)) + extent(board) * RIM + Point::new(0.0, header(board))
}

fn extent(board: &Tiles) -> Point {
    Point::new(board.width() as f32, board.height() as f32)
}

fn header(board: &Tiles) -> f32 {
    HEADER * board.width().max(3) as f32
}

impl View for Puzzle {
    const LOOK: Look = Look::new(
        "Sliding puzzle",
        "Slide the tiles into order, one at a time, through the one blank cell.",
    )
    .remaining("tiles misplaced").one_remaining("tile misplaced")
    .pace(10.0)
    .controls("Click a tile next to the blank, or slide one with the arrow keys or WASD.")
    .editing(Editing::Text {
        label: "Board",
        help: "Up to 25 tiles row by row, with 0 for the blank. Put / between the rows of a rectangle.",
    });

    const PLAIN_RULES: &'static [(&'static str, &'static str)] =
        &[("size", "auto"), ("scramble", "0")];

    fn size(&self) -> Point {
        extent(&self.start) * (1.0 + 2.0 * RIM) + Point::new(0.0, header(&self.start))
    }

    fn terrain(&self) -> Vec<Piece> {
        let size = extent(&self.start) * (1.0 + 2.0 * RIM);
        let middle = self.size() - size * 0.5;
        let tray = Piece::new(PieceKind::Scenery, 0, Art(TRAY), middle);
        let mut pieces = vec![tray.with_size(size)];
        for at in 0..self.start.tiles().len() as u8 {
            let centre = centre(&self.start, at);
            let well = Piece::new(PieceKind::Scenery, pieces.len(), Art(WELL), centre);
            pieces.push(well.with_layer(1));
        }
        pieces
    }

    fn pieces(&self, State { tiles: board, .. }: &State) -> Vec<Piece> {
        let piece = |(at, tile): (u8, u8)| {
            let art = Art(&TILES[usize::from(tile)][usize::from(tile == self.goal.tiles.tile(at))]);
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
        let header = header(&state.tiles);
        let centre = Point::new(self.size().x / 2.0, header * 0.45);
        let text = counted(state.moves, "move");
        let counter = Mark::text(text, centre, header * 0.42, Ink::Muted);
        Vec::from_iter(self.outcome(state).is_none().then_some(counter))
    }

    fn overlays(&self, state: &State) -> Vec<Overlay> {
        let board = &self.board(state);
        let help = "The rows and columns between each tile and its home. Their sum is the Manhattan distance.";
        let mut distances =
            Overlay::new("Distances from home", Ink::Orange, Glyph::Label, help).hidden();
        for (at, _) in board.placed().filter(|&(at, _)| board.distance(at) > 0) {
            let corner = centre(board, at) + Point::new(0.31, 0.27);
            distances.label(board.distance(at), corner, 0.17);
        }
        let help = "The tile that belongs on each cell.";
        let mut goal = Overlay::new("Goal", Ink::Green, Glyph::Label, help);
        if self.goal.describe() == BLANK_LAST {
            goal = goal.hidden();
        }
        let is_astray = |&(at, tile): &(u8, u8)| ![0, tile].contains(&state.tiles.tile(at));
        for (at, tile) in self.goal.tiles.placed().filter(is_astray) {
            let corner = centre(board, at) + Point::new(0.29, -0.3);
            goal.label(tile, corner, 0.17);
        }
        vec![distances, goal]
    }

    fn hotspots(&self, state: &State) -> Vec<Hotspot> {
        let board = &state.tiles;
        let hotspot = |&(way, at): &(Action, u8)| Hotspot {
            centre: centre(board, at),
            size: Point::square(0.96),
            hint: format!("Slide {}", board.tile(at)),
            click: Click::Play(way.letter()),
        };
        if self.outcome(state).is_some() {
            return Vec::new();
        }
        board.exits().iter().map(hotspot).collect()
    }

    /// An arrow pushes a tile, so the blank goes the other way.
    fn steer(&self, _: &State, key: Key) -> Option<Action> {
        let Key::Arrow(way) = key else { return None };
        Some(way.opposite())
    }

    fn banner(&self, state: &State, _: Outcome) -> String {
        let moves = counted(state.moves, "move");
        match self.optimum() {
            Some(0) => "Solved already".to_owned(),
            Some(optimum) if optimum == state.moves => format!("Solved in {moves}: optimal"),
            Some(optimum) => format!("Solved in {moves}; optimum {optimum}"),
            None => format!("Solved in {moves}"),
        }
    }

    fn map(&self, state: &State) -> Option<String> {
        Some(self.written(state.tiles))
    }
}
