//! Fresh graphs of the size of an exercise, with consistent estimates.

use itertools::iproduct;

use crate::model::{Chance, Dice};

/// Three rows of four nodes. Each is joined to some of its neighbours, and the middle row to all.
pub(super) fn generate(dice: &mut Dice) -> String {
    const NAMES: [[char; 4]; 3] = [
        ['A', 'B', 'C', 'G'],
        ['D', 'E', 'F', 'H'],
        ['S', 'I', 'J', 'K'],
    ];
    /// No edge costs less, so this much for each row and column to the goal is consistent.
    const LEAST_WEIGHT: usize = 3;
    let mut lines = Vec::new();
    for (row, column) in iproduct!(0..3, 0..4) {
        let name = NAMES[row][column];
        let right = NAMES[row].get(column + 1);
        let right = right.filter(|_| row == 1 || dice.below(4) > 0);
        let below = NAMES.get(row + 1).map(|names| &names[column]);
        for neighbour in right.into_iter().chain(below) {
            let weight = LEAST_WEIGHT + dice.below(6) as usize;
            lines.push(format!("{name} {neighbour} {weight}"));
        }
        lines.push(format!("h({name}) = {}", LEAST_WEIGHT * (row + 3 - column)));
        lines.push(format!("pos({name}) = {} {}", 4 * column, 3 * (2 - row)));
    }
    lines.join("\n")
}
