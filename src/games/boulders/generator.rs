//! Fresh caves, each with a route that wins it.
//!
//! A random cave is drawn, and a route through it is filled with dirt and diamonds. Boulders may
//! still roll into that route, so it is played on the true rules, and a cave that fails is dropped.

use std::ops::{Index, IndexMut, RangeInclusive};

use itertools::{Itertools, iproduct};

use super::bdcff::{CaveFile, DIFFICULTIES, plain_file};
use super::state::Fate;
use super::{Action, Element};
use crate::model::Direction::{self, Down, Left, Right, Up};
use crate::model::{Cell, Chance, Dice};

const WIDTH: i32 = 32;
const HEIGHT: i32 = 18;
/// The diamonds on the route, which are also the quota.
const QUOTA: i32 = 14;
const FLIES: RangeInclusive<usize> = 2..=4;
/// How many random places are tried for the flies' pens, which keep off the route and each other.
const PEN_TRIES: u32 = 30;
const PEN_HEIGHT: i32 = 5;
/// At each difficulty, the tenths of a second on the clock for each step of the route. A step takes
/// 1.8 tenths at the first, and 1.2 at the last.
const TENTHS_A_STEP: [usize; DIFFICULTIES] = [12, 10, 8, 6, 5];

/// A BDCFF file of one cave.
pub(super) fn generate(dice: &mut Dice) -> String {
    winnable(dice).1
}

fn winnable(dice: &mut Dice) -> (Route, String) {
    loop {
        let route = Route::new(dice);
        let map = route.cave(dice);
        let flies = map
            .0
            .as_flattened()
            .iter()
            .filter(|element| element.is_fly());
        let text = route.file(&map);
        if FLIES.contains(&flies.count()) && route.wins(&text) {
            return (route, text);
        }
    }
}

/// The cells of a rectangle that lie inside the border.
fn rectangle(corner: Cell, width: i32, height: i32) -> impl Iterator<Item = Cell> {
    let cells = iproduct!(corner.y..corner.y + height, corner.x..corner.x + width);
    let is_inside =
        |cell: &Cell| (1..WIDTH - 1).contains(&cell.x) && (1..HEIGHT - 1).contains(&cell.y);
    cells.map(|(y, x)| Cell::new(x, y)).filter(is_inside)
}

fn random_cell(dice: &mut Dice) -> Cell {
    Cell::new(dice.between(1..=WIDTH - 2), dice.between(1..=HEIGHT - 2))
}

struct Map([[Element; WIDTH as usize]; HEIGHT as usize]);

impl Index<Cell> for Map {
    type Output = Element;

    fn index(&self, cell: Cell) -> &Element {
        &self.0[cell.y as usize][cell.x as usize]
    }
}

impl IndexMut<Cell> for Map {
    fn index_mut(&mut self, cell: Cell) -> &mut Element {
        &mut self.0[cell.y as usize][cell.x as usize]
    }
}

impl Map {
    /// Dirt with boulders and diamonds in it, and caverns.
    fn ground(dice: &mut Dice) -> Self {
        let mut map = Self([[Element::Steel; WIDTH as usize]; HEIGHT as usize]);
        let boulders_in_100 = 10 + dice.below(12);
        for cell in rectangle(Cell::new(0, 0), WIDTH, HEIGHT) {
            map[cell] = match dice.below(100) {
                0 => Element::Diamond,
                draw if draw <= boulders_in_100 => Element::Boulder,
                _ => Element::Dirt,
            };
        }
        for _ in 0..dice.between(3..=6) {
            let (corner, width) = (random_cell(dice), dice.between(2..=5));
            map.fill(rectangle(corner, width, 3), Element::Space);
            map.fill(
                rectangle(corner.step(Left).step(Down), width + 2, 1),
                Element::Space,
            );
        }
        map
    }

    fn fill(&mut self, cells: impl Iterator<Item = Cell>, element: Element) {
        cells.for_each(|cell| self[cell] = element);
    }

    /// Ledges, pillars or both, in regular rows and columns.
    fn add_walls(&mut self, dice: &mut Dice) {
        let (has_ledges, has_pillars) = dice.pick(&[(true, false), (false, true), (true, true)]);
        let (across, down) = (dice.between(6..=9), dice.between(4..=6));
        for (column, row) in iproduct!(0..=WIDTH / across, 0..=HEIGHT / down) {
            let corner = Cell::new(column * across, row * down);
            if has_ledges && dice.below(3) > 0 {
                self.fill(rectangle(corner, across, 1), Element::Brick);
            }
            if has_pillars && dice.below(3) > 0 {
                self.fill(rectangle(corner, 1, down), Element::Brick);
            }
        }
    }

    /// A fly that circles a brick wall, inside a margin of dirt that fills the rectangle.
    fn add_pen(&mut self, corner: Cell, width: i32, dice: &mut Dice) {
        let inset = |cells| Cell::new(corner.x + cells, corner.y + cells);
        self.fill(rectangle(corner, width, PEN_HEIGHT), Element::Dirt);
        self.fill(rectangle(inset(1), width - 2, 3), Element::Space);
        self.fill(rectangle(inset(2), width - 4, 1), Element::Brick);
        // Each faces so that the island is on the side that it keeps to.
        self[inset(1)] = dice.pick(&[Element::FireflyLeft, Element::ButterflyUp]);
    }
}

