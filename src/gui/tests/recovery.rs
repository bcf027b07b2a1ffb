use std::collections::BTreeSet;
use std::path::Path;

use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use super::driver::{Driver, pacman, run};
use crate::Catalog;
use crate::gui::app::{Backups, Quit, recovery};
use crate::gui::editor::{Editor, EditorCommand};
use crate::gui::files::{FileCommand, Purpose};
use crate::gui::lessons::{DraftCommand, LessonDraft};
use crate::gui::undo::UndoCommand;
use crate::model::files::names_in;
use crate::model::{Cell, Level, Tool};

/// A window whose settings are in `folder`.
fn window(folder: &Path) -> Driver {
    with_backups(pacman(), folder)
}

fn with_backups(mut window: Driver, folder: &Path) -> Driver {
    let backups = Backups::beside(Some(folder.join("settings.ron")));
    recovery::plugin(window.state_mut().insert_resource(backups));
    window.run_steps(3);
    window
}

fn fail(window: &mut Driver) -> Option<String> {
    window.run_steps(2);
    window.resource::<Backups>().leave_copies().unwrap()
}

fn drawing(window: &Driver) -> Option<String> {
    let (_, level) = window.resource::<Editor>().unsaved_level()?;
    Some(level.map)
}

fn draw(window: &mut Driver) {
    window.click("Editor");
    window.click("Clear");
}

#[test]
fn unsaved_work_is_back_after_a_failure_until_it_is_saved_or_discarded() {
    let folder = tempfile::tempdir().unwrap();
    let count_files = || names_in(folder.path()).len();
    let mut first = window(folder.path());
    assert_eq!(fail(&mut first), None);
    draw(&mut first);
    first.command(DraftCommand::AddScene);
    assert!(fail(&mut first).unwrap().contains("drawing and lesson"));

    // A window that is killed before anything is saved loses nothing.
    drop(window(folder.path()));
    let mut next = window(folder.path());
    assert!(next.shows("lesson was recovered. Your unsaved drawing is in the Editor."));
    next.command(UndoCommand::Undo);
    assert!(drawing(&next).is_some());
    assert_eq!(drawing(&next), drawing(&first));
    let lesson = |window: &Driver| window.resource::<LessonDraft>().unsaved_lesson().cloned();
    assert!(lesson(&next).is_some());
    assert_eq!(lesson(&next), lesson(&first));

    next.command(DraftCommand::AddScene);
    fail(&mut next);
    assert_eq!(count_files(), 2);
    let elsewhere = tempfile::tempdir().unwrap();
    let path = elsewhere.path().join("lesson.ron");
    next.command(FileCommand::Use(path, Purpose::SaveLesson));
    next.run_steps(2);
    assert_eq!(count_files(), 1);
    next.command(EditorCommand::AskToQuit);
    next.run_steps(3);
    // Bevy keeps the message to exit for only two frames.
    next.get_by_label("Discard").click();
    next.step();
    assert_eq!((next.has_quit(), count_files()), (true, 0));
}

#[test]
fn windows_that_fail_together_each_keep_their_work() {
    let folder = tempfile::tempdir().unwrap();
    let mut windows = [window(folder.path()), window(folder.path())];
    let cave = Catalog::new().game("cave").unwrap();
    windows[1].command(EditorCommand::Edit(cave.clone(), cave.levels[0].clone()));
    windows[1].run_steps(3);
    windows[1].click("Clear");
    draw(&mut windows[0]);
    for failed in &mut windows {
        fail(failed);
    }
    let recovered = [window(folder.path()), window(folder.path())];
    let drawings = |windows: &[Driver]| BTreeSet::from_iter(windows.iter().filter_map(drawing));
    assert_eq!(drawings(&recovered).len(), 2);
    assert_eq!(drawings(&recovered), drawings(&windows));
}

#[test]
fn an_unfinished_drawing_keeps_its_blank_edges() {
    let folder = tempfile::tempdir().unwrap();
    let map = "    \n  %.\n    ";
    let text = Level::new("unfinished", map).to_ron("berkeley");
    std::fs::write(folder.path().join("unsaved-drawing-1.ron"), text).unwrap();
    assert_eq!(drawing(&window(folder.path())).unwrap(), map);
}

#[test]
fn a_damaged_copy_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("unsaved-lesson-1.ron"), "Lesson(ti").unwrap();
    assert!(window(folder.path()).shows("could not be recovered"));
    assert!(folder.path().join("unsaved-lesson-1.damaged.ron").exists());
}

#[test]
fn a_killed_windows_drawing_is_recovered_but_not_an_open_windows() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = window(folder.path());
    draw(&mut first);
    assert_eq!(drawing(&window(folder.path())), None);
    let drawn = drawing(&first).unwrap();
    drop(first);
    assert_eq!(drawing(&window(folder.path())), Some(drawn));
}

#[test]
fn a_formula_a_wall_and_a_tree_are_under_runs_after_a_kill() {
    let type_formula = |window: &mut Driver| window.type_formula("7 * dots");
    let draw_wall = |window: &mut Driver| window.poke(Tool::Wall.at(Cell::new(2, 2)));
    let type_tree = |window: &mut Driver| {
        window.type_into(Role::MultilineTextInput, "Leaves", "[[1, 2], [3, 4]]");
        window.press(egui::Key::Enter);
    };
    let cases: [(_, fn(&mut Driver)); 3] = [
        (run("pacman", "classic", "minimin", &[]), type_formula),
        (run("maze", "sheet", "search", &[]), draw_wall),
        (run("tree", "small", "alphabeta", &[]), type_tree),
    ];
    for (start, edit) in cases {
        let folder = tempfile::tempdir().unwrap();
        let file = |window: &mut Driver| window.playback().focused().run().to_ron();
        let mut first = with_backups(Driver::paused(start), folder.path());
        assert!(names_in(folder.path()).is_empty());
        edit(&mut first);
        first.run_steps(2);
        let edited = file(&mut first);
        drop(first);
        for is_announced in [true, false] {
            let mut next = window(folder.path());
            assert_eq!(next.shows("is under Runs"), is_announced);
            let kept = next.history().remove(0);
            next.click("Runs");
            next.click(&kept);
            assert_eq!(file(&mut next), edited);
        }
        window(folder.path()).command(Quit);
        assert!(names_in(folder.path()).is_empty());
    }
}
