//! An export as the command line and Python ask for it. Each field is a flag of `mazemind export`,
//! and a keyword of `Run.export`.

use std::ops::Range;
use std::path::Path;

use indexmap::IndexMap;
use serde::Deserialize;

use super::playback::Playback;
use super::{Format, Options, export, output, solution_path};
use crate::model::Error;
use crate::model::files::Gate;
use crate::model::text::{find_named, ranges};
use crate::run::{Comparison, OverlaySwitches, Run};
use crate::scene::{Framing, Point, Theme};
use crate::search::Progress;
use crate::search::views::{Exercise, Panel, Topic};

#[derive(clap::Args, Default, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The ticks to play, or the tick of a PNG or SVG [default: all, or the last]
    #[arg(long, value_name = "A..B", value_parser = ranges::one_or_range)]
    pub ticks: Option<Range<usize>>,
    /// The width in pixels [default: 780]
    #[arg(long, value_name = "PX")]
    width: Option<u32>,
    /// The width and the height in pixels, such as 1920x1080
    #[arg(long, value_name = "WxH", value_parser = ranges::size, conflicts_with = "width")]
    size: Option<(u32, u32)>,
    /// Frames a second [default: 30, or 25 for a GIF]
    #[arg(long, value_name = "N")]
    fps: Option<u16>,
    /// A heading above the picture
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Keep the avatar in view, close up
    #[arg(long)]
    follow: bool,
    /// Show the board X times as large as fits, following the avatar; 1 shows all of it
    #[arg(long, value_name = "X")]
    zoom: Option<f32>,
    /// Keep this cell in the middle, and do not follow
    #[arg(long, value_name = "X,Y", value_parser = ranges::point, requires = "zoom", conflicts_with = "follow")]
    centre: Option<(f32, f32)>,
    /// Write beside the board why the next move is made
    #[arg(long)]
    why: bool,
    /// Show beside the board the search's frontier or tree
    #[arg(long, conflicts_with = "why")]
    search: bool,
    /// Write a question on the search from --step on, and its solution to OUT-solution
    #[arg(long, value_name = "TOPIC", conflicts_with_all = ["steps", "why", "beside"])]
    exercise: Option<Topic>,
    /// Show this step of the search at one tick [default tick: 0]
    #[arg(long, value_name = "N", conflicts_with = "steps")]
    step: Option<u32>,
    /// Play these steps of the search at one tick, without B
    #[arg(long, value_name = "A..B", value_parser = ranges::range::<u32>)]
    steps: Option<Range<u32>>,
    /// A multiple of the game's normal pace [default: 1]
    #[arg(long, value_name = "X")]
    speed: Option<f32>,
    /// Draw the overlays and their legend
    #[arg(long)]
    overlay: bool,
    /// Draw the overlays, with this one switched on; the legend has their names
    #[arg(long, value_name = "NAME")]
    show: Vec<String>,
    /// Draw the overlays, without this one
    #[arg(long, value_name = "NAME")]
    hide: Vec<String>,
    /// Leave out the agent, its parameters and the figures
    #[arg(long)]
    no_caption: bool,
    /// Use a white background, for print
    #[arg(long)]
    light: bool,
    /// How long the last frame stays [default: 1.5]
    #[arg(long, value_name = "SECONDS")]
    hold: Option<f32>,
}

impl Request {
    /// Writes `runs`, side by side, in the format of the extension of `path`.
    pub fn write(
        &self,
        runs: &[Run],
        path: &Path,
        gate: &Gate,
        progress: &Progress,
    ) -> Result<(), Error> {
        Comparison::check_count(runs.len()).map_err(|error| error.within("this export"))?;
        if let Some(run) = runs.first()
            && run.setup().game.formats.of_path(path).is_some()
        {
            if runs.len() > 1 || *self != Self::default() {
                let message = "a replay holds the moves of one whole run; give a single run, and \
                    leave out the options for pictures";
                return Err(Error::new(message).within(path.display()));
            }
            return run.write_replay(path, gate);
        }
        let format = Format::of(path)?;
        let mut options = self.options()?;
        let ticks = options.ticks_to_play(runs, format)?;
        let out = output(path, gate)?;
        if !(self.show.is_empty() && self.hide.is_empty()) {
            options.overlays = Some(self.switches(runs, &options, progress)?);
        }
        let Some(topic) = self.exercise else {
            return export(runs, &out, &options, progress);
        };
        if runs.len() > 1 || !format.is_still() {
            return Err(Error::new(
                "an exercise is a still of one run; give a single run, and write a PNG or an SVG",
            ));
        }
        let solution_out = output(&solution_path(path), gate)?;
        let tick = ticks.start;
        let Some(record) = runs[0].clone().search_at(tick, &progress.part()) else {
            return Err(Error::new(format!(
                "tick {tick} has no search to ask about; choose another tick or agent"
            )));
        };
        let first_step = options.steps.as_ref().map_or(0, |steps| steps.start);
        let exercise = Exercise::find(&record, topic, first_step)?;
        let [question, solution] = options.sheets(&record, &exercise);
        export(runs, &out, &question, progress)?;
        export(runs, &solution_out, &solution, progress)
    }

