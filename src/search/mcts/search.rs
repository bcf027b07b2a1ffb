//! The four steps of a simulation: selection, expansion, rollout and backing up.

use super::roll::Roll;
use super::rollout::Policy;
use super::tree::{Edge, Id, MctsTree, Proof, ROOT};
use crate::model::{Chance, Dice, Game};
use crate::search::Budget;

/// A tree of this many nodes, about 200 MB, stops growing.
const MOST_NODES: usize = 4_000_000;
/// The deepest that a tree grows. A single player's best line could otherwise grow with every
/// simulation, and each would have to play it all again.
const MOST_TICKS: u64 = 64;
/// Progressive widening: a chance node has at most this many children times the square root of its
/// visits. Without it, a game with many random outcomes would never be searched past its first
/// tick.
const WIDENING_FACTOR: f32 = 2.0;

/// Adds `simulations` to `tree`, whose root stands for `root`, and gives how many the budget
/// allowed. Each spends a state on every tick that it plays.
pub(crate) fn search<G: Game>(
    game: &G,
    root: &G::State,
    tree: &mut MctsTree<G::Action>,
    policy: Policy,
    simulations: u64,
    dice: &mut Dice,
    budget: &mut Budget,
) -> u64 {
    let mut search = Uct {
        game,
        tree,
        policy,
        next_seed: dice.below(u32::MAX),
        dice,
        rewards: Vec::new(),
        worst_return: f64::INFINITY,
        best_return: f64::NEG_INFINITY,
    };
    if search.tree[ROOT].is_leaf() {
        search.expand(ROOT, root);
    }
    let mut state = root.clone();
    let mut done = 0;
    while done < simulations && budget.spend() {
        state.clone_from(root);
        let leaf = search.descend(&mut state, budget);
        let value = policy.rollout(game, &mut state, search.dice, budget);
        search.back_up(leaf, value);
        done += 1;
    }
    done
}

struct Uct<'a, G: Game> {
    game: &'a G,
    tree: &'a mut MctsTree<G::Action>,
    policy: Policy,
    dice: &'a mut Dice,
    next_seed: u32,
    /// With one player, what each tick of the current path added to the utility.
    rewards: Vec<f64>,
    worst_return: f64,
    best_return: f64,
}

impl<G: Game> Uct<'_, G> {
    /// Plays down the tree to a new node or the game's end, and gives that node.
    fn descend(&mut self, state: &mut G::State, budget: &mut Budget) -> Id {
        let mut id = ROOT;
        let mut ticks = 0;
        let mut utility = self.policy.utility(self.game, state);
        loop {
            id = self.play(self.select(id), state);
            ticks += 1;
            if G::PLAYERS == 1 {
                let next_utility = self.policy.utility(self.game, state);
                self.rewards.push(next_utility - utility);
                utility = next_utility;
            }
            if self.tree[id].is_leaf()
                && let Some(outcome) = self.game.outcome(state)
            {
                if self.tree[id].proof.is_none() {
                    self.tree[id].proof = Some(Proof::of_outcome(outcome));
                    self.tree.back_up_proof(id);
                }
                return id;
            }
            let is_leaf = self.tree[id].is_leaf();
            let may_grow = ticks < MOST_TICKS && self.tree.nodes.len() < MOST_NODES;
            if is_leaf && (self.tree[id].visits == 0 || !may_grow) || !budget.spend() {
                return id;
            }
            if is_leaf {
                self.expand(id, state);
            }
        }
    }

    /// Gives `id` a child for each action, in a random order so that none is always tried first.
    fn expand(&mut self, id: Id, state: &G::State) {
        let mut actions = self.game.actions_to_explore(state);
        self.dice.shuffle(&mut actions);
        for &action in &actions {
            self.tree.add(id, Edge::Action(action));
        }
        self.tree[id].side = if self.game.player(state) == 0 { 1 } else { -1 };
    }

    /// The first child that has no visit, or else the one with the greatest upper confidence bound.
    #[inline]
    fn select(&self, id: Id) -> Id {
        let parent = &self.tree[id];
        let side = parent.side;
        // A proven win is played at once, unless the root has the same proven result. Then only the
        // score is undecided, and the search continues in order to improve it.
        if parent.result() == Some(side) && parent.result() != self.tree[ROOT].result() {
            let proven = self.tree.children(id);
            let proven = proven.filter_map(|(id, child)| Some((id, child.proof?)));
            let quickest = proven.max_by_key(|(_, proof)| proof.preference(side));
            return quickest.expect("a proven win has a winning child").0;
        }
        let losing_result = Some(-side).filter(|&loss| parent.result() != Some(loss));
        let spread = (self.best_return - self.worst_return).max(f64::from(f32::EPSILON));
        let log = f64::from(libm::logf(parent.visits as f32));
        let exploration = self.policy.exploration * spread * log.sqrt();
        let mut best = id;
        let mut best_bound = f64::NEG_INFINITY;
        for (child, node) in self.tree.children(id) {
            if node.visits == 0 {
                return child;
            }
            if node.proof.is_some() && node.result() == losing_result {
                continue;
            }
            let bound =
                f64::from(side) * node.value + exploration * f64::from(node.inverse_sqrt_visits);
            best = std::hint::select_unpredictable(bound > best_bound, child, best);
            best_bound = best_bound.max(bound);
        }
        best
    }

    /// Plays the action of `id`, and gives the node of the state that follows.
    #[inline]
    fn play(&mut self, id: Id, state: &mut G::State) -> Id {
        let action = self.tree[id].action().expect("a choice leads to actions");
        if self.tree[id].is_chance
            && let Some((child, roll)) = self.known_roll(id)
        {
            roll.replay(self.game, state, action);
            return child;
        }
        self.next_seed = self.next_seed.wrapping_add(1);
        let Some(roll) = Roll::play(self.game, state, action, self.next_seed) else {
            return id;
        };
        self.tree[id].is_chance = true;
        let seen = self
            .tree
            .children(id)
            .find(|(_, child)| child.roll().is_some_and(|seen| seen.is_same(roll)));
        match seen {
            Some((child, _)) => child,
            None => self.tree.add(id, Edge::Roll(roll)),
        }
    }

    /// A random existing child of a chance node, or `None` if a new outcome should be sampled.
    fn known_roll(&mut self, chance: Id) -> Option<(Id, Roll)> {
        let count = self.tree.children(chance).count();
        let max_children = WIDENING_FACTOR * (self.tree[chance].visits as f32).sqrt();
        let may_grow = (count as f32) < max_children && self.tree.nodes.len() < MOST_NODES;
        // A new sample picks among all the outcomes with their true probabilities.
        if may_grow || self.tree.has_every_roll(chance) {
            return None;
        }
        let index = self.dice.below(count as u32) as usize;
        let (child, node) = self.tree.children(chance).nth(index)?;
        Some((child, node.roll()?))
    }

    /// Adds a simulation to each node from `id` up to the root. `value` is its rollout's return.
    fn back_up(&mut self, mut id: Id, mut value: f64) {
        while id != ROOT {
            let node = &mut self.tree[id];
            // A chance node shares its tick with the roll below it.
            if !node.is_chance
                && let Some(reward) = self.rewards.pop()
            {
                value = reward + self.policy.discount * value;
            }
            node.add_return(value);
            self.worst_return = self.worst_return.min(value);
            self.best_return = self.best_return.max(value);
            id = node.parent;
        }
        self.tree[ROOT].add_return(value);
    }
}
