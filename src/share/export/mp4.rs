//! MP4 animations, encoded by the `ffmpeg` on the PATH.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use super::animation::Animation;
use super::paint::Painter;
use super::signature::SOFTWARE;
use crate::model::{Error, files};
use crate::scene::{Ink, Theme};

const FRAME_RATE: u16 = 30;

pub fn write(animation: &mut Animation<'_>, out: &mut dyn Write) -> Result<(), Error> {
    let cannot_write = |error: io::Error| Error::new(format!("cannot write the MP4: {error}"));
    // ffmpeg needs a seekable output and interprets file names, so it writes to a temporary file.
    let folder = tempfile::tempdir().map_err(cannot_write)?;
    let encoded = folder.path().join("video.mp4");
    let log = folder.path().join("log");
    let first = animation.still();
    let mut ffmpeg = Command::new("ffmpeg")
        .args(["-loglevel", "error", "-f", "rawvideo", "-pix_fmt", "rgba"])
        .args(["-s", &format!("{}x{}", first.width, first.height)])
        .args(["-r", &FRAME_RATE.to_string(), "-i", "-"])
        .args(["-vf", &filters(first.theme)])
        // Slide programs play H.264 in 4:2:0.
        .args("-c:v libx264 -pix_fmt yuv420p".split(' '))
        .args(["-metadata", &format!("encoding_tool={SOFTWARE}")])
        .args(["-movflags", "+faststart"])
        .arg(&encoded)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(std::fs::File::create(&log).map_err(cannot_write)?)
        .spawn()
        .map_err(|error| {
            Error::new(format!(
                "an MP4 needs `ffmpeg` on the PATH ({error}); install it, or export a GIF instead"
            ))
        })?;
    let mut input = ffmpeg.stdin.take().expect("standard input is piped");
    let mut painter = Painter::default();
    let played = animation.play(FRAME_RATE, |frame, frames| {
        let picture = painter.paint(frame);
        for _ in 0..frames {
            input.write_all(picture.data()).map_err(cannot_write)?;
        }
        Ok(())
    });
    drop(input);
    if !ffmpeg.wait().map_err(cannot_write)?.success() {
        // Ctrl-C reaches ffmpeg too.
        animation.unless_cancelled()?;
        let said = files::read_text(&log, files::MIB).unwrap_or_default();
        return Err(Error::new(format!("ffmpeg failed: {}", said.trim())));
    }
    played?;
    let mut encoded = std::fs::File::open(encoded).map_err(cannot_write)?;
    io::copy(&mut encoded, out).map_err(cannot_write)?;
    Ok(())
}

/// 4:2:0 chroma subsampling needs even sides, so an odd one is padded with the background colour.
fn filters(theme: Theme) -> String {
    let [red, green, blue] = Ink::Ground.rgb(theme);
    let pad = format!("pad=ceil(iw/2)*2:ceil(ih/2)*2:color=0x{red:02x}{green:02x}{blue:02x}");
    // Players guess at colours that are not tagged. ffmpeg takes the tags from the frames.
    let tags = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709";
    format!("{pad},scale=out_color_matrix=bt709:out_range=tv,{tags}")
}
