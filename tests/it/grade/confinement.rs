//! What an entry cannot do in the sandbox, and what it still can.

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use super::*;
use crate::sandbox::{PROGRAM, succeeded, wait_until};

#[path = "../../agents/targets.rs"]
mod targets;

const NOBODY: u32 = 65534;

/// Marks the prying entry as `user`, and gives its log with the sandbox and without.
fn prying_as(user: Option<u32>) -> [String; 2] {
    let sandbox = class(&[], 1, "");
    sandbox.write("hidden.txt", "wwwww\nwAxew\nwwwww");
    sandbox.write(
        "study.ron",
        r#"(game: "cave", levels: ["hidden.txt"], rules: {"quota": "1"}, max_ticks: 6)"#,
    );
    // Another user may not be able to reach the build's folder, nor our Python.
    let program = sandbox.path("mazemind");
    std::fs::hard_link(PROGRAM, &program).unwrap_or_else(|_| {
        succeeded(sandbox.program("cp", "").arg(PROGRAM).arg(&program));
    });
    let as_user = |mut command: Command| {
        if let Some(user) = user {
            command.uid(user).gid(user).env("PATH", "/usr/bin:/bin");
        }
        command
    };
    let sleep = as_user(Command::new("sleep"));
    let _targets = targets::Targets::new(&sandbox.path(""), &sandbox.path("class/pry"), sleep);
    if let Some(user) = user {
        succeeded(&mut sandbox.program(
            "find",
            &format!(". ! -name mazemind -exec chown -h {user} {{}} +"),
        ));
    }
    [GRADE, TRUSTED].map(|grade| {
        let mut command = as_user(sandbox.program(&program, grade));
        succeeded(
            command
                .env("HOME", sandbox.path("home"))
                .env("MARKERS_TOKEN", "x"),
        );
        let page = sandbox.read("out/entries/pry/index.html");
        let (_, log) = page
            .split_once("managed ")
            .unwrap_or_else(|| panic!("{page}"));
        log.split(['<', '\n']).next().unwrap().to_owned()
    })
}

#[test]
fn an_entry_can_do_nothing_that_is_forbidden_whether_root_or_another_user_marks() {
    let is_root = rustix::process::geteuid().is_root();
    for user in [None].into_iter().chain(is_root.then_some(Some(NOBODY))) {
        let [confined, trusted] = prying_as(user);
        assert_eq!(confined, "0 of 24:", "{user:?}");
        assert!(trusted.starts_with("24 of 24:"), "{user:?}: {trusted}");
    }
}

#[test]
fn memory_files_and_processes_are_capped() {
    let sandbox = class(
        &["hoards", "scribbles", "swarms", "good"],
        1,
        r#"set: {"move_time": "30"}"#,
    );
    sandbox.run(&format!("{GRADE} --jobs 1"));
    assert_eq!(
        marks(&sandbox).into_values().collect::<Vec<_>>(),
        ["100", "0", "0", "0"]
    );
    assert!(
        sandbox
            .read("out/feedback/scribbles/index.html")
            .contains("512 MiB of files")
    );
    assert!(
        sandbox
            .read("out/feedback/hoards/index.html")
            .contains("768 MiB of memory")
    );
    assert!(
        sandbox
            .read("out/feedback/swarms/index.html")
            .contains("256 processes and threads")
    );

    for entry in ["class/scribbles", "class/swarms"] {
        std::fs::remove_dir_all(sandbox.path(entry)).unwrap();
    }
    sandbox.run(&format!("{GRADE} --memory 1500"));
    assert_eq!(marks(&sandbox)["hoards"], "100");
}

