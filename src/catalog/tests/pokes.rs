//! A run in which the user has edited the world rewinds, saves and replays like any other.

use crate::Catalog;
use crate::model::files::Gate;
use crate::model::{Cell, Chance, Dice, Poke, Tool};
use crate::run::testing::{play_on, start};
use crate::run::{Comparison, GameKind, Run};
use crate::search::Progress;

fn random_poke(game: &GameKind, run: &Run, dice: &mut Dice) -> Poke {
    let size = run.latest().picture().size();
    let pieces = run.latest().picture().pieces();
    let (tool, _) = dice.pick(game.tools);
    let x = dice.below(size.x as u32) as i32;
    let y = dice.below(size.y as u32) as i32;
    let cell = Cell::new(x, y);
    match tool {
        Tool::Move => Poke {
            tool,
            cell: dice.pick(&pieces).centre.cell(),
            to: cell,
        },
        _ => tool.at(cell),
    }
}

#[test]
fn a_run_with_random_pokes_keeps_the_rules_and_replays_exactly_from_its_file() {
    let catalog = Catalog::new();
    for game in catalog.games().iter().filter(|game| !game.tools.is_empty()) {
        let mut tools_used = Vec::new();
        for seed in 0..6 {
            let case = format!("{} {seed}", game.name);
            let dice = &mut Dice::new(seed);
            let agent = if seed % 2 == 0 {
                &game.agents[0].name
            } else {
                "random"
            };
            let mut run = start(game, &game.levels[0].name, agent, &[], seed);
            // An agent plans again after every edit, so a planner would take most of the time.
            if agent == "planner" {
                run.seat(0, run.player_at(0, 0).with([("budget", "5000")]).unwrap());
            }
            let mut states = Vec::new();
            while run.len() < 70 && !run.is_over() {
                for _ in 0..dice.below(5) {
                    let poke = random_poke(game, &run, dice);
                    let before = run.latest().state_json();
                    match run.poke(poke) {
                        Ok(()) => tools_used.push(poke.tool),
                        Err(_) => assert_eq!(run.latest().state_json(), before),
                    }
                }
                states.push(run.latest().state_json());
                play_on(&mut run, 1);
                // A dot that the user has moved is not where the level had it.
                let has_moved = run.pokes().any(|(_, poke)| poke.tool == Tool::Move);
                let broken = run.latest().json().broken_invariant();
                let broken = broken.filter(|invariant| !has_moved || invariant != "no dot appears");
                assert_eq!(broken, None, "{case}");
            }
            let text = run.to_ron();
            let mut replayed = Run::from_ron(&text, catalog.games()).unwrap();
            assert_eq!(replayed.to_ron(), text);
            for (tick, state) in states.iter().enumerate().rev() {
                assert_eq!(replayed.position_at(tick).state_json(), *state, "{case}");
                let again = replayed.decide(tick, false, &Progress::default()).unwrap();
                let action = again.answer.unwrap().action;
                assert_eq!(action, run.ticks()[tick].action, "{case} {tick}");
            }
        }
        for (tool, _) in game.tools.iter() {
            assert!(tools_used.contains(tool), "{}", game.name);
        }
    }
}

fn walled_in() -> Run {
    let mut run = super::records::run("maze", "open-field", "search", &[]);
    play_on(&mut run, 2);
    run.poke(Tool::Wall.at(Cell::new(1, 5))).unwrap();
    run
}

#[test]
fn a_wall_on_its_path_makes_the_agent_plan_again_and_a_branch_from_before_has_none() {
    let mut run = walled_in();
    let mut earlier = run.branch(1);
    run.play_to_end();
    earlier.play_to_end();
    assert!(earlier.actions().starts_with("DDDDDD") && earlier.pokes().count() == 0);
    assert!(!run.actions().starts_with("DDDDDD") && run.latest().remaining() == 0);
}

#[test]
fn an_edited_poke_is_noticed() {
    let text = walled_in().to_ron();
    assert!(text.contains("wall 1,5"));
    for edited in ["wall 1,6", "wall 1,99999", "melt 1,5"] {
        assert!(Run::from_ron(&text.replace("wall 1,5", edited), Catalog::new().games()).is_err());
    }
}

#[test]
fn a_comparison_is_saved_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("both.ron");
    let runs = [walled_in(), walled_in().branch(1), walled_in().branch(0)];
    Comparison::save(&runs, &path, &Gate::new([], false)).unwrap();
    let opened = Comparison::read(&path, Catalog::new().games()).unwrap();
    itertools::assert_equal(opened.iter().map(Run::to_ron), runs.iter().map(Run::to_ron));
}
