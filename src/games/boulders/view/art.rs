//! The sprites that only this game has: files from `assets/boulders`, and families that code draws.

use std::array;
use std::f32::consts::TAU;
use std::sync::LazyLock;

use itertools::Itertools;

use crate::games::boulders::MagicWallState;
use crate::games::cave_common::art::{
    GEM, MINER, Walker, glowing, kept, transformed, wall_and_overhang,
};
use crate::model::Direction;
use crate::scene::Art;

const STEEL_PLATE: &str = include_str!("../../../../assets/boulders/steel.svg");

pub static SLIME: Art = Art(include_str!("../../../../assets/boulders/slime.svg"));
pub static STEEL: LazyLock<[Art; 2]> = LazyLock::new(|| wall_and_overhang(STEEL_PLATE));
pub static BRICK: LazyLock<[Art; 2]> =
    LazyLock::new(|| wall_and_overhang(include_str!("../../../../assets/boulders/brick.svg")));

/// Closed, then open. Each is steel with the outline of a door, so that an audience can find it.
pub static HIDDEN_EXIT: LazyLock<[Art; 2]> = LazyLock::new(|| {
    ["#1b2130", "#8dffa0"].map(|colour| {
        let door = format!(
            r#"<path d="M16 59V30Q16 12 32 12Q48 12 48 30V59" fill="{colour}" fill-opacity=".3"
            stroke="{colour}" stroke-width="5" stroke-dasharray="10 5"/></svg>"#
        );
        kept(STEEL_PLATE.replace("</svg>", &door))
    })
});

