//! The five phases of a tick.
//!
//! GVGAI moves everything and then undoes the moves that collide, in the thirteen steps that
//! `docs/games/cave.md` lists. Every such collision can be foreseen when the tick begins, so each
//! phase here puts its pieces straight where they end up.

use std::hint::select_unpredictable;

use super::layout::Spot;
use super::state::{
    CRAB, DIRT, EXIT, Fate, GEM, Monster, PILE, Parts, ROCK, SHADOW, SOLID, State, UNITS, WALL,
};
use super::{Action, Cave, gravity};
use crate::model::{Chance, Direction};

/// The last tick that can be played.
pub(super) const LAST_TICK: u16 = 2000;

/// The ticks from one swing of the pickaxe to the next.
pub(super) const SWING_TICKS: u16 = 3;

/// What the phases of a tick tell each other.
#[derive(Debug, Default)]
pub struct Scratch {
    /// The cell that the avatar tried to enter. It digs and collects there even if it was blocked.
    tried: Spot,
    /// What the pickaxe hit: spot 0, which is wall, if it did not swing.
    pub(super) struck: Spot,
    bites: u32,
    crushes: u32,
}

/// What a phase tells its observer. Monsters and rocks are given by their index in the state.
#[derive(Clone, Copy, Debug)]
pub(super) enum CaveEvent {
    MonsterMoved(usize),
    MonsterVanished(usize),
    RockDropped(usize),
    Dug(Spot),
    GemsTaken { spot: Spot, count: u32 },
    GemAppeared(Spot),
    AvatarCaught,
}

impl Cave {
    /// The flags that keep the avatar out of a cell on the coming tick. Rocks do not drop on tick
    /// 0.
    #[inline]
    pub(super) fn barriers(state: &State) -> u8 {
        if state.head.tick == 0 {
            WALL | ROCK
        } else {
            WALL | SHADOW
        }
    }

    /// The avatar turns, steps unless it is blocked, or swings the pickaxe (GVGAI's steps 1 and 6).
    #[inline(always)]
    pub(super) fn move_avatar(&self, state: &mut State, action: Action, scratch: &mut Scratch) {
        let here = state.avatar();
        let ahead = self.layout.step(here, state.facing());
        scratch.tried = select_unpredictable(action == Action::Go(state.facing()), ahead, here);
        let is_blocked = state.has(scratch.tried, Self::barriers(state));
        let head = &mut state.head;
        head.avatar = select_unpredictable(is_blocked, here, scratch.tried) as u32;
        head.facing = if let Action::Go(direction) = action {
            direction
        } else {
            head.facing
        };
        let swings = (action == Action::Pickaxe) & (head.tick >= head.pickaxe_ready);
        scratch.struck = select_unpredictable(swings, ahead, 0);
        head.pickaxe_ready =
            select_unpredictable(swings, head.tick + SWING_TICKS, head.pickaxe_ready);
    }

    /// Each monster steps unless it is blocked, and bites an avatar in its way (GVGAI's steps 2, 6,
    /// 8 and 10). On odd ticks it first picks a random direction.
    #[inline(always)]
    pub(super) fn move_monsters(
        &self,
        state: &mut State,
        scratch: &mut Scratch,
        chance: &mut impl Chance,
        observe: &mut impl FnMut(CaveEvent),
    ) {
        // On tick 0 monsters stay put, but still bite an avatar that walks into them.
        if state.head.tick == 0 {
            let biters = state
                .living_monsters()
                .filter(|monster| monster.spot() == state.avatar());
            scratch.bites = biters.count() as u32;
            return;
        }
        let Parts {
            head,
            cells,
            monsters,
            ..
        } = state.parts();
        let draws = head.monsters_draw();
        let mut bites = 0;
        for (index, record) in monsters.iter_mut().enumerate() {
            let monster = Monster(*record);
            if !monster.is_alive() {
                continue;
            }
            let heading = if draws {
                Direction::ALL[chance.below(4) as usize % 4]
            } else {
                monster.heading()
            };
            let here = monster.spot();
            let (bitten, end) = self.monster_step(cells, here, heading);
            bites += u32::from(bitten == head.avatar as Spot);
            *record = monster.moved(end, heading).0;
            if end != here {
                observe(CaveEvent::MonsterMoved(index));
            }
        }
        scratch.bites = bites;
    }

    /// The spot that a monster bites as it sets off from `here`, and the spot where it ends up. Dirt
    /// and gems block it, but it still bites an avatar that is in that cell.
    #[inline(always)]
    pub(super) fn monster_step(
        &self,
        cells: &[u8],
        here: Spot,
        heading: Direction,
    ) -> (Spot, Spot) {
        let ahead = self.layout.step(here, heading);
        let unless = |barriers: u8| select_unpredictable(cells[ahead] & barriers == 0, ahead, here);
        (unless(WALL | SHADOW), unless(SOLID | SHADOW))
    }

    /// Rocks drop a unit where they can, and may crush the avatar (GVGAI's steps 3, 7 and 9). They
    /// do not drop on tick 0.
    #[inline(always)]
    pub(super) fn drop_rocks(
        &self,
        state: &mut State,
        scratch: &mut Scratch,
        observe: &mut impl FnMut(CaveEvent),
    ) {
        if state.head.tick == 0 {
            return;
        }
        if state.has(state.avatar(), SHADOW) {
            scratch.crushes = self.crushing_rocks(state);
        }
        if !state.is_still() {
            gravity::drop(state, &self.first_rock, &mut |rock| {
                observe(CaveEvent::RockDropped(rock))
            });
        }
    }

