//! The lesson that the user is making.

use bevy::prelude::Resource;

use crate::model::Error;
use crate::share::lesson::{Lesson, Scene};

#[derive(Resource, Default)]
pub struct LessonDraft {
    pub(super) lesson: Lesson,
    /// What its file holds.
    pub(super) saved: Lesson,
    pub(super) is_open: bool,
    /// Whether the user wants to quit, and has yet to say what becomes of it.
    pub(super) is_asking: bool,
}

impl LessonDraft {
    pub fn has_unsaved_work(&self) -> bool {
        self.lesson != self.saved && !self.lesson.scenes.is_empty()
    }

    pub fn unsaved_lesson(&self) -> Option<&Lesson> {
        self.has_unsaved_work().then_some(&self.lesson)
    }

    /// Restores what [`LessonDraft::unsaved_lesson`] returned before a crash.
    pub fn recover(&mut self, lesson: Lesson) {
        self.saved = Lesson::default();
        self.show(lesson);
    }

    pub fn lesson(&self) -> &Lesson {
        &self.lesson
    }

    /// Puts `lesson` in the dialog, and opens that.
    pub fn show(&mut self, lesson: Lesson) {
        self.lesson = lesson;
        self.is_open = true;
    }

    pub(super) fn check_room(&self) -> Result<(), Error> {
        if self.lesson.scenes.len() < Lesson::MOST_SCENES {
            return Ok(());
        }
        let most = Lesson::MOST_SCENES;
        Err(Error::new(format!("A lesson has at most {most} scenes.")))
    }

    pub(super) fn add(&mut self, scene: Scene) -> Result<(), Error> {
        self.check_room()?;
        self.lesson.scenes.push(scene);
        Ok(())
    }
}
