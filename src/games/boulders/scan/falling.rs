//! Boulders and diamonds: how they fall, roll, and pass through magic walls and slime.

use super::{FrameEvent, Scan};
use crate::games::boulders::layout::Spot;
use crate::games::boulders::{AmoebaState, Death, Element, Luck, MagicWallState};
use crate::model::Direction::{Down, Left, Right, Up};

impl<L: Luck, O: FnMut(FrameEvent)> Scan<'_, L, O> {
    /// A resting boulder or diamond, which is `falling` once it moves. It never kills.
    #[inline(always)]
    pub(super) fn start_falling(&mut self, spot: Spot, falling: Element) {
        match self.way_down(spot) {
            Some(to) => self.move_into_space(spot, to, falling),
            // It may roll off a marked thing in the next frame, with no change to wake it.
            None if self.is_marked(self.layout.step(spot, Down)) => {}
            None => self.sleep(spot),
        }
    }

    #[inline(always)]
    pub(super) fn fall(&mut self, spot: Spot, falling: Element) {
        let is_boulder = falling == Element::FallingBoulder;
        let below = self.layout.step(spot, Down);
        let under = self.cells[below];
        if let Some(to) = self.way_down(spot) {
            self.move_into_space(spot, to, falling);
        } else if under == Element::MagicWall {
            self.enter_magic_wall(spot, below, is_boulder);
        } else if (under == Element::Player || under.is_fly()) && !self.is_marked(below) {
            let death = if is_boulder {
                Death::Boulder
            } else {
                Death::Diamond
            };
            self.explode(
                below,
                falling,
                if under.is_fly() { Death::Blast } else { death },
            );
        } else {
            let resting = if is_boulder {
                Element::Boulder
            } else {
                Element::Diamond
            };
            self.change_in_place(spot, resting);
            self.wake_above(spot);
            (self.observe)(FrameEvent::Landed(spot));
        }
    }

    /// The space below `spot`, or else the one beside it that its boulder or diamond rolls into.
    #[inline(always)]
    fn way_down(&self, spot: Spot) -> Option<Spot> {
        let around = self.layout.around(spot);
        let below = around.towards(Down);
        if self.is_space(below) {
            return Some(below);
        }
        if !self.cells[below].is_rounded() || self.is_marked(below) {
            return None;
        }
        let [below_left, below_right] = around.diagonally_below();
        let (left, right) = (around.towards(Left), around.towards(Right));
        if self.is_space(left) && self.is_space(below_left) {
            Some(left)
        } else {
            (self.is_space(right) && self.is_space(below_right)).then_some(right)
        }
    }

    #[cold]
    fn enter_magic_wall(&mut self, spot: Spot, wall: Spot, is_boulder: bool) {
        if self.head.magic_wall == MagicWallState::Dormant {
            self.head.magic_wall = MagicWallState::Active;
        }
        let under_wall = self.layout.step(wall, Down);
        if self.head.magic_wall == MagicWallState::Active && self.is_space(under_wall) {
            let changed = if is_boulder {
                Element::FallingDiamond
            } else {
                Element::FallingBoulder
            };
            self.put(under_wall, changed);
        }
        self.put(spot, Element::Space);
        self.is_broken |=
            self.cave.properties.magic_wall.breaks_scan && self.head.amoeba == AmoebaState::Awake;
        (self.observe)(FrameEvent::EnteredMagicWall(wall));
    }

    /// Slime draws a random number in every frame, so it never sleeps.
    #[inline(always)]
    pub(super) fn seep(&mut self, spot: Spot) {
        let slime = &self.cave.properties.slime;
        let is_permeable = match slime.is_predictable {
            true => i32::from(self.head.slime_random.next_byte()) & slime.mask == 0,
            false => self.luck.seeps(spot, slime.permeability),
        };
        let (above, below) = (self.layout.step(spot, Up), self.layout.step(spot, Down));
        if is_permeable && self.is_space(below) && !self.is_marked(above) {
            match self.cells[above] {
                Element::Boulder => self.move_onto(above, below, Element::FallingBoulder),
                Element::Diamond => self.move_onto(above, below, Element::FallingDiamond),
                _ => {}
            }
        }
    }
}
