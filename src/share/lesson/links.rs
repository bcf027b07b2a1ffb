//! Links that name a bundled lesson, or hold a whole one.

use super::file::Lesson;
use crate::Catalog;
use crate::model::Error;
use crate::share::link;
use crate::share::link::Destination;
use crate::share::link::fields::{Fields, LESSON_FIELDS, cannot_open, pack, unpack};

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
        let lesson = Fields::parse(link).and_then(|fields| Self::of_lesson(&fields, catalog));
        match lesson.map_err(cannot_open)? {
            Some(start) => Ok(start),
            None => link::read(link, catalog).map(Self::Runs),
        }
    }

    /// Returns `None` for a link to runs.
    fn of_lesson(fields: &Fields, catalog: &Catalog) -> Result<Option<Self>, Error> {
        let refuse = |message: &str| Err(Error::new(message));
        let lesson = match (fields.get("lesson"), fields.get("lesson-file")) {
            (None, None) => return Ok(None),
            (Some(name), None) => Lesson::named(name),
            (None, Some(packed)) => Lesson::parse(&unpack(packed, Lesson::LARGEST_FILE)?, catalog),
            (Some(_), Some(_)) => {
                return refuse("it gives both `lesson` and `lesson-file`; keep one");
            }
        };
        let is_foreign = |name: &&str| *name != "v" && !LESSON_FIELDS.contains(name);
        if let Some(name) = fields.names().find(is_foreign) {
            return refuse(&format!(
                "a lesson has its own settings; leave `{name}` out"
            ));
        }
        let Ok(number @ 1..) = usize::try_from(fields.number("scene")?.unwrap_or(1)) else {
            return refuse("`scene` counts from 1");
        };
        let lesson = lesson?;
        let count = lesson.scenes.len();
        if number > count {
            return refuse(&format!("its lesson has only {count} scenes"));
        }
        Ok(Some(Self::Lesson(lesson, number - 1)))
    }
}

impl Lesson {
    /// The fragment, with its `#`, that opens this lesson at the scene with this index.
    pub fn link(&self, scene: usize) -> Result<String, Error> {
        let mut fields = Fields::new();
        match Self::bundled().iter().find(|(_, bundled)| bundled == self) {
            Some((name, _)) => fields.add("lesson", name),
            None => fields.add("lesson-file", pack(&self.to_ron())),
        }
        if scene > 0 {
            fields.add("scene", scene + 1);
        }
        let too_long = "This is too long for a link. Save the lesson, and send that file.";
        fields.to_fragment().ok_or_else(|| Error::new(too_long))
    }
}
