//! Minimin lookahead and Real-Time A* (Korf, 1990), as Moauro and Matos applied them to Pac-Man.
//!
//! Every step costs 1. There is no alpha pruning, so a heuristic need not be admissible.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::event::{Edge, Reason, Role, SearchEvent};
use super::{Observer, deepest, log_scaled};
use crate::model::{ActionList, Outcome};

/// The value of a line that is a cycle or a dead end. No value is greater, and whole numbers up to
/// it are exact.
const INFINITE: f64 = ((1_u64 << 53) - 1) as f64;
/// The value of a lost state.
pub(crate) const LOSS: f64 = INFINITE - 1.0;
/// Values from here up come from lost lines, which the transposition table shifts by a few steps.
pub(crate) const HOPELESS: f64 = LOSS - 1000.0;

/// Greater estimates are log-scaled, so that they all stay far below [`LOSS`].
pub(crate) const LARGEST_EXACT: f64 = 1e12;

/// A game for one player, without chance.
pub trait Problem {
    /// A node of the search.
    type State;
    /// A step from one state to the next.
    type Action: Copy;
    /// What makes two states the same for the tables.
    type Key: Copy + Eq + Hash;

    /// What may really be played, in the order that settles ties. It is never empty.
    fn actions(&self, state: &Self::State) -> ActionList<Self::Action>;

    /// The actions that are worth trying below the root.
    fn lookahead_actions(&self, state: &Self::State) -> ActionList<Self::Action> {
        self.actions(state)
    }

    /// The state that `action` leads to.
    fn child(&mut self, state: &Self::State, action: Self::Action) -> Self::State;

    /// How the game ended, or `None` while it goes on. Any end but a win counts as a loss.
    fn outcome(&self, state: &Self::State) -> Option<Outcome>;

    /// The key of `state`.
    fn key(&self, state: &Self::State) -> Self::Key;

    /// The steps that seem to be left in a state that has not ended. Estimates above 10¹² are
    /// log-scaled, which keeps their order, so that even an infinite one beats a loss.
    fn estimate(&mut self, state: &Self::State) -> f64;
}

/// RTA*'s learned heuristic: the cost of returning to each state that the agent has left. It is
/// cheap to clone.
///
/// Its values are in the units of one heuristic, so start a new table when that changes.
#[derive(Clone, Debug)]
pub struct Learned<Key: Eq + Hash>(rpds::HashTrieMapSync<Key, f64>);

impl<Key: Eq + Hash> Default for Learned<Key> {
    fn default() -> Self {
        Self(rpds::HashTrieMapSync::default())
    }
}

impl<Key: Eq + Hash> Learned<Key> {
    /// Notes the [cost of returning](Choice::cost_of_return) to a state that is being left.
    pub fn insert(&mut self, key: Key, cost: f64) {
        self.0.insert_mut(key, cost);
    }

    pub(crate) fn get(&self, key: &Key) -> Option<f64> {
        self.0.get(key).copied()
    }

    /// Each state with its value, in no fixed order.
    pub fn iter(&self) -> impl Iterator<Item = (&Key, &f64)> {
        self.0.iter()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.size()
    }
}

/// An action with its value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rated<Action> {
    /// The action at the root.
    pub action: Action,
    /// The least g + h below it. Where every line loses, this is greater than any estimate.
    pub value: f64,
    /// Whether the value came from the learned table, and not from a search.
    pub is_learned: bool,
}

/// The result of a lookahead.
pub struct Choice<P: Problem> {
    /// Every legal action, in order.
    pub rated: Vec<Rated<P::Action>>,
    /// The first action of least value.
    pub best: Rated<P::Action>,
    /// The depth of the search that the values come from.
    pub depth: u32,
    /// Whether every line lost, so that the values look only one step ahead.
    pub is_cornered: bool,
    transpositions: TranspositionTable<P>,
}

/// For each state that was expanded, its value less its depth, and its best action.
type TranspositionTable<P> = FxHashMap<<P as Problem>::Key, (f64, Option<<P as Problem>::Action>)>;

