//! Takes, scripts and films, and playing by hand.

use std::sync::Arc;

use egui::Key;
use egui::accesskit::Role;

use super::driver::{Driver, pacman, run};
use crate::Catalog;
use crate::gui::board::{Camera, CameraCommand};
use crate::gui::dialogs::ExportCommand;
use crate::gui::lessons::{LessonCommand, LessonDraft, Script, ToggleRecording};
use crate::gui::playback::{Opening, PlayerCommand, RunCommand, TransportCommand};
use crate::model::{Cell, Chance, Dice, Direction, Tool};
use crate::run::{Player, Run};
use crate::scene::{self, Framing};
use crate::search::Progress;
use crate::share::export::Options;
use crate::share::lesson::{Cue, Lesson};

fn stop_recording(window: &mut Driver) -> Lesson {
    window.run_steps(4);
    window.command(ToggleRecording);
    window.run_steps(1);
    let saved = window
        .resource::<LessonDraft>()
        .unsaved_lesson()
        .unwrap()
        .to_ron();
    Lesson::parse_unchecked(&saved).unwrap()
}

/// The runs in which the film of `lesson` ends, cut at the tick at which it ends.
fn end_of_film(lesson: &Lesson) -> Vec<Run> {
    let last = lesson.scenes.last().unwrap();
    let slide = last.slide(&Options::default(), &Catalog::new(), &Progress::default());
    let (runs, options) = slide.unwrap();
    let tick = options.ticks.unwrap().start;
    runs.iter().map(|run| run.branch(tick)).collect()
}

fn by_hand(map: &str) -> Driver {
    let setup = Catalog::new()
        .setup("cave")
        .map(map)
        .rule("quota", "0")
        .build()
        .unwrap();
    Driver::new(Opening::of(vec![Run::new(setup, vec![Player::human()])]))
}

fn arrow(direction: Direction) -> PlayerCommand {
    PlayerCommand::Press(scene::Key::Arrow(direction))
}

#[test]
fn a_take_with_a_slider_and_a_rock_is_captioned_and_becomes_a_film() {
    let mut window = Driver::paused(run("cave", "motherlode", "astar", &[]));
    window.click("Record");
    window.play_ticks(3);
    window.set("turn_cost", "5");
    window.run_steps(6);
    window.poke(Tool::Rock.at(Cell::new(23, 8)));
    window.run_steps(6);
    window.press(Key::F);
    window.play_ticks(4);
    window.click("Stop recording");
    window.click("Caption");
    window.type_into(Role::TextInput, "Caption's words", "Off he goes");
    let lesson = window
        .resource::<LessonDraft>()
        .unsaved_lesson()
        .unwrap()
        .clone();
    let [scene] = &lesson.scenes[..] else {
        panic!("{lesson:?}")
    };
    let is_wait = |cue: &&Cue| matches!(cue, Cue::Wait(_) | Cue::Play(_));
    let changes = Vec::from_iter(scene.script.iter().filter(|cue| !is_wait(cue)).cloned());
    let values = [("turn_cost".to_owned(), "5".to_owned())].into();
    let expected = [
        Cue::Caption("Off he goes".to_owned()),
        Cue::Set {
            values,
            side: 0,
            seat: 0,
        },
        Cue::Poke(Tool::Rock.at(Cell::new(23, 8))),
        Cue::Follow,
    ];
    assert_eq!(changes, expected);

    window.click("Film…");
    window.click("720p");
    window.type_into(Role::SpinButton, "Frame rate", "2");
    window.press(Key::Enter);
    let folder = tempfile::tempdir().unwrap();
    window.command(ExportCommand::WriteTo(folder.path().join("take.gif")));
    window.wait_for("Exported");
    let captions = std::fs::read_to_string(folder.path().join("take.vtt")).unwrap();
    assert!(captions.contains("\nOff he goes\n"), "{captions}");
    let gif = std::fs::read(folder.path().join("take.gif")).unwrap();
    assert_eq!(gif[6..10], [1280_u16, 720].map(u16::to_le_bytes).concat());
}

#[test]
fn whatever_the_user_does_the_film_ends_where_the_window_did() {
    for seed in 0..12 {
        let dice = &mut Dice::new(seed);
        let mut window = Driver::paused(run("cave", "motherlode", "astar", &[]));
        window.command(ToggleRecording);
        for _ in 0..14 {
            match dice.below(10) {
                0 if !window.player().is_human() => {
                    window.set("turn_cost", &dice.below(9).to_string())
                }
                1 => window.poke(Tool::Rock.at(Cell::new(2 + dice.below(8) as i32, 2))),
                2 => window.command(TransportCommand::Seek(dice.below(6) as usize)),
                3 => window.command(TransportCommand::ShowSearchStep(dice.below(4))),
                4 => window.command(PlayerCommand::ToggleControl(None)),
                5 => window.command(arrow(Direction::ALL[dice.below(4) as usize])),
                6 if dice.below(3) == 0 => window.command(RunCommand::Compare),
                6 => window.command(RunCommand::Restart),
                _ => window.command(TransportCommand::Play),
            }
            for _ in 0..1 + dice.below(8) {
                window.update_until(|window| window.playback().has_thought());
            }
        }
        window.settle_after(TransportCommand::Pause);
        let lesson = stop_recording(&mut window);
        let tick = window.playback().tick();
        let story = |run: &Run| {
            let run = run.branch(tick);
            (
                run.actions(),
                Vec::from_iter(run.pokes()),
                run.caption(tick),
            )
        };
        let shown = Vec::from_iter(window.playback().runs().iter().map(story));
        let filmed = Vec::from_iter(end_of_film(&lesson).iter().map(story));
        assert_eq!(filmed, shown, "seed {seed}: {}", lesson.to_ron());
    }
}

