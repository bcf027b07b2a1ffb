//! What a sweep is asked to play, as a value and as a RON file.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use crate::model::{Error, Level, files, ron_text};
use crate::run::{DEFAULT_MAX_TICKS, GameKind};

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/studies");

/// Version 2 added `maps`. A study with none is written as version 1.
const FORMAT_VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Study {
    pub version: u32,
    /// The question, in a sentence.
    pub about: String,
    pub game: String,
    /// Names or paths; the game's first level if there are none.
    pub levels: Vec<String>,
    /// Maps that are in no file, such as one drawn in the window, by their names in `levels`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub maps: BTreeMap<String, String>,
    /// The game's first agent if there are none.
    pub agents: Vec<String>,
    pub set: BTreeMap<String, String>,
    /// Every combination of these values is played.
    pub vary: Vec<(String, Vec<String>)>,
    /// Chosen combinations, where not all are wanted. Each meets every combination of `vary`.
    pub cases: Vec<BTreeMap<String, String>>,
    pub rules: BTreeMap<String, String>,
    /// The first seed, and the one after the last.
    pub seeds: (i64, i64),
    pub max_ticks: usize,
    /// In a two-player game, whom every setting meets. With none, they meet each other.
    pub opponent: Option<String>,
    pub set_opponent: BTreeMap<String, String>,
}

impl Default for Study {
    fn default() -> Self {
        Self {
            version: 1,
            about: String::new(),
            game: String::new(),
            levels: Vec::new(),
            maps: BTreeMap::new(),
            agents: Vec::new(),
            set: BTreeMap::new(),
            vary: Vec::new(),
            cases: Vec::new(),
            rules: BTreeMap::new(),
            seeds: (0, 1),
            max_ticks: DEFAULT_MAX_TICKS,
            opponent: None,
            set_opponent: BTreeMap::new(),
        }
    }
}

impl Study {
    /// The studies that ship, by name.
    pub fn bundled() -> &'static [(String, Self)] {
        static STUDIES: OnceLock<Vec<(String, Study)>> = OnceLock::new();
        let parse = |file: &include_dir::File<'_>| {
            let study =
                ron_text::parse_versioned(file.contents_utf8()?, "study", FORMAT_VERSION).ok()?;
            Some((file.path().file_stem()?.to_str()?.to_owned(), study))
        };
        STUDIES.get_or_init(|| {
            BUNDLED
                .files()
                .filter(|file| ron_text::is_ron(file.path()))
                .map(|file| parse(file).expect("bundled studies are valid"))
                .collect()
        })
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = files::read_text(path, files::MIB)?;
        Self::from_ron(&text).map_err(|error| error.within(path.display()))
    }

    pub fn from_ron(text: &str) -> Result<Self, Error> {
        ron_text::parse_versioned(text, "study", FORMAT_VERSION)
    }

    /// The level called `name`: one of the study's own maps, or else whatever `--level` would find.
    pub fn level(&self, game: &GameKind, name: &str) -> Result<Level, Error> {
        match self.maps.get(name) {
            Some(map) => Ok(Level::new(name, map)),
            None => game.level(name, self.seeds.0),
        }
    }

    pub fn save(&self, path: &Path) -> Result<(), Error> {
        files::write(path, self.to_ron())
    }

    pub fn to_ron(&self) -> String {
        ron_text::to_ron(&Self {
            version: if self.maps.is_empty() {
                1
            } else {
                FORMAT_VERSION
            },
            ..self.clone()
        })
    }

    /// The agents that are programs. A file may name them, but only the user may start them.
    pub fn programs(&self) -> impl Iterator<Item = &String> {
        self.agents
            .iter()
            .chain(&self.opponent)
            .filter(|agent| crate::external::is_program(agent))
    }

    /// A shell command that plays this study.
    pub fn command(&self) -> String {
        let pairs = |map: &BTreeMap<String, String>| {
            map.iter()
                .map(|(key, value)| format!("{key}={value}"))
                .collect::<Vec<_>>()
        };

        let case = |case: &BTreeMap<String, String>| join_values(&pairs(case));
        let vary =
            |(name, values): &(String, Vec<String>)| format!("{name}={}", join_values(values));
        let mut options: Vec<(&str, Vec<String>)> = vec![
            ("--level", self.levels.clone()),
            ("--agent", self.agents.clone()),
            ("--set", pairs(&self.set)),
            ("--case", self.cases.iter().map(case).collect()),
            ("--vary", self.vary.iter().map(vary).collect()),
            ("--rule", pairs(&self.rules)),
            ("--opponent", self.opponent.iter().cloned().collect()),
            ("--set-opponent", pairs(&self.set_opponent)),
            (
                "--seeds",
                vec![format!("{}..{}", self.seeds.0, self.seeds.1)],
            ),
        ];
        if self.max_ticks != DEFAULT_MAX_TICKS {
            options.push(("--max-ticks", vec![self.max_ticks.to_string()]));
        }
        let mut words = vec!["mazemind", "sweep", &self.game];
        for (flag, values) in &options {
            for value in values {
                words.extend([*flag, value]);
            }
        }
        shell_words::join(words)
    }
}

/// Splits at the commas that are outside brackets. A value wholly in square brackets loses them,
/// which is how a formula with a list of weights is given.
pub fn split_values(text: &str) -> Vec<String> {
    let mut depth = 0_usize;
    let is_separator = |letter: char| {
        match letter {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        letter == ',' && depth == 0
    };
    let unwrapped = |value: &str| {
        value
            .strip_prefix('[')
            .and_then(|inner| inner.strip_suffix(']'))
            .unwrap_or(value)
            .to_owned()
    };
    text.split(is_separator)
        .map(str::trim)
        .filter(|value| !value.is_empty())
        .map(unwrapped)
        .collect()
}

/// The text that [`split_values`] splits into `values`.
pub fn join_values(values: &[String]) -> String {
    let bracketed = |value: &String| {
        if split_values(value) == [value.as_str()] {
            value.clone()
        } else {
            format!("[{value}]")
        }
    };
    values.iter().map(bracketed).collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_inside_brackets_does_not_split() {
        let values = split_values("h1, min(dots, 3),[a * b where a = 1, b = 2]");
        assert_eq!(values, ["h1", "min(dots, 3)", "a * b where a = 1, b = 2"]);
        assert_eq!(split_values(&join_values(&values)), values);
    }
}
