//! Undo and redo, for the runs on show and the lesson being made. In the Editor the same commands
//! go to the drawing.

mod history;

use bevy::prelude::*;

pub use self::history::{UndoCommand, UndoHistory};
use crate::gui::app::{AddHandler, NoticeCommand, RootUi, Screen, Tab};
use crate::gui::editor::EditorCommand;
use crate::gui::lessons::LessonDraft;
use crate::gui::playback::{Playback, RunCommand, RunsChanging};
use crate::share::lesson::Lesson;

const MOST_UNDOS: usize = 100;

pub fn plugin(app: &mut App) {
    app.init_resource::<UndoStack>()
        .add_handler(handle_command)
        .add_observer(note_runs);
}

#[derive(Resource, Default)]
pub struct UndoStack {
    history: UndoHistory<Step, MOST_UNDOS>,
    gesture: Gesture,
    /// The lesson when it was last looked at.
    lesson: Lesson,
}

/// What one gesture changed, as it was before.
#[derive(Default)]
struct Step {
    runs: Option<RunsChanging>,
    lesson: Option<Lesson>,
}

/// What the present drag, key press or visit to a text field has done. All its changes are one step.
#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    #[default]
    Nothing,
    Changed,
    /// It undid or redid a step, which is not itself a change to note.
    Restored,
}

impl UndoStack {
    /// Takes `lesson` as the starting point, so that no undo goes back to before it.
    pub fn start_from(&mut self, lesson: &Lesson) {
        self.lesson.clone_from(lesson);
    }

    /// The step of the present gesture.
    fn open_step(&mut self) -> Option<&mut Step> {
        if self.gesture == Gesture::Nothing {
            self.gesture = Gesture::Changed;
            self.history.push(Step::default());
        }
        self.history
            .last_mut()
            .filter(|_| self.gesture == Gesture::Changed)
    }

    fn note_lesson(&mut self, now: &Lesson) {
        if *now != self.lesson {
            let before = std::mem::replace(&mut self.lesson, now.clone());
            if let Some(step) = self.open_step() {
                step.lesson.get_or_insert(before);
            }
        }
    }
}

fn note_runs(before: On<RunsChanging>, mut stack: ResMut<UndoStack>) {
    if let Some(step) = stack.open_step() {
        step.runs.get_or_insert_with(|| before.clone());
    }
}

/// Runs before the panels, and ends the last frame's gesture unless it goes on.
pub fn follow_gestures(
    mut root: ResMut<RootUi>,
    mut stack: ResMut<UndoStack>,
    draft: Res<LessonDraft>,
    mut last_field: Local<Option<egui::Id>>,
) {
    stack.note_lesson(draft.lesson());
    let ui = root.get();
    let field = ui
        .memory(|memory| memory.focused())
        .filter(|_| ui.ctx().text_edit_focused());
    let is_typing = std::mem::replace(&mut *last_field, field) == field && field.is_some();
    let goes_on = ui.input(|input| {
        let pointer = &input.pointer;
        !pointer.any_pressed() && (is_typing || pointer.any_down() || pointer.any_released())
    });
    if !goes_on || stack.gesture == Gesture::Restored {
        stack.gesture = Gesture::Nothing;
    }
}

fn handle_command(
    command: On<UndoCommand>,
    stack: ResMut<UndoStack>,
    mut draft: ResMut<LessonDraft>,
    playback: Playback,
    screen: Res<Screen>,
    mut commands: Commands,
) {
    let stack = stack.into_inner();
    stack.note_lesson(draft.lesson());
    let present = |step: &Step| Step {
        runs: step.runs.as_ref().map(|_| playback.before_change()),
        lesson: step.lesson.as_ref().map(|_| draft.lesson().clone()),
    };
    let step = match screen.tab() {
        Tab::Editor => return commands.trigger(EditorCommand::Restore(*command)),
        Tab::Watch => stack.history.take(*command, present),
        Tab::Lab => None,
    };
    let Some(step) = step else {
        let verb = match *command {
            UndoCommand::Undo => "undo",
            UndoCommand::Redo => "redo",
        };
        let message = format!("There is nothing to {verb} here.");
        return commands.trigger(NoticeCommand::Show(Ok(message)));
    };
    stack.gesture = Gesture::Restored;
    commands.trigger(NoticeCommand::Clear);
    if let Some(RunsChanging { opening, focus }) = step.runs {
        commands.trigger(opening);
        commands.trigger(RunCommand::Focus(focus));
    }
    if let Some(lesson) = step.lesson {
        stack.lesson.clone_from(&lesson);
        draft.show(lesson);
    }
}
