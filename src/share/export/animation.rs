//! A clip's frames, one after another. Time is the film's own, so a slow agent drops none.

use std::ops::Range;

use itertools::Itertools;

use super::film::{Clip, Shot};
use super::frame::Frame;
use super::layout::Layout;
use super::playback::Playback;
use crate::model::Error;
use crate::search::Progress;
use crate::search::record::Record;

/// About how many moments of a clip are looked at beforehand, for the legend and a GIF's palette.
const SAMPLES: usize = 12;

pub struct Animation {
    clip: Clip,
    /// The index of the shot being played.
    shot: usize,
    stage: Stage,
    /// The time of the next frame, in seconds since the stage began.
    elapsed: f64,
    playbacks: Vec<Playback>,
    /// One for each panel that the shots have.
    layouts: Vec<Layout>,
    progress: Progress,
}

/// A part of a shot.
#[derive(Clone)]
enum Stage {
    /// Takes no time.
    Start,
    /// Goes through these steps of the search at this tick.
    Search(usize, Range<u32>),
    /// The pieces move from this tick to the next.
    Move(usize),
    Hold,
}

impl Animation {
    pub fn new(clip: Clip, progress: &Progress) -> Result<Self, Error> {
        let first = &clip.shots[0].runs;
        let playbacks = (0..first.len())
            .map(|side| Playback::new(first, side))
            .collect_vec();
        let with_own_panel = clip
            .shots
            .iter()
            .unique_by(|shot| shot.options.panel.map(|panel| panel as u8));
        let layouts = with_own_panel.map(|shot| Layout::new(&playbacks, &shot.options));
        let mut animation = Self {
            layouts: layouts.collect(),
            clip,
            shot: 0,
            stage: Stage::Start,
            elapsed: 0.0,
            playbacks,
            progress: progress.part(),
        };
        animation.sample(1, |animation| {
            let shot = &animation.clip.shots[animation.shot];
            let goes_on = !shot.ticks.is_empty() || animation.clip.shots.len() > 1;
            for layout in &mut animation.layouts {
                layout.make_room_for(&animation.playbacks, &shot.options, goes_on);
            }
        })?;
        animation.layouts.iter().try_for_each(Layout::check)?;
        Ok(animation)
    }

    /// It ends within the clip.
    pub fn fade(&self) -> f32 {
        let seconds: f64 = self.clip.shots.iter().map(Shot::seconds).sum();
        self.clip.fade.min(seconds as f32 * 0.9)
    }

    pub fn shot(&self) -> &Shot {
        &self.clip.shots[self.shot]
    }

    /// The share of the clip that has been played, by the measure of [`Shot::seconds`].
    pub fn seconds_played(&self) -> f64 {
        let earlier: f64 = self.clip.shots[..self.shot].iter().map(Shot::seconds).sum();
        let shot = self.shot();
        let ticks_until = |tick: usize| (tick - shot.ticks.start) as f64 / shot.pace();
        earlier
            + match self.stage {
                Stage::Start => 0.0,
                Stage::Search(..) if shot.options.steps.is_some() => self.elapsed,
                Stage::Search(tick, _) | Stage::Move(tick) => ticks_until(tick),
                Stage::Hold => shot.seconds() - f64::from(shot.options.hold) + self.elapsed,
            }
    }

    /// Gives `look` a few frames from across the clip.
    pub fn sample_frames(&mut self, mut look: impl FnMut(&Frame)) -> Result<(), Error> {
        let mut seen = 0;
        self.sample(self.clip.shots.len().div_ceil(SAMPLES), |animation| {
            // A search's steps look much alike.
            seen += 1;
            if seen % 3 == 1 {
                look(&animation.frame(0.0, 0.0));
            }
        })
    }

    /// Calls `visit` at a few ticks and steps of every `stride`th shot, and then goes back to the
    /// start.
    fn sample(&mut self, stride: usize, mut visit: impl FnMut(&mut Self)) -> Result<(), Error> {
        let count = SAMPLES.div_ceil(self.clip.shots.len());
        for index in (0..self.clip.shots.len()).step_by(stride) {
            self.begin_shot(index);
            let ticks = self.shot().ticks.clone();
            let sampled = (0..=count).map(|part| ticks.start + ticks.len() * part / count);
            for tick in sampled.dedup() {
                self.seek(tick)?;
                let steps = self.steps_to_show()?;
                // Some overlays appear only in the last step.
                let sampled = steps.clone().step_by(steps.len().div_ceil(count).max(1));
                let result = self.shot().options.steps.is_none().then_some(None);
                for step in result
                    .into_iter()
                    .chain(sampled.chain(steps.max()).map(Some))
                {
                    self.show_step(step);
                    visit(self);
                }
            }
        }
        self.begin_shot(0);
        self.playbacks.iter_mut().for_each(Playback::forget_motion);
        Ok(())
    }

    /// The first tick, at rest, and at the first of any steps asked for.
    pub fn still(&mut self) -> Result<Frame, Error> {
        self.seek(self.shot().ticks.start)?;
        self.show_step(self.shot().options.steps.as_ref().map(|steps| steps.start));
        self.playbacks.iter_mut().for_each(Playback::forget_motion);
        Ok(self.frame(0.0, 0.0))
    }

