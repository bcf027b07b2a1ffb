//! The agents and their heuristics.

use super::*;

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
        assert_eq!(fewest_moves(&map), fewest, "{map}");
        for (agent, preset) in itertools::iproduct!(["astar", "idastar"], &LANGUAGE.presets[1..]) {
            let run = played(&map, agent, &[("heuristic", preset.name)]);
            assert_eq!(run.len(), fewest, "{map}");
        }
        let mut swapped = start.tiles().to_vec();
        let placed = Vec::from_iter(start.placed());
        swapped.swap(placed[0].0.into(), placed[1].0.into());
        let error = refusal::<Puzzle>(&format!("{}\n{goal}", Tiles::new(&swapped, width)), &[]);
        assert!(error.contains("unsolvable"), "{error}");
    }
}

#[test]
fn a_solved_board_takes_no_moves() {
    for agent in ["greedy", "astar", "idastar"] {
        let run = played("1 2 3 4 5 6 7 8 0", agent, &[]);
        assert_eq!((run.len(), run.latest().outcome()), (0, Some(Outcome::Win)));
    }
    assert_eq!(fewest_moves("1 2 3 4 5 6 7 8 0"), 0);
}

#[test]
fn the_check_boards_take_the_stated_moves() {
    for (map, greedy, optimum) in [(HARDEST, [109, 61, 239], 31), (EASY, [9, 9, 9], 9)] {
        let moves = ["child", "grandchild", "mean"]
            .map(|name| played(map, "greedy", &[("strategy", name)]).len());
        assert_eq!((moves, fewest_moves(map)), (greedy, optimum));
        for (agent, preset) in itertools::iproduct!(["astar", "idastar"], LANGUAGE.presets) {
            let run = played(map, agent, &[("heuristic", preset.name)]);
            let expected = format!("Solved in {optimum} moves: optimal");
            assert_eq!(run.latest().banner(), Some(expected), "{}", preset.name);
        }
    }
    let banner = played(HARDEST, "greedy", &[]).latest().banner();
    assert_eq!(banner.unwrap(), "Solved in 109 moves; optimum 31");
}

#[test]
fn greedy_means_over_ten_thousand_scrambles_match_the_published_table() {
    let boards: Vec<Board> = (0..10_000).map(|seed| scramble(3, 100, seed)).collect();
    let is_close =
        |total: usize, expected: f64| (total as f64 / 10_000.0 / expected - 1.0).abs() < 0.05;
    let optimal = boards.iter().map(|board| EXACT[board] as usize);
    assert!(is_close(optimal.sum(), 18.2));
    for (ties, means) in [
        (Ties::First, [230.0, 255.0, 135.0]),
        (Ties::Random, [219.0, 127.0, 116.0]),
    ] {
        let strategies = [Strategy::Child, Strategy::Grandchild, Strategy::Mean];
        for (strategy, expected) in strategies.into_iter().zip(means) {
            let walk = |(seed, &start): (usize, &Board)| {
                let mut budget = Budget::unlimited();
                let mut board = start;
                let mut moves = 0;
                let mut visited = FxHashSet::default();
                let mut dice = Dice::new(seed as i64);
                while !board.is_solved() {
                    visited.insert(board);
                    let problem = GreedyProblem(|board: &Board| visited.contains(board));
                    let choice = choose(&problem, &board, strategy, ties, &mut dice, &mut budget);
                    board.slide(board.towards(choice.action));
                    moves += 1;
                }
                moves
            };
            let total: usize = boards.iter().enumerate().map(walk).sum();
            let case = format!("{strategy:?}, {ties:?}");
            assert!(is_close(total, expected), "{case}: {total} moves");
        }
    }
}

#[test]
fn greedy_shows_the_move_back_as_visited() {
    let game = load(EASY, &[]);
    let agent = &mut Greedy::default();
    let mut state = game.start();
    let first = decide(agent, &game, &state, &[]).unwrap().action;
    game.step(&mut state, first, &mut Dice::new(0));
    let trace = decide(agent, &game, &state, &[]).unwrap().trace;
    let back = first.opposite().letter();
    let back = trace.values.iter().find(|value| value.action == back);
    assert_eq!(back.unwrap().label.as_deref(), Some("already visited"));
    let fewest = ("Fewest from here".to_owned(), "8".to_owned());
    assert!(trace.figures.contains(&fewest));
}

#[test]
fn features_measure_what_they_say() {
    let board = square(&[3, 2, 1, 4, 0, 6, 8, 7, 5]);
    for (text, expected) in [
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
    ] {
        let formula = Formula::compile(text, &LANGUAGE).unwrap();
        let mut heuristic = Heuristic::new(&formula, &board, &Progress::default()).unwrap();
        assert_eq!(heuristic.estimate(&board), expected, "{text}");
    }
}

#[test]
fn both_searches_find_the_exact_length_and_the_optimum_is_always_known_on_three_by_three() {
    let hardest = EXACT.iter().rev().take(20);
    for (board, &moves) in EXACT.iter().step_by(4001).chain(hardest) {
        assert_eq!(solver::quick_optimum(*board), Some(moves));
        for agent in ["astar", "idastar"] {
            let run = played(&board.to_string(), agent, &[("heuristic", "patterns")]);
            assert_eq!(run.len(), moves as usize);
        }
    }
}

