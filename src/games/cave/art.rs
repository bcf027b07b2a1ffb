//! The cave's sprites: files from `assets/cave`, and the variants that are generated from them.

use std::sync::LazyLock;

use itertools::Itertools;

use crate::model::{Chance, Dice, Direction};
use crate::scene::Art;

pub(super) static FLOOR: Art = Art(include_str!("../../../assets/cave/floor.svg"));
pub(super) static FLAT_FLOOR: Art = Art(include_str!("../../../assets/cave/flat-floor.svg"));
pub(super) static WALL: Art = Art(include_str!("../../../assets/cave/wall.svg"));
pub(super) static ROCK: Art = Art(include_str!("../../../assets/cave/rock.svg"));
pub(super) static GEM: Art = Art(include_str!("../../../assets/cave/gem.svg"));
pub(super) static EXIT_CLOSED: Art = Art(include_str!("../../../assets/cave/exit-closed.svg"));
pub(super) static EXIT_OPEN: Art = Art(include_str!("../../../assets/cave/exit-open.svg"));

/// A sprite at rest, then the frames that it shows while it moves.
pub(super) type Walker = [Art; 3];

pub(super) static CRAB: LazyLock<Walker> = LazyLock::new(|| {
    let crab = include_str!("../../../assets/cave/crab.svg");
    [
        Art(crab),
        kept(transformed(crab, "rotate(-7 32 40)")),
        kept(transformed(crab, "rotate(7 32 40)")),
    ]
});

pub(super) static BUTTERFLY: LazyLock<Walker> = LazyLock::new(|| {
    let butterfly = include_str!("../../../assets/cave/butterfly.svg");
    [
        Art(butterfly),
        kept(transformed(butterfly, "matrix(.6 0 0 1 12.8 0)")),
        Art(butterfly),
    ]
});

/// The miner as he faces each [`Direction`].
pub(super) static MINER: LazyLock<[Walker; 4]> = LazyLock::new(|| {
    let up = include_str!("../../../assets/cave/miner-up.svg");
    let down = include_str!("../../../assets/cave/miner-down.svg");
    let right = include_str!("../../../assets/cave/miner-side.svg");
    let left = transformed(right, "matrix(-1 0 0 1 64 0)");
    Direction::ALL.map(|facing| {
        let (standing, lift) = match facing {
            Direction::Up => (up, "translate(0 -4)"),
            Direction::Down => (down, "translate(0 -4)"),
            Direction::Left => (&*left, "rotate(-32 30 46)"),
            Direction::Right => (right, "rotate(-32 30 46)"),
        };
        let lifting =
            |leg| standing.replace(&format!(r#"id="{leg}""#), &format!(r#"transform="{lift}""#));
        [standing.into(), lifting("front-leg"), lifting("back-leg")].map(kept)
    })
});

const DIRT_TEXTURES: usize = 4;

/// Dirt that crumbles on the sides that are `open`, given in the order of [`Direction::ALL`]. Any
/// `texture` will do; it keeps neighbouring tiles from looking alike.
pub(super) fn dirt(open: [bool; 4], texture: usize) -> Art {
    static FAMILY: LazyLock<Vec<Art>> = LazyLock::new(|| {
        (0..16 * DIRT_TEXTURES)
            .map(|index| kept(draw_dirt(index % 16, index / 16)))
            .collect()
    });
    let sides: usize = (0..4).map(|side| usize::from(open[side]) << side).sum();
    FAMILY[texture % DIRT_TEXTURES * 16 + sides]
}

fn draw_dirt(sides: usize, texture: usize) -> String {
    let dice = &mut Dice::new(texture as i64);
    let specks = (0..16).map(|index| {
        let x = 9 + index % 4 * 13 + dice.below(9);
        let y = 9 + index / 4 * 13 + dice.below(9);
        let (colour, size) = dice.pick(&[
            ("#63401f", 2.6),
            ("#684323", 1.7),
            ("#96693a", 2.2),
            ("#a87c49", 1.3),
            ("#704826", 4.2),
        ]);
        format!(
            r#"<ellipse cx="{x}" cy="{y}" rx="{size}" ry="{}" fill="{colour}"/>"#,
            size * 0.7
        )
    });
    let specks: String = specks.collect();

    // The outline runs anticlockwise from the top right corner. Each side is the top one, turned.
    let is_open = |side: usize| sides >> (side % 4) & 1 == 1;
    let mut outline = Vec::new();
    let mut rim = String::new();
    for side in 0..4 {
        let place = |(x, y): (u32, u32)| (0..side).fold((x, y), |(x, y), _| (y, 64 - x));
        let points = if is_open(side) {
            let first = if is_open(side + 3) {
                [(60, 5), (55, 2)]
            } else {
                [(64, 2), (57, 3)]
            };
            let last = if is_open(side + 1) {
                [(10, 2), (5, 4)]
            } else {
                [(7, 3), (0, 2)]
            };
            let bumps = [48, 40, 32, 24, 16].map(|x| (x, 1 + dice.below(4)));
            [&first[..], &bumps, &last].concat()
        } else {
            vec![
                (if is_open(side + 3) { 62 } else { 64 }, 0),
                (if is_open(side + 1) { 2 } else { 0 }, 0),
            ]
        };
        let points = points
            .into_iter()
            .map(place)
            .map(|(x, y)| format!("{x},{y}"))
            .join(" ");
        if is_open(side) {
            let colour = ["#ab7c45", "#8f6335", "#4f3118", "#5e3b1d"][side];
            rim += &format!(
                r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="3"/>"#
            );
        }
        outline.push(points);
    }
    let outline = outline.join(" ");
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><polygon points="{outline}" fill="#7d532c"/>{specks}{rim}</svg>"##
    )
}

/// `svg` with a transform applied to all that it draws.
fn transformed(svg: &str, transform: &str) -> String {
    svg.replacen('>', &format!(r#"><g transform="{transform}">"#), 1)
        .replace("</svg>", "</g></svg>")
}

/// Leaks `svg` to make it `'static`, so call this only to initialise a static.
fn kept(svg: String) -> Art {
    Art(svg.leak())
}
