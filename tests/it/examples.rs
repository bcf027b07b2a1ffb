//! The examples, which use only the public API.

use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use crate::sandbox::{PROGRAM, Sandbox, succeeded};

fn example(name: &str) -> PathBuf {
    Path::new(PROGRAM).with_file_name("examples").join(name)
}

#[test]
fn a_game_from_outside_the_crate_is_played_swept_saved_and_exported() {
    let sandbox = Sandbox::new();
    let run = |arguments| succeeded(&mut sandbox.program(example("tic_tac_toe"), arguments)).0;
    let json = |arguments| serde_json::from_str::<Json>(&run(arguments)).unwrap();

    let played = json("run tic-tac-toe --save r.ron --json");
    assert_eq!(played["outcome"], "draw");
    assert_eq!(json("replay r.ron --json"), played);
    let by_hand = json("run tic-tac-toe --actions 91827 --json");
    assert_eq!(by_hand["outcome"], "win", "the ninth action is legal too");

    run("sweep tic-tac-toe --opponent random --seeds 0..3 --csv s.csv");
    let rows = sandbox.read("s.csv");
    let as_first = |row: &&str| row.starts_with("tic-tac-toe,start,negamax,");
    assert_eq!(
        rows.lines()
            .filter(as_first)
            .filter(|row| !row.contains(",loss,"))
            .count(),
        3
    );

    run("export r.ron r.svg");
    assert!(sandbox.read("r.svg").contains("A draw"));
    sandbox.refuses("replay r.ron", "unknown game `tic-tac-toe`");
}

#[test]
fn a_search_from_outside_the_crate_is_stepped_with_its_own_reasons() {
    let sandbox = Sandbox::new();
    let run = |arguments| succeeded(&mut sandbox.program(example("cautious"), arguments)).0;
    sandbox.write("maze.txt", "#########\n#1  P  .#\n#########");
    run("run pacman --level maze.txt --agent cautious --save r.ron --search-log log.csv");
    assert_eq!(sandbox.read("log.csv").lines().count(), 1 + 4);
    run("export r.ron r.svg --search --step 1");
    assert!(sandbox.read("r.svg").contains("(a ghost is near)"));
}

#[test]
fn a_game_from_outside_the_crate_is_checked_and_solved() {
    let sandbox = Sandbox::new();
    let run = |arguments| succeeded(&mut sandbox.program(example("water_jugs"), arguments)).0;
    let json = |arguments| serde_json::from_str::<Json>(&run(arguments)).unwrap();
    assert_eq!(json("run jugs --json")["ticks"], 6);
    assert_eq!(json("check jugs --json")["admissible"], true);
    let proof = json("check jugs --json --set heuristic=2*gap");
    assert_eq!(proof["admissible"], false);
    sandbox.write("jugs.txt", "5 3 4\n\n5 3 2\n");
    assert_eq!(run("solve jugs jugs.txt"), "6\n2\n");
    sandbox.refuses(
        "solve cave jugs.txt",
        "choose from: connect-four, puzzle, maze, graph",
    );
}

#[cfg(feature = "ecs")]
#[test]
fn an_app_of_its_own_sees_rocks_fall_and_gems_collected() {
    let sandbox = Sandbox::new();
    let (said, _) = succeeded(&mut sandbox.program(example("embed"), ""));
    let headless = sandbox.json("run cave --level quarry --agent planner");
    assert!(
        said.contains("a rock falls at") && said.contains("gem 9 was at"),
        "{said}"
    );
    assert!(
        said.ends_with(&format!("win after {} ticks\n", headless["ticks"])),
        "{said}"
    );
}
