//! The text whose checksum names a game's file. Stored markings depend on every character of it.

use std::collections::BTreeMap;
use std::fmt::Display;

use itertools::Itertools;

use crate::lab::Study;
use crate::run::{Player, Setup};

/// Text in double quotes, escaped as in JSON.
fn quoted(text: impl AsRef<str>) -> String {
    serde_json::Value::from(text.as_ref()).to_string()
}

fn list(texts: &[impl AsRef<str>]) -> String {
    format!("[{}]", texts.iter().map(quoted).join(", "))
}

fn optional(value: Option<impl Display>) -> String {
    value.map_or("None".to_owned(), |value| format!("Some({value})"))
}

pub fn map(pairs: impl Iterator<Item = (impl AsRef<str>, impl Display)>) -> String {
    let mut pairs = pairs.map(|(name, value)| format!("{}: {value}", quoted(name)));
    format!("{{{}}}", pairs.join(", "))
}

fn settings(settings: &BTreeMap<String, String>) -> String {
    map(settings.iter().map(|(name, value)| (name, quoted(value))))
}

pub fn of_level(setup: &Setup) -> String {
    // A generated level's map comes from each game's own seed.
    let rows = (!setup.is_generated()).then(|| list(&setup.level.rows()));
    format!(
        "({}, {}, {}, {}, {})",
        quoted(setup.game.name),
        quoted(&setup.level.name),
        optional(rows),
        settings(&setup.rules.to_record()),
        setup.max_ticks
    )
}

/// What all entries play under.
pub fn of_terms(wrap: &[String], command: &[String], study: &Study) -> String {
    let simulations = optional(study.marking.simulations);
    format!(
        "{} {} {} {simulations}",
        list(wrap),
        list(command),
        settings(&study.set)
    )
}

pub fn of_agent(player: &Player) -> String {
    format!("{} {}", player.name, settings(&player.settings.to_record()))
}
