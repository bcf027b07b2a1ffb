//! The rules against GVGAI's traces, and the cases that no trace covers.

use std::fs;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value as Json, json};

use super::phases::Scratch;
use super::state::{DIRT, GEM};
use super::{Action, Cave, State, Tile};
use crate::games::cave_common::art;
use crate::games::testing::reference_files;
use crate::model::{Cell, Chance, Dice, Game, Outcome, Rules};
use crate::scene::{Piece, View};

/// A cave whose rows are split by spaces.
pub(super) fn cave(rows: &str, quota: u32) -> Cave {
    Cave::parse(&rows.split_whitespace().join("\n"), quota).unwrap()
}

/// A square cave with no monsters, in which two cells in five are rocks and many are falling. The
/// avatar starts in the middle, in plain dirt.
pub(super) fn rocky(side: i32) -> Cave {
    let (mut dice, middle) = (Dice::new(0), Cell::new(side / 2, side / 2));
    let mut letter = |cell: Cell| match cell.manhattan(middle) {
        0 => 'A',
        1..6 => '.',
        _ if cell == Cell::default() => 'e',
        _ => dice.pick(b"oooooooo--x.........").into(),
    };
    let mut rows = (0..side).map(|y| String::from_iter((0..side).map(|x| letter(Cell::new(x, y)))));
    cave(&rows.join(" "), 9)
}

/// The state after `actions`, with the monsters drawing the letters of `draws` in turn, over and
/// over.
pub(super) fn after(cave: &Cave, actions: &str, draws: &str) -> State {
    let mut state = cave.start();
    let mut draws = draws
        .chars()
        .cycle()
        .map(|letter| "ULDR".find(letter).unwrap() as u32);
    for letter in actions.chars() {
        assert_eq!(cave.outcome(&state), None);
        let action = Cave::action(letter).unwrap();
        cave.step(&mut state, action, &mut |_| draws.next().unwrap());
        assert_eq!(cave.broken_invariant(&state), None);
    }
    state
}

