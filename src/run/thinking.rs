//! Asking a run's agents, at its last tick or at any earlier one.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::decision::Memory;
use super::poking::NOT_FOR_PROGRAMS;
use super::timeline::WORK_BETWEEN_SNAPSHOTS;
use super::{Answer, Decision, Failure, Position, Question, Run, Verdict};
use crate::agent::Report;
use crate::scene::PieceKind;
use crate::search::record::reported::{Context, MOST_BYTES, ReportedSearch};
use crate::search::record::{MOST_NODES, Record};
use crate::search::{Progress, views};

/// A decision's fixed cost towards [`WORK_BETWEEN_SNAPSHOTS`], in states.
const WORK_OF_A_DECISION: u64 = 500;
/// On a board of more cells, a search that is to be drawn is recorded only up to this many nodes. All
/// of a 1024 x 1024 maze would take 170 MB for each side in the window.
const LARGE_BOARD: usize = 512 * 512;

impl Run {
    /// Lets the agents play until the game ends, one of them fails, or a person is to move.
    pub fn play_to_end(&mut self) {
        self.play_out(&Progress::default());
    }

    /// Asks external agents for their searches and output from now on, even while nobody watches. They
    /// cannot be asked again later, as a built-in agent is.
    pub(crate) fn keep_searches(&mut self) {
        self.keeps_searches = true;
    }

    /// Gives records their full capacity on any board, for a search that is to be logged.
    pub(crate) fn record_in_full(&mut self) {
        self.has_full_records = true;
    }

    /// Has the agent to move play one tick, unwatched. Gives `None` if the run is over, if no agent
    /// is to move, or if `progress` was cancelled.
    pub(crate) fn advance(&mut self, progress: &Progress) -> Option<Decision> {
        let decision = self.decide(self.len(), false, progress)?;
        self.record(&decision);
        Some(decision)
    }

    /// Lets the agents play to the end, or until `progress` is cancelled. Gives the first few
    /// different warnings that they gave.
    pub(crate) fn play_out(&mut self, progress: &Progress) -> Vec<String> {
        const MOST_WARNINGS: usize = 3;
        let mut warnings = Vec::new();
        self.play_on(None, progress, &mut |_, new| {
            warnings.extend(new.iter().take(MOST_WARNINGS - warnings.len()).cloned());
            true
        });
        warnings
    }

    /// Lets the agents play for as long as `after_tick` returns true. It is given the tick's warnings
    /// that no earlier tick had. `first` is the next decision, if it has been made already.
    pub(crate) fn play_on(
        &mut self,
        mut first: Option<Decision>,
        progress: &Progress,
        after_tick: &mut dyn FnMut(&Self, &[String]) -> bool,
    ) {
        let mut known = FxHashSet::default();
        while let Some(decision) = first
            .take()
            .or_else(|| self.decide(self.len(), false, progress))
        {
            self.record(&decision);
            let Ok(answer) = decision.answer else { break };
            let mut warnings = answer.report.warnings;
            warnings.retain(|warning| known.insert(warning.clone()));
            if !after_tick(self, &warnings) {
                break;
            }
        }
    }

    /// Lets the agents play until the run has `ticks` ticks, if it gets so far.
    pub(crate) fn play_to(&mut self, ticks: usize, progress: &Progress) {
        while self.len() < ticks && self.advance(progress).is_some() {}
    }

    /// What the agent to move decides at `tick`, with its memory as it was then. Nothing is played.
    /// Gives `None` if no agent is to move there, or if `progress` was cancelled.
    pub(crate) fn decide(
        &mut self,
        tick: usize,
        watched: bool,
        progress: &Progress,
    ) -> Option<Decision> {
        if tick >= self.len() && self.is_over() {
            return None;
        }
        let position = self.position_at(tick);
        if let Some(mut answer) = self.recorded_answer(&position) {
            self.complete_report(&mut answer, &position, true);
            return Some(Decision {
                tick,
                answer: Ok(answer),
                memory: None,
            });
        }
        self.player_at(position.player(), tick).agent.as_ref()?;
        let mut memory = self.recall(tick, progress)?;
        let mut answer = self.ask(&mut memory, &position, watched, progress)?;
        if progress.is_cancelled() {
            return None;
        }
        if let Ok(answer) = &mut answer {
            self.complete_report(answer, &position, watched);
        }
        if tick < self.len() {
            self.remember(memory.clone());
        }
        Some(Decision {
            tick,
            answer,
            memory: Some(memory),
        })
    }

