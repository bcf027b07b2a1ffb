//! A request that a thread serves. It is handed the values as they are.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use parking_lot::Mutex;

use super::request::{Reply, Request, Server};
use super::sent_run::RunCache;
use crate::model::Error;
use crate::platform;
use crate::run::panic_message;
use crate::search::Progress;

pub struct Job<R: Request> {
    replies: Arc<Mutex<VecDeque<Reply<R::Answer>>>>,
    progress: Progress,
}

impl<R: Request> Job<R> {
    pub fn start(request: R) -> Self {
        let job = Self {
            replies: Arc::default(),
            progress: Progress::default(),
        };
        let replies = job.replies.clone();
        let progress = job.progress.clone();
        let spawned = platform::spawn(move || {
            let server = Server {
                progress: &progress,
                runs: &mut RunCache::default(),
                send_part: &|part| replies.lock().push_back(Reply::Part(part)),
            };
            let served = catch_unwind(AssertUnwindSafe(|| request.serve(server)));
            let answer = served.unwrap_or_else(|panic| {
                let cause = "the work stopped at a bug in Mazemind or in a plug-in";
                Err(Error::new(format!("{cause}: {}", panic_message(&*panic))))
            });
            replies.lock().push_back(Reply::Answer(answer));
        });
        if let Err(error) = spawned {
            job.replies.lock().push_back(Reply::Answer(Err(error)));
        }
        job
    }

    pub fn take_reply(&self) -> Option<Reply<R::Answer>> {
        self.replies.lock().pop_front()
    }

    pub fn stop(&self) {
        self.progress.cancel();
    }

    pub fn done(&self) -> u64 {
        self.progress.done()
    }
}

impl<R: Request> Drop for Job<R> {
    fn drop(&mut self) {
        self.stop();
    }
}
