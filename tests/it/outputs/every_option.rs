//! Every output of every command, with its target an input, a stranger's file and an earlier output.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{PROOF, refuses_first, workspace};
use crate::sandbox::Sandbox;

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
const GRADE: &str = "grade coursework.ron class --trusted --command 'python3 bot.py' --out {}";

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
    folder("--out", GRADE, "out/marks.csv", &["coursework.ron", "level.ron", "class/ada/bot.py"]),
    folder("--out", GRADE, "out/index.html", &[]),
    file("<OUT>", "book {} --log proofs.txt --discs 0 --memory 1", "out.bin", &[]),
    file("--log", "book book.bin --log {} --discs 0 --memory 1", "proofs.txt", &[]),
];

/// The arguments that may name a file, and only read it.
#[rustfmt::skip]
const INPUT_ARGUMENTS: &[&str] = &["[GAME|FILE]", 
    "--allow-read", "--beside", "--level", "--preset", "<CSV>", "<FILE.ron>", "<FILE>", "<GAME|FILE|LINK>",
    "<GAME|STUDY>", "<STUDY>", "<SUBMISSIONS>", "[NAME|FILE]",
];

/// The names of values that are no paths.
#[rustfmt::skip]
const PLAIN_VALUES: &[&str] = &[
    "A..B", "B", "COMMAND", "CUT", "D", "DISCS", "ENTRIES", "GAME", "I/N", "K1=V1,K2=V2", "KEY=V1,V2", "KEY=VALUE",
    "LIST", "MEMORY", "MIB", "N", "NAME", "PX", "SECONDS", "SHELL", "TEXT", "TICK", "TOPIC", "WxH", "X",
    "X,Y",
];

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
    for command in commands.filter(|name| !["", "help"].contains(name)) {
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
