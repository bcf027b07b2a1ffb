//! A game's check of heuristics, with the game's type erased.

use super::Position;
use super::position::typed;
use crate::model::Error;
use crate::params::Settings;
use crate::params::formula::{Formula, Language};
use crate::search::check::{Checkable, check_formula};
use crate::search::{HeuristicReport, Progress};

#[derive(Clone, Copy)]
pub struct Checker {
    language: &'static Language,
    check: fn(&Position, &Formula, &Settings, &Progress) -> Result<HeuristicReport, Error>,
}

impl Checker {
    pub fn of<G: Checkable>() -> Self {
        Self {
            language: G::LANGUAGE,
            check: |position, formula, settings, progress| {
                check_formula(typed::<G>(position).0, formula, settings, progress)
            },
        }
    }

    /// The heuristic among an agent's `settings`, if the game can measure its features.
    pub fn formula<'a>(&self, settings: &'a Settings) -> Option<&'a Formula> {
        let formula = settings.first_formula();
        formula.filter(|formula| formula.language() == self.language)
    }

    /// Checks the heuristic among `settings` on the level of `position`.
    pub fn check(
        &self,
        position: &Position,
        settings: &Settings,
        progress: &Progress,
    ) -> Result<HeuristicReport, Error> {
        let formula = self.formula(settings);
        let formula = formula.ok_or(Error::new("this agent has no formula that can be checked"))?;
        (self.check)(position, formula, settings, progress)
    }
}
