//! The pieces that show a maze's cells, its barriers and its walker.

use std::sync::LazyLock;

use itertools::Itertools;

use super::Maze;
use super::grid::{BELOW, Cost, Grid, RIGHT, STRAIGHT, WALL, number};
use crate::model::Cell;
use crate::model::text::grid::cells_of;
use crate::scene::{Art, Piece, PieceKind, Point};

static WALL_TILE: Art = Art(include_str!("../../../assets/paths/wall.svg"));
static FLOOR: Art = Art(include_str!("../../../assets/paths/floor.svg"));
static START: Art = Art(include_str!("../../../assets/paths/start.svg"));
static GOAL: Art = Art(include_str!("../../../assets/paths/goal.svg"));
static WALKER: Art = Art(include_str!("../../../assets/paths/walker.svg"));

/// How a cell is drawn: as a wall, as floor (1), or as mud from 2 to 9.
type Shade = u8;
const WALL_SHADE: Shade = 0;

/// The tile for each cost, which shows the number and is darker the more it costs.
static MUD: LazyLock<Vec<String>> = LazyLock::new(|| {
    let tile = include_str!("../../../assets/paths/mud.svg");
    (0..=9)
        .map(|cost| {
            tile.replace(">0<", &format!(">{cost}<"))
                .replace("0.99", &mud_opacity(cost))
        })
        .collect()
});

/// The same without the number.
static BARE_MUD: LazyLock<Vec<String>> = LazyLock::new(|| {
    let bare = |tile: &String| {
        tile.lines()
            .filter(|line| !line.contains("class=\"number\""))
            .join("\n")
    };
    MUD.iter().map(bare).collect()
});

/// By shade, a flat colour that can be stretched over many cells.
static FLAT: LazyLock<Vec<String>> = LazyLock::new(|| {
    let flat = |cost| {
        let paint = match cost {
            WALL_SHADE => r##"fill="#56638a""##.to_owned(),
            1 => r##"fill="#8a93a8" opacity="0.1""##.to_owned(),
            _ => format!(r##"fill="#b9772e" opacity="{}""##, mud_opacity(cost)),
        };
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" {paint}/></svg>"#
        )
    };
    (0..=9).map(flat).collect()
});

fn mud_opacity(cost: u8) -> String {
    format!("0.{}", 14 + 7 * cost)
}

/// A larger maze is drawn in flat blocks, since its cells are too small to show more.
const MOST_TILES: usize = 100 * 100;

/// How much larger than a cell the walker and the path are drawn, to be seen in a large maze.
pub(super) fn magnification(maze: &Maze) -> f32 {
    (maze.grid.width.max(maze.grid.height) as f32 / 50.0).max(1.0)
}

pub(super) fn terrain(maze: &Maze) -> Vec<Piece> {
    let grid = &maze.grid;
    let mut pieces = if grid.area() <= MOST_TILES {
        let mud = if has_digit_costs(grid) {
            &MUD
        } else {
            &BARE_MUD
        };
        let cells = grid.cells().enumerate();
        cells
            .map(|(number, cell)| tile(number, cell, shade(grid, cell), mud))
            .collect()
    } else {
        blocks(grid)
    };
    let size = Point::square(magnification(maze));
    let start = Piece::new(PieceKind::Scenery, grid.area(), START, maze.start);
    pieces.push(start.with_layer(2).with_size(size));
    let goals = maze.goals.iter().enumerate();
    pieces.extend(goals.map(|(number, &goal)| goal_piece(number, goal).with_size(size)));
    pieces.extend(barriers(grid));
    pieces
}

/// A map that is being drawn, and may not load yet.
pub(super) fn sketch(rows: &[Vec<char>]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (cell, letter) in cells_of(rows) {
        let cost = match letter {
            '#' => WALL_SHADE,
            _ => letter.to_digit(10).unwrap_or(1) as u8,
        };
        pieces.push(tile(pieces.len(), cell, cost, &MUD));
        match letter {
            'S' => pieces.push(walker(cell)),
            'G' => pieces.push(goal_piece(pieces.len(), cell)),
            _ => {}
        }
    }
    pieces
}

fn is_digit(cost: Cost) -> bool {
    cost.is_multiple_of(STRAIGHT) && cost <= 9 * STRAIGHT
}

pub(super) fn has_digit_costs(grid: &Grid) -> bool {
    grid.is_uniform() || grid.cells().all(|cell| is_digit(grid.terrain(cell)))
}

