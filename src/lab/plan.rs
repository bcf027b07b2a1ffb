//! A study with everything looked up and checked, and its games numbered.
//!
//! Games go by level, then pairing, then seed. That order is the order of the rows.

use std::ops::Range;
use std::str::FromStr;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Study;
use crate::Catalog;
use crate::external::{Allowed, NamedAgent};
use crate::model::Error;
use crate::model::text::unknown_name;
use crate::params::Kind;
use crate::run::{Player, Run, Setup};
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

pub struct Plan {
    pub study: Study,
    pub varied: Vec<String>,
    pub configurations: Vec<Configuration>,
    /// Tells this sweep's rows from any other's.
    pub id: String,
    setups: Vec<Setup>,
    /// The configuration in each seat.
    pairings: Vec<Vec<usize>>,
    seeds: Range<i64>,
    games: u64,
}

impl Plan {
    /// Starts each program once, to learn its parameters, and none unless all are `allowed`.
    pub fn new(
        study: &Study,
        catalog: &Catalog,
        allowed: &Allowed,
        progress: &Progress,
    ) -> Result<Self, Error> {
        allowed.check(study.programs())?;
        let seeds = study.seeds.0..study.seeds.1;
        if seeds.is_empty() {
            return Err(Error::new(
                "there are no seeds; A..B leaves B out, so B must be greater than A",
            ));
        }
        let setups = setups(study, catalog)?;
        let (varied, combinations) = combinations(study)?;
        let mut configurations =
            configurations(study, &setups[0], &varied, &combinations, progress)?;
        let pairings = pairings(study, &setups[0], &mut configurations, progress)?;
        let games = seeds
            .end
            .abs_diff(seeds.start)
            .checked_mul((setups.len() * pairings.len()) as u64);
        let games = games
            .ok_or_else(|| Error::new("that is more games than can be counted; use fewer seeds"))?;
        let mut crc = crc32fast::Hasher::new();
        let mut add = |fact: String| crc.update(fact.as_bytes());
        setups.iter().for_each(|it| {
            add(format!(
                "{} {} {:?} {:?}",
                it.game.name,
                it.level.name,
                it.level.rows(),
                it.rules.to_text()
            ))
        });
        configurations.iter().for_each(|it| {
            add(format!(
                "{} {:?} {:?}",
                it.player.name,
                it.player.settings.to_text(),
                it.values
            ))
        });
        add(format!(
            "{varied:?} {pairings:?} {seeds:?} {}",
            study.max_ticks
        ));
        // The letter keeps a spreadsheet from taking the id for a number.
        let id = format!("s{:08x}", crc.finalize());
        Ok(Self {
            study: study.clone(),
            varied,
            configurations,
            id,
            setups,
            pairings,
            seeds,
            games,
        })
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    pub fn seats(&self) -> usize {
        self.setups[0].game.seats
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let of_levels = self.setups.iter().flat_map(|setup| {
            setup
                .start
                .warnings()
                .into_iter()
                .map(|it| format!("{}: {it}", setup.level.name))
        });
        // Only a program that failed to declare its parameters lets an unknown one get this far.
        let is_known = |name: &&String| {
            self.configurations
                .iter()
                .any(|it| it.player.settings.describes(name))
        };
        let unknown = self
            .study
            .set
            .keys()
            .chain(&self.varied)
            .filter(move |name| !is_known(name));
        of_levels
            .chain(unknown.map(|name| format!("no agent that started has the parameter `{name}`")))
    }

    /// The level, the configuration in each seat, and the seed of game `index`.
    pub fn game(&self, index: u64) -> (&Setup, Vec<&Configuration>, i64) {
        let seeds = self.seeds.end.abs_diff(self.seeds.start);
        let (level, pairing) = (
            (index / seeds) as usize / self.pairings.len(),
            (index / seeds) as usize % self.pairings.len(),
        );
        let seated = self.pairings[pairing]
            .iter()
            .map(|configuration| &self.configurations[*configuration])
            .collect();
        (
            &self.setups[level],
            seated,
            self.seeds.start.wrapping_add_unsigned(index % seeds),
        )
    }

    /// Game `index`, with nothing played yet.
    pub fn start(&self, index: u64) -> Result<Run, Error> {
        let (setup, seated, seed) = self.game(index);
        Ok(Run::new(
            setup.reseeded(seed)?,
            seated
                .iter()
                .map(|configuration| configuration.player.clone())
                .collect(),
        ))
    }
}

fn setups(study: &Study, catalog: &Catalog) -> Result<Vec<Setup>, Error> {
    let game = catalog.game(&study.game)?;
    let rules = game.with_openings(study.rules.clone().into_iter().collect());
    let first = [game.levels[0].name.clone()];
    let names = if study.levels.is_empty() {
        &first[..]
    } else {
        &study.levels
    };
    let mut levels: Vec<_> = names
        .iter()
        .unique()
        .map(|name| study.level(&game, name).map(|level| (name, level)))
        .try_collect()?;
    // Files of one name in different folders would otherwise be tallied as one level.
    let namesakes: Vec<String> = levels
        .iter()
        .map(|(_, level)| level.name.clone())
        .duplicates()
        .collect();
    for (given, level) in levels
        .iter_mut()
        .filter(|(_, level)| namesakes.contains(&level.name))
    {
        level.name.clone_from(given);
    }
    levels
        .into_iter()
        .map(|(_, level)| Setup::new(&game, level, &rules, study.seeds.0, study.max_ticks))
        .collect()
}

/// The names of the varied parameters, and each combination of their values.
fn combinations(study: &Study) -> Result<(Vec<String>, Vec<Pairs>), Error> {
    let lower = |name: &String| name.trim().to_lowercase();
    let in_cases = study
        .cases
        .iter()
        .flat_map(|case| case.keys().map(lower))
        .unique();
    let varied: Vec<String> = in_cases
        .chain(study.vary.iter().map(|(name, _)| lower(name)))
        .collect();
    if let Some(name) = varied
        .iter()
        .cloned()
        .chain(study.set.keys().map(lower))
        .duplicates()
        .next()
    {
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
fn configurations(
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
    let mut configurations: Vec<Configuration> = Vec::new();
    let mut seen = FxHashSet::default();
    let mut has_failed_program = false;
    for name in if study.agents.is_empty() {
        &first[..]
    } else {
        &study.agents
    } {
        let named_agent = named_agent(name, setup, &set, progress)?;
        has_failed_program |= named_agent.working().is_err();
        for combination in combinations {
            let asked = || set.iter().chain(combination);
            let known = |player: &Player| {
                asked()
                    .filter(|(name, _)| player.settings.describes(name))
                    .cloned()
                    .collect_vec()
            };
            // A formula brings weights, which only then are known.
            let formulas = asked()
                .filter(|(name, _)| named_agent.player().settings.is_formula(name))
                .cloned()
                .collect_vec();
            let player = named_agent.with(&known(&named_agent.with(&formulas)?))?;
            let value = |name: &String| {
                let (param, value) = player
                    .settings
                    .entries()
                    .iter()
                    .find(|entry| entry.0.name.eq_ignore_ascii_case(name))?;
                // Presets that other settings have refined would all be called `custom`.
                let preset = combination
                    .iter()
                    .find(|(asked, _)| asked == name && matches!(param.kind, Kind::Preset(_)));
                Some(preset.map_or_else(
                    || value.to_string(),
                    |(_, asked)| asked.trim().to_lowercase(),
                ))
            };
            let values: Vec<String> = varied
                .iter()
                .map(|name| value(name).unwrap_or_default())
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
    let is_known = |name: &&String| {
        configurations
            .iter()
            .any(|configuration| configuration.player.settings.describes(name))
    };
    match set
        .iter()
        .map(|(name, _)| name)
        .chain(varied)
        .find(|name| !is_known(name) && !has_failed_program)
    {
        Some(name) => {
            let known = configurations
                .iter()
                .flat_map(|configuration| configuration.player.settings.entries())
                .map(|entry| entry.0.name.as_str());
            Err(unknown_name("parameter", name, known.unique()))
        }
        None => Ok(configurations),
    }
}

fn named_agent(
    name: &str,
    setup: &Setup,
    settings: &[(String, String)],
    progress: &Progress,
) -> Result<NamedAgent, Error> {
    let named_agent = NamedAgent::new(name, setup, settings, progress)?;
    named_agent.player().unattended()?;
    Ok(named_agent)
}

/// Who meets whom. In a two-player game every meeting is played from both seats.
fn pairings(
    study: &Study,
    setup: &Setup,
    configurations: &mut Vec<Configuration>,
    progress: &Progress,
) -> Result<Vec<Vec<usize>>, Error> {
    let count = configurations.len();
    let has_opponent = study.opponent.is_some() || !study.set_opponent.is_empty();
    if setup.game.seats == 1 {
        let error = || {
            Error::new(format!(
                "`{}` has one player; leave the opponent out",
                setup.game.name
            ))
        };
        return if has_opponent {
            Err(error())
        } else {
            Ok((0..count)
                .map(|configuration| vec![configuration])
                .collect())
        };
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
    let player = named_agent(
        study
            .opponent
            .as_ref()
            .unwrap_or(&setup.game.agents[0].name),
        setup,
        &settings,
        progress,
    )?
    .with(&settings)?;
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

/// Part `number` of `count`, counted from 1. The parts take the games in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self {
        number: 1,
        count: 1,
    };

    /// The index of the shard's `nth` game.
    pub fn index(self, nth: u64) -> u64 {
        nth * self.count + self.number - 1
    }

    /// How many of a plan's games are the shard's.
    pub fn games(self, plan: &Plan) -> u64 {
        plan.games
            .saturating_sub(self.number - 1)
            .div_ceil(self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('/').and_then(|(number, count)| {
            Some((number.trim().parse().ok()?, count.trim().parse().ok()?))
        });
        let shard = parts
            .map(|(number, count)| Self { number, count })
            .filter(|shard| (1..=shard.count).contains(&shard.number));
        shard.ok_or("write it as I/N with I from 1 to N, such as 2/3")
    }
}
