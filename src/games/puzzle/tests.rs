use std::collections::BTreeMap;
use std::sync::LazyLock;

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::agents::{Algorithm, Greedy, Planner, Trail};
use super::goal::{BLANK_LAST, Goal};
use super::heuristics::{Heuristic, LANGUAGE, linear_conflict};
use super::patterns::Patterns;
use super::tiles::{Tiles, is_shape};
use super::*;
use crate::agent::decide;
use crate::model::{Dice, Direction, Game, Level, Outcome, Rules, Stream};
use crate::params::Settings;
use crate::params::formula::Formula;
use crate::run::testing::{play, play_on, reference};
use crate::run::{Run, Setup};
use crate::scene::{Click, Key, View};
use crate::search::greedy::{Strategy, Ties, choose};
use crate::search::{Budget, Progress};

const HARDEST: &str = "8 6 7 2 5 4 3 0 1";
const EASY: &str = "2 3 6 1 5 8 4 0 7";

/// Every solvable 3 x 3 board with its fewest moves, by breadth-first search from the goal.
static EXACT: LazyLock<IndexMap<Board, u32, FxBuildHasher>> = LazyLock::new(|| {
    let mut exact = IndexMap::from_iter([(solved(3), 0)]);
    let mut next = 0;
    while let Some((&board, &moves)) = exact.get_index(next) {
        board
            .children()
            .for_each(|(_, child)| _ = exact.entry(child).or_insert(moves + 1));
        next += 1;
    }
    exact
});

fn load(map: &str, rules: &[(&str, &str)]) -> Result<Puzzle, String> {
    let rules = Settings::new(Puzzle::rules())
        .with(rules.iter().copied())
        .unwrap();
    Puzzle::load(map, &rules, &mut Dice::new(0)).map_err(|error| error.to_string())
}

fn played(map: &str, agent: &str, settings: &[(&str, &str)]) -> Run {
    let game = std::sync::Arc::new(kind());
    let player = game
        .agent(agent)
        .unwrap()
        .with(settings.iter().copied())
        .unwrap();
    let mut run = Run::new(
        Setup::plain(&game, Level::new("test", map)).unwrap(),
        vec![player],
    );
    play_on(&mut run, usize::MAX);
    run
}

fn solved(side: usize) -> Board {
    let goal = Goal::named(BLANK_LAST, side, side);
    goal.board(goal.tiles)
}

fn square(tiles: &[u8]) -> Board {
    Board::new(
        Tiles::new(tiles, tiles.len().isqrt()),
        tiles.len() as u8 - 1,
    )
}

fn parse(map: &str) -> Result<Board, String> {
    load(map, &[]).map(|game| game.board(&game.start()))
}

fn fewest_moves(line: &str) -> Result<i64, String> {
    parse(line).map(|board| solver::fewest_moves(board, &Progress::default()) as i64)
}

fn scramble(side: usize, moves: i64, seed: i64) -> Board {
    let dice = &mut Dice::stream(seed, Stream::Setup);
    square(level::scrambled(*solved(side), moves, dice).tiles())
}

#[test]
fn any_goal_on_any_small_shape_takes_the_moves_that_the_pathfinding_crate_finds() {
    let shapes = [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3), (5, 2)];
    for ((width, height), seed) in itertools::iproduct!(shapes, 0..8) {
        let dice = &mut Dice::new(seed);
        let area: usize = width * height;
        let mut goal = Vec::from_iter(0..area as u8);
        dice.shuffle(&mut goal);
        let goal = Tiles::new(&goal, width);
        let start = level::scrambled(goal, 40, dice);
        let children = |tiles: &Vec<u8>| {
            let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
            let is_beside = |&at: &usize| {
                (at % width).abs_diff(blank % width) + (at / width).abs_diff(blank / width) == 1
            };
            let swapped = |at| {
                let mut child = tiles.clone();
                child.swap(at, blank);
                child
            };
            Vec::from_iter((0..area).filter(is_beside).map(swapped))
        };
        let path = pathfinding::prelude::bfs(&start.tiles().to_vec(), children, |tiles| {
            tiles == goal.tiles()
        });
        let fewest = path.unwrap().len() - 1;
        let map = format!("{start}\ngoal: {goal}");
        assert_eq!(fewest_moves(&map), Ok(fewest as i64), "{map}");
        for (agent, preset) in itertools::iproduct!(["astar", "idastar"], &LANGUAGE.presets[1..]) {
            assert_eq!(
                played(&map, agent, &[("heuristic", preset.name)]).len(),
                fewest,
                "{map}"
            );
        }
        let mut swapped = start.tiles().to_vec();
        let placed = Vec::from_iter(start.placed());
        swapped.swap(placed[0].0.into(), placed[1].0.into());
        let refusal = parse(&format!("{}\n{goal}", Tiles::new(&swapped, width))).unwrap_err();
        assert!(refusal.contains("unsolvable"), "{refusal}");
    }
}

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
        assert_eq!(load(map, &[]).unwrap().start.to_string(), EASY, "{map}");
    }
}

