//! Who plays in a study: each agent under each combination of settings, and who meets whom.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Study;
use crate::external::NamedAgent;
use crate::model::Error;
use crate::model::text::unknown_name;
use crate::params::Kind;
use crate::run::{Player, Setup};
use crate::search::Progress;

/// Each costs a player in memory and a line in every table.
const MOST_SETTINGS: usize = 10_000;
const MOST_PAIRINGS: usize = 1_000_000;

type Pairs = Vec<(String, String)>;

/// An agent under one combination of the varied parameters.
#[derive(Clone)]
pub struct Configuration {
    /// The agent's name, marked if a fixed opponent would otherwise share it.
    pub name: String,
    pub player: Player,
    /// A value for each varied parameter, which is empty where this agent has no such parameter.
    pub values: Vec<String>,
}

/// The names of the varied parameters, and each combination of their values.
pub fn combinations(study: &Study) -> Result<(Vec<String>, Vec<Pairs>), Error> {
    let lower = |name: &String| name.trim().to_lowercase();
    let in_cases = study
        .cases
        .iter()
        .flat_map(|case| case.keys().map(lower))
        .unique();
    let varied: Vec<String> = in_cases
        .chain(study.vary.iter().map(|(name, _)| lower(name)))
        .collect();
    let given = varied.iter().cloned().chain(study.set.keys().map(lower));
    if let Some(name) = given.duplicates().next() {
        return Err(Error::new(format!(
            "`{name}` is given twice; set it or vary it, once"
        )));
    }
    let mut combinations: Vec<Pairs> = study
        .cases
        .iter()
        .map(|case| {
            case.iter()
                .map(|(name, value)| (lower(name), value.clone()))
                .collect()
        })
        .collect();
    if combinations.is_empty() {
        combinations.push(Vec::new());
    }
    for (name, values) in &study.vary {
        if values.is_empty() {
            return Err(Error::new(format!(
                "`{name}` has no values to vary; write them as {name}=6,8,10"
            )));
        }
        if combinations.len() * values.len() * study.agents.len().max(1) > MOST_SETTINGS {
            return Err(Error::new(format!(
                "that is past the limit of {MOST_SETTINGS} settings in a sweep; vary less"
            )));
        }
        let extended = |(earlier, value): (&Pairs, &String)| {
            earlier
                .iter()
                .cloned()
                .chain([(lower(name), value.clone())])
                .collect()
        };
        combinations = combinations
            .iter()
            .cartesian_product(values)
            .map(extended)
            .collect();
    }
    Ok((varied, combinations))
}

/// Each agent takes those settings that it has. A setting that none has is a mistake.
pub fn configurations(
    study: &Study,
    setup: &Setup,
    varied: &[String],
    combinations: &[Pairs],
    progress: &Progress,
) -> Result<Vec<Configuration>, Error> {
    let set: Pairs = study
        .set
        .iter()
        .map(|(name, value)| (name.trim().to_lowercase(), value.clone()))
        .collect();
    let first = [setup.game.agents[0].name.clone()];
    let names = if study.agents.is_empty() {
        &first[..]
    } else {
        &study.agents
    };
    let mut configurations: Vec<Configuration> = Vec::new();
    let mut seen = FxHashSet::default();
    let mut has_failed_program = false;
    for name in names {
        let agent = unattended_agent(name, setup, &set, progress)?;
        has_failed_program |= agent.working().is_err();
        for combination in combinations {
            let player = with_known_settings(&agent, &[&set[..], combination].concat())?;
            let values: Vec<String> = varied
                .iter()
                .map(|name| shown_value(&player, name, combination))
                .collect();
            if seen.insert((player.name.clone(), values.clone())) {
                configurations.push(Configuration {
                    name: player.name.clone(),
                    player,
                    values,
                });
            }
        }
    }
    let all_settings = || configurations.iter().map(|it| &it.player.settings);
    for name in set.iter().map(|(name, _)| name).chain(varied) {
        if !has_failed_program && !all_settings().any(|settings| settings.describes(name)) {
            let entries = all_settings().flat_map(|settings| settings.entries());
            let known = entries.map(|(param, _)| param.name.as_str());
            return Err(unknown_name("parameter", name, known.unique()));
        }
    }
    Ok(configurations)
}

/// `agent` with those of the `asked` settings that it has.
fn with_known_settings(agent: &NamedAgent, asked: &[(String, String)]) -> Result<Player, Error> {
    let defaults = &agent.player().settings;
    let formulas = asked.iter().filter(|(name, _)| defaults.is_formula(name));
    // A formula brings weights, which only then are known.
    let with_formulas = agent.with(&formulas.cloned().collect_vec())?.settings;
    let known = asked
        .iter()
        .filter(|(name, _)| with_formulas.describes(name));
    agent.with(&known.cloned().collect_vec())
}

/// What the column of the varied parameter `name` says of `player`.
fn shown_value(player: &Player, name: &str, combination: &Pairs) -> String {
    let mut entries = player.settings.entries().iter();
    let Some((param, value)) = entries.find(|(it, _)| it.name.eq_ignore_ascii_case(name)) else {
        return String::new();
    };
    match combination.iter().find(|(asked, _)| asked == name) {
        // Presets that other settings have refined would all be called `custom`.
        Some((_, asked)) if matches!(param.kind, Kind::Preset(_)) => asked.trim().to_lowercase(),
        _ => value.to_string(),
    }
}

fn unattended_agent(
    name: &str,
    setup: &Setup,
    settings: &[(String, String)],
    progress: &Progress,
) -> Result<NamedAgent, Error> {
    let agent = NamedAgent::new(name, setup, settings, progress)?;
    agent.player().unattended()?;
    Ok(agent)
}

/// Who meets whom. In a two-player game every meeting is played from both seats.
pub fn pairings(
    study: &Study,
    setup: &Setup,
    configurations: &mut Vec<Configuration>,
    progress: &Progress,
) -> Result<Vec<Vec<usize>>, Error> {
    let count = configurations.len();
    let has_opponent = study.opponent.is_some() || !study.set_opponent.is_empty();
    if setup.game.seats == 1 {
        if has_opponent {
            let game = setup.game.name;
            return Err(Error::new(format!(
                "`{game}` has one player; leave the opponent out"
            )));
        }
        return Ok((0..count)
            .map(|configuration| vec![configuration])
            .collect());
    }
    if count > 1 && !has_opponent {
        if count * count > MOST_PAIRINGS {
            return Err(Error::new(
                "a round robin is limited to 1000 settings; name an `--opponent` for them all",
            ));
        }
        return Ok((0..count).permutations(2).collect());
    }
    let settings: Pairs = study.set_opponent.clone().into_iter().collect();
    let opponent = study
        .opponent
        .as_ref()
        .unwrap_or(&setup.game.agents[0].name);
    let player = unattended_agent(opponent, setup, &settings, progress)?.with(&settings)?;
    let has_namesake = configurations
        .iter()
        .any(|configuration| configuration.player.name == player.name);
    let name = if has_namesake {
        format!("{} (opponent)", player.name)
    } else {
        player.name.clone()
    };
    configurations.push(Configuration {
        name,
        player,
        values: vec![String::new(); configurations[0].values.len()],
    });
    Ok((0..count)
        .flat_map(|configuration| [vec![configuration, count], vec![count, configuration]])
        .collect())
}
