//! From a run to its file, which holds all that playback needs, and back.

mod chain;
mod format;
mod migration;

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use self::chain::Chain;
use self::format::{FORMAT_VERSION, StoredFailure, StoredRemarks};
use self::migration::Respelling;
use super::{GameKind, Player, Remarks, Run, Setup, Tick};
use crate::agent::Event;
use crate::model::files::{Gate, Kind, Output};
use crate::model::{Error, Level, Place, Poke, files, ron_text};

pub(super) use self::format::RunFile;
pub(crate) use self::format::Seating;

pub const MAX_RUN_FILE: u64 = 64 * files::MIB;
/// Stands in a tick's line for a field that has no value.
const NONE: &str = "-";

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
    pub(super) fn check_extension(&self, path: &Path) -> Result<(), Error> {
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

    /// Never starts a program: an agent that is not registered gets a placeholder.
    pub(crate) fn seat_stored(&mut self, seating: &Seating) {
        let game = &self.setup().game;
        let player = game.recorded_player(&seating.agent, &seating.settings);
        self.seat(seating.seat, player);
    }

    pub(super) fn to_file(&self) -> RunFile {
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
            let mut draws = Vec::new();
            position.step_noting(tick.action, |draw| draws.push(draw));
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

    /// `text` is what `file` was parsed from, so that errors can give a line.
    pub(super) fn from_file(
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
pub(super) fn read_run_text(path: &Path, games: &[Arc<GameKind>]) -> Result<String, Error> {
    if GameKind::formats_of(games).of_path(path).is_some() {
        let message = "this is a level file, and a run file is needed here; make one from its \
            replay with `mazemind replay FILE --save RUN.ron`";
        return Err(Error::new(message).within(path.display()));
    }
    files::read_text(path, MAX_RUN_FILE)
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

impl RunFile {
    fn start(&self, games: &[Arc<GameKind>], max_ticks: usize) -> Result<Run, Error> {
        let game = crate::model::text::find_named("game", &self.game, games, |game| game.name)?;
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

fn draws_text(draws: &[u32], game: &GameKind) -> String {
    if draws.is_empty() {
        NONE.to_owned()
    } else if game.lists_draws {
        draws.iter().join(",")
    } else {
        format!("x{}", draws.len())
    }
}
