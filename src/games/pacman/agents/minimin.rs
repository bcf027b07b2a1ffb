//! `minimin`: the agent of Moauro and Matos. A fixed-depth lookahead over a heuristic formula,
//! which learns as RTA* does.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::agent::{ActionValue, Agent, Event, Trace, Turn};
use crate::games::pacman::state::Identity;
use crate::games::pacman::{Action, LANGUAGE, Measurer, Pacman, State};
use crate::games::pacman_common::maze::Spot;
use crate::model::text::{brief, grouped};
use crate::model::{ActionList, Game, Outcome};
use crate::params::formula::{Fallback, Formula};
use crate::params::{MAX_DEPTH, Param, parameters};
use crate::scene::{Glyph, Ink, Mark, Overlay};
use crate::search::log_scaled;
use crate::search::minimin::{self, Choice, HOPELESS, LARGEST_EXACT, Learned, Problem, Rated};
use crate::search::record::{Label, Style};

/// The estimate of a state in which the formula has no value: the worst, but better than a loss.
const UNDEFINED: f64 = f64::INFINITY;

parameters! {
    struct Options<'a> {
        group "Search":
        /// How many steps it looks ahead.
        depth: u32 = 10, in 1..=MAX_DEPTH => "Depth";
        /// Rates the state at the end of a line. Less is better.
        heuristic: &'a Formula = "h4", in &LANGUAGE => "Heuristic";
        /// RTA*: remembers each state it leaves, at the runner-up's value.
        learning: bool = true => "Learning";
    }
    budget 3_000_000;
}

#[derive(Clone, Default)]
pub(crate) struct Minimin {
    learned: Learned<Identity>,
    /// The heuristic, with its weights, under which those values were learned.
    learned_under: Option<Arc<Formula>>,
}

impl Agent<Pacman> for Minimin {
    fn name(&self) -> &str {
        "minimin"
    }

    fn about(&self) -> &str {
        "Looks a fixed number of steps ahead and moves towards the least g + h, remembering the \
         states it has left."
    }

    fn params(&self) -> Vec<Param> {
        Options::params()
    }

    fn decide(&mut self, turn: &mut Turn<'_, Pacman>) -> Action {
        let game = turn.game;
        let state = turn.state;
        let Options {
            depth,
            heuristic,
            learning,
        } = Options::read(turn.settings);
        // Values in another heuristic's units would mislead the search.
        if self.learned_under.as_deref() != Some(heuristic) {
            self.learned = Learned::default();
            self.learned_under = Some(Arc::new(heuristic.clone()));
        }

        let mut search = Lookahead {
            game,
            heuristic,
            measurer: Measurer::new(game, state),
            fallback: Fallback::default(),
        };
        let learned = if learning {
            &self.learned
        } else {
            &Learned::default()
        };
        let cell = |state: &State| game.corridors.cell(state.pacman.spot);
        let style = Style {
            root: Label::default().on(cell(state)),
            ..Style::default()
        };
        let choice = turn.search(style, |turn, recorder| {
            let mut observer = recorder.observer(&mut turn.budget, |edge| {
                Label::new(Pacman::letter(edge.action)).on(cell(edge.to))
            });
            minimin::choose(&mut search, state, depth, learned, &mut observer)
        });
        turn.explain(|trace| trace.overlay(learnt_values(game, state, learned)));
        if learning {
            self.learned
                .insert(state.identity(), choice.cost_of_return());
        }

        turn.warn_if_used(&search.fallback);
        if choice.is_cornered {
            turn.mark(Event::Cornered);
        }
        if choice.best.value < LARGEST_EXACT {
            turn.estimate(choice.best.value);
        }
        turn.explain(|trace| {
            search.explain(state, &choice, trace);
            trace.figure("States learned", grouped(self.learned.len() as u64));
        });
        choice.best.action
    }
}

struct Lookahead<'a> {
    game: &'a Pacman,
    heuristic: &'a Formula,
    measurer: Measurer<'a>,
    fallback: Fallback,
}

impl Problem for Lookahead<'_> {
    type State = State;
    type Action = Action;
    type Key = Identity;

    fn actions(&self, state: &State) -> ActionList<Action> {
        self.game.actions(state)
    }

    fn lookahead_actions(&self, state: &State) -> ActionList<Action> {
        self.game.onward_actions(state)
    }

    fn child(&mut self, state: &State, action: Action) -> State {
        self.game.after(state, action)
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.outcome
    }

    fn key(&self, state: &State) -> Identity {
        state.identity()
    }

    fn estimate(&mut self, state: &State) -> f64 {
        let value = self.measurer.evaluate(self.heuristic, state);
        self.fallback.or(value, UNDEFINED)
    }
}

