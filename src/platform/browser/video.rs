//! The browser's own video encoder. A worker encodes one video at a time.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./video.js")]
extern "C" {
    /// Whether it can write a video with this file extension. Only the page knows, and no worker.
    #[wasm_bindgen(js_name = canEncode)]
    pub fn can_encode(extension: &str) -> bool;
    #[wasm_bindgen(js_name = startVideo, catch)]
    pub async fn start(extension: &str, frame_rate: u16) -> Result<(), JsValue>;
    /// It waits while the encoder is busy, so that frames do not pile up.
    #[wasm_bindgen(js_name = addFrame, catch)]
    pub async fn add_frame(pixels: &[u8], width: u32, height: u32) -> Result<(), JsValue>;
    /// Gives the file, as a `Uint8Array`.
    #[wasm_bindgen(js_name = finishVideo, catch)]
    pub async fn finish() -> Result<JsValue, JsValue>;
}
