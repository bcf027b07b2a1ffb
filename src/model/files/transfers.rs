//! Files in a browser, where reading is of the last upload and writing is a download.

use std::io::{self, Cursor, Write};
use std::path::Path;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    fn uploaded(name: &str) -> Option<Vec<u8>>;
    fn download(name: &str, bytes: &[u8]);
}

pub fn open(path: &Path) -> io::Result<Cursor<Vec<u8>>> {
    match uploaded(&path.to_string_lossy()) {
        Some(bytes) => Ok(Cursor::new(bytes)),
        None => Err(io::Error::other(
            "a page can read only an ordinary file that you open or drop on it",
        )),
    }
}

/// A file that is downloaded only when it is committed.
pub struct NewFile {
    name: String,
    bytes: Vec<u8>,
}

impl NewFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        Ok(Self {
            name: path.to_string_lossy().into_owned(),
            bytes: Vec::new(),
        })
    }

    pub fn contents(&mut self) -> &mut dyn Write {
        &mut self.bytes
    }

    pub fn commit(self) -> io::Result<()> {
        download(&self.name, &self.bytes);
        Ok(())
    }
}
