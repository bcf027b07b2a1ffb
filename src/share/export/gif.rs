//! Animated GIFs with one palette, in which a frame stores only the pixels that changed.

use std::collections::BTreeMap;
use std::io::Write;

use color_quant::NeuQuant;
use itertools::Itertools;
use resvg::tiny_skia::Pixmap;
use rustc_hash::FxHashMap;

use super::pixels::{Rgba, row};
use super::projector::{Picture, Projector};
use super::signature::SOFTWARE;
use crate::model::Error;

/// The index that leaves a pixel as it was.
const UNCHANGED: u8 = 255;

pub fn write(projector: &mut Projector, out: &mut dyn Write) -> Result<(), Error> {
    let mut counts = FxHashMap::default();
    let mut size = (0, 0);
    projector.sample(|picture| {
        size = (picture.width() as u16, picture.height() as u16);
        for (count, pixel) in pixels(picture).iter().dedup_with_count() {
            *counts.entry(*pixel).or_insert(0) += count;
        }
    })?;
    let mut screen = Screen::new(palette(&BTreeMap::from_iter(counts)), size);
    let cannot_write = |error| Error::new(format!("cannot write the GIF: {error}"));
    let colours: Vec<u8> = screen
        .palette
        .iter()
        .chain([&[0; 4]])
        .flat_map(|colour| &colour[..3])
        .copied()
        .collect();
    let mut encoder = gif::Encoder::new(out, size.0, size.1, &colours).map_err(cannot_write)?;
    encoder
        .set_repeat(gif::Repeat::Infinite)
        .map_err(cannot_write)?;
    encoder
        .write_raw_extension(gif::Extension::Comment.into(), &[SOFTWARE.as_bytes()])
        .map_err(cannot_write)?;
    // A frame is held back until the next change, which settles how long it lasts.
    let mut waiting: Option<gif::Frame<'_>> = None;
    // Delays are whole hundredths of a second, so each is rounded by the time since the start.
    let frame_rate = u64::from(projector.frame_rate());
    let mut ends = (0..)
        .map(|frames| frames * 100 / frame_rate)
        .tuple_windows();
    while let (Some(picture), Some((start, end))) = (projector.next_picture()?, ends.next()) {
        // A delay has 16 bits, so a long rest goes on in a frame that changes nothing.
        let is_full = waiting
            .as_ref()
            .is_some_and(|frame| frame.delay > u16::MAX - 100);
        let rest = is_full.then(|| patch([0, 0], [1, 1], vec![UNCHANGED]));
        if let Some(next) = screen.change_to(&picture).or(rest)
            && let Some(finished) = waiting.replace(next)
        {
            encoder.write_frame(&finished).map_err(cannot_write)?;
        }
        if let Some(frame) = &mut waiting {
            frame.delay += (end - start) as u16;
        }
    }
    if let Some(last) = &waiting {
        encoder.write_frame(last).map_err(cannot_write)?;
    }
    encoder.into_inner().map_err(cannot_write)?;
    Ok(())
}

fn pixels(pixmap: &Pixmap) -> &[Rgba] {
    pixmap.data().as_chunks().0
}

/// The commonest colours exactly, so that flat areas keep theirs, and the rest quantised by
/// NeuQuant.
fn palette(counts: &BTreeMap<Rgba, usize>) -> Vec<Rgba> {
    const EXACT: usize = 63;
    const LEARNED: usize = UNCHANGED as usize - EXACT;
    const ENOUGH_TO_LEARN_FROM: usize = 100_000;
    let mut by_count = counts
        .iter()
        .sorted_by_key(|(_, count)| std::cmp::Reverse(**count));
    let mut palette: Vec<Rgba> = by_count
        .by_ref()
        .take(EXACT)
        .map(|(colour, _)| *colour)
        .collect();
    // The square root keeps small, vivid sprites from being outvoted by large textures.
    let rest: Vec<Rgba> = by_count
        .flat_map(|(colour, count)| std::iter::repeat_n(*colour, count.isqrt()))
        .collect();
    if !rest.is_empty() {
        let mut samples: Vec<Rgba> = rest
            .iter()
            .copied()
            .cycle()
            .take(rest.len().max(ENOUGH_TO_LEARN_FROM))
            .collect();
        crate::model::Dice::new(0).shuffle(&mut samples);
        let learned = NeuQuant::new(1, LEARNED, samples.as_flattened()).color_map_rgba();
        palette.extend(learned.as_chunks::<4>().0);
    }
    palette.resize(UNCHANGED.into(), palette[0]);
    palette
}

/// What a viewer of the GIF sees so far.
struct Screen {
    palette: Vec<Rgba>,
    /// The index for each colour that has been met, by [`bucket`], or else [`UNCHANGED`].
    nearest: Vec<u8>,
    indices: Vec<u8>,
}

/// Colours that agree in the upper six bits of each channel share an index.
fn bucket([red, green, blue, _]: Rgba) -> usize {
    usize::from(red >> 2) << 12 | usize::from(green >> 2) << 6 | usize::from(blue >> 2)
}

impl Screen {
    fn new(palette: Vec<Rgba>, (width, height): (u16, u16)) -> Self {
        let mut nearest = vec![UNCHANGED; bucket([u8::MAX; 4]) + 1];
        // In reverse, so that the commonest colours stay exact.
        for (index, colour) in palette.iter().enumerate().rev() {
            nearest[bucket(*colour)] = index as u8;
        }
        Self {
            palette,
            nearest,
            indices: vec![UNCHANGED; usize::from(width) * usize::from(height)],
        }
    }

    fn index_of(&mut self, pixel: Rgba) -> u8 {
        let index = &mut self.nearest[bucket(pixel)];
        if *index == UNCHANGED {
            let distance = |colour: &Rgba| {
                (0..3)
                    .map(|channel| u32::from(colour[channel].abs_diff(pixel[channel])).pow(2))
                    .sum::<u32>()
            };
            *index = self
                .palette
                .iter()
                .map(distance)
                .position_min()
                .unwrap_or(0) as u8;
        }
        *index
    }

    /// The smallest frame that makes the screen show `picture`, or `None` if it does already.
    fn change_to(&mut self, picture: &Picture<'_>) -> Option<gif::Frame<'static>> {
        let mut changes = Vec::new();
        for &area in &picture.changed {
            for y in area.top..area.bottom {
                for (x, place) in (area.left..).zip(row(picture.pixels.width(), area, y)) {
                    let index = self.index_of(pixels(picture.pixels)[place]);
                    if std::mem::replace(&mut self.indices[place], index) != index {
                        changes.push((x as u16, y as u16, index));
                    }
                }
            }
        }
        let (left, right) = changes
            .iter()
            .map(|change| change.0)
            .minmax()
            .into_option()?;
        let (top, bottom) = changes
            .iter()
            .map(|change| change.1)
            .minmax()
            .into_option()?;
        let width = right - left + 1;
        let height = bottom - top + 1;
        let mut buffer = vec![UNCHANGED; usize::from(width) * usize::from(height)];
        for (x, y, index) in changes {
            buffer[usize::from(y - top) * usize::from(width) + usize::from(x - left)] = index;
        }
        Some(patch([left, top], [width, height], buffer))
    }
}

/// A frame that is drawn over what the screen shows.
fn patch(
    [left, top]: [u16; 2],
    [width, height]: [u16; 2],
    indices: Vec<u8>,
) -> gif::Frame<'static> {
    gif::Frame {
        left,
        top,
        dispose: gif::DisposalMethod::Keep,
        ..gif::Frame::from_indexed_pixels(width, height, indices, Some(UNCHANGED))
    }
}
