//! `mazemind solve`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Done;
use crate::games::{connect_four, puzzle};
use crate::model::{Error, files};

/// No position comes near this many bytes.
const LONGEST_LINE: usize = 4096;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Solvable {
    /// A line is a move string, and its answer is the score for the side to move
    ConnectFour,
    /// A line is 9, 16 or 25 tiles, and its answer is the fewest moves
    Puzzle,
}

/// Give the exact answer for each position in a file, one line in and one line out.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  echo 4455 | mazemind solve connect-four -\n  mazemind solve \
        puzzle boards.txt"
)]
pub struct Arguments {
    #[arg(ignore_case = true)]
    game: Solvable,
    /// One position a line, after which one more field is ignored; - is standard input
    file: PathBuf,
}

impl Arguments {
    pub fn run(&self, out: &mut dyn Write) -> Done {
        match self.game {
            Solvable::ConnectFour => {
                let mut solver = connect_four::LineSolver::new();
                self.answer_lines(out, |line| solver.answer(line))
            }
            Solvable::Puzzle => self.answer_lines(out, puzzle::answer),
        }
    }

    /// Prints each line's position and answer as soon as `answer` gives them. It is given no blank
    /// line, and places its errors within the line. The first error ends the command.
    fn answer_lines(
        &self,
        out: &mut dyn Write,
        mut answer: impl FnMut(&str) -> Result<(String, i64), Error>,
    ) -> Done {
        let (name, source): (&Path, Box<dyn Read>) = if self.file == Path::new("-") {
            (Path::new("standard input"), Box::new(io::stdin()))
        } else {
            let file = File::open(&self.file);
            let file = file.map_err(|error| files::cannot("read", &self.file, error))?;
            (&self.file, Box::new(file))
        };
        let text = DecodeReaderBytesBuilder::new()
            .strip_bom(true)
            .build(source);
        for (number, line) in (1..).zip(lines(BufReader::new(text))) {
            let line = line.map_err(|error| files::cannot("read", name, error))?;
            let placed = |error: Error| {
                let column = error.place.map_or(1, |place| place.column);
                error.at(number, column).within(name.display())
            };
            if line.len() > LONGEST_LINE {
                let message = format!(
                    "this line is longer than {LONGEST_LINE} bytes; put one position on each line"
                );
                return Err(placed(Error::new(message)).into());
            }
            let line = String::from_utf8_lossy(&line);
            if crate::model::text::fields(&line).next().is_some() {
                let (position, answer) = answer(&line).map_err(placed)?;
                writeln!(out, "{position} {answer}")?;
                out.flush()?;
            }
        }
        Ok(())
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
