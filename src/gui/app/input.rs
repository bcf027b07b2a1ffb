//! The keyboard and the clock on their way from Bevy to egui.
//!
//! Both libraries expect frames at a steady rate. This window draws none while it is idle, and few
//! on a slow machine, and each system here keeps that from changing what the user did.

use std::collections::VecDeque;

use bevy::ecs::message::MessageCursor;
use bevy::input::InputSystems;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::time::{TimeSystems, TimeUpdateStrategy};
use bevy::window::RequestRedraw;
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet};

use crate::platform::Instant;

pub fn plugin(app: &mut App) {
    let before_egui = (drop_repeated_modifiers, allow_slow_clicks)
        .after(EguiPreUpdateSet::ProcessInput)
        .before(EguiPreUpdateSet::BeginPass);
    app.add_systems(First, read_clock.before(TimeSystems))
        .add_systems(PreUpdate, delay_modifier_changes.before(InputSystems))
        .add_systems(PreUpdate, before_egui);
}

/// By default Bevy takes a frame's time from when the last frame was rendered. A click after an
/// idle spell would then get an old timestamp, and two clicks far apart would make a double click.
fn read_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}

/// egui measures a press by frame times, so one slow frame could turn a click into a long press.
/// Nothing here uses long presses, and a drag begins when the pointer moves.
fn allow_slow_clicks(mut new_contexts: Query<&mut EguiContext, Added<EguiContext>>) {
    for mut context in &mut new_contexts {
        let context = context.get_mut();
        context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    }
}

/// bevy_egui gives all the keys of a frame the modifiers that are held at its end, so a quick
/// Ctrl+S would type an S. A modifier's change therefore waits for the frame after a key press.
fn delay_modifier_changes(
    mut messages: ResMut<Messages<KeyboardInput>>,
    mut cursor: Local<MessageCursor<KeyboardInput>>,
    mut waiting: Local<VecDeque<KeyboardInput>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    waiting.extend(cursor.read(&messages).cloned());
    messages.clear();
    let mut has_pressed_key = false;
    while let Some(input) = waiting.pop_front_if(|next| !(has_pressed_key && is_modifier(next))) {
        has_pressed_key |= input.state.is_pressed() && !is_modifier(&input);
        messages.write(input);
    }
    // The messages that were just written must not be queued again.
    cursor.clear(&messages);
    if !waiting.is_empty() {
        redraw.write(RequestRedraw);
    }
}

fn is_modifier(input: &KeyboardInput) -> bool {
    matches!(
        input.logical_key,
        Key::Shift | Key::Control | Key::Alt | Key::Super | Key::Meta
    )
}

/// bevy_egui reports the modifier keys on every frame. egui takes any event as a reason for another
/// frame, so the window would never rest.
fn drop_repeated_modifiers(mut input: Single<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    input.events.retain(|event| {
        let egui::Event::ModifiersChanged(now) = event else {
            return true;
        };
        let has_changed = *last != *now;
        *last = *now;
        has_changed
    });
}
