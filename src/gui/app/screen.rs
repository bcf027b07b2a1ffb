//! Which tab is open, what the right panel shows, and whether the window is presenting.

use bevy::prelude::*;

use super::commands::{AddHandler, Quit};
use super::preferences::Preferences;
use super::root_ui::RootUi;
use crate::gui::playback::{Opening, Playback, PreparationCommand, TransportCommand};
use crate::gui::widgets::{self, theme};
use crate::search::views::Panel;

const PRESENTATION_SCALE: f32 = 1.33;

pub fn plugin(app: &mut App) {
    app.init_resource::<Screen>()
        .add_handler(handle_command)
        .add_observer(show_opening)
        .add_observer(exit)
        .add_systems(PreUpdate, pause_unwatched.run_if(not(shows(Tab::Watch))));
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Watch,
    Lab,
    Editor,
}

#[derive(Resource, Default)]
pub struct Screen {
    tab: Tab,
    /// Full screen, with the panels hidden and large text.
    is_presenting: bool,
    /// What the right panel was last asked to show, where `Some(None)` closes it. Until then it
    /// shows "Why", but a presentation opens it only on request.
    asked_panel: Option<Option<Panel>>,
}

impl Screen {
    pub fn tab(&self) -> Tab {
        self.tab
    }

    /// What the right panel shows. During a search it is never "Why", which would reveal the
    /// result.
    pub fn panel(&self, playback: &Playback) -> Option<Panel> {
        let usual = (!self.is_presenting).then_some(Panel::Why);
        match self.asked_panel.unwrap_or(usual) {
            Some(_) if playback.is_within_search() => Some(Panel::Search),
            panel => panel,
        }
    }

    pub fn is_presenting(&self) -> bool {
        self.is_presenting
    }
}

pub fn shows(tab: Tab) -> impl Fn(Res<Screen>) -> bool + Clone {
    move |screen| screen.tab == tab
}

pub fn has_panels(screen: Res<Screen>) -> bool {
    !screen.is_presenting
}

#[derive(Event)]
pub enum ScreenCommand {
    Show(Tab),
    TogglePresentation,
    Present,
    ShowPanel(Option<Panel>),
    /// Cycles the right panel: closed, why this move, the search.
    NextPanel,
}

fn handle_command(
    command: On<ScreenCommand>,
    mut screen: ResMut<Screen>,
    playback: Playback,
    mut commands: Commands,
) {
    match *command {
        ScreenCommand::Show(tab) => {
            screen.tab = tab;
            commands.trigger(PreparationCommand::Cancel);
        }
        ScreenCommand::TogglePresentation => {
            screen.is_presenting = !screen.is_presenting;
            screen.tab = Tab::Watch;
        }
        ScreenCommand::Present => screen.is_presenting = true,
        ScreenCommand::ShowPanel(panel) => screen.asked_panel = Some(panel),
        ScreenCommand::NextPanel => {
            let next = match screen.panel(&playback) {
                None => Some(Panel::Why),
                Some(Panel::Why) => Some(Panel::Search),
                Some(Panel::Search) => None,
            };
            screen.asked_panel = Some(next);
        }
    }
}

fn show_opening(opening: On<Opening>, mut screen: ResMut<Screen>) {
    screen.tab = Tab::Watch;
    if let Some(scene) = &opening.scene {
        screen.asked_panel = Some(scene.panel);
    }
    screen.asked_panel = opening.view.panel.or(screen.asked_panel);
}

fn exit(_: On<Quit>, mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}

fn pause_unwatched(playback: Playback, mut commands: Commands) {
    if playback.is_playing() {
        commands.trigger(TransportCommand::Pause);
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
