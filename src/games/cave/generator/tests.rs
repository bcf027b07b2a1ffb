use super::hard::Recipe;
use crate::games::cave::{Cave, kind};
use crate::games::testing;
use crate::model::{Dice, Game, Outcome};
use crate::run::{Run, Setup};

fn setup(rules: &[(&str, &str)], seed: i64) -> Setup {
    let mut setup = testing::setup(kind()).level("generated");
    for (name, value) in rules {
        setup = setup.rule(name, value);
    }
    setup.seed(seed).max_ticks(100).build().unwrap()
}

#[test]
fn the_miners_actions_win_his_cave_once_its_monsters_are_gone() {
    let sizes = [(20, 12), (40, 22), (60, 40)];
    for (recipe, (width, height), seed) in
        itertools::iproduct!([Recipe::MEDIUM, Recipe::HARD], sizes, 0..2)
    {
        let made = recipe.generate(width, height, &mut Dice::new(seed));
        let cave = Cave::parse(&made.map.replace(['b', 'c'], "-"), made.quota).unwrap();
        let mut state = cave.start();
        for action in made.solution {
            assert_eq!(cave.outcome(&state), None);
            cave.step(&mut state, action, &mut |_| 0);
        }
        assert_eq!(cave.outcome(&state), Some(Outcome::Win), "\n{}", made.map);
    }
}

#[test]
fn the_default_rules_give_the_caves_that_they_always_have() {
    let maps = String::from_iter((0..20).map(|seed| setup(&[], seed).level.map));
    assert_eq!(crc32fast::hash(maps.as_bytes()), 0x0bd4aa7f);
}

#[test]
fn the_largest_easy_cave_is_generated() {
    let largest = setup(&[("width", "256"), ("height", "256")], 0);
    assert_eq!(largest.level.rows().len(), 256);
}

#[test]
fn the_size_and_difficulty_hold_through_new_seeds_new_rules_and_files() {
    let rules = [("difficulty", "hard"), ("width", "40"), ("height", "22")];
    let hard = setup(&rules, 1);
    let (cave, _) = hard.start.typed::<Cave>().unwrap();
    assert_eq!((cave.dimensions(), cave.quota()), ((40, 22), 33));
    assert_eq!(setup(&rules, 2).reseeded(1).unwrap().level, hard.level);

    let easy = setup(&[], 1);
    let harder = easy.with_rules(&easy.rules.with(rules).unwrap(), 100);
    assert_eq!(harder.unwrap().rules, hard.rules);
    let undone = [("difficulty", "easy"), ("width", "26"), ("height", "13")];
    let easier = hard.with_rules(&hard.rules.with(undone).unwrap(), 100);
    assert_eq!(easier.unwrap().level, easy.level);

    let run = Run::new(hard.clone(), vec![hard.player("random").unwrap()]);
    let opened = Run::from_ron(&run.to_ron(), std::slice::from_ref(&hard.game)).unwrap();
    assert_eq!(opened.setup().level.map, hard.level.map);
}