    /// How many rocks crush an avatar whose cell has the [`SHADOW`] flag. Such a cell cannot be
    /// entered, so the avatar has not moved on this tick.
    #[cold]
    fn crushing_rocks(&self, state: &State) -> u32 {
        let edge = state.head.avatar * UNITS;
        let column = &state.rocks()[self.rocks_in_column(state.avatar())];
        let crushes =
            |rock: u32| gravity::covered(rock + 1).contains(&state.avatar()) && edge > rock + 2;
        column.iter().filter(|&&rock| crushes(rock)).count() as u32
    }

    /// The avatar digs dirt and picks up gems (GVGAI's steps 4 and 5).
    #[inline(always)]
    pub(super) fn collect_gems(
        &self,
        state: &mut State,
        scratch: &Scratch,
        observe: &mut impl FnMut(CaveEvent),
    ) {
        let Parts { head, cells, .. } = state.parts();
        for spot in [scratch.tried, scratch.struck] {
            if cells[spot] & (DIRT | SHADOW) == DIRT | SHADOW {
                gravity::wake(head, self.layout.cell(spot).x as usize);
            }
            if cells[spot] & DIRT != 0 {
                observe(CaveEvent::Dug(spot));
            }
            cells[spot] &= !DIRT;
        }
        if cells[scratch.tried] & GEM != 0 && head.gems <= self.quota {
            let spot = scratch.tried;
            let count = self.take_gems(state, spot);
            observe(CaveEvent::GemsTaken { spot, count });
        }
    }

    /// Gives the number taken.
    #[cold]
    fn take_gems(&self, state: &mut State, spot: Spot) -> u32 {
        let lying = state.gems_at(spot);
        let Parts {
            head,
            cells,
            monsters,
            ..
        } = state.parts();
        let taken = lying.min(self.quota + 1 - head.gems);
        head.gems += taken;
        head.score += 2 * taken as i32;
        if cells[spot] & PILE != 0 {
            let lies_here = |monster: Monster| monster.is_gem() && monster.spot() == spot;
            let pile = monsters
                .iter_mut()
                .filter(|record| lies_here(Monster(**record)));
            for record in pile.take(taken as usize) {
                *record = Monster(*record).gone().0;
            }
        }
        if taken == lying {
            cells[spot] &= !(GEM | PILE);
        }
        if cells[spot] & SHADOW != 0 {
            gravity::wake(head, self.layout.cell(spot).x as usize);
        }
        taken
    }

    /// Crabs and butterflies meet, bites and crushes are scored, an open exit is used, and the game
    /// may end (GVGAI's steps 11 to 13, and the penalties of 7 and 8).
    #[inline(always)]
    pub(super) fn resolve_collisions(
        &self,
        state: &mut State,
        scratch: &Scratch,
        observe: &mut impl FnMut(CaveEvent),
    ) {
        let Parts {
            head,
            cells,
            monsters,
            ..
        } = state.parts();
        if may_meet(monsters) {
            head.score += resolve_meetings(cells, monsters, observe);
        }
        head.score -= (scratch.bites + scratch.crushes) as i32;
        let floor = &mut cells[head.avatar as Spot];
        if *floor & EXIT != 0 && self.is_exit_open(head) {
            *floor &= !EXIT;
            head.exits -= 1;
        }
        head.fate = if scratch.crushes > 0 {
            Fate::Crushed
        } else if scratch.bites > 0 {
            Fate::Bitten
        } else if head.exits == 0 {
            Fate::Escaped
        } else if head.tick >= LAST_TICK {
            Fate::OutOfTime
        } else {
            Fate::Playing
        };
        head.tick = head.tick.saturating_add(1);
        if state.is_dead() {
            observe(CaveEvent::AvatarCaught);
        }
    }
}

/// Whether a crab's spot and a butterfly's are equal modulo 64. Like a Bloom filter, this quick
/// test has false positives but no false negatives.
#[inline]
fn may_meet(monsters: &[u32]) -> bool {
    let mut crabs = 0_u64;
    let mut butterflies = 0_u64;
    for monster in monsters.iter().map(|&record| Monster(record)) {
        let bit = u64::from(monster.is_alive()) << (monster.spot() % 64);
        let same_kind = if monster.is_crab() {
            &mut crabs
        } else {
            &mut butterflies
        };
        *same_kind |= bit;
    }
    crabs & butterflies != 0
}

/// Where a crab and a butterfly share a cell, the butterfly becomes a gem and the crab vanishes. It
/// takes time linear in the number of monsters, and gives the number of new gems.
#[inline(never)]
fn resolve_meetings(
    cells: &mut [u8],
    monsters: &mut [u32],
    observe: &mut impl FnMut(CaveEvent),
) -> i32 {
    let mut gems = 0;
    // Crabs are stored last, so in reverse order every crab flags its cell before any butterfly
    // checks one.
    for (index, record) in monsters.iter_mut().enumerate().rev() {
        let monster = Monster(*record);
        if !monster.is_alive() {
            continue;
        }
        let cell = &mut cells[monster.spot()];
        if monster.is_crab() {
            *cell |= CRAB;
        } else if *cell & CRAB != 0 {
            *cell |= GEM | PILE;
            *record = monster.turned_to_gem().0;
            gems += 1;
            observe(CaveEvent::MonsterVanished(index));
            observe(CaveEvent::GemAppeared(monster.spot()));
        }
    }
    for (index, record) in monsters.iter_mut().enumerate().rev() {
        let crab = Monster(*record);
        if !crab.is_crab() {
            break;
        }
        let cell = &mut cells[crab.spot()];
        *cell &= !CRAB;
        // A monster never enters a gem's cell, so a gem here is a new one.
        if *cell & GEM != 0 {
            *record = crab.gone().0;
            observe(CaveEvent::MonsterVanished(index));
        }
    }
    gems
}
