//! What is drawn and written about a run at a tick, in the window and in exports alike.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Position, Run};
use crate::model::text::grouped;
use crate::scene::{Mark, Overlay, banner};

/// The overlays that the user has switched on or off, by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct OverlaySwitches(BTreeMap<String, bool>);

impl OverlaySwitches {
    pub fn shows(&self, overlay: &Overlay) -> bool {
        self.0.get(&overlay.name).copied().unwrap_or(overlay.shown)
    }

    pub fn set(&mut self, name: &str, shown: bool) {
        self.0.insert(name.to_owned(), shown);
    }
}

impl Run {
    /// The banner, if the run ends at `position`.
    pub(crate) fn banner(&self, position: &Position) -> Option<[Mark; 3]> {
        let failure = self.failure().filter(|_| position.tick() == self.len());
        let text = failure
            .map(|failure| format!("Agent failed: {}", failure.verdict.name()))
            .or_else(|| position.banner())?;
        Some(banner(
            &text,
            position.outcome(),
            position.picture().size(),
            self.setup().game.seats > 1,
        ))
    }

    /// The figures of the status line at `position`.
    pub(crate) fn figures(&self, position: &Position) -> [String; 4] {
        [
            format!("tick {}", position.tick()),
            format!("score {}", position.score()),
            format!(
                "{} {}",
                self.setup().game.look.remaining,
                position.remaining()
            ),
            format!("states {}", grouped(self.states_before(position.tick()))),
        ]
    }

    /// Who plays at `tick`, with their settings.
    pub(crate) fn caption(&self, tick: usize) -> String {
        let captions: Vec<String> = self
            .players_at(tick)
            .iter()
            .map(super::Player::caption)
            .collect();
        captions.join("  v  ")
    }
}
