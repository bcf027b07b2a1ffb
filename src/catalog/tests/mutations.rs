//! Every parser of ours, fed good input with random slips in it.
//!
//! `MAZEMIND_FUZZ_SEED` chooses other slips, so a loop over seeds is a longer search.

use std::path::Path;

use super::games::{every_agent, fresh};
use super::run_files::short_run;
use crate::catalog::Catalog;
use crate::external::Reply;
use crate::lab::Study;
use crate::lesson::{Lesson, Start};
use crate::model::{Chance, Dice, Error, Level};
use crate::run::testing::play_on;
use crate::run::{Comparison, Preset, Run, Setup};
use crate::search::Progress;

fn dice() -> Dice {
    let seed = std::env::var("MAZEMIND_FUZZ_SEED").map_or(1, |seed| seed.parse().unwrap());
    Dice::new(seed)
}

fn sample(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats");
    std::fs::read_to_string(folder.join(name)).unwrap()
}

/// `text` with a few random slips: characters dropped, doubled, swapped for others, or cut off.
fn mutated(text: &str, dice: &mut Dice) -> String {
    const ODD: [char; 14] = [
        '\0', '\n', '\t', ' ', '"', '(', ')', ',', '-', '9', '0', 'é', '\u{feff}', '💎',
    ];
    let mut letters: Vec<char> = text.chars().chain([' ']).collect();
    for _ in 0..=dice.below(3) {
        let place = dice.below(letters.len() as u32) as usize;
        let other = dice.pick(&letters);
        match dice.below(8) {
            0 if letters.len() > 1 => _ = letters.remove(place),
            1 => letters.insert(place, other),
            2 => letters[place] = dice.pick(&ODD),
            3 => letters.truncate(place + 1),
            _ => letters[place] = other,
        }
    }
    letters.into_iter().collect()
}

#[test]
fn a_mutated_map_gives_an_error_or_a_game_that_every_agent_can_play() {
    let mut dice = dice();
    let mut played = 0;
    let mut refused = 0;
    for (game, agent) in every_agent() {
        for level in game.levels.iter().flat_map(|level| [level; 12]) {
            let map = mutated(&level.map, &mut dice);
            let Ok(setup) = Setup::plain(
                &game,
                Level {
                    map: map.clone(),
                    ..level.clone()
                },
            ) else {
                refused += 1;
                continue;
            };
            let mut run = Run::new(setup, vec![agent.clone(); game.seats]);
            while run.len() < 2
                && let Some(decision) = run.decide(run.len(), true, &Progress::default())
            {
                run.record(&decision);
            }
            assert_eq!(
                (run.failure(), run.latest().json().broken_invariant()),
                (None, None),
                "{} on\n{map}",
                agent.name
            );
            assert!(
                run.latest()
                    .picture()
                    .pieces()
                    .iter()
                    .all(|piece| piece.centre.length().is_finite())
            );
            played += 1;
        }
    }
    assert!(
        played > 100 && refused > 100,
        "{played} played, {refused} refused"
    );
}

#[test]
fn a_mutated_file_gives_a_result_or_an_error_that_names_it() {
    let catalog = Catalog::new();
    let folder = tempfile::tempdir().unwrap();
    let mut dice = dice();
    let game = catalog.game("pacman").unwrap();
    let path = folder.path().join("slip.ron");
    type Reader<'a> = &'a dyn Fn() -> Result<(), Error>;
    let runs: Reader<'_> = &|| Comparison::read(&path, catalog.games()).map(drop);
    let readers: [(String, Reader<'_>); 7] = [
        (short_run(), runs),
        (sample("run-3-pokes.ron"), runs),
        (sample("comparison-1.ron"), runs),
        (sample("lesson-1.ron"), &|| {
            Lesson::read(&path, &catalog).map(drop)
        }),
        (sample("study-3.ron"), &|| Study::read(&path).map(drop)),
        (sample("preset-1.ron"), &|| {
            Preset::read(&path).map(|preset| _ = preset.player(&game, &game.agents[0]))
        }),
        (sample("level-1.ron"), &|| {
            Setup::plain(&game, Level::read(&path)?).map(drop)
        }),
    ];
    for (text, read) in readers.iter().flat_map(|reader| [reader; 200]) {
        std::fs::write(&path, mutated(text, &mut dice)).unwrap();
        if let Err(error) = read() {
            assert!(error.to_string().contains("slip.ron"), "{error}");
        }
    }
}

#[test]
fn a_mutated_formula_can_be_played_or_gives_the_place_of_its_error() {
    let mut dice = dice();
    let game = Catalog::new().game("pacman").unwrap();
    let agent = game.agents[0].with([("heuristic", "h6")]).unwrap();
    let formula = agent.settings.formula("heuristic");
    for text in (0..1500).map(|_| mutated(formula.text(), &mut dice)) {
        match agent.with([("heuristic", text.as_str()), ("depth", "2")]) {
            Ok(agent) => play_on(&mut fresh(&game, &agent, 0), 1),
            Err(error) => assert!(error.place.is_some(), "{text}: {error}"),
        }
    }
}

#[test]
fn a_mutated_link_opens_or_is_refused_as_a_link() {
    let catalog = Catalog::new();
    let mut dice = dice();
    let samples = sample("links-1.txt");
    let lessons = Lesson::bundled();
    let scenes = lessons.iter().flat_map(|(_, lesson)| &lesson.scenes);
    let typed = scenes.flat_map(|scene| &scene.show).map(String::as_str);
    let mut opened = 0;
    let mut refused = 0;
    for link in samples.lines().chain(typed).flat_map(|link| [link; 20]) {
        let link = mutated(link, &mut dice);
        match Start::of_link(&link, &catalog) {
            Ok(_) => opened += 1,
            Err(error) => {
                assert!(error.to_string().contains("link"), "{link}: {error}");
                refused += 1;
            }
        }
    }
    assert!(
        opened > 20 && refused > 20,
        "{opened} opened, {refused} refused"
    );
}

#[test]
fn a_mutated_reply_is_read_only_if_it_is_whole_and_has_a_type() {
    const REPLIES: [&str; 3] = [
        r#"{"type": "ready", "protocol": 1, "wants": ["end"], "parameters": [{"name": "depth", "default": 3}]}"#,
        r#"{"type": "simulate", "actions": ["L", 4, "RR"], "sample": 2.0}"#,
        r#"{"type": "act", "action": "U", "values": {"U": -Infinity}, "estimate": NaN, "note": "\"NaN\""}"#,
    ];
    let mut dice = dice();
    for reply in REPLIES {
        assert!(Reply::parse(reply).is_ok(), "{reply}");
        for line in (0..2000).map(|_| mutated(reply, &mut dice)) {
            let is_whole = line.trim_end().ends_with('}') && line.contains("\"type\"");
            assert!(Reply::parse(&line).is_err() || is_whole, "{line}");
        }
    }
}
