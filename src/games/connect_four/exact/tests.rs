use rustc_hash::FxHashMap;

use super::{Scorer, Solver, follow_up};
use crate::games::connect_four::board::{Board, threats, win_score};
use crate::games::connect_four::tests::{DRAWN, board, random_game};
use crate::games::connect_four::{ConnectFour, Format};
use crate::model::Dice;
use crate::model::Rules;
use crate::params::Settings;
use crate::run::testing::reference;
use crate::search::Progress;

/// The score by trying every move.
fn brute_force(board: Board, seen: &mut FxHashMap<Board, i32>) -> i32 {
    if board.is_won() {
        return -win_score(board.discs());
    }
    if let Some(&score) = seen.get(&board) {
        return score;
    }
    let score = board
        .open_columns()
        .map(|column| -brute_force(board.after(column), seen))
        .max()
        .unwrap_or(0);
    seen.insert(board, score);
    score
}

/// A board of `discs` from random play in which neither side offers a win, if the play lasts that
/// long.
fn tense_board(discs: i32, seed: i64) -> Option<Board> {
    let dice = &mut Dice::new(seed);
    (0..discs).try_fold(Board::default(), |board, _| {
        let children = board.open_columns().map(|column| board.after(column));
        let safe: Vec<_> = children
            .filter(|child| threats(child.mover, child.playable()) == 0)
            .collect();
        (!safe.is_empty()).then(|| dice.pick(&safe))
    })
}

#[test]
fn scores_follow_ponss_convention() {
    let scores = ["4455", "44556", "112233", DRAWN]
        .map(|moves| Solver::for_nodes(0).score(board(moves), &Progress::default()));
    assert_eq!(scores, [18, -18, 18, 0]);
}

#[test]
fn the_solver_agrees_with_brute_force_even_with_a_crowded_table() {
    let mut solver = Solver::for_nodes(0);
    let tense = (0..1500).filter_map(|seed| tense_board(28 + seed as i32 % 15, seed));
    let random = (0..100).map(|seed| random_game(40, seed).start.board);
    for board in tense.chain(random.filter(|board| board.discs() > 28)) {
        assert_eq!(
            solver.score(board, &Progress::default()),
            brute_force(board, &mut FxHashMap::default()),
            "{board:?}"
        );
    }
}

#[test]
fn following_up_never_promises_too_much() {
    let mut claims = [0; 2];
    for board in (0..8000).filter_map(|seed| tense_board(28 + seed as i32 % 10, seed)) {
        let danger = threats(board.waiter, board.empty());
        if let Some(ceiling) = follow_up::ceiling(board, board.discs(), danger) {
            assert!(
                brute_force(board, &mut FxHashMap::default()) <= ceiling,
                "{board:?}"
            );
            claims[board.discs() as usize % 2] += 1;
        }
    }
    assert!(claims.iter().all(|&count| count > 50), "{claims:?}");
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_ponss_test_sets_are_solved() {
    let mut solver = Scorer::new();
    let format = Format::new(&Settings::new(ConnectFour::rules()));
    let sets = [
        ("end-easy", 1000),
        ("middle-easy", 1000),
        ("middle-medium", 1000),
        ("begin-easy", 1000),
        ("begin-medium", 15),
    ];
    for (set, count) in sets {
        let text = std::fs::read_to_string(reference(&format!("connect-four/{set}.txt"))).unwrap();
        assert!(text.lines().count() >= count);
        for line in text.lines().take(count) {
            let positions = format.unfinished(line, &mut Vec::new()).unwrap();
            assert_eq!(
                solver.answer(&positions[0], false, &Progress::default()),
                line,
                "{set}"
            );
        }
    }
}
