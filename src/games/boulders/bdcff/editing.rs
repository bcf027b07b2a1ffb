//! One cave of a file in the editor, and the file of one cave that the editor's changes give.
//!
//! The cave's own lines are kept wherever they were not changed. So it keeps its values for the
//! other levels of difficulty, and the keys that only other programs read.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::keys::Keys;
use super::sections::{CaveFile, CaveSection, DIFFICULTIES, Line, text_of};
use super::writing::spelt;
use crate::games::boulders::properties::{Properties, Scheduling};
use crate::games::boulders::{Boulders, Element};
use crate::params::{Param, Settings};
use crate::scene::Blueprint;

/// A number that the editor offers.
struct Property {
    key: &'static str,
    label: &'static str,
    help: &'static str,
    range: RangeInclusive<i64>,
    read: fn(&Properties) -> i32,
}

/// The key that has two values, and not one for each level of difficulty.
const DIAMOND_VALUE: &str = "DiamondValue";
const EXTRA_VALUE: &str = "DiamondValue.second";
const FRAME_TIME: &str = "FrameTime";

const PROPERTIES: [Property; 8] = [
    Property {
        key: "DiamondsRequired",
        label: "Quota",
        help: "The diamonds that open the exits. With 0, all that are on the map at hatching.",
        range: 0..=200,
        read: |all| all.quota,
    },
    Property {
        key: "CaveTime",
        label: "Time",
        help: "The seconds on the clock.",
        range: 1..=999,
        read: |all| all.timing.cave_seconds,
    },
    Property {
        key: DIAMOND_VALUE,
        label: "Diamond",
        help: "The points for a diamond, up to the quota.",
        range: 0..=200,
        read: |all| all.diamond_values[0],
    },
    Property {
        key: EXTRA_VALUE,
        label: "Extra diamond",
        help: "The points for a diamond beyond the quota.",
        range: 0..=200,
        read: |all| all.diamond_values[1],
    },
    Property {
        key: "TimeValue",
        label: "Time bonus",
        help: "The points for each second left at the exit.",
        range: 0..=50,
        read: |all| all.time_value,
    },
    Property {
        key: FRAME_TIME,
        label: "Frame time",
        help: "The milliseconds that a frame lasts.",
        range: 50..=500,
        read: |all| all.timing.frame_ms,
    },
    Property {
        key: "AmoebaTime",
        label: "Slow amoeba",
        help: "The seconds for which the amoeba grows slowly.",
        range: 0..=999,
        read: |all| all.amoeba.slow_seconds,
    },
    Property {
        key: "MagicWallTime",
        label: "Magic wall",
        help: "The seconds for which a magic wall stays active.",
        range: 1..=999,
        read: |all| all.magic_wall.active_seconds,
    },
];

/// A cave as it was loaded, with the lines that it came from.
pub struct EditedCave<'a> {
    cave: &'a Boulders,
    file: CaveFile<'a>,
    /// Its place in `file.caves`.
    index: usize,
    difficulty: usize,
}

impl<'a> EditedCave<'a> {
    /// `cave` is cave `number` of `text`. An empty `text` stands for a new file, whose cave has only
    /// the properties that the editor offers.
    pub fn new(
        cave: &'a Boulders,
        text: &'a str,
        number: usize,
        difficulty: usize,
    ) -> Option<Self> {
        const NEW_FILE: &str = "Version=0.5\n[cave]\n[/cave]";
        let (text, index) = if text.is_empty() {
            (NEW_FILE, 0)
        } else {
            (text, number - 1)
        };
        let file = CaveFile::parse(text)
            .ok()
            .filter(|file| index < file.caves.len())?;
        Some(Self {
            cave,
            file,
            index,
            difficulty,
        })
    }

