use super::AStar;
use crate::agent::{Decision, Event, decide};
use crate::games::boulders::agents::testing::{Played, cave};
use crate::games::boulders::tests::{cave_file, open};
use crate::games::boulders::{Action, Boulders, Death};
use crate::model::{Dice, Direction, Game, Outcome, Rules};
use crate::run::testing::reference;

const NO_CHECKS: [(&str, &str); 3] = [
    ("check_boulders", "false"),
    ("check_flies", "false"),
    ("check_simulation", "false"),
];

fn play(game: (Boulders, Dice), settings: &[(&str, &str)]) -> Played {
    Played::by(AStar::default(), game, settings)
}

fn first_decision(rows: &str, settings: &[(&str, &str)]) -> Decision<Action> {
    crate::games::testing::first_decision(AStar::default(), &cave(rows, 1).0, settings)
}

/// No check but `check`.
fn only(check: &str) -> Vec<(&'static str, &'static str)> {
    Vec::from_iter(NO_CHECKS.into_iter().filter(|(name, _)| *name != check))
}

#[test]
fn it_wins_the_first_caves_whether_or_not_it_keeps_its_paths() {
    for level in &Boulders::levels()[..2] {
        for (difficulty, replan) in [(1, "true"), (5, "false")] {
            let cave = open(&level.map, 1, difficulty, 0).unwrap();
            let played = play(cave, &[("replan", replan)]);
            assert_eq!(played.outcome, Outcome::Win, "{}", level.name);
        }
    }
}

#[test]
fn each_check_saves_it_from_a_death_that_it_meets_with_none() {
    let falling = "WWRWW WW_WW W@_dX WW_WW WW_WW";
    let rolling = "WW_rW WW_wW @._dX WW_WW WW_WW";
    let fly = "WWWqWWW WWW_WWW @.._.dX WWW_WWW WWW_WWW WWW_WWW WWW_WWW";
    for (rows, check, death) in [
        (falling, "check_boulders", Death::Boulder),
        (rolling, "check_boulders", Death::Boulder),
        (fly, "check_flies", Death::Firefly),
    ] {
        assert_eq!(
            play(cave(rows, 1), &NO_CHECKS).end.death(),
            Some(death),
            "{rows}"
        );
        for check in [check, "check_simulation"] {
            assert_eq!(
                play(cave(rows, 1), &only(check)).end.death(),
                None,
                "{rows} {check}"
            );
        }
    }
}

#[test]
fn it_goes_round_rather_than_down_with_a_boulder_overhead_and_says_why() {
    let rows = ".rW .@W ..W .dX";
    assert_eq!(
        first_decision(rows, &NO_CHECKS).action,
        Action::Go(Direction::Down)
    );
    let careful = first_decision(rows, &[]);
    assert_eq!(careful.action, Action::Go(Direction::Left));
    let down = careful
        .trace
        .values
        .iter()
        .find(|value| value.action == 'D');
    assert!(down.unwrap().label.as_ref().unwrap().contains("overhead"));
}

#[test]
fn it_snaps_a_diamond_whose_cell_would_be_its_grave() {
    let played = play(cave("WrW .@X WdW", 1), &[]);
    assert!(played.has_played(Action::Snap(Direction::Down)));
    assert_eq!(played.outcome, Outcome::Win);
}

#[test]
fn it_pushes_a_boulder_along_a_corridor_only_if_there_is_room_for_it() {
    let rows = "@r___dX WWWW_WW";
    assert_eq!(play(cave(rows, 1), &[]).outcome, Outcome::Win);
    for played in [
        play(cave(rows, 1), &[("push", "false")]),
        play(cave("@r___dX", 1), &[]),
    ] {
        assert!(!played.has_played(Action::Go(Direction::Right)));
        assert!(played.warnings().contains("every way to a diamond"));
    }
}

#[test]
fn it_loosens_a_boulder_that_plugs_the_way() {
    let rows = "WWdWW WWrWW @...X WW_WW WW_WW";
    assert_eq!(play(cave(rows, 1), &[]).end.diamonds(), 1);
    assert_eq!(
        play(cave(rows, 1), &[("loosen", "false")]).end.diamonds(),
        0
    );
}

#[test]
fn it_gives_up_when_its_patience_ends_and_says_why() {
    for (rows, reason) in [
        ("@..X WWWW __c_", "does not know how to make them"),
        ("@dwX", "every way to the exit"),
        ("@d..", "no exit"),
    ] {
        let played = play(cave(rows, 1), &[("patience", "20")]);
        assert_eq!(played.end.death(), Some(Death::GaveUp));
        assert!(played.warnings().contains(reason), "{}", played.warnings());
        assert!((20..45).contains(&played.decisions.len()));
    }
}

#[test]
fn the_heuristic_and_its_weight_decide_how_much_is_expanded() {
    let rows = "....... ....... ...@... ....... ......d";
    let expanded = |settings: &[(&str, &str)]| {
        first_decision(rows, settings)
            .trace
            .search
            .unwrap()
            .last_step()
    };
    assert_eq!(expanded(&[]), 6);
    assert!(expanded(&[("heuristic", "zero")]) > 25);
    assert_eq!(
        expanded(&[("weight", "0")]),
        expanded(&[("weight", "0"), ("heuristic", "2 * (dx + dy)")])
    );
    assert!(
        !first_decision(rows, &[("heuristic", "1 / dx")])
            .warnings
            .is_empty()
    );
}

#[test]
fn on_the_largest_cave_it_keeps_to_its_budget_and_still_heads_for_the_diamond() {
    let body = "Size=255 255\n[objects]\nPoint=1 1 GUY\nPoint=250 250 DIAMOND\n[/objects]";
    let (cave, _) = open(&cave_file(body), 1, 1, 0).unwrap();
    let budget = [("budget", "600")];
    let decision = decide(&mut AStar::default(), &cave, &cave.start(), &budget).unwrap();
    assert_eq!(
        (decision.states, decision.event),
        (600, Some(Event::OutOfBudget))
    );
    assert!(matches!(
        decision.action,
        Action::Go(Direction::Down | Direction::Right)
    ));
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_it_wins_the_first_games_first_cave_on_most_seeds() {
    let text = std::fs::read_to_string(reference("boulders/caves/bd1.bd")).unwrap();
    let wins = |&seed: &i64| play(open(&text, 1, 1, seed).unwrap(), &[]).outcome == Outcome::Win;
    assert!((0..5).filter(wins).count() >= 4);
}
