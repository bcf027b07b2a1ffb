//! What grows: the amoeba and the expanding walls.

use super::{FrameEvent, Scan};
use crate::games::boulders::layout::Spot;
use crate::games::boulders::{AmoebaState, Element, Luck};
use crate::model::Direction::{Down, Left, Right, Up};

impl<L: Luck, O: FnMut(FrameEvent)> Scan<'_, L, O> {
    /// Each cell draws a random number in every frame, even if it has no room, so it never sleeps.
    #[inline(always)]
    pub(super) fn grow_amoeba(&mut self, spot: Spot) {
        // Once one cell has room, the state is settled for this scan.
        if !self.tally.has_free_amoeba {
            match self.head.amoeba {
                _ if self.is_broken => return self.put(spot, Element::Diamond),
                AmoebaState::TooBig => return self.put(spot, Element::Boulder),
                AmoebaState::Enclosed => return self.put(spot, Element::Diamond),
                AmoebaState::Asleep | AmoebaState::Awake => {}
            }
            if self
                .layout
                .around(spot)
                .four()
                .into_iter()
                .any(|next| self.has_room(next))
            {
                self.tally.has_free_amoeba = true;
                self.head.amoeba = AmoebaState::Awake;
            } else if self.head.amoeba == AmoebaState::Asleep {
                self.tally.amoeba_cells += 1;
                return;
            }
        }
        self.tally.amoeba_cells += 1;
        let chance =
            self.cave.properties.amoeba.growth_chances[usize::from(self.head.is_amoeba_fast)];
        if let Some(direction) = self.luck.grows(spot, chance) {
            let next = self.layout.step(spot, direction);
            if self.has_room(next) {
                self.put(next, Element::Amoeba);
            }
        }
    }

    #[inline(always)]
    fn has_room(&self, spot: Spot) -> bool {
        matches!(self.cells[spot], Element::Space | Element::Dirt)
    }

    pub(super) fn expand(&mut self, spot: Spot, wall: Element) {
        let (directions, fills_all): (&[_], _) = match wall {
            Element::HorizontalExpandingWall => (&[Left, Right], false),
            Element::VerticalExpandingWall => (&[Up, Down], false),
            _ => (&[Up, Down, Left, Right], true),
        };
        for &direction in directions {
            let next = self.layout.step(spot, direction);
            if self.is_space(next) {
                self.put(next, wall);
                if !fills_all {
                    return;
                }
            }
        }
        self.sleep(spot);
    }
}
