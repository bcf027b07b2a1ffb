//! Whole games, for tests.

use std::path::PathBuf;
use std::sync::Arc;

use super::{DEFAULT_MAX_TICKS, GameKind, Run, Setup};
use crate::agent::{Agent, Report, Trace, Turn};
use crate::model::{Dice, Game};
use crate::params::Settings;
use crate::search::Progress;

/// A path under the folder of reference data.
pub fn reference(path: &str) -> PathBuf {
    let folder = std::env::var_os("MAZEMIND_REFERENCE")
        .expect("set MAZEMIND_REFERENCE to the reference folder");
    let path = PathBuf::from(folder).join(path);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// One watched decision: its action, its report and the states that it evaluated.
pub fn decide<G: Game>(
    agent: &mut impl Agent<G>,
    game: &G,
    state: &G::State,
    settings: &[(&str, &str)],
) -> (G::Action, Report, u64) {
    let settings = Settings::new(agent.params())
        .with(settings.iter().copied())
        .unwrap();
    let mut turn = Turn::new(game, state, &settings, Dice::new(0), Progress::default());
    turn.report.trace = Some(Trace::default());
    (agent.decide(&mut turn), turn.report, turn.budget.spent())
}

/// A run with nothing played yet. `level` is a name or a path, and the agent takes every seat.
pub fn start(
    game: &GameKind,
    level: &str,
    agent: &str,
    settings: &[(&str, &str)],
    seed: i64,
) -> Run {
    let level = game.level(level, seed).unwrap();
    let setup = Setup::new(&Arc::new(game.clone()), level, &[], seed, DEFAULT_MAX_TICKS).unwrap();
    Run::new(
        setup,
        vec![
            game.agent(agent)
                .unwrap()
                .with(settings.iter().copied())
                .unwrap();
            game.seats
        ],
    )
}

/// Lets the agents play up to `ticks` more ticks.
pub fn play_on(run: &mut Run, ticks: usize) {
    for _ in 0..ticks {
        if run.advance(&Progress::default()).is_none() {
            break;
        }
    }
    assert_eq!(run.failure(), None);
}

/// A run played to its end. Ask it for its `summary()`.
pub fn play(
    game: &GameKind,
    level: &str,
    agent: &str,
    settings: &[(&str, &str)],
    seed: i64,
) -> Run {
    let mut run = start(game, level, agent, settings, seed);
    play_on(&mut run, usize::MAX);
    run
}
