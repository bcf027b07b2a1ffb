//! How each kind of output is recognised, and what an earlier one keeps.

use std::collections::BTreeSet;

use super::{contents, refuses_first, workspace};
use crate::sandbox::{Sandbox, source};

#[test]
fn a_file_of_another_kind_or_another_author_is_a_strangers() {
    let sandbox = workspace();
    sandbox.write("commented.ron", sandbox.read("study.ron") + "// My notes\n");
    sandbox.write(
        "drawing.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#,
    );
    let mut photograph = resvg::tiny_skia::Pixmap::new(8, 8).unwrap();
    photograph.data_mut().fill(99);
    sandbox.write("photograph.png", photograph.encode_png().unwrap());
    let mut encoder = gif::Encoder::new(Vec::new(), 1, 1, &[255; 768]).unwrap();
    encoder.set_repeat(gif::Repeat::Infinite).unwrap();
    let frame = gif::Frame::from_indexed_pixels(1, 1, [0], None);
    encoder.write_frame(&frame).unwrap();
    sandbox.write("cat.gif", encoder.into_inner().unwrap());
    sandbox.run("export tree.ron edited.svg");
    sandbox.write(
        "edited.svg",
        sandbox.read("edited.svg").replace("MAX", "Me"),
    );
    sandbox.run("run tree --search-log worked.csv");
    sandbox.write(
        "worked.csv",
        sandbox.read("worked.csv").replacen('\n', ",my f\n", 1),
    );
    for command in [
        "export tree.ron edited.svg",
        "run tree --search-log worked.csv",
        "run tree --save level.ron",
        "run tree --save rows.csv",
        "run tree --search-log rows.csv",
        "sweep tree --save-study preset.ron",
        "sweep tree --save-study commented.ron",
        "export run.ron drawing.svg",
        "export run.ron photograph.png",
        "export run.ron cat.gif",
    ] {
        refuses_first(&sandbox, command, "--force");
    }
}

