use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use super::driver::{Driver, pacman};
use crate::Catalog;
use crate::gui::app::{Screen, Tab};
use crate::gui::files::{FileCommand, Purpose};
use crate::model::Level;
use crate::run::{Run, Setup};

fn sweep_one_seed(window: &mut Driver) {
    window.click("Lab");
    window.type_into(Role::SpinButton, "Seeds", "1");
    window.click("▶ Run");
    window.wait_for("Line 4");
}

fn watch_line(window: &mut Driver, line: &str) {
    window.click(line);
    window.update_until(|window| window.resource::<Screen>().tab() == Tab::Watch);
}

#[test]
fn a_line_of_the_lab_opens_its_game_and_the_lab_writes_its_report() {
    let mut window = pacman();
    sweep_one_seed(&mut window);
    let folder = tempfile::tempdir().unwrap();
    window.command(FileCommand::Use(folder.path().to_owned(), Purpose::Report));
    window.wait_for("Wrote the report");
    let rows = std::fs::read_to_string(folder.path().join("games.csv")).unwrap();
    assert_eq!(rows.lines().count(), 1 + 4);
    watch_line(&mut window, "Line 2");
    assert_eq!(window.player().settings.integer("depth"), 7);
}

#[test]
fn the_lab_sweeps_the_level_and_rules_being_watched() {
    let cave = Catalog::new().game("cave").unwrap();
    let drawn = Level::new(&cave.levels[0].name, "wwwwww\nwAxxew\nwwwwww");
    for level in [drawn, cave.levels[1].clone()] {
        let rules = [("quota".to_owned(), "2".to_owned())];
        let setup = Setup::new(&cave, level, &rules, 0, 77).unwrap();
        let agent = cave.agent("astar").unwrap();
        let mut window = Driver::paused(Run::new(setup.clone(), vec![agent]));
        window.click("Lab");
        window.click("▶ Run");
        window.wait_for("Line 2");
        window.click("Line 1");
        if window.shows("Watch a game") {
            let first = window.get_all_by_label_contains("seed ").next();
            first.unwrap().click();
            window.step();
        }
        window.update_until(|window| window.resource::<Screen>().tab() == Tab::Watch);
        let swept = window.playback().setup().clone();
        assert_eq!(swept.level.rows(), setup.level.rows());
        assert_eq!((&swept.rules, swept.max_ticks), (&setup.rules, 77));
    }
}

#[cfg(unix)]
#[test]
fn a_study_starts_its_programs_only_once_the_user_allows_them() {
    use crate::lab::Study;

    let folder = tempfile::tempdir().unwrap();
    let sign = folder.path().join("started");
    let study = Study {
        game: "connect-four".to_owned(),
        agents: vec!["random".to_owned()],
        opponent: Some(format!("exec:touch '{}'", sign.display())),
        ..Study::default()
    };
    let text = study.to_ron();
    let mut window = pacman();
    window.drop_file(&folder.path().join("study.ron"), &text);
    window.click("▶ Run");
    assert!(window.shows("Let this study start external agents?"));
    window.click("Cancel");
    window.click("▶ Run");
    assert!(!sign.exists());
    window.click("Allow and run");
    window.wait_for("Line 1");
    assert!(sign.exists());
}

#[test]
fn a_mistyped_value_leaves_the_last_results() {
    let mut window = pacman();
    sweep_one_seed(&mut window);
    window.wait_for("▶ Run");
    let is_values =
        |field: &egui_kittest::Node| field.value().is_some_and(|text| text.contains("10"));
    window
        .get_all_by_role(Role::TextInput)
        .find(is_values)
        .unwrap()
        .focus();
    window.run_steps(2);
    window.replace_text("4, eight");
    window.click("▶ Run");
    window.wait_for("`eight`");
    assert!(window.shows("Line 4"));
}
