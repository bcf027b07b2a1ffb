//! What the agent keeps from one decision to the next.

use std::collections::VecDeque;
use std::sync::Arc;

use super::router::Pose;
use super::stage::StateMachine;
use crate::games::cave::layout::Spot;
use crate::games::cave::{Cave, State};
use crate::model::Direction;
use crate::params::Settings;

#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    pub machine: StateMachine,
    /// The gems in the order that they will be tried. The first is the wanted one.
    pub gems: VecDeque<Spot>,
    /// The gems held and the settings when that order was made.
    pub ordered_for: Option<(u32, Settings)>,
    /// How many gems have been given up since the last pickup.
    pub given_up: usize,
    /// Gems given up because their rocks would close the way.
    pub trapped_gems: Vec<Spot>,
    /// The escapes made on the way to the wanted gem.
    pub escapes: u32,
    /// The direction in which an escape has turned the avatar, before it steps that way.
    pub fleeing: Option<Direction>,
    pub banned: Vec<Spot>,
    /// The last path found, if it is so long that it is not searched for on every tick.
    pub long_path: Option<(Settings, Arc<[Pose]>)>,
    /// Where the avatar is, since which tick, and the way back to where it was before.
    pub place: Spot,
    pub arrived: u32,
    pub way_back: Option<Direction>,
    /// The gems held, and since which tick.
    pub held: u32,
    pub last_pickup: u32,
}

impl Memory {
    /// Updates the memory from `state`, and says whether a gem was picked up.
    pub fn observe(&mut self, cave: &Cave, state: &State) -> bool {
        if self.place != state.avatar() {
            self.way_back = Direction::ALL
                .into_iter()
                .find(|&way| cave.layout.step(state.avatar(), way) == self.place);
            self.place = state.avatar();
            self.arrived = state.tick();
        }
        let has_picked_up = state.gems() > self.held;
        if has_picked_up {
            self.held = state.gems();
            self.last_pickup = state.tick();
            self.given_up = 0;
            self.escapes = 0;
            self.trapped_gems.clear();
        }
        has_picked_up
    }

    /// Sends the wanted gem to the back of the order.
    pub fn give_up_gem(&mut self) {
        self.gems.rotate_left(self.gems.len().min(1));
        self.given_up += 1;
        self.escapes = 0;
    }
}
