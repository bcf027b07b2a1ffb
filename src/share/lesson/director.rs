//! Carries out a scene's cues, and notes each stretch of time as a shot.

use super::cue::Cue;
use super::scene::Scene;
use crate::model::{Cell, Error};
use crate::run::Run;
use crate::search::Progress;
use crate::search::record::Record;
use crate::search::views::Exercise;
use crate::share::export::{Clip, Options, Shot, limited_speed};
use crate::share::link::Destination;

struct Director<'a> {
    runs: Vec<Run>,
    tick: usize,
    /// The step of the tick's search that is shown, if any is.
    step: Option<u32>,
    /// How the next shot looks.
    options: Options,
    scene: &'a Scene,
    shots: Vec<Shot>,
    progress: Progress,
}

impl Scene {
    /// One clip. A practice question and its solution are two more, or the only two if nothing is played.
    pub(super) fn clips(
        &self,
        start: Destination,
        style: &Options,
        progress: &Progress,
    ) -> Result<Vec<Clip>, Error> {
        const SECONDS_TO_THINK: f32 = 8.0;
        let shots = self.shots(start, style, progress)?;
        shots.iter().try_for_each(|shot| shot.options.check())?;
        let clip = |shots, fade| Clip { shots, fade };
        let last = shots.last().expect("a scene ends with a rest");
        let search = |run: &Run| run.clone().search_at(last.ticks.end, &progress.part());
        let Some((topic, record)) = self
            .practice
            .and_then(|topic| Some((topic, last.runs.iter().find_map(search)?)))
        else {
            return Ok(vec![clip(shots, self.fade)]);
        };
        let step = last.options.steps.as_ref().map_or(0, |steps| steps.start);
        let sheets = last
            .options
            .sheets(&record, &Exercise::find(&record, topic, step)?);
        let [question, solution] = sheets.map(|options| Shot {
            options: Options {
                hold: SECONDS_TO_THINK,
                subtitle: String::new(),
                ..options
            },
            ..last.clone()
        });
        let is_played = self.play_to.is_some() || self.script.iter().any(Cue::takes_time);
        let sheets = [vec![question], vec![solution]];
        let parts = is_played.then_some(shots).into_iter().chain(sheets);
        Ok(parts
            .zip([self.fade, 0.0, 0.0])
            .map(|(shots, fade)| clip(shots, fade))
            .collect())
    }

    /// The scene as it plays by itself, in the size and the theme of `style`. The agents play here,
    /// however long that takes. The last shot stands still.
    fn shots(
        &self,
        start: Destination,
        style: &Options,
        progress: &Progress,
    ) -> Result<Vec<Shot>, Error> {
        let mut director = Director {
            runs: start.runs,
            tick: 0,
            step: None,
            options: Options {
                title: self.title.clone(),
                text: self.text.clone(),
                panel: self.panel,
                overlays: Some(self.overlays.clone()),
                camera: self.framing(),
                speed: self.speed,
                replays_searches: self.play_to.is_some(),
                ..style.clone()
            },
            scene: self,
            shots: Vec::new(),
            progress: progress.part(),
        };
        director.follow(&Cue::Seek(start.tick.unwrap_or(0)))?;
        if let Some(step) = start.step {
            director.follow(&Cue::Step(step))?;
        }
        for (number, cue) in (1..).zip(&self.script) {
            director
                .follow(cue)
                .map_err(|error| error.within(format!("cue {number}")))?;
        }
        director.finish()
    }

    /// How long its words take to read, at three words a second.
    fn reading_seconds(&self) -> f32 {
        let words = [&self.title, &self.text].map(|text| text.split_whitespace().count());
        (1.5 + (words[0] + words[1]) as f32 / 3.0).min(30.0)
    }
}

