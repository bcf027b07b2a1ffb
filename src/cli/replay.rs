//! `mazemind replay`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Parser;

use super::options::{Force, Pair, ReplayChoice, RunOptions, pair};
use super::playing::{play_agents, print_result, warn_of_failure};
use super::{Done, watch};
use crate::Catalog;
use crate::lab::csv_file::{self, Rows};
use crate::model::Error;
use crate::run::programs::{NamedAgent, Sources, inputs_of, is_program};
use crate::run::{MOST_TICKS, Player, Run};
use crate::search::Progress;
use crate::share::lesson::Start;
use crate::share::link::Destination;

/// Verify a saved run, or one of a sweep's games, and print its result or play on from a tick.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazemind replay run.ron --states
  mazemind replay run.ron --from 40 --set depth=12 --save deeper.ron
  mazemind replay caves.bd --replay 2
  mazemind replay games.csv --row 17 --watch")]
pub struct Arguments {
    /// A run, as `run --save` or the window wrote it, a sweep's CSV, or a .bd file with replays
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[command(flatten)]
    choice: ReplayChoice,
    /// The game of a sweep's CSV that has this number in the column `row`
    #[arg(long, value_name = "N", conflicts_with = "replay")]
    row: Option<u64>,
    /// The row's level, if its file has moved or it was drawn in the window
    #[arg(long, value_name = "PATH", requires = "row")]
    level: Option<String>,
    /// Print the result as a JSON object
    #[arg(long, conflicts_with = "states")]
    json: bool,
    /// Print a JSON line for every tick
    #[arg(long)]
    states: bool,
    /// Keep the game as a run file
    #[arg(long, value_name = "FILE.ron")]
    save: Option<PathBuf>,
    /// Open the game in the window
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    force: Force,
    /// Keep this many ticks, and play on from there
    #[arg(long, value_name = "TICK", help_heading = PLAYING_ON)]
    from: Option<usize>,
    /// End the game after this many ticks in all [default: the run's limit, or 10000 more if
    /// --from is that limit]
    #[arg(long, value_name = "N", requires = "from", help_heading = PLAYING_ON)]
    max_ticks: Option<usize>,
    /// Who plays on [default: whoever played at that tick]
    #[arg(long, value_name = "NAME", requires = "from", help_heading = PLAYING_ON)]
    agent: Option<String>,
    /// Change one of the agent's parameters
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    #[arg(requires = "from", help_heading = PLAYING_ON)]
    set: Vec<Pair>,
    /// Who plays on in the second seat
    #[arg(long, value_name = "NAME", requires = "from", help_heading = PLAYING_ON)]
    opponent: Option<String>,
    /// Change one of the opponent's parameters
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    #[arg(requires = "from", help_heading = PLAYING_ON)]
    set_opponent: Vec<Pair>,
}

const PLAYING_ON: &str = "Playing on";

/// A row's column `play`, after `mazemind run`.
#[derive(Parser)]
struct Play {
    game: String,
    #[command(flatten)]
    options: RunOptions,
}

impl Arguments {
    pub fn run(&self, catalog: Catalog, out: &mut dyn Write) -> Done {
        let is_csv = |ending: &std::ffi::OsStr| ending.eq_ignore_ascii_case("csv");
        let mut run = match self.row {
            Some(number) => self.game_of_row(number, &catalog)?,
            None if self.file.extension().is_some_and(is_csv) => {
                return Err("a CSV holds many games; choose one with `--row N`".into());
            }
            None => match self.choice.open(&self.file, &catalog)? {
                Some(replay) => replay,
                None => Run::read(&self.file, catalog.games())?,
            },
        };
        let gate = self.force.gate(self.inputs(&run));
        let save = self.save.as_deref().map(|path| run.output(path, &gate));
        let save = save.transpose()?;
        if let Some(tick) = self.from {
            run = self.played_on(&run, tick)?;
        }
        if let Some(output) = &save {
            run.write(output)?;
        }
        if self.states {
            for ticks in 1..=run.len() {
                writeln!(out, "{}", run.state_line(ticks))?;
            }
            warn_of_failure(&run);
        } else {
            print_result(&run, self.json, out)?;
        }
        if self.watch {
            let start = Start::Runs(Destination::new(vec![run], self.from));
            watch::open_window(catalog, Some(start), false)?;
        }
        Ok(())
    }

