//! Checking that a heuristic is admissible and consistent, against the exact cost of every state.

use std::hash::Hash;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::Progress;
use super::exact_costs::exact_costs;
use super::heuristic_report::{HeuristicReport, Inconsistency, Witness};
use crate::model::text::grouped;
use crate::model::{Error, Game};
use crate::params::Settings;
use crate::params::formula::{Formula, Language, Undefined};

const MOST_STATES: usize = 500_000;
/// An excess smaller than this comes from rounding, as in `0.1 * 30`.
pub(crate) const ROUNDING_ERROR: f64 = 1e-9;

/// A game whose agents' formulas `mazemind check` and the window can check. Register it with
/// [`Catalog::with_check`](crate::Catalog::with_check).
pub trait Checkable: Game {
    /// The features that the game can measure. A formula in another language is refused.
    const LANGUAGE: &'static Language;

    /// The level's states with `formula` as their heuristic, or why exact costs cannot be had.
    /// `settings` are those of the formula's agent, for a game in which they decide a step's cost.
    fn state_space<'a>(
        &'a self,
        formula: &'a Formula,
        settings: &'a Settings,
        progress: &Progress,
    ) -> Result<impl StateSpace + 'a, Error>;
}

/// The states of a level. There may be 500,000.
pub trait StateSpace {
    /// A node of the graph.
    type State;
    /// Identifies a state. States with equal keys have equal costs and estimates.
    type Key: Eq + Hash;

    /// Different states, from which all the others can be reached. One is usually enough.
    fn starts(&self) -> Vec<Self::State>;

    /// The key of `state`.
    fn key(&self, state: &Self::State) -> Self::Key;

    /// Each successor, with its action's letter.
    fn successors(&self, state: &Self::State) -> Vec<(char, Self::State)>;

    /// The cost of the move from a state to its successor.
    fn cost(&self, _from: &Self::State, _to: &Self::State) -> f64 {
        1.0
    }

    /// Whether the true cost of `state` is 0.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// The heuristic's value in `state`.
    fn estimate(&mut self, state: &Self::State) -> Result<f64, Undefined>;

    /// The state as rows of text, for the report.
    fn draw(&self, state: &Self::State) -> String;
}

/// Checks `formula` on the level `game`, and reports to `progress` how many states it has met.
pub(crate) fn check_formula<G: Checkable>(
    game: &G,
    formula: &Formula,
    settings: &Settings,
    progress: &Progress,
) -> Result<HeuristicReport, Error> {
    let mut space = game.state_space(formula, settings, progress)?;
    check(&mut space, progress)
}

fn check(space: &mut impl StateSpace, progress: &Progress) -> Result<HeuristicReport, Error> {
    let (states, transitions) = explore(space, progress)?;
    let goals = states.iter().positions(|state| space.is_goal(state));
    let costs = exact_costs(states.len(), goals, |to| {
        let first = transitions.partition_point(|step| step.to < to);
        let steps = transitions[first..]
            .iter()
            .take_while(move |step| step.to == to);
        steps.map(|step| (step.from, step.cost))
    });
    let mut estimates = Vec::with_capacity(states.len());
    for state in &states {
        unless_cancelled(progress)?;
        let estimate = space.estimate(state).map_err(|undefined| {
            let picture = space.draw(state);
            Error::new(format!(
                "{undefined} in this state; guard it with `max` or `if`\n{picture}"
            ))
        })?;
        estimates.push(estimate);
    }

    let witness = |index: usize| Witness {
        state: space.draw(&states[index]),
        estimate: estimates[index],
        cost: costs[index],
    };
    let too_high = || {
        (0..states.len()).filter(|&index| {
            estimates[index] > costs[index] + ROUNDING_ERROR * costs[index].max(1.0)
        })
    };
    let by_cost = |a: usize, b: usize| costs[a].total_cmp(&costs[b]);
    let overestimate = too_high().min_by(|&a, &b| by_cost(a, b)).map(witness);
    let inconsistent = transitions
        .iter()
        .filter(|step| estimates[step.from] > step.cost + estimates[step.to] + ROUNDING_ERROR);
    let inconsistency = match inconsistent.min_by(|a, b| by_cost(a.from, b.from)) {
        Some(step) => Some(Inconsistency::Fall {
            from: witness(step.from),
            action: step.action,
            cost: step.cost,
            to: witness(step.to),
        }),
        // If every transition is consistent, a state is overestimated only if a goal is.
        None => overestimate
            .clone()
            .map(|goal| Inconsistency::Goal { goal }),
    };
    // A state that leads to no goal has an infinite cost, which would swamp the means.
    let solvable = || (0..states.len()).filter(|&index| costs[index].is_finite());
    let count = solvable().count() as f64;
    Ok(HeuristicReport {
        states: states.len(),
        admissible: overestimate.is_none(),
        consistent: inconsistency.is_none(),
        mean_estimate: solvable().map(|index| estimates[index] / count).sum(),
        mean_cost: solvable().map(|index| costs[index]).sum::<f64>() / count,
        overestimated: too_high().count(),
        overestimate,
        inconsistency,
    })
}

