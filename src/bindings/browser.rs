//! What `web/` calls.

use std::sync::LazyLock;

use parking_lot::Mutex;

use crate::ecs::tasks::Worker;
use crate::model::Error;
use crate::platform::workers;
use crate::search::Progress;
use crate::{Catalog, gui};

pub use crate::gui::app::page::{PageEvent, send, stop};

/// Starts the window on the page's canvas, and returns while it runs.
pub fn open_window() -> Result<(), Error> {
    gui::open(Catalog::new(), None, false)
}

/// Serves one request, in a worker.
pub fn serve(kind: &str, request: &[u8]) {
    static WORKER: LazyLock<Mutex<Worker>> = LazyLock::new(|| {
        // In WebAssembly a panic is a trap, whose error says only "unreachable". Send the message
        // first.
        std::panic::set_hook(Box::new(|panic| workers::send_failure(&panic.to_string())));
        Mutex::new(Worker::new(&Catalog::new()))
    });
    let progress = Progress::heard_by(|done| workers::send_done(done as f64));
    let mut worker = WORKER.lock();
    worker.serve(kind, request, &progress, &workers::send_reply);
}
