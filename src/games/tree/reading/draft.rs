//! A node as it was written, and what the words in it mean.

use crate::games::tree::structure::LAYERS;
use crate::model::text::excerpt;
use crate::search::event::Role;

/// A search's floating-point values hold this many digits exactly.
const MOST_DIGITS: u32 = 15;
pub(super) const MOST_PLIES: usize = 40;
const QUOTES: [char; 6] = ['"', '\'', '‘', '’', '“', '”'];

/// The part of the text that is wrong, and why.
pub(super) type Fault<'a> = (&'a str, String);

#[derive(Default)]
pub(super) struct Draft<'a> {
    /// Where it stands in the text.
    pub token: &'a str,
    pub name: String,
    pub chooser: Option<Role>,
    pub probability: Option<f64>,
    /// It is ignored if there are children, since inner nodes are often given a placeholder.
    pub value: Option<f64>,
    pub children: Vec<Draft<'a>>,
}

impl<'a> Draft<'a> {
    pub fn at(token: &'a str) -> Self {
        Self {
            token,
            ..Self::default()
        }
    }

    pub fn leaf(word: &'a str) -> Result<Self, Fault<'a>> {
        let value = number(word).filter(|leaf| leaf.abs() < 1e15);
        Ok(Self {
            value: Some(value.ok_or_else(|| not_a_leaf(word))?),
            ..Self::at(word)
        })
    }

    /// Takes `word` as who chooses here, or else as the name, unless it has one or the word is a
    /// program's class.
    pub fn label(&mut self, word: &str) {
        if let Some(chooser) = chooser(word) {
            self.chooser = Some(chooser);
        } else if self.name.is_empty() && !is_class(word) {
            self.name = unquoted(word).replace('"', "'");
        }
    }

    pub fn is_anonymous(&self) -> bool {
        self.name.is_empty() && self.chooser.is_none()
    }

    /// Whether it is only a name, which stands for a node that is described elsewhere.
    pub fn is_reference(&self) -> bool {
        is_name(self.token) && self.value.is_none() && self.children.is_empty()
    }

    pub fn has_references(&self) -> bool {
        self.is_reference() || self.children.iter().any(Self::has_references)
    }
}

pub(super) fn not_a_leaf(word: &str) -> Fault<'_> {
    let message = format!(
        "`{}` is not a leaf; write numbers of up to {MOST_DIGITS} digits, such as 3 -5 0.25, or \
         a name with its number, such as D: 3",
        excerpt(word)
    );
    (word, message)
}

pub(super) fn too_deep(token: &str) -> Fault<'_> {
    (token, format!("a tree is limited to {MOST_PLIES} levels"))
}

pub(super) fn unquoted(word: &str) -> &str {
    word.trim_matches(QUOTES)
}

pub(super) fn number(word: &str) -> Option<f64> {
    // Text copied from a slide often has a typographic minus or a dash.
    word.replace(['−', '–'], "-").parse().ok()
}

pub(super) fn probability(word: &str) -> Result<f64, Fault<'_>> {
    let read = || match (word.split_once('/'), word.strip_suffix('%')) {
        (Some((above, below)), _) => Some(number(above)? / number(below)?),
        (_, Some(percentage)) => Some(number(percentage)? / 100.0),
        _ => number(word),
    };
    let probability = read().filter(|probability| (0.0..=1.0).contains(probability));
    probability.ok_or_else(|| {
        let message = format!(
            "`{}` is not a probability; write one from 0 to 1, as in 0.25:8 or 1/3:8, and put a \
             name that is a number in quotes",
            excerpt(word)
        );
        (word, message)
    })
}

pub(super) fn is_name(word: &str) -> bool {
    word.starts_with(QUOTES) || (word.starts_with(char::is_alphabetic) && number(word).is_none())
}

/// Whether `name` is read back as it is, without quotes.
pub(in super::super) fn is_plain_name(name: &str) -> bool {
    name.chars().all(char::is_alphanumeric) && is_name(name) && !is_class(name)
}

/// Such as `Node`, `GameTree` or `np.array`.
fn is_class(word: &str) -> bool {
    let word = word.to_lowercase();
    let mut classes = ["node", "leaf", "tree", "array"].into_iter();
    classes.any(|class| word.ends_with(class) || unquoted(&word) == class)
}

/// Such as `MIN`, `'chance'` or `MaxNode`.
pub(super) fn chooser(word: &str) -> Option<Role> {
    let word = unquoted(word).to_lowercase();
    let layer = LAYERS
        .iter()
        .find(|(name, _)| *name == word.trim_end_matches("node"));
    layer.map(|(_, role)| *role)
}
