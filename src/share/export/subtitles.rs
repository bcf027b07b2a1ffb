//! A film's captions as a WebVTT file, for players and screen readers.

use std::ops::Range;
use std::path::Path;

use itertools::Itertools;

use super::signature::SOFTWARE;
use crate::model::files::{self, Kind, MIB};

pub const SUBTITLES: Kind = Kind {
    name: "a film's captions",
    recognises: is_ours,
};

/// Each text with its start and its end, in seconds.
#[derive(Default)]
pub struct Subtitles(Vec<(String, Range<f64>)>);

impl Subtitles {
    /// `seconds` follow those of the last call.
    pub fn add(&mut self, text: &str, seconds: Range<f64>) {
        match self.0.last_mut() {
            Some((last, shown)) if last == text => shown.end = seconds.end,
            _ => self.0.push((text.to_owned(), seconds)),
        }
    }

    pub fn to_web_vtt(&self) -> String {
        let cue = |(text, seconds): &(String, Range<f64>)| {
            // A blank line would end the cue, and WebVTT escapes its markup as HTML does.
            let text = text.split_whitespace().join(" ");
            let escaped = maud::html! { (text) }.into_string();
            let [start, end] = [seconds.start, seconds.end].map(timestamp);
            (!text.is_empty()).then(|| format!("\n{start} --> {end}\n{escaped}\n"))
        };
        let cues: String = self.0.iter().filter_map(cue).collect();
        format!("{}\n{cues}", heading(&cues))
    }
}

fn timestamp(seconds: f64) -> String {
    let milliseconds = (seconds * 1000.0).round() as u64;
    let [hours, minutes, seconds] = [3_600_000, 60_000, 1000].map(|unit| milliseconds / unit);
    format!(
        "{hours:02}:{:02}:{:02}.{:03}",
        minutes % 60,
        seconds % 60,
        milliseconds % 1000
    )
}

/// It has the checksum of the cues, so that a file which someone has corrected is theirs.
fn heading(cues: &str) -> String {
    format!(
        "WEBVTT - {SOFTWARE} {:08x}",
        crc32fast::hash(cues.as_bytes())
    )
}

fn is_ours(path: &Path) -> bool {
    let text = files::read_text(path, 16 * MIB).unwrap_or_default();
    text.split_once('\n')
        .is_some_and(|(first, cues)| first == heading(cues))
}