    /// The decision at `tick` with its explanation, where that needs no program to be started.
    pub(crate) fn explain(&mut self, tick: usize, progress: &Progress) -> Option<Answer> {
        let mover = self.player_at(self.position_at(tick).player(), tick);
        if tick > self.len() || (tick == self.len() && !mover.is_repeatable()) {
            return None;
        }
        self.decide(tick, true, progress)?.answer.ok()
    }

    /// The search behind the decision at `tick`, if the agent records one.
    pub(crate) fn search_at(&mut self, tick: usize, progress: &Progress) -> Option<Arc<Record>> {
        self.explain(tick, progress)?.report.trace?.search
    }

    /// The stored answer of an external agent at a tick that has been played.
    fn recorded_answer(&self, position: &Position) -> Option<Answer> {
        let tick = self.ticks().get(position.tick())?;
        let remarks = tick.remarks.clone()?;
        Some(Answer {
            action: tick.action,
            states: tick.states_so_far - self.states_before(position.tick()),
            report: Report {
                estimate: tick.estimate.map(f64::from),
                ..Report::default()
            },
            remarks: Some(remarks),
            ..Answer::default()
        })
    }

    /// Turns what an external agent said into a trace, and looks for faults in any agent's search.
    fn complete_report(&self, answer: &mut Answer, position: &Position, watched: bool) {
        let remarks = answer.remarks.as_deref();
        let report = &mut answer.report;
        report
            .warnings
            .extend(remarks.and_then(|remarks| remarks.search.warning()));
        if !watched {
            return;
        }
        let problem = position.json().grid_problem();
        if let Some(remarks) = remarks {
            let (game, picture) = (&self.setup().game, position.picture());
            let avatar = picture
                .pieces()
                .into_iter()
                .find(|piece| piece.id.kind == PieceKind::Avatar);
            let context = Context {
                avatar: avatar.map(|piece| piece.cell),
                goal: problem.as_ref().map(|problem| problem.goal),
                bottom_row: game
                    .look
                    .counts_rows_upwards
                    .then(|| picture.size().y as i32 - 1),
                has_two_players: game.seats > 1,
            };
            let trace = report.trace.insert(remarks.to_trace());
            trace.search = remarks.search.to_record(context).map(Arc::new);
        }
        if let Some(trace) = &mut report.trace
            && let Some(record) = &trace.search
        {
            let (findings, overlay) = views::diagnose(record, problem.as_ref());
            trace.findings = findings;
            trace.overlays.extend(overlay);
        }
    }

    /// The agents' memory before `tick`, rebuilt by replaying their decisions from the nearest
    /// snapshot.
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
            let mover = self.player_at(position.player(), position.tick());
            if mover.agent.as_ref().is_some_and(|agent| agent.has_memory()) {
                self.ask(&mut memory, &position, false, progress);
            }
            if progress.is_cancelled() {
                return None;
            }
            position.step(self.ticks()[position.tick()].action);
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
        if !fresh.accepts_pokes() && !self.poked.is_empty() {
            return Some(Err(Failure::new(Verdict::DidNotStart, NOT_FOR_PROGRAMS)));
        }
        let known = memory
            .agents
            .iter()
            .position(|(its_seat, name, _)| *its_seat == seat && *name == player.name);
        let mut agent = match known {
            Some(index) => {
                let (.., remembered) = memory.agents.swap_remove(index);
                remembered.duplicate()
            }
            None => fresh.duplicate(),
        };
        let is_kept = self.keeps_searches && !fresh.is_repeatable();
        let has_room = self.search_bytes < MOST_BYTES as u64;
        let is_large = || {
            let size = position.picture().size();
            size.x * size.y > LARGE_BOARD as f32
        };
        let is_limited = watched && !self.has_full_records && is_large();
        let question = Question {
            conditions: self.setup().conditions(),
            ticks: self.ticks(),
            poked: &self.poked,
            owner: self.setup().clone(),
            position,
            settings: &player.settings,
            watched: watched || (is_kept && has_room),
            record_capacity: if is_limited { LARGE_BOARD } else { MOST_NODES },
            progress,
        };
        let mut answer = Arc::get_mut(&mut agent)
            .expect("a duplicate is not shared")
            .decide(&question);
        if let Ok(answer) = &mut answer
            && let Some(remarks) = &mut answer.remarks
            && is_kept
            && !question.watched
        {
            Arc::make_mut(remarks).replace_search_and_output(ReportedSearch::dropped());
        }
        memory.agents.push((seat, player.name.clone(), agent));
        memory.tick = position.tick() + 1;
        let states = answer.as_ref().map_or(0, |answer| answer.states);
        memory.work_since_snapshot += WORK_OF_A_DECISION + states.min(WORK_BETWEEN_SNAPSHOTS);
        Some(answer)
    }
}
