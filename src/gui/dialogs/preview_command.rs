//! Asks for the preview of a map.

use bevy::prelude::Event;

use crate::model::Level;

/// The level names no game.
#[derive(Event)]
pub struct OpenPreview(pub Level);

impl OpenPreview {
    pub fn of_text(text: &str) -> Self {
        Self::under_rules(text, Vec::new())
    }

    pub fn under_rules(text: &str, rules: Vec<(String, String)>) -> Self {
        Self(Level {
            rules: rules.into_iter().collect(),
            ..Level::new("pasted", &text.replace("\r\n", "\n"))
        })
    }
}
