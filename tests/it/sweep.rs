//! `sweep`, and the rows that it writes.

use std::process::Stdio;

use mazemind::model::{Chance, Dice};

use crate::sandbox::{PROGRAM, Sandbox, source, succeeded, wait_until};

pub const SWEEP: &str = "sweep pacman --vary depth=2,4 --vary 'heuristic=h1,min(dots, 200)' --rule \
    start=random --max-ticks 60 --seeds 0..5";

#[test]
fn rows_are_the_same_on_any_number_of_jobs_and_in_shards() {
    let sandbox = Sandbox::new();
    let table = sandbox.run(&format!("{SWEEP} --jobs 1 --csv one.csv"));
    assert_eq!(
        sandbox.run(&format!("{SWEEP} --jobs 2 --csv two.csv")),
        table
    );
    for shard in 1..=3 {
        sandbox.run(&format!("{SWEEP} --shard {shard}/3 --csv {shard}.csv"));
    }
    assert_eq!(sandbox.run("report 3.csv 1.csv 2.csv --out all"), table);
    let rows = sandbox.read("one.csv");
    assert!(rows.starts_with(
        "game,level,agent,seed,outcome,ticks,score,remaining,states,actions,depth,heuristic,"
    ));
    assert_eq!(
        (
            rows.lines().count(),
            &sandbox.read("two.csv"),
            &sandbox.read("all/games.csv")
        ),
        (21, &rows, &rows)
    );
    sandbox.refuses(
        "report 1.csv 3.csv --out some",
        "7 of the sweep's 20 games are missing, from row 2 on; shard 2/3 is missing",
    );
    for entry in sandbox.path("some").read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_file() && !path.ends_with("games.csv") {
            let text = std::fs::read_to_string(&path).unwrap();
            assert!(
                text.contains("incomplete") && text.contains("7 of 20"),
                "{path:?}"
            );
        }
    }
    sandbox.refuses(&format!("{SWEEP} --shard 1/3 --report some"), "incomplete");
}

#[test]
fn a_killed_sweep_goes_on_where_it_stopped() {
    let sandbox = Sandbox::new();
    let sweep = SWEEP.replace("0..5", "0..500");
    let table = sandbox.run(&format!("{sweep} --csv whole.csv"));
    let whole = sandbox.read("whole.csv");
    let mut killed = sandbox
        .command(&format!("{sweep} --csv killed.csv"))
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    wait_until("half is written", || {
        sandbox
            .path("killed.csv")
            .metadata()
            .is_ok_and(|file| file.len() as usize > whole.len() / 2)
    });
    killed.kill().unwrap();
    killed.wait().unwrap();
    assert_eq!(sandbox.run(&format!("{sweep} --csv killed.csv")), table);
    assert!(sandbox.read("killed.csv") == whole);
}

#[test]
fn a_csv_cut_anywhere_is_completed_and_another_sweeps_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{SWEEP} --csv s.csv"));
    let whole = sandbox.read("s.csv");
    for end in (whole.find('\n').unwrap()..whole.len())
        .step_by(173)
        .chain(whole.len() - 12..whole.len())
    {
        sandbox.write("s.csv", &whole[..end]);
        sandbox.run(&format!("{SWEEP} --csv s.csv"));
        assert_eq!(sandbox.read("s.csv"), whole, "cut at {end}");
    }
    sandbox.refuses(
        &format!("{SWEEP} --set learning=false --csv s.csv"),
        "different sweep",
    );
    sandbox.refuses(
        &format!("{SWEEP} --shard 2/2 --csv s.csv"),
        "different sweep or shard",
    );
    sandbox.run(&format!("{SWEEP} --set learning=false --csv other.csv"));
    sandbox.refuses("report s.csv other.csv --out out", "different sweep");
    sandbox.write("notes.csv", "name,mark\nAda,10\n");
    sandbox.refuses(&format!("{SWEEP} --csv notes.csv"), "notes.csv:1:1");
    assert_eq!(
        (sandbox.read("s.csv"), sandbox.read("notes.csv").as_str()),
        (whole, "name,mark\nAda,10\n")
    );
}

