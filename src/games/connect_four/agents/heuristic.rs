//! Evaluation functions for an unfinished board, for the player who has `own` against the one who
//! has `other`.

use crate::games::connect_four::board::{
    ALL, BOTTOM_ROW, COLUMNS, Cells, EVEN_ROWS, ODD_ROWS, ROWS, STRIDES, cell, four_starts, places,
    threats,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heuristic {
    None,
    Pairs,
    Runs,
    /// Counts open lines and threats. Threats count most on the rows that their owner gets when the
    /// board fills up: odd rows for the player who `began`, and even rows for the other.
    Threats {
        began: bool,
    },
}

impl Heuristic {
    pub fn rate(self, own: Cells, other: Cells) -> i32 {
        match self {
            Self::None => 0,
            Self::Pairs => 1 + pairs(own) - pairs(other),
            Self::Runs => runs(own) - runs(other),
            Self::Threats { began } => potential(own, other, began) - potential(other, own, !began),
        }
    }
}

/// Scans by rows from the bottom, pairing each disc with an earlier neighbour that is still in the
/// pool.
fn pairs(discs: Cells) -> i32 {
    let mut pool = 0;
    let mut count = 0;
    for row in 0..ROWS {
        for (column, _) in places(discs & (BOTTOM_ROW << row)) {
            let disc = cell(column, row);
            pool |= disc;
            let [left, down_left, down, down_right] = [disc >> 8, disc >> 9, disc >> 1, disc << 7];
            let earlier = [left, down_left, down, down_right];
            if let Some(neighbour) = earlier.into_iter().find(|cell| pool & cell != 0) {
                pool ^= neighbour;
                count += 1;
            }
        }
    }
    count
}

/// The sum of 2^k over discs and directions, where k discs of the same side come next in a row.
fn runs(discs: Cells) -> i32 {
    let along = |stride: u32| {
        // 2^k is 1 + 1 + 2 + ... + 2^(k - 1), and a line gives the same sum from either end.
        let mut sum = discs.count_ones();
        let mut longer = discs;
        for length in 0..COLUMNS {
            longer &= longer >> stride;
            if longer == 0 {
                break;
            }
            sum += longer.count_ones() << length;
        }
        sum as i32
    };
    STRIDES.into_iter().map(along).sum()
}

fn potential(own: Cells, other: Cells, began: bool) -> i32 {
    let discs_on_open_lines = |stride: u32| {
        let open = four_starts(ALL ^ other, stride);
        (0..4)
            .map(|step| (open & (own >> (step * stride))).count_ones())
            .sum::<u32>()
    };
    let threats = threats(own, ALL ^ own ^ other);
    let well_placed = threats & if began { ODD_ROWS } else { EVEN_ROWS };
    let lines: u32 = STRIDES.into_iter().map(discs_on_open_lines).sum();
    (lines + 4 * threats.count_ones() + 12 * well_placed.count_ones()) as i32
}
