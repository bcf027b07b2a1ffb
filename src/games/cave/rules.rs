//! One tick of the cave.
//!
//! GVGAI moves everything and then sends back what collides, in the thirteen steps that
//! `docs/games/cave.md` lists. Whatever sends a thing back is known when the tick begins, so each
//! phase here puts its things straight where they end up.

use std::hint::select_unpredictable;

use serde_json::{Value as Json, json};

use super::layout::Spot;
use super::state::{
    CRAB, DIRT, EXIT, Fate, GEM, Monster, PILE, Parts, ROCK, SHADOW, SOLID, State, WALL,
};
use super::{Cave, generator, gravity};
use crate::model::{ActionList, Cell, Chance, Dice, Direction, Error, Game, Outcome, Phase, Rules};
use crate::params::{Param, Settings};

/// The last tick that can be played.
pub(super) const LAST_TICK: u16 = 2000;
/// The ticks from one swing of the pickaxe to the next.
const SWING_TICKS: u16 = 3;

/// What the avatar does in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Steps this way if it faces it, and otherwise only turns.
    Go(Direction),
    /// Digs the cell in front.
    Pickaxe,
    /// Nothing.
    Wait,
}

impl Action {
    pub(super) const ALL: [Self; 6] = [
        Self::Go(Direction::Up),
        Self::Go(Direction::Down),
        Self::Go(Direction::Left),
        Self::Go(Direction::Right),
        Self::Pickaxe,
        Self::Wait,
    ];
}

/// What the phases of a tick tell each other.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// Where the avatar tried to be. It digs and collects there even if it was sent back.
    tried: Spot,
    /// What the pickaxe hit: spot 0, which is wall, if it did not swing.
    pub(super) struck: Spot,
    bites: u32,
    crushes: u32,
}

impl Game for Cave {
    type State = State;
    type Action = Action;

    const NAME: &'static str = "cave";
    const ACTIONS: &'static [(Action, char, &'static str)] = &[
        (Action::ALL[0], 'U', "Up"),
        (Action::ALL[1], 'D', "Down"),
        (Action::ALL[2], 'L', "Left"),
        (Action::ALL[3], 'R', "Right"),
        (Action::Pickaxe, 'P', "Pickaxe"),
        (Action::Wait, 'N', "Nothing"),
    ];

    fn start(&self) -> State {
        self.start.clone()
    }

    #[inline]
    fn actions(&self, state: &State) -> ActionList<Action> {
        if state.head.fate != Fate::Playing {
            return ActionList::new();
        }
        Action::ALL.into_iter().collect()
    }

    #[inline]
    fn step(&self, state: &mut State, action: Action, chance: &mut impl Chance) {
        self.run_phases(state, action, chance);
    }

    #[inline]
    fn outcome(&self, state: &State) -> Option<Outcome> {
        match state.head.fate {
            Fate::Playing => None,
            Fate::Escaped => Some(Outcome::Win),
            Fate::Crushed | Fate::Bitten => Some(Outcome::Loss),
            Fate::OutOfTime => Some(Outcome::Timeout),
        }
    }

    fn score(&self, state: &State) -> i64 {
        state.head.score.into()
    }

    #[inline]
    fn remaining(&self, state: &State) -> u32 {
        self.quota.saturating_sub(state.gems())
    }
}

impl Rules for Cave {
    type Scratch = Scratch;

    fn rules() -> Vec<Param> {
        vec![Param::integer(
            "quota",
            9,
            0..=2000,
            "The gems that open the exit. The avatar can hold one more.",
        )]
    }

    fn load(map: &str, rules: &Settings, _dice: &mut Dice) -> Result<Self, Error> {
        Self::parse(map, rules.integer("quota") as u32)
    }

    fn generate(dice: &mut Dice) -> Option<String> {
        Some(generator::generate(dice))
    }

    fn warnings(&self) -> Vec<String> {
        let (quota, supply) = (self.quota, self.supply(&self.start));
        let warning = format!(
            "this cave cannot be won: its quota is {quota} gems and it can supply {supply}; \
             add gems, or lower the quota with `--rule quota={supply}`"
        );
        Vec::from_iter((supply < quota).then_some(warning))
    }

    fn game_dice(seed: i64) -> Dice {
        Dice::java(seed)
    }

