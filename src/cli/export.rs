//! `mazemind export`.

use std::path::PathBuf;

use super::options::{Force, ReplayChoice};
use super::{Done, tell};
use crate::Catalog;
use crate::run::Comparison;
use crate::run::programs::inputs_of;
use crate::search::Progress;
use crate::share::export::{Format, Request};

/// Turn a saved run into a video or a GIF, or one tick into a PNG or an SVG, or a game of boulders
/// into a cave with a replay.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazemind export run.ron run.gif --ticks 40..120 --overlay
  mazemind export run.ron close.mp4 --follow --size 1920x1080 --hide Frontier
  mazemind export run.ron tick.svg --ticks 57 --light
  mazemind export tree.ron sheet.png --exercise cuts --light
  mazemind export run.ron cave.bd
  mazemind export a.ron both.mp4 --beside b.ron --width 1280")]
pub struct Arguments {
    /// A saved run or comparison, or a .bd file with replays
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// What to write; its extension chooses the format: mp4, webm, gif, png, svg or bd
    out: PathBuf,
    #[command(flatten)]
    choice: ReplayChoice,
    #[command(flatten)]
    request: Request,
    /// Show another run side by side; up to four can be shown
    #[arg(long, value_name = "FILE.ron")]
    beside: Vec<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub fn run(&self, catalog: &Catalog) -> Done {
        let is_replay = catalog.formats().of_path(&self.out).is_some();
        let format = (!is_replay).then(|| Format::of(&self.out)).transpose()?;
        let mut runs = match self.choice.open(&self.file, catalog)? {
            Some(replay) => vec![replay],
            None => Comparison::read(&self.file, catalog.games())?,
        };
        let files = [&self.file].into_iter().chain(&self.beside);
        for path in &self.beside {
            runs.extend(Comparison::read(path, catalog.games())?);
        }
        let gate = self.force.gate(files.cloned().chain(inputs_of(&runs)));
        let work = |progress: &Progress| self.request.write(&runs, &self.out, &gate, progress);
        super::with_progress(100, "percent", work)?;
        if let Some(ticks) = self.request.ticks.as_ref().filter(|ticks| ticks.len() > 1)
            && format.is_some_and(Format::is_still)
        {
            let tick = ticks.start;
            tell(
                "note",
                format_args!("a still shows one tick, so this is tick {tick}"),
            );
        }
        Ok(())
    }
}
