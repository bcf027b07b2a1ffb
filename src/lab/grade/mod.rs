//! Marking a class: each folder's program plays the same games, and a formula gives its mark.
//!
//! Every game is kept as a run, and marks are worked out from those runs alone.

mod class;
mod entry;
mod entry_page;
mod mark;
mod overview;
mod results;

use std::path::Path;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rustc_hash::FxHashMap;

pub use self::class::Options;
use self::class::{Class, Game};
use self::entry_page::{EntryPage, Reader, WORST_PICTURE, WORST_RUN, against_baseline, log_file};
use self::mark::Scheme;
use self::results::Results;
use super::report::tables::csv;
use super::row::Row;
use super::{Shard, Study, Table, pool};
use crate::Catalog;
use crate::export::{self, Format};
use crate::external::end_strays;
use crate::model::{Error, files};
use crate::run::Run;
use crate::scene::Theme;
use crate::search::Progress;

const TIME_BETWEEN_STRAYS: Duration = Duration::from_secs(5);

pub struct Grading {
    class: Class,
    scheme: Scheme,
    catalog: Catalog,
    /// The games that were just played, by their places, which need not be read back.
    rows: FxHashMap<usize, Row>,
}

impl Grading {
    pub fn new(study: &Study, catalog: &Catalog, options: &Options<'_>) -> Result<Self, Error> {
        let class = Class::new(study, catalog, options)?;
        Ok(Self {
            scheme: Scheme::of(&class)?,
            class,
            catalog: catalog.clone(),
            rows: FxHashMap::default(),
        })
    }

    pub fn games(&self) -> usize {
        self.class.games.len()
    }