/// Costs above 9 share the shades in proportion.
fn shade(grid: &Grid, cell: Cell) -> Shade {
    match grid.terrain(cell) {
        WALL => WALL_SHADE,
        cost if cost <= STRAIGHT => 1,
        cost => (9.0 * number(cost) / number(grid.costliest).max(9.0))
            .round()
            .max(2.0) as Shade,
    }
}

fn kind_of(shade: Shade) -> PieceKind {
    match shade {
        WALL_SHADE => PieceKind::Wall,
        _ => PieceKind::Scenery,
    }
}

fn tile(number: usize, cell: Cell, shade: Shade, mud: &'static [String]) -> Piece {
    let art = match shade {
        WALL_SHADE => WALL_TILE,
        1 => FLOOR,
        _ => Art(&mud[usize::from(shade)]),
    };
    Piece::new(kind_of(shade), number, art, cell)
}

/// A piece for each straight run of barriers, and a frame round them.
fn barriers(grid: &Grid) -> Vec<Piece> {
    const THICKNESS: f32 = 0.16;
    if !grid.has_barriers() {
        return Vec::new();
    }
    let (width, height) = (grid.width as i32, grid.height as i32);
    let mut pieces = Vec::new();
    for (side, lines, length) in [(RIGHT, width, height), (BELOW, height, width)] {
        // Swaps x and y for the lines that run across.
        let turned = |across, along| {
            if side == RIGHT {
                (across, along)
            } else {
                (along, across)
            }
        };
        for line in 0..=lines {
            let is_drawn = |&along: &i32| {
                let (x, y) = turned(line - 1, along);
                line == 0 || line == lines || grid.has_barrier(Cell::new(x, y), side)
            };
            for (_, run) in (0..length)
                .chunk_by(is_drawn)
                .into_iter()
                .filter(|run| run.0)
            {
                let (first, last) = run.minmax().into_option().unwrap_or_default();
                let [from, to] = [first, last + 1].map(|along| turned(line, along));
                let [from, to] = [from, to].map(|(x, y)| Point::new(x as f32, y as f32));
                let (number, art) = (grid.area() + 1 + pieces.len(), Art(&FLAT[0]));
                let piece = Piece::new(PieceKind::Scenery, number, art, (from + to) * 0.5);
                pieces.push(
                    piece
                        .with_size(to - from + Point::square(THICKNESS))
                        .with_layer(2),
                );
            }
        }
    }
    pieces
}

/// The floor as one piece, under a piece for each rectangle of equal cells (greedy meshing).
fn blocks(grid: &Grid) -> Vec<Piece> {
    let block = |number, corner: Cell, width: i32, height: i32, cost: Shade| {
        let size = Point::new(width as f32, height as f32);
        let centre = Point::new(corner.x as f32, corner.y as f32) + size * 0.5;
        let art = Art(&FLAT[usize::from(cost)]);
        Piece::new(kind_of(cost), number, art, centre).with_size(size)
    };
    let floor = block(0, Cell::new(0, 0), grid.width as i32, grid.height as i32, 1);
    let mut is_drawn = grid
        .cells()
        .map(|cell| shade(grid, cell) == 1)
        .collect_vec();
    // Growing it would copy up to a million pieces, and so raise the window's peak memory.
    let mut pieces = Vec::with_capacity(1 + is_drawn.iter().filter(|&&is_drawn| !is_drawn).count());
    pieces.push(floor);
    for corner in grid.cells() {
        if is_drawn[grid.index(corner)] {
            continue;
        }
        let cost = shade(grid, corner);
        let at = |dx, dy| Cell::new(corner.x + dx, corner.y + dy);
        let joins =
            |cell| grid.contains(cell) && shade(grid, cell) == cost && !is_drawn[grid.index(cell)];
        let width = (0..).take_while(|&dx| joins(at(dx, 0))).count() as i32;
        let row_joins = |&dy: &i32| (0..width).all(|dx| joins(at(dx, dy)));
        let height = (0..).take_while(row_joins).count() as i32;
        for (dx, dy) in (0..width).cartesian_product(0..height) {
            is_drawn[grid.index(at(dx, dy))] = true;
        }
        pieces.push(block(pieces.len(), corner, width, height, cost).with_layer(1));
    }
    pieces
}

fn goal_piece(number: usize, cell: Cell) -> Piece {
    Piece::new(PieceKind::Exit, number, GOAL, cell).with_layer(3)
}

pub(super) fn walker(cell: Cell) -> Piece {
    Piece::new(PieceKind::Avatar, 0, WALKER, cell).with_layer(4)
}
