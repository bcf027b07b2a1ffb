//! From a list of tiles to a board that can be solved.

use super::Board;
use crate::model::text::{excerpt, fields};
use crate::model::{Dice, Error};

/// Reads 9, 16 or 25 tiles, row by row.
pub(super) fn parse(text: &str) -> Result<Board, Error> {
    read(text, &Vec::from_iter(fields(text)))
}

/// As [`parse`], but passes over one more field at the end, where a test set has its answer.
pub(super) fn parse_line(line: &str) -> Result<Board, Error> {
    let mut fields = Vec::from_iter(fields(line));
    if matches!(fields.len(), 10 | 17 | 26) {
        fields.pop();
    }
    read(line, &fields)
}

fn read(text: &str, fields: &[(usize, &str)]) -> Result<Board, Error> {
    let error = |offset, message: String| Error::new(message).at_offset(text, offset);
    let (count, start) = (fields.len(), fields.first().map_or(0, |field| field.0));
    if let Some(&(offset, word)) = fields
        .iter()
        .find(|field| !field.1.bytes().all(|byte| byte.is_ascii_digit()))
    {
        return Err(error(
            offset,
            format!(
                "`{}` is not a tile; write numbers, with 0 for the blank",
                excerpt(word)
            ),
        ));
    }
    if !matches!(count, 9 | 16 | 25) {
        let remedy = "list them row by row with spaces between, and 0 for the blank";
        return Err(error(
            start,
            format!("a board has 9, 16 or 25 tiles, and this has {count}; {remedy}"),
        ));
    }
    let numbers: Vec<Option<u8>> = fields.iter().map(|field| field.1.parse().ok()).collect();
    let mut tiles = Vec::new();
    for (&(offset, word), number) in fields.iter().zip(&numbers) {
        let cause = match number.filter(|&tile| usize::from(tile) < count) {
            Some(tile) if tiles.contains(&tile) => "is here twice",
            Some(tile) => {
                tiles.push(tile);
                continue;
            }
            None => "is too large for this board",
        };
        let missing = (0..)
            .find(|&tile| !numbers.contains(&Some(tile)))
            .unwrap_or(0);
        let remedy = format!(
            "write each of 0 to {} once, with 0 for the blank",
            count - 1
        );
        return Err(error(
            offset,
            format!(
                "tile {} {cause}, and {missing} is missing; {remedy}",
                excerpt(word)
            ),
        ));
    }
    let board = Board::new(&tiles);
    if board.is_solvable() {
        Ok(board)
    } else {
        Err(error(start, why_unsolvable(&board)))
    }
}

fn why_unsolvable(board: &Board) -> String {
    let inversions = format!(
        "its inversions (pairs of tiles out of order) number {}",
        board.inversions()
    );
    let reason = match board.side() {
        4 => format!(
            "{inversions} and the rows below its blank {}, and no move makes that sum even",
            board.rows_below_blank()
        ),
        _ => format!("{inversions}, and no move makes that number even"),
    };
    format!(
        "this board is unsolvable: {reason}. The goal has the blank last; swap any two tiles to make it solvable"
    )
}

/// `board` at the size asked for. Only a solved board has a counterpart at another size.
pub(super) fn resized(board: Board, side: usize) -> Result<Board, Error> {
    match board.side() {
        own if own == side => Ok(board),
        _ if board.is_solved() => Ok(Board::solved(side)),
        own => Err(Error::new(format!(
            "this board is {own} x {own} and `size` is {side}; set `size` to `auto`, or choose the level `eight`"
        ))),
    }
}

/// `board` after uniformly random moves, of which one may undo the last.
pub(super) fn scrambled(board: Board, moves: i64, dice: &mut Dice) -> Board {
    (0..moves).fold(board, |board, _| board.after(dice.pick(board.exits()).1))
}
