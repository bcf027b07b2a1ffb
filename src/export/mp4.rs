//! MP4 animations, encoded by the `ffmpeg` on the PATH.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use super::animation::Animation;
use super::paint::Painter;
use crate::model::{Error, files};

const FRAME_RATE: u16 = 30;

pub fn write(animation: &mut Animation<'_>, out: &mut dyn Write) -> Result<(), Error> {
    let cannot_write = |error: io::Error| Error::new(format!("cannot write the MP4: {error}"));
    // ffmpeg seeks in what it writes and reads meaning into file names, so it gets one of ours.
    let folder = tempfile::tempdir().map_err(cannot_write)?;
    let encoded = folder.path().join("video.mp4");
    let log = folder.path().join("log");
    let first = animation.still()?;
    let mut ffmpeg = Command::new("ffmpeg")
        .args(["-loglevel", "error", "-f", "rawvideo", "-pix_fmt", "rgba"])
        .args([
            "-s",
            &format!("{}x{}", first.width, first.height),
            "-r",
            &FRAME_RATE.to_string(),
            "-i",
            "-",
        ])
        // Most players want 4:2:0 colour, which needs even sides.
        .args([
            "-vf",
            "pad=ceil(iw/2)*2:ceil(ih/2)*2",
            "-pix_fmt",
            "yuv420p",
            "-movflags",
            "+faststart",
        ])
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
