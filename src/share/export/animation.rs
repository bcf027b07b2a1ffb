//! Which moments of the runs become frames.

use std::ops::Range;
use std::sync::Arc;

use super::Options;
use super::frame::Frame;
use super::layout::Layout;
use super::playback::Playback;
use crate::model::Error;
use crate::run::Run;
use crate::scene::Effect;
use crate::search::Progress;
use crate::search::record::Record;

/// How many ticks are looked at beforehand, for the legend's size and a GIF's palette.
const SAMPLES: usize = 12;

pub struct Animation<'a> {
    playbacks: Vec<Playback>,
    ticks: Range<usize>,
    layout: Layout<'a>,
    options: &'a Options,
    progress: &'a Progress,
}

impl<'a> Animation<'a> {
    pub fn new(
        runs: &[Run],
        ticks: Range<usize>,
        options: &'a Options,
        progress: &'a Progress,
    ) -> Result<Self, Error> {
        let playbacks: Vec<Playback> = runs.iter().map(|run| Playback::new(run, runs)).collect();
        let mut animation = Self {
            layout: Layout::new(&playbacks, options),
            playbacks,
            ticks,
            options,
            progress,
        };
        for tick in animation.sample_ticks() {
            animation.seek(tick)?;
            for step in animation.sample_steps() {
                animation.show_step(step);
                let goes_on = !animation.ticks.is_empty();
                animation
                    .layout
                    .make_room_for(&animation.playbacks, goes_on);
            }
        }
        animation.check_steps()?;
        animation.layout.check()?;
        Ok(animation)
    }

    fn check_steps(&self) -> Result<(), Error> {
        let Some(asked) = &self.options.steps else {
            return Ok(());
        };
        let tick = self.ticks.start;
        match self.longest_search().map(|record| record.last_step()) {
            None => Err(Error::new(format!(
                "no search at tick {tick} can be shown step by step; choose another tick or agent"
            ))),
            Some(last) if asked.end > last + 1 => Err(Error::new(format!(
                "the search at tick {tick} has {last} steps; choose steps within 0..{}",
                last + 1
            ))),
            Some(_) => Ok(()),
        }
    }

    /// The steps of the present tick's search that are shown before its move.
    fn steps_to_show(&self) -> Range<u32> {
        if let Some(asked) = &self.options.steps {
            return asked.clone();
        }
        let is_played = !self.ticks.is_empty() && self.options.overlays.is_some();
        let replayed = self
            .longest_search()
            .filter(|record| is_played && record.style.is_replayed);
        0..replayed.map_or(0, |record| record.last_step())
    }

    /// A few of the steps shown at the present tick, where `None` is the search's result.
    fn sample_steps(&self) -> Vec<Option<u32>> {
        let steps = self.steps_to_show();
        let stride = steps.len().div_ceil(SAMPLES).max(1);
        let result = self.options.steps.is_none().then_some(None);
        // Some overlays appear only in the last step.
        let sampled = steps.clone().step_by(stride).chain(steps.max());
        sampled.map(Some).chain(result).collect()
    }

    fn show_step(&mut self, step: Option<u32>) {
        for playback in &mut self.playbacks {
            playback.show_step(step, self.options);
        }
    }

    fn sample_ticks(&self) -> Vec<usize> {
        let mut ticks: Vec<usize> = (0..=SAMPLES)
            .map(|index| self.ticks.start + self.ticks.len() * index / SAMPLES)
            .collect();
        ticks.dedup();
        ticks
    }

    fn seek(&mut self, tick: usize) -> Result<(), Error> {
        for playback in &mut self.playbacks {
            playback.seek(tick, self.options, self.progress);
        }
        self.unless_cancelled()
    }

    pub fn unless_cancelled(&self) -> Result<(), Error> {
        if self.progress.is_cancelled() {
            Err(Error::new("the export was cancelled"))
        } else {
            Ok(())
        }
    }

    fn frame(&mut self, time: f64) -> Frame {
        self.layout.frame(&mut self.playbacks, time)
    }

    /// The first tick, at rest, and at the first of any steps asked for.
    pub fn still(&mut self) -> Frame {
        self.show_step(self.options.steps.as_ref().map(|steps| steps.start));
        self.frame(self.ticks.start as f64)
    }

    /// Calls `look` with a few frames from across the animation.
    pub fn sample(&mut self, mut look: impl FnMut(&Frame)) -> Result<(), Error> {
        for tick in self.sample_ticks() {
            self.seek(tick)?;
            // A search under way has colours that a finished one lacks.
            let steps = self.steps_to_show();
            let middle = (!steps.is_empty()).then(|| steps.start.midpoint(steps.end));
            for step in [middle, None] {
                self.show_step(step);
                look(&self.frame(tick as f64));
            }
        }
        Ok(())
    }

    /// Gives `show` each frame in turn, with the number of frames that it lasts.
    pub fn play(
        &mut self,
        frame_rate: u16,
        mut show: impl FnMut(&Frame, u32) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let frames_a_second = f64::from(frame_rate) / f64::from(self.options.speed);
        let pace = f64::from(self.playbacks[0].run.setup().game.look.pace);
        let start = self.ticks.start as f64;
        let hold = ((self.options.hold * f32::from(frame_rate)) as u32).max(1);
        if let Some(steps) = self.options.steps.clone() {
            self.seek(self.ticks.start)?;
            self.replay_search(self.ticks.start, steps.clone(), frames_a_second, &mut show)?;
            self.show_step(Some(steps.end.saturating_sub(1)));
            return show(&self.frame(start), hold);
        }
        let mut times = (0_u32..)
            .map(|frame| start + f64::from(frame) * pace / frames_a_second)
            .peekable();
        for tick in self.ticks.clone() {
            let is_in_tick = |time: &f64| *time < tick as f64 + 1.0;
            if times.peek().is_some_and(is_in_tick) {
                self.seek(tick)?;
                self.replay_search(tick, self.steps_to_show(), frames_a_second, &mut show)?;
                for playback in &mut self.playbacks {
                    playback.start_moving();
                }
            }
            while let Some(time) = times.next_if(is_in_tick) {
                show(&self.frame(time), 1)?;
            }
            self.progress.report((tick + 1 - self.ticks.start) as u64);
        }
        self.seek(self.ticks.end)?;
        let effects_end = self.ticks.end as f64 + f64::from(Effect::LONGEST) * pace;

        let mut shown = 0;
        let effect_times = times.take_while(|time| *time < effects_end);
        for time in effect_times.take(hold as usize - 1) {
            show(&self.frame(time), 1)?;
            shown += 1;
        }
        show(&self.frame(effects_end), hold - shown)
    }

    fn longest_search(&self) -> Option<Arc<Record>> {
        let records = self
            .playbacks
            .iter()
            .filter_map(|playback| playback.trace.search.clone());
        records.max_by_key(|record| record.last_step())
    }

    /// Goes through these steps of the searches, before their move is made.
    fn replay_search(
        &mut self,
        tick: usize,
        steps: Range<u32>,
        frames_a_second: f64,
        show: &mut impl FnMut(&Frame, u32) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if steps.is_empty() {
            return Ok(());
        }
        let rate = Record::steps_per_second(steps.len() as u32);
        let frames_before =
            |step: u32| (f64::from(step) * frames_a_second / f64::from(rate)).ceil() as u32;
        for step in steps {
            let frames = frames_before(step + 1) - frames_before(step);
            if frames > 0 {
                self.show_step(Some(step));
                show(&self.frame(tick as f64), frames)?;
            }
        }
        self.show_step(None);
        Ok(())
    }
}
