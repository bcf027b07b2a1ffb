//! One run on its way through an animation: its pieces before and after the tick being shown.

use std::collections::BTreeMap;

use super::Options;
use crate::agent::Trace;
use crate::run::{Position, Run};
use crate::scene::{Mark, Overlay, Piece, PieceId, Pose};
use crate::search::Progress;

pub struct Playback {
    pub run: Run,
    /// The position at the start of the tick being shown.
    pub position: Position,
    pub trace: Trace,
    /// The action that `trace` explains.
    pub chosen: Option<char>,
    overlays: Vec<Overlay>,
    terrain: Vec<Piece>,
    before: BTreeMap<PieceId, Piece>,
    after: Vec<Piece>,
    /// Pieces that are still leaving, each with the tick that removed it.
    leaving: Vec<(Piece, usize)>,
}

impl Playback {
    pub fn new(run: &Run) -> Self {
        let position = run.position_at(0);
        Self {
            run: run.clone(),
            terrain: position.picture().terrain(),
            position,
            trace: Trace::default(),
            chosen: None,
            overlays: Vec::new(),
            before: BTreeMap::new(),
            after: Vec::new(),
            leaving: Vec::new(),
        }
    }

    /// Stands at `tick`, or at the run's end if that comes first, with nothing moving.
    pub fn seek(&mut self, tick: usize, options: &Options, progress: &Progress) {
        self.position = self.run.position_at(tick);
        self.after = self.position.picture().pieces();
        self.before = self.after.iter().map(|piece| (piece.id, *piece)).collect();
        self.leaving.retain(|(_, removed)| *removed < tick);
        if options.overlays.is_some() || options.why {
            self.explain(tick, progress);
        }
        let own = std::mem::take(&mut self.trace.overlays);
        match &options.overlays {
            Some(switches) => {
                self.overlays = self.position.picture().overlays();
                self.overlays.extend(own);
                self.overlays.retain(|overlay| switches.shows(overlay));
            }
            // The steps of a search are shown by its overlays.
            None => self.trace.steps.clear(),
        }
    }

    fn explain(&mut self, tick: usize, progress: &Progress) {
        // At the last tick of a run that goes on, asking a program would start it.
        let mover = self.run.player_at(self.position.player(), tick);
        let is_built_in = mover
            .agent
            .as_ref()
            .is_some_and(|agent| agent.is_repeatable());
        let decision = if tick < self.run.len() || (tick == self.run.len() && is_built_in) {
            self.run.decide(tick, true, progress)
        } else {
            None
        };
        let answer = decision.and_then(|decision| decision.answer.ok());
        self.chosen = answer.as_ref().map(|answer| answer.action);
        self.trace = answer
            .and_then(|answer| answer.report.trace)
            .unwrap_or_default();
    }

    /// Sets the pieces moving towards the next tick, if the run has one.
    pub fn start_moving(&mut self) {
        let tick = self.position.tick();
        if tick < self.run.len() {
            self.after = self.run.position_at(tick + 1).picture().pieces();
            let mut gone = self.before.clone();
            for piece in &self.after {
                gone.remove(&piece.id);
            }
            self.leaving
                .extend(gone.into_values().map(|piece| (piece, tick)));
        }
    }

    pub fn overlays(&self) -> &[Overlay] {
        &self.overlays
    }

    /// The sprites, lowest first, and the sparks at `time`, which counts ticks.
    pub fn poses(&mut self, time: f64) -> (Vec<Pose>, Vec<Mark>) {
        let pace = self.run.setup().game.look.pace;
        let progress = |(piece, removed): &(Piece, usize)| {
            piece.leaving_progress((time - *removed as f64) as f32, pace)
        };
        self.leaving.retain(|leaver| progress(leaver) < 1.0);
        let fraction = (time - self.position.tick() as f64).max(0.0) as f32;
        let mut poses: Vec<Pose> = self.terrain.iter().map(Piece::at_rest).collect();
        let mut sparks = Vec::new();
        for leaver in &self.leaving {
            let (piece, _) = leaver;
            poses.push(piece.leaving_pose(progress(leaver)));
            sparks.extend(piece.sparks(progress(leaver)));
        }
        for piece in &self.after {
            poses.push(piece.pose(self.before.get(&piece.id), fraction));
        }
        poses.sort_by_key(|pose| pose.layer);
        (poses, sparks)
    }

    /// The board's marks, the overlays at `step` of the search, and the banner.
    pub fn marks(&self, step: u32) -> Vec<Mark> {
        let mut marks = self.position.picture().marks();
        let overlays = self.overlays.iter().flat_map(|overlay| &overlay.marks);
        marks.extend(overlays.filter(|mark| mark.steps.contains(&step)).cloned());
        marks.extend(self.run.banner(&self.position).into_iter().flatten());
        marks
    }
}
