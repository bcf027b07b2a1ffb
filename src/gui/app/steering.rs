//! The keys with which a person plays.

use egui::{Event, Key, Modifiers, Ui};

use crate::gui::playback::Side;
use crate::model::Direction;
use crate::scene;

/// The steering keys that are down, in the order in which they were pressed.
#[derive(Default)]
pub struct HeldKeys(Vec<Key>);

impl HeldKeys {
    /// Call this once in every frame. It gives what the key that was pressed last asks of `human`.
    pub fn latest(&mut self, ui: &Ui, human: Option<Side>) -> Option<scene::Key> {
        ui.input(|input| {
            for event in &input.events {
                if let &Event::Key { key, pressed: true, repeat: false, .. } = event
                    // Held down, it would end every player of a cave that has several.
                    && plain_meaning(key).is_some_and(|meaning| meaning != scene::Key::GiveUp)
                {
                    self.0.push(key);
                }
            }
            self.0.retain(|key| input.key_down(*key));
            let meaning = meaning(*self.0.last()?, input.modifiers, human)?;
            let only_turns = input.modifiers.shift && !matches!(meaning, scene::Key::Fire(_));
            (!input.modifiers.command && !only_turns).then_some(meaning)
        })
    }
}

/// What `key` asks of the game that `human` plays. Shift fires, in a game that has that.
pub fn meaning(key: Key, modifiers: Modifiers, human: Option<Side>) -> Option<scene::Key> {
    match plain_meaning(key)? {
        scene::Key::Arrow(way) if modifiers.shift && steers(human, scene::Key::Fire(way)) => {
            Some(scene::Key::Fire(way))
        }
        plain => Some(plain),
    }
}

pub fn steers(human: Option<Side>, key: scene::Key) -> bool {
    human.is_some_and(|side| side.position().controls().steer(key).is_some())
}

fn plain_meaning(key: Key) -> Option<scene::Key> {
    Some(match key {
        Key::ArrowUp | Key::W => scene::Key::Arrow(Direction::Up),
        Key::ArrowLeft | Key::A => scene::Key::Arrow(Direction::Left),
        Key::ArrowDown | Key::S => scene::Key::Arrow(Direction::Down),
        Key::ArrowRight | Key::D => scene::Key::Arrow(Direction::Right),
        Key::E | Key::Enter => scene::Key::Use,
        Key::G => scene::Key::GiveUp,
        _ => return digit(key),
    })
}

fn digit(key: Key) -> Option<scene::Key> {
    let digit = key.name().parse().ok()?;
    (digit > 0).then_some(scene::Key::Digit(digit))
}

/// On an AZERTY keyboard the top row types symbols, such as `-` on the 6, so digits are read from
/// the physical key. With Shift, or the AltGr that types a bracket, the symbol itself is meant.
pub fn digit_by_place(key: Key, place: Option<Key>, modifiers: Modifiers) -> Option<scene::Key> {
    if modifiers.any() || matches!(key, Key::OpenBracket | Key::CloseBracket) {
        return None;
    }
    digit(place?)
}
