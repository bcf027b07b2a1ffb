//! Marking again gives what a fresh marking gives, whatever has changed, and loses nothing.

use itertools::Itertools;

use super::*;
use crate::sandbox::succeeded;

fn starts(sandbox: &Sandbox, kind: &str) -> usize {
    sandbox
        .read("starts")
        .lines()
        .filter(|line| *line == kind)
        .count()
}

#[test]
fn only_what_is_new_is_played() {
    let sandbox = class(&["good", "lost"], 2, "");
    sandbox.run(TRUSTED);
    let at_first = starts(&sandbox, "good");
    hand_in(&sandbox, "late", "punctual");
    hand_in(&sandbox, "lost", "mended");
    assert!(
        sandbox
            .both(TRUSTED)
            .1
            .contains("playing 8 of the 12 games")
    );
    let marks = column(&sandbox, "out/marks.csv", "mark");
    assert!(marks.len() == 3 && marks.values().all(|mark| mark == "100"));

    let formula = r#"max_ticks: 6, marking: (mark: "level_score(2) + games")"#;
    sandbox.write(
        "study.ron",
        sandbox.read("study.ron").replace("max_ticks: 6, ", formula),
    );
    assert!(sandbox.both(TRUSTED).1.contains("playing 0 of"));
    assert_eq!(column(&sandbox, "out/marks.csv", "mark")["good"], "8");
    assert_eq!(starts(&sandbox, "good"), at_first);
}

#[cfg(target_os = "linux")]
#[test]
fn shards_and_a_marking_that_was_killed_give_what_a_plain_one_does() {
    use std::process::Stdio;

    let sandbox = class(
        &["crashes", "good", "waits"],
        2,
        r#"set: {"move_time": "60"}"#,
    );
    let mut killed = sandbox.command(&format!("{TRUSTED} --jobs 1"));
    let mut killed = killed.stderr(Stdio::null()).spawn().unwrap();
    crate::sandbox::wait_until("an entry waits", || sandbox.path("pids").exists());
    killed.kill().unwrap();
    killed.wait().unwrap();
    crate::external::assert_none_is_left(&sandbox);
    sandbox.write("go", "");
    assert!(
        sandbox
            .both(TRUSTED)
            .1
            .contains("playing 8 of the 12 games")
    );

    sandbox.run(&format!("{TRUSTED}-plain"));
    assert!(
        sandbox
            .both(&format!("{TRUSTED}-shards --shard 2/2"))
            .1
            .contains("no new marks")
    );
    sandbox.run(&format!("{TRUSTED}-shards --shard 1/2"));
    for file in ["marks.csv", "entries/waits/index.html"] {
        let [plain, shards, resumed] =
            ["out-plain", "out-shards", "out"].map(|out| sandbox.read(&format!("{out}/{file}")));
        let without_files = |text: &str| text.split("games/").next().unwrap().to_owned();
        assert_eq!(without_files(&shards), without_files(&plain));
        assert_eq!(without_files(&resumed), without_files(&plain));
    }
}

#[test]
fn an_entry_plays_in_a_copy_and_remembers_nothing() {
    for grade in [GRADE, TRUSTED] {
        let sandbox = class(&["good"], 2, "");
        sandbox.run(grade);
        assert_eq!(marks(&sandbox)["good"], "100");
        assert!(!sandbox.path("class/good/memory").exists());

        // The program writes this file too, and it is still a change when it is handed in.
        sandbox.write("class/good/memory", "");
        sandbox.run(grade);
        assert_eq!(marks(&sandbox)["good"], "0");
    }
}

#[test]
fn a_change_to_the_machine_gives_the_marks_of_a_fresh_marking() {
    let sandbox = class(&["imports", "good"], 1, "");
    std::fs::create_dir(sandbox.path("library")).unwrap();
    let mark = || {
        succeeded(
            sandbox
                .command(GRADE)
                .env("PYTHONPATH", sandbox.path("library")),
        );
        marks(&sandbox)["imports"].clone()
    };
    assert_eq!(mark(), "0");
    sandbox.write("library/helper.py", "");
    assert_eq!(mark(), "100");
    std::fs::remove_file(sandbox.path("library/helper.py")).unwrap();
    assert_eq!(mark(), "0");

    // Nothing tells a marking of this file, but for the failure going away.
    let sandbox = class(&["reads", "good"], 1, "");
    sandbox.run(TRUSTED);
    assert_eq!(marks(&sandbox)["reads"], "0");
    sandbox.write("data", "");
    assert!(sandbox.both(TRUSTED).1.contains("playing 2 of the 4 games"));
    assert_eq!(marks(&sandbox)["reads"], "100");
}

