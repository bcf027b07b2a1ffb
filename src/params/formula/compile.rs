//! Parses a formula into an expression tree. Errors give their line and column.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::Pair;
use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::language::Language;
use super::syntax::{Binary, Expression, Operation, Unary, Weight};
use crate::model::Error;
use crate::model::text::unknown_name;

const MAX_LENGTH: usize = 2000;
const MAX_NESTING: usize = 32;

/// Each function with its operation and how it is written.
const FUNCTIONS: [(&str, Operation, &str); 5] = [
    ("floor", Operation::Unary(Unary::Floor), "floor(x)"),
    ("abs", Operation::Unary(Unary::Abs), "abs(x)"),
    ("min", Operation::Binary(Binary::Min), "min(x, y, ...)"),
    ("max", Operation::Binary(Binary::Max), "max(x, y, ...)"),
    ("if", Operation::If, "if(condition, then, else)"),
];

#[derive(pest_derive::Parser)]
#[grammar = "params/formula/grammar.pest"]
struct Grammar;

static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    let left = |rule| Op::infix(rule, Assoc::Left);
    PrattParser::new()
        .op(left(Rule::less)
            | left(Rule::at_most)
            | left(Rule::greater)
            | left(Rule::at_least)
            | left(Rule::equal)
            | left(Rule::unequal))
        .op(left(Rule::add) | left(Rule::subtract))
        .op(left(Rule::multiply) | left(Rule::divide))
});

/// `text` with one more term, before its weights. It may be half typed, so it is not parsed whole.
pub(crate) fn with_term(text: &str, term: &str) -> String {
    let before_weights = Grammar::parse(Rule::before_weights, text);
    let end = before_weights.map_or(text.len(), |pairs| pairs.as_str().len());
    let (expression, weights) = text.split_at(end);
    let longer = format!("{} + {term} {weights}", expression.trim_end());
    longer.trim_end().to_owned()
}

/// The text of a formula that compiled, with each number after `where` that differs from its
/// weight's value rewritten.
pub(super) fn with_weights(text: &str, weights: &[Weight]) -> String {
    let pairs = Grammar::parse(Rule::formula, text).expect("the formula compiled");
    let declarations: Vec<_> = pairs
        .filter(|pair| pair.as_rule() == Rule::weight)
        .collect();
    let mut rewritten = text.to_owned();
    // From the end, so that the spans still to come stay where they are.
    for (declaration, weight) in declarations.into_iter().zip(weights).rev() {
        let end = declaration.as_span().end();
        let parts: Vec<_> = declaration.into_inner().collect();
        let (sign, digits) = sign_and_digits(&parts);
        if digits.as_str().parse() != Ok(sign * weight.value) {
            let start = parts[2].as_span().start();
            rewritten.replace_range(start..end, &weight.value.to_string());
        }
    }
    rewritten
}

/// The `parts` of a weight are its name, the `=`, a minus sign if it has one, and its digits.
fn sign_and_digits<'a, 'text>(parts: &'a [Pair<'text, Rule>]) -> (f64, &'a Pair<'text, Rule>) {
    let sign = if parts.len() > 3 { -1.0 } else { 1.0 };
    (sign, &parts[parts.len() - 1])
}

pub(super) fn compile(text: &str, language: &Language) -> Result<(Expression, Vec<Weight>), Error> {
    check_limits(text)?;
    let mut pairs =
        Grammar::parse(Rule::formula, text).map_err(|error| syntax_error(text, &error))?;
    let expression = pairs.find(|pair| pair.as_rule() == Rule::expression);
    let expression = expression.expect("a formula has an expression");
    let mut compiler = Compiler {
        text,
        language,
        weights: Vec::new(),
    };
    for weight in pairs.filter(|pair| pair.as_rule() == Rule::weight) {
        compiler.declare(weight)?;
    }
    Ok((compiler.expression(expression)?, compiler.weights))
}

