//! The egui `Ui` of the whole window. Each panel takes its space from what is left of it.

use bevy::prelude::*;
use egui::Ui;

#[derive(Resource, Default)]
pub struct RootUi(Option<Ui>);

impl RootUi {
    pub fn begin(&mut self, whole_window: Ui) {
        self.0 = Some(whole_window);
    }

    pub fn get(&mut self) -> &mut Ui {
        self.0.as_mut().expect("panels run within egui's pass")
    }
}

/// A `Ui` tells egui its size when it is dropped, which must be within the same pass.
pub fn end(mut root: ResMut<RootUi>) {
    root.0 = None;
}
