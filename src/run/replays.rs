//! Games recorded in a [level file](crate::model::LevelFormat): opening one as a run, and writing a
//! run as one.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::listing::read_with_game;
use super::{AnyFormat, GameKind, MOST_TICKS, Player, Run, Setup};
use crate::model::files::{self, Gate, Kind};
use crate::model::text::excerpt;
use crate::model::{Error, Level, Outcome, Replay};

/// The name of the player of an opened replay, and its one setting. The name in the file is not
/// used as an agent's, since it could be that of a real one.
const RECORDED: &str = "replay";
const PLAYED_BY: &str = "player";

/// A recorded game, played through to its end.
pub struct OpenedReplay {
    pub run: Run,
    /// How it differs from what the file says of it.
    pub warnings: Vec<String>,
}

impl OpenedReplay {
    /// Opens the replay that has this `number` in the file at `path`, or else its only one. With no
    /// number, a file that lacks the extension of a level format gives `None`: it may be a run file.
    pub fn read(
        path: &Path,
        number: Option<usize>,
        games: &[Arc<GameKind>],
    ) -> Result<Option<Self>, Error> {
        if number.is_none() && GameKind::formats_of(games).of_path(path).is_none() {
            return Ok(None);
        }
        let (game, level) = read_with_game(path, games)?;
        let only_one = || {
            let parts = game.parts(&level, &game.default_rules)?;
            let message = match parts.iter().map(|part| part.replays.len()).sum() {
                1_usize => return Ok(1),
                0 => format!(
                    "this file holds no replay; play it with `mazemind run {} --level FILE`",
                    game.name
                ),
                count => format!(
                    "this file holds {count} replays, which `mazemind list FILE` shows; choose one \
                     with `--replay N` (in Python, `replay=N`)"
                ),
            };
            Err(level.locate(Error::new(message)))
        };
        Self::open(&game, &level, number.map_or_else(only_one, Ok)?).map(Some)
    }

    /// Opens the replay that has this `number` among the [parts](GameKind::parts) of `level`.
    pub fn open(game: &Arc<GameKind>, level: &Level, number: usize) -> Result<Self, Error> {
        let replay = (format_of(game)?.read_replay)(&level.map, number);
        let replay = replay.map_err(|error| level.locate(error))?;
        let max_ticks = replay.actions.len().clamp(game.max_ticks, MOST_TICKS);
        let setup = Setup::new(game, level.clone(), &replay.rules, replay.seed, max_ticks)?;
        let name = (PLAYED_BY.to_owned(), excerpt(&replay.player));
        let settings = BTreeMap::from_iter((!replay.player.is_empty()).then_some(name));
        let mut run = Run::new(setup, vec![Player::absent(RECORDED, &settings); game.seats]);
        for action in replay.actions.chars() {
            if run.is_over() {
                break;
            }
            run.play_action(action)?;
        }
        let disagreement = disagreement(&replay, &run);
        let warnings = replay.warnings.into_iter().chain(disagreement).collect();
        Ok(Self { run, warnings })
    }
}

fn format_of(game: &GameKind) -> Result<&AnyFormat, Error> {
    let message = || format!("`{}` has no format for replays", game.name);
    game.format().ok_or_else(|| Error::new(message()))
}

fn disagreement(replay: &Replay, run: &Run) -> Option<String> {
    let (score, is_win) = (run.latest().score(), is_won(run));
    let in_words = |is_win, score| match is_win {
        true => format!("a win with {score} points"),
        false => format!("{score} points and no win"),
    };
    let recorded_score = replay.score.unwrap_or(score);
    (recorded_score != score || (replay.is_win && !is_win)).then(|| {
        format!(
            "this replay was recorded as {}, but its moves give {}",
            in_words(replay.is_win, recorded_score),
            in_words(is_win, score)
        )
    })
}

fn is_won(run: &Run) -> bool {
    run.latest().outcome() == Some(Outcome::Win)
}

impl Run {
    /// A file that was edited or saved by another program no longer has the right last line.
    pub(crate) const REPLAY_FILE: Kind = Kind {
        name: "a replay",
        recognises: |path| {
            files::read_text(path, Level::LARGEST_FILE).is_ok_and(|text| {
                let last_line = text.trim_end().rfind('\n').map_or(0, |end| end + 1);
                let (body, last_line) = text.split_at(last_line);
                last_line.ends_with(&signature(body))
            })
        },
    };

    /// The level with this run as its replay, in the game's own format.
    pub(crate) fn to_replay(&self) -> Result<String, Error> {
        let setup = self.setup();
        let format = format_of(&setup.game)?;
        if let Some((tick, _)) = self.pokes().next() {
            return Err(Error::new(format!(
                "the world was edited at tick {tick}, and a replay holds only moves; save the run \
                 as a run file, or export a branch from before that edit"
            )));
        }
        let name = |player: &Player| {
            let recorded = player.settings.to_text().remove(PLAYED_BY);
            let recorded = recorded.filter(|_| player.name == RECORDED);
            recorded.unwrap_or_else(|| player.name.clone())
        };
        let players = self.seatings().map(|(.., player)| name(player));
        let replay = Replay {
            player: players.unique().join(", "),
            rules: setup.rule_pairs(),
            seed: setup.seed,
            actions: self.actions(),
            score: Some(self.latest().score()),
            is_win: is_won(self),
            warnings: Vec::new(),
        };
        let body = (format.write_replay)(&setup.level.map, &setup.rules, &replay)?;
        Ok(format!("{body}{} {}", format.comment, signature(&body)))
    }

    /// Writes [`Run::to_replay`] to `path`, whose extension is that of a level format.
    pub(crate) fn write_replay(&self, path: &Path, gate: &Gate) -> Result<(), Error> {
        let game = &self.setup().game;
        let asked = game.formats.of_path(path);
        if let Some(other) = asked.filter(|format| format.game != game.name) {
            let message = format!(
                "a `.{}` file holds games of `{}`, and this run is of `{}`",
                other.extension, other.game, game.name
            );
            return Err(Error::new(message).within(path.display()));
        }
        gate.file(path, Self::REPLAY_FILE)?.write(self.to_replay()?)
    }
}

/// The end of the last line of an exported replay, whose other lines are `body`.
fn signature(body: &str) -> String {
    let checksum = crc32fast::hash(body.as_bytes());
    format!("A replay exported by Mazemind, {checksum:08x}\n")
}
