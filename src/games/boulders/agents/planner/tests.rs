use itertools::Itertools;

use super::{Planner, RiskCheck};
use crate::agent::{Event, decide};
use crate::games::boulders::agents::testing::{Played, cave};
use crate::games::boulders::tests::{cave_file, open};
use crate::games::boulders::{Action, Boulders};
use crate::games::testing::{finished, first_decision, setup};
use crate::model::{Cell, Chance, Direction, Game, Outcome, Poke, Pokeable, Rules, Tool};
use crate::run::testing::reference;
use crate::search::Budget;

const QUICK: [(&str, &str); 2] = [("polish", "0"), ("budget", "3000000")];

fn play(game: (Boulders, impl Chance)) -> Played {
    Played::by(Planner::default(), game, &QUICK)
}

/// Random numbers under which every push takes this many tries.
fn pushing_after(tries: u32) -> impl Chance {
    let mut draws = 0;
    move |bound: u32| {
        draws += 1;
        if draws % tries == 0 { 0 } else { bound - 1 }
    }
}

/// The aims that it has stated, in order.
fn aims(played: &Played) -> Vec<&str> {
    let figures = played.decisions.iter().flat_map(|made| &made.trace.figures);
    let aims = figures.filter(|(name, _)| name == "Aim");
    aims.map(|(_, aim)| aim.as_str()).dedup().collect()
}

fn count(played: &Played, event: &Event) -> usize {
    let events = played.decisions.iter().map(|made| made.event.as_ref());
    events.filter(|made| *made == Some(event)).count()
}

#[test]
fn it_makes_diamonds_or_a_way_out_and_says_how() {
    for (rows, quota, aim) in [
        (
            "@....r.. ........ ........ ....__.. ...._c.. .......X",
            4,
            "dropping a boulder on the butterfly",
        ),
        (
            "@..rrr.. ........ ..wMMMw. ........ .......X",
            3,
            "feeding the magic wall",
        ),
        (
            "@d....rwww .......w.. .......w.. .__....w.. ._Q....w.X",
            1,
            "blasting a wall with a firefly",
        ),
        ("@.r___dX WWWWW_WW WWWWW_WW", 1, "pushing a boulder"),
        (
            "@....... .r...... ........ w.wwwww. wa__w... wwwww..X",
            3,
            "walling in the amoeba",
        ),
    ] {
        let played = play(cave(rows, quota));
        let aims = aims(&played);
        assert_eq!(played.outcome, Outcome::Win, "{rows}");
        assert!(
            aims.contains(&aim) && aims.contains(&"heading for the exit"),
            "{aims:?}"
        );
    }
}

#[test]
fn it_wins_however_long_a_push_takes() {
    for tries in [1, 4, 10, 11, 40] {
        let (cave, _) = cave("@.r___dX WWWWW_WW WWWWW_WW", 1);
        let played = play((cave, pushing_after(tries)));
        assert_eq!(
            (played.outcome, count(&played, &Event::Plan)),
            (Outcome::Win, 1),
            "{tries} tries"
        );
    }
}

#[test]
fn it_pushes_its_only_boulder_only_when_that_will_hit_the_butterfly() {
    for tries in [1, 2, 3] {
        let (cave, _) = cave("X@r_WWWW W.W_WWWW W.W_WWWW W.w____c W.wWWWWW", 1);
        assert_eq!(
            play((cave, pushing_after(tries))).outcome,
            Outcome::Win,
            "{tries} tries"
        );
    }
}

#[test]
fn it_plans_again_when_a_wall_blocks_its_plan() {
    let (cave, mut dice) = cave("@.......dX ..........", 1);
    let (mut agent, mut state, mut plans) = (Planner::default(), cave.start(), 0);
    while cave.outcome(&state).is_none() {
        if state.frame() == 1 {
            let cell = Cell::new(6, 1);
            cave.poke(
                &mut state,
                Poke {
                    tool: Tool::Wall,
                    cell,
                    to: cell,
                },
            )
            .unwrap();
        }
        let decision = decide(&mut agent, &cave, &state, &QUICK).unwrap();
        plans += usize::from(decision.event == Some(Event::Plan));
        cave.step(&mut state, decision.action, &mut dice);
    }
    assert_eq!((cave.outcome(&state), plans), (Some(Outcome::Win), 2));
}

#[test]
fn greed_trades_a_quick_exit_for_a_high_score() {
    let [quick, greedy] = ["0", "1"].map(|greed| {
        let game = cave("dddd....@dX ...........", 1);
        Played::by(
            Planner::default(),
            game,
            &[("greed", greed), ("polish", "50000")],
        )
        .end
    });
    assert_eq!((quick.diamonds(), greedy.diamonds()), (1, 5));
    assert!(quick.frame() < greedy.frame());
}

