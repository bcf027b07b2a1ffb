//! An agent's settings as a file.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{GameKind, Player};
use crate::model::files::{Kind, Output};
use crate::model::{Error, files, ron_text};

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    version: u32,
    pub game: String,
    pub agent: String,
    pub settings: BTreeMap<String, String>,
}

impl Preset {
    pub const FILE: Kind = Kind {
        name: "a preset",
        recognises: ron_text::is_as_written::<Self>,
    };

    pub fn of(game: &GameKind, player: &Player) -> Self {
        Self {
            version: FORMAT_VERSION,
            game: game.name.to_owned(),
            agent: player.name.clone(),
            settings: player.settings.to_text(),
        }
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = files::read_text(path, files::MIB)?;
        ron_text::parse_versioned(&text, "preset", FORMAT_VERSION)
            .map_err(|error| error.within(path.display()))
    }

    pub fn write(&self, output: &Output) -> Result<(), Error> {
        output.write(ron_text::to_ron(self))
    }

    pub fn check_game(&self, game: &GameKind) -> Result<(), Error> {
        if !self.game.eq_ignore_ascii_case(game.name) {
            return Err(Error::new(format!(
                "this preset is for `{}`, not `{}`; switch game first",
                self.game, game.name
            )));
        }
        Ok(())
    }

    /// The preset's agent with its settings. A file never starts a program, so a preset for an
    /// external agent applies only where that agent is the `current` one already.
    pub fn player(&self, game: &GameKind, current: &Player) -> Result<Player, Error> {
        self.check_game(game)?;
        match game.agent(&self.agent) {
            Ok(agent) => agent.with(&self.settings),
            Err(_) if current.name == self.agent => current.with(&self.settings),
            Err(_) => Err(Error::new(format!(
                "this preset is for the agent `{}`; choose that agent first",
                self.agent
            ))),
        }
    }
}
