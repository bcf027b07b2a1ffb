//! Who plays in a study, and against whom: each agent under each combination of settings.

use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;

use super::Study;
use super::command::SEAT_OPTIONS;
use super::schedule::{Pairing, gauntlet, round_robin};
use crate::model::Error;
use crate::model::text::unknown_name;
use crate::params::Kind;
use crate::run::programs::{Allowed, NamedAgent, is_program};
use crate::run::{Player, Preset, Setup};
use crate::search::Progress;

/// Each costs a player in memory and a line in every table.
const MOST_SETTINGS: usize = 10_000;
const MOST_PAIRINGS: usize = 1_000_000;

pub type Pairs = Vec<(String, String)>;

/// An agent under one combination of the varied parameters.
#[derive(Clone)]
pub struct Configuration {
    /// The agent's or the preset's name, marked if a fixed opponent would otherwise share it.
    pub name: String,
    pub player: Player,
    /// A value for each varied parameter, which is empty where this agent has no such parameter.
    pub values: Vec<String>,
    /// The options of `mazemind run` that put it in each seat.
    pub options: [String; 2],
}

impl Configuration {
    pub fn new(name: &str, player: Player, values: Vec<String>) -> Self {
        let options = SEAT_OPTIONS.map(|[seat, set]| {
            let mut words = vec![seat.to_owned(), player.name.clone()];
            for (name, value) in player.settings.changed() {
                words.extend([set.to_owned(), format!("{name}={value}")]);
            }
            shell_words::join(words)
        });
        Self {
            name: name.to_owned(),
            player,
            values,
            options,
        }
    }
}

/// A parameter's name as a sweep's columns have it.
pub fn lower(name: &str) -> String {
    name.trim().to_lowercase()
}

fn pair((name, value): (&String, &String)) -> (String, String) {
    (lower(name), value.clone())
}

/// The names of the varied parameters, and each combination of their values.
pub fn combinations(study: &Study) -> Result<(Vec<String>, Vec<Pairs>), Error> {
    let in_cases = study.cases.iter().flat_map(|case| case.keys());
    let mut varied = in_cases.map(|name| lower(name)).unique().collect_vec();
    varied.extend(study.vary.iter().map(|(name, _)| lower(name)));
    let set = study.set.keys().map(|name| lower(name));
    let given = varied.iter().cloned().chain(set);
    if let Some(name) = given.duplicates().next() {
        return Err(given_twice(&name));
    }
    let cases = study.cases.iter();
    let mut combinations: Vec<Pairs> = cases.map(|case| case.iter().map(pair).collect()).collect();
    if combinations.is_empty() {
        combinations.push(Vec::new());
    }
    for (name, values) in &study.vary {
        let agents = study.agents.len() + study.presets.len();
        if combinations.len() * values.len() * agents.max(1) > MOST_SETTINGS {
            return Err(Error::new(format!(
                "that is past the limit of {MOST_SETTINGS} settings in a sweep; vary less"
            )));
        }
        combinations = crossed(&combinations, name, values)?;
    }
    Ok((varied, combinations))
}

/// Each of `combinations` with each of the `values` of one more setting.
pub fn crossed(combinations: &[Pairs], name: &str, values: &[String]) -> Result<Vec<Pairs>, Error> {
    if values.is_empty() {
        return Err(Error::new(format!(
            "`{name}` has no values to vary; write them as {name}=6,8,10"
        )));
    }
    let extended = |(earlier, value): (&Pairs, &String)| {
        [earlier.clone(), vec![(lower(name), value.clone())]].concat()
    };
    let product = combinations.iter().cartesian_product(values);
    Ok(product.map(extended).collect())
}

pub fn given_twice(name: &str) -> Error {
    Error::new(format!("`{name}` is given twice; set it or vary it, once"))
}

/// An agent as the study names it, directly or through a preset.
struct Entrant {
    name: String,
    /// With a preset's settings, which the study's own refine.
    agent: NamedAgent,
}

