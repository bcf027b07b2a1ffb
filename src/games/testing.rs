//! What the games' tests share.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use crate::agent::{Agent, Decision, decide};
use crate::model::{Dice, Game, Rules};
use crate::params::Settings;
use crate::run::testing::{check, play_on, reference};
use crate::run::{GameKind, Run, SetupBuilder};

/// `map` under `rules`, with the setup's random numbers from `seed`.
pub fn load<G: Rules>(map: &str, rules: &[(&str, &str)], seed: i64) -> G {
    let rules = Settings::new(G::rules()).with(rules.iter().copied());
    G::load(map, &rules.unwrap(), &mut Dice::new(seed)).unwrap()
}

/// The error for a map that must not load.
pub fn refusal<G: Rules>(map: &str, rules: &[(&str, &str)]) -> String {
    G::from_map(map, rules).err().unwrap().to_string()
}

/// The state after the letters of `actions`, which must be legal. Every random number is 0.
pub fn replay<G: Game>(game: &G, actions: &str) -> G::State {
    let mut state = game.start();
    for (tick, letter) in actions.chars().enumerate() {
        let action = G::action(letter).unwrap();
        assert_eq!(game.outcome(&state), None, "tick {tick}");
        assert!(game.actions(&state).contains(&action), "tick {tick}");
        game.step(&mut state, action, &mut |_| 0);
    }
    state
}

/// What a new `agent` decides at the start of `game`.
pub fn first_decision<G: Game>(
    mut agent: impl Agent<G>,
    game: &G,
    settings: &[(&str, &str)],
) -> Decision<G::Action> {
    decide(&mut agent, game, &game.start(), settings).unwrap()
}

/// Begins to set up a game of `kind`.
pub fn setup(kind: GameKind) -> SetupBuilder {
    SetupBuilder::new(Ok(Arc::new(kind)))
}

/// A game for one player, which `agent` has played to its end.
pub fn finished(setup: SetupBuilder, agent: &str, settings: &[(&str, &str)]) -> Run {
    let setup = setup.build().unwrap();
    let player = setup.player(agent).unwrap().with(settings.iter().copied());
    let mut run = Run::new(setup, vec![player.unwrap()]);
    play_on(&mut run, usize::MAX);
    run
}

/// Whether `formula`, as the heuristic of `agent`, is admissible on `level` and whether it is
/// consistent.
pub fn verdict(kind: GameKind, level: &str, agent: &str, formula: &str) -> [bool; 2] {
    let setup = setup(kind).level(level).build().unwrap();
    let report = check(&setup.game, &setup.start, agent, formula).unwrap();
    [report.admissible, report.consistent]
}

/// The files of a folder of the reference data, by name.
pub fn reference_files(folder: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(reference(folder)).unwrap();
    entries
        .map(|entry| entry.unwrap().path())
        .sorted()
        .collect()
}
