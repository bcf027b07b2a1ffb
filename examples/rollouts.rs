//! An agent from outside the crate. It tries each action in many random futures, and plays the one
//! that went best. This program is all of Mazemind, with that agent added:
//!
//!     cargo run --example rollouts -- watch pacman --agent rollouts

use mazemind::Catalog;
use mazemind::agent::{Agent, Turn};
use mazemind::games::{cave::Cave, pacman::Pacman};
use mazemind::model::{Game, Outcome};
use mazemind::params::Param;
use mazemind::params::formula::{Feature, Language};

/// What a formula may ask about a future. `worth` measures these, in this order.
static LANGUAGE: Language = Language::new(&[
    Feature::new("pickups", &[], "The dots or gems taken in the future."),
    Feature::new("won", &[], "1 if the future ends in a win, else 0."),
    Feature::new("lost", &[], "1 if it ends any other way, else 0."),
]);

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
        let worth = "if(won, 100, if(lost, -fear, pickups)) where fear = 8";
        vec![
            Param::integer("futures", 60, 1..=1000, "The futures of each action."),
            Param::integer("horizon", 30, 1..=200, "How many ticks a future lasts."),
            Param::formula("worth", worth, &LANGUAGE, "Rates a future. More is better."),
        ]
    }

    fn decide(&mut self, turn: &mut Turn<'_, G>) -> G::Action {
        let futures = turn.settings.integer("futures");
        let actions = turn.game.actions(turn.state);
        let mut best_action = actions[0];
        let mut best_mean = f64::NEG_INFINITY;
        for action in actions {
            let mut total = 0.0;
            for _ in 0..futures {
                let end = play_future(turn, action);
                total += worth(turn, &end);
            }
            let mean = total / futures as f64;
            turn.explain(|trace| trace.value(G::letter(action), mean));
            if mean > best_mean {
                best_action = action;
                best_mean = mean;
            }
        }
        turn.explain(|trace| trace.caption("mean worth of a future; the greatest is played"));
        best_action
    }
}

/// The last state of one random future that begins with `action`.
fn play_future<G: Game>(turn: &mut Turn<'_, G>, mut action: G::Action) -> G::State {
    let mut state = turn.state.clone();
    for _ in 0..turn.settings.integer("horizon") {
        // Spending counts the state, and says when the user no longer wants the answer.
        if !turn.budget.spend() {
            break;
        }
        turn.game.step(&mut state, action, &mut turn.dice);
        if turn.game.outcome(&state).is_some() {
            break;
        }
        action = turn.dice.pick(&turn.game.actions(&state));
    }
    state
}

/// What the user's formula makes of a future that has come to `end`.
fn worth<G: Game>(turn: &mut Turn<'_, G>, end: &G::State) -> f64 {
    const VERY_BAD: f64 = -1e9;
    let game = turn.game;
    let pickups = f64::from(game.remaining(turn.state)) - f64::from(game.remaining(end));
    let has_won = game.outcome(end) == Some(Outcome::Win);
    let has_lost = game.outcome(end).is_some() && !has_won;
    let features = [pickups, f64::from(has_won), f64::from(has_lost)];
    let formula = turn.settings.formula("worth");
    match formula.evaluate(|feature, _arguments| features[feature]) {
        Ok(worth) => worth,
        Err(undefined) => {
            turn.warn(undefined.warning());
            VERY_BAD
        }
    }
}

fn main() -> std::process::ExitCode {
    let catalog = Catalog::new()
        .with_agent::<Pacman>(Rollouts)
        .with_agent::<Cave>(Rollouts);
    mazemind::launch(catalog)
}

#[cfg(test)]
mod tests {
    use mazemind::agent::decide;
    use mazemind::model::{Error, Rules};

    use super::*;

    /// The only dot within a step is to the right.
    const CORRIDOR: &str = "
        #######
        #. P..#
        #######";

    #[test]
    fn it_goes_for_the_dot_in_reach() -> Result<(), Error> {
        let game = Pacman::from_map(CORRIDOR, &[])?;
        let settings = [("horizon", "1"), ("futures", "5")];
        let decision = decide(&mut Rollouts, &game, &game.start(), &settings)?;
        assert_eq!(Pacman::letter(decision.action), 'R');
        assert_eq!(decision.trace.value_of('R'), Some(1.0));
        assert_eq!(decision.trace.value_of('L'), Some(0.0));
        let actions = game.actions(&game.start()).len() as u64;
        assert_eq!(decision.states, 5 * actions);
        Ok(())
    }

    #[test]
    fn the_formula_decides_what_it_wants() -> Result<(), Error> {
        let game = Pacman::from_map(CORRIDOR, &[])?;
        let settings = [("horizon", "1"), ("worth", "-3 * pickups")];
        let decision = decide(&mut Rollouts, &game, &game.start(), &settings)?;
        assert_eq!(Pacman::letter(decision.action), 'L');
        assert_eq!(decision.trace.value_of('R'), Some(-3.0));
        Ok(())
    }
}
