//! The scan as the rules state it: every cell is visited in every frame, and nothing is cached.

use crate::games::boulders::Element::{self, *};
use crate::games::boulders::scan::Tally;
use crate::games::boulders::state::Head;
use crate::games::boulders::{Action, AmoebaState, Boulders, Luck, MagicWallState, State};
use crate::model::Direction::{self, Down, Left, Right, Up};
use crate::model::{Cell, Dice};

struct PlainScan<'a> {
    cave: &'a Boulders,
    head: &'a mut Head,
    cells: &'a mut [Element],
    marks: Vec<bool>,
    dice: &'a mut Dice,
    /// The cell being visited.
    here: Cell,
    tally: Tally,
    inboxes: u32,
    is_broken: bool,
}

pub(super) fn scan(cave: &Boulders, state: &mut State, action: Action, dice: &mut Dice) -> Tally {
    let mut marks = vec![false; state.cells.len()];
    let quitter = cave.active_one(state, |element| element == Player || element.is_birth());
    if let Some(spot) = quitter.filter(|_| action == Action::GiveUp && state.head.is_live) {
        (state.cells[spot], marks[spot]) = (Blast1, true);
    }
    state.head.frame += 1;
    let mut scan = PlainScan {
        cave,
        head: &mut state.head,
        cells: &mut state.cells,
        marks,
        dice,
        here: Cell::default(),
        tally: Tally {
            has_new_blasts: true,
            ..Tally::default()
        },
        inboxes: 0,
        is_broken: false,
    };
    for spot in cave.scanned.clone() {
        if !std::mem::take(&mut scan.marks[spot]) {
            scan.here = cave.layout.cell(spot);
            scan.tally.load += scan.cells[spot].cost();
            scan.visit(scan.cells[spot], action);
        }
    }
    scan.tally
}