    fn section(&self) -> &CaveSection<'a> {
        &self.file.caves[self.index]
    }

    /// What the lines say at `difficulty`, unless they cannot be read there.
    fn keys_at(&self, difficulty: usize) -> Option<Keys<'a>> {
        let mut keys = Keys::new(difficulty);
        keys.apply(&self.file.properties).ok()?;
        keys.apply_own(&self.section().properties).ok()?;
        Some(keys)
    }

    /// Whether its map is made by a random fill or by objects, and so may differ between levels.
    fn is_constructed(&self) -> bool {
        self.section().map.is_empty() || !self.section().objects.is_empty()
    }

    pub fn blueprint(&self) -> Blueprint {
        let properties = &self.cave.properties;
        // The other schedulings work out each frame's time, and ignore this key.
        let has_effect = |property: &&Property| {
            property.key != FRAME_TIME || properties.timing.scheduling == Scheduling::Milliseconds
        };
        let params = PROPERTIES.iter().filter(has_effect).map(|property| {
            let value = i64::from((property.read)(properties));
            let range = value.min(*property.range.start())..=value.max(*property.range.end());
            Param::integer(property.key, value, range, property.help).labelled(property.label)
        });
        let description = text_of(&self.section().properties, "Description");
        let rows = self.cave.rows(&self.cave.start);
        Blueprint {
            name: self.section().name().to_owned(),
            description: description.to_owned(),
            rows: rows.iter().map(|row| row.chars().collect()).collect(),
            properties: Settings::new(params.collect()),
            note: self.note(),
        }
    }

    fn note(&self) -> String {
        let (number, count) = (self.index + 1, self.file.caves.len());
        let sentences = [
            (count > 1)
                .then(|| format!("This is cave {number} of {count}, and is saved by itself.")),
            Some(format!(
                "It is shown at difficulty {}. A number that differs between the levels changes only for that one.",
                self.difficulty
            )),
            self.is_constructed().then(|| {
                "If you resize it or repaint most of it, every level gets this map.".to_owned()
            }),
            (!self.section().replays.is_empty()).then(|| "Its replays are left out.".to_owned()),
        ];
        sentences.into_iter().flatten().join(" ")
    }

    /// The file of this one cave, as `blueprint` has it.
    pub fn write(&self, blueprint: &Blueprint) -> String {
        let mut changes = self.changed_numbers(&blueprint.properties);
        for (key, text) in [
            ("Name", &blueprint.name),
            ("Description", &blueprint.description),
        ] {
            let old = text_of(&self.section().properties, key);
            if text != old {
                changes.push((key, text.split_whitespace().join(" ")));
            }
        }
        let points = self.painted_points(&blueprint.rows);
        let (map_codes, rows) = spelt(&blueprint.rows.iter().map(String::from_iter).collect_vec());
        if points.is_none() {
            changes.extend(self.keys_for_plain_map(&blueprint.rows));
        }

        let old = self.section();
        let is_kept = |line: &Line<'_>| !changes.iter().any(|(key, _)| line.has_key(key));
        let changed = changes
            .iter()
            .map(|(key, value)| format!("{key}={value}"))
            .collect_vec();
        let (map, objects) = match &points {
            Some(points) => (
                old.map.clone(),
                old.objects
                    .iter()
                    .copied()
                    .chain(as_lines(points))
                    .collect(),
            ),
            None => (as_lines(&rows).collect(), Vec::new()),
        };
        let mut file = self.file.extract(&CaveSection {
            properties: old
                .properties
                .iter()
                .copied()
                .filter(is_kept)
                .chain(as_lines(&changed))
                .collect(),
            map,
            objects,
            replays: Vec::new(),
            ..*old
        });
        if points.is_none() {
            file.map_codes = map_codes;
        }
        file.text()
    }

    /// The keys whose values in `wanted` are not what the lines say, each with its new values.
    fn changed_numbers(&self, wanted: &Settings) -> Vec<(&'static str, String)> {
        let levels = (1..=DIFFICULTIES)
            .map(|level| self.keys_at(level))
            .collect_vec();
        let mut changes = Vec::new();
        for property in PROPERTIES
            .iter()
            .filter(|property| wanted.describes(property.key))
        {
            let value = wanted.integer(property.key);
            let old = |keys: &Option<Keys<'_>>| {
                keys.as_ref()
                    .map_or(value, |keys| (property.read)(&keys.properties).into())
            };
            let mut values = levels.iter().map(old).collect_vec();
            let are_alike = values.iter().all_equal();
            if std::mem::replace(&mut values[self.difficulty - 1], value) == value {
                continue;
            }
            changes.push(match property.key {
                DIAMOND_VALUE | EXTRA_VALUE => (
                    DIAMOND_VALUE,
                    [DIAMOND_VALUE, EXTRA_VALUE]
                        .map(|key| wanted.integer(key))
                        .iter()
                        .join(" "),
                ),
                key if are_alike => (key, value.to_string()),
                key => (key, values.iter().join(" ")),
            });
        }
        changes.dedup();
        changes
    }

    /// The objects that draw the painted cells over a constructed map. It is `None` if the cave is
    /// better written as a plain map.
    fn painted_points(&self, rows: &[Vec<char>]) -> Option<Vec<String>> {
        let (width, height) = self.cave.dimensions();
        let keys = self.keys_at(self.difficulty)?;
        let is_new = self.section().properties.is_empty() && self.section().objects.is_empty();
        if is_new || !self.is_constructed() || (rows[0].len(), rows.len()) != (width, height) {
            return None;
        }
        let painted = rows
            .iter()
            .flatten()
            .zip(self.cave.start.cells())
            .enumerate();
        let points = painted
            .filter(|(_, (letter, old))| **letter != old.letter())
            .filter_map(|(spot, (&letter, _))| {
                Some(format!(
                    "Point={} {} {}",
                    spot % width,
                    spot / width,
                    Element::from_letter(letter)?.bdcff_name()
                ))
            });
        let points = points.collect_vec();
        // An old file's intermission is cut down after its objects are drawn.
        let is_cut = self.file.is_old_version()
            && keys.properties.timing.is_intermission
            && self.section().map.is_empty();
        (points.is_empty() || (!is_cut && 2 * points.len() <= width * height)).then_some(points)
    }

    fn keys_for_plain_map(&self, rows: &[Vec<char>]) -> Vec<(&'static str, String)> {
        let (width, height) = (rows[0].len(), rows.len());
        let levels = (1..=DIFFICULTIES)
            .filter_map(|level| self.keys_at(level))
            .collect_vec();
        let mut keys = Vec::new();
        if levels.iter().any(|level| level.size != [width, height]) {
            keys.push(("Size", format!("{width} {height}")));
        }
        // Predictable slime goes on from the random fill, which a plain map does not have.
        let has_slime = rows.iter().flatten().contains(&Element::Slime.letter());
        if has_slime
            && self.section().map.is_empty()
            && levels.iter().all(|level| level.slime_seed == -1)
        {
            keys.push((
                "SlimePredictableC64.seed",
                self.cave.start.head.slime_random.seed().to_string(),
            ));
        }
        keys
    }
}

fn as_lines(texts: &[String]) -> impl Iterator<Item = Line<'_>> {
    texts.iter().map(|text| Line { number: 0, text })
}
