//! The stages, the paths and the danger checks, each in a cave made for it.

use std::collections::BTreeSet;

use super::AStar;
use super::danger::{Checks, Danger};
use super::options::Options;
use super::router::Router;
use super::stage::TRANSITIONS;
use crate::agent::Event;
use crate::games::cave::agents::tests::record;
use crate::games::cave::tests::{after, reference_files};
use crate::games::cave::{Cave, kind};
use crate::model::{Cell, Direction, Game, Outcome, Rules};
use crate::run::testing;
use crate::search::Budget;

type Fixture = crate::games::cave::agents::tests::Fixture<AStar>;

fn danger(fixture: &Fixture, action: char) -> Option<Danger> {
    let checks = Checks {
        cave: &fixture.cave,
        state: &fixture.state,
        options: &Options::read(&fixture.settings),
        accepted_risk: 0.0,
    };
    checks.action(Cave::action(action).unwrap(), &mut Budget::unlimited())
}

fn gem_order(rows: &str) -> Vec<(i32, i32)> {
    let Fixture {
        cave,
        state,
        settings,
        ..
    } = Fixture::new(rows, 1, "", &[]);
    let order = Router::new(&cave, &state, &Options::read(&settings), true, &[])
        .gem_order(&mut Budget::unlimited());
    order
        .into_iter()
        .map(|gem| cave.layout.cell(gem))
        .map(|cell| (cell.x, cell.y))
        .collect()
}

#[test]
fn plain_a_star_seals_the_gate_of_rockfall_and_the_secure_one_wins() {
    assert_eq!(
        testing::play(&kind(), "rockfall", "astar", &[], 0)
            .summary()
            .outcome,
        "win"
    );
    let plain = testing::play(&kind(), "rockfall", "astar", &[("secure", "false")], 0);
    assert_eq!(plain.summary().outcome, "timeout");
    let (cave, state) = plain.latest().typed::<Cave>().unwrap();
    assert!(cave.has_rock(state, Cell::new(7, 4)));
}

#[test]
fn play_takes_every_transition() {
    let caves = [
        // A gem on the way to one that is cheaper in the order, and then the exit.
        ("Ax...x.e wwwwwwww wcwwwwww", 2),
        ("Ax...x.e wwwwwwww wcwwwwww", 1),
        // The only way to the gem is under a rock, and another gem has no path.
        ("wwo-wx A..xww e.....", 1),
        ("xwow .w.w ...A e.ww", 1),
        // A rock lands in the path.
        ("wwwwwow A-----x ewwwwww", 1),
        ("A------- -------- ---x-c-- -----b-e", 1),
        ("A--c--x -----c- e-----c", 1),
    ];
    let mut taken = BTreeSet::new();
    for ((rows, quota), seed) in itertools::iproduct!(caves, 0..4) {
        let mut fixture = Fixture {
            dice: Cave::game_dice(seed * 999),
            ..Fixture::new(rows, quota, "", &[])
        };
        let diagrams = fixture
            .play(60)
            .1
            .into_iter()
            .map(|report| report.trace.unwrap().diagram.unwrap());
        taken.extend(
            diagrams
                .flat_map(|diagram| diagram.taken)
                .map(|(from, to, _)| (from, to)),
        );
    }
    assert_eq!(taken, TRANSITIONS.iter().copied().collect());
}

#[test]
fn the_monster_pattern_turns_with_the_direction_of_travel() {
    // For a step up into the centre: `#` is always unsafe, and `+` only through a cell that is dug
    // out.
    let pattern = ["..+..", ".+#+.", "+###+", ".#.#.", "....."];
    for (turns, direction) in Direction::ALL.into_iter().enumerate() {
        for (x, y, floor) in itertools::iproduct!(0..5, 0..5, ['-', '.']) {
            let (column, row) = (0..turns).fold((x, y), |(x, y), _| (y, 4 - x));
            let mut rows = [[floor; 5]; 5];
            rows[row][column] = 'c';
            let fixture = Fixture::new(
                &format!("{} Aewww", rows.map(String::from_iter).join(" ")),
                1,
                "",
                &[],
            );
            let checks = Checks {
                cave: &fixture.cave,
                state: &fixture.state,
                options: &Options::read(&fixture.settings),
                accepted_risk: 0.0,
            };
            let mark = pattern[y].as_bytes()[x];
            let is_unsafe = mark == b'#' || mark == b'+' && floor == '-';
            assert_eq!(
                checks.is_near_monster(Cell::new(2, 2), direction),
                is_unsafe,
                "{direction:?} {x} {y} {floor}"
            );
        }
    }
}

#[test]
fn simulation_refuses_a_step_only_if_a_draw_can_kill() {
    let without_pattern = [("check_monsters", "false"), ("foresight", "0")];
    assert_eq!(
        danger(&Fixture::new("eA.c", 1, "N", &[]), 'R'),
        Some(Danger::Monster)
    );
    assert_eq!(
        danger(&Fixture::new("eA.c", 1, "N", &without_pattern), 'R'),
        Some(Danger::Simulation)
    );
    assert_eq!(
        danger(&Fixture::new("eA.c", 1, "NN", &without_pattern), 'R'),
        None,
        "the crab is bound to go up again"
    );
}

