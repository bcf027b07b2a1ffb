//! A cave's `[replay]` sections: a seed, a level of difficulty and a move for each frame.

use itertools::Itertools;

use super::sections::{CaveFile, DIFFICULTIES, Line, last_with_key, text_of};
use super::values::Values;
use super::writing::section;
use crate::games::boulders::{Action, Boulders};
use crate::model::Direction::{Down, Left, Right, Up};
use crate::model::text::{excerpt, grouped, one_line};
use crate::model::{Dice, Error, Replay};

/// When the moves run out, the player stands still for this many frames more.
const FRAMES_AFTER_MOVES: usize = 15;
const MOST_MOVES: usize = 999_000;
/// The limit on a replay's moves times its cave's cells, since opening a replay plays all of it.
/// This is over 100 times that of the longest replay that ships with GDash.
const MOST_WORK: usize = 250_000_000;
const WORDS_A_LINE: usize = 25;

/// A replay's moves, as actions and not yet as the letters of a run.
pub(in crate::games::boulders) struct Recording {
    pub cave: usize,
    pub difficulty: usize,
    pub moves: Vec<Action>,
    /// All but the actions and the rule settings.
    pub replay: Replay,
}

impl CaveFile<'_> {
    /// The replay at place `number` in the whole file, counted from 1.
    pub(in crate::games::boulders) fn recording(&self, number: usize) -> Result<Recording, Error> {
        let caves = (1..).zip(&self.caves);
        let all = caves.flat_map(|(cave, it)| it.replays.iter().map(move |lines| (cave, lines)));
        let Some((cave, lines)) = all.clone().nth(number.wrapping_sub(1)) else {
            return Err(Error::new(match all.count() {
                0 => "this file holds no replay".to_owned(),
                count => format!("this file has no replay {number}; choose from 1 to {count}"),
            }));
        };
        let number = |key| match last_with_key(lines, key) {
            Some(line) => Values::of(line).optional::<i64>(),
            None => Ok(None),
        };
        let difficulty = difficulty(lines)?;
        let mut replay = Replay {
            player: text_of(lines, "Player").to_owned(),
            seed: number("RandomSeed")?.unwrap_or(0),
            score: number("Score")?,
            is_win: is_success(lines),
            ..Replay::default()
        };
        let loaded = self.load(cave, difficulty, &mut Dice::mersenne_twister(replay.seed))?;
        replay.warnings.clone_from(&loaded.warnings);
        if number("CheckSum")?.is_some_and(|sum| sum != 0 && sum as i32 != loaded.checksum()) {
            replay.warnings.push(
                "this replay's `CheckSum` is not that of its cave, so the map has changed since it \
                 was recorded"
                    .to_owned(),
            );
        }
        Ok(Recording {
            cave,
            difficulty,
            moves: moves(lines, loaded.layout.spots())?,
            replay,
        })
    }
}

