//! The stages, the paths and the danger checks, each in a cave made for it.

use std::collections::BTreeSet;

use super::AStar;
use super::danger::{Checks, Danger};
use super::options::Options;
use super::router::{Pose, Router};
use super::stage::TRANSITIONS;
use crate::agent::Event;
use crate::games::cave::agents::tests::record;
use crate::games::cave::tests::after;
use crate::games::cave::{Cave, kind};
use crate::games::testing::{reference_files, verdict};
use crate::model::{Cell, Direction, Game, Outcome, Rules};
use crate::run::testing;
use crate::search::Budget;

type Fixture = crate::games::cave::agents::tests::Fixture<AStar>;

/// Why `action` is refused after the actions `played`.
fn danger(rows: &str, played: &str, settings: &[(&str, &str)], action: char) -> Option<Danger> {
    let fixture = Fixture::new(rows, 1, played, settings);
    let options = Options::in_force(&fixture.settings);
    let checks = Checks::new(&fixture.cave, &fixture.state, options);
    checks.action(Cave::action(action).unwrap(), &mut Budget::unlimited())
}

fn gem_order(rows: &str, settings: &[(&str, &str)]) -> Vec<(i32, i32)> {
    let fixture = Fixture::new(rows, 1, "", settings);
    let options = Options::read(&fixture.settings);
    let router = Router::new(&fixture.cave, &fixture.state, options, true, &[]);
    let order = router.gem_order(&mut Budget::unlimited());
    let cells = order.into_iter().map(|gem| fixture.cave.layout.cell(gem));
    cells.map(|cell| (cell.x, cell.y)).collect()
}

#[test]
fn plain_a_star_seals_the_gate_of_rockfall_and_the_secure_one_wins() {
    let secure = testing::play(&kind(), "rockfall", "astar", &[], 0);
    assert_eq!(secure.summary().outcome, "win");
    let plain = testing::play(&kind(), "rockfall", "astar", &[("secure", "false")], 0);
    assert_eq!(plain.summary().outcome, "timeout");
    let (cave, state) = plain.latest().typed::<Cave>().unwrap();
    assert!(cave.has_rock(state, Cell::new(7, 4)));
}

#[test]
fn one_switch_leaves_no_danger_check() {
    let escapes = |setting| {
        let mut count = 0;
        for seed in 0..10 {
            let mut fixture = Fixture::new("A--o---x ---.-c-- e----c--", 1, "", &[setting]);
            fixture.dice = Cave::game_dice(seed * 999);
            let reports = fixture.play(40).1.into_iter();
            count += reports
                .filter(|report| report.event == Some(Event::Escape))
                .count();
        }
        count
    };
    assert!(escapes(("secure", "false")) > 0);
    assert_eq!(escapes(("plain", "true")), 0);
}

#[test]
fn each_feature_measures_what_its_help_says() {
    // The avatar is at 0,1 and faces right. The gem is at 3,2.
    let rows = "o.... A.o.c ...x. e...o";
    for (formula, expected) in [
        ("distance", 5.0),
        ("manhattan", 4.0),
        ("euclidean * euclidean", 10.0),
        ("10 * dx + dy", 31.0),
        ("turns", 1.0),
        ("rocks_between", 1.0),
        ("10 * rocks(1) + rocks(2)", 12.0),
        ("under_rock", 1.0),
        ("10 * monsters(3) + monsters(4)", 1.0),
        ("nearest_monster", 4.0),
        ("penalty", 20.0),
    ] {
        let fixture = Fixture::new(rows, 1, "", &[("heuristic", formula)]);
        let options = Options::read(&fixture.settings);
        let router = Router::new(&fixture.cave, &fixture.state, options, true, &[]);
        let [avatar, gem] =
            [Cell::new(0, 1), Cell::new(3, 2)].map(|cell| fixture.cave.layout.spot(cell));
        let value = router
            .estimate(Pose::new(avatar, Direction::Right), gem)
            .unwrap();
        assert!((value - expected).abs() < 1e-9, "{formula} = {value}");
    }
}

#[test]
fn a_formula_decides_the_order_of_the_gems() {
    let rows = "A.x.x.x eww.www";
    assert_eq!(gem_order(rows, &[]), [(2, 0), (4, 0), (6, 0)]);
    let farthest_first = gem_order(rows, &[("gem_cost", "-10 * manhattan")]);
    assert_eq!(farthest_first, [(6, 0), (2, 0), (4, 0)]);
}

#[test]
fn a_formula_with_no_value_is_warned_of_and_the_cave_is_still_won() {
    for formula in ["heuristic", "gem_cost"] {
        let mut fixture = Fixture::new("A.x.e", 1, "", &[(formula, "1 / dy")]);
        let (_, reports) = fixture.play(20);
        assert_eq!(fixture.outcome(), Some(Outcome::Win));
        assert_eq!(reports[0].warnings.len(), 1, "{formula}");
    }
}

