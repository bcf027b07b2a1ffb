//! The danger checks, which play the true rules a few frames ahead on copies of the state.

use rustc_hash::FxHashSet;

use crate::games::boulders::agents::{states_per_frame, wait_and_steps};
use crate::games::boulders::layout::Spot;
use crate::games::boulders::state::Fate;
use crate::games::boulders::{Action, Boulders, Element, Luck, Millionths, State};
use crate::model::Direction::{self, Down, Left, Right, Up};
use crate::search::Budget;

/// A player who can walk to fewer cells than this, and to no open exit, is shut in.
const LEAST_ROOM: usize = 30;

pub(super) const MOVES: [Action; 5] = wait_and_steps([Up, Left, Right, Down]);

/// What the agent assumes in place of the game's random numbers: slime lets everything through, and
/// the amoeba, which cannot kill, stands still.
struct Assumed {
    pushes: bool,
}

impl Luck for Assumed {
    fn pushes(&mut self, _: Millionths) -> bool {
        self.pushes
    }

    fn grows(&mut self, _: Spot, _: Millionths) -> Option<Direction> {
        None
    }

    fn seeps(&mut self, _: Spot, chance: Millionths) -> bool {
        chance > 0
    }
}

/// Pays for one simulated frame, if the budget allows it.
fn spend_frame(state: &State, budget: &mut Budget) -> bool {
    (0..states_per_frame(state)).all(|_| budget.spend())
}

/// When each cell is dangerous if the player changes nothing. Bit t stands for t frames from now.
pub(super) struct Forecast {
    /// Something falls through the cell or on it.
    pub falling: Vec<u16>,
    /// A fly is in the cell or next to it.
    pub flies: Vec<u16>,
}

impl Forecast {
    pub fn new(cave: &Boulders, state: &State, frames: u32, budget: &mut Budget) -> Self {
        let mut falling = vec![0; state.cells.len()];
        let mut flies = falling.clone();
        let mut future = state.for_search();
        // Dirt takes up the player's cell as he does, and sets off no explosion.
        future.cells[state.player_spot()] = Element::Dirt;
        for frame in (0..=frames).take_while(|_| spend_frame(state, budget)) {
            for (spot, element) in future.cells.iter().enumerate() {
                if element.is_falling() {
                    for near in [spot, cave.layout.step(spot, Down)] {
                        falling[near] |= 1 << frame;
                    }
                } else if element.is_fly() {
                    for near in cave.layout.around(spot).four().into_iter().chain([spot]) {
                        flies[near] |= 1 << frame;
                    }
                }
            }
            cave.play_frame(&mut future, Action::Wait, &mut Assumed { pushes: false });
        }
        Self { falling, flies }
    }
}

/// Whether a [`Forecast`]'s `frames` include `arrival`, the frame before it or the frame after it.
pub(super) fn is_around(frames: u16, arrival: u32) -> bool {
    frames.unbounded_shr(arrival.saturating_sub(1)) & 0b111 != 0
}

/// The best that the player can do after an action. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Safety {
    Dies,
    ShutIn,
    Safe,
}

/// The [`Safety`] of `action` over so many `frames`. If it is a push, the worse result counts.
pub(super) fn simulate(
    cave: &Boulders,
    state: &State,
    action: Action,
    frames: u32,
    budget: &mut Budget,
) -> Safety {
    let ahead = |way| state.cells[cave.layout.step(state.player_spot(), way)];
    let is_push = matches!(action, Action::Go(way) if ahead(way) == Element::Boulder);
    let needs_room = has_room(cave, state);
    let mut lookahead = |pushes| {
        let mut lookahead = Lookahead {
            cave,
            budget,
            needs_room,
            seen: FxHashSet::default(),
        };
        lookahead.after(state, action, pushes, frames)
    };
    let if_it_fails = lookahead(false);
    match is_push {
        true => if_it_fails.min(lookahead(true)),
        false => if_it_fails,
    }
}

/// A depth-first search for a line of play that is safe.
struct Lookahead<'a> {
    cave: &'a Boulders,
    budget: &'a mut Budget,
    /// A player who is shut in already has no room to lose.
    needs_room: bool,
    /// The player's cell and the frames left. Trying each pair once keeps the search polynomial.
    seen: FxHashSet<(Spot, u32)>,
}

impl Lookahead<'_> {
    /// A line that the budget cuts short counts as safe.
    fn after(&mut self, state: &State, action: Action, pushes: bool, frames: u32) -> Safety {
        if !spend_frame(state, self.budget) {
            return Safety::Safe;
        }
        let mut next = state.for_search();
        self.cave
            .play_frame(&mut next, action, &mut Assumed { pushes });
        if next.head.fate == Fate::Escaped {
            return Safety::Safe;
        }
        if !next.has_player() || !self.seen.insert((next.player_spot(), frames)) {
            return Safety::Dies;
        }
        if frames == 1 {
            return match !self.needs_room || has_room(self.cave, &next) {
                true => Safety::Safe,
                false => Safety::ShutIn,
            };
        }
        let mut best = Safety::Dies;
        for action in MOVES {
            if best < Safety::Safe {
                best = best.max(self.after(&next, action, false, frames - 1));
            }
        }
        best
    }
}

fn has_room(cave: &Boulders, state: &State) -> bool {
    let mut reached = vec![state.player_spot()];
    for index in 0..LEAST_ROOM {
        let Some(&spot) = reached.get(index) else {
            return reached.iter().any(|&spot| state.cells[spot].is_exit());
        };
        for next in cave.layout.around(spot).four() {
            if state.cells[next].is_walkable() && !reached.contains(&next) {
                reached.push(next);
            }
        }
    }
    true
}