fn check_trace(text: &str) {
    let mut lines = text
        .lines()
        .map(|line| serde_json::from_str::<Json>(line).unwrap());
    let header = lines.next().unwrap();
    let rows = header["level"].as_array().unwrap();
    let map = rows
        .iter()
        .map(|row| row.as_str().unwrap().replace(' ', "-"))
        .join("\n");
    let cave = Cave::parse(&map, 9).unwrap();
    let mut state = cave.start();
    let mut dice = Cave::game_dice(header["seed"].as_i64().unwrap());
    let cells = |spots: Vec<usize>| {
        let cells = spots.into_iter().map(|spot| cave.layout.cell(spot));
        cells.map(|cell| [cell.x, cell.y])
    };
    for line in lines {
        let before = state.clone();
        let mut scratch = Scratch::default();
        let action = Cave::action(line["a"].as_str().unwrap().parse().unwrap()).unwrap();
        // The trace says what the pickaxe hit, which no state keeps.
        cave.move_avatar(&mut before.clone(), action, &mut scratch);
        cave.step(&mut state, action, &mut dice);

        let fields = cave.fields(&state);
        let outcome = match cave.outcome(&state) {
            None => "run",
            Some(Outcome::Win) => "win",
            Some(Outcome::Timeout) => "timeout",
            Some(_) => "dead",
        };
        let tried = before.monsters().zip(state.monsters()).map(|(was, is)| {
            match (was.is_alive(), before.tick()) {
                (false, _) => '-',
                (true, 0) => 'N',
                (true, _) => is.heading().letter(),
            }
        });
        let fall = header["fall"].as_i64().unwrap() as i32;
        let mut found = json!({
            "t": before.tick(), "a": line["a"], "md": String::from_iter(tried), "av": fields["avatar"],
            "f": fields["facing"], "g": fields["gems"], "s": cave.score(&state), "o": outcome, "m": fields["monsters"],
            "b": Vec::from_iter(cave.rocks(&state).map(|rock| rock.1 * fall)),
        });
        let surplus = |more: &State, less: &State| {
            let extra = |spot| more.gems_at(spot).saturating_sub(less.gems_at(spot)) as usize;
            more.spots_with(GEM)
                .flat_map(|spot| std::iter::repeat_n(spot, extra(spot)))
                .collect()
        };
        let dug: Vec<usize> = before
            .spots_with(DIRT)
            .filter(|&spot| !state.has(spot, DIRT))
            .collect();
        for (key, spots) in [
            ("dug", dug),
            ("got", surplus(&before, &state)),
            ("new", surplus(&state, &before)),
        ] {
            if !spots.is_empty() {
                found[key] = cells(spots).map(|cell| json!(cell)).collect();
            }
        }
        if scratch.struck != 0 {
            found["pk"] = json!(cells(vec![scratch.struck]).next());
        }
        assert_eq!(found, line, "{}", header["name"]);
        assert_eq!(cave.broken_invariant(&state), None);
    }
    assert_eq!(state.tick(), header["ticks"]);
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_every_tick_of_gvgais_traces_matches() {
    let traces = reference_files("cave/traces");
    assert_eq!(traces.len(), 40);
    for path in traces {
        check_trace(&fs::read_to_string(path).unwrap());
    }
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_all_reference_levels_load_and_those_short_of_gems_warn() {
    let folders = reference_files("cave/levels");
    let files = folders
        .iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path());
    let caves: Vec<Cave> = files
        .map(|path| {
            Cave::parse(&crate::run::Formats::default().read(&path).unwrap().map, 9).unwrap()
        })
        .collect();
    assert_eq!(caves.len(), 45);
    let warned = caves.iter().filter(|cave| !cave.warnings().is_empty());
    assert_eq!(warned.count(), 6);
}

#[test]
fn the_gem_cap_leaves_the_rest_of_a_pile() {
    // Three butterflies and a crab meet in the middle, and the avatar has room for two of the gems.
    let cave = cave("wwbww wb-bw wwcww ww.ww ewAww", 1);
    let met = after(&cave, "NN", "DRLU");
    let middle = Cell::new(2, 1);
    assert_eq!(met.gems_at(cave.layout.spot(middle)), 3);
    assert_eq!(cave.score(&met), 3);
    let state = after(&cave, "NNUUUUN", "DRLU");
    assert_eq!(cave.avatar(&state), middle);
    assert_eq!((state.gems(), cave.score(&state)), (2, 7));
    assert_eq!(state.gems_at(state.avatar()), 1);
    assert_eq!(cave.tile(&state, middle), Tile::Gem);
}

#[test]
fn two_rocks_that_crush_at_once_cost_a_point_each() {
    // In play rocks stay four units apart, too far for both to crush, so these are put in place.
    let cave = cave("o o - A e", 0);
    let mut state = after(&cave, "N", "U");
    let edge = state.head.avatar * 5;
    let parts = state.parts();
    parts.rocks.copy_from_slice(&[edge - 5, edge - 3]);
    super::gravity::paint(parts.cells, parts.rocks);
    cave.step(&mut state, Action::Wait, &mut |_| 0);
    assert_eq!(cave.outcome(&state), Some(Outcome::Loss));
    assert_eq!(cave.score(&state), -2);
}

#[test]
fn dying_on_the_exit_loses() {
    let cave = cave("Aec", 0);
    assert_eq!(cave.outcome(&after(&cave, "NR", "L")), Some(Outcome::Loss));
    assert_eq!(cave.outcome(&after(&cave, "NR", "R")), Some(Outcome::Win));
}

#[test]
fn an_exit_counts_only_if_the_avatar_is_not_sent_back_from_it() {
    let cave = cave("wo Ae", 0);
    let state = after(&cave, "NR", "U");
    assert_eq!(cave.outcome(&state), None);
    assert_eq!(cave.tile(&state, Cell::new(1, 1)), Tile::Exit);
    // Rocks do not block the cell below them on tick 0.
    assert_eq!(cave.outcome(&after(&cave, "R", "U")), Some(Outcome::Win));
}

#[test]
fn every_exit_must_be_used() {
    let cave = cave("Aee", 0);
    assert_eq!(cave.outcome(&after(&cave, "R", "U")), None);
    assert_eq!(cave.outcome(&after(&cave, "RR", "U")), Some(Outcome::Win));
}

#[test]
fn a_resting_stack_sinks_into_itself() {
    let cave = cave("oA oe o- o-", 0);
    let state = after(&cave, "NNNNNN", "U");
    let tops = cave.rocks(&state).map(|(_, top)| top);
    assert_eq!(tops.collect_vec(), [2, 6, 10, 15]);
}

#[test]
fn letters_may_be_in_either_case_and_a_space_is_empty() {
    let start = |map| Cave::parse(map, 1).unwrap().start;
    assert_eq!(start("a XO.CBWE"), start("A-xo.cbwe"));
}

#[test]
fn a_bad_map_is_refused_with_its_place_and_remedy() {
    let error = |map| Cave::parse(map, 9).unwrap_err().to_string();
    assert!(error("Ae\n.?").starts_with("line 2, column 2: `?` is not part of a cave; write"));
    assert!(error("Ae\nA.").starts_with("line 2, column 1: this is a second avatar"));
    assert!(error("e.").contains("no avatar") && error("A.").contains("no exit"));
}

#[test]
fn a_quota_past_the_supply_warns_and_butterflies_count_only_with_a_crab() {
    assert!(cave("Axbe", 2).warnings()[0].contains("`quota` to 1"));
    assert!(cave("Axbce", 2).warnings().is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_play_in_random_caves_keeps_the_invariants(cells in "[-.owxbc-]{46}", seed: i64) {
        let letters: Vec<char> = format!("{cells}Ae").chars().collect();
        let cave = Cave::parse(&letters.chunks(6).map(String::from_iter).join("\n"), 2).unwrap();
        let mut state = cave.start();
let mut dice = Dice::new(seed);
        while cave.outcome(&state).is_none() && state.tick() < 60 {
            cave.step(&mut state, Action::ALL[dice.below(6) as usize], &mut dice);
            prop_assert_eq!(cave.broken_invariant(&state), None);
        }
    }
}

#[test]
fn quarry_is_as_crowded_as_the_benchmark_needs() {
    let cave = Cave::parse(&super::kind().level("quarry", 0).unwrap().map, 9).unwrap();
    assert_eq!(cave.dimensions(), (26, 13));
    assert_eq!(cave.start.monsters().count(), 4);
    assert!(cave.start.rocks().len() >= 30);
}

#[test]
fn a_seed_always_generates_the_same_cave_and_the_next_seed_another() {
    let map = |seed| super::generator::generate(&mut Dice::new(seed));
    assert_eq!(map(1), map(1));
    assert_ne!(map(1), map(2));
}

#[test]
fn a_sketch_shows_what_the_loaded_level_does() {
    let rows = ["wA-o.", "xcbe."];
    let cave = cave(&rows.join(" "), 1);
    let look = |pieces: Vec<Piece>| {
        let looks = pieces
            .into_iter()
            .map(|piece| (piece.id.kind, piece.art.0, format!("{:?}", piece.centre)));
        looks.sorted().collect_vec()
    };
    let sketch = Cave::sketch(&rows.map(|row| row.chars().collect()));
    let mut loaded = [cave.terrain(), cave.pieces(&cave.start)].concat();
    // The editor shows its cells evenly lit.
    loaded.retain(|piece| ![art::GLOOM, art::LAMPLIGHT].contains(&piece.art));
    assert_eq!(look(sketch), look(loaded));
}