impl Lookahead<'_> {
    fn explain(&mut self, state: &State, choice: &Choice<Self>, trace: &mut Trace) {
        let maze = &self.game.corridors;
        trace.caption("The least g + h that each move can reach. The least is played.");
        trace.values.extend(choice.rated.iter().map(action_value));
        trace.figure("Depth searched", choice.depth);
        if choice.is_cornered {
            trace.note("Every line loses, so the values look only one step ahead.");
        }

        let overlays = self.measurer.overlays(self.heuristic, state);
        trace.overlays.extend(overlays);

        let line = choice.best_line(self, state);
        let cells = [state]
            .into_iter()
            .chain(&line)
            .map(|state| maze.cell(state.pacman.spot));
        let help = "The line of least value.";
        trace.overlay(Overlay::new("Best line", Ink::Green, Glyph::Line, help).path(cells));
        match line.last() {
            Some(end) if end.outcome == Some(Outcome::Win) => {
                trace.note(format!("It wins in {}.", line.len()))
            }
            Some(end) if end.outcome.is_none() => {
                trace.terms = self.measurer.terms(self.heuristic, end).unwrap_or_default();
            }
            _ => {}
        }
    }
}

fn action_value(rated: &Rated<Action>) -> ActionValue {
    let label = match rated.value {
        HOPELESS.. => Some("no way out".to_owned()),
        value if value >= log_scaled(UNDEFINED, LARGEST_EXACT) => Some("no value".to_owned()),
        LARGEST_EXACT.. => Some("over a trillion".to_owned()),
        value => rated
            .is_learned
            .then(|| format!("{} (learned)", brief(value))),
    };
    ActionValue {
        action: Pacman::letter(rated.action),
        value: (rated.value < LARGEST_EXACT).then_some(rated.value),
        label,
    }
}

/// What RTA* has learnt since the last dot was eaten. Earlier states can never come again.
fn learnt_values(game: &Pacman, state: &State, learned: &Learned<Identity>) -> Overlay {
    let help = "What RTA* has learnt that it costs to come back to each cell. The ghosts must also be where they were.";
    let mut overlay = Overlay::new("Learnt values", Ink::Yellow, Glyph::Label, help).given();
    let mut greatest = BTreeMap::<Spot, f64>::new();
    for (identity, &value) in learned.iter() {
        if let Some(spot) = identity.spot_if_same_dots(state) {
            let known = greatest.entry(spot).or_insert(value);
            *known = known.max(value);
        }
    }
    greatest.remove(&state.pacman.spot);
    for (spot, value) in greatest {
        let is_exact = value < LARGEST_EXACT;
        let text = brief(if is_exact {
            value.round()
        } else {
            f64::INFINITY
        });
        let centre = game.corridors.cell(spot).into();
        overlay.push(Mark::fitted(text, centre, 0.9, 0.55, overlay.ink));
    }
    overlay
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agent::decide;
    use crate::games::pacman::kind;
    use crate::run::testing;

    #[test]
    fn a_heuristic_of_any_size_is_followed() {
        let actions = |heuristic| {
            let settings = [("heuristic", heuristic), ("learning", "false")];
            let mut run = testing::start(&kind(), "classic", "minimin", &settings, 0);
            testing::play_on(&mut run, 60);
            run.summary().actions
        };
        for large in ["100000000 * dots", "1e13 * dots", "1e300 * dots"] {
            assert_eq!(actions(large), actions("1000 * dots"), "{large}");
        }
    }

    #[test]
    fn what_was_learned_is_dropped_when_the_heuristic_or_a_weight_changes() {
        let run = testing::start(&kind(), "classic", "minimin", &[], 0);
        let (game, start) = run.latest().typed::<Pacman>().unwrap();
        let mut agent = Minimin::default();
        let first = decide(&mut agent, game, start, &[]).unwrap();
        let next = game.after(start, first.action);
        let states_learned = |setting| {
            let mut agent = agent.clone();
            decide(&mut agent, game, &next, &[setting]).unwrap();
            agent.learned.len()
        };
        assert_eq!(states_learned(("depth", "3")), 2);
        assert_eq!(states_learned(("heuristic", "h0")), 1);
        assert_eq!(states_learned(("ghost_fear", "11")), 1);
    }
}
