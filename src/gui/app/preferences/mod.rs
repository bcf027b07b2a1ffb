//! The commands that change the user's preferences.

mod file;
mod resource;

use std::path::PathBuf;

use bevy::prelude::*;

use self::file::Stored;
pub use self::file::store_when_let_go;
pub use self::resource::Preferences;
use super::commands::AddHandler;
use super::notices;
use crate::gui::playback::{Opening, SceneLeft};
use crate::model::Error;
use crate::run::{OverlaySwitches, Player};
use crate::scene::Theme;

pub fn plugin(app: &mut App) {
    app.init_resource::<Preferences>()
        .add_plugins(file::plugin)
        .add_handler(handle_command.pipe(notices::show_error))
        .add_observer(take_scene_overlays)
        .add_observer(drop_scene_overlays);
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
