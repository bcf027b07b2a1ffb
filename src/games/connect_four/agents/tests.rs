use itertools::Itertools;

use super::heuristic::Heuristic;
use super::{Lookahead, Perfect};

use crate::agent::{Decision, decide};
use crate::games::connect_four::Action;
use crate::games::connect_four::board::{Board, win_score};
use crate::games::connect_four::exact::Solver;
use crate::games::connect_four::tests::{board, load, random_game};
use crate::model::{Game, Outcome};
use crate::search::Progress;

fn labels(decision: &Decision<Action>) -> Vec<&str> {
    decision
        .trace
        .values
        .iter()
        .map(|value| value.label.as_deref().unwrap_or(""))
        .collect()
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
        assert_eq!(
            [Heuristic::Pairs, Heuristic::Runs].map(|rating| rating.rate(first, second)),
            expected,
            "{moves}"
        );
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
        let leftmost_best = game.actions(&game.start)[expected
            .iter()
            .position_min_by(|a, b| b.total_cmp(a))
            .unwrap()];
        for memo in ["true", "false"] {
            let settings = [
                ("depth", &*depth.to_string()),
                ("heuristic", name),
                ("memo", memo),
            ];
            let decision = decide(&mut Lookahead, &game, &game.start, &settings).unwrap();
            let action = decision.action;
            assert_eq!(
                decision
                    .trace
                    .values
                    .iter()
                    .filter_map(|value| value.value)
                    .collect_vec(),
                expected
            );
            assert_eq!(action, leftmost_best);
        }
    }
}

#[test]
fn the_memo_is_hit_only_when_it_is_on() {
    let game = load("", &[], 0);
    let has_no_hits = |memo| {
        let decision = decide(
            &mut Lookahead,
            &game,
            &game.start,
            &[("depth", "5"), ("memo", memo)],
        )
        .unwrap();
        decision
            .trace
            .figures
            .contains(&("Memo hits".to_owned(), "0".to_owned()))
    };
    assert_eq!(["true", "false"].map(has_no_hits), [false, true]);
}

#[test]
fn wins_and_losses_are_counted_in_the_winners_discs() {
    let game = load("4455", &[], 0);
    let decision = decide(
        &mut Lookahead,
        &game,
        &game.start,
        &[("difficulty", "easy")],
    )
    .unwrap();
    let action = decision.action;
    assert_eq!(
        (action.column(), labels(&decision)[2], labels(&decision)[5]),
        (3, "wins in 2", "wins in 2")
    );
    let game = load("44556", &[], 0);
    let decision = decide(&mut Perfect, &game, &game.start, &[]).unwrap();
    assert_eq!(
        (labels(&decision), decision.warnings.len()),
        (vec!["loses in 1"; 7], 0)
    );
}

#[test]
fn the_solver_scores_every_column_and_plays_the_best() {
    let mut solver = Solver::for_nodes(1 << 20);
    for game in (0..40).map(|seed| random_game(20, seed)) {
        let board = game.start.board;
        let decision = decide(&mut Perfect, &game, &game.start, &[]).unwrap();
        let action = decision.action;
        let expected = board
            .open_columns()
            .map(|column| Some((-solver.score(board.after(column), &Progress::default())).into()))
            .collect_vec();
        assert_eq!(
            decision
                .trace
                .values
                .iter()
                .map(|value| value.value)
                .collect_vec(),
            expected
        );
        assert_eq!(
            -solver.score(board.after(action.0), &Progress::default()),
            solver.score(board, &Progress::default())
        );
    }
}

#[test]
fn the_book_gives_every_column_of_the_empty_board_without_a_search() {
    let game = load("", &[], 0);
    let decision = decide(&mut Perfect, &game, &game.start, &[]).unwrap();
    let scores = decision.trace.values.iter().filter_map(|value| value.value);
    assert_eq!(
        scores.collect_vec(),
        [-2.0, -1.0, 0.0, 1.0, 0.0, -1.0, -2.0]
    );
    assert_eq!((decision.states, decision.warnings.len()), (0, 0));
}

#[test]
fn out_of_budget_the_solver_says_so_and_still_takes_the_centre() {
    let game = load("", &[], 0);
    let settings = [("budget", "100000"), ("book", "false")];
    let on_a_budget = || decide(&mut Perfect, &game, &game.start, &settings).unwrap();
    let decision = on_a_budget();
    assert_eq!((decision.action.column(), decision.states), (4, 100_000));
    assert!(decision.warnings[0].contains("unproven"));
    assert_eq!(on_a_budget(), decision);
}

#[test]
fn with_no_budget_at_all_the_solver_still_wins_or_blocks_at_once() {
    for (moves, column) in [("121212", 1), ("12121", 1)] {
        let game = load(moves, &[], 0);
        assert_eq!(
            decide(&mut Perfect, &game, &game.start, &[("budget", "1")])
                .unwrap()
                .action
                .column(),
            column
        );
    }
}

#[test]
fn on_a_small_budget_the_solver_beats_hard_alphabeta() {
    let beats = |&seed: &i64| {
        let game = random_game(2, seed);
        let mut state = game.start();
        while game.outcome(&state).is_none() {
            state.play(match game.player(&state) {
                0 => {
                    decide(&mut Perfect, &game, &state, &[("budget", "200000")])
                        .unwrap()
                        .action
                }
                _ => decide(&mut Lookahead, &game, &state, &[]).unwrap().action,
            });
        }
        game.outcome(&state) == Some(Outcome::Win)
    };
    assert!((0..6).filter(beats).count() >= 5);
}
