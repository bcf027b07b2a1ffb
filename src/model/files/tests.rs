use std::fs;
use std::path::Path;

use super::{FolderKind, Gate, Kind, head, names_in};

const NOTE: Kind = Kind {
    name: "a note",
    recognises: |path| head(path, 4) == b"note",
};

const NOTES: FolderKind = FolderKind {
    file: Kind {
        name: "a note",
        recognises: |_| false,
    },
    manifest: Some("notes.txt"),
    earlier_files: |_| Vec::new(),
};

fn refusal(gate: &Gate, path: &Path) -> String {
    gate.file(path, NOTE).err().unwrap().message
}

#[cfg(unix)]
#[test]
fn an_input_is_kept_under_every_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("input"), "note").unwrap();
    fs::create_dir(path("inner")).unwrap();
    fs::hard_link(path("input"), path("hard")).unwrap();
    std::os::unix::fs::symlink("../input", path("inner/soft")).unwrap();
    for name in ["input", "inner/../input", "hard", "inner/soft"] {
        let gate = Gate::new([path("input")], true);
        assert!(refusal(&gate, &path(name)).contains("an input"), "{name}");
    }
}

#[test]
fn a_file_that_appears_during_the_work_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    let output = Gate::new([], false).file(&path, NOTE).unwrap();
    fs::write(&path, "essay").unwrap();
    assert!(output.write("note").is_err());
    assert_eq!(fs::read(&path).unwrap(), b"essay");
}

#[test]
fn two_outputs_never_share_a_file_and_a_locked_file_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let gate = Gate::new([], true);
    let output = gate.file(&folder.path().join("out"), NOTE).unwrap();
    assert!(refusal(&gate, &folder.path().join("./out")).contains("two outputs"));
    let _writer = output.open_to_continue().unwrap();
    assert!(refusal(&Gate::new([], true), output.path()).contains("another command"));
}

#[test]
fn a_folder_holds_one_result_and_keeps_what_the_user_added_or_edited() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let write = |names: &[&str], is_finished: bool| {
        let mut output = Gate::new([], false).folder(folder.path(), NOTES, names)?;
        for name in names {
            output.write(name, names.concat())?;
        }
        if is_finished { output.finish() } else { Ok(()) }
    };
    write(&["both", "edited", "inner/stale"], true).unwrap();
    fs::write(path("edited"), "mine").unwrap();
    fs::copy(path("both"), path("copy")).unwrap();
    write(&["both", "interrupted"], false).unwrap();
    write(&["both"], true).unwrap();
    let kept = [".mazemind", "both", "copy", "edited"];
    assert_eq!(names_in(folder.path()), kept);
    assert!(write(&["both", "edited"], true).is_err());
    assert!(write(&["../outside"], true).is_err());
    assert_eq!(fs::read(path("both")).unwrap(), b"both");
}
