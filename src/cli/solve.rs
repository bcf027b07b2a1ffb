//! `mazemind solve`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::options::{Pair, pair};
use super::terminal::with_reports;
use super::{Done, tell};
use crate::games::connect_four::{self, ConnectFour};
use crate::games::maze::{Atlas, Maze, Scenario};
use crate::games::puzzle::{self, Puzzle};
use crate::model::{Dice, Error, Level, Rules, files};
use crate::params::Settings;
use crate::search::Progress;

/// No position comes near this many bytes.
const LONGEST_LINE: usize = 4096;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Solvable {
    /// Move strings or pictures; the answer is the score for the side to move
    ConnectFour,
    /// Lists or grids of tiles; the answer is the fewest moves
    Puzzle,
    /// A maze, or Moving AI's scenarios beside their map; the answer is the least cost
    Maze,
}

/// Give the exact answer for each position in a file, a line for each.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo 4455 | mazemind solve connect-four - --columns
  mazemind solve puzzle boards.txt --rule goal=blank-first
  mazemind solve maze arena.map.scen")]
pub struct Arguments {
    #[arg(ignore_case = true)]
    game: Solvable,
    /// The positions. An answer after one is ignored; - is standard input
    file: PathBuf,
    /// Change one of the game's rule settings
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    rule: Vec<Pair>,
    /// In Connect Four, score each of the seven columns; - is a full one
    #[arg(long)]
    columns: bool,
    /// In Connect Four, search without the opening book
    #[arg(long)]
    no_book: bool,
}

impl Arguments {
    pub fn run(&self, out: &mut dyn Write) -> Done {
        match self.game {
            Solvable::ConnectFour => {
                let format = connect_four::Format::new(&self.rules::<ConnectFour>()?);
                let mut scorer = connect_four::Scorer::new(!self.no_book);
                self.answer_each(
                    out,
                    |line| format.stands_alone(line),
                    |text, notes| format.unfinished(text, notes),
                    |position, progress| scorer.answer(position, self.columns, progress),
                )
            }
            _ if self.columns => {
                Err(Error::new("`--columns` is for connect-four; leave it out").into())
            }
            _ if self.no_book => {
                Err(Error::new("`--no-book` is for connect-four; leave it out").into())
            }
            Solvable::Puzzle => {
                let format = puzzle::Format::new(&self.rules::<Puzzle>()?)?;
                self.answer_each(
                    out,
                    |line| format.stands_alone(line),
                    |text, notes| format.problems(text, notes),
                    |problem, progress| problem.answer(progress),
                )
            }
            Solvable::Maze => self.answer_maze(out),
        }
    }

    /// The rules that change a position, and not just how it is read, have no place here.
    fn rules<G: Rules>(&self) -> Result<Settings, Error> {
        let mut params = G::rules();
        params.retain(|param| !["size", "scramble", "opening"].contains(&param.name.as_str()));
        let rules = Settings::new(params).with(self.rule.iter().cloned());
        rules.map_err(|error| error.within("rules"))
    }

    /// The input, and its name for messages.
    fn open(&self) -> Result<(&Path, Box<dyn Read>), Error> {
        if self.file == Path::new("-") {
            return Ok((Path::new("standard input"), Box::new(io::stdin())));
        }
        let file =
            File::open(&self.file).map_err(|error| files::cannot("read", &self.file, error))?;
        Ok((&self.file, Box::new(file)))
    }

