//! Writing runs in the format asked for.

use std::io::Write;
use std::path::Path;

use super::animation::Animation;
use super::options::{Format, Options};
use super::{gif, mp4, paint, signature, svg};
use crate::model::Error;
use crate::model::files::{Gate, Output};
use crate::run::Run;
use crate::search::Progress;

/// Checks that a picture or a video, in the format of its extension, may be written at `path`.
pub fn output(path: &Path, gate: &Gate) -> Result<Output, Error> {
    gate.file(path, Format::of(path)?.kind())
}

/// Writes `runs`, side by side. `progress` counts the ticks played, and can cancel.
pub fn export(
    runs: &[Run],
    output: &Output,
    options: &Options,
    progress: &Progress,
) -> Result<(), Error> {
    let format = Format::of(output.path())?;
    output.write_with(|file| encode(runs, format, options, progress, file))
}

/// As [`export`], but into memory.
pub fn to_bytes(
    runs: &[Run],
    format: Format,
    options: &Options,
    progress: &Progress,
) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    encode(runs, format, options, progress, &mut bytes)?;
    Ok(bytes)
}

fn encode(
    runs: &[Run],
    format: Format,
    options: &Options,
    progress: &Progress,
    out: &mut dyn Write,
) -> Result<(), Error> {
    options.check()?;
    let ticks = options.ticks_to_play(runs, format)?;
    let mut animation = Animation::new(runs, ticks, options, progress)?;
    let cannot_write = |error| Error::new(format!("cannot write the picture: {error}"));
    let picture = match format {
        Format::Gif => return gif::write(&mut animation, out),
        Format::Mp4 => return mp4::write(&mut animation, out),
        Format::Svg => signature::signed_svg(&svg::document(&animation.still())).into_bytes(),
        Format::Png => {
            let png = paint::Painter::default()
                .paint(&animation.still())
                .encode_png();
            let mut png = png.map_err(|error| cannot_write(error.into()))?;
            signature::sign_png(&mut png);
            png
        }
    };
    out.write_all(&picture).map_err(cannot_write)
}

/// The end of `run` as its width, its height, and four bytes a pixel: red, green, blue and 255.
pub fn pixels(run: &Run, options: &Options) -> Result<(u32, u32, Vec<u8>), Error> {
    options.check()?;
    let progress = Progress::default();
    let end = run.len()..run.len();
    let mut animation = Animation::new(std::slice::from_ref(run), end, options, &progress)?;
    let pixmap = paint::Painter::default().paint(&animation.still()).clone();
    Ok((pixmap.width(), pixmap.height(), pixmap.take()))
}
