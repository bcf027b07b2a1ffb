//! The two sources that give their diamonds with time, once the player has prepared them.

use super::offers::Offers;
use super::planes::Kind;
use super::strategy::{STEP, Source};
use super::survey::{Survey, Task};
use crate::games::boulders::AmoebaState;

impl<const N: usize> Survey<'_, N> {
    /// Offers the diamonds that the amoeba becomes if it is enclosed before it grows too big.
    pub fn amoeba(&self, offers: &mut Offers) -> Task<N> {
        const GAP: i32 = 25 * STEP;
        let planes = self.planes;
        let threshold = self.cave.properties.amoeba.threshold.min(1000) as i32;
        // The player can block a gap with his own body.
        let room = (planes.air - planes[Kind::Player]) | planes[Kind::Dirt];
        let (mut grown, mut size) = (planes[Kind::Amoeba], planes.count(Kind::Amoeba));
        if self.state.amoeba() == AmoebaState::Asleep && !(grown.dilated() & room).any() {
            // It turns into diamonds only once it has had room to grow.
            offers.add(Source::Amoeba, threshold, 100 * STEP);
            let sealed = grown.flood(&(planes[Kind::Boulder] | planes[Kind::Diamond]));
            return Task {
                cost: STEP * threshold + 4 * GAP,
                sites: sealed.dilated().dilated(),
            };
        }
        // The narrowest ring round the amoeba is the best place to wall it in.
        let mut narrowest = (40, grown);
        while size < threshold {
            self.count_layers(1);
            let ring = (grown.dilated() & room) - grown;
            let gaps = ring.count();
            if gaps == 0 {
                offers.add(Source::Amoeba, size, 25 * STEP);
                let unfilled = size - planes.count(Kind::Amoeba);
                return Task {
                    cost: STEP * unfilled,
                    sites: grown.dilated_square().dilated(),
                };
            }
            if gaps <= narrowest.0 {
                narrowest = (gaps, ring);
            }
            grown |= ring;
            size += gaps;
        }
        let (gaps, ring) = narrowest;
        offers.add(Source::Amoeba, threshold, 90 * STEP);
        Task {
            cost: STEP * threshold + GAP * gaps,
            sites: ring.dilated(),
        }
    }

    /// Offers the diamonds that will sink through slime once there is space under it.
    pub fn slime(&self, offers: &mut Offers) -> Task<N> {
        let planes = self.planes;
        let slime = planes[Kind::Slime];
        let loose = planes.open | planes[Kind::Boulder] | slime;
        let diamonds = (slime.column_above(&loose) & planes.diamonds) - self.reached;
        offers.add(Source::Slime, diamonds.count(), 50 * STEP);
        let outlets = (diamonds.column_below(&loose) & slime).down();
        let clogged = outlets & (planes[Kind::Dirt] | planes[Kind::Boulder]);
        let sites = if clogged.any() { clogged } else { outlets };
        Task {
            cost: 2 * STEP * clogged.count(),
            sites: sites.dilated(),
        }
    }
}