    /// Answers each line that `stands_alone` as soon as it arrives. From the first that does not,
    /// the rest of the input is read as one text. The first error ends the command.
    fn answer_each<P>(
        &self,
        out: &mut dyn Write,
        stands_alone: impl Fn(&str) -> bool,
        read: impl Fn(&str, &mut Vec<String>) -> Result<Vec<P>, Error>,
        mut answer: impl FnMut(&P, &Progress) -> String,
    ) -> Done {
        let (name, source) = self.open()?;
        let decoded = DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(source);
        let lines = (1..).zip(lines(BufReader::new(decoded))).map(|(number, line)| {
            let line = line.map_err(|error| files::cannot("read", name, error))?;
            if line.len() > LONGEST_LINE {
                let message = format!("this line is longer than {LONGEST_LINE} bytes; put one position on each line");
                return Err(Error::new(message).at(number, 1).within(name.display()));
            }
            Ok((number, String::from_utf8_lossy(&line).into_owned()))
        });
        let mut lines = lines.peekable();
        let is_typed = self.file == Path::new("-");
        let mut told = Vec::new();
        with_reports(|progress| {
            while let Some((number, mut text)) = lines.next().transpose()? {
                // The next line may give this one's goal, but whoever types must not wait for it.
                let is_part = |line: &Result<(usize, String), Error>| {
                    line.as_ref().is_ok_and(|(_, line)| !stands_alone(line))
                };
                if !stands_alone(&text) || (!is_typed && lines.peek().is_some_and(is_part)) {
                    for line in lines.by_ref() {
                        text = text + "\n" + &line?.1;
                        if text.len() as u64 > Level::LARGEST_FILE {
                            let message =
                                "these are over 4 MiB of grids; put one position on each line";
                            return Err(Error::new(message)
                                .at(number, 1)
                                .within(name.display())
                                .into());
                        }
                    }
                }
                let mut notes = Vec::new();
                let positions = read(&text, &mut notes)
                    .map_err(|error| from_line(number, error).within(name.display()))?;
                for note in notes {
                    if !told.contains(&note) {
                        tell("note", format_args!("{}:{number}: {note}", name.display()));
                        told.push(note);
                    }
                }
                for position in &positions {
                    writeln!(out, "{}", answer(position, progress))?;
                    out.flush()?;
                    progress.report(0);
                }
            }
            Ok(())
        })
    }

    fn answer_maze(&self, out: &mut dyn Write) -> Done {
        let rules = self.rules::<Maze>()?;
        let (name, source) = self.open()?;
        let named = |error: Error| error.within(name.display());
        let text = files::read_text_from(source, Level::LARGEST_FILE).map_err(named)?;
        let lines = (1..).zip(text.lines());
        let mut lines = lines
            .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with("# "))
            .peekable();
        let is_scenarios = lines
            .next_if(|(_, line)| Scenario::is_header(line))
            .is_some()
            || self.file.extension().is_some_and(|ending| ending == "scen");
        if !is_scenarios {
            let maze = Maze::load(&text, &rules, &mut Dice::new(0)).map_err(named)?;
            for warning in maze.warnings() {
                tell("note", warning);
            }
            return Ok(writeln!(out, "{}", Atlas::answer_maze(maze))?);
        }
        let mut current: Option<(&str, Atlas)> = None;
        for (number, line) in lines {
            let placed = |error| named(from_line(number, error));
            let scenario = Scenario::parse(line).map_err(placed)?;
            let atlas = match &mut current {
                Some((map, atlas)) if *map == scenario.map => atlas,
                _ => {
                    let path = self.find_map(scenario.map).map_err(placed)?;
                    let map = files::read_text(&path, Level::LARGEST_FILE)?;
                    let atlas =
                        Atlas::new(&map, &rules).map_err(|error| error.within(path.display()))?;
                    &mut current.insert((scenario.map, atlas)).1
                }
            };
            writeln!(out, "{}", atlas.answer(&scenario).map_err(placed)?)?;
        }
        Ok(())
    }

    /// Scenarios often name their map with the folders that it had on their author's machine.
    fn find_map(&self, written: &str) -> Result<PathBuf, Error> {
        let file_name = written.rsplit(['/', '\\']).next().unwrap_or(written);
        let folder = self.file.parent().unwrap_or(Path::new(""));
        let places = [folder.join(written), folder.join(file_name)];
        let found = places.into_iter().find(|path| path.is_file());
        found.ok_or_else(|| {
            let name = crate::model::text::excerpt(file_name);
            Error::new(format!(
                "cannot find the map `{name}`; put it beside this file"
            ))
        })
    }
}

/// Places an error in a text that begins at line `number` of the input.
fn from_line(number: usize, error: Error) -> Error {
    match error.place {
        Some(place) => error.at(number + place.line - 1, place.column),
        None => error.at(number, 1),
    }
}

/// The lines of `text` as they arrive, each ended by LF, CRLF or CR, and cut just past the longest
/// allowed.
fn lines(text: impl BufRead) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let mut bytes = text.bytes();
    let mut previous = 0;
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        for byte in bytes.by_ref() {
            let byte = match byte {
                Ok(byte) => byte,
                Err(error) => return Some(Err(error)),
            };
            let pair = (previous, byte);
            previous = byte;
            match pair {
                (b'\r', b'\n') => {}
                (_, b'\r' | b'\n') => return Some(Ok(line)),
                _ if line.len() > LONGEST_LINE => break,
                _ => line.push(byte),
            }
        }
        (!line.is_empty()).then_some(Ok(line))
    })
}
