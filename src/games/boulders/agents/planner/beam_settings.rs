//! The settings of one beam search.

use super::heuristic::{STEP, Strategy, Subgoals};
use crate::model::{Chance, Dice};

/// The most frames of a macro-move.
pub const LONGEST_MOVE: usize = 10;
const NARROWEST: usize = 16;
/// In a cave of the usual size. A beam this wide holds about 20 MB of states.
const WIDEST: usize = 1000;

#[derive(Clone, Copy, Debug)]
pub struct BeamSettings {
    pub width: usize,
    /// The frames of a macro-move.
    pub stride: usize,
    /// The frames without a better estimate after which it gives up.
    pub patience: usize,
    /// The penalty for each better state that has the player in the same place.
    pub crowding_penalty: i32,
    /// The penalty for each earlier depth at which the beam was in the same place.
    pub revisit_penalty: i32,
    /// How many states of each class are kept, however poor they look.
    pub protected: i32,
    /// A push takes an unknown time, which may spoil the rest of the plan.
    pub push_cost: i32,
    pub strategy: Strategy,
    pub subgoals: Subgoals,
}

impl BeamSettings {
    /// Beams start narrow, so that an easy cave is solved quickly, and widen as states are `spent`.
    /// `scale` is how many times larger than usual the cave is.
    pub fn random(spent: u64, scale: usize, dice: &mut Dice) -> Self {
        const STATES_PER_WIDTH: u64 = 60_000;
        let widest =
            (NARROWEST as u64 + spent / STATES_PER_WIDTH).min(WIDEST as u64) as usize / scale;
        Self {
            width: (widest >> dice.below(3)).max(NARROWEST),
            stride: dice.pick(&[2, 4, 6, LONGEST_MOVE]),
            patience: dice.pick(&[80, 150, 300]),
            crowding_penalty: dice.pick(&[2, 5, 12]) * STEP,
            revisit_penalty: dice.pick(&[0, 1, 3]) * STEP,
            protected: dice.pick(&[0, 1, 3]),
            push_cost: dice.pick(&[1, 4]) * STEP,
            strategy: Strategy::random(dice),
            subgoals: Subgoals::default(),
        }
    }
}
