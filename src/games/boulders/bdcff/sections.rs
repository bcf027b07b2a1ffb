//! Splits a file into its caves, and each of those into properties, map, objects and replays.

use std::collections::BTreeMap;

use crate::model::Error;
use crate::model::text::excerpt;

/// The number of levels of difficulty that every cave has.
pub const DIFFICULTIES: usize = 5;
/// The limit on the caves of one file.
pub const MOST_CAVES: usize = 9999;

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

    /// The error for a line that is misspelt, or asks for more than we play.
    pub fn unsupported(self) -> Error {
        self.error(format!(
            "{} is unknown or unsupported (only the rules of Boulder Dash 1 and 2 are played)",
            self.quoted()
        ))
    }

    /// The error for a closing tag that closes nothing.
    pub fn never_opened(self) -> Error {
        self.error(format!(
            "{} closes a section that was never opened; check the tags above it",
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

/// The value of the last line with `key`, which is empty if there is none.
pub(super) fn text_of<'a>(lines: &[Line<'a>], key: &str) -> &'a str {
    last_with_key(lines, key).map_or("", Line::value)
}

/// A BDCFF file whose lines have been sorted, but not yet read.
#[derive(Debug, Default)]
pub struct CaveFile<'a> {
    /// Those of `[BDCFF]` and `[game]`, which every cave inherits.
    pub(super) properties: Vec<Line<'a>>,
    pub(super) map_codes: Vec<Line<'a>>,
    pub(super) caves: Vec<CaveSection<'a>>,
    /// The first tag outside the caves that is unknown or out of place.
    pub(super) ignored_tag: Option<Line<'a>>,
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
    /// Its first closing tag that closes nothing, which shows that lines were sorted wrongly.
    pub unopened_tag: Option<Line<'a>>,
    /// Its first tag that is unknown or out of place.
    pub ignored_tag: Option<Line<'a>>,
}

impl<'a> CaveSection<'a> {
    pub fn name(&self) -> &'a str {
        text_of(&self.properties, "Name")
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

/// A file while its lines are being sorted.
struct Parser<'a> {
    file: CaveFile<'a>,
    section: Section,
    is_in_cave: bool,
    /// How many tags are still open, by their cave's number (`None` outside a cave) and their name.
    open_tags: BTreeMap<(Option<usize>, String), usize>,
}

impl<'a> Parser<'a> {
    fn cave(&mut self) -> Option<&mut CaveSection<'a>> {
        self.file.caves.last_mut().filter(|_| self.is_in_cave)
    }

    fn read_tag(&mut self, tag: Line<'a>) -> Result<(), Error> {
        let text = tag.text.to_ascii_lowercase();
        let is_closing = text.starts_with("[/");
        let name = text[1 + usize::from(is_closing)..].trim_end_matches(']');
        let name = name.split_once('=').map_or(name, |(name, _)| name.trim());
        match (name, is_closing) {
            ("cave", false) => return self.open_cave(tag),
            ("cave", true) if !self.is_in_cave => return Err(tag.never_opened()),
            // The other two need no opening tag, since a file may be just a cave.
            ("cave" | "game" | "bdcff", _) => {
                (self.section, self.is_in_cave) = (Section::Properties, false);
                return Ok(());
            }
            _ => self.count_tag(tag, name, is_closing)?,
        }
        match (name, is_closing) {
            ("level", _) if self.section == Section::Objects => self.add(tag),
            ("mapcodes" | "map" | "objects" | "replay" | "highscore" | "demo", true) => {
                self.section = Section::Properties;
            }
            ("mapcodes", _) => self.section = Section::MapCodes,
            ("highscore" | "demo", _) => self.section = Section::Skipped,
            ("map" | "objects" | "replay", _) if !self.is_in_cave => {
                self.ignore(tag);
                self.section = Section::Skipped;
            }
            ("map", _) => self.section = Section::Map,
            ("objects", _) => self.section = Section::Objects,
            ("replay", _) => {
                self.section = Section::Replay;
                if let Some(cave) = self.cave() {
                    cave.replays.push(Vec::new());
                }
            }
            _ => self.ignore(tag),
        }
        Ok(())
    }

    fn open_cave(&mut self, tag: Line<'a>) -> Result<(), Error> {
        if self.file.caves.len() == MOST_CAVES {
            return Err(tag.error("this file is past the limit of 9,999 caves; split it"));
        }
        (self.section, self.is_in_cave) = (Section::Properties, true);
        self.file.caves.push(CaveSection {
            tag,
            properties: Vec::new(),
            map: Vec::new(),
            objects: Vec::new(),
            replays: Vec::new(),
            is_cut_short: false,
            unopened_tag: None,
            ignored_tag: None,
        });
        Ok(())
    }

    /// A closing tag with no opening tag refuses its cave. Outside a cave it refuses the file, since
    /// every cave inherits the lines there.
    fn count_tag(&mut self, tag: Line<'a>, name: &str, is_closing: bool) -> Result<(), Error> {
        let number = self.is_in_cave.then_some(self.file.caves.len());
        let open = self.open_tags.entry((number, name.to_owned())).or_default();
        if !is_closing {
            *open += 1;
        } else if *open > 0 {
            *open -= 1;
        } else {
            let cave = self.cave().ok_or_else(|| tag.never_opened())?;
            cave.unopened_tag.get_or_insert(tag);
        }
        Ok(())
    }

    fn ignore(&mut self, tag: Line<'a>) {
        match self.cave() {
            Some(cave) => cave.ignored_tag.get_or_insert(tag),
            None => self.file.ignored_tag.get_or_insert(tag),
        };
    }

    fn add(&mut self, line: Line<'a>) {
        let file = &mut self.file;
        let cave = file.caves.last_mut().filter(|_| self.is_in_cave);
        let lines = match (self.section, cave) {
            (Section::MapCodes, _) => Some(&mut file.map_codes),
            (Section::Properties, None) => Some(&mut file.properties),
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
}

impl<'a> CaveFile<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        let mut parser = Parser {
            file: Self::default(),
            section: Section::Properties,
            is_in_cave: false,
            open_tags: BTreeMap::new(),
        };
        for (index, raw) in text.lines().enumerate() {
            let raw = raw.trim_end_matches('\r');
            // In a map, spaces are cells.
            let is_row = parser.section == Section::Map && !raw.trim_start().starts_with('[');
            let line = Line {
                number: index + 1,
                text: if is_row { raw } else { raw.trim() },
            };
            if line.text.is_empty() || (!is_row && line.text.starts_with(';')) {
                continue;
            }
            if line.text.starts_with('[') {
                parser.read_tag(line)?;
            } else {
                parser.add(line);
            }
        }
        let Some(last) = parser.file.caves.last_mut() else {
            let message =
                "there is no `[cave]` in this text; `boulders` reads caves in the BDCFF format";
            return Err(Error::new(message).at(1, 1));
        };
        last.is_cut_short = parser.is_in_cave;
        Ok(parser.file)
    }

    /// Whether it is in the format's first version, whose intermissions are smaller than they say.
    pub(super) fn is_old_version(&self) -> bool {
        last_with_key(&self.properties, "Version").is_none_or(|line| line.value() == "0.32")
    }
}