#[test]
fn following_the_patterns_move_by_move_expands_the_same_nodes_as_reading_them_afresh() {
    let patterns = Patterns::shared(&solved(3), &Progress::default()).unwrap();
    for board in (0..50).map(|seed| scramble(3, 200, seed)) {
        let estimate = |board: &Board| patterns.estimate(board);
        let afresh = solver::search(board, estimate, &mut Budget::unlimited());
        let incremental = patterns.search(board, &mut Budget::unlimited());
        assert_eq!(incremental.rounds, afresh.rounds);
    }
}

#[test]
fn a_search_out_of_budget_says_so_and_still_solves_the_board() {
    let map = scramble(5, 1000, 1).to_string();
    let game = load(&map, &[]);
    let settings = [("heuristic", "manhattan"), ("budget", "200000")];
    for (name, algorithm) in [("astar", Algorithm::AStar), ("idastar", Algorithm::IdaStar)] {
        let small = [("budget", "999"), settings[0]];
        let decision = first_decision(Planner::new(algorithm), &game, &small);
        assert!(decision.warnings[0].contains("ran out of its budget"));
        assert_eq!(decision.states, 999);
        let run = played(&map, name, &settings);
        assert_eq!(run.latest().outcome(), Some(Outcome::Win));
    }
}

#[test]
fn a_plan_is_kept_until_the_board_or_the_settings_change() {
    let game = load(HARDEST, &[]);
    let agent = &mut Planner::new(Algorithm::AStar);
    let mut state = game.start();
    let decision = decide(agent, &game, &state, &[]).unwrap();
    game.step(&mut state, decision.action, &mut Dice::new(0));
    let searches = |state: &State, settings: &[(&str, &str)]| {
        let decision = decide(&mut agent.clone(), &game, state, settings);
        decision.unwrap().states > 0
    };
    assert!(decision.states > 0 && !searches(&state, &[]));
    assert!(searches(&game.start(), &[]) && searches(&state, &[("heuristic", "manhattan")]));
}

#[test]
fn wild_formulas_still_end_in_a_solved_board() {
    let formulas = ["1e300 * manhattan", "999 * manhattan", "1 / 0"];
    for (agent, formula) in itertools::iproduct!(["astar", "idastar"], formulas) {
        let settings = [("heuristic", formula), ("budget", "20000")];
        let outcome = played(HARDEST, agent, &settings).latest().outcome();
        assert_eq!(outcome, Some(Outcome::Win), "{agent} {formula}");
    }
}

#[test]
fn the_check_finds_every_preset_admissible_and_proves_what_it_denies() {
    let position = played(EASY, "astar", &[]).position_at(0);
    let checked = |text| crate::run::testing::check(&kind(), &position, "astar", text);
    for name in LANGUAGE.presets.iter().map(|preset| preset.name) {
        let report = checked(name).unwrap();
        assert!(report.admissible, "{name}");
        // The tables forget where the blank is, so one move can change a group's count by 3.
        assert_eq!(report.consistent, name != "patterns", "{name}");
        assert_eq!(report.states, 181_440);
        assert_eq!(format!("{:.2}", report.mean_cost), "21.97");
    }
    let report = checked("manhattan + 3 * conflicts").unwrap();
    let proof = report.overestimate.unwrap();
    let board = parse(&proof.state);
    assert_eq!(proof.cost, f64::from(EXACT[&board]));
    assert!(proof.estimate > proof.cost && f64::from(linear_conflict(&board)) <= proof.cost);
    let error = checked("1 / manhattan").unwrap_err();
    assert!(error.message.ends_with("1 2 3\n4 5 6\n7 8 0"));
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_korfs_first_twenty_boards_take_the_published_moves() {
    let text = std::fs::read_to_string(reference("puzzle/korf100-blank-last.txt")).unwrap();
    assert_eq!(text.lines().count(), 100);
    for line in text.lines().take(20) {
        let published = line.split_whitespace().last().unwrap();
        assert_eq!(fewest_moves(line).to_string(), published, "{line}");
    }
}

#[test]
#[ignore = "builds the large tables"]
fn the_large_pattern_databases_give_the_lengths_that_linear_conflict_does() {
    for (side, seed) in itertools::iproduct!(4..=5, 0..30) {
        let board = scramble(side, 60, seed);
        let patterns = Patterns::shared(&solved(side), &Progress::default()).unwrap();
        let expected = solver::search(board, linear_conflict, &mut Budget::unlimited());
        let found = patterns.search(board, &mut Budget::unlimited());
        let [found, expected] = [found, expected].map(|search| search.moves.unwrap().len());
        assert_eq!(found, expected, "{board:?}");
    }
}

#[test]
fn coming_moves_stop_where_the_blank_comes_round() {
    let decision = first_decision(Planner::new(Algorithm::AStar), &load(HARDEST, &[]), &[]);
    let mut overlays = decision.trace.overlays.into_iter();
    let coming = overlays.find(|overlay| overlay.name == "Coming moves");
    let marks = coming.unwrap().marks.into_iter();
    let numbers = marks.filter(|mark| matches!(mark.shape, crate::scene::Shape::Text { .. }));
    // The solution begins U R U L D, so its fifth move is on the cell of its first.
    assert_eq!(numbers.count(), 4);
}
