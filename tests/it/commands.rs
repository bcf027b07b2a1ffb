//! `run`, `replay`, `list` and `watch`, and what bad input gets.

use std::process::Stdio;

use serde_json::json;

use crate::sandbox::{PROGRAM, Sandbox, succeeded};

const CAVE: &str = "wwwww\nwAxew\nwwwww";

#[test]
fn the_published_game_is_played_saved_and_replayed_by_a_lone_copy_of_the_binary() {
    let sandbox = Sandbox::new();
    // Copied by another process, since a file that this one holds open for writing cannot be run.
    succeeded(sandbox.program("cp", "").args([PROGRAM, "copy"]));
    let arguments = "run pacman --level classic --agent minimin --set depth=10 --set \
        heuristic=h4 --save r.ron --json";
    let (result, _) = succeeded(&mut sandbox.program(sandbox.path("copy"), arguments));
    let json: serde_json::Value = serde_json::from_str(&result).unwrap();
    assert_eq!(
        [
            &json["outcome"],
            &json["ticks"],
            &json["states"],
            &json["remaining"]
        ],
        [&json!("win"), &json!(358), &json!(14434), &json!(0)]
    );
    assert_eq!(sandbox.run("replay r.ron --json"), result);
}

#[test]
fn features_that_two_formulas_share_are_listed_once() {
    let list = Sandbox::new().run("list cave");
    assert_eq!(list.matches("Formula features").count(), 1, "{list}");
    assert_eq!(list.matches("Named formulas").count(), 2, "{list}");
}

#[test]
fn every_game_keeps_its_stored_playthrough() {
    let sandbox = Sandbox::new();
    for game in sandbox.json("list")["games"].as_array().unwrap() {
        let name = game["name"].as_str().unwrap();
        let opponent = if game["players"] == 2 {
            "--opponent random"
        } else {
            ""
        };
        insta::assert_snapshot!(
            name,
            sandbox.run(&format!(
                "run {name} --agent random {opponent} --seed 1 --max-ticks 60 --states"
            ))
        );
    }
}

#[test]
fn actions_are_played_in_place_of_an_agent() {
    let sandbox = Sandbox::new();
    sandbox.write("c.txt", CAVE);
    let play = "run CAVE --level c.txt --rule quota=1 --actions";
    assert_eq!(sandbox.json(&format!("{play} r"))["outcome"], "stopped");
    let (result, warnings) = sandbox.both(&format!("{play} 'R, R, R'"));
    assert!(
        result.contains("win after 2 ticks") && warnings.contains("1 of the actions not played")
    );
    sandbox.refuses(
        &format!("{play} RX"),
        "--actions:1:2: `X` is not a legal action at tick 1",
    );
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let play = |bytes: Vec<u8>| {
        sandbox.write("c.txt", bytes);
        sandbox.run("run cave --level c.txt --rule quota=1 --json")
    };
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CAVE}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let windows = format!("\u{feff}\r\n{}  \r\n\r\n", CAVE.replace('\n', " \r\n"));
    for saved in [
        windows.into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        CAVE.to_uppercase().into_bytes(),
    ] {
        assert_eq!(play(saved), play(CAVE.into()));
    }
}

