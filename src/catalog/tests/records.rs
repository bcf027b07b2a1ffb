//! Each search's record agrees with what its agent did.

use std::sync::Arc;

use itertools::Itertools;

use crate::Catalog;
use crate::games::maze::Maze;
use crate::model::{Cell, Game};
use crate::run::testing::{play_on, start};
use crate::run::{Answer, Focus, Inspection, Run, SetupBuilder};
use crate::scene::{Point, Shape};
use crate::search::Progress;
use crate::search::event::{Reason, Role};
use crate::search::record::{Form, MOST_NODES, NodeId, Positions, ROOT, Record};
use crate::search::views::{self, FrontierTable, TreeDrawing};

pub fn run(game: &str, level: &str, agent: &str, settings: &[(&str, &str)]) -> Run {
    let game = Catalog::new().game(game).unwrap();
    start(&game, level, agent, settings, 0)
}

/// A run of `setup` with `agent` in every seat, and one of its parameters changed.
fn seated(setup: SetupBuilder, agent: &str, setting: (&str, &str)) -> Run {
    let setup = setup.build().unwrap();
    let player = setup.player(agent).unwrap().with([setting]).unwrap();
    let players = vec![player; setup.game.seats];
    Run::new(setup, players)
}

pub fn search(run: &Run) -> Arc<Record> {
    run.clone()
        .search_at(run.len(), &Progress::default())
        .unwrap()
}

/// The first moves that are best according to the record.
fn best_moves(record: &Record) -> Vec<char> {
    let first_move = |node| record[record.moves_to(node).next()?].label.action.letter();
    if let Some(goal) = record.goal() {
        return Vec::from_iter(first_move(goal));
    }
    let rating = |node: NodeId| match record.visits(node) {
        Some(visits) => Some(f64::from(visits)),
        None => record[node].value.get(),
    };
    let best = rating(record.best_child(ROOT).unwrap());
    let is_as_good = |&child: &NodeId| rating(child) == best;
    record
        .children(ROOT)
        .filter(is_as_good)
        .filter_map(first_move)
        .collect()
}

/// Whether the cave's A* played its search's first step, which its danger checks may overrule.
fn follows_its_search(answer: &Answer) -> bool {
    answer.report.event != Some(crate::agent::Event::Escape)
}

#[test]
fn each_agent_that_searches_gives_a_record_that_agrees_with_its_states_and_its_move() {
    let progress = &Progress::default();
    for game in Catalog::new().games() {
        for agent in &game.agents {
            if ["random", "human"].contains(&agent.name.as_str()) {
                continue;
            }
            let level = match game.name {
                "connect-four" => "middle-game",
                "berkeley" if agent.name == "search" => "crumbs",
                "pacman" if agent.name == "planner" => "pantry",
                _ => &game.levels[0].name,
            };
            let mut run = start(game, level, &agent.name, &[], 0);
            let case = format!("{} {}", game.name, agent.name);
            let mut recorded = 0;
            while run.len() < 6 && !run.is_over() {
                let watched = run.clone().explain(run.len(), progress).unwrap();
                let unwatched = run.clone().advance(progress).unwrap().answer.unwrap();
                assert_eq!(
                    (watched.action, watched.states),
                    (unwatched.action, unwatched.states),
                    "{case}"
                );
                if let Some(record) = &watched.report.trace.as_ref().unwrap().search {
                    check_states(record, &watched, &case);
                    let is_proven = |node| record[node].reason == Some(Reason::Proven);
                    let is_overruled = record.visits(ROOT).is_some()
                        && (run.len() > 0 || record.children(ROOT).any(is_proven));
                    if follows_its_search(&watched) && !is_overruled {
                        let is_best = best_moves(record).contains(&watched.action);
                        assert!(is_best, "{case} at {}", run.len());
                    }
                    show_every_view(&run, record);
                    check_log(record, &case);
                    recorded += 1;
                }
                run.advance(progress);
            }
            assert!(recorded > 0, "{case}");
        }
    }
}

