//! The user's preferences: the theme, the overlays, and each agent's last settings.

use std::collections::BTreeMap;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use crate::run::{GameKind, OverlaySwitches, Player};
use crate::scene::{Overlay, Theme};

pub const FORMAT_VERSION: u32 = 1;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub(super) version: u32,
    pub theme: Theme,
    /// A multiple of the zoom that the window's size calls for.
    pub ui_scale: f32,
    pub(super) shows_overlays: bool,
    pub(super) overlays: OverlaySwitches,
    /// While a lesson's scene is shown, its switches stand in for the user's own.
    #[serde(skip)]
    pub(super) scene_overlays: Option<OverlaySwitches>,
    /// The same for `shows_overlays`, while a scene's script is played.
    #[serde(skip)]
    pub(super) scene_shows_overlays: Option<bool>,
    /// The address that the desktop's links begin with.
    pub site: String,
    /// The parameters last changed from their defaults, by `game/agent`.
    pub(super) agents: BTreeMap<String, Vec<(String, String)>>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            theme: Theme::Dark,
            ui_scale: 1.0,
            shows_overlays: true,
            overlays: OverlaySwitches::default(),
            scene_overlays: None,
            scene_shows_overlays: None,
            site: String::new(),
            agents: BTreeMap::new(),
        }
    }
}

impl Preferences {
    /// Uses the overlays of a scene or a link in place of the user's. `None` hides them all.
    pub(super) fn stand_in(&mut self, switches: &Option<OverlaySwitches>) {
        self.scene_shows_overlays = Some(switches.is_some());
        self.scene_overlays = switches.clone().or(self.scene_overlays.take());
    }

    /// The switches in force, or `None` if all overlays are hidden.
    pub fn shown_overlays(&self) -> Option<OverlaySwitches> {
        self.shows_any().then(|| self.switches().clone())
    }

    pub fn switches(&self) -> &OverlaySwitches {
        self.scene_overlays.as_ref().unwrap_or(&self.overlays)
    }

    pub fn shows_any(&self) -> bool {
        self.scene_shows_overlays.unwrap_or(self.shows_overlays)
    }

    pub fn shows(&self, overlay: &Overlay) -> bool {
        self.shows_any() && self.switches().shows(overlay)
    }

    /// `agent` as the user last set it, where those settings still apply.
    pub fn as_last_set(&self, game: &GameKind, agent: &Player) -> Player {
        let remembered = self.agents.get(&format!("{}/{}", game.name, agent.name));
        remembered
            .and_then(|pairs| agent.with(pairs.iter().cloned()).ok())
            .unwrap_or_else(|| agent.clone())
    }
}
