//! The sliding puzzle's commands, its cache, and the heuristic check.

use crate::sandbox::Sandbox;

#[test]
fn size_and_scramble_are_rules() {
    let sandbox = Sandbox::new();
    let line = sandbox.run("run puzzle --rule size=4 --max-ticks 1 --states");
    let state: serde_json::Value = serde_json::from_str(line.lines().next().unwrap()).unwrap();
    assert_eq!(state["tiles"].as_array().unwrap().len(), 16);
    let solved = sandbox.json("run puzzle --rule scramble=0");
    assert_eq!(
        (&solved["outcome"], &solved["ticks"]),
        (&"win".into(), &0.into())
    );
}

#[test]
fn solve_answers_each_size_and_passes_over_one_more_field() {
    let sandbox = Sandbox::new();
    let large = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 0 23 24";
    sandbox.write(
        "boards.txt",
        format!("8,6,7,2,5,4,3,0,1\r\n\r\n2 3 6 1 5 8 4 0 7 99\r\n{large}"),
    );
    let expected = format!("8 6 7 2 5 4 3 0 1 31\n2 3 6 1 5 8 4 0 7 9\n{large} 2\n");
    assert_eq!(sandbox.run("solve puzzle boards.txt"), expected);
    sandbox.write("boards.txt", "1 2 3 4 5 6 7 8 0\n2 1 3 4 5 6 7 8 0\n");
    sandbox.refuses(
        "solve puzzle boards.txt",
        "boards.txt:2:1: this board is unsolvable",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn the_tables_are_cached_and_a_damaged_cache_is_rebuilt() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", "5 1 2 4 9 6 3 8 13 10 7 11 0 14 15 12");
    let run = || sandbox.both("run puzzle --level board.txt --agent idastar --json");
    let (result, said) = run();
    assert!(said.contains("building the pattern databases"), "{said}");
    let (again, said) = run();
    assert!(again == result && !said.contains("building"), "{said}");

    let path = sandbox.path("cache/mazemind/puzzle-4x4.patterns");
    let whole = std::fs::read(&path).unwrap();
    let mut damaged = whole.clone();
    damaged[whole.len() / 2] ^= 1;
    std::fs::write(&path, damaged).unwrap();
    let (again, said) = run();
    assert!(
        again == result && said.contains("damaged") && std::fs::read(&path).unwrap() == whole,
        "{said}"
    );
}

#[test]
fn check_gives_a_verdict_and_its_proof() {
    let sandbox = Sandbox::new();
    let report = sandbox.json("check puzzle --set 'heuristic=w * manhattan where w = 1' --set w=2");
    assert_eq!(
        (&report["admissible"], &report["consistent"]),
        (&false.into(), &false.into())
    );
    assert_eq!(
        (
            &report["overestimate"]["estimate"],
            &report["overestimate"]["cost"]
        ),
        (&2.0.into(), &1.into())
    );
    let text = sandbox.run("check pacman --level pantry --set heuristic=h0");
    assert!(
        text.starts_with("h = dots\n")
            && text.contains("\nAdmissible")
            && text.contains("\nConsistent"),
        "{text}"
    );
}

#[test]
fn check_prints_a_formula_with_the_weights_that_it_checked() {
    let check = "check pacman --level pantry --set 'heuristic=(dots * w)WHERE w = 2' --set w=0.5";
    let text = Sandbox::new().run(check);
    assert!(text.starts_with("h = (dots * w)WHERE w = 0.5\n"), "{text}");
}

#[test]
fn a_heuristic_of_any_size_is_followed_with_a_warning() {
    let sandbox = Sandbox::new();
    let play = |weight| {
        let run = "run puzzle --agent astar --set budget=5000 --json";
        sandbox.both(&format!("{run} --set heuristic={weight}*manhattan"))
    };
    let (expected, no_warning) = play("1000");
    for weight in ["100000000", "1e300"] {
        let (result, warning) = play(weight);
        assert_eq!(result, expected);
        assert!(warning.contains("over 1,000,000") && no_warning.is_empty());
    }
}

#[test]
fn check_says_why_it_cannot() {
    let sandbox = Sandbox::new();
    sandbox.refuses("check pacman", "has ghosts");
    sandbox.refuses("check puzzle --rule size=4", "too many for exact costs");
    sandbox.refuses("check puzzle --agent greedy", "choose from: astar, idastar");
    sandbox.refuses(
        "check tree",
        "choose from: cave, pacman, berkeley, puzzle, maze, graph",
    );
    sandbox.refuses("check berkeley --agent minimax", "choose from: search");
}

#[test]
fn solve_reads_grids_and_the_goals_that_a_file_labels() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "grids.txt",
        "1 2 3\n4 5 0\n7 8 6\n\n1 2 3\n0 4 5\n\n1 2\n0 3\n",
    );
    let expected = "1 2 3 4 5 0 7 8 6 1\n1 2 3 / 0 4 5 2\n1 2 0 3 1\n";
    assert_eq!(sandbox.run("solve puzzle grids.txt"), expected);
    sandbox.write("pair.txt", "2 8 3 1 6 4 7 0 5\nGoal: 1 2 3 8 0 4 7 6 5\n");
    assert_eq!(
        sandbox.run("solve puzzle pair.txt"),
        "2 8 3 1 6 4 7 0 5 5\n"
    );
}
