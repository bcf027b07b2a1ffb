//! RTA* and LRTA* (Korf, 1990) with a lookahead of one step, on a graph with any costs.

use std::hash::Hash;

use super::event::{Edge, Reason, Role, SearchEvent};
use super::minimin::Learned;
use super::{Observer, fixed_point};
use crate::params::Settings;

/// What is learnt about a state when the agent leaves it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Learning {
    /// RTA*: the second-least f, which is what coming back would be worth.
    SecondBest,
    /// LRTA*: the least f, which never overestimates if the heuristic does not.
    Best,
}

/// What an agent has learnt, kept from one move to the next.
#[derive(Clone, Default)]
pub(crate) struct Memory<State: Eq + Hash> {
    pub learned: Learned<State>,
    /// The settings under which it was learnt, and the state that the agent went to next.
    expected: Option<(Settings, State)>,
}

impl<State: Eq + Hash> Memory<State> {
    /// RTA*'s values hold only from where the agent has walked to, so after any other change they
    /// are forgotten.
    pub fn arrive(&mut self, settings: &Settings, state: State) {
        if self.expected != Some((settings.clone(), state)) {
            self.learned = Learned::default();
        }
    }

    pub fn leave_for(&mut self, settings: &Settings, next: State) {
        self.expected = Some((settings.clone(), next));
    }
}

/// Gives each action with its f, the least first, and updates what is `learned` about `state`. f is
/// the step's cost plus the learnt value of its successor, or else its estimate. Of equal values
/// the earlier action goes first.
pub(crate) fn step<State: Clone + Eq + Hash, Action: Copy>(
    state: &State,
    successors: impl Iterator<Item = (Action, State, f64)>,
    mut estimate: impl FnMut(&State) -> f64,
    (learning, learned): (Learning, &mut Learned<State>),
    observer: &mut impl Observer<State, Action>,
) -> Vec<(Action, f64)> {
    observer.observe(SearchEvent::Choose(Role::Min, None));
    let mut rated = Vec::new();
    for (action, next, g) in successors {
        observer.budget().charge(1);
        observer.observe(SearchEvent::Enter(Edge::new(state, action, &next)));
        observer.observe(SearchEvent::Count(1));
        let known = learned.get(&next);
        let h = known.unwrap_or_else(|| estimate(&next));
        observer.observe(SearchEvent::Estimate { g, h });
        if known.is_some() {
            observer.observe(SearchEvent::Stop(Reason::Learned));
        }
        observer.observe(SearchEvent::leave_with(g + h));
        rated.push((action, g + h));
    }
    rated.sort_by_key(|&(_, f)| fixed_point(f));
    let nth = |index: usize| rated.get(index).map_or(f64::INFINITY, |&(_, f)| f);
    observer.observe(SearchEvent::leave_with(nth(0)));
    let value = match learning {
        Learning::SecondBest => nth(1),
        Learning::Best => nth(0),
    };
    learned.insert(state.clone(), value);
    rated
}
