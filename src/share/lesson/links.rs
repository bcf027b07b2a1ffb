//! Links to lessons.

use super::file::Lesson;
use crate::Catalog;
use crate::model::Error;
use crate::share::link::{self, Destination, LessonLink};

/// What the window is asked to open with.
#[derive(Clone)]
pub enum Start {
    Runs(Destination),
    /// A lesson, at the scene with this index.
    Lesson(Lesson, usize),
}

impl Start {
    /// What a link opens. It may be a whole address, or its fragment.
    pub fn of_link(link: &str, catalog: &Catalog) -> Result<Self, Error> {
        let Some((named, scene)) = link::read_lesson(link, Lesson::LARGEST_FILE)? else {
            return link::read(link, catalog).map(Self::Runs);
        };
        let lesson = match named {
            LessonLink::Name(name) => Lesson::named(&name),
            LessonLink::Text(text) => Lesson::parse(&text, catalog),
        };
        let lesson = lesson.map_err(link::cannot_open)?;
        let count = lesson.scenes.len();
        if scene >= count {
            return Err(link::cannot_open(Error::new(format!(
                "its lesson has only {count} scenes"
            ))));
        }
        Ok(Self::Lesson(lesson, scene))
    }
}

impl Lesson {
    /// The fragment, with its `#`, that opens this lesson at the scene with this index.
    pub fn link(&self, scene: usize) -> Result<String, Error> {
        let named = match Self::bundled()
            .into_iter()
            .find(|(_, bundled)| bundled == self)
        {
            Some((name, _)) => LessonLink::Name(name.to_owned()),
            None => LessonLink::Text(self.to_ron()),
        };
        link::write_lesson(&named, scene)
    }
}