    #[inline(always)]
    fn run_phase(
        &self,
        phase: Phase,
        state: &mut State,
        action: Action,
        scratch: &mut Scratch,
        chance: &mut impl Chance,
    ) {
        let has_begun = state.head.tick > 0;
        match phase {
            Phase::MoveAvatar => self.move_avatar(state, action, scratch),
            Phase::MoveEnemies if has_begun => scratch.bites = self.move_monsters(state, chance),
            Phase::DropRocks if has_begun => {
                if state.has(state.avatar(), SHADOW) {
                    scratch.crushes = self.crushing_rocks(state);
                }
                if !state.is_still() {
                    self.drop_rocks(state);
                }
            }
            // On tick 0 monsters stay put, but still bite an avatar that walks into them.
            Phase::MoveEnemies => {
                scratch.bites = state
                    .living_monsters()
                    .filter(|monster| monster.spot() == state.avatar())
                    .count() as u32;
            }
            Phase::DropRocks => {}
            Phase::Collect => self.collect(state, scratch),
            Phase::Settle => self.settle(state, scratch),
        }
    }

    fn fields(&self, state: &State) -> Json {
        let place = |monster: Monster| monster.is_alive().then(|| self.pair(monster.spot()));
        json!({
            "avatar": self.pair(state.avatar()),
            "facing": state.facing().letter(),
            "gems": state.gems(),
            "monsters": Vec::from_iter(state.monsters().map(place)),
            "rocks": Vec::from_iter(self.rocks(state)),
        })
    }

    fn details(&self, state: &State) -> Json {
        let row = |y| {
            let letters = [(WALL, 'w'), (DIRT, '.'), (GEM, 'x'), (EXIT, 'e')];
            let letter = |spot| {
                letters
                    .iter()
                    .find(|entry| state.has(spot, entry.0))
                    .map_or('-', |entry| entry.1)
            };
            String::from_iter(
                (0..self.layout.width as i32).map(|x| letter(self.layout.spot(Cell::new(x, y)))),
            )
        };
        let heading = |monster: Monster| {
            (monster.is_alive() && state.tick() > 1).then(|| monster.heading().letter())
        };
        let piled = state
            .monsters()
            .filter(|monster| monster.is_gem())
            .map(|monster| self.pair(monster.spot()));
        json!({
            "quota": self.quota,
            "tiles": Vec::from_iter((0..self.layout.height as i32).map(row)),
            "dropped_gems": Vec::from_iter(piled),
            "headings": Vec::from_iter(state.monsters().map(heading)),
            "pickaxe_ready": state.head.tick >= state.head.pickaxe_ready,
        })
    }

    #[cfg(test)]
    fn broken_invariant(&self, state: &State) -> Option<String> {
        let mut repainted: Vec<u8> = state
            .cells()
            .iter()
            .map(|cell| cell & !(ROCK | SHADOW | CRAB))
            .collect();
        gravity::paint(&mut repainted, state.rocks());
        let mut all_awake = state.clone();
        (0..self.layout.width).for_each(|column| gravity::wake(&mut all_awake.head, column));
        let mut as_it_is = state.clone();
        self.drop_rocks(&mut all_awake);
        self.drop_rocks(&mut as_it_is);
        let checks = [
            (
                !state.has(state.avatar(), WALL | DIRT),
                "the avatar is inside a wall or dirt",
            ),
            (
                state.gems() <= self.quota + 1,
                "the avatar holds too many gems",
            ),
            (
                self.supply(state) <= self.supply(&self.start),
                "gems came from nowhere",
            ),
            (
                state
                    .living_monsters()
                    .all(|monster| !state.has(monster.spot(), SOLID)),
                "a monster is in a solid cell",
            ),
            (
                state
                    .rocks()
                    .is_sorted_by(|upper, lower| upper + 4 <= *lower),
                "two rocks have sunk into each other",
            ),
            (
                state
                    .spots_with(ROCK)
                    .all(|spot| !state.has(spot, WALL | DIRT)),
                "a rock is inside a wall or dirt",
            ),
            (
                repainted == state.cells(),
                "the cells disagree with the rocks",
            ),
            (
                all_awake.rocks() == as_it_is.rocks(),
                "a rock hangs in a sleeping column",
            ),
            (
                state.spots_with(EXIT).count() == state.head.exits as usize,
                "the exits are miscounted",
            ),
        ];
        checks
            .iter()
            .find(|check| !check.0)
            .map(|check| check.1.to_owned())
    }
}

impl Cave {
    fn pair(&self, spot: Spot) -> [i32; 2] {
        let cell = self.layout.cell(spot);
        [cell.x, cell.y]
    }

