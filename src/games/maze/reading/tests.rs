//! Mazes as people write them are read as the same maze, or refused with a remedy that works.

use itertools::{Itertools, iproduct};

use crate::games::maze::Maze;
use crate::games::testing::refusal;
use crate::model::{Chance, Dice, Rules};
use crate::params::Settings;
use crate::scene::View;

type Pairs<'a> = &'a [(&'a str, &'a str)];

fn plain(text: &str, rules: Pairs<'_>) -> Result<String, String> {
    let maze = Maze::from_map(text, rules).map_err(|error| error.to_string())?;
    Ok(maze.map(&crate::model::Game::start(&maze)).unwrap())
}

#[test]
fn one_maze_reads_the_same_however_it_is_written() {
    for text in [
        "S#.\n..G",
        "\r\n  A█ \r\n    B\r\n",
        "S X .\n. . E",
        "S #\n    G",
        "2 3\nS10\n00G",
        "S0 \n  G",
        "S,1,0\n0,0,G",
        "S\t#\t\n\t\tG",
        "maze = [['S', '#', ' '],\n        [' ', ' ', 'G']]",
        "[\"S#.\",\n \"..G\"]",
        "P% \n  .",
        "start=0,0\ngoal=2,1\n[[0. 1. 0.]\n [0. 0. 0.]]",
        "start=0,0\ngoal=2,1\n0.000e+00 1.000e+00 0.000e+00\n0.000e+00 0.000e+00 0.000e+00",
        "```\nMaze 1 (easy)\nS#.\n..G\n```",
        "| S | # | . |\n|---|---|---|\n| . | . | G |",
        "  1 2 3\n1 S # .\n2 . . G",
        "# 0 = open\n# 1 = wall\nmaze = [\n ['S', 1, 0],\n [0, 0, 'G']]",
        "sep=,\nS,1,0\n,,\n0,0,G",
        ",0,1,2\n0,S,1,0\n1,0,0,G",
        "+---+---+---+\n| S | # |   |\n+---+---+---+\n|   |   | G |\n+---+---+---+",
    ] {
        assert_eq!(plain(text, &[]).as_deref(), Ok("S#.\n..G"), "{text}");
    }
    for (text, rules) in [
        ("S01\n11G", &[("wall", "0")][..]),
        ("S01\n11G", &[("floor", "1")]),
        ("SHF\nFFG", &[("wall", "H"), ("floor", "F")]),
        ("2 1 0\n0 0 3", &[("start", "2"), ("goal", "3")]),
        ("[[S, 99, 1], [1, 1, G]]", &[("wall", "99")]),
    ] {
        assert_eq!(plain(text, rules).as_deref(), Ok("S#.\n..G"), "{text}");
    }
}