/// Rates every action in `state` by looking `depth` steps ahead, except where `learned` has a
/// value.
///
/// The game must not have ended in `state`. It spends a state of the budget on each node, and looks
/// less deep if the budget is too small. With a table that stays empty, this is plain minimin.
///
/// ```
/// use mazemind::model::{ActionList, Outcome};
/// use mazemind::search::{Budget, minimin};
///
/// /// A walk along the number line to 9.
/// struct Line;
///
/// impl minimin::Problem for Line {
///     type State = i32;
///     type Action = i32;
///     type Key = i32;
///
///     fn actions(&self, _: &i32) -> ActionList<i32> {
///         [-1, 1].into_iter().collect()
///     }
///
///     fn child(&mut self, at: &i32, step: i32) -> i32 {
///         at + step
///     }
///
///     fn outcome(&self, &at: &i32) -> Option<Outcome> {
///         (at == 9).then_some(Outcome::Win)
///     }
///
///     fn key(&self, &at: &i32) -> i32 {
///         at
///     }
///
///     fn estimate(&mut self, at: &i32) -> f64 {
///         at.abs_diff(9).into()
///     }
/// }
///
/// let mut learned = minimin::Learned::default();
/// let choice = minimin::choose(&mut Line, &0, 3, &learned, &mut Budget::unlimited());
/// assert_eq!((choice.best.action, choice.best.value), (1, 9.0));
/// learned.insert(0, choice.cost_of_return());
/// ```
pub fn choose<P: Problem>(
    problem: &mut P,
    state: &P::State,
    depth: u32,
    learned: &Learned<P::Key>,
    observer: &mut impl Observer<P::State, P::Action>,
) -> Choice<P> {
    if observer.is_observing() {
        search(problem, state, depth, learned, observer)
    } else {
        search(problem, state, depth, learned, observer.budget())
    }
}

fn search<P: Problem, O: Observer<P::State, P::Action>>(
    problem: &mut P,
    state: &P::State,
    depth: u32,
    learned: &Learned<P::Key>,
    observer: &mut O,
) -> Choice<P> {
    let mut look_ahead = |depth, observer: &mut O| {
        let lookahead = Lookahead {
            problem: &mut *problem,
            depth,
            observer,
            line: Vec::new(),
            transpositions: TranspositionTable::<P>::default(),
        };
        lookahead.rate(state, learned)
    };
    let (_, choice) = deepest(depth, observer, &mut look_ahead);
    if choice.best.value < LOSS {
        return choice;
    }
    Choice {
        is_cornered: true,
        ..observer.overdrawing(|observer| look_ahead(1, observer))
    }
}

impl<P: Problem> Choice<P> {
    /// What RTA* learns about the state that is left: coming back costs a step more than the
    /// second-best action.
    pub fn cost_of_return(&self) -> f64 {
        let mut values: ActionList<f64> = self.rated.iter().map(|rated| rated.value).collect();
        values.sort_by(f64::total_cmp);
        let second = values.get(1).copied().filter(|&second| second < LOSS);
        (second.unwrap_or(self.best.value) + 1.0).min(INFINITE)
    }

    /// The states of the principal variation, after `root`.
    pub(crate) fn best_line(&self, problem: &mut P, root: &P::State) -> Vec<P::State> {
        let mut line = vec![problem.child(root, self.best.action)];
        while let Some(last) = line.last()
            && !self.best.is_learned
            && line.len() < self.depth as usize
            && problem.outcome(last).is_none()
            && let Some(&(_, Some(action))) = self.transpositions.get(&problem.key(last))
        {
            line.push(problem.child(last, action));
        }
        line
    }
}

struct Lookahead<'a, P: Problem, O> {
    problem: &'a mut P,
    depth: u32,
    observer: &'a mut O,
    /// The keys from the root down to the parent of the state being valued.
    line: Vec<P::Key>,
    transpositions: TranspositionTable<P>,
}

