//! Tests that walk the catalog, so that every new game and agent is covered from the start.

use serde_json::Value as Json;

use super::recorder::Script;
use crate::catalog::*;

use crate::model::{Chance, Dice};
use crate::params::{Kind, Param, Value};
use crate::run::testing::{play_on, start};
use crate::run::{Position, Question, Run, Setup, Verdict};
use crate::search::Progress;

/// `agent` with this budget, if it has such a parameter.
fn with_budget(agent: &Player, budget: &str) -> Player {
    agent.with([("budget", budget)]).unwrap_or(agent.clone())
}

/// Each game with each of its agents, held to a small budget so that the tests are quick.
pub(super) fn every_agent() -> Vec<(Arc<GameKind>, Player)> {
    let catalog = Catalog::new();
    let of_game = |game: &Arc<GameKind>| {
        let agents = game.agents.iter().filter(|agent| !agent.is_human());
        let quick = agents.map(|agent| (game.clone(), with_budget(agent, "4000")));
        quick.collect_vec()
    };
    catalog.games().iter().flat_map(of_game).collect()
}

pub(super) fn new_run(game: &Arc<GameKind>, agent: &Player, seed: i64) -> Run {
    let setup = SetupBuilder::new(Ok(game.clone())).seed(seed).build();
    Run::new(setup.unwrap(), vec![agent.clone(); game.seats])
}

/// Everything observable about a position, for comparing two.
fn snapshot(position: &Position) -> (usize, i64, Json, Json) {
    (
        position.tick(),
        position.score(),
        position.json().fields(),
        position.json().details(),
    )
}

/// `player` with one of its numbers or switches changed at random.
fn retuned(player: &Player, dice: &mut Dice) -> Player {
    let change = |(param, value): &(Param, Value)| {
        let text = match (&param.kind, value) {
            (_, Value::Switch(on)) => (!on).to_string(),
            (Kind::Integer(range), Value::Integer(number)) => {
                (number / 2).max(*range.start()).to_string()
            }
            _ => return None,
        };
        Some((param.name.clone(), text))
    };
    let mut changes = Vec::from_iter(player.settings.entries().iter().filter_map(change));
    dice.shuffle(&mut changes);
    player.with(changes.into_iter().take(1)).unwrap()
}

#[test]
fn random_play_keeps_the_invariants_of_every_level() {
    for game in Catalog::new().games() {
        let generated = (0..3).filter_map(|seed| game.generated(seed));
        let levels = game.levels.iter().cloned().chain(generated);
        for (level, seed) in levels.cartesian_product(0..3) {
            let case = format!("{} {} seed {seed}", game.name, level.name);
            let mut position = Setup::new(game, level, &[], seed, 300).unwrap().start;
            let mut dice = Dice::new(seed);
            while position.outcome().is_none() {
                position.step(dice.pick(&position.actions()));
                assert_eq!(position.json().broken_invariant(), None, "{case}");
            }
            let pieces = [position.picture().terrain(), position.picture().pieces()].concat();
            assert!(pieces.iter().map(|piece| piece.id).all_unique());
        }
    }
}

#[test]
fn each_games_page_has_a_row_for_every_field_of_its_state() {
    for game in Catalog::new().games() {
        let path = format!("{}/docs/games/{}.md", env!("CARGO_MANIFEST_DIR"), game.name);
        let page = std::fs::read_to_string(path).unwrap();
        let (_, section) = page.split_once("## The state").unwrap();
        let lines = section.lines().take_while(|line| !line.starts_with("## "));
        let names = String::from_iter(lines.filter_map(|line| line.split('|').nth(1)));
        let start = Setup::plain(game, game.levels[0].clone()).unwrap().start;
        for fields in [start.json().fields(), start.json().details()] {
            for field in fields.as_object().unwrap().keys() {
                let quoted = format!("`{field}`");
                assert!(names.contains(&quoted), "{}: {field}", game.name);
            }
        }
    }
}

#[test]
fn a_seed_repeats_exactly_and_watching_changes_no_decision() {
    for (game, agent) in every_agent() {
        let mut first = new_run(&game, &agent, 7);
        let mut again = new_run(&game, &agent, 7);
        let mut watched = new_run(&game, &agent, 7);
        play_on(&mut first, 40);
        play_on(&mut again, 40);
        while watched.len() < first.len() {
            let decision = watched
                .decide(watched.len(), true, &Progress::default())
                .unwrap();
            assert!(decision.answer.as_ref().unwrap().report.trace.is_some());
            watched.record(&decision);
            assert_eq!(watched.latest().json().broken_invariant(), None);
        }
        assert!(first.len() > 0);
        for other in [again, watched] {
            let case = (game.name, &agent.name);
            assert_eq!(first.to_ron(), other.to_ron(), "{case:?}");
        }
    }
}

