//! What a command's first argument names: a game or a study.

use std::path::Path;
use std::sync::Arc;

use crate::Catalog;
use crate::lab::Study;
use crate::model::Error;
use crate::model::text::unknown_name;
use crate::run::GameKind;

/// The game called `name`, or with no name every game.
pub fn games_named(name: Option<&str>, catalog: &Catalog) -> Result<Vec<Arc<GameKind>>, Error> {
    match name {
        Some(name) => Ok(vec![catalog.game(name)?]),
        None => Ok(catalog.games().to_vec()),
    }
}

/// The study that `subject` names: a game's plainest, a bundled one, or a file.
pub fn study_named(subject: &str, catalog: &Catalog) -> Result<Study, Error> {
    let path = Path::new(subject);
    let bundled = Study::bundled();
    if let Ok(game) = catalog.game(subject) {
        Ok(Study {
            game: game.name.to_owned(),
            ..Study::default()
        })
    } else if let Some((_, study)) = bundled
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(subject))
    {
        Ok(study.clone())
    } else if path.is_file() || path.extension().is_some() {
        Study::read(path)
    } else {
        let names = catalog
            .games()
            .iter()
            .map(|game| game.name)
            .chain(bundled.iter().map(|(name, _)| name.as_str()));
        Err(unknown_name("game or study", subject, names))
    }
}
