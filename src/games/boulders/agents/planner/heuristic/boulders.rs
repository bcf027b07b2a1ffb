//! Boulders that are in the way, and boulders that have to be brought somewhere.

use super::bitboard::Bitboard;
use super::offers::Offers;
use super::planes::Kind;
use super::strategy::{STEP, Source};
use super::survey::{FLOOD, Survey, Task};

pub const MOST_PUSHES: i32 = 12;
/// Pushing a boulder by one cell counts as digging this many.
pub const DIGS_PER_PUSH: i32 = 3;

impl<const N: usize> Survey<'_, N> {
    /// Extends `inside` one layer of boulders at a time, and offers the diamonds behind each. It stops
    /// once it has found an exit and a few more diamonds than are `missing`. Gives the layers in front
    /// of the exit.
    pub fn look_behind_boulders(&mut self, missing: i32, offers: &mut Offers) -> Option<i32> {
        let planes = self.planes;
        let (open, exit_neighbours) =
            (planes.open - planes.obstacles, planes[Kind::Exit].dilated());
        let (mut depth, mut found) = (0, 0);
        let mut exit_depth = (self.inside & exit_neighbours).any().then_some(0);
        while found < missing + 3 || exit_depth.is_none() {
            let inside = self.inside;
            let mut boulders = (inside.dilated() & planes.obstacles) - inside;
            if self.strategy.sees_jams {
                let room = open | inside;
                let pushable = (inside.right() & room.left()) | (inside.left() & room.right());
                let undermined = (inside | (inside.sideways() & open)).up();
                let sinking = planes[Kind::FallingBoulder]
                    | planes[Kind::Slime].column_above(&planes.obstacles);
                boulders = boulders & (pushable | undermined | sinking);
            }
            if !boulders.any() {
                break;
            }
            depth += 1;
            self.count_layers(FLOOD);
            let beyond = boulders.flood(&(open - inside));
            let diamonds = (beyond & planes.diamonds).count();
            offers.add(
                Source::BehindBoulders,
                diamonds,
                self.strategy.boulder_cost * (1 + depth.min(6)),
            );
            found += diamonds;
            self.inside |= beyond;
            exit_depth = exit_depth.or((beyond & exit_neighbours).any().then_some(depth));
        }
        exit_depth
    }

    /// The work of getting through boulders to one of `targets`.
    pub fn clearing(&self, targets: Bitboard<N>) -> Option<Task<N>> {
        const FURTHEST: i32 = 120;
        let soft = self.planes.open | self.planes[Kind::Boulder];
        let found = targets.spread_to(&self.reached, &soft, FURTHEST);
        self.count_layers(found.map_or(FURTHEST, |(steps, _)| steps) as usize);
        let (steps, sites) = found?;
        Some(Task {
            cost: STEP * steps,
            sites,
        })
    }

    /// Those of `boulders` that need the fewest pushes to get into the cells `goals`, and how many
    /// that is.
    pub fn nearest_by_pushes(
        &self,
        goals: Bitboard<N>,
        boulders: Bitboard<N>,
    ) -> Option<(Bitboard<N>, i32)> {
        let (planes, open) = (self.planes, self.planes.open);
        let supported = (open | planes[Kind::Boulder]) - planes.air.up();
        let mut origins = goals;
        (1..=MOST_PUSHES).find_map(|pushes| {
            self.count_layers(2);
            // Before its first push, a boulder needs a place behind it for the player.
            let pushable = (origins.left() & open.right()) | (origins.right() & open.left());
            let pushed = ((origins.sideways() & open) | pushable) & supported;
            let landings = (pushed & open) - planes.chutes;
            let shafts = landings | landings.column_above(&open);
            origins |= (pushed & open) | shafts;
            let found = (pushed | shafts.up()) & boulders;
            found.any().then_some((found, pushes))
        })
    }
}
