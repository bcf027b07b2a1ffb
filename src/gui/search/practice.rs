//! Practice: the question that is being asked about the focused side's search.

use std::sync::Arc;

use bevy::prelude::*;
use egui::{CursorIcon, Key, Response, RichText, StrokeKind, TextEdit, Ui};
use itertools::Itertools;

use super::targets::{Target, targets};
use crate::gui::app::{AddHandler, Games, ScreenCommand, notices};
use crate::gui::dialogs::ExportCommand;
use crate::gui::playback::{Opening, Playback, PlaybackSystems, RunCommand, TransportCommand};
use crate::gui::widgets::{self, Canvas, theme};
use crate::model::Error;
use crate::model::text::table::fields;
use crate::scene::{Glyph, Ink};
use crate::search::record::Record;
use crate::search::views::{Correction, Exercise, Panel, Topic};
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

struct Question {
    record: Arc<Record>,
    exercise: Exercise,
    targets: Vec<Target>,
    typed: String,
    /// An error is about an answer that could not be read, and leaves the question open.
    verdict: Option<Result<Correction, Error>>,
}

impl Question {
    fn is_answered(&self) -> bool {
        matches!(self.verdict, Some(Ok(_)))
    }

    /// The step of the search to show: the question's, or once it is answered the solution's.
    fn step(&self) -> u32 {
        if self.is_answered() {
            self.exercise.solution_step(&self.record)
        } else {
            self.exercise.step()
        }
    }
}

#[derive(Event)]
pub enum PracticeCommand {
    /// Asks about the search being shown.
    Ask(Topic),
    Answer(String),
    TryAgain,
    /// Asks about a freshly generated level.
    NewProblem(Topic),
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
    practice.question = Some(Question {
        record: record.clone(),
        targets: targets(&exercise, record, &root),
        exercise,
        typed: String::new(),
        verdict: None,
    });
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

impl Question {
    fn ui(&mut self, ui: &mut Ui, commands: &mut Commands) {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(self.exercise.question(&self.record)).strong());
        self.answers_ui(ui, commands);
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
            let is_wrong = matches!(&self.verdict, Some(Ok(verdict)) if !verdict.is_right);
            if is_wrong && widgets::button(ui, "Try again", "Go back to the question") {
                commands.trigger(PracticeCommand::TryAgain);
            }
            let has_more = self.is_answered() && self.step() < self.record.last_step();
            if has_more && widgets::button(ui, "Next question", "Go on in this search") {
                commands.trigger(PracticeCommand::Ask(topic));
            }
            let help = "Ask the same of a freshly generated level";
            if widgets::button(ui, "New problem", help) {
                commands.trigger(PracticeCommand::NewProblem(topic));
            }
            if widgets::button(ui, "As pictures…", "Export this question and its solution") {
                commands.trigger(ExportCommand::OpenForExercise(self.exercise.clone()));
            }
        });
    }

    fn board_ui(&mut self, ui: &Ui, response: &Response, canvas: Canvas, commands: &mut Commands) {
        let painter = ui.painter_at(response.rect);
        let is_list = self.exercise.choices(&self.record).is_empty();
        let mut listed = fields(&self.typed).map(str::to_uppercase).collect_vec();
        let rect = |target: &Target| canvas.rect(target.centre, target.size);
        for target in self
            .targets
            .iter()
            .filter(|target| listed.contains(&target.answer))
        {
            painter.rect_filled(rect(target), 4.0, theme::wash(ui, Ink::Yellow, 0.12));
            canvas.paint(ui, &painter, &Glyph::Cross.mark(target.centre, Ink::Yellow));
        }
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
            return;
        };
        let Some(target) = self
            .targets
            .iter()
            .find(|target| rect(target).contains(pointer))
        else {
            return;
        };
        let stroke = (2.0, theme::colour(ui, Ink::Yellow));
        painter.rect_stroke(rect(target), 4.0, stroke, StrokeKind::Inside);
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        if !response.clicked() {
            return;
        }
        if !is_list {
            return commands.trigger(PracticeCommand::Answer(target.answer.clone()));
        }
        match listed.iter().position(|name| *name == target.answer) {
            Some(index) => drop(listed.remove(index)),
            None => listed.push(target.answer.clone()),
        }
        self.typed = listed.iter().filter(|name| *name != "NONE").join(", ");
    }

    fn answers_ui(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let choices = self.exercise.choices(&self.record);
        if choices.is_empty() && !self.is_answered() {
            if !self.targets.is_empty() {
                widgets::aside(ui, "Or click each branch on the board.");
            }
            ui.horizontal(|ui| {
                let field = TextEdit::singleline(&mut self.typed).hint_text("Your answer");
                let field = widgets::named(
                    ui.add(field.desired_width(ui.available_width() - 80.0)),
                    "Your answer",
                );
                let is_entered =
                    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                field.on_hover_text("Type your answer, and press Enter");
                if widgets::button(ui, "Answer", "See whether it is right, and why") || is_entered {
                    commands.trigger(PracticeCommand::Answer(self.typed.clone()));
                }
            });
        }
        // They stay after the answer, since its explanation names their letters.
        for choice in choices {
            if widgets::button_if(!self.is_answered(), ui, &choice, "Give this answer") {
                commands.trigger(PracticeCommand::Answer(choice));
            }
        }
    }
}
