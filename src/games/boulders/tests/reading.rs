//! Files that are refused, or written in unusual ways.

use super::{cave_file, open};

const FORMS: &str = include_str!("../../../../tests/boulders/forms.bd");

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
        ("[objects]\nMaze=1 1 9 9", 6, "`Maze=1 1 9 9` goes beyond"),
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
    let (cave, _) = open(&cave_file("TargetFps=7.0"), 1, 1, 0).unwrap();
    assert!(cave.warnings[0].contains("`TargetFps`"));
}