fn entrants(
    study: &Study,
    setup: &Setup,
    set: &Pairs,
    allowed: &Allowed,
    progress: &Progress,
) -> Result<Vec<Entrant>, Error> {
    let mut names = study.agents.clone();
    if names.is_empty() && study.presets.is_empty() {
        names.push(setup.game.agents[0].name.clone());
    }
    let mut entrants = Vec::new();
    for name in names {
        let agent = NamedAgent::new(&name, setup, set, progress)?.unattended()?;
        let name = agent.player().name.clone();
        entrants.push(Entrant { name, agent });
    }
    for path in study.presets.iter().unique() {
        let in_file = |error: Error| error.within(path);
        let preset = Preset::read(Path::new(path))?;
        let program = Some(&preset.agent).filter(|agent| is_program(agent));
        allowed.check(program.into_iter()).map_err(in_file)?;
        preset.check_game(&setup.game).map_err(in_file)?;
        let agent = NamedAgent::new(&preset.agent, setup, set, progress);
        let agent = agent.and_then(NamedAgent::unattended).map_err(in_file)?;
        let settings = Pairs::from_iter(preset.settings);
        let agent = agent.starting_from(&settings).map_err(in_file)?;
        let stem = Path::new(path).file_stem().unwrap_or_default();
        let mut name = stem.to_string_lossy().into_owned();
        if entrants.iter().any(|entrant| entrant.name == name) {
            name.clone_from(path);
        }
        entrants.push(Entrant { name, agent });
    }
    Ok(entrants)
}

/// Each agent takes those settings that it has. A setting that none has is a mistake.
pub fn configurations(
    study: &Study,
    setup: &Setup,
    varied: &[String],
    combinations: &[Pairs],
    allowed: &Allowed,
    progress: &Progress,
) -> Result<Vec<Configuration>, Error> {
    let set: Pairs = study.set.iter().map(pair).collect();
    let entrants = entrants(study, setup, &set, allowed, progress)?;
    let mut configurations: IndexMap<_, Configuration> = IndexMap::new();
    for entrant in &entrants {
        for combination in combinations {
            let player = entrant
                .agent
                .with_known(&[&set[..], combination].concat())?;
            let values: Vec<String> = varied
                .iter()
                .map(|name| shown_value(&player, name, combination))
                .collect();
            let first = configurations
                .entry((entrant.name.clone(), values.clone()))
                .or_insert_with(|| Configuration::new(&entrant.name, player.clone(), values));
            if first.player.settings != player.settings {
                return Err(Error::new(
                    "two different formulas have the same name; give each its own",
                ));
            }
        }
    }
    let has_failed_program = entrants.iter().any(|each| each.agent.working().is_err());
    let all_settings = || configurations.values().map(|each| &each.player.settings);
    for name in set.iter().map(|(name, _)| name).chain(varied) {
        if !has_failed_program && !all_settings().any(|settings| settings.describes(name)) {
            let entries = all_settings().flat_map(|settings| settings.entries());
            let known = entries.map(|(param, _)| param.name.as_str());
            return Err(unknown_name("parameter", name, known.unique()));
        }
    }
    Ok(configurations.into_values().collect())
}

/// What the column of the varied parameter `name` says of `player`.
fn shown_value(player: &Player, name: &str, combination: &Pairs) -> String {
    let mut entries = player.settings.entries().iter();
    let Some((param, value)) = entries.find(|(param, _)| param.name.eq_ignore_ascii_case(name))
    else {
        return String::new();
    };
    match combination.iter().find(|(asked, _)| asked == name) {
        // Presets that other settings have refined would all be called `custom`.
        Some((_, asked)) if matches!(param.kind, Kind::Preset(_)) => asked.trim().to_lowercase(),
        _ => value.label(),
    }
}

/// The configurations in each game's seats. With two players, every meeting is played from both. A
/// lone setting meets the default agent, which is then named as the study's opponent.
pub fn pairings(
    study: &mut Study,
    setup: &Setup,
    configurations: &mut Vec<Configuration>,
    progress: &Progress,
) -> Result<Vec<Pairing>, Error> {
    let count = configurations.len();
    let has_opponent = study.opponent.is_some() || !study.set_opponent.is_empty();
    setup.game.check_opponent(has_opponent)?;
    if setup.game.seats == 1 {
        return Ok(round_robin(count, 1));
    }
    if count > 1 && !has_opponent {
        if count * count > MOST_PAIRINGS {
            return Err(Error::new(
                "a round robin is limited to 1000 settings; name an `--opponent` for them all",
            ));
        }
        return Ok(round_robin(count, 2));
    }
    let settings = Vec::from_iter(study.set_opponent.clone());
    let opponent = study
        .opponent
        .get_or_insert_with(|| setup.game.agents[0].name.clone());
    let agent = NamedAgent::new(opponent, setup, &settings, progress)?;
    let player = agent.unattended()?.with(&settings)?;
    let has_namesake = configurations
        .iter()
        .any(|configuration| configuration.name == player.name);
    let name = if has_namesake {
        format!("{} (opponent)", player.name)
    } else {
        player.name.clone()
    };
    let values = vec![String::new(); configurations[0].values.len()];
    configurations.push(Configuration::new(&name, player, values));
    Ok(gauntlet(count))
}
