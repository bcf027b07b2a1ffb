//! The scan: one pass over the cave in reading order, in which each element acts.
//!
//! Most of a cave stands still, so the scan visits only the cells that are *awake*. A cell that has
//! nothing to do goes to sleep, and a change next to it wakes it. The result is that of visiting
//! every cell, which the tests check against such a scan.

mod creatures;
mod falling;
mod growth;
mod writing;

use super::layout::{Layout, Spot};
use super::state::{Flags, Head};
use super::{Action, Boulders, Death, Element, Luck, State};

/// Something that happened in a frame, for the ECS and for agents that describe their plans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FrameEvent {
    /// The element of this cell changed. Every other event comes with those of its cells.
    Changed(Spot),
    Pushed(Spot),
    DiamondCollected(Spot),
    GateOpened,
    /// A falling boulder or diamond came to rest here.
    Landed(Spot),
    /// A boulder or diamond fell into the magic wall here.
    EnteredMagicWall(Spot),
    /// The fly or player `source` exploded, at the centre of the blast.
    Exploded {
        centre: Spot,
        source: Element,
        /// What fell on it or touched it.
        cause: Element,
    },
    PlayerDied(Spot),
}

/// What a scan counted, for the rules that follow it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// The microseconds that the original machine would have taken.
    pub(super) load: u32,
    pub(super) amoeba_cells: u32,
    pub(super) has_free_amoeba: bool,
    /// Whether it met a player, a birth or an inbox.
    pub(super) has_met_player: bool,
    pub(super) has_player_left: bool,
    pub(super) has_new_blasts: bool,
}

/// A scan in progress.
struct Scan<'a, L, O> {
    cave: &'a Boulders,
    layout: &'a Layout,
    head: &'a mut Head,
    cells: &'a mut [Element],
    flags: &'a mut [Flags],
    numbers: &'a mut [u16],
    action: Action,
    luck: &'a mut L,
    observe: &'a mut O,
    /// The first cell that the scan has not reached.
    next: Spot,
    tally: Tally,
    inboxes: u32,
    /// See [`MagicWallProperties::breaks_scan`](super::properties::MagicWallProperties::breaks_scan).
    is_broken: bool,
}

impl Boulders {
    /// The first half of a frame. [`Boulders::finish_frame`] is the second.
    #[inline]
    pub(super) fn scan(
        &self,
        state: &mut State,
        action: Action,
        luck: &mut impl Luck,
        observe: &mut impl FnMut(FrameEvent),
    ) -> Tally {
        let is_giving_up = action == Action::GiveUp && state.head.is_live;
        let is_player = |element: Element| element == Element::Player || element.is_birth();
        let quitter = is_giving_up
            .then(|| self.active_one(state, is_player))
            .flatten();
        state.head.frame += 1;
        state.appearance.last_action = action;
        let mut scan = Scan {
            cave: self,
            layout: &self.layout,
            // Sleeping cells cost time too, so the load starts as if all were visited.
            tally: Tally {
                load: state.head.total_cost,
                ..Tally::default()
            },
            head: &mut state.head,
            cells: &mut state.cells,
            flags: &mut state.flags,
            numbers: &mut state.appearance.numbers,
            action,
            luck,
            observe,
            next: 0,
            inboxes: 0,
            is_broken: false,
        };
        if let Some(spot) = quitter {
            scan.kill_player(spot, Death::GaveUp);
            scan.put(spot, Element::Blast1);
            scan.tally.has_new_blasts = true;
        }
        scan.visit_awake_cells();
        scan.tally
    }
}

impl<L: Luck, O: FnMut(FrameEvent)> Scan<'_, L, O> {
    #[inline]
    fn visit_awake_cells(&mut self) {
        let scanned = self.cave.scanned.clone();
        let mut unvisited = u64::MAX << (scanned.start % 64);
        for word in scanned.start / 64..self.flags.len() {
            // The word is read anew each time, since a cell may wake the ones after it.
            while self.flags[word].awake & unvisited != 0 {
                let bit = (self.flags[word].awake & unvisited).trailing_zeros();
                let spot = word * 64 + bit as usize;
                if spot >= scanned.end {
                    break;
                }
                unvisited = (u64::MAX - 1) << bit;
                self.next = spot + 1;
                if self.flags[word].marked >> bit & 1 == 1 {
                    self.flags[word].marked ^= 1 << bit;
                } else {
                    self.visit(spot);
                }
            }
            unvisited = u64::MAX;
        }
        for flags in &mut *self.flags {
            flags.marked = 0;
        }
    }

    #[inline(always)]
    fn visit(&mut self, spot: Spot) {
        use Element::*;
        match self.cells[spot] {
            Amoeba => self.grow_amoeba(spot),
            fly @ (FireflyUp | FireflyLeft | FireflyDown | FireflyRight | ButterflyUp
            | ButterflyLeft | ButterflyDown | ButterflyRight) => self.move_fly(spot, fly),
            Boulder => self.start_falling(spot, FallingBoulder),
            Diamond => self.start_falling(spot, FallingDiamond),
            falling @ (FallingBoulder | FallingDiamond) => self.fall(spot, falling),
            Player => self.move_player(spot),
            Slime => self.seep(spot),
            wall @ (HorizontalExpandingWall | VerticalExpandingWall | ExpandingWall) => {
                self.expand(spot, wall)
            }
            Inbox => self.hatch(spot),
            birth @ (Birth1 | Birth2 | Birth3) => {
                self.meet_player(spot);
                self.put(spot, birth.next_stage());
            }
            blast @ (Blast1 | Blast2 | Blast3 | Blast4 | Blast5 | DiamondBlast1 | DiamondBlast2
            | DiamondBlast3 | DiamondBlast4 | DiamondBlast5) => self.put(spot, blast.next_stage()),
            ClosedExit if self.head.is_gate_open => self.put(spot, OpenExit),
            ClosedHiddenExit if self.head.is_gate_open => self.put(spot, OpenHiddenExit),
            Space | Dirt | Brick | Steel | MagicWall | ClosedExit | ClosedHiddenExit | OpenExit
            | OpenHiddenExit => self.sleep(spot),
        }
    }
}