#[test]
fn a_csv_that_a_spreadsheet_saved_gives_the_same_report() {
    let sandbox = Sandbox::new();
    let table = sandbox.run(&format!("{SWEEP} --csv s.csv"));
    let mut writer = csv::WriterBuilder::new()
        .delimiter(b';')
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_path(sandbox.path("s.csv"))
        .unwrap();
    for row in reader.records() {
        writer.write_record(&row.unwrap()).unwrap();
    }
    let text = format!(
        "\u{feff}{};;;\r\n",
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    );
    for saved in [
        text.clone().into_bytes(),
        text.replace('\u{feff}', "").replace(';', "\t").into_bytes(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        sandbox.write("saved.csv", saved);
        assert_eq!(sandbox.run("report saved.csv --out out"), table);
    }
}

#[test]
fn values_that_a_spreadsheet_rewrote_join_those_of_a_resumed_sweep() {
    let sandbox = Sandbox::new();
    let sweep =
        "sweep pacman --vary learning=true,false --vary ghost_fear=2.5 --max-ticks 5 --seeds 0..4";
    let table = sandbox.run(&format!("{sweep} --csv s.csv"));
    let begun: Vec<String> = sandbox
        .read("s.csv")
        .lines()
        .take(3)
        .map(|row| row.replace(",true,2.5,", ",TRUE,\"2,50\",") + "\n")
        .collect();
    assert!(begun[2].contains("TRUE"));
    sandbox.write("s.csv", begun.concat());
    let (resumed, said) = sandbox.both(&format!("{sweep} --csv s.csv"));
    assert!(
        resumed == table && said.contains("held 2 of the games"),
        "{resumed}{said}"
    );
}

#[test]
fn agents_warnings_reach_the_summary_the_report_and_a_tuning() {
    let sandbox = Sandbox::new();
    let table =
        sandbox.run("sweep pacman --vary depth=1,30 --set budget=100 --max-ticks 3 --report out");
    assert!(
        table.contains("An agent warned")
            && sandbox.read("out/index.html").contains("An agent warned"),
        "{table}"
    );
    let warned: Vec<_> = sandbox
        .read("out/summary.csv")
        .lines()
        .map(|row| row.rsplit(',').next().unwrap().to_owned())
        .collect();
    assert_eq!(warned, ["warned", "0", "1"]);
    assert!(
        sandbox
            .run("tune pacman --set heuristic=1/0 --max-ticks 2 --games 64")
            .contains("An agent warned")
    );
}

#[test]
fn presets_that_a_setting_refines_stay_apart() {
    let table =
        Sandbox::new().run("sweep connect-four --vary difficulty=easy,medium,hard --set depth=2");
    assert!(
        ["easy", "medium", "hard"]
            .iter()
            .all(|name| table.contains(&format!("alphabeta | {name}"))),
        "{table}"
    );
}

#[test]
fn a_typed_option_replaces_the_studys_own_and_a_studys_mistake_names_its_file() {
    let sandbox = Sandbox::new();
    assert!(
        !sandbox
            .run("sweep rock-safe --set secure=true --seeds 0..1 --max-ticks 2")
            .contains("secure")
    );
    sandbox.write(
        "mine.ron",
        r#"Study(version: 1, game: "pacman", agents: ["minimn"])"#,
    );
    sandbox.refuses("sweep mine.ron", "mine.ron: ");
}

#[test]
fn a_bad_folder_or_an_empty_csv_costs_no_rows() {
    let sandbox = Sandbox::new();
    sandbox.write("taken", "");
    sandbox.refuses(
        &format!("{SWEEP} --csv s.csv --report taken"),
        "cannot make this folder",
    );
    assert!(!sandbox.path("s.csv").exists());
    sandbox.run(&format!("{SWEEP} --report out"));
    let rows = sandbox.read("out/games.csv");
    sandbox.write("empty.csv", rows.lines().next().unwrap());
    sandbox.refuses("report empty.csv --out out", "no rows");
    assert_eq!(sandbox.read("out/games.csv"), rows);
}

#[cfg(unix)]
#[test]
fn an_endless_file_is_no_sweep() {
    Sandbox::new().refuses("report /dev/zero --out out", "not the header");
}

#[test]
fn a_mutated_study_or_csv_gives_a_result_or_an_error() {
    let sandbox = Sandbox::new();
    let mut dice = Dice::new(4);
    for (sample, command) in [
        ("study-1.ron", "sweep slip --seeds 0..1 --max-ticks 2"),
        ("sweep-1.csv", "report slip --out out"),
    ]
    .repeat(40)
    {
        let mut bytes = std::fs::read(source("tests/formats").join(sample)).unwrap();
        for _ in 0..=dice.below(3) {
            let place = dice.below(bytes.len() as u32) as usize;
            let other = dice.pick(&bytes);
            bytes[place] = other;
        }
        sandbox.write("slip", bytes);
        let output = sandbox.command(command).output().unwrap();
        assert!(
            output.status.success()
                || (output.status.code() == Some(1) && output.stderr.starts_with(b"error: ")),
            "{output:?}"
        );
    }
}

#[test]
fn a_sweep_whose_seeds_cannot_matter_says_so() {
    let sandbox = Sandbox::new();
    let fixed = sandbox.run("sweep pacman --max-ticks 20 --seeds 0..3");
    assert!(
        fixed.contains("seeds cannot matter") && !fixed.contains(" to "),
        "{fixed}"
    );
    let random = sandbox.run("sweep pacman --max-ticks 20 --seeds 0..3 --rule start=random");
    assert!(
        !random.contains("seeds cannot matter") && random.contains("0.0 to 56.1%"),
        "{random}"
    );
}

#[test]
fn a_saved_study_and_a_reports_command_give_the_same_rows_again() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!(
        "{SWEEP} --case learning=false --save-study s.ron --report first"
    ));
    sandbox.run("sweep s.ron --csv again.csv");
    let page = sandbox.read("first/index.html");
    sandbox.run(
        page.split_once("<pre>mazemind ")
            .unwrap()
            .1
            .split_once("</pre>")
            .unwrap()
            .0,
    );
    let rows = sandbox.read("first/games.csv");
    assert_eq!(
        (
            &sandbox.read("again.csv"),
            &sandbox.read("report/games.csv")
        ),
        (&rows, &rows)
    );
}

