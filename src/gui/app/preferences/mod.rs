//! The user's preferences: the theme, the overlays, and each agent's last settings.

mod file;

use std::collections::BTreeMap;
use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::file::store_when_let_go;
use self::file::{FORMAT_VERSION, Stored};
use super::commands::AddHandler;
use super::notices;
use crate::gui::playback::{Opening, SceneLeft};
use crate::model::Error;
use crate::run::{GameKind, OverlaySwitches, Player};
use crate::scene::{Overlay, Theme};

pub fn plugin(app: &mut App) {
    app.init_resource::<Preferences>()
        .add_plugins(file::plugin)
        .add_handler(handle_command.pipe(notices::show_error))
        .add_observer(take_scene_overlays)
        .add_observer(drop_scene_overlays);
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    version: u32,
    pub theme: Theme,
    /// A multiple of the zoom that the window's size calls for.
    pub ui_scale: f32,
    shows_overlays: bool,
    overlays: OverlaySwitches,
    /// While a lesson's scene is shown, its switches stand in for the user's own.
    #[serde(skip)]
    scene_overlays: Option<OverlaySwitches>,
    /// The same for `shows_overlays`, while a scene's script is played.
    #[serde(skip)]
    scene_shows_overlays: Option<bool>,
    /// The address that the desktop's links begin with.
    pub site: String,
    /// The parameters last changed from their defaults, by `game/agent`.
    agents: BTreeMap<String, Vec<(String, String)>>,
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

#[derive(Event)]
pub enum PreferenceCommand {
    /// Takes the preferences from this file, and keeps them there from now on.
    Load(PathBuf),
    SetTheme(Theme),
    ToggleTheme,
    SetTextSize(f32),
    SetSite(String),
    ToggleOverlays,
    SwitchOverlay {
        name: String,
        is_shown: bool,
    },
    /// For as long as the scene is shown. `None` hides them all.
    SetSceneOverlays(Option<OverlaySwitches>),
    RememberSettings {
        game: &'static str,
        player: Player,
    },
}

fn handle_command(
    command: On<PreferenceCommand>,
    preferences: ResMut<Preferences>,
    mut stored: ResMut<Stored>,
) -> Result<(), Error> {
    let preferences = preferences.into_inner();
    match &*command {
        PreferenceCommand::SetTheme(theme) => preferences.theme = *theme,
        PreferenceCommand::ToggleTheme => {
            let is_dark = preferences.theme == Theme::Dark;
            preferences.theme = if is_dark { Theme::Light } else { Theme::Dark };
        }
        PreferenceCommand::SetTextSize(scale) => preferences.ui_scale = *scale,
        PreferenceCommand::SetSite(site) => preferences.site.clone_from(site),
        PreferenceCommand::ToggleOverlays => {
            let of_scene = preferences.scene_shows_overlays.as_mut();
            *of_scene.unwrap_or(&mut preferences.shows_overlays) ^= true;
        }
        PreferenceCommand::SwitchOverlay { name, is_shown } => {
            let of_scene = preferences.scene_overlays.as_mut();
            let switches = of_scene.unwrap_or(&mut preferences.overlays);
            switches.set(name, *is_shown);
        }
        PreferenceCommand::SetSceneOverlays(switches) => preferences.stand_in(switches),
        PreferenceCommand::RememberSettings { game, player } => {
            let key = format!("{game}/{}", player.name);
            preferences.agents.insert(key, player.settings.changed());
        }
        PreferenceCommand::Load(path) => return stored.load(path, preferences),
    }
    Ok(())
}

fn take_scene_overlays(opening: On<Opening>, mut preferences: ResMut<Preferences>) {
    // The looping first screen is a scene too, but there the user's own switches apply.
    let of_lesson = opening.scene.as_ref().filter(|_| !opening.loops);
    preferences.scene_overlays = of_lesson.map(|scene| scene.overlays.clone());
    preferences.scene_shows_overlays = of_lesson
        .filter(|scene| !scene.script.is_empty())
        .map(|_| true);
    if let Some(switches) = &opening.view.overlays {
        preferences.stand_in(switches);
    }
}

fn drop_scene_overlays(_: On<SceneLeft>, mut preferences: ResMut<Preferences>) {
    preferences.scene_overlays = None;
    preferences.scene_shows_overlays = None;
}

impl Preferences {
    /// Uses the overlays of a scene or a link in place of the user's. `None` hides them all.
    fn stand_in(&mut self, switches: &Option<OverlaySwitches>) {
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