/// A walk from one side of the cave to an exit in the other, past [`QUOTA`] diamonds.
struct Route {
    start: Cell,
    steps: Vec<Direction>,
    /// The cell after each step.
    cells: Vec<Cell>,
    diamonds: Vec<Cell>,
}

impl Route {
    fn new(dice: &mut Dice) -> Self {
        let (forwards, x) = dice.pick(&[(Right, 1), (Left, WIDTH - 2)]);
        let start = Cell::new(x, dice.between(1..=HEIGHT - 2));
        let (mut steps, mut diamonds, mut y) = (Vec::new(), Vec::new(), start.y);
        for leg in 1..=QUOTA {
            let next = dice.between((y - 8).max(1)..=(y + 8).min(HEIGHT - 2));
            let mut ways = vec![if next < y { Up } else { Down }; next.abs_diff(y) as usize];
            ways.insert(dice.below(ways.len() as u32 + 1) as usize, forwards);
            steps.push(forwards);
            steps.extend(ways);
            y = next;
            diamonds.push(Cell::new(x + 2 * leg * forwards.offset().0, y));
        }
        steps.extend([forwards; (WIDTH - 2 - 2 * QUOTA) as usize]);
        let walk = |cell: &mut Cell, &way: &Direction| {
            *cell = cell.step(way);
            Some(*cell)
        };
        Self {
            start,
            cells: steps.iter().scan(start, walk).collect(),
            steps,
            diamonds,
        }
    }

    fn cave(&self, dice: &mut Dice) -> Map {
        let mut map = Map::ground(dice);
        map.add_walls(dice);
        let mut taken = [&[self.start][..], &self.cells].concat();
        for _ in 0..PEN_TRIES {
            let width = dice.between(5..=8);
            let corner = Cell::new(
                dice.between(0..=WIDTH - width),
                dice.between(0..=HEIGHT - PEN_HEIGHT),
            );
            if !rectangle(corner, width, PEN_HEIGHT).any(|cell| taken.contains(&cell)) {
                map.add_pen(corner, width, dice);
                taken.extend(rectangle(corner, width, PEN_HEIGHT));
            }
        }
        for (&cell, &way) in self.cells.iter().zip(&self.steps) {
            if map[cell] != Element::Space {
                map[cell] = Element::Dirt;
            }
            // What lay over the cell before would follow the player down.
            if way == Down
                && matches!(
                    map[cell.step(Up).step(Up)],
                    Element::Boulder | Element::Diamond
                )
            {
                map[cell.step(Up).step(Up)] = Element::Dirt;
            }
        }
        map.fill(
            rectangle(self.start.step(Up).step(Left), 3, 3),
            Element::Dirt,
        );
        for &diamond in &self.diamonds {
            map.fill(rectangle(diamond.step(Down), 1, 1), Element::Dirt);
            map[diamond] = Element::Diamond;
        }
        map[self.start] = Element::Inbox;
        map[self.cells[self.cells.len() - 1]] = Element::ClosedExit;
        map
    }

    fn file(&self, map: &Map) -> String {
        let seconds = TENTHS_A_STEP.map(|tenths| (self.steps.len() * tenths).div_ceil(100) * 10);
        let letters = |row: &[Element; _]| String::from_iter(row.map(Element::letter));
        let properties = vec![
            "Name=Generated".to_owned(),
            format!("Size={WIDTH} {HEIGHT}"),
            format!("DiamondsRequired={QUOTA}"),
            "DiamondValue=10 15".to_owned(),
            format!("CaveTime={}", seconds.iter().join(" ")),
            "HatchingDelay=9".to_owned(),
        ];
        plain_file(properties, map.0.iter().map(letters).collect())
    }

    /// Whether it wins the cave of `text` without a push, and so whatever the game's random numbers.
    fn wins(&self, text: &str) -> bool {
        let cave = CaveFile::parse(text)
            .and_then(|file| file.load(1, 1, &mut Dice::new(0)))
            .expect("the generator writes valid caves");
        let mut state = cave.start.for_search();
        // The highest draw fails every push.
        let no_luck = &mut |bound| bound - 1;
        while cave.element(&state, self.start) != Element::Player
            && state.head.fate == Fate::Playing
        {
            cave.play_frame(&mut state, Action::Wait, no_luck);
        }
        let is_followed = self.steps.iter().zip(&self.cells).all(|(&way, &cell)| {
            cave.play_frame(&mut state, Action::Go(way), no_luck);
            cave.player_cell(&state) == cell
        });
        is_followed && state.head.fate == Fate::Escaped
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::boulders::tests::open;
    use crate::model::{Game, Outcome};

    #[test]
    fn each_seed_gives_another_cave_with_flies_that_its_route_wins_at_every_difficulty() {
        let caves = Vec::from_iter((0..20).map(|seed| winnable(&mut Dice::new(seed))));
        assert!(caves.iter().map(|(_, text)| text).all_unique());
        for ((route, text), difficulty) in iproduct!(&caves, 1..=DIFFICULTIES) {
            let (cave, mut dice) = open(text, 1, difficulty, 7).unwrap();
            let mut state = cave.start();
            assert!(state.cells().iter().any(|element| element.is_fly()));
            while !state.cells().contains(&Element::Player) {
                cave.step(&mut state, Action::Wait, &mut dice);
            }
            for &way in &route.steps {
                cave.step(&mut state, Action::Go(way), &mut dice);
            }
            assert_eq!(cave.outcome(&state), Some(Outcome::Win), "{text}");
            assert!(state.time_left() > cave.start().time_left() / 2);
        }
    }
}
