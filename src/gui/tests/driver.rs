use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_egui::EguiPrimaryContextPass;
use egui::accesskit::Role;
use egui::{Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::Catalog;
use crate::gui::app::RootUi;
use crate::gui::playback::{
    History, Opening, Playback, PlayerCommand, Preparation, RunCommand, TransportCommand,
};
use crate::gui::{add_features, sprites};
use crate::model::Poke;
use crate::run::testing::start;
use crate::run::{Player, Run};

#[derive(Deref, DerefMut)]
pub struct Driver {
    #[deref]
    harness: Harness<'static, App>,
    playback: SystemState<Playback<'static, 'static>>,
}

pub fn run(game: &str, level: &str, agent: &str, settings: &[(&str, &str)]) -> Run {
    let game = Catalog::new().game(game).unwrap();
    start(&game, level, agent, settings, 0)
}

pub fn pacman() -> Driver {
    Driver::paused(run("pacman", "classic", "minimin", &[]))
}

impl Driver {
    pub fn new(opening: Opening) -> Self {
        let mut app = App::new();
        let frame = TimeUpdateStrategy::ManualDuration(Duration::from_millis(50));
        app.add_plugins((MinimalPlugins, sprites::without_renderer))
            .insert_resource(frame);
        add_features(&mut app, Catalog::new(), opening);
        let frame = |ui: &mut egui::Ui, app: &mut App| {
            app.update();
            let whole_window = ui.new_child(egui::UiBuilder::new());
            app.world_mut().resource_mut::<RootUi>().begin(whole_window);
            app.world_mut().run_schedule(EguiPrimaryContextPass);
            // These tests read no pixels, and drawing each glyph finely would take half of their time.
            ui.ctx().all_styles_mut(|style| {
                style.visuals.text_options.font_hinting = false;
                style.visuals.text_options.subpixel_binning = false;
            });
        };
        let harness = Harness::builder().with_size(egui::vec2(1280.0, 720.0));
        Self {
            playback: SystemState::new(app.world_mut()),
            harness: harness.build_ui_state(frame, app),
        }
    }

    /// Paused at the start, with the first decision made.
    pub fn paused(run: Run) -> Self {
        let mut driver = Self::new(Opening {
            is_playing: false,
            ..Opening::of(vec![run])
        });
        driver.settle();
        driver
    }

    pub fn resource<T: Resource>(&self) -> &T {
        self.state().world().resource()
    }

    pub fn playback(&mut self) -> Playback<'_, '_> {
        let world = self.harness.state_mut().world_mut();
        self.playback.get_mut(world).unwrap()
    }

    pub fn actions(&mut self, side: usize) -> String {
        self.playback().side(side).run().actions()
    }

    pub fn player(&mut self) -> Player {
        self.playback().focused().players().remove(0)
    }

    pub fn history(&self) -> Vec<String> {
        self.resource::<History>().labels()
    }

    pub fn has_quit(&self) -> bool {
        self.state().should_exit().is_some()
    }

    /// Carries out `command`, and lets no frame pass.
    pub fn command<'a>(&mut self, command: impl Event<Trigger<'a>: Default>) {
        let world = self.state_mut().world_mut();
        world.trigger(command);
        world.flush();
    }

    pub fn set(&mut self, name: &str, value: &str) {
        let game = self.playback().setup().game.name;
        let player = self.player().with([(name, value)]).unwrap();
        self.command(PlayerCommand::Seat {
            game,
            seat: 0,
            player,
        });
    }

    pub fn poke(&mut self, poke: Poke) {
        self.command(RunCommand::Poke {
            side: 0,
            poke,
            is_dragged: false,
        });
    }

    /// Lets frames pass, without their panels, until `is_done`.
    #[track_caller]
    pub fn update_until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let started = std::time::Instant::now();
        self.state_mut().update();
        while !is_done(self) {
            assert!(started.elapsed().as_secs() < 300, "it never came about");
            self.state_mut().update();
            std::thread::yield_now();
        }
    }

    /// Lets time pass until nothing more happens without the user.
    pub fn settle(&mut self) {
        self.update_until(|window| {
            !window.playback().is_busy() && !window.resource::<Preparation>().is_under_way()
        });
        self.run_steps(3);
    }

    /// Carries out `command`, and then [settles](Self::settle).
    pub fn settle_after<'a>(&mut self, command: impl Event<Trigger<'a>: Default>) {
        self.command(command);
        self.settle();
    }

    pub fn play_ticks(&mut self, ticks: usize) {
        self.command(TransportCommand::ReplaySearches(false));
        for _ in 0..ticks {
            self.command(TransportCommand::StepForward);
            self.update_until(|window| !window.playback().is_busy());
        }
        self.run_steps(2);
    }

    pub fn shows(&self, text: &str) -> bool {
        self.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        let started = std::time::Instant::now();
        while !self.shows(text) {
            assert!(started.elapsed().as_secs() < 300, "`{text}` never showed");
            self.step();
        }
        self.run_steps(3);
    }

    pub fn click(&mut self, label: &str) {
        self.get_by_label(label).click();
        self.run_steps(3);
    }

    pub fn press(&mut self, key: Key) {
        self.key_press(key);
        self.run_steps(2);
    }

    /// The middle of a cell, or any other point, on the first board.
    pub fn place_of(&mut self, point: impl Into<crate::scene::Point>) -> egui::Pos2 {
        let board = self.playback().side(0).entity;
        let placement = *self
            .state()
            .world()
            .get::<sprites::Placement>(board)
            .unwrap();
        let pixel = placement.pixel(point.into());
        egui::pos2(pixel.x, pixel.y) / self.ctx.pixels_per_point()
    }

    /// Presses the mouse at the first place, moves it through the others, and lets go.
    pub fn drag_through(&mut self, places: &[egui::Pos2]) {
        self.hover_at(places[0]);
        self.step();
        self.drag_at(places[0]);
        for &place in places {
            self.step();
            self.hover_at(place);
        }
        self.drop_at(places[places.len() - 1]);
        self.run_steps(3);
    }

    pub fn formula_text(&self) -> String {
        let field = self.get_by_role_and_label(Role::MultilineTextInput, "formula");
        field.value().unwrap()
    }

    pub fn type_into(&mut self, role: Role, label: &str, text: &str) {
        self.get_by_role_and_label(role, label).focus();
        self.run_steps(2);
        self.replace_text(text);
    }

    pub fn type_formula(&mut self, text: &str) {
        self.type_into(Role::MultilineTextInput, "formula", text);
    }

    /// Types over all that the focused field holds.
    pub fn replace_text(&mut self, text: &str) {
        self.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.event(egui::Event::Text(text.to_owned()));
        self.run_steps(3);
    }

    pub fn drop_file(&mut self, path: &Path, text: &str) {
        std::fs::write(path, text).unwrap();
        let dropped = Arc::new(Dropped(path.to_owned()));
        self.input_mut().dropped_files.push(dropped);
        self.run_steps(3);
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        Err("only the path is used".to_owned())
    }
}
