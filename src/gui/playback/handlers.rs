//! Carries out the playback's commands.

use bevy::prelude::*;

use super::clock::SPEEDS;
use super::commands::{PlayerCommand, RunCommand, TransportCommand};
use super::input::MoveRequest;
use super::opening::{Opening, SceneLeft};
use super::preparation::PreparationCommand;
use super::state::Playback;
use crate::gui::app::{
    AddHandler, NoticeCommand, PreferenceCommand, Preferences, ScreenCommand, Tab, notices,
};
use crate::model::Error;
use crate::params::Value;
use crate::run::{Player, Run, Setup};
use crate::search::record::Record;
use crate::search::views::Panel;

pub fn plugin(app: &mut App) {
    app.add_handler(|opening: On<Opening>, mut playback: Playback| playback.open(opening.clone()))
        .add_handler(handle_transport)
        .add_handler(handle_runs.pipe(notices::show_error))
        .add_handler(handle_players.pipe(notices::show_error));
}

fn handle_transport(command: On<TransportCommand>, mut playback: Playback, mut commands: Commands) {
    const FASTEST: usize = SPEEDS.len() - 1;
    match *command {
        TransportCommand::Play => playback.clock.is_playing = true,
        TransportCommand::Pause => playback.pause(),
        TransportCommand::TogglePlaying => playback.toggle_playing(),
        TransportCommand::StepForward => playback.step_forward(),
        TransportCommand::StepBack => playback.step_back(),
        TransportCommand::Seek(tick) => playback.seek_paused(tick),
        TransportCommand::PlayTo(tick) => {
            playback.clock.stop_at = Some(tick);
            playback.clock.is_playing = true;
        }
        TransportCommand::SkipTo(tick) => playback.skip_to(tick),
        TransportCommand::LayerForward => playback.step_by_layer(Record::layer_after, 0),
        TransportCommand::LayerBack => playback.step_by_layer(Record::layer_before, u32::MAX),
        TransportCommand::ShowSearchStep(step) => playback.show_search_step(step),
        TransportCommand::ReplaySearches(is_wanted) => playback.search.is_wanted = is_wanted,
        TransportCommand::SetSpeed(speed) => playback.clock.speed = speed.min(FASTEST),
        TransportCommand::Slower => playback.clock.speed = playback.speed().saturating_sub(1),
        TransportCommand::Faster => playback.clock.speed = FASTEST.min(playback.speed() + 1),
        TransportCommand::EndStepping => playback.search.reset(None),
        TransportCommand::ToggleStepping
            if playback.search.is_asked_for && playback.search_step().is_some() =>
        {
            playback.search.reset(None)
        }
        TransportCommand::ToggleStepping => {
            playback.show_search_step(0);
            commands.trigger(ScreenCommand::ShowPanel(Some(Panel::Search)));
        }
    }
}

fn handle_runs(
    command: On<RunCommand>,
    mut playback: Playback,
    preferences: Res<Preferences>,
    mut commands: Commands,
) -> Result<(), Error> {
    match *command {
        RunCommand::PlayLevel(ref game, ref level) => {
            let Setup {
                seed, max_ticks, ..
            } = **playback.setup();
            // A game's own tick limit applies unless the user has set another.
            let is_usual = max_ticks == playback.setup().game.max_ticks;
            let max_ticks = if is_usual { game.max_ticks } else { max_ticks };
            let setup = Setup::first_playable(game, level, seed, max_ticks)?;
            commands.trigger(SceneLeft);
            commands.trigger(NoticeCommand::Clear);
            commands.trigger(ScreenCommand::Show(Tab::Watch));
            if game.name == playback.setup().game.name {
                commands.trigger(RunCommand::RestartOn(setup));
                return Ok(());
            }
            let mut players = vec![preferences.as_last_set(game, &game.agents[0]); game.seats];
            if game.look.invites_a_person {
                players[1..].fill(Player::human());
            }
            commands.trigger(Opening::of(vec![Run::new(setup, players)]));
        }
        RunCommand::NextLevel => {
            commands.trigger(SceneLeft);
            commands.trigger(RunCommand::RestartOn(playback.setup().next_level()?));
        }
        RunCommand::Restart => {
            playback.announce_change();
            playback.restart(|side| side.players());
        }
        RunCommand::RestartOn(ref setup) | RunCommand::ChangeSetup(ref setup)
            if setup.game.name != playback.setup().game.name => {}
        RunCommand::RestartOn(ref setup) | RunCommand::ChangeSetup(ref setup) => {
            let keeps_pokes = matches!(*command, RunCommand::ChangeSetup(_))
                && playback
                    .sides()
                    .any(|side| side.run().pokes().next().is_some())
                && setup.has_map_of(playback.setup());
            // The player of a replay has no moves for another level.
            let able = |player: Player| match player.agent.is_some() || player.is_human() {
                true => player,
                false => preferences.as_last_set(&setup.game, &setup.game.agents[0]),
            };
            playback.announce_change();
            playback.restart_on(setup, keeps_pokes, |side| {
                side.players().into_iter().map(able).collect()
            });
            commands.trigger(PreparationCommand::Cancel);
            commands.trigger(NoticeCommand::Clear);
        }
        RunCommand::Compare => playback.compare(),
        RunCommand::Focus(side) if !playback.indices().contains(&side) => {}
        RunCommand::Focus(side) => playback.focus = side,
        RunCommand::KeepFocusedSide => playback.keep_sides(true),
        RunCommand::RemoveFocusedSide => playback.keep_sides(false),
        RunCommand::Poke {
            side,
            poke,
            is_dragged,
        } => match playback.poke(side, poke) {
            Ok(()) => commands.trigger(NoticeCommand::Clear),
            Err(_) if is_dragged => {}
            Err(error) => return Err(error),
        },
    }
    Ok(())
}

