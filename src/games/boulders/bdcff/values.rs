//! The words after a line's `=`, read as numbers, switches and elements.

use std::fmt::{self, Display};
use std::str::SplitWhitespace;

use super::sections::{DIFFICULTIES, Line};
use crate::games::boulders::Element;
use crate::games::boulders::properties::{CERTAIN, Millionths};
use crate::model::Error;
use crate::model::text::excerpt;

/// An element as a file names it. One that we lack does no harm if something is drawn over it, so it
/// is carried along until the map is finished.
#[derive(Clone, Copy, Debug)]
pub(super) enum Named<'a> {
    Known(Element),
    /// With the number of the line that names it.
    Other(&'a str, usize),
    /// A letter of a map that no element has.
    Letter(char, usize),
}

impl<'a> Named<'a> {
    pub fn new(name: &'a str, line: Line<'_>) -> Self {
        Element::from_bdcff_name(name).map_or(Self::Other(name, line.number), Self::Known)
    }

    /// Whether it is `NONE`, with which an object draws nothing.
    pub fn is_none(self) -> bool {
        self == Self::Other("NONE", 0)
    }

    pub fn known(self) -> Result<Element, Error> {
        match self {
            Self::Known(element) => Ok(element),
            Self::Other(_, line) | Self::Letter(_, line) => Err(Error::new(format!(
                "its map has {self}, which Boulder Dash 1 and 2 lack"
            ))
            .at(line, 1)),
        }
    }
}

impl PartialEq for Named<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Known(one), Self::Known(other)) => one == other,
            (Self::Other(one, _), Self::Other(other, _)) => one.eq_ignore_ascii_case(other),
            (Self::Letter(one, _), Self::Letter(other, _)) => one == other,
            _ => false,
        }
    }
}

impl Display for Named<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(element) => write!(f, "the element `{}`", element.bdcff_name()),
            Self::Other(name, _) => write!(f, "the element `{}`", excerpt(name)),
            Self::Letter(letter, _) => write!(f, "the letter `{}`", excerpt(&letter.to_string())),
        }
    }
}

/// A number from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Share(f64);

impl Share {
    /// This share of `whole`, to the nearest whole number.
    pub fn of(self, whole: u32) -> u32 {
        (self.0 * f64::from(whole) + 0.5) as u32
    }
}

/// A type that one word of a line can be read as.
pub(super) trait Value<'a>: Sized {
    /// What the word should have been, for a message.
    const EXPECTED: &'static str;

    fn parse(word: &'a str, line: Line<'a>) -> Option<Self>;
}

impl Value<'_> for i32 {
    const EXPECTED: &'static str = "a whole number";

    fn parse(word: &str, _: Line<'_>) -> Option<Self> {
        word.parse().ok()
    }
}

/// Seeds and checksums are 32 bits, which some programs write without a sign.
impl Value<'_> for i64 {
    const EXPECTED: &'static str = i32::EXPECTED;

    fn parse(word: &str, _: Line<'_>) -> Option<Self> {
        word.parse().ok()
    }
}

impl Value<'_> for bool {
    const EXPECTED: &'static str = "`true` or `false`";

    fn parse(word: &str, _: Line<'_>) -> Option<Self> {
        match word.to_ascii_lowercase().as_str() {
            "true" | "on" | "yes" | "1" => Some(true),
            "false" | "off" | "no" | "0" => Some(false),
            _ => None,
        }
    }
}

impl Value<'_> for Share {
    const EXPECTED: &'static str = "a number from 0 to 1";

    fn parse(word: &str, _: Line<'_>) -> Option<Self> {
        word.parse()
            .ok()
            .filter(|share| (0.0..=1.0).contains(share))
            .map(Self)
    }
}

impl Value<'_> for Millionths {
    const EXPECTED: &'static str = Share::EXPECTED;

    fn parse(word: &str, line: Line<'_>) -> Option<Self> {
        Share::parse(word, line).map(|share| share.of(CERTAIN))
    }
}

impl<'a> Value<'a> for Named<'a> {
    const EXPECTED: &'static str = "an element";

    fn parse(word: &'a str, line: Line<'a>) -> Option<Self> {
        word.starts_with(char::is_alphabetic)
            .then(|| Self::new(word, line))
    }
}

/// The words of a line that have not been read yet.
pub(super) struct Values<'a> {
    line: Line<'a>,
    words: SplitWhitespace<'a>,
}

impl<'a> Values<'a> {
    pub fn of(line: Line<'a>) -> Self {
        Self {
            line,
            words: line.value().split_whitespace(),
        }
    }

    pub fn optional<T: Value<'a>>(&mut self) -> Result<Option<T>, Error> {
        let Some(word) = self.words.next() else {
            return Ok(None);
        };
        let unreadable = || self.unreadable(&format!("`{}` is not {}", excerpt(word), T::EXPECTED));
        T::parse(word, self.line).map(Some).ok_or_else(unreadable)
    }

    pub fn required<T: Value<'a>>(&mut self) -> Result<T, Error> {
        self.optional()?
            .ok_or_else(|| self.unreadable(&format!("{} is missing", T::EXPECTED)))
    }

    /// Sets `target` to the next value, if there is one.
    pub fn set<T: Value<'a>>(&mut self, target: &mut T) -> Result<(), Error> {
        if let Some(value) = self.optional()? {
            *target = value;
        }
        Ok(())
    }

    /// The value for `difficulty`, from a list that has one for each. In a short list, the last value
    /// stands for the rest.
    pub fn at_difficulty<T: Value<'a>>(&mut self, difficulty: usize) -> Result<Option<T>, Error> {
        let mut chosen = None;
        for level in 1..=DIFFICULTIES {
            let value = self.optional()?;
            if level <= difficulty && value.is_some() {
                chosen = value;
            }
        }
        Ok(chosen)
    }

    pub fn unreadable(&self, why: &str) -> Error {
        self.line.error(format!(
            "{} cannot be read, since {why}",
            self.line.quoted()
        ))
    }
}
