//! Plays the script of the scene on show, by the commands that the user would give. It stops as soon
//! as the user gives one, and the scene is then a game like any other.

use std::sync::Arc;

use bevy::prelude::*;

use crate::gui::app::{PreferenceCommand, ScreenCommand, notices};
use crate::gui::board::CameraCommand;
use crate::gui::playback::{
    Opening, Playback, PlaybackSystems, PlayerCommand, RunCommand, SPEEDS, SceneLeft, Side,
    TransportCommand,
};
use crate::model::{Cell, Error};
use crate::scene::Point;
use crate::share::lesson::{Cue, Scene};

pub fn plugin(app: &mut App) {
    app.init_resource::<Script>()
        .add_observer(begin)
        .add_observer(end)
        .add_observer(give_way_to_transport)
        .add_observer(give_way_to_players)
        .add_observer(give_way_to_pokes)
        .add_systems(
            Update,
            play.pipe(notices::show_error).after(PlaybackSystems),
        );
}

#[derive(Resource, Default)]
pub struct Script {
    scene: Option<Arc<Scene>>,
    /// The index of the next cue to begin.
    next: usize,
    /// The cue that is under way, and the seconds since it began.
    running: Option<(Cue, f32)>,
    /// The user's own speed, while the scene has set another.
    speed_before: Option<usize>,
    pub caption: String,
    pub pointer: Option<Point>,
}

fn begin(opening: On<Opening>, mut script: ResMut<Script>, mut commands: Commands) {
    script.leave(&mut commands);
    script.scene = opening
        .scene
        .clone()
        .filter(|scene| !scene.script.is_empty() || scene.speed != 1.0);
}

fn end(_: On<SceneLeft>, mut script: ResMut<Script>, mut commands: Commands) {
    script.leave(&mut commands);
}

fn give_way_to_transport(command: On<TransportCommand>, mut script: ResMut<Script>) {
    use TransportCommand::{Seek, StepBack, StepForward, TogglePlaying};
    if matches!(*command, TogglePlaying | StepForward | StepBack | Seek(_)) {
        script.scene = None;
    }
}

fn give_way_to_players(command: On<PlayerCommand>, mut script: ResMut<Script>) {
    use PlayerCommand::{Click, PickAgent, Seat, ToggleControl};
    if matches!(
        *command,
        Seat { .. } | PickAgent { .. } | ToggleControl(_) | Click { .. }
    ) {
        script.scene = None;
    }
}

fn give_way_to_pokes(command: On<RunCommand>, mut script: ResMut<Script>) {
    if matches!(*command, RunCommand::Poke { .. }) && !script.is_poking() {
        script.scene = None;
    }
}

/// At most one cue begins in a frame, so that each meets the result of the one before.
fn play(
    mut script: ResMut<Script>,
    playback: Playback,
    time: Res<Time<Real>>,
    mut commands: Commands,
) -> Result<(), Error> {
    let Some(scene) = script.scene.clone() else {
        return Ok(());
    };
    if script.speed_before.is_none() {
        script.speed_before = Some(playback.speed());
        commands.trigger(nearest_speed(scene.speed));
    }
    if let Some((cue, seconds)) = &mut script.running {
        *seconds += time.delta_secs();
        if !is_done(cue, *seconds, &scene, &playback, &mut commands) {
            return Ok(());
        }
    }
    let cue = scene.script.get(script.next).cloned();
    script.next += 1;
    script.running = cue.clone().map(|cue| (cue, 0.0));
    let Some(cue) = cue else {
        script.scene = None;
        if let Some(tick) = scene.play_to.filter(|_| !scene.script.is_empty()) {
            commands.trigger(TransportCommand::PlayTo(tick));
        }
        return Ok(());
    };
    script.begin_cue(cue, &scene, &playback, &mut commands)
}

