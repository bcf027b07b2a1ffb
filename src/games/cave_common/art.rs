//! The shared sprites: files from `assets/cave_common`, and the variants that are generated from them.

use std::sync::LazyLock;

use itertools::Itertools;

use crate::model::{Chance, Dice, Direction};
use crate::scene::Art;

pub(crate) static FLAT_FLOOR: Art = Art(include_str!("../../../assets/cave_common/flat-floor.svg"));
pub(crate) static GLOOM: Art = Art(include_str!("../../../assets/cave_common/gloom.svg"));
pub(crate) static LAMPLIGHT: Art = Art(include_str!("../../../assets/cave_common/lamplight.svg"));
pub(crate) static FALLEN: Art = Art(include_str!("../../../assets/cave_common/miner-fallen.svg"));
pub(crate) static ROCK: Art = Art(include_str!("../../../assets/cave_common/rock.svg"));
pub(crate) const GEM: Art = Art(include_str!("../../../assets/cave_common/gem.svg"));
pub(crate) static EXIT_CLOSED: Art =
    Art(include_str!("../../../assets/cave_common/exit-closed.svg"));

/// The side of a sprite that has a glow around it, in cells.
pub(crate) const GLOW_SIZE: f32 = 2.0;
pub(crate) static GLOWING_GEM: LazyLock<Art> = LazyLock::new(|| glowing(GEM.0, "#35e0ff", 0.4));
pub(crate) static EXIT_OPEN: LazyLock<Art> = LazyLock::new(|| {
    let exit = include_str!("../../../assets/cave_common/exit-open.svg");
    glowing(exit, "#b8ffb0", 0.95)
});