#[test]
fn the_check_judges_a_heuristic_on_the_way_to_every_gem() {
    let verdict = |formula| verdict(kind(), "quarry", "astar", formula);
    assert_eq!(verdict("distance"), [true; 2]);
    assert_eq!(verdict("distance + rocks_between"), [false; 2]);
    assert_eq!(verdict("if(dx == dy, 0, manhattan)"), [true, false]);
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
        let mut fixture = Fixture::new(rows, quota, "", &[]);
        fixture.dice = Cave::game_dice(seed * 999);
        for report in fixture.play(60).1 {
            let diagram = report.trace.unwrap().diagram.unwrap();
            taken.extend(diagram.taken.into_iter().map(|(from, to, _)| (from, to)));
        }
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
            let rows = format!("{} Aewww", rows.map(String::from_iter).join(" "));
            let fixture = Fixture::new(&rows, 1, "", &[]);
            let options = Options::read(&fixture.settings);
            let checks = Checks::new(&fixture.cave, &fixture.state, options);
            let mark = pattern[y].as_bytes()[x];
            let is_unsafe = mark == b'#' || mark == b'+' && floor == '-';
            let is_near = checks.is_near_monster(Cell::new(2, 2), direction);
            assert_eq!(is_near, is_unsafe, "{direction:?} {x} {y} {floor}");
        }
    }
}

#[test]
fn simulation_refuses_a_step_only_if_a_draw_can_kill() {
    assert_eq!(danger("eA.c", "N", &[], 'R'), Some(Danger::Monster));
    let no_pattern = [("check_monsters", "false"), ("foresight", "0")];
    let simulated = |played| danger("eA.c", played, &no_pattern, 'R');
    assert_eq!(simulated("N"), Some(Danger::Simulation));
    assert_eq!(simulated("NN"), None, "the crab is bound to go up again");
}

#[test]
fn a_falling_rock_is_refused_and_one_that_rests_on_a_gem_is_not() {
    assert_eq!(danger("wow w-w A-e", "N", &[], 'R'), None);
    assert_eq!(danger("wow w-w A-e", "NNNN", &[], 'R'), Some(Danger::Rock));
    let settings = [("keep_exit", "false")];
    assert_eq!(danger("wow Axe w.w ...", "N", &settings, 'R'), None);
}

#[test]
fn the_avatar_leaves_a_falling_rocks_column_in_time_to_turn() {
    let mut fixture = Fixture::new("wow w-w eAw", 1, "", &[]);
    let (actions, reports) = fixture.play(12);
    assert_eq!((&actions[..6], fixture.outcome()), ("NNNNLL", None));
    assert_eq!(reports[4].event, Some(Event::Escape));
    let staying = danger("wow w-w eAw", "NNNN", &[], 'N');
    assert_eq!(staying, Some(Danger::RockOverhead));
}

#[test]
fn a_step_into_a_dead_end_under_a_rock_is_refused() {
    assert_eq!(danger("eow -xw wAw", "U", &[], 'U'), Some(Danger::Cornered));
}

#[test]
fn a_gem_whose_rock_would_shut_off_the_exit_is_left() {
    let rows = "wwwwoww A...xww .www-ww ....-.e .wwwwww ......x";
    let outcome = |keep_exit| {
        let settings = [("rock_penalty", "0"), ("keep_exit", keep_exit)];
        Fixture::new(rows, 1, "", &settings).outcome_within(60)
    };
    assert_eq!(["true", "false"].map(outcome), [Some(Outcome::Win), None]);
}

#[test]
fn an_escape_takes_the_first_safe_neighbour_in_order() {
    let rows = "-w--- --o-- ----- --A-- ----e";
    let escape = |order| Fixture::new(rows, 1, "NNNN", &[("escape_order", order)]).tick();
    assert_eq!(escape("down-left-right-up").0, 'D');
    assert_eq!(escape("up-right-left-down").0, 'R');
}

#[test]
fn rocks_monsters_and_walls_send_a_gem_down_the_order() {
    let gem_order = |rows| gem_order(rows, &[]);
    assert_eq!(gem_order("......... x..A.x..e"), [(5, 1), (0, 1)]);
    assert_eq!(gem_order(".....o... x..A.x..e"), [(0, 1), (5, 1)]);
    assert_eq!(gem_order("........c x..A..x.e"), [(0, 1), (6, 1)]);
    assert_eq!(gem_order("....w..w. xe.Awx.w."), [(0, 1), (5, 1)]);
}

#[test]
fn a_path_goes_round_the_cells_that_would_free_a_monster() {
    let rows = "........ A......e ...--... ...-w... ...c....";
    let first_steps = |cost| Fixture::new(rows, 0, "", &[("avoid_cost", cost)]).play(3).0;
    assert_eq!(first_steps("0"), "RRR");
    assert!(first_steps("20").contains('U'));
}

#[test]
fn turns_are_saved_where_they_cost() {
    let (actions, _) = Fixture::new("A... .... ...e", 0, "", &[]).play(9);
    assert_eq!(actions, "RRRDDD");
}

#[test]
fn an_avatar_that_stays_put_on_the_way_to_the_exit_bans_the_next_cell() {
    let mut fixture = Fixture::new("A..e ....", 0, "", &[]);
    fixture.tick();
    fixture.state = after(&fixture.cave, "RNNNNN", "U");
    fixture.agent.memory.place = fixture.state.avatar();
    assert_eq!(fixture.tick().0, 'D');
    let next = fixture.cave.layout.spot(Cell::new(2, 0));
    assert_eq!(fixture.agent.memory.banned, [next]);
}

#[test]
fn reactive_mode_undermines_the_rock_that_walls_a_gem_in() {
    let rows = "..ox A..w ...w e..w";
    let outcome = |on| Fixture::new(rows, 1, "", &[("reactive", on)]).outcome_within(80);
    assert_eq!(["true", "false"].map(outcome), [Some(Outcome::Win), None]);
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_it_wins_gvgais_levels_about_as_quickly_as_the_course_agent() {
    let (wins, ticks) = record("astar", &reference_files("cave/levels/gvgai"), 20);
    assert!(wins >= 97 && ticks <= 110.0, "{wins} wins in {ticks} ticks");
}
