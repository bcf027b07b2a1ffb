//! A request that a browser's worker serves. It is sent as bytes, and so are the replies.

use std::any::type_name;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering};

use super::request::{Reply, Request};
use super::worker::{decode, encode};
use crate::model::Error;
use crate::platform::workers;

pub struct Job<R: Request> {
    number: u32,
    is_stopped: AtomicBool,
    request: PhantomData<fn(R)>,
}

impl<R: Request> Job<R> {
    pub fn start(request: R) -> Self {
        Self {
            number: workers::start(type_name::<R>(), &encode(&request)),
            is_stopped: AtomicBool::new(false),
            request: PhantomData,
        }
    }

    pub fn take_reply(&self) -> Option<Reply<R::Answer>> {
        if let Some(reply) = workers::take_reply(self.number) {
            return Some(decode(&reply));
        }
        if let Some(cause) = workers::failure(self.number) {
            return Some(Reply::Answer(Err(Error::new(format!(
                "the work stopped, for lack of memory or at a bug in Mazemind: {cause}"
            )))));
        }
        let is_stopped = self.is_stopped.load(Ordering::Relaxed);
        is_stopped.then_some(Reply::Stopped)
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
        workers::cancel(self.number);
    }

    pub fn done(&self) -> u64 {
        workers::done(self.number) as u64
    }
}

impl<R: Request> Drop for Job<R> {
    fn drop(&mut self) {
        workers::forget(self.number);
    }
}
