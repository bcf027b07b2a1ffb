//! How keys, buttons, links and lessons ask a feature to do something.
//!
//! Each feature has an event type for its commands, and one observer that matches all of them. A
//! command assumes nothing about the state that it will meet: one that no longer applies does
//! nothing. Commands are carried out in order, so each meets the result of the one before.

use bevy::ecs::system::IntoObserverSystem;
use bevy::prelude::*;

/// Some command has been handled, and may have changed what is on screen.
#[derive(Event)]
pub struct CommandHandled;

/// The window is closing, and the user has said what is to become of unsaved work. To ask them
/// first, trigger `EditorCommand::AskToQuit`.
#[derive(Event)]
pub struct Quit;

pub trait AddHandler {
    /// Adds the observer that carries out the commands of type `E`.
    fn add_handler<E: Event, M>(&mut self, handler: impl IntoObserverSystem<E, (), M>)
    -> &mut Self;
}

impl AddHandler for App {
    fn add_handler<E: Event, M>(
        &mut self,
        handler: impl IntoObserverSystem<E, (), M>,
    ) -> &mut Self {
        self.add_observer(handler)
            .add_observer(|_: On<E>, mut commands: Commands| commands.trigger(CommandHandled))
    }
}
