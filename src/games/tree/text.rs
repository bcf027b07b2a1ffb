//! Reading a tree from text: a list of leaves, or nested brackets.

use super::structure::{Id, MOST_BRANCHES, MOST_LEAVES, Scores, Structure, TreeNode};
use crate::model::Error;
use crate::model::text::table::{CLOSERS, OPENERS, fields, is_bracket, offset_in};
use crate::model::text::{excerpt, grouped};

const MOST_PLIES: usize = 40;
/// A search's floating-point values hold this many digits exactly.
const MOST_DIGITS: u32 = 15;

pub(super) enum Parsed {
    /// Leaves with no structure.
    List(Scores),
    Nested(Structure),
}

/// A node that has been read, with the probability before it.
type Child = (TreeNode, Option<f64>);

/// A bracket that is still open. The whole text is one too.
#[derive(Default)]
struct Group<'a> {
    opener: &'a str,
    children: Vec<Child>,
    /// The probability written for the next child.
    probability: Option<f64>,
}

struct Parser<'a> {
    text: &'a str,
    /// Each node's children come before it, except that index 0 is reserved for the root.
    nodes: Vec<Child>,
    leaves: Vec<f64>,
    outer: Vec<Group<'a>>,
    group: Group<'a>,
}

pub(super) fn parse(text: &str) -> Result<Parsed, Error> {
    let mut parser = Parser {
        text,
        nodes: vec![Child::default()],
        leaves: Vec::new(),
        outer: Vec::new(),
        group: Group {
            opener: &text[..0],
            ..Group::default()
        },
    };
    let mut tokens = tokens(text).peekable();
    while let Some(token) = tokens.next() {
        if token.starts_with(OPENERS) {
            parser.open(token)?;
        } else if token.starts_with(CLOSERS) {
            parser.close(token)?;
        } else if tokens.next_if_eq(&":").is_some() {
            parser.probability(token)?;
        } else {
            parser.leaf(token)?;
        }
    }
    parser.finish()
}

/// Brackets, colons and the words between them, without comments or a name before `=`.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let is_sign = |letter: char| is_bracket(letter) || letter == ':';
    let lines = text.lines().flat_map(|line| line.split('#').next());
    let values = lines.map(|line| match line.split_once('=') {
        Some((name, value)) if name.trim_start().starts_with(char::is_alphabetic) => value,
        _ => line,
    });
    let fields = values.flat_map(fields);
    let pieces = fields.flat_map(move |field| field.split_inclusive(is_sign));
    pieces
        .flat_map(move |piece| {
            let (word, sign) = piece.split_at(piece.trim_end_matches(is_sign).len());
            [word, sign]
        })
        .filter(|token| !token.is_empty())
}

fn number(word: &str) -> Option<f64> {
    // Text copied from a slide often has a typographic minus or a dash.
    let number: f64 = word.replace(['−', '–'], "-").parse().ok()?;
    number.is_finite().then_some(number)
}

impl<'a> Parser<'a> {
    fn error(&self, token: &str, message: impl Into<String>) -> Error {
        Error::new(message).at_offset(self.text, offset_in(self.text, token))
    }

    fn add(&mut self, node: TreeNode) {
        self.group.children.push((node, self.group.probability));
        self.group.probability = None;
    }

    fn leaf(&mut self, word: &str) -> Result<(), Error> {
        let Some(leaf) = number(word).filter(|leaf| leaf.abs() < 1e15) else {
            let message = format!(
                "`{}` is not a leaf; write numbers of up to {MOST_DIGITS} digits, such as 3 -5 0.25",
                excerpt(word)
            );
            return Err(self.error(word, message));
        };
        if self.leaves.len() == MOST_LEAVES {
            let most = grouped(MOST_LEAVES as u64);
            return Err(self.error(word, format!("a tree is limited to {most} leaves")));
        }
        self.add(TreeNode {
            first_leaf: self.leaves.len() as u32,
            leaf_count: 1,
            ..TreeNode::default()
        });
        self.leaves.push(leaf);
        Ok(())
    }

    fn probability(&mut self, word: &str) -> Result<(), Error> {
        let read = || match (word.split_once('/'), word.strip_suffix('%')) {
            (Some((above, below)), _) => Some(number(above)? / number(below)?),
            (_, Some(percentage)) => Some(number(percentage)? / 100.0),
            _ => number(word),
        };
        let is_first = self.group.probability.is_none();
        self.group.probability =
            read().filter(|probability| is_first && (0.0..=1.0).contains(probability));
        if self.group.probability.is_none() {
            let message = format!(
                "`{}` is not a probability; write one from 0 to 1, as in 0.25:8 or 1/3:8",
                excerpt(word)
            );
            return Err(self.error(word, message));
        }
        Ok(())
    }