#[test]
fn walls_between_cells_read_the_same_however_they_are_written() {
    let expected = "measure=cells\n+-+-+-+\n|S|   |\n+ + + +\n|   |G|\n+-+-+-+";
    let corners = [("start", "corner"), ("goal", "corner")];
    for (text, rules) in [
        (expected, &[][..]),
        ("2 3\n+-+-+-+\n|S|   |\n+ + + +\n|   |G|\n+-+-+-+", &[]),
        (
            "+  +--+--+\n|  |     |\n+  +  +  +\n|     |   \n+--+--+--+",
            &[],
        ),
        (
            "┌───┬───────┐\n│ S │       │\n│   ╵   ╷   │\n│       │ G │\n└───────┴───┘",
            &[],
        ),
        (" _____\n| |   |\n|___|_|", &corners),
        (
            "  cell  ,E,W,N,S\n\"(1, 1)\",0,0,0,1\n\"(2, 1)\",1,0,1,0\n\"(1, 2)\",1,0,0,1\n\
             \"(2, 2)\",0,1,1,0\n\"(1, 3)\",0,1,0,1\n\"(2, 3)\",0,0,1,0",
            &corners,
        ),
    ] {
        assert_eq!(plain(text, rules).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn a_map_of_characters_is_not_taken_for_a_table_or_a_lattice() {
    for (text, rules, expected) in [
        ("1 111\n1   1\n111 1", &[][..], "#S###\n#...#\n###G#"),
        (
            "+---+\n|S|G|\n|   |\n|   |\n+---+",
            &[],
            "#####\n#S#G#\n#...#\n#...#\n#####",
        ),
        ("S#X\n...", &[("goal", "2,0")], "S#G\n..."),
        ("#,#,#\n,,\nS,,G\n,,\n#,#,#", &[], "###\nS.G\n###"),
    ] {
        assert_eq!(plain(text, rules).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn a_reading_can_be_checked_against_the_file() {
    let maze = Maze::from_map("0000\n0S 0\n0 G0\n0000", &[]).unwrap();
    assert_eq!(
        maze.reading(),
        "4 x 4 cells; `0` is a wall; from S at 1,1 to G at 2,2"
    );
    let maze = Maze::from_map("## #\n#5 #\n# ##", &[]).unwrap();
    assert_eq!(
        maze.reading(),
        "4 x 3 cells; `#` is a wall; costs from 1 to 5; from 2,0 to 1,2"
    );
}

#[test]
fn a_bad_maze_is_refused_with_the_rule_that_settles_it() {
    let wide = format!("SG{}", ".".repeat(1023));
    let costly = format!("[S,G{}]", ",1000000".repeat(41));
    for (text, rules, expected) in [
        ("", &[][..], "empty"),
        ("0 1\n0 0", &[], "`start=X,Y`"),
        ("S.G\nS..", &[], "line 2, column 1: this is a second start"),
        ("S075\n777G", &[], "`wall=0`"),
        ("2,1,0\n0,0,3", &[], "`start=2` and `goal=3`"),
        (
            "1 1\n0 1",
            &[("start", "corner"), ("goal", "corner")],
            "the zeros or the ones",
        ),
        ("S 1 1\n1 0 1\n1 1 G", &[], "the zeros or the ones"),
        ("S,1,0\n2,2,G", &[], "`wall=1` if the ones are"),
        ("S,1,0,5\n9,1,5,G", &[], "0 could mean a wall or floor"),
        (
            "S.#.G\n..#..\n\n8",
            &[],
            "line 4, column 1: this line has only numbers",
        ),
        (
            "  S\n+  +--+\n|     |\n+--+  +\n    G",
            &[],
            "`measure=characters`",
        ),
        ("S?G", &[], "column 2: unknown character `?`"),
        ("SEE\nEE#", &[], "unknown character `E`"),
        (
            "S..\n.,.\n..G",
            &[],
            "line 2, column 2: unknown character `,`",
        ),
        (
            "S 0 0\n0 1\n0 0 G",
            &[],
            "line 2, column 1: this row has 2 cells",
        ),
        (
            "7 7\n#######\n#S   G#\n#######",
            &[],
            "looks like the map's size",
        ),
        ("+--+--+\n|S | G|\n+--+-+", &[], "`measure=characters`"),
        ("[S, -5, G]", &[], "a cost must be"),
        ("S#G", &[("start", "1,0")], "is in a wall"),
        ("S#G", &[("goal", "0,2")], "off this map of 3 x 1"),
        ("S#G", &[("goal", "there")], "must be X,Y"),
        (&wide, &[], "past the limit"),
        (&costly, &[], "add up to more"),
        ("type octile\nheight 2\nwidth 2\nmap\n..", &[], "has 1 rows"),
    ] {
        let error = refusal::<Maze>(text, rules);
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn each_choice_of_the_legend_gives_its_meaning() {
    let map = "QYZ\nZZK";
    let mut rules = Settings::new(Maze::rules());
    // The second choice for `Y` replaces the first.
    for (symbol, meaning) in [
        ("Y", "goal"),
        ("Y", "wall"),
        ("Q", "start"),
        ("Z", "floor"),
        ("K", "goal"),
    ] {
        let entry = Maze::legend(map, &rules)
            .into_iter()
            .find(|entry| entry.symbol == symbol);
        let choice = entry
            .unwrap()
            .choices
            .into_iter()
            .find(|choice| choice.0 == meaning);
        rules = rules.with(choice.unwrap().1).unwrap();
    }
    let maze = Maze::load(map, &rules, &mut Dice::new(0)).unwrap();
    assert_eq!(
        maze.map(&crate::model::Game::start(&maze)).unwrap(),
        "S#.\n..G"
    );
}

/// A maze of `#`, `.`, `S` and `G`, with a wall round it and a path along its top and right.
fn random_rows(dice: &mut Dice) -> Vec<Vec<char>> {
    let (width, height) = (5 + dice.below(6) as usize, 5 + dice.below(5) as usize);
    let mut rows = vec![vec!['#'; width]; height];
    for (x, y) in iproduct!(1..width - 1, 1..height - 1) {
        rows[y][x] = if y == 1 || x == width - 2 {
            '.'
        } else {
            dice.pick(&['#', '.'])
        };
    }
    rows[1][1] = 'S';
    rows[height - 2][width - 2] = 'G';
    rows
}

/// What people and programs put round a map.
fn wrapped(text: String, rows: usize, dice: &mut Dice) -> String {
    let text = match dice.below(4) {
        0 if !text.contains('[') => format!("{rows}\n{text}"),
        1 => format!("Puzzle number 7\n\n{text}"),
        2 => format!("```text\n{text}\n```"),
        _ => text,
    };
    text.replace('\n', dice.pick(&["\n", "\r\n"]))
}

#[test]
fn a_random_maze_in_any_convention_is_the_same_maze_or_has_a_remedy_that_makes_it_so() {
    let (mut unaided, mut remedied) = (0, 0);
    for seed in 0..1500 {
        let dice = &mut Dice::new(seed);
        let rows = random_rows(dice);
        let terrain = [
            "#.", "# ", "X.", "% ", "█ ", "* ", "10", "01", "0 ", "1 ", "#0", "HO", "🧱⬜",
        ];
        let (wall, floor) = dice.pick(&terrain).chars().collect_tuple().unwrap();
        let (start, goal) = dice
            .pick(&["SG", "AB", "SE", "PG", "23", "QK"])
            .chars()
            .collect_tuple()
            .unwrap();
        let symbol = |letter: &char| [wall, floor, start, goal]["#.SG".find(*letter).unwrap()];
        let layout = dice.below(7);
        let line = |row: &Vec<char>| {
            let mut symbols = row.iter().map(symbol);
            match layout {
                0..=4 => symbols.join(["", " ", ",", ";", "\t"][layout as usize]),
                5 => format!(
                    "[{}],",
                    symbols.map(|symbol| format!("'{symbol}'")).join(", ")
                ),
                _ => format!("\"{}\",", String::from_iter(symbols)),
            }
        };
        let text = wrapped(rows.iter().map(line).join("\n"), rows.len(), dice);
        let truth = [
            ("wall", wall),
            ("floor", floor),
            ("start", start),
            ("goal", goal),
        ];
        let truth = truth.map(|(rule, symbol)| (rule, symbol.to_string()));

        // The user follows whichever part of each message is true of their maze.
        let mut rules = Vec::new();
        let read = loop {
            let message = match plain(&text, &rules) {
                Ok(read) => break read,
                Err(message) => message,
            };
            let is_asked = |(rule, symbol): &&(&str, String)| {
                message.contains(&format!("`{rule}={symbol}`"))
                    || message.contains(&format!("unknown character `{symbol}`"))
                    || message.contains(&format!("`{rule}` to the character"))
            };
            let asked = truth
                .iter()
                .filter(is_asked)
                .map(|(rule, symbol)| (*rule, &**symbol));
            let new = asked.filter(|rule| !rules.contains(rule)).collect_vec();
            assert!(!new.is_empty(), "seed {seed}: {message}\n{text}");
            rules.extend(new);
        };
        let expected = rows.iter().map(String::from_iter).join("\n");
        assert_eq!(read, expected, "seed {seed} {rules:?}\n{text}");
        *if rules.is_empty() {
            &mut unaided
        } else {
            &mut remedied
        } += 1;
    }
    assert!(unaided > 600 && remedied > 300, "{unaided} and {remedied}");
}

#[test]
fn random_walls_between_cells_read_back_in_every_style() {
    for seed in 0..400 {
        let dice = &mut Dice::new(seed);
        let (width, height) = (2 + dice.below(6) as usize, 2 + dice.below(5) as usize);
        let walls =
            iproduct!(0..height, 0..width).map(|_| [dice.below(2) == 0, dice.below(2) == 0]);
        let mut walls = walls.collect_vec();
        walls[0] = [false, true];
        let draw = |post: &str, inside: usize| {
            let mut lines = vec![format!("{post}{}", "-".repeat(inside)).repeat(width) + post];
            for (y, row) in walls.chunks(width).enumerate() {
                let (mut cells, mut below) = ("|".to_owned(), post.to_owned());
                for (x, &[right, under]) in row.iter().enumerate() {
                    let (is_right, is_bottom) = (x + 1 == width, y + 1 == height);
                    let mark = if x + y == 0 {
                        "S"
                    } else if is_right && is_bottom {
                        "G"
                    } else {
                        ""
                    };
                    cells += &format!(
                        "{mark:^inside$}{}",
                        if right || is_right { '|' } else { ' ' }
                    );
                    below += &(if under || is_bottom { "-" } else { " " }.repeat(inside) + post);
                }
                lines.extend([cells, below]);
            }
            lines.join("\n")
        };
        let text = wrapped(
            draw(dice.pick(&["+", "o"]), 1 + dice.below(4) as usize),
            height,
            dice,
        );
        assert_eq!(
            plain(&text, &[]),
            Ok(format!("measure=cells\n{}", draw("+", 1))),
            "seed {seed}\n{text}"
        );
    }
}
