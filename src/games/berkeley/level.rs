//! From a `.lay` or `.board` file's text to a checked layout.

use std::iter::zip;

use itertools::Itertools;

use super::{Berkeley, Ghost, MAX_GHOSTS, Policy, State, pacai};
use crate::games::pacman_common::maze::{Maze, Spots};
use crate::model::{Cell, Error, TextGrid};

/// A layout's text, with each row trimmed and cut to the first row's width.
struct Rows {
    text: String,
    /// The characters trimmed from the start of each line.
    indents: Vec<usize>,
    has_dropped_walls: bool,
}

impl Rows {
    fn new(map: &str) -> Result<Self, Error> {
        let mut widths = map.lines().map(|line| line.trim().chars().count());
        let width = widths.find(|&width| width > 0).unwrap_or(0);
        let mut rows = Self {
            text: String::new(),
            indents: Vec::new(),
            has_dropped_walls: false,
        };
        let mut has_begun = false;
        for (number, line) in (1..).zip(map.trim_end().lines()) {
            let indent = line.chars().count() - line.trim_start().chars().count();
            let row = line.trim();
            let cells = row.chars().count();
            has_begun |= cells > 0;
            if has_begun && (cells < width || row.chars().skip(width).any(|letter| letter != '%')) {
                let message = format!(
                    "this row has {cells} cells where the first has {width}; \
                     make all rows equally long, with a `%` at each end"
                );
                return Err(Error::new(message).at(number, indent + cells.min(width) + 1));
            }
            rows.has_dropped_walls |= cells > width;
            rows.indents.push(indent);
            rows.text.extend(row.chars().take(width).chain(['\n']));
        }
        Ok(rows)
    }

    /// Moves an error from its place in the trimmed rows to its place in the text.
    fn locate(&self, mut error: Error) -> Error {
        if let Some(place) = &mut error.place {
            place.column += self.indents.get(place.line - 1).unwrap_or(&0);
        }
        error
    }
}

pub(super) fn parse(map: &str, max_ghosts: usize, policy: Policy) -> Result<Berkeley, Error> {
    let (map, target) = pacai::without_header(map)?;
    let rows = Rows::new(&map)?;
    let grid =
        TextGrid::parse(&rows.text, ' ').and_then(|grid| check(&grid).map(|start| (grid, start)));
    let (grid, start) = grid.map_err(|error| rows.locate(error))?;
    let letters = grid.cells().map(|(_, letter)| letter).collect_vec();
    let open = letters.iter().map(|&letter| letter != '%').collect_vec();
    let maze = Maze::new(grid.width(), &open);
    let spots_of = |wanted| {
        let indices = letters.iter().positions(|&letter| letter == wanted);
        Spots::new(maze.area(), indices)
    };

    let numbered = grid.cells().filter_map(|(cell, letter)| match letter {
        'G' => Some(('1', cell)),
        '1'..='9' => Some((letter, cell)),
        _ => None,
    });
    let homes = numbered
        .k_smallest_by_key(max_ghosts, |&(digit, cell)| (digit, cell.x, -cell.y))
        .collect_vec();
    let mut ghosts = [Ghost::default(); MAX_GHOSTS];
    for (ghost, &(_, home)) in ghosts.iter_mut().zip(&homes) {
        *ghost = Ghost::at(home);
    }

    let mut dots = spots_of('.');
    let is_target =
        |(cell, letter): (Cell, char)| Some(cell) == target && letter != '%' && cell != start;
    let target_index = grid.cells().position(is_target);
    if dots.is_empty() {
        dots = Spots::new(maze.area(), target_index);
    }
    let is_only_dot = dots.len() == 1 && target_index.is_some_and(|index| dots.contains(index));
    let start = State::new(maze.spot(start), ghosts, dots, spots_of('o'));
    let distances = maze.distances(start.pacman);
    let mut warnings = Vec::new();
    if target.is_some() && !is_only_dot {
        warnings.push(
            "the board's `search_target` is not its one dot, and the game is to eat every dot",
        );
    }
    if rows.has_dropped_walls {
        warnings.push("walls beyond the width of the first row were dropped");
    }
    if start.dots_left == 0 {
        warnings.push("the layout has no dot, so it cannot be won");
    }
    if !start.dot_spots().all(|dot| distances.reaches(dot)) {
        warnings.push("Pac-Man cannot reach every dot, so the layout cannot be won");
    }
    Ok(Berkeley {
        maze,
        ghost_count: homes.len(),
        policy,
        start,
        warnings: warnings.into_iter().map(str::to_owned).collect(),
    })
}

/// Checks the letters and the outer wall, and finds Pac-Man.
fn check(grid: &TextGrid) -> Result<Cell, Error> {
    let right = grid.width() as i32 - 1;
    let bottom = grid.height() as i32 - 1;
    let mut start = None;
    for (cell, letter) in grid.cells() {
        if !"%. oPG0123456789".contains(letter) {
            let known = "`%` wall, `.` dot, `o` capsule, space empty, `P` or `0` Pac-Man, `G` or `1` to `9` a ghost";
            let message = format!("unknown character `{}`; use {known}", letter.escape_debug());
            return Err(grid.error(cell, message));
        }
        if letter != '%' && ([0, right].contains(&cell.x) || [0, bottom].contains(&cell.y)) {
            return Err(grid.error(cell, "walls must enclose the board; write `%` here"));
        }
        if matches!(letter, 'P' | '0') && start.replace(cell).is_some() {
            let message = "this is a second `P` or `0`; a layout has room for one Pac-Man";
            return Err(grid.error(cell, message));
        }
    }
    if is_for_teams(grid) {
        let message = "this is a layout for two teams, from the capture-the-flag contest, which is not \
            played here; to play it alone, write `P` for one of the numbers";
        return Err(grid.error(Cell::default(), message));
    }
    let message = "the layout has no Pac-Man; write `P` where he starts";
    start.ok_or_else(|| grid.error(Cell::default(), message))
}

/// Whether the odd and the even numbers are two teams. Berkeley's contest has no Pac-Man. In
/// pacai's he is a team's `0`, and the teams and nearly all walls mirror each other.
fn is_for_teams(grid: &TextGrid) -> bool {
    let letters = grid.cells().map(|(_, letter)| letter).collect_vec();
    if letters.contains(&'P') || !letters.contains(&'1') {
        return false;
    }
    if !letters.contains(&'0') {
        return letters.contains(&'2');
    }
    let width = grid.width();
    let team = |letter: char| letter.to_digit(10).map(|number| number % 2);
    let is_mirrored_by = |images: Vec<&char>| {
        let pairs = || zip(&letters, &images).map(|(&own, &&image)| (own, image));
        let odd_walls = pairs().filter(|&(own, image)| (own == '%') != (image == '%'));
        let faces_an_opponent =
            |(own, image)| team(own).is_none_or(|own| team(image) == Some(1 - own));
        odd_walls.count() <= letters.len() / 20 && pairs().all(faces_an_opponent)
    };
    let is_at_home = |(at, &letter): (usize, &char)| {
        team(letter).is_none_or(|team| (team == 1) == (at % width >= width / 2))
    };
    let turned = letters.iter().rev().collect();
    let flipped = letters
        .chunks(width)
        .flat_map(|row| row.iter().rev())
        .collect();
    width.is_multiple_of(2)
        && letters.iter().enumerate().all(is_at_home)
        && (is_mirrored_by(turned) || is_mirrored_by(flipped))
}
