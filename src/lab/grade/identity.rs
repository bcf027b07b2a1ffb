//! The text whose checksum names a game's file. Stored markings depend on every character of it.

use std::fmt::Display;

use crate::lab::Study;
use crate::lab::fingerprint::{quoted, quoted_list, quoted_map};
use crate::lab::versions::checksum_of;
use crate::run::programs::Sources;
use crate::run::{Player, Setup};

fn optional(value: Option<impl Display>) -> String {
    value.map_or("None".to_owned(), |value| format!("Some({value})"))
}

pub fn of_level(setup: &Setup) -> String {
    // A generated level's map comes from each game's own seed.
    let rows = (!setup.is_generated()).then(|| quoted_list(&setup.level.rows()));
    format!(
        "({}, {}, {}, {}, {})",
        quoted(setup.game.name),
        quoted(&setup.level.name),
        optional(rows),
        quoted_map(&setup.rules.to_record()),
        setup.max_ticks
    )
}

/// What all entries play under.
pub fn of_terms(wrap: &[String], command: &[String], study: &Study) -> String {
    format!(
        "{} {} {} {}",
        quoted_list(wrap),
        quoted_list(command),
        quoted_map(&study.set),
        optional(study.marking.simulations)
    )
}

/// A baseline or an opponent. If it is a program, its code counts too.
pub fn of_agent(player: &Player) -> String {
    let settings = quoted_map(&player.settings.to_record());
    let mut identity = format!("{} {settings}", player.name);
    for file in Sources::of(&player.name).code {
        identity += &format!(" {:08x}", checksum_of(&file));
    }
    identity
}
