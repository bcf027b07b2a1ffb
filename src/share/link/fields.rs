//! A URL's fragment as names and values, some of which are compressed files.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::model::text::{excerpt, find_named, key_and_value};
use crate::model::{Error, files};

const FORMAT_VERSION: u32 = 2;
/// In bytes. Browsers take addresses of twice this.
pub const LONGEST_LINK: usize = 512 << 10;

const SINGLE: [&str; 15] = [
    "v",
    "game",
    "level",
    "map",
    "agent",
    "opponent",
    "seed",
    "max-ticks",
    "tick",
    "step",
    "panel",
    "overlays",
    "lesson",
    "lesson-file",
    "scene",
];
const REPEATABLE: [&str; 5] = ["set", "set-opponent", "rule", "run", "overlay"];

pub const LESSON_FIELDS: [&str; 3] = ["lesson", "lesson-file", "scene"];
/// Every other character is percent-encoded, so that no mail or chat program cuts a link short.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'=');

pub struct Fields(Vec<(&'static str, String)>);

impl Fields {
    /// Only the version. It is the oldest that will do, so that an older site opens the link.
    pub fn new() -> Self {
        Self(vec![("v", "1".to_owned())])
    }

    /// For a link with a field that version 1 does not have.
    pub fn require_version_2(&mut self) {
        self.0[0].1 = "2".to_owned();
    }

    /// Takes a whole address, or its fragment.
    pub fn parse(link: &str) -> Result<Self, Error> {
        if link.len() > LONGEST_LINK {
            return Err(Error::new(
                "it is longer than the limit of 512 KiB; ask for the run as a file",
            ));
        }
        let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment);
        let pieces = fragment.trim().split('&').filter(|piece| !piece.is_empty());
        let pairs = pieces.map(|piece| piece.split_once('=').unwrap_or((piece, "")));
        // A newer link's other fields would only be called unknown.
        if let Some((_, version)) = pairs.clone().find(|(name, _)| *name == "v") {
            check_version(version)?;
        }
        let names = [&SINGLE[..], &REPEATABLE].concat();
        let mut fields = Self(Vec::new());
        for (name, value) in pairs {
            let name = *find_named("option", &name.replace('_', "-"), &names, |name| name)?;
            if SINGLE.contains(&name) && fields.get(name).is_some() {
                return Err(Error::new(format!("it gives `{name}` twice; keep one")));
            }
            let value = percent_decode_str(value).decode_utf8().map_err(|_| {
                Error::new(format!("`{name}` is damaged; copy the whole link again"))
            })?;
            fields.add(name, value);
        }
        Ok(fields)
    }

    pub fn add(&mut self, name: &'static str, value: impl ToString) {
        self.0.push((name, value.to_string()));
    }

    pub fn add_pairs(&mut self, name: &'static str, pairs: &[(String, String)]) {
        for (key, value) in pairs {
            self.add(name, format!("{key}={value}"));
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|(name, _)| *name)
    }

    pub fn all(&self, wanted: &'static str) -> impl Iterator<Item = &str> {
        let found = self.0.iter().filter(move |(name, _)| *name == wanted);
        found.map(|(_, value)| value.as_str())
    }

    pub fn get(&self, name: &'static str) -> Option<&str> {
        self.all(name).next()
    }

    pub fn number(&self, name: &'static str) -> Result<Option<i64>, Error> {
        let parse = |text: &str| {
            let text = text.trim();
            let message = || format!("`{name}` must be a whole number, not `{}`", excerpt(text));
            text.parse().map_err(|_| Error::new(message()))
        };
        self.get(name).map(parse).transpose()
    }

    /// Each `KEY=VALUE` that is given under `name`.
    pub fn pairs(&self, name: &'static str) -> Result<Vec<(String, String)>, Error> {
        let split = |text: &str| match key_and_value(text) {
            Some(pair) => Ok(pair),
            None => Err(Error::new(format!(
                "write `{name}={}` as `{name}=KEY=VALUE`",
                excerpt(text)
            ))),
        };
        self.all(name).map(split).collect()
    }

    /// The fragment, with its `#`, unless it is too long to be opened.
    pub fn to_fragment(&self) -> Option<String> {
        // The site's address goes before it.
        const LONGEST_ADDRESS: usize = 2048;
        let fields = self.0.iter();
        let mut pieces =
            fields.map(|(name, value)| format!("{name}={}", utf8_percent_encode(value, ESCAPED)));
        let fragment = format!("#{}", pieces.join("&"));
        (fragment.len() + LONGEST_ADDRESS <= LONGEST_LINK).then_some(fragment)
    }
}

pub fn cannot_open(error: Error) -> Error {
    Error::new(format!("This link cannot be opened: {error}"))
}

fn check_version(text: &str) -> Result<(), Error> {
    match text.parse::<u32>() {
        Ok(1..=FORMAT_VERSION) => Ok(()),
        Ok(version) if version > FORMAT_VERSION => Err(Error::new(format!(
            "it is of version {version}, from a newer Mazemind; this one reads up to version \
             {FORMAT_VERSION}, so open it with a newer one"
        ))),
        _ => Err(Error::new(format!(
            "`v={}` is no version; copy the whole link again",
            excerpt(text)
        ))),
    }
}

pub const MOST_MAP_BYTES: u64 = files::MIB;
pub const MOST_RUN_BYTES: u64 = 4 * files::MIB;

/// Compresses `text` with zlib, whose checksum shows damage, and writes it in URL-safe Base64.
pub fn pack(text: &str) -> String {
    const IN_MEMORY: &str = "memory takes any write";
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(text.as_bytes()).expect(IN_MEMORY);
    URL_SAFE_NO_PAD.encode(encoder.finish().expect(IN_MEMORY))
}

/// The text, if it has at most `limit` bytes.
pub fn unpack(packed: &str, limit: u64) -> Result<String, Error> {
    let damaged = || Error::new("it is damaged or cut short; copy the whole link again");
    let compressed = URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
    let mut bytes = Vec::new();
    let mut decoder = ZlibDecoder::new(&compressed[..]).take(limit + 1);
    decoder.read_to_end(&mut bytes).map_err(|_| damaged())?;
    if bytes.len() as u64 > limit {
        return Err(Error::new(format!(
            "it unpacks to more than the limit of {} MiB; ask for a file instead",
            limit / files::MIB
        )));
    }
    String::from_utf8(bytes).map_err(|_| damaged())
}