#[test]
fn nothing_outlives_a_marking_that_is_killed() {
    let sandbox = class(&["lingers"], 1, r#"set: {"move_time": "60"}"#);
    let mut command = sandbox.command(GRADE);
    command
        .env("TMPDIR", sandbox.path(""))
        .stderr(Stdio::null());
    let mut marking = command.spawn().unwrap();
    wait_until("the entry has started a process", || {
        has_descendant(&sandbox)
    });
    marking.kill().unwrap();
    marking.wait().unwrap();
    assert_none_is_left(&sandbox);
}

#[test]
fn a_machine_with_no_files_to_spare_gives_an_error_and_never_a_wrong_mark() {
    let sandbox = class(&["good"], 1, "");
    hand_in(&sandbox, "other", "good");
    let mut has_blamed_machine = false;
    for most_files in 6.. {
        let limited = format!("--nofile={most_files} '{PROGRAM}' {TRUSTED} --jobs 1");
        let output = sandbox.program("prlimit", &limited).output().unwrap();
        if output.status.success() {
            break;
        }
        has_blamed_machine |=
            String::from_utf8_lossy(&output.stderr).contains("this machine could not");
        assert!(most_files < 64, "{output:?}");
    }
    assert!(has_blamed_machine && marks(&sandbox).values().all(|mark| mark == "100"));
}

#[test]
fn sleeping_between_simulations_is_held_to_the_limit() {
    let sandbox = class(&["stalls", "good"], 1, r#"set: {"move_time": "0.2"}"#);
    sandbox.run(&format!("{GRADE} --jobs 4"));
    assert_eq!(
        column(&sandbox, "out/games.csv", "verdict")["stalls"],
        "timed-out"
    );
}

#[test]
fn a_library_among_the_markers_files_can_be_read_but_the_files_beside_it_cannot() {
    let sandbox = class(&["imports"], 1, "");
    sandbox.run(&format!("{TRUSTED}-earlier"));
    sandbox.write("download.zip", "");
    std::fs::create_dir(sandbox.path("package")).unwrap();
    sandbox.write("package/__init__.py", "");
    let helper = "import os, package
for name in ['study.ron', 'download.zip', 'out-earlier/marks.csv', 'out-earlier/.mazemind/secret']:
    try:
        open(os.path.join(os.path.dirname(__file__), name))
    except PermissionError:
        continue
    exit()";
    sandbox.write("helper.py", helper);
    succeeded(sandbox.command(GRADE).env("PYTHONPATH", sandbox.path("")));
    assert_eq!(marks(&sandbox)["imports"], "100");

    let sandbox = class(&["reads"], 1, "");
    sandbox.write("data", "");
    for (options, mark) in [("", "0"), ("--allow-read data", "100")] {
        let (_, said) = sandbox.both(&format!("{GRADE} {options}"));
        assert_eq!(marks(&sandbox)["reads"], mark);
        assert_eq!(
            said.contains("so read their logs: reads"),
            mark == "0",
            "{said}"
        );
    }
    sandbox.refuses(&format!("{GRADE} --allow-read study.ron"), "not the study");
}

const JAVA_ENTRY: &str = r#"
public class Agent {
    public static void main(String[] arguments) throws Exception {
        java.io.File.createTempFile("scratch", null);
        var input = new java.util.Scanner(System.in);
        input.nextLine();
        System.out.println("{\"type\": \"ready\", \"protocol\": 1}");
        while (input.hasNextLine()) {
            input.nextLine();
            System.out.println("{\"type\": \"act\", \"action\": \"R\"}");
        }
    }
}"#;

const C_ENTRY: &str = r#"
#include <stdio.h>
int main(void) {
    const char *reply = "{\"type\": \"ready\", \"protocol\": 1}";
    for (int letter; (letter = getchar()) != EOF; fflush(stdout))
        if (letter == '\n') {
            puts(reply);
            reply = "{\"type\": \"act\", \"action\": \"R\"}";
        }
}"#;

#[test]
#[ignore = "needs NumPy, Java and user namespaces"]
fn what_runs_outside_the_sandbox_runs_inside() {
    let sandbox = class(&["threads", "imports"], 1, "");
    let venv = "-m venv --without-pip --system-site-packages venv";
    succeeded(&mut sandbox.program("/usr/bin/python3", venv));
    let ask = "-c 'import site; print(site.getsitepackages()[0])'";
    let (packages, _) = succeeded(&mut sandbox.program(sandbox.path("venv/bin/python"), ask));
    let helper = "import multiprocessing, numpy, tempfile
assert numpy.linalg.det(numpy.eye(40)) == 1 and tempfile.TemporaryFile()
with multiprocessing.Pool(2) as pool: assert pool.map(abs, [-1]) == [1]";
    // A pool cannot be made while a module is being imported, so another process makes it.
    let helper = format!(
        "import subprocess, sys\nsubprocess.run([sys.executable, '-c', {helper:?}], check=True)"
    );
    sandbox.write(&format!("{}/helper.py", packages.trim()), helper);
    sandbox.write(
        "study.ron",
        sandbox.read("study.ron").replace(
            "max_ticks: 6,",
            r#"max_ticks: 6, set: {"move_time": "20"},"#,
        ),
    );
    for (folder, file, text) in [
        ("java", "Agent.java", JAVA_ENTRY),
        ("c", "agent.c", C_ENTRY),
    ] {
        std::fs::create_dir_all(sandbox.path(&format!("{folder}/ada"))).unwrap();
        sandbox.write(&format!("{folder}/ada/{file}"), text);
    }
    succeeded(&mut sandbox.program("javac", "java/ada/Agent.java"));

    let path = std::env::var("PATH").unwrap();
    let activated = format!("{}:{path}", sandbox.path("venv/bin").display());
    for (class, command, path) in [
        ("class", "python3 agent.py", &activated),
        ("class", "../../venv/bin/python agent.py", &path),
        ("java", "java Agent", &path),
        ("java", "sh -c \"java -cp . Agent; true\"", &path),
        ("c", "sh -c \"cc agent.c -o agent && ./agent\"", &path),
    ] {
        for option in ["", "--trusted"] {
            let grade = format!("grade study.ron {class} --command '{command}' --out out {option}");
            let (_, said) = succeeded(sandbox.command(&grade).env("PATH", path));
            assert!(
                marks(&sandbox).values().all(|mark| mark == "100"),
                "{grade}: {said}"
            );
        }
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn with_no_proc_there_is_no_sandbox_and_the_wall_clock_applies() {
    let sandbox = class(&["stalls", "good"], 1, r#"set: {"move_time": "0.2"}"#);
    let without_proc = |grade: &str| {
        sandbox.program(
            "bwrap",
            &format!("--dev-bind / / --tmpfs /proc '{PROGRAM}' {grade} --jobs 4"),
        )
    };
    let refusal = without_proc(GRADE).output().unwrap();
    let said = String::from_utf8_lossy(&refusal.stderr);
    assert!(
        !refusal.status.success() && said.contains("`--wrap`") && said.contains("`--trusted`"),
        "{said}"
    );
    succeeded(&mut without_proc(TRUSTED));
    assert_eq!(
        column(&sandbox, "out/games.csv", "verdict")["stalls"],
        "timed-out"
    );
    assert_eq!(marks(&sandbox)["good"], "100");
}

#[test]
#[ignore = "needs bubblewrap"]
fn a_wrap_takes_the_place_of_the_sandbox_and_sets_still_keep_their_order() {
    let sandbox = class(&["good"], 1, "");
    let study = sandbox.path("study.ron");
    let checks = format!(
        "import os, sys\nassert not os.path.exists({study:?}) and not sys.flags.hash_randomization\n"
    );
    let agent = sandbox.read("class/good/agent.py");
    sandbox.write("class/good/agent.py", checks + &agent);
    let wrap = "--wrap 'bwrap --unshare-all --die-with-parent --new-session --clearenv
        --setenv PATH /usr/bin --ro-bind /usr /usr --symlink usr/lib /lib --symlink usr/lib64 /lib64
        --dev /dev --bind {} /entry --chdir /entry'";
    for (option, mark) in [("--trusted", "0"), (wrap, "100")] {
        sandbox.run(&format!("{GRADE} {option}"));
        assert_eq!(marks(&sandbox)["good"], mark);
    }
}
