use std::sync::Arc;

use egui::Key;
use egui_kittest::kittest::Queryable;

use super::driver::{Driver, pacman, run};
use crate::Catalog;
use crate::gui::app::{Preferences, Screen, ScreenCommand};
use crate::gui::editor::EditorCommand;
use crate::gui::files::{FileCommand, Purpose};
use crate::gui::lessons::{DraftCommand, LessonCommand, LessonDraft, Lessons};
use crate::gui::playback::{Opening, TransportCommand};
use crate::model::{Cell, Outcome, Tool};
use crate::run::Run;
use crate::search::views::Topic;
use crate::share::lesson::Lesson;

fn place(window: &Driver) -> String {
    window.resource::<Lessons>().place().unwrap()
}

#[test]
fn a_lesson_is_made_reordered_saved_and_presented_by_page_down_alone() {
    let mut window = pacman();
    window.play_ticks(4);
    window.command(DraftCommand::AddScene);
    window.command(Opening::of(vec![run("maze", "sheet", "search", &[])]));
    window.command(TransportCommand::Pause);
    window.poke(Tool::Wall.at(Cell::new(2, 2)));
    window.settle_after(TransportCommand::ShowSearchStep(5));
    window.command(DraftCommand::AddScene);
    window.run_steps(3);

    window.get_all_by_label("Up").last().unwrap().click();
    window.run_steps(3);
    window.command(EditorCommand::AskToQuit);
    window.wait_for("Your lesson has changes");
    window.click("Cancel");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lesson.ron");
    window.command(FileCommand::Use(path.clone(), Purpose::SaveLesson));
    let mut hall = pacman();
    hall.command(FileCommand::Use(path, Purpose::Open));
    hall.settle_after(ScreenCommand::Present);
    assert!(hall.shows("Maze, sheet") && hall.resource::<Screen>().is_presenting());
    assert_eq!(
        (
            hall.playback().search_step(),
            hall.playback().runs()[0].pokes().count()
        ),
        (Some(5), 1)
    );
    hall.press(Key::PageDown);
    hall.settle();
    assert_eq!(
        (hall.playback().setup().game.name, hall.playback().tick()),
        ("pacman", 4)
    );
    hall.press(Key::PageDown);
    assert_eq!(place(&hall), "2 / 2");
    hall.press(Key::PageUp);
    assert_eq!(place(&hall), "1 / 2");

    window.command(EditorCommand::AskToQuit);
    assert!(window.has_quit());
}

#[test]
fn one_key_restores_a_scene_that_the_class_has_played_with() {
    let mut window = pacman();
    window.settle_after(LessonCommand::ShowScene(
        Arc::new(Lesson::named("a-star").unwrap()),
        0,
    ));
    window.set("algorithm", "dfs");
    window.play_ticks(3);
    window.press(Key::Backspace);
    window.settle();
    assert_eq!(window.player().settings.choice("algorithm"), "astar");
    assert_eq!(
        (window.playback().tick(), window.playback().search_step()),
        (0, Some(8))
    );
}

#[test]
fn every_bundled_scene_comes_to_rest_where_its_slide_is() {
    let mut window = pacman();
    window.command(TransportCommand::SetSpeed(6));
    for (_, lesson) in Lesson::bundled() {
        let lesson = Arc::new(lesson);
        for (index, scene) in lesson.scenes.iter().enumerate() {
            if !scene.script.is_empty() {
                // It takes as long as its film. Scripts have tests of their own.
                continue;
            }
            window.settle_after(LessonCommand::ShowScene(lesson.clone(), index));
            let first = scene
                .destination(&Catalog::new())
                .unwrap()
                .tick
                .unwrap_or(0);
            let rest = (window.playback().tick(), window.playback().is_playing());
            let title = &scene.title;
            assert_eq!(rest, (scene.play_to.unwrap_or(first), false), "{title}");
            assert!(window.shows(title), "{title}");
            if scene.text.contains("clear the maze") || scene.text.contains("is out in") {
                let is_won = |run: &Run| run.latest().outcome() == Some(Outcome::Win);
                assert!(window.playback().runs().iter().all(is_won), "{title}");
            }
            let has_question = window.shows("As pictures…");
            assert_eq!(has_question, scene.practice.is_some(), "{title}");
        }
    }
}

#[test]
fn a_scene_keeps_its_question_and_that_the_overlays_were_off() {
    let mut window = Driver::paused(run("maze", "sheet", "search", &[]));
    window.click("Next node");
    window.wait_for("Which node");
    let asked_at = window.playback().search_step();
    window.click("A: (0, 2) ←, g = 1, h = 8");
    window.press(Key::O);
    window.command(DraftCommand::AddScene);
    let lesson = window.resource::<LessonDraft>().lesson().clone();

    let mut hall = pacman();
    hall.settle_after(LessonCommand::ShowScene(Arc::new(lesson.clone()), 0));
    hall.wait_for("Which node");
    assert_eq!(hall.playback().search_step(), asked_at);
    assert!(!hall.resource::<Preferences>().shows_any());

    // It has the title that every new lesson has.
    hall.command(DraftCommand::Show);
    hall.run_steps(3);
    hall.click("Copy the open lesson's scenes");
    assert_eq!(*hall.resource::<LessonDraft>().lesson(), lesson);
}

#[test]
fn page_down_works_in_the_answer_field() {
    let mut lesson = Lesson::default();
    lesson.scenes = vec![Lesson::generated_problem(Topic::Cuts); 2];
    let mut window = pacman();
    window.settle_after(LessonCommand::ShowScene(Arc::new(lesson), 0));
    window.wait_for("Your answer");
    window.type_into(egui::accesskit::Role::TextInput, "Your answer", "none");
    window.press(Key::PageDown);
    assert_eq!(place(&window), "2 / 2");
}
