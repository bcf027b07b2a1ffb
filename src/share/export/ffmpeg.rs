//! MP4 and WebM videos, encoded by the `ffmpeg` on the PATH.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use super::Format;
use super::projector::Projector;
use super::signature::SOFTWARE;
use crate::model::{Error, files};
use crate::scene::{Ink, Theme};

pub fn write(projector: &mut Projector, format: Format, out: &mut dyn Write) -> Result<(), Error> {
    let cannot_write = |error: io::Error| Error::new(format!("cannot write the video: {error}"));
    // ffmpeg needs a seekable output and interprets file names, so it writes to a temporary file.
    let folder = tempfile::tempdir().map_err(cannot_write)?;
    let encoded = folder
        .path()
        .join("video")
        .with_extension(format.extension());
    let log = folder.path().join("log");
    let (frame_rate, theme) = (projector.frame_rate(), projector.theme());
    let first = projector
        .next_picture()?
        .expect("a film has a frame")
        .pixels;
    let mut ffmpeg = Command::new("ffmpeg")
        .args(["-loglevel", "error", "-f", "rawvideo", "-pix_fmt", "rgba"])
        .args(["-s", &format!("{}x{}", first.width(), first.height())])
        .args(["-r", &frame_rate.to_string(), "-i", "-"])
        .args(["-vf", &filters(theme)])
        .args(codec(format).split(' '))
        // Slide programs and browsers play 4:2:0.
        .args(["-pix_fmt", "yuv420p"])
        .args(["-metadata", &format!("encoding_tool={SOFTWARE}")])
        .arg(&encoded)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(std::fs::File::create(&log).map_err(cannot_write)?)
        .spawn()
        .map_err(|error| {
            Error::new(format!(
                "{} needs `ffmpeg` on the PATH ({error}); install it, or export a GIF instead",
                format.kind().name
            ))
        })?;
    let input = ffmpeg.stdin.as_mut().expect("standard input is piped");
    // With the usual 64 KiB the two processes take turns 130 times for each frame of 1080p.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&*input, 1 << 20);
    let mut written = input.write_all(first.data());
    let mut played = Ok(());
    while written.is_ok() {
        match projector.next_picture() {
            Ok(Some(picture)) => written = input.write_all(picture.pixels.data()),
            ended => {
                played = ended.map(drop);
                break;
            }
        }
    }
    if played.is_err() {
        // It would otherwise finish the frames that it has, which can take a while.
        let _ = ffmpeg.kill();
    }
    // This closes the pipe first, which tells ffmpeg that the film has ended.
    let status = ffmpeg.wait().map_err(cannot_write)?;
    played?;
    if !status.success() {
        // Ctrl-C reaches ffmpeg too, and then this reports it.
        projector.next_picture()?;
        let said = files::read_text(&log, files::MIB).unwrap_or_default();
        return Err(Error::new(format!("ffmpeg failed: {}", said.trim())));
    }
    written.map_err(cannot_write)?;
    let mut encoded = std::fs::File::open(encoded).map_err(cannot_write)?;
    io::copy(&mut encoded, out).map_err(cannot_write)?;
    Ok(())
}

fn codec(format: Format) -> &'static str {
    match format {
        // VP9's default effort takes minutes for each minute of film.
        Format::Webm => "-c:v libvpx-vp9 -crf 28 -b:v 0 -deadline realtime -cpu-used 6 -row-mt 1",
        _ => "-c:v libx264 -preset faster -movflags +faststart",
    }
}

/// 4:2:0 chroma subsampling needs even sides, so an odd one is padded with the background colour.
fn filters(theme: Theme) -> String {
    let pad = format!(
        "pad=ceil(iw/2)*2:ceil(ih/2)*2:color={}",
        Ink::Ground.hex(theme)
    );
    // Players guess at colours that are not tagged. ffmpeg takes the tags from the frames.
    let tags = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709";
    format!("{pad},scale=out_color_matrix=bt709:out_range=tv,{tags}")
}
