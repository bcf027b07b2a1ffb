//! From a run to its file.

use std::path::Path;

use itertools::Itertools;

use super::chain::Chain;
use super::format::{FORMAT_VERSION, RunFile, Seating, StoredFailure, StoredRemarks};
use super::{MAX_RUN_FILE, NONE, draws_text};
use crate::agent::Event;
use crate::model::files::{Gate, Kind, Output};
use crate::model::{Error, Poke, ron_text};
use crate::run::{Remarks, Run};

impl Run {
    pub(crate) const FILE: Kind = Kind {
        name: "a run",
        recognises: |path| ron_text::begins_as(path, "Run"),
    };

    /// Writes the run file, which [`Catalog::open_run`](crate::Catalog::open_run) and the window
    /// open. It replaces an earlier run, and gives an error if any other file is at `path`.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let gate = Gate::new(self.setup().level.file.clone(), false);
        self.write(&self.output(path, &gate)?)
    }

    /// Checks that this run's file may be written at `path`.
    pub(crate) fn output(&self, path: &Path, gate: &Gate) -> Result<Output, Error> {
        self.check_extension(path)?;
        gate.file(path, Self::FILE)
    }

    /// Refuses the extension of a level format, since the file would be opened as a level.
    pub(in crate::run) fn check_extension(&self, path: &Path) -> Result<(), Error> {
        let Some(format) = self.setup().game.formats.of_path(path) else {
            return Ok(());
        };
        let message = format!(
            "a `.{0}` file holds levels of `{1}`; save the run as a `.ron` file. `mazemind export \
             RUN.ron FILE.{0}` then writes a run of that game as a replay",
            format.extension, format.game
        );
        Err(Error::new(message).within(path.display()))
    }

    pub(crate) fn write(&self, output: &Output) -> Result<(), Error> {
        output.write(within_limit(self.to_ron(), output.path())?)
    }

    pub(crate) fn to_ron(&self) -> String {
        ron_text::to_ron(&self.to_file())
    }

    /// Without an external agent's searches and output, which would make a link too long.
    pub(crate) fn to_short_ron(&self) -> String {
        ron_text::to_ron(&self.file_with(|remarks| {
            remarks.replace_search_and_output(Default::default());
        }))
    }

    /// Every player's name and settings, in order of tick.
    pub(crate) fn stored_seatings(&self) -> Vec<Seating> {
        let seatings = self.seatings().map(|(seat, tick, player)| Seating {
            tick,
            seat,
            agent: player.name.clone(),
            settings: player.settings.to_text(),
        });
        seatings.sorted_by_key(|seating| seating.tick).collect()
    }

    pub(in crate::run) fn to_file(&self) -> RunFile {
        self.file_with(|_| {})
    }

    fn file_with(&self, change: impl Fn(&mut Remarks)) -> RunFile {
        let settled = self.setup().settled().or_else(|| self.setup().extracted());
        let setup = settled.as_ref().unwrap_or(self.setup());
        let remarks = self.ticks().iter().enumerate().filter_map(|(index, tick)| {
            let mut remarks = Remarks::clone(tick.remarks.as_ref()?);
            change(&mut remarks);
            (remarks != Remarks::default()).then_some((index, StoredRemarks(remarks)))
        });
        let mut file = RunFile {
            version: FORMAT_VERSION,
            game: setup.game.name.to_owned(),
            level: setup.level.name.clone(),
            description: setup.level.description.clone(),
            map: setup.level.rows().into_iter().map(str::to_owned).collect(),
            rules: setup.rules.to_record(),
            seed: setup.seed,
            max_ticks: setup.max_ticks,
            players: self.stored_seatings(),
            start_checksum: String::new(),
            ticks: Vec::new(),
            pokes: self
                .poked
                .iter()
                .map(|(&tick, (pokes, _))| (tick, pokes.iter().map(Poke::to_string).collect()))
                .collect(),
            remarks: remarks.collect(),
            failure: self.failure().cloned().map(StoredFailure),
            end_checksum: String::new(),
        };
        let mut chain = Chain::start(&file);
        file.start_checksum = chain.checksum();
        let mut position = setup.start.clone();
        for (index, tick) in self.ticks().iter().enumerate() {
            if file.pokes.contains_key(&index) {
                position = self.position_at(index);
            }
            let draws = position.step_with_draws(tick.action);
            let states = tick.states_so_far - self.states_before(index);
            let estimate = tick
                .estimate
                .map_or(NONE.to_owned(), |estimate| estimate.to_string());
            let event = tick.event.as_ref().map_or(NONE, Event::word);
            let (action, draws) = (tick.action, draws_text(&draws, &setup.game));
            let body = format!("{action} {draws} {states} {estimate} {event}");
            chain.add_tick(&file, index, &body, &position);
            file.ticks.push(format!("{} {body}", chain.checksum()));
        }
        chain.add_end(&file);
        file.end_checksum = chain.checksum();
        file
    }
}

/// The `text` of one run or of several, unless it would be too long to open again from `path`.
pub fn within_limit(text: String, path: &Path) -> Result<String, Error> {
    if text.len() as u64 > MAX_RUN_FILE {
        let message = "this run is past the limit of 64 MiB for a run file; play it with a \
                lower tick limit";
        return Err(Error::new(message).within(path.display()));
    }
    Ok(text)
}
