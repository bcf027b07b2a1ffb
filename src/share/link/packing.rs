//! A file's text inside a link: compressed with zlib, whose checksum shows damage, and then written
//! in the Base64 that is safe in addresses.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::model::{Error, files};

pub const MOST_MAP_BYTES: u64 = files::MIB;
pub const MOST_RUN_BYTES: u64 = 4 * files::MIB;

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
