//! Splits a file into its caves, and each of those into properties, map, objects and replays.

use crate::model::Error;
use crate::model::text::excerpt;

/// The number of levels of difficulty that every cave has.
pub const DIFFICULTIES: usize = 5;

/// A line of the file, with its number for messages.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// What stands before the first `=`, or the whole line.
    pub fn key(self) -> &'a str {
        self.text
            .split_once('=')
            .map_or(self.text, |(key, _)| key.trim())
    }

    /// What stands after it.
    pub fn value(self) -> &'a str {
        self.text
            .split_once('=')
            .map_or("", |(_, value)| value.trim())
    }

    pub fn has_key(self, key: &str) -> bool {
        self.key().eq_ignore_ascii_case(key)
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        Error::new(message).at(self.number, 1)
    }

    /// The error for a line that asks for more than we play.
    pub fn unsupported(self) -> Error {
        self.error(format!(
            "{} goes beyond the rules of Boulder Dash 1 and 2",
            self.quoted()
        ))
    }

    /// The line in backquotes, for a message.
    pub fn quoted(self) -> String {
        format!("`{}`", excerpt(self.text))
    }
}

/// The last of `lines` that sets `key`, which is the one that counts.
pub(super) fn last_with_key<'a>(lines: &[Line<'a>], key: &str) -> Option<Line<'a>> {
    lines.iter().copied().rfind(|line| line.has_key(key))
}

/// A BDCFF file whose lines have been sorted, but not yet read.
#[derive(Debug, Default)]
pub struct CaveFile<'a> {
    /// Those of `[BDCFF]` and `[game]`, which every cave inherits.
    pub(super) properties: Vec<Line<'a>>,
    pub(super) map_codes: Vec<Line<'a>>,
    pub(super) caves: Vec<CaveSection<'a>>,
}

#[derive(Debug)]
pub(super) struct CaveSection<'a> {
    /// Its `[cave]` line.
    pub tag: Line<'a>,
    pub properties: Vec<Line<'a>>,
    pub map: Vec<Line<'a>>,
    /// With the `[Level=…]` and `[/Level]` tags among them.
    pub objects: Vec<Line<'a>>,
    pub replays: Vec<Vec<Line<'a>>>,
    pub is_cut_short: bool,
}

impl<'a> CaveSection<'a> {
    pub fn name(&self) -> &'a str {
        last_with_key(&self.properties, "Name").map_or("", Line::value)
    }
}

/// What the lines after a tag are.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    Properties,
    MapCodes,
    Map,
    Objects,
    Replay,
    /// High scores, or a demonstration in an older format.
    Skipped,
}

impl<'a> CaveFile<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        let mut file = Self::default();
        let mut section = Section::Properties;
        let mut is_in_cave = false;
        for (index, raw) in text.lines().enumerate() {
            let raw = raw.trim_end_matches('\r');
            // In a map, spaces are cells.
            let is_row = section == Section::Map && !raw.trim_start().starts_with('[');
            let line = Line {
                number: index + 1,
                text: if is_row { raw } else { raw.trim() },
            };
            if line.text.is_empty() || (!is_row && line.text.starts_with(';')) {
                continue;
            }
            let is_level_tag = |text: &str| {
                let tag = text.trim_start_matches(['[', '/']);
                tag.get(..5)
                    .is_some_and(|name| name.eq_ignore_ascii_case("level"))
            };
            if line.text.starts_with('[') && !is_level_tag(line.text) {
                section = file.open(line, section, &mut is_in_cave);
            } else {
                file.add(line, section, is_in_cave);
            }
        }
        let Some(last) = file.caves.last_mut() else {
            let message =
                "there is no `[cave]` in this text; `boulders` reads caves in the BDCFF format";
            return Err(Error::new(message).at(1, 1));
        };
        last.is_cut_short = is_in_cave;
        Ok(file)
    }

    /// Gives the section that begins at `tag`.
    fn open(&mut self, tag: Line<'a>, section: Section, is_in_cave: &mut bool) -> Section {
        match tag.text.to_ascii_lowercase().as_str() {
            "[cave]" => {
                *is_in_cave = true;
                self.caves.push(CaveSection {
                    tag,
                    properties: Vec::new(),
                    map: Vec::new(),
                    objects: Vec::new(),
                    replays: Vec::new(),
                    is_cut_short: false,
                });
                Section::Properties
            }
            "[/cave]" | "[game]" | "[/game]" | "[bdcff]" | "[/bdcff]" => {
                *is_in_cave = false;
                Section::Properties
            }
            "[replay]" => {
                if let Some(cave) = self.caves.last_mut().filter(|_| *is_in_cave) {
                    cave.replays.push(Vec::new());
                }
                Section::Replay
            }
            "[mapcodes]" => Section::MapCodes,
            "[map]" => Section::Map,
            "[objects]" => Section::Objects,
            "[highscore]" | "[demo]" => Section::Skipped,
            closing if closing.starts_with("[/") => Section::Properties,
            _ => section,
        }
    }

    fn add(&mut self, line: Line<'a>, section: Section, is_in_cave: bool) {
        let cave = self.caves.last_mut().filter(|_| is_in_cave);
        let lines = match (section, cave) {
            (Section::MapCodes, _) => Some(&mut self.map_codes),
            (Section::Properties, None) => Some(&mut self.properties),
            (Section::Properties, Some(cave)) => Some(&mut cave.properties),
            (Section::Map, Some(cave)) => Some(&mut cave.map),
            (Section::Objects, Some(cave)) => Some(&mut cave.objects),
            (Section::Replay, Some(cave)) => cave.replays.last_mut(),
            _ => None,
        };
        if let Some(lines) = lines {
            lines.push(line);
        }
    }

    /// Whether it is in the format's first version, whose intermissions are smaller than they say.
    pub(super) fn is_old_version(&self) -> bool {
        last_with_key(&self.properties, "Version").is_none_or(|line| line.value() == "0.32")
    }
}
