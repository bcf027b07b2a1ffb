//! Heuristics as data: arithmetic over named features, with named weights.
//!
//! `low * dots_low + dots_up + fear(k) where low = 10, k = 10` is compiled once. Evaluating it asks
//! only for the features on the branches that it takes, and for each one without arguments only
//! once.
//!
//! An agent lists what it can measure in a [`Language`], declares a
//! [`Param::formula`](super::Param::formula) in it, and evaluates whatever the user has typed:
//!
//! ```
//! use mazemind::params::formula::{Feature, Language};
//! use mazemind::params::{Param, Settings};
//!
//! static LANGUAGE: Language = Language::new(&[
//!     Feature::new("dots", &[], "The dots left."),
//!     Feature::new("ghosts", &["r"], "The ghosts within r steps."),
//! ]);
//!
//! let default = "dots + fear * ghosts(3) where fear = 5";
//! let cost = Param::formula("cost", default, &LANGUAGE, "Less is better.");
//! let settings = Settings::new(vec![cost]).with([("fear", "10")]).unwrap();
//!
//! let steps_to_ghosts = [2.0, 7.0];
//! let measure = |feature: usize, arguments: &[f64]| match feature {
//!     0 => 40.0,
//!     _ => steps_to_ghosts.iter().filter(|&&steps| steps <= arguments[0]).count() as f64,
//! };
//! assert_eq!(settings.formula("cost").evaluate(measure), Ok(50.0));
//! ```

mod compile;
mod evaluate;
mod language;
mod syntax;
#[cfg(test)]
pub(super) mod tests;

pub(crate) use compile::with_term;
pub(crate) use evaluate::Fallback;
pub use evaluate::{Formula, Undefined};
pub(crate) use language::features;
pub use language::{Feature, Language, Preset};

pub(crate) use syntax::Weight;
