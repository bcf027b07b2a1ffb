//! The functions that the page's scripts call.

#![cfg(target_arch = "wasm32")]

use mazemind::bindings::browser::{self, PageEvent};
use wasm_bindgen::prelude::*;

/// Starts the window.
#[wasm_bindgen(js_name = openWindow)]
pub fn open_window() -> Result<(), JsError> {
    Ok(browser::open_window()?)
}

/// The address has this fragment, at the start or after a change.
#[wasm_bindgen(js_name = openLink)]
pub fn open_link(link: String) {
    browser::send(PageEvent::Link(link));
}

/// The user has picked a file in the browser's dialog.
#[wasm_bindgen(js_name = fileChosen)]
pub fn file_chosen(name: String) {
    browser::send(PageEvent::FileChosen(name));
}

/// The user has dropped a file on the page.
#[wasm_bindgen(js_name = fileDropped)]
pub fn file_dropped(name: String) {
    browser::send(PageEvent::FileDropped(name));
}

/// The browser has left its full screen.
#[wasm_bindgen(js_name = fullScreenEnded)]
pub fn full_screen_ended() {
    browser::send(PageEvent::FullScreenEnded);
}

/// The window cannot go on because of `cause`. Its unsaved work is kept, and the user is told.
#[wasm_bindgen]
pub fn stop(cause: &str) {
    browser::stop(cause);
}

/// Serves one request, in a worker. It may return a promise to wait for.
#[wasm_bindgen]
pub fn serve(kind: &str, request: &[u8]) -> JsValue {
    browser::serve(kind, request).into()
}
