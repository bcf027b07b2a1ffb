//! What is drawn and written about a run at a tick, in the window and in exports alike.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Inspection, Position, Run};
use crate::model::Outcome;
use crate::model::text::{counted, grouped, in_words};
use crate::scene::{Glyph, Ink, Mark, Overlay, Point, Subject};

/// The overlays that the user has switched on or off, by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct OverlaySwitches(BTreeMap<String, bool>);

impl OverlaySwitches {
    pub fn shows(&self, overlay: &Overlay) -> bool {
        // A lesson that was written by hand has the name that the legend shows.
        let switch = self
            .0
            .get(&overlay.name)
            .or_else(|| self.0.get(&overlay.in_words()));
        switch.copied().unwrap_or(overlay.shown)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, bool)> {
        self.0.iter().map(|(name, shown)| (name.as_str(), *shown))
    }

    pub fn set(&mut self, name: &str, shown: bool) {
        self.0.insert(name.to_owned(), shown);
    }
}

/// The marks that lie under the actors, which are the shapes, and those above, which are the text.
pub fn under_and_above<'a>(
    of_board: &'a [Mark],
    overlays: impl IntoIterator<Item = &'a Overlay>,
) -> [Vec<&'a Mark>; 2] {
    let overlaid = overlays.into_iter().flat_map(|overlay| &overlay.marks);
    let (above, under) = of_board
        .iter()
        .chain(overlaid)
        .partition(|mark| mark.is_text());
    [under, above]
}

/// What a following camera keeps in view, where the avatar's sprite is at `avatar`. It looks ahead
/// to a lesson's `pointer`, or else the level's own goal, or else the end of the first path drawn.
pub fn subject_of<'a>(
    position: &Position,
    avatar: Option<Point>,
    pointer: Option<Point>,
    overlays: impl IntoIterator<Item = &'a Overlay>,
) -> Option<Subject> {
    let followed = position.picture().followed_cell().map(Point::from);
    let of_level = position.json().grid_problem();
    let of_level = of_level.map(|problem| problem.goal.into());
    let of_path = overlays.into_iter().find_map(|overlay| overlay.goal);
    Some(Subject {
        avatar: followed.or(avatar)?,
        goal: pointer.or(of_level).or(of_path),
    })
}

/// The figures around a board.
#[derive(Clone, Debug, PartialEq)]
pub struct Scoreboard {
    /// What remains, the score, and in a real-time game the clock. They stand above the board.
    pub counts: Vec<String>,
    /// The tick and the states searched, which stand under it.
    pub work: String,
    /// How the run ended, if it ends here.
    pub banner: Option<(String, Ink)>,
}

impl Run {
    /// The figures at `position`, where the decision on show evaluated `decision_states`. While its
    /// search is stepped, they are those of the node being shown.
    pub(crate) fn scoreboard(
        &self,
        position: &Position,
        decision_states: u64,
        inspection: Option<&Inspection>,
    ) -> Scoreboard {
        let shown = inspection
            .and_then(|inspection| inspection.position.as_ref())
            .unwrap_or(position);
        let searched = match inspection.filter(|inspection| inspection.is_under_way()) {
            Some(inspection) => inspection.record.states_at(inspection.at()),
            None => decision_states,
        };
        let look = self.setup().game.look;
        let words = look.one_remaining.filter(|_| shown.remaining() == 1);
        let mut counts = vec![
            format!("{} {}", shown.remaining(), words.unwrap_or(look.remaining)),
            format!("Score {}", shown.score()),
        ];
        if let Some(seconds) = shown.picture().countdown() {
            counts.push(format!("{seconds} s left"));
        } else if self.setup().start.is_real_time() {
            let seconds = (position.tick() as f32 / self.setup().start.pace()) as u32;
            counts.push(format!("Time {}:{:02}", seconds / 60, seconds % 60));
        }
        let work = match self.states_before(position.tick()) + searched {
            0 => String::new(),
            states => format!(" · {} searched", counted(grouped(states), "state")),
        };
        Scoreboard {
            counts,
            work: format!("Tick {}{work}", position.tick()),
            banner: self.banner(position),
        }
    }

    fn banner(&self, position: &Position) -> Option<(String, Ink)> {
        let failure = self.failure().filter(|_| position.tick() == self.len());
        let text = match failure {
            Some(failure) => format!("Agent failed: {}", in_words(failure.verdict.name())),
            None => position.banner()?,
        };
        let ink = match position.outcome() {
            Some(Outcome::Win | Outcome::Loss) if self.setup().game.seats > 1 => Ink::Text,
            Some(Outcome::Win) => Ink::Green,
            Some(Outcome::Draw | Outcome::Timeout) => Ink::Orange,
            Some(Outcome::Loss) | None => Ink::Red,
        };
        Some((text, ink))
    }

    /// The whole path, if `position` has won a game that is about finding one.
    pub(crate) fn walked_path(&self, position: &Position) -> Option<Overlay> {
        if position.outcome() != Some(Outcome::Win) {
            return None;
        }
        let ends = |position: Position| {
            let problem = position.json().grid_problem()?;
            Some([problem.start, problem.goal].map(Point::from))
        };
        // A game may become one only near its end, as Berkeley's does with the last dot.
        let last = self.position_at(position.tick().checked_sub(1)?);
        let [_, goal] = ends(self.position_at(0)).and(ends(last))?;
        let walked = self.positions().take(position.tick());
        let cells = walked.filter_map(|position| Some(ends(position)?[0]));
        let cells = cells.chain([goal]).collect_vec();
        let size = position.picture().size();
        let width = (size.x.max(size.y) / 300.0).max(0.16);
        let help = "The path that was walked.";
        let mut overlay = Overlay::new("Path", Ink::Green, Glyph::Line, help);
        // The line breaks where the user has moved the walker.
        for part in cells.chunk_by(|from, to| (*to - *from).length() < 2.0) {
            overlay.push(Mark::line(part.to_vec(), Ink::Green, width));
        }
        Some(overlay.cased())
    }
}
