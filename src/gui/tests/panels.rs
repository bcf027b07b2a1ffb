use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, pos2};
use egui_kittest::kittest::Queryable;

use super::driver::{Driver, pacman, run};
use crate::Catalog;
use crate::gui::app::{NoticeCommand, Screen};
use crate::gui::files::FileChooser;
use crate::gui::playback::TransportCommand;
use crate::model::{Chance, Dice, Error};

fn after(mut window: Driver, ticks: usize) -> Driver {
    window.play_ticks(ticks);
    window
}

#[test]
fn a_formula_typed_in_mid_run_changes_the_decisions_and_brings_its_sliders() {
    let mut window = after(pacman(), 10);
    window.type_formula("low * dots_low + 30 * dots_up where low = 0.5");
    assert!(
        window
            .query_by_role_and_label(Role::Slider, "Low")
            .is_some()
    );
    window.play_ticks(40);
    let typed = window.actions(0);
    let usual = after(pacman(), 50).actions(0);
    assert!(typed != usual && typed[..10] == usual[..10]);
}

#[test]
fn a_formulas_text_and_its_weights_agree() {
    let mut window = pacman();
    window.type_formula("pull * dots where pull = 2");
    window.press(Key::Escape);
    window.set("pull", "7.5");
    window.run_steps(2);
    assert_eq!(window.formula_text(), "pull * dots where pull = 7.5");
    window.type_formula("pull * dots + 1 where pull = 2");
    assert_eq!(window.player().settings.number("pull"), 2.0);
}

#[test]
fn a_mistake_is_marked_and_the_last_good_formula_stays_in_force() {
    let mut window = pacman();
    window.type_formula("dots");
    window.type_formula("dots + feer(3)");
    assert!(window.shows("did you mean `fear`? To make it a weight"));
    assert_eq!(window.player().settings.formula("heuristic").text(), "dots");
}

#[test]
fn a_division_by_zero_is_reported_and_the_game_goes_on() {
    let mut window = pacman();
    window.type_formula("1 / (dots - dots)");
    window.play_ticks(3);
    assert!(window.shows("divides by zero"));
    assert_eq!(window.playback().tick(), 3);
}

#[test]
fn switching_secure_in_mid_run_changes_the_decisions_and_reset_undoes_it() {
    let cave = || Driver::paused(run("cave", "rockfall", "astar", &[]));
    let mut window = after(cave(), 1);
    window.click("Rock-safe");
    window.play_ticks(25);
    assert_ne!(window.actions(0), after(cave(), 26).actions(0));
    window.click("Reset");
    assert!(window.player().settings.switch("secure"));
}

#[test]
fn parameters_have_their_labels_and_the_folded_ones_stand_in_groups() {
    let mut window = Driver::paused(run("cave", "rockfall", "astar", &[]));
    window.click("25 more");
    window.run_steps(20);
    window.get_by_role_and_label(Role::Slider, "Turn cost");
    let top = |label| {
        let mut found = window.query_all_by_label(label);
        found.next().expect(label).rect().top()
    };
    // These two are declared far apart.
    let order = ["Gem order", "Rock penalty", "Gems ordered", "Danger checks"];
    assert!(order.map(top).is_sorted(), "{:?}", order.map(top));
}

#[test]
fn keys_drive_the_game_except_while_a_text_field_has_the_focus() {
    let mut window = after(pacman(), 4);
    window.press(Key::Comma);
    window.press(Key::CloseBracket);
    assert_eq!(window.playback().length(), 3);
    assert_eq!(window.player().settings.integer("depth"), 11);
    window.type_formula("dots");
    for key in [Key::Space, Key::R, Key::Comma] {
        window.press(key);
    }
    assert_eq!(window.playback().tick(), 3);
    assert!(!window.playback().is_playing());
    window.press(Key::Escape);
    window.press(Key::Space);
    assert!(window.playback().is_playing());
}

#[test]
fn the_top_row_of_an_azerty_keyboard_drops_discs() {
    let top_row = |window: &mut Driver, key, place| {
        for pressed in [true, false] {
            window.event(Event::Key {
                key,
                physical_key: Some(place),
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            });
        }
        window.step();
        window.settle();
    };
    let game = Catalog::new().game("connect-four").unwrap();
    let mut window = Driver::paused(run(game.name, &game.levels[0].name, "human", &[]));
    let speed = window.playback().speed();
    top_row(&mut window, Key::Quote, Key::Num4);
    top_row(&mut window, Key::Minus, Key::Num6);
    assert_eq!(window.actions(0), "46");
    assert_eq!(window.playback().speed(), speed);

    let mut window = pacman();
    top_row(&mut window, Key::Minus, Key::Num6);
    assert_eq!(window.playback().speed(), speed - 1);
}

#[test]
fn the_check_button_judges_the_typed_formula() {
    let mut window = Driver::paused(run("pacman", "pantry", "minimin", &[]));
    window.type_formula("100 * dots");
    window.click("Check");
    window.wait_for("onsistent");
    assert!(window.shows("h is too high"));
}

