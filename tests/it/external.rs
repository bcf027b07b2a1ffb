//! Agents that are programs, and the agent from outside the crate.

use std::path::Path;

use serde_json::Value as Json;

#[cfg(target_os = "linux")]
use crate::sandbox::wait_until;
use crate::sandbox::{PROGRAM, Sandbox, source, succeeded};

/// A sandbox that has the Python agents, so that no command needs a path quoted twice.
pub fn with_agents() -> Sandbox {
    let sandbox = Sandbox::new();
    for agent in [
        "examples/bot.py",
        "tests/agents/faulty.py",
        "tests/agents/learner.py",
    ]
    .map(source)
    {
        std::fs::copy(&agent, sandbox.path("").join(agent.file_name().unwrap())).unwrap();
    }
    sandbox
}

/// A generous clock, so that a busy machine fails no test that is not about time.
pub const PATIENT: &str = "--set move_time=60";

pub fn faulty(fault: &str) -> String {
    format!("--agent 'exec:python3 faulty.py {fault}'")
}

#[cfg(target_os = "linux")]
pub fn assert_none_is_left(sandbox: &Sandbox) {
    let is_running = |pid: &str| {
        std::fs::read_to_string(format!("/proc/{pid}/stat"))
            .is_ok_and(|stat| !stat.contains(") Z "))
    };
    wait_until("the agent and its child have ended", || {
        !sandbox.read("pids").lines().any(is_running)
    });
}

#[test]
fn each_kind_of_broken_program_gets_its_verdict_tick_and_log() {
    let sandbox = with_agents();
    for (agent, clock, verdict, tick, says) in [
        (
            "--agent exec:./absent".to_owned(),
            PATIENT,
            "did-not-start",
            Some(0),
            "./absent",
        ),
        (
            faulty("mute"),
            "--set start_time=0.3",
            "timed-out",
            Some(0),
            "flushed",
        ),
        (
            faulty("future"),
            PATIENT,
            "bad-reply",
            Some(0),
            "protocol 2",
        ),
        (
            faulty("declares-badly"),
            PATIENT,
            "bad-reply",
            Some(0),
            "`min`",
        ),
        (
            faulty("crashes"),
            PATIENT,
            "crashed",
            Some(2),
            "RuntimeError: out of ideas",
        ),
        (
            faulty("leaves-a-child"),
            PATIENT,
            "crashed",
            Some(2),
            "exit status: 3",
        ),
        (faulty("hangs"), "", "timed-out", Some(2), "last words"),
        (faulty("deaf"), "", "not-reading", None, "standard input"),
        (
            faulty("junk"),
            PATIENT,
            "bad-reply",
            Some(2),
            "`thinking...`",
        ),
        (
            faulty("endless-line"),
            PATIENT,
            "bad-reply",
            Some(2),
            "1 MiB",
        ),
        (
            faulty("floods"),
            PATIENT,
            "flooded-log",
            Some(2),
            "last words",
        ),
        (faulty("illegal"), PATIENT, "illegal-action", Some(2), "`Z`"),
    ] {
        let result = sandbox.json(&format!("run cave {agent} {clock}"));
        assert_eq!(
            (result["outcome"].as_str(), result["verdict"].as_str()),
            (Some("error"), Some(verdict)),
            "{result}"
        );
        assert!(
            tick.is_none_or(|tick| result["ticks"] == tick)
                && result["error"].as_str().unwrap().contains(says),
            "{result}"
        );
    }
    #[cfg(target_os = "linux")]
    assert_none_is_left(&sandbox);
}

