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
