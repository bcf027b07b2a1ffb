use egui::accesskit::Role;
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::driver::{Driver, run};
use crate::gui::editor::EditorCommand;
use crate::gui::files::{FileCommand, Purpose};
use crate::gui::playback::TransportCommand;
use crate::model::{Cell, Level, Tool};

fn editor() -> Driver {
    let mut window = Driver::paused(run("cave", "first-dig", "astar", &[]));
    window.click("Editor");
    window
}

fn saved_map(window: &mut Driver) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.txt");
    let purpose = Purpose::SaveLevel {
        name: String::new(),
        extension: "txt",
    };
    window.command(FileCommand::Use(path.clone(), purpose));
    window.run_steps(3);
    std::fs::read_to_string(path).unwrap().trim_end().to_owned()
}

#[test]
fn a_drawing_is_undone_saved_and_not_lost_without_a_question() {
    let mut window = editor();
    let original = window.playback().setup().level.rows().join("\n");
    window.click("Crab");
    window.click("Drawing");
    window.key_press_modifiers(Modifiers::COMMAND, Key::Q);
    window.run_steps(3);
    window.click("Cancel");
    window.command(EditorCommand::AskToQuit);
    assert!(!window.has_quit());
    window.run_steps(3);
    window.press(Key::Escape);

    window.click("Undo");
    assert_eq!(saved_map(&mut window), original);
    window.click("Redo");
    let crabs = |map: &str| map.matches('c').count();
    assert_eq!(crabs(&saved_map(&mut window)), crabs(&original) + 1);
    window.command(EditorCommand::AskToQuit);
    assert!(window.has_quit());
}

#[test]
fn clear_can_be_undone_and_new_starts_another_level() {
    let mut window = editor();
    let original = saved_map(&mut window);
    window.click("Clear");
    let cleared = saved_map(&mut window);
    assert_eq!(cleared.len(), original.len());
    assert!(
        cleared.chars().all(|letter| "w-\n".contains(letter)),
        "{cleared}"
    );
    window.click("Undo");
    assert_eq!(saved_map(&mut window), original);
    window.click("New");
    assert_eq!(saved_map(&mut window), cleared);
}

#[test]
fn its_messages_speak_of_what_is_on_screen() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = editor();
    for (map, said) in [
        ("Axe", "lower the rule `quota` to 1"),
        (
            "xe",
            "Not ready: the cave has no avatar; paint Avatar where",
        ),
        ("AAe", "At the cross: this is a second avatar"),
    ] {
        window.drop_file(&folder.path().join("map.txt"), map);
        window.click("Open it");
        assert!(window.shows(said), "{said}");
        assert!(!window.shows("`--") && !window.shows("line 1"));
    }
}

#[test]
fn it_keeps_the_settings_above_a_map_and_the_walls_drawn_in_play() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = editor();
    window.drop_file(&folder.path().join("generated.txt"), "moves=8\nS..\n..G");
    window.click("Open it");
    window.get_by_label("▶ Play it").click_accesskit();
    window.run_steps(3);
    window.command(TransportCommand::Pause);
    window.settle_after(TransportCommand::Seek(0));
    let setup = window.playback().setup().clone();
    assert_eq!(
        (setup.game.name, setup.rules.choice("moves")),
        ("maze", "8")
    );
    assert_eq!(setup.reseeded(5).unwrap().level.map, "S..\n..G");

    window.poke(Tool::Wall.at(Cell::new(0, 1)));
    window.settle();
    window.click("Editor");
    assert_eq!(saved_map(&mut window), "S..\n#.G");
    window.type_into(Role::TextInput, "Goal", "1,0");
    window.press(Key::Enter);
    saved_map(&mut window);
    window.command(EditorCommand::AskToQuit);
    assert!(!window.has_quit(), "a text file holds no rules");
}

#[test]
fn a_layout_with_pacais_letter_for_pac_man_can_be_drawn_on() {
    let mut window = Driver::paused(run("berkeley", "generated", "planner", &[]));
    let game = window.playback().setup().game.clone();
    let level = Level::new("mine", "%%%%%%\n%.0.1%\n%%%%%%");
    window.command(EditorCommand::Edit(game, level));
    window.run_steps(3);
    assert_eq!(saved_map(&mut window), "%%%%%%\n%.P.G%\n%%%%%%");
}
