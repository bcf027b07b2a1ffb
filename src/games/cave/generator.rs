//! Fresh caves in the style of GVGAI's five: 26 x 13, mostly dirt, with seams of gems under rocks,
//! a few walls, and four monsters in pockets.

use itertools::Itertools;

use super::Cave;
use super::state::{EXIT, GEM, SHADOW, SOLID, WALL};
use crate::model::{Cell, Chance, Dice, Direction};

const WIDTH: i32 = 26;
const HEIGHT: i32 = 13;
/// The gems that must lie free: the usual quota, and a few to choose from.
const FREE_GEMS: usize = 11;

/// A cave that can be won without moving a rock or freeing a monster.
pub(super) fn generate(dice: &mut Dice) -> String {
    loop {
        let map = Draft::draw(dice).0.iter().map(String::from_iter).join("\n");
        if Cave::parse(&map, 0).is_ok_and(|cave| has_safe_win(&cave)) {
            return map;
        }
    }
}

/// Whether the exit and enough gems can be walked to without passing under a rock or beside a
/// pocket.
fn has_safe_win(cave: &Cave) -> bool {
    let layout = cave.layout;
    let state = &cave.start;
    let monsters = state.living_monsters().map(|monster| monster.spot());
    let pockets = layout.flood(monsters, |spot| !state.has(spot, SOLID | SHADOW));
    let is_safe = |spot| {
        !state.has(spot, WALL | SHADOW)
            && layout.neighbours(spot).iter().all(|&side| !pockets[side])
    };
    let reached = layout.flood([state.avatar()], is_safe);
    state.is_still()
        && is_safe(state.avatar())
        && state.spots_with(EXIT).all(|exit| reached[exit])
        && state.spots_with(GEM).filter(|&gem| reached[gem]).count() >= FREE_GEMS
}

struct Draft([[char; WIDTH as usize]; HEIGHT as usize]);

impl Draft {
    fn draw(dice: &mut Dice) -> Self {
        let mut draft = Self([['w'; WIDTH as usize]; HEIGHT as usize]);
        for row in &mut draft.0[1..HEIGHT as usize - 1] {
            row[1..WIDTH as usize - 1].fill('.');
        }
        for _ in 0..between(dice, 2, 4) {
            let length = between(dice, 3, 8);
            let direction = dice.pick(&[Direction::Right, Direction::Down]);
            draft.paint(line(anywhere(dice), direction, length), 'w');
        }
        for monster in ['b', 'c', 'b', 'c'] {
            let corner = draft.dirt(dice);
            let (width, height) = dice.pick(&[(3, 2), (3, 3), (4, 2), (6, 1), (2, 3)]);
            draft.paint([corner], monster);
            for row_start in line(corner, Direction::Down, height) {
                draft.paint(line(row_start, Direction::Right, width), '-');
            }
        }
        while draft.count('x') < 22 {
            let start = draft.dirt(dice);
            let length = between(dice, 1, 3);
            let direction = dice.pick(&[Direction::Right, Direction::Right, Direction::Down]);
            draft.paint(line(start, direction, length), 'x');
            if dice.below(3) == 0 {
                draft.paint(
                    line(start.step(Direction::Up), Direction::Right, length),
                    'o',
                );
            }
        }
        for letter in ['A', 'e'] {
            let cell = draft.dirt(dice);
            draft.paint([cell], letter);
        }
        while draft.count('o') < 30 {
            let start = draft.dirt(dice);
            draft.paint(line(start, Direction::Right, dice.pick(&[1, 1, 2, 3])), 'o');
        }
        draft
    }

    fn at(&self, cell: Cell) -> Option<char> {
        self.0.get(cell.y as usize)?.get(cell.x as usize).copied()
    }

    fn count(&self, letter: char) -> usize {
        self.0
            .as_flattened()
            .iter()
            .filter(|&&other| other == letter)
            .count()
    }

    /// A random cell that is still dirt.
    fn dirt(&self, dice: &mut Dice) -> Cell {
        std::iter::repeat_with(|| anywhere(dice))
            .find(|&cell| self.at(cell) == Some('.'))
            .unwrap_or_default()
    }

    /// Paints those of `cells` that are still dirt. Rocks go only where something holds them up.
    fn paint(&mut self, cells: impl IntoIterator<Item = Cell>, letter: char) {
        for cell in cells {
            let is_held = matches!(
                self.at(cell.step(Direction::Down)),
                Some('w' | '.' | 'x' | 'o')
            );
            if self.at(cell) == Some('.') && (letter != 'o' || is_held) {
                self.0[cell.y as usize][cell.x as usize] = letter;
            }
        }
    }
}

fn between(dice: &mut Dice, least: i32, most: i32) -> i32 {
    least + dice.below((most - least + 1) as u32) as i32
}

fn anywhere(dice: &mut Dice) -> Cell {
    Cell::new(between(dice, 1, WIDTH - 2), between(dice, 1, HEIGHT - 2))
}

fn line(start: Cell, direction: Direction, length: i32) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(start), move |cell| Some(cell.step(direction))).take(length as usize)
}