#[test]
fn a_board_that_is_near_another_goal_says_so() {
    let warnings = |rules| load("1 0 2 3 4 5 6 7 8", rules).unwrap().warnings;
    assert!(warnings(&[])[0].contains("`goal=blank-first`"));
    assert!(warnings(&[("goal", "blank-first")]).is_empty());
}

#[test]
fn a_goal_typed_as_a_list_takes_the_shape_of_its_board() {
    for map in ["1 0 2\n3 4 5", "1 0\n2 3\n4 5"] {
        let game = load(map, &[("goal", "0 1 2 3 4 5")]).unwrap();
        assert_eq!(game.optimum(), Some(1));
    }
}

#[test]
fn a_scrambled_level_takes_the_shape_and_goal_of_the_rules() {
    let rules = [("scramble", "30"), ("width", "4"), ("goal", "spiral")];
    let game = load("1 2 3 4 5 6 7 8 0", &rules).unwrap();
    assert_eq!(game.goal(), [1, 2, 3, 4, 10, 11, 0, 5, 9, 8, 7, 6]);
    assert!(game.board(&game.start()).is_solvable());
}

#[test]
fn the_eight_puzzle_has_the_known_boards_and_lengths() {
    let mean = EXACT.values().sum::<u32>() as f64 / EXACT.len() as f64;
    assert_eq!(
        (EXACT.len(), format!("{mean:.2}")),
        (181_440, "21.97".to_owned())
    );
    assert_eq!(
        EXACT
            .values()
            .filter(|&&moves| moves >= 31)
            .collect::<Vec<_>>(),
        [&31, &31]
    );
    assert!(EXACT.keys().all(Board::is_solvable));
}

#[test]
fn swapping_two_tiles_makes_any_board_unsolvable() {
    for (side, seed) in itertools::iproduct!(3..=5, 0..50) {
        let board = scramble(side, 101, seed);
        let mut tiles = board.tiles().to_vec();
        let placed = Vec::from_iter(board.placed());
        tiles.swap(placed[0].0.into(), placed[1 + seed as usize % 7].0.into());
        assert_eq!(parse(&board.to_string()), Ok(board));
        assert!(
            parse(&square(&tiles).to_string())
                .unwrap_err()
                .contains("unsolvable")
        );
    }
}