/// `svg` in a glow, as a sprite of [`GLOW_SIZE`].
pub(crate) fn glowing(svg: &str, colour: &str, opacity: f32) -> Art {
    let glow = format!(
        r##"viewBox="-32 -32 128 128"><radialGradient id="glow">
        <stop offset=".25" stop-color="{colour}" stop-opacity="{opacity}"/>
        <stop offset=".6" stop-color="{colour}" stop-opacity="{}"/>
        <stop offset="1" stop-color="{colour}" stop-opacity="0"/></radialGradient>
        <circle cx="32" cy="32" r="64" fill="url(#glow)"/>"##,
        opacity / 4.0
    );
    kept(svg.replacen(r#"viewBox="0 0 64 64">"#, &glow, 1))
}

/// Any `texture` will do; it keeps neighbouring tiles from looking alike.
pub(crate) fn floor(texture: usize) -> Art {
    static FAMILY: LazyLock<[Art; 4]> = LazyLock::new(|| {
        let floor = include_str!("../../../assets/cave_common/floor.svg");
        [0, 90, 180, 270].map(|angle| kept(transformed(floor, &format!("rotate({angle} 32 32)"))))
    });
    FAMILY[texture % FAMILY.len()]
}

/// A wall by itself, and then two cells high, with only its shadow in the lower cell.
pub(crate) fn wall_and_overhang(wall: &'static str) -> [Art; 2] {
    let lower_edge = r##"<path d="M0 57h64v7H0z" fill="#10131c" opacity=".55"/></svg>"##;
    let overhanging = with_shadow(&wall.replace("</svg>", lower_edge), [false; 2]);
    [Art(wall), kept(overhanging)]
}

/// `svg` over a second cell, on which its shadow falls. That narrows at each end that is `open`,
/// given as left and right.
fn with_shadow(svg: &str, open: [bool; 2]) -> String {
    let [left, right] = open.map(|is_open| if is_open { 14 } else { 0 });
    let shadow = format!(
        r##"viewBox="0 0 64 128"><linearGradient id="shadow" x2="0" y2="1">
        <stop stop-opacity=".8"/><stop offset=".45" stop-opacity=".3"/><stop offset="1" stop-opacity="0"/>
        </linearGradient><path d="M{} 56H{}L{} 96H{left}z" fill="url(#shadow)"/>"##,
        left / 4,
        64 - right / 4,
        64 - right
    );
    svg.replacen(r#"viewBox="0 0 64 64">"#, &shadow, 1)
}

/// A sprite at rest, then the frames that it shows while it moves.
pub(crate) type Walker = [Art; 3];

pub(crate) static BUTTERFLY: LazyLock<Walker> = LazyLock::new(|| {
    let butterfly = include_str!("../../../assets/cave_common/butterfly.svg");
    [
        Art(butterfly),
        kept(transformed(butterfly, "matrix(.6 0 0 1 12.8 0)")),
        Art(butterfly),
    ]
});

/// The miner as he faces one way.
pub(crate) struct Miner {
    pub walking: Walker,
    /// With his pickaxe raised, and then swinging it as he steps.
    pub digging: Walker,
    pub striking: Art,
}

/// In the order of [`Direction::ALL`].
pub(crate) static MINER: LazyLock<[Miner; 4]> = LazyLock::new(|| {
    let up = include_str!("../../../assets/cave_common/miner-up.svg");
    let down = include_str!("../../../assets/cave_common/miner-down.svg");
    let right = include_str!("../../../assets/cave_common/miner-side.svg");
    let left = transformed(right, "matrix(-1 0 0 1 64 0)");
    let sideways = ["rotate(-32 30 46)", "rotate(-48 38 47)", "rotate(22 38 47)"];
    Direction::ALL.map(|facing| {
        let (standing, [lift, raise, strike]) = match facing {
            Direction::Up => (
                up,
                [
                    "translate(0 -4)",
                    "rotate(8 16 47)",
                    "translate(4 -14) rotate(30 16 47)",
                ],
            ),
            Direction::Down => (
                down,
                ["translate(0 -4)", "translate(0 -9)", "rotate(-125 48 47)"],
            ),
            Direction::Left => (&*left, sideways),
            Direction::Right => (right, sideways),
        };
        let posed = |parts: &[(&str, &str)]| {
            kept(
                parts
                    .iter()
                    .fold(standing.to_owned(), |svg, (part, transform)| {
                        svg.replace(
                            &format!(r#"id="{part}""#),
                            &format!(r#"transform="{transform}""#),
                        )
                    }),
            )
        };
        let [front_leg, back_leg] = [("front-leg", lift), ("back-leg", lift)];
        let [raised, struck] = [("pickaxe", raise), ("pickaxe", strike)];
        Miner {
            walking: [posed(&[]), posed(&[front_leg]), posed(&[back_leg])],
            digging: [
                posed(&[raised]),
                posed(&[struck, front_leg]),
                posed(&[raised, back_leg]),
            ],
            striking: posed(&[struck]),
        }
    })
});

const DIRT_TEXTURES: usize = 4;

/// Dirt that crumbles on the sides that are `open`, given in the order of [`Direction::ALL`]. Any
/// `texture` will do. If it is open below, it is two cells high, like a wall with a shadow.
pub(crate) fn dirt(open: [bool; 4], texture: usize) -> Art {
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
            // The light comes from the top left, so those rims are bright and the others dark.
            let (colour, width) = [
                ("#c79455", 7),
                ("#9c6c38", 6),
                ("#3d2412", 16),
                ("#54331a", 9),
            ][side];
            rim += &format!(
                r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="square" stroke-linejoin="round"/>"#
            );
        }
        outline.push(points);
    }
    let outline = outline.join(" ");
    let svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">
        <clipPath id="outline"><polygon points="{outline}"/></clipPath>
        <polygon points="{outline}" fill="#7d532c"/>{specks}<g clip-path="url(#outline)">{rim}</g></svg>"##
    );
    if is_open(Direction::Down as usize) {
        with_shadow(
            &svg,
            [Direction::Left, Direction::Right].map(|side| is_open(side as usize)),
        )
    } else {
        svg
    }
}

/// `svg` with a transform applied to all that it draws.
pub(crate) fn transformed(svg: &str, transform: &str) -> String {
    svg.replacen('>', &format!(r#"><g transform="{transform}">"#), 1)
        .replace("</svg>", "</g></svg>")
}

/// Leaks `svg` to make it `'static`, so call this only to initialise a static.
pub(crate) fn kept(svg: String) -> Art {
    Art(svg.leak())
}