    /// The warnings since this was last called.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.class.warnings)
    }

    /// The places of the shard's games that have not been played.
    pub fn missing(&self, shard: Shard) -> Vec<usize> {
        let count = shard.games(self.games() as u64);
        let places = (0..count).map(|nth| shard.index(nth) as usize);
        places
            .filter(|&place| !self.class.out.join(&self.class.games[place].file).exists())
            .collect()
    }

    /// Plays and keeps the games at `places`. `progress` counts them.
    pub fn play(
        &mut self,
        places: &[usize],
        jobs: usize,
        progress: &Progress,
    ) -> Result<(), Error> {
        let class = &self.class;
        let play = |nth: u64, progress: &Progress| {
            let place = places[nth as usize];
            Ok((place, play(class, &class.games[place], progress)?))
        };
        let mut strays_ended = Instant::now();
        let played = pool::in_order(0..places.len() as u64, jobs, progress, play, |played| {
            let (place, row) = played?;
            // A run's file does not say whether a built-in agent rolled dice. Such a game is read
            // back, so that it counts as it will when the marking is run again.
            let is_entry = |&player: &usize| class.players[player].entry().is_some();
            if class.games[place].seated.iter().all(is_entry) {
                self.rows.insert(place, row);
            }
            progress.report(progress.done() + 1);
            if strays_ended.elapsed() > TIME_BETWEEN_STRAYS {
                end_strays();
                strays_ended = Instant::now();
            }
            Ok(())
        });
        end_strays();
        let players = places.iter().flat_map(|&place| &class.games[place].seated);
        let entries = players.unique().filter_map(|&it| class.players[it].entry());
        let changed = entries.filter(|entry| entry.has_changed());
        let changed = changed.map(|entry| &entry.name).join(", ");
        if !changed.is_empty() {
            self.class.warnings.push(format!(
                "these changed while they were marked, and will be played again next time: \
                 {changed}"
            ));
        }
        played
    }

    /// Writes the marks and the pages, once no game is missing. Gives the marks.
    pub fn write(&mut self) -> Result<Table, Error> {
        let class = &self.class;
        let mut rows = Vec::new();
        for (place, game) in class.games.iter().enumerate() {
            rows.push(match self.rows.remove(&place) {
                Some(row) => row,
                None => Row::of(&self.kept_run(game)?),
            });
        }
        let results = Results::new(class, &mut rows);
        let mark = |standing| self.scheme.mark(standing, &results);
        let marks = results.standings.iter().map(mark).collect_vec();
        let table = overview::marks(&results, &marks);
        files::write(&class.out.join("marks.csv"), csv(&table))?;
        files::write(
            &class.out.join("games.csv"),
            csv(&overview::games(&results)),
        )?;
        files::write(
            &class.out.join("index.html"),
            overview::html(&results, &marks),
        )?;
        let compared = against_baseline(&results);
        for (place, entry) in class.entries() {
            let mut pictures = FxHashMap::default();
            for (folder, reader) in [("entries", Reader::Marker), ("feedback", Reader::Student)] {
                let page = EntryPage {
                    results: &results,
                    place,
                    mark: &marks[place],
                    reader,
                };
                let folder = class.out.join(folder).join(&entry.slug);
                files::make_folder(&folder)?;
                let html = page.html(&class.out, compared.get(place).map(String::as_str));
                files::write(&folder.join("index.html"), html)?;
                self.write_worst(page.worst().map(|it| it.game), &folder, &mut pictures)?;
            }
        }

        let mut warnings = Vec::new();
        let unmarked = class.entries().filter(|(it, _)| marks[*it].value.is_none());
        let unmarked = unmarked.map(|(_, entry)| &entry.name).join(", ");
        if !unmarked.is_empty() {
            warnings.push(format!(
                "the study's `mark` has no value for these, so guard it with `max` or `if`: \
                 {unmarked}"
            ));
        }
        let totals = class.entries().map(|(it, _)| &results.standings[it].total);
        if totals.filter(|total| total.failures < total.games).count() == 0 {
            warnings.push(
                "every entry failed every game; if `--command` or `--wrap` is at fault, mend it or \
                 delete the folder `games`, and mark again"
                    .to_owned(),
            );
        }
        self.class.warnings.extend(warnings);
        Ok(table)
    }

    fn kept_run(&self, game: &Game) -> Result<Run, Error> {
        self.catalog.open_run(&self.class.out.join(&game.file))
    }

    /// Puts a copy of the game and a picture of its end in `folder`. `pictures` has those drawn so
    /// far, by the game's file.
    fn write_worst(
        &self,
        worst: Option<&Game>,
        folder: &Path,
        pictures: &mut FxHashMap<String, Vec<u8>>,
    ) -> Result<(), Error> {
        let Some(game) = worst else {
            // Those of an earlier marking may be of a level that is hidden now.
            for name in [WORST_RUN, WORST_PICTURE] {
                let _ = std::fs::remove_file(folder.join(name));
            }
            return Ok(());
        };
        let picture = pictures.entry(game.file.clone()).or_default();
        if picture.is_empty() {
            let options = export::Options {
                width: 640,
                caption: false,
                theme: Theme::Light,
                ..export::Options::default()
            };
            let runs = [self.kept_run(game)?];
            export::encode(&runs, Format::Svg, &options, &Progress::default(), picture)?;
        }
        files::write(&folder.join(WORST_PICTURE), picture)?;
        let kept = self.class.out.join(&game.file);
        let run = std::fs::read(&kept).map_err(|error| files::cannot("read", &kept, error))?;
        files::write(&folder.join(WORST_RUN), run)
    }
}

/// Plays one game and keeps it, with the logs that it does not hold itself.
fn play(class: &Class, game: &Game, progress: &Progress) -> Result<Row, Error> {
    let seated = game.seated.iter();
    let seated = seated.map(|&place| class.player(place, game.level, progress));
    let (players, logs): (Vec<_>, Vec<_>) = seated.try_collect()?;
    let mut run = Run::new(class.levels[game.level].setup.reseeded(game.seed)?, players);
    run.play_out(progress);
    for entry in game
        .seated
        .iter()
        .filter_map(|&it| class.players[it].entry())
    {
        entry.note_written_files()?;
    }
    // A game that was cut short says nothing of the entry.
    if progress.is_cancelled() {
        return Err(Error::new("the marking was interrupted"));
    }
    let row = Row::of(&run);
    let path = class.out.join(&game.file);
    files::make_folder(path.parent().unwrap_or(&class.out))?;
    for (seat, log) in logs.iter().enumerate() {
        let tail = log.as_ref().map(|log| log.tail()).unwrap_or_default();
        if !tail.is_empty() && !row.has_failed[seat] {
            files::write(&class.out.join(log_file(&game.file, seat)), tail + "\n")?;
        }
    }
    run.save(&path)?;
    Ok(row)
}
