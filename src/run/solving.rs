//! `mazemind solve`, apart from the games' own formats and solvers.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::model::{Error, Level, Rules, files};
use crate::params::{Param, Settings};
use crate::search::Progress;

/// No position comes near this many bytes.
const LONGEST_LINE: usize = 4096;

/// A game that has exact answers for `mazemind solve`. Register it with
/// [`Catalog::with_solver`](crate::Catalog::with_solver).
pub trait Solvable: Rules {
    /// The rules that change a position after it is read, such as a scramble. `solve` refuses them.
    const SETUP_RULES: &'static [&'static str] = &[];

    /// The solver's own parameters, which `--set` changes.
    fn solver_params() -> Vec<Param> {
        Vec::new()
    }

    /// Prints a line for each position of the input, usually through [`Solving::answer_each`].
    fn solve(solving: &mut Solving<'_>) -> Result<(), Error>;
}

/// The input, the settings and the output of one `mazemind solve`.
pub struct Solving<'a> {
    /// The game's rule settings.
    pub rules: Settings,
    /// The values of [`Solvable::solver_params`].
    pub settings: Settings,
    /// `-` is standard input.
    pub(crate) file: &'a Path,
    pub(crate) progress: &'a Progress,
    pub(crate) print: &'a mut dyn FnMut(&str) -> Result<(), Error>,
    pub(crate) note: &'a dyn Fn(&str),
}

impl<'a> Solving<'a> {
    /// The input's path, or words that stand for it in messages.
    pub fn name(&self) -> &'a Path {
        match self.is_typed() {
            true => Path::new("standard input"),
            false => self.file,
        }
    }

    /// Prints a line of the result.
    pub fn print(&mut self, line: impl Display) -> Result<(), Error> {
        (self.print)(&line.to_string())
    }

    /// Tells the user something that is not a result.
    pub fn note(&self, note: impl Display) {
        (self.note)(&note.to_string());
    }

    /// The whole input, for a format that is not read line by line.
    pub fn read_all(&self) -> Result<String, Error> {
        let text = files::read_text_from(self.open()?, Level::LARGEST_FILE);
        match text.map_err(|error| error.within(self.name().display()))? {
            text if text.trim().is_empty() => Err(self.no_position()),
            text => Ok(text),
        }
    }

    /// Prints the `answer` to each position that `read` finds in the input. `read` may add notes for
    /// the user, and its first error ends the command. An input with no position is an error.
    ///
    /// A line that `stands_alone` is answered as soon as it arrives. From the first that does not,
    /// such as a row of a grid, the rest of the input is read as one text.
    pub fn answer_each<Position>(
        &mut self,
        stands_alone: impl Fn(&str) -> bool,
        read: impl Fn(&str, &mut Vec<String>) -> Result<Vec<Position>, Error>,
        mut answer: impl FnMut(&Position, &Progress) -> String,
    ) -> Result<(), Error> {
        let name = self.name();
        let decoded = DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(self.open()?);
        let placed = |error: Error, number| error.starting_at_line(number).within(name.display());
        let lines = (1..).zip(lines(BufReader::new(decoded)));
        let lines = lines.map(|(number, line)| {
            let line = line.map_err(|error| files::cannot("read", name, error))?;
            if line.len() > LONGEST_LINE {
                let message = format!(
                    "this line is longer than {LONGEST_LINE} bytes; put one position on each line"
                );
                return Err(placed(Error::new(message), number));
            }
            Ok((number, String::from_utf8_lossy(&line).into_owned()))
        });
        let mut lines = lines.peekable();
        let mut told = Vec::new();
        let mut has_answered = false;
        while let Some((number, mut text)) = lines.next().transpose()? {
            // A goal may follow on the next line. Peeking would block on standard input, so only a
            // file is peeked.
            let is_part = |line: &Result<(usize, String), Error>| {
                line.as_ref().is_ok_and(|(_, line)| !stands_alone(line))
            };
            if !stands_alone(&text) || (!self.is_typed() && lines.peek().is_some_and(is_part)) {
                for line in lines.by_ref() {
                    text = text + "\n" + &line?.1;
                    if text.len() as u64 > Level::LARGEST_FILE {
                        let message =
                            "these are over 4 MiB of grids; put one position on each line";
                        return Err(placed(Error::new(message), number));
                    }
                }
            }
            let mut notes = Vec::new();
            let positions = read(&text, &mut notes).map_err(|error| placed(error, number))?;
            for note in notes {
                if !told.contains(&note) {
                    self.note(format_args!("{}:{number}: {note}", name.display()));
                    told.push(note);
                }
            }
            for position in &positions {
                self.print(answer(position, self.progress))?;
                self.progress.report(0);
                has_answered = true;
            }
        }
        has_answered.then_some(()).ok_or_else(|| self.no_position())
    }

    fn no_position(&self) -> Error {
        let message = "there is no position to solve here, as the input is empty or has only \
            titles and comments";
        Error::new(message).within(self.name().display())
    }

    fn is_typed(&self) -> bool {
        self.file == Path::new("-")
    }

    fn open(&self) -> Result<Box<dyn Read>, Error> {
        if self.is_typed() {
            return Ok(Box::new(io::stdin()));
        }
        let file =
            File::open(self.file).map_err(|error| files::cannot("read", self.file, error))?;
        Ok(Box::new(file))
    }
}

/// [`Solvable`] with the game's type erased.
#[derive(Clone)]
pub(crate) struct Solver {
    /// The rule settings that `solve` accepts.
    pub rules: Settings,
    pub settings: Settings,
    pub solve: fn(&mut Solving<'_>) -> Result<(), Error>,
}

impl Solver {
    pub fn of<G: Solvable>() -> Self {
        let mut rules = G::rules();
        rules.retain(|rule| !G::SETUP_RULES.contains(&rule.name.as_str()));
        Self {
            rules: Settings::new(rules),
            settings: Settings::new(G::solver_params()),
            solve: G::solve,
        }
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