#[test]
fn the_bundled_studies_run() {
    let sandbox = Sandbox::new();
    let published = sandbox.run("sweep moauro-matos --report out");
    assert_eq!(published.matches("| minimin").count(), 30);
    assert!(
        sandbox
            .read("out/summary.csv")
            .contains("classic,minimin,10,h4,1,1,100.0%,n/a,358,244,0,14434")
    );
    for plot in [
        "win-rate-by-depth",
        "ticks-by-heuristic",
        "states-by-depth",
        "estimate",
    ] {
        assert!(sandbox.read(&format!("out/{plot}.svg")).starts_with("<svg"));
    }
    for study in std::fs::read_dir(source("studies")).unwrap() {
        let name = study
            .unwrap()
            .path()
            .with_extension("")
            .file_name()
            .unwrap()
            .to_str()
            .unwrap()
            .to_owned();
        assert!(
            sandbox
                .run(&format!("sweep {name} --seeds 0..1 --max-ticks 4"))
                .contains("win rate")
        );
    }
}

#[test]
fn a_second_sweep_is_refused_a_csv_that_is_being_written() {
    let sandbox = Sandbox::new();
    let shard = |number| {
        format!(
            "{} --shard {number}/2 --csv s.csv",
            SWEEP.replace("0..5", "0..20")
        )
    };
    for _ in 0..5 {
        let _ = std::fs::remove_file(sandbox.path("s.csv"));
        let both = [1, 2].map(|number| {
            let mut command = sandbox.command(&shard(number));
            command.stdout(Stdio::null()).stderr(Stdio::null());
            command.spawn().unwrap()
        });
        let finished = both.map(|mut sweep| sweep.wait().unwrap().success());
        assert_ne!(finished[0], finished[1]);
        assert_eq!(sandbox.read("s.csv").lines().count(), 1 + 40);
    }
}

#[test]
fn presets_are_compared_under_their_names_and_start_no_program() {
    let sandbox = Sandbox::new();
    let preset = |agent: &str, depth: &str| {
        format!(
            r#"(version: 1, game: "pacman", agent: "{agent}", settings: {{"depth": "{depth}"}})"#
        )
    };
    sandbox.write("shallow.ron", preset("minimin", "1"));
    sandbox.write("deep.ron", preset("minimin", "6"));
    let options = "--level pantry --rule start=random --max-ticks 40 --seeds 0..9";
    let presets = format!("sweep pacman --preset shallow.ron --preset deep.ron {options}");
    let by_preset = sandbox.json(&format!("{presets} --save-study s.ron"));
    let by_depth = sandbox.json(&format!("sweep pacman --vary depth=1,6 {options}"));
    assert_eq!(by_preset["comparisons"][0]["b"], "deep");
    assert_eq!(
        by_preset["settings"][1]["states"],
        by_depth["settings"][1]["states"]
    );
    assert_eq!(sandbox.json("sweep s.ron"), by_preset);
    sandbox.write("deep.ron", preset("exec:touch started", "6"));
    sandbox.refuses(&presets, "--allow-exec");
    assert!(!sandbox.path("started").exists());
}

#[test]
#[ignore = "needs GNU Parallel"]
fn gnu_parallel_plays_the_shards() {
    let sandbox = Sandbox::new();
    let shards = format!("{SWEEP} --jobs 1 --shard {{}}/3 --csv part{{}}.csv ::: 1 2 3");
    succeeded(
        sandbox
            .program("parallel", "--quote")
            .arg(PROGRAM)
            .args(shell_words::split(&shards).unwrap()),
    );
    assert_eq!(
        sandbox.run("report part1.csv part2.csv part3.csv --out out"),
        sandbox.run(SWEEP)
    );
}