#[test]
fn only_the_tuned_settings_are_given_to_the_agent() {
    let mut window = Driver::paused(run("pacman", "pantry", "minimin", &[("depth", "2")]));
    window.type_formula("pull * dots where pull = 2");
    window.click("Tune");
    window.type_into(Role::SpinButton, "Games", "64");
    window.click("Start tuning");
    window.wait_for("Use these");
    window.set("depth", "9");
    window.set("pull", "777");
    window.click("Use these");
    assert_eq!(window.player().settings.integer("depth"), 9);
    assert_ne!(window.player().settings.number("pull"), 777.0);
}

#[test]
fn escape_closes_each_dialog() {
    let mut window = pacman();
    for (button, inside) in [
        ("Export…", "Export to a file…"),
        ("Tune", "Start tuning"),
        ("Check", "Heuristic check"),
        ("Keys", "this list"),
    ] {
        window.click(button);
        assert!(window.shows(inside), "{button}");
        window.press(Key::Escape);
        assert!(!window.shows(inside), "{button}");
    }
}

#[test]
fn a_message_moves_nothing_and_escape_closes_it_before_the_presentation() {
    let mut window = pacman();
    let places =
        |window: &Driver| ["Take over", "Overlays"].map(|label| window.get_by_label(label).rect());
    let before = places(&window);
    window.command(NoticeCommand::Show(Err(Error::new(
        "long news ".repeat(40),
    ))));
    window.run_steps(3);
    assert!(window.shows("long news"));
    assert_eq!(places(&window), before);

    window.press(Key::F5);
    window.press(Key::Escape);
    assert!(!window.shows("long news") && window.resource::<Screen>().is_presenting());
    window.press(Key::Escape);
    assert!(!window.resource::<Screen>().is_presenting());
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
        let first = run(game.name, &game.levels[0].name, &game.agents[0].name, &[]);
        let mut window = Driver::paused(first);
        for _ in 0..150 {
            // Mostly the left panel and the timeline, where the controls are.
            let x = dice.below(1280) as f32;
            let y = dice.below(690) as f32 + 30.0;
            let place = dice.pick(&[pos2(x / 4.7, y), pos2(x, 695.0), pos2(x, y)]);
            window.hover_at(place);
            window.drag_at(place);
            window.drop_at(place);
            window.step();
            // The dialog would write where the tests are run.
            window.state_mut().insert_resource(FileChooser::default());
            window.key_press(dice.pick(&KEYS));
            window.step();
            window.state_mut().insert_resource(FileChooser::default());
            let playback = window.playback();
            assert!(playback.tick() <= playback.length());
            assert!(playback.runs().iter().all(|run| run.failure().is_none()));
        }
    }
}

#[test]
fn reset_clears_a_broken_formula_and_a_bad_seed_gives_way_to_the_games() {
    let mut window = pacman();
    let usual = window.formula_text();
    window.type_formula("dots + feer(3)");
    window.click("Reset");
    assert!(window.formula_text() == usual && !window.shows("did you mean"));
    window.type_into(Role::TextInput, "Seed", "seven");
    window.press(Key::Enter);
    let seed = window
        .get_by_role_and_label(Role::TextInput, "Seed")
        .value();
    assert!(seed.unwrap() == "0" && window.shows("whole number"));
}

#[test]
fn a_message_leaves_the_tools_free_and_n_leaves_the_game_alone() {
    let mut window = pacman();
    window.press(Key::N);
    window.settle();
    assert_eq!(window.playback().setup().game.name, "pacman");
    window.command(NoticeCommand::Show(Ok("Some news".to_owned())));
    window.run_steps(3);
    let rect = |label| window.get_by_label(label).rect();
    assert!(rect("Some news").bottom() < rect("Overlays").top());
}

#[test]
fn no_tooltip_covers_a_formulas_error() {
    for (formula, has_tooltip) in [("dots", true), ("feer", false)] {
        let mut window = pacman();
        window.type_formula(formula);
        window
            .get_by_role_and_label(Role::MultilineTextInput, "formula")
            .hover();
        window.run_steps(10);
        assert_eq!(window.shows("Type a formula with"), has_tooltip);
    }
}

#[test]
fn weights_with_long_names_can_be_told_apart() {
    let mut window = pacman();
    let name = "penalty_for_a_monster_nearby";
    window.type_formula(&format!("dots * {name} where {name} = 2"));
    let texts = window
        .output()
        .shapes
        .iter()
        .filter_map(|shape| match &shape.shape {
            egui::Shape::Text(text) => Some(&text.galley),
            _ => None,
        });
    let labels = Vec::from_iter(texts.filter(|text| text.text().ends_with("nearby")));
    assert!(!labels.is_empty() && labels.iter().all(|label| !label.elided));
}

#[test]
fn one_state_is_no_plural() {
    let mut window = Driver::paused(run("maze", "sheet", "search", &[("budget", "1")]));
    window.settle_after(TransportCommand::EndStepping);
    window.get_by_label("at tick 0, from 1 state");
}
