//! What the check of a heuristic found, as JSON and in words.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use crate::model::text::{grouped, json_number, rounded};

/// Whether a heuristic is admissible and whether it is consistent, with a counterexample where it
/// is not.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HeuristicReport {
    pub states: usize,
    pub admissible: bool,
    pub consistent: bool,
    pub mean_estimate: f64,
    pub mean_cost: f64,
    /// The number of states whose estimate exceeds their cost.
    pub overestimated: usize,
    /// The overestimated state that is nearest to a goal, since that is the easiest to check by
    /// hand.
    pub overestimate: Option<Witness>,
    pub inconsistency: Option<Inconsistency>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Witness {
    pub state: String,
    pub estimate: f64,
    /// The least cost of reaching a goal.
    #[serde(serialize_with = "whole_if_possible")]
    pub cost: f64,
}

fn whole_if_possible<S: Serializer>(cost: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    json_number(*cost).serialize(serializer)
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Inconsistency {
    /// A move over which the estimate falls by more than the move costs.
    Fall {
        from: Witness,
        action: char,
        #[serde(serialize_with = "whole_if_possible")]
        cost: f64,
        to: Witness,
    },
    /// A goal whose estimate is above 0.
    Goal { goal: Witness },
}

/// Keeps nine decimals, so that a counterexample with a small margin is still visible.
fn number(value: f64) -> String {
    if value.abs() < 1e6 {
        rounded(value, 1e9)
    } else {
        format!("{value:e}")
    }
}

impl Display for HeuristicReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = grouped(self.states as u64);
        let (mean_estimate, mean_cost) = (self.mean_estimate, self.mean_cost);
        let mean_estimate = if mean_estimate.abs() < 1e6 {
            format!("{mean_estimate:.2}")
        } else {
            format!("{mean_estimate:.2e}")
        };
        writeln!(
            f,
            "Checked {states} states: mean h {mean_estimate}, mean true cost {mean_cost:.2}."
        )?;
        match &self.overestimate {
            None => writeln!(f, "Admissible: h never exceeds the true cost.")?,
            Some(witness) => {
                let count = grouped(self.overestimated as u64);
                let estimate = number(witness.estimate);
                let cost = number(witness.cost);
                writeln!(
                    f,
                    "Not admissible: h is too high in {count} of them. Here h is {estimate} and \
                     the cost {cost}:"
                )?;
                for row in witness.state.lines() {
                    writeln!(f, "  {row}")?;
                }
            }
        }
        match &self.inconsistency {
            None => write!(f, "Consistent: no move lowers h by more than it costs."),
            Some(Inconsistency::Goal { goal }) => {
                write!(
                    f,
                    "Not consistent: h is {} at that goal, though no move lowers it by more than \
                     it costs.",
                    number(goal.estimate)
                )
            }
            Some(Inconsistency::Fall {
                from,
                action,
                cost,
                to,
            }) => {
                let cost = number(*cost);
                let before = number(from.estimate);
                let after = number(to.estimate);
                write!(
                    f,
                    "Not consistent: the move {action} costs {cost} and lowers h from {before} to \
                     {after}:"
                )?;
                let middle = from.state.lines().count() / 2;
                let rows = from.state.lines().zip(to.state.lines());
                for (row, (left, right)) in rows.enumerate() {
                    let arrow = if row == middle { "->" } else { "  " };
                    write!(f, "\n  {left}  {arrow}  {right}")?;
                }
                Ok(())
            }
        }
    }
}
