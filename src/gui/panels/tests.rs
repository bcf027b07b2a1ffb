use egui::accesskit::Role;
use egui::{Key, Modifiers, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::file_picker::Purpose;
use super::*;
use crate::gui::demos::DEMOS;
use crate::model::{Chance, Dice};

type Window = Harness<'static, Studio>;

fn window(session: Session) -> Window {
    let harness = Harness::builder().with_size(vec2(1280.0, 720.0));
    let mut window = harness.build_ui_state(
        |ui, studio: &mut Studio| studio.show(ui),
        Studio::new(Catalog::new(), session),
    );
    window.run_steps(3);
    window
}

fn click(window: &mut Window, label: &str) {
    window.get_by_label(label).click();
    window.run_steps(3);
}

fn press(window: &mut Window, key: Key) {
    window.key_press(key);
    window.run_steps(2);
}

fn type_formula(window: &mut Window, text: &str) {
    window
        .get_by_role_and_label(Role::MultilineTextInput, "formula")
        .focus();
    window.run_steps(2);
    window.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window
        .get_by_role_and_label(Role::MultilineTextInput, "formula")
        .type_text(text);
    window.run_steps(3);
}

fn after(mut session: Session, ticks: usize) -> Session {
    session.step(ticks);
    session
}

fn pacman() -> Session {
    Session::paused("pacman", "classic", "minimin", &[])
}

#[test]
fn a_formula_typed_in_mid_run_changes_the_decisions_and_brings_its_sliders() {
    let mut window = window(after(pacman(), 10));
    type_formula(&mut window, "low * dots_low + 30 * dots_up where low = 0.5");
    assert!(
        window
            .query_by_role_and_label(Role::Slider, "low")
            .is_some()
    );
    window.state_mut().session.step(40);
    let (typed, usual) = (
        window.state().session.actions(0),
        after(pacman(), 50).actions(0),
    );
    assert!(typed != usual && typed[..10] == usual[..10]);
}

#[test]
fn a_mistake_is_marked_and_the_last_good_formula_stays_in_force() {
    let mut window = window(pacman());
    type_formula(&mut window, "dots");
    type_formula(&mut window, "dots + feer(3)");
    assert!(
        window
            .query_by_label_contains("did you mean `fear`? To make it a weight")
            .is_some()
    );
    assert_eq!(
        window.state().lane().players()[0]
            .settings
            .formula("heuristic")
            .text(),
        "dots"
    );
}

#[test]
fn a_division_by_zero_is_reported_and_the_game_goes_on() {
    let mut window = window(pacman());
    type_formula(&mut window, "1 / (dots - dots)");
    window.state_mut().session.step(3);
    window.run_steps(2);
    assert!(window.query_by_label_contains("divides by zero").is_some());
    assert_eq!(window.state().session.tick(), 3);
}

#[test]
fn switching_secure_in_mid_run_changes_the_decisions_and_reset_undoes_it() {
    let cave = || Session::paused("cave", "rockfall", "astar", &[]);
    let mut window = window(after(cave(), 1));
    click(&mut window, "secure");
    window.state_mut().session.step(25);
    assert_ne!(
        window.state().session.actions(0),
        after(cave(), 26).actions(0)
    );
    click(&mut window, "Reset");
    assert!(window.state().lane().players()[0].settings.switch("secure"));
}

#[test]
fn keys_drive_the_game_except_while_a_text_field_has_the_focus() {
    let mut window = window(after(pacman(), 4));
    press(&mut window, Key::Comma);
    press(&mut window, Key::CloseBracket);
    assert_eq!(
        (
            window.state().session.length(),
            window.state().lane().players()[0].settings.integer("depth")
        ),
        (3, 11)
    );
    type_formula(&mut window, "dots");
    [Key::Space, Key::R, Key::Comma]
        .into_iter()
        .for_each(|key| press(&mut window, key));
    assert_eq!(
        (
            window.state().session.tick(),
            window.state().session.is_playing()
        ),
        (3, false)
    );
    press(&mut window, Key::Escape);
    press(&mut window, Key::Space);
    assert!(window.state().session.is_playing());
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        Err("only the path is used".to_owned())
    }
}

#[test]
fn a_dropped_map_opens_in_the_current_game_and_a_bad_one_leaves_the_game_alone() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window(after(pacman(), 3));
    let mut drop_file = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        window
            .input_mut()
            .dropped_files
            .push(std::sync::Arc::new(Dropped(folder.path().join(name))));
        window.run_steps(3);
        let session = &window.state().session;
        (
            session.setup().level.name.clone(),
            session.tick(),
            window.query_by_label_contains("bad.txt:2:3").is_some(),
        )
    };
    assert_eq!(
        drop_file("bad.txt", "#####\n#P?.#\n#####"),
        ("classic".to_owned(), 3, true)
    );
    assert_eq!(
        drop_file("good.txt", "\u{feff}#####\r\n#P..#\r\n#####\r\n"),
        ("good".to_owned(), 0, false)
    );
}

