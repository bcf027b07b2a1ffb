use super::*;
use crate::Catalog;
use crate::model::Direction;
use crate::run::testing::{play, start};

impl Session {
    /// A paused session on a game's level, with its first decision made.
    pub fn paused(game: &str, level: &str, agent: &str, settings: &[(&str, &str)]) -> Self {
        let mut session = Self::new(vec![start(
            &Catalog::new().game(game).unwrap(),
            level,
            agent,
            settings,
            0,
        )]);
        session.pause();
        session.settle();
        session
    }

    /// Lets time pass until nothing more happens without the user.
    pub fn settle(&mut self) {
        self.update(0.05);
        while self.is_busy() {
            self.update(0.05);
            std::thread::yield_now();
        }
    }

    pub fn step(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.replays_searches = false;
            self.step_forward();
            self.settle();
        }
    }

    pub fn actions(&self, lane: usize) -> String {
        self.lanes[lane].run.summary().actions
    }

    fn set(&mut self, lane: usize, name: &str, value: &str) {
        self.seat(
            lane,
            0,
            self.lanes[lane].players()[0].with([(name, value)]).unwrap(),
        );
    }
}

fn pacman() -> Session {
    Session::paused("pacman", "classic", "minimin", &[])
}

#[test]
fn every_speed_plays_the_headless_game() {
    let headless = play(
        &Catalog::new().game("pacman").unwrap(),
        "classic",
        "minimin",
        &[],
        0,
    );
    for (speed, _) in &SPEEDS[3..] {
        let mut session = pacman();
        session.speed = *speed;
        session.resume();
        session.settle();
        assert_eq!(
            (session.tick(), session.lanes[0].run.to_ron()),
            (358, headless.to_ron()),
            "at {speed}"
        );
    }
}

#[test]
fn a_change_in_the_past_branches_and_the_old_branch_can_be_picked_again() {
    let mut session = pacman();
    session.step(60);
    let straight = session.actions(0);
    session.seek(20);
    session.settle();
    assert_eq!(
        session
            .decision(&session.lanes[0])
            .map(|decision| decision.tick),
        Some(20)
    );
    assert!(
        !session
            .trace(&session.lanes[0])
            .unwrap()
            .overlays
            .is_empty()
    );

    session.set(0, "depth", "2");
    assert_eq!(session.length(), 20);
    session.step(40);
    assert!(session.actions(0) != straight && session.actions(0).starts_with(&straight[..20]));

    session.unshelve(0);
    assert_eq!(
        (session.actions(0), session.tick(), session.shelved().len()),
        (straight, 20, 1)
    );
}

#[test]
fn restarting_shelves_the_run_and_a_repeat_is_shelved_once() {
    let mut session = pacman();
    for _ in 0..3 {
        session.step(5);
        session.restart();
    }
    assert_eq!((session.length(), session.shelved().len()), (0, 1));
}

#[test]
fn two_lanes_play_in_lockstep_and_their_first_difference_is_found() {
    let mut session = Session::paused("pacman", "classic", "minimin", &[("heuristic", "h1")]);
    session.compare();
    session.set(1, "depth", "6");
    session.speed = 16.0;
    session.resume();
    session.settle();
    let (a, b) = (session.actions(0), session.actions(1));
    assert_eq!((a.len(), b.len(), session.tick()), (564, 76, 564));
    assert_eq!(
        session.first_difference(),
        a.chars().zip(b.chars()).position(|(a, b)| a != b)
    );
}

#[test]
fn a_person_takes_the_controls_and_hands_them_back() {
    let mut session = Session::paused("pacman", "classic", "minimin", &[("depth", "7")]);
    session.step(2);
    session.toggle_control(0, 0);
    assert!(session.press(Key::Arrow(Direction::Left)));
    session.step(2);
    assert_eq!(&session.actions(0)[2..], "LL");
    session.toggle_control(0, 0);
    session.step(1);
    assert_eq!(session.lanes[0].players()[0].settings.integer("depth"), 7);
    assert!(session.lanes[0].run.states_before(5) > session.lanes[0].run.states_before(4));
    assert!(!session.press(Key::Arrow(Direction::Left)));
}

#[test]
fn a_deep_search_holds_up_no_frame_and_any_change_cancels_it() {
    let mut session = Session::paused(
        "pacman",
        "plaza",
        "minimin",
        &[("budget", "2000000000"), ("depth", "2")],
    );
    session.set(0, "depth", "64");
    while session.thinking().is_none_or(|(_, states)| states < 10_000) {
        session.update(0.01);
    }
    let deep = session.thinking.as_ref().unwrap().progress().clone();
    session.set(0, "depth", "3");
    assert!(deep.is_cancelled());
    session.step(1);
    assert!(session.lanes[0].run.states_before(1) < 1000);
}

#[test]
fn the_opening_demo_starts_again_when_it_ends() {
    let mut session = crate::gui::demos::opening(&Catalog::new());
    session.speed = 16.0;
    while session.shelved().len() == 0 {
        session.update(0.05);
    }
    assert!(session.is_playing() && session.lesson.is_some() && session.tick() == 0);
    assert!(session.shelved().next().unwrap().ends_with("win at 358"));
}
