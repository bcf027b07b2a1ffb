//! What is written around a board, in the window and in exports alike.

use super::{Inspection, Position, Run};
use crate::model::Outcome;
use crate::model::text::{clock, counted, grouped, in_words};
use crate::scene::Ink;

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
            counts.push(format!("Time {}", clock(seconds)));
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
}
