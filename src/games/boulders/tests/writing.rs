//! Caves and replays that are written, and read back.

use std::path::Path;

use super::same_as_plain_scan::random_cave;
use super::traces::text_of;
use super::{cave_file, open};
use crate::Catalog;
use crate::games::boulders::Boulders;
use crate::games::boulders::bdcff::CaveFile;
use crate::games::boulders::properties::Properties;
use crate::model::{Dice, Level, LevelFormat, Outcome};
use crate::run::testing::reference;
use crate::run::{OpenedReplay, Player, Run};
use crate::share::link;

/// Leaves out the differences that cannot affect play.
fn effective(cave: &Boulders) -> Properties {
    let mut properties = cave.properties.clone();
    let threshold = &mut properties.amoeba.threshold;
    *threshold = (*threshold).min(cave.layout.spots() as u32);
    if !properties.slime.is_predictable {
        properties.slime.mask = 0;
    }
    properties
}

fn assert_same(one: &Boulders, other: &Boulders, text: &str) {
    let facts = |cave: &Boulders| {
        let layout = (cave.dimensions(), cave.layout.has_line_shift);
        (
            cave.name.clone(),
            layout,
            effective(cave),
            cave.start.head,
            cave.rows(&cave.start),
        )
    };
    assert_eq!(facts(one), facts(other), "{text}");
}

/// Checks both ways of writing each cave of `text` that opens, and gives their number.
fn check_written_caves(text: &str, difficulty: usize) -> usize {
    let file = CaveFile::parse(text).unwrap();
    let check = |number| {
        let (cave, _) = open(text, number, difficulty, 7).ok()?;
        let plain = cave.to_bdcff();
        assert!(plain.lines().all(|line| line == line.trim()), "{plain}");
        assert_same(&cave, &open(&plain, 1, 1, 0).unwrap().0, &plain);
        let extract = file.only(number);
        assert_same(
            &cave,
            &open(&extract, 1, difficulty, 7).unwrap().0,
            &extract,
        );
        Some(())
    };
    (1..=file.parts(difficulty).len()).filter_map(check).count()
}

