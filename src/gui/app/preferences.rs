//! The user's last settings, kept in the platform's usual place.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::commands::{AddHandler, Quit};
use super::notices;
use super::notices::NoticeCommand;
use super::root_ui::RootUi;
use crate::gui::playback::{Opening, SceneLeft};
use crate::model::{Error, ron_text};
use crate::platform::settings;
use crate::run::{GameKind, OverlaySwitches, Player};
use crate::scene::{Overlay, Theme};

const FORMAT_VERSION: u32 = 1;

pub fn plugin(app: &mut App) {
    app.init_resource::<Preferences>()
        .init_resource::<Stored>()
        .add_handler(handle_command.pipe(notices::show_error))
        .add_observer(take_scene_overlays)
        .add_observer(drop_scene_overlays)
        .add_observer(store_on_quit);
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

/// The file that the preferences are kept in, and what it holds.
#[derive(Resource, Default)]
pub struct Stored(Option<(PathBuf, Preferences)>);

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
        PreferenceCommand::Load(path) => {
            let result = Preferences::load(path).map(|loaded| *preferences = loaded);
            // A file that did not load and was not set aside is from a newer version. Leave it be.
            if result.is_ok() || settings::read(path).is_none() {
                stored.0 = Some((path.clone(), preferences.clone()));
            }
            return result;
        }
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

fn store_on_quit(
    _: On<Quit>,
    mut stored: ResMut<Stored>,
    preferences: Res<Preferences>,
    mut commands: Commands,
) {
    stored.update(&preferences, &mut commands);
}

/// A slider changes on every frame of a drag, and only its last value matters.
pub fn store_when_let_go(
    mut root: ResMut<RootUi>,
    mut stored: ResMut<Stored>,
    preferences: Res<Preferences>,
    mut commands: Commands,
) {
    if !root.get().input(|input| input.pointer.any_down()) {
        stored.update(&preferences, &mut commands);
    }
}

impl Stored {
    fn update(&mut self, preferences: &Preferences, commands: &mut Commands) {
        let Some((path, stored)) = &mut self.0 else {
            return;
        };
        if stored == preferences {
            return;
        }
        // Another window or tab may have stored changes of its own meanwhile.
        let saved = Preferences::load(path).and_then(|mut latest| {
            latest.take_changes(stored, preferences);
            latest.save(path)
        });
        stored.clone_from(preferences);
        if let Err(error) = saved {
            commands.trigger(NoticeCommand::Show(Err(error)));
            self.0 = None;
        }
    }
}

impl Preferences {
    /// The settings at `path`, or the defaults if there are none. A damaged file is set aside.
    fn load(path: &Path) -> Result<Self, Error> {
        let Some(text) = settings::read(path) else {
            return Ok(Self::default());
        };
        if text.as_deref().is_ok_and(is_newer) {
            return Err(Error::new(format!(
                "{} is from a newer Mazemind. It is left as it is, and what you change now will \
                 not be kept.",
                path.display()
            )));
        }
        let parse = |text: String| ron_text::parse_versioned(&text, "settings", FORMAT_VERSION);
        let error = match text.and_then(parse) {
            Ok(preferences) => return Ok(preferences),
            Err(error) => error,
        };
        let aside = path.with_extension("damaged.ron");
        settings::set_aside(path, &aside)?;
        Err(Error::new(format!(
            "Your settings could not be read, and were set aside as {}. {error}",
            aside.display()
        )))
    }

    /// Makes here each change that turned `old` into `new`.
    fn take_changes(&mut self, old: &Self, new: &Self) {
        fn take<T: Clone + PartialEq>(own: &mut T, old: &T, new: &T) {
            if old != new {
                own.clone_from(new);
            }
        }
        take(&mut self.theme, &old.theme, &new.theme);
        take(&mut self.ui_scale, &old.ui_scale, &new.ui_scale);
        take(
            &mut self.shows_overlays,
            &old.shows_overlays,
            &new.shows_overlays,
        );
        take(&mut self.site, &old.site, &new.site);
        for (name, is_shown) in new.overlays.iter() {
            if !old.overlays.iter().any(|switch| switch == (name, is_shown)) {
                self.overlays.set(name, is_shown);
            }
        }
        for (agent, settings) in &new.agents {
            if old.agents.get(agent) != Some(settings) {
                self.agents.insert(agent.clone(), settings.clone());
            }
        }
    }

    fn save(&self, path: &Path) -> Result<(), Error> {
        settings::write(path, &ron_text::to_ron(self))
    }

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

fn is_newer(text: &str) -> bool {
    ron_text::version(text).is_some_and(|version| version > FORMAT_VERSION)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_settings_open_whole() {
        let text = include_str!("../../../tests/formats/settings-1.ron");
        let loaded: Preferences =
            ron_text::parse_versioned(text, "settings", FORMAT_VERSION).unwrap();
        let game = crate::Catalog::new().game("pacman").unwrap();
        assert_eq!(
            loaded
                .as_last_set(&game, &game.agents[0])
                .settings
                .integer("depth"),
            14
        );
        assert_eq!(
            (loaded.theme, loaded.ui_scale, loaded.shows_overlays),
            (Theme::Light, 1.15, false)
        );
        assert_ne!(loaded.overlays, OverlaySwitches::default());
    }

    #[test]
    fn settings_come_back_and_a_damaged_file_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mazemind/settings.ron");
        let light = Preferences {
            theme: Theme::Light,
            ui_scale: 1.25,
            ..Preferences::default()
        };
        light.save(&path).unwrap();
        assert_eq!(Preferences::load(&path), Ok(light));

        std::fs::write(&path, "Preferences(theme: Lig").unwrap();
        assert!(
            Preferences::load(&path)
                .unwrap_err()
                .to_string()
                .contains("set aside")
        );
        assert_eq!(
            std::fs::read_to_string(path.with_extension("damaged.ron")).unwrap(),
            "Preferences(theme: Lig"
        );
        assert_eq!(Preferences::load(&path), Ok(Preferences::default()));
    }
}
