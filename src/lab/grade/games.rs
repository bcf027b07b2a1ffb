//! Playing a marking's games, keeping them as files, and reading them back.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::class::Class;
use super::schedule::MatchFile;
use crate::Catalog;
use crate::lab::pool;
use crate::lab::row::Row;
use crate::model::{Error, files};
use crate::run::programs::end_strays;
use crate::run::{Player, Run};
use crate::search::Progress;

const TIME_BETWEEN_STRAYS: Duration = Duration::from_secs(5);

pub struct Games {
    pub class: Class,
    pub schedule: Vec<MatchFile>,
    folder: PathBuf,
    catalog: Catalog,
    /// By place, the games that have been played or read, so that none is read twice.
    known: Mutex<Vec<Option<Kept>>>,
}

/// What a marking needs of a game that has been played.
#[derive(Clone)]
pub struct Kept {
    /// If the game was stopped early, its score is the one that such a game counts as.
    pub row: Row,
    /// In a game that was not won, how much of what there was to do was done, from 0 to 1.
    pub share_done: f64,
}

impl Kept {
    fn of(run: &Run) -> Self {
        let (start, end) = (run.setup().start(), run.latest());
        let done = f64::from(start.remaining().saturating_sub(end.remaining()));
        // With every gem collected, reaching the exit is still left to do.
        let left = f64::from(end.remaining().max(1));
        Self {
            row: Row {
                score: end.final_score(),
                ..Row::of(run)
            },
            share_done: done / (done + left),
        }
    }
}

/// Does `work` for each of `tasks` on `jobs` threads, and ends any process that an entry leaves
/// behind. `progress` counts the tasks.
pub fn in_parallel<T: Sync, R: Send>(
    tasks: &[T],
    jobs: usize,
    progress: &Progress,
    work: impl Fn(&T, &Progress) -> Result<R, Error> + Sync,
) -> Result<Vec<R>, Error> {
    let mut results = Vec::new();
    let mut strays_ended = Instant::now();
    progress.report(0);
    let nth = |nth: u64, progress: &Progress| work(&tasks[nth as usize], progress);
    let done = pool::in_order(0..tasks.len() as u64, jobs, progress, nth, |result| {
        results.push(result?);
        progress.report(results.len() as u64);
        if strays_ended.elapsed() > TIME_BETWEEN_STRAYS {
            end_strays();
            strays_ended = Instant::now();
        }
        Ok(())
    });
    end_strays();
    done?;
    unless_cancelled(progress)?;
    Ok(results)
}

/// An interrupted game must not count against the entry.
fn unless_cancelled(progress: &Progress) -> Result<(), Error> {
    if progress.is_cancelled() {
        return Err(Error::new(
            "the marking was interrupted; the same command goes on from there",
        ));
    }
    Ok(())
}

impl Games {
    pub fn new(class: Class, schedule: Vec<MatchFile>, folder: &Path, catalog: &Catalog) -> Self {
        Self {
            known: Mutex::new(vec![None; schedule.len()]),
            class,
            schedule,
            folder: folder.to_owned(),
            catalog: catalog.clone(),
        }
    }

    /// The path of a file of the marking's folder.
    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.join(file)
    }

    pub fn is_kept(&self, place: usize) -> bool {
        self.path(&self.schedule[place].file).exists()
    }

    pub fn run(&self, stored: &MatchFile) -> Result<Run, Error> {
        self.catalog.open_run(&self.path(&stored.file))
    }

    /// How the kept game at `place` went.
    pub fn kept(&self, place: usize) -> Result<Kept, Error> {
        if let Some(kept) = &self.known.lock()[place] {
            return Ok(kept.clone());
        }
        let kept = Kept::of(&self.run(&self.schedule[place])?);
        self.known.lock()[place] = Some(kept.clone());
        Ok(kept)
    }

    /// Plays one game and keeps it, with the logs that it does not hold itself.
    pub fn play(&self, place: usize, progress: &Progress) -> Result<(), Error> {
        let (class, stored) = (&self.class, &self.schedule[place]);
        let game = &stored.game;
        let mut logs = Vec::new();
        let mut run = game.start(&class.levels[game.level].setup, |participant| {
            let (player, log) = class.player(participant, game.level, progress)?;
            logs.push(log);
            Ok(player)
        })?;
        run.play_out(progress);
        unless_cancelled(progress)?;
        class.isolation.check_machine()?;

        let kept = Kept::of(&run);
        let path = self.path(&stored.file);
        files::make_folder(path.parent().unwrap_or(&self.folder))?;
        self.discard(place);
        for (seat, log) in logs.iter().enumerate() {
            let tail = log.as_ref().map(|log| log.tail()).unwrap_or_default();
            if !tail.is_empty() && !kept.row.has_failed[seat] {
                files::write(&self.path(&stored.log_file(seat)), tail + "\n")?;
            }
        }
        run.save(&path)?;
        // A run file does not record whether a built-in agent drew random numbers. Such a game is
        // not cached but read back, so that it counts the same when the marking is run again.
        if game.seated.iter().all(|&player| class.is_entry(player)) {
            self.known.lock()[place] = Some(kept);
        }
        Ok(())
    }

    /// Removes the files of the game at `place`, so that it is played again.
    pub fn discard(&self, place: usize) {
        let stored = &self.schedule[place];
        let seats = 0..stored.game.seated.len();
        let beside = seats.flat_map(|seat| [stored.log_file(seat), stored.repeat_file(seat)]);
        for file in [stored.file.clone()].into_iter().chain(beside) {
            // Most of them are not there, and a game that cannot be removed still counts.
            let _ = fs::remove_file(self.path(&file));
        }
        self.known.lock()[place] = None;
    }

    /// Whether the entry in `seat` of the kept game at `place` plays it the same way again, to the
    /// same failure if there was one. Its opponent's moves are taken from the file.
    pub fn repeats(&self, place: usize, seat: usize, progress: &Progress) -> Result<bool, Error> {
        let game = &self.schedule[place].game;
        let kept = self.run(&self.schedule[place])?;
        let mut players = vec![Player::human(); game.seated.len()];
        (players[seat], _) = self.class.player(game.seated[seat], game.level, progress)?;
        let mut run = Run::new((**kept.setup()).clone(), players);
        let mut is_same = true;
        for tick in kept.ticks() {
            if run.latest().player() == seat {
                run.advance(progress);
            } else {
                run.play(tick.action);
            }
            let played = run.ticks().last().map(|played| played.action);
            is_same =
                !progress.is_cancelled() && run.failure().is_none() && played == Some(tick.action);
            if !is_same {
                break;
            }
        }
        if is_same
            && run.latest().player() == seat
            && let Some(failure) = kept.failure()
        {
            run.advance(progress);
            is_same = run
                .failure()
                .is_some_and(|again| again.verdict == failure.verdict);
        }
        run.retire_agents();
        unless_cancelled(progress)?;
        self.class.isolation.check_machine()?;
        Ok(is_same)
    }
}