#[test]
fn sets_keep_their_order_and_an_entry_that_still_varies_is_named() {
    let mut kinds = vec!["hashes", "seeded", "gambles"];
    if cfg!(target_os = "linux") {
        kinds.push("addresses");
    }
    let sandbox = class(&kinds, 1, "");
    sandbox.write(
        "study.ron",
        r#"(game: "cave", seeds: (0, 3), max_ticks: 20)"#,
    );
    let games = ["", "-again"].map(|suffix| {
        let (_, said) = sandbox.both(&format!("{GRADE}{suffix}"));
        assert!(
            said.contains("so their marks may vary: gambles\n"),
            "{said}"
        );
        let games = rows(&sandbox, &format!("out{suffix}/games.csv")).into_iter();
        let steady = games.filter(|game| game["submission"] != "gambles");
        steady
            .map(|game| sandbox.read(&format!("out{suffix}/{}", game["file"])))
            .collect_vec()
    });
    assert_eq!(games[0], games[1]);
    assert!(
        sandbox
            .read("out/feedback/gambles/index.html")
            .contains("may vary")
    );
    assert!(
        !sandbox
            .read("out/feedback/hashes/index.html")
            .contains("may vary")
    );
}

#[test]
fn the_seeds_depend_on_a_secret_that_stays_with_the_study_and_the_marking() {
    let seeds = |sandbox: &Sandbox, suffix: &str| {
        sandbox.run(&format!("{GRADE}{suffix}"));
        let games = rows(sandbox, &format!("out{suffix}/games.csv"));
        games.iter().map(|game| game["seed"].clone()).collect_vec()
    };
    let [marker, at_home] = [(); 2].map(|()| class(&["good"], 2, ""));
    let played = seeds(&marker, "");
    assert!(played.iter().chain(&seeds(&at_home, "")).all_unique());
    assert_eq!(seeds(&marker, "-again"), played);
    std::fs::remove_file(marker.path("study.secret")).unwrap();
    assert_eq!(seeds(&marker, ""), played);

    marker.write("study.secret", "my password");
    marker.refuses(GRADE, "32 hexadecimal digits");
    assert_eq!(marker.read("study.secret"), "my password");
}

#[test]
fn a_slip_loses_no_marks_or_edits_and_nothing_stale_is_left() {
    let sandbox = class(&["good", "lost"], 1, "");
    hand_in(&sandbox, "gone", "good");
    sandbox.run(GRADE);
    let written = sandbox.read("out/marks.csv");
    for (right, wrong) in [
        ("python3", "pyhton3"),
        ("agent.py", "agnet.py"),
        ("agent.py", "-z agent.py"),
    ] {
        sandbox.refuses(&GRADE.replace(right, wrong), "no submission can start");
        assert_eq!(sandbox.read("out/marks.csv"), written);
    }

    let edited = written.replace(",100,", ",95,");
    sandbox.write("out/marks.csv", &edited);
    sandbox.write("out/feedback/lost/comments.txt", "See me.");
    std::fs::remove_dir_all(sandbox.path("class/gone")).unwrap();
    sandbox.refuses(GRADE, "marks.csv");
    assert_eq!(sandbox.read("out/marks.csv"), edited);
    let (_, said) = sandbox.both(&format!("{GRADE} --force"));
    let (_, copy) = said.split_once("the earlier marks are kept as ").unwrap();
    assert_eq!(sandbox.read(copy.lines().next().unwrap()), edited);
    assert_eq!(marks(&sandbox).into_keys().collect_vec(), ["good", "lost"]);
    assert!(
        !sandbox.path("out/feedback/gone").exists() && !sandbox.path("out/entries/gone").exists()
    );
    assert_eq!(sandbox.read("out/feedback/lost/comments.txt"), "See me.");

    for out in ["class", "class/good"] {
        sandbox.refuses(
            &GRADE.replace("--out out", &format!("--out {out}")),
            "among the submissions",
        );
    }
}

