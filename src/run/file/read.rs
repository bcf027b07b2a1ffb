//! From a file to its run, by playing every tick again and checking it.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::chain::Chain;
use super::format::{FORMAT_VERSION, RunFile, Seating, StoredFailure};
use super::migration::{self, Respelling};
use super::{MAX_RUN_FILE, NONE, draws_text};
use crate::model::text::find_named;
use crate::model::{Error, Level, Place, files, ron_text};
use crate::run::{GameKind, Player, Run, Setup, Tick};

impl Run {
    /// Opens a run file and checks every tick of it against the rules. No program is started.
    pub(crate) fn read(path: &Path, games: &[Arc<GameKind>]) -> Result<Self, Error> {
        Self::from_ron(&read_run_text(path, games)?, games)
            .map_err(|error| error.within(path.display()))
    }

    pub(crate) fn from_ron(text: &str, games: &[Arc<GameKind>]) -> Result<Self, Error> {
        if ron_text::ron_name(text) == Some("Comparison") {
            return Err(Error::new(
                "this file holds several runs side by side; open it with `mazemind watch` or `mazemind export`",
            ));
        }
        let file = ron_text::parse_versioned(text, "run", FORMAT_VERSION)?;
        Self::from_file(file, text, games)
    }

    /// Never starts a program: an agent that is not registered gets a placeholder.
    pub(crate) fn seat_stored(&mut self, seating: &Seating) {
        let game = &self.setup().game;
        let player = game.recorded_player(&seating.agent, &seating.settings);
        self.seat(seating.seat, player);
    }

    /// `text` is what `file` was parsed from, so that errors can give a line.
    pub(in crate::run) fn from_file(
        file: RunFile,
        text: &str,
        games: &[Arc<GameKind>],
    ) -> Result<Self, Error> {
        if !(1..=FORMAT_VERSION).contains(&file.version) {
            return Err(Error::new(
                "a run in this file is from a newer Mazemind; open it with one",
            ));
        }
        let run = Self::replay_file(&file, text, games, file.max_ticks)?;
        // Where old ticks were joined, a game that ran out of ticks must now do so sooner.
        if file.ticks.len() == file.max_ticks && !run.is_over() && run.len() > 0 {
            return Self::replay_file(&file, text, games, run.len());
        }
        Ok(run)
    }

    fn replay_file(
        file: &RunFile,
        text: &str,
        games: &[Arc<GameKind>],
        max_ticks: usize,
    ) -> Result<Self, Error> {
        let damaged = |what: String, line: &str| {
            let message = format!(
                "{what}, so the run was damaged or edited; use an unchanged copy, or record it \
                 again"
            );
            Error::new(message).at_offset(text, text.find(line).unwrap_or(0))
        };
        let mut chain = Chain::start(file);
        if chain.checksum() != file.start_checksum {
            let what = "the level, rules, seed or edits to the world disagree with their checksum, \
                before tick 0";
            return Err(damaged(what.to_owned(), "start_checksum"));
        }
        let mut run = file.start(games, max_ticks)?;
        let mut respelling = Respelling::of(file, &run.setup().game);
        let mut seatings = file.players.iter().peekable();
        for index in 0..=file.ticks.len() {
            for seating in seatings.peeking_take_while(|seating| seating.tick == index) {
                run.seat_stored(seating);
            }
            for poke in file.pokes.get(&index).into_iter().flatten() {
                if poke.parse().and_then(|poke| run.poke(poke)).is_err() {
                    return Err(damaged(
                        format!("`{poke}` cannot be done at tick {index}"),
                        poke,
                    ));
                }
            }
            let Some(line) = file.ticks.get(index) else {
                break;
            };
            if let Err(what) = replay(&mut run, file, index, &mut chain, respelling.as_mut()) {
                return Err(damaged(format!("tick {index} {what}"), line));
            }
        }
        chain.add_end(file);
        if chain.checksum() != file.end_checksum || seatings.next().is_some() {
            let what = format!(
                "the end, at tick {}, disagrees with its checksum",
                file.ticks.len()
            );
            return Err(damaged(what, "end_checksum"));
        }
        if let Some(StoredFailure(failure)) = &file.failure {
            run.fail(failure.clone());
        }
        Ok(run)
    }
}

/// The text of a file that should hold one run or several.
pub(in crate::run) fn read_run_text(path: &Path, games: &[Arc<GameKind>]) -> Result<String, Error> {
    if GameKind::formats_of(games).of_path(path).is_some() {
        let message = "this is a level file, and a run file is needed here; make one from its \
            replay with `mazemind replay FILE --save RUN.ron`";
        return Err(Error::new(message).within(path.display()));
    }
    files::read_text(path, MAX_RUN_FILE)
}

impl RunFile {
    fn start(&self, games: &[Arc<GameKind>], max_ticks: usize) -> Result<Run, Error> {
        let game = find_named("game", &self.game, games, |game| game.name)?;
        let mut seats = self.players.iter().map(|seating| seating.seat);
        if seats.any(|seat| seat >= game.seats) {
            return Err(Error::new(
                "the run seats more players than its game has; use an unchanged copy",
            ));
        }
        let level = Level {
            description: self.description.clone(),
            origin: Some(("the run's map".to_owned(), Place { line: 1, column: 1 })),
            ..migration::level(self, game)
        };
        // The place in the map goes into the message, so that the error can still name the file.
        let setup = Setup::new(game, level, &[], self.seed, max_ticks)
            .map_err(|error| Error::new(error.to_string()))?;
        Ok(Run::new(setup, vec![Player::human(); game.seats]))
    }
}

/// Plays the line of the tick at `index`, or says how it disagrees.
fn replay(
    run: &mut Run,
    file: &RunFile,
    index: usize,
    chain: &mut Chain,
    respelling: Option<&mut Respelling>,
) -> Result<(), &'static str> {
    const UNREADABLE: &str = "cannot be read";
    let (checksum, body) = file.ticks[index].split_once(' ').ok_or(UNREADABLE)?;
    let (action, draws, states, estimate, event) =
        body.splitn(5, ' ').collect_tuple().ok_or(UNREADABLE)?;
    let action = action.parse().map_err(|_| UNREADABLE)?;
    let states: u64 = states.parse().map_err(|_| UNREADABLE)?;
    let estimate: Option<f32> = estimate.parse().ok();
    let remarks = file.remarks.get(&index);
    let tick = Tick {
        action,
        states_so_far: run.states_before(run.len()).saturating_add(states),
        estimate: estimate.filter(|estimate| estimate.is_finite()),
        event: (event != NONE).then(|| event.into()),
        remarks: remarks.map(|stored| Arc::new(stored.0.clone())),
        made_progress: false,
    };
    let is_respelt = respelling.is_some();
    let tick = match respelling {
        Some(respelling) => respelling.add(run.latest(), tick, states),
        None => Some(tick),
    };
    let mut drawn = Vec::new();
    if let Some(mut tick) = tick {
        let action = run.latest().checked_letter(tick.action);
        tick.action = action.map_err(|_| "has an action that is not legal there")?;
        run.append_noting(tick, |draw| drawn.push(draw));
    }
    let recorded = is_respelt.then(|| migration::as_recorded(run.latest(), file, index + 1));
    chain.add_tick(file, index, body, recorded.as_ref().unwrap_or(run.latest()));
    if draws != draws_text(&drawn, &run.setup().game) {
        return Err("disagrees with the random numbers of its seed");
    }
    if checksum != chain.checksum() {
        return Err("disagrees with its checksum");
    }
    Ok(())
}
