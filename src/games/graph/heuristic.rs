//! The names that a graph's formulas may use, and measuring them.

use super::Graph;
use crate::params::formula::{Formula, Language, Preset, Undefined, features};

features! {
    enum Quantity {
        /// The estimate that the level gives for the node, or else 0.
        Given = given,
    }
}

pub(super) static LANGUAGE: Language = Language::new(Quantity::FEATURES).with_presets(&[
    Preset::new("given", "given", "The level's own estimates."),
    Preset::new("zero", "0", "No estimate, so A* is uniform-cost search."),
]);

pub(super) fn value(formula: &Formula, graph: &Graph, node: usize) -> Result<f64, Undefined> {
    formula.evaluate(|feature, _| match Quantity::ALL[feature] {
        Quantity::Given => graph.estimate(node),
    })
}