#[test]
fn the_rest_of_the_mazes_searches_are_stepped_with_their_own_captions() {
    for (algorithm, expected) in [
        ("iddfs", "A round begins at the start, with the bound 2."),
        ("idastar", "which is over the bound."),
        ("bidirectional", "The two searches meet at ("),
        ("rta", "is at the horizon: g = 1, h = "),
        ("lrta", "is at the horizon: g = 1, h = "),
    ] {
        let mut run = run("maze", "trap", "search", &[("algorithm", algorithm)]);
        let answer = run.explain(0, &Progress::default()).unwrap();
        let record = search(&run);
        check_states(&record, &answer, algorithm);
        show_every_view(&run, &record);
        check_log(&record, algorithm);
        let mut captions = (0..=record.last_step()).map(|step| views::caption(&record, step));
        assert!(
            captions.any(|caption| caption.contains(expected)),
            "{algorithm}"
        );
        assert_eq!(findings(run), [""; 0], "{algorithm}");
    }
}

fn check_states(record: &Record, answer: &Answer, case: &str) {
    let states = record.states_at(record.last_step());
    if matches!(case, "cave astar" | "boulders astar") {
        // They also count the states of choosing a goal and of checking dangers.
        assert!((1..=answer.states).contains(&states), "{case}");
    } else {
        assert_eq!(states, answer.states, "{case}");
    }
    if record.style.order.is_some() {
        assert_eq!(states, u64::from(record.last_step()), "{case}");
        for step in 0..record.last_step().min(300) {
            let next = record.step(step + 1).unwrap().node;
            assert_eq!(record.frontier(step, 1), [next], "{case}");
        }
    } else if record.style.form == Form::Search {
        for node in record.generated(record.last_step()) {
            let values = record
                .children(node)
                .filter_map(|child| record[child].value.get());
            let expected = match record[node].role {
                Some(Role::Max) => values.reduce(f64::max),
                Some(Role::Min) => values.reduce(f64::min),
                _ => continue,
            };
            assert_eq!(record[node].value.get(), expected, "{case}");
        }
    }
}

/// The log has each expansion, or each node of a tree with the figures that the panel gives it.
fn check_log(record: &Record, case: &str) {
    // More rows would only take longer.
    if record.last_step() > 5000 && record.style.form != Form::Result {
        return;
    }
    let mut log = Vec::new();
    views::write_log(record, &mut log).unwrap();
    let rows = csv::Reader::from_reader(&log[..]).into_records();
    let rows: Vec<_> = rows.try_collect().unwrap();
    if record.style.order.is_some() {
        assert_eq!(rows.len(), record.last_step() as usize, "{case}");
        return;
    }
    let mut nodes = Vec::new();
    let mut unvisited = vec![ROOT];
    while let Some(node) = unvisited.pop() {
        nodes.push(node);
        unvisited.extend(record.children(node));
    }
    assert_eq!(rows.len(), nodes.len(), "{case}");
    for node in nodes {
        let row = &rows[node as usize];
        assert_eq!(row[1].parse(), Ok(node), "{case}");
        let parent = row[2].parse().unwrap_or(ROOT);
        assert_eq!(parent, record[node].parent, "{case}");
        assert_eq!(row[10].parse().ok(), record[node].value.get(), "{case}");
        let sign = record[node].bound.sign();
        assert_eq!(row[11].is_empty(), sign.is_empty(), "{case}");
        assert_eq!(row[12].parse().ok(), record.visits(node), "{case}");
    }
}

#[test]
fn a_cell_shows_the_figures_of_the_node_in_focus_and_no_node_is_listed_twice() {
    for level in ["rockfall", "quarry"] {
        let mut run = run("cave", level, "astar", &[]);
        play_on(&mut run, 5);
        let record = search(&run);
        let size = run.latest().picture().size();
        for step in 1..=record.last_step() {
            let table = FrontierTable::new(&record, step, 1000).unwrap();
            assert!(table.rows.iter().map(|(_, cells)| cells).all_unique());
            let current = record.step(step).unwrap().node;
            let pointed = table.rows.first().map(|(node, _)| *node);
            for pointed in [None, pointed] {
                let node = &record[pointed.unwrap_or(current)];
                let overlays = views::overlays(&record, size, Some(step), pointed);
                let values = overlays.iter().find(|overlay| overlay.name == "f").unwrap();
                for mark in &values.marks {
                    if let Shape::Text { text, centre, .. } = &mark.shape
                        && (*centre - node.label.cell().unwrap().into()).length() < 0.5
                    {
                        assert_eq!(text.parse().ok(), node.value.get(), "{level} at {step}");
                    }
                }
            }
        }
    }
}

