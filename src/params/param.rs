//! The description of one parameter, and how text becomes its value.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::formula::{Formula, Language};
use crate::model::Error;
use crate::model::text::{excerpt, find_named, in_lower_case_words, in_words, rounded};

/// The deepest search that may be asked for.
pub(crate) const MAX_DEPTH: u32 = 64;

/// A parameter's name, label, group, range, default and help.
#[derive(Clone, Debug)]
pub struct Param {
    pub(crate) name: String,
    /// What the window calls it, and the heading that it is listed under.
    pub(crate) label: String,
    pub(crate) group: String,
    pub(crate) help: String,
    pub(crate) kind: Kind,
    pub(crate) default: Value,
    /// Whether the panel folds it away at first and tuning leaves it alone unless asked.
    pub(crate) advanced: bool,
    /// Whether its value limits the states that a decision may evaluate.
    pub(crate) is_budget: bool,
    /// Whether files leave it out while it has its default.
    pub(crate) is_optional: bool,
    /// The switch that, while it is on, leaves this parameter with no effect.
    pub(crate) overridden_by: Option<String>,
}

/// The settings that choosing a preset stands for, as names and values.
type Implied = &'static [(&'static str, &'static str)];

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Switch,
    Integer(RangeInclusive<i64>),
    Number(RangeInclusive<f64>),
    /// A named constant of a formula. It may be any number; the range is only its slider's.
    Weight(RangeInclusive<f64>),
    Choice(Vec<String>),
    /// A line of text, which whoever reads the setting checks.
    Text,
    /// A choice that sets other parameters, and reads `custom` once they differ from it.
    Preset(&'static [(&'static str, Implied)]),
    Formula(&'static Language),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Switch(bool),
    Integer(i64),
    Number(f64),
    Choice(String),
    Text(String),
    Formula(Arc<Formula>),
}

impl Param {
    pub(crate) const CUSTOM: &str = "custom";

    pub(crate) fn new(name: &str, help: &str, kind: Kind, default: Value) -> Self {
        Self {
            name: name.to_owned(),
            label: in_words(name),
            group: String::new(),
            help: help.to_owned(),
            kind,
            default,
            advanced: false,
            is_budget: false,
            is_optional: false,
            overridden_by: None,
        }
    }

    /// On or off.
    pub fn switch(name: &str, default: bool, help: &str) -> Self {
        Self::new(name, help, Kind::Switch, Value::Switch(default))
    }

    /// A whole number.
    pub fn integer(name: &str, default: i64, range: RangeInclusive<i64>, help: &str) -> Self {
        Self::new(name, help, Kind::Integer(range), Value::Integer(default))
    }

    /// A number that may have a fraction.
    pub fn number(name: &str, default: f64, range: RangeInclusive<f64>, help: &str) -> Self {
        Self::new(name, help, Kind::Number(range), Value::Number(default))
    }

    /// One of several names.
    pub fn choice(name: &str, default: &str, options: &[&str], help: &str) -> Self {
        let options = options.iter().map(|&option| option.to_owned()).collect();
        let default = Value::Choice(default.to_owned());
        Self::new(name, help, Kind::Choice(options), default)
    }

    /// A line of text, such as a cell's coordinates. Whoever reads the setting checks it.
    pub fn text(name: &str, default: &str, help: &str) -> Self {
        Self::new(name, help, Kind::Text, Value::Text(default.to_owned()))
    }

    /// The `budget` parameter, which limits the [`Budget`](crate::search::Budget) of each decision.
    pub fn budget(default: i64) -> Self {
        let help = "The most states that one decision may evaluate. Past it, the agent plays its \
            best so far.";
        Self {
            is_budget: true,
            group: "Limits".to_owned(),
            ..Self::integer("budget", default, 1..=2_000_000_000, help).advanced()
        }
    }

