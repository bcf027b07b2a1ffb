//! The search of an agent that is a program: its log, what is found wrong with it, and bad events.

use crate::external::PATIENT;
use crate::sandbox::{Sandbox, source};

fn with_searcher() -> Sandbox {
    let sandbox = Sandbox::new();
    for agent in ["tests/agents/searcher.py", "examples/bot.py"].map(source) {
        std::fs::copy(&agent, sandbox.path("").join(agent.file_name().unwrap())).unwrap();
    }
    sandbox
}

fn searcher(bug: &str) -> String {
    format!("--agent 'exec:python3 searcher.py {bug}' {PATIENT}")
}

/// The fields of the log of the first decision, with numbers rounded, and what was said about it.
fn log(sandbox: &Sandbox, arguments: &str) -> (Vec<String>, String) {
    let (_, said) = sandbox.both(&format!("run {arguments} --search-log log.csv"));
    let rounded = |field: &str| match field.parse::<f64>() {
        Ok(number) => format!("{number:.6}"),
        Err(_) => field.to_owned(),
    };
    let row = |line: &str| Vec::from_iter(line.split(',').map(rounded)).join(",");
    (sandbox.read("log.csv").lines().map(row).collect(), said)
}

#[test]
fn a_textbook_astar_has_the_log_of_our_own_on_every_maze_and_no_findings() {
    let sandbox = with_searcher();
    let list = sandbox.json("list maze");
    let levels = list["games"][0]["levels"].as_array().unwrap();
    assert!(levels.len() >= 6);
    for level in levels.iter().map(|level| level["name"].as_str().unwrap()) {
        for (moves, variant) in [(4, ""), (8, "diagonals")] {
            let maze = format!("maze --level {level} --rule moves={moves}");
            let own = log(&sandbox, &format!("{maze} {}", searcher(variant)));
            assert_eq!(own, log(&sandbox, &maze), "{maze}");
            assert!(own.0.len() > 5 && own.1.is_empty(), "{maze}: {}", own.1);
        }
    }
}

#[test]
fn a_textbook_alpha_beta_has_the_log_of_our_own() {
    let sandbox = with_searcher();
    let mut bounds = 0;
    for (opening, seed) in [(0, 0), (12, 1), (16, 2), (20, 3)] {
        let game = format!("connect-four --rule opening={opening} --seed {seed} --max-ticks 5");
        let (own, _) = log(&sandbox, &format!("{game} {}", searcher("")));
        let built_in = format!("{game} --set depth=4 --set heuristic=none");
        assert_eq!(own, log(&sandbox, &built_in).0, "{game}");
        bounds += own.iter().filter(|row| row.contains("upper")).count();
    }
    assert!(bounds > 0);
}

#[test]
fn each_classic_bug_is_pointed_to_a_step_that_shows_it() {
    let sandbox = with_searcher();
    sandbox.write("maze.txt", "S.#.\n..9G\n....\n");
    for (bug, findings) in [
        (
            "overestimate",
            &[
                "Step 0: h overestimates. At (0, 0), h = 12, but the goal can be reached from there for 6.",
            ][..],
        ),
        (
            "inconsistent",
            &["h is inconsistent. h falls from 3 at (0, 1) ↓ to 0 at"],
        ),
        ("no-closed-set", &["A state is expanded twice."]),
        (
            "priority",
            &[
                "A node is expanded out of turn. It expands (2, 1) → with f = 12",
                "It costs 12, which is 6 more",
            ],
        ),
        ("early-goal", &["The goal is never expanded."]),
    ] {
        let (_, said) = log(
            &sandbox,
            &format!("maze --level maze.txt {}", searcher(bug)),
        );
        for finding in findings {
            assert!(said.contains(finding), "{bug}: {said}");
        }
    }
}

#[test]
fn a_search_is_not_blamed_for_a_goal_that_it_does_not_expand_for_a_good_reason() {
    let sandbox = with_searcher();
    sandbox.write("maze.txt", "S..G\n");
    for agent in [searcher("quiet-goal"), "--set budget=3".to_owned()] {
        let (rows, said) = log(&sandbox, &format!("maze --level maze.txt {agent}"));
        assert!(rows.len() == 1 + 3 && !said.contains("Step"), "{said}");
    }
}

#[test]
fn bad_events_get_a_message_and_never_cost_the_game() {
    let sandbox = with_searcher();
    for (bug, message) in [
        ("nan", "event 3, {\"open\""),
        ("printf", "cannot be read"),
        ("flood", "too large to keep whole"),
        ("long-line", "past the limit of 64 MiB"),
    ] {
        let arguments = format!(
            "run maze --level sheet {} --search-log log.csv --json",
            searcher(bug)
        );
        let (result, said) = sandbox.both(&arguments);
        assert!(result.contains("\"outcome\":\"win\""), "{bug}: {result}");
        assert!(said.contains(message), "{bug}: {said}");
    }
}

#[test]
fn a_saved_run_keeps_the_search_and_the_output_of_each_tick() {
    let sandbox = with_searcher();
    sandbox.run(&format!(
        "run maze --level sheet {} --save own.ron",
        searcher("")
    ));
    let saved = sandbox.read("own.ron");
    for tick in 0..3 {
        assert!(
            saved.contains(&format!("printed: \"tick {tick} watched\"")),
            "{saved}"
        );
    }
    std::fs::remove_file(sandbox.path("searcher.py")).unwrap();
    sandbox.run("export own.ron step.svg --ticks 0 --step 3");
    assert!(sandbox.read("step.svg").contains("Expand ("));
    sandbox.run("export own.ron sheet.svg --exercise next-node");
}

#[test]
fn a_program_that_only_simulates_gets_the_tree_of_its_simulations() {
    let sandbox = with_searcher();
    let bot =
        format!("connect-four --agent 'exec:python3 bot.py' --set depth=2 --max-ticks 3 {PATIENT}");
    let (rows, _) = log(&sandbox, &bot);
    assert_eq!(rows.len(), 1 + 1 + 7 + 49);
}
