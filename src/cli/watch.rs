//! `mazemind watch`, and `mazemind` alone.

use std::path::Path;

use super::Done;
use super::options::{ReplayChoice, RunOptions};
use crate::Catalog;
use crate::model::Error;
use crate::run::{Document, Run};
use crate::share::lesson::{Lesson, Start};
use crate::share::link::Destination;

/// Open the window on a game, a saved run, a level file, a lesson or a link.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazemind watch cave --level quarry --agent planner
  mazemind watch connect-four --set difficulty=hard --opponent human
  mazemind watch run.ron
  mazemind watch caves.bd --rule cave=3 --agent human
  mazemind watch '#game=pacman&set=depth=8&tick=40'")]
pub struct Arguments {
    /// A game's name, a file, or a link that Share wrote
    #[arg(value_name = "GAME|FILE|LINK")]
    subject: String,
    #[command(flatten)]
    choice: ReplayChoice,
    #[command(flatten)]
    options: RunOptions,
}

impl Arguments {
    pub fn run(&self, catalog: Catalog) -> Done {
        let start = if !self.is_link() {
            self.opening(&catalog)?
        } else if self.options == RunOptions::default() {
            Start::of_link(&self.subject, &catalog)?
        } else {
            return Err("a link has its own settings; leave the options out".into());
        };
        open_window(catalog, Some(start), false)
    }

    fn is_link(&self) -> bool {
        let fragment = self.subject.split_once('#').map(|(_, fragment)| fragment);
        fragment.is_some_and(|text| text.contains('=')) && !Path::new(&self.subject).is_file()
    }

    fn opening(&self, catalog: &Catalog) -> Result<Start, Error> {
        let playing = |runs| Start::Runs(Destination::new(runs, None));
        let fresh = |run: Run| playing(vec![run]);
        let path = Path::new(&self.subject);
        if self.choice.replay.is_some() {
            if self.options != RunOptions::default() {
                return Err(Error::new(
                    "a replay has its own settings; leave the options out",
                ));
            }
            return Ok(playing(Vec::from_iter(self.choice.open(path, catalog)?)));
        }
        let game = catalog.game(&self.subject);
        if game.is_ok() || (!path.is_file() && path.extension().is_none()) {
            return self.options.start(&game?).map(fresh);
        }
        let refuse = |message: &str| Err(Error::new(message).within(path.display()));
        match Document::read(path, catalog.games())? {
            Document::Runs(runs) if self.options == RunOptions::default() => Ok(playing(runs)),
            Document::Lesson if self.options == RunOptions::default() => {
                Ok(Start::Lesson(Lesson::read(path, catalog)?, 0))
            }
            Document::Lesson => refuse("a lesson has its own settings; leave the options out"),
            Document::Runs(_) => refuse(
                "a saved run has its own settings; leave the options out, and change them in the \
                 window",
            ),
            Document::Preset(preset) => {
                let mut options = self.options.clone();
                options.preset = Some(path.to_owned());
                options.start(&catalog.game(&preset.game)?).map(fresh)
            }
            Document::Study => {
                refuse("this is a study; run it with `mazemind sweep`, or use Open… in the window")
            }
            Document::Level(_) if !self.options.level.is_empty() => {
                refuse("this is a level already; leave `--level` out")
            }
            Document::Level(level) => {
                let Some(game) = &level.game else {
                    return refuse(
                        "a bare map does not say its game; use `mazemind watch GAME --level FILE`",
                    );
                };
                let mut options = self.options.clone();
                options.level = vec![self.subject.clone()];
                options.start(&catalog.game(game)?).map(fresh)
            }
        }
    }
}

#[cfg(feature = "gui")]
pub fn open_window(catalog: Catalog, start: Option<Start>, is_presenting: bool) -> Done {
    Ok(crate::gui::open(catalog, start, is_presenting)?)
}

#[cfg(not(feature = "gui"))]
pub fn open_window(_: Catalog, _: Option<Start>, _: bool) -> Done {
    Err(
        "this build has no window; build it with its default features, or use `mazemind run` and \
         `mazemind export`"
            .into(),
    )
}
