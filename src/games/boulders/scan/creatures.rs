//! The player, the flies, and the explosions that end them.

use super::{FrameEvent, Scan};
use crate::games::boulders::layout::Spot;
use crate::games::boulders::{Action, Death, Element, Luck};
use crate::model::Direction;

/// The microseconds that the original machine spent on an explosion.
const EXPLOSION_COST: u32 = 1200;

impl<L: Luck, O: FnMut(FrameEvent)> Scan<'_, L, O> {
    /// Several inboxes hatch in turn, on alternate frames.
    pub(super) fn hatch(&mut self, spot: Spot) {
        self.meet_player(spot);
        if self.head.has_hatched && (self.inboxes + self.head.frame).is_multiple_of(2) {
            self.put(spot, Element::Birth1);
        }
        self.inboxes += 1;
    }

    #[inline(always)]
    pub(super) fn meet_player(&mut self, spot: Spot) {
        if !(self.tally.has_met_player && self.cave.properties.is_first_player_active) {
            self.head.player = spot as u16;
        }
        self.tally.has_met_player = true;
    }

    #[inline(always)]
    pub(super) fn move_player(&mut self, spot: Spot) {
        self.head.is_live = true;
        let mut place = spot;
        if let Action::Go(direction) | Action::Snap(direction) = self.action {
            let ahead = self.layout.step(spot, direction);
            if self.take(ahead, direction) {
                if matches!(self.action, Action::Go(_)) {
                    self.move_onto(spot, ahead, Element::Player);
                    place = ahead;
                } else {
                    self.put(ahead, Element::Space);
                }
            }
        }
        self.meet_player(place);
    }

    /// Deals with what is in `spot`, and gives whether the player can have the cell.
    #[inline(always)]
    fn take(&mut self, spot: Spot, direction: Direction) -> bool {
        match self.cells[spot] {
            Element::Space | Element::Dirt => true,
            _ if self.is_marked(spot) => false,
            Element::Boulder => self.push(spot, direction),
            Element::Diamond => {
                self.collect(spot);
                true
            }
            Element::OpenExit | Element::OpenHiddenExit => {
                self.tally.has_player_left = true;
                true
            }
            _ => false,
        }
    }

    fn push(&mut self, boulder: Spot, direction: Direction) -> bool {
        let beyond = self.layout.step(boulder, direction);
        let moves = self.cells[beyond].admits_push(direction)
            && self.luck.pushes(self.cave.properties.push_chance);
        if moves {
            self.move_onto(boulder, beyond, Element::Boulder);
            (self.observe)(FrameEvent::Pushed(beyond));
        }
        moves
    }

    fn collect(&mut self, spot: Spot) {
        let value = self.cave.properties.diamond_values[usize::from(self.head.is_gate_open)];
        self.head.score += i64::from(value);
        self.head.diamonds += 1;
        (self.observe)(FrameEvent::DiamondCollected(spot));
        if i64::from(self.head.diamonds) == i64::from(self.head.quota) {
            self.head.is_gate_open = true;
            for exit in 0..self.cells.len() {
                if self.cells[exit].is_exit() {
                    self.wake(exit);
                }
            }
            (self.observe)(FrameEvent::GateOpened);
        }
    }

    #[inline(always)]
    pub(super) fn move_fly(&mut self, spot: Spot, fly: Element) {
        let around = self.layout.around(spot);
        let is_butterfly = fly.is_butterfly();
        for neighbour in around.four() {
            match self.cells[neighbour] {
                Element::Player if is_butterfly => {
                    return self.explode(spot, Element::Player, Death::Butterfly);
                }
                Element::Player => return self.explode(spot, Element::Player, Death::Firefly),
                Element::Amoeba if !self.is_marked(neighbour) => {
                    return self.explode(spot, Element::Amoeba, Death::Blast);
                }
                _ => {}
            }
        }
        let Some(facing) = fly.facing() else { return };
        let (to, facing) = around.fly_move(spot, facing, is_butterfly, |next| self.is_space(next));
        let turned = if is_butterfly {
            Element::butterfly(facing)
        } else {
            Element::firefly(facing)
        };
        if to == spot {
            self.change_in_place(spot, turned);
        } else {
            self.move_into_space(spot, to, turned);
        }
    }

    /// Blows up the fly or player at `centre`. `death` is the fate of any player within the blast.
    #[cold]
    pub(super) fn explode(&mut self, centre: Spot, cause: Element, death: Death) {
        let source = self.cells[centre];
        let blast = if source.is_butterfly() {
            Element::DiamondBlast1
        } else {
            Element::Blast1
        };
        for spot in self
            .layout
            .around(centre)
            .eight()
            .into_iter()
            .chain([centre])
        {
            if self.cells[spot] == Element::Player {
                self.kill_player(spot, death);
            }
            if self.cells[spot] != Element::Steel {
                self.put(spot, blast);
            }
        }
        self.tally.load += EXPLOSION_COST;
        self.tally.has_new_blasts = true;
        (self.observe)(FrameEvent::Exploded {
            centre,
            source,
            cause,
        });
    }

    pub(super) fn kill_player(&mut self, spot: Spot, death: Death) {
        self.head.death = Some(death);
        (self.observe)(FrameEvent::PlayerDied(spot));
    }
}
