//! Where the diamonds that are still needed could come from, and at what cost.

use super::strategy::{STEP, Source};

/// The cost of a diamond that nothing offers.
pub const NO_SOURCE: i32 = 400 * STEP;

/// Each is the cost of one diamond, how many there are at that cost, and their source.
#[derive(Default)]
pub struct Offers(Vec<(i32, i32, Source)>);

/// The cheapest way to get some diamonds.
pub struct Purchase {
    pub cost: i32,
    is_used: [bool; Source::ALL.len()],
}

impl Purchase {
    pub fn uses(&self, source: Source) -> bool {
        self.is_used[source as usize]
    }
}

impl Offers {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add(&mut self, source: Source, count: i32, cost: i32) {
        if count > 0 {
            self.0.push((cost, count, source));
        }
    }

    /// Takes the cheapest offers until it has `wanted` diamonds. The last `spare` of those count for
    /// a quarter.
    pub fn cheapest(&mut self, mut wanted: i32, spare: i32, excluded: Option<Source>) -> Purchase {
        self.0.sort_unstable();
        let (mut total, mut is_used) = (0, [false; Source::ALL.len()]);
        let mut take = |cost: i32, count: i32| {
            let needed = (wanted - spare).clamp(0, count);
            let count = count.min(wanted);
            total += cost * needed + cost * (count - needed) / 4;
            wanted -= count;
            count > 0
        };
        for &(cost, count, source) in &self.0 {
            if cost < NO_SOURCE && Some(source) != excluded {
                is_used[source as usize] |= take(cost, count);
            }
        }
        take(NO_SOURCE, i32::MAX);
        Purchase {
            cost: total,
            is_used,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cheapest_offers_are_taken_first_and_the_rest_have_no_source() {
        let mut offers = Offers::default();
        offers.add(Source::Amoeba, 5, 30);
        offers.add(Source::Slime, 2, 10);
        let few = offers.cheapest(2, 0, None);
        assert_eq!((few.cost, few.uses(Source::Amoeba)), (20, false));
        assert_eq!(offers.cheapest(8, 0, None).cost, 20 + 150 + NO_SOURCE);
        assert_eq!(offers.cheapest(2, 0, Some(Source::Slime)).cost, 60);
    }
}
