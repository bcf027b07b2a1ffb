//! `mazemind watch`, and `mazemind` alone.

use std::path::Path;

use super::Done;
use super::options::RunOptions;
use crate::Catalog;
use crate::model::Error;
use crate::run::{Document, Run};

/// Open the window on a game, a saved run or a RON level.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazemind watch cave --level quarry --agent planner
  mazemind watch connect-four --set difficulty=hard --opponent human
  mazemind watch run.ron")]
pub struct Arguments {
    /// A game's name, or a file
    #[arg(value_name = "GAME|FILE")]
    subject: String,
    #[command(flatten)]
    options: RunOptions,
}

impl Arguments {
    pub fn run(&self, catalog: Catalog) -> Done {
        let run = self.opening(&catalog)?;
        open_window(catalog, Some(run))
    }

    fn opening(&self, catalog: &Catalog) -> Result<Run, Error> {
        let path = Path::new(&self.subject);
        let game = catalog.game(&self.subject);
        if game.is_ok() || (!path.is_file() && path.extension().is_none()) {
            return self.options.start(&game?);
        }
        let refuse = |message: &str| Err(Error::new(message).within(path.display()));
        match Document::read(path, catalog.games())? {
            Document::Run(run) if self.options == RunOptions::default() => Ok(*run),
            Document::Run(_) => refuse(
                "a saved run has its own settings; leave the options out, and change them in the \
                 window",
            ),
            Document::Preset(preset) => {
                let mut options = self.options.clone();
                options.preset = Some(path.to_owned());
                options.start(&catalog.game(&preset.game)?)
            }
            Document::Study => {
                refuse("this is a study; run it with `mazemind sweep`, or use Open… in the window")
            }
            Document::Level(_) if self.options.level.is_some() => {
                refuse("this is a level already; leave `--level` out")
            }
            Document::Level(level) => {
                let Some(game) = &level.game else {
                    return refuse(
                        "a bare map does not say its game; use `mazemind watch GAME --level FILE`",
                    );
                };
                let mut options = self.options.clone();
                options.level = Some(self.subject.clone());
                options.start(&catalog.game(game)?)
            }
        }
    }
}

#[cfg(feature = "gui")]
pub fn open_window(catalog: Catalog, run: Option<Run>) -> Done {
    Ok(crate::gui::open(catalog, run)?)
}

#[cfg(not(feature = "gui"))]
pub fn open_window(_: Catalog, _: Option<Run>) -> Done {
    Err(
        "this build has no window; build it with its default features, or use `mazemind run` and \
         `mazemind export`"
            .into(),
    )
}