#[test]
fn a_falling_rock_is_refused_and_one_that_rests_on_a_gem_is_not() {
    assert_eq!(danger(&Fixture::new("wow w-w A-e", 1, "N", &[]), 'R'), None);
    assert_eq!(
        danger(&Fixture::new("wow w-w A-e", 1, "NNNN", &[]), 'R'),
        Some(Danger::Rock)
    );
    assert_eq!(
        danger(
            &Fixture::new("wow Axe w.w ...", 1, "N", &[("keep_exit", "false")]),
            'R'
        ),
        None
    );
}

#[test]
fn the_avatar_leaves_a_falling_rocks_column_in_time_to_turn() {
    let mut fixture = Fixture::new("wow w-w eAw", 1, "", &[]);
    let (actions, reports) = fixture.play(12);
    assert_eq!((&actions[..6], fixture.outcome()), ("NNNNLL", None));
    assert_eq!(reports[4].event, Some(Event::Escape));
    assert_eq!(
        danger(&Fixture::new("wow w-w eAw", 1, "NNNN", &[]), 'N'),
        Some(Danger::RockOverhead)
    );
}

#[test]
fn a_step_into_a_dead_end_under_a_rock_is_refused() {
    let fixture = Fixture::new("eow -xw wAw", 1, "U", &[]);
    assert_eq!(danger(&fixture, 'U'), Some(Danger::Cornered));
}

#[test]
fn a_gem_whose_rock_would_shut_off_the_exit_is_left() {
    let rows = "wwwwoww A...xww .www-ww ....-.e .wwwwww ......x";
    let outcome = |keep_exit| {
        let mut fixture = Fixture::new(
            rows,
            1,
            "",
            &[("rock_penalty", "0"), ("keep_exit", keep_exit)],
        );
        fixture.play(60);
        fixture.outcome()
    };
    assert_eq!(
        (outcome("true"), outcome("false")),
        (Some(Outcome::Win), None)
    );
}

#[test]
fn an_escape_takes_the_first_safe_neighbour_in_order() {
    let rows = "-w--- --o-- ----- --A-- ----e";
    let escape = |order| {
        Fixture::new(rows, 1, "NNNN", &[("escape_order", order)])
            .tick()
            .0
    };
    assert_eq!(
        (escape("down-left-right-up"), escape("up-right-left-down")),
        ('D', 'R')
    );
}

#[test]
fn rocks_monsters_and_walls_send_a_gem_down_the_order() {
    assert_eq!(gem_order("......... x..A.x..e"), [(5, 1), (0, 1)]);
    assert_eq!(gem_order(".....o... x..A.x..e"), [(0, 1), (5, 1)]);
    assert_eq!(gem_order("........c x..A..x.e"), [(0, 1), (6, 1)]);
    assert_eq!(gem_order("....w..w. xe.Awx.w."), [(0, 1), (5, 1)]);
}

#[test]
fn a_path_goes_round_the_cells_that_would_free_a_monster() {
    let first_steps = |cost| {
        Fixture::new(
            "........ A......e ...--... ...-w... ...c....",
            0,
            "",
            &[("avoid_cost", cost)],
        )
        .play(3)
        .0
    };
    assert_eq!(first_steps("0"), "RRR");
    assert!(first_steps("20").contains('U'));
}

#[test]
fn turns_are_saved_where_they_cost() {
    assert_eq!(
        Fixture::new("A... .... ...e", 0, "", &[]).play(9).0,
        "RRRDDD"
    );
}

#[test]
fn an_avatar_that_stays_put_on_the_way_to_the_exit_bans_the_next_cell() {
    let mut fixture = Fixture::new("A..e ....", 0, "", &[]);
    fixture.tick();
    fixture.state = after(&fixture.cave, "RNNNNN", "U");
    fixture.agent.memory.place = fixture.state.avatar();
    assert_eq!(fixture.tick().0, 'D');
    assert_eq!(
        fixture.agent.memory.banned,
        [fixture.cave.layout.spot(Cell::new(2, 0))]
    );
}

#[test]
fn reactive_mode_undermines_the_rock_that_walls_a_gem_in() {
    let rows = "..ox A..w ...w e..w";
    let outcome = |reactive| {
        let mut fixture = Fixture::new(rows, 1, "", &[("reactive", reactive)]);
        fixture.play(80);
        fixture.outcome()
    };
    assert_eq!(
        (outcome("true"), outcome("false")),
        (Some(Outcome::Win), None)
    );
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_it_wins_gvgais_levels_about_as_quickly_as_the_course_agent() {
    let (wins, ticks) = record("astar", &reference_files("cave/levels/gvgai"), 20);
    assert!(wins >= 97 && ticks <= 110.0, "{wins} wins in {ticks} ticks");
}
