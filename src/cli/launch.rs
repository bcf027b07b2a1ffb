//! Reading the arguments, and handing over to the command that they name.

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use super::signals::handle_signals;
use super::terminal::{Done, tell};
use super::{
    bench, book, check, export, grade, lesson, list, replay, report, run, solve, sweep, tree, tune,
    watch,
};
use crate::Catalog;

const EXAMPLES: &str = "\
Examples:
  mazemind                                      open the window, with a cave playing
  mazemind watch pacman --set depth=6           watch a game of your choice
  mazemind lesson a-star                        present a lesson with Page Down
  mazemind run cave --seed 3 --save cave.ron    play without a window and keep the run
  mazemind export cave.ron cave.gif --overlay   turn the run into a GIF
  mazemind sweep pacman --vary depth=6,8,10     compare settings
  mazemind list cave                            see a game's levels, agents and parameters";

/// Watch, tune and test search agents.
#[derive(Parser)]
#[command(name = "mazemind", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Watch(watch::Arguments),
    Lesson(lesson::Arguments),
    Run(run::Arguments),
    Replay(replay::Arguments),
    Export(export::Arguments),
    Sweep(sweep::Arguments),
    Report(report::Arguments),
    Tune(tune::Arguments),
    Grade(grade::Arguments),
    Solve(solve::Arguments),
    Book(book::Arguments),
    Tree(tree::Arguments),
    Check(check::Arguments),
    List(list::Arguments),
    Bench(bench::Arguments),
    /// Print a shell's completion script.
    #[command(after_help = "Example:\n  mazemind completions bash > \
            ~/.local/share/bash-completion/completions/mazemind")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the whole program, window and commands, on the process's arguments.
pub fn launch(catalog: Catalog) -> ExitCode {
    ExitCode::from(launch_with(catalog, std::env::args_os()))
}

/// As [`launch`], on `words`, of which the first is the program's name. Gives the exit status.
pub fn launch_with(catalog: Catalog, words: impl IntoIterator<Item = OsString>) -> u8 {
    handle_signals();
    let out = &mut io::stdout();
    let done = match Arguments::parse_from(words).command {
        None => watch::open_window(catalog, None, false),
        Some(Command::Lesson(arguments)) => arguments.run(catalog, out),
        Some(Command::Watch(arguments)) => arguments.run(catalog),
        Some(Command::Run(arguments)) => arguments.run(&catalog, out),
        Some(Command::Replay(arguments)) => arguments.run(catalog, out),
        Some(Command::Export(arguments)) => arguments.run(&catalog),
        Some(Command::Sweep(arguments)) => arguments.run(&catalog, out),
        Some(Command::Report(arguments)) => arguments.run(&catalog, out),
        Some(Command::Tune(arguments)) => arguments.run(&catalog, out),
        Some(Command::Grade(arguments)) => arguments.run(&catalog, out),
        Some(Command::Solve(arguments)) => arguments.run(&catalog, out),
        Some(Command::Book(arguments)) => arguments.run(),
        Some(Command::Tree(arguments)) => arguments.run(out),
        Some(Command::Check(arguments)) => arguments.run(&catalog, out),
        Some(Command::List(arguments)) => arguments.run(&catalog, out),
        Some(Command::Bench(arguments)) => arguments.run(&catalog, out),
        Some(Command::Completions { shell }) => print_completions(shell, out),
    };
    crate::run::programs::end_all();
    match done {
        Err(error) if !is_closed_pipe(error.as_ref()) => {
            tell("error", error);
            1
        }
        _ => 0,
    }
}

fn print_completions(shell: clap_complete::Shell, out: &mut dyn Write) -> Done {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "mazemind", &mut script);
    Ok(out.write_all(&script)?)
}

fn is_closed_pipe(error: &(dyn Error + 'static)) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
