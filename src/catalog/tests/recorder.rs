//! Recording a search through the public API, with valid and invalid events.

use std::sync::Arc;

use super::records::run;
use crate::agent::{Agent, Decision, Turn, decide};
use crate::games::maze::{Action, Maze};
use crate::model::{Cell, Chance, Dice, Game, Rules};
use crate::run::{Focus, Inspection, Run};
use crate::scene::Point;
use crate::search::astar::astar;
use crate::search::event::{Costs, Reason, Role, SearchEvent};
use crate::search::record::{
    Form, Label, MOST_NODES, Order, Positions, ROOT, Record, Recorder, Style,
};
use crate::search::views::{self, Exercise, FrontierTable, Topic, TreeDrawing};
use crate::search::window::{Bound, Window};
use crate::search::{Budgeted, Observer, deepest};

/// An agent that calls a function, and then plays the first legal action.
#[derive(Clone)]
pub struct Script(Arc<Function>);

type Function = dyn Fn(&mut Turn<'_, Maze>) + Send + Sync;

impl Script {
    pub fn new(function: impl Fn(&mut Turn<'_, Maze>) + Send + Sync + 'static) -> Self {
        Self(Arc::new(function))
    }
}

impl Agent<Maze> for Script {
    fn name(&self) -> &str {
        "script"
    }

    fn about(&self) -> &str {
        ""
    }

    fn decide(&mut self, turn: &mut Turn<'_, Maze>) -> Action {
        self.0(turn);
        turn.game.actions(turn.state)[0]
    }
}

fn watched(script: impl Fn(&mut Turn<'_, Maze>) + Send + Sync + 'static) -> Decision<Action> {
    let maze = Maze::from_map("S..G", &[]).unwrap();
    decide(&mut Script::new(script), &maze, &maze.start(), &[]).unwrap()
}

fn recorded(style: Style, tell: impl Fn(&Recorder) + Send + Sync + 'static) -> Decision<Action> {
    watched(move |turn| turn.search(style, |_, recorder| tell(recorder)))
}

fn frontier_style() -> Style {
    Style {
        order: Some(Order::LeastF),
        ..Style::default()
    }
}

fn captions(decision: &Decision<Action>) -> Vec<String> {
    let record = decision.trace.search.as_ref().unwrap();
    let steps = 1..=record.last_step();
    steps.map(|step| views::caption(record, step)).collect()
}

#[test]
fn a_watched_search_is_made_once_and_shows_its_own_reasons() {
    let decision = watched(|turn| {
        let mut expanded = Vec::new();
        let search = turn.search(frontier_style(), |turn, recorder| {
            let successors = |&number: &u32| {
                expanded.push(number);
                recorder.refuse(Label::new('L'), "it never goes back");
                [(number + 1, 1)]
            };
            let observer = &mut recorder.observer(&mut turn.budget, |_| Label::new('R'));
            astar(0, successors, |_| 0, |&number| number == 2, observer)
        });
        assert_eq!((search.cost(), expanded), (Some(2), vec![0, 1]));
    });
    assert_eq!(decision.states, 3);
    assert_eq!(
        captions(&decision)[1..],
        [
            "Expand R: g = 1, h = 0, f = 1. Added: 1. Refused: L (it never goes back).",
            "Goal: cost 2, after 3 expansions."
        ]
    );
}

#[test]
fn in_a_tree_a_refusal_is_a_step_of_its_own() {
    let decision = recorded(Style::default(), |recorder| {
        recorder.note(SearchEvent::Choose(Role::Max, None));
        recorder.refuse(Label::new('L'), "a wall");
        recorder.note(SearchEvent::Enter(Label::new('R')));
        recorder.note(SearchEvent::leave_with(3.0));
        recorder.note(SearchEvent::leave_with(3.0));
    });
    assert_eq!(
        captions(&decision)[1..],
        [
            "MAX at the root refuses L (a wall).",
            "R is worth 3.",
            "MAX at the root returns 3."
        ]
    );
}

#[test]
fn of_several_attempts_the_last_that_finished_is_kept() {
    let decision = watched(|turn| {
        let (depth, ()) = turn.search(Style::default(), |turn, recorder| {
            let mut observer = recorder.observer::<(), ()>(&mut turn.budget, |_| Label::default());
            deepest(9, &mut observer, |depth, observer| {
                observer.budget().charge(1);
                observer.observe(SearchEvent::leave_with(depth.into()));
                (depth <= 3).then_some(())
            })
        });
        assert_eq!(depth, 3);
    });
    assert_eq!(decision.trace.search.unwrap()[ROOT].value.get(), Some(3.0));
}

#[test]
fn events_that_no_search_could_make_give_a_note_and_no_record() {
    let decision = recorded(frontier_style(), |recorder| {
        recorder.note(SearchEvent::Expand(7));
    });
    assert_eq!(decision.trace.search, None);
    assert_eq!(
        decision.trace.notes,
        ["The search cannot be shown, since it expands a node that is not in the frontier."]
    );
}

#[test]
fn a_frontier_that_is_never_expanded_still_fills_the_record() {
    let decision = recorded(frontier_style(), |recorder| {
        for number in (0..2 * MOST_NODES).take_while(|_| recorder.is_on()) {
            recorder.note(SearchEvent::Open {
                edge: Label::default(),
                number,
                costs: Costs {
                    g: 0.0,
                    h: 0.0,
                    f: 0.0,
                },
                rank: [0; 3],
            });
        }
    });
    let record = decision.trace.search.unwrap();
    assert!(record.is_capped && record.generated(0).len() == MOST_NODES);
}

/// An event of the kind of search that `style` describes, with no regard to the events before it.
fn random_event(style: Style, dice: &mut Dice) -> SearchEvent<Label> {
    let figures = [0.0, 1.0, -2.5, 1e300, f64::INFINITY, f64::NAN];
    let [g, h, f] = [(); 3].map(|()| dice.pick(&figures));
    let [x, y] = [(); 2].map(|()| dice.pick(&[0, 1, 2, -1, -7, i32::MAX]));
    let label = Label::new(dice.pick(&['U', 'R', 'N', 'W', '?'])).on(Cell::new(x, y));
    let reason = dice.pick(&[Reason::Goal, Reason::Cut, Reason::Expanded]);
    let number = dice.below(3) as usize;
    let role = dice.pick(&[Role::Max, Role::Min, Role::Chance, Role::Seek]);
    let window = dice.pick(&[None, Some(Window { alpha: g, beta: h })]);
    match (dice.below(12), style.order) {
        (0, _) => SearchEvent::Refuse(label, reason),
        (1, _) => SearchEvent::Stop(reason),
        (2, _) => SearchEvent::Estimate { g, h },
        (3, _) => SearchEvent::Count(dice.pick(&[1, u64::MAX])),
        (4..=6, Some(_)) => SearchEvent::Expand(number),
        (_, Some(_)) => SearchEvent::Open {
            edge: label,
            number,
            costs: Costs { g, h, f },
            rank: [x, y, 0].map(i64::from),
        },
        (4, None) => SearchEvent::Visits(dice.below(3)),
        (5..=6, None) => SearchEvent::Choose(role, window),
        (7..=8, None) => SearchEvent::Leave(dice.pick(&[None, Some(f)]), Bound::AtMost),
        (_, None) => SearchEvent::Enter(label),
    }
}

fn ask_every_question(record: &Record) {
    for topic in Topic::ALL {
        if let Ok(exercise) = Exercise::find(record, topic, 0) {
            assert!(!exercise.question(record).is_empty() && !exercise.solution(record).is_empty());
            for answer in ["A", "1", "yes", "UR"] {
                let _ = exercise.judge(record, answer);
            }
        }
    }
}

/// Asks, logs, and shows each step with the pointer on the newest node.
fn show_every_view(run: &Run, record: &Arc<Record>) {
    ask_every_question(record);
    views::write_log(record, &mut Vec::new()).unwrap();
    for step in 0..=record.last_step() {
        let pointed = record.generated(step).last();
        let focus = Focus {
            step: Some(step),
            pointed,
            exercise: None,
        };
        let inspection = Inspection::new(&run.setup().game, run.latest(), record, focus);
        assert!(inspection.caption().unwrap().ends_with('.'));
        if let Some(position) = inspection.position {
            position.picture().pieces();
        }
        if FrontierTable::new(record, step, 5).is_none() {
            let drawing = TreeDrawing::new(record, step, pointed, Point::new(24.0, 30.0));
            assert!(!drawing.nodes.is_empty());
        }
    }
}

#[test]
fn any_events_of_an_external_agent_give_a_record_that_every_view_can_show() {
    let runs = [
        run("maze", "sheet", "search", &[]),
        run("berkeley", "courtyard", "minimax", &[]),
    ];
    let records = crate::search::record::reported::tests::random_records();
    for (record, run) in records.into_iter().map(Arc::new).zip(runs.iter().cycle()) {
        show_every_view(run, &record);
        let (findings, _) = views::diagnose(&record, run.latest().json().grid_problem().as_ref());
        let last = record.last_step();
        assert!(findings.iter().all(|found| found.step <= last));
    }
}

#[test]
fn any_events_give_a_note_or_a_record_that_every_view_can_show() {
    let runs = [
        run("maze", "sheet", "search", &[]),
        run("tree", "small", "alphabeta", &[]),
        run("berkeley", "courtyard", "minimax", &[]),
    ];
    let mut shown = 0;
    for seed in 0..4000 {
        let dice = &mut Dice::new(seed);
        let style = Style {
            order: dice.pick(&[None, Some(Order::LeastF)]),
            positions: dice.pick(&[
                Positions::Cells,
                Positions::Ticks,
                Positions::Plies,
                Positions::Tree,
            ]),
            form: dice.pick(&[Form::Search, Form::Rounds, Form::Plan, Form::Result]),
            root: Label::default().on(Cell::new(1, 1)),
            extra_decimals: dice.pick(&[0, u8::MAX]),
            ..Style::default()
        };
        let events = Vec::from_iter((0..=dice.below(9)).map(|_| random_event(style, dice)));
        let decision = recorded(style, move |recorder| {
            for &event in &events {
                match event {
                    SearchEvent::Refuse(label, Reason::Goal) => recorder.refuse(label, "a reason"),
                    _ => recorder.note(event),
                }
            }
        });
        match &decision.trace.search {
            Some(record) => {
                show_every_view(&runs[dice.below(3) as usize], record);
                shown += 1;
            }
            None => assert!(decision.trace.notes.len() == 1 || style.order.is_some()),
        }
    }
    assert!((1000..3000).contains(&shown), "{shown}");
}
