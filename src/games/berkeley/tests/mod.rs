//! The rules, the layouts and the agents in whole games.

mod reference;

use itertools::Itertools;
use serde_json::json;

use super::agents::{Lookahead, RouteSearch};
use super::*;
use crate::games::testing::{finished, first_decision, load, refusal, replay, setup, verdict};
use crate::model::Outcome::{Loss, Win};
use crate::model::{Cell, Game, Rules, ignore};
use crate::run::testing::{play, reference};

/// A layout whose rows are separated by `/`.
fn layout(rows: &str, rules: &[(&str, &str)]) -> Berkeley {
    load(&rows.replace('/', "\n"), rules, 0)
}

/// A layout that is one corridor.
fn corridor(row: &str) -> Berkeley {
    let wall = "%".repeat(row.len() + 2);
    layout(&format!("{wall}/%{row}%/{wall}"), &[])
}

/// The ticks in which `agent` clears the level `crumbs`.
fn ticks_to_clear(agent: &str, settings: &[(&str, &str)]) -> usize {
    let summary = play(&kind(), "crumbs", agent, settings, 0).summary();
    assert_eq!(summary.remaining, 0, "{settings:?}");
    summary.ticks
}

#[test]
fn the_last_dot_wins_at_once_and_a_ghost_loses_500() {
    let won = replay(&corridor("P.."), "E.E");
    assert_eq!((won.outcome, won.score), (Some(Win), 517));
    let lost = replay(&corridor(".P G"), "E");
    assert_eq!((lost.outcome, lost.score), (Some(Loss), -501));
}

#[test]
fn a_scared_ghost_goes_at_half_speed_and_returns_home_when_eaten() {
    let game = corridor(".Po  G");
    let fields = game.fields(&replay(&game, "E"));
    assert_eq!(fields["ghosts"], json!([[5.5, 1]]));
    let eaten = replay(&game, "EE.");
    assert_eq!((eaten.score, eaten.ghosts[0]), (197, game.start.ghosts[0]));
}

#[test]
fn ghosts_are_ordered_by_digit_then_from_the_left_then_from_the_bottom() {
    let game = layout("%%%%%/%2GP%/%.1G%/%%%%%", &[("ghosts", "3")]);
    let fields = game.fields(&game.start);
    assert_eq!(fields["ghosts"], json!([[2, 1], [2, 2], [3, 1]]));
}

#[test]
fn a_directional_ghost_heads_for_pacman_nine_times_in_ten_in_a_corridor() {
    let mut game = corridor("P G .");
    game.policy = Policy::Directional;
    let odds = game.ghost_odds(&game.start, 0).into_iter();
    let odds = odds.map(|(action, share)| (Berkeley::letter(action), share));
    assert_eq!(odds.collect_vec(), [('W', 9), ('E', 1)]);
}

#[test]
fn outer_white_space_changes_nothing_and_spare_walls_are_dropped_with_a_warning() {
    let game = layout("/  %%%% /\t%P.%/%%%%%//", &[]);
    assert_eq!(game.start, corridor("P.").start);
    assert_eq!(game.warnings.len(), 1);
}

