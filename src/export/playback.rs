//! One run on its way through an animation: its pieces before and after the tick being shown.

use std::collections::BTreeMap;

use crate::agent::Trace;
use crate::run::{OverlaySwitches, Position, Run};
use crate::scene::{Mark, Overlay, Piece, PieceId, Pose};
use crate::search::Progress;

pub struct Playback {
    pub run: Run,
    /// The position at the start of the tick being shown.
    pub position: Position,
    pub trace: Trace,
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
            overlays: Vec::new(),
            before: BTreeMap::new(),
            after: Vec::new(),
            leaving: Vec::new(),
        }
    }

    /// Stands at `tick`, or at the run's end if that comes first, with nothing moving.
    pub fn seek(&mut self, tick: usize, switches: Option<&OverlaySwitches>, progress: &Progress) {
        self.position = self.run.position_at(tick);
        self.after = self.position.picture().pieces();
        self.before = self.after.iter().map(|piece| (piece.id, *piece)).collect();
        self.leaving.retain(|(_, removed)| *removed < tick);
        let Some(switches) = switches else { return };
        let decision = if tick < self.run.len() {
            self.run.decide(tick, true, progress)
        } else {
            None
        };
        self.trace = decision
            .and_then(|decision| decision.answer.ok()?.report.trace)
            .unwrap_or_default();
        self.overlays = self.position.picture().overlays();
        self.overlays.append(&mut self.trace.overlays);
        self.overlays.retain(|overlay| switches.shows(overlay));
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