/// Runs before the parser, whose recursion these limits bound.
fn check_limits(text: &str) -> Result<(), Error> {
    if let Some((offset, _)) = text.char_indices().nth(MAX_LENGTH) {
        let message =
            format!("the formula is longer than the limit of {MAX_LENGTH} characters; shorten it");
        return Err(Error::new(message).at_offset(text, offset));
    }
    let mut depth: usize = 0;
    for (offset, bracket) in text.match_indices(['(', ')']) {
        depth = if bracket == "(" {
            depth + 1
        } else {
            depth.saturating_sub(1)
        };
        if depth > MAX_NESTING {
            let message = format!(
                "the formula is past the limit of {MAX_NESTING} levels of nesting; simplify it"
            );
            return Err(Error::new(message).at_offset(text, offset));
        }
    }
    Ok(())
}

fn syntax_error(text: &str, error: &pest::error::Error<Rule>) -> Error {
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    let expected = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
        ErrorVariant::CustomError { .. } => &[],
    };
    let words = expected.iter().filter_map(|rule| match rule {
        Rule::expression | Rule::operand | Rule::reference => Some("a number, a feature or `(`"),
        Rule::number if !expected.contains(&Rule::name) => Some("a number"),
        Rule::name if expected.contains(&Rule::number) => Some("a number, a feature or `(`"),
        Rule::name | Rule::weight => Some("a weight such as `k = 10`"),
        Rule::multiply => Some("an operator such as `+` or `*`"),
        Rule::close => Some("`)`"),
        Rule::equals => Some("`=`"),
        Rule::EOI => Some("the end of the formula"),
        _ => None,
    });
    Error::new(format!("expected {} here", words.unique().join(" or "))).at_offset(text, offset)
}

fn binary_operation(rule: Rule) -> Binary {
    match rule {
        Rule::add => Binary::Add,
        Rule::subtract => Binary::Subtract,
        Rule::multiply => Binary::Multiply,
        Rule::divide => Binary::Divide,
        Rule::less => Binary::Less,
        Rule::at_most => Binary::AtMost,
        Rule::greater => Binary::Greater,
        Rule::at_least => Binary::AtLeast,
        Rule::equal => Binary::Equal,
        _ => Binary::Unequal,
    }
}

struct Compiler<'a> {
    text: &'a str,
    language: &'a Language,
    weights: Vec<Weight>,
}

