//! The rule settings that say how a map is read, which may also stand above its rows.

use std::sync::LazyLock;

use itertools::Itertools;

use crate::games::maze::grid::Moves;
use crate::model::text::excerpt;
use crate::model::text::table::{SEPARATORS, is_bracket, words};
use crate::model::{Cell, Error};
use crate::params::{Param, Settings, parameters};

pub const AUTO: &str = "auto";

parameters! {
    pub struct Options<'a> {
        group "Rules":
        /// Four moves, or eight with diagonals. `auto` is 8 on a Moving AI map and 4 elsewhere.
        moves: &'static str = AUTO, in [(AUTO, AUTO), ("4", "4"), ("8", "8")] => "Moves";
        /// X,Y from 0,0 at the top left, or the character that marks it. `auto` is the map's S, and
        /// `corner` its first open cell.
        start: &'a str = AUTO => "Start";
        /// One or more X,Y from 0,0 at the top left, or the character that marks them. `auto` is the
        /// map's G, and `corner` its last open cell.
        goal: &'a str = AUTO => "Goal";
        /// Whether a diagonal step needs both cells beside it to be open, or may cut between walls.
        corners: &'static str = "keep", in [("keep", "keep"), ("cut", "cut")] => "Corners", optional, advanced;
        /// Further characters that are walls, such as 0 in a matrix whose floor is 1.
        wall: &'a str = AUTO => "More walls", advanced;
        /// Further characters that are floor.
        floor: &'a str = AUTO => "More floor", optional, advanced;
        /// Whether a step goes from cell to cell of a drawing with posts and lines or with spaces
        /// between its cells, or from character to character.
        measure: &'static str = AUTO,
            in [(AUTO, AUTO), ("cells", "cells"), ("characters", "characters")] => "Measure in", optional, advanced;
    }
}

static PARAMS: LazyLock<Vec<Param>> = LazyLock::new(Options::params);

/// What the user has said. A rule setting overrides the line above the map.
#[derive(Clone, Copy)]
pub(super) struct Chosen<'a> {
    pub moves: Option<&'a str>,
    pub corners: Option<&'a str>,
    pub measure: Option<&'a str>,
    pub start: Option<&'a str>,
    pub goal: Option<&'a str>,
    pub wall: &'a str,
    pub floor: &'a str,
}

/// The name and the value, if `line` is a setting such as `goal=3,4`.
pub(super) fn setting(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once('=')?;
    PARAMS
        .iter()
        .any(|param| param.name == name)
        .then_some((name, value.trim()))
}

impl<'a> Chosen<'a> {
    pub fn new(rules: &'a Settings, above_map: &[(&'a str, &'a str)]) -> Result<Self, Error> {
        let rules = Options::read(rules);
        let given = |name: &str, value: &'a str, default: &str| {
            let own = above_map.iter().find(|(own, _)| *own == name);
            let values = [Some(value), own.map(|(_, value)| *value)].into_iter();
            let mut values = values.flatten().map(str::trim);
            values.find(|value| !value.is_empty() && !value.eq_ignore_ascii_case(default))
        };
        let choice = |name, value| {
            let param = PARAMS.iter().find(|param| param.name == name);
            let choices = param.expect("it is declared above").options();
            match given(name, value, choices[0]) {
                Some(other) if !choices.contains(&other) => Err(Error::new(format!(
                    "`{name}` must be {}, not `{}`",
                    choices[choices.len() - 2..].join(" or "),
                    excerpt(other)
                ))),
                value => Ok(value),
            }
        };
        let end = |name, value| {
            let is_corner = |value: &str| value.eq_ignore_ascii_case("corner");
            given(name, value, AUTO).map(|value| if is_corner(value) { "corner" } else { value })
        };
        Ok(Self {
            moves: choice("moves", rules.moves)?,
            corners: choice("corners", rules.corners)?,
            measure: choice("measure", rules.measure)?,
            start: end("start", rules.start),
            goal: end("goal", rules.goal),
            wall: given("wall", rules.wall, AUTO).unwrap_or_default(),
            floor: given("floor", rules.floor, AUTO).unwrap_or_default(),
        })
    }

    pub fn moves(&self, is_moving_ai: bool) -> Moves {
        let has_diagonals = self.moves.map_or(is_moving_ai, |moves| moves == "8");
        match self.corners {
            _ if !has_diagonals => Moves::Four,
            None => Moves::Eight,
            Some(_) => Moves::EightCuttingCorners,
        }
    }
}

/// One or more pairs such as `3,4` or `(3, 4)`.
pub(super) fn coordinates(text: &str) -> Option<Vec<Cell>> {
    let numbers = words(text, |letter| {
        SEPARATORS.contains(&letter) || is_bracket(letter)
    });
    let numbers: Vec<i32> = numbers.map(str::parse).try_collect().ok()?;
    let cells = numbers.iter().tuples().map(|(&x, &y)| Cell::new(x, y));
    (!numbers.is_empty() && numbers.len().is_multiple_of(2)).then(|| cells.collect())
}
