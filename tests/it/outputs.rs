//! Every output of every command, with its target an input, a stranger's file and an earlier output.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::sandbox::{Sandbox, source};

/// One output option.
struct Output {
    /// As `--help` shows it.
    option: &'static str,
    /// A command that writes to `{}`. Its first word is the command's name.
    command: &'static str,
    /// What `{}` stands for.
    target: &'static str,
    /// A file that the command then writes.
    file: &'static str,
    /// The files of [`workspace`] that the command reads.
    inputs: &'static [&'static str],
}

const fn file(
    option: &'static str,
    command: &'static str,
    file: &'static str,
    inputs: &'static [&'static str],
) -> Output {
    Output {
        option,
        command,
        target: file,
        file,
        inputs,
    }
}

/// An output that is the folder `out`, in which `written` is one of the files.
const fn folder(
    option: &'static str,
    command: &'static str,
    written: &'static str,
    inputs: &'static [&'static str],
) -> Output {
    Output {
        target: "out",
        ..file(option, command, written, inputs)
    }
}

const OF_STUDY: &[&str] = &["study.ron", "level.ron", "preset.ron"];

#[rustfmt::skip]
const OUTPUTS: &[Output] = &[
    file("--save", "run pacman --level level.ron --preset preset.ron --max-ticks 2 --save {}", "out.ron", &["level.ron", "preset.ron"]),
    file("--save", "run connect-four --max-ticks 1 --agent random --opponent 'exec:python3 bot.py --data=data.txt' --save {}", "out.ron", &["bot.py", "helper.py", "data.txt"]),
    file("--search-log", "run pacman --level level.ron --max-ticks 1 --search-log {}", "out.csv", &["level.ron"]),
    file("--save", "replay run.ron --from 1 --save {}", "out.ron", &["run.ron"]),
    file("--save", "replay rows.csv --row 1 --save {}", "out.ron", &["rows.csv", "level.ron"]),
    file("--save", "tune pacman --level level.ron --preset preset.ron --max-ticks 1 --games 64 --judge 2 --save {}", "out.ron", &["level.ron", "preset.ron"]),
    file("<OUT>", "export run.ron {} --width 120 --beside other.ron", "out.png", &["run.ron", "other.ron"]),
    file("<OUT>", "export run.ron {} --width 120", "out.svg", &["run.ron"]),
    file("<OUT>", "export run.ron {} --width 120 --ticks 0..1 --speed 9", "out.gif", &["run.ron"]),
    Output { file: "out-solution.svg", ..file("<OUT>", "export tree.ron {} --exercise value", "out.svg", &["tree.ron"]) },
    file("--csv", "sweep study.ron --csv {}", "out.csv", OF_STUDY),
    file("--save-study", "sweep study.ron --save-study {}", "out.ron", OF_STUDY),
    folder("--report", "sweep study.ron --report {}", "out/report.tex", OF_STUDY),
    folder("--report", "sweep study.ron --report {}", "out/summary.csv", &[]),
    folder("--report", "sweep study.ron --report {}", "out/index.html", &[]),
    folder("--report", "sweep study.ron --report {}", "out/games.csv", &["level.ron"]),
    folder("--save-worst", "sweep study.ron --save-worst {}", "out/01-preset.ron", OF_STUDY),
    folder("--out", "report rows.csv --out {}", "out/summary.csv", &["rows.csv"]),
    folder("--export", "lesson lesson.ron --size 320x180 --export {}", "out/01-one.png", &["lesson.ron"]),
    file("<OUT>", "book {} --log proofs.txt --discs 0 --memory 1", "out.bin", &[]),
    file("--log", "book book.bin --log {} --discs 0 --memory 1", "proofs.txt", &[]),
];

/// The arguments that may name a file, and only read it.
#[rustfmt::skip]
const INPUT_ARGUMENTS: &[&str] = &[
    "--beside", "--level", "--preset", "<CSV>", "<FILE.ron>", "<FILE>", "<GAME|FILE|LINK>",
    "<GAME|STUDY>", "<STUDY>", "<SUBMISSIONS>", "[NAME|FILE]",
];

