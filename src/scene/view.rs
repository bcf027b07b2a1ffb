//! How a game looks and is played by hand. With this, the window and the exporter need no code for it.

use std::ops::Range;

use super::{Mark, Overlay, Piece, Point};
use crate::model::{Direction, Outcome, Rules};

/// Facts about a game's presentation that hold for all of its levels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub title: &'static str,
    /// One sentence on what the game is.
    pub about: &'static str,
    /// What `Game::remaining` counts, such as "dots left". It labels a number: "dots left 3".
    pub remaining: &'static str,
    /// Whether a drop in `Game::remaining` is a pickup, which the timeline marks.
    pub has_pickups: bool,
    /// Ticks a second at normal speed.
    pub pace: f32,
    /// One sentence on how a person plays.
    pub controls: &'static str,
    /// Whether picking the game in the window gives the user the second seat.
    pub invites_a_person: bool,
    pub editing: Editing,
}

/// How a user writes a map in the window.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Editing {
    /// By painting cells. The first brush is the wall and the second the empty cell.
    Grid {
        brushes: &'static [Brush],
        extension: &'static str,
    },
    /// By typing or pasting a line, in a field with this label and tooltip.
    Text {
        label: &'static str,
        help: &'static str,
    },
}

/// A character of a map, as the editor offers it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brush {
    pub letter: char,
    /// Other characters that mean the same in a file.
    pub aliases: &'static str,
    pub name: &'static str,
    /// Whether a map holds at most one, so that painting it moves it.
    pub unique: bool,
}

/// A key that a human player pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    /// An arrow key, or one of WASD.
    Arrow(Direction),
    /// E or Enter.
    Use,
    /// 1 to 9.
    Digit(u8),
}

/// A rectangle of the board that answers to the mouse.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hotspot {
    pub centre: Point,
    pub size: Point,
    pub hint: String,
    pub click: Click,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Click {
    /// Plays the action with this letter.
    Play(char),
    /// Lets the user retype these bytes of [`View::map`], and starts again on the result.
    Edit(Range<usize>),
}

pub(crate) trait View: Rules {
    const LOOK: Look;

    /// The board's size. Its top left corner is at (0, 0).
    fn size(&self) -> Point;

    /// The pieces that never change, such as walls.
    fn terrain(&self) -> Vec<Piece>;

    /// All other pieces. This is also asked between the phases of a tick.
    fn pieces(&self, state: &Self::State) -> Vec<Piece>;

    /// Marks that are part of the board, such as column numbers or a winning line.
    fn marks(&self, _state: &Self::State) -> Vec<Mark> {
        Vec::new()
    }

    /// Overlays that do not depend on who plays, such as the ghosts' targets.
    fn overlays(&self, _state: &Self::State) -> Vec<Overlay> {
        Vec::new()
    }

    fn hotspots(&self, _state: &Self::State) -> Vec<Hotspot> {
        Vec::new()
    }

    /// The action that `key` asks for, legal or not.
    fn steer(&self, state: &Self::State, key: Key) -> Option<Self::Action>;

    /// The legal action played when a human presses nothing. `None` makes the game wait for them.
    fn idle_action(&self, _state: &Self::State) -> Option<Self::Action> {
        None
    }

    /// What the player in `seat` is called.
    fn seat_name(&self, _seat: usize) -> &'static str {
        "Agent"
    }

    /// The few words of the banner at the end, such as "Crushed by a rock".
    fn banner(&self, state: &Self::State, outcome: Outcome) -> String;

    /// With [`Editing::Text`]: a map that, with [`View::PLAIN_RULES`], starts from `state`.
    fn map(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// Rule settings under which a typed map is taken as it is, with no scramble or shuffle.
    const PLAIN_RULES: &'static [(&'static str, &'static str)] = &[];

    /// With [`Editing::Grid`]: the pieces of a map that is being drawn and may not be valid yet.
    /// The rows are equally long and hold only the brushes' letters.
    fn sketch(_rows: &[Vec<char>]) -> Vec<Piece> {
        Vec::new()
    }
}
