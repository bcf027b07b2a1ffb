//! What is drawn and written about a run at a tick, in the window and in exports alike.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Inspection, Position, Run};
use crate::model::Outcome;
use crate::model::text::grouped;
use crate::scene::{Glyph, Ink, Mark, Overlay, Point, banner};

/// The overlays that the user has switched on or off, by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct OverlaySwitches(BTreeMap<String, bool>);

impl OverlaySwitches {
    pub fn shows(&self, overlay: &Overlay) -> bool {
        self.0.get(&overlay.name).copied().unwrap_or(overlay.shown)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn set(&mut self, name: &str, shown: bool) {
        self.0.insert(name.to_owned(), shown);
    }
}

impl Run {
    /// The banner, if the run ends at `position`.
    pub(crate) fn banner(&self, position: &Position) -> Option<[Mark; 3]> {
        let failure = self.failure().filter(|_| position.tick() == self.len());
        let text = match failure {
            Some(failure) => format!("Agent failed: {}", failure.verdict.name()),
            None => position.banner()?,
        };
        let (size, seats) = (position.picture().size(), self.setup().game.seats);
        Some(banner(&text, position.outcome(), size, seats > 1))
    }

    /// The whole path, if `position` has won a game that is about finding one.
    pub(crate) fn walked_path(&self, position: &Position) -> Option<Overlay> {
        if position.outcome() != Some(Outcome::Win) {
            return None;
        }
        let ends = |tick| {
            let position = self.position_at(tick);
            let problem = position.json().grid_problem()?;
            Some([problem.start, problem.goal].map(Point::from))
        };
        // A game may become one only near its end, as Berkeley's does with the last dot.
        let [_, goal] = ends(0).and(ends(position.tick().checked_sub(1)?))?;
        let cells = (0..position.tick()).filter_map(|tick| Some(ends(tick)?[0]));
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

    /// The figures of the status line at `position`, where the decision on show evaluated
    /// `decision_states`. While its search is stepped, they are those of the node being shown.
    pub(crate) fn figures(
        &self,
        position: &Position,
        decision_states: u64,
        inspection: Option<&Inspection>,
    ) -> [String; 4] {
        let shown = inspection
            .and_then(|inspection| inspection.position.as_ref())
            .unwrap_or(position);
        let searched = match inspection.filter(|inspection| inspection.is_under_way()) {
            Some(inspection) => inspection.record.states_at(inspection.at()),
            None => decision_states,
        };
        let states = self.states_before(position.tick()) + searched;
        [
            format!("tick {}", position.tick()),
            format!("score {}", shown.score()),
            format!("{} {}", self.setup().game.look.remaining, shown.remaining()),
            format!("states {}", grouped(states)),
        ]
    }

    /// A caption for the players at `tick`, with only the settings in which they differ from those
    /// of the other `runs`.
    pub(crate) fn caption_among(&self, runs: &[&Self], tick: usize) -> String {
        let is_same_game = |run: &&&Self| run.setup().game.name == self.setup().game.name;
        let mut captions = Vec::new();
        for (seat, player) in self.players_at(tick).iter().enumerate() {
            let rivals = runs.iter().filter(is_same_game);
            let rivals = rivals.map(|run| run.player_at(seat, tick));
            let rivals = rivals.filter(|rival| *rival != player).collect_vec();
            if !rivals.is_empty() {
                captions.push(player.caption_against(&rivals));
            }
        }
        if captions.is_empty() {
            self.caption(tick)
        } else {
            captions.join("  v  ")
        }
    }

    /// Who plays at `tick`, with their settings.
    pub(crate) fn caption(&self, tick: usize) -> String {
        match &self.players_at(tick)[..] {
            [first, second] if first == second => format!("{}  on both sides", first.caption()),
            players => players.iter().map(super::Player::caption).join("  v  "),
        }
    }
}
