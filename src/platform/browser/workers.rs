//! Web workers: further instances of this program, which share no memory with it.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./workers.js")]
extern "C" {
    /// Hands a request to a worker, and returns the job's id.
    pub fn start(kind: &str, request: &[u8]) -> u32;
    /// The oldest reply that has not been taken yet.
    #[wasm_bindgen(js_name = takeReply)]
    pub fn take_reply(job: u32) -> Option<Vec<u8>>;
    /// Why the job's worker ended, if it has.
    pub fn failure(job: u32) -> Option<String>;
    pub fn done(job: u32) -> f64;
    /// No more replies come. Those that have come can still be taken.
    pub fn cancel(job: u32);
    pub fn forget(job: u32);
}

// What a worker calls while it serves a request.
#[wasm_bindgen(raw_module = "./replies.js")]
extern "C" {
    #[wasm_bindgen(js_name = sendReply)]
    pub fn send_reply(reply: &[u8]);
    #[wasm_bindgen(js_name = sendDone)]
    pub fn send_done(done: f64);
    #[wasm_bindgen(js_name = sendFailure)]
    pub fn send_failure(message: &str);
}
