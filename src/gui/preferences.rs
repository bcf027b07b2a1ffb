//! The user's last settings, kept in the platform's usual folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::model::{Error, files, ron_text};
use crate::run::{GameKind, OverlaySwitches, Player};
use crate::scene::Theme;

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    version: u32,
    pub theme: Theme,
    /// A multiple of the size that suits the window.
    pub ui_scale: f32,
    pub shows_overlays: bool,
    pub overlays: OverlaySwitches,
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
            agents: BTreeMap::new(),
        }
    }
}

impl Preferences {
    pub fn usual_path() -> Option<PathBuf> {
        directories::ProjectDirs::from("", "", "mazemind")
            .map(|folders| folders.config_dir().join("settings.ron"))
    }

    /// The settings at `path`, or the defaults if there are none. A damaged file is set aside.
    pub fn load(path: &Path) -> Result<Self, Error> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let read = files::read_text(path, files::MIB)
            .and_then(|text| ron_text::parse_versioned(&text, "settings", FORMAT_VERSION));
        read.or_else(|error| {
            let aside = path.with_extension("damaged.ron");
            std::fs::rename(path, &aside)
                .map_err(|error| files::cannot("set aside", path, error))?;
            Err(Error::new(format!(
                "Your settings could not be read, and were set aside as {}. {error}",
                aside.display()
            )))
        })
    }

    pub fn save(&self, path: &Path) -> Result<(), Error> {
        path.parent().map_or(Ok(()), files::make_folder)?;
        files::write(path, ron_text::to_ron(self))
    }

    pub fn remember(&mut self, game: &GameKind, player: &Player) {
        self.agents.insert(
            format!("{}/{}", game.name, player.name),
            player.settings.changed(),
        );
    }

    /// `agent` as the user last set it, where those settings still apply.
    pub fn as_last_set(&self, game: &GameKind, agent: &Player) -> Player {
        let remembered = self.agents.get(&format!("{}/{}", game.name, agent.name));
        remembered
            .and_then(|pairs| agent.with(pairs.iter().cloned()).ok())
            .unwrap_or_else(|| agent.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_settings_open_whole() {
        let text = include_str!("../../tests/formats/settings-1.ron");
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
