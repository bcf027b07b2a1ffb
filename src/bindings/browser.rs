//! What `web/` calls.

use std::sync::LazyLock;

use parking_lot::Mutex;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::future_to_promise;
use wasm_bindgen_futures::js_sys::{self, Promise};

use crate::ecs::tasks::{Exported, Worker};
use crate::model::Error;
use crate::platform::{video, workers};
use crate::search::Progress;
use crate::share::export::{Film, Projector};
use crate::{Catalog, gui};

pub use crate::gui::app::page::{PageEvent, send, stop};

/// Starts the window on the page's canvas, and returns while it runs.
pub fn open_window() -> Result<(), Error> {
    gui::open(Catalog::new(), None, false)
}

/// Serves one request, in a worker. For a video it returns a promise, which ends with the work.
pub fn serve(kind: &str, request: &[u8]) -> Option<Promise> {
    static WORKER: LazyLock<Mutex<Worker>> = LazyLock::new(|| {
        // In WebAssembly a panic is a trap, whose error says only "unreachable". Send the message
        // first.
        std::panic::set_hook(Box::new(|panic| workers::send_failure(&panic.to_string())));
        Mutex::new(Worker::new(&Catalog::new()))
    });
    let progress = Progress::heard_by(|done| workers::send_done(done as f64));
    let mut worker = WORKER.lock();
    let Some(film) = worker.video(kind, request, &progress) else {
        worker.serve(kind, request, &progress, &workers::send_reply);
        return None;
    };
    Some(future_to_promise(async move {
        let answer = async { encode_video(film?, &progress).await };
        workers::send_reply(&Worker::video_reply(answer.await));
        Ok(JsValue::UNDEFINED)
    }))
}

async fn encode_video(film: Film, progress: &Progress) -> Result<Exported, Error> {
    let failed = |error: JsValue| {
        let cause = js_sys::Error::from(error).message();
        Error::new(format!(
            "this browser could not encode the video ({cause}); try a smaller size, or a GIF"
        ))
    };
    video::start(film.format.extension(), film.frame_rate)
        .await
        .map_err(failed)?;
    let mut projector = Projector::new(film, progress)?;
    while let Some(picture) = projector.next_picture()? {
        let pixels = picture.pixels;
        video::add_frame(pixels.data(), pixels.width(), pixels.height())
            .await
            .map_err(failed)?;
    }
    let file = video::finish().await.map_err(failed)?;
    Ok(Exported {
        bytes: js_sys::Uint8Array::from(file).to_vec(),
        subtitles: projector.subtitles(),
    })
}
