//! One decision outside any run, for testing an agent.

use super::{Agent, Event, Trace, Turn};
use crate::model::{Dice, Error, Game, Stream};
use crate::params::Settings;
use crate::search::Progress;

/// The result of [`decide`]: the agent's action, and everything that it reported.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision<Action> {
    /// What it plays.
    pub action: Action,
    /// The states that it counted in its budget.
    pub states: u64,
    /// What it gave to [`Turn::estimate`].
    pub estimate: Option<f64>,
    /// What it gave to [`Turn::mark`].
    pub event: Option<Event>,
    /// What it gave to [`Turn::warn`].
    pub warnings: Vec<String>,
    /// What it wrote in [`Turn::explain`].
    pub trace: Trace,
}

/// Has `agent` make one watched decision in `state`, in which the game must not have ended.
///
/// `settings` are names and values as `--set` takes them, over the agent's defaults. The random
/// numbers are those of the first decision of a run with seed 0. The agent keeps its memory, so a
/// second call continues from the first.
///
/// # Errors
/// If the agent has no such parameter or does not accept its value, or if it plays an illegal
/// action.
///
/// ```
/// use mazemind::agent::{Agent, Turn, decide};
/// use mazemind::games::pacman::Pacman;
/// use mazemind::model::{Game, Rules};
///
/// /// Plays the action that leaves the fewest dots.
/// #[derive(Clone)]
/// struct Hungry;
///
/// impl Agent<Pacman> for Hungry {
///     fn name(&self) -> &str {
///         "hungry"
///     }
///
///     fn about(&self) -> &str {
///         "Eats a dot if one is next to it."
///     }
///
///     fn decide(&mut self, turn: &mut Turn<'_, Pacman>) -> <Pacman as Game>::Action {
///         let mut rated = Vec::new();
///         for action in turn.game.actions(turn.state) {
///             let mut next = turn.state.clone();
///             turn.game.step(&mut next, action, &mut turn.dice);
///             let dots = turn.game.remaining(&next);
///             turn.explain(|trace| trace.value(Pacman::letter(action), dots.into()));
///             rated.push((dots, action));
///         }
///         rated.into_iter().min_by_key(|(dots, _)| *dots).unwrap().1
///     }
/// }
///
/// let game = Pacman::from_map("#######\n#. P..#\n#######", &[])?;
/// let decision = decide(&mut Hungry, &game, &game.start(), &[])?;
/// assert_eq!(Pacman::letter(decision.action), 'R');
/// assert_eq!(decision.trace.value_of('L'), Some(3.0));
/// # Ok::<(), mazemind::model::Error>(())
/// ```
pub fn decide<G: Game>(
    agent: &mut impl Agent<G>,
    game: &G,
    state: &G::State,
    settings: &[(&str, &str)],
) -> Result<Decision<G::Action>, Error> {
    let settings = Settings::new(agent.params()).with(settings.iter().copied())?;
    let dice = Dice::stream(0, Stream::Decision(0));
    let mut turn = Turn::new(game, state, &settings, dice, Progress::default());
    turn.report.trace = Some(Trace::default());
    let action = agent.decide(&mut turn);
    if !game.actions(state).contains(&action) {
        let message = format!("the agent played {action:?}, which is not legal there");
        return Err(Error::new(message));
    }
    Ok(Decision {
        action,
        states: turn.budget.spent(),
        estimate: turn.report.estimate,
        event: turn.report.event,
        warnings: turn.report.warnings,
        trace: turn.report.trace.unwrap_or_default(),
    })
}
