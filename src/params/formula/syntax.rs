//! The abstract syntax tree of a formula.

use std::ops::Range;

/// A named constant, from a formula's `where` clause.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weight {
    pub name: String,
    pub value: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Expression {
    pub operation: Operation,
    pub operands: Vec<Expression>,
    /// The bytes of the text that the node came from.
    pub span: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operation {
    Constant(f64),
    Weight(usize),
    Feature(usize),
    Unary(Unary),
    Binary(Binary),
    If,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unary {
    Negate,
    Floor,
    Abs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Binary {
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
