//! The report's agent: a fixed-depth lookahead over a typed heuristic, with RTA*'s memory.

use crate::agent::{ActionValue, Agent, Trace, Turn};
use crate::games::pacman::state::Identity;
use crate::games::pacman::{Action, LANGUAGE, Measurer, Pacman, State};
use crate::model::maze::Spot;
use crate::model::text::{brief, grouped};
use crate::model::{ActionList, Game, Outcome};
use crate::params::formula::{Formula, Undefined};
use crate::params::{MAX_DEPTH, Param};
use crate::scene::{Glyph, Ink, Overlay};
use crate::search::minimin::{self, Choice, LOSS, Learned, Problem};

/// The estimate of a state in which the formula has no value: bad, but better than a loss.
const UNDEFINED: f64 = 1e9;
/// Values from here up come from lost lines, which the memo shifts by a few steps.
const HOPELESS: f64 = LOSS - 2.0 * MAX_DEPTH as f64;

#[derive(Clone, Default)]
pub(crate) struct Minimin {
    learned: Learned<Identity>,
}

impl Agent<Pacman> for Minimin {
    fn name(&self) -> &str {
        "minimin"
    }

    fn about(&self) -> &str {
        "Looks a fixed number of steps ahead and moves towards the least g + h, remembering the states it has left."
    }

    fn params(&self) -> Vec<Param> {
        vec![
            Param::integer("depth", 10, 1..=MAX_DEPTH, "How many steps it looks ahead."),
            Param::formula(
                "heuristic",
                "h4",
                &LANGUAGE,
                "Rates the state at the end of a line. Less is better.",
            ),
            Param::switch(
                "learning",
                true,
                "RTA*: remembers each state it leaves, at the runner-up's value.",
            ),
            Param::budget(3_000_000),
        ]
    }

    fn decide(&mut self, turn: &mut Turn<'_, Pacman>) -> Action {
        let (game, state, settings) = (turn.game, turn.state, turn.settings);
        let learning = settings.switch("learning");
        let mut search = Search {
            game,
            heuristic: settings.formula("heuristic"),
            measurer: Measurer::new(game, state),
            undefined: None,
            visits: vec![
                0;
                if turn.is_watched() {
                    game.corridors.area()
                } else {
                    0
                }
            ],
        };
        let learned = if learning {
            &self.learned
        } else {
            &Learned::default()
        };
        let choice = minimin::choose(
            &mut search,
            state,
            settings.integer("depth") as u32,
            learned,
            &mut turn.budget,
        );
        if learning {
            self.learned
                .insert_mut(state.identity(), choice.cost_of_return());
        }

        if let Some(undefined) = search.undefined {
            turn.warn(undefined.warning());
        }
        if choice.is_cornered {
            turn.flag("cornered");
        }
        if choice.best.value < UNDEFINED {
            turn.estimate(choice.best.value);
        }
        turn.explain(|trace| {
            search.explain(state, &choice, trace);
            trace.figure("States learned", grouped(self.learned.size() as u64));
        });
        choice.best.action
    }
}

struct Search<'a> {
    game: &'a Pacman,
    heuristic: &'a Formula,
    measurer: Measurer<'a>,
    undefined: Option<Undefined>,
    /// How many states had Pac-Man on each spot. It is empty unless someone watches.
    visits: Vec<u32>,
}

impl Problem for Search<'_> {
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
        let child = self.game.after(state, action);
        if let Some(visits) = self.visits.get_mut(child.pacman.spot.index()) {
            *visits += 1;
        }
        child
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        state.outcome
    }

    fn key(&self, state: &State) -> Identity {
        state.identity()
    }

    fn estimate(&mut self, state: &State) -> f64 {
        self.measurer
            .evaluate(self.heuristic, state)
            .unwrap_or_else(|undefined| {
                self.undefined = Some(undefined);
                UNDEFINED
            })
    }
}

impl Search<'_> {
    fn explain(&mut self, state: &State, choice: &Choice<Self>, trace: &mut Trace) {
        let maze = &self.game.corridors;
        trace.caption("g + h; the least is played");
        trace.values.extend(choice.rated.iter().map(|rated| {
            ActionValue {
                action: Pacman::letter(rated.action),
                value: Some(rated.value).filter(|&value| value < UNDEFINED),
                label: match rated.value {
                    HOPELESS.. => Some("no way out".to_owned()),
                    UNDEFINED.. => Some("no value".to_owned()),
                    value => rated
                        .is_learned
                        .then(|| format!("{} (learned)", brief(value))),
                },
            }
        }));
        trace.figure("Depth searched", choice.depth);
        if choice.is_cornered {
            trace.note("Every line loses, so the values look only one step ahead.");
        }

        // A wash would dull Pac-Man himself.
        self.visits[state.pacman.spot.index()] = 0;
        let mut searched = Overlay::new(
            "Cells searched",
            Ink::Sky,
            Glyph::Wash,
            "Where the lookahead took Pac-Man.",
        );
        for (index, &visits) in self
            .visits
            .iter()
            .enumerate()
            .filter(|&(_, &visits)| visits > 0)
        {
            let mark = searched.glyph_at(maze.cell(Spot::at(index)));
            searched.push(mark.hint(format!("States here: {}", grouped(visits.into()))));
        }
        trace.overlay(searched);
        trace
            .overlays
            .extend(self.measurer.overlays(self.heuristic, state));

        let line = choice.best_line(self, state);
        let cells = [state]
            .into_iter()
            .chain(&line)
            .map(|state| maze.cell(state.pacman.spot));
        trace.overlay(
            Overlay::new(
                "Best line",
                Ink::Green,
                Glyph::Line,
                "The line of least value.",
            )
            .path(cells),
        );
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
