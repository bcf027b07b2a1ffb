use itertools::{Itertools, iproduct};

use super::agents::PathSearch;
use super::grid::{Grid, Moves, STRAIGHT, number};
use super::solver::Solver;
use super::*;
use crate::agent::decide;
use crate::games::testing::verdict;
use crate::model::{Cell, Chance, Dice, Game, Outcome, Rules};
use crate::run::Run;
use crate::run::testing::{self, play};
use crate::scene::View;
use crate::search::Progress;

/// The costs that `pathfinding` is given are in these parts of a step.
const PARTS: u64 = 1_000_000_000;
const DIAGONAL_PARTS: u64 = 1_414_213_562;

/// The steps from a cell, worked out from the costs alone.
fn neighbours(
    costs: &[Vec<u8>],
    diagonals: bool,
    (x, y): (i32, i32),
) -> impl Iterator<Item = ((i32, i32), u64)> {
    let steps = iproduct!(-1..=1, -1..=1).filter(|&step| step != (0, 0));
    let cost = |x: i32, y: i32| {
        let row = costs.get(y as usize);
        u64::from(*row.and_then(|row| row.get(x as usize)).unwrap_or(&0))
    };
    steps.filter_map(move |(dx, dy): (i32, i32)| {
        let is_straight = dx * dy == 0;
        let length = if is_straight { PARTS } else { DIAGONAL_PARTS };
        let entry = cost(x + dx, y + dy);
        let cuts_no_corner = cost(x + dx, y) > 0 && cost(x, y + dy) > 0;
        let is_legal = entry > 0 && (is_straight || diagonals && cuts_no_corner);
        is_legal.then_some(((x + dx, y + dy), length * entry))
    })
}

/// The steps and the cost of the path that the agent walks.
fn walk(maze: &Maze, settings: &[(&str, &str)]) -> Option<(usize, f64)> {
    let mut agent = PathSearch::default();
    let mut state = maze.start();
    let mut steps = 0;
    while maze.outcome(&state).is_none() {
        let action = decide(&mut agent, maze, &state, settings).unwrap().action;
        maze.step(&mut state, action, &mut Dice::new(0));
        steps += 1;
    }
    (maze.outcome(&state) == Some(Outcome::Win)).then_some((steps, state.cost()))
}

#[test]
fn every_search_keeps_its_promise_on_random_mazes() {
    let mut with_path = 0;
    for seed in 0..150 {
        let dice = &mut Dice::new(seed);
        let width = 2 + dice.below(11) as usize;
        let height = 2 + dice.below(9) as usize;
        let palette: &[u8] =
            dice.pick(&[&[0, 1, 1, 1][..], &[0, 1, 1, 2, 5, 9], &[0, 1, 3, 12, 40]]);
        let mut costs = vec![vec![0; width]; height];
        for cost in costs.iter_mut().flatten() {
            *cost = dice.pick(palette);
        }
        costs[0][0] = 1;
        costs[height - 1][width - 1] = dice.pick(&[1, 4]);
        let diagonals = seed % 2 == 0;
        let symbol = |&cost: &u8| writing::symbol(u64::from(cost) * STRAIGHT);
        let row = |row: &Vec<u8>| format!("[{}]", row.iter().map(symbol).join(", "));
        let moves = if diagonals { "8" } else { "4" };
        let rules = [("start", "0,0"), ("goal", "corner"), ("moves", moves)];
        let maze = Maze::from_map(&costs.iter().map(row).join("\n"), &rules).unwrap();

        let goal = (width as i32 - 1, height as i32 - 1);
        let steps = |&cell: &(i32, i32)| neighbours(&costs, diagonals, cell);
        let cheapest = pathfinding::prelude::dijkstra(&(0, 0), steps, |&cell| cell == goal);
        let copy = Maze::from_map(&maze.map(&maze.start()).unwrap(), &[]).unwrap();
        let solved = Solver::new(copy.grid).nearest(copy.start, &copy.goals);
        let Some((_, least)) = cheapest else {
            assert_eq!((walk(&maze, &[]), solved), (None, None));
            continue;
        };
        with_path += 1;
        let least = least as f64 / PARTS as f64;
        let is_least = |cost: f64| (cost - least).abs() < 1e-6;
        assert!(is_least(number(solved.unwrap().1)), "seed {seed}");
        let cost = |settings: &[(&str, &str)]| walk(&maze, settings).unwrap().1;
        for optimal in [
            ("algorithm", "ucs"),
            ("algorithm", "idastar"),
            ("algorithm", "bidirectional"),
            ("ties", "nearest"),
            ("ties", "oldest"),
            ("ties", "newest"),
            ("heuristic", "if(dx == dy, 0, euclidean)"),
        ] {
            assert!(is_least(cost(&[optimal])), "seed {seed} {optimal:?}");
        }
        assert!(cost(&[("weight", "2")]) < 2.0 * least + 1e-6);
        assert!(cost(&[("algorithm", "dfs")]).min(cost(&[("algorithm", "greedy")])) > least - 1e-6);
        let cells = |cell: &(i32, i32)| steps(cell).map(|(next, _)| next);
        let shortest = pathfinding::prelude::bfs(&(0, 0), cells, |&cell| cell == goal).unwrap();
        for algorithm in ["bfs", "iddfs"] {
            let (walked, _) = walk(&maze, &[("algorithm", algorithm)]).unwrap();
            assert_eq!(walked, shortest.len() - 1, "seed {seed} {algorithm}");
        }
        for algorithm in ["rta", "lrta"] {
            assert!(cost(&[("algorithm", algorithm)]) > least - 1e-6);
        }
    }
    assert!((50..145).contains(&with_path), "{with_path}");
}

