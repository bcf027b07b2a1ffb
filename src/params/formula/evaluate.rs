//! A compiled formula, and its value in a state.

use std::cell::Cell;
use std::fmt;

use arrayvec::ArrayVec;

use super::compile::{compile, with_weights};
use super::language::{Language, MAX_ARGUMENTS, MAX_FEATURES};
use super::syntax::{Binary, Expression, Operation, Unary, Weight};
use crate::model::Error;

/// Why a formula has no value in some state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Undefined {
    /// A divisor is 0.
    DivisionByZero,
    /// The value is infinite, or no number at all.
    Overflow,
}

impl fmt::Display for Undefined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DivisionByZero => "the formula divides by zero",
            Self::Overflow => "the formula's value is too large to be a number",
        })
    }
}

impl std::error::Error for Undefined {}

impl Undefined {
    /// What to [warn](crate::agent::Turn::warn) the user of, in an agent that rates such a state
    /// as very bad.
    pub fn warning(self) -> String {
        format!("{self} in some states, which are rated as very bad; guard it with `max` or `if`")
    }
}

/// Lets a search go on where its formula has no value, and keeps the reason for a warning.
#[derive(Default)]
pub(crate) struct Fallback(Cell<Option<Undefined>>);

impl Fallback {
    /// `value`, or `worst` if there is none.
    #[inline]
    pub fn or(&self, value: Result<f64, Undefined>, worst: f64) -> f64 {
        value.unwrap_or_else(|undefined| {
            self.0.set(Some(undefined));
            worst
        })
    }

    /// Why the formula last had no value, if that has happened.
    pub fn reason(&self) -> Option<Undefined> {
        self.0.get()
    }
}

/// A compiled formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    language: &'static Language,
    preset: Option<&'static str>,
    text: String,
    root: Expression,
    weights: Vec<Weight>,
}

impl Formula {
    /// Compiles `text`, which may also be the name of a preset.
    pub(crate) fn compile(text: &str, language: &'static Language) -> Result<Self, Error> {
        let preset = language
            .presets
            .iter()
            .find(|preset| preset.name.eq_ignore_ascii_case(text.trim()));
        let text = preset.map_or(text, |preset| preset.text);
        let (root, weights) = compile(text, language)?;
        Ok(Self {
            language,
            preset: preset.map(|preset| preset.name),
            text: text.to_owned(),
            root,
            weights,
        })
    }

    /// The preset's name, or the text as it was typed.
    pub(crate) fn label(&self) -> &str {
        self.preset.unwrap_or(&self.text)
    }

    /// The preset's name, or the one that the text gives before a colon.
    pub(crate) fn name(&self) -> Option<&str> {
        let title = self.text.split_once(':').map(|(title, _)| title.trim());
        self.preset.or(title)
    }

    /// The text, of a preset too.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The text, with the weights as they are set now.
    pub(crate) fn text_with_weights(&self) -> String {
        with_weights(&self.text, &self.weights)
    }