fn handle_players(
    command: On<PlayerCommand>,
    mut playback: Playback,
    preferences: Res<Preferences>,
    mut commands: Commands,
) -> Result<(), Error> {
    let present = playback.setup().game.clone();
    let players = playback.focused().players();
    let game = present.name;
    match *command {
        PlayerCommand::Seat { game, .. } if game != present.name => {}
        PlayerCommand::Seat {
            seat, ref player, ..
        } => {
            playback.seat(seat, player.clone());
            let player = player.clone();
            commands.trigger(PreferenceCommand::RememberSettings { game, player });
            commands.trigger(PreparationCommand::Cancel);
        }
        PlayerCommand::SeatForScene { seat, ref player } => playback.seat(seat, player.clone()),
        PlayerCommand::PickAgent { seat, ref name } => {
            if let Ok(agent) = present.agent(name) {
                playback.seat(seat, preferences.as_last_set(&present, &agent));
                commands.trigger(PreparationCommand::Cancel);
            }
        }
        PlayerCommand::ApplyPreset { seat, ref preset } => {
            let seat = seat.min(players.len() - 1);
            let player = preset.player(&present, &players[seat])?;
            commands.trigger(PlayerCommand::Seat { game, seat, player });
        }
        PlayerCommand::Nudge(by) => {
            let mut seats = players.iter().enumerate();
            let found = seats.find_map(|(seat, player)| Some((seat, nudged(player, by)?)));
            if let Some((seat, player)) = found {
                commands.trigger(PlayerCommand::Seat { game, seat, player });
            }
        }
        PlayerCommand::SwapSeats => playback.swap_seats(),
        PlayerCommand::ToggleControl(seat) => {
            let humans_seat = players.iter().position(Player::is_human);
            let movers_seat = playback.focused().position().player();
            let usual = preferences.as_last_set(&present, &present.agents[0]);
            playback.toggle_control(seat.or(humans_seat).unwrap_or(movers_seat), &usual);
        }
        // In a real-time game a held key counts on every tick already.
        PlayerCommand::Repeat(_)
            if playback.setup().start.is_real_time() || !playback.input.is_empty() => {}
        PlayerCommand::Press(key) | PlayerCommand::Repeat(key) => {
            playback.request(MoveRequest::Key(key))
        }
        PlayerCommand::Turn(key) => playback.request(MoveRequest::Turn(key)),
        PlayerCommand::Hold(key) => playback.input.held = key,
        PlayerCommand::Touch(key) => playback.input.touched = key,
        PlayerCommand::Click { side, action } => playback.click(side, action),
    }
    Ok(())
}

/// `player` with `by` added to its first integer parameter, if that stays in range.
fn nudged(player: &Player, by: i64) -> Option<Player> {
    let mut entries = player.settings.entries().iter();
    let (name, number) = entries.find_map(|(param, value)| match value {
        Value::Integer(number) if !param.advanced => Some((&param.name, number)),
        _ => None,
    })?;
    player
        .with([(name, number.saturating_add(by).to_string())])
        .ok()
}
