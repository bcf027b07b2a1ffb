//! BDCFF as the simulator sees it: a file's caves, and its replays as runs' letters.

use super::Boulders;
use super::bdcff::{CaveFile, Recording};
use super::rules::Options;
use crate::model::{Error, Extract, Extractor, Game, Level, LevelFormat, Part, Replay, Rules};
use crate::params::Settings;

impl LevelFormat for Boulders {
    const EXTENSION: &'static str = "bd";
    const COMMENT: &'static str = ";";

    fn recognises(text: &str) -> bool {
        let mut tags = text.lines().map(str::trim);
        tags.any(|tag| tag.eq_ignore_ascii_case("[BDCFF]") || tag.eq_ignore_ascii_case("[/cave]"))
    }

    fn parts(text: &str, rules: &Settings) -> Result<Vec<Part>, Error> {
        Ok(CaveFile::parse(text)?.parts(Options::read(rules).difficulty))
    }

    fn extractor(text: &str) -> Option<Extractor<'_>> {
        let file = CaveFile::parse(text).ok()?;
        Some(Box::new(move |rules, seed| {
            let Options { cave, difficulty } = Options::read(rules);
            let loaded = file.load(cave, difficulty, &mut Self::game_dice(seed))?;
            Ok(Extract {
                level: Level::new("", &file.only(cave)).with_rule("cave", 1),
                warnings: loaded.warnings,
            })
        }))
    }

    fn read_replay(text: &str, number: usize) -> Result<Replay, Error> {
        let recording = CaveFile::parse(text)?.recording(number)?;
        let rules = [
            ("cave", recording.cave),
            ("difficulty", recording.difficulty),
        ];
        Ok(Replay {
            rules: Vec::from(rules.map(|(name, value)| (name.to_owned(), value.to_string()))),
            actions: recording.moves.into_iter().map(Self::letter).collect(),
            ..recording.replay
        })
    }

    fn write_replay(text: &str, rules: &Settings, replay: &Replay) -> Result<String, Error> {
        let Options { cave, difficulty } = Options::read(rules);
        CaveFile::parse(text)?.with_replay(&Recording {
            cave,
            difficulty,
            moves: replay.actions.chars().filter_map(Self::action).collect(),
            replay: replay.clone(),
        })
    }
}
