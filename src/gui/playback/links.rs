//! Showing what a link names.

use std::sync::Arc;

use bevy::prelude::*;

use crate::gui::app::{Command, Opening};
use crate::share::lesson::Start;

pub fn plugin(app: &mut App) {
    app.add_observer(obey);
}

fn obey(command: On<Command>, mut commands: Commands) {
    let Command::GoTo(start) = &*command else {
        return;
    };
    match start {
        Start::Lesson(lesson, scene) => {
            commands.trigger(Command::ShowScene(Arc::new(lesson.clone()), *scene))
        }
        Start::Runs(destination) => {
            let opening = Opening::at(destination.clone());
            // The board is there at once, and moves to its tick when the agents have played that far.
            if opening.tick > 0 {
                commands.trigger(Command::Open(opening.clone()));
            }
            commands.trigger(Command::Prepare(opening));
        }
    }
}
