//! The serving side of a worker: from a request's bytes to those of its replies.
//!
//! Both sides are the same build, so a type's name tells the kinds of request apart.

use std::any::type_name;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::check::CheckHeuristic;
use super::export::Export;
use super::request::{Reply, Request, Server};
use super::sent_run::RunCache;
use super::sweep::{PlaySweep, StartGame, WriteReport};
use super::think::{PlayAhead, Think};
use super::tune::Tune;
use crate::Catalog;
use crate::search::Progress;

type Sender<'a> = &'a (dyn Fn(&[u8]) + Sync);
type Handler = fn(&mut Worker, &[u8], &Progress, Sender<'_>);

pub struct Worker {
    runs: RunCache,
}

impl Worker {
    pub fn new(catalog: &Catalog) -> Self {
        Self {
            runs: RunCache::new(catalog.games()),
        }
    }

    /// Serves a request of the type called `kind`, and gives `send` each [`Reply`].
    pub fn serve(&mut self, kind: &str, request: &[u8], progress: &Progress, send: Sender<'_>) {
        // `StartProgram` is left out, since a worker starts no programs.
        let handlers = [
            handler::<Think>(),
            handler::<PlayAhead>(),
            handler::<Export>(),
            handler::<PlaySweep>(),
            handler::<StartGame>(),
            handler::<WriteReport>(),
            handler::<Tune>(),
            handler::<CheckHeuristic>(),
        ];
        let found = handlers.into_iter().find(|(name, _)| *name == kind);
        let (_, handle) = found.expect("every kind of request has a handler");
        handle(self, request, progress, send);
    }
}

/// The browser's encoder makes its caller wait, which [`Worker::serve`] cannot do.
#[cfg(target_arch = "wasm32")]
impl Worker {
    /// The film that a request asks for, if it is one for a video.
    pub fn video(
        &mut self,
        kind: &str,
        request: &[u8],
        progress: &Progress,
    ) -> Option<Result<crate::share::export::Film, crate::model::Error>> {
        let export = (kind == type_name::<Export>()).then(|| decode::<Export>(request))?;
        export
            .format
            .is_video()
            .then(|| export.film(&mut self.runs, progress))
    }

    /// The reply to such a request.
    pub fn video_reply(answer: Result<super::export::Exported, crate::model::Error>) -> Vec<u8> {
        encode(&Reply::Answer(answer))
    }
}

fn handler<R: Request>() -> (&'static str, Handler) {
    (type_name::<R>(), handle::<R>)
}

fn handle<R: Request>(worker: &mut Worker, request: &[u8], progress: &Progress, send: Sender<'_>) {
    let answer = decode::<R>(request).serve(Server {
        progress,
        runs: &mut worker.runs,
        send_part: &|part| send(&encode(&Reply::Part(part))),
    });
    send(&encode(&Reply::Answer(answer)));
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("requests and answers are plain data")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("this build wrote the bytes")
}
