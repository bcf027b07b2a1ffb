//! A level as unparsed text, and its RON file format.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::text::grid::Trimmed;
use super::{Error, Place, files, ron_text};

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/levels");

const FORMAT_VERSION: u32 = 1;

/// A map with its name and rule settings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Level {
    /// The game, which a bare map does not say.
    pub(crate) game: Option<String>,
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) map: String,
    pub(crate) rules: BTreeMap<String, String>,
    /// The file that the level came from, and where in it the map begins.
    pub(crate) origin: Option<(String, Place)>,
    /// The absolute path of the file that was read, which no output may replace.
    pub(crate) file: Option<PathBuf>,
    /// Whether the map is in a [format](super::LevelFormat) where spaces at the ends of lines count.
    pub(crate) keeps_spaces: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
struct LevelFile {
    version: u32,
    game: String,
    name: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    rules: BTreeMap<String, String>,
    map: String,
}

impl Level {
    /// Enough for the largest maze, written as a list with commas and spaces.
    pub(crate) const LARGEST_FILE: u64 = 4 * files::MIB;
    pub(crate) const FILE: files::Kind = files::Kind {
        name: "a level",
        recognises: ron_text::is_as_written::<LevelFile>,
    };

    /// A level that is only a map.
    pub fn new(name: &str, map: &str) -> Self {
        Self {
            name: name.to_owned(),
            map: map.to_owned(),
            ..Self::default()
        }
    }

    /// Says in a sentence what is special about the level.
    #[must_use]
    pub fn described(self, description: &str) -> Self {
        Self {
            description: description.to_owned(),
            ..self
        }
    }

    /// Gives the level a rule setting of its own, which the user's settings override.
    #[must_use]
    pub fn with_rule(mut self, name: &str, value: impl ToString) -> Self {
        self.rules.insert(name.to_owned(), value.to_string());
        self
    }

    /// The levels that ship for `game`, in the order of their file names. The first is the default.
    pub(crate) fn bundled(game: &str) -> Vec<Self> {
        BUNDLED.get_dir(game).map_or_else(Vec::new, Self::all_in)
    }

    /// Editors and file managers leave other files beside the levels, which are ignored.
    fn all_in(folder: &Dir<'_>) -> Vec<Self> {
        let mut files: Vec<_> = folder
            .files()
            .filter(|file| is_level(file.path()))
            .collect();
        files.sort_by_key(|file| file.path());
        let parse = |file: &include_dir::File<'_>| {
            let text = file.contents_utf8().expect("bundled levels are text");
            Self::parse(text, file.path()).expect("bundled levels are valid")
        };
        files.into_iter().map(parse).collect()
    }

    /// Reads a RON level or a bare map.
    pub(crate) fn parse(text: &str, path: &Path) -> Result<Self, Error> {
        let source = path.display().to_string();
        if !ron_text::is_ron(path) && ron_text::ron_name(text) != Some("Level") {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            return Ok(Self {
                origin: Some((source, Place { line: 1, column: 1 })),
                ..Self::new(&name, text)
            });
        }
        let file: LevelFile = ron_text::parse_versioned(text, "level", FORMAT_VERSION)
            .map_err(|error| error.within(&source))?;
        // A map written with escapes is not found, and its errors are then placed within the map.
        let origin = match text.rfind(&file.map) {
            Some(offset) => (source, Place::of(text, offset)),
            None => (format!("{source}, map"), Place { line: 1, column: 1 }),
        };
        Ok(Self {
            game: Some(file.game),
            name: file.name,
            description: file.description,
            map: file.map,
            rules: file.rules,
            origin: Some(origin),
            file: None,
            keeps_spaces: false,
        })
    }

    /// The map's lines, without the blank ones around them, their shared indent or white space at
    /// their ends. A level that keeps its spaces loses only the blank lines.
    pub(crate) fn rows(&self) -> Vec<&str> {
        if self.keeps_spaces {
            return self.map.trim_matches('\n').lines().collect();
        }
        Trimmed::new(&self.map).rows
    }

    /// The level as a RON file for `game`.
    pub(crate) fn to_ron(&self, game: &str) -> String {
        ron_text::to_ron(&LevelFile {
            version: FORMAT_VERSION,
            game: game.to_owned(),
            name: self.name.clone(),
            description: self.description.clone(),
            rules: self.rules.clone(),
            map: format!("\n{}\n", self.map.trim_matches('\n')),
        })
    }

    /// Converts an error's line and column in the map to those in the level's file.
    pub(crate) fn locate(&self, mut error: Error) -> Error {
        let Some((source, start)) = &self.origin else {
            return error;
        };
        if let Some(place) = &mut error.place {
            if place.line == 1 {
                place.column += start.column - 1;
            }
            place.line += start.line - 1;
        }
        error.within(source)
    }
}

fn is_level(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    ron_text::is_ron(path) && !name.starts_with('.')
}

#[cfg(test)]
mod tests {
    use include_dir::{DirEntry, File};

    use super::*;

    #[test]
    fn only_levels_are_bundled() {
        const LEVEL: &[u8] = br#"Level(version: 1, game: "cave", name: "tiny", map: "Ae")"#;
        const FILES: &[DirEntry<'_>] = &[
            DirEntry::File(File::new("cave/.DS_Store", b"\xff")),
            DirEntry::File(File::new("cave/._tiny.ron", b"\xff")),
            DirEntry::File(File::new("cave/notes.txt", b"Ae")),
            DirEntry::File(File::new("cave/tiny.ron", LEVEL)),
            DirEntry::File(File::new("cave/tiny.ron~", LEVEL)),
        ];
        let levels = Level::all_in(&Dir::new("cave", FILES));
        let names: Vec<&str> = levels.iter().map(|level| level.name.as_str()).collect();
        assert_eq!(names, ["tiny"]);
    }
}
