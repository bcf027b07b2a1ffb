//! A plan that an agent makes once, and follows over many decisions.

use std::sync::Arc;

use crate::params::Settings;

/// A list of actions, with the state that each one expects. It is cheap to clone.
///
/// Between two decisions a person may take over, or change a parameter. So an agent asks whether its
/// plan still [`holds`](Plan::holds) before it plays the next action. `Key` is the part of a state
/// that the plan depends on, and `Notes` is whatever else the agent keeps with it.
///
/// ```
/// use mazemind::agent::Plan;
/// use mazemind::params::Settings;
///
/// let settings = Settings::default();
/// let mut plan = Plan::new(&settings, 0, [('R', 1), ('R', 2)], ());
/// assert_eq!(plan.advance(), Some('R'));
/// assert!(plan.holds(&settings, &1) && !plan.holds(&settings, &0));
/// assert_eq!(plan.advance(), Some('R'));
/// assert!(!plan.holds(&settings, &2), "it has no action left");
/// ```
pub struct Plan<Key, Action, Notes = ()> {
    data: Arc<PlanData<Key, Action, Notes>>,
    played: usize,
}

struct PlanData<Key, Action, Notes> {
    settings: Settings,
    /// The state before each action, and after the last.
    states: Vec<Key>,
    actions: Vec<Action>,
    notes: Notes,
}

impl<Key, Action, Notes> Clone for Plan<Key, Action, Notes> {
    fn clone(&self) -> Self {
        Self {
            data: self.data.clone(),
            played: self.played,
        }
    }
}

impl<Key: PartialEq, Action: Copy, Notes> Plan<Key, Action, Notes> {
    /// A plan from `start`, made under `settings`. Each step is an action and the state after it.
    pub fn new(
        settings: &Settings,
        start: Key,
        steps: impl IntoIterator<Item = (Action, Key)>,
        notes: Notes,
    ) -> Self {
        let mut lists = (Vec::new(), vec![start]);
        lists.extend(steps);
        let (actions, states) = lists;
        let data = PlanData {
            settings: settings.clone(),
            states,
            actions,
            notes,
        };
        Self {
            data: Arc::new(data),
            played: 0,
        }
    }

    /// Whether it has an action left, expects `state`, and was made under these `settings`.
    pub fn holds(&self, settings: &Settings, state: &Key) -> bool {
        !self.actions().is_empty() && self.states()[0] == *state && self.data.settings == *settings
    }

    /// Takes the next action, if one is left.
    pub fn advance(&mut self) -> Option<Action> {
        let action = *self.actions().first()?;
        self.played += 1;
        Some(action)
    }

    /// The actions that are left.
    pub fn actions(&self) -> &[Action] {
        &self.data.actions[self.played..]
    }

    /// The present state, and the one after each action that is left.
    pub fn states(&self) -> &[Key] {
        &self.data.states[self.played..]
    }

    /// How many actions have been taken.
    pub fn played(&self) -> usize {
        self.played
    }

    /// How many actions it had at first.
    pub fn length(&self) -> usize {
        self.data.actions.len()
    }

    /// What was given to [`Plan::new`].
    pub fn notes(&self) -> &Notes {
        &self.data.notes
    }
}
