//! How many diamonds a magic wall could make, and what has to be done first.

use super::bitboard::Bitboard;
use super::boulders::DIGS_PER_PUSH;
use super::offers::Offers;
use super::planes::Kind;
use super::strategy::{STEP, Source};
use super::survey::{Survey, Task};
use crate::games::boulders::MagicWallState;

/// The cost of a diamond from a boulder that is about to fall into the wall.
const CONVERSION: i32 = 30 * STEP;
/// What is added if there is no space for it under the wall yet.
const NO_ROOM: i32 = 12 * STEP;
/// What is added if the wall would be spent before the boulder gets there.
const TOO_LATE: i32 = 25 * STEP;
const MOST_DIGS: i32 = 40;

impl<const N: usize> Survey<'_, N> {
    /// Offers boulders that could fall through a magic wall, until it has as many as are `missing`.
    pub fn magic_wall(&self, missing: i32, offers: &mut Offers) -> Option<Task<N>> {
        let (planes, frames_per_dig) = (self.planes, self.strategy.frames_per_dig);
        let is_active = self.state.magic_wall() == MagicWallState::Active;
        let frames = self.state.head.magic_wall_time / self.cave.frame_time(self.state).max(1);
        let mut frames = frames.clamp(0, 100_000) as i32;
        let outlets = (planes[Kind::MagicWall] & (planes.open | planes[Kind::Boulder]).up()).down()
            & self.inside;

        // Diamonds pile up under the wall, so each needs a cell there.
        let clear = (planes.air | planes[Kind::Diamond]) - planes.chutes;
        let shafts = (outlets & clear) | (outlets & clear).column_below(&clear);
        let room = shafts | ((shafts - outlets).sideways() & clear);
        let spaces = (room & planes.air).count();

        let (mut found, mut nearest, mut unready) = (0, None, None);
        for (digs, boulders) in (0..MOST_DIGS)
            .zip(self.feeders(outlets))
            .filter(|(_, boulders)| boulders.any())
        {
            nearest.get_or_insert(boulders & planes[Kind::Boulder]);
            if !is_active && digs >= DIGS_PER_PUSH {
                unready.get_or_insert(boulders);
            }
            // A heap of boulders is set free as one.
            let (count, heaps) = (
                boulders.count(),
                (boulders - boulders.up() - boulders.sideways().up()).count(),
            );
            let frames_each = 2 + frames_per_dig * digs * heaps / count;
            let in_time = (frames / frames_each).clamp(0, count);
            let with_room = (spaces - found).clamp(0, in_time);
            let cost = CONVERSION
                + STEP * frames_per_dig.min(8) * 3 / 4 * digs.min(10)
                + STEP * (digs - 10).max(0);
            offers.add(Source::MagicWall, with_room, cost);
            offers.add(Source::MagicWall, in_time - with_room, cost + NO_ROOM);
            if !is_active {
                offers.add(
                    Source::MagicWall,
                    count - in_time,
                    cost + NO_ROOM + TOO_LATE,
                );
            }
            (found, frames) = (found + count, frames - frames_each * count);
            if found >= missing || (is_active && frames < 0) {
                break;
            }
        }
        let boulders = unready.or(nearest)?.dilated();
        let covering = self.covering(outlets);
        let below = ((outlets | room.down()) & planes[Kind::Dirt]) | covering.sites;
        let has_work_below = (spaces < found.min(missing) || covering.cost > 0) && below.any();
        Some(Task {
            cost: covering.cost,
            sites: if has_work_below { below } else { boulders },
        })
    }

    /// The boulders that need no digging to fall through the wall above `outlets`, then those that
    /// need one dig, and so on. This is a breadth-first search upwards, in which falling and rolling
    /// cost nothing.
    fn feeders(&self, outlets: Bitboard<N>) -> impl Iterator<Item = Bitboard<N>> {
        /// The digs that an inlet counts as, if a boulder or a second wall spoils it.
        const SPOILT_INLET: i32 = 14;
        let planes = self.planes;
        let boulders = planes[Kind::Boulder] | planes[Kind::FallingBoulder];
        let inlets = outlets.up().up();
        // A boulder that rests on the wall does not fall through it.
        let stranded = inlets & planes[Kind::Boulder];
        let free = (planes.air | boulders | planes[Kind::Slime]) - stranded;
        let passable = free | planes.open | boulders;
        let slopes = free & (planes[Kind::Wall] | planes[Kind::Boulder]).up();
        let (mut reached, mut counted) = (Bitboard::EMPTY, stranded);
        (0..).map(move |digs| {
            let pushed = if digs % DIGS_PER_PUSH == 0 {
                reached.sideways()
            } else {
                Bitboard::EMPTY
            };
            let opened = match digs {
                0 => ((outlets & planes.air) - planes.chutes).up().up() & free,
                2 => inlets - stranded - planes.chutes.up().up(),
                SPOILT_INLET => inlets,
                _ => Bitboard::EMPTY,
            };
            reached |= (reached.up() | pushed | opened) & passable;
            loop {
                self.count_layers(2);
                reached |= reached.column_above(&free);
                let rolling = ((reached & reached.up()).sideways() & slopes) - reached;
                if !rolling.any() {
                    break;
                }
                reached |= rolling;
            }
            let new = (reached & boulders) - counted;
            counted |= new;
            new
        })
    }

    /// Diamonds that fall from `outlets` into a second magic wall turn back into boulders. This is the
    /// work of covering that wall with resting boulders.
    fn covering(&self, outlets: Bitboard<N>) -> Task<N> {
        const UNCOVERED: i32 = 120 * STEP;
        const PUSH: i32 = 6 * STEP;
        const MOST_CELLS: usize = 6;
        let planes = self.planes;
        let (walls, boulders) = (planes[Kind::MagicWall], planes[Kind::Boulder]);
        let mut task = Task {
            cost: 0,
            sites: Bitboard::EMPTY,
        };
        let leaking = outlets & planes.chutes;
        if !leaking.any() {
            return task;
        }
        let placed = walls.column_above(&boulders);
        let loose = boulders - placed - leaking.up().column_above(&(planes.open | boulders));
        let uncovered = leaking.column_below(&planes.air) & walls.up();
        for cell in uncovered.bits().take(MOST_CELLS).map(Bitboard::of) {
            // Moving a boulder that covers another cell only shifts the gap.
            let shifted = || {
                self.nearest_by_pushes(cell, placed)
                    .map(|(found, pushes)| (found, pushes + 8))
            };
            let (found, pushes) = self
                .nearest_by_pushes(cell, loose)
                .or_else(shifted)
                .unwrap_or((Bitboard::EMPTY, MOST_DIGS));
            task.cost += UNCOVERED + PUSH * pushes;
            task.sites |= found.sideways();
        }
        task
    }
}