    fn inputs(&self, run: &Run) -> Vec<PathBuf> {
        let mut inputs = inputs_of(std::slice::from_ref(run));
        inputs.push(self.file.clone());
        for agent in self.agent.iter().chain(&self.opponent) {
            inputs.extend(Sources::of(agent).inputs());
        }
        inputs
    }

    fn game_of_row(&self, number: u64, catalog: &Catalog) -> Result<Run, Error> {
        let in_file = |error: Error| error.within(self.file.display());
        let row = csv_file::find(Rows::open(&self.file)?, number)?;
        let Play { game, mut options } = parse_play(&row.play, &self.file)?;
        if let Some(level) = &self.level {
            options.level = vec![level.clone()];
        }
        let spec = options.spec();
        let setup = spec.setup(&catalog.game(&game)?).map_err(|error| {
            Error::new(format!(
                "{error}\nIf the row's level is elsewhere, name it with `--level`."
            ))
        })?;
        let run = spec.start(&setup, |name, settings| {
            let settings = settings.iter().cloned().collect();
            Ok(setup.game.recorded_player(name, &settings))
        });
        run.and_then(|run| row.replayed(run)).map_err(in_file)
    }

    fn played_on(&self, run: &Run, tick: usize) -> Result<Run, Error> {
        if tick > run.len() {
            return Err(Error::new(format!(
                "the run has {0} ticks; give `--from` one from 0 to {0}",
                run.len()
            )));
        }
        let seats = run.setup().game.seats;
        let has_opponent = self.opponent.is_some() || !self.set_opponent.is_empty();
        run.setup().game.check_opponent(has_opponent)?;
        let max_ticks = match self.max_ticks {
            Some(max_ticks) => max_ticks,
            None if tick < run.setup().max_ticks => run.setup().max_ticks,
            None => MOST_TICKS.min(tick + run.setup().game.max_ticks),
        };
        let mut branch = run.branch(tick).with_tick_limit(max_ticks)?;
        let asked = [
            ("--agent", &self.agent, &self.set),
            ("--opponent", &self.opponent, &self.set_opponent),
        ];
        for (seat, (flag, name, settings)) in asked.into_iter().take(seats).enumerate() {
            let player = match name {
                Some(name) => NamedAgent::new(name, run.setup(), settings, &Progress::default())?
                    .with(settings)?,
                None => present(run.player_at(seat, tick), flag)?.with(settings.clone())?,
            };
            branch.seat(seat, player.unattended()?.clone());
        }
        if self.save.is_some() {
            branch.keep_searches();
        }
        play_agents(&mut branch, None, &mut |_| true)?;
        Ok(branch)
    }
}

/// `player`, if it can play on. A file never starts a program.
fn present<'a>(player: &'a Player, flag: &str) -> Result<&'a Player, Error> {
    if player.agent.is_some() {
        return Ok(player);
    }
    let name = player.name.escape_debug();
    Err(Error::new(if is_program(&player.name) {
        format!(
            "`{name}` is an external agent, which no file starts; name it or another with `{flag}`"
        )
    } else {
        format!("`{name}` is not here to play on; name an agent with `{flag}`")
    }))
}

fn parse_play(command: &str, file: &Path) -> Result<Play, Error> {
    let words = shell_words::split(command).unwrap_or_default();
    // The first word that is left stands for the program's name.
    Play::try_parse_from(words.iter().skip(1)).map_err(|_| {
        let message = "this row has no command in a column `play`, as those of older sweeps do \
            not; give its level, settings and seed to `mazemind run`";
        Error::new(message).within(file.display())
    })
}
