//! Which overlays are shown.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::scene::Overlay;

/// The overlays that the user has switched on or off, by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct OverlaySwitches(BTreeMap<String, bool>);

impl OverlaySwitches {
    pub fn shows(&self, overlay: &Overlay) -> bool {
        // A lesson that was written by hand has the name that the legend shows.
        let switch = self
            .0
            .get(&overlay.name)
            .or_else(|| self.0.get(&overlay.in_words()));
        switch.copied().unwrap_or(overlay.shown)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, bool)> {
        self.0.iter().map(|(name, shown)| (name.as_str(), *shown))
    }

    pub fn set(&mut self, name: &str, shown: bool) {
        self.0.insert(name.to_owned(), shown);
    }
}