#[test]
fn seeking_saving_and_branching_give_the_states_of_the_straight_run() {
    let catalog = Catalog::new();
    for ((game, agent), seed) in every_agent().into_iter().cartesian_product([1, -2]) {
        let case = format!("{} {}", game.name, agent.name);
        let mut dice = Dice::new(seed);
        let mut run = new_run(&game, &agent, seed);
        let mut straight = vec![snapshot(run.latest())];
        while run.len() < 80 && !run.is_over() {
            if dice.below(12) == 0 {
                let seat = run.latest().player();
                run.seat(seat, retuned(run.player_at(seat, run.len()), &mut dice));
            }
            play_on(&mut run, 1);
            straight.push(snapshot(run.latest()));
        }
        let loaded = Run::from_ron(&run.to_ron(), catalog.games()).unwrap();
        assert_eq!(loaded.to_ron(), run.to_ron());
        for (tick, state) in straight.iter().enumerate() {
            assert_eq!(&snapshot(&run.position_at(tick)), state);
            assert_eq!(&snapshot(&loaded.position_at(tick)), state);
        }
        // A loaded run has no snapshots of the agents' memory, so it must replay their decisions.
        for original in [&run, &loaded] {
            let mut branch = original.branch(dice.below(run.len() as u32) as usize);
            while branch.len() < run.len() {
                (0..game.seats)
                    .for_each(|seat| branch.seat(seat, run.player_at(seat, branch.len()).clone()));
                play_on(&mut branch, 1);
                assert_eq!(snapshot(branch.latest()), straight[branch.len()], "{case}");
            }
            assert_eq!(branch.ticks(), run.ticks(), "{case}");
        }
    }
}

/// An agent that ignored the flag would count every state of its whole search.
#[test]
fn every_agent_gives_up_when_cancelled() {
    const A_FEW_STATES: u64 = 300;
    let cancelled = Progress::default();
    cancelled.cancel();
    let mut long_searches = 0;
    for (game, agent) in every_agent() {
        let agent = game.agent(&agent.name).unwrap();
        let run = new_run(&game, &agent, 0);
        let states = |progress: &Progress, budget: &str| {
            let settings = with_budget(&agent, budget).settings;
            let question = Question {
                conditions: run.setup().conditions(),
                ticks: run.ticks(),
                poked: &Default::default(),
                owner: run.setup().clone(),
                position: run.latest(),
                settings: &settings,
                watched: false,
                record_capacity: 0,
                progress,
            };
            let mut fresh = agent.agent.as_ref().unwrap().duplicate();
            let answer = Arc::get_mut(&mut fresh).unwrap().decide(&question);
            answer.unwrap().states
        };
        let counted = states(&cancelled, "50000");
        let case = (game.name, &agent.name);
        assert!(counted <= A_FEW_STATES, "{case:?} took {counted} states");
        if states(&Progress::default(), "50000") > A_FEW_STATES {
            long_searches += 1;
        }

        let mut run = run.clone();
        assert!(run.advance(&cancelled).is_none());
        assert_eq!((run.len(), run.failure()), (0, None));
    }
    assert!(
        long_searches >= 4,
        "only {long_searches} agents had a search to give up"
    );
}

#[test]
fn every_agent_plays_at_both_ends_of_every_range() {
    for (game, agent) in every_agent() {
        let params = agent.settings.entries().iter().map(|(param, _)| param);
        for param in params.filter(|param| param.name != "budget") {
            let values = match &param.kind {
                Kind::Integer(range) => vec![range.start().to_string(), range.end().to_string()],
                Kind::Number(range) => vec![range.start().to_string(), range.end().to_string()],
                Kind::Weight(_) => vec!["0".to_owned(), "-1e300".to_owned()],
                _ => param.options().into_iter().map(str::to_owned).collect(),
            };
            for value in values {
                let mut run = new_run(&game, &agent.with([(&param.name, &value)]).unwrap(), 0);
                (0..2).for_each(|_| _ = run.advance(&Progress::default()));
                let case = (game.name, &agent.name, &param.name, value);
                assert_eq!(run.failure(), None, "{case:?}");
            }
        }
    }
}

/// Few games are won in 60 ticks, so a single player is also judged by what remains to be done.
#[test]
fn mcts_does_better_than_random_in_every_game() {
    for game in Catalog::new().games() {
        let random = game.agent("random").unwrap();
        let total = |agent: &Player| -> i64 {
            let performance = |seed| {
                let mut run = new_run(game, &random, seed);
                run.seat(0, agent.clone());
                play_on(&mut run, 60);
                let summary = run.summary();
                summary.score - i64::from(summary.remaining) * i64::from(game.seats == 1)
            };
            (0..3).map(performance).sum()
        };
        let mcts = game.agent("mcts").unwrap().with([("simulations", "60")]);
        assert!(total(&mcts.unwrap()) > total(&random), "{}", game.name);
    }
}

#[test]
fn a_plug_in_that_panics_loses_its_game_with_a_verdict() {
    let catalog = Catalog::new().with_agent(Script::new(|_| panic!("no idea")));
    let mut run = start(&catalog.game("maze").unwrap(), "sheet", "Script", &[], 0);
    run.play_out(&Progress::default());
    let failure = run.failure().unwrap();
    assert_eq!(failure.verdict, Verdict::Crashed);
    assert_eq!(failure.detail, "the agent panicked: no idea");
}

#[test]
fn an_agent_that_plays_itself_is_named_once() {
    let game = Catalog::new().game("connect-four").unwrap();
    let agent = &game.agents[0];
    let caption = new_run(&game, agent, 0).caption(0);
    assert_eq!(caption, format!("{}, on both sides", agent.caption()));
}
