//! How a game looks and is played by hand. With this, the window and the exporter need no code for
//! it.

use super::{Blueprint, Drawn, Gesture, Hotspot, Incident, Key, Look, Mark, Overlay, Piece, Point};
use crate::model::{Cell, Chance, Error, Level, Outcome, Rules};
use crate::params::Settings;
use crate::search::record::{NodeId, Record};

/// A game's picture and controls. Only [`View::LOOK`], [`View::size`] and [`View::pieces`] are
/// required.
pub trait View: Rules {
    /// The title, pace, controls and editor, which are the same for all levels.
    const LOOK: Look;

    /// The board's size. Its top left corner is at (0, 0).
    fn size(&self) -> Point;

    /// The pieces that never change, such as walls.
    fn terrain(&self) -> Vec<Piece> {
        Vec::new()
    }

    /// All other pieces.
    fn pieces(&self, state: &Self::State) -> Vec<Piece>;

    /// What happens when `action` is played in `state`, for the effects. `None` has that inferred
    /// from the pieces, so that every gem which disappears counts as collected.
    fn incidents(
        &self,
        _state: &Self::State,
        _action: Self::Action,
        _chance: &mut impl Chance,
    ) -> Option<Vec<(Incident, Cell)>> {
        None
    }

    /// The ticks played in a second at normal speed, in a game whose levels set their own pace. It
    /// must be positive.
    fn pace(&self, _state: &Self::State) -> f32 {
        Self::LOOK.pace
    }

    /// The seconds left on the game's own clock, if it has one. They are shown in place of the time
    /// played.
    fn countdown(&self, _state: &Self::State) -> Option<u64> {
        None
    }

    /// The cell that the camera follows, in a game that may have no avatar on the board, or several.
    fn followed_cell(&self, _state: &Self::State) -> Option<Cell> {
        None
    }

    /// Marks that are part of the board, such as column numbers or a winning line.
    fn marks(&self, _state: &Self::State) -> Vec<Mark> {
        Vec::new()
    }

    /// Overlays that do not depend on who plays, such as the ghosts' targets.
    fn overlays(&self, _state: &Self::State) -> Vec<Overlay> {
        Vec::new()
    }

    /// Draws the search that began in `state` as it stands at `step`, with the path to the `pointed`
    /// node. It is for a board that has no cells to mark, and is asked about searches whose
    /// positions are [`Positions::Tree`](crate::search::record::Positions::Tree) or
    /// [`Positions::Graph`](crate::search::record::Positions::Graph).
    fn search_overlays(
        &self,
        _state: &Self::State,
        _record: &Record,
        _step: u32,
        _pointed: Option<NodeId>,
    ) -> Vec<Overlay> {
        Vec::new()
    }

    /// Plays `actions`, each of which is one ply (one mover's part of a tick), to show a node of a
    /// search whose positions are [`Positions::Plies`](crate::search::record::Positions::Plies).
    fn play_plies(&self, _state: &mut Self::State, _actions: &[Self::Action]) {}

    /// The parts of the board that respond to the mouse.
    fn hotspots(&self, _state: &Self::State) -> Vec<Hotspot> {
        Vec::new()
    }

    /// The action that `key` asks for, legal or not.
    fn steer(&self, _state: &Self::State, _key: Key) -> Option<Self::Action> {
        None
    }

    /// Whether `action` would only turn the avatar on the spot. A person's tap of a key then plays
    /// it twice, to turn and to step.
    fn only_turns(&self, _state: &Self::State, _action: Self::Action) -> bool {
        false
    }

    /// The legal action played when a human presses nothing. `None` makes the game wait for them.
    fn idle_action(&self, _state: &Self::State) -> Option<Self::Action> {
        None
    }

    /// What the player in `seat` is called.
    fn seat_name(&self, seat: usize) -> &'static str {
        match (Self::PLAYERS, seat) {
            (1, _) => "Agent",
            (_, 0) => "First",
            _ => "Second",
        }
    }

    /// The few words of the banner at the end, such as "Crushed by a rock".
    fn banner(&self, _state: &Self::State, outcome: Outcome) -> String {
        match outcome {
            Outcome::Win => format!("{} wins", self.seat_name(0)),
            Outcome::Loss if Self::PLAYERS == 1 => format!("{} loses", self.seat_name(0)),
            Outcome::Loss => format!("{} wins", self.seat_name(1)),
            Outcome::Draw => "A draw".to_owned(),
            Outcome::Timeout => "Out of time".to_owned(),
        }
    }

    /// How a game of one player was lost. Reports count losses by these words, so override this if
    /// the banner also gives a figure, such as the score.
    fn loss_cause(&self, state: &Self::State) -> String {
        self.banner(state, Outcome::Loss)
    }

    /// A map that, with [`View::PLAIN_RULES`], starts from `state`. A game that is edited as text
    /// shows it, and an external agent that keeps its own copy of the game is sent it.
    fn map(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// What a gesture with one of [`Look::drawing_tools`] does to this level. An error is shown to
    /// the user.
    fn draw(&self, _gesture: Gesture<'_>) -> Result<Drawn, Error> {
        Ok(Drawn::Nothing)
    }

    /// Rule settings under which a typed map is taken as it is, with no scramble or shuffle.
    const PLAIN_RULES: &'static [(&'static str, &'static str)] = &[];

    /// For a game that is edited on a grid: the pieces of a map that is being drawn, and may not
    /// be valid yet. The rows are equally long and hold only the brushes' letters.
    fn sketch(_rows: &[Vec<char>]) -> Vec<Piece> {
        Vec::new()
    }

    /// For [`Editing::Blueprint`](super::Editing::Blueprint): this level, which was loaded from `map`
    /// under `rules`, as the editor shows it.
    fn blueprint(&self, _map: &str, _rules: &Settings) -> Option<Blueprint> {
        None
    }

    /// The map and rule settings of that level once it is changed to `blueprint`. With an empty
    /// `map` it is a new level, which keeps nothing else of this one.
    fn build(&self, _map: &str, _rules: &Settings, _blueprint: &Blueprint) -> Option<Level> {
        None
    }
}
