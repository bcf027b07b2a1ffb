//! Files that are refused, or written in unusual ways.

use super::{cave_file, open};

const FORMS: &str = include_str!("../../../../tests/boulders/forms.bd");
const MAP: &str = "[map]\nPdX\n[/map]";

fn warnings(text: &str) -> Vec<String> {
    open(text, 1, 1, 0).unwrap().0.warnings
}

fn refusal(text: &str, cave: usize) -> String {
    open(text, cave, 1, 0).unwrap_err().to_string()
}

#[test]
fn a_cave_with_later_rules_is_refused_by_its_name_and_its_line() {
    for cave in 19..=31 {
        let message = refusal(FORMS, cave);
        let (place, _) = message
            .strip_prefix("line ")
            .unwrap()
            .split_once(',')
            .unwrap();
        let line = FORMS
            .lines()
            .nth(place.parse::<usize>().unwrap() - 1)
            .unwrap();
        assert!(
            message.contains(&format!("cave {cave}, \"Refuse: {line}\"")),
            "{message}"
        );
    }
}

#[test]
fn a_damaged_or_huge_cave_gets_a_message_with_its_line() {
    let many_fills = format!("[objects]\n{}", "FillRect=0 0 999 999 DIRT\n".repeat(11));
    for (body, line, cause) in [
        ("Size=40 256", 5, "limit of 1 to 255"),
        ("[map]\nWWW\nWFW\n[/map]", 7, "the element `DUMMY`"),
        ("[map]\nW?W\n[/map]", 6, "the letter `?`"),
        (
            "[objects]\nPoint=3 INBOX",
            6,
            "`INBOX` is not a whole number",
        ),
        ("[objects]\nLine=1 1 99999 1 WALL", 6, "limit of 9999"),
        (
            "[objects]\nMaze=1 1 9 9",
            6,
            "`Maze=1 1 9 9` is unknown or unsupported",
        ),
        ("[objects]\nPont=1 1 INBOX", 6, "is unknown or unsupported"),
        ("CaveScheduling=", 5, "is unknown or unsupported"),
        ("[objects]\n[Level=one]", 6, "does not list levels"),
        ("PushingBoulderProb=0,25", 5, "a number from 0 to 1"),
        (&many_fills, 16, "10 million cells"),
    ] {
        let message = refusal(&cave_file(body), 1);
        assert!(
            message.starts_with(&format!("line {line},")) && message.contains(cause),
            "{message}"
        );
    }
    assert!(refusal("WWW\nWPW", 1).contains("no `[cave]`"));
    assert!(refusal(&cave_file(""), 2).contains("from 1 to 1"));
}

#[test]
fn a_file_that_was_cut_short_keeps_its_whole_caves() {
    let text = "[BDCFF]\n[game]\n[cave]\n[/cave]\n[cave]\n[map]\nWWW";
    assert!(open(text, 1, 1, 0).is_ok());
    assert!(refusal(text, 2).contains("the file ends before its `[/cave]`"));
}

#[test]
fn an_object_that_we_lack_matters_only_at_its_own_levels() {
    let text = cave_file("[objects]\n[Level=2,3]\nFloodFill=1 1 DIRT SPACE\n[/Level]\n[/objects]");
    let opens = [1, 2, 3, 4, 5].map(|difficulty| open(&text, 1, difficulty, 0).is_ok());
    assert_eq!(opens, [true, false, false, true, true]);
}

#[test]
fn the_keys_of_another_engine_get_a_warning() {
    assert!(warnings(&cave_file(&format!("TargetFps=7.0\n{MAP}")))[0].contains("`TargetFps`"));
}

#[test]
fn a_closing_tag_that_closes_nothing_refuses_only_its_cave() {
    for (damaged, line) in [
        ("[objets]\nPoint=1 1 INBOX\n[/objects]", 8),
        ("map]\nPdX\n[/map]", 8),
        ("[map]\nPdX\n[/mp]", 8),
        ("[objects]\n[Levl=2]\n[/Level]", 8),
        ("[replay]\n[/replay]\n[rplay]\n[/replay]", 9),
        ("Name=Two\n[/cve]", 7),
    ] {
        // The first cave's unclosed `[map]` does not count for the second.
        let text =
            format!("[cave]\n[map]\nP\n[/cave]\n[cave]\n{damaged}\n[/cave]\n[cave]\n[/cave]");
        let message = refusal(&text, 2);
        assert!(
            message.starts_with(&format!("line {line},")) && message.contains("never opened"),
            "{message}"
        );
        assert!(open(&text, 1, 1, 0).is_ok() && open(&text, 3, 1, 0).is_ok());
    }
}

#[test]
fn a_closing_tag_that_closes_nothing_outside_a_cave_refuses_the_file() {
    for damaged in [
        "[cve]\nCaveTime=5\n[/cave]",
        "[mapcode]\n-=SPACE\n[/mapcodes]",
    ] {
        let message = refusal(&format!("[cave]\n[/cave]\n{damaged}"), 1);
        assert!(
            message.starts_with("line 5,") && message.contains("never opened"),
            "{message}"
        );
    }
}

#[test]
fn a_tag_that_is_unknown_or_out_of_place_gets_a_warning_with_its_line() {
    for (text, expected) in [
        (
            format!("[cave]\n[music]\n[/music]\n{MAP}\n[/cave]"),
            "`[music]` on line 2",
        ),
        (
            format!("[set]\n[cave]\n{MAP}\n[/cave]\n[/set]"),
            "`[set]` on line 1",
        ),
        (
            format!("[cave]\n{MAP}\n[/cave]\n[replay]\n[/replay]"),
            "`[replay]` on line 6",
        ),
    ] {
        let warnings = warnings(&text);
        assert!(
            warnings.len() == 1 && warnings[0].contains(expected),
            "{warnings:?}"
        );
    }
    assert_eq!(
        warnings(&format!("[cave]\n{MAP}\n[/cave]\n[/game]")),
        [""; 0]
    );
}

#[test]
fn a_map_that_is_cut_or_has_no_player_gets_a_warning() {
    let of_map = |rows| warnings(&cave_file(&format!("Size=3 2\n[map]\n{rows}\n[/map]")));
    assert_eq!(of_map("PdX  \nWWW\n  "), [""; 0]);
    assert!(of_map("PdX\nWWWW")[0].contains("3 x 2, first on line 8"));
    assert!(of_map("PdX\nWWW\nW")[0].contains("3 x 2, first on line 9"));
    assert!(of_map("WdXP")[1].contains("no inbox"));
}

#[test]
fn a_file_has_at_most_9999_caves() {
    let caves = |count| "[cave]\n[/cave]\n".repeat(count);
    assert!(open(&caves(9999), 9999, 1, 0).is_ok());
    let message = refusal(&caves(10_000), 1);
    assert!(
        message.starts_with("line 19999,") && message.contains("9,999 caves"),
        "{message}"
    );
}