/// Also keeps the cue going.
fn is_done(
    cue: &Cue,
    seconds: f32,
    scene: &Scene,
    playback: &Playback,
    commands: &mut Commands,
) -> bool {
    match *cue {
        Cue::Wait(length) => seconds >= length,
        Cue::Play(tick) | Cue::Seek(tick) => {
            // A script shows a search only where it says so, unless the scene plays on by itself.
            if scene.play_to.is_none() && playback.is_within_search() && playback.is_playing() {
                commands.trigger(TransportCommand::EndStepping);
            }
            let has_arrived = playback.tick() >= tick || playback.is_at_end();
            // One skip lasts only for a moment, so that the window shows its progress.
            if matches!(cue, Cue::Seek(_)) && !has_arrived && playback.has_thought() {
                commands.trigger(TransportCommand::SkipTo(tick));
            }
            has_arrived && playback.has_thought() && playback.sides().all(|side| side.motion >= 1.0)
        }
        Cue::Search(last) => {
            let last = last.min(playback.search_steps());
            let is_done =
                playback.has_thought() && playback.search_step().is_none_or(|step| step >= last);
            if is_done {
                commands.trigger(TransportCommand::ShowSearchStep(last));
            }
            is_done
        }
        _ => playback.has_thought(),
    }
}

impl Script {
    /// Whether an edit to the world is now the script's own, and not the user's.
    pub fn is_poking(&self) -> bool {
        matches!(self.running, Some((Cue::Poke(_), _)))
    }

    #[cfg(test)]
    pub fn has_ended(&self) -> bool {
        self.scene.is_none()
    }

    /// Whether it needs frames. While it plays ticks or steps, the playback asks for them.
    pub fn is_busy(&self) -> bool {
        self.scene.is_some() && !matches!(self.running, Some((Cue::Play(_) | Cue::Search(_), _)))
    }

    fn leave(&mut self, commands: &mut Commands) {
        if let Some(speed) = std::mem::take(self).speed_before {
            commands.trigger(TransportCommand::SetSpeed(speed));
        }
    }

    fn begin_cue(
        &mut self,
        cue: Cue,
        scene: &Scene,
        playback: &Playback,
        commands: &mut Commands,
    ) -> Result<(), Error> {
        match cue {
            Cue::Play(tick) if tick > playback.tick() => {
                commands.trigger(TransportCommand::PlayTo(tick))
            }
            Cue::Play(_) => {}
            Cue::Seek(tick) => commands.trigger(TransportCommand::SkipTo(tick)),
            Cue::Wait(_) => commands.trigger(TransportCommand::Pause),
            Cue::Step(step) => commands.trigger(TransportCommand::ShowSearchStep(step)),
            Cue::Search(_) => {
                commands.trigger(TransportCommand::ShowSearchStep(
                    playback.search_step().unwrap_or(0),
                ));
                commands.trigger(TransportCommand::PlayTo(playback.tick()));
            }
            Cue::Speed(speed) => commands.trigger(nearest_speed(speed * scene.speed)),
            Cue::Set { values, side, seat } => {
                // The user may have taken a side away.
                if let Some(side) = playback.sides().nth(side) {
                    let player = side.players()[seat].with(values)?;
                    commands.trigger(RunCommand::Focus(side.index));
                    commands.trigger(PlayerCommand::SeatForScene { seat, player });
                }
            }
            Cue::Poke(poke) => {
                let is_possible = |side: Side| side.run().poked_at(playback.tick(), poke).is_ok();
                let side = playback.sides().position(is_possible).unwrap_or(0);
                commands.trigger(RunCommand::Poke {
                    side,
                    poke,
                    is_dragged: false,
                });
            }
            Cue::Caption(text) => (self.caption, self.pointer) = (text, None),
            Cue::Point(x, y) => self.pointer = Some(Cell::new(x, y).into()),
            Cue::Follow | Cue::Zoom(_) | Cue::ZoomAt(..) => {
                commands.trigger(CameraCommand::Frame(cue.framing().unwrap_or_default()));
            }
            Cue::Panel(panel) => commands.trigger(ScreenCommand::ShowPanel(panel)),
            Cue::Overlays(switches) => {
                commands.trigger(PreferenceCommand::SetSceneOverlays(switches))
            }
        }
        Ok(())
    }
}

fn nearest_speed(multiple: f32) -> TransportCommand {
    let ratio = |index: usize| (SPEEDS[index].0 / multiple).max(multiple / SPEEDS[index].0);
    let nearest = (0..SPEEDS.len()).min_by(|&a, &b| ratio(a).total_cmp(&ratio(b)));
    TransportCommand::SetSpeed(nearest.unwrap_or_default())
}
