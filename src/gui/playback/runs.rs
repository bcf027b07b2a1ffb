//! Changing which runs are shown: opening, restarting, branching and comparing.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::clock::Clock;
use super::highlights::{FirstDifference, Highlights};
use super::history::HistoryCommand;
use super::input::MoveRequest;
use super::opening::{Opening, RunsChanging};
use super::side::{Decisions, Side};
use super::state::{Playback, nearest_played};
use crate::ecs::Board;
use crate::model::{Error, Poke, Tool};
use crate::run::{Comparison, Player, Run, Setup};

impl Playback<'_, '_> {
    pub(super) fn open(&mut self, opening: Opening) {
        if !self.entities.is_empty() && !opening.loops {
            self.announce_change();
        }
        self.replace_sides(opening);
    }

    /// What brings back the present runs, paused.
    pub fn before_change(&self) -> RunsChanging {
        let opening = Opening {
            tick: self.tick(),
            step: self.step_to_share(),
            is_playing: false,
            displaced: self.displaced(),
            ..Opening::of(self.runs())
        };
        RunsChanging {
            opening,
            focus: self.focused().index,
        }
    }

    /// Call this before each change that can be undone.
    pub(super) fn announce_change(&mut self) {
        let before = self.before_change();
        self.commands.trigger(before);
    }

    fn displaced(&self) -> Vec<BTreeMap<usize, Player>> {
        let of_side = |side: Side| side.decisions.displaced.clone();
        self.sides().map(of_side).collect()
    }

    /// The old runs go to the history, and the user's speed is kept.
    fn replace_sides(&mut self, opening: Opening) {
        self.save_to_history();
        let old = std::mem::take(&mut *self.state);
        for &entity in &old.entities {
            self.commands.entity(entity).despawn();
        }
        self.entities = old.entities;
        // A scene's script comes first, and gives its own commands.
        let unscripted = opening
            .scene
            .as_ref()
            .filter(|scene| scene.script.is_empty());
        let stop_at = unscripted.and_then(|scene| scene.play_to);
        // In a real-time game a human's first key starts the clock.
        let waits_for_a_key = opening.runs.iter().any(|run| {
            let position = run.latest();
            let is_humans = run.player_at(position.player(), run.len()).is_human();
            run.len() <= opening.tick && is_humans && position.is_real_time()
        });
        self.clock = Clock {
            is_playing: opening.is_playing && !waits_for_a_key,
            loops: opening.loops,
            speed: old.clock.speed,
            stop_at,
            ..default()
        };
        self.search.is_wanted = old.search.is_wanted;
        if opening.tick > 0 {
            self.search.reset(None);
        }
        // A scene that stops at the tick where it starts is there to show that tick's search.
        let is_about_search = stop_at.is_some_and(|stop| stop <= opening.tick);
        if let Some(step) = opening.step.or(is_about_search.then_some(0)) {
            self.search.step = Some(step as f32);
            self.search.is_asked_for = true;
        }
        let tick = nearest_played(&opening.runs, opening.tick);
        let mut displaced = opening.displaced.into_iter();
        for run in opening.runs {
            let decisions = Decisions::new(displaced.next().unwrap_or_default());
            self.commands.spawn((decisions, Board::at(run, tick)));
        }
    }

    fn save_to_history(&mut self) {
        let (runs, tick) = (self.runs(), self.tick());
        self.commands.trigger(HistoryCommand::Keep { runs, tick });
    }

    /// Starts each side again on `setup`, with the players that `players` gives for it.
    pub(super) fn restart_on(
        &mut self,
        setup: &Setup,
        keeps_pokes: bool,
        players: impl Fn(Side) -> Vec<Player>,
    ) {
        let runs = self.sides().map(|side| {
            let mut run = Run::new(setup.clone(), players(side));
            // A later rock or move belongs to its moment, but a wall or a gap is part of the map.
            let lasts = |&(tick, poke): &(usize, Poke)| {
                keeps_pokes && (tick == 0 || matches!(poke.tool, Tool::Wall | Tool::Dig))
            };
            for (_, poke) in side.run().pokes().filter(lasts) {
                // One that the start has no room for is left out.
                let _ = run.poke(poke);
            }
            run
        });
        let opening = Opening {
            is_playing: self.clock.is_playing || self.is_at_end(),
            displaced: self.displaced(),
            ..Opening::of(runs.collect())
        };
        let focus = self.focus;
        self.replace_sides(opening);
        self.focus = focus;
    }

    /// The same on the present setup. The first screen goes on looping.
    pub(super) fn restart(&mut self, players: impl Fn(Side) -> Vec<Player>) {
        let loops = self.clock.loops;
        self.restart_on(&self.setup().clone(), true, players);
        self.clock.loops = loops;
    }

    pub(super) fn swap_seats(&mut self) {
        self.announce_change();
        self.restart(|side| side.players().into_iter().rev().collect());
        self.clock.is_playing = true;
        self.clock.loops = false;
    }