#[test]
fn bad_input_gets_its_place_and_remedy() {
    let sandbox = Sandbox::new();
    sandbox.write("ragged.txt", "wwww\nwAe\nwwww");
    sandbox.write(
        "odd.ron",
        "Level(\n  version: 1, game: \"cave\", name: \"odd\",\n  map: r#\"\nwAew\nw?ww\n\"#,\n)",
    );
    sandbox.write("latin.txt", b"wAe\nw\xe9w");
    sandbox.write("wide.txt", format!("Ae{}", "w".repeat(255)));
    sandbox.write("huge.txt", "w".repeat((4 << 20) + 1));
    std::fs::File::create(sandbox.path("huge.ron"))
        .unwrap()
        .set_len(1 << 33)
        .unwrap();
    for (arguments, expected) in [
        ("run pacmn", "did you mean `pacman`"),
        ("run pacman --agent minmin", "did you mean `minimin`"),
        ("run pacman --level clasic", "did you mean `classic`"),
        ("run pacman --set dept=3", "did you mean `depth`"),
        ("run pacman --set depth=65", "from 1 to 64"),
        ("run pacman --set 'heuristic=dots + * 2'", "heuristic:1:8"),
        ("run pacman --max-ticks 1000001", "from 1 to 1000000"),
        ("run pacman --opponent random", "one player"),
        ("run pacman --agent human", "mazemind watch"),
        ("run pacman --level odd.ron", "this level is for `cave`"),
        ("run cave --level ragged.txt", "ragged.txt:2:4"),
        ("run cave --level odd.ron", "odd.ron:5:2"),
        (
            "run cave --level latin.txt",
            "latin.txt:2:2: this is not UTF-8",
        ),
        ("run cave --level wide.txt", "limit of 256 x 256"),
        ("run cave --level huge.txt", "limit of 4 MiB"),
        ("run cave --level absent.txt", "absent.txt: cannot read"),
        ("replay huge.ron", "limit of 64 MiB"),
        ("replay odd.ron", "a level file, and a run file is needed"),
        ("replay ragged.txt", "not a whole, valid run file"),
        ("watch ragged.txt", "--level"),
    ] {
        sandbox.refuses(arguments, expected);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_window_commands_explain_themselves() {
    for arguments in ["", "watch cave"] {
        Sandbox::new().refuses(arguments, "`mazemind run`");
    }
}

#[test]
fn a_closed_pipe_is_no_error_and_costs_no_file() {
    let sandbox = Sandbox::new();
    for arguments in [
        "run pacman --states --save r.ron",
        "list --json",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox
            .command(arguments)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{arguments}: {output:?}"
        );
    }
    assert_eq!(sandbox.json("replay r.ron")["ticks"], 358);
}

#[cfg(unix)]
#[test]
fn a_failed_save_leaves_the_old_file_whole() {
    let sandbox = Sandbox::new();
    sandbox.run("run pacman --max-ticks 3 --save r.ron");
    let old = sandbox.read("r.ron");
    // A limit on file size stands in for a full disk.
    let limited = "-c 'trap \"\" XFSZ; ulimit -f 4; exec \"$0\" run pacman --save r.ron'";
    let output = sandbox
        .program("sh", limited)
        .arg(PROGRAM)
        .output()
        .unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("r.ron: cannot write"),
        "{output:?}"
    );
    assert_eq!(
        (
            sandbox.read("r.ron"),
            std::fs::read_dir(sandbox.path("")).unwrap().count()
        ),
        (old, 1)
    );
}

#[cfg(unix)]
#[test]
fn a_save_goes_through_a_link_and_replaces_nothing_but_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("real.ron", "old");
    std::os::unix::fs::symlink("real.ron", sandbox.path("link.ron")).unwrap();
    sandbox.run("run tree --save link.ron --force");
    assert!(sandbox.path("link.ron").is_symlink() && sandbox.read("real.ron").starts_with("Run("));
    succeeded(&mut sandbox.program("mkfifo", "pipe"));
    sandbox.refuses("run tree --save pipe", "name an ordinary file");
    assert!(
        sandbox
            .command("run tree --save pipe")
            .output()
            .unwrap()
            .stdout
            .is_empty()
    );
}

#[cfg(unix)]
#[test]
fn a_save_through_a_dangling_link_makes_the_file_that_it_names() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("runs")).unwrap();
    let links = [
        ("first.ron", "runs/second.ron"),
        ("runs/second.ron", "new.ron"),
        ("astray.ron", "absent/new.ron"),
        ("circle.ron", "circle.ron"),
    ];
    for (link, target) in links {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    sandbox.run("run tree --save first.ron");
    assert!(sandbox.read("runs/new.ron").starts_with("Run("));
    sandbox.refuses("run tree --save astray.ron", "astray.ron: cannot write");
    sandbox.refuses("run tree --save circle.ron", "round in a circle");
    assert!(
        links
            .iter()
            .all(|(link, _)| sandbox.path(link).is_symlink())
    );
}

#[test]
fn an_indented_map_is_the_same_game() {
    let sandbox = Sandbox::new();
    let level =
        std::fs::read_to_string(crate::sandbox::source("tests/formats/level-1.ron")).unwrap();
    sandbox.write("plain.ron", &level);
    sandbox.write("indented.ron", level.replace("\n#", "\n    #"));
    assert_ne!(sandbox.read("indented.ron"), level);
    let states = |name| sandbox.run(&format!("run pacman --level {name} --max-ticks 9 --states"));
    assert_eq!(states("indented.ron"), states("plain.ron"));
}