fn is_success(lines: &[Line<'_>]) -> bool {
    last_with_key(lines, "Success").is_some_and(|line| Values::of(line).required() == Ok(true))
}

fn difficulty(lines: &[Line<'_>]) -> Result<usize, Error> {
    let Some(line) = last_with_key(lines, "Level") else {
        return Ok(1);
    };
    let level = line.value().parse().ok();
    level
        .filter(|level| (1..=DIFFICULTIES).contains(level))
        .ok_or_else(|| Values::of(line).unreadable("a level is from 1 to 5"))
}

/// What a replay says of itself, in a line. Its moves are not read.
pub(super) fn about(lines: &[Line<'_>]) -> String {
    let text = |key, default| match text_of(lines, key) {
        "" => String::from(default),
        text => excerpt(text),
    };
    let facts = [
        text("Player", ""),
        format!("difficulty {}", text("Level", "1")),
        format!("{} points", text("Score", "0")),
        String::from(if is_success(lines) { "won" } else { "not won" }),
        text("Date", ""),
    ];
    facts.iter().filter(|fact| !fact.is_empty()).join(", ")
}

fn moves(lines: &[Line<'_>], cells: usize) -> Result<Vec<Action>, Error> {
    let most_moves = MOST_MOVES.min(MOST_WORK / cells);
    let mut moves = Vec::new();
    for &line in lines {
        let words = match line.text.contains('=') {
            true if line.has_key("Movements") => line.value(),
            true => continue,
            false => line.text,
        };
        for word in words.split_whitespace() {
            let Some((action, count)) = read_move(word) else {
                return Err(line.error(format!(
                    "the replay has `{}`, which is not a move that can be played here",
                    excerpt(word)
                )));
            };
            if count > most_moves - moves.len() {
                return Err(line.error(format!(
                    "the replay is past the limit of {} moves for a cave of this size",
                    grouped(most_moves as u64)
                )));
            }
            moves.extend(std::iter::repeat_n(action, count));
        }
    }
    moves.extend([Action::Wait; FRAMES_AFTER_MOVES]);
    Ok(moves)
}

/// The action of a word such as `r7`, and the number of frames that it is held for.
fn read_move(word: &str) -> Option<(Action, usize)> {
    let letters = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let count = match &word[letters.len()..] {
        "" => 1,
        digits => digits.parse().unwrap_or(usize::MAX),
    };
    // `c` marks a combination of keys in some programs, and means nothing itself.
    if !letters
        .chars()
        .all(|letter| ".udlrUDLRFkcC".contains(letter))
    {
        return None;
    }
    // Of a diagonal, only the horizontal part counts.
    let directions = [('r', Right), ('l', Left), ('u', Up), ('d', Down)];
    let direction = directions
        .into_iter()
        .find(|(letter, _)| letters.contains([*letter, letter.to_ascii_uppercase()]));
    let action = match (direction, letters.contains('k')) {
        (Some(_), true) => return None,
        (None, true) => Action::GiveUp,
        (None, false) => Action::Wait,
        (Some((_, way)), false) if letters.contains(['U', 'D', 'L', 'R', 'F']) => Action::Snap(way),
        (Some((_, way)), false) => Action::Go(way),
    };
    Some((action, count))
}

fn written_move(action: Action, count: usize) -> String {
    let letter = |direction| match direction {
        Up => 'u',
        Down => 'd',
        Left => 'l',
        Right => 'r',
    };
    let letter = match action {
        Action::Wait => '.',
        Action::Go(direction) => letter(direction),
        Action::Snap(direction) => letter(direction).to_ascii_uppercase(),
        Action::GiveUp => 'k',
    };
    match count {
        1 => letter.to_string(),
        _ => format!("{letter}{count}"),
    }
}

impl CaveFile<'_> {
    /// A file with the cave of `recording`, and that as its one replay.
    pub(in crate::games::boulders) fn with_replay(
        &self,
        recording: &Recording,
    ) -> Result<String, Error> {
        let replay = &recording.replay;
        let mut dice = Dice::mersenne_twister(replay.seed);
        let cave = self.load(recording.cave, recording.difficulty, &mut dice)?;
        // Drawing a random map uses up random numbers, so the replay must draw it too.
        let mut file = match dice == Dice::mersenne_twister(replay.seed) {
            true => cave.written(),
            false => self.extract(&self.caves[recording.cave - 1]),
        };
        let mut lines = vec![
            format!("Level={}", recording.difficulty),
            // The generator takes only these bits of a seed.
            format!("RandomSeed={}", replay.seed as i32),
            format!("Player={}", one_line(&replay.player)),
            format!("RecordedWith=Mazemind {}", env!("CARGO_PKG_VERSION")),
            format!("Score={}", replay.score.unwrap_or(0)),
            format!("Success={}", replay.is_win),
            format!("CheckSum={}", cave.checksum()),
        ];
        let runs = recording.moves.iter().dedup_with_count();
        let words = runs.map(|(count, &action)| written_move(action, count));
        for mut line in &words.chunks(WORDS_A_LINE) {
            lines.push(format!("Movements={}", line.join(" ")));
        }
        file.cave.extend(section("replay", lines));
        Ok(file.text())
    }
}

impl Boulders {
    /// The Adler-32 of the start map, which ties a replay to it.
    fn checksum(&self) -> i32 {
        const MODULUS: u32 = 65_521;
        let (mut sum, mut sum_of_sums) = (1, 0);
        for element in &self.start.cells {
            if element.has_built_in_letter() {
                sum = (sum + u32::from(element.letter())) % MODULUS;
            }
            sum_of_sums = (sum_of_sums + sum) % MODULUS;
        }
        ((sum_of_sums << 16) | sum).cast_signed()
    }
}
