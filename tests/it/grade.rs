//! `grade`.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::rows::rows;
use crate::sandbox::{Sandbox, source};

const GRADE: &str = "grade study.ron class --command 'python3 agent.py' --out out";
const SECRET_ROW: &str = "wAx.xew";

fn hand_in(sandbox: &Sandbox, name: &str, kind: &str) {
    let folder = sandbox.path("class").join(name);
    std::fs::create_dir_all(&folder).unwrap();
    if kind != "empty" {
        std::fs::copy(source("tests/agents/entry.py"), folder.join("agent.py")).unwrap();
        std::fs::write(folder.join("kind"), kind).unwrap();
    }
}

/// Entries named after their kinds, and a study of two caves that are won by walking right.
fn class(kinds: &[&str], seeds: u32, more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for kind in kinds {
        hand_in(&sandbox, kind, kind);
    }
    let study = format!(
        r#"Study(version: 3, game: "cave", levels: ["open", "secret"], seeds: (0, {seeds}),
            maps: {{"open": "wwwww\nwAxew\nwwwww", "secret": "wwwwwww\n{SECRET_ROW}\nwwwwwww"}},
            rules: {{"quota": "1"}}, max_ticks: 6, {more})"#
    );
    sandbox.write("study.ron", study);
    sandbox
}

fn column(sandbox: &Sandbox, file: &str, name: &str) -> BTreeMap<String, String> {
    let rows = rows(sandbox, file).into_iter();
    rows.map(|row| (row["submission"].clone(), row[name].clone()))
        .collect()
}

fn starts(sandbox: &Sandbox, entry: &str) -> usize {
    sandbox
        .read(&format!("class/{entry}/starts"))
        .lines()
        .count()
}

#[test]
fn each_kind_of_entry_gets_its_mark_and_verdict_and_leaves_no_process() {
    let mut expected = vec![
        ("good", "100", ""),
        ("lost", "0", ""),
        ("empty", "0", "did-not-start"),
        ("crashes", "0", "crashed"),
        ("hangs", "0", "timed-out"),
        ("floods", "0", "flooded-log"),
        ("rubbish", "0", "bad-reply"),
        ("greedy", "0", "bad-reply"),
        // It takes longer than its limit, but not of the CPU's time.
        ("naps", "100", ""),
        ("delegates", "0", "timed-out"),
    ];
    if cfg!(target_os = "linux") {
        expected.push(("forks", "100", ""));
    }
    let kinds = expected.iter().map(|(kind, ..)| *kind).collect_vec();
    let sandbox = class(
        &kinds,
        1,
        r#"set: {"move_time": "0.2"}, marking: (simulations: Some(5))"#,
    );
    sandbox.run(&format!("{GRADE} --jobs 4"));
    let marks = column(&sandbox, "out/marks.csv", "mark");
    let verdicts = column(&sandbox, "out/games.csv", "verdict");
    for (kind, mark, verdict) in expected {
        assert_eq!((&*marks[kind], &*verdicts[kind]), (mark, verdict), "{kind}");
    }
    assert!(
        sandbox
            .read("out/entries/crashes/index.html")
            .contains("out of &lt;b&gt;ideas")
    );
    #[cfg(target_os = "linux")]
    {
        crate::external::assert_none_is_left(&sandbox);
        assert!(
            sandbox
                .read("out/entries/delegates/index.html")
                .contains("0.2 s of CPU time")
        );
    }
}

#[test]
fn only_what_is_new_is_played() {
    let sandbox = class(&["good", "lost"], 2, "");
    sandbox.run(GRADE);
    let at_first = starts(&sandbox, "good");
    hand_in(&sandbox, "late", "good");
    hand_in(&sandbox, "lost", "good");
    assert!(sandbox.both(GRADE).1.contains("playing 8 of the 12 games"));
    let marks = column(&sandbox, "out/marks.csv", "mark");
    assert!(marks.len() == 3 && marks.values().all(|mark| mark == "100"));

    let formula = r#"max_ticks: 6, marking: (mark: "level_score(2) + games")"#;
    sandbox.write(
        "study.ron",
        sandbox.read("study.ron").replace("max_ticks: 6, ", formula),
    );
    assert!(sandbox.both(GRADE).1.contains("playing 0 of"));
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
    let mut killed = sandbox.command(&format!("{GRADE} --jobs 1"));
    let mut killed = killed.stderr(Stdio::null()).spawn().unwrap();
    crate::sandbox::wait_until("an entry waits", || sandbox.path("pids").exists());
    killed.kill().unwrap();
    killed.wait().unwrap();
    crate::external::assert_none_is_left(&sandbox);
    sandbox.write("go", "");
    assert!(sandbox.both(GRADE).1.contains("playing 8 of the 12 games"));

    sandbox.run(&format!("{GRADE}-plain"));
    assert!(
        sandbox
            .both(&format!("{GRADE}-shards --shard 2/2"))
            .1
            .contains("no new marks")
    );
    sandbox.run(&format!("{GRADE}-shards --shard 1/2"));
    for file in ["marks.csv", "entries/waits/index.html"] {
        let [plain, shards, resumed] =
            ["out-plain", "out-shards", "out"].map(|out| sandbox.read(&format!("{out}/{file}")));
        let without_files = |text: &str| text.split("games/").next().unwrap().to_owned();
        assert_eq!(without_files(&shards), without_files(&plain));
        assert_eq!(without_files(&resumed), without_files(&plain));
    }
}

