//! Positions as move strings, lists of moves and pictures.

use itertools::Itertools;

use super::picture::{self, Picture, Row};
use super::turn::{self, colour};
use super::{Action, State, history, kaggle};
use crate::model::Error;
use crate::model::text::cleaning::{cleaned, is_title};
use crate::model::text::excerpt;
use crate::model::text::table::{fields, offset_in};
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
    pub(super) reading: String,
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
        let clean = cleaned(text);
        // Rows of bare commas may be the empty rows above a full one.
        let positions = self.read(&clean, notes);
        positions.or_else(|error| self.read(text, notes).map_err(|_| error))
    }

    fn read(&self, text: &str, notes: &mut Vec<String>) -> Result<Vec<Position>, Error> {
        let lines = text.lines().filter(|line| !is_comment(line)).collect_vec();
        let is_drawn =
            |line: &&str| picture::rows(line).is_some_and(|rows| !self.are_moves(line, &rows));
        let (mut pictures, mut moves) = (kaggle::pictures(text)?, Vec::new());
        if pictures.is_empty() && lines.iter().any(is_drawn) {
            (pictures, moves) = self.pictures(text, &lines)?;
        } else if pictures.is_empty() {
            let is_above = |line: &&str| {
                line.trim().is_empty() || (is_title(line) && !self.stands_alone(line))
            };
            moves.extend(lines.into_iter().skip_while(is_above));
        }
        let mut positions = Vec::new();
        for line in moves {
            positions.extend(self.moves(text, line)?);
        }
        for picture in &pictures {
            let (state, red_began, reading) = history::read(text, picture, self.red_starts, notes)?;
            positions.push(self.position(state, red_began, picture.rows[0].0, reading));
        }
        positions.sort_by_key(|position| position.offset);
        Ok(positions)
    }

    /// The pictures among `lines`, and the lines between them that hold moves.
    fn pictures<'a>(
        &self,
        text: &str,
        lines: &[&'a str],
    ) -> Result<(Vec<Picture<'a>>, Vec<&'a str>), Error> {
        let (mut pictures, mut turns, mut moves) = (Vec::new(), Vec::new(), Vec::new());
        let mut drawn: Vec<(usize, Row)> = Vec::new();
        for &line in lines {
            if picture::is_ruler(line) || picture::is_border(line, text) || is_size(line) {
                continue;
            }
            let rows = picture::rows(line);
            if let Some(rows) = rows.filter(|rows| !drawn.is_empty() || !self.are_moves(line, rows))
            {
                drawn.extend(rows.into_iter().map(|row| (offset_in(text, line), row)));
            } else if let Some(side) = turn::side(line) {
                turns.push(side);
            } else if self.stands_alone(line)
                && drawn.is_empty()
                && !line.contains(char::is_alphabetic)
            {
                moves.push(line);
            }
            if let Some(&rows) = drawn.first_chunk() {
                pictures.push(Picture { rows, turn: None });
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
        if let Some(last) = turns.last().filter(|_| turns.len() != pictures.len()) {
            let message =
                "this seems to say who moves; say that once for every picture, or for none";
            return Err(Error::new(message).at_offset(text, offset_in(text, last)));
        }
        for (picture, side) in pictures.iter_mut().zip(turns) {
            picture.turn = Some(side);
        }
        Ok((pictures, moves))
    }

    fn position(&self, state: State, red_starts: bool, offset: usize, reading: String) -> Position {
        Position {
            state,
            red_starts,
            first_column: self.first_column,
            reading,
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
        let discs = state.board.discs();
        let reading = format!(
            "{discs} moves, with columns counted from {}; {} moves",
            self.first_column,
            colour((discs % 2 == 0) == red_starts)
        );
        Ok(Some(self.position(state, red_starts, offset, reading)))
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
        if let Some(position) = positions.pop() {
            return Ok(position);
        }
        // A maze's rows begin with `#` too, but have no words.
        let is_empty =
            |line: &str| fields(line).next().is_none() || (is_comment(line) && is_title(line));
        if let Some(line) = text.lines().find(|line| !is_empty(line)) {
            let message = "there is no position here; write the columns played, such as 4453, or \
                draw the board as 6 rows of 7 cells";
            return Err(Error::new(message).at_offset(text, offset_in(text, line)));
        }
        let reading = format!("the empty board; {} moves", colour(self.red_starts));
        Ok(self.position(State::default(), self.red_starts, 0, reading))
    }

    /// The positions of a file for `mazemind solve`, of which none may be won.
    pub fn unfinished(&self, text: &str, notes: &mut Vec<String>) -> Result<Vec<Position>, Error> {
        let positions = self.positions(text, notes)?;
        if let Some(won) = positions.iter().find(|one| one.state.board.is_won()) {
            let message = "this move wins the game, which leaves nothing to solve; remove it";
            return Err(Error::new(message).at_offset(text, won.offset));
        }
        match &positions[..] {
            _ if text.lines().all(|line| self.stands_alone(line)) => {}
            [] => {}
            [only] => notes.push(format!("read as {}", only.reading)),
            [first, ..] => {
                let (count, first) = (positions.len(), &first.reading);
                notes.push(format!("read as {count} positions, the first as {first}"));
            }
        }
        Ok(positions)
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// Whether `line` gives a picture's rows and columns.
fn is_size(line: &str) -> bool {
    matches!(fields(line).collect_vec()[..], ["6", "7"] | ["7", "6"])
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
