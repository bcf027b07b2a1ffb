//! An export of some runs, or of a lesson's film.

use serde::{Deserialize, Serialize};

use super::request::{Request, Server};
use super::sent_run::{RunCache, SentRun};
use crate::Catalog;
use crate::model::Error;
use crate::search::Progress;
use crate::share::export::{self, Film, Format, Options};
use crate::share::lesson::{Lesson, Style};
use crate::share::link::Destination;

/// Its progress counts the percentage done.
#[derive(Serialize, Deserialize)]
pub struct Export {
    pub format: Format,
    subject: Subject,
}

#[derive(Serialize, Deserialize)]
enum Subject {
    Runs(Vec<SentRun>, Box<Options>),
    /// The lesson's file, with the runs, the tick and the step at which each scene begins. Only the
    /// window knows the games that its links name.
    Lesson(String, Vec<SentDestination>, Style),
}

type SentDestination = (Vec<SentRun>, Option<usize>, Option<u32>);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Exported {
    pub bytes: Vec<u8>,
    /// WebVTT.
    pub subtitles: String,
}

impl Export {
    pub fn of_runs(runs: Vec<SentRun>, format: Format, options: Options) -> Self {
        let subject = Subject::Runs(runs, Box::new(options));
        Self { format, subject }
    }

    pub fn of_lesson(
        lesson: &Lesson,
        style: &Style,
        format: Format,
        catalog: &Catalog,
    ) -> Result<Self, Error> {
        let sent =
            |Destination {
                 runs, tick, step, ..
             }| { (runs.into_iter().map(SentRun::from).collect(), tick, step) };
        let starts = lesson
            .destinations(catalog)?
            .into_iter()
            .map(sent)
            .collect();
        let subject = Subject::Lesson(lesson.to_ron(), starts, style.clone());
        Ok(Self { format, subject })
    }

    pub(super) fn film(self, cache: &mut RunCache, progress: &Progress) -> Result<Film, Error> {
        match self.subject {
            Subject::Runs(runs, options) => {
                Film::of_runs(&cache.open_all(runs)?, self.format, &options)
            }
            Subject::Lesson(file, starts, style) => {
                let open = |(runs, tick, step)| {
                    Ok(Destination {
                        view: Default::default(),
                        runs: cache.open_all(runs)?,
                        tick,
                        step,
                    })
                };
                let starts = starts.into_iter().map(open).collect::<Result<_, Error>>()?;
                Lesson::parse_unchecked(&file)?.film(starts, &style, self.format, progress)
            }
        }
    }
}

impl Request for Export {
    type Answer = Exported;

    fn serve(self, server: Server<'_, Exported>) -> Result<Exported, Error> {
        let mut bytes = Vec::new();
        let film = self.film(server.runs, server.progress)?;
        let subtitles = export::encode(film, server.progress, &mut bytes)?;
        Ok(Exported { bytes, subtitles })
    }
}