    pub(crate) fn language(&self) -> &'static Language {
        self.language
    }

    pub(crate) fn weights(&self) -> &[Weight] {
        &self.weights
    }

    /// Whether any branch asks for a feature whose number `is_wanted`.
    pub(crate) fn uses(&self, is_wanted: impl Fn(usize) -> bool) -> bool {
        self.calls().any(|(feature, _)| is_wanted(feature))
    }

    /// The greatest first argument that any branch could give to `feature`, or `None` if none asks
    /// for it. It is infinite if the argument depends on the state.
    pub(crate) fn greatest_argument(&self, feature: usize) -> Option<f64> {
        let bound = |call: &Expression| {
            let mut is_constant = true;
            let measure = |_, _: &[f64]| {
                is_constant = false;
                0.0
            };
            let value = self.evaluation(measure).value(call.operands.first()?);
            value.ok().filter(|_| is_constant)
        };
        let calls = self.calls().filter(|&(called, _)| called == feature);
        calls
            .map(|(_, call)| bound(call).unwrap_or(f64::INFINITY))
            .reduce(f64::max)
    }

    /// Each use of a feature, with that feature's number.
    fn calls(&self) -> impl Iterator<Item = (usize, &Expression)> {
        let mut pending = vec![&self.root];
        std::iter::from_fn(move || {
            loop {
                let node = pending.pop()?;
                pending.extend(&node.operands);
                if let Operation::Feature(feature) = node.operation {
                    return Some((feature, node));
                }
            }
        })
    }

    pub(in crate::params) fn set_weight(&mut self, name: &str, value: f64) {
        if let Some(weight) = self.weights.iter_mut().find(|weight| weight.name == name) {
            weight.value = value;
        }
    }

    /// The formula's value. `measure` is given a feature's number and its arguments.
    #[inline]
    pub fn evaluate(&self, measure: impl FnMut(usize, &[f64]) -> f64) -> Result<f64, Undefined> {
        let value = self.evaluation(measure).value(&self.root)?;
        if value.is_finite() {
            Ok(value)
        } else {
            Err(Undefined::Overflow)
        }
    }

    /// The text and signed value of each term of the outermost sum, on the branches taken.
    pub(crate) fn terms(
        &self,
        measure: impl FnMut(usize, &[f64]) -> f64,
    ) -> Result<Vec<(String, f64)>, Undefined> {
        let mut evaluation = self.evaluation(measure);
        let mut terms = Vec::new();
        let mut pending = vec![(&self.root, 1.0)];
        while let Some((node, sign)) = pending.pop() {
            let operands = &node.operands;
            match node.operation {
                Operation::Binary(Binary::Add) => {
                    pending.extend([(&operands[1], sign), (&operands[0], sign)])
                }
                Operation::Binary(Binary::Subtract) => {
                    pending.extend([(&operands[1], -sign), (&operands[0], sign)])
                }
                Operation::If => pending.push((evaluation.branch(node)?, sign)),
                _ => {
                    let text = self.text[node.span.clone()].trim().to_owned();
                    terms.push((text, sign * evaluation.value(node)?));
                }
            }
        }
        Ok(terms)
    }

    fn evaluation<M>(&self, measure: M) -> Evaluation<'_, M> {
        Evaluation {
            weights: &self.weights,
            measure,
            measured: [f64::NAN; MAX_FEATURES],
        }
    }
}

struct Evaluation<'a, M> {
    weights: &'a [Weight],
    measure: M,
    /// Caches the features that take no arguments. NaN means not yet measured.
    measured: [f64; MAX_FEATURES],
}

impl<M: FnMut(usize, &[f64]) -> f64> Evaluation<'_, M> {
    fn value(&mut self, node: &Expression) -> Result<f64, Undefined> {
        let operands = &node.operands;
        Ok(match node.operation {
            Operation::Constant(value) => value,
            Operation::Weight(index) => self.weights[index].value,
            Operation::Feature(feature) if operands.is_empty() => {
                if self.measured[feature].is_nan() {
                    self.measured[feature] = (self.measure)(feature, &[]);
                }
                self.measured[feature]
            }
            Operation::Feature(feature) => {
                let mut arguments = ArrayVec::<f64, MAX_ARGUMENTS>::new();
                for operand in operands {
                    arguments.push(self.value(operand)?);
                }
                (self.measure)(feature, &arguments)
            }
            Operation::Unary(Unary::Negate) => -self.value(&operands[0])?,
            Operation::Unary(Unary::Floor) => self.value(&operands[0])?.floor(),
            Operation::Unary(Unary::Abs) => self.value(&operands[0])?.abs(),
            Operation::Binary(binary) => {
                binary.apply(self.value(&operands[0])?, self.value(&operands[1])?)?
            }
            Operation::If => {
                let branch = self.branch(node)?;
                self.value(branch)?
            }
        })
    }

    fn branch<'n>(&mut self, conditional: &'n Expression) -> Result<&'n Expression, Undefined> {
        let holds = self.value(&conditional.operands[0])? != 0.0;
        Ok(&conditional.operands[if holds { 1 } else { 2 }])
    }
}

impl Binary {
    #[inline]
    fn apply(self, left: f64, right: f64) -> Result<f64, Undefined> {
        Ok(match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide if right == 0.0 => return Err(Undefined::DivisionByZero),
            Self::Divide => left / right,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Less => f64::from(left < right),
            Self::AtMost => f64::from(left <= right),
            Self::Greater => f64::from(left > right),
            Self::AtLeast => f64::from(left >= right),
            Self::Equal => f64::from(left == right),
            Self::Unequal => f64::from(left != right),
        })
    }
}
