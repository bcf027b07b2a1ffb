//! A run: what was played, by whom, and the means to stand at any of its ticks.
//!
//! A run is made of persistent collections, so a copy is cheap. Branches share their past, and a
//! background task works on a copy of its own.

use std::sync::Arc;

use indexmap::IndexSet;
use rpds::{RedBlackTreeMapSync, VectorSync};

use super::{Answer, AnyAgent, Failure, Player, Position, Question, Remarks, Setup};
use crate::agent::Report;
use crate::search::Progress;

/// A seek replays fewer steps than this.
const TICKS_BETWEEN_CHECKPOINTS: usize = 64;
/// Agents' memory is kept again after this much work, which bounds what a seek must think again.
const WORK_BETWEEN_SNAPSHOTS: u64 = 50_000;
/// What a decision counts for in that work, beyond its states.
const WORK_OF_A_DECISION: u64 = 500;

/// One played action, and what is kept of the decision behind it.
#[derive(Clone, Debug, PartialEq)]
pub struct Tick {
    pub action: char,
    /// The states evaluated in this decision and all earlier ones.
    pub states_so_far: u64,
    pub estimate: Option<f32>,
    pub event: Option<Arc<str>>,
    pub remarks: Option<Arc<Remarks>>,
    /// Whether less remained after the action than before.
    pub made_progress: bool,
}

/// An agent's answer at some tick, with its memory afterwards.
#[derive(Clone)]
pub struct Decision {
    pub tick: usize,
    pub answer: Result<Answer, Failure>,
    memory: Memory,
}

/// What the agents know before the decision at `tick`.
#[derive(Clone, Default)]
struct Memory {
    tick: usize,
    /// By seat and name, so that an agent which gets the controls back has forgotten nothing.
    agents: Vec<(usize, String, Arc<dyn AnyAgent>)>,
    work_since_snapshot: u64,
}

#[derive(Clone)]
pub struct Run {
    setup: Arc<Setup>,
    /// Who decides for a seat from a tick on, by seat and tick.
    players: RedBlackTreeMapSync<(usize, usize), Player>,
    ticks: VectorSync<Tick>,
    checkpoints: VectorSync<Position>,
    latest: Position,
    failure: Option<Failure>,
    snapshots: RedBlackTreeMapSync<usize, Memory>,
    /// The memory after the last decision made, which is what playing on needs.
    recent: Memory,
    is_seeded: bool,
}

impl Run {
    /// A run with nothing played yet. There is one of `players` for each seat.
    pub fn new(setup: Setup, players: Vec<Player>) -> Self {
        assert_eq!(players.len(), setup.game.seats);
        Self {
            players: players
                .into_iter()
                .enumerate()
                .map(|(seat, player)| ((seat, 0), player))
                .collect(),
            ticks: VectorSync::new_sync(),
            checkpoints: [setup.start.clone()].into_iter().collect(),
            latest: setup.start.clone(),
            failure: None,
            snapshots: [(0, Memory::default())].into_iter().collect(),
            recent: Memory::default(),
            is_seeded: setup.is_seeded,
            setup: Arc::new(setup),
        }
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    /// The number of actions played.
    pub fn len(&self) -> usize {
        self.ticks.len()
    }

    pub fn ticks(&self) -> &VectorSync<Tick> {
        &self.ticks
    }

    pub fn latest(&self) -> &Position {
        &self.latest
    }

    /// How the agent to move at the last tick failed, if it did.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    pub fn is_over(&self) -> bool {
        self.failure.is_some() || self.latest.outcome().is_some()
    }

    /// Whether any dice were rolled, so that another seed might have gone otherwise.
    pub fn is_seeded(&self) -> bool {
        self.is_seeded
    }

    /// The states evaluated in the decisions before `tick`.
    pub fn states_before(&self, tick: usize) -> u64 {
        tick.checked_sub(1)
            .map_or(0, |last| self.ticks[last].states_so_far)
    }

    /// The position after `tick` actions.
    pub fn position_at(&self, tick: usize) -> Position {
        if tick >= self.len() {
            return self.latest.clone();
        }
        let mut position = self.checkpoints[tick / TICKS_BETWEEN_CHECKPOINTS].clone();
        while position.tick() < tick {
            position.step(self.ticks[position.tick()].action);
        }
        position
    }

