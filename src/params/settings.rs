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
    pub fn new(params: Vec<Param>) -> Self {
        let mut entries = Vec::new();
        for param in params {
            let default = param.default.clone();
            entries.push((param, default.clone()));
            if let Value::Formula(formula) = default {
                entries.extend(formula.weights().iter().map(weight_entry));
            }
        }
        Self(Arc::new(entries))
    }

    /// The value of a [`Param::switch`].
    pub fn switch(&self, name: &str) -> bool {
        let Some(&Value::Switch(on)) = self.get(name) else {
            undeclared("switch", name)
        };
        on
    }

    /// The value of a [`Param::integer`].
    pub fn integer(&self, name: &str) -> i64 {
        let Some(&Value::Integer(number)) = self.get(name) else {
            undeclared("integer", name)
        };
        number
    }

    /// The value of a [`Param::number`].
    pub fn number(&self, name: &str) -> f64 {
        let Some(&Value::Number(number)) = self.get(name) else {
            undeclared("number", name)
        };
        number
    }

    /// The value of a [`Param::choice`].
    pub fn choice(&self, name: &str) -> &str {
        let Some(Value::Choice(option)) = self.get(name) else {
            undeclared("choice", name)
        };
        option
    }

    /// The value of a [`Param::text`].
    pub fn text(&self, name: &str) -> &str {
        let Some(Value::Text(text)) = self.get(name) else {
            undeclared("text", name)
        };
        text
    }

    /// The value of a [`Param::formula`], with its weights as they are set now.
    pub fn formula(&self, name: &str) -> &Formula {
        let Some(Value::Formula(formula)) = self.get(name) else {
            undeclared("formula", name)
        };
        formula
    }

    /// The most states that a decision may evaluate, if a parameter limits them.
    pub(crate) fn budget(&self) -> Option<u64> {
        self.0.iter().find_map(|(param, value)| match value {
            Value::Integer(limit) if param.is_budget => Some(limit.cast_unsigned()),
            _ => None,
        })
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

    /// Whether no switch overrides `param`.
    pub(crate) fn has_effect(&self, param: &Param) -> bool {
        let switch = param.overridden_by.as_ref().and_then(|name| self.get(name));
        switch != Some(&Value::Switch(true))
    }

    pub(crate) fn first_formula(&self) -> Option<&Formula> {
        self.0.iter().find_map(|(_, value)| match value {
            Value::Formula(formula) => Some(formula.as_ref()),
            _ => None,
        })
    }

    /// The text of a formula that is neither the default nor one of its language's presets.
    #[cfg(feature = "gui")]
    pub(crate) fn typed_formula(&self) -> Option<&str> {
        self.0.iter().find_map(|(param, value)| match value {
            Value::Formula(formula)
                if !param.is_default(value) && formula.label() == formula.text() =>
            {
                Some(formula.text())
            }
            _ => None,
        })
    }

    pub(crate) fn is_formula(&self, name: &str) -> bool {
        matches!(self.get(name), Some(Value::Formula(_)))
    }

    /// The same parameters, each at its default.
    pub(crate) fn defaults(&self) -> Self {
        let params = self.0.iter().map(|(param, _)| param);
        Self::new(params.filter(|param| !param.is_weight()).cloned().collect())
    }

    /// Every parameter with its value. A formula's weights follow it.
    pub(crate) fn entries(&self) -> &[(Param, Value)] {
        &self.0
    }

    /// Sets one parameter from text. An error changes nothing.
    pub(crate) fn set(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let (param, _) = find_named("parameter", name, &self.0, |(param, _)| &param.name)?.clone();
        let value = param.parse(text)?;
        let index = self
            .0
            .iter()
            .position(|(other, _)| other.name == param.name);
        let index = index.expect("it was found above");
        if let Value::Formula(formula) = &value {
            self.replace_weights(index, formula)?;
        }
        Arc::make_mut(&mut self.0)[index].1 = value.clone();
        match (&param.kind, value) {
            (Kind::Weight(_), Value::Number(number)) => self.set_weight(&param.name, number),
            (Kind::Preset(options), Value::Choice(chosen)) => {
                if let Some((_, implied)) = options.iter().find(|(name, _)| *name == chosen) {
                    for (name, text) in *implied {
                        self.set(name, text)?;
                    }
                }
            }
            _ => {}
        }
        self.name_matching_presets();
        Ok(())
    }

    /// A copy with some parameters set, each from its name and text as `--set` takes them. Their
    /// order does not matter: formulas and presets go first, since they bring weights and values
    /// that the rest refine.
    ///
    /// # Errors
    /// If a name is unknown, or its parameter does not accept the text.
    pub fn with<N: AsRef<str>, T: AsRef<str>>(
        &self,
        pairs: impl IntoIterator<Item = (N, T)>,
    ) -> Result<Self, Error> {
        let refines = |name: &str| {
            !self.0.iter().any(|(param, _)| {
                param.name.eq_ignore_ascii_case(name.trim())
                    && matches!(param.kind, Kind::Formula(_) | Kind::Preset(_))
            })
        };
        let pairs = pairs
            .into_iter()
            .sorted_by_key(|(name, _)| refines(name.as_ref()));
        let mut changed = self.clone();
        for (name, text) in pairs {
            changed.set(name.as_ref(), text.as_ref())?;
        }
        Ok(changed)
    }

    /// Every value under its name, as a JSON object.
    pub(crate) fn to_json(&self) -> serde_json::Value {
        let entries = self.entries().iter();
        entries
            .map(|(param, value)| (param.name.clone(), value.to_json()))
            .collect()
    }

    /// Every value as text, which [`Settings::with`] reads back.
    pub(crate) fn to_text(&self) -> BTreeMap<String, String> {
        self.texts_where(|_, _| true)
    }

    /// [`Settings::to_text`] without the optional parameters that have their defaults.
    pub(crate) fn to_record(&self) -> BTreeMap<String, String> {
        self.texts_where(|param, value| !param.is_optional || *value != param.default)
    }

    /// The names and values that differ from the defaults.
    pub(crate) fn changed(&self) -> Vec<(String, String)> {
        self.texts_where(|param, value| !param.is_default(value))
    }

    /// The names and values, as text, of the parameters that `keep` accepts.
    fn texts_where<C: FromIterator<(String, String)>>(
        &self,
        keep: fn(&Param, &Value) -> bool,
    ) -> C {
        let kept = self.0.iter().filter(|(param, value)| keep(param, value));
        kept.map(|(param, value)| (param.name.clone(), value.to_string()))
            .collect()
    }

    /// The parameters that are new or have another value since `before`. A changed weight is listed by
    /// itself, and not as a change of its formula.
    pub(crate) fn adjusted_since(&self, before: &Self) -> impl Iterator<Item = &(Param, Value)> {
        let entries = self.entries().iter();
        entries.filter(|(param, value)| {
            before.get(&param.name).map(Value::label) != Some(value.label())
        })
    }

    /// The names and values that are new or different since `before`.
    pub(crate) fn changed_from(&self, before: &Self) -> Vec<(String, String)> {
        let before = before.to_text();
        let pairs = self.to_text().into_iter();
        pairs
            .filter(|(name, value)| before.get(name) != Some(value))
            .collect()
    }

    /// Puts the weights of `formula` in place of those that follow the formula at `index`.
    fn replace_weights(&mut self, index: usize, formula: &Formula) -> Result<(), Error> {
        let later = self.0[index + 1..].iter();
        let count = later.take_while(|(param, _)| param.is_weight()).count();
        let old = index + 1..index + 1 + count;
        for (param, _) in self.0[..old.start].iter().chain(&self.0[old.end..]) {
            if formula.weights().iter().any(|new| new.name == param.name) {
                return Err(Error::new(format!(
                    "`{}` is a parameter already; give the weight another name",
                    param.name
                )));
            }
        }
        Arc::make_mut(&mut self.0).splice(old, formula.weights().iter().map(weight_entry));
        Ok(())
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

/// The ends of the slider for a number of which only the default is known.
pub fn slider_range(default: f64) -> (f64, f64) {
    let most = (default.abs() * 4.0).max(10.0).ceil();
    (if default < 0.0 { -most } else { 0.0 }, most)
}

fn weight_entry(weight: &Weight) -> (Param, Value) {
    let (least, most) = slider_range(weight.value);
    let help = format!("The weight `{}` of the formula.", weight.name);
    let value = Value::Number(weight.value);
    let kind = Kind::Weight(least..=most);
    (Param::new(&weight.name, &help, kind, value.clone()), value)
}

#[track_caller]
fn undeclared(kind: &str, name: &str) -> ! {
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
    fn each_of_two_formulas_keeps_its_own_weights() {
        let both = Settings::new(vec![
            Param::formula("early", "a * dots where a = 2", &LANGUAGE, ""),
            Param::formula("late", "b * dots where b = 3", &LANGUAGE, ""),
        ]);
        let changed = both.with([("early", "greedy"), ("b", "5")]).unwrap();
        let value = |name| changed.formula(name).evaluate(|_, _| 1.0);
        assert_eq!([value("early"), value("late")], [Ok(3.0), Ok(5.0)]);
        assert_eq!(both.with(changed.to_text()).unwrap(), changed);
        assert!(both.with([("early", "b where b = 1")]).is_err());
    }

    #[test]
    fn only_a_declared_budget_is_a_limit() {
        let limit = |param| Settings::new(vec![param]).budget();
        assert_eq!(limit(Param::budget(7)), Some(7));
        assert_eq!(limit(Param::integer("budget", 8, 1..=9, "")), None);
        assert_eq!(limit(Param::integer("depth", 8, 1..=9, "")), None);
    }

    #[test]
    fn a_preset_sets_its_parameters_and_follows_them() {
        let hard = settings().with([("difficulty", "hard")]).unwrap();
        assert_eq!(hard.integer("depth"), 9);
        let custom = settings()
            .with([("depth", "5"), ("difficulty", "hard")])
            .unwrap();
        assert_eq!(custom.integer("depth"), 5);
        assert_eq!(custom.choice("difficulty"), "custom");
    }

    #[test]
    fn a_bad_value_names_the_range_and_changes_nothing() {
        let mut changed = settings();
        let error = changed.set("depth", "65").unwrap_err();
        assert!(error.message.contains("from 1 to 64"));
        let clash = "depth * dots where depth = 2";
        assert!(changed.set("heuristic", clash).is_err());
        assert_eq!(changed, settings());
    }
}
