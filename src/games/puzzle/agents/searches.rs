//! The searches that the puzzle's planners make.

use itertools::Itertools;

use crate::agent::Turn;
use crate::games::puzzle::heuristics::{Heuristic, linear_conflict};
use crate::games::puzzle::tiles::Slide;
use crate::games::puzzle::{Board, Puzzle, solver};
use crate::model::Dice;
use crate::model::text::grouped;
use crate::search::astar::astar;
use crate::search::event::Edge;
use crate::search::idastar::Branch;
use crate::search::record::{Form, Label, Order, Style};
use crate::search::{Budget, Budgeted};

/// The boards of a solution, if one was found, and figures about the search.
type Found = (Option<Vec<Board>>, Vec<(String, String)>);

fn successors(board: &Board) -> impl Iterator<Item = (Board, u32)> + use<> {
    board.children().map(|(_, child)| (child, 1))
}

fn label(board: &Board, slide: Slide) -> Label {
    Label::new(board.way_of(slide.from, slide.to).letter())
}

/// It leaves `reserve` states of the budget unspent.
pub(super) fn by_astar(
    turn: &mut Turn<'_, Puzzle>,
    heuristic: &mut Heuristic<'_>,
    reserve: u64,
) -> Found {
    let start = turn.game.board(turn.state);
    let style = Style {
        order: Some(Order::LeastF),
        ..Style::default()
    };
    let search = turn.search(style, |turn, recorder| {
        let mut observer = recorder.observer::<Board, ()>(&mut turn.budget, |edge| {
            let [from, to] = [edge.from, edge.to].map(|board| board.blank());
            match from == to {
                true => Label::default(),
                false => label(&start, Slide { from, to }),
            }
        });
        let estimate = |board: &Board| heuristic.estimate(board);
        observer.holding_back(reserve, |observer| {
            astar(start, successors, estimate, Board::is_solved, observer)
        })
    });
    let boards = grouped(search.visits().count() as u64);
    (search.path(), vec![("Boards in memory".to_owned(), boards)])
}

/// It leaves `reserve` states of the budget unspent.
pub(super) fn by_idastar(
    turn: &mut Turn<'_, Puzzle>,
    heuristic: &mut Heuristic<'_>,
    reserve: u64,
) -> Found {
    const ROUNDS_SHOWN: usize = 6;
    let start = turn.game.board(turn.state);
    let style = Style {
        form: Form::Rounds,
        ..Style::default()
    };
    let search = turn.search(style, |turn, recorder| {
        let mut observer = recorder.observer(&mut turn.budget, |edge: Edge<'_, (), Branch<_>>| {
            edge.action.label(|slide| label(&start, slide))
        });
        observer.holding_back(reserve, |observer| match heuristic.plain_patterns() {
            Some(patterns) => patterns.search(start, observer),
            None => solver::search(start, |board| heuristic.estimate(board), observer),
        })
    });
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

/// A path to the goal or towards it, by weighted A*, which is fast but not optimal.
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
