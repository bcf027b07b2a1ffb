//! Facts about a game's presentation that hold for all of its levels.

use super::{Art, Theme};

/// How a game is introduced, paced and edited.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub(crate) title: &'static str,
    pub(crate) about: &'static str,
    pub(crate) remaining: &'static str,
    pub(crate) one_remaining: Option<&'static str>,
    pub(crate) icon: Option<Art>,
    pub(crate) prefers_overview: bool,
    pub(crate) has_pickups: bool,
    pub(crate) has_dark_board: bool,
    pub(crate) counts_rows_upwards: bool,
    pub(crate) pace: f32,
    pub(crate) controls: &'static str,
    pub(crate) invites_a_person: bool,
    pub(crate) editing: Editing,
    pub(crate) drawing_tools: &'static [(&'static str, &'static str)],
}

impl Look {
    /// A game's name for people, and one sentence on what it is.
    pub const fn new(title: &'static str, about: &'static str) -> Self {
        Self {
            title,
            about,
            remaining: "left",
            one_remaining: None,
            icon: None,
            prefers_overview: false,
            has_pickups: false,
            has_dark_board: false,
            counts_rows_upwards: false,
            pace: 2.0,
            controls: "Click the board to move.",
            invites_a_person: false,
            editing: Editing::Text {
                label: "Map",
                help: "The level, as text.",
            },
            drawing_tools: &[],
        }
    }

    /// What [`Game::remaining`](crate::model::Game::remaining) counts, such as "dots left". It
    /// follows a number: "3 dots left".
    #[must_use]
    pub const fn remaining(self, remaining: &'static str) -> Self {
        Self { remaining, ..self }
    }

    /// What follows the number 1, such as "dot left".
    #[must_use]
    pub const fn one_remaining(self, words: &'static str) -> Self {
        Self {
            one_remaining: Some(words),
            ..self
        }
    }

    /// The picture that stands before that number.
    #[must_use]
    pub const fn icon(self, icon: Art) -> Self {
        Self {
            icon: Some(icon),
            ..self
        }
    }

    /// Shows even a very large board whole until the user asks for a close-up, for a game in which
    /// the shape of the whole search matters most.
    #[must_use]
    pub const fn preferring_overview(self) -> Self {
        Self {
            prefers_overview: true,
            ..self
        }
    }

    /// For a board that dark art covers, so that its marks need the dark theme's colours in both
    /// themes.
    pub(crate) const fn with_dark_board(self) -> Self {
        Self {
            has_dark_board: true,
            ..self
        }
    }

    /// Whose inks the marks on its board have, in a picture of this theme.
    pub(crate) fn board_theme(self, theme: Theme) -> Theme {
        if self.has_dark_board {
            Theme::Dark
        } else {
            theme
        }
    }

    /// Has the timeline mark each tick after which less remains.
    #[must_use]
    pub const fn with_pickups(self) -> Self {
        Self {
            has_pickups: true,
            ..self
        }
    }

    /// Has an external agent's search name its cells with rows counted from the bottom.
    #[must_use]
    pub const fn counting_rows_upwards(self) -> Self {
        Self {
            counts_rows_upwards: true,
            ..self
        }
    }

    /// The ticks played in a second at normal speed.
    #[must_use]
    pub const fn pace(self, pace: f32) -> Self {
        Self { pace, ..self }
    }

    /// One sentence on how a person plays.
    #[must_use]
    pub const fn controls(self, controls: &'static str) -> Self {
        Self { controls, ..self }
    }

    /// Makes the second player a human when the game is picked in the window.
    #[must_use]
    pub const fn inviting_a_person(self) -> Self {
        Self {
            invites_a_person: true,
            ..self
        }
    }

    /// How a user writes a map in the window.
    #[must_use]
    pub const fn editing(self, editing: Editing) -> Self {
        Self { editing, ..self }
    }

    /// The tools with which a user draws on the board, each as its name and its tooltip.
    /// [`View::draw`](super::View::draw) says what they do.
    #[must_use]
    pub const fn drawing_tools(
        self,
        drawing_tools: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self {
            drawing_tools,
            ..self
        }
    }
}

/// How a user writes a map in the window.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Editing {
    /// By painting cells, which [`View::sketch`](super::View::sketch) draws.
    Grid {
        /// The first is the wall and the second the empty cell.
        brushes: &'static [Brush],
        /// The extension of a file that holds only a map, without its dot.
        extension: &'static str,
    },
    /// The same, for a game whose maps hold more than the cells. The editor gets the level from
    /// [`View::blueprint`](super::View::blueprint), and [`View::build`](super::View::build) writes
    /// its changes back.
    Blueprint {
        /// The first is the wall and the second the empty cell.
        brushes: &'static [Brush],
        /// The extension of a map's file, without its dot.
        extension: &'static str,
    },
    /// By typing or pasting a line.
    Text {
        /// The field's label.
        label: &'static str,
        /// The field's tooltip.
        help: &'static str,
    },
}

/// A character of a map, as the editor offers it.
#[derive(Clone, Copy, Debug)]
pub struct Brush {
    pub(crate) letter: char,
    pub(crate) aliases: &'static str,
    pub(crate) name: &'static str,
    pub(crate) unique: bool,
}

impl Brush {
    /// Whether `letter` is its own or one of its aliases.
    pub(crate) fn paints(&self, letter: char) -> bool {
        self.letter == letter || self.aliases.contains(letter)
    }

    /// The brush that paints `letter`.
    pub const fn new(letter: char, name: &'static str) -> Self {
        Self {
            letter,
            aliases: "",
            name,
            unique: false,
        }
    }

    /// Other characters that mean the same in a file.
    #[must_use]
    pub const fn aliases(self, aliases: &'static str) -> Self {
        Self { aliases, ..self }
    }

    /// A map holds at most one, so painting it moves it.
    #[must_use]
    pub const fn unique(self) -> Self {
        Self {
            unique: true,
            ..self
        }
    }
}
