//! Random mazes.

use crate::games::pacman_common::maze::Blueprint;
use crate::model::{Cell, Dice};

/// The sizes of a generated maze, from the smallest.
const GENERATED_WIDTHS: [i32; 2] = [19, 23];
const GENERATED_HEIGHTS: [i32; 2] = [11, 15];
/// The most rows and columns of a generated maze.
pub(super) const LARGEST_GENERATED: [usize; 2] =
    [GENERATED_HEIGHTS[1] as usize, GENERATED_WIDTHS[1] as usize];

/// A mirrored layout with two ghosts and a capsule in each corner.
pub(super) fn generate(dice: &mut Dice) -> String {
    let width = dice.pick(&GENERATED_WIDTHS);
    let height = dice.pick(&GENERATED_HEIGHTS);
    let mut blueprint = Blueprint::new(width, height, dice);
    let Cell { x, y } = blueprint.centre();
    for (letter, x, y) in [
        ('P', x, height - 2),
        ('G', x - 2, y),
        ('o', 1, 1),
        ('o', 1, height - 2),
    ] {
        blueprint.set_mirrored(Cell::new(x, y), letter);
    }
    blueprint.text().replace('#', "%").replace('-', " ")
}
