//! Writing a film in its format.

use std::io::Write;
use std::path::Path;

use super::film::Film;
use super::options::{Format, Options};
use super::paint::Painter;
use super::projector::Projector;
use super::{ffmpeg, gif, signature, svg};
use crate::model::Error;
use crate::model::files::{Gate, Output};
use crate::run::Run;
use crate::search::Progress;

/// Checks that a picture or a video, in the format of its extension, may be written at `path`.
pub fn output(path: &Path, gate: &Gate) -> Result<Output, Error> {
    gate.file(path, Format::of(path)?.kind())
}

/// Writes `runs`, side by side. `progress` counts the percentage done, and can cancel.
pub fn export(
    runs: &[Run],
    output: &Output,
    options: &Options,
    progress: &Progress,
) -> Result<(), Error> {
    let film = Film::of_runs(runs, Format::of(output.path())?, options)?;
    output.write_with(|file| encode(film, progress, file).map(drop))
}

/// As [`export`], but into memory.
pub fn to_bytes(
    runs: &[Run],
    format: Format,
    options: &Options,
    progress: &Progress,
) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    encode(Film::of_runs(runs, format, options)?, progress, &mut bytes)?;
    Ok(bytes)
}

/// Writes `film` to `out`, and returns its captions as WebVTT.
pub fn encode(film: Film, progress: &Progress, out: &mut dyn Write) -> Result<String, Error> {
    let format = film.format;
    let mut projector = Projector::new(film, progress)?;
    let cannot_write = |error| Error::new(format!("cannot write the picture: {error}"));
    match format {
        Format::Gif => gif::write(&mut projector, out)?,
        Format::Mp4 | Format::Webm => ffmpeg::write(&mut projector, format, out)?,
        Format::Svg => {
            let svg = signature::signed_svg(&svg::document(&projector.still()?));
            out.write_all(svg.as_bytes()).map_err(cannot_write)?;
        }
        Format::Png => {
            let png = Painter::default().paint(&projector.still()?).encode_png();
            let mut png = png.map_err(|error| cannot_write(error.into()))?;
            signature::sign_png(&mut png);
            out.write_all(&png).map_err(cannot_write)?;
        }
    }
    Ok(projector.subtitles())
}

/// The end of `run` as its width, its height, and four bytes a pixel: red, green, blue and 255.
pub fn pixels(run: &Run, options: &Options) -> Result<(u32, u32, Vec<u8>), Error> {
    let film = Film::of_runs(std::slice::from_ref(run), Format::Png, options)?;
    let frame = Projector::new(film, &Progress::default())?.still()?;
    let pixels = Painter::default().paint(&frame).data().to_vec();
    Ok((frame.width, frame.height, pixels))
}
