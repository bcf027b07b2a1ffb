//! The user's settings and copies of unsaved work, in the browser's local storage. A path is a key
//! there.

use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;

use crate::model::Error;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = getItem)]
    fn get_item(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = setItem)]
    fn set_item(key: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = removeItem)]
    fn remove_item(key: &str) -> Result<(), JsValue>;
}

/// Where the settings are kept, if the browser lets this page keep anything.
pub fn path() -> Option<PathBuf> {
    const KEY: &str = "mazemind/settings.ron";
    get_item(KEY).is_ok().then(|| KEY.into())
}

/// The text, if there is any at `path`.
pub fn read(path: &Path) -> Option<Result<String, Error>> {
    get_item(&path.to_string_lossy())
        .map_err(refused)
        .transpose()
}

pub fn write(path: &Path, text: &str) -> Result<(), Error> {
    set_item(&path.to_string_lossy(), text).map_err(refused)
}

pub fn remove(path: &Path) -> Result<(), Error> {
    remove_item(&path.to_string_lossy()).map_err(refused)
}

pub fn set_aside(path: &Path, aside: &Path) -> Result<(), Error> {
    if let Some(text) = read(path) {
        write(aside, &text?)?;
    }
    remove(path)
}

fn refused(_: JsValue) -> Error {
    Error::new("the browser will not keep your settings; its storage is full or switched off")
}
