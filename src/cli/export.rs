//! `mazemind export`.

use std::ops::Range;
use std::path::PathBuf;

use super::options::Force;
use super::{Done, options, tell};
use crate::Catalog;
use crate::model::files::Gate;
use crate::run::programs::inputs_of;
use crate::run::{Comparison, OverlaySwitches, Run};
use crate::scene::Theme;
use crate::search::Progress;
use crate::search::views::{Exercise, Panel, Topic};
use crate::share::export::{Format, Options, export, output, solution_path};

/// Turn a saved run into a GIF, an MP4, or one tick as PNG or SVG.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazemind export run.ron run.gif --ticks 40..120 --overlay
  mazemind export run.ron tick.svg --ticks 57 --light
  mazemind export tree.ron sheet.png --exercise cuts --light
  mazemind export a.ron both.mp4 --beside b.ron --width 1280")]
pub struct Arguments {
    /// A saved run or comparison
    #[arg(value_name = "FILE.ron")]
    file: PathBuf,
    /// What to write; its ending chooses the format: gif, mp4, png or svg
    out: PathBuf,
    /// The ticks to play, or the tick of a PNG or SVG [default: all, or the last]
    #[arg(long, value_name = "A..B", value_parser = ticks)]
    ticks: Option<Range<usize>>,
    /// The width in pixels
    #[arg(long, value_name = "PX", default_value_t = Options::default().width)]
    width: u32,
    /// The width and the height in pixels, such as 1920x1080
    #[arg(long, value_name = "WxH", value_parser = size, conflicts_with = "width")]
    size: Option<(u32, u32)>,
    /// A heading above the picture
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true
    )]
    title: String,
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
    #[arg(long, value_name = "A..B", value_parser = options::range::<u32>)]
    steps: Option<Range<u32>>,
    /// A multiple of the game's normal pace
    #[arg(long, value_name = "X", default_value_t = Options::default().speed)]
    speed: f32,
    /// Draw the overlays and their legend
    #[arg(long)]
    overlay: bool,
    /// Leave out the caption with the agent, its parameters and the figures
    #[arg(long)]
    no_caption: bool,
    /// Use a white ground, for print
    #[arg(long)]
    light: bool,
    /// How long the last frame stays
    #[arg(long, value_name = "SECONDS", default_value_t = Options::default().hold)]
    hold: f32,
    /// Show another run side by side; up to four can be shown
    #[arg(long, value_name = "FILE.ron")]
    beside: Vec<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub fn run(&self, catalog: &Catalog) -> Done {
        let format = Format::of(&self.out)?;
        let mut runs = Vec::new();
        let files = [&self.file].into_iter().chain(&self.beside);
        for path in files.clone() {
            runs.extend(Comparison::read(path, catalog.games())?);
        }
        Comparison::check_count(runs.len()).map_err(|error| error.within("this export"))?;
        let gate = self.force.gate(files.cloned().chain(inputs_of(&runs)));
        let one_step = self
            .step
            .or(self.exercise.map(|_| 0))
            .map(|step| step..step.saturating_add(1));
        let steps = one_step.or(self.steps.clone());
        let has_overlays = self.overlay || steps.is_some();
        let options = Options {
            ticks: self.ticks.clone(),
            steps,
            width: self.size.map_or(self.width, |(width, _)| width),
            height: self.size.map(|(_, height)| height),
            title: self.title.clone(),
            panel: if self.search {
                Some(Panel::Search)
            } else {
                self.why.then_some(Panel::Why)
            },
            speed: self.speed,
            overlays: has_overlays.then(OverlaySwitches::default),
            caption: !self.no_caption,
            theme: Theme::light_if(self.light),
            hold: self.hold,
            ..Options::default()
        };
        let ticks = options.ticks_to_play(&runs, format)?;
        if format.is_still() && self.ticks.as_ref().is_some_and(|asked| asked.len() > 1) {
            tell(
                "note",
                format_args!("a still shows one tick, so this is tick {}", ticks.start),
            );
        }
        if let Some(topic) = self.exercise {
            return self.write_exercise(&mut runs, topic, ticks.start, &options, &gate);
        }
        let out = output(&self.out, &gate)?;
        let work = |progress: &Progress| export(&runs, &out, &options, progress);
        Ok(super::with_progress(ticks.len() as u64, "ticks", work)?)
    }

    fn write_exercise(
        &self,
        runs: &mut [Run],
        topic: Topic,
        tick: usize,
        options: &Options,
        gate: &Gate,
    ) -> Done {
        let progress = Progress::default();
        if runs.len() > 1 || !Format::of(&self.out)?.is_still() {
            return Err(
                "an exercise is a still of one run; give a single run, and write a PNG or an SVG"
                    .into(),
            );
        }
        let question_out = output(&self.out, gate)?;
        let solution_out = output(&solution_path(&self.out), gate)?;
        let Some(record) = runs[0].search_at(tick, &progress) else {
            return Err(format!(
                "tick {tick} has no search to ask about; choose another tick or agent"
            )
            .into());
        };
        let exercise = Exercise::find(&record, topic, self.step.unwrap_or(0))?;
        let [question, solution] = options.sheets(&record, &exercise);
        export(runs, &question_out, &question, &progress)?;
        Ok(export(runs, &solution_out, &solution, &progress)?)
    }
}

fn ticks(text: &str) -> Result<Range<usize>, String> {
    text.parse::<u32>()
        .map(|tick| tick as usize..tick as usize + 1)
        .or_else(|_| options::range(text))
}

pub fn size(text: &str) -> Result<(u32, u32), &'static str> {
    const REMEDY: &str = "write it as WxH, such as 1920x1080";
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or(REMEDY)?;
    let pixels = |side: &str| side.trim().parse().map_err(|_| REMEDY);
    Ok((pixels(width)?, pixels(height)?))
}
