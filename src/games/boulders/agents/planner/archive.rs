//! Looks for a win with many beam searches. As in Go-Explore, it keeps an archive of the best route
//! to each class of state, returns to a point on one of them, and searches on from there.

use super::beam::Route;
use super::beam_settings::BeamSettings;
use super::forecast::Forecast;
use super::heuristic::{STEP, Strategy, Subgoals};
use super::searcher::Searcher;
use crate::games::boulders::{Action, Element, MagicWallState};
use crate::model::{Chance, Dice};

/// Until this many states have been spent, the searches go straight for the win.
const STATES_BEFORE_SUBGOALS: u64 = 50_000;

#[derive(Clone)]
struct Entry {
    actions: Vec<Action>,
    class: u64,
    /// The pessimistic estimate at its end, and a little for each frame that it has used up.
    cost: i32,
    /// How often it has been returned to.
    tries: i32,
    /// Of the search that found it.
    strategy: Option<Strategy>,
    /// The number of actions before the one that sets off a magic wall.
    activation: Option<usize>,
}

#[derive(Default)]
struct Archive {
    entries: Vec<Entry>,
    /// The best cost so far, and the states spent at the start and when that cost was reached.
    record: Option<(i32, u64)>,
    began: u64,
}

impl Archive {
    fn add(&mut self, entry: Entry, spent: u64) {
        if self
            .record
            .is_none_or(|(cost, _)| entry.cost < cost - 20 * STEP)
        {
            self.record = Some((entry.cost, spent));
        }
        match self
            .entries
            .iter_mut()
            .find(|known| known.class == entry.class)
        {
            Some(known) if entry.cost < known.cost => {
                *known = Entry {
                    tries: known.tries / 2,
                    ..entry
                }
            }
            Some(_) => {}
            None => self.entries.push(entry),
        }
    }

    /// Prefers entries that look good and have seldom been tried.
    fn choose(&mut self, dice: &mut Dice) -> Option<&Entry> {
        let rank = |entry: &&mut Entry| {
            entry.cost + 30 * STEP * entry.tries + dice.below(100 * STEP as u32) as i32
        };
        let entry = self.entries.iter_mut().min_by_key(rank)?;
        entry.tries += 1;
        Some(entry)
    }

    /// Whether it has gone without progress for longer than its progress took, and than `patience`.
    /// All its routes may then share one early mistake.
    fn is_stale(&self, spent: u64, patience: u64) -> bool {
        self.record
            .is_some_and(|(_, reached)| spent - reached > patience.max(reached - self.began))
    }
}

impl Entry {
    /// Its actions up to a random point. Most mistakes are recent, but some were made long ago.
    fn prefix(&self, dice: &mut Dice) -> &[Action] {
        let length = self.actions.len();
        let end = self
            .activation
            .filter(|_| dice.below(2) == 0)
            .unwrap_or(length);
        let furthest = 8 << dice.below(length.max(8).ilog2() - 1);
        &self.actions[..end.saturating_sub(dice.below(furthest) as usize)]
    }
}

impl Searcher<'_> {
    /// Gives a win, or the best route that it has when the budget has counted `end` states. `hint` is
    /// a route that may be of use, and `origin` is the count at which looking for this win began.
    pub fn search(&mut self, start: &Forecast, hint: &[Action], origin: u64, end: u64) -> Route {
        let mut archive = Archive {
            began: self.budget.spent(),
            ..Archive::default()
        };
        let mut best = self.entry(start, Vec::new(), None);
        let mut found = vec![self.entry(start, hint.to_vec(), None)];
        loop {
            for entry in found.drain(..).filter(|entry| !entry.actions.is_empty()) {
                if entry.cost < best.cost {
                    best = entry.clone();
                }
                archive.add(entry, self.budget.spent());
            }
            if !self.may_go_on(end) {
                return Route {
                    actions: best.actions,
                    is_win: false,
                };
            }
            let (now, spent) = (self.budget.spent(), self.budget.spent() - origin);
            if archive.is_stale(now, 400_000 + spent / 6) {
                archive = Archive {
                    began: now,
                    ..Archive::default()
                };
            }

            let mut settings = BeamSettings::random(spent, self.scale(), self.dice);
            let mut prefix = Vec::new();
            let has_subgoals = spent > STATES_BEFORE_SUBGOALS;
            if (!has_subgoals || self.dice.below(4) > 0)
                && let Some(entry) = archive.choose(self.dice)
            {
                prefix = entry.prefix(self.dice).to_vec();
                settings.strategy = entry
                    .strategy
                    .filter(|_| self.dice.below(5) < 2)
                    .unwrap_or(settings.strategy);
            }
            let from = self.after(start, &prefix);
            self.allow_needed_source(&from, &mut settings.strategy);
            if has_subgoals {
                settings.subgoals = self.random_subgoals(&from, &settings.strategy);
            }
            for route in self.beam_search(&from, &settings, end) {
                let actions = [&prefix[..], &route.actions].concat();
                if route.is_win {
                    return Route {
                        actions,
                        is_win: true,
                    };
                }
                found.push(self.entry(start, actions, Some(settings.strategy)));
            }
        }
    }

    /// A strategy should not exclude the only source that there is.
    fn allow_needed_source(&mut self, from: &Forecast, strategy: &mut Strategy) {
        let allowing = Strategy {
            excluded: None,
            ..*strategy
        };
        let [without, with] = [*strategy, allowing]
            .map(|strategy| self.estimate(from, &strategy, &Subgoals::default()).cost);
        if without - with > 1000 * STEP {
            *strategy = allowing;
        }
    }

    fn random_subgoals(&mut self, from: &Forecast, strategy: &Strategy) -> Subgoals {
        const LONGEST_PREPARATION: i64 = 700;
        let (state, mut subgoals) = (&from.state, Subgoals::default());
        if self.dice.below(2) == 0 {
            self.estimate(from, strategy, &subgoals);
            for cell in subgoals
                .cells_to_clear
                .iter_mut()
                .take(1 + self.dice.below(3) as usize)
            {
                *cell = self
                    .heuristic
                    .cell_to_clear(self.dice)
                    .map(|spot| (spot, state.cells[spot]));
            }
        }
        if state.magic_wall() == MagicWallState::Dormant
            && state.cells.contains(&Element::MagicWall)
            && self.dice.below(3) > 0
        {
            let longest = (from.frames_left(self.cave) * 2 / 3).clamp(0, LONGEST_PREPARATION);
            subgoals.magic_wall_start = state.frame() + self.dice.below(1 + longest as u32);
        }
        subgoals
    }

    fn entry(
        &mut self,
        start: &Forecast,
        actions: Vec<Action>,
        strategy: Option<Strategy>,
    ) -> Entry {
        let (mut end, mut activation) = (start.clone(), None);
        for (index, &action) in actions.iter().enumerate() {
            let was_dormant = end.state.magic_wall() == MagicWallState::Dormant;
            end.play(self.cave, action, self.assumptions);
            if was_dormant && end.state.magic_wall() != MagicWallState::Dormant {
                activation = Some(index);
            }
        }
        self.charge(actions.len());
        let estimate = self.estimate(&end, &Strategy::PESSIMISTIC, &Subgoals::default());
        Entry {
            class: estimate.class,
            cost: estimate.cost + actions.len() as i32 * STEP / 2,
            actions,
            tries: 0,
            strategy,
            activation,
        }
    }
}
