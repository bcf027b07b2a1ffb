//! Rows are credited only to the version of a program or an agent that played them.

use crate::sandbox::Sandbox;

/// It logs each start, which must not count as a change to it.
const BOT: &str = r#"
import json, sys
from brain import choice
TRAINED = "trained.json"
open("starts.txt", "a").write("started\n")
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"type": "ready", "protocol": 1}), flush=True)
    if message["type"] == "turn":
        print(json.dumps({"type": "act", "action": choice.of(message["legal"])}), flush=True)
"#;
const SWEEP: &str = "sweep tree --agent 'exec:python3 bots/bot.py weights.txt' --seeds 0..2";

fn with_bot() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("bots/brain")).unwrap();
    sandbox.write("bots/bot.py", BOT);
    sandbox.write("bots/brain/__init__.py", "");
    sandbox.write("bots/brain/choice.py", "def of(legal): return legal[0]\n");
    sandbox.write("weights.txt", "1\n");
    sandbox
}

#[test]
fn a_sweep_goes_on_only_with_the_program_that_began_it() {
    let sandbox = with_bot();
    let sweep = format!("{SWEEP} --shard 1/2 --csv 1.csv");
    sandbox.run(&sweep);
    let rows = sandbox.read("1.csv");
    assert_eq!(rows.matches(",win,").count(), 2, "{rows}");
    for (file, refusal) in [
        ("bots/bot.py", "another version of an external agent"),
        (
            "bots/brain/choice.py",
            "another version of an external agent",
        ),
        ("weights.txt", "weights.txt has changed"),
    ] {
        let original = sandbox.read(file);
        sandbox.write(file, format!("{original}# edited\n"));
        sandbox.refuses(&sweep, refusal);
        sandbox.run(&format!("{SWEEP} --shard 2/2 --csv 2.csv"));
        sandbox.refuses("report 1.csv 2.csv --out out", "different version");
        std::fs::remove_file(sandbox.path("2.csv")).unwrap();
        sandbox.write(file, original);
    }
    sandbox.write("bots/unrelated.py", "print(1)\n");
    assert!(sandbox.both(&sweep).1.contains("of the games already"));
    assert_eq!(sandbox.read("1.csv"), rows);
}

#[test]
fn data_that_appears_or_goes_is_a_change_and_so_is_any_file_of_a_named_folder() {
    let sandbox = with_bot();
    std::fs::create_dir(sandbox.path("project")).unwrap();
    sandbox.write("project/agents.py", "");
    sandbox.write("project/model.bin", "");
    let sweep = SWEEP.replace("weights.txt", "weights.txt project") + " --csv s.csv";
    sandbox.run(&sweep);
    for (file, refusal) in [
        ("project/agents.py", "another version of an external agent"),
        ("project/model.bin", "project has changed"),
    ] {
        sandbox.write(file, "edited");
        sandbox.refuses(&sweep, refusal);
        sandbox.write(file, "");
    }
    sandbox.write("trained.json", "");
    sandbox.refuses(&sweep, "trained.json has changed");
    std::fs::rename(sandbox.path("trained.json"), sandbox.path("other")).unwrap();
    sandbox.run(&sweep);
    std::fs::remove_file(sandbox.path("weights.txt")).unwrap();
    sandbox.refuses(&sweep, "weights.txt has changed");
}

#[cfg(unix)]
#[test]
fn a_build_tools_project_counts_without_what_it_has_built() {
    let sandbox = with_bot();
    for folder in ["src/bin", "target"] {
        std::fs::create_dir_all(sandbox.path(folder)).unwrap();
    }
    sandbox.write("Makefile", "play:\n\t@python3 bots/bot.py\n");
    sandbox.write("src/bin/bot.rs", "let target = 1;");
    let sweep = "sweep tree --agent 'exec:make play' --csv s.csv";
    sandbox.run(sweep);
    sandbox.write("target/built.so", "");
    sandbox.run(sweep);
    sandbox.write("src/bin/bot.rs", "let target = 2;");
    sandbox.refuses(sweep, "another version of an external agent");
}

#[test]
fn a_program_that_is_edited_during_a_sweep_stops_it() {
    let sandbox = with_bot();
    let edits_itself = "def of(legal):\n    open(__file__, 'a').write('#')\n    return legal[0]\n";
    sandbox.write("bots/brain/choice.py", edits_itself);
    sandbox.refuses(
        &format!("{SWEEP} --csv s.csv"),
        "choice.py: this file changed",
    );
    assert_eq!(sandbox.read("s.csv").lines().count(), 1);
}

#[test]
fn rows_that_a_built_in_agent_would_not_play_are_not_continued() {
    let sandbox = Sandbox::new();
    let sweep = "sweep pacman --set depth=2 --max-ticks 3 --seeds 0..2 --csv s.csv";
    sandbox.run(sweep);
    let row = &crate::rows::rows(&sandbox, "s.csv")[0];
    let played = format!(",{},{},", row["states"], row["actions"]);
    let older = sandbox
        .read("s.csv")
        .replace(&played, &format!(",1,{},", row["actions"]));
    sandbox.write("s.csv", &older);
    sandbox.refuses(sweep, "another version of the game or the agent");
    assert_eq!(sandbox.read("s.csv"), older);
}