#[test]
fn a_drawing_is_undone_saved_and_not_lost_without_a_question() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window(Session::paused("cave", "first-dig", "astar", &[]));
    let original = window.state().session.setup().level.rows().join("\n");
    let saved = |window: &mut Window| {
        let path = folder.path().join("mine.txt");
        window.state_mut().use_file(
            &path,
            Purpose::SaveLevel {
                name: String::new(),
                extension: "txt",
            },
        );
        std::fs::read_to_string(path).unwrap().trim_end().to_owned()
    };
    click(&mut window, "Editor");
    click(&mut window, "Crab");
    click(&mut window, "Drawing");
    window.state_mut().ask_to_quit();
    window.run_steps(3);
    click(&mut window, "Cancel");
    assert!(!window.state().has_quit);
    click(&mut window, "Undo");
    assert_eq!(saved(&mut window), original);
    window.run_steps(3);
    click(&mut window, "Redo");
    assert_eq!(
        saved(&mut window).matches('c').count(),
        original.matches('c').count() + 1
    );
    window.state_mut().ask_to_quit();
    assert!(window.state().has_quit);
}

#[test]
fn a_line_of_the_lab_opens_its_game() {
    let mut window = window(pacman());
    click(&mut window, "Lab");
    window.state_mut().lab.study.seeds = (0, 1);
    click(&mut window, "▶ Run");
    while window.query_by_label("Line 4").is_none() {
        window.step();
    }
    window.run_steps(3);
    click(&mut window, "Line 2");
    assert_eq!(
        (
            window.state().view,
            window.state().lane().players()[0].settings.integer("depth")
        ),
        (View::Play, 7)
    );
}

#[test]
fn the_check_button_judges_the_typed_formula() {
    let mut window = window(Session::paused("pacman", "pantry", "minimin", &[]));
    type_formula(&mut window, "100 * dots");
    click(&mut window, "Check");
    while window.query_by_label_contains("onsistent").is_none() {
        window.step();
    }
    assert!(window.query_by_label_contains("h is too high").is_some());
}

#[test]
fn every_demo_shows_what_its_lesson_says() {
    let outcomes = |title: &str| {
        let mut session = pacman();
        DEMOS
            .iter()
            .find(|demo| demo.title.contains(title))
            .unwrap()
            .show(&Catalog::new(), &mut session)
            .unwrap();
        let from = session.tick();
        session.speed = 1e7;
        session.settle();
        (from, session.runs())
    };
    for demo in DEMOS {
        assert!(
            outcomes(demo.title)
                .1
                .iter()
                .all(|run| run.is_over() && run.failure().is_none()),
            "{}",
            demo.title
        );
    }
    let names = |title| {
        outcomes(title)
            .1
            .iter()
            .map(crate::run::Run::outcome_name)
            .collect::<Vec<_>>()
    };
    assert_eq!(names("Rock-safe"), ["win", "timeout"]);
    assert_eq!(names("Depth 6"), ["loss", "win"]);
    let (from, dodge) = outcomes("dodged");
    assert!(
        dodge[0]
            .ticks()
            .iter()
            .skip(from)
            .take(20)
            .any(|tick| tick.event.as_deref() == Some("escape"))
    );
    let (from, dither) = outcomes("dithers");
    assert_eq!(
        (from..dither[0].len())
            .filter(|tick| dither[0].position_at(*tick).remaining() == 4)
            .count(),
        94
    );
    let (_, routes) = outcomes("Breadth first");
    assert!(
        routes[0].len() == routes[1].len()
            && routes[0].states_before(1) > routes[1].states_before(1)
    );
}

#[test]
fn random_clicks_and_keys_in_every_game_break_nothing() {
    const KEYS: [Key; 16] = [
        Key::Space,
        Key::Period,
        Key::Comma,
        Key::R,
        Key::T,
        Key::ArrowLeft,
        Key::ArrowUp,
        Key::Num4,
        Key::Plus,
        Key::Home,
        Key::End,
        Key::Escape,
        Key::Enter,
        Key::OpenBracket,
        Key::Tab,
        Key::Backspace,
    ];
    let mut dice = Dice::new(5);
    for game in Catalog::new().games() {
        let mut window = window(Session::paused(
            game.name,
            &game.levels[0].name,
            &game.agents[0].name,
            &[],
        ));
        for _ in 0..150 {
            // Mostly the left panel and the timeline, where the controls are.
            let (x, y) = (dice.below(1280) as f32, dice.below(690) as f32 + 30.0);
            let pos = [
                egui::pos2(x / 4.7, y),
                egui::pos2(x, 695.0),
                egui::pos2(x, y),
            ][dice.below(3) as usize];
            window.hover_at(pos);
            window.drag_at(pos);
            window.drop_at(pos);
            window.key_press(dice.pick(&KEYS));
            window.step();
            let studio = window.state_mut();
            // The dialog would write where the tests are run.
            studio.file_picker = FilePicker::default();
            studio.session.update(0.1);
            assert!(studio.session.tick() <= studio.session.length());
            assert!(
                studio
                    .session
                    .lanes()
                    .iter()
                    .all(|lane| lane.run.failure().is_none())
            );
        }
    }
}

#[test]
fn escape_closes_each_dialog() {
    let mut window = window(pacman());
    for (button, inside) in [
        ("Export…", "Export to a file…"),
        ("Tune", "Start tuning"),
        ("Check", "Heuristic check"),
    ] {
        click(&mut window, button);
        assert!(
            window.query_all_by_label(inside).next().is_some(),
            "{button}"
        );
        press(&mut window, Key::Escape);
        assert!(
            window.query_all_by_label(inside).next().is_none(),
            "{button}"
        );
    }
}
