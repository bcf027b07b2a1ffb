//! What programs ordinarily say and want, and how they fare when something befalls Mazemind itself.

use itertools::Itertools;
use serde_json::Value as Json;

use crate::external::{PATIENT, faulty, with_agents};
use crate::sandbox::Sandbox;

#[test]
fn what_python_ordinarily_writes_is_understood() {
    let sandbox = with_agents();
    let replies = [
        r#""action": "4", "estimate": null, "values": null, "note": null"#,
        r#""action": "4", "values": {"4": Infinity, "5": -Infinity, "6": NaN, "7": null}"#,
        r#""action": "4", "states": 12.0, "estimate": Infinity, "paint": {"a": [[1.0, 2.5]]}"#,
        r#""action": 4, "note": "NaN \" Infinity""#,
    ];
    for fields in replies {
        let reply = format!(r#"{{"type": "act", {fields}}}"#);
        let agent = shell_words::join(["exec:python3", "faulty.py", "always-says", &reply]);
        let agent = shell_words::quote(&agent);
        let result = sandbox.json(&format!(
            "run connect-four --max-ticks 1 --save r.ron {PATIENT} --agent {agent}"
        ));
        assert_eq!(result["actions"], "4", "{result}");
        assert_eq!(sandbox.json("replay r.ron"), result);
    }
    assert!(sandbox.read("r.ron").contains(r#"NaN " Infinity"#));
}

fn heard(sandbox: &Sandbox) -> Vec<Json> {
    let lines = sandbox.read("heard");
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn a_program_can_be_told_of_the_end_and_stay_for_the_next_game() {
    for (wants, processes) in [("end", 3), ("end next-game novelty", 1)] {
        let sandbox = with_agents();
        sandbox.run(&format!(
            "sweep cave --agent 'exec:python3 learner.py {wants}' {PATIENT} \
             --seeds 0..3 --max-ticks 2 --jobs 1"
        ));
        let heard = heard(&sandbox);
        let ends = heard
            .iter()
            .filter(|message| message["type"] == "end")
            .collect_vec();
        assert_eq!(ends.len(), 3, "{wants}");
        assert_eq!(ends[2]["outcome"], "timeout");
        assert_eq!(ends[2]["played"], "U");
        assert_eq!(
            ends.iter().map(|end| &end["pid"]).unique().count(),
            processes
        );
    }
}

#[test]
fn a_verdict_names_the_seat_the_cause_and_the_remedy() {
    let sandbox = with_agents();
    let result = sandbox.json("run connect-four --opponent 'exec:python3 absent.py'");
    assert_eq!(result["verdict"], "did-not-start");
    let error = result["error"].as_str().unwrap();
    assert!(error.starts_with("the second player (Yellow, "), "{error}");
    assert!(error.contains("before it answered `hello`"), "{error}");

    let slow = sandbox.run(&format!("run cave {} --set start_time=0.2", faulty("mute")));
    assert!(
        slow.contains("raise `start_time`") && !slow.contains("move_time"),
        "{slow}"
    );
}

#[test]
fn the_starter_paints_the_cells_that_it_searched_in_the_berkeley_game_too() {
    let sandbox = with_agents();
    sandbox.write("low.lay", "%%%%\n%%%%\n%%%%\n%P.%\n%%%%");
    sandbox.run(&format!(
        "run berkeley --level low.lay --agent 'exec:python3 bot.py' {PATIENT} --save r.ron"
    ));
    let saved: String = sandbox.read("r.ron").split_whitespace().collect();
    assert!(saved.contains("[(1,3),(2,3)]"), "{saved}");
}

#[cfg(target_os = "linux")]
mod signals {
    use std::process::{Child, Stdio};
    use std::time::Duration;

    use super::*;
    use crate::external::assert_none_is_left;
    use crate::sandbox::{succeeded, wait_until};

    fn send(sandbox: &Sandbox, signal: &str, process: &Child) {
        succeeded(&mut sandbox.program("sh", &format!("-c 'kill -{signal} {}'", process.id())));
    }

    fn start_until_written(sandbox: &Sandbox, arguments: &str, file: &str) -> Child {
        let mut command = sandbox.command(arguments);
        let mazemind = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let is_written = || sandbox.path(file).metadata().is_ok_and(|it| it.len() > 0);
        wait_until("the agent is thinking", is_written);
        mazemind.unwrap()
    }

    #[test]
    fn programs_end_with_mazemind_however_it_ends() {
        // A hang-up is left out, since under `nohup` the tests' children ignore it too.
        for signal in ["TERM", "KILL"] {
            let sandbox = with_agents();
            let arguments = format!("run cave {} --set clock=false", faulty("hangs"));
            let mut mazemind = start_until_written(&sandbox, &arguments, "pids");
            send(&sandbox, signal, &mazemind);
            mazemind.wait().unwrap();
            assert_none_is_left(&sandbox);
        }
    }

    #[test]
    fn the_time_for_which_mazemind_is_suspended_is_not_the_agents() {
        let sandbox = with_agents();
        let arguments = format!(
            "run cave {} --max-ticks 3 --set move_time=3",
            faulty("waits")
        );
        let mazemind = start_until_written(&sandbox, &arguments, "pids");
        send(&sandbox, "STOP", &mazemind);
        sandbox.write("go", "");
        std::thread::sleep(Duration::from_secs(4));
        send(&sandbox, "CONT", &mazemind);
        let said = String::from_utf8(mazemind.wait_with_output().unwrap().stdout).unwrap();
        assert!(said.contains("timeout after 3 ticks"), "{said}");
    }
}
