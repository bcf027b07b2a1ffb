//! `grade`, and the class that its tests mark.

#[cfg(target_os = "linux")]
mod confinement;
mod downloads;
mod marks;
mod repeating;

use std::collections::BTreeMap;

use crate::rows::rows;
use crate::sandbox::{Sandbox, source};

/// Where there is no sandbox, the rest of a marking can still be tested.
const GRADE: &str = if cfg!(target_os = "linux") {
    "grade study.ron class --command 'python3 agent.py' --out out"
} else {
    TRUSTED
};
const TRUSTED: &str = "grade study.ron class --trusted --command 'python3 agent.py' --out out";
const SECRET_ROW: &str = "wAx.xew";

/// The files of an entry of this kind. `tests/agents/entry.py` has the kinds.
fn entry_files(sandbox: &Sandbox, kind: &str) -> [(&'static str, String); 3] {
    [
        (
            "agent.py",
            std::fs::read_to_string(source("tests/agents/entry.py")).unwrap(),
        ),
        ("kind", kind.to_owned()),
        ("outside", sandbox.path("").display().to_string()),
    ]
}

fn hand_in(sandbox: &Sandbox, name: &str, kind: &str) {
    let folder = sandbox.path("class").join(name);
    std::fs::create_dir_all(&folder).unwrap();
    if kind != "empty" {
        for (file, text) in entry_files(sandbox, kind) {
            std::fs::write(folder.join(file), text).unwrap();
        }
    }
}

/// Entries named after their kinds, and a study of two caves that are won by walking right.
fn class(kinds: &[&str], seeds: u32, more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for kind in kinds {
        hand_in(&sandbox, kind, kind);
    }
    let study = format!(
        r#"Study(version: 3, game: "cave", levels: ["open", "secret"], seeds: (0, {seeds}),
            maps: {{"open": "wwwww\nwAxew\nwwwww", "secret": "wwwwwww\n{SECRET_ROW}\nwwwwwww"}},
            rules: {{"quota": "1"}}, max_ticks: 6, {more})"#
    );
    sandbox.write("study.ron", study);
    sandbox
}

fn column(sandbox: &Sandbox, file: &str, name: &str) -> BTreeMap<String, String> {
    let rows = rows(sandbox, file).into_iter();
    rows.map(|row| (row["submission"].clone(), row[name].clone()))
        .collect()
}

fn marks(sandbox: &Sandbox) -> BTreeMap<String, String> {
    column(sandbox, "out/marks.csv", "mark")
}

/// All the text of the files in `folder`.
fn all_of(sandbox: &Sandbox, folder: &str) -> String {
    let files = sandbox.path(folder).read_dir().unwrap();
    files
        .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
        .collect()
}

/// Whether a process that an entry started is running. They name the test's folder.
#[cfg(target_os = "linux")]
fn has_descendant(sandbox: &Sandbox) -> bool {
    let folder = sandbox
        .path("")
        .components()
        .collect::<std::path::PathBuf>();
    let ending = format!("\0{}\0", folder.display());
    let mut processes = std::fs::read_dir("/proc").unwrap().flatten();
    processes.any(|process| {
        let arguments = std::fs::read(process.path().join("cmdline"));
        arguments.is_ok_and(|arguments| arguments.ends_with(ending.as_bytes()))
    })
}

#[cfg(target_os = "linux")]
fn assert_none_is_left(sandbox: &Sandbox) {
    crate::sandbox::wait_until("all that entries started has ended", || {
        !has_descendant(sandbox)
    });
}
