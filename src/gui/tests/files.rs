use egui::{Key, Modifiers};

use super::driver::{Driver, pacman};
use crate::gui::app::{PreferenceCommand, Preferences};
use crate::gui::editor::EditorCommand;
use crate::gui::files::{FileChooser, FileCommand, Purpose};
use crate::model::files::names_in;
use crate::scene::Theme;
use crate::share::export::Format;

#[test]
fn a_dropped_map_opens_after_its_preview_and_a_bad_one_leaves_the_game_alone() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = pacman();
    window.play_ticks(3);
    window.drop_file(&folder.path().join("bad.txt"), "#####\n#P?.#\n#####");
    assert_eq!(window.playback().setup().level.name, "classic");
    assert_eq!(window.playback().tick(), 3);
    assert!(window.shows("line 2, column 3"));

    let good = "\u{feff}#####\r\n#P..#\r\n#####\r\n";
    window.drop_file(&folder.path().join("good.txt"), good);
    window.click("Open it");
    assert_eq!(window.playback().setup().level.name, "good");
    assert_eq!(window.playback().tick(), 0);
    assert!(!window.shows("line 2, column 3"));
}

fn save_run_as(window: &mut Driver, name: &str) {
    window.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.run_steps(5);
    window.replace_text(name);
    window.press(Key::Enter);
    window.run_steps(3);
}

#[test]
fn a_bare_name_gets_its_ending_and_replaces_no_file_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = pacman();
    window
        .state_mut()
        .insert_resource(FileChooser::in_folder(folder.path()));
    for name in ["mine", "weight-0.5", "kept.txt"] {
        save_run_as(&mut window, name);
    }
    assert_eq!(
        names_in(folder.path()),
        ["kept.txt", "mine.ron", "weight-0.5.ron"]
    );

    let read = || std::fs::read_to_string(folder.path().join("mine.ron")).unwrap();
    let before = read();
    window.play_ticks(1);
    save_run_as(&mut window, "mine");
    assert!(window.resource::<FileChooser>().is_open());
    assert_eq!(read(), before);
}

#[test]
fn an_export_is_written_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("still.svg");
    let mut window = pacman();
    window.play_ticks(3);
    window.click("Export…");
    window.command(FileCommand::Use(
        path.clone(),
        Purpose::Export("run", Format::Svg),
    ));
    window.wait_for("Exported");
    assert!(std::fs::read_to_string(path).unwrap().contains("Tick 3"));
}

#[test]
fn settings_are_kept_but_a_newer_mazeminds_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.ron");
    let opened = || {
        let mut window = pacman();
        window.command(PreferenceCommand::Load(path.clone()));
        window.run_steps(3);
        window
    };
    let mut window = opened();
    window.command(PreferenceCommand::ToggleTheme);
    window.command(EditorCommand::AskToQuit);
    assert_eq!(opened().resource::<Preferences>().theme, Theme::Light);

    let newer = "Preferences(version: 2, theme: Sepia)";
    std::fs::write(&path, newer).unwrap();
    let mut window = opened();
    assert!(window.shows("from a newer Mazemind"));
    window.press(Key::L);
    assert_eq!(names_in(folder.path()), ["settings.ron"]);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), newer);
}
