//! What a sweep is asked to play, as a value and as a RON file.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use include_dir::{Dir, include_dir};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::model::files::{Kind, Output};
use crate::model::{Error, Level, files, ron_text};
use crate::run::programs::Sources;
use crate::run::{GameKind, ParsedFile, Preset, Setup};

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/studies");

/// Version 2 added `maps`, and 3 `presets` and `marking`.
const FORMAT_VERSION: u32 = 3;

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
    /// The game's first agent if there are none, and no presets.
    pub agents: Vec<String>,
    /// The paths of presets, each of which plays under its file's name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub presets: Vec<String>,
    pub set: BTreeMap<String, String>,
    /// Every combination of these values is played.
    pub vary: Vec<(String, Vec<String>)>,
    /// Chosen combinations, where not all are wanted. Each meets every combination of `vary`.
    pub cases: Vec<BTreeMap<String, String>>,
    pub rules: BTreeMap<String, String>,
    /// The first seed, and the one after the last.
    pub seeds: (i64, i64),
    /// `None` is the game's usual limit.
    #[serde(skip_serializing_if = "Option::is_none", with = "plain_number")]
    pub max_ticks: Option<usize>,
    /// In a two-player game, whom every setting meets. With none, they meet each other.
    pub opponent: Option<String>,
    pub set_opponent: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Marking::is_default")]
    pub marking: Marking,
}

/// An optional number that a file gives as `5`, and not as `Some(5)`.
mod plain_number {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(number: &Option<usize>, to: S) -> Result<S::Ok, S::Error> {
        number.unwrap_or_default().serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<usize>, D::Error> {
        usize::deserialize(from).map(Some)
    }
}

/// How `grade` turns an entry's games into a mark.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Marking {
    /// A formula over the entry's results.
    pub mark: String,
    /// An agent that plays the same games, for the formula and the pages to compare with.
    pub baseline: String,
    pub set_baseline: BTreeMap<String, String>,
    /// Those of `levels` whose maps an entry's feedback must not give away.
    pub hidden: Vec<String>,
    /// The most simulations that an entry may ask for in one move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub simulations: Option<u64>,
}

impl Default for Marking {
    fn default() -> Self {
        Self {
            mark: "100 * (wins + draws / 2) / games".to_owned(),
            baseline: String::new(),
            set_baseline: BTreeMap::new(),
            hidden: Vec::new(),
            simulations: None,
        }
    }
}

impl Marking {
    fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

impl Default for Study {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            about: String::new(),
            game: String::new(),
            levels: Vec::new(),
            maps: BTreeMap::new(),
            agents: Vec::new(),
            presets: Vec::new(),
            set: BTreeMap::new(),
            vary: Vec::new(),
            cases: Vec::new(),
            rules: BTreeMap::new(),
            seeds: (0, 1),
            max_ticks: None,
            opponent: None,
            set_opponent: BTreeMap::new(),
            marking: Marking::default(),
        }
    }
}

impl Study {
    pub const FILE: Kind = Kind {
        name: "a study",
        recognises: ron_text::is_as_written::<Self>,
    };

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

    /// The study with every rule that its games are played by and the levels do not give.
    pub fn with_openings(&self, game: &GameKind) -> Self {
        let mut rules = BTreeMap::new();
        for (name, value) in game.with_openings(Vec::from_iter(self.rules.clone())) {
            rules.insert(name.trim().to_lowercase(), value);
        }
        Self {
            rules,
            max_ticks: self.max_ticks.filter(|&limit| limit != game.max_ticks),
            ..self.clone()
        }
    }

    pub fn seed_numbers(&self) -> Result<Range<i64>, Error> {
        let numbers = self.seeds.0..self.seeds.1;
        if numbers.is_empty() {
            return Err(Error::new(
                "there are no seeds; A..B leaves B out, so B must be greater than A",
            ));
        }
        Ok(numbers)
    }

    /// Each level, loaded, with the name or path that it was asked for by.
    pub fn setups(&self, game: &Arc<GameKind>) -> Result<Vec<(String, Setup)>, Error> {
        let load = |(given, level)| Ok((given, self.setup(game, &level, None)?.0));
        self.named_levels(game)?.into_iter().map(load).collect()
    }

    /// `level` under the study's rules and its first seed, with its warnings. If it has been parsed
    /// as a `file`, the setup holds only the part that the rules choose.
    pub(super) fn setup(
        &self,
        game: &Arc<GameKind>,
        level: &Level,
        file: Option<&ParsedFile<'_>>,
    ) -> Result<(Setup, Vec<String>), Error> {
        let rules = Vec::from_iter(self.rules.clone());
        let (seed, max_ticks) = (self.seeds.0, self.max_ticks.unwrap_or(game.max_ticks));
        if let Some(file) = file {
            return file.load(&rules, seed, max_ticks);
        }
        let setup = Setup::new(game, level.clone(), &rules, seed, max_ticks)?;
        let warnings = setup.start.warnings();
        Ok((setup, warnings))
    }

    /// Each level's text, with the name or path that it was asked for by.
    pub(super) fn named_levels(&self, game: &GameKind) -> Result<Vec<(String, Level)>, Error> {
        let mut names = self.levels.iter().unique().cloned().collect_vec();
        if names.is_empty() {
            names.push(game.levels[0].name.clone());
        }
        let levels: Vec<Level> = names
            .iter()
            .map(|name| self.level(game, name))
            .try_collect()?;
        let own_names = levels.iter().map(|level| level.name.clone());
        let namesakes = own_names.duplicates().collect_vec();
        let mut named = names.into_iter().zip(levels).collect_vec();
        for (given, level) in &mut named {
            // Files of one name in different folders would otherwise be tallied as one level.
            if namesakes.contains(&level.name) {
                level.name.clone_from(given);
            }
        }
        Ok(named)
    }

    /// Writes the study. A marking in the file that it replaces is kept, since no option and no
    /// form can give one.
    pub fn write(&self, output: &Output) -> Result<(), Error> {
        let earlier = Self::read(output.path()).unwrap_or_default().marking;
        let mut study = self.clone();
        if study.marking.is_default() {
            study.marking = earlier;
        } else if !earlier.is_default() && earlier != study.marking && !output.is_forced() {
            let message = "this study has another `marking`, which would be lost; write to \
                another name, or replace it with `--force`";
            return Err(Error::new(message).within(output.path().display()));
        }
        output.write(study.to_ron())
    }

    pub fn to_ron(&self) -> String {
        ron_text::to_ron(&Self {
            version: FORMAT_VERSION,
            ..self.clone()
        })
    }

    /// The files that it names: its levels, its presets and its programs' files.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let named = self.levels.iter().chain(&self.presets).map(PathBuf::from);
        let agents = self.agent_names();
        let programs = agents.iter().flat_map(|agent| Sources::of(agent).inputs());
        named.chain(programs).collect()
    }

    /// Every agent that it names, also through a preset. A preset that cannot be read names none.
    pub fn agent_names(&self) -> Vec<String> {
        let presets = self.presets.iter();
        let of_presets = presets.filter_map(|path| Some(Preset::read(Path::new(path)).ok()?.agent));
        let own = self.agents.iter().chain(&self.opponent).cloned();
        own.chain(of_presets).collect()
    }

    /// The agents that are programs. A file may name them, but only the user may start them.
    pub fn programs(&self) -> impl Iterator<Item = &String> {
        self.agents
            .iter()
            .chain(&self.opponent)
            .filter(|agent| crate::run::programs::is_program(agent))
    }
}
