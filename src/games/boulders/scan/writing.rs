//! Changing cells during a scan, while keeping the marks, the awake cells and the load right.

use super::{FrameEvent, Scan};
use crate::games::boulders::layout::Spot;
use crate::games::boulders::{Element, Luck};
use crate::model::Direction;

impl<L: Luck, O: FnMut(FrameEvent)> Scan<'_, L, O> {
    #[inline(always)]
    pub(super) fn is_space(&self, spot: Spot) -> bool {
        self.cells[spot] == Element::Space
    }

    /// A thing that has moved or appeared in this scan is marked, so that it does not act twice. It
    /// only takes up room: nothing takes it, crushes it or rolls off it.
    #[inline(always)]
    pub(super) fn is_marked(&self, spot: Spot) -> bool {
        self.flags[spot / 64].marked >> (spot % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn sleep(&mut self, spot: Spot) {
        self.flags[spot / 64].awake &= !(1 << (spot % 64));
    }

    #[inline(always)]
    pub(super) fn wake(&mut self, spot: Spot) {
        self.flags[spot / 64].awake |= 1 << (spot % 64);
    }

    /// Puts `element` in `spot`, in place of whatever is there.
    pub(super) fn put(&mut self, spot: Spot, element: Element) {
        if self.cave.scanned.contains(&spot) {
            let old_cost = self.cells[spot].cost();
            self.head.total_cost = self.head.total_cost + element.cost() - old_cost;
            if spot >= self.next && !self.is_marked(spot) {
                // The old element was counted in advance, but will not be visited.
                self.tally.load -= old_cost;
            }
        }
        if element == Element::Space {
            self.vacate(spot);
            return;
        }
        if spot + 1 == self.next {
            self.change_in_place(spot, element);
        } else {
            self.occupy(spot, element);
        }
        if element.is_rounded() {
            self.wake_above(spot);
        }
    }

    /// Moves what is being visited into the space at `to`, where it is `element`. This is the common
    /// case of [`Scan::put`], in which the costs do not change.
    #[inline(always)]
    pub(super) fn move_into_space(&mut self, from: Spot, to: Spot, element: Element) {
        if !self.cave.scanned.contains(&to) {
            self.head.total_cost -= element.cost();
        }
        self.carry_number(from, to);
        self.occupy(to, element);
        self.vacate(from);
    }

    /// Moves the thing in `from`, which need not be the one being visited, over whatever is in `to`.
    pub(super) fn move_onto(&mut self, from: Spot, to: Spot, element: Element) {
        self.carry_number(from, to);
        self.put(to, element);
        self.put(from, Element::Space);
    }

    /// Changes the thing being visited into `element`, which has the same cost.
    #[inline(always)]
    pub(super) fn change_in_place(&mut self, spot: Spot, element: Element) {
        self.cells[spot] = element;
        (self.observe)(FrameEvent::Changed(spot));
    }

    /// What rests above `spot` may now roll off it.
    #[inline(always)]
    pub(super) fn wake_above(&mut self, spot: Spot) {
        self.wake_if_waiting(self.layout.step(spot, Direction::Up));
    }

    #[inline(always)]
    fn occupy(&mut self, spot: Spot, element: Element) {
        self.change_in_place(spot, element);
        let flags = &mut self.flags[spot / 64];
        flags.awake |= 1 << (spot % 64);
        flags.marked |= 1 << (spot % 64);
    }

    /// Wakes all that could fall, roll or expand into the new space.
    #[inline(always)]
    fn vacate(&mut self, spot: Spot) {
        self.change_in_place(spot, Element::Space);
        self.sleep(spot);
        let around = self.layout.around(spot);
        for neighbour in around.four() {
            self.wake_if_waiting(neighbour);
        }
        for neighbour in around.diagonally_above() {
            self.wake_if_waiting(neighbour);
        }
    }

    #[inline(always)]
    fn wake_if_waiting(&mut self, spot: Spot) {
        if self.cells[spot].waits_for_neighbours() {
            self.wake(spot);
        }
    }

    #[inline(always)]
    fn carry_number(&mut self, from: Spot, to: Spot) {
        if !self.numbers.is_empty() {
            self.numbers.swap(from, to);
        }
    }
}
