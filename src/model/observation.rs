//! A state as planes of zeros and ones, which is how a neural network reads a board.

use super::{Cell, Game};

/// A game that learning agents can play.
pub(crate) trait Observe: Game {
    /// The number of planes, of rows and of columns.
    fn shape(&self) -> [usize; 3];

    /// Marks `state` in `planes`, which have that shape and are all zeros.
    fn observe(&self, state: &Self::State, planes: &mut Planes<'_>);
}

/// Planes one after another, each row by row from the top left.
pub(crate) struct Planes<'a> {
    bytes: &'a mut [u8],
    height: usize,
    width: usize,
}

impl<'a> Planes<'a> {
    pub fn new(bytes: &'a mut [u8], [_, height, width]: [usize; 3]) -> Self {
        Self {
            bytes,
            height,
            width,
        }
    }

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
            if (0..width as i32).contains(&x) && (0..self.height as i32).contains(&y) {
                self.plane(plane)[y as usize * width + x as usize] = 1;
            }
        }
    }
}
