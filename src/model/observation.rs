//! Observations for reinforcement learning: a state as binary feature planes, and the points from
//! which rewards are computed.

use super::{Cell, Game};

/// A game that has an environment in the Python package. Register it with
/// [`Catalog::with_observations`](crate::Catalog::with_observations).
pub trait Observable: Game {
    /// Whether every step lowers [`Observable::points`], so that they favour a quick win already.
    const STEPS_COST_POINTS: bool = false;
    /// The most rows and columns of a generated level, if its size depends on the seed.
    const LARGEST_GENERATED: Option<[usize; 2]> = None;

    /// The number of planes, of rows and of columns.
    fn shape(&self) -> [usize; 3];

    /// Marks `state` in `planes`, which are all zeros. They have that shape, or on a generated level
    /// the size [`Observable::LARGEST_GENERATED`].
    fn observe(&self, state: &Self::State, planes: &mut Planes<'_>);

    /// A step's reward is the change in these.
    fn points(&self, state: &Self::State) -> f64 {
        self.score(state) as f64
    }

    /// The points lost by an illegal action that plays no tick.
    fn wasted_step_cost(&self) -> f64 {
        0.0
    }
}

/// Planes one after another, each row by row from the top left.
pub struct Planes<'a> {
    bytes: &'a mut [u8],
    height: usize,
    width: usize,
}

impl<'a> Planes<'a> {
    pub(crate) fn new(bytes: &'a mut [u8], [_, height, width]: [usize; 3]) -> Self {
        Self {
            bytes,
            height,
            width,
        }
    }

    /// The bytes of one plane, row by row.
    #[inline]
    pub fn plane(&mut self, plane: usize) -> &mut [u8] {
        let area = self.height * self.width;
        &mut self.bytes[plane * area..][..area]
    }

    /// Sets each of `cells` that is on the board.
    #[inline]
    pub fn mark(&mut self, plane: usize, cells: impl IntoIterator<Item = Cell>) {
        let width = self.width;
        for Cell { x, y } in cells {
            if Cell::new(x, y).is_within(width, self.height) {
                self.plane(plane)[y as usize * width + x as usize] = 1;
            }
        }
    }
}
