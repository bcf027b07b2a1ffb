//! A checked value for every parameter of an agent or a game's rules.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::formula::{Formula, Weight};
use super::{Kind, Param, Value};
use crate::model::Error;
use crate::model::text::find_named;

/// The values of some parameters, each within its range.
///
/// The getters panic on a name or kind that was not described, which is a bug in the caller.
#[derive(Clone, Debug, Default)]
pub struct Settings(Arc<Vec<(Param, Value)>>);

impl Settings {
    /// Every parameter at its default.
    pub(crate) fn new(params: Vec<Param>) -> Self {
        let mut entries = Vec::new();
        for param in params {
            let default = param.default.clone();
            let weights = weight_entries(&default);
            entries.push((param, default));
            entries.extend(weights);
        }
        Self(Arc::new(entries))
    }

    /// The value of a [`Param::switch`].
    pub fn switch(&self, name: &str) -> bool {
        let Some(&Value::Switch(on)) = self.get(name) else {
            undescribed("switch", name)
        };
        on
    }

    /// The value of a [`Param::integer`].
    pub fn integer(&self, name: &str) -> i64 {
        let Some(&Value::Integer(number)) = self.get(name) else {
            undescribed("integer", name)
        };
        number
    }

    /// The value of a [`Param::number`].
    pub fn number(&self, name: &str) -> f64 {
        let Some(&Value::Number(number)) = self.get(name) else {
            undescribed("number", name)
        };
        number
    }

    /// The value of a [`Param::choice`].
    pub fn choice(&self, name: &str) -> &str {
        let Some(Value::Choice(option)) = self.get(name) else {
            undescribed("choice", name)
        };
        option
    }

    /// The value of a [`Param::formula`], with its weights as they are set now.
    pub(crate) fn formula(&self, name: &str) -> &Formula {
        let Some(Value::Formula(formula)) = self.get(name) else {
            undescribed("formula", name)
        };
        formula
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Value> {
        self.0
            .iter()
            .find(|(param, _)| param.name == name)
            .map(|(_, value)| value)
    }

    /// Whether there is a parameter that a user could mean by `name`.
    pub(crate) fn describes(&self, name: &str) -> bool {
        self.0
            .iter()
            .any(|(param, _)| param.name.eq_ignore_ascii_case(name.trim()))
    }

    pub(crate) fn first_formula(&self) -> Option<&Formula> {
        self.0.iter().find_map(|(_, value)| {
            if let Value::Formula(formula) = value {
                Some(&**formula)
            } else {
                None
            }
        })
    }

    pub(crate) fn is_formula(&self, name: &str) -> bool {
        matches!(self.get(name), Some(Value::Formula(_)))
    }

    /// The same parameters, each at its default.
    pub(crate) fn defaults(&self) -> Self {
        Self::new(
            self.0
                .iter()
                .map(|entry| entry.0.clone())
                .filter(|param| !param.is_weight())
                .collect(),
        )
    }

    /// Every parameter with its value. A formula's weights follow it.
    pub(crate) fn entries(&self) -> &[(Param, Value)] {
        &self.0
    }

    /// Sets one parameter from text. An error changes nothing.
    pub(crate) fn set(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let (param, _) = find_named("parameter", name, &self.0, |(param, _)| &param.name)?;
        let (param, value) = (param.clone(), param.parse(text)?);
        if let Value::Formula(formula) = &value {
            self.check_weight_names(formula)?;
        }
        let entries = Arc::make_mut(&mut self.0);
        if matches!(value, Value::Formula(_)) {
            entries.retain(|(param, _)| !param.is_weight());
        }
        let index = entries
            .iter()
            .position(|entry| entry.0.name == param.name)
            .expect("it was found above");
        entries.splice(index + 1..index + 1, weight_entries(&value));
        entries[index].1 = value.clone();
        match (&param.kind, value) {
            (Kind::Weight(_), Value::Number(number)) => self.set_weight(&param.name, number),
            (Kind::Preset(options), Value::Choice(chosen)) => {
                let implied = options
                    .iter()
                    .filter(|option| option.0 == chosen)
                    .flat_map(|option| option.1);
                implied
                    .into_iter()
                    .try_for_each(|(name, text)| self.set(name, text))?;
            }
            _ => {}
        }
        self.name_matching_presets();
        Ok(())
    }

    /// Sets several parameters, in any order: formulas and presets go first, since they bring
    /// weights and values that the rest refine. An error changes nothing.
    pub(crate) fn with<N: AsRef<str>, T: AsRef<str>>(
        &self,
        pairs: impl IntoIterator<Item = (N, T)>,
    ) -> Result<Self, Error> {
        let refines = |name: &str| {
            !self.0.iter().any(|(param, _)| {
                param.name.eq_ignore_ascii_case(name.trim())
                    && matches!(param.kind, Kind::Formula(_) | Kind::Preset(_))
            })
        };
        let mut changed = self.clone();
        for (name, text) in pairs
            .into_iter()
            .sorted_by_key(|(name, _)| refines(name.as_ref()))
        {
            changed.set(name.as_ref(), text.as_ref())?;
        }
        Ok(changed)
    }

    /// Every value as text, which [`Settings::with`] reads back.
    pub(crate) fn to_text(&self) -> BTreeMap<String, String> {
        self.0
            .iter()
            .map(|(param, value)| (param.name.clone(), value.to_string()))
            .collect()
    }

    /// The names and values that differ from the defaults.
    pub(crate) fn changed(&self) -> Vec<(String, String)> {
        let entries = self
            .0
            .iter()
            .filter(|(param, value)| value.to_string() != param.default.to_string());
        entries
            .map(|(param, value)| (param.name.clone(), value.to_string()))
            .collect()
    }

    fn check_weight_names(&self, formula: &Formula) -> Result<(), Error> {
        let mut params = self
            .0
            .iter()
            .map(|entry| &entry.0)
            .filter(|param| !param.is_weight());
        match params.find(|param| {
            formula
                .weights()
                .iter()
                .any(|weight| weight.name == param.name)
        }) {
            Some(param) => Err(Error::new(format!(
                "`{}` is a parameter already; give the weight another name",
                param.name
            ))),
            None => Ok(()),
        }
    }

    fn set_weight(&mut self, name: &str, number: f64) {
        for (_, value) in Arc::make_mut(&mut self.0) {
            if let Value::Formula(formula) = value {
                Arc::make_mut(formula).set_weight(name, number);
            }
        }
    }

    fn name_matching_presets(&mut self) {
        for index in 0..self.0.len() {
            let Kind::Preset(options) = self.0[index].0.kind else {
                continue;
            };
            let holds = |(name, text): &(&str, &str)| {
                self.get(name)
                    .is_some_and(|value| value.to_string() == *text)
            };
            let matching = options.iter().find(|option| option.1.iter().all(holds));
            let name = matching.map_or(Param::CUSTOM, |option| option.0);
            Arc::make_mut(&mut self.0)[index].1 = Value::Choice(name.to_owned());
        }
    }
}

impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        let same =
            |((a, x), (b, y)): (&(Param, Value), &(Param, Value))| a.name == b.name && x == y;
        self.0.len() == other.0.len() && self.0.iter().zip(other.0.iter()).all(same)
    }
}

