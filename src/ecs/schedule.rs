//! The order of the plugin's systems, declared once.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

/// The schedule that plays one tick on each board that has an action to play. It runs within
/// `Update`, as often as there are actions.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// The plugin's systems in `Update`. Write [`Play`](super::Play) and [`Restore`](super::Restore)
/// before them, and read the entities and the messages after them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct MazemindSystems;

/// The parts of [`MazemindSystems`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum FrameSet {
    Restore,
    Play,
}

/// The parts of [`Tick`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum TickSet {
    /// Each board's next action is checked.
    Begin,
    /// Each game with phases marks its boards, and resets their scratch data.
    Prepare,
    /// The games' own systems.
    Phases,
    /// The result is added to the run.
    Record,
}

pub(super) fn plugin(app: &mut App) {
    let frame = (FrameSet::Restore, FrameSet::Play).chain();
    app.configure_sets(Update, frame.in_set(MazemindSystems));
    let tick = (
        TickSet::Begin,
        TickSet::Prepare,
        TickSet::Phases,
        TickSet::Record,
    );
    app.configure_sets(Tick, tick.chain());
}