impl PlainScan<'_> {
    fn get(&self, cell: Cell) -> Element {
        self.cells[self.cave.layout.spot(cell)]
    }

    /// A marked thing only takes up room, as steel does.
    fn unmarked(&self, cell: Cell) -> Element {
        if self.marks[self.cave.layout.spot(cell)] {
            Steel
        } else {
            self.get(cell)
        }
    }

    fn put(&mut self, cell: Cell, element: Element) {
        let spot = self.cave.layout.spot(cell);
        self.cells[spot] = element;
        self.marks[spot] = element != Space && spot != self.cave.layout.spot(self.here);
    }

    /// Gives whether `to` was space.
    fn try_move(&mut self, from: Cell, to: Cell, element: Element) -> bool {
        let is_space = self.get(to) == Space;
        if is_space {
            self.put(to, element);
            self.put(from, Space);
        }
        is_space
    }

    fn visit(&mut self, element: Element, action: Action) {
        let here = self.here;
        self.tally.has_met_player |= matches!(element, Player | Inbox) || element.is_birth();
        match element {
            Boulder => _ = self.descend(FallingBoulder),
            Diamond => _ = self.descend(FallingDiamond),
            FallingBoulder => self.fall(FallingBoulder, Boulder, FallingDiamond),
            FallingDiamond => self.fall(FallingDiamond, Diamond, FallingBoulder),
            Player => self.player(action),
            Amoeba => self.amoeba(),
            Slime => self.slime(),
            HorizontalExpandingWall => self.expand(element, &[Left, Right], 1),
            VerticalExpandingWall => self.expand(element, &[Up, Down], 1),
            ExpandingWall => self.expand(element, &Direction::ALL, 4),
            ClosedExit if self.head.is_gate_open => self.put(here, OpenExit),
            ClosedHiddenExit if self.head.is_gate_open => self.put(here, OpenHiddenExit),
            Inbox => {
                if self.head.has_hatched && (self.inboxes + self.head.frame).is_multiple_of(2) {
                    self.put(here, Birth1);
                }
                self.inboxes += 1;
            }
            _ if element.is_birth() || element.is_blast() => self.put(here, element.next_stage()),
            _ if element.is_fly() => self.fly(element),
            _ => {}
        }
    }

    fn descend(&mut self, falling: Element) -> bool {
        let (here, below) = (self.here, self.here.step(Down));
        self.try_move(here, below, falling)
            || self.unmarked(below).is_rounded()
                && [Left, Right].into_iter().any(|side| {
                    self.get(below.step(side)) == Space
                        && self.try_move(here, here.step(side), falling)
                })
    }

    fn fall(&mut self, falling: Element, resting: Element, transformed: Element) {
        let below = self.here.step(Down);
        if self.get(below) == MagicWall {
            if self.head.magic_wall != MagicWallState::Spent {
                self.head.magic_wall = MagicWallState::Active;
                self.try_move(self.here, below.step(Down), transformed);
            }
            self.put(self.here, Space);
            self.is_broken |= self.cave.properties.magic_wall.breaks_scan
                && self.head.amoeba == AmoebaState::Awake;
        } else if self.unmarked(below) == Player || self.unmarked(below).is_fly() {
            self.explode(below);
        } else if !self.descend(falling) {
            self.put(self.here, resting);
        }
    }

    fn explode(&mut self, centre: Cell) {
        let blast = if self.get(centre).is_butterfly() {
            DiamondBlast1
        } else {
            Blast1
        };
        for (dx, dy) in itertools::iproduct!(-1..=1, -1..=1) {
            let cell = Cell::new(centre.x + dx, centre.y + dy);
            if self.get(cell) != Steel {
                self.put(cell, blast);
            }
        }
        self.tally.load += 1200;
    }

    fn player(&mut self, action: Action) {
        self.head.is_live = true;
        let (Action::Go(direction) | Action::Snap(direction)) = action else {
            return;
        };
        let (ahead, properties) = (self.here.step(direction), &self.cave.properties);
        match self.unmarked(ahead) {
            Space | Dirt => {}
            OpenExit | OpenHiddenExit => self.tally.has_player_left = true,
            Diamond => {
                self.head.score +=
                    i64::from(properties.diamond_values[usize::from(self.head.is_gate_open)]);
                self.head.diamonds += 1;
                self.head.is_gate_open |= self.head.diamonds as i32 == self.head.quota;
            }
            Boulder
                if matches!(direction, Left | Right)
                    && self.get(ahead.step(direction)) == Space
                    && self.dice.pushes(properties.push_chance) =>
            {
                self.put(ahead.step(direction), Boulder);
            }
            _ => return,
        }
        self.put(ahead, Space);
        if action == Action::Go(direction) {
            self.try_move(self.here, ahead, Player);
        }
    }

    fn fly(&mut self, fly: Element) {
        let here = self.here;
        let sets_off = |cell| self.get(cell) == Player || self.unmarked(cell) == Amoeba;
        if Direction::ALL
            .into_iter()
            .any(|side| sets_off(here.step(side)))
        {
            return self.explode(here);
        }
        let ahead = fly.facing().unwrap();
        let left = match ahead {
            Up => Left,
            Left => Down,
            Down => Right,
            Right => Up,
        };
        let (turn, kind): (_, fn(Direction) -> Element) = match fly.is_butterfly() {
            true => (left.opposite(), Element::butterfly),
            false => (left, Element::firefly),
        };
        if !self.try_move(here, here.step(turn), kind(turn))
            && !self.try_move(here, here.step(ahead), fly)
        {
            self.put(here, kind(turn.opposite()));
        }
    }

    fn expand(&mut self, wall: Element, sides: &[Direction], most: usize) {
        let neighbours = sides.iter().map(|&side| self.here.step(side));
        let spaces = Vec::from_iter(
            neighbours
                .filter(|&cell| self.get(cell) == Space)
                .take(most),
        );
        spaces.into_iter().for_each(|cell| self.put(cell, wall));
    }

    fn slime(&mut self) {
        let slime = &self.cave.properties.slime;
        let is_permeable = match slime.is_predictable {
            true => i32::from(self.head.slime_random.next_byte()) & slime.mask == 0,
            false => self.dice.seeps(0, slime.permeability),
        };
        let (above, below) = (self.here.step(Up), self.here.step(Down));
        match self.unmarked(above) {
            Boulder if is_permeable => _ = self.try_move(above, below, FallingBoulder),
            Diamond if is_permeable => _ = self.try_move(above, below, FallingDiamond),
            _ => {}
        }
    }

    fn amoeba(&mut self) {
        let here = self.here;
        if self.is_broken && !self.tally.has_free_amoeba {
            return self.put(here, Diamond);
        }
        self.tally.amoeba_cells += 1;
        match self.head.amoeba {
            AmoebaState::TooBig => return self.put(here, Boulder),
            AmoebaState::Enclosed => return self.put(here, Diamond),
            AmoebaState::Asleep | AmoebaState::Awake => {}
        }
        let has_room = |scan: &Self, side| matches!(scan.get(here.step(side)), Space | Dirt);
        if Direction::ALL.into_iter().any(|side| has_room(self, side)) {
            (self.tally.has_free_amoeba, self.head.amoeba) = (true, AmoebaState::Awake);
        }
        let chance =
            self.cave.properties.amoeba.growth_chances[usize::from(self.head.is_amoeba_fast)];
        if self.head.amoeba == AmoebaState::Awake
            && let Some(side) = self.dice.grows(0, chance)
            && has_room(self, side)
        {
            self.put(here.step(side), Amoeba);
        }
    }
}
