//! The operating system's window, and Bevy's and egui's plugins for it.

use std::time::Duration;

use bevy::app::PluginGroupBuilder;
use bevy::asset::AssetEventSystems;
use bevy::log::{Level as LogLevel, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::window::{WindowCloseRequested, WindowMode, WindowResizeConstraints};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass};

use super::backups::Backups;
use super::input;
use super::layout::PanelSystems;
use super::preferences::Preferences;
use super::root_ui::RootUi;
use super::screen::Screen;
use crate::gui::editor::EditorCommand;
use crate::gui::sprites::BoardSpritesPlugin;
use crate::model::Error;
use crate::platform;
use crate::scene::Ink;

/// An app with a window and egui, which draws a frame only on input or on request.
pub fn app() -> Result<App, Error> {
    let mut app = app_with_window()?;
    let idle = UpdateMode::reactive_low_power(Duration::from_secs(30));
    app.insert_resource(WinitSettings {
        focused_mode: idle,
        unfocused_mode: idle,
    });
    app.insert_resource(RenderErrorHandler(stop_at_render_error))
        .add_plugins((egui_plugin, BoardSpritesPlugin))
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, (follow_screen, follow_theme, ask_before_closing))
        .add_systems(EguiPrimaryContextPass, begin_panels.before(PanelSystems));
    Ok(app)
}

pub fn egui_plugin(app: &mut App) {
    // The renderer learns of a changed image from asset events. If those were sent before egui's
    // output, glyphs newly added to its font atlas would be missing for a frame.
    let new_letters = EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems);
    app.add_plugins((EguiPlugin::default(), input::plugin))
        .configure_sets(PostUpdate, new_letters);
}

/// Unsaved work is copied at once, since a failed driver may crash while the app is shut down.
fn stop_at_render_error(_: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    // An error can be ignored: `gui::open` or `page::stop` tries again, and reports it.
    let _ = world.resource::<Backups>().leave_copies();
    #[cfg(target_arch = "wasm32")]
    super::page::stop("The browser could not draw this page.");
    world.write_message(AppExit::error());
    RenderErrorPolicy::StopRendering
}

fn plugins(window: Window) -> PluginGroupBuilder {
    DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(Window {
                title: "Mazemind".to_owned(),
                ..window
            }),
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
}

/// The page has checked for WebGL 2 already.
#[cfg(target_arch = "wasm32")]
fn app_with_window() -> Result<App, Error> {
    let window = Window {
        canvas: Some("canvas".to_owned()),
        fit_canvas_to_parent: true,
        // Otherwise the browser would lose its shortcuts, and text fields their copy and paste.
        prevent_default_event_handling: false,
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(plugins(window));
    Ok(app)
}

/// Bevy panics where it finds no display or no graphics adapter, and offers no way to ask first.
#[cfg(not(target_arch = "wasm32"))]
fn app_with_window() -> Result<App, Error> {
    use std::panic::{self, AssertUnwindSafe};

    use bevy::app::TerminalCtrlCHandlerPlugin;
    use bevy::ecs::system::NonSendMarker;

    let window = Window {
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 800.0,
            min_height: 480.0,
            ..default()
        },
        ..default()
    };
    // Our own Ctrl+C handler also stops external agents, and does not wait for a frame.
    let plugins = plugins(window).disable::<TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| {
        app.add_plugins(plugins)
            .add_systems(Startup, |_: NonSendMarker| platform::release_quit_key());
    }));
    panic::set_hook(usual_hook);
    let Err(panic) = built else { return Ok(app) };
    let said = panic.downcast_ref::<String>().map_or("", String::as_str);
    let cause = if said.contains("GPU") {
        "no graphics adapter was found (on Linux, install a Vulkan driver such as \
         mesa-vulkan-drivers)"
    } else if said.contains("xkbcommon") {
        "the library libxkbcommon-x11 is missing"
    } else {
        "there is no display to open it on (on Linux it needs X11 or XWayland, with libxcursor \
         and libxi)"
    };
    Err(Error::new(format!(
        "the window cannot open: {cause}. `mazemind run` plays and `mazemind export` makes \
         pictures without one"
    )))
}

fn spawn_camera(mut commands: Commands) {
    // Sprites are anti-aliased when they are rasterised, and multisampling is slow without a GPU.
    commands.spawn((Camera2d, Msaa::Off));
}

fn follow_theme(preferences: Res<Preferences>, mut background: ResMut<ClearColor>) {
    let [red, green, blue] = Ink::Ground.rgb(preferences.theme);
    background.0 = Color::srgb_u8(red, green, blue);
}

fn follow_screen(screen: Res<Screen>, mut window: Single<&mut Window>) {
    let mode = if screen.is_presenting() {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    }
}

fn ask_before_closing(mut requests: MessageReader<WindowCloseRequested>, mut commands: Commands) {
    if requests.read().count() > 0 {
        commands.trigger(EditorCommand::AskToQuit);
    }
}

fn begin_panels(mut contexts: EguiContexts, mut root: ResMut<RootUi>) -> Result {
    let context = contexts.ctx_mut()?;
    let whole_window = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    root.begin(egui::Ui::new(
        context.clone(),
        "window".into(),
        whole_window,
    ));
    Ok(())
}
