//! Who plays in a marking, and the games that they play.
//!
//! A game's file is named by all that the game depends on. So a game is played only if its file is
//! missing, and nothing else has to be remembered between runs or agreed between shards.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use itertools::Itertools;

use super::entry::{self, Entry};
use crate::Catalog;
use crate::external::{Allowed, Launch, Log, NamedAgent, Terms, is_program, split};
use crate::lab::Study;
use crate::lab::configuration::unattended_agent;
use crate::lab::seeds::seed_of;
use crate::lab::table::file_stem;
use crate::model::text::unknown_name;
use crate::model::{Error, Objective, files};
use crate::run::{Player, Setup};
use crate::search::Progress;

const MOST_GAMES: u64 = 1_000_000;
/// The word of a wrapping command that stands for the entry's folder.
const FOLDER: &str = "{}";

/// What the marker gives besides the study.
pub struct Options<'a> {
    pub submissions: &'a Path,
    pub command: &'a str,
    pub wrap: Option<&'a str>,
    pub out: &'a Path,
    pub allowed: &'a Allowed,
}

pub struct Class {
    pub study: Study,
    pub command: String,
    pub out: PathBuf,
    pub levels: Vec<Level>,
    /// The entries, and after them any baseline and any opponent.
    pub players: Vec<Participant>,
    pub baseline: Option<usize>,
    pub games: Vec<Game>,
    pub warnings: Vec<String>,
}

pub struct Level {
    pub setup: Setup,
    pub is_hidden: bool,
}

pub struct Participant {
    pub name: String,
    pub slug: String,
    /// All about it that a game depends on.
    identity: String,
    role: Role,
}

enum Role {
    Entry {
        entry: Box<Entry>,
        launch: Launch,
        /// By level, since a program that cannot start on one may on another.
        greeted: Vec<OnceLock<Result<NamedAgent, Error>>>,
    },
    /// One that the study names.
    Agent(Player),
}

pub struct Game {
    pub level: usize,
    pub seed: i64,
    /// The participant in each seat.
    pub seated: Vec<usize>,
    /// Its run's file, from the marking's folder.
    pub file: String,
}

impl Participant {
    pub fn entry(&self) -> Option<&Entry> {
        match &self.role {
            Role::Entry { entry, .. } => Some(entry),
            Role::Agent(_) => None,
        }
    }
}

impl Class {
    /// Starts no entry.
    pub fn new(study: &Study, catalog: &Catalog, options: &Options<'_>) -> Result<Self, Error> {
        let marking = &study.marking;
        let named = study.opponent.iter().chain([&marking.baseline]);
        options.allowed.check(named.filter(|it| is_program(it)))?;
        let game = catalog.game(&study.game)?;
        let study = study.with_openings(&game);
        let mut class = Self {
            levels: levels(&study, study.setups(&game)?)?,
            study,
            command: options.command.to_owned(),
            out: options.out.to_owned(),
            players: Vec::new(),
            baseline: None,
            games: Vec::new(),
            warnings: Vec::new(),
        };
        class.enrol_entries(options)?;
        if !marking.baseline.is_empty() {
            let settings = Vec::from_iter(marking.set_baseline.clone());
            class.baseline = Some(class.enrol_agent("baseline", &marking.baseline, &settings)?);
        }
        let pairings = class.pairings()?;
        class.schedule(&pairings)?;
        Ok(class)
    }

    fn enrol_entries(&mut self, options: &Options<'_>) -> Result<(), Error> {
        let words_of = |flag: &str, command: &str| {
            split(command).ok_or_else(|| {
                Error::new(format!("`{flag}` needs a command, with its quotes closed"))
            })
        };
        let command = words_of("--command", options.command)?;
        let wrap = options.wrap.map(|wrap| words_of("--wrap", wrap));
        let wrap = wrap.transpose()?.unwrap_or_default();
        files::make_folder(&self.out.join("games"))?;
        let (entries, loose) = entry::find(options.submissions, &self.out.join("games"), &command)?;
        if entries.is_empty() {
            let message = "there is no folder in here; put each entry in a folder of its own";
            return Err(Error::new(message).within(options.submissions.display()));
        }
        if !loose.is_empty() {
            let loose = loose.join(", ");
            self.warn(format!(
                "these are not folders, so they are not marked: {loose}"
            ));
        }
        let Study { set, marking, .. } = &self.study;
        let terms = format!("{wrap:?} {command:?} {set:?} {:?}", marking.simulations);
        for entry in entries {
            let folder = entry.folder.to_string_lossy();
            let wrapping = wrap.iter().map(|word| word.replace(FOLDER, &folder));
            let launch = Launch {
                words: wrapping.chain(command.clone()).collect(),
                terms: Some(Terms {
                    folder: entry.folder.clone(),
                    simulations: marking.simulations,
                }),
                log: None,
            };
            self.players.push(Participant {
                name: entry.name.clone(),
                slug: entry.slug.clone(),
                identity: format!("{} {} {terms}", entry.slug, entry.fingerprint),
                role: Role::Entry {
                    entry: Box::new(entry),
                    launch,
                    greeted: self.levels.iter().map(|_| OnceLock::new()).collect(),
                },
            });
        }
        let study = &self.study;
        if study.agents.len() + study.presets.len() + study.vary.len() + study.cases.len() > 0 {
            self.warn("a marking ignores the study's `agents`, `presets`, `vary` and `cases`");
        }
        Ok(())
    }

    fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    /// Gives its place.
    fn enrol_agent(
        &mut self,
        role: &str,
        name: &str,
        settings: &[(String, String)],
    ) -> Result<usize, Error> {
        let agent = unattended_agent(name, &self.levels[0].setup, settings, &Progress::default())?;
        let player = agent.working()?.with(settings.iter().cloned())?;
        self.players.push(Participant {
            name: format!("{} ({role})", player.name),
            slug: format!("_{role}"),
            identity: format!("{} {:?}", player.name, player.settings.to_record()),
            role: Role::Agent(player),
        });
        Ok(self.players.len() - 1)
    }

    fn pairings(&mut self) -> Result<Vec<Vec<usize>>, Error> {
        let count = self.players.len();
        let game = self.levels[0].setup.game.clone();
        let Some(opponent) = self.study.opponent.clone() else {
            if count < game.seats {
                return Err(Error::new(
                    "one entry makes no tournament; give the study an `opponent` or a `baseline`",
                ));
            }
            return Ok((0..count).permutations(game.seats).collect());
        };
        if game.seats == 1 {
            let message = format!("`{}` has one player; leave the opponent out", game.name);
            return Err(Error::new(message));
        }
        let settings = Vec::from_iter(self.study.set_opponent.clone());
        let opponent = self.enrol_agent("opponent", &opponent, &settings)?;
        let meetings = |player| [vec![player, opponent], vec![opponent, player]];
        Ok((0..count).flat_map(meetings).collect())
    }

    fn schedule(&mut self, pairings: &[Vec<usize>]) -> Result<(), Error> {
        let numbers = self.study.seed_numbers()?;
        let seeds = numbers.end.abs_diff(numbers.start);
        if seeds.saturating_mul((pairings.len() * self.levels.len()) as u64) > MOST_GAMES {
            return Err(Error::new(format!(
                "that is past the limit of {MOST_GAMES} games in a marking; use fewer seeds"
            )));
        }
        for (level, Level { setup, .. }) in self.levels.iter().enumerate() {
            let mut of_level = crc32fast::Hasher::new();
            let rules = setup.rules.to_record();
            // A generated level's map comes from each game's own seed.
            let rows = (!setup.is_generated()).then(|| setup.level.rows());
            let name = &setup.level.name;
            let facts = (setup.game.name, name, rows, rules, setup.max_ticks);
            of_level.update(format!("{facts:?}").as_bytes());
            for seated in pairings {
                let mut crc = of_level.clone();
                for &player in seated {
                    crc.update(self.players[player].identity.as_bytes());
                }
                let checksum = crc.finalize();
                let mut stem = format!("games/{}/", self.players[seated[0]].slug);
                if let Some(&second) = seated.get(1) {
                    stem += &format!("{}-on-", self.players[second].slug);
                }
                stem += &file_stem(name);
                for number in numbers.clone() {
                    let seed = seed_of(&setup.game, number);
                    self.games.push(Game {
                        level,
                        seed,
                        seated: seated.clone(),
                        file: format!("{stem}-{seed}-{checksum:08x}.ron"),
                    });
                }
            }
        }
        Ok(())
    }

    /// The participant at `place`, ready for a game on `level`, with that game's log if it is an
    /// entry.
    pub fn player(
        &self,
        place: usize,
        level: usize,
        progress: &Progress,
    ) -> Result<(Player, Option<Log>), Error> {
        let (launch, greeted) = match &self.players[place].role {
            Role::Agent(player) => return Ok((player.clone(), None)),
            Role::Entry {
                launch, greeted, ..
            } => (launch, &greeted[level]),
        };
        let settings = Vec::from_iter(self.study.set.clone());
        let setup = &self.levels[level].setup;
        let greet = || NamedAgent::launched(&self.command, launch, setup, &settings, progress);
        let agent = greeted.get_or_init(greet).as_ref().map_err(Error::clone)?;
        let (player, log) = agent.entered(launch, &settings);
        Ok((player, Some(log)))
    }

    pub fn objective(&self) -> Objective {
        self.levels[0].setup.game.objective
    }

    pub fn seats(&self) -> usize {
        self.levels[0].setup.game.seats
    }

    /// The entries with their places.
    pub fn entries(&self) -> impl Iterator<Item = (usize, &Entry)> {
        let entries = self.players.iter().map_while(Participant::entry);
        entries.enumerate()
    }
}

fn levels(study: &Study, setups: Vec<(String, Setup)>) -> Result<Vec<Level>, Error> {
    let is_named = |name: &str, (given, setup): &(String, Setup)| {
        name.eq_ignore_ascii_case(given) || name.eq_ignore_ascii_case(&setup.level.name)
    };
    let hidden = &study.marking.hidden;
    // A slip here would hand out the very map that was to be kept back.
    for name in hidden {
        if !setups.iter().any(|level| is_named(name, level)) {
            let known = setups.iter().map(|(given, _)| given.as_str());
            return Err(unknown_name("hidden level", name, known));
        }
    }
    let level = |named: (String, Setup)| Level {
        is_hidden: hidden.iter().any(|name| is_named(name, &named)),
        setup: named.1,
    };
    Ok(setups.into_iter().map(level).collect())
}
