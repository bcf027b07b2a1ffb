//! The `mcts` agent: Monte Carlo tree search. It uses only the game's traits, so every game has it.

use std::cmp::Ordering;
use std::sync::Arc;

use itertools::Itertools;
use rpds::HashTrieMapSync;

use super::{Agent, Trace, Turn};
use crate::model::hash::hash;
use crate::model::text::{brief, grouped};
use crate::model::{Game, Rules};
use crate::params::{Param, parameters};
use crate::search::mcts::{self, Id, MctsNode, MctsTree, Policy, ROOT};
use crate::search::record::Form;

/// A subtree is not reused once it holds more than this many decisions' simulations, unless it is a
/// proven win. In a corridor it would grow without limit, and copying it would cost more than
/// searching.
const MOST_DECISIONS_KEPT: u64 = 8;

parameters! {
    struct Options(is_alone: bool) {
        group "Search":
        /// The games that it imagines for each decision.
        simulations: u64 = 1000, in 1..=10_000_000 => "Simulations";
        /// UCT's constant. More spreads the simulations evenly, and less follows the best.
        exploration: f64 = 0.7, in 0.0..=10.0 => "Exploration";
        /// The most ticks of random play below the tree.
        rollout_depth: u64 = if is_alone { 30 } else { 100 }, in 0..=10_000 => "Rollout depth";
        /// Goes on with the part of the last tree that the game has reached.
        reuse: bool = true => "Reuse the tree";
        group "Rollouts":
        /// What a win adds to a simulation's score, and a loss takes from it.
        win_reward: f64 = 100.0, in 0.0..=10_000.0 => "Win reward", advanced;
        /// What each tick's delay multiplies a reward by.
        discount: f64 = if is_alone { 0.95 } else { 1.0 }, in 0.0..=1.0, if is_alone
            => "Discount", advanced;
        /// The chance that a rollout repeats its last action.
        persistence: f64 = if is_alone { 0.7 } else { 0.0 }, in 0.0..=1.0, if is_alone
            => "Persistence", advanced;
    }
    budget 1_000_000_000;
}

pub(crate) struct Mcts<G: Game> {
    saved: Option<Arc<SavedTree<G>>>,
    /// With one player, how often the game has been in each state, by the hash of its key.
    state_visits: HashTrieMapSync<u64, u32>,
}

/// The part of the last decision's tree that the next decision can reuse.
struct SavedTree<G: Game> {
    /// The state in which that decision was made.
    state: G::State,
    policy: Policy,
    /// The subtree of the action that it chose.
    tree: MctsTree<G::Action>,
}

impl<G: Game> Default for Mcts<G> {
    fn default() -> Self {
        Self {
            saved: None,
            state_visits: HashTrieMapSync::new_sync(),
        }
    }
}

impl<G: Game> Clone for Mcts<G> {
    fn clone(&self) -> Self {
        Self {
            saved: self.saved.clone(),
            state_visits: self.state_visits.clone(),
        }
    }
}

impl<G: Rules> Agent<G> for Mcts<G> {
    fn name(&self) -> &str {
        "mcts"
    }

    fn about(&self) -> &str {
        "Monte Carlo tree search: plays many random games, and more of them where they go well."
    }

    fn params(&self) -> Vec<Param> {
        Options::params(G::PLAYERS == 1)
    }