    /// The next frame, which lasts `seconds`, or `None` at the end of the clip.
    pub fn next_frame(&mut self, seconds: f64) -> Result<Option<Frame>, Error> {
        self.check_cancelled()?;
        // Rounding errors must not add a frame to a stage that lasts a whole number of them.
        const TOLERANCE: f64 = 1e-6;
        while self.elapsed + TOLERANCE >= self.stage_seconds() {
            self.elapsed -= self.stage_seconds();
            if !self.next_stage()? {
                return Ok(None);
            }
        }
        let share = (self.elapsed / self.stage_seconds()).max(0.0);
        let mut fraction = 0.0;
        match self.stage.clone() {
            Stage::Search(_, steps) => {
                self.show_step(Some(steps.start + (share * steps.len() as f64) as u32));
            }
            Stage::Move(_) => fraction = share as f32,
            Stage::Start | Stage::Hold => {}
        }
        let frame = self.frame(fraction, seconds as f32);
        self.elapsed += seconds;
        Ok(Some(frame))
    }

    /// The ticks played in a second now. Runs side by side keep the pace of the first.
    fn pace(&self) -> f64 {
        // A title card has no run.
        let usual = self
            .playbacks
            .first()
            .map_or(1.0, |first| first.position.pace());
        f64::from(usual) * f64::from(self.shot().options.speed)
    }

    fn stage_seconds(&self) -> f64 {
        match &self.stage {
            Stage::Start => 0.0,
            Stage::Search(_, steps) => self.shot().search_seconds(steps),
            Stage::Move(_) => self.pace().recip(),
            Stage::Hold => self.shot().options.hold.into(),
        }
    }

    /// Returns whether there is one.
    fn next_stage(&mut self) -> Result<bool, Error> {
        let (ticks, steps) = (self.shot().ticks.clone(), self.shot().options.steps.clone());
        self.stage = match (self.stage.clone(), steps) {
            (Stage::Hold, _) if self.shot + 1 == self.clip.shots.len() => return Ok(false),
            (Stage::Hold, _) => {
                self.begin_shot(self.shot + 1);
                Stage::Start
            }
            (Stage::Start, Some(steps)) if steps.len() > 1 => {
                self.seek(ticks.start)?;
                Stage::Search(ticks.start, steps)
            }
            (_, Some(steps)) => {
                self.seek(ticks.start)?;
                self.show_step(steps.max());
                Stage::Hold
            }
            (Stage::Start, None) => self.arrive_at(ticks.start)?,
            (Stage::Move(tick), None) => self.arrive_at(tick + 1)?,
            (Stage::Search(tick, _), None) => self.start_moving(tick),
        };
        Ok(true)
    }

    fn arrive_at(&mut self, tick: usize) -> Result<Stage, Error> {
        let end = self.shot().ticks.end;
        // A tick that no frame falls in costs no search. The last has effects that outlast it.
        if self.elapsed * self.pace() >= 1.0 && tick + 1 < end {
            return Ok(Stage::Move(tick));
        }
        self.seek(tick)?;
        if tick == end {
            return Ok(Stage::Hold);
        }
        let steps = self.steps_to_show()?;
        Ok(if steps.is_empty() {
            self.start_moving(tick)
        } else {
            Stage::Search(tick, steps)
        })
    }

    fn start_moving(&mut self, tick: usize) -> Stage {
        self.show_step(None);
        let ticks_gone = (self.elapsed * self.pace()) as f32;
        for playback in &mut self.playbacks {
            playback.start_moving(ticks_gone);
        }
        Stage::Move(tick)
    }

    fn begin_shot(&mut self, index: usize) {
        self.shot = index;
        if self.clip.shots.len() > 1 {
            for playback in &mut self.playbacks {
                playback.use_runs(&self.clip.shots[index].runs);
            }
        }
    }

    /// The steps of the present tick's search that are shown before its move.
    fn steps_to_show(&self) -> Result<Range<u32>, Error> {
        let Shot { ticks, options, .. } = self.shot();
        let records = self
            .playbacks
            .iter()
            .filter_map(|playback| playback.trace.search.as_deref());
        let Some(asked) = options.steps.clone() else {
            let is_played = !ticks.is_empty() && options.overlays.is_some();
            let replayed = Record::steps_to_replay(records);
            let replayed = replayed.filter(|_| is_played && options.replays_searches);
            return Ok(0..replayed.unwrap_or(0));
        };
        let tick = ticks.start;
        match records.map(Record::last_step).max() {
            None => Err(Error::new(format!(
                "no search at tick {tick} can be shown step by step; choose another tick or agent"
            ))),
            Some(last) if asked.end > last + 1 => Err(Error::new(format!(
                "the search at tick {tick} has {last} steps; choose steps within 0..{}",
                last + 1
            ))),
            Some(_) => Ok(asked),
        }
    }

    fn show_step(&mut self, step: Option<u32>) {
        for playback in &mut self.playbacks {
            playback.show_step(step, &self.clip.shots[self.shot].options);
        }
    }

    fn seek(&mut self, tick: usize) -> Result<(), Error> {
        for playback in &mut self.playbacks {
            playback.seek(tick, &self.clip.shots[self.shot].options, &self.progress);
        }
        self.check_cancelled()
    }

    fn check_cancelled(&self) -> Result<(), Error> {
        if self.progress.is_cancelled() {
            Err(Error::new("the export was cancelled"))
        } else {
            Ok(())
        }
    }

    /// The frame `fraction` of the way through the tick. Effects and cameras then go on by `seconds`.
    fn frame(&mut self, fraction: f32, seconds: f32) -> Frame {
        let options = &self.clip.shots[self.shot].options;
        let layout = self
            .layouts
            .iter()
            .find(|layout| layout.panel() == options.panel);
        let layout = layout.expect("each shot's panel has a layout");
        let frame = layout.frame(&mut self.playbacks, options, fraction, seconds);
        for playback in &mut self.playbacks {
            playback.age(seconds, options.speed);
        }
        frame
    }
}
