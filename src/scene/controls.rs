//! The keys and clicks with which a person plays.

use std::ops::Range;

use super::Point;
use crate::model::Direction;

/// A key that a human player pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// An arrow key, or one of WASD.
    Arrow(Direction),
    /// E or Enter.
    Use,
    /// 1 to 9.
    Digit(u8),
    /// An arrow with Shift held, or after the touch pad's fire button. In a game that gives it no
    /// action, it only turns the avatar.
    Fire(Direction),
    /// G.
    GiveUp,
}

/// A rectangle of the board that responds to the mouse.
#[derive(Clone, Debug, PartialEq)]
pub struct Hotspot {
    pub(crate) centre: Point,
    pub(crate) size: Point,
    pub(crate) hint: String,
    pub(crate) click: Click,
}

impl Hotspot {
    /// A rectangle that shows `hint` under the pointer.
    pub fn new(
        centre: impl Into<Point>,
        size: Point,
        hint: impl Into<String>,
        click: Click,
    ) -> Self {
        Self {
            centre: centre.into(),
            size,
            hint: hint.into(),
            click,
        }
    }
}

/// What clicking a [`Hotspot`] does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Click {
    /// Plays the action with this letter.
    Play(char),
    /// Lets the user retype these bytes of [`View::map`](super::View::map), and starts again on
    /// the result.
    Edit(Range<usize>),
    /// Puts this text in place of these bytes of [`View::map`](super::View::map), and starts again
    /// on the result.
    Replace(Range<usize>, String),
}

/// A click or a drag on the board with one of the game's [drawing tools](super::Look::drawing_tools).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gesture<'a> {
    /// The tool's name.
    pub tool: &'a str,
    /// Where the pointer went down.
    pub from: Point,
    /// Where it came up. After a click it is the same point.
    pub to: Point,
    /// The answer, if the game has [asked](Drawn::Ask) for some text.
    pub typed: Option<&'a str>,
}

impl<'a> Gesture<'a> {
    /// A gesture for which nothing has been typed.
    pub fn new(tool: &'a str, from: Point, to: Point) -> Self {
        Self {
            tool,
            from,
            to,
            typed: None,
        }
    }
}

/// What a [`Gesture`] does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Drawn {
    /// Nothing, as when the pointer missed.
    Nothing,
    /// Opens a field that holds this text. The gesture is then made again, with what was typed.
    Ask(String),
    /// Starts again on this map, under [`View::PLAIN_RULES`](super::View::PLAIN_RULES).
    Map(String),
}
