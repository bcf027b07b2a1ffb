//! Writes a maze in the plainest form that reads back as the same maze.

use itertools::Itertools;

use super::Maze;
use super::grid::{BELOW, Cost, Grid, Moves, RIGHT, STRAIGHT, WALL, number};
use super::reading::AUTO;
use crate::model::{Cell, Level};

/// The rule settings under which a map is read as it stands.
pub(super) const PLAIN_RULES: &[(&str, &str)] = &[
    ("start", AUTO),
    ("goal", AUTO),
    ("wall", AUTO),
    ("floor", AUTO),
    ("measure", AUTO),
];

/// `maze` with the start on `start`. The level has every rule setting that the map needs or that would
/// change it.
pub(super) fn level(maze: &Maze, start: Cell) -> Level {
    let (map, needed) = map_and_rules(maze, start);
    let unused = PLAIN_RULES
        .iter()
        .map(|&(name, value)| (name, value.to_owned()));
    let rules = unused.chain(needed);
    rules.fold(Level::new("", &map), |level, (name, value)| {
        level.with_rule(name, value)
    })
}

/// The same as one text, with the rule settings above the map.
pub(super) fn text(maze: &Maze, start: Cell) -> String {
    let (map, needed) = map_and_rules(maze, start);
    let lines = needed.iter().map(|(name, value)| format!("{name}={value}"));
    lines.chain([map]).join("\n")
}

pub(super) fn symbol(cost: Cost) -> String {
    match cost {
        WALL => "#".to_owned(),
        STRAIGHT => ".".to_owned(),
        _ => number(cost).to_string(),
    }
}

fn map_and_rules(maze: &Maze, start: Cell) -> (String, Vec<(&'static str, String)>) {
    let grid = &maze.grid;
    let mut rules = Vec::new();
    if grid.has_diagonals() {
        rules.push(("moves", "8".to_owned()));
    }
    if grid.moves == Moves::EightCuttingCorners {
        rules.push(("corners", "cut".to_owned()));
    }
    let mut symbols = grid
        .cells()
        .map(|cell| symbol(grid.terrain(cell)))
        .collect_vec();
    for (name, mark, cells) in [("start", "S", &[start][..]), ("goal", "G", &maze.goals)] {
        // A mark would hide a cost, or the other mark.
        if cells.iter().all(|&cell| symbols[grid.index(cell)] == ".") {
            cells
                .iter()
                .for_each(|&cell| symbols[grid.index(cell)] = mark.to_owned());
        } else {
            let mut pairs = cells.iter().map(|cell| format!("{},{}", cell.x, cell.y));
            rules.push((name, pairs.join(" ")));
        }
    }
    let rows = symbols.chunks(grid.width);
    let longest = symbols.iter().map(String::len).max().unwrap_or(1);
    let map = if grid.has_barriers() {
        rules.push(("measure", "cells".to_owned()));
        with_posts(grid, &symbols, longest)
    } else if longest > 1 {
        rows.map(|row| format!("[{}]", row.join(","))).join("\n")
    } else {
        rows.map(|row| row.concat()).join("\n")
    };
    (map, rules)
}

fn with_posts(grid: &Grid, symbols: &[String], width: usize) -> String {
    let (dashes, blanks) = ("-".repeat(width), " ".repeat(width));
    let mut text = format!("+{dashes}").repeat(grid.width) + "+";
    for y in 0..grid.height as i32 {
        let (mut cells, mut below) = ("\n|".to_owned(), "\n+".to_owned());
        for cell in (0..grid.width as i32).map(|x| Cell::new(x, y)) {
            let is_closed = |side, next| grid.has_barrier(cell, side) || !grid.contains(next);
            let symbol = Some(&*symbols[grid.index(cell)]).filter(|symbol| *symbol != ".");
            let right = if is_closed(RIGHT, Cell::new(cell.x + 1, y)) {
                '|'
            } else {
                ' '
            };
            cells += &format!("{:width$}{right}", symbol.unwrap_or_default());
            below += if is_closed(BELOW, Cell::new(cell.x, y + 1)) {
                &dashes
            } else {
                &blanks
            };
            below.push('+');
        }
        text += &(cells + &below);
    }
    text
}
