//! How near a fly is to being blown up where that is of use.

use super::bitboard::Bitboard;
use super::boulders::{DIGS_PER_PUSH, MOST_PUSHES};
use super::patrols::Patrols;
use super::planes::Kind;
use super::strategy::STEP;
use super::survey::{FLOOD, Survey, Task};

const DIG: i32 = 3 * STEP;
const MOST_DIGS: i32 = 70;
/// A fly that is further from the trap than this many steps counts as this far.
const FURTHEST_FLY: i32 = 24;

impl<const N: usize> Survey<'_, N> {
    /// The work of making one of `flies` explode in one of the cells `wanted`. A fly explodes under a
    /// falling boulder or beside amoeba, so a tunnel must lead it to such a place.
    pub fn trap(
        &self,
        flies: Bitboard<N>,
        wanted: Bitboard<N>,
        patrols: &mut Patrols,
    ) -> Option<Task<N>> {
        let planes = self.planes;
        let (open, air, boulders) = (planes.open, planes.air, planes[Kind::Boulder]);
        let tunnels = match self.strategy.follows_flies {
            true => patrols.follow(&flies, self.state, &self.cave.layout, planes),
            false => flies.flood(&air),
        };
        // A thing kills only once it has fallen a cell.
        let deadly = |shafts: Bitboard<N>| shafts.down() & open & wanted;
        let at_once =
            planes[Kind::Amoeba].dilated() | planes[Kind::FallingBoulder].column_below(&air);
        let ready = deadly((boulders | planes[Kind::Diamond]).column_below(&open))
            | (at_once & open & wanted);

        // A breadth-first search back from the deadly cells. Those that need pushes join it later.
        let (mut reached, mut without_pushes) = (ready, ready);
        let (mut places, mut pushed) = (boulders | boulders.column_below(&open), Bitboard::EMPTY);
        let mut digs = 0;
        while !(reached & tunnels).any() {
            digs += 1;
            self.count_layers(1);
            if digs > MOST_DIGS {
                return None;
            }
            (reached, without_pushes) = (reached.dilated() & open, without_pushes.dilated() & open);
            if digs % DIGS_PER_PUSH == 0 && digs <= MOST_PUSHES * DIGS_PER_PUSH {
                let resting = places - air.up();
                let first_push = (resting & open.right()).right() | (resting & open.left()).left();
                pushed |= (first_push | (resting & pushed).sideways()) & open;
                let shafts = pushed.column_below(&open);
                places |= pushed | shafts;
                reached |= deadly(shafts);
            }
        }
        let meeting = reached & tunnels;
        if digs == 0 {
            return Some(self.ambush(flies, meeting, patrols));
        }
        let needs_push = !(without_pushes & tunnels).any();
        let sites = needs_push
            .then(|| self.pushing_sites(meeting, wanted))
            .flatten();
        Some(Task {
            cost: DIG * digs + STEP * FURTHEST_FLY,
            sites: sites.unwrap_or(meeting),
        })
    }

    /// Flies already pass the cells `deadly`. What is left is to wait by the boulder until one comes.
    fn ambush(&self, flies: Bitboard<N>, deadly: Bitboard<N>, patrols: &Patrols) -> Task<N> {
        let planes = self.planes;
        let (cost, next) = match self.strategy.follows_flies {
            true => patrols
                .first_arrival(&deadly)
                .map(|(bit, frames)| (frames, Bitboard::of(bit))),
            false => flies
                .spread_to(&deadly, &planes.air, FURTHEST_FLY)
                .map(|(steps, cells)| (STEP * steps, cells)),
        }
        .unwrap_or((STEP * FURTHEST_FLY, deadly));
        let supports = (planes[Kind::Boulder] | planes[Kind::Diamond]).down();
        Task {
            cost,
            sites: next.column_above(&planes.open) & supports,
        }
    }

    /// The cells beside the boulder that is easiest to drop on the cell of `wanted` nearest to `from`.
    fn pushing_sites(&self, from: Bitboard<N>, wanted: Bitboard<N>) -> Option<Bitboard<N>> {
        let open = self.planes.open;
        let (_, nearest) = from.spread_to(&wanted, &open, MOST_DIGS)?;
        let shaft = (nearest.up() & open).column_above(&open);
        let (boulders, _) = self.nearest_by_pushes(shaft, self.planes[Kind::Boulder])?;
        Some(boulders.sideways())
    }

    /// The work of blasting a way through walls to one of `targets`.
    pub fn breach(&self, targets: Bitboard<N>, patrols: &mut Patrols) -> Option<Task<N>> {
        const WALL: i32 = 100 * STEP;
        const THICKEST: i32 = 8;
        let (planes, inside) = (self.planes, self.inside);
        let flies = planes.flies() & inside;
        if !flies.any() {
            return None;
        }
        let jammed = if self.strategy.sees_jams {
            planes[Kind::Boulder] - inside
        } else {
            Bitboard::EMPTY
        };
        let (soft, walls) = (
            (planes.open | planes[Kind::Boulder]) - jammed - inside,
            planes.walls() | jammed,
        );
        let mut outside = targets;
        let (thickness, thinnest) = (1..=THICKEST).find_map(|thickness| {
            self.count_layers(FLOOD);
            outside = outside.flood(&soft);
            outside |= outside.dilated() & walls;
            let thinnest = outside & inside.dilated() & walls;
            thinnest.any().then_some((thickness, thinnest))
        })?;
        // A blast beside an exit would destroy it.
        let wanted = (thinnest.dilated_square() & inside) - planes[Kind::Exit].dilated_square();
        let far_off = Task {
            cost: DIG * (MOST_DIGS + FURTHEST_FLY),
            sites: flies,
        };
        let task = self.trap(flies, wanted, patrols).unwrap_or(far_off);
        Some(Task {
            cost: task.cost + WALL * thickness,
            ..task
        })
    }
}
