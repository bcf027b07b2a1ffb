//! Lists of leaves, typed or random.

use crate::model::text::{excerpt, fields, grouped};
use crate::model::{Chance, Dice, Error};

pub(crate) const MAX_DEPTH: u32 = 20;
/// Fifteen digits, which a search's floating-point values hold exactly.
const LARGEST_LEAF: i64 = 999_999_999_999_999;

/// Reads 2^d whole numbers, where d is `depth` if that is given.
pub(crate) fn parse_leaves(text: &str, depth: Option<u32>) -> Result<Vec<i64>, Error> {
    let mut leaves = Vec::new();
    for (offset, field) in fields(text) {
        // Text copied from a slide often has the typographic minus.
        let leaf = field
            .replace('−', "-")
            .parse()
            .ok()
            .filter(|leaf| (-LARGEST_LEAF..=LARGEST_LEAF).contains(leaf));
        let message = match leaf {
            None => {
                format!(
                    "`{}` is not a leaf; write whole numbers of up to 15 digits, such as 3 5 -6 9",
                    excerpt(field)
                )
            }
            Some(_) if leaves.len() == 1 << MAX_DEPTH => {
                format!(
                    "a tree's depth is limited to {MAX_DEPTH}; give at most {} leaves",
                    grouped(1 << MAX_DEPTH)
                )
            }
            Some(leaf) => {
                leaves.push(leaf);
                continue;
            }
        };
        return Err(Error::new(message).at_offset(text, offset));
    }
    let count = leaves.len();
    let message = match depth {
        Some(depth) if count != 1 << depth => {
            format!(
                "a tree of depth {depth} has {} leaves, not {count}; change the depth or the leaves",
                1 << depth
            )
        }
        _ if count < 2 => {
            format!("a tree needs at least 2 leaves, not {count}; write a list such as 3 5 -6 9")
        }
        _ if !count.is_power_of_two() => {
            let more = count.next_power_of_two();
            format!(
                "a tree has a power of two of leaves, not {count}; give {} or {more}",
                more / 2
            )
        }
        _ => return Ok(leaves),
    };
    Err(Error::new(message).at_offset(text, text.trim_end().len()))
}

/// 2^`depth` leaves, each uniform from -99 to 99.
pub(crate) fn random_leaves(depth: u32, dice: &mut Dice) -> Vec<i64> {
    (0..1_u32 << depth)
        .map(|_| i64::from(dice.below(199)) - 99)
        .collect()
}