struct Transition {
    /// Indices into the list of states.
    from: usize,
    to: usize,
    action: char,
    cost: f64,
}

pub(crate) fn cancelled() -> Error {
    Error::new("the check was cancelled")
}

fn unless_cancelled(progress: &Progress) -> Result<(), Error> {
    if progress.is_cancelled() {
        Err(cancelled())
    } else {
        Ok(())
    }
}

/// Every state, and every transition. Those are sorted by the state that they lead to.
fn explore<S: StateSpace>(
    space: &S,
    progress: &Progress,
) -> Result<(Vec<S::State>, Vec<Transition>), Error> {
    let mut states = space.starts();
    let mut keys: IndexSet<S::Key, FxBuildHasher> =
        states.iter().map(|start| space.key(start)).collect();
    let mut transitions = Vec::new();
    let mut from = 0;
    while let Some(state) = states.get(from) {
        for (action, next) in space.successors(state) {
            let cost = space.cost(&states[from], &next);
            let (to, is_new) = keys.insert_full(space.key(&next));
            transitions.push(Transition {
                from,
                to,
                action,
                cost,
            });
            if is_new {
                states.push(next);
            }
        }
        if states.len() > MOST_STATES {
            let limit = grouped(MOST_STATES as u64);
            let message = format!(
                "this level has over {limit} states, too many for exact costs; check a smaller one"
            );
            return Err(Error::new(message));
        }
        from += 1;
        progress.report(from as u64);
        unless_cancelled(progress)?;
    }
    transitions.sort_by_key(|step| step.to);
    Ok((states, transitions))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A row of cells with these estimates, with moves in both directions. The first is the goal.
    struct Row<'a>(&'a [f64]);

    impl StateSpace for Row<'_> {
        type State = usize;
        type Key = usize;

        fn starts(&self) -> Vec<usize> {
            vec![2]
        }

        fn key(&self, &index: &usize) -> usize {
            index
        }

        fn successors(&self, &index: &usize) -> Vec<(char, usize)> {
            [('L', index.wrapping_sub(1)), ('R', index + 1)]
                .into_iter()
                .filter(|step| step.1 < self.0.len())
                .collect()
        }

        fn is_goal(&self, &index: &usize) -> bool {
            index == 0
        }

        fn estimate(&mut self, &index: &usize) -> Result<f64, Undefined> {
            Ok(self.0[index])
        }

        fn draw(&self, index: &usize) -> String {
            format!("cell {index}")
        }
    }

    fn report(estimates: &[f64]) -> HeuristicReport {
        check(&mut Row(estimates), &Progress::default()).unwrap()
    }

    #[test]
    fn the_two_properties_are_told_apart() {
        let verdict = |estimates| (report(estimates).admissible, report(estimates).consistent);
        assert_eq!(verdict(&[0.0, 1.0, 2.0, 0.1 * 30.0]), (true, true));
        assert_eq!(verdict(&[0.0, 0.0, 2.0, 3.0]), (true, false));
        assert_eq!(verdict(&[0.0, 1.0, 2.5, 3.0]), (false, false));
        assert_eq!(verdict(&[1.0, 1.0, 1.0, 1.0]), (false, false));
    }

    #[test]
    fn the_proof_is_the_state_nearest_the_goal() {
        let expected = "Checked 4 states: mean h 3.00, mean true cost 1.50.\n\
            Not admissible: h is too high in 3 of them. Here h is 2 and the cost 1:\n  cell 1\n\
            Not consistent: the move L costs 1 and lowers h from 2 to 0:\n  cell 1  ->  cell 0";
        assert_eq!(report(&[0.0, 2.0, 4.0, 6.0]).to_string(), expected);
    }

    #[test]
    fn a_cancelled_check_gives_no_report() {
        let progress = Progress::default();
        progress.cancel();
        assert!(check(&mut Row(&[0.0; 4]), &progress).is_err());
    }
}
