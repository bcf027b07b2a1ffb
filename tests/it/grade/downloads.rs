//! From a learning platform's download to its upload.

use std::io::{Cursor, Read, Write};

use itertools::Itertools;
use zip::write::SimpleFileOptions;

use super::*;
use crate::sandbox::succeeded;

type Files = Vec<(String, Vec<u8>)>;

fn zipped(files: Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(&contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn unzipped(zip: Vec<u8>) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    let mut files = BTreeMap::new();
    for index in 0..zip.len() {
        let mut file = zip.by_index(index).unwrap();
        let contents = files.entry(file.name().to_owned()).or_default();
        file.read_to_end(contents).unwrap();
    }
    files
}

fn upload(sandbox: &Sandbox, name: &str) -> BTreeMap<String, Vec<u8>> {
    unzipped(std::fs::read(sandbox.path(&format!("out/upload/{name}"))).unwrap())
}

/// An entry's files, each under the name that `rename` gives it.
fn named(sandbox: &Sandbox, kind: &str, rename: impl Fn(&str) -> String) -> Files {
    let files = entry_files(sandbox, kind).into_iter();
    files
        .map(|(name, text)| (rename(name), text.into_bytes()))
        .collect()
}

fn under(sandbox: &Sandbox, kind: &str, prefix: &str) -> Files {
    named(sandbox, kind, |name| format!("{prefix}{name}"))
}

fn file(name: &str, contents: impl Into<Vec<u8>>) -> Files {
    vec![(name.to_owned(), contents.into())]
}

/// Marks a zip of these files, and gives what was said.
fn mark_zip(sandbox: &Sandbox, files: &[Files]) -> String {
    sandbox.write("download.zip", zipped(files.concat()));
    sandbox.both(&GRADE.replace(" class ", " download.zip ")).1
}

fn lines(sandbox: &Sandbox, file: &str, columns: &[&str]) -> Vec<String> {
    let rows = rows(sandbox, file).into_iter();
    rows.map(|row| columns.iter().map(|column| &row[*column]).join("|"))
        .collect()
}

#[test]
fn moodles_zip_comes_back_as_a_worksheet_and_a_zip_of_the_same_folders() {
    let sandbox = class(&[], 1, "");
    let folder = |student: &str| format!("{student}_assignsubmission_file/");
    let inner = zipped(
        [
            under(&sandbox, "good", "my project\\src\\"),
            file("__MACOSX/agent.py", ""),
        ]
        .concat(),
    );
    let renamed = |name: &str| folder("Student C_13") + &name.replace("agent.py", "Agent (1).py");
    let said = mark_zip(
        &sandbox,
        &[
            under(&sandbox, "good", &folder("Élève A_11")),
            file(
                "Élève A_11_assignsubmission_onlinetext/onlinetext.html",
                "Sorry",
            ),
            file(
                &(folder("Student B_12") + "work.zip"),
                zipped(file("again.ZIP", inner)),
            ),
            named(&sandbox, "good", renamed),
            under(&sandbox, "lost", "Student D_14_assignsubmission_file_"),
            under(&sandbox, "good", &(folder("Student E_15") + "v1/")),
            under(&sandbox, "good", &(folder("Student E_15") + "v2/")),
            file(&(folder("Student F_16") + "work.zip"), "not a zip"),
            file(&(folder("Student G_17") + "essay.pdf"), ""),
            file(
                &(folder("Student H_18") + "up.zip"),
                zipped(file("../../agent.py", "")),
            ),
        ],
    );
    let (before_games, _) = said.split_once("note: playing").unwrap();
    for expected in [
        "submissions: 8 from Moodle",
        "Student C: its program is Agent (1).py",
        "cannot start: Student E: any of these could be its program",
        "cannot start: Student F: `work.zip` cannot be unpacked",
        "its files are `essay.pdf`",
        "`../../agent.py` would lie outside its folder",
    ] {
        assert!(before_games.contains(expected), "{expected}: {said}");
    }
    let expected = [
        "11|Élève A|100",
        "12|Student B|100",
        "13|Student C|100",
        "14|Student D|0",
        "15|Student E|0",
    ];
    let marks = lines(&sandbox, "out/marks.csv", &["id", "name", "mark"]);
    assert_eq!(marks.iter().sorted().take(5).collect_vec(), expected);

    let columns = ["Identifier", "Grade", "Last modified (grade)"];
    let worksheet = lines(&sandbox, "out/upload/moodle-grades.csv", &columns);
    assert!(worksheet.len() == 8 && worksheet.contains(&"Participant 11|100|".to_owned()));
    let feedback = upload(&sandbox, "moodle-feedback.zip");
    for student in ["Élève A_11", "Student D_14", "Student G_17"] {
        let page = folder(student) + "index.html";
        assert_eq!(
            feedback[&page],
            sandbox.read(&format!("out/feedback/{page}")).into_bytes()
        );
    }
}

#[test]
fn canvass_flat_files_come_back_as_a_gradebook_and_files_of_the_same_names() {
    let sandbox = class(&[], 1, "");
    let resubmitted = |name: &str| format!("bstudent_LATE_22_602_{}", name.replace(".py", "-2.py"));
    mark_zip(
        &sandbox,
        &[
            under(&sandbox, "lost", "astudent_21_601_"),
            named(&sandbox, "imports", resubmitted),
            file("bstudent_LATE_22_603_helper-1.py", ""),
            file(
                "cstudent_23_604_code.zip",
                zipped(under(&sandbox, "good", "code/")),
            ),
            file("dstudent_24_text.html", "Sorry"),
        ],
    );
    assert_eq!(
        sandbox.read("out/upload/canvas-grades.csv"),
        "Student,ID,Section,Mazemind\nastudent,21,,0\nbstudent,22,,100\ncstudent,23,,100\ndstudent,24,,0\n"
    );
    let mut feedback = upload(&sandbox, "canvas-feedback.zip");
    assert!(feedback["bstudent_LATE_22_602_agent-2.py"].starts_with(b"Mark: 100\n"));
    assert!(
        unzipped(feedback.remove("cstudent_23_604_code.zip").unwrap()).contains_key("index.html")
    );
}

#[test]
fn gradescopes_export_comes_back_as_an_autograder_that_gives_each_result() {
    let sandbox = class(&[], 1, "");
    let metadata = "---
submission_31:
  :submitters:
  - :name: Student A
    :sid: '007'
    :email: a@example.org
  - :name: \"\\xC9l\\xE8ve B\"
    :sid: 8
    :email: b@example.org
  :created_at: 2026-01-05 10:00:00.000000000 Z
  :results:
    output: |-
      submission_99:
submission_32:
  :submitters:
  - :name: Student C
    :sid:
    :email: c@example.org
";
    mark_zip(
        &sandbox,
        &[
            file("assignment_5_export/submission_metadata.yml", metadata),
            under(&sandbox, "good", "assignment_5_export/submission_31/"),
            under(&sandbox, "lost", "assignment_5_export/submission_32/"),
        ],
    );
    assert_eq!(
        lines(
            &sandbox,
            "out/marks.csv",
            &["submission", "id", "name", "mark"]
        ),
        [
            "submission_31|007; 8|Student A; Élève B|100",
            "submission_32||Student C|0"
        ]
    );
    assert_eq!(rows(&sandbox, "out/upload/gradescope-grades.csv").len(), 3);

    for folder in ["source/results", "results"] {
        std::fs::create_dir_all(sandbox.path(folder)).unwrap();
    }
    for (name, contents) in upload(&sandbox, "gradescope-autograder.zip") {
        sandbox.write(&format!("source/{name}"), contents);
    }
    assert!(sandbox.path("source/setup.sh").exists());
    sandbox.write("submission_metadata.json", r#"{"id": 31}"#);
    succeeded(&mut sandbox.program("python3", "source/run_autograder"));
    let result: serde_json::Value =
        serde_json::from_str(&sandbox.read("results/results.json")).unwrap();
    assert_eq!(result["score"], 100.0);
    assert!(
        result["output"]
            .as_str()
            .unwrap()
            .contains("It won 2 of its 2 games")
    );
}

#[test]
fn a_zipped_class_a_zip_for_each_student_and_one_nested_entry_are_all_read() {
    let sandbox = class(&[], 1, "");
    let each = [
        under(&sandbox, "good", "class/a/"),
        file("class/b.zip", zipped(under(&sandbox, "lost", ""))),
    ];
    mark_zip(&sandbox, &each);
    assert_eq!(
        lines(&sandbox, "out/marks.csv", &["submission", "mark"]),
        ["a|100", "b|0"]
    );
    assert!(
        !sandbox.read("out/marks.csv").contains("name") && !sandbox.path("out/upload").exists()
    );

    hand_in(&sandbox, "only/project/src", "good");
    sandbox.run(GRADE);
    assert_eq!(
        lines(&sandbox, "out/marks.csv", &["submission", "mark"]),
        ["only|100"]
    );
}

#[test]
fn a_class_inside_another_folder_is_read_wherever_its_programs_are() {
    let sandbox = class(&[], 1, "");
    for folder in ["class/a/agent", "class/b/project/src"] {
        hand_in(&sandbox, folder, "good");
    }
    for command in ["python3 agent.py", "python3 -m agent"] {
        sandbox.run(&GRADE.replace("python3 agent.py", command));
        assert_eq!(
            lines(&sandbox, "out/marks.csv", &["submission", "mark"]),
            ["a|100", "b|100"]
        );
    }
}

#[cfg(unix)]
#[test]
fn a_program_that_is_built_finds_each_source_once_under_its_own_name() {
    let sandbox = class(&[], 1, "");
    let source = |name: &str| name.replace("agent.py", "main.c");
    let resubmitted =
        |name: &str| format!("astudent_21_601_{}", source(name).replace(".c", "-1.c"));
    let nested = |name: &str| format!(". Single_7_assignsubmission_file/project/{}", source(name));
    let files = [
        named(&sandbox, "good", resubmitted),
        named(&sandbox, "good", nested),
    ];
    sandbox.write("download.zip", zipped(files.concat()));
    let build = r#"sh -c "test $(ls *.c | wc -l) = 1 && cat *.c > built && exec python3 built""#;
    let (_, said) = sandbox.both(&format!(
        "grade study.ron download.zip --command '{build}' --out out"
    ));
    assert!(said.contains("numbers are taken off main.c"), "{said}");
    assert_eq!(marks(&sandbox).into_values().collect_vec(), ["100", "100"]);
}

#[test]
fn an_entry_past_the_limit_cannot_start_and_the_others_are_marked() {
    let sandbox = class(&["good", "large"], 1, "");
    let file = std::fs::File::create(sandbox.path("class/large/weights")).unwrap();
    file.set_len(513 << 20).unwrap();
    let (_, said) = sandbox.both(GRADE);
    assert!(
        said.contains("cannot start: large: unpacked, it is past the limit of 512 MiB"),
        "{said}"
    );
    assert_eq!(marks(&sandbox).into_values().collect_vec(), ["100", "0"]);
    sandbox.refuses(
        &GRADE.replace(" class ", " study.ron "),
        "cannot be unpacked",
    );
}