    pub fn player_at(&self, seat: usize, tick: usize) -> &Player {
        self.players
            .range((seat, 0)..=(seat, tick))
            .next_back()
            .expect("every seat is filled from tick 0")
            .1
    }

    /// The player in each seat at `tick`.
    pub fn players_at(&self, tick: usize) -> Vec<Player> {
        (0..self.setup.game.seats)
            .map(|seat| self.player_at(seat, tick).clone())
            .collect()
    }

    /// Each seat, tick and player who took the seat then, the first players included.
    pub fn seatings(&self) -> impl Iterator<Item = (usize, usize, &Player)> {
        self.players
            .iter()
            .map(|(&(seat, tick), player)| (seat, tick, player))
    }

    /// Seats `player` for the decisions from the last tick on. An agent that failed is forgiven.
    pub fn seat(&mut self, seat: usize, player: Player) {
        let tick = self.len();
        if tick > 0 && *self.player_at(seat, tick - 1) == player {
            self.players.remove_mut(&(seat, tick));
        } else {
            self.players.insert_mut((seat, tick), player);
        }
        self.failure = None;
    }

    /// The run as it was after `tick` actions, ready to go on differently.
    pub fn branch(&self, tick: usize) -> Self {
        let mut branch = self.clone();
        if tick >= self.len() {
            return branch;
        }
        branch.latest = self.position_at(tick);
        branch.failure = None;
        while branch.ticks.len() > tick {
            branch.ticks.drop_last_mut();
        }
        while branch.checkpoints.len() > tick / TICKS_BETWEEN_CHECKPOINTS + 1 {
            branch.checkpoints.drop_last_mut();
        }
        for key in self.players.keys().filter(|(_, from)| *from > tick) {
            branch.players.remove_mut(key);
        }
        for (later, _) in self.snapshots.range(tick + 1..) {
            branch.snapshots.remove_mut(later);
        }
        if branch.recent.tick > tick {
            branch.recent = Memory::default();
        }
        branch
    }

    /// Plays a legal action that no agent chose.
    pub fn play(&mut self, action: char) {
        self.append(&Answer {
            action,
            ..Answer::default()
        });
        self.retire_if_over();
    }

    /// Plays a decision made at the last tick.
    pub fn record(&mut self, decision: &Decision) {
        assert_eq!(decision.tick, self.len());
        match &decision.answer {
            Ok(answer) => {
                self.append(answer);
                self.remember(decision.memory.clone());
            }
            Err(failure) => self.fail(failure.clone()),
        }
        self.retire_if_over();
    }

    fn retire_if_over(&self) {
        if self.is_over() {
            self.recent
                .agents
                .iter()
                .for_each(|(.., agent)| agent.retire());
        }
    }

    /// Ends the run with the failure of the agent to move.
    pub fn fail(&mut self, failure: Failure) {
        self.failure = Some(failure);
    }

    fn append(&mut self, answer: &Answer) {
        self.is_seeded |= answer.is_seeded;
        let tick = Tick {
            action: answer.action,
            states_so_far: self.states_before(self.len()).saturating_add(answer.states),
            estimate: answer
                .report
                .estimate
                .map(|estimate| estimate as f32)
                .filter(|estimate| estimate.is_finite()),
            event: answer.report.event.map(Arc::from),
            remarks: answer.remarks.clone(),
            made_progress: false,
        };
        self.append_noting(tick, |_| {});
    }

    /// Plays `tick`, and tells `note` the outcome of each draw.
    pub(super) fn append_noting(&mut self, tick: Tick, mut note: impl FnMut(u32)) {
        let remaining = self.latest.remaining();
        self.latest.step_noting(tick.action, |draw| {
            self.is_seeded = true;
            note(draw);
        });
        self.ticks.push_back_mut(Tick {
            made_progress: self.latest.remaining() < remaining,
            ..tick
        });
        if self.len().is_multiple_of(TICKS_BETWEEN_CHECKPOINTS) {
            self.checkpoints.push_back_mut(self.latest.clone());
        }
    }

    /// Has the agent to move play one tick, unwatched. Gives `None` if the run is over, if no agent
    /// is to move, or if `progress` was cancelled.
    pub fn advance(&mut self, progress: &Progress) -> Option<Decision> {
        let decision = self.decide(self.len(), false, progress)?;
        self.record(&decision);
        Some(decision)
    }

