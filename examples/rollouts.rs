//! An agent from outside the crate. It tries each action in many random futures, and plays the one
//! that went best. This program is all of Mazemind, with that agent added:
//!
//!     cargo run --release --example rollouts -- watch pacman --agent rollouts

use mazemind::Catalog;
use mazemind::agent::{Agent, Turn};
use mazemind::games::{cave::Cave, pacman::Pacman};
use mazemind::model::{Game, Outcome};
use mazemind::params::Param;

#[derive(Clone)]
struct Rollouts;

impl<G: Game> Agent<G> for Rollouts {
    fn name(&self) -> &str {
        "rollouts"
    }

    fn about(&self) -> &str {
        "Plays the action whose random futures go best."
    }

    fn params(&self) -> Vec<Param> {
        vec![
            Param::integer(
                "futures",
                60,
                1..=1000,
                "How many futures each action gets.",
            ),
            Param::integer("horizon", 30, 1..=200, "How many ticks a future lasts."),
            Param::number(
                "fear",
                8.0,
                0.0..=50.0,
                "What a lost future costs, in pickups.",
            ),
        ]
    }

    fn decide(&mut self, turn: &mut Turn<'_, G>) -> G::Action {
        let actions = turn.game.actions(turn.state);
        let mut best = (f64::NEG_INFINITY, actions[0]);
        for action in actions {
            let futures = turn.settings.integer("futures");
            let value = (0..futures).map(|_| future(turn, action)).sum::<f64>() / futures as f64;
            turn.explain(|trace| trace.value(G::letter(action), value));
            if value > best.0 {
                best = (value, action);
            }
        }
        turn.explain(|trace| trace.caption("mean pickups in a future; the most is played"));
        best.1
    }
}

/// The worth of one random future that begins with `action`.
fn future<G: Game>(turn: &mut Turn<'_, G>, mut action: G::Action) -> f64 {
    let (game, mut state) = (turn.game, turn.state.clone());
    for _ in 0..turn.settings.integer("horizon") {
        // Spending counts the state, and says when the user no longer wants the answer.
        if !turn.budget.spend() {
            break;
        }
        game.step(&mut state, action, &mut turn.dice);
        match game.outcome(&state) {
            Some(Outcome::Win) => return 100.0,
            Some(_) => return -turn.settings.number("fear"),
            None => action = turn.dice.pick(&game.actions(&state)),
        }
    }
    f64::from(game.remaining(turn.state)) - f64::from(game.remaining(&state))
}

fn main() -> std::process::ExitCode {
    mazemind::launch(
        Catalog::new()
            .with_agent::<Pacman>(Rollouts)
            .with_agent::<Cave>(Rollouts),
    )
}
