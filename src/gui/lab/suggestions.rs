//! What the lab's form offers to begin with.

use itertools::Itertools;

use crate::gui::playback::Side;
use crate::lab::Study;
use crate::params::{Kind, Param, Value};
use crate::run::{GameKind, Player, Setup};

const USUAL_SEEDS: i64 = 20;

/// A study of `agent` on the game's first level, with its first parameter varied.
pub fn first_study(game: &GameKind, agent: &Player) -> Study {
    let mut study = Study {
        game: game.name.to_owned(),
        levels: vec![game.levels[0].name.clone()],
        agents: vec![agent.name.clone()],
        set: agent.settings.changed().into_iter().collect(),
        seeds: (0, USUAL_SEEDS),
        ..Study::default()
    };
    if let Some((param, value)) = agent.settings.entries().first() {
        start_varying(&mut study, param, value);
    }
    study
}

/// A study of the level, rules and agents on show.
pub fn watched_study(side: Side) -> Study {
    let setup = side.run().setup();
    let game = &setup.game;
    let mut agents = side
        .players()
        .into_iter()
        .filter(|player| player.agent.is_some());
    let agent = agents.next().unwrap_or_else(|| game.agents[0].clone());
    let mut study = first_study(game, &agent);
    study.max_ticks = Some(setup.max_ticks).filter(|&limit| limit != setup.game.max_ticks);
    if let Some(opponent) = agents.next() {
        study.set_opponent = opponent.settings.changed().into_iter().collect();
        study.opponent = Some(opponent.name);
    }
    take_level(&mut study, setup);
    study
}

/// Names the level if the game has it, and otherwise puts its map in the study.
fn take_level(study: &mut Study, setup: &Setup) {
    let game = &setup.game;
    let mut name = setup.level.name.clone();
    let generated = game.generated(setup.seed);
    let mut known = game.levels.iter().chain(&generated);
    let mut own_rules = game.default_rules.clone();
    match known.find(|level| level.name.eq_ignore_ascii_case(&name)) {
        Some(level) if level.rows() == setup.level.rows() => {
            own_rules = game.rules_of(level).unwrap_or(own_rules);
        }
        namesake => {
            if namesake.is_some() {
                name += " (changed)";
            }
            study
                .maps
                .insert(name.clone(), setup.level.rows().join("\n"));
        }
    }
    study.levels = vec![name];
    study.rules = setup.rules.changed_from(&own_rules).into_iter().collect();
}

pub fn start_varying(study: &mut Study, param: &Param, value: &Value) {
    study.set.remove(&param.name);
    study
        .vary
        .push((param.name.clone(), values_to_compare(param, value)));
}

fn values_to_compare(param: &Param, value: &Value) -> Vec<String> {
    let values: Vec<String> = match *value {
        Value::Switch(_) => vec!["true".to_owned(), "false".to_owned()],
        Value::Integer(number) => {
            let numbers = [
                number / 2,
                number * 3 / 4,
                number,
                number + (number / 4).max(1),
            ];
            numbers.map(|number| number.to_string()).into()
        }
        Value::Number(number) => {
            let numbers = [0.0, number / 2.0, number, number * 2.0];
            numbers.map(|number| number.to_string()).into()
        }
        Value::Choice(_) | Value::Text(_) | Value::Formula(_) => {
            param.options().into_iter().map(str::to_owned).collect()
        }
    };
    let is_preset = matches!(param.kind, Kind::Preset(_));
    let is_offered =
        |value: &String| param.parse(value).is_ok() && !(is_preset && value == Param::CUSTOM);
    values.into_iter().unique().filter(is_offered).collect()
}
