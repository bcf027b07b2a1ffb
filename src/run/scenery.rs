//! What is drawn on a run's board at a tick, in the window and in exports alike.

use itertools::Itertools;

use super::{Position, Run};
use crate::model::Outcome;
use crate::scene::{Glyph, Ink, Mark, Overlay, Point, Subject};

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

impl Run {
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
