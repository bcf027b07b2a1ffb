//! The rest of the left panel: who plays, and their parameters.

use egui::Ui;

use super::checker::Checker;
use super::draft::Draft;
use super::file_picker::Purpose;
use super::tuner::Tuner;
use super::{Studio, lane_name, params, theme};
use crate::external::NamedAgent;
use crate::gui::task::Task;
use crate::lab::Tuning;
use crate::model::Error;
use crate::run::{GameKind, Player, Run};
use crate::scene::Ink;

/// An external program on its way into a seat.
#[derive(Default)]
pub struct Starting {
    /// The lane's id and the seat for which the command field is open.
    place: Option<(u64, usize)>,
    task: Option<Task<Result<Player, Error>>>,
}

pub fn show(studio: &mut Studio, ui: &mut Ui) {
    let seats = studio.session.setup().game.seats;
    ui.separator();
    compare(studio, ui);
    for seat in 0..seats {
        ui.push_id((studio.focused(), seat), |ui| show_seat(studio, seat, ui));
    }
    if seats > 1
        && theme::button(
            ui,
            "Swap sides",
            "Start again with the other player moving first",
        )
    {
        let swapped = |lane: &crate::gui::session::Lane| {
            Run::new(
                lane.run.setup().as_ref().clone(),
                lane.players().into_iter().rev().collect(),
            )
        };
        studio
            .session
            .open(studio.session.lanes().iter().map(swapped).collect());
    }
}

fn compare(studio: &mut Studio, ui: &mut Ui) {
    ui.horizontal(|ui| {
        if studio.session.lanes().len() == 1 {
            if theme::button(
                ui,
                "Compare side by side",
                "Put a copy of this run beside it, to give it another agent or settings",
            ) {
                studio.session.compare();
                studio.focus = 1;
            }
            return;
        }
        for lane in 0..2 {
            let name = lane_name(lane);
            ui.selectable_value(&mut studio.focus, lane, format!("Side {name}"))
                .on_hover_text(format!("Change and explain side {name}"));
        }
        let name = lane_name(studio.focused());
        if theme::button(
            ui,
            &format!("Keep only {name}"),
            "Stop comparing. The pair stays under Runs.",
        ) {
            studio.session.keep_only(studio.focused());
        }
    });
}

fn show_seat(studio: &mut Studio, seat: usize, ui: &mut Ui) {
    let game = studio.session.setup().game.clone();
    let player = studio
        .lane()
        .run
        .player_at(seat, studio.lane().position.tick())
        .clone();
    theme::section(ui, studio.lane().position.seat_name(seat));
    let agents = game
        .agents
        .iter()
        .map(|agent| (agent.name.as_str(), agent.about.as_str()));
    let program = (
        "A program…",
        "Play an agent of your own, written in any language.",
    );
    if let Some(index) = theme::picker(
        ui,
        "Agent",
        &player.about,
        &player.name,
        agents.chain([program]),
    ) {
        let agent = game
            .agents
            .get(index)
            .map(|agent| studio.preferences.as_last_set(&game, agent));
        studio.players = Starting {
            place: agent.is_none().then_some((studio.lane().id, seat)),
            task: None,
        };
        agent
            .into_iter()
            .for_each(|agent| studio.session.seat(studio.focused(), seat, agent));
    }
    if studio.players.place == Some((studio.lane().id, seat)) {
        start_program(studio, seat, ui);
    }
    if player.is_human() {
        theme::aside(ui, game.look.controls);
    } else if player.agent.is_none() {
        theme::alert(ui, &player.about, Ink::Orange);
    }
    let shown = ui.add_enabled_ui(player.agent.is_some(), |ui| {
        ui.push_id(&player.name, |ui| params::show(ui, &player.settings))
            .inner
    });
    if let Some(settings) = shown.inner {
        studio.seat(
            seat,
            Player {
                settings,
                ..player.clone()
            },
        );
    }
    ui.horizontal_wrapped(|ui| seat_buttons(studio, &game, seat, &player, ui));
}

fn seat_buttons(studio: &mut Studio, game: &GameKind, seat: usize, player: &Player, ui: &mut Ui) {
    let (label, help) = match player.is_human() {
        true => ("Hand back", "Let the agent play on from here (T)"),
        false => ("Take over", "Play on from here yourself (T)"),
    };
    ui.spacing_mut().item_spacing.x = 4.0;
    if theme::button(ui, label, help) {
        studio.session.toggle_control(studio.focused(), seat);
    }
    if player.agent.is_none() || player.settings.entries().is_empty() {
        return;
    }
    if theme::button(ui, "Reset", "Put every parameter back to its default") {
        let settings = player.settings.defaults();
        studio.seat(
            seat,
            Player {
                settings,
                ..player.clone()
            },
        );
    }
    if Tuning::tunable(player).next().is_some()
        && theme::button(ui, "Tune", "Search for the numbers that win most often")
    {
        studio.tuner = Some(Tuner::new(
            studio.session.setup(),
            &studio.lane().players(),
            seat,
        ));
    }
    studio.checker = Checker::button(studio.session.setup(), player, ui).or(studio.checker.take());
    let presets = ui.menu_button("Preset", |ui| {
        if theme::button(ui, "Save…", "Keep this agent's settings in a file") {
            studio
                .file_picker
                .ask(Purpose::SavePreset(crate::run::Preset::of(game, player)));
        }
        if theme::button(ui, "Load…", "Take an agent and its settings from a file") {
            studio.file_picker.ask(Purpose::LoadPreset { seat });
        }
    });
    presets
        .response
        .on_hover_text("Save or load an agent's settings");
}

fn start_program(studio: &mut Studio, seat: usize, ui: &mut Ui) {
    let id = egui::Id::new("command");
    let mut draft = Draft::load(ui, id, "");
    let field = draft
        .field(ui, id, "python3 bot.py")
        .on_hover_text("The command that starts your agent. It runs with your rights.");
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    ui.horizontal(|ui| {
        if theme::button(ui, "Start", "Start the program and let it play from here") || is_entered {
            let (command, setup) = (draft.text.clone(), studio.session.setup().clone());
            let start = move |progress: &_| NamedAgent::working_program(&command, &setup, progress);
            (studio.players.task, draft.error) = (Some(Task::spawn(start)), None);
        }
        if studio.players.task.is_some() {
            ui.spinner();
        }
    });
    if let Some(player) =
        Task::take_answer(&mut studio.players.task).and_then(|answer| draft.check(answer))
    {
        studio.players.place = None;
        studio.session.seat(studio.focused(), seat, player);
    }
    draft.store(ui, id);
}

impl Studio {
    /// Seats `player` in the focused lane, and remembers its settings for next time.
    pub(super) fn seat(&mut self, seat: usize, player: Player) {
        self.preferences
            .remember(&self.session.setup().game, &player);
        self.session.seat(self.focused(), seat, player);
    }
}
