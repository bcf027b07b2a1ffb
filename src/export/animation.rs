//! Which moments of the runs become frames.

use std::ops::Range;

use super::Options;
use super::frame::Frame;
use super::layout::Layout;
use super::playback::Playback;
use crate::model::Error;
use crate::run::Run;
use crate::scene::{Effect, Mark};
use crate::search::Progress;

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
        let playbacks: Vec<Playback> = runs.iter().map(Playback::new).collect();
        let mut animation = Self {
            layout: Layout::new(&playbacks, options),
            playbacks,
            ticks,
            options,
            progress,
        };
        for tick in animation.sample_ticks() {
            animation.seek(tick)?;
            animation.layout.make_room_for(&animation.playbacks);
        }
        animation.layout.check()?;
        animation.check_steps()?;
        Ok(animation)
    }

    fn check_steps(&self) -> Result<(), Error> {
        let Some(asked) = &self.options.steps else {
            return Ok(());
        };
        let tick = self.ticks.start;
        match self.longest_search() {
            (0, _) => Err(Error::new(format!(
                "no search at tick {tick} can be shown step by step; choose another tick or agent"
            ))),
            (steps, _) if asked.end > steps => Err(Error::new(format!(
                "the search at tick {tick} has {steps} steps; choose steps within 0..{steps}"
            ))),
            _ => Ok(()),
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

    fn frame(&mut self, time: f64, step: u32) -> Frame {
        self.layout.frame(&mut self.playbacks, time, step)
    }

    fn frame_at_rest(&mut self, tick: usize) -> Result<Frame, Error> {
        self.seek(tick)?;
        Ok(self.frame(tick as f64, Mark::LAST_STEP))
    }

    /// The first tick, at rest, and at the first of any steps asked for.
    pub fn still(&mut self) -> Result<Frame, Error> {
        self.seek(self.ticks.start)?;
        let steps = self.options.steps.as_ref();
        let step = steps.map_or(Mark::LAST_STEP, |steps| steps.start);
        Ok(self.frame(self.ticks.start as f64, step))
    }

    /// Shows `look` a few frames from all over the animation.
    pub fn sample(&mut self, mut look: impl FnMut(&Frame)) -> Result<(), Error> {
        for tick in self.sample_ticks() {
            look(&self.frame_at_rest(tick)?);
            // A search under way has colours that a finished one lacks.
            let (steps, _) = self.longest_search();
            if steps > 0 {
                look(&self.frame(tick as f64, steps / 2));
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
            return show(&self.frame(start, steps.end - 1), hold);
        }
        let mut times = (0_u32..)
            .map(|frame| start + f64::from(frame) * pace / frames_a_second)
            .peekable();
        for tick in self.ticks.clone() {
            let is_in_tick = |time: &f64| *time < tick as f64 + 1.0;
            if times.peek().is_some_and(is_in_tick) {
                self.seek(tick)?;
                let (steps, _) = self.longest_search();
                self.replay_search(tick, 0..steps, frames_a_second, &mut show)?;
                for playback in &mut self.playbacks {
                    playback.start_moving();
                }
            }
            while let Some(time) = times.next_if(is_in_tick) {
                show(&self.frame(time, Mark::LAST_STEP), 1)?;
            }
            self.progress.report((tick + 1 - self.ticks.start) as u64);
        }
        self.seek(self.ticks.end)?;
        let effects_end = self.ticks.end as f64 + f64::from(Effect::LONGEST) * pace;

        let mut shown = 0;
        let effect_times = times.take_while(|time| *time < effects_end);
        for time in effect_times.take(hold as usize - 1) {
            show(&self.frame(time, Mark::LAST_STEP), 1)?;
            shown += 1;
        }
        show(&self.frame(effects_end, Mark::LAST_STEP), hold - shown)
    }

    /// The steps of the longest search that can be replayed at this tick, and how many are shown a
    /// second.
    fn longest_search(&self) -> (u32, f32) {
        let longest = self
            .playbacks
            .iter()
            .map(|playback| &playback.trace)
            .max_by_key(|trace| trace.steps.len());
        longest.map_or((0, 1.0), |trace| {
            (trace.steps.len() as u32, trace.steps_per_second())
        })
    }

    /// Steps through the searches that can be replayed node by node, before their move is made.
    fn replay_search(
        &mut self,
        tick: usize,
        steps: Range<u32>,
        frames_a_second: f64,
        show: &mut impl FnMut(&Frame, u32) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (_, rate) = self.longest_search();
        let frames_before =
            |step: u32| (f64::from(step) * frames_a_second / f64::from(rate)).ceil() as u32;
        for step in steps {
            let frames = frames_before(step + 1) - frames_before(step);
            if frames > 0 {
                show(&self.frame(tick as f64, step), frames)?;
            }
        }
        Ok(())
    }
}