#[test]
fn a_mutated_reply_is_played_or_gets_a_verdict() {
    use mazemind::model::{Chance, Dice};
    let sandbox = with_agents();
    let mut dice = Dice::new(3);
    for _ in 0..25 {
        let start = r#"{"type":"act","action":"U","values":{"U":1e308},"#;
        let end = r#""paint":{"a":[[-9,300]]},"states":18446744073709551615}"#;
        let mut reply = [start, end].concat().into_bytes();
        let place = dice.below(reply.len() as u32) as usize;
        let other = dice.pick(&reply);
        reply[place] = other;
        let agent = shell_words::join([
            "exec:python3",
            "faulty.py",
            "says",
            std::str::from_utf8(&reply).unwrap(),
        ]);
        let result = sandbox.json(&format!(
            "run cave --max-ticks 4 --save r.ron {PATIENT} --agent {}",
            shell_words::quote(&agent)
        ));
        assert!(
            result["outcome"] == "timeout" || result["verdict"].is_string(),
            "{result}"
        );
        assert_eq!(sandbox.json("replay r.ron"), result);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_is_left_after_ctrl_c() {
    for command in ["run", "sweep"] {
        let sandbox = with_agents();
        let mut quiet = sandbox.command(&format!(
            "{command} cave {} --set clock=false",
            faulty("hangs")
        ));
        let mut mazemind = quiet.stderr(std::process::Stdio::null()).spawn().unwrap();
        wait_until("the agent hangs", || {
            sandbox
                .path("pids")
                .metadata()
                .is_ok_and(|file| file.len() > 0)
        });
        succeeded(&mut sandbox.program("sh", &format!("-c 'kill -INT {}'", mazemind.id())));
        assert!(!mazemind.wait().unwrap().success());
        assert_none_is_left(&sandbox);
    }
}

#[test]
fn with_the_clock_off_a_slow_program_plays_on_and_its_log_is_shown() {
    let run = format!(
        "run cave {} --max-ticks 3 --set move_time=0.1 --set clock=false",
        faulty("slow")
    );
    let (result, log) = with_agents().both(&run);
    assert!(
        result.contains("timeout after 3 ticks") && log.contains("last words"),
        "{result}{log}"
    );
}

#[test]
fn a_program_hears_the_history_and_never_the_dice() {
    let sandbox = with_agents();
    let states = sandbox.run(&format!(
        "run cave --level crab-alley --seed 77 --max-ticks 12 --states {PATIENT} {}",
        faulty("tells")
    ));
    let real: Vec<Json> = states
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let heard: Vec<[Json; 3]> = sandbox
        .read("heard")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_ne!(heard[0][0]["seed"], 77);
    assert_eq!(
        (&heard[0][1]["played"], &heard[1][1]["played"]),
        (&"".into(), &"N".into())
    );
    assert_eq!(heard[5][1]["state"]["monsters"], real[4]["monsters"]);
    for (tick, [.., imagined]) in heard.iter().enumerate().take(4) {
        assert_eq!(imagined["steps"], 8);
        assert_ne!(imagined["state"]["monsters"], real[tick + 7]["monsters"]);
    }
}

#[test]
fn a_sweep_ranks_good_and_broken_programs_and_their_worst_games_replay_without_them() {
    let sandbox = with_agents();
    let agents = format!(
        "{} {} --agent exec:./absent --agent astar",
        faulty("crashes"),
        faulty("junk")
    );
    let tables = sandbox.run(&format!(
        "sweep cave --level first-dig {agents} {PATIENT} --seeds 0..2 --csv s.csv --save-worst \
         worst --save-study s.ron"
    ));
    assert!(
        tables
            .lines()
            .any(|line| line.starts_with("| 1 ") && line.contains("astar")),
        "{tables}"
    );
    let verdicts: Vec<String> = csv::Reader::from_path(sandbox.path("s.csv"))
        .unwrap()
        .records()
        .map(|row| row.unwrap()[10].to_owned())
        .collect();
    assert_eq!(
        verdicts,
        [
            "crashed",
            "crashed",
            "bad-reply",
            "bad-reply",
            "did-not-start",
            "did-not-start",
            "",
            ""
        ]
    );

    sandbox.write("faulty.py", "open('started', 'w')");
    let worst = "worst/01-exec-python3-faulty-py-crashes.ron";
    assert_eq!(
        sandbox.json(&format!("replay {worst}"))["verdict"],
        "crashed"
    );
    sandbox.run(&format!("export {worst} f.svg --ticks 1 --overlay"));
    assert!(
        sandbox.read("f.svg").contains(">Path<"),
        "the run keeps what the program painted"
    );
    sandbox.refuses("sweep s.ron", "--allow-exec");
    sandbox.write(
        "p.ron",
        r#"Preset(version: 1, game: "cave", agent: "exec:python3 faulty.py", settings: {})"#,
    );
    sandbox.refuses("run cave --preset p.ron", "choose that agent first");
    assert!(!sandbox.path("started").exists());
}

#[test]
fn the_python_starter_plays_every_game_and_its_parameters_can_be_set() {
    let sandbox = with_agents();
    let bot = format!("--agent 'exec:python3 bot.py' {PATIENT}");
    for game in sandbox.json("list")["games"].as_array().unwrap() {
        let result = sandbox.json(&format!(
            "run {} {bot} --set depth=2 --max-ticks 3",
            game["name"]
        ));
        assert!(
            result["verdict"].is_null() && result["states"].as_u64() > Some(0),
            "{result}"
        );
    }
    assert_eq!(
        sandbox.json(&format!("run pacman --level pantry {bot} --max-ticks 300"))["outcome"],
        "win"
    );
    sandbox.refuses(&format!("run pacman {bot} --set depth=7"), "from 1 to 6");
    assert_eq!(
        sandbox
            .run(&format!(
                "sweep pacman {bot} --vary depth=1,2 --max-ticks 3"
            ))
            .matches("bot.py")
            .count(),
        2
    );
    assert!(
        sandbox
            .run(&format!(
                "tune pacman {bot} --set depth=1 --max-ticks 2 --games 64 --judge 1"
            ))
            .contains("boredom")
    );
}

#[test]
fn the_rust_example_registers_itself_from_outside_the_crate() {
    let example = Path::new(PROGRAM)
        .with_file_name("examples")
        .join("rollouts");
    let run = |arguments| succeeded(&mut Sandbox::new().program(&example, arguments)).0;
    assert!(run("list cave").contains("futures"));
    assert!(
        run("run pacman --level pantry --agent rollouts --set futures=30")
            .contains("rollouts, seed 0: win")
    );
    assert!(
        run("list pacman").contains("pickups "),
        "its own features are listed too"
    );
    let check = "check pacman --level pantry --agent rollouts";
    let refusal = Sandbox::new().program(&example, check).output().unwrap();
    assert!(
        String::from_utf8_lossy(&refusal.stderr).contains("has no formula that can be checked")
    );
}

#[cfg(unix)]
#[test]
fn a_program_ends_with_its_game_so_that_a_sweep_never_runs_out_of_files() {
    let sandbox = with_agents();
    let times: Vec<String> = (60..80).map(|seconds| seconds.to_string()).collect();
    let sweep = format!(
        "{PROGRAM} sweep cave {} --vary move_time={} --max-ticks 1 --jobs 1",
        faulty("slow"),
        times.join(",")
    );
    let (table, _) = succeeded(
        sandbox
            .program("sh", "-c")
            .arg(format!("ulimit -n 40 && {sweep}")),
    );
    assert!(!table.contains("failures"), "{table}");
}

#[test]
fn a_program_gets_an_interval_only_if_its_games_differ() {
    let sandbox = with_agents();
    let table = |fault| {
        sandbox.run(&format!(
            "sweep pacman {} {PATIENT} --max-ticks 2 --seeds 0..4",
            faulty(fault)
        ))
    };
    let stubborn = table("stubborn");
    assert!(stubborn.contains("may still draw its own") && !stubborn.contains("cannot matter"));
    assert!(table("fickle").contains("0.0 to 49.0%"));
}

#[test]
fn tuning_a_broken_program_gives_its_verdict() {
    with_agents().refuses("tune pacman --agent exec:./absent", "did-not-start");
}