    /// A named bundle of other parameters' values. Those parameters' defaults must match `default`.
    pub(crate) fn preset(
        name: &str,
        default: &str,
        options: &'static [(&'static str, Implied)],
        help: &str,
    ) -> Self {
        let default = Value::Choice(default.to_owned());
        Self::new(name, help, Kind::Preset(options), default)
    }

    /// A formula in `language`, or the name of one of its presets. Its weights become parameters
    /// too. The [`formula`](super::formula) module has an example.
    ///
    /// # Panics
    /// If `default` is not a valid formula.
    #[track_caller]
    pub fn formula(name: &str, default: &str, language: &'static Language, help: &str) -> Self {
        let formula = match Formula::compile(default, language) {
            Ok(formula) => formula,
            Err(error) => panic!("the default of `{name}` is not a formula: {error}"),
        };
        let default = Value::Formula(Arc::new(formula));
        Self::new(name, help, Kind::Formula(language), default)
    }

    /// Gives it a label for people. Otherwise its name is shown, with spaces for underscores.
    #[must_use]
    pub fn labelled(mut self, label: &str) -> Self {
        label.clone_into(&mut self.label);
        self
    }

    /// Puts it under a heading, with the other parameters of that group.
    #[must_use]
    pub fn in_group(mut self, group: &str) -> Self {
        group.clone_into(&mut self.group);
        self
    }

    /// Folds the parameter away in the panel, and keeps tuning from changing it unless asked.
    #[must_use]
    pub fn advanced(self) -> Self {
        Self {
            advanced: true,
            ..self
        }
    }

    /// For a parameter that is newer than its game or agent. At its default it does not change a
    /// sweep's id, so older sweeps can still be resumed.
    #[must_use]
    pub fn optional(self) -> Self {
        Self {
            is_optional: true,
            ..self
        }
    }

    /// Says that it has no effect while the switch of this name is on. The panel then greys it
    /// out, and captions leave it out.
    #[must_use]
    pub fn overridden_by(self, switch: &str) -> Self {
        Self {
            overridden_by: Some(switch.to_owned()),
            ..self
        }
    }

    pub(crate) fn is_default(&self, value: &Value) -> bool {
        value.to_string() == self.default.to_string()
    }

    /// The label with `value`, for a caption: "Depth 8", "Rock-safe" or "Algorithm: A*".
    pub(crate) fn phrase(&self, value: &Value) -> String {
        match value {
            Value::Switch(true) => self.label.clone(),
            Value::Integer(_) | Value::Number(_) => format!("{} {}", self.label, value.in_words()),
            _ => format!("{}: {}", self.label, value.in_words()),
        }
    }

    /// Whether its range is so wide that its slider is logarithmic.
    pub(crate) fn is_logarithmic(&self) -> bool {
        matches!(&self.kind, Kind::Integer(range) if range.end().abs_diff(*range.start()) > 1000)
    }

    /// How far along a slider `value` is, from 0 to 1. Text and formulas have no slider.
    pub(crate) fn slider_position(&self, value: &Value) -> Option<f32> {
        let (offset, span) = match (&self.kind, value) {
            (_, &Value::Switch(is_on)) => (f64::from(is_on), 1.0),
            (Kind::Integer(range), Value::Integer(number)) => (
                number.abs_diff(*range.start()) as f64,
                range.end().abs_diff(*range.start()) as f64,
            ),
            (Kind::Number(range) | Kind::Weight(range), Value::Number(number)) => {
                (number - range.start(), range.end() - range.start())
            }
            (_, Value::Choice(chosen)) => {
                let options = self.options();
                let index = options.iter().position(|option| option == chosen)?;
                (index as f64, options.len() as f64 - 1.0)
            }
            _ => return None,
        };
        let share = match self.is_logarithmic() {
            true => libm::log1p(offset) / libm::log1p(span),
            false => offset / span,
        };
        share.is_finite().then_some(share.clamp(0.0, 1.0) as f32)
    }

    pub(crate) fn is_weight(&self) -> bool {
        matches!(self.kind, Kind::Weight(_))
    }

    /// The names that may be chosen, for a choice or a preset.
    pub(crate) fn options(&self) -> Vec<&str> {
        match &self.kind {
            Kind::Choice(options) => options.iter().map(String::as_str).collect(),
            Kind::Preset(options) => options
                .iter()
                .map(|option| option.0)
                .chain([Self::CUSTOM])
                .collect(),
            Kind::Formula(language) => language.presets.iter().map(|preset| preset.name).collect(),
            Kind::Switch | Kind::Integer(_) | Kind::Number(_) | Kind::Weight(_) | Kind::Text => {
                Vec::new()
            }
        }
    }

    /// What the parameter accepts, in words.
    pub(crate) fn accepts(&self) -> String {
        match &self.kind {
            Kind::Switch => "true or false".to_owned(),
            Kind::Integer(range) => {
                format!("a whole number from {} to {}", range.start(), range.end())
            }
            Kind::Number(range) => format!("a number from {} to {}", range.start(), range.end()),
            Kind::Text => "text".to_owned(),
            Kind::Weight(_) => "a number such as 2.5".to_owned(),
            Kind::Choice(_) | Kind::Preset(_) => self.options().join(", "),
            Kind::Formula(language) if language.presets.is_empty() => "a formula".to_owned(),
            Kind::Formula(_) => format!("{} or a formula", self.options().join(", ")),
        }
    }

    pub(crate) fn parse(&self, text: &str) -> Result<Value, Error> {
        let word = text.trim();
        let integer = word.parse::<i64>().ok();
        let number = word.parse::<f64>().ok();
        let value = match &self.kind {
            Kind::Switch => word.to_lowercase().parse().ok().map(Value::Switch),
            Kind::Integer(range) => integer.filter(|n| range.contains(n)).map(Value::Integer),
            Kind::Number(range) => number.filter(|n| range.contains(n)).map(Value::Number),
            Kind::Weight(_) => number.filter(|n| n.is_finite()).map(Value::Number),
            Kind::Choice(_) | Kind::Preset(_) => {
                let options = self.options();
                let option = find_named(&self.name, word, &options, |option| option)?;
                Some(Value::Choice((*option).to_owned()))
            }
            Kind::Text => Some(Value::Text(word.to_owned())),
            Kind::Formula(language) => {
                let formula =
                    Formula::compile(text, language).map_err(|error| error.within(&self.name))?;
                Some(Value::Formula(Arc::new(formula)))
            }
        };
        value.ok_or_else(|| {
            let (name, accepted, word) = (&self.name, self.accepts(), excerpt(word));
            Error::new(format!("`{name}` must be {accepted}, not `{word}`"))
        })
    }
}

