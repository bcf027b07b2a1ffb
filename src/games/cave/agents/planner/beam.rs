//! A beam search, tick by tick on the true rules, in the cave without its monsters.

use rustc_hash::FxHashMap;

use super::distances::FAR;
use super::guide::{GemSet, Guide};
use super::tolls::TICK;
use crate::games::cave::agents::odds::hash;
use crate::games::cave::state::{Fate, WALL};
use crate::games::cave::{Action, Cave, State};
use crate::model::{Direction, Game};
use crate::search::Budget;

/// How many states of one tick may differ in nothing but their rocks.
const VARIANTS: u32 = 3;
/// The search gives up after this many ticks without a better estimate.
const PATIENCE: u32 = 80;

/// What a search found.
pub(super) struct Line {
    pub actions: Vec<Action>,
    /// Whether they reach the guide's goal. If not, they get as near as the search did.
    pub is_complete: bool,
}

/// A state as the search ranks it.
#[derive(Clone, Copy)]
struct Node {
    /// Its parent's place in the beam, and then its own place in the trail.
    link: usize,
    action: Action,
    /// The ticks and tolls so far, in parts of a tick.
    cost: u32,
    estimate: u32,
    taken: GemSet,
    /// A hash of the avatar's pose and gems.
    place: u64,
    /// A hash of the rocks. With `place` it tells states apart, for dirt matters little until a rock moves.
    rocks: u64,
}

/// How often the beam has held a place.
#[derive(Default)]
struct Visits {
    in_all: u32,
    last_tick: u32,
    on_last_tick: u32,
}

pub(super) struct Beam<'a> {
    pub cave: &'a Cave,
    pub guide: &'a mut Guide,
    pub tolls: &'a [u8],
}

impl Beam<'_> {
    /// The cheapest line that a beam of `width` states finds among those that begin with one of `first`.
    pub fn search(&mut self, start: &State, first: &[Action], width: usize, budget: &mut Budget) -> Line {
        let taken = self.guide.taken(start);
        let root =
            Node { link: usize::MAX, action: Action::Wait, cost: 0, estimate: FAR.into(), taken, place: 0, rocks: 0 };
        let (mut beam, mut states, mut next_states) = (vec![root], vec![start.clone()], Vec::<State>::new());
        // Each kept node's parent in the trail, and its action.
        let mut trail: Vec<(usize, Action)> = Vec::new();
        let (mut cheapest, mut visits) = (FxHashMap::<u64, u32>::default(), FxHashMap::<u64, Visits>::default());
        let (mut scratch, mut children) = (start.clone(), Vec::new());
        let (mut best, mut nearest, mut last_gain) = (None::<Node>, root, 0);

        for tick in 1.. {
            'expand: for (link, (parent, state)) in beam.iter().zip(&states).enumerate() {
                let moves = [Action::ALL[0], Action::ALL[1], Action::ALL[2], Action::ALL[3], Action::Wait];
                let actions = if tick == 1 { first } else { &moves[..4 + usize::from(!state.is_still())] };
                for &action in actions {
                    if tick > 1 && self.is_futile(state, action) {
                        continue;
                    }
                    if !budget.spend() {
                        break 'expand;
                    }
                    let Some(child) = self.child(&Node { link, ..*parent }, state, action, &mut scratch, tick == 1)
                    else {
                        continue;
                    };
                    if best.is_some_and(|best| child.cost + child.estimate >= best.cost) {
                        continue;
                    }
                    if child.estimate == 0 {
                        trail.push((parent.link, action));
                        best = Some(Node { link: trail.len() - 1, ..child });
                    } else if cheapest.get(&(child.place ^ child.rocks)).is_none_or(|&cost| child.cost < cost) {
                        // Places that the beam lingers in sink, so that it spreads out of a dead end.
                        let lingered = visits.get(&child.place).map_or(0, |visits| visits.in_all);
                        children.push((child.cost + child.estimate + lingered, child));
                    }
                }
            }

            children.sort_by_key(|&(rank, child)| (rank, child.estimate));
            let mut kept = Vec::with_capacity(width.min(children.len()));
            for (_, child) in children.drain(..) {
                if kept.len() == width {
                    break;
                }
                let (visits, cheapest) = (
                    visits.entry(child.place).or_default(),
                    cheapest.entry(child.place ^ child.rocks).or_insert(u32::MAX),
                );
                let variants = if visits.last_tick == tick { visits.on_last_tick } else { 0 };
                if child.cost >= *cheapest || variants == VARIANTS {
                    continue;
                }
                (*cheapest, *visits) =
                    (child.cost, Visits { in_all: visits.in_all + 1, last_tick: tick, on_last_tick: variants + 1 });
                // Playing the few survivors again is cheaper than keeping a state for every child.
                if next_states.len() == kept.len() {
                    next_states.push(start.clone());
                }
                self.play(&states[child.link], child.action, &mut next_states[kept.len()]);
                trail.push((beam[child.link].link, child.action));
                kept.push(Node { link: trail.len() - 1, ..child });
                if child.estimate < nearest.estimate {
                    (nearest, last_gain) = (kept[kept.len() - 1], tick);
                }
            }
            beam = kept;
            std::mem::swap(&mut states, &mut next_states);
            if beam.is_empty() || tick - last_gain > PATIENCE || budget.is_exhausted() {
                break;
            }
        }

        let steps = std::iter::successors(trail.get(best.unwrap_or(nearest).link), |step| trail.get(step.0));
        let mut actions: Vec<Action> = steps.map(|step| step.1).collect();
        actions.reverse();
        Line { actions, is_complete: best.is_some() }
    }

    /// Whether `action` only turns towards a wall, which is never better than waiting.
    fn is_futile(&self, state: &State, action: Action) -> bool {
        let is_wall = |way: Direction| state.has(self.cave.layout.step(state.avatar(), way), WALL);
        matches!(action, Action::Go(way) if is_wall(way))
    }

    #[inline(never)]
    fn play(&self, state: &State, action: Action, next: &mut State) {
        next.clone_from(state);
        self.cave.step(next, action, &mut |_| 0);
    }

    /// The node after `action`, unless the game is lost by it. Its estimate is 0 only at the goal.
    fn child(
        &mut self,
        parent: &Node,
        state: &State,
        action: Action,
        next: &mut State,
        is_first: bool,
    ) -> Option<Node> {
        self.play(state, action, next);
        let is_goal = self.guide.goal.is_met(next);
        if next.is_dead() || next.head.fate != Fate::Playing && !is_goal {
            return None;
        }
        let taken = if next.gems() == state.gems() { parent.taken } else { self.guide.taken(next) };
        let has_same_rocks = state.is_still() && next.is_still() && !is_first;
        Some(Node {
            link: parent.link,
            action,
            cost: parent.cost + TICK + u32::from(self.tolls[next.avatar()]),
            estimate: if is_goal { 0 } else { self.guide.estimate(next, taken).max(1) },
            taken,
            place: hash((next.head.avatar, next.facing() as u8, next.gems(), taken)),
            rocks: if has_same_rocks { parent.rocks } else { hash((next.rocks(), next.head.awake)) },
        })
    }
}