#[test]
fn it_soon_gives_up_a_cave_that_plainly_cannot_be_won() {
    for (rows, quota) in [("@..d", 1), ("@.dWX", 1), ("@.dwX", 1), ("@.d.X", 2)] {
        let played = Played::by(Planner::default(), cave(rows, quota), &[]);
        let states: u64 = played.decisions.iter().map(|made| made.states).sum();
        assert!(played.has_played(Action::GiveUp) && played.warnings().contains("no way to win"));
        assert!(states < 1_000_000, "{rows}: {states}");
    }
}

#[test]
fn it_waits_for_a_late_hatching_and_does_not_give_up() {
    let body = "Size=7 3
DiamondsRequired=1
HatchingDelay=390
[map]
WWWWWWW
WP.d.XW
WWWWWWW
[/map]";
    let played = play(open(&cave_file(body), 1, 1, 0).unwrap());
    assert_eq!(
        (played.outcome, count(&played, &Event::Plan)),
        (Outcome::Win, 1)
    );
    assert_eq!(played.warnings(), "");
}

#[test]
fn what_happens_without_the_player_is_no_aim() {
    let played = play(cave(
        "@.....d.XWrWr WWWWWWWWWW_W_ WWWWWWWWWW_W_ WWWWWWWWWWcWM",
        1,
    ));
    let aims = aims(&played);
    assert_eq!(aims, ["collecting a diamond", "heading for the exit"]);
}

#[test]
fn a_budget_that_finds_no_new_plan_keeps_the_winning_one() {
    let (cave, mut dice) = cave("@..rrr.. ........ ..wMMMw. ........ .......X", 3);
    let (mut agent, mut state) = (Planner::default(), cave.start());
    while cave.outcome(&state).is_none() {
        let settings = if state.frame() < 3 {
            &QUICK[..]
        } else {
            &[("budget", "1")]
        };
        let decision = decide(&mut agent, &cave, &state, settings).unwrap();
        cave.step(&mut state, decision.action, &mut dice);
    }
    assert_eq!(cave.outcome(&state), Some(Outcome::Win));
}

#[test]
fn a_plan_that_is_late_for_a_firefly_is_repaired_without_a_search() {
    let events_after = |delay| {
        let (cave, mut dice) = cave("@..WWWWWW WW.WWWWWW WW._____W WWW_WWW_W WWW__Q_dX", 1);
        let (mut agent, mut state, mut events) = (Planner::default(), cave.start(), Vec::new());
        while cave.outcome(&state).is_none() {
            let mut action = Action::Wait;
            if !(1..=delay).contains(&state.frame()) {
                let decision = decide(&mut agent, &cave, &state, &QUICK).unwrap();
                events.extend(decision.event);
                action = decision.action;
            }
            cave.step(&mut state, action, &mut dice);
        }
        assert_eq!(cave.outcome(&state), Some(Outcome::Win), "{delay} frames");
        events
    };
    let events = (1..16).map(events_after).collect_vec();
    assert!(
        events.contains(&vec![Event::Plan, "repair".into()]),
        "{events:?}"
    );
}

#[test]
fn it_does_not_step_right_under_random_slime() {
    let body = "Size=7 6\nDiamondsRequired=1\nSlimePermeability=0.1\n[mapcodes]\n@=GUY\n[/mapcodes]\n\
        [map]\nWWWrWWW\nWWWsWWW\nWWW WWW\nWWW WWW\nW  @ dX\nWWWWWWW\n[/map]";
    let (cave, mut dice) = open(&cave_file(body), 1, 1, 0).unwrap();
    let mut instead_of = |planned| {
        let budget = &mut Budget::unlimited();
        RiskCheck::default().safer_action(&cave, &cave.start(), planned, &mut dice, budget)
    };
    assert_eq!(instead_of(Action::Go(Direction::Up)), Some(Action::Wait));
    assert_eq!(instead_of(Action::Go(Direction::Right)), None);
}

#[test]
fn its_work_in_the_largest_cave_stays_near_its_budget() {
    let body = "Size=255 255\nDiamondsRequired=30000\nRandomFill=SPACE 60 BOULDER 50 DIAMOND 9 FIREFLYl 2\n\
        [objects]\nPoint=2 2 INBOX\nPoint=250 250 OUTBOX\n[/objects]";
    let (cave, _) = open(&cave_file(body), 1, 1, 0).unwrap();
    let decision = first_decision(Planner::default(), &cave, &[("budget", "100000")]);
    assert!(
        (90_000..250_000).contains(&decision.states),
        "{}",
        decision.states
    );
}

#[test]
#[ignore = "slow"]
fn it_wins_every_bundled_cave() {
    for level in Boulders::levels() {
        let run = finished(
            setup(crate::games::boulders::kind()).level(&level.name),
            "planner",
            &[],
        );
        assert_eq!(run.latest().outcome(), Some(Outcome::Win), "{}", level.name);
    }
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_caves_with_butterflies_and_a_magic_wall_are_won() {
    let text = std::fs::read_to_string(reference("boulders/caves/bd1.bd")).unwrap();
    for cave in [1, 4, 9, 11, 17] {
        assert_eq!(
            play(open(&text, cave, 1, 0).unwrap()).outcome,
            Outcome::Win,
            "cave {cave}"
        );
    }
}
