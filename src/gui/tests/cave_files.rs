//! A `.bd` file in the window: choosing its caves and replays, exporting, and editing.

use std::path::Path;

use egui::Key;
use egui::accesskit::Role;
use egui_kittest::kittest::{NodeT, Queryable};

use super::driver::{Driver, pacman};
use crate::gui::dialogs::ExportCommand;
use crate::gui::editor::{Editor, EditorCommand};
use crate::gui::files::{FileCommand, Purpose};
use crate::gui::playback::TransportCommand;

const CAVES: &str = "[BDCFF]\nVersion=0.5\n[game]\nSize=7 5\nAuthor=A. Miner\n\
    [cave]\nName=Sour\n[objects]\nPoint=1 1 ACID\n[/objects]\n[/cave]\n\
    [cave]\nName=Plain\nCaveTime=50 40 30 20 10\n[objects]\nPoint=1 1 GUY\n[/objects]\n\
    [replay]\nLevel=2\nMovements=r2 d\n[/replay]\n[/cave]\n\
    [cave]\nName=Ticking\n[objects]\nPoint=1 1 BOMB\n[/objects]\n[/cave]\n\
    [cave]\nName=Last\n[objects]\nPoint=1 1 INBOX\n[/objects]\n[/cave]\n[/game]\n[/BDCFF]\n";

fn with_caves(folder: &Path) -> Driver {
    let mut window = pacman();
    window.drop_file(&folder.join("caves.bd"), CAVES);
    window.command(TransportCommand::Pause);
    window.run_steps(3);
    window
}

fn chosen(window: &mut Driver) -> [i64; 2] {
    let setup = window.playback().setup().clone();
    ["cave", "difficulty"].map(|rule| setup.rules.integer(rule))
}

fn open_list(window: &mut Driver, label: &str) {
    window.get_by_role_and_label(Role::ComboBox, label).click();
    window.run_steps(3);
}

#[test]
fn a_file_opens_at_a_playable_cave_and_lists_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = with_caves(folder.path());
    assert_eq!(chosen(&mut window), [2, 1]);
    window.click("3");
    window.press(Key::N);
    assert_eq!(chosen(&mut window), [4, 3]);

    open_list(&mut window, "Cave");
    assert!(
        window
            .get_by_label("3. Ticking")
            .accesskit_node()
            .is_disabled()
    );
    window.get_by_label("3. Ticking").hover();
    window.wait_for("BOMB");
    window.click("2. Plain");
    assert_eq!(chosen(&mut window), [2, 3]);
}

#[test]
fn a_replay_opens_as_a_run_and_exports_but_not_over_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = with_caves(folder.path());
    open_list(&mut window, "Replays");
    window.get_by_label_contains("2. Plain: ").click();
    window.run_steps(3);
    assert_eq!(chosen(&mut window), [2, 2]);
    assert!(window.actions(0).starts_with("RRD"));

    window.command(ExportCommand::Open);
    window.wait_for("Export as a .bd replay");
    let [source, exported] = ["caves.bd", "replay.bd"].map(|name| folder.path().join(name));
    for path in [&source, &exported] {
        window.command(FileCommand::Use(path.clone(), Purpose::ExportReplay("bd")));
    }
    assert_eq!(std::fs::read_to_string(source).unwrap(), CAVES);
    assert!(
        std::fs::read_to_string(exported)
            .unwrap()
            .contains("Movements=r2 d")
    );

    window.press(Key::N);
    assert!(
        window.player().agent.is_some(),
        "an agent plays the next cave"
    );
}

#[test]
fn the_cave_on_show_is_painted_played_and_saved_but_not_over_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = with_caves(folder.path());
    window.click("3");
    window.click("Editor");
    window.click("Amoeba");
    window.click("Drawing");
    let [source, own] = ["caves.bd", "own.bd"].map(|name| folder.path().join(name));
    window.command(EditorCommand::SaveAs(source.clone()));
    window.wait_for("holds 4 levels");
    assert_eq!(std::fs::read_to_string(source).unwrap(), CAVES);
    assert!(window.resource::<Editor>().has_unsaved_work());

    window.command(EditorCommand::SaveAs(own.clone()));
    assert!(!window.resource::<Editor>().has_unsaved_work());
    let saved = std::fs::read_to_string(own).unwrap();
    for kept in [
        "Author=A. Miner",
        "Name=Plain",
        "CaveTime=50 40 30 20 10",
        "Point=3 2 AMOEBA",
    ] {
        assert!(saved.contains(kept), "{kept} in {saved}");
    }
    window.get_by_label("▶ Play it").click_accesskit();
    window.run_steps(3);
    assert_eq!(chosen(&mut window), [1, 3]);
    assert_eq!(window.playback().setup().level.map, saved);
}
