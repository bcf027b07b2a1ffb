//! One practice question, and the widgets that show it and take its answer.

use std::sync::Arc;

use bevy::prelude::{Commands, Event};
use egui::{CursorIcon, Key, Response, RichText, StrokeKind, TextEdit, Ui};
use itertools::Itertools;

use super::targets::{Target, targets};
use crate::gui::dialogs::ExportCommand;
use crate::gui::widgets::{self, Canvas, theme};
use crate::model::Error;
use crate::model::text::table::fields;
use crate::run::Position;
use crate::scene::{Glyph, Ink};
use crate::search::record::Record;
use crate::search::views::{Correction, Exercise, Topic};

#[derive(Event)]
pub enum PracticeCommand {
    /// Asks about the search being shown.
    Ask(Topic),
    Answer(String),
    TryAgain,
    /// Asks about a freshly generated level.
    NewProblem(Topic),
}

pub struct Question {
    pub record: Arc<Record>,
    pub exercise: Exercise,
    targets: Vec<Target>,
    typed: String,
    /// An error is about an answer that could not be read, and leaves the question open.
    pub verdict: Option<Result<Correction, Error>>,
}

impl Question {
    /// `root` is the position that `record` was searched from.
    pub fn new(exercise: Exercise, record: Arc<Record>, root: &Position) -> Self {
        Self {
            targets: targets(&exercise, &record, root),
            record,
            exercise,
            typed: String::new(),
            verdict: None,
        }
    }

    pub fn is_answered(&self) -> bool {
        matches!(self.verdict, Some(Ok(_)))
    }

    /// The step of the search to show: the question's, or once it is answered the solution's.
    pub fn step(&self) -> u32 {
        if self.is_answered() {
            self.exercise.solution_step(&self.record)
        } else {
            self.exercise.step()
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, commands: &mut Commands) {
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

    pub fn board_ui(
        &mut self,
        ui: &Ui,
        response: &Response,
        canvas: Canvas,
        commands: &mut Commands,
    ) {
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
        let Some(pointer) = widgets::pointer_on(response) else {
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