#[test]
fn a_jump_forward_in_play_is_a_jump_in_the_take() {
    let mut played = run("pacman", "classic", "minimin", &[]);
    played.play_to_end();
    let mut window = Driver::new(Opening::of(vec![played]));
    window.command(ToggleRecording);
    window.update_until(|window| window.playback().tick() > 2);
    window.settle_after(TransportCommand::Seek(200));
    let script = &stop_recording(&mut window).scenes[0].script;
    assert!(
        script.contains(&Cue::Seek(200)) && !script.contains(&Cue::Play(200)),
        "{script:?}"
    );
}

#[test]
fn a_scenes_script_plays_in_the_window_and_leaves_the_users_own_settings() {
    let mut window = pacman();
    let script = r##"[Zoom(2.0), Speed(4.0), Seek(5), Caption("Deeper"), Set(values: {"depth": "3"}),
        Wait(0.1), Play(9), Point(2, 3)]"##;
    let text = format!(
        r##"(version: 2, title: "", scenes: [(title: "Card"),
        (title: "", show: ["#game=pacman"], script: {script})])"##
    );
    let lesson = Arc::new(Lesson::parse_unchecked(&text).unwrap());
    window.settle_after(LessonCommand::ShowScene(lesson.clone(), 0));
    assert!(window.shows("Card") && !window.shows("dots left"));

    let speed = window.playback().speed();
    window.command(LessonCommand::NextScene);
    window.update_until(|window| window.resource::<Script>().has_ended());
    window.settle();
    assert_eq!(window.actions(0), end_of_film(&lesson)[0].actions());
    assert_eq!(window.playback().tick(), 9);
    assert!(window.shows("Deeper") && window.shows("Depth 3"));
    assert_eq!(
        window.resource::<Camera>().framing(),
        Framing::Following(2.0)
    );

    window.settle_after(LessonCommand::Close);
    assert_eq!(window.playback().speed(), speed);
    let name = "minimin".to_owned();
    window.settle_after(PlayerCommand::PickAgent { seat: 0, name });
    assert!(window.shows("Depth 10"));
}

#[test]
fn a_script_jumps_to_a_tick_that_takes_long_to_reach_and_gives_way_to_the_user() {
    let mut window = pacman();
    let scene = r##"(title: "", show: ["#game=pacman&set=depth=16"], script: [Seek(9999), Caption("Over"), Wait(60), Seek(0)])"##;
    let lesson = Lesson::parse_unchecked(&format!(r#"(version: 2, title: "", scenes: [{scene}])"#));
    window.command(LessonCommand::ShowScene(Arc::new(lesson.unwrap()), 0));
    window.update_until(|window| window.resource::<Script>().caption == "Over");
    assert!(window.playback().is_at_end() && !window.resource::<Script>().has_ended());
    window.command(TransportCommand::StepBack);
    assert!(window.resource::<Script>().has_ended());
}

#[test]
fn in_a_maze_a_held_key_does_not_run_ahead_and_a_press_into_a_wall_blocks_nothing() {
    let setup = Catalog::new()
        .setup("maze")
        .map("S.....\n.....G")
        .build()
        .unwrap();
    let mut window = Driver::paused(Run::new(setup, vec![Player::human()]));
    for direction in [Direction::Right, Direction::Up, Direction::Down] {
        window.command(arrow(direction));
    }
    window.settle();
    for _ in 0..5 {
        window.command(PlayerCommand::Repeat(scene::Key::Arrow(Direction::Right)));
    }
    window.settle();
    window.settle_after(PlayerCommand::Turn(scene::Key::Arrow(Direction::Up)));
    assert_eq!(window.actions(0), "RDRU");
}

#[test]
fn the_camera_follows_until_the_board_is_fitted_again() {
    let mut window = pacman();
    window.click("Follow");
    assert_eq!(window.resource::<Camera>().framing(), Framing::CloseUp);
    window.run_steps(30);
    window.click("Fit");
    assert_eq!(window.resource::<Camera>().framing(), Framing::WHOLE);
    window.command(CameraCommand::Frame(Framing::CloseUp));
    window.settle_after(RunCommand::Restart);
    assert_eq!(window.resource::<Camera>().framing(), Framing::CloseUp);
}

#[test]
fn a_game_by_hand_waits_for_the_first_key_and_loses_no_tap() {
    let mut window = by_hand("wwwww\nw...w\nw.A.w\nw..ew\nwwwww");
    window.run_steps(20);
    assert!(window.shows("Press an arrow"));
    assert_eq!(window.actions(0), "");
    // All of these come before the first tick.
    window.command(arrow(Direction::Up));
    window.command(arrow(Direction::Left));
    window.command(PlayerCommand::Turn(scene::Key::Arrow(Direction::Down)));
    window.update_until(|window| window.playback().tick() >= 7);
    assert_eq!(&window.actions(0)[..7], "UULLDNN");
}

#[test]
fn a_win_by_hand_offers_the_next_level() {
    let setup = Catalog::new().setup("maze").build().unwrap();
    let second = setup.game.levels[1].name.clone();
    let mut solved = Run::new(setup.clone(), vec![setup.game.agents[0].clone()]);
    solved.play_to_end();
    let mut played = Run::new(setup, vec![Player::human()]);
    solved
        .actions()
        .chars()
        .for_each(|action| played.play(action));
    let mut window = Driver::paused(played);
    assert!(!window.shows("Next level"));
    window.settle_after(TransportCommand::Seek(usize::MAX));
    window.click("Next level");
    assert_eq!(window.playback().setup().level.name, second);
    assert!(window.player().is_human());
}
