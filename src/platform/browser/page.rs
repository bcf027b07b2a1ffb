//! The page around the canvas.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// The page's address without its fragment.
    pub fn address() -> String;
    /// Puts `link` on the clipboard or, if the browser refuses, in the address bar.
    #[wasm_bindgen(js_name = copyLink)]
    pub fn copy_link(link: &str);
    /// Whether the last link reached the clipboard, once the browser has answered.
    #[wasm_bindgen(js_name = hasCopied)]
    pub fn has_copied() -> Option<bool>;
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

#[wasm_bindgen(raw_module = "./keyboard.js")]
extern "C" {
    /// Whether a text field has the focus, so that a touch screen needs its keyboard.
    #[wasm_bindgen(js_name = setTyping)]
    pub fn set_typing(is_typing: bool);
}
