//! Reading, scrambling and sliding boards.

use itertools::Itertools;

use super::*;

#[test]
fn every_shape_has_a_layout_and_a_spiral() {
    let shapes = itertools::iproduct!(1..30, 1..30)
        .filter(|&(width, height)| is_shape(width * height, width));
    let numbers = shapes.map(|(width, height)| Goal::named("spiral", width, height).tiles.shape());
    assert!(numbers.eq(0..tiles::SHAPES));
    let spiral = |width, height| Goal::named("spiral", width, height).tiles.to_string();
    assert_eq!(spiral(4, 4), "1 2 3 4 12 13 14 5 11 0 15 6 10 9 8 7");
    assert_eq!(spiral(3, 4), "1 2 3 / 10 11 4 / 9 0 5 / 8 7 6");
}

#[test]
fn one_board_reads_the_same_however_it_is_written() {
    for map in [
        "236158407",
        "2-3-6\n1-5-8\n4-_-7",
        "2 - 3 - 6 - 1 - 5 - 8 - 4 - 0 - 7",
        "8 puzzle\n3 x 3\n2 3 6\n1 5 8\n4 0 7",
        "```\nsep=,\nMy puzzle,,\n2.000e+00,3,6\n,,\n1,5,8\n,,\n4,0.000e+00,7\n```",
        "236\n158\n4_7",
        "3 3\n2 3 6\n\n1 5 8\n\n4 0 7",
        "+-+-+-+\n|2|3|6|\n+-+-+-+\n|1|5|8|\n|4| |7|",
        "start = np.array([[2., 3., 6.],\n [1., 5., 8.],\n [4., 0., 7.]])",
        "['2', '3', '6', '1', '5', '8', '4', ' ', '7']",
        "Exercise 2\n(2, 3, 6, 1, 5, 8, 4, None, 7) // easy",
        "2 3 6 1 5 8 4 0 7 9",
        "12 2 3 6 1 5 8 4 0 7 9",
        "Goal state\n1 2 3\n4 5 6\n7 8 0\nInitial state\n2 3 6\n1 5 8\n4 0 7",
    ] {
        assert_eq!(load(map, &[]).start.to_string(), EASY, "{map}");
    }
}

#[test]
fn a_board_that_is_near_another_goal_says_so() {
    let warnings = |rules| load("1 0 2 3 4 5 6 7 8", rules).warnings;
    assert!(warnings(&[])[0].contains("`goal=blank-first`"));
    assert!(warnings(&[("goal", "blank-first")]).is_empty());
}

#[test]
fn a_goal_typed_as_a_list_takes_the_shape_of_its_board() {
    for map in ["1 0 2\n3 4 5", "1 0\n2 3\n4 5"] {
        let game = load(map, &[("goal", "0 1 2 3 4 5")]);
        assert_eq!(game.optimum(), Some(1));
    }
}

#[test]
fn a_scrambled_level_takes_the_shape_and_goal_of_the_rules() {
    let rules = [("scramble", "30"), ("width", "4"), ("goal", "spiral")];
    let game = load("1 2 3 4 5 6 7 8 0", &rules);
    assert_eq!(game.goal(), [1, 2, 3, 4, 10, 11, 0, 5, 9, 8, 7, 6]);
    assert!(game.board(&game.start()).is_solvable());
}

#[test]
fn the_eight_puzzle_has_the_known_boards_and_lengths() {
    let mean = EXACT.values().sum::<u32>() as f64 / EXACT.len() as f64;
    assert_eq!(EXACT.len(), 181_440);
    assert_eq!(format!("{mean:.2}"), "21.97");
    let longest = EXACT.values().filter(|&&moves| moves >= 31);
    assert_eq!(Vec::from_iter(longest), [&31, &31]);
    assert!(EXACT.keys().all(Board::is_solvable));
}

#[test]
fn swapping_two_tiles_makes_any_board_unsolvable() {
    for (side, seed) in itertools::iproduct!(3..=5, 0..50) {
        let board = scramble(side, 101, seed);
        let mut tiles = board.tiles().to_vec();
        let placed = Vec::from_iter(board.placed());
        tiles.swap(placed[0].0.into(), placed[1 + seed as usize % 7].0.into());
        assert_eq!(parse(&board.to_string()), board);
        assert!(refusal::<Puzzle>(&square(&tiles).to_string(), &[]).contains("unsolvable"));
    }
}