impl Compiler<'_> {
    fn error(&self, offset: usize, message: String) -> Error {
        Error::new(message).at_offset(self.text, offset)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let features = self.language.features.iter().map(|feature| feature.name);
        let weights = self.weights.iter().map(|weight| weight.name.as_str());
        features
            .chain(weights)
            .chain(FUNCTIONS.map(|function| function.0))
    }

    fn declare(&mut self, pair: Pair<'_, Rule>) -> Result<(), Error> {
        let offset = pair.as_span().start();
        let parts: Vec<_> = pair.into_inner().collect();
        let name = parts[0].as_str().to_lowercase();
        if self.names().any(|known| known.eq_ignore_ascii_case(&name)) {
            return Err(self.error(
                offset,
                format!("the name `{name}` is taken; give this weight another"),
            ));
        }
        let (sign, digits) = sign_and_digits(&parts);
        let value = sign * self.number(digits)?;
        self.weights.push(Weight { name, value });
        Ok(())
    }

    fn number(&self, pair: &Pair<'_, Rule>) -> Result<f64, Error> {
        let offset = pair.as_span().start();
        match pair.as_str().parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(number),
            _ => Err(self.error(offset, "this number is too large".to_owned())),
        }
    }

    fn expression(&self, pair: Pair<'_, Rule>) -> Result<Expression, Error> {
        let join = |left: Result<Expression, Error>,
                    operator: Pair<'_, Rule>,
                    right: Result<Expression, Error>| {
            let operands: Vec<Expression> = vec![left?, right?];
            Ok(Expression {
                operation: Operation::Binary(binary_operation(operator.as_rule())),
                span: operands[0].span.start..operands[1].span.end,
                operands,
            })
        };
        PRECEDENCE
            .map_primary(|operand| self.operand(operand))
            .map_infix(join)
            .parse(pair.into_inner())
    }

    fn operand(&self, pair: Pair<'_, Rule>) -> Result<Expression, Error> {
        let span = pair.as_span().start()..pair.as_span().end();
        let mut parts = pair.into_inner().peekable();
        let signs = parts
            .peeking_take_while(|part| part.as_rule() == Rule::subtract)
            .count();
        let body = parts.next().expect("an operand has a body after its signs");
        let node = match body.as_rule() {
            Rule::number => Expression {
                operation: Operation::Constant(self.number(&body)?),
                operands: Vec::new(),
                span,
            },
            Rule::reference => self.reference(body, span)?,
            _ => Expression {
                span,
                ..self.expression(body)?
            },
        };
        Ok(match signs % 2 {
            0 => node,
            _ => Expression {
                operation: Operation::Unary(Unary::Negate),
                span: node.span.clone(),
                operands: vec![node],
            },
        })
    }

    fn reference(&self, pair: Pair<'_, Rule>, span: Range<usize>) -> Result<Expression, Error> {
        let offset = pair.as_span().start();
        let mut parts = pair.into_inner();
        let name = parts.next().expect("a reference starts with a name");
        let name = name.as_str().to_lowercase();
        let (operation, usage) = self
            .resolve(&name)
            .map_err(|error| error.at_offset(self.text, offset))?;
        let arguments = parts.filter(|part| part.as_rule() == Rule::expression);
        let operands: Vec<Expression> = arguments
            .map(|argument| self.expression(argument))
            .try_collect()?;
        let fits = match operation {
            Operation::Constant(_) | Operation::Weight(_) => operands.is_empty(),
            Operation::Feature(index) => {
                operands.len() == self.language.features[index].arguments.len()
            }
            Operation::Unary(_) => operands.len() == 1,
            Operation::Binary(_) => operands.len() >= 2,
            Operation::If => operands.len() == 3,
        };
        if !fits {
            let message = format!("`{name}` has the wrong number of arguments; write `{usage}`");
            return Err(self.error(offset, message));
        }
        if !matches!(operation, Operation::Binary(_)) {
            return Ok(Expression {
                operation,
                operands,
                span,
            });
        }
        let pair_up = |left, right| Expression {
            operation,
            operands: vec![left, right],
            span: span.clone(),
        };
        let paired = operands.into_iter().reduce(pair_up);
        Ok(paired.expect("there are at least two"))
    }

    /// What `name` stands for, and how it is written.
    fn resolve(&self, name: &str) -> Result<(Operation, String), Error> {
        if let Some(index) = self.weights.iter().position(|weight| weight.name == name) {
            return Ok((Operation::Weight(index), name.to_owned()));
        }
        let mut features = self.language.features.iter();
        if let Some((index, feature)) =
            features.find_position(|known| known.name.eq_ignore_ascii_case(name))
        {
            return Ok((Operation::Feature(index), feature.signature()));
        }
        if let Some(&(_, operation, usage)) = FUNCTIONS.iter().find(|function| function.0 == name) {
            return Ok((operation, usage.to_owned()));
        }
        let presets = self.language.presets.iter().map(|preset| preset.name);
        let stands_alone = self.text.trim().len() == name.len();
        let known = self.names().chain(presets.filter(|_| stands_alone));
        let mut error = unknown_name("name", name, known);
        if !stands_alone {
            if !error.message.ends_with('?') {
                error.message.push('.');
            }
            error.message +=
                &format!(" To make it a weight, end the formula with `where {name} = 1`");
        }
        Err(error)
    }
}
