//! The colours of marks. The hues follow Okabe and Ito's palette, which colour-blind readers can
//! tell apart, made lighter for a dark background and darker for a light one.

use serde::{Deserialize, Serialize};

/// Whether boards are drawn on a dark or a light background.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Theme {
    #[default]
    Dark,
    Light,
}

impl Theme {
    pub fn light_if(is_light: bool) -> Self {
        if is_light { Self::Light } else { Self::Dark }
    }
}

/// A colour that is legible on either background.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ink {
    /// The strongest contrast with the background.
    Text,
    /// Grey, for what matters less.
    Muted,
    /// The background colour, for text on top of another colour.
    Ground,
    /// Orange.
    Orange,
    /// Sky blue.
    Sky,
    /// Bluish green.
    Green,
    /// Yellow.
    Yellow,
    /// Deep blue.
    Blue,
    /// Vermilion.
    Red,
    /// Reddish purple.
    Pink,
}

impl Ink {
    pub(super) const ALL: [Self; 10] = [
        Self::Text,
        Self::Muted,
        Self::Ground,
        Self::Orange,
        Self::Sky,
        Self::Green,
        Self::Yellow,
        Self::Blue,
        Self::Red,
        Self::Pink,
    ];

    /// As SVG and CSS write a colour.
    pub(crate) fn hex(self, theme: Theme) -> String {
        let [red, green, blue] = self.rgb(theme);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    pub(crate) fn rgb(self, theme: Theme) -> [u8; 3] {
        let (dark, light): (u32, u32) = match self {
            Self::Text => (0xEEF1F7, 0x1B2030),
            Self::Muted => (0x8A93A8, 0x6B7385),
            Self::Ground => (0x0E1118, 0xFFFFFF),
            Self::Orange => (0xF5AC1E, 0xC98200),
            Self::Sky => (0x62C0F5, 0x0F7DBB),
            Self::Green => (0x2BD4A0, 0x008A64),
            Self::Yellow => (0xF5E95A, 0x9C8A00),
            Self::Blue => (0x4C8DF0, 0x0060A0),
            Self::Red => (0xFF6B3D, 0xCC4A00),
            Self::Pink => (0xEE93C5, 0xB8548C),
        };
        let [_, red, green, blue] = if theme == Theme::Dark { dark } else { light }.to_be_bytes();
        [red, green, blue]
    }
}