#[test]
fn rta_learns_the_second_least_f_and_lrta_the_least() {
    // From S, the step right has f = 1 + 1 and the step left f = 1 + 3.
    let maze = Maze::from_map(".S.G", &[]).unwrap();
    for (algorithm, learnt) in [("rta", "4"), ("lrta", "2")] {
        let settings = [("algorithm", algorithm)];
        let decision = decide(&mut PathSearch::default(), &maze, &maze.start(), &settings).unwrap();
        let figure = ("Learnt for this cell".to_owned(), learnt.to_owned());
        assert!(decision.trace.figures.contains(&figure), "{algorithm}");
    }
}

#[test]
fn a_search_that_runs_out_of_budget_still_gives_a_legal_move() {
    for (algorithm, budget) in iproduct!(
        ["iddfs", "idastar", "bidirectional", "rta"],
        ["1", "2", "9"]
    ) {
        let settings = [("algorithm", algorithm), ("budget", budget)];
        let mut run = testing::start(&kind(), "trap", "search", &settings, 0);
        testing::play_on(&mut run, 20);
        assert!(
            run.len() == 20 || run.summary().outcome == "win",
            "{algorithm} {budget}"
        );
    }
}

#[test]
fn every_optimal_search_finds_the_least_cost_in_each_kind_of_maze() {
    let cut = [("moves", "8"), ("corners", "cut")];
    for (map, rules, least) in [
        ("G..9S..9G\n.........", &[][..], 6.0),
        ("S#.\n#.#\n.#G", &cut, 2.0 * std::f64::consts::SQRT_2),
        ("[S, 1, 1, G]\n[0.1, 0.1, 0.1, 0.1]", &[], 1.4),
        ("+-+-+\n|S|G|\n+ + +\n|   |\n+-+-+", &[("moves", "8")], 3.0),
        (
            "type octile\nheight 2\nwidth 3\nmap\nW.W\nWWW",
            &[("start", "0,0"), ("goal", "2,0")],
            4.0,
        ),
    ] {
        let maze = Maze::from_map(map, rules).unwrap();
        let solved = Solver::new(maze.grid.clone()).nearest(maze.start, &maze.goals);
        let walked = ["astar", "ucs", "idastar", "bidirectional"]
            .map(|algorithm| walk(&maze, &[("algorithm", algorithm)]).unwrap().1);
        for cost in walked.into_iter().chain([number(solved.unwrap().1)]) {
            assert!((cost - least).abs() < 1e-6, "{map}: {cost}");
        }
    }
}

#[test]
fn each_level_teaches_what_it_says() {
    let run = |level, setting| {
        let summary = play(&kind(), level, "search", &[setting], 0).summary();
        (summary.cost.unwrap(), summary.states)
    };
    let astar = ("algorithm", "astar");
    assert!(run("trap", ("algorithm", "greedy")).0 > run("trap", astar).0);
    assert!(run("marsh", ("algorithm", "bfs")).0 > run("marsh", astar).0);
    assert!(run("corridors", ("algorithm", "dfs")).0 > run("corridors", astar).0);
    assert!(run("open-field", ("ties", "oldest")).1 > 4 * run("open-field", astar).1);
    assert!(run("rooms", ("weight", "2")).1 < run("rooms", astar).1);
}

