//! The heuristic's weights and switches. Each beam search draws its own, since no one setting suits
//! every cave.

use crate::games::boulders::Element;
use crate::games::boulders::layout::Spot;
use crate::model::{Chance, Dice};

/// The cost of one step of the player. All other costs are multiples of it.
pub const STEP: i32 = 4;

/// A way to get diamonds that the player cannot simply walk to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    BehindBoulders,
    Slime,
    Butterflies,
    MagicWall,
    Amoeba,
    BehindWalls,
}

impl Source {
    pub const ALL: [Self; 6] = [
        Self::BehindBoulders,
        Self::Slime,
        Self::Butterflies,
        Self::MagicWall,
        Self::Amoeba,
        Self::BehindWalls,
    ];
}

#[derive(Clone, Copy, Debug)]
pub struct Strategy {
    /// Diamonds to have at hand beyond those that are needed, in case some cannot be taken.
    pub spare_diamonds: i32,
    /// Whether the player makes diamonds and opens the way out before he collects what is there.
    pub prepares_first: bool,
    /// The cost of each boulder between the player and a diamond.
    pub boulder_cost: i32,
    /// The cost of each fly near a diamond or an exit.
    pub guard_cost: i32,
    /// The frames that each cell between a boulder and a magic wall is taken to need.
    pub frames_per_dig: i32,
    /// Whether falling boulders count as obstacles.
    pub fears_falling: bool,
    /// Whether a boulder that can neither fall nor be pushed counts as a wall.
    pub sees_jams: bool,
    /// Whether a fly is taken to visit only its present route, or all the space that it is in.
    pub follows_flies: bool,
    /// A source that is not used.
    pub excluded: Option<Source>,
}

impl Strategy {
    /// For comparing the results of different searches. It is pessimistic, so that a state in which
    /// diamonds might be made does not outrank one in which they have been collected.
    pub const PESSIMISTIC: Self = Self {
        spare_diamonds: 0,
        prepares_first: false,
        boulder_cost: 15 * STEP,
        guard_cost: 0,
        frames_per_dig: 12,
        fears_falling: true,
        sees_jams: true,
        follows_flies: false,
        excluded: None,
    };

    pub fn random(dice: &mut Dice) -> Self {
        Self {
            spare_diamonds: dice.pick(&[0, 0, 3, 10]),
            prepares_first: dice.below(2) == 0,
            boulder_cost: dice.pick(&[5, 15, 30]) * STEP,
            guard_cost: dice.pick(&[0, 0, 3, 10]) * STEP,
            frames_per_dig: dice.pick(&[2, 4, 8]),
            fears_falling: dice.below(2) == 0,
            sees_jams: dice.below(5) < 3,
            follows_flies: dice.below(5) < 3,
            excluded: (dice.below(3) == 0).then(|| dice.pick(&Source::ALL)),
        }
    }
}

/// What one search asks for, apart from winning.
#[derive(Clone, Copy, Debug, Default)]
pub struct Subgoals {
    /// Diamonds to collect beyond the quota.
    pub extra_diamonds: u32,
    /// Cells to clear before all else, each with what it holds. This leads out of a local minimum,
    /// such as waiting beside flies that must first be let out.
    pub cells_to_clear: [Option<(Spot, Element)>; 3],
    /// The frame before which a magic wall should stay dormant, while the player prepares to feed it.
    pub magic_wall_start: u32,
}