    /// The flags that keep the avatar out of a cell on the coming tick. Rocks do not drop on tick 0.
    #[inline]
    pub(super) fn barriers(state: &State) -> u8 {
        if state.head.tick == 0 {
            WALL | ROCK
        } else {
            WALL | SHADOW
        }
    }

    /// Steps 1 and 6.
    #[inline]
    fn move_avatar(&self, state: &mut State, action: Action, scratch: &mut Scratch) {
        let (here, ahead) = (
            state.avatar(),
            self.layout.step(state.avatar(), state.facing()),
        );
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

    /// Steps 2, 6, 8 and 10. Gives the number of bites.
    #[inline]
    fn move_monsters(&self, state: &mut State, chance: &mut impl Chance) -> u32 {
        let Parts {
            head,
            cells,
            monsters,
            ..
        } = state.parts();
        let draws = head.tick % 2 == 1;
        let mut bites = 0;
        for record in monsters {
            let monster = Monster(*record);
            if !monster.is_alive() {
                continue;
            }
            let heading = if draws {
                Direction::ALL[chance.below(4) as usize % 4]
            } else {
                monster.heading()
            };
            let (here, ahead) = (monster.spot(), self.layout.step(monster.spot(), heading));
            // Dirt and gems send a monster back only after it has bitten there.
            let bitten = select_unpredictable(cells[ahead] & (WALL | SHADOW) == 0, ahead, here);
            bites += u32::from(bitten == head.avatar as Spot);
            let end = select_unpredictable(cells[ahead] & (SOLID | SHADOW) == 0, ahead, here);
            *record = monster.moved(end, heading).0;
        }
        bites
    }

    /// Steps 4 and 5.
    #[inline]
    fn collect(&self, state: &mut State, scratch: &Scratch) {
        let Parts { head, cells, .. } = state.parts();
        for spot in [scratch.tried, scratch.struck] {
            if cells[spot] & (DIRT | SHADOW) == DIRT | SHADOW {
                gravity::wake(head, self.layout.cell(spot).x as usize);
            }
            cells[spot] &= !DIRT;
        }
        if cells[scratch.tried] & GEM != 0 && head.gems <= self.quota {
            self.take_gems(state, scratch.tried);
        }
    }

    #[cold]
    fn take_gems(&self, state: &mut State, spot: Spot) {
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
            let pile = monsters
                .iter_mut()
                .filter(|record| Monster(**record).is_gem() && Monster(**record).spot() == spot);
            pile.take(taken as usize)
                .for_each(|record| *record = Monster(*record).gone().0);
        }
        if taken == lying {
            cells[spot] &= !(GEM | PILE);
        }
        if cells[spot] & SHADOW != 0 {
            gravity::wake(head, self.layout.cell(spot).x as usize);
        }
    }

    /// Steps 11 to 13, and the penalties of 7 and 8.
    #[inline(always)]
    fn settle(&self, state: &mut State, scratch: &Scratch) {
        let Parts {
            head,
            cells,
            monsters,
            ..
        } = state.parts();
        if may_meet(monsters) {
            head.score += hold_meetings(cells, monsters);
        }
        head.score -= (scratch.bites + scratch.crushes) as i32;
        let floor = &mut cells[head.avatar as Spot];
        if *floor & EXIT != 0 && head.gems >= self.quota {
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
    }
}

/// A quick test that is never wrong when it says no: whether a crab's spot and a butterfly's agree modulo 64.
#[inline]
fn may_meet(monsters: &[u32]) -> bool {
    let (mut crabs, mut butterflies) = (0_u64, 0_u64);
    for monster in monsters.iter().map(|&record| Monster(record)) {
        let bit = u64::from(monster.is_alive()) << (monster.spot() % 64);
        *if monster.is_crab() {
            &mut crabs
        } else {
            &mut butterflies
        } |= bit;
    }
    crabs & butterflies != 0
}

/// Step 11, in time proportional to the number of monsters. Gives the number of new gems.
#[inline(never)]
fn hold_meetings(cells: &mut [u8], monsters: &mut [u32]) -> i32 {
    let mut gems = 0;
    // Crabs come last in the order, so going backwards they all leave their mark before a butterfly looks.
    for record in monsters.iter_mut().rev() {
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
        }
    }
    for record in monsters
        .iter_mut()
        .rev()
        .take_while(|record| Monster(**record).is_crab())
    {
        let crab = Monster(*record);
        let cell = &mut cells[crab.spot()];
        *cell &= !CRAB;
        // A monster never enters a gem's cell, so a gem here is a new one.
        if *cell & GEM != 0 {
            *record = crab.gone().0;
        }
    }
    gems
}