#[test]
fn feedback_keeps_a_hidden_map_back_and_an_appeal_needs_no_code() {
    let marking =
        r#"marking: (hidden: ["secret"], baseline: "astar", mark: "score / baseline_score")"#;
    let sandbox = class(&["crashes", "good"], 1, marking);
    sandbox.run(GRADE);
    assert_eq!(column(&sandbox, "out/marks.csv", "mark").len(), 2);
    for entry in ["crashes", "good"] {
        let all_of = |reader: &str| {
            let files = sandbox
                .path(&format!("out/{reader}/{entry}"))
                .read_dir()
                .unwrap();
            files
                .map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap())
                .join("")
        };
        assert!(all_of("entries").contains("secret"));
        let feedback = all_of("feedback");
        assert!(!feedback.contains(SECRET_ROW) && !feedback.contains("secret"));
        assert!(feedback.contains("wAxew") && feedback.contains("astar (baseline)"));
    }
    std::fs::remove_dir_all(sandbox.path("class")).unwrap();
    for game in rows(&sandbox, "out/games.csv") {
        let replayed = sandbox.json(&format!("replay out/{}", game["file"]));
        assert_eq!(replayed["outcome"], game["outcome"]);
    }
}

#[cfg(unix)]
#[test]
fn an_entrys_name_stays_text() {
    let sandbox = class(&[], 1, "");
    let names = ["=1+1", "Zoë O'Neil", "Zoé O'Neil", "<b>$(touch x)", "迷宮"];
    for name in names {
        hand_in(&sandbox, name, "good");
    }
    sandbox.write("class/notes.txt", "");
    let (_, said) = sandbox.both(&format!("{GRADE} --wrap 'env ENTRY={{}}'"));
    assert!(said.contains("not marked: notes.txt"));
    let marks = column(&sandbox, "out/marks.csv", "mark");
    for name in ["'=1+1"].iter().chain(&names[1..]) {
        assert_eq!(marks[*name], "100");
    }
    assert_eq!(
        sandbox.path("out/feedback").read_dir().unwrap().count(),
        names.len()
    );
    assert!(!sandbox.read("out/index.html").contains("<b>"));
}

#[test]
fn entries_of_two_player_games_meet_and_are_rated_and_none_wins_without_moving() {
    let sandbox = class(&["good", "empty"], 1, "");
    hand_in(&sandbox, "void", "empty");
    sandbox.write(
        "study.ron",
        r#"(game: "connect-four", seeds: (0, 2),
            marking: (baseline: "alphabeta", set_baseline: {"depth": "2"}, mark: "rating"))"#,
    );
    sandbox.run(GRADE);
    let marks = rows(&sandbox, "out/marks.csv");
    let number = |entry: usize, name: &str| marks[entry][name].parse::<f64>().unwrap();
    let [empty, good, void] = [0, 1, 2];
    assert_eq!(
        [number(good, "games"), number(good, "failures")],
        [12.0, 0.0]
    );
    assert_eq!(
        [number(empty, "wins"), number(void, "failures")],
        [0.0, 12.0]
    );
    assert!(number(good, "rating_low") < number(good, "mark"));
    assert!(number(good, "mark") > number(void, "rating_high"));
    assert!(
        !sandbox
            .read("out/feedback/good/index.html")
            .contains("void")
    );
}

#[test]
fn a_mistake_in_the_study_is_refused_before_any_entry_starts() {
    for (more, expected) in [
        (
            r#"marking: (mark: "100 * winrate")"#,
            "did you mean `win_rate`",
        ),
        (
            r#"marking: (mark: "score / baseline_score")"#,
            "name one with `baseline`",
        ),
        (r#"marking: (mark: "level_score(3)")"#, "from 1 to 2"),
        (r#"marking: (hidden: ["secrt"])"#, "did you mean `secret`"),
        (
            r#"marking: (baseline: "exec:python3 agent.py")"#,
            "--allow-exec",
        ),
        (r#"set: {"move_time": "soon"}"#, "`move_time` must be"),
    ] {
        let sandbox = class(&["good"], 1, more);
        sandbox.refuses(GRADE, expected);
        assert!(!sandbox.path("class/good/starts").exists());
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs bubblewrap"]
fn the_manuals_sandbox_hides_everything_but_the_entry() {
    let page = std::fs::read_to_string(source("docs/marking.md")).unwrap();
    let (_, rest) = page.split_once("--wrap '").unwrap();
    let wrap = rest.split_once('\'').unwrap().0;
    let sandbox = class(&[], 1, "");
    hand_in(&sandbox, "a pry", "good");
    let study = sandbox.path("study.ron");
    let agent = sandbox.read("class/a pry/agent.py").replace(
        r#"leave("starts", hello["level"]["name"])"#,
        &format!("assert not os.path.exists({study:?}) and not os.access('.', os.W_OK)"),
    );
    sandbox.write("class/a pry/agent.py", agent);
    for (options, mark) in [(String::new(), "0"), (format!("--wrap '{wrap}'"), "100")] {
        sandbox.run(&format!("{GRADE} {options}"));
        assert_eq!(column(&sandbox, "out/marks.csv", "mark")["a pry"], mark);
    }
}
