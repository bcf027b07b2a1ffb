//! How the map of a run of version 4 or older was read. Such a run holds its map as the user wrote it,
//! and must replay as it was played, so this reader never changes.
//!
//! The map was valid then, so nothing here explains an error.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::grid::{Grid, MAX_SIDE, Moves, STRAIGHT, WALL};
use super::{Maze, writing};
use crate::model::text::table::{
    CLOSERS, EMOJI_SELECTOR, OPENERS, QUOTES, SEPARATORS, fields, is_box_drawing, symbol,
};
use crate::model::{Cell, Level, Rules, Trimmed};

const WALLS: &str = "#%@XxWwT+|=■▓▒█⬛🧱🟥🟫";

/// The level as it was read then, unless it is still read so.
pub(super) fn migrate(map: &str, rules: &BTreeMap<String, String>) -> Option<Level> {
    let then = read(map, rules)?;
    let pairs = rules
        .iter()
        .map(|(name, value)| (&**name, &**value))
        .collect_vec();
    let text = |maze: &Maze| writing::text(maze, maze.start);
    let is_unchanged = Maze::from_map(map, &pairs).is_ok_and(|now| text(&now) == text(&then));
    (!is_unchanged).then(|| writing::level(&then, then.start))
}

fn read(map: &str, rules: &BTreeMap<String, String>) -> Option<Maze> {
    let lines = Trimmed::new(map).rows;
    let is_setting = |(name, _): &(&str, &str)| ["start", "goal", "moves"].contains(name);
    let above = lines
        .iter()
        .map_while(|line| line.split_once('=').filter(is_setting))
        .collect_vec();
    let rule = |name: &str| {
        let own = above
            .iter()
            .find(|(own, _)| *own == name)
            .map(|(_, value)| value.trim());
        let given = rules.get(name).map(String::as_str);
        given
            .filter(|value| !value.is_empty() && !value.eq_ignore_ascii_case("auto"))
            .or(own)
    };
    let is_moving_ai = map.split_whitespace().next()?.eq_ignore_ascii_case("type");
    let rows = rows(&lines[above.len()..], is_moving_ai)?;
    let width = rows.iter().map(Vec::len).max()?;
    if !(1..=MAX_SIDE).contains(&width) || rows.len() > MAX_SIDE {
        return None;
    }

    let walls = if is_moving_ai {
        "@OTW"
    } else {
        rule("wall").unwrap_or_default()
    };
    let counts = rows.iter().flatten().copied().counts();
    let has = |letter: &char| counts.contains_key(letter) && !walls.contains(*letter);
    let has_any = |letters: &str| letters.chars().any(|letter| has(&letter));
    let start = "SsAaPp".chars().find(has);
    let lone = "XxTD."
        .chars()
        .find(|letter| start.is_some() && has(letter) && counts[letter] == 1);
    let goal = "GgEeBbFf".chars().find(has).or(lone);
    let is_matrix = walls.is_empty() && has(&'0') && !has_any("23456789#%█");
    let cost_of = |letter: char| match letter {
        _ if walls.contains(letter) => WALL,
        _ if [start, goal].contains(&Some(letter)) => STRAIGHT,
        '1' if is_matrix => WALL,
        '1'..='9' => u64::from(letter as u8 - b'0') * STRAIGHT,
        '-' if has_any("+|") => WALL,
        _ if letter == '*' || WALLS.contains(letter) || is_box_drawing(letter) => WALL,
        _ => STRAIGHT,
    };
    let padded = rows
        .iter()
        .flat_map(|row| (0..width).map(|x| row.get(x).copied()));
    let letters = padded.collect_vec();
    let costs = letters
        .iter()
        .map(|letter| letter.map_or(STRAIGHT, cost_of))
        .collect();
    let has_diagonals = rule("moves").map_or(is_moving_ai, |moves| moves == "8");
    let moves = if has_diagonals {
        Moves::Eight
    } else {
        Moves::Four
    };
    let grid = Grid::new(width, costs, Vec::new(), moves);

    let end = |name: &str, mark: Option<char>| {
        let mut open = grid.cells().filter(|&cell| grid.terrain(cell) != WALL);
        match rule(name).map(str::to_lowercase).as_deref() {
            None => open.find(|&cell| mark.is_some() && letters[grid.index(cell)] == mark),
            Some("corner") if name == "start" => open.next(),
            Some("corner") => open.next_back(),
            Some(pair) => {
                let (x, y) = fields(pair.trim_matches(['(', ')', '[', ']'])).collect_tuple()?;
                let named = Cell::new(x.parse().ok()?, y.parse().ok()?);
                open.find(|&cell| cell == named)
            }
        }
    };
    let (start, goal) = (end("start", start)?, end("goal", goal)?);
    Some(Maze::new(grid, start, vec![goal]))
}

fn rows(mut lines: &[&str], is_moving_ai: bool) -> Option<Vec<Vec<char>>> {
    if is_moving_ai {
        let below = lines
            .iter()
            .skip_while(|line| !line.trim().eq_ignore_ascii_case("map"))
            .skip(1);
        return Some(
            below
                .filter(|line| !line.is_empty())
                .map(|line| letters(line.trim()))
                .collect(),
        );
    }
    if lines.iter().any(|line| line.contains(OPENERS)) {
        let text = lines.join("\n");
        let pieces = text.split(OPENERS).skip(1);
        let lists = pieces
            .filter_map(|piece| Some(piece.split_once(CLOSERS)?.0))
            .collect_vec();
        return match lists[..] {
            [only] if quoted(only).any(|string| string.chars().count() > 1) => {
                Some(quoted(only).map(letters).collect())
            }
            _ => lists.into_iter().map(listed_row).collect(),
        };
    }
    if let [first, next, ..] = lines {
        let size: Vec<usize> = fields(first)
            .map(str::parse)
            .try_collect()
            .unwrap_or_default();
        let is_unlike = next.len() > first.len() || fields(next).count() < size.len();
        if is_unlike && size.len() <= 2 && size.contains(&(lines.len() - 1)) {
            lines = &lines[1..];
        }
    }
    let written = || lines.iter().copied().filter(|line| !line.is_empty());
    let is_listed = written().any(|line| line.contains(SEPARATORS) || line.contains(QUOTES));
    let is_spaced = written()
        .flat_map(str::split_whitespace)
        .all(|field| symbol(field, '#').is_some())
        && written()
            .map(|line| line.split_whitespace().count())
            .all_equal();
    if is_listed || is_spaced {
        return written().map(listed_row).collect();
    }
    Some(lines.iter().map(|line| letters(line)).collect())
}

fn quoted(list: &str) -> impl Iterator<Item = &str> {
    list.split(QUOTES).skip(1).step_by(2)
}

fn listed_row(list: &str) -> Option<Vec<char>> {
    if let Ok(string) = quoted(list).exactly_one() {
        return Some(letters(string));
    }
    let list = list.trim_end().trim_end_matches(SEPARATORS);
    let fields = if list.contains(SEPARATORS) {
        list.split(SEPARATORS).collect_vec()
    } else if list.contains(QUOTES) {
        quoted(list).collect_vec()
    } else {
        list.split_whitespace().collect_vec()
    };
    fields
        .iter()
        .map(|field| symbol(field.trim().trim_matches(QUOTES), '#'))
        .collect()
}

fn letters(part: &str) -> Vec<char> {
    part.chars()
        .filter(|&letter| letter != EMOJI_SELECTOR)
        .collect()
}
