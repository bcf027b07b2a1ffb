//! A run: what was played, by whom, and how to seek to any of its ticks.
//!
//! A run is made of persistent collections, so a copy is cheap. Branches share their past, and a
//! background task works on a copy of its own.

use std::sync::Arc;

use rpds::{RedBlackTreeMapSync, VectorSync};

use super::decision::Memory;
use super::setup::check_tick_limit;
use super::{Answer, Decision, End, Failure, Player, Poked, Position, Setup, Tick};
use crate::agent::Event;
use crate::model::Error;
use crate::search::record::reported::{MOST_BYTES, ReportedSearch};

/// A seek replays fewer steps than this.
const TICKS_BETWEEN_CHECKPOINTS: usize = 64;
/// The agents' memory is snapshotted after this many states, which bounds the search that a seek
/// repeats.
pub(super) const WORK_BETWEEN_SNAPSHOTS: u64 = 50_000;

/// A game being played, with all of its past. A copy is cheap.
///
/// ```
/// use mazemind::Catalog;
/// use mazemind::run::Run;
///
/// let catalog = Catalog::new();
/// let setup = catalog.setup("pacman").rule("start", "random").seed(3).build()?;
/// let agent = setup.player("minimin")?.with([("depth", "4")])?;
/// let mut run = Run::new(setup, vec![agent]);
/// run.play_to_end();
///
/// let folder = tempfile::tempdir()?;
/// run.save(&folder.path().join("run.ron"))?;
/// let replayed = catalog.open_run(&folder.path().join("run.ron"))?;
/// assert_eq!(replayed.actions(), run.actions());
/// assert_eq!(replayed.position_at(5).score(), run.position_at(5).score());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Run {
    setup: Arc<Setup>,
    /// Who decides for a seat from a tick on, by seat and tick.
    players: RedBlackTreeMapSync<(usize, usize), Player>,
    ticks: VectorSync<Tick>,
    checkpoints: VectorSync<Position>,
    pub(super) latest: Position,
    pub(super) poked: Poked,
    failure: Option<Failure>,
    pub(super) snapshots: RedBlackTreeMapSync<usize, Memory>,
    /// The memory after the last decision made, which is what playing on needs.
    pub(super) recent: Memory,
    has_rolled: bool,
    /// Whether external agents are asked for their searches even while nobody watches.
    pub(super) keeps_searches: bool,
    /// Whether a record has its full capacity even on a very large board.
    pub(super) has_full_records: bool,
    /// The sum of [`Tick::search_bytes`].
    pub(super) search_bytes: u64,
}

impl Run {
    /// A run with nothing played yet.
    ///
    /// # Panics
    /// Unless `players` has one player of this game for each seat.
    pub fn new(setup: Setup, players: Vec<Player>) -> Self {
        assert_eq!(players.len(), setup.game.seats, "one player a seat");
        Self {
            players: players
                .into_iter()
                .enumerate()
                .map(|(seat, player)| ((seat, 0), player))
                .collect(),
            ticks: VectorSync::new_sync(),
            checkpoints: [setup.start.clone()].into_iter().collect(),
            latest: setup.start.clone(),
            poked: RedBlackTreeMapSync::new_sync(),
            failure: None,
            snapshots: [(0, Memory::default())].into_iter().collect(),
            recent: Memory::default(),
            has_rolled: false,
            keeps_searches: false,
            has_full_records: false,
            search_bytes: 0,
            setup: Arc::new(setup),
        }
    }

    pub(crate) fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    /// The number of actions played.
    pub(crate) fn len(&self) -> usize {
        self.ticks.len()
    }

    /// The letters of the actions played.
    pub fn actions(&self) -> String {
        self.ticks.iter().map(|tick| tick.action).collect()
    }

    pub(crate) fn ticks(&self) -> &VectorSync<Tick> {
        &self.ticks
    }

    /// The position after the last action.
    pub fn latest(&self) -> &Position {
        &self.latest
    }

    /// How the agent to move at the last tick failed, if it did.
    pub(crate) fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// Whether the game has ended, or an agent has failed.
    pub fn is_over(&self) -> bool {
        let last_event = self.ticks().last().and_then(|tick| tick.event.as_ref());
        self.failure.is_some()
            || self.latest.outcome().is_some()
            || last_event == Some(&Event::GaveUp)
    }

