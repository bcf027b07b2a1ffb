//! The egui `Ui` of the whole window. Each panel takes its space from what is left of it.

use bevy::prelude::*;
use egui::Ui;

#[derive(Resource, Default)]
pub struct RootUi {
    ui: Option<Ui>,
    /// Where the tools under the boards begin, if they are shown in this pass.
    pub top_of_tools: Option<f32>,
}

impl RootUi {
    pub fn begin(&mut self, whole_window: Ui) {
        self.ui = Some(whole_window);
        self.top_of_tools = None;
    }

    pub fn get(&mut self) -> &mut Ui {
        self.ui.as_mut().expect("panels run within egui's pass")
    }
}

/// A `Ui` tells egui its size when it is dropped, which must be within the same pass.
pub fn end(mut root: ResMut<RootUi>) {
    root.ui = None;
}
