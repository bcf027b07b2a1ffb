//! A tick, the result, and how a level is loaded.

use serde_json::{Value as Json, json};

use super::layout::Spot;
use super::phases::Scratch;
use super::state::{Fate, Monster, State};
use super::{Action, Cave, Tile, generator};
use crate::model::{ActionList, Cell, Chance, Dice, Error, Game, Level, Outcome, Rules, ignore};
use crate::params::{Param, Settings, parameters};

parameters! {
    struct Options {
        group "Rules":
        /// The gems that open the exit. The avatar can hold one more.
        quota: u32 = 9, in 0..=2000 => "Gem quota";
    }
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
        let is_playing = state.head.fate == Fate::Playing;
        let count = if is_playing { Action::ALL.len() } else { 0 };
        let padded = std::array::from_fn(|index| *Action::ALL.get(index).unwrap_or(&Action::Wait));
        ActionList::first_of(padded, count)
    }

    #[inline]
    fn step(&self, state: &mut State, action: Action, chance: &mut impl Chance) {
        let scratch = &mut Scratch::default();
        self.move_avatar(state, action, scratch);
        self.move_monsters(state, scratch, chance, &mut ignore);
        self.drop_rocks(state, scratch, &mut ignore);
        self.collect_gems(state, scratch, &mut ignore);
        self.resolve_collisions(state, scratch, &mut ignore);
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
        self.gems_needed(&state.head)
    }
}

impl Rules for Cave {
    const GENERATOR: Option<fn(&mut Dice) -> String> = Some(generator::generate);

    fn surroundings(&self, state: &State) -> Option<(Self, State)> {
        let part = self.layout.is_large().then(|| self.cropped(state))?;
        let start = part.start();
        Some((part, start))
    }

    fn levels() -> Vec<Level> {
        Level::bundled(Self::NAME)
    }

    fn rules() -> Vec<Param> {
        [Options::params(), generator::Options::params()].concat()
    }

    fn load(map: &str, rules: &Settings, _dice: &mut Dice) -> Result<Self, Error> {
        Self::parse(map, Options::read(rules).quota)
    }

    fn generate_for(rules: &Settings, dice: &mut Dice) -> Option<Level> {
        generator::generate_for(generator::Options::read(rules), dice)
    }

    fn warnings(&self) -> Vec<String> {
        let quota = self.quota;
        let supply = self.supply(&self.start);
        let warning = format!(
            "this cave cannot be won: its quota is {quota} gems and it can supply {supply}; \
             add gems, or lower the rule `quota` to {supply}"
        );
        Vec::from_iter((supply < quota).then_some(warning))
    }

    fn game_dice(seed: i64) -> Dice {
        Dice::java(seed)
    }

    /// A player that fails loses the point that a death costs.
    fn unfinished_score(&self, state: &State, ticks_left: usize, _: usize) -> i64 {
        self.score(state) - i64::from(ticks_left > 0)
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
        let letter = |x, y| match self.tile(state, Cell::new(x, y)) {
            Tile::Wall => 'w',
            Tile::Dirt => '.',
            Tile::Gem => 'x',
            Tile::Exit => 'e',
            Tile::Empty => '-',
        };
        let row = |y| String::from_iter((0..self.layout.width as i32).map(|x| letter(x, y)));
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
    fn invariants(&self, state: &State) -> Vec<(bool, &'static str)> {
        use super::gravity;
        use super::state::{CRAB, DIRT, EXIT, ROCK, SHADOW, SOLID, WALL};

        let mut repainted: Vec<u8> = state
            .cells()
            .iter()
            .map(|cell| cell & !(ROCK | SHADOW | CRAB))
            .collect();
        gravity::paint(&mut repainted, state.rocks());
        let mut all_awake = state.clone();
        for column in 0..self.layout.width {
            gravity::wake(&mut all_awake.head, column);
        }
        let mut as_it_is = state.clone();
        gravity::drop(&mut all_awake, &self.first_rock, &mut ignore);
        gravity::drop(&mut as_it_is, &self.first_rock, &mut ignore);
        let is_open = |spot| !state.has(spot, WALL | DIRT);
        let is_free = |spot| !state.has(spot, SOLID);
        let monsters_are_free = state
            .living_monsters()
            .all(|monster| is_free(monster.spot()));
        let rocks_are_apart = state
            .rocks()
            .is_sorted_by(|upper, lower| upper + 4 <= *lower);
        vec![
            (
                is_open(state.avatar()),
                "the avatar is outside walls and dirt",
            ),
            (
                state.gems() <= self.quota + 1,
                "the avatar holds at most one spare gem",
            ),
            (
                self.supply(state) <= self.supply(&self.start),
                "no gem appears",
            ),
            (monsters_are_free, "no monster is in a solid cell"),
            (rocks_are_apart, "no two rocks overlap"),
            (
                state.spots_with(ROCK).all(is_open),
                "no rock is inside a wall or dirt",
            ),
            (repainted == state.cells(), "the cells agree with the rocks"),
            (
                all_awake.rocks() == as_it_is.rocks(),
                "no rock hangs in a sleeping column",
            ),
            (
                state.spots_with(EXIT).count() == state.head.exits as usize,
                "the exits are counted right",
            ),
        ]
    }
}

impl Cave {
    /// The state after `action`, in a cave without monsters.
    pub(super) fn after(&self, state: &State, action: Action) -> State {
        let mut next = state.clone();
        self.step(&mut next, action, &mut |_| 0);
        next
    }

    /// The state after `actions`, in a cave without monsters. It stops early if the game ends.
    pub(super) fn after_all(
        &self,
        state: &State,
        actions: impl IntoIterator<Item = Action>,
    ) -> State {
        let mut end = state.clone();
        for action in actions {
            if end.head.fate != Fate::Playing {
                break;
            }
            self.step(&mut end, action, &mut |_| 0);
        }
        end
    }

    fn pair(&self, spot: Spot) -> [i32; 2] {
        let cell = self.layout.cell(spot);
        [cell.x, cell.y]
    }
}
