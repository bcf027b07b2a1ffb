//! `solver`: perfect play as far as the budget can prove it, and a strong guess beyond.

use std::cmp::Reverse;

use itertools::Itertools;

use super::heuristic::Heuristic;
use super::horizon::Horizon;
use super::scores::{self, ColumnScore};
use crate::agent::{Agent, Event, Turn};
use crate::games::connect_four::board::Board;
use crate::games::connect_four::exact::{Bounds, Solver};
use crate::games::connect_four::{Action, ConnectFour};
use crate::model::Game;
use crate::model::text::grouped;
use crate::params::{Param, parameters};
use crate::scene::Ink;
use crate::search::alphabeta::AlphaBeta;
use crate::search::event::{Role, SearchEvent};
use crate::search::game_tree::first_best;
use crate::search::record::{Form, Label, Recorder};
use crate::search::window::Bound;
use crate::search::{Budget, Budgeted};

parameters! {
    struct Options {
        group "Search":
        /// Looks early boards up in the opening book.
        book: bool = true => "Opening book", optional;
    }
    budget 90_000_000;
}

#[derive(Clone)]
pub(crate) struct Perfect;

/// Once the move is proven, the other columns' scores are sought until this many states are spent,
/// or a third of a greater budget.
const STATES_FOR_LABELS: u64 = 26_250_000;

/// A column, with what is proven of its score for the side that plays it.
type Candidate = (u8, Bounds);

impl Agent<ConnectFour> for Perfect {
    fn name(&self) -> &str {
        "solver"
    }

    fn about(&self) -> &str {
        "Searches to the end of the game, to win soonest or lose latest, and says when it cannot \
         see that far."
    }

    fn params(&self) -> Vec<Param> {
        Options::params()
    }

    fn decide(&mut self, turn: &mut Turn<'_, ConnectFour>) -> Action {
        let board = turn.state.board;
        // A table kept from an earlier decision would make this one depend on what was asked
        // before.
        let reserve = turn.budget.left() / 8;
        let solver = Solver::for_nodes(turn.budget.left() - reserve)
            .with_book(Options::read(turn.settings).book);
        let candidates = turn
            .budget
            .holding_back(reserve, |budget| prove(solver, board, budget));
        let (surest, bounds) = surest(&candidates);
        let is_proven = is_decided(&candidates);
        // Playing the win with the best bound ends the game, whereas guessing among wins might put
        // it off.
        let column = if is_proven || bounds.least > 0 {
            surest
        } else {
            guess(board, &candidates, &mut turn.budget)
        };

        if !is_proven {
            turn.mark(Event::Unproven);
            turn.warn(
                "The solver played an unproven move, since its budget ran out. Raise \
                `budget` to prove more.",
            );
        } else if let Some(score) = bounds.exact() {
            turn.estimate(score.into());
        }
        let nodes = turn.budget.spent();
        turn.explain(|trace| {
            trace.caption("with perfect play; n counts the winner's discs still to drop");
            let by_column = candidates.iter().sorted_by_key(|candidate| candidate.0);
            let by_column = by_column.map(|&candidate| column_score(board, candidate));
            scores::show(trace, by_column, column);
            trace.figure("Move", if is_proven { "proven best" } else { "unproven" });
            trace.figure("Nodes", grouped(nodes));
            if !is_proven && bounds.least <= 0 {
                trace.note(
                    "Of the columns not proven worse, alpha-beta chose by open lines and threats.",
                );
            }
        });
        turn.record_result(Form::Result, |recorder| describe(&candidates, recorder));
        Action(column)
    }
}

