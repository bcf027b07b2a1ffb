//! A mark on a stored copy of unsaved work, which says that its tab is still open.

use std::path::Path;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./claims.js")]
extern "C" {
    fn claim(key: &str);
    fn release(key: &str);
    #[wasm_bindgen(js_name = isClaimed)]
    fn is_claimed(key: &str) -> bool;
}

/// A Web Lock. It ends when it is dropped, or when the page ends in any way.
pub struct Claim(String);

impl Claim {
    pub fn new(path: &Path) -> Self {
        let key = path.to_string_lossy().into_owned();
        claim(&key);
        Self(key)
    }

    /// Whether another tab had a claim when this page was loaded.
    pub fn exists(path: &Path) -> bool {
        is_claimed(&path.to_string_lossy())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        release(&self.0);
    }
}
