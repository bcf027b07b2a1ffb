//! Positions as move strings, lists of moves and pictures, and random openings.

use itertools::Itertools;

use super::history;
use super::picture::{self, Row};
use super::{Action, State};
use crate::model::text::excerpt;
use crate::model::text::table::{fields, offset_in};
use crate::model::{ActionList, Dice, Error};
use crate::params::{Settings, parameters};

/// What stands before a map's moves when the colour that began is not that of the rule.
pub(super) const STARTS: [&str; 2] = ["starts=yellow", "starts=red"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Colour {
    Red,
    Yellow,
}

parameters! {
    pub(super) struct Options {
        group "Rules":
        /// The colour of the first disc on the empty board.
        starts: Colour = Colour::Red, in [("red", Colour::Red), ("yellow", Colour::Yellow)]
            => "First disc";
        /// Random moves, drawn from the seed, made before the players begin.
        opening: u32 = 0, in 0..=40 => "Random opening";
        /// The number of the leftmost column in a list of moves.
        first_column: u8 = 1, in 0..=1 => "First column", optional, advanced;
    }
}

/// What the rules say of how positions are written.
pub(crate) struct Format {
    first_column: u8,
    pub(super) red_starts: bool,
}

pub(crate) struct Position {
    pub(super) state: State,
    pub(super) red_starts: bool,
    pub(super) first_column: u8,
    /// The byte of the text at which its last move or its picture stands.
    offset: usize,
}

impl Format {
    pub fn new(rules: &Settings) -> Self {
        let options = Options::read(rules);
        Self {
            first_column: options.first_column,
            red_starts: options.starts == Colour::Red,
        }
    }

    /// Whether `line` is moves, which can be read without the lines after it.
    pub fn stands_alone(&self, line: &str) -> bool {
        let begins_with_digit = line
            .trim_start_matches(['[', '(', ' ', '\t'])
            .starts_with(char::is_numeric);
        let is_drawn = picture::rows(line).is_some_and(|rows| !self.are_moves(line, &rows));
        line.trim().is_empty() || (begins_with_digit && !is_drawn && !picture::is_ruler(line))
    }

    /// Whether a line that could be a picture's `rows` is more likely moves. The top row of a
    /// picture in digits nearly always has a 0.
    fn are_moves(&self, line: &str, rows: &[Row]) -> bool {
        let has_only = |letters: &str| rows.iter().flatten().all(|&cell| letters.contains(cell));
        let is_bare = line.trim().chars().all(|letter| letter.is_ascii_digit());
        let could_be_played = self.first_column == 0 && is_bare && !has_only("0");
        has_only("0123456789")
            && (could_be_played || !has_only("012") || has_only("12") || fields(line).count() == 2)
    }

    /// Every position in `text`. Titles, comments and borders are passed over.
    fn positions(&self, text: &str, notes: &mut Vec<String>) -> Result<Vec<Position>, Error> {
        let mut positions = Vec::new();
        let mut drawn: Vec<(usize, Row)> = Vec::new();
        let has_picture = text
            .lines()
            .any(|line| picture::rows(line).is_some_and(|rows| !self.are_moves(line, &rows)));
        let is_comment = |line: &str| line.trim_start().starts_with('#');
        for line in text.lines().filter(|line| !is_comment(line)) {
            let rows = picture::rows(line);
            if has_picture && (picture::is_ruler(line) || picture::is_border(line, text)) {
                continue;
            }
            if let Some(rows) = rows.filter(|rows| !drawn.is_empty() || !self.are_moves(line, rows))
            {
                drawn.extend(rows.into_iter().map(|row| (offset_in(text, line), row)));
            } else if !has_picture || (self.stands_alone(line) && drawn.is_empty()) {
                positions.extend(self.moves(text, line)?);
            }
            if let Some(rows) = drawn.first_chunk() {
                let (state, red_starts) = history::read(text, rows, self.red_starts, notes)?;
                positions.push(self.position(state, red_starts, rows[0].0));
                drawn.drain(..rows.len());
            }
        }
        if let Some((offset, _)) = drawn.first() {
            let message = format!(
                "a picture has 6 rows of 7 cells, and this has {} such rows; if these are moves \
                 counted from 0, set the rule `first_column=0`",
                drawn.len()
            );
            return Err(Error::new(message).at_offset(text, *offset));
        }
        Ok(positions)
    }

    fn position(&self, state: State, red_starts: bool, offset: usize) -> Position {
        Position {
            state,
            red_starts,
            first_column: self.first_column,
            offset,
        }
    }

    /// A move string and at most one more field, or a list of moves.
    fn moves(&self, text: &str, line: &str) -> Result<Option<Position>, Error> {
        let mut moves = line.trim();
        let own_start = STARTS.iter().position(|start| moves.starts_with(start));
        if let Some(start) = own_start {
            moves = &moves[STARTS[start].len()..];
        } else if fields(moves).next().is_none() {
            return Ok(None);
        }
        let words = fields(moves).collect_vec();
        if let Some(list) = moves.trim_start().strip_prefix(['[', '(']) {
            moves = list.split([']', ')']).next().unwrap_or_default();
        } else if let [string] | [string, _] = words[..] {
            moves = string;
        } else if let Some(long) = words.iter().find(|word| word.len() > 1) {
            let message = "a line holds a move string and at most one more field, a list of moves, \
                or a picture's row of 7 cells";
            let culprit = if *long == words[0] { words[2] } else { long };
            return Err(Error::new(message).at_offset(text, offset_in(text, culprit)));
        }
        let state = play(text, moves, self.first_column)?;
        let red_starts = own_start.map_or(self.red_starts, |start| start == 1);
        let last_move = offset_in(text, moves) + moves.len().saturating_sub(1);
        let offset = text.floor_char_boundary(last_move);
        Ok(Some(self.position(state, red_starts, offset)))
    }

    /// The position of a level. An empty text is the empty board.
    pub(super) fn only_position(
        &self,
        text: &str,
        notes: &mut Vec<String>,
    ) -> Result<Position, Error> {
        let mut positions = self.positions(text, notes)?;
        if let Some(second) = positions.get(1) {
            let message =
                "a level has one position; give a list of them to `mazemind solve connect-four`";
            return Err(Error::new(message).at_offset(text, second.offset));
        }
        Ok(positions
            .pop()
            .unwrap_or_else(|| self.position(State::default(), self.red_starts, 0)))
    }

    /// The positions of a file for `mazemind solve`, of which none may be won.
    pub fn unfinished(&self, text: &str, notes: &mut Vec<String>) -> Result<Vec<Position>, Error> {
        let positions = self.positions(text, notes)?;
        if let Some(won) = positions.iter().find(|one| one.state.board.is_won()) {
            let message = "this move wins the game, which leaves nothing to solve; remove it";
            return Err(Error::new(message).at_offset(text, won.offset));
        }
        Ok(positions)
    }
}

/// Plays out the digits of `moves`, which is a part of `text`.
pub(super) fn play(text: &str, moves: &str, first_column: u8) -> Result<State, Error> {
    let mut state = State::default();
    let separates = |letter: char| letter.is_whitespace() || ",;'\"".contains(letter);
    for (offset, letter) in moves.char_indices() {
        if separates(letter) {
            continue;
        }
        let discs = state.board.discs();
        let column = letter
            .to_digit(10)
            .map(|digit| digit as u8 + 1 - first_column);
        let message = match column.and_then(Action::new) {
            None if matches!(letter, '0' | '7') => format!(
                "`{letter}` is not a column when they count from {first_column}; set the rule \
                 `first_column={0}` if they count from {0}",
                1 - first_column
            ),
            None => format!(
                "`{}` is not a column; write the columns played as digits from {first_column} to \
                 {}, such as 4453, or draw the board as 6 rows of 7 cells",
                excerpt(&letter.to_string()),
                first_column + 6
            ),
            Some(_) if state.board.is_over() => {
                format!("the game ended with move {discs}; remove the moves after it")
            }
            Some(action) if state.board.landing(action.0) == 0 => {
                let next = discs + 1;
                format!("column {letter} is full by move {next}; play another")
            }
            Some(action) => {
                state.play(action);
                continue;
            }
        };
        return Err(Error::new(message).at_offset(text, offset_in(text, moves) + offset));
    }
    Ok(state)
}

/// Plays up to `plies` random moves, none of which ends the game.
pub(super) fn play_opening(state: &mut State, plies: u32, dice: &mut Dice) {
    for _ in 0..plies {
        let board = state.board;
        let quiet: ActionList<u8> = board
            .open_columns()
            .filter(|&column| !board.after(column).is_over())
            .collect();
        if board.is_over() || quiet.is_empty() {
            break;
        }
        state.play(Action(dice.pick(&quiet)));
    }
}
