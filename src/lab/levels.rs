//! The levels of a sweep. In a game whose files hold many levels, a varied rule setting, such as
//! `cave`, makes a level of each of its values.

use std::sync::Arc;

use itertools::Itertools;

use super::Study;
use super::configuration::{Pairs, crossed, given_twice, lower};
use crate::model::{Error, Level, files};
use crate::params::Kind;
use crate::run::{GameKind, ParsedFile, Setup};

const MOST_LEVELS: usize = 10_000;
/// The most text in the levels made from one file. Each has a copy of the lines that it inherits.
const MOST_TEXT: u64 = 64 * files::MIB;
/// Stands for each value that chooses a part of the level's file, or else each that the rule takes.
const ALL: &str = "all";

pub struct SweptLevel {
    /// As the rows and tables name it.
    pub name: String,
    pub setup: Setup,
    /// The start of a command that plays it.
    pub command: String,
    pub warnings: Vec<String>,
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
        let file = ParsedFile::new(game, &level);
        let combinations = combinations(study, game, &level)?;
        let mut study = study.clone();
        let mut text = 0;
        for varied in combinations {
            // Every combination sets the same rules, so it overwrites the one before.
            study.rules.extend(varied.clone());
            let settings = varied
                .iter()
                .map(|(name, value)| format!(" {name}={value}"));
            let name = format!("{}{}", level.name, settings.format(""));
            match study.setup(game, &level, file.as_ref()) {
                Ok((setup, warnings)) => {
                    text += setup.level.map.len() as u64;
                    if text > MOST_TEXT {
                        let message = "that is past the limit of 64 MiB of levels; vary less";
                        return Err(level.locate(Error::new(message)));
                    }
                    levels.push(SweptLevel {
                        name,
                        setup,
                        command: study.run_command(&given),
                        warnings,
                    });
                }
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
        let name = lower(name);
        let is_varied = combinations[0].iter().any(|(other, _)| *other == name);
        if is_varied || study.rules.contains_key(&name) {
            return Err(given_twice(&name));
        }
        let values = match &values[..] {
            [word] if word == ALL => all_values(game, level, &name)?,
            values => values.iter().unique().cloned().collect(),
        };
        if combinations.len() * values.len() > MOST_LEVELS {
            let message = format!("that is past the limit of {MOST_LEVELS} levels; vary less");
            return Err(Error::new(message));
        }
        for value in &values {
            game.default_rules.with([(&name, value)])?;
        }
        combinations = crossed(&combinations, &name, &values)?;
    }
    Ok(combinations)
}

/// The values of the rule setting `name` that choose the parts of `level`. If it chooses none, they
/// are all the integers in its range.
fn all_values(game: &GameKind, level: &Level, name: &str) -> Result<Vec<String>, Error> {
    let parts = game.parts(level, &game.default_rules)?;
    let settings = parts.into_iter().flat_map(|part| part.rules);
    let values = settings.filter_map(|(rule, value)| (rule == name).then_some(value));
    let values = values.unique().collect_vec();
    let mut params = game.default_rules.entries().iter().map(|(param, _)| param);
    let kind = params
        .find(|param| param.name == name)
        .map(|param| &param.kind);
    Ok(match kind {
        Some(Kind::Integer(range)) if values.is_empty() => {
            // One too many is enough for the caller to refuse them.
            let numbers = range.clone().take(MOST_LEVELS + 1);
            numbers.map(|number| number.to_string()).collect()
        }
        _ => values,
    })
}
