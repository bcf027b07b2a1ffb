//! Who plays in a marking, and how an entry is started for a game.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::command::EntryCommand;
use super::download::Download;
use super::entry::Entry;
use super::identity;
use super::isolation::{Confinement, Isolation, Private};
use super::secret::Secret;
use crate::Catalog;
use crate::lab::Study;
use crate::model::text::unknown_name;
use crate::model::{Error, Objective};
use crate::run::programs::{Allowed, Launch, Log, NamedAgent, is_program, split};
use crate::run::{Failure, Player, Setup, Verdict};
use crate::search::Progress;

/// What the marker gives besides the study.
pub struct Options<'a> {
    /// The study's file, or the name that it was asked for by.
    pub study: &'a Path,
    pub submissions: &'a Path,
    pub command: &'a str,
    pub confinement: Confinement,
    pub out: &'a Path,
    pub force: bool,
    pub allowed: &'a Allowed,
}

pub struct Class {
    pub study: Study,
    pub command: EntryCommand,
    pub levels: Vec<MarkedLevel>,
    pub download: Download,
    /// The entries in their order, and after them any baseline and any opponent.
    pub players: Vec<Participant>,
    pub baseline: Option<usize>,
    pub opponent: Option<usize>,
    pub isolation: Arc<Isolation>,
    pub private: Private,
    /// How each entry answered `hello` on each level, since it may start on only some of them.
    greetings: Vec<Vec<OnceLock<Result<NamedAgent, Error>>>>,
}

pub struct MarkedLevel {
    pub setup: Setup,
    pub is_hidden: bool,
}

pub struct Participant {
    pub name: String,
    pub slug: String,
    /// Text that changes whenever its play could. It is hashed into its games' file names.
    pub identity: String,
    /// The baseline or opponent that the study names. An entry has none.
    agent: Option<Player>,
}

impl Options<'_> {
    /// The files that the marking reads, apart from those in a folder of submissions.
    pub fn inputs(&self, study: &Study) -> Vec<PathBuf> {
        let words = named_programs(study).filter_map(|name| split(name.split_once(':')?.1));
        // The first word is the interpreter, which entries may need too.
        let program_files = words.flat_map(|words| words.into_iter().skip(1));
        let named = study.levels.iter().cloned().chain(program_files);
        let mut inputs = Vec::from_iter(named.map(PathBuf::from).filter(|path| path.is_file()));
        inputs.extend([self.study, self.submissions].map(Path::to_owned));
        inputs.push(Secret::path_beside(self.study));
        inputs
    }
}

fn named_programs(study: &Study) -> impl Iterator<Item = &String> {
    let named = study.opponent.iter().chain([&study.marking.baseline]);
    named.filter(|name| is_program(name))
}

impl Class {
    /// Reads the study and the submissions, without starting any entry.
    pub fn new(study: &Study, catalog: &Catalog, options: &Options<'_>) -> Result<Self, Error> {
        options.allowed.check(named_programs(study))?;
        let game = catalog.game(&study.game)?;
        let study = study.with_openings(&game);
        let levels = levels(&study, study.setups(&game)?)?;
        let command = EntryCommand::new(options.command, options.submissions)?;
        let download = Download::read(options.submissions, options.out, &command)?;
        let secrets = [
            options.inputs(&study),
            download.sources.clone(),
            vec![options.out.into()],
        ];
        let private = Private::new(secrets.concat());
        let isolation = Isolation::new(&options.confinement, &command, &private)?;

        let terms = identity::of_terms(options.confinement.wrap(), &command.words, &study);
        let participant = |entry: &Entry| Participant {
            name: entry.name.clone(),
            slug: entry.slug.clone(),
            identity: format!("{} {} {terms}", entry.slug, entry.fingerprint),
            agent: None,
        };
        let mut class = Self {
            players: download.entries.iter().map(participant).collect(),
            greetings: vec![vec![OnceLock::new(); levels.len()]; download.entries.len()],
            study: study.clone(),
            command,
            levels,
            download,
            baseline: None,
            opponent: None,
            isolation: Arc::new(isolation),
            private,
        };
        let marking = study.marking;
        if !marking.baseline.is_empty() {
            let settings = Vec::from_iter(marking.set_baseline);
            class.baseline = Some(class.enrol_agent("baseline", &marking.baseline, &settings)?);
        }
        game.check_opponent(study.opponent.is_some())?;
        if let Some(opponent) = study.opponent {
            let settings = Vec::from_iter(study.set_opponent);
            class.opponent = Some(class.enrol_agent("opponent", &opponent, &settings)?);
        }
        Ok(class)
    }

