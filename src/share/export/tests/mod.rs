//! Runs and frames for the tests of exports.

mod layout;
mod painting;
mod timing;

use std::ops::Range;

use itertools::Itertools;

use super::animation::Animation;
use super::frame::Frame;
use super::paint::Painter;
use super::projector::Projector;
use super::{Clip, Film, Format, Options, Shot};
use crate::Catalog;
use crate::model::{Cell, Error, Tool};
use crate::run::Run;
use crate::run::testing::{play_on, start};
use crate::scene::{Framing, PieceKind, Point, Shape};
use crate::search::Progress;

fn animate(runs: &[Run], options: &Options) -> Result<Animation, Error> {
    let mut film = Film::of_runs(runs, Format::Gif, options)?;
    Animation::new(film.clips.remove(0), &Progress::default())
}

fn all_frames(mut animation: Animation, frame_rate: f64) -> Vec<Frame> {
    std::iter::from_fn(|| animation.next_frame(frame_rate.recip()).unwrap()).collect()
}

fn cave(level: &str, settings: &[(&str, &str)], seed: i64, ticks: usize) -> Run {
    let mut run = start(
        &Catalog::new().game("cave").unwrap(),
        level,
        "astar",
        settings,
        seed,
    );
    play_on(&mut run, ticks);
    run
}

fn run_of(ticks: usize) -> Run {
    let maze = Catalog::new().game("maze").unwrap();
    let mut run = start(&maze, "trap", "search", &[], 0);
    play_on(&mut run, ticks);
    run
}

/// Every frame of `run` with its overlays, at 10 frames a second.
fn frames_of(run: &Run, options: Options) -> Vec<Frame> {
    let options = Options {
        overlays: Some(Default::default()),
        ..options
    };
    all_frames(animate(std::slice::from_ref(run), &options).unwrap(), 10.0)
}

/// Each line of lettering, with its column and its height.
fn lines(frame: &Frame) -> Vec<(&str, f32, f32)> {
    let shapes = frame.lettering.iter().map(|mark| &mark.shape);
    let lines = shapes.filter_map(|shape| match shape {
        Shape::Text {
            text,
            centre,
            height,
        } => Some((text.as_str(), centre.x, *height)),
        _ => None,
    });
    lines.collect()
}