    /// Whether any random numbers were drawn, so that another seed might give another game.
    pub(crate) fn is_seeded(&self) -> bool {
        self.setup.is_seeded || self.has_rolled
    }

    /// Whether the game or an agent has drawn random numbers since the level was loaded.
    pub(crate) fn has_rolled(&self) -> bool {
        self.has_rolled
    }

    /// Whether the first players are all deterministic agents, so that the seed fixes the game.
    pub(crate) fn is_repeatable(&self) -> bool {
        self.players_at(0).iter().all(Player::is_repeatable)
    }

    /// The states evaluated in the decisions before `tick`.
    pub(crate) fn states_before(&self, tick: usize) -> u64 {
        tick.checked_sub(1)
            .map_or(0, |last| self.ticks[last].states_so_far)
    }

    /// The position after `tick` actions, or after the last if there are fewer.
    pub fn position_at(&self, tick: usize) -> Position {
        if tick >= self.len() {
            return self.latest.clone();
        }
        let checkpoint = &self.checkpoints[tick / TICKS_BETWEEN_CHECKPOINTS];
        let poked = self.poked.range(checkpoint.tick()..=tick).next_back();
        let mut position = poked
            .map_or(checkpoint, |(_, (_, position))| position)
            .clone();
        while position.tick() < tick {
            position.step(self.ticks[position.tick()].action);
        }
        position
    }