    /// Seats `player` on the focused side from this tick on. In the past that begins a branch, and
    /// after the end a new run.
    pub(super) fn seat(&mut self, seat: usize, player: Player) {
        let (side, focus) = (self.focused(), self.focus);
        let mut players = side.players();
        let Some(seated) = players.get(seat) else {
            return;
        };
        if *seated == player && side.run().failure().is_none() {
            return;
        }
        let position = side.position().clone();
        self.announce_change();
        if player.is_human() && seated.agent.is_some() {
            self.side_mut(focus)
                .decisions
                .displaced
                .insert(seat, seated.clone());
        }
        if position.outcome().is_some() || position.tick() < self.tick() {
            players[seat] = player;
            self.restart(|side| {
                if side.index == focus {
                    players.clone()
                } else {
                    side.players()
                }
            });
            return;
        }
        // In a real-time game a human needs a moment to find the keys. Their first key resumes
        // play.
        if player.is_human() && position.is_real_time() {
            self.clock.is_playing = false;
        }
        self.branch(focus);
        let mut run = self.focused().run().clone();
        run.seat(seat, player);
        self.replace_run(focus, run);
        self.input.clear();
        self.search_again();
    }

    /// Gives `seat` to a human, or back to the agent that had it last, or else to `usual`.
    pub(super) fn toggle_control(&mut self, seat: usize, usual: &Player) {
        let side = self.focused();
        if !side.players().get(seat).is_some_and(Player::is_human) {
            self.seat(seat, Player::human());
            return;
        }
        let earlier = side.run().seatings().filter(|&(its_seat, tick, player)| {
            its_seat == seat && tick <= side.position().tick() && player.agent.is_some()
        });
        let latest = earlier.last().map(|(_, _, player)| player);
        let displaced = &side.decisions.displaced;
        // The seats may have been swapped since.
        let agent = displaced
            .get(&seat)
            .or(latest)
            .or(displaced.values().next());
        self.seat(seat, agent.unwrap_or(usual).clone());
        self.clock.is_playing = true;
    }

    /// Passes a key or click to the human who is to move, if there is one.
    pub(super) fn request(&mut self, request: MoveRequest) {
        let Some(index) = self.sides().position(Side::is_humans_move) else {
            return;
        };
        self.branch(index);
        let position = self.side(index).position().clone();
        self.input.add(request, &position);
        self.clock.is_playing = true;
        self.clock.loops = false;
    }

    /// Plays a move that was clicked. If nobody is playing by hand, the user takes the seat.
    pub(super) fn click(&mut self, index: usize, action: char) {
        if !self.indices().contains(&index) {
            return;
        }
        self.focus = index;
        let side = self.focused();
        if !side.has_ended() && !side.players().iter().any(Player::is_human) {
            self.seat(side.position().player(), Player::human());
        }
        self.request(MoveRequest::Action(action));
    }

    /// Edits the world of one side at this tick, and of the others where the edit is possible. In
    /// the past it begins a branch.
    pub(super) fn poke(&mut self, index: usize, poke: Poke) -> Result<(), Error> {
        let tick = self.tick();
        let runs: Vec<_> = self
            .sides()
            .map(|side| side.run().poked_at(tick, poke))
            .collect();
        if let Some(Err(error)) = runs.get(index) {
            return Err(error.clone());
        }
        self.announce_change();
        self.stop_fast_forward();
        // All the cells of one stroke make a single entry in the history.
        let is_drawing =
            |side: Side| side.run().len() == tick && !side.run().pokes_at(tick).is_empty();
        if !self.sides().any(is_drawing) {
            self.save_to_history();
        }
        for (index, run) in runs.into_iter().enumerate() {
            let Ok(run) = run else { continue };
            let mut side = self.side_mut(index);
            side.decisions.leave_position(&side.board, run.len());
            self.replace_run(index, run);
        }
        self.clock.motion = None;
        self.clock.loops = false;
        self.search_again();
        Ok(())
    }

    /// Puts a copy of the focused run beside the others, to be given other settings.
    pub(super) fn compare(&mut self) {
        if self.entities.len() < Comparison::MOST_RUNS {
            self.announce_change();
            self.pause();
            let side = self.focused();
            let copy = (
                Decisions::new(side.decisions.displaced.clone()),
                Board::at(side.run().clone(), self.tick()),
            );
            self.commands.spawn(copy);
            self.focus = self.entities.len();
        }
    }

    /// Keeps only the focused side, or else only the others.
    pub(super) fn keep_sides(&mut self, keeps_focused: bool) {
        if self.entities.len() == 1 {
            return;
        }
        self.announce_change();
        self.save_to_history();
        let focused = self.focused().entity;
        let is_dropped = |entity: &mut Entity| (*entity == focused) != keeps_focused;
        for entity in self.state.entities.extract_if(.., is_dropped) {
            self.commands.entity(entity).despawn();
        }
        self.focus = 0;
        self.difference = FirstDifference::default();
        self.clock.motion = None;
        self.seek(self.tick());
    }

    /// Makes this tick the side's last. What came after it goes to the history.
    fn branch(&mut self, index: usize) {
        self.stop_fast_forward();
        let side = self.side(index);
        if side.recorded_action().is_some() {
            let branch = side.run().branch(side.position().tick());
            self.save_to_history();
            self.replace_run(index, branch);
        }
    }

    /// Puts the side at the end of `run`.
    fn replace_run(&mut self, index: usize, run: Run) {
        let mut side = self.side_mut(index);
        let is_shorter = run.len() < side.board.run().len();
        side.board.restore(run, usize::MAX);
        if is_shorter {
            *side.highlights = Highlights::default();
            self.difference = FirstDifference::default();
        }
        self.think_again(index);
    }
}
