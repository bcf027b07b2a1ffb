//! What a film shows, before any of it is laid out or painted.

use std::ops::Range;

use super::{Format, Options};
use crate::model::Error;
use crate::run::Run;
use crate::search::record::Record;

/// Past this a film is almost surely a mistake, such as a very slow speed.
const MOST_HOURS: f64 = 12.0;

/// Clips of one size and theme, one after another. A still is the first frame of a film.
pub struct Film {
    pub(super) clips: Vec<Clip>,
    pub format: Format,
    pub frame_rate: u16,
}

/// Shots that share a title, a layout and a camera.
pub struct Clip {
    /// There is at least one.
    pub shots: Vec<Shot>,
    /// The seconds over which the clip before dissolves into this one.
    pub fade: f32,
}

/// Runs side by side, which play some ticks or some steps of a search, and then stand still. With
/// no runs it is a title card.
#[derive(Clone)]
pub struct Shot {
    pub runs: Vec<Run>,
    /// The ticks that are played. If it is empty, the runs stand at its start.
    pub ticks: Range<usize>,
    pub options: Options,
}

impl Film {
    pub fn new(mut clips: Vec<Clip>, format: Format) -> Result<Self, Error> {
        let options = &clips[0].shots[0].options;
        let frame_rate = format.frame_rate(options.frame_rate);
        for shot in clips.iter().flat_map(|clip| &clip.shots) {
            shot.options.check()?;
        }
        for last in clips.iter_mut().filter_map(|clip| clip.shots.last_mut()) {
            // Otherwise the position that the clip ends in might be in no frame.
            last.options.hold = last.options.hold.max(1.0 / f32::from(frame_rate));
        }
        let film = Self {
            clips,
            format,
            frame_rate,
        };
        if film.seconds() > MOST_HOURS * 3600.0 {
            return Err(Error::new(format!(
                "the film would last over {MOST_HOURS} hours; choose fewer ticks or a higher speed"
            )));
        }
        Ok(film)
    }

    /// A film of one shot.
    pub fn of_runs(runs: &[Run], format: Format, options: &Options) -> Result<Self, Error> {
        let mut options = options.clone();
        if format.is_still() {
            options.camera = options.camera.for_still();
        }
        let shots = vec![Shot {
            runs: runs.to_vec(),
            ticks: options.ticks_to_play(runs, format)?,
            options,
        }];
        Self::new(vec![Clip { shots, fade: 0.0 }], format)
    }

    /// Its length, less any searches that its ticks turn out to replay.
    pub(super) fn seconds(&self) -> f64 {
        let shots = self.clips.iter().flat_map(|clip| &clip.shots);
        shots.map(Shot::seconds).sum()
    }
}

impl Shot {
    /// The ticks played in a second, at the start of the run.
    pub(super) fn pace(&self) -> f64 {
        let usual = self
            .runs
            .first()
            .map_or(1.0, |run| run.setup().start.pace());
        f64::from(usual) * f64::from(self.options.speed)
    }

    /// How long it takes to go through this many steps of a search.
    pub(super) fn search_seconds(&self, steps: &Range<u32>) -> f64 {
        let rate = Record::steps_per_second(steps.len() as u32) * self.options.speed;
        steps.len() as f64 / f64::from(rate)
    }

    /// As [`Film::seconds`].
    pub fn seconds(&self) -> f64 {
        let steps = self.options.steps.as_ref().filter(|steps| steps.len() > 1);
        self.ticks.len() as f64 / self.pace()
            + steps.map_or(0.0, |steps| self.search_seconds(steps))
            + f64::from(self.options.hold)
    }
}