/// Narrows the columns' bounds until all are exact or the budget runs out. The centre comes first.
fn prove(mut solver: Solver, board: Board, budget: &mut Budget) -> Vec<Candidate> {
    // No move scores more than the board does.
    let ceiling = Bounds {
        most: solver.without_search(board).most,
        ..Bounds::UNKNOWN
    };
    let open = board.open_from_centre();
    let known = |column| ceiling.and(-solver.without_search(board.after(column)));
    let mut candidates = open.map(|column| (column, known(column))).collect_vec();
    let distance_from_a_draw =
        |bounds: Bounds| (2 * (-bounds).next_target(board.discs() + 1) - 1).abs();
    let reserve_from_labels = budget
        .left()
        .saturating_sub(STATES_FOR_LABELS.max(budget.left() / 3));
    loop {
        // Columns that may still change the move go first, and then the one whose next test is
        // shallowest.
        let to_beat = surest(&candidates).1.least;
        let is_decided = is_decided(&candidates);
        let unsettled = candidates
            .iter_mut()
            .filter(|(_, bounds)| bounds.exact().is_none());
        let next = unsettled.min_by_key(|(_, bounds)| {
            let cannot_matter = !is_decided && bounds.most <= to_beat;
            (cannot_matter, Reverse(distance_from_a_draw(*bounds)))
        });
        let Some((column, bounds)) = next else {
            return candidates;
        };
        let reserve = if is_decided { reserve_from_labels } else { 0 };
        let narrow = |budget: &mut Budget| solver.narrow(board.after(*column), -*bounds, budget);
        let Some(narrower) = budget.holding_back(reserve, narrow) else {
            return candidates;
        };
        *bounds = -narrower;
    }
}

/// The candidate that guarantees most, the most central on ties.
fn surest(candidates: &[Candidate]) -> Candidate {
    let surest = candidates
        .iter()
        .min_by_key(|(_, bounds)| Reverse((bounds.least, bounds.most)));
    *surest.expect("a game that goes on has an open column")
}

/// Whether no other column can be better than the surest.
fn is_decided(candidates: &[Candidate]) -> bool {
    let (surest, Bounds { least, .. }) = surest(candidates);
    candidates
        .iter()
        .all(|&(column, bounds)| column == surest || bounds.most <= least)
}

/// Chooses among the columns whose bounds are best, by the deepest alpha-beta that the budget
/// allows.
fn guess(board: Board, candidates: &[Candidate], budget: &mut Budget) -> u8 {
    let to_beat = surest(candidates).1.least;
    let not_worse = candidates
        .iter()
        .filter(|(_, bounds)| bounds.most >= to_beat);
    let most_promising =
        not_worse.max_set_by_key(|(_, bounds)| (bounds.least.signum(), bounds.most.signum()));
    let columns = Vec::from_iter(most_promising.iter().map(|(column, _)| *column));
    let began = board.discs() % 2 == 0;
    let mut horizon = Horizon::new(Heuristic::Threats { began }, false);
    let search =
        |depth| horizon.rate_columns(&mut AlphaBeta::new(true), board, &columns, depth, budget);
    // Even depths give both sides as many discs.
    let depths = (2..=board.empty().count_ones() + 1).step_by(2);
    let deepest = depths.map_while(search).last();
    deepest.map_or(columns[0], |solutions| first_best(&solutions).line[0])
}

fn column_score(board: Board, (column, bounds): Candidate) -> ColumnScore {
    let (label, ink) = match (bounds.exact(), bounds.least, bounds.most) {
        (Some(score), ..) => scores::score_label(board, score),
        (None, 1.., _) => ("wins".to_owned(), Ink::Green),
        (None, _, ..0) => ("loses".to_owned(), Ink::Red),
        (None, 0, _) => ("cannot lose".to_owned(), Ink::Muted),
        (None, _, 0) => ("cannot win".to_owned(), Ink::Muted),
        (None, ..) => ("not proven".to_owned(), Ink::Muted),
    };
    ColumnScore {
        column,
        value: bounds.exact().map(f64::from),
        label: Some(label),
        ink,
    }
}

/// What is proven of each column. The proofs themselves are far too large to keep.
fn describe(candidates: &[Candidate], recorder: &Recorder) {
    let leaving = |bounds: Bounds| {
        let bound = bounds.exact().map_or(Bound::AtLeast, |_| Bound::Exact);
        SearchEvent::Leave(Some(bounds.least.into()), bound)
    };
    recorder.note(SearchEvent::Choose(Role::Max, None));
    for &(column, bounds) in candidates.iter().sorted_by_key(|(column, _)| column) {
        let letter = ConnectFour::letter(Action(column));
        recorder.note(SearchEvent::Enter(Label::new(letter)));
        recorder.note(leaving(bounds));
    }
    let (_, Bounds { least, most }) = surest(candidates);
    let most = candidates
        .iter()
        .map(|(_, bounds)| bounds.most)
        .fold(most, i32::max);
    recorder.note(leaving(Bounds { least, most }));
}