#[test]
fn a_written_cave_reads_back_the_same() {
    for seed in 0..200 {
        assert_eq!(check_written_caves(&random_cave(seed), 1), 1);
    }
    let forms = include_str!("../../../../tests/boulders/forms.bd");
    assert_eq!(check_written_caves(forms, 4), 18);
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_caves_read_back_the_same() {
    let files = std::fs::read_dir(reference("boulders/caves")).unwrap();
    let texts = files.map(|file| text_of(&file.unwrap().path()));
    let caves = texts.map(|text| check_written_caves(&text, 1) + check_written_caves(&text, 5));
    assert!(caves.sum::<usize>() > 500);
}

/// The second cave has rows that end in spaces, and the third has a random map too.
const THREE_CAVES: &str = "[BDCFF]\nVersion=0.5\n[game]\nHatchingDelay=1\n\
    [cave]\nName=Other\n[/cave]\n\
    [cave]\nName=Spaces\nSize=4 3\n[map]\n Pa \n    \nr   \n[/map]\n[/cave]\n\
    [cave]\nName=Random\nSize=8 6\nRandSeed=-1\nRandomFill=AMOEBA 30 BOULDER 10\n\
    [objects]\nPoint=1 1 INBOX\n[/objects]\n[/cave]\n[/game]\n[/BDCFF]\n";

fn random_run(catalog: &Catalog, cave: &str, seed: i64) -> Run {
    let setup = catalog.setup("boulders").map(THREE_CAVES).seed(seed);
    let setup = setup.rule("cave", cave).rule("difficulty", "3");
    let mut run = Run::new(setup.build().unwrap(), vec![Player::human()]);
    let mut dice = Dice::new(seed);
    while run.len() < 40 && !run.is_over() {
        run.play(dice.pick(&['N', 'U', 'D', 'L', 'R', '8', '2', '4', '6']));
    }
    run
}

fn assert_plays_alike(copy: &Run, run: &Run) {
    for tick in [0, copy.len().min(run.len())] {
        let state = |run: &Run| run.position_at(tick).state_json();
        assert_eq!(state(copy), state(run));
    }
    let level = &copy.setup().level.map;
    assert!(!level.contains("Other"), "{level}");
    assert!(copy.setup().reading().unwrap().contains("at difficulty 3"));
}

#[test]
fn a_run_file_a_link_and_a_replay_hold_one_cave_and_do_not_change_it() {
    let catalog = Catalog::new();
    for (cave, seed) in [("2", 1), ("3", 2), ("3", -(1 << 40) - 5)] {
        let run = random_run(&catalog, cave, seed);
        let saved = Run::from_ron(&run.to_ron(), catalog.games()).unwrap();
        assert_plays_alike(&saved, &run);
        assert_eq!(saved.len(), run.len());
        assert!(run.to_ron().lines().all(|line| line.len() < 80));

        let start =
            link::write(&[run.branch(0)], 0, None, &link::View::default(), &catalog).unwrap();
        assert!(start.contains("map="));
        assert_plays_alike(&link::read(&start, &catalog).unwrap().runs[0], &run);

        let level = Level::new("", &run.to_replay().unwrap());
        let opened = OpenedReplay::open(&run.setup().game, &level, 1).unwrap();
        assert_eq!(opened.warnings, [""; 0]);
        assert!(opened.run.actions().starts_with(&run.actions()));
        assert_plays_alike(&opened.run, &run);
    }
}

#[test]
fn a_run_with_an_edit_to_the_world_is_no_replay() {
    let mut run = random_run(&Catalog::new(), "2", 1).branch(0);
    run.poke("dig 0,2".parse().unwrap()).unwrap();
    assert!(
        run.to_replay()
            .unwrap_err()
            .message
            .contains("edited at tick 0")
    );
}

fn with_replay(lines: &str) -> String {
    cave_file(&format!(
        "Size=5 1\nDiamondsRequired=1\nDiamondValue=7\nCaveTime=9\nHatchingDelay=1\n\
         [map]\nPdXWW\n[/map]\n[replay]\n{lines}\n[/replay]"
    ))
}

#[test]
fn a_replays_words_become_actions() {
    let text = with_replay("Level=2\nMovements=.2 F ur2 DL\nFu k\nMovements=d0 l");
    let replay = Boulders::read_replay(&text, 1).unwrap();
    assert_eq!(replay.actions, format!("NNNRR48QL{}", "N".repeat(15)));
    assert_eq!(replay.rules[1], ("difficulty".into(), "2".into()));
    for (lines, cause) in [
        ("Movements=rk", "`rk`"),
        ("r7 x", "`x`"),
        ("r99999999999999999999", "999,000 moves"),
        ("Level=6", "from 1 to 5"),
    ] {
        let error = Boulders::read_replay(&with_replay(lines), 1).unwrap_err();
        let message = error.to_string();
        assert!(
            message.starts_with("line 14,") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_replay_may_have_fewer_moves_in_a_larger_cave() {
    let read = |moves| {
        let text = cave_file(&format!("Size=250 250\n[replay]\n.{moves}\n[/replay]"));
        Boulders::read_replay(&text, 1)
    };
    assert!(read(4000).is_ok());
    let message = read(4001).unwrap_err().to_string();
    assert!(
        message.starts_with("line 7,") && message.contains("4,000 moves"),
        "{message}"
    );
}

#[test]
fn a_run_file_and_a_replay_keep_the_authors_notes_and_the_keys_of_another_engine() {
    let game = "[game]\nName=Set\nRemark=Copyright\n";
    let cave = "[cave]\nName=One\nRemark=Hard\nStory=Once\nTargetFps=7\n";
    let text = format!("{game}{cave}[map]\nPdX\n[/map]\n[/cave]");
    let catalog = Catalog::new();
    let setup = catalog.setup("boulders").map(&text).build().unwrap();
    let run = Run::new(setup, vec![Player::human()]);
    let saved = Run::from_ron(&run.to_ron(), catalog.games()).unwrap();
    let exported = saved.to_replay().unwrap();
    assert!(exported.contains(&format!("{game}{cave}")), "{exported}");
    let opened = OpenedReplay::open(&run.setup().game, &Level::new("", &exported), 1).unwrap();
    assert!(opened.warnings[0].contains("`TargetFps`"));
}

#[test]
fn a_replay_that_disagrees_with_its_cave_opens_with_a_warning() {
    let game = Catalog::new().game("boulders").unwrap();
    let opened = |lines: &str| {
        let text = with_replay(&format!("Movements=.6 r2\nSuccess=true\n{lines}"));
        OpenedReplay::open(&game, &Level::new("", &text), 1).unwrap()
    };
    let right = opened("Score=15");
    assert_eq!(right.run.latest().outcome(), Some(Outcome::Win));
    assert_eq!(right.warnings, [""; 0]);
    assert!(opened("CheckSum=5").warnings[0].contains("`CheckSum`"));
    assert!(opened("Score=99").warnings[0].contains("99 points"));
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_replays_open_to_their_recorded_wins() {
    let catalog = Catalog::new();
    let traces = text_of(&reference("boulders/traces/human.jsonl"));
    for line in traces.lines() {
        let trace: serde_json::Value = serde_json::from_str(line).unwrap();
        let place = |field: &str| trace[field].as_u64().unwrap() as usize - 1;
        let file = Path::new("boulders/caves").join(trace["file"].as_str().unwrap());
        let game = catalog.game("boulders").unwrap();
        let level = game
            .formats
            .read(&reference(file.to_str().unwrap()))
            .unwrap();
        let parts = game.parts(&level, &game.default_rules).unwrap();
        let (number, _) = parts[place("cave")].replays[place("replay")];
        let opened = OpenedReplay::open(&game, &level, number).unwrap();
        assert_eq!(opened.warnings, [""; 0], "{file:?} {number}");
        assert_eq!(opened.run.latest().score(), trace["total"]);
    }
    assert_eq!(traces.lines().count(), 105);
}
