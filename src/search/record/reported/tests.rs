use serde_json::{Value as Json, json};

use super::*;
use crate::model::{Chance, Dice};
use crate::scene::Point;
use crate::search::record::{Form, Order, ROOT};
use crate::search::window::Bound;

fn received(events: &Json) -> ReportedSearch {
    let message = json!({ "type": "search", "events": events }).to_string();
    let mut receiver = Receiver::new(Point::new(5.0, 5.0));
    receiver.receive(&serde_json::from_str(&message).unwrap());
    receiver.finish()
}

fn record(events: &Json) -> Record {
    received(events).to_record(Context::default()).unwrap()
}

/// Each word is `+name` to open a node, perhaps with `:g`, or `-name` to expand it.
fn blind(words: &str) -> Record {
    let event = |word: &str| match (word.split_at(1), word[1..].split_once(':')) {
        (_, Some((name, g))) => {
            json!({ "open": name, "action": "R", "g": g.parse::<u8>().unwrap() })
        }
        (("+", name), _) => json!({ "open": name }),
        ((_, name), _) => json!({ "expand": name }),
    };
    record(&words.split(' ').map(event).collect())
}

#[test]
fn the_order_of_a_blind_search_is_inferred() {
    for (words, order) in [
        ("+s -s +a +b -a +c -b -c", Order::Oldest),
        ("+s -s +a +b -b +c -c -a", Order::Newest),
        ("+s -s +a:5 +b:1 +c:3 -b -c -a", Order::LeastG),
    ] {
        let record = blind(words);
        assert_eq!(
            (record.style.order, record.has_unknown_order),
            (Some(order), false)
        );
    }
    let other = blind("+s -s +a:1 +b:2 +c:3 -b -a -c");
    assert!(other.has_unknown_order);
    assert_eq!(other.frontier(1, 3), [2, 1, 3]);
}

#[test]
fn a_stale_entry_is_replaced_or_refused() {
    let record = blind("+s -s +a:5 +b:1 -b +a:2 +a:3 +s:2 -a");
    assert_eq!(record.style.order, Some(Order::LeastG));
    assert!(record[1].is_replaced);
    assert_eq!(record.frontier(2, 9), [3]);
    let reasons = record
        .refused_in(2)
        .iter()
        .map(|refusal| record.words(refusal.cause));
    assert_eq!(
        reasons.collect_vec(),
        ["already in the frontier", "already expanded"]
    );
    assert_eq!(record.detail(3), Some("a"));
}

#[test]
fn of_several_searches_the_last_is_kept() {
    let start = |name| json!({ "open": name, "g": 0 });
    let record = record(&json!([start("a"), { "expand": "a" }, start("b"), { "expand": "b" }]));
    assert_eq!((record.last_step(), record.detail(ROOT)), (1, Some("b")));
}

#[test]
fn alpha_and_beta_are_shown_only_if_they_explain_the_cuts() {
    let tree = |first_leaf_of_right: i32| {
        record(&json!([
            { "enter": "L", "role": "min" }, { "enter": "L" }, { "leave": 3 }, { "leave": 3 },
            { "enter": "R", "role": "min" }, { "enter": "L" }, { "leave": first_leaf_of_right },
            { "cut": "R" }, { "leave": first_leaf_of_right },
        ]))
    };
    let (sound, unsound) = (tree(2), tree(4));
    let window = sound.window(3, sound.last_step()).unwrap();
    assert_eq!(window.alpha, 3.0);
    assert_eq!(sound[ROOT].value.get(), Some(3.0));
    assert!(!unsound.has_windows());
    assert_eq!([sound[3].bound, unsound[3].bound], [Bound::AtMost; 2]);
}

