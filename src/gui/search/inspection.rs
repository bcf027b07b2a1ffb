//! Each side's search as it is being shown. It is worked out again only when the step changes,
//! since a record may hold a million nodes.

use std::sync::Arc;

use bevy::prelude::*;

use super::practice::Practice;
use crate::ecs::PieceWriter;
use crate::gui::app::Command;
use crate::gui::playback::{Playback, PlaybackSystems, Side};
use crate::gui::sprites::EffectSystems;
use crate::run::{Focus, Inspection, Position};
use crate::search::record::NodeId;

pub fn plugin(app: &mut App) {
    let inspect = inspect.after(PlaybackSystems).before(EffectSystems);
    app.init_resource::<Inspections>()
        .add_observer(obey)
        .add_systems(Update, inspect);
}

#[derive(Resource, Default)]
pub struct Inspections {
    /// Each board that shows a search.
    boards: Vec<(Entity, Inspection)>,
    /// The node under the pointer, in the focused side's search.
    pointed: Option<NodeId>,
}

impl Inspections {
    pub fn of(&self, side: &Side) -> Option<&Inspection> {
        let found = self
            .boards
            .iter()
            .find(|(board, _)| Some(*board) == side.board());
        found.map(|(_, inspection)| inspection)
    }

    /// The search that is drawn on the side's board. The panel may show one of the tick before.
    pub fn drawn(&self, playback: &Playback, side: &Side) -> Option<&Inspection> {
        let record = playback.trace(side)?.search.as_ref()?;
        self.of(side)
            .filter(|inspection| Arc::ptr_eq(&inspection.record, record))
    }

    /// The position on the side's board, which during a search may be that of a node.
    pub fn shown<'a>(&'a self, playback: &Playback, side: &'a Side) -> &'a Position {
        let (position, _) = playback.drawn(side);
        let inspection = self.drawn(playback, side);
        inspection
            .and_then(|inspection| inspection.position.as_ref())
            .unwrap_or(position)
    }

    /// The figures under the side's board.
    pub fn figures(&self, playback: &Playback, side: &Side) -> [String; 4] {
        let (position, decision) = playback.drawn(side);
        let answer = decision.and_then(|decision| decision.answer.as_ref().ok());
        let states = answer.map_or(0, |answer| answer.states);
        side.run
            .figures(position, states, self.drawn(playback, side))
    }

    pub fn pointed(&self) -> Option<NodeId> {
        self.pointed
    }
}

/// Any other command may change the search or hide its panel, and the panel points again if not.
fn obey(command: On<Command>, mut inspections: ResMut<Inspections>) {
    inspections.pointed = match *command {
        Command::PointAt(node) => node,
        _ => None,
    };
}

fn inspect(
    mut inspections: ResMut<Inspections>,
    playback: Res<Playback>,
    practice: Res<Practice>,
    mut pieces: PieceWriter,
) {
    let mut earlier = std::mem::take(&mut inspections.boards);
    for (index, side) in playback.sides().iter().enumerate() {
        let Some(board) = side.board() else { continue };
        let place = earlier.iter().position(|(other, _)| *other == board);
        let old = place.map(|place| earlier.swap_remove(place).1);
        let showed_a_node = old.as_ref().is_some_and(|old| old.position.is_some());
        let Some((tick, record)) = playback.search(side) else {
            if showed_a_node {
                pieces.jump_to(board, side.position.picture().pieces());
            }
            continue;
        };
        let can_point =
            index == playback.focus() && tick == side.position.tick() && !playback.is_playing();
        let focus = Focus {
            step: playback.step_shown(side),
            pointed: inspections.pointed.filter(|_| can_point),
            exercise: practice.unanswered(record).cloned(),
        };
        let kept = old.filter(|old| Arc::ptr_eq(&old.record, record) && old.focus == focus);
        let inspection = kept.unwrap_or_else(|| {
            let new = Inspection::new(
                &side.run.setup().game,
                &side.run.position_at(tick),
                record,
                focus,
            );
            if new.position.is_some() || showed_a_node {
                let shown = new.position.as_ref().unwrap_or(&side.position);
                pieces.jump_to(board, shown.picture().pieces());
            }
            new
        });
        inspections.boards.push((board, inspection));
    }
}
