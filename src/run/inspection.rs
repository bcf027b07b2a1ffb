//! A decision's search as it is shown at one step, in the window and in exports alike.

use std::sync::Arc;

use super::{GameKind, Position};
use crate::agent::Trace;
use crate::model::Dice;
use crate::scene::{Glyph, Overlay};
use crate::search::record::{NodeId, Positions, Record};
use crate::search::views::{self, Exercise};

/// Where the user is looking in a search.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Focus {
    /// `None` while nobody steps through the search.
    pub step: Option<u32>,
    pub pointed: Option<NodeId>,
    /// The question that the user has yet to answer.
    pub exercise: Option<Exercise>,
}

pub struct Inspection {
    pub record: Arc<Record>,
    pub focus: Focus,
    overlays: Vec<Overlay>,
    /// The position of the node in focus, if the board is to show that.
    pub position: Option<Position>,
}

impl Inspection {
    /// `record` is of the search that began in `root`.
    pub fn new(game: &GameKind, root: &Position, record: &Arc<Record>, focus: Focus) -> Self {
        let mut inspection = Self {
            record: record.clone(),
            focus,
            overlays: Vec::new(),
            position: None,
        };
        let at = inspection.at();
        let pointed = inspection
            .focus
            .pointed
            .filter(|node| record.generated(at).contains(node));
        if matches!(record.style.positions, Positions::Tree | Positions::Graph) {
            inspection.overlays = (game.search_overlays)(root, record, at, pointed);
        }
        if inspection.overlays.is_empty() {
            inspection.overlays =
                views::overlays(record, root.picture().size(), inspection.step(), pointed);
        }
        if let Some(exercise) = &inspection.focus.exercise
            && let Some(choices) = exercise.overlay(record)
        {
            // The cells' labels would give away the exercise's answer.
            inspection
                .overlays
                .retain(|overlay| overlay.glyph != Glyph::Label);
            inspection
                .overlays
                .extend(Some(choices).filter(|choices| !choices.marks.is_empty()));
        }
        let node = pointed.or(record.current(at));
        inspection.position = node.and_then(|node| position_of(game, root, record, node));
        inspection
    }

    /// The step being shown, while someone steps through the search.
    pub fn step(&self) -> Option<u32> {
        self.focus
            .step
            .map(|step| step.min(self.record.last_step()))
    }

    /// The step being shown, or else the last.
    pub fn at(&self) -> u32 {
        self.step().unwrap_or(self.record.last_step())
    }

    pub fn is_under_way(&self) -> bool {
        self.at() < self.record.last_step()
    }

    /// What the step being shown did.
    pub fn caption(&self) -> Option<String> {
        Some(views::caption(&self.record, self.step()?))
    }
}

/// The overlays of a decision: its search's, and on top the agent's own. Those that give the result
/// away wait until the search has ended.
pub fn decision_overlays<'a>(
    trace: &'a Trace,
    inspection: Option<&'a Inspection>,
) -> impl Iterator<Item = &'a Overlay> {
    let hides_result =
        inspection.is_some_and(|shown| shown.is_under_way() || shown.position.is_some());
    let own = trace
        .overlays
        .iter()
        .filter(move |overlay| overlay.is_given || !hides_result);
    let searched = inspection.map_or(&[][..], |inspection| &inspection.overlays);
    let is_label = |overlay: &&Overlay| overlay.glyph == Glyph::Label;
    // The search's numbers stay above the agent's lines.
    let shapes = searched.iter().filter(move |overlay| !is_label(overlay));
    shapes.chain(own).chain(searched.iter().filter(is_label))
}

fn position_of(
    game: &GameKind,
    root: &Position,
    record: &Record,
    node: NodeId,
) -> Option<Position> {
    let moves = record
        .moves_to(node)
        .filter_map(|node| record[node].label.action.letter());
    // Uses another random number generator, since the game's own would reveal the future.
    let mut position = root.imagined(Dice::new(0));
    match record.style.positions {
        Positions::Cells | Positions::Tree | Positions::Graph => return None,
        Positions::Plies => (game.play_plies)(&mut position, &Vec::from_iter(moves)),
        Positions::Ticks => {
            position.lift_tick_limit();
            for letter in moves {
                // With other random numbers than the search drew, the game may end sooner.
                let Ok(action) = position.checked_letter(letter) else {
                    break;
                };
                position.step(action);
            }
        }
    }
    Some(position)
}
