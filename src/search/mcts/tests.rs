use super::{MctsTree, Policy, search};
use crate::model::{ActionList, Chance, Dice, Game, Outcome};
use crate::search::Budget;

/// Two players take one to three stones in turn, and whoever takes the last wins. With `slips`, a
/// player takes one more than it meant to, one time in four.
struct Nim {
    slips: bool,
}

/// The stones left, and who is to move.
type Pile = (u32, usize);

impl Game for Nim {
    type State = Pile;
    type Action = u32;

    const NAME: &'static str = "nim";
    const PLAYERS: usize = 2;
    const ACTIONS: &'static [(u32, char, &'static str)] =
        &[(1, '1', "One"), (2, '2', "Two"), (3, '3', "Three")];

    fn start(&self) -> Pile {
        (10, 0)
    }

    fn actions(&self, &(stones, _): &Pile) -> ActionList<u32> {
        (1..=stones.min(3)).collect()
    }

    fn step(&self, pile: &mut Pile, take: u32, chance: &mut impl Chance) {
        let slip = u32::from(self.slips && chance.below(4) == 0);
        *pile = (pile.0.saturating_sub(take + slip), 1 - pile.1);
    }

    fn outcome(&self, pile: &Pile) -> Option<Outcome> {
        match pile {
            (0, 1) => Some(Outcome::Win),
            (0, _) => Some(Outcome::Loss),
            _ => None,
        }
    }

    fn player(&self, pile: &Pile) -> usize {
        pile.1
    }

    fn score(&self, _: &Pile) -> i64 {
        0
    }

    fn remaining(&self, pile: &Pile) -> u32 {
        pile.0
    }
}

const POLICY: Policy = Policy {
    exploration: 0.7,
    rollout_depth: 100,
    win_reward: 1.0,
    discount: 1.0,
    persistence: 0.0,
};

fn grown(game: &Nim, pile: Pile, simulations: u64) -> MctsTree<u32> {
    grown_with(POLICY, game, pile, simulations)
}

fn grown_with(policy: Policy, game: &Nim, pile: Pile, simulations: u64) -> MctsTree<u32> {
    let mut tree = MctsTree::new();
    let dice = &mut Dice::new(1);
    let budget = &mut Budget::unlimited();
    search(game, &pile, &mut tree, policy, simulations, dice, budget);
    tree
}

fn child(tree: &MctsTree<u32>, take: u32) -> u32 {
    let mut children = tree.children(0);
    let found = children.find(|(_, node)| node.action() == Some(take));
    found.unwrap().0
}

#[test]
fn it_proves_that_a_multiple_of_four_loses_for_either_player() {
    for (stones, player) in itertools::iproduct!(1..=12, 0..2) {
        let tree = grown(&Nim { slips: false }, (stones, player), 3000);
        let first_player_wins = (stones % 4 == 0) == (player == 1);
        let expected = if first_player_wins { 1 } else { -1 };
        assert_eq!(tree[0].result(), Some(expected), "{stones} {player}");
    }
}

#[test]
fn a_chance_node_averages_its_rolls_and_is_proven_only_if_they_agree() {
    let tree = grown(&Nim { slips: true }, (2, 0), 200);
    assert_eq!(tree[child(&tree, 2)].result(), Some(1));
    assert_eq!(tree[child(&tree, 1)].result(), None);

    let evenly = Policy {
        exploration: 1000.0,
        ..POLICY
    };
    let tree = grown_with(evenly, &Nim { slips: true }, (2, 0), 8000);
    let gamble = &tree[child(&tree, 1)];
    assert!((gamble.value + 0.5).abs() < 0.05, "{gamble:?}");
}

#[test]
fn a_reused_tree_keeps_the_visits_of_the_state_that_was_reached() {
    let game = Nim { slips: false };
    let tree = grown(&game, (30, 0), 500);
    let chosen = tree.subtree(child(&tree, 1));
    let reply = &chosen[child(&chosen, 2)];
    let reused = chosen.reused(&game, &(30, 0), &(27, 0), 2).unwrap();
    assert!(reply.visits > 10);
    assert_eq!(reused[0].visits, reply.visits);
    for (id, node) in (0..).zip(&reused.nodes).filter(|(_, node)| !node.is_leaf()) {
        assert!(reused.children(id).all(|(_, child)| child.parent == id));
        let below: u32 = reused.children(id).map(|(_, child)| child.visits).sum();
        assert_eq!(node.visits, below + 1);
    }
    assert!(chosen.reused(&game, &(30, 0), &(20, 0), 2).is_none());
}

#[test]
fn it_stops_at_its_budget_exactly() {
    let budget = &mut Budget::new(100);
    let game = Nim { slips: true };
    let dice = &mut Dice::new(0);
    let tree = &mut MctsTree::new();
    let done = search(&game, &(99, 0), tree, POLICY, 1000, dice, budget);
    assert_eq!(budget.spent(), 100);
    assert!((1..10).contains(&done));
}
