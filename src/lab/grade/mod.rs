//! Marking a class: each entry's program plays the same games, and a formula gives its mark.
//!
//! Every game is kept as a run, and marks are worked out from those runs alone.

mod checks;
mod class;
mod command;
mod disk;
mod download;
mod entry;
mod entry_page;
mod folder;
mod games;
mod identity;
mod isolation;
mod mark;
mod overview;
mod publish;
mod redaction;
mod results;
mod schedule;
mod secret;
mod upload;

use itertools::Itertools;

use self::class::Class;
pub use self::class::Options;
pub use self::command::words_of;
use self::folder::Folder;
use self::games::{Games, in_parallel};
pub use self::isolation::{Confinement, DEFAULT_MEMORY_MIB};
use self::mark::Scheme;
use self::publish::Message;
use self::results::Results;
use self::schedule::Naming;
use self::secret::Secret;
use super::{Shard, Study, Table};
use crate::Catalog;
use crate::model::Error;
use crate::model::text::one_line;
use crate::search::Progress;

pub struct Grading {
    games: Games,
    scheme: Scheme,
    folder: Folder,
    messages: Vec<Message>,
}

impl Grading {
    /// Checks the study, the submissions and the outputs. No entry is started.
    pub fn new(study: &Study, catalog: &Catalog, options: &Options<'_>) -> Result<Self, Error> {
        let folder = Folder::new(options, study)?;
        let class = Class::new(study, catalog, options)?;
        let scheme = Scheme::of(&class)?;
        let mut schedule = schedule::games(&class, Naming::Version1)?;
        folder.open(&publish::names(&class))?;
        let mut messages = about_inputs(&class);

        let version = env!("CARGO_PKG_VERSION");
        let conditions = format!("{version} {}", class.isolation.identity());
        let has_matching_game = || {
            let mut files = schedule.iter().map(|game| folder.path.join(&game.file));
            files.any(|file| file.exists())
        };
        if folder.continues_version_1(&conditions, has_matching_game)? {
            let text = "an earlier release began this marking, with no sandbox and with seeds that \
                        students can know; to mark with both, give a new `--out`";
            messages.push(("warning", text.to_owned()));
        } else {
            let (secret, is_beside_study) = folder.secret(options.study)?;
            if !is_beside_study {
                let path = Secret::path_beside(options.study);
                let text = format!(
                    "{} cannot be written, so a marking into another folder will play other seeds",
                    path.display()
                );
                messages.push(("warning", text));
            }
            let conditions = &conditions;
            schedule = schedule::games(&class, Naming::Current { secret, conditions })?;
        }
        Ok(Self {
            games: Games::new(class, schedule, &folder.path, catalog),
            scheme,
            folder,
            messages,
        })
    }

    pub fn games(&self) -> usize {
        self.games.schedule.len()
    }

    pub fn entries(&self) -> usize {
        self.games.class.entries().count()
    }