#[test]
fn a_bad_event_is_named_and_what_came_before_it_is_kept() {
    for (event, says) in [
        (
            json!({ "expand": "z" }),
            "expands a node that was never opened",
        ),
        (json!({ "expand": "s" }), "has not been opened again"),
        (json!({ "open": "a", "h": "NaN" }), "has NaN"),
        (json!({ "open": "a", "g": f64::MAX }), "an infinite g"),
        (json!({ "open": "a", "g": "3" }), "where a number should be"),
        (json!({ "open": "a", "cell": [5, 0] }), "off the board"),
        (json!({ "refuse": "a", "cell": [0, -1] }), "off the board"),
        (
            json!({ "open": "a", "cell": "0,0" }),
            "not a column and a row",
        ),
        (json!({ "leave": 1 }), "this search has a frontier"),
        (json!({ "opne": "a" }), "has none of"),
        (json!(["open", "a"]), "is not an object"),
    ] {
        let search = received(&json!([{ "open": "s" }, { "expand": "s" }, event, { "open": "b" }]));
        let warning = search.warning().unwrap();
        assert!(
            warning.contains("event 3, ") && warning.contains(says),
            "{warning}"
        );
        let record = search.to_record(Context::default()).unwrap();
        assert_eq!((record.last_step(), record.nodes.len()), (1, 1));
        assert!(!record.is_whole());
    }
}

#[test]
fn tried_moves_are_stepped_only_in_the_order_in_which_they_were_tried() {
    let form = |lines: [&str; 4]| {
        let mut tried = TriedMoves::default();
        for line in lines {
            line.chars()
                .try_fold(ROOT, |node, letter| tried.child(node, letter));
        }
        let (moves, is_depth_first) = tried.to_text();
        let mut receiver = Receiver::new(Point::default());
        receiver.add_tried(&moves, is_depth_first, false);
        let record = receiver.finish().to_record(Context::default()).unwrap();
        (moves, record.style.form)
    };
    let moves = "LU//R/".to_owned();
    assert_eq!(form(["L", "LU", "R", "L"]), (moves.clone(), Form::Search));
    assert_eq!(form(["L", "R", "LU", "L"]), (moves, Form::Result));
}

/// Records from random events, which are mostly in a possible order, and from their text with a random
/// line changed, as in an edited file.
pub(crate) fn random_records() -> Vec<Record> {
    let mut dice = Dice::new(1);
    let mut records = Vec::new();
    for round in 0..600 {
        let mut events = match round % 2 {
            0 => vec![json!({ "open": 0, "cell": [0, 0] }), json!({ "expand": 0 })],
            _ => Vec::new(),
        };
        let mut waiting = Vec::new();
        for _ in 0..dice.below(30) {
            let (node, action) = (dice.below(6), dice.pick(&["U", "R", "long name"]));
            let cell = (round % 3 > 0).then_some([node % 5, 1]);
            let value = dice.pick(&[None, Some(0.0), Some(1.5), Some(-2.0), Some(f64::MAX)]);
            let role = dice.pick(&[None, Some("max"), Some("min"), Some("min"), Some("chance")]);
            events.push(match (round % 2, dice.below(8)) {
                (0, 0..3) if !waiting.is_empty() => {
                    json!({ "expand": waiting.swap_remove(dice.below(waiting.len() as u32) as usize) })
                }
                (_, 3) => json!({ "refuse": node, "cell": cell, "why": action }),
                (0, 4) => json!({ "goal": 0 }),
                (0, _) => {
                    waiting.push(node);
                    let h = value.filter(|_| round % 4 == 0);
                    json!({ "open": node, "action": action, "cell": cell, "g": dice.below(5), "h": h })
                }
                (_, 0..3) => json!({ "leave": value }),
                (_, 4) => json!({ "cut": action }),
                _ => json!({ "enter": action, "role": role, "cell": cell }),
            });
        }
        let search = received(&events.into());
        let mut lines = search.0.lines().collect_vec();
        if !lines.is_empty() {
            let index = dice.below(lines.len() as u32) as usize;
            lines[index] = dice.pick(&[
                "x 3",
                "x 0",
                "o 9 : 70000,-4 inf - -",
                "o 0 : - - - -",
                "l 1",
                "g 7",
                "t 1 1 //A",
            ]);
        }
        for search in [ReportedSearch(lines.join("\n")), search.clone()] {
            records.extend(search.to_record(Context::default()));
        }
    }
    assert!(records.len() > 600);
    records
}
