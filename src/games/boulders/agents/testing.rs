//! What the agents' tests share.

use crate::agent::{Agent, Decision, decide};
use crate::games::boulders::tests::{cave_file, open};
use crate::games::boulders::{Action, Boulders, State};
use crate::model::{Chance, Dice, Game, Outcome};

/// A cave of `rows` inside steel, in which `@` is the player and `_` is space.
pub fn cave(rows: &str, quota: u32) -> (Boulders, Dice) {
    let rows = Vec::from_iter(rows.split_whitespace().map(|row| format!("W{row}W")));
    let (width, height) = (rows[0].len(), rows.len() + 2);
    let (top, map) = ("W".repeat(width), rows.join("\n").replace('_', " "));
    let body = format!(
        "Size={width} {height}\nDiamondsRequired={quota}\nDiamondValue=10 50\nHatchingDelay=1\n\
         [mapcodes]\n@=GUY\n[/mapcodes]\n[map]\n{top}\n{map}\n[/map]"
    );
    open(&cave_file(&body), 1, 1, 0).unwrap()
}

pub struct Played {
    pub outcome: Outcome,
    pub end: State,
    pub decisions: Vec<Decision<Action>>,
}

impl Played {
    pub fn by(
        mut agent: impl Agent<Boulders>,
        (cave, mut dice): (Boulders, impl Chance),
        settings: &[(&str, &str)],
    ) -> Self {
        let (mut end, mut decisions) = (cave.start(), Vec::new());
        loop {
            if let Some(outcome) = cave.outcome(&end) {
                return Self {
                    outcome,
                    end,
                    decisions,
                };
            }
            let decision = decide(&mut agent, &cave, &end, settings).unwrap();
            cave.step(&mut end, decision.action, &mut dice);
            decisions.push(decision);
        }
    }

    pub fn warnings(&self) -> String {
        let warnings = self.decisions.iter().flat_map(|made| &made.warnings);
        warnings.cloned().collect()
    }

    pub fn has_played(&self, action: Action) -> bool {
        self.decisions.iter().any(|made| made.action == action)
    }
}
