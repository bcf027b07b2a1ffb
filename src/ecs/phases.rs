//! Playing a tick: by a game's own systems, one for each phase, or else by one call of its `step`.

use bevy::ecs::system::{ScheduleSystem, SystemParam};
use bevy::prelude::*;

use super::schedule::TickSet;
use super::tick::Playing;
use super::{Board, PieceWriter, Tick};
use crate::model::{Dice, Game};

/// A game whose ticks are played phase by phase, each by a system. This is optional: any other game
/// plays [`Game::step`] whole, and gets its pieces from its picture.
///
/// The rules must exist once, so each phase is a function that [`Game::step`] calls too.
pub trait Phases: Game {
    /// What the phases of one tick tell each other. Each tick starts from the default.
    type Scratch: Default + Send + Sync + 'static;
}

/// Adds a game's phases to an app that has [`MazemindPlugin`](crate::MazemindPlugin).
pub trait AddPhases {
    /// Plays every tick of `G` with `systems`, which should be chained. Each takes
    /// [`PlayingBoards`], plays its phase, and gives what changed to a [`PieceWriter`].
    fn add_phases<G: Phases, M>(
        &mut self,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;
}

impl AddPhases for App {
    fn add_phases<G: Phases, M>(
        &mut self,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        self.add_systems(Tick, prepare_phases::<G>.in_set(TickSet::Prepare));
        self.add_systems(Tick, systems.in_set(TickSet::Phases))
    }
}

/// On a board whose game has systems of its own, for the length of a tick.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct HasPhases;

#[derive(Component)]
struct Scratch<G: Phases>(G::Scratch);

/// The boards of the game `G` that are playing this tick.
#[derive(SystemParam)]
pub struct PlayingBoards<'w, 's, G: Phases> {
    boards: Query<'w, 's, PlayingData<G>>,
}

type PlayingData<G> = (
    Entity,
    &'static mut Board,
    &'static Playing,
    &'static mut Scratch<G>,
);

/// All that a phase needs of one board.
#[non_exhaustive]
pub struct PlayingBoard<'a, G: Phases> {
    /// The board's entity.
    pub entity: Entity,
    /// The level and its rules.
    pub game: &'a G,
    /// The state, as the earlier phases of this tick left it.
    pub state: &'a mut G::State,
    /// The legal action that was chosen for this tick.
    pub action: G::Action,
    /// What the earlier phases of this tick noted.
    pub scratch: &'a mut G::Scratch,
    /// The game's random number generator.
    pub dice: &'a mut Dice,
}

impl<G: Phases> PlayingBoards<'_, '_, G> {
    /// Each of the boards.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = PlayingBoard<'_, G>> {
        self.boards
            .iter_mut()
            .filter_map(|(entity, board, playing, scratch)| {
                let (game, state, dice) = board.into_inner().position.typed_mut::<G>()?;
                Some(PlayingBoard {
                    entity,
                    game,
                    state,
                    action: G::action(playing.action)?,
                    scratch: &mut scratch.into_inner().0,
                    dice,
                })
            })
    }

    /// Plays `phase` on each board, with an observer that collects its events. Once the phase is
    /// over, `apply` turns them into changes to that board's pieces.
    pub(crate) fn play_phase<E>(
        &mut self,
        pieces: &mut PieceWriter,
        apply: fn(&PlayingBoard<G>, Vec<E>, &mut PieceWriter),
        phase: impl Fn(&mut PlayingBoard<G>, &mut &mut dyn FnMut(E)),
    ) {
        for mut board in self.iter_mut() {
            let mut events = Vec::new();
            let mut observe: &mut dyn FnMut(E) = &mut |event| events.push(event);
            phase(&mut board, &mut observe);
            apply(&board, events, pieces);
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, play_whole_ticks.in_set(TickSet::Phases));
    app.add_systems(Tick, end_phases.in_set(TickSet::Record));
}

fn prepare_phases<G: Phases>(
    boards: Query<(Entity, &Board), With<Playing>>,
    mut commands: Commands,
) {
    for (entity, board) in &boards {
        if board.position.typed::<G>().is_some() {
            commands
                .entity(entity)
                .insert((HasPhases, Scratch::<G>(default())));
        }
    }
}

fn play_whole_ticks(
    mut boards: Query<(Entity, &mut Board, &Playing), Without<HasPhases>>,
    mut pieces: PieceWriter,
) {
    for (entity, mut board, playing) in &mut boards {
        pieces.play_whole_tick(entity, &mut board.position, playing.action);
    }
}

/// The marker must not outlast the tick, since the board may hold another game by the next one.
fn end_phases(boards: Query<Entity, With<HasPhases>>, mut commands: Commands) {
    for entity in &boards {
        commands.entity(entity).remove::<HasPhases>();
    }
}
