//! How a picture or a video says that Mazemind wrote it, so that it may be replaced.
//!
//! An editor that saves the file again moves or drops the signature, and the file is then the
//! user's. Release 0.1.1 signed nothing. Its PNG, GIF and SVG files are recognised by their layout
//! and background colour; its MP4 files look like any that ffmpeg writes.

use std::path::Path;

use resvg::tiny_skia::Pixmap;

use super::options::Format;
use crate::model::files::{self, Kind, MIB};

pub const SOFTWARE: &str = "Mazemind";

/// The dark and the light background of release 0.1.1.
const UNSIGNED_BACKGROUNDS: [[u8; 3]; 2] = [[0x0E, 0x11, 0x18], [0xFF; 3]];
/// The length of a PNG's magic number and its `IHDR` chunk, which must come first.
const PNG_HEADER: usize = 33;

impl Format {
    /// Its files, as the gate recognises them.
    pub const fn kind(self) -> Kind {
        let (name, recognises): (_, fn(&Path) -> bool) = match self {
            Self::Gif => ("a GIF", is_our_gif),
            Self::Mp4 => ("an MP4", is_our_mp4),
            Self::Webm => ("a WebM", is_our_webm),
            Self::Png => ("a PNG", is_our_png),
            Self::Svg => ("an SVG", is_our_svg),
        };
        Kind { name, recognises }
    }
}

/// A PNG's `tEXt` chunk: the data's length, the type, the data, and the CRC of those two.
fn text_chunk(keyword: &str, text: &str) -> Vec<u8> {
    let body = format!("tEXt{keyword}\0{text}").into_bytes();
    let length = (body.len() - "tEXt".len()) as u32;
    let crc = crc32fast::hash(&body);
    [&length.to_be_bytes(), &body[..], &crc.to_be_bytes()].concat()
}

pub fn sign_png(png: &mut Vec<u8>) {
    png.splice(PNG_HEADER..PNG_HEADER, text_chunk("Software", SOFTWARE));
}

/// Adds a comment, in ASCII, to a PNG that is signed.
pub fn add_png_comment(png: &mut Vec<u8>, comment: &str) {
    let place = PNG_HEADER + text_chunk("Software", SOFTWARE).len();
    png.splice(place..place, text_chunk("Comment", comment));
}

pub fn has_png_comment(path: &Path, comment: &str) -> bool {
    let chunks = [
        text_chunk("Software", SOFTWARE),
        text_chunk("Comment", comment),
    ];
    follows_png_header(path, &chunks.concat())
}

fn follows_png_header(path: &Path, chunks: &[u8]) -> bool {
    let start = files::head(path, (PNG_HEADER + chunks.len()) as u64);
    start.get(PNG_HEADER..) == Some(chunks)
}

fn is_our_png(path: &Path) -> bool {
    follows_png_header(path, &text_chunk("Software", SOFTWARE)) || is_unsigned_png(path)
}

/// Encodes the PNG again and compares. Encoders differ in filters and compression, so equal bytes
/// mean that we wrote it.
fn is_unsigned_png(path: &Path) -> bool {
    const LARGEST_SIDE: u32 = 8192;
    let bytes = files::head(path, 64 * MIB);
    let sides = bytes.get(16..24).unwrap_or_default().as_chunks().0;
    let is_small = |side: &[u8; 4]| u32::from_be_bytes(*side) <= LARGEST_SIDE;
    let is_ours = |picture: Pixmap| {
        let is_corner = |colour: &[u8; 3]| picture.data().starts_with(colour);
        UNSIGNED_BACKGROUNDS.iter().any(is_corner)
            && picture.encode_png().is_ok_and(|again| again == bytes)
    };
    sides.iter().all(is_small) && Pixmap::decode_png(&bytes).is_ok_and(is_ours)
}

fn is_our_gif(path: &Path) -> bool {
    const SCREEN: usize = 13;
    const PALETTE: usize = 256 * 3;
    const LOOP_FOR_EVER: &[u8] = b"\x21\xFF\x0BNETSCAPE2.0\x03\x01\0\0\0";
    let start = files::head(path, 1024);
    let Some((header, blocks)) = start.split_at_checked(SCREEN + PALETTE) else {
        return false;
    };
    let (screen, palette) = header.split_at(SCREEN);
    match blocks.strip_prefix(LOOP_FOR_EVER) {
        Some([0x21, 0xFE, _length, comment @ ..]) => comment.starts_with(SOFTWARE.as_bytes()),
        // Unsigned: a first frame that is kept, with 255 as its transparent index.
        Some([0x21, 0xF9, 4, 0b101, _, _, 255, ..]) => {
            let colours = palette.as_chunks().0;
            screen.ends_with(&[0xF7, 0, 0])
                && colours[255] == [0; 3]
                && UNSIGNED_BACKGROUNDS
                    .iter()
                    .any(|background| colours[..8].contains(background))
        }
        _ => false,
    }
}

/// The name of the encoding tool is in the `moov` atom, which `+faststart` puts before the frames.
fn is_our_mp4(path: &Path) -> bool {
    let tag = [
        b"\xA9too\0\0\0\x18data\0\0\0\x01\0\0\0\0",
        SOFTWARE.as_bytes(),
    ]
    .concat();
    let start = files::head(path, 16 * MIB);
    start.windows(tag.len()).any(|window| window == tag)
}

/// The element `WritingApp` is in the file's first block of information.
fn is_our_webm(path: &Path) -> bool {
    let element = [b"\x57\x41\x88", SOFTWARE.as_bytes()].concat();
    let start = files::head(path, 4096);
    start.windows(element.len()).any(|window| window == element)
}

/// A text editor would keep a plain signature, so an SVG's has the checksum of its `content`.
fn svg_attribute(content: &str) -> String {
    let checksum = crc32fast::hash(content.as_bytes());
    format!(r#" data-software="{SOFTWARE} {checksum:08x}""#)
}

pub fn signed_svg(document: &str) -> String {
    let (root, content) = document.split_once('>').unwrap_or_default();
    format!("{root}{}>{content}", svg_attribute(content))
}

fn is_our_svg(path: &Path) -> bool {
    const OPENING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="#;
    let start = files::head(path, 256 * MIB);
    let text = String::from_utf8_lossy(&start);
    let (root, content) = text.split_once('>').unwrap_or_default();
    let is_signed = root.ends_with(&svg_attribute(content));
    let is_unsigned = [r#"<defs><g id="art0""#, "<defs></defs><rect width="]
        .iter()
        .any(|layout| content.starts_with(layout));
    root.starts_with(OPENING) && (is_signed || (is_unsigned && !root.contains(SOFTWARE)))
}
