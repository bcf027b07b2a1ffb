//! Heuristics as data: arithmetic over a game's named features, with named weights.
//!
//! `low * dots_low + dots_up + fear(k) where low = 10, k = 10` is compiled once. Evaluating it asks
//! only for the features on the branches that it takes, and for each plain feature only once.

mod compile;

use std::ops::Range;

use crate::model::Error;

/// The most features that a [`Language`] may have.
const MAX_FEATURES: usize = 32;

/// What a game lets formulas speak of.
#[derive(Debug)]
pub struct Language {
    /// A feature's number is its index here.
    pub features: &'static [Feature],
    pub presets: &'static [Preset],
}

/// Something that can be measured in a state.
#[derive(Clone, Copy, Debug)]
pub struct Feature {
    pub name: &'static str,
    /// The names of its arguments, for help and messages.
    pub arguments: &'static [&'static str],
    pub help: &'static str,
}

impl Feature {
    /// A valid use of the feature, with a middling number for each argument.
    pub fn example(&self) -> String {
        match self.arguments.len() {
            0 => self.name.to_owned(),
            count => format!("{}({})", self.name, vec!["4"; count].join(", ")),
        }
    }

    pub const fn new(
        name: &'static str,
        arguments: &'static [&'static str],
        help: &'static str,
    ) -> Self {
        Self {
            name,
            arguments,
            help,
        }
    }

    /// The features of a table that pairs each with what its game measures for it.
    pub const fn all_of<T, const N: usize>(table: &[(T, Self); N]) -> [Self; N] {
        let mut features = [table[0].1; N];
        let mut index = 0;
        while index < N {
            features[index] = table[index].1;
            index += 1;
        }
        features
    }

    /// How the feature is written: `dots` or `fear(k)`.
    pub fn signature(&self) -> String {
        match self.arguments {
            [] => self.name.to_owned(),
            arguments => format!("{}({})", self.name, arguments.join(", ")),
        }
    }
}

/// A formula that is known by a name.
#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    pub text: &'static str,
    pub help: &'static str,
}

/// A named constant, from a formula's `where` clause.
#[derive(Clone, Debug, PartialEq)]
pub struct Weight {
    pub name: String,
    pub value: f64,
}

/// Why a formula has no value in some state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Undefined {
    #[error("the formula divides by zero")]
    DivisionByZero,
    #[error("the formula's value is too large to be a number")]
    Overflow,
}

impl Undefined {
    /// What the user is told when a search meets this.
    pub fn warning(self) -> String {
        format!("{self} in some states, which are rated as very bad; guard it with `max` or `if`")
    }
}

/// A compiled formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    preset: Option<&'static str>,
    text: String,
    root: Node,
    weights: Vec<Weight>,
}

#[derive(Clone, Debug, PartialEq)]
struct Node {
    operation: Operation,
    operands: Vec<Node>,
    /// The bytes of the text that the node came from.
    span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operation {
    Constant(f64),
    Weight(usize),
    Feature(usize),
    Unary(Unary),
    Binary(Binary),
    If,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Unary {
    Negate,
    Floor,
    Abs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

impl Formula {
    /// Compiles `text`, which may also be the name of a preset.
    pub fn compile(text: &str, language: &Language) -> Result<Self, Error> {
        assert!(
            language.features.len() <= MAX_FEATURES,
            "raise `MAX_FEATURES`"
        );
        let preset = language
            .presets
            .iter()
            .find(|preset| preset.name.eq_ignore_ascii_case(text.trim()));
        let text = preset.map_or(text, |preset| preset.text);
        let (root, weights) = compile::compile(text, language)?;
        Ok(Self {
            preset: preset.map(|preset| preset.name),
            text: text.to_owned(),
            root,
            weights,
        })
    }

    /// The preset's name, or the text as it was typed.
    pub fn label(&self) -> &str {
        self.preset.unwrap_or(&self.text)
    }

    /// The text, of a preset too.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text, with the weights as they are set now.
    pub(crate) fn text_with_weights(&self) -> String {
        compile::with_weights(&self.text, &self.weights)
    }

    pub fn weights(&self) -> &[Weight] {
        &self.weights
    }

    /// Whether any branch asks for a feature whose number `is_wanted`.
    pub fn uses(&self, is_wanted: impl Fn(usize) -> bool) -> bool {
        let mut pending = vec![&self.root];
        let mut nodes =
            std::iter::from_fn(|| pending.pop().inspect(|node| pending.extend(&node.operands)));
        nodes
            .any(|node| matches!(node.operation, Operation::Feature(feature) if is_wanted(feature)))
    }

    pub(super) fn set_weight(&mut self, name: &str, value: f64) {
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
    pub fn terms(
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
                _ => terms.push((
                    self.text[node.span.clone()].trim().to_owned(),
                    sign * evaluation.value(node)?,
                )),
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
    /// The plain features measured so far; NaN for the rest.
    measured: [f64; MAX_FEATURES],
}

impl<M: FnMut(usize, &[f64]) -> f64> Evaluation<'_, M> {
    fn value(&mut self, node: &Node) -> Result<f64, Undefined> {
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
                let mut arguments = arrayvec::ArrayVec::<f64, 4>::new();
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

    fn branch<'n>(&mut self, conditional: &'n Node) -> Result<&'n Node, Undefined> {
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

#[cfg(test)]
pub(super) mod tests;
