//! Practice: when a question is asked about the focused side's search, and when it is dropped.

use std::sync::Arc;

use bevy::prelude::*;
use egui::{Response, Ui};

use super::question::{PracticeCommand, Question};
use crate::gui::app::{AddHandler, Games, ScreenCommand, notices};
use crate::gui::playback::{Opening, Playback, PlaybackSystems, RunCommand, TransportCommand};
use crate::gui::widgets::{self, Canvas};
use crate::model::Error;
use crate::search::record::Record;
use crate::search::views::{Exercise, Panel, Topic};
use crate::share::lesson::Lesson;

pub fn plugin(app: &mut App) {
    let systems = (
        drop_stale_question,
        ask_when_thought.pipe(notices::show_error),
    )
        .chain();
    app.init_resource::<Practice>()
        .add_handler(handle_command.pipe(notices::show_error))
        .add_observer(take_scenes_topic)
        .add_systems(Update, systems.after(PlaybackSystems));
}

#[derive(Resource, Default)]
pub struct Practice {
    /// The topic to ask about, once the agent has searched.
    wanted: Option<Topic>,
    question: Option<Question>,
}

fn handle_command(
    command: On<PracticeCommand>,
    mut practice: ResMut<Practice>,
    playback: Playback,
    games: Res<Games>,
    mut commands: Commands,
) -> Result<(), Error> {
    match *command {
        PracticeCommand::Ask(topic) => {
            practice.wanted = Some(topic);
            commands.trigger(TransportCommand::Pause);
        }
        PracticeCommand::Answer(ref answer) => {
            if let Some(question) = &mut practice.question
                && !question.is_answered()
            {
                question.verdict = Some(question.exercise.judge(&question.record, answer));
                commands.trigger(TransportCommand::ShowSearchStep(question.step()));
            }
        }
        PracticeCommand::TryAgain => {
            if let Some(question) = &mut practice.question {
                question.verdict = None;
                commands.trigger(TransportCommand::ShowSearchStep(question.step()));
            }
        }
        PracticeCommand::NewProblem(topic) => {
            // If this kind of level cannot be generated, the course has one for the topic.
            if let Some(setup) = playback.setup().another() {
                commands.trigger(RunCommand::RestartOn(setup?));
            } else {
                let destination = Lesson::generated_problem(topic).destination(&games)?;
                commands.trigger(Opening::of(destination.runs));
            }
            commands.trigger(PracticeCommand::Ask(topic));
        }
    }
    Ok(())
}

fn take_scenes_topic(opening: On<Opening>, mut practice: ResMut<Practice>) {
    practice.question = None;
    practice.wanted = opening.scene.as_ref().and_then(|scene| scene.practice);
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

fn ask_when_thought(
    mut practice: ResMut<Practice>,
    playback: Playback,
    mut commands: Commands,
) -> Result<(), Error> {
    const NO_SEARCH: &str = "There is no search at this tick to ask about.";
    const TOO_SHORT: &str = "This search is too short to ask about. Try another tick or level.";
    let Some(topic) = practice.wanted.take_if(|_| playback.has_thought()) else {
        return Ok(());
    };
    let search = playback.focused().search();
    let (tick, record) = search.ok_or_else(|| Error::new(NO_SEARCH))?;
    let step = playback.search_step();
    let from = step.filter(|&step| step < record.last_step()).unwrap_or(0);
    // After the last question, the first comes again.
    let exercise = Exercise::find(record, topic, from)
        .or_else(|_| Exercise::find(record, topic, 0))
        .map_err(|_| Error::new(TOO_SHORT))?;
    commands.trigger(TransportCommand::ShowSearchStep(exercise.step()));
    commands.trigger(ScreenCommand::ShowPanel(Some(Panel::Search)));
    let root = playback.focused().run().position_at(tick);
    practice.question = Some(Question::new(exercise, record.clone(), &root));
    Ok(())
}

impl Practice {
    /// The question on show, answered or not.
    pub fn asked(&self) -> Option<&Exercise> {
        self.question.as_ref().map(|question| &question.exercise)
    }

    /// The question on `record` that is still open.
    pub fn unanswered(&self, record: &Arc<Record>) -> Option<&Exercise> {
        let question = self.question.as_ref()?;
        (Arc::ptr_eq(record, &question.record) && !question.is_answered())
            .then_some(&question.exercise)
    }

    /// The question and the verdict, for a screen reader.
    #[cfg(target_arch = "wasm32")]
    pub fn lines(&self) -> Vec<String> {
        let Some(question) = &self.question else {
            return Vec::new();
        };
        let verdict = question.verdict.iter().flatten();
        let mut lines = vec![question.exercise.question(&question.record)];
        lines.extend(verdict.map(|verdict| verdict.words.clone()));
        lines
    }

    /// Lets an open question be answered on the board, and returns whether there is one.
    pub fn board_ui(
        &mut self,
        ui: &Ui,
        response: &Response,
        canvas: Canvas,
        commands: &mut Commands,
    ) -> bool {
        let open = self
            .question
            .as_mut()
            .filter(|question| !question.is_answered());
        open.map(|question| question.board_ui(ui, response, canvas, commands))
            .is_some()
    }

    pub fn question_ui(&mut self, ui: &mut Ui, commands: &mut Commands) {
        if let Some(question) = &mut self.question {
            egui::Frame::group(ui.style()).show(ui, |ui| question.ui(ui, commands));
        }
    }

    /// The question being asked, or else a button for each topic that suits `record`.
    pub fn ui(&mut self, ui: &mut Ui, record: &Record, commands: &mut Commands) {
        if self.question.is_some() {
            return self.question_ui(ui, commands);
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
                    commands.trigger(PracticeCommand::Ask(topic));
                }
            }
        });
    }
}