/// No view fails at any kind of step, and a node's moves are all legal.
fn show_every_view(run: &Run, record: &Arc<Record>) {
    let last = record.last_step();
    for step in (0..=last).step_by(last as usize / 20 + 1).chain([last]) {
        let focus = Focus {
            step: Some(step),
            ..Focus::default()
        };
        let inspection = Inspection::new(&run.setup().game, run.latest(), record, focus);
        assert!(inspection.caption().unwrap().ends_with('.'));
        if let Some(position) = inspection.position
            && record.style.positions == Positions::Ticks
            && record.style.form != Form::Plan
        {
            let moves = record.moves_to(record.step(step).unwrap().node).count();
            assert_eq!(position.tick(), run.len() + moves);
        }
        match FrontierTable::new(record, step, 5) {
            Some(table) => assert_eq!(table.rows.len() + table.rest, record.open(step).count()),
            None => {
                let drawing = TreeDrawing::new(record, step, None, Point::new(24.0, 30.0));
                assert!(!drawing.nodes.is_empty());
            }
        }
        assert!(record.layer_before(step) < step.max(1));
        assert!(record.layer_after(step) >= last.min(step + 1));
    }
}

/// The frontier before each expansion of A* as a textbook has it: a plain list, sorted by f, then
/// by h, and then by age.
fn textbook_frontiers(maze: &Maze, start: Cell) -> Vec<Vec<(Cell, u32)>> {
    let h = |cell: Cell| cell.manhattan(maze.goal());
    let mut open = vec![(start, 0, 0)];
    let mut closed = Vec::new();
    let mut frontiers = Vec::new();
    let mut age = 0;
    loop {
        open.sort_by_key(|&(cell, g, age)| (g + h(cell), h(cell), age));
        frontiers.push(open.iter().map(|&(cell, g, _)| (cell, g)).collect());
        let (cell, g, _) = open.remove(0);
        if cell == maze.goal() {
            return frontiers;
        }
        closed.push(cell);
        for (dx, dy) in [(0, -1), (0, 1), (-1, 0), (1, 0)] {
            let next = Cell::new(cell.x + dx, cell.y + dy);
            let Some(cost) = maze
                .entry_cost(next)
                .map(|cost| cost as u8)
                .filter(|_| !closed.contains(&next))
            else {
                continue;
            };
            let g = g + u32::from(cost);
            if !open
                .iter()
                .any(|&(other, known, _)| other == next && known <= g)
            {
                open.retain(|&(other, ..)| other != next);
                age += 1;
                open.push((next, g, age));
            }
        }
    }
}

#[test]
fn the_frontier_at_each_step_is_that_of_a_textbooks_a_star() {
    let game = Catalog::new().game("maze").unwrap();
    let levels = itertools::chain(["trap", "marsh", "sheet"], ["generated"; 5]);
    for (level, seed) in levels.zip(0..) {
        let run = start(&game, level, "search", &[], seed);
        let (maze, _) = run.latest().typed::<Maze>().unwrap();
        let record = search(&run);
        let frontiers = (0..record.last_step()).map(|step| {
            record
                .frontier(step, usize::MAX)
                .into_iter()
                .map(|node| &record[node])
                .map(|node| (node.label.cell().unwrap(), node.g.get().unwrap() as u32))
                .collect_vec()
        });
        let expected = textbook_frontiers(maze, maze.start().cell());
        assert!(frontiers.eq(expected), "{level} {seed}");
    }
}

