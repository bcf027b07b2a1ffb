//! The playback's state, and what panels may ask of it.

use std::sync::Arc;

use bevy::prelude::Resource;

use super::clock::{Clock, SearchReplay};
use super::highlights::FirstDifference;
use super::input::Input;
use super::side::{Side, trace_of};
use crate::agent::Trace;
use crate::run::{Decision, Position, Run, Setup};
use crate::scene::Key;

#[derive(Resource)]
pub struct Playback {
    /// From one to four, with the same setup.
    pub(super) sides: Vec<Side>,
    /// The side that the panels are about.
    pub(super) focus: usize,
    pub(super) clock: Clock,
    pub(super) search: SearchReplay,
    pub(super) input: Input,
    pub(super) difference: FirstDifference,

    /// Runs that were left in this frame, and the tick of leaving, on their way to the history.
    pub(super) left: Vec<(Vec<Run>, usize)>,
}

impl Playback {
    pub fn sides(&self) -> &[Side] {
        &self.sides
    }

    pub fn focus(&self) -> usize {
        self.focus
    }

    pub fn focused(&self) -> &Side {
        &self.sides[self.focus]
    }

    /// A side's letter, while there are several.
    pub fn side_name(&self, side: usize) -> Option<&'static str> {
        (self.sides.len() > 1).then_some(["A", "B", "C", "D"][side])
    }

    /// `text`, after the side's letter if there are several.
    pub fn about_side(&self, side: usize, text: &str) -> String {
        match self.side_name(side) {
            Some(name) => format!("{name}: {text}"),
            None => text.to_owned(),
        }
    }

    pub fn runs(&self) -> Vec<Run> {
        self.sides.iter().map(|side| side.run.clone()).collect()
    }

    pub fn setup(&self) -> &Arc<Setup> {
        self.sides[0].run.setup()
    }

    pub fn tick(&self) -> usize {
        let ticks = self.sides.iter().map(|side| side.position.tick());
        ticks.max().unwrap_or(0)
    }

    /// The number of ticks recorded on the longest side.
    pub fn length(&self) -> usize {
        let lengths = self.sides.iter().map(|side| side.run.len());
        lengths.max().unwrap_or(0)
    }

    pub fn first_difference(&self) -> Option<usize> {
        self.difference.tick
    }

    pub fn is_playing(&self) -> bool {
        self.clock.is_playing
    }

    /// An index into the speeds on offer.
    pub fn speed(&self) -> usize {
        self.clock.speed
    }

    pub fn ticks_per_second(&self) -> f32 {
        self.setup().game.look.pace * self.clock.multiple()
    }

    pub fn held_key(&self) -> Option<Key> {
        self.input.held
    }

    /// Whether every run ends at the tick being shown.
    pub fn is_at_end(&self) -> bool {
        self.sides.iter().all(Side::has_ended)
    }

    pub fn has_thought(&self) -> bool {
        self.sides.iter().all(Side::has_thought)
    }

    /// How far through the last tick the side's pieces are, from 0 to 1.
    pub fn motion(&self, side: &Side) -> f32 {
        match self.clock.motion {
            Some(motion) if side.position.tick() == self.tick() => motion.min(1.0),
            _ => 1.0,
        }
    }

    /// The decision to explain: the one being carried out, or at rest the next, or else the last.
    pub fn decision<'a>(&self, side: &'a Side) -> Option<&'a Decision> {
        let (_, drawn) = self.drawn(side);
        drawn.or(side.previous.as_ref())
    }

    /// The position whose marks and figures are on the side's board, with the decision made in it.
    ///
    /// A decision is only ever drawn on its own position. As in an export, the two stay while the
    /// pieces carry the decision out.
    pub fn drawn<'a>(&self, side: &'a Side) -> (&'a Position, Option<&'a Decision>) {
        // In play they also bridge a short wait for the next decision, or overlays would flicker.
        let is_waiting =
            self.is_playing() && !side.has_thought() && side.thinking_notice().is_none();
        if let Some((position, decision)) =
            side.previous_position.as_ref().zip(side.previous.as_ref())
            && position.tick() == decision.tick
            && (self.motion(side) < 1.0 || is_waiting)
        {
            return (position, Some(decision));
        }
        (&side.position, side.decision.as_ref())
    }

    /// The explanation that is drawn on the side's board.
    pub fn trace<'a>(&self, side: &'a Side) -> Option<&'a Trace> {
        let (_, decision) = self.drawn(side);
        trace_of(decision?)
    }

    /// `tick`, or the last that every side has played or ended before.
    pub(super) fn nearest_played(&self, tick: usize) -> usize {
        let unfinished = self.sides.iter().filter(|side| !side.run.is_over());
        let shortest = unfinished.map(|side| side.run.len()).min();
        tick.min(shortest.unwrap_or(self.length()))
    }
}
