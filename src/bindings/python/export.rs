//! Runs as files: run files, pictures and videos.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::model::Error;
use crate::model::files::Gate;
use crate::run::programs::inputs_of;
use crate::run::{OverlaySwitches, Run};
use crate::scene::Theme;
use crate::search::Progress;
use crate::search::views::Panel;
use crate::share::export::Options;

/// The options of `mazemind export`. `None` is the default.
#[expect(missing_docs, reason = "each is the flag of its name")]
pub struct Export {
    pub path: PathBuf,
    pub ticks: Option<Range<usize>>,
    pub steps: Option<Range<u32>>,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub title: String,
    pub why: bool,
    pub speed: Option<f32>,
    pub hold: Option<f32>,
    pub overlay: bool,
    pub caption: bool,
    pub light: bool,
    pub force: bool,
}

/// Writes the run file. `opened` are the files that the run was read from, which are never
/// replaced.
pub fn save(run: &Run, opened: &[PathBuf], path: &Path, force: bool) -> Result<(), Error> {
    let gate = gate(std::slice::from_ref(run), opened, force);
    run.write(&gate.file(path, Run::FILE)?)
}

fn gate(runs: &[Run], opened: &[PathBuf], force: bool) -> Gate {
    Gate::new([&inputs_of(runs), opened].concat(), force)
}

/// Writes `runs`, side by side. `opened` is as for [`save`].
pub fn export(
    runs: &[Run],
    opened: &[PathBuf],
    asked: &Export,
    progress: &Progress,
) -> Result<(), Error> {
    let usual = Options::default();
    let has_overlays = asked.overlay || asked.steps.is_some();
    let options = Options {
        ticks: asked.ticks.clone(),
        width: asked.width.unwrap_or(usual.width),
        speed: asked.speed.unwrap_or(usual.speed),
        hold: asked.hold.unwrap_or(usual.hold),
        overlays: has_overlays.then(OverlaySwitches::default),
        caption: asked.caption,
        theme: if asked.light {
            Theme::Light
        } else {
            Theme::Dark
        },
        steps: asked.steps.clone(),
        height: asked.height,
        title: asked.title.clone(),
        panel: asked.why.then_some(Panel::Why),
        ..usual
    };
    let output = crate::share::export::output(&asked.path, &gate(runs, opened, asked.force))?;
    crate::share::export::export(runs, &output, &options, progress)
}
