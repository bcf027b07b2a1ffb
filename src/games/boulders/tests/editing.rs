//! A cave on its way through the editor.

use super::same_as_plain_scan::random_cave;
use super::{cave_file, open};
use crate::games::boulders::{Boulders, Element};
use crate::model::{Cell, Rules};
use crate::params::Settings;
use crate::scene::{Blueprint, Editing, View};

/// The file that the editor writes once `change` is made to the last cave of `text`.
fn edited(text: &str, difficulty: usize, change: impl FnOnce(&mut Blueprint)) -> String {
    let number = text.matches("[cave]").count();
    let (cave, _) = open(text, number, difficulty, 0).unwrap();
    let rules = [
        ("cave", number.to_string()),
        ("difficulty", difficulty.to_string()),
    ];
    let rules = Settings::new(Boulders::rules()).with(rules).unwrap();
    let mut blueprint = cave.blueprint(text, &rules).unwrap();
    change(&mut blueprint);
    cave.build(text, &rules, &blueprint).unwrap().map
}

fn first(text: &str, difficulty: usize) -> Boulders {
    open(text, 1, difficulty, 0).unwrap().0
}

const CONSTRUCTED: &str = "Name=Quarry\nColors=Black Red White\nEngine=BD1\nSize=12 8\nCaveTime=90 80 70 60 50\n\
    DiamondsRequired=4\nRandomFill=BOULDER 90 SLIME 30\n[objects]\n[Level=5]\nPoint=2 2 FIREFLYl\n[/Level]\n[/objects]";

#[test]
fn an_unchanged_cave_is_the_same_at_every_difficulty() {
    for text in (0..60).map(random_cave).chain([cave_file(CONSTRUCTED)]) {
        let written = edited(&text, 2, |_| {});
        for difficulty in 1..=5 {
            let (old, new) = (first(&text, difficulty), first(&written, difficulty));
            assert_eq!(
                (old.start, old.properties),
                (new.start, new.properties),
                "{written}"
            );
        }
    }
}

#[test]
fn a_change_leaves_the_other_levels_maps_and_numbers_and_the_other_keys() {
    let text = cave_file(&format!("Name=Other\n[/cave]\n[cave]\n{CONSTRUCTED}"));
    let written = edited(&text, 2, |blueprint| {
        blueprint.rows[3][4] = 'M';
        let changes = [
            ("CaveTime", "33"),
            ("DiamondsRequired", "7"),
            ("DiamondValue.second", "9"),
        ];
        blueprint.properties = blueprint.properties.with(changes).unwrap();
    });
    assert!(written.contains("Colors=Black Red White") && !written.contains("Other"));
    for (difficulty, seconds) in (1..=5).zip([90, 33, 70, 60, 50]) {
        let (mut expected, _) = open(&text, 2, difficulty, 0).unwrap();
        expected.start.cells[expected.layout.spot(Cell::new(4, 3))] = Element::MagicWall;
        expected.properties.timing.cave_seconds = seconds;
        expected.properties.quota = 7;
        expected.properties.diamond_values[1] = 9;
        let new = first(&written, difficulty);
        assert_eq!(
            (new.start.cells, new.properties),
            (expected.start.cells, expected.properties)
        );
    }
}

#[test]
fn a_resized_cave_keeps_its_cells_and_its_slime() {
    let text = cave_file(CONSTRUCTED);
    let written = edited(&text, 3, |blueprint| blueprint.rows.push(vec![' '; 12]));
    let (old, new) = (first(&text, 3), first(&written, 3));
    assert_eq!(new.dimensions(), (12, 9));
    assert_eq!(new.start.cells[..12 * 8], *old.start.cells);
    assert_eq!(new.start.head.slime_random, old.start.head.slime_random);
}

#[test]
fn every_brush_paints_its_element_into_the_file() {
    let Editing::Blueprint { brushes, .. } = Boulders::LOOK.editing else {
        panic!("a cave is edited as a blueprint");
    };
    let row = String::from_iter(brushes.iter().map(|brush| brush.letter));
    let written = edited(&cave_file(CONSTRUCTED), 1, |blueprint| {
        blueprint.rows = vec![row.chars().collect()]
    });
    let cave = first(&written, 1);
    assert_eq!(cave.rows(&cave.start), [row.as_str()]);
    let mut ordinary = Element::all().filter(|element| !element.is_birth() && !element.is_blast());
    assert!(ordinary.all(|element| row.contains(element.letter())));
}
