//! Adds up the work that stands between the player and the diamonds and exit that he cannot walk to.

use super::bitboard::Bitboard;
use super::offers::{NO_SOURCE, Offers};
use super::patrols::Patrols;
use super::planes::Kind;
use super::strategy::{STEP, Source};
use super::survey::{Survey, Task};
use crate::games::boulders::{AmoebaState, MagicWallState};

/// The cost of a state from which no way to an exit is seen.
pub const NO_EXIT: i32 = 3000 * STEP;
const DIAMONDS_PER_BUTTERFLY: i32 = 9;

/// Buffers that are reused from one estimate to the next.
#[derive(Default)]
pub struct Scratch {
    offers: Offers,
    patrols: Patrols,
}

impl<const N: usize> Survey<'_, N> {
    /// The work for `missing` diamonds, of which `spare` are not strictly needed, and for the exit.
    pub fn obstacles(&mut self, missing: i32, spare: i32, scratch: &mut Scratch) -> Task<N> {
        scratch.offers.clear();
        let exit_depth = self.look_behind_boulders(missing, &mut scratch.offers);
        let mut total = Task {
            cost: 0,
            sites: Bitboard::EMPTY,
        };
        if missing > 0 {
            total = self.supply(missing, spare, scratch);
        }
        let exits = self.planes[Kind::Exit];
        let (cost, task) = match exit_depth {
            Some(0) => return total,
            Some(depth) => (
                self.strategy.boulder_cost * (2 + 2 * depth),
                self.clearing(exits),
            ),
            None => {
                // A jam that looks hopeless sometimes comes loose.
                let unjamming = || {
                    self.clearing(exits).map(|task| Task {
                        cost: 600 * STEP + 4 * task.cost,
                        ..task
                    })
                };
                (
                    200 * STEP,
                    self.breach(exits, &mut scratch.patrols).or_else(unjamming),
                )
            }
        };
        total.add(task, NO_EXIT, 1);
        total.cost += cost;
        total
    }

    fn supply(
        &self,
        missing: i32,
        spare: i32,
        Scratch { offers, patrols }: &mut Scratch,
    ) -> Task<N> {
        let (planes, state) = (self.planes, self.state);
        let has_magic =
            planes.count(Kind::MagicWall) > 0 && state.magic_wall() != MagicWallState::Spent;
        let has_amoeba = planes.count(Kind::Amoeba) > 0 && state.amoeba() != AmoebaState::TooBig;
        let magic_wall = has_magic
            .then(|| self.magic_wall(missing, offers))
            .flatten();
        let amoeba = has_amoeba.then(|| self.amoeba(offers));
        let slime = (planes.count(Kind::Slime) > 0).then(|| self.slime(offers));
        let butterflies = planes[Kind::Butterfly] & self.inside;
        offers.add(
            Source::Butterflies,
            DIAMONDS_PER_BUTTERFLY * butterflies.count(),
            45 * STEP,
        );
        let walled_in = self.offer_what_is_walled_in(has_magic, offers);

        let purchase = offers.cheapest(missing, spare, self.strategy.excluded);
        let mut total = Task {
            cost: purchase.cost,
            sites: Bitboard::EMPTY,
        };
        // The tasks that take longest to work out are left until their source has been chosen.
        for source in Source::ALL
            .into_iter()
            .filter(|&source| purchase.uses(source))
        {
            let task = match source {
                Source::BehindBoulders => {
                    self.clearing((planes.diamonds & self.inside) - self.reached)
                }
                Source::Slime => slime,
                Source::Butterflies => self.trap(butterflies, self.inside, patrols),
                Source::MagicWall => magic_wall,
                Source::Amoeba => amoeba,
                Source::BehindWalls => self.breach(walled_in, patrols),
            };
            total.add(task, NO_SOURCE, if missing > spare { 1 } else { 4 });
        }
        total
    }

    /// Offers what a blast could give access to, and gives its cells.
    fn offer_what_is_walled_in(&self, has_magic: bool, offers: &mut Offers) -> Bitboard<N> {
        let (planes, inside) = (self.planes, self.inside);
        if planes.count(Kind::Firefly) + planes.count(Kind::Butterfly) == 0 {
            return Bitboard::EMPTY;
        }
        let (diamonds, butterflies) = (planes.diamonds - inside, planes[Kind::Butterfly] - inside);
        let outlets = if has_magic {
            (planes[Kind::MagicWall].down() & planes.open) - inside
        } else {
            Bitboard::EMPTY
        };
        offers.add(Source::BehindWalls, diamonds.count(), 120 * STEP);
        offers.add(
            Source::BehindWalls,
            DIAMONDS_PER_BUTTERFLY * butterflies.count(),
            160 * STEP,
        );
        offers.add(Source::BehindWalls, 3 * outlets.count(), 200 * STEP);
        diamonds | butterflies | outlets
    }
}

impl<const N: usize> Task<N> {
    /// Adds the sites of `other`, and its cost divided by `discount`. If there is no such task, the
    /// cost is `impossible`.
    fn add(&mut self, other: Option<Self>, impossible: i32, discount: i32) {
        self.cost += other.as_ref().map_or(impossible, |task| task.cost) / discount;
        if let Some(task) = other {
            self.sites |= task.sites;
        }
    }
}
