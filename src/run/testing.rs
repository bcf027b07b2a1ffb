//! Whole games, for tests.

use std::path::PathBuf;
use std::sync::Arc;

use super::{GameKind, Position, Run, SetupBuilder};
use crate::model::Error;
use crate::search::{HeuristicReport, Progress};

/// A path under the folder of reference data. The name of a test that calls this begins with
/// `reference_`, so that those who do not have the data can skip it.
pub fn reference(path: &str) -> PathBuf {
    const REMEDY: &str = "This test needs other engines' results, which are not ours to ship. Set \
        MAZEMIND_REFERENCE to their folder, or run the other tests with \
        `cargo test -- --include-ignored --skip reference_`";
    let folder = std::env::var_os("MAZEMIND_REFERENCE").expect(REMEDY);
    let path = PathBuf::from(folder).join(path);
    assert!(path.exists(), "{} is missing. {REMEDY}", path.display());
    path
}

/// With its defaults the planner of `boulders` would take most of the tests' time. No other agent has
/// both of these parameters.
const QUICK_PLANNER: [(&str, &str); 2] = [("polish", "0"), ("budget", "100000")];

/// A run with nothing played yet. `level` is a name or a path, and the agent takes every seat.
pub fn start(
    game: &GameKind,
    level: &str,
    agent: &str,
    settings: &[(&str, &str)],
    seed: i64,
) -> Run {
    let agent = game.agent(agent).unwrap();
    let player = agent.with(QUICK_PLANNER).unwrap_or(agent);
    let player = player.with(settings.iter().copied());
    let setup = SetupBuilder::new(Ok(Arc::new(game.clone()))).level(level);
    let setup = setup.seed(seed).build().unwrap();
    Run::new(setup, vec![player.unwrap(); game.seats])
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

/// The check of `heuristic`, as the formula of `agent`, on the level of `position`.
pub(crate) fn check(
    game: &GameKind,
    position: &Position,
    agent: &str,
    heuristic: &str,
) -> Result<HeuristicReport, Error> {
    let agent = game.agents.iter().find(|kind| kind.name == agent).unwrap();
    let settings = agent.settings.clone().with([("heuristic", heuristic)])?;
    game.checker
        .unwrap()
        .check(position, &settings, &Progress::default())
}
