//! Keeps the preferences in a file, which several windows or tabs may share.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::resource::{FORMAT_VERSION, Preferences};
use crate::gui::app::{NoticeCommand, Quit, RootUi};
use crate::model::{Error, ron_text};
use crate::platform::settings;

pub fn plugin(app: &mut App) {
    app.init_resource::<Stored>().add_observer(store_on_quit);
}

/// The file that the preferences are kept in, and what it holds.
#[derive(Resource, Default)]
pub struct Stored(Option<(PathBuf, Preferences)>);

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
    /// Reads `preferences` from `path`, and keeps them there from now on.
    pub fn load(&mut self, path: &Path, preferences: &mut Preferences) -> Result<(), Error> {
        let result = Preferences::load(path).map(|loaded| *preferences = loaded);
        // A file that did not load and was not set aside is from a newer version. Leave it be.
        if result.is_ok() || settings::read(path).is_none() {
            self.0 = Some((path.to_owned(), preferences.clone()));
        }
        result
    }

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
}

fn is_newer(text: &str) -> bool {
    ron_text::version(text).is_some_and(|version| version > FORMAT_VERSION)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::OverlaySwitches;
    use crate::scene::Theme;

    #[test]
    fn version_1_settings_open_whole() {
        let text = include_str!("../../../../tests/formats/settings-1.ron");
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