#[test]
fn a_bad_board_is_refused_with_its_place_and_cause() {
    for (map, expected) in [
        (
            "",
            "line 1, column 1: a square board has 4, 9, 16 or 25 tiles, and this has 0",
        ),
        ("2 3\n1 2 3 4 0 5", "2 or 3 columns; set the rule `width`"),
        (
            "3\n1 2 0\n4 5 5\n7 8 6",
            "line 3, column 5: tile 5 is here twice",
        ),
        (&(0..36).join(" "), "6 x 6"),
        (
            &(0..4)
                .map(|row| (7 * row..7 * row + 7).join(" "))
                .join("\n"),
            "7 x 4",
        ),
        ("1 2 3 4 5 0", "set the rule `width`"),
        ("1 2 3\n4 q 6\n7 8 0", "line 2, column 3: `q` is not a tile"),
        (
            "1 2 3\n4 5 6\n7 7 0",
            "line 3, column 3: tile 7 is here twice, and 8 is missing",
        ),
        (
            "1 2 3 4 5 6 7 8 9",
            "column 17: tile 9 is too large for this board, and 0 is missing",
        ),
        ("1 2 3 4 5 6 7 99999999999999999999 0", "too large"),
        (
            "2 1 3 4 5 6 7 8 0",
            "(pairs of tiles out of order) number 1,",
        ),
        (
            "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0",
            "number 1 and the rows from its blank to the goal's 0",
        ),
    ] {
        let error = refusal::<Puzzle>(map, &[]);
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_board_stands_as_typed_unless_the_rules_say_otherwise() {
    let start = |map, rules| load(map, rules).start.to_string();
    assert_eq!(start("\r\n8,6,7\r\n2;5;4 \r\n3\t0\t1\r\n", &[]), HARDEST);
    assert_ne!(start(HARDEST, &[("scramble", "1")]), HARDEST);
    let resized = load("1 2 3 4 5 6 7 8 0", &[("size", "5")]);
    assert_eq!(resized.start, *solved(5));
    assert!(refusal::<Puzzle>(HARDEST, &[("size", "4")]).contains("`size` is 4"));
}

#[test]
fn a_click_or_an_arrow_slides_the_tile_meant() {
    let game = load("1 2 3 4 5 6 7 0 8", &[]);
    let state = game.start();
    let (pieces, hotspots) = (game.pieces(&state), game.hotspots(&state));
    let eight = pieces.iter().find(|piece| piece.id.number == 8).unwrap();
    let clicked = hotspots.iter().find(|spot| spot.centre == eight.centre);
    assert_eq!(clicked.unwrap().click, Click::Play('R'));
    let steered = game.steer(&state, Key::Arrow(Direction::Left));
    assert_eq!(steered, Some(Direction::Right));
}

#[test]
fn a_board_copied_from_a_scrambled_game_starts_where_that_game_stood() {
    let run = play(&kind(), "fifteen", "greedy", &[], 3);
    let position = run.position_at(5);
    let copy = run.setup().with_map(&position.controls().map().unwrap());
    let start = copy.unwrap().start;
    assert_eq!(start.json().fields(), position.json().fields());
}

#[test]
fn a_board_has_the_shape_in_which_it_was_written() {
    let two_rows = "1 2 3 4 5 6 7 8\n9 10 11 12 13 14 0 15";
    let goal = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0";
    for (map, rules, shape) in [
        (two_rows, &[][..], (8, 2)),
        (two_rows, &[("goal", goal)], (8, 2)),
        (two_rows, &[("width", "4")], (4, 4)),
        ("3\n1 2 0\n4 5 3\n7 8 6", &[], (3, 3)),
        ("3 2\n1 0\n3 2\n5 4", &[], (2, 3)),
        ("2 3\n1 2 3 4 0 5", &[("width", "3")], (3, 2)),
    ] {
        let game = load(map, rules);
        assert_eq!(game.dimensions(), shape, "{map}");
        assert_eq!(load(&game.settled().unwrap().map, rules).start, game.start);
    }
}