    fn open(&mut self, opener: &'a str) -> Result<(), Error> {
        if self.outer.len() == MOST_PLIES {
            let message = format!("brackets are limited to {MOST_PLIES} levels");
            return Err(self.error(opener, message));
        }
        let inner = Group {
            opener,
            ..Group::default()
        };
        self.outer.push(std::mem::replace(&mut self.group, inner));
        Ok(())
    }

    fn close(&mut self, closer: &str) -> Result<(), Error> {
        let Some(outer) = self.outer.pop() else {
            let message = "this bracket closes nothing; remove it, or open one before it";
            return Err(self.error(closer, message));
        };
        let group = std::mem::replace(&mut self.group, outer);
        let (opener, mut pairs) = (group.opener, OPENERS.into_iter().zip(CLOSERS));
        if !pairs.any(|pair| opener.starts_with(pair.0) && closer.starts_with(pair.1)) {
            let message = format!("this bracket does not match the `{opener}` that it closes");
            return Err(self.error(closer, message));
        }
        let node = self.parent_of(group)?;
        self.add(node);
        Ok(())
    }

    fn parent_of(&mut self, group: Group<'_>) -> Result<TreeNode, Error> {
        let children = &group.children;
        let written: Vec<f64> = children.iter().filter_map(|child| child.1).collect();
        let total: f64 = written.iter().sum();
        let message = if children.is_empty() {
            "these brackets are empty; put a leaf in them or remove them".to_owned()
        } else if group.probability.is_some() {
            "a probability here has no leaf after it".to_owned()
        } else if !written.is_empty() && written.len() < children.len() {
            "some of these branches have a probability; give one to all or to none".to_owned()
        } else if !written.is_empty() && (total - 1.0).abs() > 0.011 {
            format!("these probabilities add up to {total:.3}; make them add up to 1")
        } else if self.nodes.len() > 4 * MOST_LEAVES {
            let most = grouped(4 * MOST_LEAVES as u64);
            format!("a tree is limited to {most} nodes")
        } else {
            let heights = children.iter().map(|child| child.0.height);
            let node = TreeNode {
                first_child: self.nodes.len() as Id,
                first_leaf: children[0].0.first_leaf,
                leaf_count: children.iter().map(|child| child.0.leaf_count).sum(),
                branches: children.len().try_into().unwrap_or(u16::MAX),
                height: 1 + heights.max().unwrap_or(0),
                ..TreeNode::default()
            };
            self.nodes.extend(children);
            return Ok(node);
        };
        Err(self.error(group.opener, message))
    }

    fn finish(mut self) -> Result<Parsed, Error> {
        if !self.outer.is_empty() {
            let message = "this bracket is never closed; add its closing bracket";
            return Err(self.error(self.group.opener, message));
        }
        let scores = scores(&self.leaves);
        let group = std::mem::take(&mut self.group);
        if self.nodes.len() == 1 && group.children.iter().all(|child| child.1.is_none()) {
            return Ok(Parsed::List(scores));
        }
        self.nodes[0].0 = match group.children[..] {
            [(root, None)] => root,
            _ => self.parent_of(group)?,
        };
        let (mut nodes, probabilities): (Vec<TreeNode>, _) = self.nodes.into_iter().unzip();
        for parent in [0].into_iter().chain((1..nodes.len()).rev()) {
            for child in nodes[parent].children() {
                nodes[child as usize].parent = parent as Id;
                nodes[child as usize].ply = nodes[parent].ply + 1;
            }
        }
        Ok(Parsed::Nested(Structure {
            nodes,
            scores,
            probabilities,
        }))
    }
}

/// The leaves in fixed point, with the fewest decimals that hold them all, up to 15 digits.
fn scores(leaves: &[f64]) -> Scores {
    let largest = leaves
        .iter()
        .fold(0.0, |largest: f64, leaf| largest.max(leaf.abs()));
    let holds_all = |scale: f64| {
        leaves
            .iter()
            .all(|leaf| (leaf * scale).round() / scale == *leaf)
    };
    let mut scale = 1.0;
    while !holds_all(scale) && largest.max(0.1) * scale < 1e14 {
        scale *= 10.0;
    }
    let units = leaves.iter().map(|leaf| (leaf * scale).round() as i64);
    let units = units.collect();
    Scores { units, scale }
}

pub(super) fn check_branches(structure: &Structure) -> Result<(), Error> {
    let is_narrow = |node: &TreeNode| u32::from(node.branches) <= MOST_BRANCHES;
    if structure.nodes.iter().all(is_narrow) {
        return Ok(());
    }
    Err(Error::new(format!(
        "a node is limited to {MOST_BRANCHES} branches; group them with more brackets"
    )))
}
