//! How the game looks and is played by hand.

mod art;
mod brushes;
pub(super) mod picture;
pub(super) mod pieces;

use super::bdcff::EditedCave;
use super::rules::Options;
use super::{Action, Boulders, Death, State};
use crate::games::cave_common::art::GEM;
use crate::games::cave_common::pieces::{MOST_FLOOR_TILES, backdrop, floor};
use crate::model::text::counted;
use crate::model::{Cell, Chance, Level, Outcome};
use crate::params::Settings;
use crate::scene::{Blueprint, Editing, Incident, Key, Look, Mark, Piece, Point, View, culprit};

/// A file may ask for any frame time, even none. The pace is kept within these milliseconds.
const FRAME_TIMES: [i64; 2] = [20, 2000];

impl View for Boulders {
    const LOOK: Look = Look::new(
        "Boulders",
        "The original Boulder Dash: boulders roll, diamonds fall and flies explode.",
    )
    .remaining("diamonds to go")
    .one_remaining("diamond to go")
    .icon(GEM)
    .with_pickups()
    .with_dark_board()
    .pace(6.0)
    .controls("Arrows or WASD dig and push, and with Shift take without moving. G gives up.")
    .editing(Editing::Blueprint {
        brushes: brushes::BRUSHES,
        extension: "bd",
    });

    fn size(&self) -> Point {
        Point::new(self.layout.width as f32, self.layout.height as f32)
    }

    /// Only the floor, since a blast or a tool can remove any wall.
    fn terrain(&self) -> Vec<Piece> {
        let spots = self.layout.spots();
        let has_floor_tiles = spots <= MOST_FLOOR_TILES;
        let tiles = (0..spots).filter(|_| has_floor_tiles);
        let tiles = tiles.map(|spot| floor(spot, self.layout.cell(spot)));
        tiles
            .chain([backdrop(spots, self.size(), has_floor_tiles)])
            .collect()
    }

    fn pieces(&self, state: &State) -> Vec<Piece> {
        let of_cells = (0..self.layout.spots()).flat_map(|spot| self.pieces_at(state, spot));
        of_cells
            .chain(self.player_scenery(state))
            .flatten()
            .collect()
    }

    fn incidents(
        &self,
        state: &State,
        action: Action,
        chance: &mut impl Chance,
    ) -> Option<Vec<(Incident, Cell)>> {
        let (mut next, mut events) = (state.for_search(), Vec::new());
        self.scan(&mut next, action, chance, &mut |event| events.push(event));
        Some(
            events
                .into_iter()
                .flat_map(|event| self.incidents_of(&next, event))
                .collect(),
        )
    }

    fn pace(&self, state: &State) -> f32 {
        let [shortest, longest] = FRAME_TIMES;
        1000.0 / self.frame_time(state).clamp(shortest, longest) as f32
    }

    fn countdown(&self, state: &State) -> Option<u64> {
        Some(self.seconds_left(state))
    }

    fn followed_cell(&self, state: &State) -> Option<Cell> {
        Some(self.player_cell(state))
    }

    fn marks(&self, state: &State) -> Vec<Mark> {
        let name_cause = |death| {
            let (cause, _) = words_for(death);
            culprit(cause, self.player_cell(state).into(), 0.95, self.size())
        };
        state.shown_death().map_or_else(Vec::new, name_cause)
    }

    fn steer(&self, _state: &State, key: Key) -> Option<Action> {
        match key {
            Key::Arrow(direction) => Some(Action::Go(direction)),
            Key::Fire(direction) => Some(Action::Snap(direction)),
            Key::GiveUp => Some(Action::GiveUp),
            Key::Use | Key::Digit(_) => None,
        }
    }

    fn idle_action(&self, _state: &State) -> Option<Action> {
        Some(Action::Wait)
    }

    fn banner(&self, state: &State, outcome: Outcome) -> String {
        match (outcome, state.death()) {
            (Outcome::Win, _) => format!("Out with {}", counted(state.diamonds(), "diamond")),
            (Outcome::Loss, Some(death)) => words_for(death).1.to_owned(),
            // The cave has no inbox, or a blast destroyed it.
            (Outcome::Loss, None) => "No player hatched".to_owned(),
            (Outcome::Timeout | Outcome::Draw, _) => "Out of time".to_owned(),
        }
    }

    fn sketch(rows: &[Vec<char>]) -> Vec<Piece> {
        brushes::sketch(rows)
    }

    fn blueprint(&self, map: &str, rules: &Settings) -> Option<Blueprint> {
        let options = Options::read(rules);
        Some(EditedCave::new(self, map, options.cave, options.difficulty)?.blueprint())
    }

    fn build(&self, map: &str, rules: &Settings, blueprint: &Blueprint) -> Option<Level> {
        let options = Options::read(rules);
        let text = EditedCave::new(self, map, options.cave, options.difficulty)?.write(blueprint);
        let level = Level::new(&blueprint.name, &text);
        Some(match options.difficulty {
            1 => level,
            difficulty => level.with_rule("difficulty", difficulty),
        })
    }
}

/// The label on the board, and the banner.
fn words_for(death: Death) -> (&'static str, &'static str) {
    match death {
        Death::Boulder => ("Boulder", "Crushed by a boulder"),
        Death::Diamond => ("Falling diamond", "Crushed by a diamond"),
        Death::Firefly => ("Firefly", "Caught by a firefly"),
        Death::Butterfly => ("Butterfly", "Caught by a butterfly"),
        Death::Blast => ("Explosion", "Caught in an explosion"),
        Death::GaveUp => ("Gave up", "Gave up"),
    }
}