#[test]
fn manhattan_distance_is_admissible_only_without_diagonals() {
    let verdict = |level, formula| verdict(kind(), level, "search", formula);
    assert_eq!(verdict("marsh", "manhattan"), [true; 2]);
    assert_eq!(verdict("rooms", "manhattan"), [false; 2]);
    assert_eq!(verdict("rooms", "octile"), [true; 2]);
}

#[test]
fn the_blocks_of_a_large_maze_cover_just_its_walls() {
    let dice = &mut Dice::new(1);
    let row = |_| String::from_iter((0..120).map(|_| dice.pick(&['#', '.'])));
    let map = (0..110).map(row).join("\n");
    let maze = Maze::from_map(&map, &[("start", "corner"), ("goal", "corner")]).unwrap();
    let pieces = maze.terrain();
    let walls = pieces
        .iter()
        .filter(|piece| piece.id.kind == crate::scene::PieceKind::Wall);
    let area: f32 = walls.map(|piece| piece.size.x * piece.size.y).sum();
    assert_eq!(area as usize, map.matches('#').count());
}

/// A map of 512 x 512 of the kinds in Moving AI's benchmarks.
fn large_map(kind: &str, dice: &mut Dice) -> Vec<Vec<u8>> {
    let mut costs = vec![vec![1; 512]; 512];
    if kind == "open" {
        for cost in costs.iter_mut().flatten() {
            *cost = u8::from(dice.below(10) > 0);
        }
        return costs;
    }
    let side = if kind == "rooms" { 16 } else { 4 };
    for (x, y) in iproduct!(0..512, 0..512) {
        costs[y][x] = u8::from(x % side > 0 && y % side > 0);
    }
    for (x, y) in iproduct!((0..512).step_by(side), (0..512).step_by(side)) {
        if kind == "rooms" {
            costs[y][x + 1 + dice.below(15) as usize] = 1;
            costs[y + 1 + dice.below(15) as usize][x] = 1;
            continue;
        }
        let opens_upwards = x == 0 || (y > 0 && dice.below(2) == 0);
        for along in 1..side {
            if opens_upwards {
                costs[y][x + along] = 1;
            } else {
                costs[y + along][x] = 1;
            }
        }
    }
    costs
}

#[test]
#[ignore = "searches large maps"]
fn large_maps_cost_what_the_pathfinding_crate_finds() {
    for kind in ["rooms", "maze", "open"] {
        let dice = &mut Dice::new(1);
        let costs = large_map(kind, dice);
        let fixed = costs
            .iter()
            .flatten()
            .map(|&cost| u64::from(cost) * STRAIGHT);
        let mut solver = Solver::new(Grid::new(512, fixed.collect(), Vec::new(), Moves::Eight));
        let grid = &solver.grid;
        let open = Vec::from_iter(grid.cells().filter(|&cell| grid.terrain(cell) > 0));
        for _ in 0..100 {
            let start = dice.pick(&open);
            let Cell { x, y } = dice.pick(&open);
            let ours = solver
                .nearest(start, &[Cell::new(x, y)])
                .map_or(-1.0, |(_, cost)| number(cost));
            let octile = |cell: &(i32, i32)| {
                let dx = u64::from(cell.0.abs_diff(x));
                let dy = u64::from(cell.1.abs_diff(y));
                dx.min(dy) * DIAGONAL_PARTS + dx.abs_diff(dy) * PARTS
            };
            let steps = |&cell: &(i32, i32)| neighbours(&costs, true, cell);
            let theirs = pathfinding::prelude::astar(&(start.x, start.y), steps, octile, |&cell| {
                cell == (x, y)
            });
            let theirs = theirs.map_or(-1.0, |(_, cost)| cost as f64 / PARTS as f64);
            assert!((ours - theirs).abs() < 1e-5, "{kind}: {ours} and {theirs}");
        }
    }
}

#[test]
fn on_a_very_large_board_only_a_record_that_is_drawn_is_cut_short() {
    let map = format!(
        "S{0}\n{1}{0}G",
        ".".repeat(512),
        format!("{}\n", ".".repeat(513)).repeat(511)
    );
    let setup = crate::Catalog::new()
        .setup("maze")
        .map(&map)
        .build()
        .unwrap();
    let agent = setup.player("search").unwrap().with([("algorithm", "bfs")]);
    let mut run = Run::new(setup, vec![agent.unwrap()]);
    let is_capped = |run: &mut Run| run.search_at(0, &Progress::default()).unwrap().is_capped;
    assert!(is_capped(&mut run));
    run.record_in_full();
    assert!(!is_capped(&mut run));
}
