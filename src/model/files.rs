//! Reading users' files within a limit, and writing them so that a failure leaves the old one whole.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Fault;

/// One mebibyte, the unit of the limits on files.
pub const MIB: u64 = 1 << 20;

/// Reads a text file of at most `limit` bytes. Line ends come out as `\n`.
pub fn read_text(path: &Path, limit: u64) -> Result<String, Fault> {
    let file = File::open(path).map_err(|error| cannot("read", path, error))?;
    read_text_from(file, limit).map_err(|fault| fault.within(path.display()))
}

/// Reads at most `limit` bytes of text from a stream. Line ends come out as `\n`.
pub fn read_text_from(source: impl Read, limit: u64) -> Result<String, Fault> {
    let mut bytes = Vec::new();
    source
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Fault::new(format!("cannot read this file: {error}")))?;
    if bytes.len() as u64 > limit {
        return Err(Fault::new(format!("the file is larger than the limit of {} MiB for its kind", limit / MIB)));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(Fault::new("this is not UTF-8 text; save the file as UTF-8").at_offset(&text, offset));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Replaces the file at `path` with `contents`, all at once.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Fault> {
    write_with(path, |file| file.write_all(contents.as_ref()).map_err(|error| cannot("write", path, error)))
}

/// Streams what `fill` writes to a new file, which replaces the one at `path` only if `fill` succeeds.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<(), Fault>) -> Result<(), Fault> {
    let mut file = BufWriter::new(AtomicWriteFile::open(path).map_err(|error| cannot("write", path, error))?);
    fill(&mut file)?;
    let file = file.into_inner().map_err(|error| cannot("write", path, error))?;
    file.commit().map_err(|error| cannot("write", path, error))
}

/// The fault for a failed operation on a file. `verb` is "read", "write" or the like.
pub fn cannot(verb: &str, path: &Path, error: impl Display) -> Fault {
    Fault::new(format!("cannot {verb} this file: {error}")).within(path.display())
}

/// Parses a RON document that has a `version` field, refusing versions after `newest`.
/// `kind` is what the file should be, such as "run".
pub fn parse_versioned<T: DeserializeOwned>(text: &str, kind: &str, newest: u32) -> Result<T, Fault> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    // The version is read alone, since a newer format may have any other fields.
    let unnamed = ron_name(text).map_or(text, |name| &text[name.as_ptr().addr() - text.as_ptr().addr() + name.len()..]);
    if let Ok(Versioned { version }) = ron::from_str(unnamed)
        && !(1..=newest).contains(&version)
    {
        return Err(Fault::new(format!(
            "this {kind} has format version {version}, and this Mazemind reads versions 1 to {newest}; \
             open it with a newer Mazemind"
        )));
    }
    ron::from_str(text).map_err(|error| {
        Fault::new(format!("this is not a whole, valid {kind} file: {}", error.code))
            .at(error.span.start.line, error.span.start.col)
    })
}

/// `value` as a RON document that opens with the name of its type.
pub fn to_ron(value: &impl Serialize) -> String {
    let style = ron::ser::PrettyConfig::new().new_line("\n").struct_names(true).escape_strings(false);
    ron::ser::to_string_pretty(value, style).expect("our file types hold only what RON can write") + "\n"
}

pub fn is_ron(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

/// The name that a RON document opens with, such as `Run`, past any comments.
pub fn ron_name(text: &str) -> Option<&str> {
    let mut lines = text.lines().map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with("//") && !line.starts_with("#!["))?;
    first.split_once('(').map(|(name, _)| name.trim())
}
