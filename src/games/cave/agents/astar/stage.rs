//! The agent's finite-state machine: its states (called stages) and transitions.

use crate::agent::Diagram;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stage {
    #[default]
    NeedObjective,
    SettingPath,
    LookingForGem,
    NearGem,
    JustGotGem,
    Reactive,
    Escaping,
    GotAllGems,
    GoingToExit,
}

/// Each stage's name, column and row, in the order of [`Stage`].
const PLACES: &[(&str, u8, u8)] = &[
    ("need a new objective", 0, 1),
    ("setting path", 0, 2),
    ("looking for gem", 1, 3),
    ("near wanted gem", 1, 2),
    ("just got gem", 0, 4),
    ("reactive", 0, 3),
    ("escaping", 1, 1),
    ("got all gems", 0, 0),
    ("going to exit", 1, 0),
];

pub(super) const TRANSITIONS: &[(usize, usize)] = {
    use Stage::*;
    const fn way(from: Stage, to: Stage) -> (usize, usize) {
        (from as usize, to as usize)
    }
    &[
        way(NeedObjective, SettingPath),
        way(NeedObjective, GotAllGems),
        way(SettingPath, LookingForGem),
        way(SettingPath, NeedObjective),
        way(SettingPath, Reactive),
        way(LookingForGem, NearGem),
        way(LookingForGem, JustGotGem),
        way(LookingForGem, Escaping),
        way(LookingForGem, NeedObjective),
        way(NearGem, NeedObjective),
        way(NearGem, Escaping),
        way(JustGotGem, NeedObjective),
        way(JustGotGem, LookingForGem),
        way(Reactive, LookingForGem),
        way(Escaping, NeedObjective),
        way(GotAllGems, GoingToExit),
        way(GoingToExit, Escaping),
    ]
};

/// The current stage, and how it was reached.
#[derive(Clone, Debug, Default)]
pub(super) struct StateMachine {
    pub stage: Stage,
    /// The latest transitions, oldest first, with their reasons.
    taken: Vec<(Stage, Stage, &'static str)>,
}

impl StateMachine {
    const REMEMBERED: usize = 6;

    pub fn go(&mut self, to: Stage, reason: &'static str) {
        debug_assert!(
            TRANSITIONS.contains(&(self.stage as usize, to as usize)),
            "{:?} to {to:?}",
            self.stage
        );
        if self.taken.len() == Self::REMEMBERED {
            self.taken.remove(0);
        }
        self.taken.push((self.stage, to, reason));
        self.stage = to;
    }

    pub fn diagram(&self) -> Diagram {
        let taken = self
            .taken
            .iter()
            .map(|&(from, to, reason)| (from as usize, to as usize, reason.to_owned()));
        let states = PLACES
            .iter()
            .map(|&(name, column, row)| (name.to_owned(), column, row));
        Diagram {
            states: states.collect(),
            transitions: TRANSITIONS.to_vec(),
            current: self.stage as usize,
            taken: taken.collect(),
        }
    }
}
