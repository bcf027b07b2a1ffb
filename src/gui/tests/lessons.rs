use std::sync::Arc;

use egui::Key;
use egui_kittest::kittest::Queryable;

use super::driver::{Driver, pacman, run};
use crate::Catalog;
use crate::gui::app::{Screen, ScreenCommand};
use crate::gui::editor::EditorCommand;
use crate::gui::files::{FileCommand, Purpose};
use crate::gui::lessons::{DraftCommand, LessonCommand, Lessons};
use crate::gui::playback::{Opening, RunCommand, TransportCommand};
use crate::model::{Cell, Tool};
use crate::share::lesson::Lesson;

fn place(driver: &Driver) -> String {
    driver.resource::<Lessons>().place().unwrap()
}

#[test]
fn a_lesson_is_made_reordered_saved_and_presented_by_page_down_alone() {
    let mut driver = pacman();
    driver.play_ticks(4);
    driver.command(DraftCommand::AddScene);
    driver.command(Opening::of(vec![run("maze", "sheet", "search", &[])]));
    driver.command(TransportCommand::Pause);
    driver.command(RunCommand::Poke {
        side: 0,
        poke: Tool::Wall.at(Cell::new(2, 2)),
        is_dragged: false,
    });
    driver.command(TransportCommand::ShowSearchStep(5));
    driver.settle();
    driver.command(DraftCommand::AddScene);
    driver.run_steps(3);

    driver.get_all_by_label("Up").last().unwrap().click();
    driver.run_steps(3);
    driver.command(EditorCommand::AskToQuit);
    driver.wait_for("Your lesson has changes");
    driver.click("Cancel");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lesson.ron");
    driver.command(FileCommand::Use(path.clone(), Purpose::SaveLesson));
    let mut hall = pacman();
    hall.command(FileCommand::Use(path, Purpose::Open));
    hall.command(ScreenCommand::Present);
    hall.settle();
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

    driver.command(EditorCommand::AskToQuit);
    assert!(driver.has_quit());
}

#[test]
fn one_key_restores_a_scene_that_the_class_has_played_with() {
    let mut driver = pacman();
    driver.command(LessonCommand::ShowScene(
        Arc::new(Lesson::named("a-star").unwrap()),
        0,
    ));
    driver.settle();
    driver.set("algorithm", "dfs");
    driver.play_ticks(3);
    driver.press(Key::Backspace);
    driver.settle();
    assert_eq!(driver.player().settings.choice("algorithm"), "astar");
    assert_eq!(
        (driver.playback().tick(), driver.playback().search_step()),
        (0, Some(8))
    );
}

#[test]
fn every_bundled_scene_comes_to_rest_where_its_slide_is() {
    let mut driver = pacman();
    driver.command(TransportCommand::SetSpeed(6));
    for (_, lesson) in Lesson::bundled() {
        let lesson = Arc::new(lesson);
        for (index, scene) in lesson.scenes.iter().enumerate() {
            driver.command(LessonCommand::ShowScene(lesson.clone(), index));
            driver.settle();
            let first = scene
                .destination(&Catalog::new())
                .unwrap()
                .tick
                .unwrap_or(0);
            let rest = (driver.playback().tick(), driver.playback().is_playing());
            let title = &scene.title;
            assert_eq!(rest, (scene.play_to.unwrap_or(first), false), "{title}");
            assert!(driver.shows(title), "{title}");
            let has_question = driver.shows("As pictures…");
            assert_eq!(has_question, scene.practice.is_some(), "{title}");
        }
    }
}
