//! The playback's state, and what the rest of the window may ask of it.

use std::ops::Range;
use std::sync::Arc;

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::clock::{Clock, SearchReplay};
use super::highlights::{FirstDifference, Highlights};
use super::input::Input;
use super::side::{Decisions, ShownSearch, Side, Status};
use crate::ecs::{Board, Thinking};
use crate::run::{Run, Setup};
use crate::scene::Key;

pub fn plugin(app: &mut App) {
    app.init_resource::<PlaybackState>()
        .add_observer(list_side)
        .add_observer(unlist_side);
}

fn list_side(added: On<Add, Decisions>, mut state: ResMut<PlaybackState>) {
    state.entities.push(added.entity);
}

fn unlist_side(removed: On<Remove, Decisions>, mut state: ResMut<PlaybackState>) {
    state.entities.retain(|entity| *entity != removed.entity);
}

/// What the sides share. Their runs and positions are on their entities.
#[derive(Resource, Default)]
pub struct PlaybackState {
    /// The sides in order: from one to four, all with the same setup.
    pub(super) entities: Vec<Entity>,
    /// The index of the side that the panels are about.
    pub(super) focus: usize,
    pub(super) clock: Clock,
    /// How often the user has jumped to a tick, by which a take tells a jump from fast play.
    pub seeks: u32,
    pub(super) search: SearchReplay,
    pub(super) input: Input,
    pub(super) difference: FirstDifference,
}

/// The components of one side. Bevy derives the two `Item` types that borrow them.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct SideData {
    pub board: &'static mut Board,
    pub decisions: &'static mut Decisions,
    pub highlights: &'static mut Highlights,
    thinking: Option<&'static Thinking>,
    search: Option<&'static ShownSearch>,
}

/// The sides and their shared state. Its public methods only read; other features change the
/// playback through its commands.
#[derive(SystemParam, Deref, DerefMut)]
pub struct Playback<'w, 's> {
    #[deref]
    pub(super) state: ResMut<'w, PlaybackState>,
    query: Query<'w, 's, SideData>,
    /// Sides are spawned and despawned when the system ends. Until then it sees the old ones.
    pub(super) commands: Commands<'w, 's>,
}

impl<'s> Playback<'_, 's> {
    fn components(&self, index: usize) -> SideDataReadOnlyItem<'_, '_> {
        let components = self.query.get(self.entities[index]);
        components.expect("each side is spawned")
    }

    pub fn side(&self, index: usize) -> Side<'_> {
        let components = self.components(index);
        // A side whose run ended early stands still while the others go on.
        let is_moving = components.board.position().tick() == self.tick();
        let motion = self.clock.motion.filter(|_| is_moving);
        Side {
            board: components.board,
            thinking: components.thinking,
            decisions: components.decisions,
            highlights: components.highlights,
            inspection: components.search.map(|search| &search.0),
            entity: self.entities[index],
            index,
            name: (self.entities.len() > 1).then_some(["A", "B", "C", "D"][index]),
            motion: motion.map_or(1.0, |motion| motion.min(1.0)),
            is_playing: self.is_playing(),
        }
    }

    pub(super) fn side_mut(&mut self, index: usize) -> SideDataItem<'_, 's> {
        let components = self.query.get_mut(self.state.entities[index]);
        components.expect("each side is spawned")
    }

    /// The indices of the sides.
    pub fn indices(&self) -> Range<usize> {
        0..self.entities.len()
    }

    pub fn sides(&self) -> impl ExactSizeIterator<Item = Side<'_>> {
        self.indices().map(|index| self.side(index))
    }

    pub fn focused(&self) -> Side<'_> {
        self.side(self.focus.min(self.entities.len() - 1))
    }

    pub fn runs(&self) -> Vec<Run> {
        self.sides().map(|side| side.run().clone()).collect()
    }

    pub fn setup(&self) -> &Arc<Setup> {
        self.components(0).board.run().setup()
    }

    pub fn tick(&self) -> usize {
        let tick_of = |index| self.components(index).board.position().tick();
        self.indices().map(tick_of).max().unwrap_or(0)
    }

    /// The number of ticks recorded on the longest side.
    pub fn length(&self) -> usize {
        self.sides().map(|side| side.run().len()).max().unwrap_or(0)
    }

    pub fn first_difference(&self) -> Option<usize> {
        self.difference.tick
    }

    pub fn is_playing(&self) -> bool {
        self.clock.is_playing
    }

    /// An index into [`SPEEDS`](super::SPEEDS).
    pub fn speed(&self) -> usize {
        self.clock.speed
    }

    /// The ticks in a second at normal speed. Sides play in lockstep, at the pace of the first.
    pub(super) fn pace(&self) -> f32 {
        self.components(0).board.position().pace()
    }

    pub fn ticks_per_second(&self) -> f32 {
        self.pace() * self.clock.multiple()
    }

    pub fn held_key(&self) -> Option<Key> {
        self.input.held
    }

    pub fn touched_key(&self) -> Option<Key> {
        self.input.touched
    }

    /// Whether every run ends at the tick being shown.
    pub fn is_at_end(&self) -> bool {
        self.sides().all(|side| side.has_ended())
    }

    pub fn has_thought(&self) -> bool {
        self.sides().all(Side::has_thought)
    }

    pub(super) fn nearest_played(&self, tick: usize) -> usize {
        nearest_played(self.sides().map(|side| side.run()), tick)
    }

    /// Cancels what the side's agents are thinking, and has them asked again.
    pub(super) fn think_again(&mut self, index: usize) {
        self.side_mut(index).decisions.status = Status::Due;
        let entity = self.entities[index];
        self.commands.entity(entity).remove::<Thinking>();
    }
}

/// `tick`, capped at the length of the shortest unfinished run, or else of the longest run.
pub(super) fn nearest_played<'a>(runs: impl IntoIterator<Item = &'a Run>, tick: usize) -> usize {
    let (over, unfinished): (Vec<&Run>, Vec<_>) = runs.into_iter().partition(|run| run.is_over());
    let shortest = unfinished.into_iter().map(Run::len).min();
    let longest = over.into_iter().map(Run::len).max();
    tick.min(shortest.or(longest).unwrap_or(0))
}
