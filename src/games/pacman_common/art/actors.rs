//! Pac-Man and the ghosts, in every facing.

use std::sync::LazyLock;

use crate::model::{Cell, Direction, Outcome};
use crate::scene::{Art, Effect, Ink, Motion, Piece, PieceId, PieceKind, Point};

const SIZE: Point = Point::square(1.36);
pub(crate) const PACMAN: PieceId = PieceId::new(PieceKind::Avatar, 0);
const PACMAN_LAYER: u8 = 3;

/// The ghosts' colours, with the ink of the blast in which each leaves.
const GHOST_COLOURS: [(&str, Ink); 4] = [
    ("#F5483F", Ink::Red),
    ("#FA8FD0", Ink::Pink),
    ("#2CCFE8", Ink::Sky),
    ("#FFA538", Ink::Orange),
];
const BODIES: [&str; 2] = [
    include_str!("../../../../assets/maze/ghost-a.svg"),
    include_str!("../../../../assets/maze/ghost-b.svg"),
];

/// A sprite made of `layers`, drawn in a box of 100 x 100. The text is leaked, so call this only to
/// initialise a static.
pub(super) fn sprite(layers: &str) -> Art {
    let svg =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{layers}</svg>"#);
    Art(svg.leak())
}

/// For each facing: the mouth half open, wide, half open and shut.
static MOUTHS: LazyLock<[[Art; 4]; 4]> = LazyLock::new(|| {
    let mouths = [
        include_str!("../../../../assets/maze/pacman-half.svg"),
        include_str!("../../../../assets/maze/pacman-wide.svg"),
        include_str!("../../../../assets/maze/pacman-shut.svg"),
    ];
    [
        "rotate(-90 50 50)",
        "matrix(-1 0 0 1 100 0)",
        "rotate(90 50 50)",
        "scale(1)",
    ]
    .map(|turn| {
        let [half, wide, shut] =
            mouths.map(|mouth| sprite(&format!(r#"<g transform="{turn}">{mouth}</g>"#)));
        [half, wide, half, shut]
    })
});

static CAUGHT: Art = Art(include_str!("../../../../assets/maze/pacman-caught.svg"));

/// For each colour and facing, the two animation frames.
static GHOSTS: LazyLock<[[[Art; 2]; 4]; 4]> = LazyLock::new(|| {
    let eyes = |facing: Direction| {
        let (dx, dy) = facing.offset();
        let eye = |x: i32| {
            let x = x + 4 * dx;
            let y = 42 + 4 * dy;
            let pupil_x = x + 5 * dx;
            let pupil_y = y + 6 * dy;
            format!(
                r##"<ellipse cx="{x}" cy="{y}" rx="11.5" ry="13.5" fill="#FFFFFF"/>
                <circle cx="{pupil_x}" cy="{pupil_y}" r="6.5" fill="#1B2A78"/>"##
            )
        };
        eye(35) + &eye(65)
    };
    GHOST_COLOURS
        .map(|(colour, _)| Direction::ALL.map(|facing| ripples(colour, &eyes(facing), colour)))
});

/// The frames of a scared ghost: blue, and pale for when it is about to recover.
static SCARED: LazyLock<[[Art; 2]; 2]> = LazyLock::new(|| {
    let face = include_str!("../../../../assets/maze/frightened-face.svg");
    [
        ripples("#3350F0", face, "#FFE3C2"),
        ripples("#C9D3F2", face, "#E0382F"),
    ]
});

fn ripples(colour: &str, face: &str, face_colour: &str) -> [Art; 2] {
    BODIES.map(|body| {
        sprite(&format!(
            r#"<g color="{colour}">{body}</g><g color="{face_colour}">{face}</g>"#
        ))
    })
}

pub(crate) fn pacman(cell: Cell, facing: Direction) -> Piece {
    let stride = &MOUTHS[facing as usize];
    let piece = Piece::new(PieceKind::Avatar, 0, stride[0], cell);
    Piece {
        stride,
        size: SIZE,
        layer: PACMAN_LAYER,
        facing: Some(facing),
        ..piece
    }
}

/// Pac-Man in a game. After a loss he is drawn above the ghosts, so that they do not hide him.
pub(crate) fn pacman_in_game(cell: Cell, facing: Direction, outcome: Option<Outcome>) -> Piece {
    if outcome != Some(Outcome::Loss) {
        return pacman(cell, facing);
    }
    Piece {
        size: SIZE,
        layer: u8::MAX,
        ..Piece::new(PieceKind::Avatar, 1, CAUGHT, cell)
    }
}

pub(crate) fn ghost_ink(number: usize) -> Ink {
    GHOST_COLOURS[number % GHOST_COLOURS.len()].1
}

/// Ghost `number`, from 0. Its colour is red, pink, cyan or orange, in turn.
pub(crate) fn ghost(number: usize, centre: Point, facing: Direction) -> Piece {
    let colour = number % GHOST_COLOURS.len();
    let stride = &GHOSTS[colour][facing as usize];
    let layer = (PACMAN_LAYER + 1).saturating_add(number as u8);
    let leaving = Effect::Burst(GHOST_COLOURS[colour].1);
    Piece {
        stride,
        size: SIZE,
        layer,
        leaving,
        facing: Some(facing),
        ..Piece::new(PieceKind::Ghost, number, stride[0], centre)
    }
}

/// `ghost` once it has caught Pac-Man in `cell`. It is drawn above the other ghosts, and if it
/// shares his cell then beside him, on the side that it came from.
pub(crate) fn catcher(ghost: Piece, cell: Cell) -> Piece {
    let pacman = Point::from(cell);
    let ahead = Point::from(cell.step(ghost.facing.unwrap_or(Direction::Up)));
    let is_hidden = (ghost.centre - pacman).length() < 1.0;
    Piece {
        centre: if is_hidden {
            pacman.towards(ahead, -1.0)
        } else {
            ghost.centre
        },
        layer: u8::MAX - 1,
        motion: Motion::Slide,
        ..ghost
    }
}

/// `ghost` while a capsule has scared it.
pub(crate) fn scared(ghost: Piece, is_pale: bool) -> Piece {
    let stride = &SCARED[usize::from(is_pale)];
    Piece {
        art: stride[0],
        stride,
        is_scared: true,
        ..ghost
    }
}
