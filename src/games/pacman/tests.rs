//! The rules, the levels and the agents in whole games.

use itertools::Itertools;

use super::agents::{Minimin, Planner};
use super::ghosts::Snapshot;
use super::*;
use crate::agent::{Agent, Turn, decide};
use crate::games::testing::{first_decision, load, refusal, replay};
use crate::model::Outcome::{self, Loss, Win};
use crate::model::{Cell, Dice, Game, Level, Rules};
use crate::params::Settings;
use crate::params::formula::Formula;
use crate::run::testing::reference;
use crate::search::Progress;

/// A heuristic and a depth, with the outcome, the steps, the dots left and the states evaluated.
type Row = (&'static str, u32, Outcome, u32, u32, Option<u64>);

/// The tables of Moauro and Matos, who give no state counts for h0.
const PUBLISHED: [Row; 30] = [
    ("h0", 12, Loss, 378, 7, None),
    ("h0", 15, Loss, 78, 167, None),
    ("h0", 17, Win, 485, 0, None),
    ("h0", 22, Loss, 238, 80, None),
    ("h1", 6, Loss, 76, 173, Some(1_345)),
    ("h1", 10, Win, 564, 0, Some(22_245)),
    ("h1", 20, Win, 481, 0, Some(73_868)),
    ("h1", 30, Win, 458, 0, Some(267_781)),
    ("h2", 10, Loss, 323, 68, Some(11_188)),
    ("h2", 20, Win, 498, 0, Some(74_814)),
    ("h2", 30, Win, 567, 0, Some(302_372)),
    ("h2", 35, Win, 471, 0, Some(412_414)),
    ("h3", 10, Loss, 371, 26, Some(13_170)),
    ("h3", 12, Win, 452, 0, Some(22_044)),
    ("h3", 20, Win, 423, 0, Some(62_558)),
    ("h3", 30, Win, 509, 0, Some(252_462)),
    ("h4", 8, Loss, 652, 20, Some(16_204)),
    ("h4", 10, Win, 358, 0, Some(14_434)),
    ("h4", 20, Win, 405, 0, Some(70_050)),
    ("h4", 30, Win, 449, 0, Some(254_101)),
    ("h5", 10, Loss, 90, 176, Some(2_764)),
    ("h5", 18, Win, 811, 0, Some(81_541)),
    ("h5", 20, Win, 440, 0, Some(69_312)),
    ("h5", 30, Win, 462, 0, Some(240_121)),
    ("h5", 35, Win, 420, 0, Some(373_377)),
    ("h6", 6, Win, 1403, 0, Some(21_704)),
    ("h6", 8, Win, 575, 0, Some(16_251)),
    ("h6", 10, Loss, 1001, 5, Some(40_439)),
    ("h6", 20, Loss, 215, 82, Some(35_890)),
    ("h6", 30, Win, 489, 0, Some(278_885)),
];

/// A maze whose rows are separated by `/`.
fn maze(rows: &str) -> Pacman {
    load(&rows.replace('/', "\n"), &[], 0)
}

fn bundled_map(name: &str) -> String {
    kind().level(name, 0).unwrap().map
}

fn bundled(name: &str) -> Pacman {
    maze(&bundled_map(name))
}

/// The letters of the legal actions after `actions`.
fn legal_after(game: &Pacman, actions: &str) -> String {
    let legal = game.actions(&replay(game, actions));
    legal.into_iter().map(Pacman::letter).collect()
}

/// The last state of a game, and the states evaluated in it.
fn play(mut agent: impl Agent<Pacman>, game: &Pacman, changes: &[(&str, &str)]) -> (State, u64) {
    let settings = Settings::new(agent.params())
        .with(changes.iter().copied())
        .unwrap();
    let mut state = game.start();
    let mut states = 0;
    while state.outcome.is_none() && state.steps < 3000 {
        let mut turn = Turn::new(game, &state, &settings, Dice::new(0), Progress::default());
        let action = agent.decide(&mut turn);
        states += turn.budget.spent();
        state = game.after(&state, action);
    }
    (state, states)
}

fn ghost_cells(game: &Pacman, actions: &str) -> Vec<(i32, i32)> {
    game.ghosts(&replay(game, actions))
        .map(|(cell, _)| (cell.x, cell.y))
        .collect()
}

#[test]
fn minimin_gives_every_published_row() {
    let game = bundled("classic");
    for (heuristic, depth, outcome, steps, dots, states) in PUBLISHED {
        let settings = [("heuristic", heuristic), ("depth", &depth.to_string())];
        let (end, counted) = play(Minimin::default(), &game, &settings);
        let found = (end.outcome, end.steps, end.dots_left, counted);
        let expected = (Some(outcome), steps, dots, states.unwrap_or(counted));
        assert_eq!(found, expected, "{heuristic} at depth {depth}");
    }
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_the_recorded_games_end_as_they_did() {
    let game = bundled("classic");
    let read = |file| std::fs::read_to_string(reference(file)).unwrap();
    let games = read("pacman/report-games.csv");
    assert_eq!(games.lines().skip(1).count(), 26);
    for line in games.lines().skip(1) {
        let fields = line.split(',').collect_vec();
        let outcome = if fields[2] == "win" { Win } else { Loss };
        assert_eq!(replay(&game, fields[3]).outcome, Some(outcome));
    }
    let best = replay(&game, read("pacman/best-known-game.txt").trim());
    assert_eq!((best.outcome, best.steps), (Some(Win), 297));
}

#[test]
fn a_win_takes_one_step_more_than_the_last_dot_and_survives_a_collision() {
    let game = maze("#######/#P. 1##/#######");
    assert_eq!(replay(&game, "R").outcome, None);
    assert_eq!(replay(&game, "RR").outcome, Some(Win));
}

#[test]
fn swapping_cells_with_a_ghost_loses_and_the_dot_still_counts() {
    let end = replay(&maze("#######/#.P..1#/#######"), "RR");
    assert_eq!((end.outcome, end.dots_left), (Some(Loss), 1));
}

#[test]
fn waiting_is_legal_only_against_a_wall() {
    let game = maze("#####/#.P.#/#####");
    assert_eq!(legal_after(&game, ""), "LR");
    assert_eq!(legal_after(&game, "L"), "RW");
}

#[test]
fn a_tunnel_leads_to_the_opposite_edge_unless_that_is_a_wall() {
    let game = maze("####/P#._/####");
    assert_eq!(game.pacman(&replay(&game, "L")).0, Cell::new(3, 1));
    assert_eq!(legal_after(&maze("###/P.#/###"), ""), "RW");
}

#[test]
fn a_ghost_turns_back_only_in_a_dead_end() {
    let game = maze("########/#P.  1 #/########");
    assert_eq!(ghost_cells(&game, "W"), [(6, 1)]);
    assert_eq!(ghost_cells(&game, "WW"), [(5, 1)]);
}

#[test]
fn a_housed_ghost_stays_put_until_its_own_release() {
    let game = maze("########/#P.    #/######-#/######3#/########");
    assert_eq!(ghost_cells(&game, &"W".repeat(30)), [(6, 3)]);
    assert_eq!(ghost_cells(&game, &"W".repeat(32)), [(6, 1)]);
}

#[test]
fn without_blinky_inky_mirrors_his_own_cell() {
    let game = maze("#########/#.  P  3#/#########");
    let chase = Snapshot {
        step: 39,
        ..Snapshot::of(&game.start())
    };
    assert_eq!(game.target(0, &chase), Cell::new(-3, 1));
}

#[test]
fn a_faulty_map_is_refused_at_its_place() {
    for (rows, message) in [
        ("####/#P.#/###", "line 3, column 4: this row has 3 cells"),
        ("####/#Px#/####", "line 2, column 3: unknown character `x`"),
        (
            "####/#..#/####",
            "line 1, column 1: the maze has no Pac-Man",
        ),
        ("####/#PP./####", "line 2, column 3: this is a second `P`"),
        ("####/2P.2/####", "line 2, column 4: this is a second `2`"),
        ("####/#P #/####", "line 1, column 1: the maze has no dot"),
        (
            "######/#P.-.#/######",
            "line 2, column 5: Pac-Man cannot reach this dot",
        ),
        (
            "######/#P.#4#/######",
            "line 2, column 5: Clyde never gets out",
        ),
        (
            "#######/#P.  -#/##### #/#1  # #/# # # #/#   # #/## ## #/##    #/#######",
            "never gets out",
        ),
    ] {
        let error = refusal::<Pacman>(&rows.replace('/', "\n"), &[]);
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn only_a_random_start_rolls_the_dice() {
    let map = bundled_map("classic");
    let mut dice = Dice::new(1);
    Pacman::load(&map, &Settings::new(Pacman::rules()), &mut dice).unwrap();
    assert_eq!(dice, Dice::new(1));
    let starts = (0..40).map(|seed| {
        let game: Pacman = load(&map, &[("start", "random")], seed);
        assert_eq!(game.broken_invariant(&game.start), None);
        game.start.pacman.spot
    });
    assert!(starts.unique().count() > 30);
}

#[test]
fn features_measure_what_they_say() {
    let game = maze("#########/#.  P #1#/# ### # #/#..2    #/#########");
    for (text, expected) in [
        ("dots_low", 2),
        ("dots_up", 1),
        ("ghosts_near(3)", 1),
        ("ghosts_near(4)", 2),
        ("dot_distance", 3),
        ("fear(10)", 8),
        ("nearest_dot", 3),
        ("farthest_dot", 6),
        ("dot_tree", 3),
        ("blinky_distance", 7),
        ("pinky_distance", 5),
        ("clyde_distance", 1000),
        ("nearest_ghost", 5),
        ("ghost_pressure(6)", 1),
        ("ghosts_approaching(7)", 1),
        ("dots_in_grid(1, 2)", 1),
        ("zones_left(9, 1)", 2),
        ("zones_left(-1, 1e99) + ghosts_near(-5)", 2),
    ] {
        let formula = Formula::compile(text, &LANGUAGE).unwrap();
        let value = Measurer::new(&game, &game.start).evaluate(&formula, &game.start);
        assert_eq!(value, Ok(expected.into()), "{text}");
    }
}

#[test]
fn minimin_turns_back_in_a_dead_end() {
    let (end, _) = play(Minimin::default(), &maze("#######/#. P .#/#######"), &[]);
    assert_eq!((end.outcome, end.steps), (Some(Win), 7));
}

#[test]
fn the_terms_at_the_end_of_the_best_line_add_up_to_its_value() {
    let decision = first_decision(Minimin::default(), &bundled("classic"), &[]);
    let terms: f64 = decision.trace.terms.iter().map(|term| term.1).sum();
    assert_eq!(decision.estimate, Some(10.0 + terms));
    let names = decision.trace.overlays.iter().map(|overlay| &overlay.name);
    let expected = ["Learnt values", "dots_low", "dots_up", "fear", "Best line"];
    assert_eq!(names.collect_vec(), expected);
}

#[test]
fn a_division_by_zero_is_a_warning() {
    let settings = [("heuristic", "dots / 0")];
    let decision = first_decision(Minimin::default(), &bundled("classic"), &settings);
    assert!(decision.warnings[0].contains("divides by zero"));
}

#[test]
fn too_deep_a_search_stays_within_its_budget_and_still_wins() {
    let settings = [("depth", "64"), ("budget", "4000"), ("heuristic", "maze")];
    let (end, states) = play(Minimin::default(), &bundled("plaza"), &settings);
    assert_eq!(end.outcome, Some(Win));
    assert!(states <= 4000 * u64::from(end.steps));
}

#[test]
fn the_planner_clears_classic_in_at_most_297_steps() {
    let (end, _) = play(Planner::default(), &bundled("classic"), &[]);
    assert!(end.outcome == Some(Win) && end.steps <= 297, "{end:?}");
}

#[test]
fn a_narrow_planner_wins_bundled_and_generated_mazes() {
    let generated = (0..6).map(|seed| super::generator::generate(&mut Dice::new(seed)));
    let bundled = Level::bundled("pacman").into_iter().map(|level| level.map);
    for map in bundled.chain(generated) {
        let (end, _) = play(Planner::default(), &maze(&map), &[("width", "60")]);
        assert_eq!(end.outcome, Some(Win), "{map}");
    }
}

#[test]
fn the_planner_searches_again_only_after_a_surprise_or_a_new_width() {
    let game = bundled("pantry");
    let (start, mut planner) = (game.start(), Planner::default());
    let planned = decide(&mut planner, &game, &start, &[]).unwrap().action;
    let mut legal = game.actions(&start).into_iter();
    let other = legal.find(|&other| other != planned).unwrap();
    let searches = |action, changes| {
        let next = game.after(&start, action);
        let decision = decide(&mut planner.clone(), &game, &next, changes);
        decision.unwrap().states > 0
    };
    assert!(!searches(planned, &[]));
    assert!(searches(other, &[]));
    assert!(searches(planned, &[("width", "7")]));
}

#[test]
fn the_planner_says_when_it_cannot_win() {
    let game = maze("#########/#P   1 .#/#########");
    let decision = first_decision(Planner::default(), &game, &[]);
    assert!(decision.warnings[0].contains("no way to win"));
}
