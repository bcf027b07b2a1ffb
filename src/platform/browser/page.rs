//! The page around the canvas.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// The page's address without its fragment.
    pub fn address() -> String;
    /// Says in words what the canvas shows. The first call ends the loading screen.
    pub fn describe(text: &str);
    /// Has a screen reader say `text`.
    pub fn announce(text: &str);
    /// Whether the browser is to ask before it leaves the page.
    #[wasm_bindgen(js_name = setUnsaved)]
    pub fn set_unsaved(is_unsaved: bool);
    /// Covers the canvas for good with `text`.
    #[wasm_bindgen(js_name = showFailure)]
    pub fn show_failure(text: &str);
    /// Opens the browser's file dialog.
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file();
}
