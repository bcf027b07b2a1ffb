//! The game and its agents beside the results of Berkeley's own engine and layouts.

use serde_json::Value as Json;

use super::*;
use crate::games::testing::reference_files;
use crate::model::Outcome;

fn reference_layout(name: &str, rules: &[(&str, &str)]) -> Berkeley {
    let level =
        crate::run::Formats::default().read(&reference(&format!("berkeley/layouts/{name}.lay")));
    layout(&level.unwrap().map, rules)
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().unwrap().iter()
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_the_planner_clears_big_search_in_280_steps() {
    let path = reference("berkeley/layouts/bigSearch.lay");
    let summary = play(&kind(), path.to_str().unwrap(), "planner", &[], 0).summary();
    assert_eq!(summary.remaining, 0);
    assert!(summary.ticks <= 280, "{}", summary.ticks);
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_every_round_of_berkeleys_traces_matches() {
    let files = reference_files("berkeley/traces");
    assert_eq!(files.len(), 25);
    for file in files {
        let text = std::fs::read_to_string(&file).unwrap();
        let lines: Vec<Json> = text
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        let header = &lines[0];
        let rows = items(&header["layout"]).map(|row| row.as_str().unwrap());
        let policy = header["ghost_agent"].as_str().unwrap();
        let rules = [
            ("ghosts", &*header["max_ghosts"].to_string()),
            ("ghost_policy", policy.trim_end_matches("Ghost")),
        ];
        let game = layout(&rows.collect_vec().join("/"), &rules);
        let mut state = game.start();
        assert_snapshot(&game, &state, &header["start"]);
        for round in &lines[1..] {
            let action = named_action(&round["action"]).unwrap();
            let mut draws = recorded_draws(&game, state.clone(), round).into_iter();
            game.step(&mut state, action, &mut |_| draws.next().unwrap());
            assert_snapshot(&game, &state, round);
        }
    }
}

fn named_action(name: &Json) -> Option<Action> {
    let (action, ..) = Berkeley::ACTIONS.iter().find(|entry| name == entry.2)?;
    Some(*action)
}

/// The random numbers that make the ghosts move as they did in `round`. It checks the moves'
/// probabilities too.
fn recorded_draws(game: &Berkeley, mut state: State, round: &Json) -> Vec<u32> {
    let action = named_action(&round["action"]).unwrap();
    game.move_pacman(&mut state, action, &mut ignore);
    let mut draws = Vec::new();
    let ghost_actions = items(&round["ghost_actions"]).map_while(named_action);
    for (index, action) in ghost_actions.enumerate() {
        let odds = game.ghost_odds(&state, index);
        let tickets = odds
            .iter()
            .flat_map(|&(action, share)| vec![action; share as usize])
            .collect_vec();
        let winning = Vec::from_iter(tickets.iter().positions(|&ticket| ticket == action));
        let probability = winning.len() as f64 / tickets.len() as f64;
        let expected = round["ghost_probs"][index].as_f64().unwrap();
        assert!((probability - expected).abs() < 1e-6, "{round}");
        draws.extend((odds.len() > 1).then_some(winning[0] as u32));
        game.move_ghost(&mut state, index, action, &mut ignore);
    }
    draws
}

fn assert_snapshot(game: &Berkeley, state: &State, expected: &Json) {
    let mut snapshot = game.fields(state);
    snapshot["score"] = json!(state.score);
    snapshot["outcome"] = json!(state.outcome.map_or("playing", Outcome::name));
    for (name, value) in snapshot.as_object().unwrap() {
        assert_eq!(*value, expected[name], "{name} in {expected}");
    }
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_all_of_berkeleys_layouts_load() {
    let files = reference_files("berkeley/layouts");
    assert_eq!(files.len(), 37);
    for file in files {
        let game = reference_layout(file.file_stem().unwrap().to_str().unwrap(), &[]);
        assert_eq!(game.broken_invariant(&game.start), None);
    }
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_minimax_and_expectimax_give_the_engines_root_values() {
    let answers = std::fs::read_to_string(reference("berkeley/answers.csv")).unwrap();
    let rows = answers
        .lines()
        .map(|line| line.split(',').collect_vec())
        .filter(|row| row[1].contains("_depth_"));
    let rows = rows.collect_vec();
    assert_eq!(rows.len(), 24);
    for row in rows {
        let (name, depth) = row[1].split_once("_depth_").unwrap();
        let agent = match name {
            "minimax" => Lookahead::MINIMAX,
            _ => Lookahead::EXPECTIMAX,
        };
        let settings = [("depth", depth), ("evaluation", "score")];
        let decision = first_decision(agent, &reference_layout(row[0], &[]), &settings);
        assert_eq!(decision.estimate, row[2].parse().ok(), "{row:?}");
    }
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_a_star_finds_the_known_shortest_routes() {
    for (name, moves) in [
        ("mediumMaze", 68),
        ("bigMaze", 210),
        ("tinySearch", 27),
        ("trickySearch", 60),
        ("mediumCorners", 106),
    ] {
        let decision = first_decision(RouteSearch::default(), &reference_layout(name, &[]), &[]);
        assert_eq!(decision.estimate, Some(moves.into()), "{name}");
    }
}

#[test]
#[ignore = "needs MAZEMIND_REFERENCE"]
fn reference_expectimax_wins_95_of_100_games_on_medium_classic_with_a_mean_of_1600() {
    let path = reference("berkeley/layouts/mediumClassic.lay");
    let games = (0..100)
        .map(|seed| play(&kind(), path.to_str().unwrap(), "expectimax", &[], seed).summary())
        .collect_vec();
    let wins = games.iter().filter(|game| game.remaining == 0).count();
    let mean = games.iter().map(|game| game.score).sum::<i64>() / 100;
    assert!(
        wins >= 95 && mean >= 1600,
        "{wins} wins with a mean of {mean}"
    );
}
