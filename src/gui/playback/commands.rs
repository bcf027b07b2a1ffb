//! The commands that concern the playback.

use std::sync::Arc;

use bevy::prelude::*;

use super::clock::SPEEDS;
use super::input::MoveRequest;
use super::state::Playback;
use crate::gui::app::{Command, Opening, Preferences, View};
use crate::model::{Error, Level};
use crate::params::Value;
use crate::run::{GameKind, Player, Preset, Run, Setup};
use crate::search::record::Record;
use crate::search::views::Panel;

pub fn obey(
    command: On<Command>,
    mut playback: Playback,
    preferences: Res<Preferences>,
    mut commands: Commands,
) {
    obey_transport(&command, &mut playback);
    obey_runs(&command, &mut playback, &preferences, &mut commands);
    obey_players(&command, &mut playback, &preferences, &mut commands);
}

fn obey_transport(command: &Command, playback: &mut Playback) {
    const FASTEST: usize = SPEEDS.len() - 1;
    match *command {
        Command::Play => playback.clock.is_playing = true,
        Command::Pause => playback.pause(),
        Command::TogglePlaying => playback.toggle_playing(),
        Command::StepForward => playback.step_forward(),
        Command::StepBack => playback.step_back(),
        Command::Seek(tick) => playback.seek_paused(tick),

        Command::LayerForward => playback.step_by_layer(Record::layer_after, 0),
        Command::LayerBack => playback.step_by_layer(Record::layer_before, u32::MAX),
        Command::ShowSearchStep(step) => playback.show_search_step(step),
        Command::ReplaySearches(is_wanted) => playback.search.is_wanted = is_wanted,
        Command::SetSpeed(speed) => playback.clock.speed = speed.min(FASTEST),
        Command::Slower => playback.clock.speed = playback.speed().saturating_sub(1),
        Command::Faster => playback.clock.speed = FASTEST.min(playback.speed() + 1),
        _ => {}
    }
}

fn obey_runs(
    command: &Command,
    playback: &mut Playback,
    preferences: &Preferences,
    commands: &mut Commands,
) {
    match command {
        Command::Open(opening) => playback.open(opening.clone()),
        Command::PlayLevel(game, level) => match start_level(playback, preferences, game, level) {
            Ok(start) => {
                commands.trigger(Command::ClearNotice);
                commands.trigger(Command::Show(View::Watch));
                commands.trigger(start);
            }
            Err(error) => commands.trigger(Command::Notify(Err(error))),
        },
        Command::ToggleStepping => {
            let has_begun = playback.toggle_stepping();
            if has_begun {
                commands.trigger(Command::ShowPanel(Some(Panel::Search)));
            }
        }
        Command::Restart => playback.restart(|side| side.players()),
        Command::RestartOn(setup) if setup.game.name == playback.setup().game.name => {
            playback.restart_on(setup, |side| side.players());
            commands.trigger(Command::ClearNotice);
        }
        Command::Compare => playback.compare(),
        Command::Focus(side) if *side < playback.sides().len() => playback.focus = *side,
        Command::KeepFocusedSide => playback.keep_sides(true),
        Command::RemoveFocusedSide => playback.keep_sides(false),
        Command::Poke {
            side,
            poke,
            is_dragged,
        } => match playback.poke(*side, *poke) {
            Ok(()) => commands.trigger(Command::ClearNotice),
            Err(error) if !is_dragged => commands.trigger(Command::Notify(Err(error))),
            Err(_) => {}
        },
        _ => {}
    }
}

fn obey_players(
    command: &Command,
    playback: &mut Playback,
    preferences: &Preferences,
    commands: &mut Commands,
) {
    let present = playback.setup().game.clone();
    match command {
        Command::Seat { game, seat, player } if *game == present.name => {
            playback.seat(*seat, player.clone());
            commands.trigger(Command::RememberSettings {
                game,
                player: player.clone(),
            });
        }
        Command::PickAgent { seat, name } => {
            if let Ok(agent) = present.agent(name) {
                playback.seat(*seat, preferences.as_last_set(&present, &agent));
            }
        }
        Command::ApplyPreset { seat, preset } => {
            commands.trigger(Command::or_notice(seat_preset(playback, *seat, preset)));
        }
        Command::Nudge(by) => {
            if let Some(seating) = nudge(playback, *by) {
                commands.trigger(seating);
            }
        }
        Command::SwapSeats => playback.swap_seats(),
        Command::ToggleControl(seat) => {
            let side = playback.focused();
            let persons = side.players().iter().position(Player::is_human);
            playback.toggle_control(seat.or(persons).unwrap_or(side.position().player()));
        }
        Command::Press(key) => playback.request(MoveRequest::Key(*key)),
        Command::Hold(key) => playback.input.held = *key,
        Command::Click { side, action } => playback.click(*side, *action),
        _ => {}
    }
}

fn start_level(
    playback: &Playback,
    preferences: &Preferences,
    game: &Arc<GameKind>,
    level: &Level,
) -> Result<Command, Error> {
    let present = playback.setup();
    let load =
        |rules: &[_]| Setup::new(game, level.clone(), rules, present.seed, present.max_ticks);
    // A bare map may need a rule, such as its goal, which the user can only set before opening it.
    let setup = load(&[]).or_else(|error| {
        let own_rules = present.game.default_rules.with(&present.level.rules)?;
        let asked = present.rules.changed_from(&own_rules);
        if game.name == present.game.name && !asked.is_empty() {
            load(&asked)
        } else {
            Err(error)
        }
    })?;
    if game.name == present.game.name {
        return Ok(Command::RestartOn(Box::new(setup)));
    }
    let agent = preferences.as_last_set(game, &game.agents[0]);
    let mut players = vec![agent; game.seats];
    if game.look.invites_a_person {
        players[1..].fill(Player::human());
    }
    Ok(Command::Open(Opening::of(vec![Run::new(setup, players)])))
}

fn seat_preset(playback: &Playback, seat: usize, preset: &Preset) -> Result<Command, Error> {
    let game = &playback.setup().game;
    let players = playback.focused().players();
    let seat = seat.min(players.len() - 1);
    Ok(Command::Seat {
        game: game.name,
        seat,
        player: preset.player(game, &players[seat])?,
    })
}

fn nudge(playback: &Playback, by: i64) -> Option<Command> {
    let players = playback.focused().players();
    players.iter().enumerate().find_map(|(seat, player)| {
        let mut entries = player.settings.entries().iter();
        let (name, number) = entries.find_map(|(param, value)| match value {
            Value::Integer(number) if !param.advanced => Some((&param.name, number)),
            _ => None,
        })?;
        let nudged = number.saturating_add(by).to_string();
        Some(Command::Seat {
            game: playback.setup().game.name,
            seat,
            player: player.with([(name, nudged)]).ok()?,
        })
    })
}
