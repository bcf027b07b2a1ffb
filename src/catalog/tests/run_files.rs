//! A run file that is damaged or edited is refused.

use crate::catalog::Catalog;
use crate::run::Run;
use crate::run::testing::{play_on, start};

pub(super) fn short_run() -> String {
    let cave = Catalog::new().game("cave").unwrap();
    let mut run = start(&cave, "motherlode", "astar", &[], 3);
    play_on(&mut run, 12);
    run.to_ron()
}

#[test]
fn a_run_file_cut_short_anywhere_is_refused() {
    let catalog = Catalog::new();
    let text = short_run();
    for end in 0..text.trim_end().len() {
        assert!(
            Run::from_ron(&text[..end], catalog.games()).is_err(),
            "cut at {end}"
        );
    }
    assert!(Run::from_ron(text.trim_end(), catalog.games()).is_ok());
}

#[test]
fn an_edited_run_is_refused_with_the_first_tick_that_disagrees() {
    let catalog = Catalog::new();
    let text = short_run();
    let refusal = |edited: &str| {
        let error = Run::from_ron(edited, catalog.games()).err();
        error.unwrap().to_string()
    };
    let ticks: Vec<&str> = text
        .lines()
        .skip_while(|line| line.trim() != "ticks: [")
        .skip(1)
        .take(12)
        .collect();
    for (tick, line) in ticks.iter().enumerate() {
        let action = line.split_whitespace().nth(1).unwrap();
        let letters = ["U", "D", "L", "R", "P", "N", "x", "é"];
        for other in letters.into_iter().filter(|other| *other != action) {
            let other = line.replacen(&format!(" {action} "), &format!(" {other} "), 1);
            let error = refusal(&text.replace(line, &other));
            assert!(error.contains(&format!(": tick {tick} ")), "{error}");
        }
    }
    for (old, new, expected) in [
        (ticks[11], "", "the end, at tick 11"),
        ("seed: 3", "seed: 4", "before tick 0"),
        (r#""secure": "true""#, r#""secure": "false""#, "tick 0"),
        (
            "version: 5",
            "version: 99, novelty: [1]",
            "format version 99",
        ),
    ] {
        assert!(refusal(&text.replace(old, new)).contains(expected), "{new}");
    }
    let newer = text.replace("version: 5", "version: 99");
    assert!(refusal(&format!("// Mine (old)\n{newer}")).contains("format version 99"));
}

#[test]
fn an_error_in_the_level_of_a_run_names_the_file() {
    let catalog = Catalog::new();
    let run = start(&catalog.game("maze").unwrap(), "sheet", "search", &[], 0);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("slip.ron");
    // The checksum ignores spaces, so this reaches the game's own parser.
    std::fs::write(
        &path,
        run.to_ron()
            .replace("\"goal\": \"auto\"", "\"goal\": \"au to\""),
    )
    .unwrap();
    let error = Run::read(&path, catalog.games()).err().unwrap().to_string();
    assert!(error.contains("slip.ron: the run's map: "), "{error}");
}
