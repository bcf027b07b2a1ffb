//! Playing by hand, with the keys and with the touch pad.

use egui::{Event, Key, Modifiers, Pos2, TouchDeviceId, TouchId, TouchPhase, vec2};
use egui_kittest::kittest::Queryable;
use itertools::Itertools;

use super::driver::{Driver, run};
use crate::Catalog;
use crate::gui::playback::{PlayerCommand, TransportCommand};
use crate::model::Direction;
use crate::run::{Player, Run};
use crate::scene;

/// In the order of [`Direction::ALL`].
const ARROWS: [&str; 4] = ["Steer up", "Steer left", "Steer down", "Steer right"];

/// A hatched player in the middle of dirt. A tick takes four of the driver's frames.
fn in_dirt() -> Driver {
    let map = "[cave]\nSize=39 21\nFrameTime=200\n[objects]\nPoint=19 10 GUY\n[/objects]\n[/cave]";
    let setup = Catalog::new().setup("boulders").map(map).build().unwrap();
    Driver::paused(Run::new(setup, vec![Player::human()]))
}

pub fn on_phone(mut window: Driver) -> Driver {
    window.set_size(vec2(390.0, 844.0));
    window.run_steps(5);
    window
}

fn pass_ticks(window: &mut Driver, ticks: usize) {
    let goal = window.playback().tick() + ticks;
    for _ in 0..20 * ticks {
        if window.playback().tick() < goal {
            window.step();
        }
    }
    assert_eq!(window.playback().tick(), goal);
}

fn without_repeats(window: &mut Driver) -> String {
    window.actions(0).chars().dedup().collect()
}

fn touch(window: &mut Driver, finger: u64, phase: TouchPhase, label: &str) {
    let pos: Pos2 = window.get_by_label(label).rect().center();
    let (device_id, id) = (TouchDeviceId(0), TouchId(finger));
    window.input_mut().events.push(Event::Touch {
        device_id,
        id,
        phase,
        pos,
        force: None,
    });
}

fn tap(window: &mut Driver, label: &str) {
    touch(window, 0, TouchPhase::Start, label);
    touch(window, 0, TouchPhase::End, label);
    window.step();
}

#[test]
fn a_held_arrow_moves_in_every_frame_and_the_last_one_pressed_wins() {
    for (first, second, expected) in [
        (Key::ArrowDown, Key::ArrowRight, "DRDN"),
        (Key::ArrowRight, Key::ArrowDown, "RDRN"),
    ] {
        let mut window = in_dirt();
        window.key_down(first);
        pass_ticks(&mut window, 3);
        window.key_down(second);
        pass_ticks(&mut window, 3);
        window.key_up(second);
        pass_ticks(&mut window, 2);
        window.key_up(first);
        pass_ticks(&mut window, 2);
        assert_eq!(without_repeats(&mut window), expected);
        assert_eq!(window.actions(0).matches('N').count(), 2);
    }
}

#[test]
fn each_tap_is_one_move_and_shift_snaps_and_g_gives_up() {
    let mut window = in_dirt();
    window.key_press(Key::ArrowUp);
    window.key_press(Key::A);
    window.key_press_modifiers(Modifiers::SHIFT, Key::ArrowDown);
    pass_ticks(&mut window, 6);
    window.key_press(Key::G);
    pass_ticks(&mut window, 2);
    assert_eq!(window.actions(0).replace('N', ""), "UL2Q");
}

#[test]
fn the_pace_is_the_caves_frame_time() {
    let mut window = in_dirt();
    window.press(Key::ArrowUp);
    let start = window.playback().tick();
    window.run_steps(42);
    assert_eq!(window.playback().tick() - start, 10);
}

#[test]
fn on_a_phone_each_steered_game_gets_a_pad_once_a_person_takes_over() {
    for (game, button) in [
        ("boulders", Some("Fire")),
        ("cave", Some("Pickaxe")),
        ("berkeley", Some("Stop")),
        ("pacman", None),
        ("maze", None),
    ] {
        let level = Catalog::new().game(game).unwrap().levels[0].name.clone();
        let mut window = on_phone(Driver::paused(run(game, &level, "random", &[])));
        assert!(!window.shows("Steer up"), "{game}");
        window.click("Take over");
        let screen = window.ctx.content_rect();
        for label in ARROWS.into_iter().chain(button) {
            let rect = window.get_by_label(label).rect();
            assert!(
                screen.contains_rect(rect) && rect.size().min_elem() >= 44.0,
                "{game} {label} {rect}"
            );
        }
        let position = window.playback().focused().position().clone();
        let letter_of = |way| position.controls().steer(scene::Key::Arrow(way)).unwrap();
        let is_legal = |&way: &Direction| position.actions().contains(&letter_of(way));
        let way = Direction::ALL.into_iter().find(is_legal).unwrap();
        window.click(ARROWS[way as usize]);
        window.update_until(|window| window.playback().tick() > 0);
        assert!(window.actions(0).starts_with(letter_of(way)), "{game}");

        assert!(
            !window.shows("Hand back"),
            "the board has the settings' room"
        );
        window.click("Settings");
        window.click("Hand back");
        assert!(
            !window.shows("Steer up") && window.shows("Take over"),
            "{game}"
        );
    }
    assert!(!in_dirt().shows("Steer up"), "a desktop has keys");
}

#[test]
fn the_pad_steers_while_it_is_held_and_fires_with_one_finger_or_two() {
    let mut window = on_phone(in_dirt());
    touch(&mut window, 0, TouchPhase::Start, "Steer right");
    pass_ticks(&mut window, 3);
    touch(&mut window, 0, TouchPhase::Move, "Steer down");
    pass_ticks(&mut window, 2);
    touch(&mut window, 0, TouchPhase::End, "Steer down");
    pass_ticks(&mut window, 1);
    assert_eq!(window.actions(0), "RRRDDN");

    for label in ["Fire", "Steer left", "Steer up"] {
        tap(&mut window, label);
    }
    pass_ticks(&mut window, 3);
    touch(&mut window, 1, TouchPhase::Start, "Fire");
    for label in ["Steer right", "Steer left"] {
        tap(&mut window, label);
    }
    touch(&mut window, 1, TouchPhase::End, "Fire");
    pass_ticks(&mut window, 3);
    window.click("Give up");
    pass_ticks(&mut window, 2);
    assert_eq!(window.actions(0)[6..].replace('N', ""), "4U64Q");
}

#[test]
fn against_a_person_a_click_on_a_disc_plays_and_the_result_is_theirs() {
    let mut game = run("connect-four", "empty", "alphabeta", &[("depth", "4")]);
    game.seat(1, Player::human());
    let mut window = Driver::paused(game);
    window.command(TransportCommand::SetSpeed(6));
    window.settle_after(TransportCommand::Play);
    window.get_by_label("Your move");
    // The first hotspot is the disc that was just dropped.
    let disc = window
        .playback()
        .focused()
        .position()
        .controls()
        .hotspots()
        .remove(0);
    assert!(matches!(disc.click, scene::Click::Replace(..)));
    let place = window.place_of(disc.centre);
    window.drag_through(&[place]);
    window.settle();
    assert_eq!(window.playback().tick(), 3);
    while !window.playback().is_at_end() {
        let action = window.playback().focused().position().actions()[0];
        window.settle_after(PlayerCommand::Click { side: 0, action });
    }
    window.click("Restart");
    assert!(
        window.history()[0].contains("you lost"),
        "{:?}",
        window.history()
    );
}
