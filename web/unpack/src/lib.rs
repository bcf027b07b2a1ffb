//! The page downloads the program in Zstandard, which finds the repeats in Bevy's generic code that
//! lie too far apart for gzip. Browsers unpack that format only where the host is set up for it.

#![cfg(target_arch = "wasm32")]

use std::io::Read;

use ruzstd::decoding::StreamingDecoder;
use wasm_bindgen::prelude::*;

/// The bytes that one Zstandard frame holds.
#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, JsError> {
    let mut bytes = Vec::new();
    StreamingDecoder::new(packed)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}