impl<P: Problem, O: Observer<P::State, P::Action>> Lookahead<'_, P, O> {
    fn rate(mut self, root: &P::State, learned: &Learned<P::Key>) -> Option<Choice<P>> {
        self.line.push(self.problem.key(root));
        self.observer.observe(SearchEvent::Choose(Role::Min, None));
        let mut rated = Vec::new();
        for action in self.problem.actions(root) {
            let child = self.problem.child(root, action);
            self.observer
                .observe(SearchEvent::Enter(Edge::new(root, action, &child)));
            let known = learned.get(&self.problem.key(&child));
            let value = match known {
                Some(value) => self.stop(Reason::Learned, value),
                None => self.value(&child)?,
            };
            self.report_leave(value);
            rated.push(Rated {
                action,
                value,
                is_learned: known.is_some(),
            });
        }
        let best = *rated
            .iter()
            .min_by(|a, b| a.value.total_cmp(&b.value))
            .expect("some action is legal");
        self.report_leave(best.value);
        Some(Choice {
            rated,
            best,
            depth: self.depth.max(1),
            is_cornered: false,
            transpositions: self.transpositions,
        })
    }

    #[inline(always)]
    fn report_leave(&mut self, value: f64) {
        let shown = if value >= HOPELESS {
            f64::INFINITY
        } else {
            value
        };
        self.observer.observe(SearchEvent::leave_with(shown));
    }

    /// Reports why the search stops at this node, and returns `value`.
    #[inline(always)]
    fn stop(&mut self, reason: Reason, value: f64) -> f64 {
        self.observer.observe(SearchEvent::Stop(reason));
        value
    }

    /// The least g + h below `state`, or `None` once the budget runs out.
    fn value(&mut self, state: &P::State) -> Option<f64> {
        if !self.observer.budget().spend() {
            return None;
        }
        self.observer.observe(SearchEvent::Count(1));
        let steps = self.line.len() as f64;
        match self.problem.outcome(state) {
            Some(Outcome::Win) => return Some(self.stop(Reason::Goal, steps)),
            Some(_) => return Some(self.stop(Reason::Lost, LOSS)),
            None if steps >= f64::from(self.depth) => {
                let estimate = log_scaled(self.problem.estimate(state), LARGEST_EXACT);
                self.observer.observe(SearchEvent::Estimate {
                    g: steps,
                    h: estimate,
                });
                return Some(estimate + steps);
            }
            None => {}
        }
        let key = self.problem.key(state);
        if self.line.contains(&key) {
            return Some(self.stop(Reason::Cycle, INFINITE));
        }
        if let Some(&(rest, _)) = self.transpositions.get(&key) {
            return Some(self.stop(Reason::Valued, (rest + steps).min(INFINITE)));
        }
        self.observer.observe(SearchEvent::Choose(Role::Min, None));
        self.line.push(key);
        let mut least = INFINITE;
        let mut best = None;
        for action in self.problem.lookahead_actions(state) {
            let child = self.problem.child(state, action);
            self.observer
                .observe(SearchEvent::Enter(Edge::new(state, action, &child)));
            let value = self.value(&child)?;
            self.report_leave(value);
            if value < least {
                least = value;
                best = Some(action);
            }
        }
        self.line.pop();
        self.transpositions.insert(key, (least - steps, best));
        Some(least)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Budget;

    /// States are numbers and actions name the next one. State 8 wins and 9 loses.
    struct Graph(&'static [&'static [usize]]);

    impl Problem for Graph {
        type State = usize;
        type Action = usize;
        type Key = usize;

        fn actions(&self, &state: &usize) -> ActionList<usize> {
            self.0[state].iter().copied().collect()
        }

        fn child(&mut self, _: &usize, action: usize) -> usize {
            action
        }

        fn outcome(&self, state: &usize) -> Option<Outcome> {
            [(8, Outcome::Win), (9, Outcome::Loss)]
                .iter()
                .find(|end| end.0 == *state)
                .map(|end| end.1)
        }

        fn key(&self, &state: &usize) -> usize {
            state
        }

        fn estimate(&mut self, &state: &usize) -> f64 {
            10.0 * state as f64
        }
    }

    fn choice(edges: &'static [&'static [usize]], learned: &Learned<usize>) -> Choice<Graph> {
        choose(&mut Graph(edges), &0, 5, learned, &mut Budget::unlimited())
    }

    fn values(choice: &Choice<Graph>) -> Vec<f64> {
        choice.rated.iter().map(|rated| rated.value).collect()
    }

    #[test]
    fn a_circle_and_a_state_with_no_way_on_are_infinite() {
        let choice = choice(&[&[1, 2, 3], &[0], &[], &[8]], &Learned::default());
        assert_eq!(values(&choice), [INFINITE, INFINITE, 2.0]);
        assert_eq!(
            choice.cost_of_return(),
            3.0,
            "with no runner-up, the best value stands in"
        );
    }

    #[test]
    fn when_every_line_loses_the_search_looks_one_step_ahead() {
        let choice = choice(&[&[9, 2, 1], &[9], &[9]], &Learned::default());
        assert_eq!(values(&choice), [LOSS, 21.0, 11.0]);
        assert_eq!(choice.best.action, 1);
        assert!(choice.is_cornered);
    }

    #[test]
    fn a_learned_value_replaces_the_search_and_the_runner_up_is_learned() {
        let mut learned = Learned::default();
        learned.insert(1, 7.0);
        let choice = choice(&[&[1, 2], &[8], &[1]], &learned);
        assert_eq!(values(&choice), [7.0, 3.0]);
        assert_eq!(choice.cost_of_return(), 8.0);
        assert_eq!(choice.best_line(&mut Graph(&[]), &0), [2, 1, 8]);
    }
}
