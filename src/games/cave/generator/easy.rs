//! Caves in the style of GVGAI's five: mostly dirt, with seams of gems under rocks, a few walls,
//! and monsters in pockets.

use super::draft::{Draft, line};
use crate::games::cave::Cave;
use crate::games::cave::state::{EXIT, GEM, SHADOW, SOLID, WALL};
use crate::model::{Chance, Dice, Direction};

/// The area of GVGAI's caves. Others have more or less of everything in proportion.
const USUAL_AREA: i32 = 26 * 13;
/// The gems that must lie free: the usual quota, and a few to choose from.
const FREE_GEMS: usize = 11;

/// A cave that can be won without moving a rock or freeing a monster.
pub(super) fn generate(width: i32, height: i32, dice: &mut Dice) -> String {
    loop {
        let mut draft = draw(width, height, dice);
        // A stack of three rocks would move at the start, and a large cave nearly always has one.
        if width * height > USUAL_AREA {
            draft.unstack_rocks();
        }
        let map = draft.map();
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

fn draw(width: i32, height: i32, dice: &mut Dice) -> Draft {
    let scaled = |count: i32| count * width * height / USUAL_AREA;
    let mut draft = Draft::new(width, height);
    for _ in 0..scaled(dice.between(2..=4)) {
        let length = dice.between(3..=8);
        let direction = dice.pick(&[Direction::Right, Direction::Down]);
        draft.paint(line(draft.anywhere(dice), direction, length), 'w');
    }
    for monster in ['b', 'c'].into_iter().cycle().take(scaled(4) as usize) {
        let corner = draft.dirt(dice);
        let (width, height) = dice.pick(&[(3, 2), (3, 3), (4, 2), (6, 1), (2, 3)]);
        draft.paint([corner], monster);
        for row_start in line(corner, Direction::Down, height) {
            draft.paint(line(row_start, Direction::Right, width), '-');
        }
    }
    let mut gems = 0;
    let mut rocks = 0;
    while gems < scaled(22) {
        let start = draft.dirt(dice);
        let length = dice.between(1..=3);
        let direction = dice.pick(&[Direction::Right, Direction::Right, Direction::Down]);
        gems += draft.paint(line(start, direction, length), 'x');
        if dice.below(3) == 0 {
            let above = line(start.step(Direction::Up), Direction::Right, length);
            rocks += draft.paint(above, 'o');
        }
    }
    for letter in ['A', 'e'] {
        let cell = draft.dirt(dice);
        draft.paint([cell], letter);
    }
    while rocks < scaled(30) {
        let start = draft.dirt(dice);
        rocks += draft.paint(line(start, Direction::Right, dice.pick(&[1, 1, 2, 3])), 'o');
    }
    draft
}
