//! Verdicts, marks and feedback.

use itertools::Itertools;

use super::*;
use crate::sandbox::succeeded;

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
        assert_none_is_left(&sandbox);
        assert!(
            sandbox
                .read("out/entries/delegates/index.html")
                .contains("0.2 s of CPU time")
        );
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
        let all_of = |reader: &str| all_of(&sandbox, &format!("out/{reader}/{entry}"));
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
    let (_, said) = sandbox.both(&TRUSTED.replace("--trusted", "--wrap 'env ENTRY={}'"));
    assert!(said.contains("not marked: notes.txt"));
    let marks = column(&sandbox, "out/marks.csv", "mark");
    for name in ["'=1+1"].iter().chain(&names[1..]) {
        assert_eq!(marks[*name], "100");
    }
    let feedback = sandbox.path("out/feedback").read_dir().unwrap();
    let folders = feedback.map(|folder| folder.unwrap().file_name().into_string().unwrap());
    assert_eq!(
        folders.sorted().collect_vec(),
        names.into_iter().sorted().collect_vec()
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
        (
            r#"marking: (mark: "efficiency")"#,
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
        sandbox.refuses(TRUSTED, expected);
        assert!(!sandbox.path("starts").exists());
    }
}

#[test]
fn feedback_holds_neither_a_classmates_words_nor_the_markers_paths() {
    let sandbox = class(&["good", "lost", "imports"], 1, "");
    let root = sandbox.path("").canonicalize().unwrap();
    let library = root.join("library");
    std::fs::create_dir(&library).unwrap();
    sandbox.write("library/helper.py", "raise ValueError('in the library')");
    sandbox.write(
        "solution.py",
        std::fs::read(source("examples/bot.py")).unwrap(),
    );
    let baseline = format!("exec:python3 '{}'", root.join("solution.py").display());
    // A random opening depends on the marking's secret, and could change which game is the worst.
    sandbox.write(
        "study.ron",
        format!(
            r#"(game: "connect-four", rules: {{"opening": "0"}}, max_ticks: 6,
                marking: (baseline: {baseline:?}, set_baseline: {{"depth": "1"}}))"#
        ),
    );
    succeeded(
        sandbox
            .command(&format!("{GRADE} --allow-exec"))
            .env("PYTHONPATH", &library),
    );
    assert!(all_of(&sandbox, "out/entries/imports").contains(library.to_str().unwrap()));
    assert!(all_of(&sandbox, "out/feedback/imports").contains("helper.py"));
    assert!(all_of(&sandbox, "out/entries/good").contains("a note by lost"));
    for entry in ["good", "lost", "imports"] {
        let feedback = all_of(&sandbox, &format!("out/feedback/{entry}"));
        assert!(!feedback.contains(root.to_str().unwrap()) && !feedback.contains("mazemind-"));
        let notes = feedback.matches("a note by ").count();
        assert_eq!(
            feedback.matches(&format!("a note by {entry}")).count(),
            notes
        );
        sandbox.run(&format!("replay out/feedback/{entry}/worst.ron"));
    }
    assert!(all_of(&sandbox, "out/feedback/good").contains("a note by good"));
}

/// The formula of the study in the manual.
fn manuals_formula() -> String {
    let page = std::fs::read_to_string(source("docs/marking.md")).unwrap();
    let (_, rest) = page.split_once("        mark: \"").unwrap();
    rest.split_once('"').unwrap().0.to_owned()
}

#[test]
fn failing_never_has_the_best_score_and_the_manuals_formula_puts_a_win_first() {
    for (game, map, baseline) in [
        ("maze", "#######\n#..S.G#\n#######", "search"),
        ("berkeley", "%%%%%%%\n%  P .%\n%%%%%%%", "planner"),
        ("cave", "wwwwwww\nw..Axew\nwwwwwww", "astar"),
        ("pacman", "#######\n#  P..#\n#######", "minimin"),
    ] {
        let sandbox = class(&["good", "lost", "quits"], 1, "");
        let rules = if game == "cave" {
            r#""quota": "1""#
        } else {
            ""
        };
        sandbox.write(
            "study.ron",
            format!(
                r#"(version: 3, game: "{game}", levels: ["own"], maps: {{"own": {map:?}}}, max_ticks: 8,
                    rules: {{{rules}}}, marking: (baseline: "{baseline}", mark: {:?}))"#,
                manuals_formula()
            ),
        );
        sandbox.run(GRADE);
        let figures = |name| {
            let column = column(&sandbox, "out/marks.csv", name);
            ["good", "lost", "quits"].map(|entry| column[entry].parse::<f64>().unwrap())
        };
        assert_eq!(figures("mark"), [100.0, 0.0, 0.0], "{game}");
        let [good, lost, quits] = figures("mean_score");
        assert!(good > lost.max(quits), "{game}: {good} {lost} {quits}");
        assert!(lost >= quits, "{game}: {lost} {quits}");

        if game == "maze" {
            let study = sandbox.read("study.ron");
            let with =
                |formula| sandbox.write("study.ron", study.replace(&manuals_formula(), formula));
            with("60 * min(1, score / baseline_score)");
            sandbox.refuses(GRADE, "gives less for a better score");
            with("100 * baseline_score / score");
            assert!(sandbox.both(GRADE).1.contains("playing 0 of"));
            assert_eq!(figures("mark"), [100.0, 16.67, 7.69]);
        }
    }
}

#[test]
fn only_a_win_is_full_progress_even_with_no_gems_to_collect() {
    let sandbox = class(
        &["good", "lost", "empty"],
        1,
        r#"marking: (mark: "100 * progress")"#,
    );
    let study = sandbox.read("study.ron");
    sandbox.write(
        "study.ron",
        study.replace(r#""quota": "1""#, r#""quota": "0""#),
    );
    sandbox.run(GRADE);
    assert_eq!(
        marks(&sandbox).into_values().collect_vec(),
        ["0", "100", "0"]
    );

    // One step collects the only gem, which leaves the exit to reach.
    sandbox.write("study.ron", study.replace("max_ticks: 6", "max_ticks: 1"));
    sandbox.run(GRADE);
    assert_eq!(marks(&sandbox)["good"], "50");
}

#[test]
fn a_dearer_path_is_as_efficient_as_the_baselines_cost_divided_by_its_own() {
    let sandbox = class(&["good"], 1, "");
    sandbox.write(
        "study.ron",
        r#"(version: 3, game: "maze", levels: ["own"], maps: {"own": "S7G\n..."},
            marking: (baseline: "search", mark: "100 * efficiency"))"#,
    );
    sandbox.run(GRADE);
    assert_eq!(marks(&sandbox)["good"], "50");
}

#[test]
fn a_player_that_fails_gets_the_worst_score_that_was_left() {
    for (study, expected) in [
        (
            r#"game: "connect-four", rules: {"opening": "0"}, opponent: Some("random")"#,
            ("0", "-21"),
        ),
        (
            r#"game: "tree", levels: ["own"], maps: {"own": "3 -7 5 2"}, opponent: Some("random")"#,
            ("0", "-7"),
        ),
    ] {
        let sandbox = class(&["quits"], 1, "");
        sandbox.write("study.ron", format!("(version: 3, {study})"));
        sandbox.run(GRADE);
        let first = &rows(&sandbox, "out/games.csv")[0];
        assert_eq!((&*first["ticks"], &*first["score"]), expected, "{study}");
    }
}
