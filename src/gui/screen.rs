//! Which view fills the window, and whether it is a presentation.

use bevy::prelude::*;

use super::command::{Command, View};
use super::playback::Playback;
use super::preferences::Preferences;
use super::root_ui::RootUi;
use super::widgets::{self, theme};

const PRESENTATION_SCALE: f32 = 1.33;

pub fn plugin(app: &mut App) {
    app.init_resource::<Screen>()
        .add_observer(obey)
        .add_systems(PreUpdate, pause_unwatched.run_if(not(shows(View::Watch))));
}

#[derive(Resource, Default)]
pub struct Screen {
    view: View,
    /// Full screen, with the panels hidden and large text.
    is_presenting: bool,
}

impl Screen {
    pub fn view(&self) -> View {
        self.view
    }

    pub fn is_presenting(&self) -> bool {
        self.is_presenting
    }
}

pub fn shows(view: View) -> impl Fn(Res<Screen>) -> bool + Clone {
    move |screen| screen.view == view
}

pub fn has_panels(screen: Res<Screen>) -> bool {
    !screen.is_presenting
}

fn obey(command: On<Command>, mut screen: ResMut<Screen>, mut exit: MessageWriter<AppExit>) {
    match *command {
        Command::Show(view) => screen.view = view,
        Command::Open(_) => screen.view = View::Watch,
        Command::TogglePresentation => {
            screen.is_presenting = !screen.is_presenting;
            screen.view = View::Watch;
        }
        Command::Quit => {
            exit.write(AppExit::Success);
        }
        _ => {}
    }
}

fn pause_unwatched(playback: Res<Playback>, mut commands: Commands) {
    if playback.is_playing() {
        commands.trigger(Command::Pause);
    }
}

pub fn apply_style(mut root: ResMut<RootUi>, screen: Res<Screen>, preferences: Res<Preferences>) {
    let mut scale = preferences.ui_scale;
    if screen.is_presenting {
        scale *= PRESENTATION_SCALE;
    }
    theme::apply(root.get(), preferences.theme, scale);
}

pub fn end_presentation_on_escape(mut root: ResMut<RootUi>, mut screen: ResMut<Screen>) {
    if screen.is_presenting && widgets::take_escape(root.get()) {
        screen.is_presenting = false;
    }
}
