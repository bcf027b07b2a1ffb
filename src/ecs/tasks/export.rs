//! Making a picture or an animation.

use serde::{Deserialize, Serialize};

use super::request::{Request, Server};
use super::sent_run::SentRun;
use crate::model::Error;
use crate::share::export::{self, Format, Options};

/// Its progress counts ticks, and its answer is the file's bytes.
#[derive(Serialize, Deserialize)]
pub struct Export {
    pub runs: Vec<SentRun>,
    pub format: Format,
    pub options: Options,
}

impl Request for Export {
    type Answer = Vec<u8>;

    fn serve(self, server: Server<'_, Vec<u8>>) -> Result<Vec<u8>, Error> {
        let runs = server.runs.open_all(self.runs)?;
        let mut bytes = Vec::new();
        export::encode(
            &runs,
            self.format,
            &self.options,
            server.progress,
            &mut bytes,
        )?;
        Ok(bytes)
    }
}