#[test]
fn the_shared_a_star_keeps_its_frontier_as_a_textbook_does() {
    for run in [
        run("puzzle", "eight", "astar", &[("heuristic", "misplaced")]),
        run("cave", "quarry", "astar", &[]),
        run("berkeley", "labyrinth", "search", &[]),
    ] {
        let record = search(&run);
        let mut open = vec![ROOT];
        for step in 0..record.last_step() {
            let figure = |node: NodeId| {
                [record[node].g, record[node].h].map(|cost| cost.get().unwrap() as u32)
            };
            let rank = |node: NodeId| (figure(node)[0] + figure(node)[1], figure(node)[1]);
            let frontier = record.frontier(step, usize::MAX);
            assert!(frontier.iter().map(|&node| rank(node)).is_sorted());
            assert_eq!(frontier.iter().copied().sorted().collect_vec(), open);
            open.retain(|&node| node != frontier[0] && record[node].left_at != step + 1);
            open.extend(record.generated_in(step + 1));
        }
    }
}

#[test]
fn a_layer_of_breadth_first_search_is_a_depth_and_of_a_tree_a_whole_branch() {
    let record = search(&run("maze", "sheet", "search", &[("algorithm", "bfs")]));
    assert_eq!([0, 1, 5].map(|step| record.layer_after(step)), [1, 5, 12]);
    assert_eq!([12, 7, 1].map(|step| record.layer_before(step)), [5, 5, 0]);
    let record = search(&run("tree", "small", "alphabeta", &[]));
    assert_eq!(
        views::caption(&record, record.layer_after(1)),
        "MIN at L returns 5, so α = 5 at the root."
    );
}

#[test]
fn a_search_past_the_cap_says_so_and_still_shows_its_top() {
    let setup = Catalog::new().setup("tree").rule("random_depth", "20");
    let record = search(&seated(setup, "alphabeta", ("pruning", "false")));
    let last = record.last_step();
    assert!(record.is_capped && record.generated(last).len() <= MOST_NODES);
    assert_eq!(record.states_at(last), (1 << 21) - 1);
    let is_closed = |&child: &NodeId| record[child].is_closed(last);
    assert_eq!(record.children(ROOT).filter(is_closed).count(), 2);
    assert_eq!(views::caption(&record, last), views::CAPPED);
}

#[test]
fn plain_a_star_says_why_it_has_no_path_to_a_buried_exit() {
    let setup = Catalog::new()
        .setup("cave")
        .map("wwwww\nw--ow\nw---w\nwA-ew\nwwwww")
        .rule("quota", "0");
    let mut run = seated(setup, "astar", ("secure", "false"));
    for _ in 0..12 {
        run.play('N');
    }
    let answer = run.explain(12, &Progress::default()).unwrap();
    assert_eq!(
        answer.report.warnings,
        ["There is no path to the exit: a rock lies on it."]
    );
}

fn findings(mut run: Run) -> Vec<String> {
    let answer = run.explain(0, &Progress::default()).unwrap();
    let findings = answer.report.trace.unwrap().findings;
    findings.into_iter().map(|finding| finding.title).collect()
}

#[test]
fn nothing_is_found_wrong_with_our_own_searches_unless_their_heuristic_is() {
    for (game, levels, algorithms) in [
        (
            "maze",
            &["trap", "marsh", "open-field"][..],
            &["bfs", "dfs", "ucs", "greedy", "astar"][..],
        ),
        ("berkeley", &["labyrinth"], &["bfs", "dfs", "ucs", "astar"]),
    ] {
        for (level, algorithm) in levels.iter().cartesian_product(algorithms) {
            let found = findings(run(game, level, "search", &[("algorithm", algorithm)]));
            assert_eq!(found, [""; 0], "{level} {algorithm}");
        }
    }
    assert_eq!(findings(run("puzzle", "eight", "astar", &[])), [""; 0]);
    assert_eq!(findings(run("cave", "quarry", "astar", &[])), [""; 0]);
    let weighted = run("maze", "marsh", "search", &[("weight", "3")]);
    assert_eq!(findings(weighted), [""; 0]);

    for (game, level, agent, heuristic) in [
        ("cave", "quarry", "astar", "3 * distance"),
        ("maze", "trap", "search", "9 * distance"),
    ] {
        let found = findings(run(game, level, agent, &[("heuristic", heuristic)]));
        assert!(found.contains(&"h overestimates".to_owned()), "{found:?}");
    }
}