/// With its lamp off, then on.
pub static INBOX: LazyLock<[Art; 2]> = LazyLock::new(|| {
    let inbox = include_str!("../../../../assets/boulders/inbox.svg");
    let lit = inbox.replace(r##"r="6" fill="#8a6a12""##, r##"r="9" fill="#fff""##);
    [Art(inbox), kept(lit)]
});

/// The miner grows out of a light that fades.
pub static BIRTH: LazyLock<[Art; 3]> = LazyLock::new(|| {
    let Art(miner) = MINER[Direction::Down as usize].walking[0];
    [(0.4, 1.0), (0.65, 0.85), (0.9, 0.6)]
        .map(|(size, light)| glowing(&transformed(miner, &scaled(size)), "#fff3b0", light))
});

/// In the order of [`Direction::ALL`]. Each has a glow around it.
pub static FIREFLY: LazyLock<[Walker; 4]> = LazyLock::new(|| {
    let firefly = include_str!("../../../../assets/boulders/firefly.svg");
    let beating = firefly
        .replace(r#"id="left-wing""#, r#"transform="rotate(28 31 22)""#)
        .replace(r#"id="right-wing""#, r#"transform="rotate(-28 33 22)""#);
    Direction::ALL.map(|facing| {
        let [resting, beating] = [firefly, &beating]
            .map(|svg| glowing(&transformed(svg, &turned(facing)), "#ff9a1f", 0.55));
        [resting, beating, resting]
    })
});

/// The editor's sign of the way that a thing is heading, in the order of [`Direction::ALL`].
pub static HEADING: LazyLock<[Art; 4]> = LazyLock::new(|| {
    let arrow = svg(r##"<path d="M32 2L48 22H16Z" fill="#fff" stroke="#000" stroke-width="3"/>"##);
    Direction::ALL.map(|heading| kept(transformed(&arrow, &turned(heading))))
});

/// Horizontal, vertical and both: a block with an arrow for each way that it grows.
pub static EXPANDING_WALL: LazyLock<[Art; 3]> = LazyLock::new(|| {
    use Direction::{Down, Left, Right, Up};
    [&[Left, Right][..], &[Up, Down], &Direction::ALL].map(|ways| {
        let arrows = ways.iter().map(|&way| {
            let turn = turned(way);
            format!(
                r##"<path d="M32 6L44 21H36V33H28V21H20Z" fill="#0c3b3a" transform="{turn}"/>"##
            )
        });
        kept(svg(
            &(block(["#b9f0e2", "#5fbfae", "#25706a"]) + &String::from_iter(arrows))
        ))
    })
});

/// An active wall glitters, so its picture depends on the `frame`.
pub fn magic_wall(state: MagicWallState, frame: u32) -> Art {
    static DORMANT: LazyLock<Art> = LazyLock::new(|| {
        let emblem = star(4, [23.0, 8.0], 0.0, "#cfa6ff");
        kept(svg(&(block(["#9466d6", "#5d32a3", "#311861"]) + &emblem)))
    });
    static ACTIVE: LazyLock<[Art; 3]> = LazyLock::new(|| {
        array::from_fn(|phase| {
            let turn = phase as f32 / 3.0;
            let emblem =
                star(4, [22.0, 9.0], turn + 0.5, "#ffe66b") + &star(4, [30.0, 9.0], turn, "#fff");
            kept(svg(&(block(["#ffc2f5", "#f044d8", "#97209c"]) + &emblem)))
        })
    });
    static SPENT: LazyLock<Art> = LazyLock::new(|| {
        let crack = r##"<path d="M44 4L34 20L40 30L24 44L27 60" fill="none" stroke="#15111c" stroke-width="3"/>"##;
        let emblem = star(4, [23.0, 8.0], 0.0, "#292333") + crack;
        kept(svg(&(block(["#7a7188", "#554d63", "#2f2939"]) + &emblem)))
    });
    match state {
        MagicWallState::Dormant => *DORMANT,
        MagicWallState::Active => ACTIVE[frame as usize % ACTIVE.len()],
        MagicWallState::Spent => *SPENT,
    }
}

/// A blob that runs into its neighbour on each side that is `joined`, given in the order of
/// [`Direction::ALL`]. Any `texture` will do.
pub fn amoeba(joined: [bool; 4], texture: usize) -> Art {
    const NUCLEI: [[(u8, u8, u8); 2]; 3] = [
        [(24, 26, 9), (44, 44, 5)],
        [(40, 24, 7), (22, 43, 6)],
        [(35, 39, 10), (19, 19, 4)],
    ];
    static FAMILY: LazyLock<[[Art; 16]; 3]> = LazyLock::new(|| {
        NUCLEI.map(|nuclei| array::from_fn(|sides| kept(draw_amoeba(sides, nuclei))))
    });
    let sides: usize = (0..4).map(|side| usize::from(joined[side]) << side).sum();
    FAMILY[texture % NUCLEI.len()][sides]
}

fn draw_amoeba(sides: usize, nuclei: [(u8, u8, u8); 2]) -> String {
    // On a joined side the body reaches past the sprite's edge, so its rim is not seen there.
    let [top, left, bottom, right] =
        array::from_fn(|side| if sides >> side & 1 == 1 { -30 } else { 3 });
    let (width, height) = (64 - left - right, 64 - top - bottom);
    let body = format!(
        r##"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="24" fill="#3dbb3a" stroke="#b9f76a" stroke-width="5"/>"##
    );
    let nuclei = nuclei.map(|(x, y, radius)| {
        format!(r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#1d7f2c" stroke="#84e356" stroke-width="3"/>"##)
    });
    svg(&(body + &nuclei.concat()))
}

/// The side of a blast's sprite, in cells. Those of one explosion overlap, and so form one cloud.
pub const BLAST_SIZE: f32 = 1.6;

/// By stage: a flash, a fireball, and then smoke.
pub static BLAST: LazyLock<[Art; 5]> = LazyLock::new(|| {
    let smoke = |radius: f32, opacity: f32| {
        let puffs = [(22, 29), (31, 22), (42, 27), (41, 39), (27, 40)]
            .map(|(x, y)| format!(r#"<circle cx="{x}" cy="{y}" r="{radius}"/>"#));
        format!(
            r##"<g fill="#857d8c" opacity="{opacity}">{}</g>"##,
            puffs.concat()
        )
    };
    [
        burst(22.0, 0.0, ["#ffe66b", "#fff", "#fff"]),
        burst(32.0, 0.3, ["#ff9a1f", "#ffe66b", "#fff"]),
        burst(29.0, 0.7, ["#e8401c", "#ff9a1f", "#ffe66b"]),
        smoke(12.0, 0.75) + &burst(16.0, 0.1, ["#a82814", "#e8401c", "#ff9a1f"]),
        smoke(10.0, 0.4),
    ]
    .map(|body| kept(svg(&body)))
});

/// By stage: a cold flash that shrinks while a diamond grows in it.
pub static DIAMOND_BLAST: LazyLock<[Art; 5]> = LazyLock::new(|| {
    [
        (22.0, 0.0),
        (32.0, 0.0),
        (28.0, 0.25),
        (22.0, 0.42),
        (17.0, 0.56),
    ]
    .map(|(radius, gem)| {
        let flash = burst(radius, gem * 2.0, ["#2f8cf0", "#8ff0ff", "#fff"]);
        kept(svg(&match gem > 0.0 {
            true => flash + &transformed(GEM.0, &scaled(gem)),
            false => flash,
        }))
    })
});

fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">{body}</svg>"#)
}

/// The transform that turns a sprite which faces up.
fn turned(facing: Direction) -> String {
    format!("rotate({} 32 32)", -90 * facing as i32)
}

/// The transform that resizes a sprite about its centre.
fn scaled(factor: f32) -> String {
    format!("translate(32 32) scale({factor}) translate(-32 -32)")
}

/// A bevelled square that fills its cell.
fn block([light, face, dark]: [&str; 3]) -> String {
    format!(
        r#"<rect width="64" height="64" fill="{dark}"/><path d="M1 1h62L1 63z" fill="{light}"/>
        <rect x="5" y="5" width="54" height="54" fill="{face}"/>"#
    )
}

/// `radii` are those of its tips and of the notches between them. A `turn` of 1 brings each tip to
/// the place of the next.
fn star(tips: u8, radii: [f32; 2], turn: f32, colour: &str) -> String {
    let corner = |index: u8| {
        let angle = (f32::from(index) / 2.0 + turn) / f32::from(tips) * TAU;
        let radius = radii[usize::from(index % 2)];
        let [x, y] = [libm::cosf(angle), libm::sinf(angle)].map(|part| 32.0 + radius * part);
        format!("{x:.1},{y:.1}")
    };
    let points = (0..2 * tips).map(corner).join(" ");
    format!(r#"<polygon points="{points}" fill="{colour}"/>"#)
}

/// Three stars within each other, with `colours` from the outermost.
fn burst(radius: f32, turn: f32, colours: [&str; 3]) -> String {
    let shares = [1.0, 0.7, 0.38].into_iter().zip(colours);
    let stars = shares.map(|(share, colour)| {
        star(
            9,
            [radius * share, radius * share * 0.62],
            turn + share,
            colour,
        )
    });
    stars.collect()
}