    /// The messages since this was last called.
    pub fn take_messages(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.messages)
    }

    fn places(&self, shard: Shard) -> impl Iterator<Item = usize> {
        (0..shard.games(self.games() as u64)).map(move |nth| shard.index(nth) as usize)
    }

    /// The places of the shard's games that have not been played.
    pub fn missing(&self, shard: Shard) -> Vec<usize> {
        self.places(shard)
            .filter(|&place| !self.games.is_kept(place))
            .collect()
    }

    /// Finds the entries that cannot start, before any game. It is an error if none can, since the
    /// command is then more likely at fault than they are. `progress` counts entries.
    pub fn check_entries(
        &mut self,
        shard: Shard,
        jobs: usize,
        progress: &Progress,
    ) -> Result<(), Error> {
        let class = &self.games.class;
        let places = self.places(shard).collect_vec();
        checks::discard_outdated(&self.games, &places, jobs, progress)?;
        let non_starters =
            checks::non_starters(&self.games, &self.missing(Shard::WHOLE), jobs, progress)?;
        for entry in &non_starters {
            let name = one_line(&class.download.entries[entry.place].title());
            self.messages
                .push(("cannot start", format!("{name}: {}", entry.reason)));
        }
        let hopeless = non_starters.iter().filter(|entry| entry.is_everywhere);
        // With only one entry, and one that has the expected file, the fault is likely the entry's.
        let is_lone_entry = matches!(
            class.download.entries.as_slice(),
            [only] if only.contents.other_files.is_none() && only.contents.problem.is_none()
        );
        if hopeless.count() == self.entries() && !(is_lone_entry && class.command.has_program()) {
            return Err(Error::new(
                "no submission can start, so nothing was marked; check `--command`, and give \
                 `--allow-read` any library that the sandbox did not find",
            ));
        }
        Ok(())
    }

    /// Plays and keeps the games at `places`. `progress` counts them.
    pub fn play(&self, places: &[usize], jobs: usize, progress: &Progress) -> Result<(), Error> {
        in_parallel(places, jobs, progress, |&place, progress| {
            self.games.play(place, progress)
        })?;
        Ok(())
    }

    /// Writes the marks and the pages, once no game is missing. Gives the marks. `progress` counts
    /// entries.
    pub fn write(&mut self, jobs: usize, progress: &Progress) -> Result<Table, Error> {
        let varying = checks::varying(&self.games, jobs, progress)?;
        let mut kept: Vec<_> = (0..self.games())
            .map(|place| self.games.kept(place))
            .try_collect()?;
        let results = Results::new(&self.games, &mut kept, &varying);
        let marks = self.scheme.marks(&results)?;
        self.messages
            .extend(publish::write(&self.folder, &results, &marks)?);

        let class = &self.games.class;
        let mut warn_of = |text: &str, is_meant: &dyn Fn(usize) -> bool| {
            let entries = class.entries().filter(|(place, _)| is_meant(*place));
            let names = entries
                .map(|(_, entry)| one_line(&entry.title()))
                .join(", ");
            if !names.is_empty() {
                self.messages.push(("warning", format!("{text}: {names}")));
            }
        };
        warn_of(
            "these play other moves when a game is repeated, so their marks may vary",
            &|place| varying[place],
        );
        warn_of(
            "the study's `mark` has no value for these, so guard it with `max` or `if`",
            &|place| marks[place].value.is_none(),
        );
        if let Some(advice) = class.isolation.advice_on_refusals() {
            warn_of(&advice, &|place| results.standings[place].was_refused());
        }
        if results.have_all_failed() {
            let text = "every submission failed every game; see their pages, and check `--command`";
            self.messages.push(("warning", text.to_owned()));
        }
        Ok(overview::marks(&results, &marks))
    }
}

/// How the submissions were read, and what of the study is not used.
fn about_inputs(class: &Class) -> Vec<Message> {
    let systems = class
        .entries()
        .map(|(_, entry)| Some(entry.origin.as_ref()?.system.name()));
    let counts = systems
        .sorted()
        .dedup_with_count()
        .map(|(count, system)| match system {
            Some(system) => format!("{count} from {system}"),
            None => format!("{count} in a folder or zip of its own"),
        });
    let mut messages = vec![("submissions", counts.into_iter().join(", "))];
    for (_, entry) in class.entries() {
        let mut note = |text: String| {
            messages.push(("note", one_line(&format!("{}: {text}", entry.title()))));
        };
        if let Some(path) = &entry.contents.program_found_at {
            note(format!("its program is {path}"));
        }
        if !entry.contents.restored_names.is_empty() {
            let names = entry.contents.restored_names.join(", ");
            note(format!("Canvas's numbers are taken off {names}"));
        }
    }
    if !class.download.loose.is_empty() {
        let loose = one_line(&class.download.loose.join(", "));
        let text = format!("these belong to no submission, so they are not marked: {loose}");
        messages.push(("warning", text));
    }
    let study = &class.study;
    if study.agents.len() + study.presets.len() + study.vary.len() + study.cases.len() > 0 {
        let text = "a marking ignores the study's `agents`, `presets`, `vary` and `cases`";
        messages.push(("warning", text.to_owned()));
    }
    messages
}
