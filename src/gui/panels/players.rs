//! The rest of the left panel: who plays, and their parameters.

use bevy::prelude::Commands;
use egui::Ui;

use super::program::ProgramField;
use crate::gui::dialogs::{OpenChecker, OpenTuner};
use crate::gui::files::{FileCommand, Purpose};
use crate::gui::playback::{Playback, PlayerCommand, RunCommand, Side};
use crate::gui::widgets;
use crate::lab::Tuning;
use crate::params::Settings;
use crate::run::{Comparison, GameKind, Player, Preset};
use crate::scene::Ink;

pub fn ui(ui: &mut Ui, playback: &Playback, program: &mut ProgramField, commands: &mut Commands) {
    ui.horizontal_wrapped(|ui| compare(ui, playback, commands));
    let side = playback.focused();
    let game = &playback.setup().game;
    for (number, player) in side.players().iter().enumerate() {
        let seat = Seat {
            game,
            number,
            player,
        };
        ui.push_id((playback.focused().index, number), |ui| {
            seat.ui(ui, side, program, commands)
        });
    }
    let help = "Start again with the other player moving first";
    if game.seats > 1 && widgets::button(ui, "Swap sides", help) {
        commands.trigger(PlayerCommand::SwapSeats);
    }
}

fn compare(ui: &mut Ui, playback: &Playback, commands: &mut Commands) {
    const HELP: &str = "Put a copy of this run beside it, to give it another agent or settings";
    let Some(focused) = playback.focused().name else {
        if widgets::button(ui, "Compare side by side", HELP) {
            commands.trigger(RunCommand::Compare);
        }
        return;
    };
    let sides = playback.sides().len();
    ui.spacing_mut().item_spacing.x = 3.0;
    for side in playback.sides() {
        let name = side.name.unwrap_or_default();
        let help = format!("Change and explain side {name}");
        if widgets::selectable(ui, name == focused, &format!("Side {name}"), &help) {
            commands.trigger(RunCommand::Focus(side.index));
        }
    }
    ui.end_row();
    if sides < Comparison::MOST_RUNS && widgets::button(ui, "Add a side", HELP) {
        commands.trigger(RunCommand::Compare);
    }
    if sides > 2 && widgets::button(ui, &format!("Drop {focused}"), "Compare without this side") {
        commands.trigger(RunCommand::RemoveFocusedSide);
    }
    let help = "Stop comparing. The comparison stays under Runs.";
    if widgets::button(ui, &format!("Keep only {focused}"), help) {
        commands.trigger(RunCommand::KeepFocusedSide);
    }
}

struct Seat<'a> {
    game: &'a GameKind,
    number: usize,
    player: &'a Player,
}

impl Seat<'_> {
    fn ui(&self, ui: &mut Ui, side: Side, program: &mut ProgramField, commands: &mut Commands) {
        const PROGRAM: (&str, &str) = (
            "External agent…",
            "Play an agent of your own, written in any language.",
        );
        let player = self.player;
        widgets::section(ui, side.position().controls().seat_name(self.number));
        let agents = self.game.agents.iter();
        let options = agents.map(|agent| (agent.title(), agent.about.as_str()));
        let options = options.chain([(PROGRAM.0.to_owned(), PROGRAM.1)]);
        let help = format!(
            "{}\nFiles and the command line call it `{}`.",
            player.about, player.name
        );
        let picked = widgets::picker(ui, "Agent", &help, &player.title(), options);
        match picked.map(|index| self.game.agents.get(index)) {
            Some(Some(agent)) => {
                program.close();
                commands.trigger(PlayerCommand::PickAgent {
                    seat: self.number,
                    name: agent.name.clone(),
                });
            }
            Some(None) => program.open(side, self.number),
            None => {}
        }
        program.ui(ui, side, self.number, commands);
        if player.is_human() {
            widgets::aside(ui, self.game.look.controls);
        } else if player.agent.is_none() {
            widgets::alert(ui, &player.about, Ink::Orange);
        }
        ui.add_enabled_ui(player.agent.is_some(), |ui| {
            let shown = ui.push_id(&player.name, |ui| widgets::settings(ui, &player.settings));
            if let Some(settings) = shown.inner {
                commands.trigger(self.with(settings));
            }
        });
        ui.horizontal_wrapped(|ui| self.buttons(ui, commands));
    }

    fn with(&self, settings: Settings) -> PlayerCommand {
        PlayerCommand::Seat {
            game: self.game.name,
            seat: self.number,
            player: Player {
                settings,
                ..self.player.clone()
            },
        }
    }

    fn buttons(&self, ui: &mut Ui, commands: &mut Commands) {
        let seat = self.number;
        let player = self.player;
        let (label, help) = if player.is_human() {
            ("Hand back", "Let the agent play on from here (T)")
        } else {
            ("Take over", "Play on from here yourself (T)")
        };
        ui.spacing_mut().item_spacing.x = 4.0;
        if widgets::button(ui, label, help) {
            commands.trigger(PlayerCommand::ToggleControl(Some(seat)));
        }
        if player.agent.is_none() || player.settings.entries().is_empty() {
            return;
        }
        if widgets::button(ui, "Reset", "Put every parameter back to its default") {
            widgets::reset_formula_fields(ui);
            commands.trigger(self.with(player.settings.defaults()));
        }
        let has_numbers = Tuning::tunable(player).next().is_some();
        if has_numbers && widgets::button(ui, "Tune", "Search for the numbers that win most often")
        {
            commands.trigger(OpenTuner { seat });
        }
        let checker = self.game.checker;
        let can_check = checker.is_some_and(|checker| checker.formula(&player.settings).is_some());
        let help = "Is this formula admissible and consistent? It needs a small level.";
        if can_check && widgets::button(ui, "Check", help) {
            commands.trigger(OpenChecker { seat });
        }
        let presets = ui.menu_button("Preset", |ui| {
            if widgets::button(ui, "Save…", "Keep this agent's settings in a file") {
                let preset = Preset::of(self.game, player);
                commands.trigger(FileCommand::Choose(Purpose::SavePreset(preset)));
            }
            if widgets::button(ui, "Load…", "Take an agent and its settings from a file") {
                commands.trigger(FileCommand::Choose(Purpose::LoadPreset { seat }));
            }
        });
        presets
            .response
            .on_hover_text("Save or load an agent's settings");
    }
}
