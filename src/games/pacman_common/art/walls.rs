//! Wall tiles that join into rounded outlines, each chosen by its eight neighbours.

use std::sync::LazyLock;

use itertools::Itertools;

use super::actors::sprite;
use super::fixtures::{IsWall, fixture};
use crate::model::{Cell, Direction};
use crate::scene::{Art, Piece, PieceKind, Point};

/// The signs of x and y of a tile's corners, clockwise from the top left.
const CORNERS: [(i32, i32); 4] = [(-1, -1), (1, -1), (1, 1), (-1, 1)];

/// What a quarter of a tile shows, which depends on the three cells that touch its corner.
#[derive(Clone, Copy)]
enum Quarter {
    OuterCorner,
    HorizontalEdge,
    VerticalEdge,
    InnerCorner,
    Solid,
}

impl Quarter {
    const ALL: [Self; 5] = [
        Self::OuterCorner,
        Self::HorizontalEdge,
        Self::VerticalEdge,
        Self::InnerCorner,
        Self::Solid,
    ];

    fn of(cell: Cell, (dx, dy): (i32, i32), is_wall: IsWall<'_>) -> Self {
        let wall_at = |dx, dy| is_wall(Cell::new(cell.x + dx, cell.y + dy));
        match (wall_at(dx, 0), wall_at(0, dy), wall_at(dx, dy)) {
            (false, false, _) => Self::OuterCorner,
            (true, false, _) => Self::HorizontalEdge,
            (false, true, _) => Self::VerticalEdge,
            (true, true, false) => Self::InnerCorner,
            (true, true, true) => Self::Solid,
        }
    }

    /// Path data for the quarter's body and its outline, in a tile from -2 to 2. Both run a little
    /// past the tile's edge, so that no seam shows.
    fn paths(self, (x, y): (i32, i32)) -> (String, String) {
        let (far_x, far_y) = (3 * x, 3 * y);
        let (edge_x, edge_y) = (2 * x, 2 * y);
        let (outwards, inwards) = (i32::from(x == y), i32::from(x != y));
        let (outline, rest) = match self {
            Self::OuterCorner => (format!("{x} 0A1 1 0 0 {outwards} 0 {y}"), "L0 0".to_owned()),
            Self::HorizontalEdge => (format!("{far_x} {y}H0"), format!("V0H{far_x}")),
            Self::VerticalEdge => (format!("{x} {far_y}V0"), format!("H0V{far_y}")),
            Self::InnerCorner => (
                format!("{far_x} {y}H{edge_x}A1 1 0 0 {inwards} {x} {edge_y}V{far_y}"),
                format!("H0V0H{far_x}"),
            ),
            Self::Solid => return (format!("M0 0H{far_x}V{far_y}H0Z"), String::new()),
        };
        (format!("M{outline}{rest}Z"), format!("M{outline}"))
    }
}

/// A tile for each combination of four quarters, indexed by reading them as a number in base 5.
static TILES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let tile = |quarters: Vec<Quarter>| {
        let (body, outline): (String, String) = quarters
            .into_iter()
            .zip(CORNERS)
            .map(|(quarter, corner)| quarter.paths(corner))
            .unzip();
        include_str!("../../../../assets/maze/wall.svg")
            .replace("BODY", &body)
            .replace("OUTLINE", &outline)
    };
    CORNERS
        .iter()
        .map(|_| Quarter::ALL)
        .multi_cartesian_product()
        .map(tile)
        .collect()
});

static DOOR: &str = include_str!("../../../../assets/maze/door.svg");
static UPRIGHT_DOOR: LazyLock<Art> =
    LazyLock::new(|| sprite(&format!(r#"<g transform="rotate(90 50 50)">{DOOR}</g>"#)));

pub(crate) fn wall(cell: Cell, is_wall: IsWall<'_>) -> Piece {
    let quarters = CORNERS
        .iter()
        .map(|&corner| Quarter::of(cell, corner, is_wall));
    let tile = quarters.fold(0, |number, quarter| {
        number * Quarter::ALL.len() + quarter as usize
    });
    fixture(PieceKind::Wall, Art(&TILES[tile]), cell).with_layer(1)
}

/// The house's door, which reaches under the walls at its ends.
pub(crate) fn door(cell: Cell, is_wall: IsWall<'_>) -> Piece {
    let wall_at = |way| u8::from(is_wall(cell.step(way)));
    let walls = |way: Direction| wall_at(way) + wall_at(way.opposite());
    let is_upright = walls(Direction::Up) > walls(Direction::Left);
    let art = if is_upright { *UPRIGHT_DOOR } else { Art(DOOR) };
    fixture(PieceKind::Door, art, cell).with_size(Point::square(1.6))
}
