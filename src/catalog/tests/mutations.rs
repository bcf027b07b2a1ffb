//! Fuzz tests: every parser is fed valid input with random mutations.
//!
//! `MAZEMIND_FUZZ_SEED` seeds the mutations, so a loop over seeds is a longer fuzzing run.

use std::path::Path;

use super::games::{every_agent, new_run};
use super::run_files::short_run;
use crate::catalog::Catalog;
use crate::lab::Study;
use crate::model::files::names_in;
use crate::model::{Chance, Dice, Error, Level};
use crate::params::Settings;
use crate::run::programs::{Reply, declared_params};
use crate::run::testing::play_on;
use crate::run::{Comparison, OpenedReplay, Preset, Run, Setup};
use crate::search::Progress;
use crate::share::lesson::{Lesson, Start};

fn dice() -> Dice {
    let seed = std::env::var("MAZEMIND_FUZZ_SEED").map_or(1, |seed| seed.parse().unwrap());
    Dice::new(seed)
}

fn sample(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats");
    std::fs::read_to_string(folder.join(name)).unwrap()
}

/// `text` with a few random mutations: characters dropped, doubled, swapped for others or cut off,
/// a substring repeated, or an extreme number put in.
fn mutated(text: &str, dice: &mut Dice) -> String {
    const ODD: [char; 14] = [
        '\0', '\n', '\t', ' ', '"', '(', ')', ',', '-', '9', '0', 'é', '\u{feff}', '💎',
    ];
    const EXTREME: [&str; 6] = [
        "-1",
        "256",
        "65536",
        "4294967296",
        "9223372036854775807",
        "1e308",
    ];
    let mut letters: Vec<char> = text.chars().chain([' ']).collect();
    for _ in 0..=dice.below(3) {
        let index = dice.below(letters.len() as u32) as usize;
        let other = dice.pick(&letters);
        match dice.below(10) {
            0 if letters.len() > 1 => _ = letters.remove(index),
            1 => letters.insert(index, other),
            2 => letters[index] = dice.pick(&ODD),
            3 => letters.truncate(index + 1),
            4 => _ = letters.splice(index..=index, dice.pick(&EXTREME).chars()),
            5 => {
                let repeated = Vec::from_iter(letters[index..].iter().copied().take(12));
                letters.splice(index..index, repeated);
            }
            _ => letters[index] = other,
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
        for level in game.levels.iter().flat_map(|level| [level; 6]) {
            let mut level = level.clone();
            level.map = mutated(&level.map, &mut dice);
            let map = level.map.clone();
            let Ok(setup) = Setup::plain(&game, level) else {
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
            for piece in run.latest().picture().pieces() {
                assert!(piece.centre.length().is_finite());
            }
            played += 1;
        }
    }
    assert!(
        played > 100 && refused > 100,
        "{played} played, {refused} refused"
    );
}

/// The files in `tests/inputs` whose names begin with `prefix`.
fn typed_inputs(prefix: &str) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs");
    let mut names = names_in(&folder);
    names.retain(|name| name.starts_with(prefix));
    let read = |name| std::fs::read_to_string(folder.join(name)).unwrap();
    names.iter().map(read).collect()
}

/// Loads each of `texts` as a map of `game`, many times with different mutations. What loads is
/// played at random, and drawn.
fn load_mutated(game: &str, texts: &[String], rules: &[(&str, &str)]) {
    let game = Catalog::new().game(game).unwrap();
    let owned = |&(name, value): &(&str, &str)| (name.into(), value.into());
    let rules = Vec::from_iter(rules.iter().map(owned));
    let load = |map: &str| Setup::new(&game, Level::new("slip", map), &rules, 0, 3);
    let mut dice = dice();
    let mut loads_when_mutated = |text: &&String| {
        let map = mutated(text, &mut dice);
        let Ok(setup) = load(&map) else {
            return false;
        };
        let mut position = setup.start.clone();
        assert_eq!(position.json().broken_invariant(), None, "{map}");
        position.picture().marks();
        while position.outcome().is_none() && position.tick() < 3 {
            position.step(dice.pick(&position.actions()));
        }
        assert_eq!(position.json().broken_invariant(), None, "{map}");
        true
    };
    let (good, bad): (Vec<_>, Vec<_>) = texts.iter().partition(|text| load(text).is_ok());
    // Texts that are invalid to begin with are mutated too, but do not count towards the share that
    // loads.
    let [loaded, _] = [good, bad].map(|texts| {
        let tried = texts.into_iter().cycle().take(1000);
        tried.filter(&mut loads_when_mutated).count()
    });
    let refused = 1000 - loaded;
    // A reader that refused nearly everything, or nearly nothing, would not have been tested.
    assert!(
        loaded >= 50 && refused >= 50,
        "{}: {loaded} loaded, {refused} refused",
        game.name
    );
}

#[test]
fn a_mutated_tree_is_refused_or_can_be_played() {
    let trees = [
        "[[3, 12, 8], [2, [4, -6.5]], 5]",
        "tree = ((1 2) {3; 4})  # from the sheet",
        "3 5 6 9\n1 2 0 −1",
        "[[0.25:8, 75%:4], [1/3:3, 2/3:[5, 1e3]]]",
        "['A', ['B', ('D', 3), ('E', 5)], Node('C', value=2)]",
        "tree = {'A': ['B', 'C'], 'B': ['D']}\nvalues = {'C': 2, 'D': 3}",
        "A (max)\n├── B\n│   └── D: -3\n└── C 2",
    ];
    let trees = trees.map(String::from);
    load_mutated("tree", &trees, &[]);
    let rules = [("layers", "max,chance,min"), ("shuffle", "true")];
    load_mutated("tree", &trees, &rules);
}

#[test]
fn a_mutated_board_as_people_type_it_is_refused_or_can_be_played() {
    for game in ["connect-four", "puzzle", "maze", "berkeley"] {
        load_mutated(game, &typed_inputs(game), &[]);
    }
    let rules = [("start", "corner"), ("goal", "corner")];
    load_mutated("maze", &typed_inputs("marsh"), &rules);
}

#[test]
fn a_mutated_file_of_caves_is_listed_replayed_and_written_or_refused_with_a_line() {
    const CAVES: &str = include_str!("../../../tests/boulders/replays.bd");
    let rules = [("cave", "3"), ("difficulty", "2")];
    load_mutated("boulders", &[CAVES.to_owned()], &rules);

    let catalog = Catalog::new();
    let game = catalog.game("boulders").unwrap();
    let mut dice = dice();
    let mut replayed = 0;
    for map in (0..300).map(|_| mutated(CAVES, &mut dice)) {
        let level = Level::new("slip", &map);
        let parts = game.parts(&level, &game.default_rules).unwrap_or_default();
        for (number, _) in parts.iter().flat_map(|part| &part.replays) {
            let run = match OpenedReplay::open(&game, &level, *number) {
                Ok(opened) => opened.run,
                Err(error) => {
                    assert!(error.place.is_some(), "{error}\n{map}");
                    continue;
                }
            };
            let exported = Level::new("", &run.to_replay().unwrap());
            let copies = [
                Run::from_ron(&run.to_ron(), catalog.games()),
                OpenedReplay::open(&game, &exported, 1).map(|opened| opened.run),
            ];
            for copy in copies {
                let copy = copy.unwrap_or_else(|error| panic!("{error}\n{map}"));
                let state = copy.position_at(run.len()).state_json();
                assert_eq!(state, run.latest().state_json(), "{map}");
            }
            replayed += 1;
        }
    }
    assert!((200..590).contains(&replayed), "{replayed} replayed");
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
            Setup::plain(&game, game.formats.read(&path)?).map(drop)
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
            Ok(agent) => play_on(&mut new_run(&game, &agent, 0), 1),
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
    for link in samples.lines().chain(typed).flat_map(|link| [link; 80]) {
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
        r#"{"type": "ready", "protocol": 1, "wants": ["end"], "parameters": [{"name": "depth", "default": 3, "min": 1, "max": 6}, {"name": "care", "default": 0.5, "min": 0, "max": 2}, {"name": "way", "default": "a", "options": ["a", "b"]}]}"#,
        r#"{"type": "simulate", "actions": ["L", 4, "RR"], "sample": 2.0}"#,
        r#"{"type": "act", "action": "U", "values": {"U": -Infinity}, "estimate": NaN, "note": "\"NaN\""}"#,
    ];
    let mut dice = dice();
    for reply in REPLIES {
        assert!(Reply::parse(reply).is_ok(), "{reply}");
        for line in (0..2000).map(|_| mutated(reply, &mut dice)) {
            let is_whole = line.trim_end().ends_with('}') && line.contains("\"type\"");
            let parsed = Reply::parse(&line);
            assert!(parsed.is_err() || is_whole, "{line}");
            if let Ok(Reply::Ready { parameters, .. }) = parsed
                && let Ok(params) = declared_params(&parameters, &[])
            {
                assert_eq!(Settings::new(params).changed(), [], "{line}");
            }
        }
    }
}
