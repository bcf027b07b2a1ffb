//! A state as pieces, and a frame's events as incidents. The view and the systems both use these.

use super::pieces::{Moment, Place};
use crate::games::boulders::layout::Spot;
use crate::games::boulders::scan::FrameEvent;
use crate::games::boulders::state::Fate;
use crate::games::boulders::{Boulders, Death, Element, State};
use crate::games::cave_common::pieces::{EXIT_LAYER, LAMPLIGHT, fallen_miner, lamplight};
use crate::model::{Cell, Direction};
use crate::scene::{Incident, Piece, PieceKind};

/// The number of the dead miner's piece.
pub const FALLEN_MINER: usize = LAMPLIGHT - 1;

impl Boulders {
    pub(in crate::games::boulders) fn place(&self, state: &State, spot: Spot) -> Place {
        let cell = self.layout.cell(spot);
        let neighbour = |side| match cell.step(side) {
            next if self.layout.contains(next) => self.element(state, next),
            _ => Element::Steel,
        };
        Place {
            cell,
            spot,
            number: state.number(spot),
            neighbours: Direction::ALL.map(neighbour),
        }
    }

    /// The piece of the element in `spot`, and the exit behind a player who has just walked into it.
    pub(in crate::games::boulders) fn pieces_at(
        &self,
        state: &State,
        spot: Spot,
    ) -> [Option<Piece>; 2] {
        let moment = Moment {
            frame: state.frame(),
            magic_wall: state.magic_wall(),
            last_action: state.appearance.last_action,
        };
        let (place, element) = (self.place(state, spot), state.cells[spot]);
        let is_leaving = state.head.fate == Fate::Escaped
            && element == Element::Player
            && self.start.cells[spot].is_exit();
        let exit = is_leaving.then(|| place.piece(Element::OpenExit, moment));
        [place.piece(element, moment), exit.flatten()]
    }

    /// The light where the player is or will be, and his body if he is dead.
    pub(in crate::games::boulders) fn player_scenery(&self, state: &State) -> [Option<Piece>; 2] {
        let cell = self.player_cell(state);
        let body = |_| fallen_miner(PieceKind::Scenery, FALLEN_MINER, cell).with_layer(EXIT_LAYER);
        [Some(lamplight(cell)), state.shown_death().map(body)]
    }

    /// The effects of `event`. `state` is that after the scan.
    pub(in crate::games::boulders) fn incidents_of(
        &self,
        state: &State,
        event: FrameEvent,
    ) -> Vec<(Incident, Cell)> {
        let at = |incident, spot| (incident, self.layout.cell(spot));
        match event {
            FrameEvent::DiamondCollected(spot) => vec![at(Incident::GemCollected, spot)],
            FrameEvent::Landed(spot) => vec![at(Incident::RockLanded, spot)],
            FrameEvent::Exploded { centre, .. } => vec![at(Incident::Exploded, centre)],
            FrameEvent::PlayerDied(spot) => vec![at(Incident::AvatarCaught, spot)],
            FrameEvent::GateOpened => {
                // A hidden exit does not announce itself.
                let is_plain_exit = |&spot: &Spot| {
                    matches!(state.cells[spot], Element::ClosedExit | Element::OpenExit)
                };
                let exits = (0..state.cells.len()).filter(is_plain_exit);
                exits.map(|spot| at(Incident::ExitOpened, spot)).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl State {
    /// How the player died, unless another has taken his place as the active one.
    pub(super) fn shown_death(&self) -> Option<Death> {
        let is_alive = self.cells[self.player_spot()].is_or_becomes_player();
        self.death().filter(|_| !is_alive)
    }
}