#[test]
fn what_release_0_1_1_wrote_is_an_earlier_output() {
    let sandbox = workspace();
    let samples = source("tests/formats/outputs-0.1.1");
    std::fs::create_dir(sandbox.path("report")).unwrap();
    for (path, bytes) in contents(&samples) {
        let name = path.strip_prefix(&samples).unwrap();
        sandbox.write(name.to_str().unwrap(), bytes);
    }
    for extension in ["gif", "png", "svg"] {
        sandbox.run(&format!(
            "export tree.ron tree.{extension} --width 120 --speed 99"
        ));
    }
    sandbox.write("report/summary.md", "My essay");
    refuses_first(&sandbox, "report rows.csv --out report", "summary.md");
    std::fs::remove_file(sandbox.path("report/summary.md")).unwrap();
    let discussed = sandbox.read("report/report.tex") + "My discussion\n";
    sandbox.write("report/report.tex", &discussed);
    let (_, said) = sandbox.both("report rows.csv --out report");
    assert!(said.contains("its files are copied to"), "{said}");
    let copies = contents(&sandbox.path("report/.mazemind"));
    assert!(copies.values().any(|copy| copy == discussed.as_bytes()));
    sandbox.run("report rows.csv --out fresh");
    assert_eq!(names(&sandbox, "report"), names(&sandbox, "fresh"));
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_video_is_ours_until_it_is_encoded_again() {
    let sandbox = workspace();
    let export = |name| format!("export run.ron {name} --width 120 --hold 0");
    sandbox.run(&export("ours.mp4"));
    sandbox.run(&export("ours.mp4"));
    crate::sandbox::succeeded(&mut sandbox.program("ffmpeg", "-i ours.mp4 -t 1 cut.mp4"));
    refuses_first(&sandbox, &export("cut.mp4"), "--force");
}

fn names(sandbox: &Sandbox, folder: &str) -> BTreeSet<String> {
    let entries = sandbox.path(folder).read_dir().unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.collect()
}

#[test]
fn a_folder_holds_one_result_and_the_users_copies() {
    let sandbox = workspace();
    let scenes = sandbox.read("lesson.ron").replace("One", "Two");
    sandbox.write("second.ron", scenes);
    let sweeps = |option: &str| {
        ["depth=1,2", "greed=1"].map(|vary| format!("sweep study.ron --vary {vary} {option}"))
    };
    let lessons =
        ["lesson", "second"].map(|name| format!("lesson {name}.ron --size 320x180 --export"));
    for (folder, [first, second], copied) in [
        ("report", sweeps("--report"), "summary.csv"),
        ("worst", sweeps("--save-worst"), "02-preset-depth-2.ron"),
        ("slides", lessons, "01-one.png"),
    ] {
        sandbox.run(&format!("{first} {folder}"));
        let copy = format!("03-{copied}");
        let path = |name: &str| sandbox.path(folder).join(name);
        std::fs::copy(path(copied), path(&copy)).unwrap();
        sandbox.run(&format!("{second} {folder}"));
        sandbox.run(&format!("{second} fresh-{folder}"));
        let mut expected = names(&sandbox, &format!("fresh-{folder}"));
        expected.insert(copy);
        assert_eq!(names(&sandbox, folder), expected);
    }
}

#[test]
fn a_report_loses_no_rows_and_no_edit() {
    let sandbox = workspace();
    let rows = sandbox.read("rows.csv");
    sandbox.run("sweep study.ron --csv own/games.csv --report own");
    sandbox.run("sweep study.ron --csv own/games.csv --report own");
    sandbox.run("report own/games.csv --out own");
    assert_eq!(sandbox.read("own/games.csv"), rows);
    refuses_first(&sandbox, "sweep tree --report own", "games.csv");
    refuses_first(
        &sandbox,
        "sweep tree --csv rows.csv --force",
        "different sweep",
    );

    sandbox.run("sweep study.ron --report out");
    assert!(
        !sandbox
            .both("sweep study.ron --report out")
            .1
            .contains("kept in")
    );
    sandbox.run("report out/games.csv --out out");
    let (_, said) = sandbox.both("sweep tree --report out");
    let copy = said.split_once("kept in ").unwrap().1.lines().next();
    assert_eq!(sandbox.read(copy.unwrap()), rows);

    sandbox.write(
        "out/report.tex",
        sandbox.read("out/report.tex") + "% My notes\n",
    );
    refuses_first(&sandbox, "sweep tree --report out", "report.tex");
    #[cfg(unix)]
    {
        let writer = std::fs::File::open(sandbox.path("out/games.csv")).unwrap();
        writer.lock().unwrap();
        refuses_first(&sandbox, "sweep tree --report out --force", "is writing");
    }
}

#[test]
fn saving_a_study_keeps_the_marking_that_its_file_has() {
    let sandbox = Sandbox::new();
    let marked = std::fs::read_to_string(source("tests/formats/study-3.ron")).unwrap();
    let marking = marked.split_once("marking:").unwrap().1;
    sandbox.write("s.ron", &marked);
    for force in ["", "--force"] {
        sandbox.run(&format!("sweep tree --save-study s.ron {force}"));
        let saved = sandbox.read("s.ron");
        assert!(
            saved.contains("\"tree\"") && saved.ends_with(marking),
            "{saved}"
        );
    }
    sandbox.write("other.ron", r#"(game: "tree", marking: (mark: "wins"))"#);
    refuses_first(&sandbox, "sweep other.ron --save-study s.ron", "marking");
}

#[test]
fn only_mazeminds_own_files_are_written_without_the_gate() {
    let may_write = [
        "model/files",
        "games/puzzle/patterns/store.rs",
        "platform/desktop/settings.rs",
        "share/export/ffmpeg.rs",
        "run/programs",
        "lab/grade",
        // In a browser a file is a download, which replaces nothing.
        "gui/app/page.rs",
    ];
    let calls = [
        "files::write",
        "fs::write",
        "fs::copy",
        "fs::rename",
        "File::create",
        "File::options",
        "OpenOptions",
    ];
    for (path, bytes) in contents(&source("src")) {
        let name = path.strip_prefix(source("src")).unwrap();
        let is_test = name
            .iter()
            .any(|part| part == "tests" || part == "tests.rs");
        let text = String::from_utf8_lossy(&bytes);
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let writes = calls.iter().any(|call| code.contains(call));
        let is_allowed = may_write.iter().any(|allowed| name.starts_with(allowed));
        assert!(
            !writes || is_test || is_allowed,
            "{name:?} should write through the gate"
        );
    }
}
