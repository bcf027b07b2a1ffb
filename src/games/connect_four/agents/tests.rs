use itertools::Itertools;

use super::heuristic::Heuristic;
use super::{Lookahead, Perfect};
use crate::agent::{Decision, decide};
use crate::games::connect_four::Action;
use crate::games::connect_four::board::{Board, win_score};
use crate::games::connect_four::exact::Solver;
use crate::games::connect_four::tests::{board, random_game};
use crate::games::testing::{first_decision, load};
use crate::model::{Game, Outcome};
use crate::search::Progress;

fn labels(decision: &Decision<Action>) -> Vec<&str> {
    let values = decision.trace.values.iter();
    Vec::from_iter(values.map(|value| value.label.as_deref().unwrap_or("")))
}

fn values(decision: &Decision<Action>) -> Vec<f64> {
    let values = decision.trace.values.iter();
    values.map(|value| value.value.unwrap()).collect()
}

/// Plain minimax, for the player at the root.
fn minimax(board: Board, depth: u32, is_roots_turn: bool, heuristic: Heuristic) -> i32 {
    let sign = if is_roots_turn { 1 } else { -1 };
    if board.is_won() {
        return -sign * (1000 + win_score(board.discs()));
    }
    if depth == 0 && board.empty() != 0 {
        let (own, other) = if is_roots_turn {
            (board.mover, board.waiter)
        } else {
            (board.waiter, board.mover)
        };
        return heuristic.rate(own, other);
    }
    let value = |column| sign * minimax(board.after(column), depth - 1, !is_roots_turn, heuristic);
    sign * board.open_columns().map(value).max().unwrap_or(0)
}

#[test]
fn pairs_and_runs_give_their_check_values() {
    for (moves, expected) in [
        ("", [1, 0]),
        ("4", [1, 4]),
        ("44556", [2, 7]),
        ("4453623", [1, 7]),
    ] {
        let Board { mover, waiter } = board(moves);
        let (first, second) = if moves.len() % 2 == 0 {
            (mover, waiter)
        } else {
            (waiter, mover)
        };
        let ratings = [Heuristic::Pairs, Heuristic::Runs].map(|rating| rating.rate(first, second));
        assert_eq!(ratings, expected, "{moves}");
    }
}

#[test]
fn alphabeta_equals_plain_minimax_with_the_memo_on_and_off() {
    let heuristics = [
        ("none", Heuristic::None),
        ("pairs", Heuristic::Pairs),
        ("runs", Heuristic::Runs),
    ];
    for (seed, (name, heuristic)) in (0..80).cartesian_product(heuristics) {
        let game = random_game(seed / 2, seed);
        let depth = 1 + seed as u32 % 5;
        let board = game.start.board;
        let value = |column| f64::from(minimax(board.after(column), depth - 1, false, heuristic));
        let expected = board.open_columns().map(value).collect_vec();
        let best = expected.iter().position_min_by(|a, b| b.total_cmp(a));
        let leftmost_best = game.actions(&game.start)[best.unwrap()];
        for memo in ["true", "false"] {
            let settings = [
                ("depth", &*depth.to_string()),
                ("heuristic", name),
                ("memo", memo),
            ];
            let decision = first_decision(Lookahead, &game, &settings);
            assert_eq!(values(&decision), expected);
            assert_eq!(decision.action, leftmost_best);
        }
    }
}

#[test]
fn the_memo_is_hit_only_when_it_is_on() {
    let game = load("", &[], 0);
    let has_no_hits = |memo| {
        let trace = first_decision(Lookahead, &game, &[("depth", "5"), ("memo", memo)]).trace;
        trace.figures.contains(&("Memo hits".into(), "0".into()))
    };
    assert_eq!(["true", "false"].map(has_no_hits), [false, true]);
}

#[test]
fn wins_and_losses_are_counted_in_the_winners_discs() {
    let decision = first_decision(Lookahead, &load("4455", &[], 0), &[("difficulty", "easy")]);
    assert_eq!(decision.action.column(), 3);
    assert_eq!(
        [2, 5].map(|index| labels(&decision)[index]),
        ["wins in 2"; 2]
    );
    let decision = first_decision(Perfect, &load("44556", &[], 0), &[]);
    assert_eq!(labels(&decision), ["loses in 1"; 7]);
    assert!(decision.warnings.is_empty());
}

#[test]
fn the_solver_scores_every_column_and_plays_the_best() {
    let mut solver = Solver::for_nodes(1 << 20);
    let mut score = |board| f64::from(solver.score(board, &Progress::default()));
    for game in (0..40).map(|seed| random_game(20, seed)) {
        let board = game.start.board;
        let decision = first_decision(Perfect, &game, &[]);
        let children = board.open_columns().map(|column| board.after(column));
        let expected = children.map(|child| -score(child)).collect_vec();
        assert_eq!(values(&decision), expected);
        assert_eq!(-score(board.after(decision.action.0)), score(board));
    }
}

#[test]
fn the_book_gives_every_column_of_the_empty_board_without_a_search() {
    let decision = first_decision(Perfect, &load("", &[], 0), &[]);
    assert_eq!(values(&decision), [-2.0, -1.0, 0.0, 1.0, 0.0, -1.0, -2.0]);
    assert_eq!((decision.states, decision.warnings.len()), (0, 0));
}

#[test]
fn out_of_budget_the_solver_says_so_and_still_takes_the_centre() {
    let game = load("", &[], 0);
    let settings = [("budget", "100000"), ("book", "false")];
    let on_a_budget = || first_decision(Perfect, &game, &settings);
    let decision = on_a_budget();
    assert_eq!((decision.action.column(), decision.states), (4, 100_000));
    assert!(decision.warnings[0].contains("unproven"));
    assert_eq!(on_a_budget(), decision);
}

#[test]
fn with_no_budget_at_all_the_solver_still_wins_or_blocks_at_once() {
    for (moves, column) in [("121212", 1), ("12121", 1)] {
        let decision = first_decision(Perfect, &load(moves, &[], 0), &[("budget", "1")]);
        assert_eq!(decision.action.column(), column);
    }
}

#[test]
fn on_a_small_budget_the_solver_beats_hard_alphabeta() {
    let beats = |&seed: &i64| {
        let game = random_game(2, seed);
        let mut state = game.start();
        while game.outcome(&state).is_none() {
            let decision = match game.player(&state) {
                0 => decide(&mut Perfect, &game, &state, &[("budget", "200000")]),
                _ => decide(&mut Lookahead, &game, &state, &[]),
            };
            state.play(decision.unwrap().action);
        }
        game.outcome(&state) == Some(Outcome::Win)
    };
    assert!((0..6).filter(beats).count() >= 5);
}
