use itertools::Itertools;

use super::board::Board;
use super::{ConnectFour, level};
use crate::games::testing::{load, refusal, replay};
use crate::model::{Game, Outcome, Rules};
use crate::scene::View;

/// A full board with no four.
pub(super) const DRAWN: &str = "245622534663746752634115751745124637233171";
/// A full board whose last disc makes the only four.
const WON_AT_THE_LAST: &str = "557353756357262164721166463253473447421112";

pub(super) fn board(moves: &str) -> Board {
    level::play(moves, moves, 1).unwrap().board
}

/// A game that goes on, after up to `plies` random moves.
pub(super) fn random_game(plies: i64, seed: i64) -> ConnectFour {
    load("", &[("opening", &plies.to_string())], seed)
}

#[test]
fn four_in_a_column_a_row_or_either_diagonal_wins_and_is_lit() {
    let game: ConnectFour = load("", &[], 0);
    for moves in ["1212121", "4455667", "12233434464", "76655454424"] {
        let state = replay(&game, moves);
        assert_eq!(game.outcome(&state), Some(Outcome::Win), "{moves}");
        assert!(!game.marks(&state).is_empty());
        let clicks = game.hotspots(&state).into_iter().map(|spot| spot.click);
        assert!(matches!(
            Vec::from_iter(clicks)[..],
            [crate::scene::Click::Replace(..)]
        ));
    }
    assert_eq!(game.score(&replay(&game, "1212121")), 18);
    assert_eq!(game.score(&replay(&game, "12121232")), -18);
}

#[test]
fn a_full_board_is_a_draw_unless_its_last_disc_makes_a_four() {
    let game: ConnectFour = load("", &[], 0);
    assert_eq!(game.outcome(&replay(&game, DRAWN)), Some(Outcome::Draw));
    let won = replay(&game, WON_AT_THE_LAST);
    assert_eq!(game.outcome(&won), Some(Outcome::Loss));
    assert_eq!((game.score(&won), game.remaining(&won)), (-1, 0));
}

#[test]
fn the_first_seat_moves_next_whatever_its_colour() {
    let game: ConnectFour = load("41414", &[], 0);
    assert_eq!(game.player(&game.start), 0);
    assert_eq!(game.seat_name(0), "Yellow");
    let lost = replay(&game, "14");
    assert_eq!(game.outcome(&lost), Some(Outcome::Loss));
    assert_eq!(game.banner(&lost, Outcome::Loss), "Red wins");
    assert_eq!(game.disc(&lost, 4, 4), Some(1));
    let reversed: ConnectFour = load("41414", &[("starts", "yellow")], 0);
    assert_eq!(reversed.seat_name(0), "Red");
}

#[test]
fn a_bad_move_string_is_refused_at_the_move() {
    for (moves, column, cause) in [
        ("448", 3, "not a column"),
        ("4444444", 7, "is full"),
        ("12121212", 8, "ended"),
    ] {
        let error = refusal::<ConnectFour>(&format!("\n{moves}\n"), &[]);
        let place = format!("line 2, column {column}:");
        assert!(
            error.starts_with(&place) && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn an_opening_follows_the_seed_and_never_ends_the_game() {
    assert_ne!(random_game(4, 1).start(), random_game(4, 2).start());
    for seed in 0..200 {
        assert_eq!(random_game(4, seed).start().board.discs(), 4);
        assert!(!random_game(40, seed).start().board.is_over());
    }
}

#[test]
fn the_picture_of_any_game_reads_back_as_its_board() {
    for seed in 0..200 {
        let game = random_game(1 + seed % 40, seed);
        let fields = game.fields(&game.start());
        let rows = fields["board"].as_array().unwrap().iter();
        let picture = String::from_iter(rows.map(|row| format!("{}\n", row.as_str().unwrap())));
        let reversed = picture.replace('X', "y").replace('O', "r");
        for (text, starts) in [(picture, "red"), (reversed, "yellow")] {
            let read = ConnectFour::from_map(&text, &[("starts", starts)]).unwrap();
            assert_eq!(read.start.board, game.start.board, "{text}");
        }
    }
}

#[test]
fn a_line_or_a_field_says_who_moves() {
    let picture = format!("{}0021000", "0000000\n".repeat(5));
    let cells = picture.replace('\n', "").chars().join(",\n");
    for text in [
        format!("{picture}\n2"),
        format!("{picture}\n\nYellow to move"),
        format!(
            "Next player: O\n6 7\n{}",
            picture.replace('1', "X").replace('2', "O")
        ),
        format!("```\n4 in a row\n{picture}\nIt's player 2's turn.\n```"),
        format!("{{\"step\": 2,\n\"mark\": 2, \"board\": [\n{cells}\n]}}"),
    ] {
        let game: ConnectFour = load(&text, &[], 0);
        let expected = "starts=yellow 34".to_owned();
        assert_eq!(
            (game.settled().unwrap().map, game.warnings),
            (expected, vec![]),
            "{text}"
        );
    }
    let one_disc = picture.replace('2', "0");
    for (text, cause) in [
        (format!("{one_disc}\n1"), "the other's turn"),
        (format!("{picture}\n4"), "not one of the two sides"),
        (format!("{picture}\n2\n{picture}"), "for every picture"),
        (format!("{{'board': [{cells}], 'inarow': 5}}"), "`inarow` 4"),
    ] {
        let error = refusal::<ConnectFour>(&text, &[]);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn what_surrounds_a_position_is_passed_over_and_another_game_is_refused() {
    let rows = "0,0,0,0,0,0,0\n,,,,,,\n".repeat(5);
    let sheet = format!("sep=,\nBoard one,,,,,,\n{rows}0,0,0,1.000e+00,0,0,0");
    for text in [&sheet, "Exercise 3\n4", "```text\n4\n```"] {
        assert_eq!(
            load::<ConnectFour>(text, &[], 0).start.moves(),
            "4",
            "{text}"
        );
    }
    let full_row = format!("{}X,O,X,O,X,O,X", ",,,,,,\n".repeat(5));
    assert_eq!(
        load::<ConnectFour>(&full_row, &[], 0).start.board.discs(),
        7
    );
    for text in ["#####\n#S.G#\n#####", "Mill Port 4\nPort Farm 2", "A B 4"] {
        assert!(ConnectFour::from_map(text, &[]).is_err(), "{text}");
    }
}

#[test]
fn an_old_run_still_ignores_the_line_that_says_who_moves() {
    let map = format!("{}..OX...\nO to move", ".......\n".repeat(5));
    let migrated = ConnectFour::migrate(&map, &Default::default()).unwrap();
    assert_eq!(
        load::<ConnectFour>(&migrated.map, &[], 0).seat_name(0),
        "Red"
    );
}

#[test]
fn clicks_add_a_disc_to_the_position_or_take_the_last_away() {
    let empty_rows = ".......\n".repeat(5);
    let game = ConnectFour::from_map(&format!("{empty_rows}...O..."), &[]).unwrap();
    let mut edited = Vec::new();
    for spot in game.hotspots(&game.start()) {
        if let crate::scene::Click::Replace(bytes, text) = spot.click {
            let mut map = game.map(&game.start()).unwrap();
            map.replace_range(bytes, &text);
            let next = ConnectFour::from_map(&map, &[]).unwrap();
            assert!(!next.red_starts);
            edited.push(next.start.moves());
        }
    }
    assert_eq!(edited, ["", "41", "42", "43", "44", "45", "46", "47"]);
}
