//! `mazemind bench`.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use cpu_time::ThreadTime;
use serde_json::json;

use super::Done;
use super::options::games_named;
use crate::Catalog;
use crate::model::text::grouped;
use crate::model::{Dice, Error};
use crate::run::{GameKind, Run, Setup};
use crate::search::Progress;

/// The CPU time that each figure is measured for.
const SAMPLE: Duration = Duration::from_millis(500);
/// A game that has a level of this name is measured on it, and any other on its first level.
const CROWDED_LEVEL: &str = "quarry";

/// Measure the speed of the forward models and of each game's first agent.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mazemind bench --json\n  mazemind bench cave --level big.txt")]
pub struct Arguments {
    /// Measure only this game
    game: Option<String>,
    /// Measure on this level
    #[arg(long, value_name = "NAME|PATH", requires = "game")]
    level: Option<String>,
    /// Print the figures as a JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(&self, catalog: &Catalog, out: &mut dyn Write) -> Done {
        let games = games_named(self.game.as_deref(), catalog)?;
        let mut figures = json!({});
        let mut table = super::table([
            "game",
            "level",
            "copied steps a CPU second",
            "agent",
            "states a CPU second",
        ]);
        for game in &games {
            let setup = self.setup(game)?;
            let level = setup.level.name.clone();
            let agent = game.agents[0].name.clone();
            let steps = steps_per_second(&setup);
            let states = states_per_second(&setup);
            figures[game.name] = json!({
                "level": level,
                "steps_per_second": steps,
                "agent": agent,
                "states_per_second": states,
            });
            table.add_row([
                game.name.to_owned(),
                level,
                grouped(steps),
                agent,
                grouped(states),
            ]);
        }
        if self.json {
            writeln!(out, "{figures}")?;
        } else {
            writeln!(out, "{table}")?;
        }
        Ok(())
    }

    fn setup(&self, game: &Arc<GameKind>) -> Result<Setup, Error> {
        let level = match &self.level {
            Some(level) => game.level(level, 0)?,
            None => {
                let crowded = game.levels.iter().find(|level| level.name == CROWDED_LEVEL);
                crowded.unwrap_or(&game.levels[0]).clone()
            }
        };
        let setup = Setup::plain(game, level)?;
        if setup.start.outcome().is_some() {
            return Err(Error::new(
                "this level is over before its first tick; measure another",
            ));
        }
        Ok(setup)
    }
}

/// Repeats `work`, which says how much it did, for one sample.
fn per_second(mut work: impl FnMut() -> u64) -> u64 {
    let start = ThreadTime::now();
    let mut done = 0;
    while start.elapsed() < SAMPLE {
        done += work();
    }
    (done as f64 / start.elapsed().as_secs_f64()) as u64
}

fn steps_per_second(setup: &Setup) -> u64 {
    // Long enough that cutting a game short at its end does not flatter the figure.
    const BATCH: u64 = 100_000;
    let mut dice = Dice::new(0);
    per_second(|| {
        setup.start.play_copied_steps(BATCH, &mut dice);
        BATCH
    })
}

fn states_per_second(setup: &Setup) -> u64 {
    let start = Run::new(
        setup.clone(),
        vec![setup.game.agents[0].clone(); setup.game.seats],
    );
    let mut run = start.clone();
    per_second(|| match run.advance(&Progress::default()) {
        Some(decision) => decision.answer.map_or(0, |answer| answer.states),
        None => {
            run = start.clone();
            0
        }
    })
}
