//! A fixture for the agents' tests, and what both agents must do.

use std::path::PathBuf;

use crate::agent::{Agent, Report, Trace, Turn, decide};
use crate::games::cave::state::PILE;
use crate::games::cave::tests::{after, cave};
use crate::games::cave::{Cave, State, kind};
use crate::model::{Dice, Game, Outcome, Rules};
use crate::params::Settings;
use crate::run::testing;
use crate::search::Progress;

/// An agent in a cave, watched.
pub(super) struct Fixture<A> {
    pub agent: A,
    pub cave: Cave,
    pub state: State,
    pub settings: Settings,
    pub dice: Dice,
}

impl<A: Agent<Cave> + Default> Fixture<A> {
    /// The cave after the actions `played`, during which monsters only drew up.
    pub fn new(rows: &str, quota: u32, played: &str, settings: &[(&str, &str)]) -> Self {
        let agent = A::default();
        let cave = cave(rows, quota);
        let settings = Settings::new(agent.params())
            .with(settings.iter().copied())
            .unwrap();
        Self {
            agent,
            state: after(&cave, played, "U"),
            cave,
            settings,
            dice: Cave::game_dice(0),
        }
    }

    /// Lets the agent play one tick.
    pub fn tick(&mut self) -> (char, Report) {
        let (dice, progress) = (Dice::new(0), Progress::default());
        let mut turn = Turn::new(&self.cave, &self.state, &self.settings, dice, progress);
        turn.report.trace = Some(Trace::default());
        let action = self.agent.decide(&mut turn);
        let report = turn.report;
        self.cave.step(&mut self.state, action, &mut self.dice);
        (Cave::letter(action), report)
    }

    /// Lets the agent play until the game ends or `ticks` have passed.
    pub fn play(&mut self, ticks: usize) -> (String, Vec<Report>) {
        let mut played = (String::new(), Vec::new());
        while played.1.len() < ticks && self.outcome().is_none() {
            played.extend([self.tick()]);
        }
        played
    }

    pub fn outcome_within(&mut self, ticks: usize) -> Option<Outcome> {
        self.play(ticks);
        self.outcome()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.cave.outcome(&self.state)
    }
}

/// The number of games won on `levels`, with each seed below `seeds`, and their mean ticks.
pub(super) fn record(agent: &str, levels: &[PathBuf], seeds: i64) -> (usize, f64) {
    let game = kind();
    let games = levels
        .iter()
        .flat_map(|level| (0..seeds).map(move |seed| (level.to_str().unwrap(), seed)));
    let summaries =
        games.map(|(level, seed)| testing::play(&game, level, agent, &[], seed).summary());
    let ticks: Vec<usize> = summaries
        .filter(|summary| summary.outcome == "win")
        .map(|summary| summary.ticks)
        .collect();
    let mean = ticks.iter().sum::<usize>() as f64 / ticks.len() as f64;
    (ticks.len(), mean)
}

#[test]
fn both_agents_win_every_bundled_cave_and_generated_ones() {
    let names = kind().levels.into_iter().map(|level| level.name.into());
    let bundled: Vec<PathBuf> = names.collect();
    for agent in ["astar", "planner"] {
        assert_eq!(record(agent, &bundled, 1).0, bundled.len(), "{agent}");
        assert_eq!(record(agent, &["generated".into()], 8).0, 8, "{agent}");
    }
}

#[test]
fn both_agents_give_every_action_a_value_or_a_label() {
    for agent in ["astar", "planner"] {
        let mut run = testing::play(&kind(), "crab-alley", agent, &[], 0);
        for tick in (0..run.len()).step_by(9) {
            let decision = run.decide(tick, true, &Progress::default()).unwrap();
            let values = decision.answer.unwrap().report.trace.unwrap().values;
            let actions = String::from_iter(values.iter().map(|value| value.action));
            assert_eq!(actions, "UDLRPN");
            for value in values {
                assert!(value.value.is_some() || value.label.is_some());
            }
        }
    }
}

#[test]
fn both_agents_play_on_with_the_least_budget() {
    for agent in ["astar", "planner"] {
        let mut run = testing::start(&kind(), "first-dig", agent, &[("budget", "1")], 0);
        testing::play_on(&mut run, 30);
        let has_moved = run.summary().actions.contains(['U', 'D', 'L', 'R']);
        assert!(has_moved, "{agent}");
    }
}

#[test]
fn astar_searches_once_for_a_far_goal_and_again_when_it_is_near() {
    let rows = format!("A{}e", ".".repeat(150));
    let mut fixture = Fixture::<super::AStar>::new(&rows, 0, "", &[]);
    let (_, reports) = fixture.play(200);
    let has_searched = |report: &Report| report.trace.as_ref().unwrap().search.is_some();
    assert_eq!(
        reports[..30]
            .iter()
            .filter(|report| has_searched(report))
            .count(),
        1
    );
    assert!(reports[40..].iter().all(has_searched));
    assert_eq!(fixture.outcome(), Some(Outcome::Win));
}

#[test]
fn a_plan_outlasts_butterflies_that_turn_into_gems_far_away() {
    let dens = format!("{} {}", "bcw".repeat(32), "w".repeat(96));
    let dirt = format!("{} ", ".".repeat(96)).repeat(90);
    let rows = format!(
        "{:.<96} {dirt} {} {dens}",
        "Ax..............e",
        "w".repeat(96)
    );
    let mut fixture = Fixture::<super::Planner>::new(&rows, 1, "", &[]);
    fixture.tick();
    let mut gems = Vec::new();
    for _ in 0..10 {
        // A search would charge more than this for measuring distances.
        let made = decide(&mut fixture.agent, &fixture.cave, &fixture.state, &[]).unwrap();
        assert!(made.states < 1000, "{}", made.states);
        (fixture.cave).step(&mut fixture.state, made.action, &mut fixture.dice);
        gems.push(fixture.state.spots_with(PILE).count());
    }
    assert!(gems[0] < gems[8]);
}
