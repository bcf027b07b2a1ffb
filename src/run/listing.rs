//! What a level file holds, for the commands and for Python.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::GameKind;
use crate::model::text::find_named;
use crate::model::{Error, Level, Part};

pub struct Listing {
    pub game: &'static str,
    pub parts: Vec<Part>,
}

impl Listing {
    /// The parts of the file at `path`, with `rules` over its own rule settings.
    pub fn read(
        path: &Path,
        rules: &[(String, String)],
        games: &[Arc<GameKind>],
    ) -> Result<Self, Error> {
        let (game, level) = read_with_game(path, games)?;
        Ok(Self {
            game: game.name,
            parts: game.parts(&level, &game.rules_with(&level, rules)?)?,
        })
    }

    pub fn parts_json(&self) -> Json {
        self.parts.iter().map(part_json).collect()
    }
}

fn part_json(part: &Part) -> Json {
    let rules = part
        .rules
        .iter()
        .map(|(name, value)| (name, value.as_str()));
    let replay = |(number, about): &(usize, String)| json!({ "number": number, "about": about });
    json!({
        "name": part.name,
        "about": part.about,
        "rules": Json::from_iter(rules),
        "refusal": part.refusal.as_ref().map(ToString::to_string),
        "replays": Json::from_iter(part.replays.iter().map(replay)),
    })
}

/// A level file of a game that has a format of its own, and that game.
pub(super) fn read_with_game(
    path: &Path,
    games: &[Arc<GameKind>],
) -> Result<(Arc<GameKind>, Level), Error> {
    let formats = GameKind::formats_of(games);
    let level = formats.read(path)?;
    let by_extension = formats.of_path(path).map(|format| format.game);
    let Some(name) = level.game.as_deref().or(by_extension) else {
        let message = "this is a bare map, which holds one level and no replay";
        return Err(Error::new(message).within(path.display()));
    };
    let game = find_named("game", name, games, |game| game.name);
    let game = game.map_err(|error| level.locate(error))?;
    if game.format().is_none() {
        let message = format!(
            "this file holds one level of `{0}` and no replay; play it with `mazemind run {0} \
             --level FILE`",
            game.name
        );
        return Err(Error::new(message).within(path.display()));
    }
    Ok((game.clone(), level))
}