    fn decide(&mut self, turn: &mut Turn<'_, G>) -> G::Action {
        let game = turn.game;
        let state = turn.state;
        let options = Options::read(turn.settings, G::PLAYERS == 1);
        let policy = Policy {
            exploration: options.exploration,
            rollout_depth: options.rollout_depth,
            win_reward: options.win_reward,
            discount: options.discount,
            persistence: options.persistence,
        };
        let surroundings = game.surroundings(state);
        let (searched_game, root) = match &surroundings {
            Some((part, state)) => (part, state),
            None => (game, state),
        };
        // The surroundings move with the player, so the last tree would be of another game.
        let reuses = options.reuse && surroundings.is_none();
        let saved = self.saved.take();
        let mut tree = saved
            .filter(|saved| saved.policy == policy && reuses)
            .and_then(|saved| saved.tree.reused(game, &saved.state, state, G::PLAYERS))
            .unwrap_or_else(MctsTree::new);
        let reused = tree[ROOT].visits;
        let simulations = mcts::search(
            searched_game,
            root,
            &mut tree,
            policy,
            options.simulations,
            &mut turn.dice,
            &mut turn.budget,
        );

        if G::PLAYERS == 1 {
            let key = hash(game.key(state));
            self.state_visits.insert_mut(key, self.visits_to(key) + 1);
        }
        let side = tree[ROOT].side;
        let moves = tree.children(ROOT).map(|(id, node)| RootMove {
            id,
            node,
            side,
            repeats: self.repeats(game, state, &tree, id),
        });
        let moves = moves.collect_vec();
        let best = moves.iter().max_by(|a, b| a.compare::<G>(b));
        let best = best.expect("a game that goes on has an action");

        if G::PLAYERS == 2 {
            turn.estimate(best.value());
        } else if let Some(proof) = best.node.proof.filter(|proof| proof.result == 1) {
            turn.estimate(f64::from(proof.ticks) + 1.0);
        }
        turn.explain(|trace| {
            show_moves::<G>(&game.actions_to_explore(state), &moves, trace);
            trace.figure("Simulations", grouped(simulations));
            trace.figure("Kept from the last tree", grouped(reused.into()));
            trace.figure("Nodes", grouped(tree.nodes.len() as u64));
            if moves.iter().any(|other| other.repeats > best.repeats) && best.result() == 0 {
                trace.note("It passes over the actions that lead back to where it has been more.");
            }
        });
        turn.record_result(Form::Result, |recorder| {
            mcts::describe::<G>(&tree, recorder)
        });
        let is_small = u64::from(best.node.visits) <= MOST_DECISIONS_KEPT * simulations;
        if reuses && (is_small || best.result() == 1) {
            self.saved = Some(Arc::new(SavedTree {
                state: state.clone(),
                policy,
                tree: tree.subtree(best.id),
            }));
        }
        best.node.action().expect("the root's children are actions")
    }
}

impl<G: Rules> Mcts<G> {
    fn visits_to(&self, key: u64) -> u32 {
        self.state_visits.get(&key).copied().unwrap_or(0)
    }

    /// How often the game has been in the state that the root's child `id` is sure to lead to.
    fn repeats(&self, game: &G, state: &G::State, tree: &MctsTree<G::Action>, id: Id) -> u32 {
        if self.state_visits.is_empty() || tree[id].is_chance {
            return 0;
        }
        let after = tree.states_after(game, id, state);
        after
            .first()
            .map_or(0, |(_, next)| self.visits_to(hash(game.key(next))))
    }
}

/// An action at the root, valued for the side to move.
struct RootMove<'a, Action> {
    id: Id,
    node: &'a MctsNode<Action>,
    side: i8,
    /// How often the game has already been in the state that it leads to.
    repeats: u32,
}

impl<Action: Copy> RootMove<'_, Action> {
    fn value(&self) -> f64 {
        f64::from(self.side) * self.node.value
    }

    /// 1 for a proven win, -1 for a proven loss, and otherwise 0.
    fn result(&self) -> i8 {
        self.side * self.node.result().unwrap_or(0)
    }

    /// Orders moves from worse to better.
    fn compare<G: Game>(&self, other: &Self) -> Ordering {
        let by_value = self.value().total_cmp(&other.value());
        let by_visits = self.node.visits.cmp(&other.node.visits);
        let preference = |node: &MctsNode<Action>| Some(node.proof?.preference(self.side));
        let among_equal_results = match (self.result(), G::PLAYERS) {
            // Preferring less visited states keeps a single player from staying at a local maximum.
            (0, _) => other.repeats.cmp(&self.repeats).then(by_visits),
            // Prefers the quickest proven win, or a single player could postpone it for ever.
            (_, 1) => preference(self.node).cmp(&preference(other.node)),
            _ => by_value,
        };
        let by_result = self.result().cmp(&other.result());
        by_result.then(among_equal_results).then(by_value)
    }
}

fn show_moves<G: Game>(
    actions: &[G::Action],
    moves: &[RootMove<'_, G::Action>],
    trace: &mut Trace,
) {
    trace.caption(
        "Each move's visits and mean return. A proven win is played, or else the most visited.",
    );
    for &action in actions {
        let root_move = moves
            .iter()
            .find(|other| other.node.action() == Some(action));
        let root_move = root_move.expect("the root has a child for each action");
        let node = root_move.node;
        let visits = grouped(node.visits.into());
        let summary = match (node.proof, root_move.result()) {
            _ if node.visits == 0 => "not tried".to_owned(),
            (None, _) => format!("mean {}", brief(root_move.value())),
            (Some(_), 1) => "wins".to_owned(),
            (Some(_), 0) => "draws".to_owned(),
            (Some(_), _) => "loses".to_owned(),
        };
        let label = format!("{visits}, {summary}");
        trace.labelled_value(G::letter(action), Some(node.visits.into()), Some(label));
    }
}
