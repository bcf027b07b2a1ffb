//! `mazemind export`.

use std::ops::Range;
use std::path::PathBuf;

use itertools::Itertools;

use super::{Done, options, tell};
use crate::Catalog;
use crate::export::{Format, Options, export};
use crate::run::{OverlaySwitches, Run};
use crate::scene::Theme;
use crate::search::Progress;

/// Turn a saved run into a GIF, an MP4, or one tick as PNG or SVG.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazemind export run.ron run.gif --ticks 40..120 --overlay
  mazemind export run.ron tick.svg --ticks 57 --light
  mazemind export a.ron both.mp4 --beside b.ron --width 1280")]
pub struct Arguments {
    /// A saved run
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
    /// A line above the picture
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
    /// Show another run side by side
    #[arg(long, value_name = "FILE.ron")]
    beside: Option<PathBuf>,
}

impl Arguments {
    pub fn run(&self, catalog: &Catalog) -> Done {
        let format = Format::of(&self.out)?;
        let runs: Vec<Run> = [&self.file]
            .into_iter()
            .chain(&self.beside)
            .map(|path| Run::read(path, catalog.games()))
            .try_collect()?;
        let one_step = self.step.map(|step| step..step.saturating_add(1));
        let steps = one_step.or(self.steps.clone());
        let has_overlays = self.overlay || steps.is_some();
        let options = Options {
            ticks: self.ticks.clone(),
            steps,
            width: self.size.map_or(self.width, |(width, _)| width),
            height: self.size.map(|(_, height)| height),
            title: self.title.clone(),
            why: self.why,
            speed: self.speed,
            overlays: has_overlays.then(OverlaySwitches::default),
            caption: !self.no_caption,
            theme: if self.light {
                Theme::Light
            } else {
                Theme::Dark
            },
            hold: self.hold,
        };
        let ticks = options.ticks_to_play(&runs, format)?;
        if format.is_still() && self.ticks.as_ref().is_some_and(|asked| asked.len() > 1) {
            tell(
                "note",
                format_args!("a still shows one tick, so this is tick {}", ticks.start),
            );
        }
        let work = |progress: &Progress| export(&runs, &self.out, &options, progress);
        Ok(super::with_progress(ticks.len() as u64, "ticks", work)?)
    }
}

fn ticks(text: &str) -> Result<Range<usize>, String> {
    text.parse::<u32>()
        .map(|tick| tick as usize..tick as usize + 1)
        .or_else(|_| options::range(text))
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    const REMEDY: &str = "write it as WxH, such as 1920x1080";
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or(REMEDY)?;
    let pixels = |side: &str| side.trim().parse().map_err(|_| REMEDY);
    Ok((pixels(width)?, pixels(height)?))
}
