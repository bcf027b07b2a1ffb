//! Animated GIFs with one palette, in which a frame stores only the pixels that changed.

use std::collections::BTreeMap;
use std::io::Write;

use color_quant::NeuQuant;
use itertools::Itertools;
use resvg::tiny_skia::Pixmap;
use rustc_hash::FxHashMap;

use super::animation::Animation;
use super::paint::Painter;
use super::signature::SOFTWARE;
use crate::model::Error;

/// A GIF's delays are hundredths of a second, and this rate divides them evenly.
const FRAME_RATE: u16 = 25;
const HUNDREDTHS_A_FRAME: u32 = 100 / FRAME_RATE as u32;
/// The index that leaves a pixel as it was.
const UNCHANGED: u8 = 255;

type Rgba = [u8; 4];

pub fn write(animation: &mut Animation<'_>, out: &mut dyn Write) -> Result<(), Error> {
    let mut painter = Painter::default();
    let mut counts = BTreeMap::new();
    let mut size = (0, 0);
    animation.sample(|frame| {
        size = (frame.width as u16, frame.height as u16);
        for (count, pixel) in pixels(painter.paint(frame)).iter().dedup_with_count() {
            *counts.entry(*pixel).or_insert(0) += count;
        }
    })?;
    let mut screen = Screen::new(palette(&counts), size);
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
    animation.play(FRAME_RATE, |frame, frames| {
        if let Some(next) = screen.change_to(painter.paint(frame).clone())
            && let Some(finished) = waiting.replace(next)
        {
            encoder.write_frame(&finished).map_err(cannot_write)?;
        }
        if let Some(frame) = &mut waiting {
            let hundredths = (frames * HUNDREDTHS_A_FRAME) as u16;
            frame.delay = frame.delay.saturating_add(hundredths);
        }
        Ok(())
    })?;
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
    nearest: FxHashMap<Rgba, u8>,
    width: usize,
    indices: Vec<u8>,
    last: Option<Pixmap>,
}

impl Screen {
    fn new(palette: Vec<Rgba>, (width, height): (u16, u16)) -> Self {
        let width = usize::from(width);
        Self {
            palette,
            nearest: FxHashMap::default(),
            width,
            indices: vec![UNCHANGED; width * usize::from(height)],
            last: None,
        }
    }

    fn index_of(&mut self, pixel: Rgba) -> u8 {
        // Clearing the cache bounds its memory in a long animation.
        const MOST_REMEMBERED: usize = 50_000;
        if self.nearest.len() > MOST_REMEMBERED {
            self.nearest.clear();
        }
        let distance = |colour: &Rgba| {
            (0..3)
                .map(|channel| u32::from(colour[channel].abs_diff(pixel[channel])).pow(2))
                .sum::<u32>()
        };
        *self.nearest.entry(pixel).or_insert_with(|| {
            self.palette
                .iter()
                .map(distance)
                .position_min()
                .unwrap_or(0) as u8
        })
    }

    /// The smallest frame that makes the screen show `picture`, or `None` if it does already.
    fn change_to(&mut self, picture: Pixmap) -> Option<gif::Frame<'static>> {
        let last = self.last.take();
        let mut changes = Vec::new();
        for (y, row) in pixels(&picture).chunks(self.width).enumerate() {
            let old_row = last
                .as_ref()
                .map(|last| &pixels(last)[y * self.width..][..self.width]);
            if old_row == Some(row) {
                continue;
            }
            for (x, &pixel) in row.iter().enumerate() {
                if old_row.is_some_and(|old| old[x] == pixel) {
                    continue;
                }
                let index = self.index_of(pixel);
                let shown = &mut self.indices[y * self.width + x];
                if *shown != index {
                    *shown = index;
                    changes.push((x as u16, y as u16, index));
                }
            }
        }
        self.last = Some(picture);
        let (left, right) = changes
            .iter()
            .map(|change| change.0)
            .minmax()
            .into_option()?;
        let top = changes.first()?.1;
        let bottom = changes.last()?.1;
        let width = right - left + 1;
        let height = bottom - top + 1;
        let mut buffer = vec![UNCHANGED; usize::from(width) * usize::from(height)];
        for (x, y, index) in changes {
            buffer[usize::from(y - top) * usize::from(width) + usize::from(x - left)] = index;
        }
        let frame = gif::Frame::from_indexed_pixels(width, height, buffer, Some(UNCHANGED));
        Some(gif::Frame {
            left,
            top,
            dispose: gif::DisposalMethod::Keep,
            ..frame
        })
    }
}