    /// Adds one of the study's own agents, and returns its index in `players`.
    fn enrol_agent(
        &mut self,
        role: &str,
        name: &str,
        settings: &[(String, String)],
    ) -> Result<usize, Error> {
        let agent = NamedAgent::new(name, &self.levels[0].setup, settings, &Progress::default())?;
        let player = agent.unattended()?.working()?.with(settings.to_vec())?;
        self.players.push(Participant {
            name: format!("{} ({role})", player.name),
            slug: format!("_{role}"),
            identity: identity::of_agent(&player),
            agent: Some(player),
        });
        Ok(self.players.len() - 1)
    }

    /// The participant at `place`, ready for a game on `level`, with that game's log if it is an
    /// entry that starts.
    pub fn player(
        &self,
        place: usize,
        level: usize,
        progress: &Progress,
    ) -> Result<(Player, Option<Log>), Error> {
        if let Some(player) = &self.players[place].agent {
            return Ok((player.clone(), None));
        }
        let mut log = None;
        let greeted = self.greeted(place, level, progress)?;
        let player = greeted.entered(&self.settings(), || {
            let launch = self.launch(place)?;
            log = launch.terms.as_ref().map(|terms| terms.log.clone());
            Ok(launch)
        })?;
        Ok((player, log))
    }

    /// Starts the entry at `place` once on `level`, unless that has been done.
    pub fn greeted(
        &self,
        place: usize,
        level: usize,
        progress: &Progress,
    ) -> Result<&NamedAgent, Error> {
        let greeted =
            self.greetings[place][level].get_or_init(|| self.greet(place, level, progress));
        greeted.as_ref().map_err(Error::clone)
    }

    /// For each level on which the entry at `place` has been greeted, why it cannot play there.
    pub fn greetings(&self, place: usize) -> Vec<(usize, Option<Failure>)> {
        let greetings = self.greetings[place].iter().enumerate();
        let outcomes = greetings.filter_map(|(level, greeting)| {
            let agent = greeting.get()?.as_ref().ok()?;
            Some((level, agent.failure_with(&self.settings())))
        });
        outcomes.collect()
    }

    fn greet(&self, place: usize, level: usize, progress: &Progress) -> Result<NamedAgent, Error> {
        let command = &self.command.text;
        if let Some(problem) = &self.download.entries[place].contents.problem {
            let failure = Failure::new(Verdict::DidNotStart, problem);
            return Ok(NamedAgent::failing(command, failure));
        }
        let (launch, setup) = (self.launch(place)?, &self.levels[level].setup);
        let agent = NamedAgent::launched(command, &launch, setup, &self.settings(), progress)?;
        self.isolation.check_machine()?;
        Ok(agent.into_declaration())
    }

    fn launch(&self, place: usize) -> Result<Launch, Error> {
        let folder = &self.download.entries[place].contents.folder;
        self.isolation
            .launch(&self.command, folder, self.study.marking.simulations)
    }

    fn settings(&self) -> Vec<(String, String)> {
        Vec::from_iter(self.study.set.clone())
    }

    pub fn objective(&self) -> Objective {
        self.levels[0].setup.game.objective
    }

    pub fn seats(&self) -> usize {
        self.levels[0].setup.game.seats
    }

    pub fn is_entry(&self, place: usize) -> bool {
        place < self.download.entries.len()
    }

    /// The entries with their places.
    pub fn entries(&self) -> impl Iterator<Item = (usize, &Entry)> {
        self.download.entries.iter().enumerate()
    }
}

fn levels(study: &Study, setups: Vec<(String, Setup)>) -> Result<Vec<MarkedLevel>, Error> {
    let is_named = |name: &str, (given, setup): &(String, Setup)| {
        name.eq_ignore_ascii_case(given) || name.eq_ignore_ascii_case(&setup.level.name)
    };
    let hidden = &study.marking.hidden;
    // A misspelt name would reveal the map that was meant to be hidden.
    for name in hidden {
        if !setups.iter().any(|level| is_named(name, level)) {
            let known = setups.iter().map(|(given, _)| given.as_str());
            return Err(unknown_name("hidden level", name, known));
        }
    }
    let level = |named: (String, Setup)| MarkedLevel {
        is_hidden: hidden.iter().any(|name| is_named(name, &named)),
        setup: named.1,
    };
    Ok(setups.into_iter().map(level).collect())
}
