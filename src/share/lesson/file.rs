//! The lesson file, and the lessons that ship with the program.

use std::path::Path;

use include_dir::{Dir, include_dir};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::scene::{FixedCamera, Scene};
use crate::Catalog;
use crate::model::files::{Gate, Kind};
use crate::model::text::{excerpt, find_named};
use crate::model::{Error, files, ron_text};
use crate::search::views::Topic;
use crate::share::link::Destination;

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/lessons");

const FORMAT_VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    version: u32,
    pub title: String,
    pub scenes: Vec<Scene>,
}

impl Default for Lesson {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            title: "My lesson".to_owned(),
            scenes: Vec::new(),
        }
    }
}

impl Lesson {
    pub const MOST_SCENES: usize = 100;
    pub(super) const LARGEST_FILE: u64 = 4 * files::MIB;
    const FILE: Kind = Kind {
        name: "a lesson",
        recognises: ron_text::is_as_written::<Self>,
    };

    /// The bundled lessons with their names, in the order of the course.
    pub fn bundled() -> Vec<(&'static str, Self)> {
        let files = BUNDLED.files().sorted_by_key(|file| file.path());
        let named = |file: &'static include_dir::File<'_>| {
            // A file's name is its place in the course, a dash and the lesson's name.
            let stem = file.path().to_str()?.strip_suffix(".ron")?;
            let (_, name) = stem
                .split_once('-')
                .filter(|(place, _)| place.parse::<u32>().is_ok())?;
            let lesson = Self::parse_unchecked(file.contents_utf8()?);
            Some((name, lesson.expect("bundled lessons are valid")))
        };
        files.filter_map(named).collect()
    }

    pub fn named(name: &str) -> Result<Self, Error> {
        let bundled = Self::bundled();
        let (_, lesson) = find_named("lesson", name, &bundled, |(name, _)| name)?;
        Ok(lesson.clone())
    }

    /// The course's last question on `topic`, whose level comes from the seed.
    pub fn generated_problem(topic: Topic) -> Scene {
        let mut scenes = Self::bundled()
            .into_iter()
            .flat_map(|(_, lesson)| lesson.scenes);
        let scene = scenes.rfind(|scene| scene.practice == Some(topic));
        scene.expect("the course has a question on each topic")
    }

    /// A bundled lesson or a file.
    pub fn find(name_or_path: &str, catalog: &Catalog) -> Result<Self, Error> {
        let path = Path::new(name_or_path);
        match Self::named(name_or_path) {
            Err(_) if path.is_file() || name_or_path.contains(['/', '\\', '.']) => {
                Self::read(path, catalog)
            }
            found => found,
        }
    }

    pub fn read(path: &Path, catalog: &Catalog) -> Result<Self, Error> {
        let text = files::read_text(path, Self::LARGEST_FILE)?;
        Self::parse(&text, catalog).map_err(|error| error.within(path.display()))
    }

    /// A lesson that is still being made may have scenes that [`Lesson::read`] would refuse.
    pub fn parse_unchecked(text: &str) -> Result<Self, Error> {
        let mut lesson: Self = ron_text::parse_versioned(text, "lesson", FORMAT_VERSION)?;
        if lesson.version == 1 {
            // Version 1 showed the whole of even a very large board.
            let whole = FixedCamera {
                zoom: 1.0,
                x: 0.0,
                y: 0.0,
            };
            for scene in &mut lesson.scenes {
                scene.camera.get_or_insert(whole);
            }
            lesson.version = FORMAT_VERSION;
        }
        Ok(lesson)
    }

    /// Checks every scene, so that none fails in the middle of a lecture.
    pub(super) fn parse(text: &str, catalog: &Catalog) -> Result<Self, Error> {
        let lesson = Self::parse_unchecked(text)?;
        let count = lesson.scenes.len();
        if !(1..=Self::MOST_SCENES).contains(&count) {
            return Err(Error::new(format!(
                "a lesson has from 1 to {} scenes, and this has {count}",
                Self::MOST_SCENES
            )));
        }
        lesson.destinations(catalog)?;
        Ok(lesson)
    }

    /// Where each scene begins. It checks each scene too, since one may have been edited.
    pub fn destinations(&self, catalog: &Catalog) -> Result<Vec<Destination>, Error> {
        let check = |(index, scene): (usize, &Scene)| {
            scene
                .check(catalog)
                .map_err(|error| self.in_scene(index, &error))
        };
        self.scenes.iter().enumerate().map(check).collect()
    }

    pub(super) fn in_scene(&self, index: usize, error: &Error) -> Error {
        let title = excerpt(&self.scenes[index].title);
        Error::new(format!("scene {} (\"{title}\"): {error}", index + 1))
    }

    pub fn to_ron(&self) -> String {
        ron_text::to_ron(self)
    }

    pub fn save(&self, path: &Path, gate: &Gate) -> Result<(), Error> {
        let text = self.to_ron();
        if text.len() as u64 > Self::LARGEST_FILE {
            let message =
                "this lesson is past the limit of 4 MiB; remove a scene that holds a long run";
            return Err(Error::new(message).within(path.display()));
        }
        gate.file(path, Self::FILE)?.write(text)
    }
}
