//! How the game looks and is played by hand.

use super::{Boulders, State};
use crate::scene::{Look, Piece, Point, View};

impl View for Boulders {
    const LOOK: Look = Look::new(
        "Boulders",
        "The original Boulder Dash: boulders roll, diamonds fall and flies explode.",
    );

    fn size(&self) -> Point {
        Point::new(self.layout.width as f32, self.layout.height as f32)
    }

    fn pieces(&self, _state: &State) -> Vec<Piece> {
        Vec::new()
    }
}
