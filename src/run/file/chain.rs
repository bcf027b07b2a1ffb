//! The running checksums that locate any edit of a run file.
//!
//! The text that is hashed is part of the format.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::format::{RunFile, StoredRemarks};
use crate::run::Position;

/// A running CRC-32 of the file's meaning. It catches accidents and casual edits, not forgery.
pub struct Chain {
    crc: crc32fast::Hasher,
    seatings_added: usize,
}

impl Chain {
    pub fn start(file: &RunFile) -> Self {
        let mut chain = Self {
            crc: crc32fast::Hasher::new(),
            seatings_added: 0,
        };
        chain.add(&format!(
            "{} {} {} {}",
            file.game, file.level, file.seed, file.max_ticks
        ));
        if file.version >= 2 {
            chain.add(&format!("version {}", file.version));
        }
        for (tick, pokes) in &file.pokes {
            chain.add(&format!("pokes {tick} {}", pokes.join(" ")));
        }
        for row in &file.map {
            chain.add(row.trim_end());
        }
        chain.add_settings(&file.rules);
        chain
    }

    fn add(&mut self, line: &str) {
        self.crc.update(line.as_bytes());
        self.crc.update(b"\n");
    }

    /// White space is left out, since editors change it within a formula of several lines.
    fn add_settings(&mut self, settings: &BTreeMap<String, String>) {
        for (name, value) in settings {
            self.add(&format!("{name}={}", value.split_whitespace().join("")));
        }
    }

    /// Editors change line ends and trailing spaces, so only the words count.
    fn add_words(&mut self, text: &str) {
        self.add(&text.split_whitespace().join(" "));
    }

    fn add_remarks(&mut self, StoredRemarks(remarks): &StoredRemarks) {
        for (action, value) in &remarks.values {
            self.add(&format!("value {action} {value}"));
        }
        for (layer, cells) in &remarks.paint {
            let cells = cells.iter().map(|(x, y)| format!("{x},{y}")).join(" ");
            self.add_words(&format!("paint {layer} {cells}"));
        }
        self.add_words(&format!("note {}", remarks.note));
        for (field, text) in [("search", &remarks.search.0), ("printed", &remarks.printed)] {
            if !text.is_empty() {
                self.add(field);
                text.lines().for_each(|line| self.add(line.trim_end()));
            }
        }
    }

    fn add_seatings(&mut self, file: &RunFile, up_to_tick: usize) {
        let later = file.players[self.seatings_added..].iter();
        for seating in later.take_while(|seating| seating.tick <= up_to_tick) {
            self.add(&format!(
                "{} {} {}",
                seating.tick, seating.seat, seating.agent
            ));
            self.add_settings(&seating.settings);
            self.seatings_added += 1;
        }
    }

    pub fn add_tick(&mut self, file: &RunFile, tick: usize, body: &str, after: &Position) {
        self.add_seatings(file, tick);
        if file.version >= 2
            && let Some(remarks) = file.remarks.get(&tick)
        {
            self.add_remarks(remarks);
        }
        self.add(&format!(
            "{body} {} {} {}",
            after.score(),
            after.remaining(),
            after.standing()
        ));
    }

    pub fn add_end(&mut self, file: &RunFile) {
        self.add_seatings(file, usize::MAX);
        let failure = file.failure.as_ref().map(|stored| &stored.0);
        self.add(failure.map_or("end", |failure| failure.verdict.name()));
        if file.version >= 2 {
            // Remarks at a tick past the end are in no tick's checksum.
            self.add(&format!("{} remarks", file.remarks.len()));
            if let Some(failure) = failure {
                self.add_words(&failure.detail);
                self.add_words(&failure.log);
            }
        }
    }

    pub fn checksum(&self) -> String {
        format!("{:08x}", self.crc.clone().finalize())
    }
}
