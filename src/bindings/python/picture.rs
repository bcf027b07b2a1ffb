//! Pictures of a position, for a notebook or an environment's `render`.

use crate::model::Error;
use crate::run::{Player, Position, Run, Setup};
use crate::search::Progress;
use crate::share::export::{self, Format, Options, WIDTHS};

pub fn svg(setup: &Setup, position: &Position) -> Result<String, Error> {
    let (run, options) = still(setup, position);
    let svg = export::to_bytes(&[run], Format::Svg, &options, &Progress::default())?;
    Ok(String::from_utf8_lossy(&svg).into_owned())
}

pub fn pixels(setup: &Setup, position: &Position) -> Result<(u32, u32, Vec<u8>), Error> {
    let (run, options) = still(setup, position);
    export::pixels(&run, &options)
}

/// The exporter draws runs, so this is a run that starts at `position`.
fn still(setup: &Setup, position: &Position) -> (Run, Options) {
    const LONGER_SIDE: f32 = 480.0;
    let size = position.picture().size();
    let width = (LONGER_SIDE * size.x / size.x.max(size.y)).max(*WIDTHS.start() as f32);
    let options = Options {
        width: width as u32,
        caption: false,
        ..Options::default()
    };
    let players = vec![Player::human(); setup.game.seats];
    let setup = Setup {
        start: position.restarted(),
        ..setup.clone()
    };
    (Run::new(setup, players), options)
}
