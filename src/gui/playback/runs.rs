//! Changing which runs are shown, and who plays in them.

use super::clock::{Clock, SearchReplay};
use super::highlights::{FirstDifference, Highlights};
use super::input::{Input, Request};
use super::side::Side;
use super::state::Playback;
use crate::gui::app::Opening;
use crate::model::{Error, Poke};
use crate::run::{Comparison, Player, Run, Setup};

impl Playback {
    pub fn new(opening: Opening) -> Self {
        let stop_at = opening.scene.as_ref().and_then(|scene| scene.play_to);
        let sides = opening.runs.into_iter().map(|run| Side::new(run, 0));
        let mut playback = Self {
            sides: sides.collect(),
            focus: 0,
            clock: Clock {
                is_playing: opening.is_playing,
                loops: opening.loops,
                stop_at,
                ..Clock::default()
            },
            search: SearchReplay {
                is_wanted: true,
                step: Some(0.0),
                is_asked_for: false,
            },
            input: Input::default(),
            difference: FirstDifference::default(),

            left: Vec::new(),
        };
        if opening.tick > 0 {
            playback.seek(opening.tick);
        }
        // A scene that plays to its own tick is about that tick's search.
        if let Some(step) = opening
            .step
            .or(stop_at.filter(|&stop| stop <= opening.tick).map(|_| 0))
        {
            playback.search.step = Some(step as f32);
            playback.search.is_asked_for = true;
        }
        playback
    }

    /// Leaves the present runs to the history. The speed and the like stay as the user set them.
    pub(super) fn open(&mut self, opening: Opening) {
        self.leave();
        let old = std::mem::replace(self, Self::new(opening));
        self.clock.speed = old.clock.speed;
        self.search.is_wanted = old.search.is_wanted;
        self.left = old.left;
    }

    fn leave(&mut self) {
        self.left.push((self.runs(), self.tick()));
    }

    /// A new run on `setup` for each side, with its present players.
    fn fresh_runs(&self, setup: &Setup) -> Vec<Run> {
        let fresh = |side: &Side| Run::new(setup.clone(), side.players());
        self.sides.iter().map(fresh).collect()
    }

    /// Opens `runs` in the place of as many others, paused if those are.
    fn restart_with(&mut self, runs: Vec<Run>) {
        let focus = self.focus;
        self.open(Opening {
            is_playing: self.clock.is_playing || self.is_at_end(),
            ..Opening::of(runs)
        });
        self.focus = focus;
    }

    pub(super) fn restart_on(&mut self, setup: &Setup) {
        self.restart_with(self.fresh_runs(setup));
    }

    pub(super) fn restart(&mut self) {
        let loops = self.clock.loops;
        self.restart_with(self.fresh_runs(self.setup()));

        self.clock.loops = loops;
    }

    pub(super) fn swap_seats(&mut self) {
        let swapped = |side: &Side| {
            let players = side.players().into_iter().rev().collect();
            Run::new(Setup::clone(self.setup()), players)
        };
        self.restart_with(self.sides.iter().map(swapped).collect());
        self.clock.is_playing = true;
    }

    /// Seats `player` on the focused side from this tick on. In the past that begins a branch, and
    /// after the end a new run.
    pub(super) fn seat(&mut self, seat: usize, player: Player) {
        let side = self.focused();
        let mut players = side.players();
        let Some(seated) = players.get(seat) else {
            return;
        };
        if *seated == player && side.run.failure().is_none() {
            return;
        }
        if side.position.outcome().is_some() || side.position.tick() < self.tick() {
            players[seat] = player;
            let mut runs = self.fresh_runs(self.setup());
            runs[self.focus] = Run::new(Setup::clone(self.setup()), players);
            let loops = self.clock.loops;
            self.restart_with(runs);
            self.clock.loops = loops;
            return;
        }
        // A person needs a moment to find the keys, and their first one sets the game going.
        if player.is_human() && side.position.controls().idle_action().is_some() {
            self.clock.is_playing = false;
        }
        self.branch(self.focus);
        let side = &mut self.sides[self.focus];
        side.run.seat(seat, player);
        side.mark_changed();
        self.input.latest = None;
        self.search_again();
    }

