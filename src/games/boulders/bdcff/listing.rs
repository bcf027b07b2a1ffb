//! What a file holds, in words.

use super::objects;
use super::replays;
use super::sections::CaveFile;
use crate::games::boulders::Boulders;
use crate::games::boulders::layout::LONGEST_SIDE;
use crate::model::text::{counted, excerpt};
use crate::model::{Dice, Part};

/// In cells drawn, which is enough for thousands of ordinary caves. The caves after that are listed
/// without being tried, so that no file takes long to list.
const MOST_WORK: u64 = 100_000_000;
/// What it costs to prepare a cell for play, or to read a line.
const WORK_OF_A_CELL: u64 = 20;
const WORK_OF_A_LINE: u64 = 200;

impl CaveFile<'_> {
    /// The caves at `difficulty`. One with a random map is tried with seed 0.
    pub(in crate::games::boulders) fn parts(&self, difficulty: usize) -> Vec<Part> {
        let inherited_lines = (self.properties.len() + self.map_codes.len()) as u64;
        let mut work = 0;
        let mut replay_numbers = 1..;
        let mut parts = Vec::new();
        for (number, section) in (1_usize..).zip(&self.caves) {
            let replays = section.replays.iter().zip(&mut replay_numbers);
            let mut part = Part {
                name: excerpt(section.name()),
                rules: vec![("cave".to_owned(), number.to_string())],
                replays: replays.map(|(it, n)| (n, replays::about(it))).collect(),
                ..Part::default()
            };
            if work < MOST_WORK {
                let cave = self.load_section(number, difficulty, &mut Dice::mersenne_twister(0));
                let largest = LONGEST_SIDE * LONGEST_SIDE;
                let cells = cave.as_ref().map_or(largest, |cave| cave.layout.spots());
                work += objects::work(&section.objects, difficulty, cells)
                    + WORK_OF_A_LINE * inherited_lines
                    + cells as u64 * if cave.is_ok() { WORK_OF_A_CELL } else { 1 };
                match cave {
                    Ok(cave) => part.about = cave.facts(),
                    Err(error) => part.refusal = Some(error),
                }
            }
            parts.push(part);
        }
        parts
    }
}

impl Boulders {
    fn facts(&self) -> String {
        let (width, height) = self.dimensions();
        let quota = match self.start.quota() {
            Some(quota) => format!("quota {quota}"),
            None => "a quota that cannot be met".to_owned(),
        };
        let seconds = self.properties.timing.cave_seconds;
        format!("{width} x {height} cells; {quota}; {seconds} seconds")
    }

    /// Which cave of its file this is, and what it asks for.
    pub(in crate::games::boulders) fn reading_line(&self) -> String {
        let source = &self.source;
        let name = match self.name() {
            "" => String::new(),
            name => format!(", \"{}\"", excerpt(name)),
        };
        let replays = match source.replays {
            0 => String::new(),
            count => format!("; {}", counted(count, "replay")),
        };
        format!(
            "cave {} of {}{name}, at difficulty {}; {}{replays}",
            source.number,
            source.caves,
            source.difficulty,
            self.facts()
        )
    }
}
