//! `mazemind bench`.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use cpu_time::ThreadTime;
use serde_json::json;

use super::subject::games_named;
use super::{Done, tell};
use crate::Catalog;
use crate::model::Error;
use crate::model::text::grouped;
use crate::run::{GameKind, RandomPlay, Run, Setup};
use crate::search::Progress;

/// The CPU time that each figure is measured for.
const SAMPLE: Duration = Duration::from_millis(500);
/// A game that has a level of this name is measured on it, and any other on its first level.
const CROWDED_LEVEL: &str = "quarry";

/// Measure the speed of the forward models and of each game's first agent.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mazemind bench --json\n  mazemind bench cave --level big.txt\n  \
    mazemind bench boulders --level caves.bd --parts --actions NUDLR"
)]
pub struct Arguments {
    /// Measure only this game
    game: Option<String>,
    /// Measure on this level
    #[arg(long, value_name = "NAME|PATH", requires = "game")]
    level: Option<String>,
    /// Measure each cave of the level's file, both in place and copied, and no agent
    #[arg(long, requires = "level")]
    parts: bool,
    /// Choose the random actions from these letters [default: all that are legal, except giving up]
    #[arg(long, value_name = "TEXT", requires = "game")]
    actions: Option<String>,
    /// Print the figures as a JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(&self, catalog: &Catalog, out: &mut dyn Write) -> Done {
        let games = games_named(self.game.as_deref(), catalog)?;
        if let Some(level) = self.level.as_ref().filter(|_| self.parts) {
            return self.measure_parts(&games[0], level, out);
        }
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
            let steps = self.steps_per_second(&setup, true)?;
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

    fn measure_parts(&self, game: &Arc<GameKind>, level: &str, out: &mut dyn Write) -> Done {
        let level = game.level(level, 0)?;
        let mut rates = Vec::new();
        for part in game.parts(&level, &game.default_rules)? {
            match Setup::new(game, level.clone(), &part.rules, 0, game.max_ticks) {
                Ok(setup) => {
                    let in_place = self.steps_per_second(&setup, false)?;
                    rates.push((part.name, [in_place, self.steps_per_second(&setup, true)?]));
                }
                Err(error) => tell("warning", error),
            }
        }
        if rates.is_empty() {
            return Err("this level has no parts that can be played; leave `--parts` out".into());
        }
        // The harmonic mean is the rate at which equally many steps of each part are played.
        let mean = [0, 1].map(|way| {
            let seconds: f64 = rates.iter().map(|(_, rates)| 1.0 / rates[way] as f64).sum();
            (rates.len() as f64 / seconds) as u64
        });
        rates.push(("harmonic mean".to_owned(), mean));
        let mut table = super::table(["part", "steps a CPU second", "copied steps a CPU second"]);
        let mut figures = Vec::new();
        for (name, [in_place, copied]) in rates {
            figures.push(json!({ "name": name, "in_place": in_place, "copied": copied }));
            table.add_row([name, grouped(in_place), grouped(copied)]);
        }
        match self.json {
            true => writeln!(out, "{}", json!({ "parts": figures }))?,
            false => writeln!(out, "{table}")?,
        }
        Ok(())
    }

    fn steps_per_second(&self, setup: &Setup, copies: bool) -> Result<u64, Error> {
        let actions = Vec::from_iter(self.actions.iter().flat_map(|letters| letters.chars()));
        let known = Vec::from_iter(setup.game.actions.iter().map(|&(letter, _)| letter));
        for &letter in &actions {
            setup.start.checked_among(letter, &known)?;
        }
        let play = RandomPlay {
            // Long enough that cutting a game short at its end does not flatter the figure.
            steps: 100_000,
            actions: &actions,
            copies,
        };
        let mut dice = (setup.game.dice)(0);
        Ok(per_second(|| {
            setup.start.play_at_random(play, &mut dice);
            play.steps
        }))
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
