//! A state of the food problem.

use crate::games::pacman_common::maze::Spot;
use crate::model::BitSet;

/// A set of dots, as indices into the problem's list of targets.
pub(super) type Dots = BitSet<4>;

/// The most dots that a [`Dots`] holds without allocating. With more, the route is planned in
/// stages, each through the nearest.
pub(super) const STAGE_DOTS: usize = 256;

/// Where Pac-Man is, and the dots that he has yet to eat.
pub(super) type FoodState = (Spot, Dots);
