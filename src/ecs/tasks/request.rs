//! What can be asked for, and what comes back.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::sent_run::RunCache;
use crate::model::Error;
use crate::search::Progress;

/// A worker serves only those that `worker.rs` lists.
pub trait Request: Serialize + DeserializeOwned + Send + 'static {
    type Answer: Serialize + DeserializeOwned + Send + 'static;

    fn serve(self, server: Server<'_, Self::Answer>) -> Result<Self::Answer, Error>;
}

/// What a request is served with.
pub struct Server<'a, A> {
    pub progress: &'a Progress,
    pub runs: &'a mut RunCache,
    /// Sends a part of the answer ahead of the rest.
    pub send_part: &'a (dyn Fn(A) + Sync),
}

#[derive(Serialize, Deserialize)]
pub enum Reply<A> {
    Part(A),
    /// The last reply.
    Answer(Result<A, Error>),
    /// The last reply of a server that was stopped before it could answer.
    Stopped,
}