    fn options(&self) -> Result<Options, Error> {
        let usual = Options::default();
        let one_step = self.step.or(self.exercise.map(|_| 0));
        let steps = self
            .steps
            .clone()
            .or(one_step.map(|step| step..step.saturating_add(1)));
        let camera = match (self.zoom, self.centre) {
            (Some(zoom), Some((x, y))) => Framing::Fixed(zoom, Point::new(x + 0.5, y + 0.5)),
            (Some(zoom), None) => Framing::Following(zoom),
            (None, Some(_)) => return Err(Error::new("a centre needs a zoom; give both")),
            (None, None) if self.follow => Framing::CloseUp,
            (None, None) => Framing::Automatic,
        };
        let options = Options {
            ticks: self.ticks.clone(),
            width: self
                .size
                .map(|(width, _)| width)
                .or(self.width)
                .unwrap_or(usual.width),
            height: self.size.map(|(_, height)| height),
            frame_rate: self.fps,
            title: self.title.clone().unwrap_or_default(),
            panel: self
                .search
                .then_some(Panel::Search)
                .or(self.why.then_some(Panel::Why)),
            camera,
            speed: self.speed.unwrap_or(usual.speed),
            steps,
            caption: !self.no_caption,
            theme: Theme::light_if(self.light),
            hold: self.hold.unwrap_or(usual.hold),
            ..usual
        };
        Ok(options.with_overlays(self.overlay, OverlaySwitches::default()))
    }

    /// Refuses a name that no overlay of the runs has, since a slip would otherwise go unnoticed.
    fn switches(
        &self,
        runs: &[Run],
        options: &Options,
        progress: &Progress,
    ) -> Result<OverlaySwitches, Error> {
        const MOST_TICKS_SEARCHED: usize = 100;
        let options = Options {
            overlays: Some(OverlaySwitches::default()),
            ..options.clone()
        };
        // Each overlay's own name, by its name in the legend.
        let mut known = IndexMap::new();
        let is_known = |known: &IndexMap<String, String>, name: &String| {
            known
                .keys()
                .any(|label| label.eq_ignore_ascii_case(&name.trim().replace('_', " ")))
        };
        for side in 0..runs.len() {
            let mut playback = Playback::new(runs, side);
            let (first, length) = (
                self.ticks.as_ref().map_or(0, |ticks| ticks.start),
                runs[side].len(),
            );
            let others = (0..length).step_by(length.div_ceil(MOST_TICKS_SEARCHED).max(1));
            for tick in [first].into_iter().chain(others).chain([length]) {
                if self
                    .show
                    .iter()
                    .chain(&self.hide)
                    .all(|name| is_known(&known, name))
                {
                    break;
                }
                playback.seek(tick, &options, &progress.part());
                for step in [None, Some(1), Some(u32::MAX)] {
                    playback.show_step(step, &options);
                    known.extend(
                        playback
                            .overlays
                            .iter()
                            .map(|overlay| (overlay.in_words(), overlay.name.clone())),
                    );
                }
            }
        }
        let known = Vec::from_iter(known);
        let mut switches = OverlaySwitches::default();
        for (names, is_shown) in [(&self.show, true), (&self.hide, false)] {
            for name in names {
                let (_, name) =
                    find_named("overlay", &name.replace('_', " "), &known, |(label, _)| {
                        label
                    })?;
                switches.set(name, is_shown);
            }
        }
        Ok(switches)
    }
}
