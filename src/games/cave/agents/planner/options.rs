//! The planner's parameters.

use crate::games::cave::agents::risk::MOST_MONSTERS;
use crate::params::parameters;

parameters! {
    pub(super) struct Options {
        group "Planning":
        /// The states kept a tick when a plan is made afresh.
        width: usize = 300, in 1..=20_000 => "Beam width";
        group "Risk":
        /// How many ticks ahead an action's risk is worked out.
        horizon: u32 = 8, in 1..=16 => "Horizon";
        /// How far a plan goes out of its way to keep clear of monsters.
        caution: f64 = 1.0, in 0.0..=10.0 => "Caution";
        /// The chance of death that the planned action may add to the safest one's.
        risk: f64 = 0.0, in 0.0..=1.0 => "Accepted risk";
        group "Planning":
        /// The states kept a tick when a plan is mended after a dodge.
        dodge_width: usize = 60, in 1..=20_000 => "Dodge width", advanced;
        group "Risk":
        /// How many of the nearest monsters an action's risk allows for.
        monsters: usize = 3, in 1..=MOST_MONSTERS => "Monsters", advanced;
        /// The ticks without a gem after which it takes growing risks.
        patience: u32 = 100, in 0..=2000 => "Patience", advanced;
    }
    budget 3_000_000;
}
