//! Connect Four and its exact solver, from the command line.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::sandbox::Sandbox;

#[test]
fn solve_echoes_each_position_with_its_score_however_the_file_was_saved() {
    let sandbox = Sandbox::new();
    let text = "\u{feff}\r\n4455 99 \r\n44556,0\r\n\r\n112233";
    sandbox.write("utf-8.txt", text);
    sandbox.write(
        "utf-16.txt",
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    sandbox.write("old-mac.txt", text.replace('\n', ""));
    for file in ["utf-8.txt", "utf-16.txt", "old-mac.txt"] {
        assert_eq!(
            sandbox.run(&format!("solve Connect-Four {file}")),
            "4455 18\n44556 -18\n112233 18\n"
        );
    }
}

#[test]
fn solve_answers_a_line_before_the_next_arrives() {
    let sandbox = Sandbox::new();
    let mut child = sandbox
        .command("solve connect-four -")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for (moves, answer) in [("4455\n", "4455 18"), ("44556\n", "44556 -18")] {
        input.write_all(moves.as_bytes()).unwrap();
        assert_eq!(output.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn solve_refuses_an_empty_input_and_says_how_it_read_a_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.txt", "\n");
    for game in ["connect-four", "puzzle"] {
        sandbox.refuses(
            &format!("solve {game} empty.txt"),
            "empty.txt: there is no position",
        );
    }
    sandbox.write(
        "drawn.txt",
        ".......\n".repeat(4) + "OOO....\nXXX....\nX to move",
    );
    let (printed, said) = sandbox.both("solve connect-four drawn.txt");
    assert!(printed.ends_with(" 18\n"), "{printed}");
    assert!(
        said.contains("3 red (`X`) and 3 yellow (`O`); red moves"),
        "{said}"
    );
}

#[test]
fn solve_places_a_bad_line() {
    let sandbox = Sandbox::new();
    let long = "4".repeat(5000);
    let cases = [
        ("4485", "2:3: `8` is not a column"),
        (" 4444444", "2:8: column 4 is full"),
        ("1212121", "2:7: this move wins"),
        ("44 5 5", "2:6: a line holds"),
        (&long, "2:1: this line is longer"),
    ];
    for (line, expected) in cases {
        sandbox.write("bad.txt", format!("4455\r\n{line}\r\n"));
        sandbox.refuses("solve connect-four bad.txt", &format!("bad.txt:{expected}"));
    }
}

#[test]
fn the_outcome_is_for_whoever_moves_next_in_a_bare_move_string() {
    let sandbox = Sandbox::new();
    sandbox.write("lost.txt", "44556\n");
    let result =
        sandbox.json("run connect-four --level lost.txt --agent solver --opponent alphabeta");
    assert_eq!(
        (result["outcome"].as_str(), result["score"].as_i64()),
        (Some("loss"), Some(-18))
    );
}

#[test]
fn book_goes_on_from_an_edited_log_and_adds_to_it_on_a_new_line() {
    let sandbox = Sandbox::new();
    // The empty board's exact score, which leaves nothing to search.
    let edited = "\n  \n1010101010101 1 1 5";
    sandbox.write("proofs.txt", edited);
    sandbox.run("book book.bin --log proofs.txt --discs 0 --memory 1");
    assert!(sandbox.path("book.bin").exists());
    assert_eq!(sandbox.read("proofs.txt"), format!("{edited}\n"));
}
