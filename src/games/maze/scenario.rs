//! Moving AI's scenario files.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::model::text::excerpt;
use crate::model::text::table::{fields, offset_in};
use crate::model::{Cell, Error};

/// A line of a `.scen` file.
pub(super) struct Scenario<'a> {
    /// The map's file, as the line names it.
    pub map: &'a str,
    pub size: (usize, usize),
    pub start: Cell,
    pub goal: Cell,
}

impl<'a> Scenario<'a> {
    /// Whether `line` is the one that opens a scenario file.
    pub fn is_header(line: &str) -> bool {
        let first = fields(line).next();
        first.is_some_and(|word| word.eq_ignore_ascii_case("version"))
    }

    /// Reads a bucket, a map, its width and height, the start, the goal, and perhaps a length,
    /// which is ignored.
    pub fn parse(line: &'a str) -> Result<Self, Error> {
        Self::read(line).ok_or_else(|| {
            Error::new(
                "a scenario is a bucket, a map's file, its width and height, the start's x and y, \
                 the goal's x and y, and a length",
            )
        })
    }

    fn read(line: &'a str) -> Option<Self> {
        let fields = fields(line).collect_vec();
        // A file's name may have spaces in it.
        let numbers = (2..fields.len()).find(|&at| fields[at].parse::<u32>().is_ok())?;
        let name_end = offset_in(line, fields[numbers - 1]) + fields[numbers - 1].len();
        let number = |place: usize| fields.get(numbers + place)?.parse::<u16>().ok();
        let cell = |place| Some(Cell::new(number(place)?.into(), number(place + 1)?.into()));
        Some(Self {
            map: &line[offset_in(line, fields[1])..name_end],
            size: (number(0)?.into(), number(1)?.into()),
            start: cell(2)?,
            goal: cell(4)?,
        })
    }

    /// Scenarios often name their map with the folders that it had on their author's machine.
    pub fn find_map(&self, scenario_file: &Path) -> Result<PathBuf, Error> {
        let file_name = self.map.rsplit(['/', '\\']).next().unwrap_or(self.map);
        let folder = scenario_file.parent().unwrap_or(Path::new(""));
        let places = [folder.join(self.map), folder.join(file_name)];
        let found = places.into_iter().find(|path| path.is_file());
        let name = excerpt(file_name);
        let message = format!("cannot find the map `{name}`; put it beside this file");
        found.ok_or_else(|| Error::new(message))
    }
}
