//! The real-time searches, which choose one step at a time and learn about the cells that they leave.

use itertools::Itertools;

use super::offline::label;
use crate::agent::Turn;
use crate::games::maze::grid::number;
use crate::games::maze::{Action, Maze};
use crate::model::text::{brief, grouped, rounded};
use crate::model::{Cell, Game};
use crate::scene::{Glyph, Ink, Mark, Overlay};
use crate::search::event::Edge;
use crate::search::real_time::{self, Learning, Memory};
use crate::search::record::{Positions, Style};

#[derive(Clone, Default)]
pub(super) struct RealTime {
    memory: Memory<Cell>,
}

impl RealTime {
    pub fn decide(
        &mut self,
        turn: &mut Turn<'_, Maze>,
        learning: Learning,
        estimate: impl FnMut(&Cell) -> f64,
    ) -> Action {
        let (grid, here) = (&turn.game.grid, turn.state.cell);
        self.memory.arrive(turn.settings, here);
        let steps = grid.steps(here);
        let successors = steps.map(|(action, next, cost)| (action, next, number(cost)));
        let style = Style {
            positions: Positions::Cells,
            root: label(None, here),
            ..Style::default()
        };
        turn.explain(|trace| trace.overlay(self.overlay(here)));
        let rated = turn.search(style, |turn, recorder| {
            let describe = |edge: Edge<'_, Cell, Action>| label(Some(edge.action), *edge.to);
            let observer = &mut recorder.observer(&mut turn.budget, describe);
            let table = (learning, &mut self.memory.learned);
            real_time::step(&here, successors, estimate, table, observer)
        });
        let (action, least) = rated[0];
        self.memory
            .leave_for(turn.settings, grid.step(here, action).0);
        turn.estimate(least);
        turn.explain(|trace| {
            trace.caption("The step's cost, plus the learnt value of its cell or else h.");
            for &(action, f) in rated.iter().sorted_by_key(|(action, _)| *action as u8) {
                trace.value(Maze::letter(action), f);
            }
            let learnt = self.memory.learned.get(&here).unwrap_or_default();
            trace.figure("Learnt for this cell", brief(learnt));
            trace.figure("Cells learnt", grouped(self.memory.learned.len() as u64));
        });
        action
    }

    /// The nearest cells come first, since an overlay has room for only so many marks.
    fn overlay(&self, here: Cell) -> Overlay {
        let help = "The value that has been learnt for each cell that the agent has left.";
        let mut overlay = Overlay::new("Learnt values", Ink::Yellow, Glyph::Label, help).given();
        let others = self
            .memory
            .learned
            .iter()
            .filter(|(cell, _)| **cell != here);
        for (&cell, value) in
            others.sorted_by_key(|(cell, _)| (cell.manhattan(here), cell.y, cell.x))
        {
            let text = rounded(*value, 10.0);
            overlay.push(Mark::fitted(text, cell.into(), 0.8, 0.5, overlay.ink));
        }
        overlay
    }
}
