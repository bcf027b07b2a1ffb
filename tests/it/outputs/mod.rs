//! No output replaces an input or a file that Mazemind did not write.

mod every_option;
mod kinds;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::sandbox::{Sandbox, source};

/// The empty board's exact score, which leaves `book` nothing to search.
const PROOF: &str = "1010101010101 1 1 5\n";

/// A folder with an input of every kind.
fn workspace() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["level", "preset"] {
        let sample = source(&format!("tests/formats/{name}-1.ron"));
        std::fs::copy(sample, sandbox.path(&format!("{name}.ron"))).unwrap();
    }
    sandbox.write("bot.py", "import helper\n");
    sandbox.write("helper.py", "DEPTH = 1\n");
    sandbox.write("data.txt", "1 2 3\n");
    sandbox.write("proofs.txt", PROOF);
    sandbox.write(
        "lesson.ron",
        r##"Lesson(version: 1, title: "T", scenes: [(title: "One", show: ["#game=tree"])])"##,
    );
    std::fs::create_dir_all(sandbox.path("class/ada")).unwrap();
    std::fs::copy(source("examples/bot.py"), sandbox.path("class/ada/bot.py")).unwrap();
    sandbox.write(
        "coursework.ron",
        r#"(game: "pacman", levels: ["level.ron"], seeds: (0, 1), max_ticks: 1)"#,
    );
    sandbox.run("run pacman --level level.ron --max-ticks 2 --save run.ron");
    sandbox.write("other.ron", sandbox.read("run.ron"));
    sandbox.run("run tree --save tree.ron");
    sandbox.run(
        "sweep pacman --level level.ron --preset preset.ron --max-ticks 2 --csv rows.csv \
         --save-study study.ron",
    );
    sandbox
}

/// Every file under `folder`, with its contents.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(contents(&path));
        } else {
            files.insert(path.clone(), std::fs::read(path).unwrap());
        }
    }
    files
}

/// Asserts that the command is refused before it has printed or changed anything.
#[track_caller]
fn refuses_first(sandbox: &Sandbox, command: &str, expected: &str) {
    let before = contents(&sandbox.path(""));
    let output = sandbox.command(command).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{command}: {said}");
    assert!(said.contains(expected), "{command}: {said}");
    assert!(output.stdout.is_empty(), "{command} did its work first");
    let mut after = contents(&sandbox.path(""));
    // Python may have compiled a module, to learn the program's parameters.
    after.retain(|path, _| path.extension().is_none_or(|ending| ending != "pyc"));
    let is_unchanged = |(path, bytes)| before.get(path) == Some(bytes);
    assert!(after.iter().all(is_unchanged), "{command} changed a file");
    assert!(before.keys().all(|path| path.exists()), "{command}");
}
