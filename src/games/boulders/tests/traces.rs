//! Games recorded from GDash, compared frame by frame.

use std::path::Path;

use itertools::Itertools;
use serde::Deserialize;

use super::open;
use crate::games::boulders::{Boulders, State};
use crate::model::{Game, Outcome};
use crate::run::testing::reference;

/// A value with the frames at which it changes. It is 0 before the first.
type Changes = Vec<(usize, i64)>;

#[derive(Deserialize)]
struct Trace {
    file: String,
    cave: usize,
    level: usize,
    seed: i64,
    moves: String,
    crc: String,
    score: Changes,
    diamonds: Changes,
    time: [i64; 2],
    spent: Changes,
    end: String,
    bonus: i64,
    start: Vec<String>,
}

fn value_at(changes: &Changes, frame: usize) -> i64 {
    let latest = changes.iter().rfind(|(from, _)| *from <= frame);
    latest.map_or(0, |&(_, value)| value)
}

fn crc(cave: &Boulders, state: &State) -> String {
    let text = cave.rows(state).join("\n") + "\n";
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

pub(super) fn text_of(file: &Path) -> String {
    String::from_utf8_lossy(&std::fs::read(file).unwrap()).into_owned()
}

/// Gives the number of games.
fn check_traces(traces: &Path, caves: &Path) -> usize {
    let lines = text_of(traces);
    for (index, line) in lines.lines().enumerate() {
        let trace: Trace = serde_json::from_str(line).unwrap();
        let name = format!("{}:{}", traces.display(), index + 1);
        let text = text_of(&caves.join(&trace.file));
        let (cave, mut dice) = open(&text, trace.cave, trace.level, trace.seed).unwrap();
        let mut state = cave.start();
        assert_eq!(cave.rows(&state), trace.start, "{name}");
        let mut time_left = trace.time[0];
        for (frame, letter) in (1..).zip(trace.moves.chars()) {
            assert_eq!(cave.outcome(&state), None, "{name}, frame {frame}");
            let (action, ..) = Boulders::ACTIONS[".udlrUDLRk".find(letter).unwrap()];
            cave.step(&mut state, action, &mut dice);
            time_left -= value_at(&trace.spent, frame);
            let bonus = if frame == trace.moves.len() {
                trace.bonus
            } else {
                0
            };
            assert_eq!(
                (
                    &*crc(&cave, &state),
                    cave.score(&state),
                    i64::from(state.diamonds()),
                    state.time_left()
                ),
                (
                    &trace.crc[8 * (frame - 1)..8 * frame],
                    value_at(&trace.score, frame) + bonus,
                    value_at(&trace.diamonds, frame),
                    time_left
                ),
                "{name}, frame {frame}"
            );
        }
        let end = match cave.outcome(&state) {
            Some(Outcome::Win) => "exit",
            Some(Outcome::Loss) => "dead",
            Some(_) => "timeout",
            None => "none",
        };
        assert_eq!(end, trace.end, "{name}");
    }
    lines.lines().count()
}

#[test]
fn our_own_caves_play_as_in_gdash() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/boulders");
    let games = ["tiny", "forms", "mixed"]
        .map(|name| check_traces(&folder.join(format!("{name}.jsonl")), &folder));
    assert_eq!(games, [25, 36, 45]);
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_caves_play_as_in_gdash() {
    let traces = |name| reference(&format!("boulders/traces/{name}.jsonl"));
    let games =
        ["random", "human"].map(|name| check_traces(&traces(name), &reference("boulders/caves")));
    assert_eq!(games, [150, 105]);
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_caves_start_as_in_gdash_or_are_refused() {
    let table = text_of(&reference("boulders/caves.tsv"));
    for row in table.lines().skip(1) {
        let (file, number, _, _, _, expected) = row.split('\t').next_tuple().unwrap();
        let text = text_of(&reference("boulders/caves").join(file));
        let starts =
            (1..=5).map(
                |difficulty| match open(&text, number.parse().unwrap(), difficulty, 0) {
                    Ok((cave, _)) => crc(&cave, &cave.start),
                    Err(_) => "-".to_owned(),
                },
            );
        assert_eq!(
            starts.dedup().join(" "),
            expected.split(' ').dedup().join(" "),
            "{row}"
        );
    }
    assert!(table.lines().count() > 300);
}
