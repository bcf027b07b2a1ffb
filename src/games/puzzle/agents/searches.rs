//! The searches that the puzzle's planners make.

use itertools::Itertools;

use crate::games::puzzle::heuristics::{Heuristic, linear_conflict};
use crate::games::puzzle::{Board, solver};
use crate::model::Dice;
use crate::model::text::grouped;
use crate::search::Budget;
use crate::search::astar::astar;

/// The boards of a solution, if one was found, and figures about the search.
type Found = (Option<Vec<Board>>, Vec<(String, String)>);

pub(super) fn successors(board: &Board) -> impl Iterator<Item = (Board, u32)> + use<> {
    board.children().map(|(_, child)| (child, 1))
}

pub(super) fn by_astar(start: Board, heuristic: &mut Heuristic<'_>, budget: &mut Budget) -> Found {
    let search = astar(
        start,
        successors,
        |board| heuristic.estimate(board),
        Board::is_solved,
        budget,
    );
    let boards = grouped(search.visits().count() as u64);
    (search.path(), vec![("Boards in memory".to_owned(), boards)])
}

pub(super) fn by_idastar(
    start: Board,
    heuristic: &mut Heuristic<'_>,
    budget: &mut Budget,
) -> Found {
    const ROUNDS_SHOWN: usize = 6;
    let search = match heuristic.plain_patterns() {
        Some(patterns) => patterns.search(start, budget),
        None => solver::search(start, |board| heuristic.estimate(board), budget),
    };
    let boards = search.moves.map(|moves| {
        let mut boards = vec![start];
        for step in moves {
            boards.push(boards[boards.len() - 1].after(step.to));
        }
        boards
    });
    let rounds = search.rounds.iter().tail(ROUNDS_SHOWN);
    let figures =
        rounds.map(|&(bound, nodes)| (format!("Nodes under bound {bound}"), grouped(nodes)));
    (boards, figures.collect())
}

/// Some way to the goal or towards it, by an A* that trusts its estimate far more than its cost.
pub(super) fn by_weighted_astar(start: Board, budget: &mut Budget, dice: &mut Dice) -> Vec<Board> {
    const WEIGHT: u32 = 5;
    let estimate = |board: &Board| WEIGHT * linear_conflict(board);
    let search = astar(start, successors, estimate, Board::is_solved, budget);
    let mut boards = search.best_path();
    if boards.len() == 1 {
        boards.push(start.after(dice.pick(start.exits()).1));
    }
    boards
}