/// The names of values that are no paths.
#[rustfmt::skip]
const PLAIN_VALUES: &[&str] = &[
    "A..B", "B", "COMMAND", "CUT", "D", "DISCS", "ENTRIES", "GAME", "I/N", "K1=V1,K2=V2", "KEY=V1,V2", "KEY=VALUE",
    "LIST", "MEMORY", "N", "NAME", "PX", "SECONDS", "SHELL", "TEXT", "TICK", "TOPIC", "WxH", "X",
];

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

impl Output {
    fn line(&self) -> String {
        self.command.replace("{}", self.target)
    }

    /// Removes what an earlier case wrote, and gives the path of the file.
    fn clear(&self, sandbox: &Sandbox) -> PathBuf {
        let _ = std::fs::remove_dir_all(sandbox.path("out"));
        let _ = std::fs::remove_file(sandbox.path(self.target));
        let _ = std::fs::remove_file(sandbox.path(self.file));
        std::fs::create_dir(sandbox.path("out")).unwrap();
        sandbox.path(self.file)
    }
}

#[test]
fn an_input_is_never_replaced() {
    let sandbox = workspace();
    for output in OUTPUTS {
        for input in output.inputs {
            let forced = format!("{} --force", output.line());
            if Path::new(input).extension() == Path::new(output.target).extension() {
                let itself = output.command.replace("{}", &format!("./{input}"));
                refuses_first(&sandbox, &itself, "is an input");
            }
            #[cfg(unix)]
            for link in [std::fs::hard_link, std::os::unix::fs::symlink] {
                let path = output.clear(&sandbox);
                link(sandbox.path(input), path).unwrap();
                refuses_first(&sandbox, &forced, "is an input");
            }
            output.clear(&sandbox);
        }
    }
}

#[test]
fn a_strangers_file_needs_force_and_an_earlier_output_does_not() {
    let sandbox = workspace();
    for output in OUTPUTS {
        let path = output.clear(&sandbox);
        std::fs::write(&path, "My essay").unwrap();
        sandbox.write("out/notes.txt", "My notes");
        refuses_first(&sandbox, &output.line(), "--force");
        // With an empty log, `book` would search for hours.
        if output.option == "--log" {
            sandbox.write(output.file, PROOF);
        }
        sandbox.run(&format!("{} --force", output.line()));
        assert_ne!(std::fs::read(&path).unwrap(), b"My essay");
        sandbox.run(&output.line());
        assert_eq!(sandbox.read("out/notes.txt"), "My notes");
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_work() {
    let sandbox = workspace();
    for output in OUTPUTS {
        let inside_a_file = format!("data.txt/{}", output.target);
        let command = output.command.replace("{}", &inside_a_file);
        refuses_first(&sandbox, &command, "data.txt/");
    }
    for command in [
        "run tree --save same --search-log ./same",
        "sweep study.ron --csv same --save-study out/../same --report out",
        "sweep study.ron --csv out/summary.csv --report out --force",
        "book same --log same",
    ] {
        refuses_first(&sandbox, command, "two outputs");
    }
}

#[test]
fn the_table_has_every_output_of_every_command() {
    let sandbox = Sandbox::new();
    let help = sandbox.run("--help");
    let listing = help.split_once("Commands:\n").unwrap().1;
    let lines = listing.lines().take_while(|line| !line.is_empty());
    let commands = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let mut found = BTreeSet::new();
    for command in commands.filter(|name| !["", "help", "grade"].contains(name)) {
        let help = sandbox.run(&format!("{command} -h"));
        for line in help.lines() {
            // An argument's line is indented by 2 or 6, and its help by more.
            let indent = line.len() - line.trim_start().len();
            let usage = line.trim_start().split("  ").next().unwrap();
            let usage = usage.strip_suffix("...").unwrap_or(usage);
            let (argument, value) = usage.split_once(' ').unwrap_or((usage, usage));
            if indent <= 6
                && argument.starts_with(['-', '<', '['])
                && value.starts_with(['<', '['])
                && !PLAIN_VALUES.contains(&value.trim_matches(['<', '>', '[', ']']))
                && !INPUT_ARGUMENTS.contains(&argument)
            {
                found.insert(format!("{command} {argument}"));
            }
        }
    }
    let name = |output: &Output| {
        let command = output.command.split(' ').next().unwrap();
        format!("{command} {}", output.option)
    };
    assert_eq!(found, OUTPUTS.iter().map(name).collect());
}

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
    for command in [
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
    sandbox.run("report rows.csv --out report");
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
        "export/mp4.rs",
        "external",
        "lab/grade",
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
