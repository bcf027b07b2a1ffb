//! Reading files with a size limit, and writing them atomically.

use std::io::{Read, Write};
use std::path::Path;

#[cfg(not(target_arch = "wasm32"))]
use super::disk::{NewFile, open};
#[cfg(target_arch = "wasm32")]
use super::transfers::{NewFile, open};
use crate::model::error::{Error, cannot};

/// One mebibyte, the unit of the limits on files.
pub const MIB: u64 = 1 << 20;

const BINARY: &str = "this is a picture or another binary file, and only text is read";

/// Reads a text file of at most `limit` bytes. Line ends come out as `\n`.
pub fn read_text(path: &Path, limit: u64) -> Result<String, Error> {
    let file = open(path).map_err(|error| cannot("read", path, error))?;
    read_text_from(file, limit).map_err(|error| error.within(path.display()))
}

/// Reads at most `limit` bytes of text from a stream. Line ends come out as `\n`.
pub fn read_text_from(source: impl Read, limit: u64) -> Result<String, Error> {
    let bytes = read_bytes(source, limit)?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    // Text has no zero bytes, whichever 8-bit encoding it was saved in.
    if malformed && bytes.contains(&0) {
        return Err(Error::new(BINARY));
    }
    if malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let message = "this is not UTF-8 text; save the file as UTF-8";
        return Err(Error::new(message).at_offset(&text, offset));
    }
    Ok(with_line_feeds(&text))
}

/// As [`read_text`], for a format that allows both of these encodings.
pub fn read_utf8_or_latin1(path: &Path, limit: u64) -> Result<String, Error> {
    let file = open(path).map_err(|error| cannot("read", path, error))?;
    let bytes = read_bytes(file, limit).map_err(|error| error.within(path.display()))?;
    let encoding = match str::from_utf8(&bytes) {
        Ok(_) => encoding_rs::UTF_8,
        Err(_) => encoding_rs::WINDOWS_1252,
    };
    let text = with_line_feeds(&encoding.decode(&bytes).0);
    match text.find('\0') {
        Some(offset) => Err(Error::new(BINARY)
            .at_offset(&text, offset)
            .within(path.display())),
        None => Ok(text),
    }
}

fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn read_bytes(source: impl Read, limit: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    source
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Error::new(format!("cannot read this file: {error}")))?;
    if bytes.len() as u64 > limit {
        return Err(Error::new(format!(
            "the file is larger than the limit of {} MiB for its kind",
            limit / MIB
        )));
    }
    Ok(bytes)
}

/// The first `limit` bytes of a file, or none if it cannot be read.
pub fn head(path: &Path, limit: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    match open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)) {
        Ok(_) => bytes,
        Err(_) => Vec::new(),
    }
}

/// Replaces the file at `path` with `contents`, atomically and without consulting the gate. It is
/// for the files that Mazemind keeps for itself, such as settings and caches. All others go through
/// the gate.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Error> {
    write_with(path, |file| {
        file.write_all(contents.as_ref())
            .map_err(|error| cannot("write", path, error))
    })
}

/// Streams what `fill` writes to a new file, which replaces the one at `path` only if `fill`
/// succeeds. Like [`write`], it makes no check.
pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    let cannot_write = |error| cannot("write", path, error);
    let mut file = NewFile::create(path).map_err(cannot_write)?;
    fill(file.contents())?;
    file.commit().map_err(cannot_write)
}

/// Creates `folder` and its parents, unless they exist.
pub fn make_folder(folder: &Path) -> Result<(), Error> {
    std::fs::create_dir_all(folder).map_err(|error| {
        Error::new(format!("cannot make this folder: {error}")).within(folder.display())
    })
}
