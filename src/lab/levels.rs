//! The levels of a sweep. In a game whose files hold many levels, a varied rule setting, such as
//! `cave`, makes a level of each of its values.

use std::sync::Arc;

use itertools::Itertools;

use super::Study;
use crate::model::{Error, Level};
use crate::run::{GameKind, Setup};

const MOST_LEVELS: usize = 10_000;
/// Stands for each value that chooses a part of the level's file.
const ALL: &str = "all";

type Pairs = Vec<(String, String)>;

pub struct SweptLevel {
    /// As the rows and tables name it.
    pub name: String,
    pub setup: Setup,
    /// The start of a command that plays it.
    pub command: String,
}

/// `study` without its varied rule settings, which are no agent's parameters.
pub fn without_varied_rules(study: &Study, game: &GameKind) -> Study {
    let mut study = study.clone();
    study.vary.retain(|(name, _)| !is_rule(game, name));
    study
}

fn is_rule(game: &GameKind, name: &str) -> bool {
    game.format().is_some() && game.default_rules.describes(name.trim())
}

/// The levels that load, and a warning for each that a varied rule setting chose but that is refused.
pub fn load(study: &Study, game: &Arc<GameKind>) -> Result<(Vec<SweptLevel>, Vec<String>), Error> {
    let mut levels = Vec::new();
    let mut refusals = Vec::new();
    for (given, level) in study.named_levels(game)? {
        for varied in combinations(study, game, &level)? {
            let mut study = study.clone();
            study.rules.extend(varied.clone());
            let settings = varied
                .iter()
                .map(|(name, value)| format!(" {name}={value}"));
            let name = format!("{}{}", level.name, settings.format(""));
            match study.setup(game, level.clone()) {
                Ok(setup) => levels.push(SweptLevel {
                    name,
                    // Otherwise each cave would hold a copy of the whole file.
                    setup: setup.extracted().unwrap_or(setup),
                    command: study.run_command(&given),
                }),
                Err(error) if varied.is_empty() => return Err(error),
                Err(error) => refusals.push((name, error)),
            }
        }
    }
    if levels.is_empty() {
        return Err(refusals.swap_remove(0).1);
    }
    let warning = |(name, error)| format!("`{name}` is left out: {error}");
    Ok((levels, refusals.into_iter().map(warning).collect()))
}

/// Each combination of the varied rule settings. There is at least one.
fn combinations(study: &Study, game: &GameKind, level: &Level) -> Result<Vec<Pairs>, Error> {
    let mut combinations = vec![Pairs::new()];
    for (name, values) in study.vary.iter().filter(|(name, _)| is_rule(game, name)) {
        let name = name.trim().to_lowercase();
        let is_varied = combinations[0].iter().any(|(other, _)| *other == name);
        if is_varied || study.rules.contains_key(&name) {
            let message = format!("`{name}` is given twice; set it or vary it, once");
            return Err(Error::new(message));
        }
        let values = match &values[..] {
            [word] if word == ALL => values_of_parts(game, level, &name)?,
            values => values.iter().unique().cloned().collect(),
        };
        if values.is_empty() {
            let message = format!("`{name}` has no values to vary; write them as {name}=1,2,3");
            return Err(Error::new(message));
        }
        if combinations.len() * values.len() > MOST_LEVELS {
            let message = format!("that is past the limit of {MOST_LEVELS} levels; vary less");
            return Err(Error::new(message));
        }
        for value in &values {
            game.default_rules.with([(&name, value)])?;
        }
        let product = combinations.into_iter().cartesian_product(values);
        let extended = |(earlier, value)| [earlier, vec![(name.clone(), value)]].concat();
        combinations = product.map(extended).collect();
    }
    Ok(combinations)
}

/// The values of the rule setting `name` that choose the parts of `level`.
fn values_of_parts(game: &GameKind, level: &Level, name: &str) -> Result<Vec<String>, Error> {
    let parts = game.parts(level, &game.default_rules)?;
    let settings = parts.into_iter().flat_map(|part| part.rules);
    let values = settings.filter_map(|(rule, value)| (rule == name).then_some(value));
    Ok(values.unique().collect())
}
