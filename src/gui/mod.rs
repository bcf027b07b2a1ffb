//! The window.
//!
//! [`session`] holds what is being played, [`world`] mirrors it as entities, [`sprites`] draws those,
//! and [`panels`] is everything that egui draws. Only this file and those two plugins know Bevy.

mod demos;
mod panels;
mod preferences;
mod session;
mod sprites;
mod task;
mod world;

use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::log::{Level as LogLevel, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{WindowCloseRequested, WindowMode, WindowResizeConstraints};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiContexts, EguiInput, EguiPlugin, EguiPreUpdateSet, EguiPrimaryContextPass};

use self::panels::Studio;
use self::preferences::Preferences;
use self::session::Session;
use crate::Catalog;
use crate::model::Error;
use crate::run::Run;

#[derive(Resource, Deref, DerefMut)]
struct Desk(Studio);

/// Shows `run`, or else the opening demo, until the user closes the window.
pub fn open(catalog: Catalog, run: Option<Run>) -> Result<(), Error> {
    let mut app = app_with_window()?;
    let session = run.map_or_else(|| demos::opening(&catalog), |run| Session::new(vec![run]));
    let mut studio = Studio::new(catalog, session);
    studio.load_preferences(Preferences::usual_path());
    // Frames are drawn on input and when the panels ask for one, so a paused window is idle.
    let idle = UpdateMode::reactive_low_power(Duration::from_secs(30));
    app.insert_resource(Desk(studio))
        .insert_resource(WinitSettings {
            focused_mode: idle,
            unfocused_mode: idle,
        })
        .add_plugins((EguiPlugin::default(), world::plugin, sprites::plugin))
        .add_systems(
            Update,
            (pass_time.before(world::WorldSystems), manage_window),
        )
        .add_systems(
            PreUpdate,
            drop_repeated_modifiers
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(EguiPrimaryContextPass, draw_panels)
        .run();
    Ok(())
}

/// Bevy panics where it finds no display or no graphics adapter, and offers no way to ask first.
fn app_with_window() -> Result<App, Error> {
    let window = Window {
        title: "Mazemind".to_owned(),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 800.0,
            min_height: 480.0,
            ..default()
        },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin {
            level: LogLevel::ERROR,
            ..default()
        })
        // An idle window draws no further frames, so each one must be complete and shown at once.
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        })
        // Ours also ends the agents, and does not wait for a frame.
        .disable::<TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(usual_hook);
    built.map(|()| app).map_err(|panic| {
        let said = panic.downcast_ref::<String>().map_or("", String::as_str);
        let cause = if said.contains("GPU") {
            "no graphics adapter was found (on Linux, install a Vulkan driver such as mesa-vulkan-drivers)"
        } else if said.contains("xkbcommon") {
            "the library libxkbcommon-x11 is missing"
        } else {
            "there is no display to open it on (on Linux it needs X11 or XWayland, with libxcursor and libxi)"
        };
        Error::new(format!(
            "the window cannot open: {cause}. `mazemind run` plays and `mazemind export` makes pictures without one"
        ))
    })
}

/// The time since the last frame, without the long wait of an idle window.
fn frame_seconds(time: &Time<Real>) -> f32 {
    const LONGEST_FRAME: f32 = 0.25;
    const USUAL_FRAME: f32 = 1.0 / 60.0;
    if time.delta_secs() > LONGEST_FRAME {
        USUAL_FRAME
    } else {
        time.delta_secs()
    }
}

fn pass_time(mut desk: ResMut<Desk>, time: Res<Time<Real>>) {
    desk.session.update(frame_seconds(&time));
}

fn manage_window(
    mut desk: ResMut<Desk>,
    mut window: Single<&mut Window>,
    mut close_requests: MessageReader<WindowCloseRequested>,
    mut exit: MessageWriter<AppExit>,
) {
    let mode = if desk.presenting {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    }
    if close_requests.read().count() > 0 {
        desk.ask_to_quit();
    }
    if desk.has_quit {
        exit.write(AppExit::Success);
    }
}

/// bevy_egui reports the modifier keys on every frame. egui takes any event as a reason for another
/// frame, so the window would never rest.
fn drop_repeated_modifiers(mut input: Single<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
        _ => true,
    });
}

fn draw_panels(mut contexts: EguiContexts, mut desk: ResMut<Desk>) -> Result {
    let context = contexts.ctx_mut()?;
    let whole_window = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    desk.show(&mut egui::Ui::new(
        context.clone(),
        "window".into(),
        whole_window,
    ));
    Ok(())
}