    /// Gives `seat` to a person, or back to the agent that had it last.
    pub(super) fn toggle_control(&mut self, seat: usize) {
        let side = self.focused();
        if !side.players().get(seat).is_some_and(Player::is_human) {
            self.seat(seat, Player::human());
            return;
        }
        let earlier = side.run.seatings().filter(|&(its_seat, tick, player)| {
            its_seat == seat && tick <= side.position.tick() && player.agent.is_some()
        });
        let latest = earlier.last().map(|(_, _, player)| player);
        let agent = latest.or(side.last_agent.as_ref());
        self.seat(seat, agent.unwrap_or(&self.setup().game.agents[0]).clone());
        self.clock.is_playing = true;
    }

    /// Passes a key or click to the person who is to move, if one is.
    pub(super) fn request(&mut self, request: Request) {
        let Some(side) = self.sides.iter().position(Side::is_persons_move) else {
            return;
        };
        self.branch(side);
        self.input.latest = Some((request, self.tick()));
        self.clock.is_playing = true;
        self.clock.loops = false;
    }

    /// Plays a move that was clicked. If nobody is playing by hand, the user takes the seat.
    pub(super) fn click(&mut self, side: usize, action: char) {
        let Some(clicked) = self.sides.get(side) else {
            return;
        };
        self.focus = side;
        if !clicked.has_ended() && !clicked.players().iter().any(Player::is_human) {
            self.toggle_control(clicked.position.player());
        }
        self.request(Request::Action(action));
    }

    /// Changes the world of `side` at this tick, and of the others where that can be done. In the
    /// past it begins a branch.
    pub(super) fn poke(&mut self, side: usize, poke: Poke) -> Result<(), Error> {
        let tick = self.tick();
        let poked = |side: &Side| {
            let mut run = side.run.branch(tick);
            run.poke(poke).map(|()| run)
        };
        let runs: Vec<_> = self.sides.iter().map(poked).collect();
        if let Some(Err(error)) = runs.get(side) {
            return Err(error.clone());
        }
        self.stop_fast_forward();
        // The cells of one stroke make one branch.
        let is_drawing =
            |side: &Side| side.run.len() == tick && !side.run.pokes_at(tick).is_empty();
        if !self.sides.iter().any(is_drawing) {
            self.leave();
        }
        for (side, run) in self.sides.iter_mut().zip(runs) {
            let Ok(run) = run else { continue };
            side.stand_at(run.latest().clone());
            side.run = run;
            side.highlights = Highlights::default();
            side.mark_changed();
        }
        self.difference = FirstDifference::default();
        self.clock.motion = None;
        self.clock.loops = false;
        self.search_again();
        Ok(())
    }

    /// Puts a copy of the focused run beside the others, to be given other settings.
    pub(super) fn compare(&mut self) {
        if self.sides.len() < Comparison::MOST_RUNS {
            self.pause();
            self.sides
                .push(Side::new(self.focused().run.clone(), self.tick()));
            self.focus = self.sides.len() - 1;
        }
    }

    /// Keeps only the focused side, or else only the others.
    pub(super) fn keep_sides(&mut self, keeps_focused: bool) {
        if self.sides.len() == 1 {
            return;
        }
        self.leave();
        let focused = self.sides.remove(self.focus);
        if keeps_focused {
            self.sides = vec![focused];
        }
        self.focus = 0;
        self.difference = FirstDifference::default();
        self.clock.motion = None;
        self.seek(self.tick());
    }

    /// Makes this tick the side's last, leaving what came after it to the history.
    fn branch(&mut self, side: usize) {
        self.stop_fast_forward();
        if self.sides[side].recorded_action().is_none() {
            return;
        }
        self.leave();
        self.difference = FirstDifference::default();
        let side = &mut self.sides[side];
        side.run = side.run.branch(side.position.tick());
        side.highlights = Highlights::default();
        side.mark_changed();
    }
}