#[test]
fn a_bad_board_is_refused_with_its_place_and_cause() {
    for (map, expected) in [
        (
            "",
            "line 1, column 1: a square board has 4, 9, 16 or 25 tiles, and this has 0",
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
        let refusal = load(map, &[]).err().unwrap();
        assert!(refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn a_board_stands_as_typed_unless_the_rules_say_otherwise() {
    assert_eq!(
        load("\r\n8,6,7\r\n2;5;4 \r\n3\t0\t1\r\n", &[])
            .unwrap()
            .start
            .to_string(),
        HARDEST
    );
    assert_ne!(
        load(HARDEST, &[("scramble", "1")])
            .unwrap()
            .start
            .to_string(),
        HARDEST
    );
    assert_eq!(
        load("1 2 3 4 5 6 7 8 0", &[("size", "5")]).unwrap().start,
        *solved(5)
    );
    assert!(
        load(HARDEST, &[("size", "4")])
            .err()
            .unwrap()
            .contains("`size` is 4")
    );
}

#[test]
fn a_solved_board_takes_no_moves() {
    for agent in ["greedy", "astar", "idastar"] {
        let run = played("1 2 3 4 5 6 7 8 0", agent, &[]);
        assert_eq!((run.len(), run.latest().outcome()), (0, Some(Outcome::Win)));
    }
    assert_eq!(fewest_moves("1 2 3 4 5 6 7 8 0"), Ok(0));
}

#[test]
fn the_check_boards_take_the_stated_moves() {
    for (map, greedy, optimum) in [(HARDEST, [109, 61, 239], 31), (EASY, [9, 9, 9], 9)] {
        let moves = ["child", "grandchild", "mean"]
            .map(|name| played(map, "greedy", &[("strategy", name)]).len());
        assert_eq!((moves, fewest_moves(map)), (greedy, Ok(optimum)));
        for (agent, preset) in itertools::iproduct!(["astar", "idastar"], LANGUAGE.presets) {
            let run = played(map, agent, &[("heuristic", preset.name)]);
            assert_eq!(
                run.latest().banner(),
                Some(format!("Solved in {optimum} moves: optimal")),
                "{}",
                preset.name
            );
        }
    }
    assert_eq!(
        played(HARDEST, "greedy", &[]).latest().banner().unwrap(),
        "Solved in 109 moves; optimum 31"
    );
}

#[test]
fn greedy_means_over_ten_thousand_scrambles_match_the_published_table() {
    let boards: Vec<Board> = (0..10_000).map(|seed| scramble(3, 100, seed)).collect();
    let is_close =
        |total: usize, expected: f64| (total as f64 / 10_000.0 / expected - 1.0).abs() < 0.05;
    assert!(is_close(
        boards.iter().map(|board| EXACT[board] as usize).sum(),
        18.2
    ));
    for (ties, means) in [
        (Ties::First, [230.0, 255.0, 135.0]),
        (Ties::Random, [219.0, 127.0, 116.0]),
    ] {
        for (strategy, expected) in [Strategy::Child, Strategy::Grandchild, Strategy::Mean]
            .into_iter()
            .zip(means)
        {
            let walk = |(seed, &start): (usize, &Board)| {
                let mut budget = Budget::unlimited();
                let mut board = start;
                let mut moves = 0;
                let mut visited = FxHashSet::default();
                let mut dice = Dice::new(seed as i64);
                while !board.is_solved() {
                    visited.insert(board);
                    let trail = Trail(|board: &Board| visited.contains(board));
                    let choice = choose(&trail, &board, strategy, ties, &mut dice, &mut budget);
                    board.slide(board.towards(choice.action));
                    moves += 1;
                }
                moves
            };
            let total: usize = boards.par_iter().enumerate().map(walk).sum();
            assert!(
                is_close(total, expected),
                "{strategy:?}, {ties:?}: {total} moves"
            );
        }
    }
}

#[test]
fn greedy_shows_the_move_back_as_visited() {
    let game = load(EASY, &[]).unwrap();
    let agent = &mut Greedy::default();
    let mut state = game.start();
    let first = decide(agent, &game, &state, &[]).unwrap().action;
    game.step(&mut state, first, &mut Dice::new(0));
    let trace = decide(agent, &game, &state, &[]).unwrap().trace;
    let back = trace
        .values
        .iter()
        .find(|value| value.action == first.opposite().letter())
        .unwrap();
    assert_eq!(back.label.as_deref(), Some("visited"));
    assert!(
        trace
            .figures
            .contains(&("Fewest from here".to_owned(), "8".to_owned()))
    );
}

#[test]
fn features_measure_what_they_say() {
    let board = square(&[3, 2, 1, 4, 0, 6, 8, 7, 5]);
    let value = |text| {
        let formula = Formula::compile(text, &LANGUAGE).unwrap();
        Heuristic::new(&formula, &board, &Progress::default())
            .unwrap()
            .estimate(&board)
    };
    let expected = BTreeMap::from([
        ("misplaced", 5),
        ("manhattan", 8),
        ("conflicts", 3),
        ("linear-conflict", 14),
        ("conflicts * 2 + manhattan", 14),
        ("wrong_row", 1),
        ("wrong_column", 5),
        ("inversions", 7),
        ("blank_distance", 2),
        ("size / 2", 2),
        ("0.1 * size * 10", 3),
        ("-manhattan", 0),
        ("if(size > 3, patterns, 1)", 1),
    ]);
    assert_eq!(
        BTreeMap::from_iter(expected.keys().map(|&text| (text, value(text)))),
        expected
    );
}

#[test]
fn both_searches_find_the_exact_length_and_the_optimum_is_always_known_on_three_by_three() {
    let hardest = EXACT.iter().rev().take(20);
    for (board, &moves) in EXACT.iter().step_by(4001).chain(hardest) {
        assert_eq!(solver::quick_optimum(*board), Some(moves));
        for agent in ["astar", "idastar"] {
            assert_eq!(
                played(&board.to_string(), agent, &[("heuristic", "patterns")]).len(),
                moves as usize
            );
        }
    }
}

#[test]
fn following_the_patterns_move_by_move_expands_the_same_nodes_as_reading_them_afresh() {
    let patterns = Patterns::shared(&solved(3), &Progress::default()).unwrap();
    for board in (0..50).map(|seed| scramble(3, 200, seed)) {
        let afresh = solver::search(
            board,
            |board| patterns.estimate(board),
            &mut Budget::unlimited(),
        );
        assert_eq!(
            patterns.search(board, &mut Budget::unlimited()).rounds,
            afresh.rounds
        );
    }
}

#[test]
fn a_search_out_of_budget_says_so_and_still_solves_the_board() {
    let map = scramble(5, 1000, 1).to_string();
    let game = load(&map, &[]).unwrap();
    let settings = [("heuristic", "manhattan"), ("budget", "200000")];
    for (name, algorithm) in [("astar", Algorithm::AStar), ("idastar", Algorithm::IdaStar)] {
        let decision = decide(
            &mut Planner::new(algorithm),
            &game,
            &game.start(),
            &[("budget", "999"), settings[0]],
        )
        .unwrap();
        let states = decision.states;
        assert!(
            decision.warnings[0].contains("ran out of its budget") && states == 999,
            "{decision:?}"
        );
        assert_eq!(
            played(&map, name, &settings).latest().outcome(),
            Some(Outcome::Win)
        );
    }
}

#[test]
fn a_plan_is_kept_until_the_board_or_the_settings_change() {
    let game = load(HARDEST, &[]).unwrap();
    let agent = &mut Planner::new(Algorithm::AStar);
    let mut state = game.start();
    let decision = decide(agent, &game, &state, &[]).unwrap();
    let first = decision.action;
    let searched = decision.states;
    game.step(&mut state, first, &mut Dice::new(0));
    let searches = |state: &State, settings: &[(&str, &str)]| {
        decide(&mut agent.clone(), &game, state, settings)
            .unwrap()
            .states
            > 0
    };
    assert!(searched > 0 && !searches(&state, &[]));
    assert!(searches(&game.start(), &[]) && searches(&state, &[("heuristic", "manhattan")]));
}

#[test]
fn wild_formulas_still_end_in_a_solved_board() {
    for (agent, formula) in itertools::iproduct!(
        ["astar", "idastar"],
        ["1e300 * manhattan", "999 * manhattan", "1 / 0"]
    ) {
        let run = played(
            HARDEST,
            agent,
            &[("heuristic", formula), ("budget", "20000")],
        );
        assert_eq!(
            run.latest().outcome(),
            Some(Outcome::Win),
            "{agent} {formula}"
        );
    }
}

#[test]
fn a_click_or_an_arrow_slides_the_tile_meant() {
    let game = load("1 2 3 4 5 6 7 0 8", &[]).unwrap();
    let state = game.start();
    let eight = game
        .pieces(&state)
        .into_iter()
        .find(|piece| piece.id.number == 8)
        .unwrap();
    let clicked = game
        .hotspots(&state)
        .into_iter()
        .find(|hotspot| hotspot.centre == eight.centre)
        .unwrap();
    assert_eq!(clicked.click, Click::Play('R'));
    assert_eq!(
        game.steer(&state, Key::Arrow(Direction::Left)),
        Some(Direction::Right)
    );
}

#[test]
fn a_board_copied_from_a_scrambled_game_starts_where_that_game_stood() {
    let run = play(&kind(), "fifteen", "greedy", &[], 3);
    let position = run.position_at(5);
    assert_eq!(
        run.setup()
            .with_map(&position.controls().map().unwrap())
            .unwrap()
            .start
            .json()
            .fields(),
        position.json().fields()
    );
}

#[test]
fn the_check_finds_every_preset_admissible_and_proves_what_it_denies() {
    let position = played(EASY, "astar", &[]).position_at(0);
    let checked = |text| {
        check::check(
            &position,
            &Formula::compile(text, &LANGUAGE).unwrap(),
            &Progress::default(),
        )
    };
    for preset in LANGUAGE.presets {
        let report = checked(preset.name).unwrap();
        // The tables forget where the blank is, so one move can change a group's count by 3.
        assert_eq!(
            (report.admissible, report.consistent),
            (true, preset.name != "patterns"),
            "{}",
            preset.name
        );
        assert_eq!(
            (report.states, format!("{:.2}", report.mean_cost)),
            (181_440, "21.97".to_owned())
        );
    }
    let proof = checked("manhattan + 3 * conflicts")
        .unwrap()
        .overestimate
        .unwrap();
    let board = parse(&proof.state).unwrap();
    assert!(
        proof.cost == f64::from(EXACT[&board])
            && proof.estimate > proof.cost
            && f64::from(linear_conflict(&board)) <= proof.cost
    );
    assert!(
        checked("1 / manhattan")
            .unwrap_err()
            .message
            .ends_with("1 2 3\n4 5 6\n7 8 0")
    );
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_korfs_first_twenty_boards_take_the_published_moves() {
    let text = std::fs::read_to_string(reference("puzzle/korf100-blank-last.txt")).unwrap();
    assert_eq!(text.lines().count(), 100);
    for line in text.lines().take(20) {
        assert_eq!(
            fewest_moves(line).unwrap().to_string(),
            line.split_whitespace().last().unwrap(),
            "{line}"
        );
    }
}

#[test]
#[ignore = "builds the large tables"]
fn the_large_pattern_databases_give_the_lengths_that_linear_conflict_does() {
    for (side, seed) in itertools::iproduct!(4..=5, 0..30) {
        let board = scramble(side, 60, seed);
        let patterns = Patterns::shared(&solved(side), &Progress::default()).unwrap();
        let expected = solver::search(board, linear_conflict, &mut Budget::unlimited())
            .moves
            .unwrap()
            .len();
        assert_eq!(
            patterns
                .search(board, &mut Budget::unlimited())
                .moves
                .unwrap()
                .len(),
            expected,
            "{board:?}"
        );
    }
}

#[test]
fn coming_moves_stop_where_the_blank_comes_round() {
    let puzzle = load("8 6 7 2 5 4 3 0 1", &[]).unwrap();
    let decision = decide(
        &mut Planner::new(Algorithm::AStar),
        &puzzle,
        &puzzle.start(),
        &[],
    )
    .unwrap();
    let overlays = decision.trace.overlays;
    let marks = &overlays
        .iter()
        .find(|overlay| overlay.name == "Coming moves")
        .unwrap()
        .marks;
    // The solution begins U R U L D, so its fifth move is on the cell of its first.
    assert_eq!(
        marks
            .iter()
            .filter(|mark| matches!(mark.shape, crate::scene::Shape::Text { .. }))
            .count(),
        4
    );
}

#[test]
fn a_level_of_sixteen_numbers_is_a_square_unless_its_width_is_set() {
    let map = "1 2 3 4 5 6 7 8\n9 10 11 12 13 14 0 15";
    let square = load(map, &[]).unwrap();
    assert_eq!(square.dimensions(), (4, 4));
    assert!(square.warnings()[0].contains("`width=8`"));
    assert_eq!(load(map, &[("width", "8")]).unwrap().dimensions(), (8, 2));
}
