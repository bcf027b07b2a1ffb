use rustc_hash::FxHashMap;

use super::book::Book;
use super::{BookBuilder, Bounds, Solver, answer, follow_up};
use crate::games::connect_four::board::{Board, threats, win_score};
use crate::games::connect_four::tests::{DRAWN, board, random_game};
use crate::games::connect_four::{ConnectFour, Format};
use crate::model::{Dice, Rules};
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
        let score = solver.score(board, &Progress::default());
        let expected = brute_force(board, &mut FxHashMap::default());
        assert_eq!(score, expected, "{board:?}");
    }
}

#[test]
fn following_up_never_promises_too_much() {
    let mut claims = [0; 2];
    for board in (0..8000).filter_map(|seed| tense_board(28 + seed as i32 % 10, seed)) {
        let danger = threats(board.waiter, board.empty());
        if let Some(ceiling) = follow_up::ceiling(board, board.discs(), danger) {
            let score = brute_force(board, &mut FxHashMap::default());
            assert!(score <= ceiling, "{board:?}");
            claims[board.discs() as usize % 2] += 1;
        }
    }
    assert!(claims.iter().all(|&count| count > 50), "{claims:?}");
}

/// The fuller boards are the quickest to check. The test below ties the emptier ones to each other.
#[test]
fn the_book_agrees_with_a_solver_that_has_no_book() {
    let mut solver = Solver::for_nodes(u64::MAX);
    let boards = (0..).filter_map(|seed| tense_board(10 + seed as i32 % 3, seed));
    let listed = boards.filter(|&board| Book::bundled().get(board) != Bounds::UNKNOWN);
    for board in listed.take(6) {
        let score = solver.score(board, &Progress::default());
        let Bounds { least, most } = Book::bundled().get(board);
        assert!((least..=most).contains(&score), "{board:?}");
    }
}

#[test]
fn each_score_of_up_to_five_discs_in_the_book_is_that_of_the_best_move() {
    let solver = Solver::for_nodes(0).with_book(true);
    let score = |board| solver.without_search(board).exact().unwrap();
    let mut layer = vec![Board::default()];
    for _ in 0..=5 {
        let mut next = Vec::new();
        for board in layer {
            let children = Vec::from_iter(board.open_columns().map(|column| board.after(column)));
            let best = children.iter().map(|&child| -score(child)).max();
            assert_eq!(Some(score(board)), best, "{board:?}");
            next.extend(children);
        }
        layer = next;
    }
}

#[test]
fn a_builder_goes_on_from_its_log_and_packs_what_it_proved() {
    let mut openings = BookBuilder::openings(4).into_iter();
    let opening = openings.find(|other| other.0 == board("3344")).unwrap();
    let mut first = BookBuilder::new("", 0).unwrap();
    let log = first.solve(opening, &Progress::default());
    let mut second = BookBuilder::new(&log, 0).unwrap();
    assert_eq!(second.solve(opening, &Progress::default()), "");
    let book = Book::unpack(&second.pack(&[opening], 1));
    assert_eq!(book.get(board("5544")).exact(), Some(18));
    assert!(BookBuilder::new("1f 3 2 9", 0).is_err());
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_ponss_test_sets_are_solved() {
    let format = Format::new(&Settings::new(ConnectFour::rules()));
    let sets = [
        ("end-easy", 1000),
        ("middle-easy", 1000),
        ("middle-medium", 1000),
        ("begin-easy", 1000),
        ("begin-medium", 15),
    ];
    let sets = sets.map(|(set, count)| (set, count, false));
    for (set, count, uses_book) in [&sets[..], &[("begin-hard", 100, true)]].concat() {
        let mut solver = Solver::for_nodes(u64::MAX).with_book(uses_book);
        let text = std::fs::read_to_string(reference(&format!("connect-four/{set}.txt"))).unwrap();
        assert!(text.lines().count() >= count);
        for line in text.lines().take(count) {
            let positions = format.unfinished(line, &mut Vec::new()).unwrap();
            let answer = answer(&mut solver, &positions[0], false, &Progress::default());
            assert_eq!(answer, line, "{set}");
        }
    }
}
