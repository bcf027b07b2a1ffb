//! The planner's plans, its caution, and what it says of caves that it cannot win.

use std::path::Path;

use super::Planner;
use crate::games::cave::agents::tests::record;
use crate::games::cave::tests::after;
use crate::games::cave::{Cave, kind};
use crate::games::testing::reference_files;
use crate::model::{Game, Level, Outcome, Rules};
use crate::run::testing;

type Fixture = crate::games::cave::agents::tests::Fixture<Planner>;

/// The fewest ticks in which a cave without monsters can be won, by breadth-first search.
fn fewest_ticks(cave: &Cave) -> usize {
    let key = |state: &super::State| {
        let contents = (state.cells().to_vec(), state.rocks().to_vec());
        (state.avatar(), state.facing(), contents)
    };
    let mut seen = std::collections::HashSet::new();
    let mut states = vec![cave.start()];
    let mut ticks = 0;
    let is_won = |state: &super::State| cave.outcome(state) == Some(Outcome::Win);
    while !states.iter().any(is_won) {
        let children = states.iter().flat_map(|state| {
            let actions = cave.actions(state).into_iter();
            actions.map(|action| cave.after(state, action))
        });
        states = children.filter(|child| seen.insert(key(child))).collect();
        ticks += 1;
    }
    ticks
}

fn warnings(rows: &str, quota: u32) -> Vec<String> {
    Fixture::new(rows, quota, "", &[]).tick().1.warnings
}

#[test]
fn small_caves_are_won_in_the_fewest_ticks_as_estimated() {
    for (rows, quota) in [
        ("x-o-x A-x-- -w--e", 2),
        ("--ox A-.w ---w e--w", 1),
        ("x-A--xx e-wwwww", 2),
        ("wow- A.xe", 1),
    ] {
        let mut fixture = Fixture::new(rows, quota, "", &[]);
        let (actions, reports) = fixture.play(100);
        assert_eq!(fixture.outcome(), Some(Outcome::Win), "{rows}");
        assert_eq!(actions.len(), fewest_ticks(&fixture.cave), "{rows}");
        assert_eq!(reports[0].estimate, Some(actions.len() as f64));
    }
}

#[test]
fn a_long_quota_and_several_exits_are_won_leg_by_leg() {
    let mut fixture = Fixture::new("exxxxxxxxxxxxxxx Axxxxxxxxxxxxxxe", 28, "", &[]);
    assert_eq!(fixture.outcome_within(100), Some(Outcome::Win));
}

#[test]
fn it_plans_again_after_someone_else_has_played() {
    let mut fixture = Fixture::new("A...x ..... e....", 1, "", &[]);
    fixture.tick();
    fixture.state = after(&fixture.cave, "RDDD", "U");
    assert_eq!(fixture.outcome_within(30), Some(Outcome::Win));
}

#[test]
fn it_passes_a_caged_monster_only_on_ticks_when_that_cannot_bite() {
    for seed in 0..30 {
        let mut fixture = Fixture::new("A..x..e wwwcwww", 1, "", &[]);
        fixture.dice = Cave::game_dice(seed * 999);
        let outcome = fixture.outcome_within(300);
        assert_ne!(outcome, Some(Outcome::Loss), "seed {seed}");
    }
}

#[test]
fn the_risk_of_each_action_is_shown() {
    let (_, report) = Fixture::new("e--A-c", 0, "N", &[("horizon", "1")]).tick();
    let risks = report.trace.unwrap().values.into_iter();
    let risks = Vec::from_iter(risks.filter_map(|risk| risk.value));
    assert_eq!(risks, [0.0, 0.0, 0.0, 25.0, 0.0, 0.0]);
}

#[test]
fn it_says_why_a_cave_cannot_be_won() {
    assert_eq!(
        warnings("Axoe", 1),
        ["this cave cannot be won: walls or rocks shut off the exit"]
    );
    assert_eq!(
        warnings("Aewx", 1),
        ["this cave cannot be won: too few gems are within reach"]
    );
    // The avatar outruns this rock.
    assert!(warnings("wwwwwo wwwww- Axxx-e", 3).is_empty());
    assert_eq!(
        warnings("wwwwwwwwo wwwwwwww- A-------e", 0),
        ["the planner finds no way to win this cave"]
    );
}

#[test]
fn it_waits_for_a_gem_that_only_monsters_can_make() {
    let mut fixture = Fixture::new("A..b-c e.wwww", 1, "", &[]);
    let reports = fixture.play(300).1;
    assert!(reports[0].warnings[0].contains("butterflies meeting crabs"));
    assert_eq!(fixture.outcome(), Some(Outcome::Win));
}

#[test]
fn it_wins_a_hard_cave_with_a_long_quota() {
    let text = include_str!("../../../../../tests/inputs/hard-cave.ron");
    let level = Level::parse(text, Path::new("hard-cave.ron")).unwrap();
    let rows = level.rows().join(" ");
    let mut fixture = Fixture::new(&rows, level.rules["quota"].parse().unwrap(), "", &[]);
    assert_eq!(fixture.outcome_within(2001), Some(Outcome::Win));
}

#[test]
fn it_leaves_a_gem_for_later_whose_rock_would_shut_it_off_from_the_others() {
    // The first gem is on the way to the next dozen, and the last two lie behind its rock.
    let rows = "wwwowwwwwwwwwwwww wwwxAxxxxxxxxxxxe xx---wwwwwwwwwwww";
    let mut fixture = Fixture::new(rows, 14, "", &[]);
    assert_eq!(fixture.outcome_within(200), Some(Outcome::Win));
}

#[test]
fn with_its_budget_spent_it_still_steps_out_from_under_a_rock() {
    let mut fixture = Fixture::new("wow w-w eAw", 0, "NNNNN", &[("budget", "1")]);
    assert_eq!(fixture.outcome_within(10), Some(Outcome::Win));
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_it_wins_gvgais_levels_in_few_ticks() {
    let (wins, ticks) = record("planner", &reference_files("cave/levels/gvgai"), 40);
    assert!(wins >= 199 && ticks <= 62.0, "{wins} wins in {ticks} ticks");
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_it_wins_the_23_winnable_vellido_levels_and_warns_of_the_other_two() {
    let (lost, winnable): (Vec<_>, Vec<_>) = reference_files("cave/levels/vellido-examples")
        .into_iter()
        .partition(|path| {
            path.ends_with("boulderdash_lvl15.txt") || path.ends_with("boulderdash_lvl29.txt")
        });
    assert_eq!(record("planner", &winnable, 1).0, 23);
    for level in lost {
        let mut run = testing::start(&kind(), level.to_str().unwrap(), "planner", &[], 0);
        let answer = run.advance(&Default::default()).unwrap().answer.unwrap();
        assert!(!answer.report.warnings.is_empty());
    }
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_a_dodge_that_defeats_the_narrow_beam_gets_a_wider_one() {
    let level = testing::reference("cave/levels/gvgai/boulderdash_lvl0.txt");
    let level = level.to_str().unwrap();
    let run = testing::play(&kind(), level, "planner", &[], 228_173_815);
    // Backtracking's way takes 132.
    assert_eq!(run.len(), 104);
}
