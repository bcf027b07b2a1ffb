//! A link that names a bundled lesson, or holds a whole one.

use super::fields::{Fields, cannot_open};
use super::packing::{pack, unpack};
use crate::model::Error;

pub enum LessonLink {
    Name(String),
    /// The text of a lesson file.
    Text(String),
}

pub(super) const LESSON_FIELDS: [&str; 3] = ["lesson", "lesson-file", "scene"];

/// The lesson and the index of its scene, or `None` for a link to runs. A packed lesson may have
/// `limit` bytes.
pub fn read_lesson(link: &str, limit: u64) -> Result<Option<(LessonLink, usize)>, Error> {
    Fields::parse(link)
        .and_then(|fields| open(&fields, limit))
        .map_err(cannot_open)
}

fn open(fields: &Fields, limit: u64) -> Result<Option<(LessonLink, usize)>, Error> {
    let lesson = match (fields.get("lesson"), fields.get("lesson-file")) {
        (None, None) => return Ok(None),
        (Some(name), None) => LessonLink::Name(name.to_owned()),
        (None, Some(packed)) => LessonLink::Text(unpack(packed, limit)?),
        (Some(_), Some(_)) => {
            return Err(Error::new(
                "it gives both `lesson` and `lesson-file`; keep one",
            ));
        }
    };
    if let Some(name) = fields
        .names()
        .find(|name| *name != "v" && !LESSON_FIELDS.contains(name))
    {
        return Err(Error::new(format!(
            "a lesson has its own settings; leave `{name}` out"
        )));
    }
    let number = fields.number("scene")?.unwrap_or(1);
    let index = usize::try_from(number)
        .ok()
        .and_then(|number| number.checked_sub(1));
    let index = index.ok_or_else(|| Error::new("`scene` counts from 1"))?;
    Ok(Some((lesson, index)))
}

/// The fragment, with its `#`, that opens `lesson` at the scene with this index.
pub fn write_lesson(lesson: &LessonLink, scene: usize) -> Result<String, Error> {
    let mut fields = Fields::new();
    match lesson {
        LessonLink::Name(name) => fields.add("lesson", name),
        LessonLink::Text(text) => fields.add("lesson-file", pack(text)),
    }
    if scene > 0 {
        fields.add("scene", scene + 1);
    }
    let too_long =
        || Error::new("This is too long for a link. Save the lesson, and send that file.");
    fields.to_fragment().ok_or_else(too_long)
}
