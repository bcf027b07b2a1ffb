//! Practice: the question that is being asked about the focused side's search.

use std::sync::Arc;

use bevy::prelude::*;
use egui::{Key, RichText, TextEdit, Ui};

use crate::gui::app::{Command, Games, Opening};
use crate::gui::playback::{Playback, PlaybackSystems};
use crate::gui::widgets::{self, theme};
use crate::model::Error;
use crate::scene::Ink;
use crate::search::record::Record;
use crate::search::views::{Exercise, Panel, Topic, Verdict};
use crate::share::lesson::Lesson;

pub fn plugin(app: &mut App) {
    let systems = (drop_stale_question, ask_when_thought).chain();
    app.init_resource::<Practice>()
        .add_observer(obey)
        .add_systems(Update, systems.after(PlaybackSystems));
}

#[derive(Resource, Default)]
pub struct Practice {
    /// The topic to ask about, once the agent has searched.
    wanted: Option<Topic>,
    question: Option<Question>,
}

struct Question {
    record: Arc<Record>,
    exercise: Exercise,
    typed: String,
    /// An error is about an answer that could not be read, and leaves the question open.
    verdict: Option<Result<Verdict, Error>>,
}

impl Question {
    fn is_answered(&self) -> bool {
        matches!(self.verdict, Some(Ok(_)))
    }

    /// The step of the search that goes with it.
    fn step(&self) -> u32 {
        if self.is_answered() {
            self.exercise.solution_step(&self.record)
        } else {
            self.exercise.step()
        }
    }
}

fn obey(
    command: On<Command>,
    mut practice: ResMut<Practice>,
    playback: Playback,
    games: Res<Games>,
    mut commands: Commands,
) {
    match &*command {
        Command::Open(opening) => {
            practice.question = None;
            practice.wanted = opening.scene.as_ref().and_then(|scene| scene.practice);
        }
        Command::Practise(topic) => {
            practice.wanted = Some(*topic);
            commands.trigger(Command::Pause);
        }
        Command::NewProblem(topic) => {
            commands.trigger(Command::or_notice(new_problem(*topic, &playback, &games)));
            commands.trigger(Command::Practise(*topic));
        }
        Command::Answer(answer) => {
            if let Some(question) = practice.question.as_mut().filter(|it| !it.is_answered()) {
                question.verdict = Some(question.exercise.judge(&question.record, answer));
                commands.trigger(Command::ShowSearchStep(question.step()));
            }
        }
        _ => {}
    }
}

/// Another level of the present kind, or else of the kind that the course has on `topic`.
fn new_problem(topic: Topic, playback: &Playback, games: &Games) -> Result<Command, Error> {
    if let Some(setup) = playback.setup().another() {
        return Ok(Command::restart_on(setup));
    }
    let destination = Lesson::generated_problem(topic).destination(games)?;
    Ok(Command::Open(Opening::of(destination.runs)))
}

fn drop_stale_question(mut practice: ResMut<Practice>, playback: Playback) {
    let search = playback.focused().search();
    let holds = |question: &Question| {
        let is_same_search =
            search.is_some_and(|(_, record)| Arc::ptr_eq(record, &question.record));
        is_same_search && playback.search_step() == Some(question.step())
    };
    if !practice.question.as_ref().is_some_and(holds) {
        practice.question = None;
    }
}

fn ask_when_thought(mut practice: ResMut<Practice>, playback: Playback, mut commands: Commands) {
    let Some(topic) = practice.wanted.filter(|_| playback.has_thought()) else {
        return;
    };
    practice.wanted = None;
    let Some((_, record)) = playback.focused().search() else {
        commands.trigger(Command::Notify(Err(Error::new(
            "There is no search at this tick to ask about.",
        ))));
        return;
    };
    let from = playback
        .search_step()
        .filter(|&step| step < record.last_step())
        .unwrap_or(0);
    // Past the last question, they begin again.
    match Exercise::find(record, topic, from).or_else(|_| Exercise::find(record, topic, 0)) {
        Ok(exercise) => {
            commands.trigger(Command::ShowSearchStep(exercise.step()));
            commands.trigger(Command::ShowPanel(Some(Panel::Search)));
            practice.question = Some(Question {
                record: record.clone(),
                exercise,
                typed: String::new(),
                verdict: None,
            });
        }
        Err(_) => commands.trigger(Command::Notify(Err(Error::new(
            "This search is too short to ask about. Try another tick or level.",
        )))),
    }
}

impl Practice {
    pub fn topic(&self) -> Option<Topic> {
        self.question
            .as_ref()
            .map(|question| question.exercise.topic())
    }

    /// The question on `record` that is still open.
    pub fn unanswered(&self, record: &Arc<Record>) -> Option<&Exercise> {
        let question = self.question.as_ref()?;
        (Arc::ptr_eq(record, &question.record) && !question.is_answered())
            .then_some(&question.exercise)
    }

    /// The question being asked, or else a button for each topic that suits `record`.
    pub fn ui(&mut self, ui: &mut Ui, record: &Record, commands: &mut Commands) {
        if let Some(question) = &mut self.question {
            egui::Frame::group(ui.style()).show(ui, |ui| question.ui(ui, commands));
            return;
        }
        let topics: Vec<Topic> = Topic::ALL
            .into_iter()
            .filter(|topic| topic.suits(record))
            .collect();
        if topics.is_empty() {
            return;
        }
        ui.horizontal(|ui| {
            ui.weak("Predict:");
            for topic in topics {
                if widgets::button(ui, topic.title(), "Be asked what the search does next") {
                    commands.trigger(Command::Practise(topic));
                }
            }
        });
    }
}

impl Question {
    fn ui(&mut self, ui: &mut Ui, commands: &mut Commands) {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(self.exercise.question(&self.record)).strong());
        if !self.is_answered() {
            self.answers_ui(ui, commands);
        }
        match &self.verdict {
            Some(Ok(verdict)) => {
                let ink = if verdict.is_right {
                    Ink::Green
                } else {
                    Ink::Orange
                };
                ui.label(theme::inked(ui, &verdict.words, ink));
            }
            Some(Err(error)) => widgets::alert(ui, &error.to_string(), Ink::Red),
            None => {}
        }
        let topic = self.exercise.topic();
        ui.horizontal_wrapped(|ui| {
            let has_more = self.is_answered() && self.step() < self.record.last_step();
            if has_more && widgets::button(ui, "Next question", "Go on in this search") {
                commands.trigger(Command::Practise(topic));
            }
            if widgets::button(
                ui,
                "New problem",
                "Ask the same of a freshly generated level",
            ) {
                commands.trigger(Command::NewProblem(topic));
            }
            if widgets::button(ui, "As pictures…", "Export this question and its solution") {
                commands.trigger(Command::ExportExercise(self.exercise.clone()));
            }
        });
    }

    fn answers_ui(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let choices = self.exercise.choices(&self.record);
        if choices.is_empty() {
            ui.horizontal(|ui| {
                let field = TextEdit::singleline(&mut self.typed).hint_text("Your answer");
                let field = ui.add(field.desired_width(ui.available_width() - 80.0));
                ui.ctx()
                    .accesskit_node_builder(field.id, |node| node.set_label("Your answer"));
                let is_entered =
                    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                field.on_hover_text("Type your answer, and press Enter");
                if widgets::button(ui, "Answer", "See whether it is right, and why") || is_entered {
                    commands.trigger(Command::Answer(self.typed.clone()));
                }
            });
        }
        for choice in choices {
            if widgets::button(ui, &choice, "Give this answer") {
                commands.trigger(Command::Answer(choice));
            }
        }
    }
}