#[test]
fn a_faulty_layout_is_refused_at_its_place() {
    for (map, message) in [
        ("", "line 1, column 1: the map is empty"),
        ("%%%%/%P%/%%%%", "line 2, column 4: this row has 3 cells"),
        ("%%%%//%P.%/%%%%", "line 2, column 1: this row has 0 cells"),
        ("%%%%/%P.%./%%%%", "line 2, column 5: this row has 5 cells"),
        (
            "/%%%%/  %P#%/%%%%",
            "line 3, column 5: unknown character `#`",
        ),
        ("%%%%/%P../%%%%", "line 2, column 4: walls must enclose"),
        ("%%%%/%PP%/%%%%", "line 2, column 3: this is a second `P`"),
        (
            "%%%%/%..%/%%%%",
            "line 1, column 1: the layout has no Pac-Man",
        ),
    ] {
        let error = refusal::<Berkeley>(&map.replace('/', "\n"), &[]);
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn minimax_fears_the_turn_that_expectimax_only_averages() {
    let game = corridor(".P G ");
    let settings = [("depth", "1"), ("evaluation", "score")];
    let value = |agent| first_decision(agent, &game, &settings).trace.value_of('E');
    assert_eq!(value(Lookahead::MINIMAX), Some(-501.0));
    assert_eq!(value(Lookahead::EXPECTIMAX), Some(-251.0));
}

#[test]
fn the_deepest_search_among_the_most_ghosts_keeps_to_its_budget() {
    let rows = format!("{0}/%P.. %{1}%/{0}", "%".repeat(39), "G ".repeat(16));
    let game = layout(&rows, &[("ghosts", "16")]);
    for agent in [Lookahead::MINIMAX, Lookahead::EXPECTIMAX] {
        let states = first_decision(agent, &game, &[("depth", "64"), ("budget", "5000")]).states;
        assert!(states <= 5100, "{states}");
    }
}

#[test]
fn expectimax_wins_the_default_and_generated_layouts() {
    for (level, seed) in itertools::iproduct!(["courtyard", "generated"], 0..3) {
        let summary = play(&kind(), level, "expectimax", &[], seed).summary();
        assert_eq!(summary.remaining, 0, "{level} {seed}");
    }
}

#[test]
fn without_ghosts_both_agents_clear_the_layout_whatever_the_evaluation() {
    let cases = itertools::iproduct!(
        ["courtyard", "generated"],
        ["expectimax", "minimax"],
        ["hunter", "score", "score + 100 * capsules"]
    );
    for (level, agent, evaluation) in cases {
        let setup = setup(kind()).level(level).rule("ghosts", "0");
        let settings = [("evaluation", evaluation), ("depth", "2")];
        let run = finished(setup.seed(1).max_ticks(2000), agent, &settings);
        assert_eq!(run.summary().remaining, 0, "{level} {agent} {evaluation}");
    }
}

#[test]
fn a_capsule_is_saved_only_while_a_ghost_can_come() {
    let first_move = |row| {
        let decision = first_decision(Lookahead::EXPECTIMAX, &corridor(row), &[("depth", "1")]);
        Berkeley::letter(decision.action)
    };
    assert_eq!(first_move(".oP%G "), 'W');
    assert_eq!(first_move(&format!(".oP{}G", " ".repeat(40))), '.');
}

#[test]
fn every_search_eats_all_the_dots_and_all_but_depth_first_agree_on_the_length() {
    let ticks = |settings: &[(&str, &str)]| ticks_to_clear("search", settings);
    let fewest = ticks(&[("algorithm", "bfs")]);
    for setting in [
        ("algorithm", "ucs"),
        ("heuristic", "tree"),
        ("heuristic", "farthest"),
        ("heuristic", "manhattan"),
        ("heuristic", "max(dots, farthest_dot) / 1.5"),
    ] {
        assert_eq!(ticks(&[setting]), fewest);
    }
    assert!(ticks(&[("algorithm", "dfs")]) > fewest && ticks(&[("budget", "1")]) >= fewest);
}

#[test]
fn the_check_passes_each_preset_and_proves_that_a_sum_overestimates() {
    let verdict = |formula| verdict(kind(), "crumbs", "search", formula);
    for preset in ["tree", "farthest", "manhattan", "zero"] {
        assert_eq!(verdict(preset), [true; 2], "{preset}");
    }
    assert_eq!(verdict("nearest_dot + dots"), [false; 2]);
}

#[test]
fn the_planner_finds_the_shortest_route_through_a_few_dots_where_greed_does_not() {
    let fewest = ticks_to_clear("search", &[]);
    assert_eq!(ticks_to_clear("planner", &[("tours", "2")]), fewest);
    assert!(ticks_to_clear("planner", &[("tours", "0")]) > fewest);
}

#[test]
fn a_board_gets_its_target_as_a_dot_and_one_for_teams_is_refused() {
    let board = |header: &str, row: &str| {
        Berkeley::from_map(&format!("{header}\n---\n%%%%%%%%\n{row}\n%%%%%%%%"), &[])
    };
    let game = board(r#"{"search_target": {"row": 1, "col": 4}}"#, "%0   7 %").unwrap();
    assert_eq!(Vec::from_iter(game.dots(&game.start())), [Cell::new(4, 1)]);
    assert_eq!(game.ghost_count, 1);
    for (header, row, expected) in [
        ("{}", "%02..31%", "capture"),
        ("{}", "%0 ?   %", "line 4, column 4: unknown character"),
        ("{,}", "%0 .   %", "line 1, column 2: the header"),
    ] {
        let error = board(header, row).err().unwrap().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn ghosts_out_of_sight_add_no_branches_and_change_no_value() {
    let row = |middle: &str| format!("%{middle:.<50}%");
    let ghosts = format!("{:.>50}", "G.G.G");
    let rows = [
        "%".repeat(52),
        row("P"),
        row(&ghosts),
        row(""),
        "%".repeat(52),
    ];
    let game = layout(&rows.join("/"), &[]);
    let decide = |evaluation: &str| {
        let settings = [("depth", "2"), ("evaluation", evaluation)];
        let made = first_decision(Lookahead::EXPECTIMAX, &game, &settings);
        (made.states, made.trace.value_of('E').unwrap())
    };
    for (formula, sees_far) in [
        ("score - confinement(8) + prey(30)", false),
        ("score + nearest_ghost", true),
        ("score - ghost_pressure(60)", true),
        ("score - ghost_pressure(dots)", true),
    ] {
        let (states, value) = decide(formula);
        let (all_states, exact) = decide(&format!("{formula} + 0 * nearest_ghost"));
        assert_eq!(20 * states > all_states, sees_far, "{formula}");
        assert!((value - exact).abs() < 1e-6, "{formula}");
    }
}

#[test]
fn a_walled_off_ghost_adds_no_branches() {
    let states = |ghosts: &str| {
        let game = layout(
            &format!("%%%%%%%%%%%/%P..%{ghosts}%/%...%     %/%%%%%%%%%%%"),
            &[],
        );
        first_decision(Lookahead::EXPECTIMAX, &game, &[]).states
    };
    assert!(states(" G G ") < 4 * states("     "));
}