#[test]
fn a_slip_loses_no_marks_in_a_class_of_one() {
    let sandbox = class(&["good"], 1, "");
    sandbox.run(GRADE);
    let written = sandbox.read("out/marks.csv");
    sandbox.refuses(
        &GRADE.replace("python3", "pyhton3"),
        "no submission can start",
    );
    let (_, said) = sandbox.both(&GRADE.replace("agent.py", "-z agent.py"));
    let (_, copy) = said.split_once("the earlier marks are kept as ").unwrap();
    assert_eq!(sandbox.read(copy.lines().next().unwrap()), written);
}

#[cfg(unix)]
#[test]
fn a_folder_of_version_1_goes_on_with_its_games() {
    let sandbox = Sandbox::new();
    let mut copy = sandbox.program("cp", "-R");
    succeeded(copy.arg(source("tests/formats/marking-1/.")).arg("."));
    let stored = ["marks.csv", "games.csv"].map(|file| sandbox.read(&format!("out/{file}")));
    for _ in 0..2 {
        let (_, said) = sandbox.both(GRADE);
        assert!(
            said.contains("playing 0 of the 6 games") && said.contains("earlier release"),
            "{said}"
        );
        assert_eq!(
            ["marks.csv", "games.csv"].map(|file| sandbox.read(&format!("out/{file}"))),
            stored
        );
    }
    assert!(!sandbox.path("out/feedback/ada/worst.svg").exists());
    hand_in(&sandbox, "late", "good");
    assert!(sandbox.both(GRADE).1.contains("playing 2 of the 8 games"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "takes a minute"]
fn sixty_entries_get_the_same_marks_with_one_job_with_fourteen_on_one_core_and_after_a_kill() {
    use crate::sandbox::{PROGRAM, wait_until};

    let sandbox = class(
        &[],
        1,
        r#"set: {"move_time": "0.5"}, marking: (mark: "60 * win_rate + 40 * progress")"#,
    );
    let counts = [
        ("threads", 7),
        ("thinks", 7),
        ("overthinks", 1),
        ("good", 17),
        ("lost", 5),
        ("hashes", 5),
        ("seeded", 5),
        ("addresses", 2),
        ("crashes", 3),
        ("empty", 2),
        ("rubbish", 2),
        ("forks", 2),
        ("naps", 1),
        ("hangs", 1),
    ];
    let kinds = counts
        .iter()
        .flat_map(|&(kind, count)| std::iter::repeat_n(kind, count));
    for (place, kind) in kinds.enumerate() {
        hand_in(&sandbox, &format!("{place:02}-{kind}"), kind);
    }
    sandbox.run(&format!("{GRADE} --jobs 1"));
    let marks = marks(&sandbox);
    assert_eq!(marks.len(), 60);
    assert!(marks.values().take(14).all(|mark| mark == "100") && marks["14-overthinks"] != "100");

    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let (_, cores) = status.split_once("Cpus_allowed_list:").unwrap();
    let core = cores
        .trim()
        .split(|letter: char| !letter.is_ascii_digit())
        .next()
        .unwrap();
    succeeded(&mut sandbox.program(
        "taskset",
        &format!("-c {core} '{PROGRAM}' {GRADE}-loaded --jobs 14"),
    ));

    let mut killed = sandbox.command(&format!("{GRADE}-killed"));
    let mut killed = killed.stderr(std::process::Stdio::null()).spawn().unwrap();
    wait_until("some games are kept", || {
        sandbox.path("out-killed/games/05-threads").exists()
    });
    killed.kill().unwrap();
    killed.wait().unwrap();
    assert!(
        !sandbox
            .both(&format!("{GRADE}-killed"))
            .1
            .contains("playing 120 of")
    );
    for out in ["out-loaded", "out-killed"] {
        assert_eq!(
            sandbox.read(&format!("{out}/marks.csv")),
            sandbox.read("out/marks.csv"),
            "{out}"
        );
    }
}