impl Director<'_> {
    fn finish(mut self) -> Result<Vec<Shot>, Error> {
        const SHORTEST_REST: f32 = 2.0;
        let is_scripted = !self.shots.is_empty();
        match self.scene.play_to {
            Some(tick) if tick > self.tick => self.follow(&Cue::Play(tick))?,
            Some(_) => self.follow(&Cue::Search(u32::MAX))?,
            None => {}
        }
        let played: f64 = self.shots.iter().map(Shot::seconds).sum();
        let mut last_cues = self
            .scene
            .script
            .iter()
            .rev()
            .take_while(|cue| !cue.takes_time());
        let rest = match is_scripted && self.scene.play_to.is_none() {
            true if last_cues.any(|cue| matches!(cue, Cue::Caption(_) | Cue::Point(..))) => {
                SHORTEST_REST
            }
            true => 0.0,
            false => (self.scene.reading_seconds() - played as f32).max(SHORTEST_REST),
        };
        if rest > 0.0 || !matches!(self.scene.script.last(), Some(Cue::Wait(_))) {
            self.follow(&Cue::Wait(rest))?;
        }
        Ok(self.shots)
    }

    fn follow(&mut self, cue: &Cue) -> Result<(), Error> {
        match *cue {
            Cue::Play(tick) if tick <= self.tick => {}
            Cue::Play(tick) => {
                let from = self.tick;
                self.go_to(tick)?;
                self.add_shot(from, self.options.clone(), 0.0);
            }
            Cue::Search(step) => self.go_through_search(step),
            Cue::Wait(seconds) => {
                let options = Options {
                    steps: self.step.map(|step| step..step + 1),
                    ..self.options.clone()
                };
                self.add_shot(self.tick, options, seconds);
            }
            Cue::Seek(tick) => self.go_to(tick)?,
            Cue::Step(step) => self.step = self.last_step().map(|last| step.min(last)),
            Cue::Speed(speed) => self.options.speed = limited_speed(speed * self.scene.speed),
            Cue::Set {
                ref values,
                side,
                seat,
            } => {
                let mut run = self.runs[side].branch(self.tick);
                run.seat(seat, run.player_at(seat, self.tick).with(values)?);
                self.runs[side] = run;
                self.keep_step();
            }
            Cue::Poke(poke) => {
                let poked = self.runs.iter().map(|run| run.poked_at(self.tick, poke));
                let poked = Vec::from_iter(poked);
                if poked.iter().all(Result::is_err) {
                    return poked.into_iter().try_for_each(|run| run.map(drop));
                }
                for (run, poked) in self.runs.iter_mut().zip(poked) {
                    *run = poked.unwrap_or_else(|_| run.clone());
                }
                self.keep_step();
            }
            Cue::Caption(ref text) => {
                self.options.subtitle.clone_from(text);
                self.options.pointer = None;
            }
            Cue::Point(x, y) => self.options.pointer = Some(Cell::new(x, y).into()),
            Cue::Follow | Cue::Zoom(_) | Cue::ZoomAt(..) => {
                self.options.camera = cue.framing().unwrap_or_default();
            }
            Cue::Panel(panel) => self.options.panel = panel,
            Cue::Overlays(ref switches) => self.options.overlays.clone_from(switches),
        }
        Ok(())
    }

    /// Goes to `tick`, or to the end of the longest run if that comes first.
    fn go_to(&mut self, tick: usize) -> Result<(), Error> {
        for run in &mut self.runs {
            run.play_to(tick, &self.progress);
        }
        if self.progress.is_cancelled() {
            return Err(Error::new("the export was cancelled"));
        }
        self.tick = tick.min(self.runs.iter().map(Run::len).max().unwrap_or(0));
        self.step = None;
        Ok(())
    }

    fn go_through_search(&mut self, to: u32) {
        let Some(last) = self.last_step() else { return };
        let steps = self.step.unwrap_or(0)..to.min(last) + 1;
        if steps.len() > 1 {
            // A part of a search goes at the pace of the whole, as it does in the window.
            let [whole, part] = [last, steps.len() as u32].map(Record::steps_per_second);
            let options = Options {
                steps: Some(steps),
                speed: limited_speed(self.options.speed * whole / part),
                ..self.options.clone()
            };
            self.add_shot(self.tick, options, 0.0);
        }
        self.step = Some(to.min(last));
    }

    /// After a change, the search may have fewer steps than before.
    fn keep_step(&mut self) {
        self.step = self.step.and_then(|step| Some(step.min(self.last_step()?)));
    }

    /// The last step of the longest search at this tick.
    fn last_step(&mut self) -> Option<u32> {
        let searches = self
            .runs
            .iter_mut()
            .filter_map(|run| run.search_at(self.tick, &self.progress));
        searches.map(|record| record.last_step()).max()
    }

    fn add_shot(&mut self, from: usize, options: Options, hold: f32) {
        self.shots.push(Shot {
            runs: self.runs.clone(),
            ticks: from..self.tick,
            options: Options { hold, ..options },
        });
    }
}
