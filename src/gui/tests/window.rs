//! Between Bevy and egui, where the driver of the other tests does not reach.

use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::InputPlugin;
use bevy::input::keyboard::{Key, KeyboardInput, NativeKeyCode};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use crate::gui::app::window::egui_plugin;
use crate::platform::Instant;

#[derive(Resource)]
struct Writes(bool);

fn write(mut contexts: EguiContexts) -> Result {
    contexts.ctx_mut()?.debug_painter().text(
        egui::Pos2::ZERO,
        egui::Align2::LEFT_TOP,
        "New letters",
        egui::FontId::proportional(31.0),
        egui::Color32::WHITE,
    );
    Ok(())
}

/// With a window's entity and egui, but no screen or renderer.
fn app_with_egui() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), InputPlugin))
        .add_plugins(WindowPlugin::default())
        .init_asset::<Image>()
        .init_asset::<Shader>()
        .add_plugins(egui_plugin)
        .init_schedule(EguiPrimaryContextPass);
    app.world_mut().spawn(Camera2d);
    app
}

#[test]
fn the_renderer_hears_of_new_letters_in_the_frame_that_draws_them() {
    let mut app = app_with_egui();
    app.add_systems(
        EguiPrimaryContextPass,
        write.run_if(|writes: Res<Writes>| writes.0),
    );
    let mut hears_of_a_change = |writes: bool| {
        app.insert_resource(Writes(writes));
        app.update();
        let mut events = app
            .world_mut()
            .resource_mut::<Messages<AssetEvent<Image>>>();
        events.drain().count() > 0
    };
    for _ in 0..5 {
        hears_of_a_change(false);
    }
    let heard = [false, true, false].map(hears_of_a_change);
    assert_eq!(heard, [false, true, false]);
}

#[derive(Resource, Default)]
struct Heard(Vec<String>);

fn listen(mut contexts: EguiContexts, mut heard: ResMut<Heard>) -> Result {
    for event in contexts.ctx_mut()?.input(|input| input.events.clone()) {
        match event {
            egui::Event::Text(text) => heard.0.push(text),
            egui::Event::Key {
                key,
                pressed: true,
                modifiers,
                ..
            } if modifiers.ctrl => heard.0.push(format!("Ctrl+{}", key.name())),
            _ => {}
        }
    }
    Ok(())
}

fn send(app: &mut App, logical_key: Key, state: ButtonState) {
    let world = app.world_mut();
    let mut windows = world.query_filtered::<Entity, With<PrimaryWindow>>();
    let window = windows.single(world).unwrap();
    world.write_message(KeyboardInput {
        key_code: KeyCode::Unidentified(NativeKeyCode::Unidentified),
        logical_key,
        state,
        text: None,
        repeat: false,
        window,
    });
}

#[test]
fn keys_that_come_within_one_frame_each_keep_their_modifiers() {
    let mut app = app_with_egui();
    app.init_resource::<Heard>()
        .add_systems(EguiPrimaryContextPass, listen);
    app.update();
    let tap = |app: &mut App, letter: &str| {
        send(app, Key::Character(letter.into()), Pressed);
        send(app, Key::Character(letter.into()), Released);
    };
    tap(&mut app, "a");
    send(&mut app, Key::Control, Pressed);
    tap(&mut app, "s");
    send(&mut app, Key::Control, Released);
    tap(&mut app, "b");
    for _ in 0..5 {
        app.update();
    }
    assert_eq!(app.world().resource::<Heard>().0, ["a", "Ctrl+S", "b"]);
}

#[test]
fn a_frame_after_a_rest_has_its_own_time_and_not_the_last_frames() {
    let mut app = app_with_egui();
    let (renderer, receiver) = bevy::time::create_time_channels();
    app.insert_resource(receiver);
    renderer.0.try_send(Instant::now()).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(1));
    let after_rest = Instant::now();
    app.update();
    assert!(app.world().resource::<Time<Real>>().last_update() >= Some(after_rest));
}