    /// Every position in turn, which is much quicker than seeking to each.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> {
        std::iter::successors(Some(self.position_at(0)), |last| {
            let action = self.ticks.get(last.tick())?.action;
            let mut next = last.clone();
            next.step(action);
            let poked = self.poked.get(&next.tick());
            Some(poked.map_or(next, |(_, poked)| poked.clone()))
        })
    }

    pub(crate) fn player_at(&self, seat: usize, tick: usize) -> &Player {
        self.players
            .range((seat, 0)..=(seat, tick))
            .next_back()
            .expect("every seat is filled from tick 0")
            .1
    }

    /// The player in each seat at `tick`.
    pub(crate) fn players_at(&self, tick: usize) -> Vec<Player> {
        (0..self.setup.game.seats)
            .map(|seat| self.player_at(seat, tick).clone())
            .collect()
    }

    /// Each seat, tick and player who took the seat then, the first players included.
    pub(crate) fn seatings(&self) -> impl Iterator<Item = (usize, usize, &Player)> {
        self.players
            .iter()
            .map(|(&(seat, tick), player)| (seat, tick, player))
    }

    /// Seats `player` for the decisions from the last tick on, and clears any failure.
    pub(crate) fn seat(&mut self, seat: usize, player: Player) {
        let tick = self.len();
        if tick > 0 && *self.player_at(seat, tick - 1) == player {
            self.players.remove_mut(&(seat, tick));
        } else {
            self.players.insert_mut((seat, tick), player);
        }
        self.failure = None;
    }

    /// The run as it was after `tick` actions, ready to go on differently.
    #[must_use]
    pub fn branch(&self, tick: usize) -> Self {
        let mut branch = self.clone();
        if tick >= self.len() {
            return branch;
        }
        branch.latest = self.position_at(tick);
        branch.failure = None;
        while branch.ticks.len() > tick {
            branch.search_bytes -= branch.ticks.last().map_or(0, Tick::search_bytes);
            branch.ticks.drop_last_mut();
        }
        while branch.checkpoints.len() > tick / TICKS_BETWEEN_CHECKPOINTS + 1 {
            branch.checkpoints.drop_last_mut();
        }
        for key in self.players.keys().filter(|(_, from)| *from > tick) {
            branch.players.remove_mut(key);
        }
        for (later, _) in self.poked.range(tick + 1..) {
            branch.poked.remove_mut(later);
        }
        for (later, _) in self.snapshots.range(tick + 1..) {
            branch.snapshots.remove_mut(later);
        }
        if branch.recent.tick > tick {
            branch.recent = Memory::default();
        }
        branch
    }

    /// The same run under another tick limit, which must leave room for the ticks played.
    pub(crate) fn with_tick_limit(&self, max_ticks: usize) -> Result<Self, Error> {
        check_tick_limit(max_ticks, self.len().max(1))?;
        let limited = |position: &Position| position.with_tick_limit(max_ticks);
        let poked = self.poked.iter();
        Ok(Self {
            setup: Arc::new(Setup {
                max_ticks,
                start: limited(&self.setup.start),
                ..Setup::clone(&self.setup)
            }),
            latest: limited(&self.latest),
            checkpoints: self.checkpoints.iter().map(limited).collect(),
            poked: poked
                .map(|(&tick, (pokes, after))| (tick, (pokes.clone(), limited(after))))
                .collect(),
            ..self.clone()
        })
    }

    /// Plays the action with this letter for whoever is to move, if it is legal.
    pub fn play_action(&mut self, action: char) -> Result<(), Error> {
        let action = self.latest.checked_letter(action)?;
        self.play(action);
        Ok(())
    }

    /// Plays a legal action that no agent chose.
    pub(crate) fn play(&mut self, action: char) {
        self.record_with(&Decision::by_hand(self.len(), action), Position::step);
    }

    /// Plays a decision made at the last tick.
    pub(crate) fn record(&mut self, decision: &Decision) {
        self.record_with(decision, Position::step);
    }

    /// Records a decision made at the last tick. `play` applies its action to the position, so a
    /// caller that has played the tick already can copy in the result.
    pub(crate) fn record_with(
        &mut self,
        decision: &Decision,
        play: impl FnOnce(&mut Position, char),
    ) {
        assert_eq!(decision.tick, self.len());
        match &decision.answer {
            Ok(answer) => {
                self.has_rolled |= answer.is_seeded;
                self.append(self.tick_of(answer), play);
                if let Some(memory) = &decision.memory {
                    self.remember(memory.clone());
                }
            }
            Err(failure) => self.fail(failure.clone()),
        }
        if self.is_over() {
            self.retire_agents();
        }
    }

    /// Tells the agents that no more will be played, so that a program can be ended.
    pub(crate) fn retire_agents(&self) {
        let end = End {
            ticks: &self.ticks,
            poked: &self.poked,
            position: &self.latest,
            has_failed: self.failure.is_some(),
        };
        for (.., agent) in &self.recent.agents {
            agent.retire(&end);
        }
    }

    /// Ends the run with the failure of the agent to move.
    pub(crate) fn fail(&mut self, failure: Failure) {
        self.failure = Some(failure);
    }

    fn tick_of(&self, answer: &Answer) -> Tick {
        let estimate = answer.report.estimate.map(|estimate| estimate as f32);
        Tick {
            action: answer.action,
            states_so_far: self.states_before(self.len()).saturating_add(answer.states),
            estimate: estimate.filter(|estimate| estimate.is_finite()),
            event: answer.report.event.clone(),
            remarks: answer.remarks.clone(),
            made_progress: false,
        }
    }

    /// Plays `tick`, and calls `note` with each random number drawn.
    pub(crate) fn append_noting(&mut self, tick: Tick, note: impl FnMut(u32)) {
        self.append(tick, |position, action| position.step_noting(action, note));
    }

    fn append(&mut self, mut tick: Tick, play: impl FnOnce(&mut Position, char)) {
        let remaining = self.latest.remaining();
        let dice = self.latest.dice().clone();
        play(&mut self.latest, tick.action);
        self.has_rolled |= *self.latest.dice() != dice;
        tick.made_progress = self.latest.remaining() < remaining;
        let bytes = tick.search_bytes();
        if let Some(remarks) = &mut tick.remarks
            && bytes > (MOST_BYTES as u64).saturating_sub(self.search_bytes)
        {
            Arc::make_mut(remarks).replace_search_and_output(ReportedSearch::dropped());
        }
        self.search_bytes += tick.search_bytes();
        self.ticks.push_back_mut(tick);
        if self.len().is_multiple_of(TICKS_BETWEEN_CHECKPOINTS) {
            self.checkpoints.push_back_mut(self.latest.clone());
        }
    }

    pub(super) fn remember(&mut self, mut memory: Memory) {
        // What the agents knew of the world before a poke no longer holds.
        if self.poked.contains_key(&memory.tick) {
            memory = Memory {
                tick: memory.tick,
                work_since_snapshot: WORK_BETWEEN_SNAPSHOTS,
                ..Memory::default()
            };
        }
        if memory.work_since_snapshot >= WORK_BETWEEN_SNAPSHOTS {
            memory.work_since_snapshot = 0;
            self.snapshots.insert_mut(memory.tick, memory.clone());
        }
        self.recent = memory;
    }
}