    /// Lets the agents play to the end, or until `progress` is cancelled. Gives the first few different
    /// warnings that they gave.
    pub fn play_out(&mut self, progress: &Progress) -> Vec<String> {
        const MOST_WARNINGS: usize = 3;
        let mut warnings = IndexSet::new();
        while let Some(decision) = self.advance(progress) {
            warnings.extend(
                decision
                    .answer
                    .into_iter()
                    .flat_map(|answer| answer.report.warnings),
            );
            warnings.truncate(MOST_WARNINGS);
        }
        warnings.into_iter().collect()
    }

    /// What the agent to move decides at `tick`, with its memory as it was then. Nothing is played.
    /// Gives `None` if no agent is to move there, or if `progress` was cancelled.
    pub fn decide(&mut self, tick: usize, watched: bool, progress: &Progress) -> Option<Decision> {
        if tick >= self.len() && self.is_over() {
            return None;
        }
        let position = self.position_at(tick);
        if let Some(answer) = self.recorded_answer(&position) {
            return Some(Decision {
                tick,
                answer: Ok(answer),
                memory: Memory::default(),
            });
        }
        self.player_at(position.player(), tick).agent.as_ref()?;
        let mut memory = self.recall(tick, progress)?;
        let answer = self.ask(&mut memory, &position, watched, progress)?;
        if progress.is_cancelled() {
            return None;
        }
        if tick < self.len() {
            self.remember(memory.clone());
        }
        Some(Decision {
            tick,
            answer,
            memory,
        })
    }

    /// What an agent that cannot be asked again said at a tick that has been played.
    fn recorded_answer(&self, position: &Position) -> Option<Answer> {
        let tick = self.ticks.get(position.tick())?;
        let trace = tick.remarks.as_ref()?.to_trace();
        Some(Answer {
            action: tick.action,
            states: tick.states_so_far - self.states_before(position.tick()),
            report: Report {
                estimate: tick.estimate.map(f64::from),
                trace: Some(trace),
                ..Report::default()
            },
            ..Answer::default()
        })
    }

    /// The memory before the decision at `tick`, thought again from the nearest that was kept.
    fn recall(&mut self, tick: usize, progress: &Progress) -> Option<Memory> {
        let snapshot = self
            .snapshots
            .range(..=tick)
            .next_back()
            .expect("tick 0 has a snapshot")
            .1;
        let recent_is_nearer = (snapshot.tick..=tick).contains(&self.recent.tick);
        let mut memory = if recent_is_nearer {
            self.recent.clone()
        } else {
            snapshot.clone()
        };
        if memory.tick == tick {
            return Some(memory);
        }
        let mut position = self.position_at(memory.tick);
        while position.tick() < tick {
            self.ask(&mut memory, &position, false, progress);
            if progress.is_cancelled() {
                return None;
            }
            position.step(self.ticks[position.tick()].action);
            memory.tick = position.tick();
            self.remember(memory);
            memory = self.recent.clone();
        }
        Some(memory)
    }

    fn ask(
        &self,
        memory: &mut Memory,
        position: &Position,
        watched: bool,
        progress: &Progress,
    ) -> Option<Result<Answer, Failure>> {
        let seat = position.player();
        let player = self.player_at(seat, position.tick());
        let fresh = player
            .agent
            .as_ref()
            .filter(|agent| agent.is_repeatable() || position.tick() == self.len())?;
        let known = memory
            .agents
            .iter()
            .position(|(its_seat, name, _)| *its_seat == seat && *name == player.name);
        let mut agent = known
            .map_or_else(|| fresh.clone(), |index| memory.agents.swap_remove(index).2)
            .duplicate();
        let question = Question {
            run: self,
            position,
            settings: &player.settings,
            watched,
            progress,
        };
        let answer = Arc::get_mut(&mut agent)
            .expect("a duplicate is not shared")
            .decide(&question);
        memory.agents.push((seat, player.name.clone(), agent));
        memory.tick = position.tick() + 1;
        memory.work_since_snapshot += WORK_OF_A_DECISION
            + answer
                .as_ref()
                .map_or(0, |answer| answer.states.min(WORK_BETWEEN_SNAPSHOTS));
        Some(answer)
    }

    fn remember(&mut self, mut memory: Memory) {
        if memory.work_since_snapshot >= WORK_BETWEEN_SNAPSHOTS {
            memory.work_since_snapshot = 0;
            self.snapshots.insert_mut(memory.tick, memory.clone());
        }
        self.recent = memory;
    }
}