impl Value {
    /// What to call the value in a table or a caption. A formula that has a name goes by it.
    pub fn label(&self) -> String {
        match self {
            Self::Formula(formula) => formula.name().unwrap_or(formula.text()).to_owned(),
            _ => self.to_string(),
        }
    }

    /// The value for people to read.
    pub fn in_words(&self) -> String {
        match self {
            Self::Switch(is_on) => if *is_on { "on" } else { "off" }.to_owned(),
            Self::Number(number) => rounded(*number, 1e4),
            Self::Choice(name) => in_words(name),
            Self::Formula(formula) => match formula.name() {
                Some(name) => in_lower_case_words(name),
                None => formula.text().split_whitespace().join(" "),
            },
            Self::Integer(_) | Self::Text(_) => self.to_string(),
        }
    }

    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Switch(on) => (*on).into(),
            Self::Integer(number) => (*number).into(),
            Self::Number(number) => (*number).into(),
            Self::Choice(_) | Self::Text(_) | Self::Formula(_) => self.to_string().into(),
        }
    }
}

/// The text that [`Param::parse`] reads back as the same value.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(on) => on.fmt(f),
            Self::Integer(number) => number.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Choice(text) | Self::Text(text) => text.fmt(f),
            Self::Formula(formula) => formula.label().fmt(f),
        }
    }
}