fn weight_entries(value: &Value) -> Vec<(Param, Value)> {
    let Value::Formula(formula) = value else {
        return Vec::new();
    };
    let entry = |weight: &Weight| {
        let reach = (weight.value.abs() * 4.0).max(10.0).ceil();
        let range = if weight.value < 0.0 {
            -reach..=reach
        } else {
            0.0..=reach
        };
        let help = format!("The weight `{}` of the formula.", weight.name);
        (
            Param::new(
                &weight.name,
                &help,
                Kind::Weight(range),
                Value::Number(weight.value),
            ),
            Value::Number(weight.value),
        )
    };
    formula.weights().iter().map(entry).collect()
}

#[track_caller]
fn undescribed(kind: &str, name: &str) -> ! {
    panic!("no {kind} parameter `{name}` was described")
}

#[cfg(test)]
mod tests {
    use super::super::formula::tests::LANGUAGE;
    use super::*;

    fn settings() -> Settings {
        const LEVELS: &[(&str, &[(&str, &str)])] =
            &[("easy", &[("depth", "2")]), ("hard", &[("depth", "9")])];
        Settings::new(vec![
            Param::preset("difficulty", "easy", LEVELS, ""),
            Param::formula("heuristic", "dots", &LANGUAGE, ""),
            Param::integer("depth", 2, 1..=64, ""),
        ])
    }

    #[test]
    fn a_weight_may_be_set_before_its_formula() {
        let changed = settings()
            .with([("pull", "5"), ("Heuristic", "GREEDY")])
            .unwrap();
        assert_eq!(changed.formula("heuristic").evaluate(|_, _| 2.0), Ok(10.0));
        assert_eq!(settings().with(changed.to_text()).unwrap(), changed);
    }

    #[test]
    fn a_preset_sets_its_parameters_and_follows_them() {
        assert_eq!(
            settings()
                .with([("difficulty", "hard")])
                .unwrap()
                .integer("depth"),
            9
        );
        let custom = settings()
            .with([("depth", "5"), ("difficulty", "hard")])
            .unwrap();
        assert_eq!(
            (custom.integer("depth"), custom.choice("difficulty")),
            (5, "custom")
        );
    }

    #[test]
    fn a_bad_value_names_the_range_and_changes_nothing() {
        let mut changed = settings();
        assert!(
            changed
                .set("depth", "65")
                .unwrap_err()
                .message
                .contains("from 1 to 64")
        );
        assert!(
            changed
                .set("heuristic", "depth * dots where depth = 2")
                .is_err()
        );
        assert_eq!(changed, settings());
    }
}
