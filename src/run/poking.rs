//! Pokes: the user's edits to the world between two ticks. The agents then forget their plans.

use super::decision::Memory;
use super::{GameKind, Position, Run};
use crate::model::{Cell, Error, Poke};

const MOST_POKES: usize = 2000;

/// Bounds memory use, since each poke may store a copy of the whole level.
const MOST_POKES_TIMES_CELLS: f32 = 64.0 * 1024.0 * 1024.0;

pub(super) const NOT_FOR_PROGRAMS: &str = "This agent knows only the level that it began on. To \
    play in a changed world, its `ready` message must have `changes` among its `wants`.";

impl GameKind {
    /// `position` after `poke`, or why this game cannot do that there.
    pub(crate) fn poked(&self, position: &Position, poke: Poke) -> Result<Position, Error> {
        let size = position.picture().size();
        let is_on_board =
            |cell: Cell| cell.is_within(size.x.ceil() as usize, size.y.ceil() as usize);
        if !self.tools.iter().any(|(tool, _)| *tool == poke.tool) {
            let tool = poke.tool.word();
            Err(Error::new(format!("This game has no tool `{tool}`.")))
        } else if !is_on_board(poke.cell) || !is_on_board(poke.to) {
            Err(Error::new("That is off the board."))
        } else {
            (self.poke)(position, poke).map_err(Error::new)
        }
    }
}

impl Run {
    /// Changes the board before the next decision, as a tool in the window does. The agents forget
    /// their plans, and the change is saved with the run.
    pub fn poke(&mut self, poke: Poke) -> Result<(), Error> {
        self.check_can_poke()?;
        let tick = self.len();
        self.latest = self.setup().game.poked(&self.latest, poke)?;
        let mut pokes = self.pokes_at(tick).to_vec();
        pokes.push(poke);
        self.poked.insert_mut(tick, (pokes, self.latest.clone()));
        self.remember(Memory {
            tick,
            ..Memory::default()
        });
        Ok(())
    }

    /// The run as it goes on if `poke` is made at `tick`.
    pub(crate) fn poked_at(&self, tick: usize, poke: Poke) -> Result<Self, Error> {
        let mut run = self.branch(tick);
        run.poke(poke).map(|()| run)
    }

    fn check_can_poke(&self) -> Result<(), Error> {
        let size = self.latest.picture().size();
        let most = MOST_POKES.min((MOST_POKES_TIMES_CELLS / (size.x * size.y)) as usize);
        let players = self.players_at(self.len());
        let mut agents = players.iter().filter_map(|player| player.agent.as_ref());
        let refusal = if self.is_over() {
            "The game is over. Go back to an earlier tick to change it.".to_owned()
        } else if agents.any(|agent| !agent.accepts_pokes()) {
            NOT_FOR_PROGRAMS.to_owned()
        } else if self.pokes().count() >= most {
            format!("A run on this board can hold {most} changes. Draw more in the editor.")
        } else {
            return Ok(());
        };
        Err(Error::new(refusal))
    }

    /// What was changed just before the decision at `tick`.
    pub(crate) fn pokes_at(&self, tick: usize) -> &[Poke] {
        self.poked.get(&tick).map_or(&[], |(pokes, _)| pokes)
    }

    /// Every poke with its tick, in order.
    pub(crate) fn pokes(&self) -> impl Iterator<Item = (usize, Poke)> {
        self.poked
            .iter()
            .flat_map(|(&tick, (pokes, _))| pokes.iter().map(move |&poke| (tick, poke)))
    }
}
