//! Keeps each side's [`ShownSearch`] up to date. It is rebuilt only when the search or the step
//! changes, since a record may hold a million nodes.

use std::sync::Arc;

use bevy::prelude::*;

use super::panel::SearchPanel;
use super::practice::Practice;
use crate::ecs::PieceWriter;
use crate::gui::playback::{Playback, PlaybackSystems, ShownSearch};
use crate::gui::sprites::SpriteSystems;
use crate::run::{Focus, Inspection};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        inspect.after(PlaybackSystems).before(SpriteSystems::Draw),
    );
}

fn inspect(
    playback: Playback,
    practice: Res<Practice>,
    mut panel: ResMut<SearchPanel>,
    mut pieces: PieceWriter,
    mut commands: Commands,
) {
    let pointed = panel.pointed.take().filter(|_| !playback.is_playing());
    for side in playback.sides() {
        let showed_a_node = side.inspection.is_some_and(|old| old.position.is_some());
        let Some((tick, record)) = side.search() else {
            if showed_a_node {
                pieces.show(side.entity, side.position());
            }
            commands.entity(side.entity).remove::<ShownSearch>();
            continue;
        };
        let can_point = side.index == playback.focused().index && tick == side.position().tick();
        let focus = Focus {
            step: playback.search_step().filter(|_| tick == playback.tick()),
            pointed: pointed.filter(|_| can_point),
            exercise: practice.unanswered(record).cloned(),
        };
        let is_current = |old: &Inspection| Arc::ptr_eq(&old.record, record) && old.focus == focus;
        if side.inspection.is_some_and(is_current) {
            continue;
        }
        let root = side.run().position_at(tick);
        let new = Inspection::new(&playback.setup().game, &root, record, focus);
        if new.position.is_some() || showed_a_node {
            let shown = new.position.as_ref().unwrap_or(side.position());
            pieces.show(side.entity, shown);
        }
        commands.entity(side.entity).insert(ShownSearch(new));
    }
}
