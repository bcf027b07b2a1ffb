//! One run on its way through an animation: its pieces before and after the tick being shown.

use std::collections::BTreeMap;

use super::Options;
use crate::agent::Trace;
use crate::model::Outcome;
use crate::run::{Focus, Inspection, Position, Run, decision_overlays};
use crate::scene::{Incident, Mark, Overlay, Piece, PieceId, Pose, Sparks};
use crate::search::Progress;

pub struct Playback {
    pub run: Run,
    /// All the runs of the export, this one included.
    pub compared: Vec<Run>,
    /// The position at the start of the tick being shown.
    pub position: Position,
    pub trace: Trace,
    /// The action that `trace` explains.
    pub chosen: Option<char>,
    /// The states that the decision in `trace` evaluated.
    pub decision_states: u64,
    pub inspection: Option<Inspection>,
    pub overlays: Vec<Overlay>,
    terrain: Vec<Piece>,
    before: BTreeMap<PieceId, Piece>,
    after: Vec<Piece>,
    /// Pieces that are still leaving, each with the tick that removed it.
    leaving: Vec<(Piece, usize)>,
    /// Sparks that are still flying, each with the tick that started them.
    sparks: Vec<(Sparks, usize)>,
}

impl Playback {
    pub fn new(run: &Run, compared: &[Run]) -> Self {
        let position = run.position_at(0);
        Self {
            run: run.clone(),
            compared: compared.to_vec(),
            terrain: position.picture().terrain(),
            position,
            trace: Trace::default(),
            chosen: None,
            decision_states: 0,
            inspection: None,
            overlays: Vec::new(),
            before: BTreeMap::new(),
            after: Vec::new(),
            leaving: Vec::new(),
            sparks: Vec::new(),
        }
    }

    /// Stands at `tick`, or at the run's end if that comes first, with nothing moving.
    pub fn seek(&mut self, tick: usize, options: &Options, progress: &Progress) {
        let position = self.run.position_at(tick);
        if !position.shares_level_with(&self.position) {
            self.terrain = position.picture().terrain();
        }
        self.position = position;
        self.leaving.retain(|(_, removed)| *removed < tick);
        self.sparks.retain(|(_, started)| *started < tick);
        self.inspection = None;
        if options.overlays.is_some() || options.panel.is_some() {
            let answer = self.run.explain(tick, progress);
            self.chosen = answer.as_ref().map(|answer| answer.action);
            self.decision_states = answer.as_ref().map_or(0, |answer| answer.states);
            self.trace = answer
                .and_then(|answer| answer.report.trace)
                .unwrap_or_default();
        }
        self.show_step(None, options);
    }

    /// Shows this step of the tick's search, or with none its result.
    pub fn show_step(&mut self, step: Option<u32>, options: &Options) {
        let focus = Focus {
            step,
            pointed: None,
            exercise: options.exercise.clone(),
        };
        let game = &self.run.setup().game;
        let record = self.trace.search.as_ref();
        self.inspection = record.map(|record| Inspection::new(game, &self.position, record, focus));
        self.after = self.shown().picture().pieces();
        self.before = self.after.iter().map(|piece| (piece.id, *piece)).collect();
        if let Some(switches) = &options.overlays {
            self.overlays = self.shown().picture().overlays();
            self.overlays
                .extend(decision_overlays(&self.trace, self.inspection.as_ref()).cloned());
            self.overlays.extend(self.run.walked_path(&self.position));
            self.overlays.retain(|overlay| switches.shows(overlay));
        }
    }

    /// The position on the board, which during a search may be that of a node.
    fn shown(&self) -> &Position {
        let inspection = self.inspection.as_ref();
        let imagined = inspection.and_then(|search| search.position.as_ref());
        imagined.unwrap_or(&self.position)
    }

    /// Sets the pieces moving towards the next tick, if the run has one.
    pub fn start_moving(&mut self) {
        let tick = self.position.tick();
        if tick < self.run.len() {
            let next = self.run.position_at(tick + 1);
            self.after = next.picture().pieces();
            let mut gone = self.before.clone();
            for piece in &self.after {
                gone.remove(&piece.id);
            }
            let before = Vec::from_iter(self.before.values().copied());
            let is_lost = next.outcome() == Some(Outcome::Loss);
            let incidents = Incident::between(&before, &self.after, is_lost).into_iter();
            let sparks = incidents.map(|(incident, cell)| incident.sparks(cell));
            let sparks = sparks.chain(gone.values().filter_map(Sparks::of_leaving));
            self.sparks.extend(sparks.map(|sparks| (sparks, tick)));
            self.leaving
                .extend(gone.into_values().map(|piece| (piece, tick)));
        }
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
        }
        self.sparks.retain(|(ring, started)| {
            let progress = ring.progress((time - *started as f64) as f32, pace);
            sparks.extend(ring.marks(progress));
            progress < 1.0
        });
        for piece in &self.after {
            poses.push(piece.pose(self.before.get(&piece.id), fraction));
        }
        poses.sort_by_key(|pose| pose.layer);
        (poses, sparks)
    }

    /// The marks under the actors, and those above: the overlays' text and the banner.
    pub fn marks(&self) -> [Vec<Mark>; 2] {
        let overlaid = self.overlays.iter().flat_map(|overlay| &overlay.marks);
        let (mut above, shapes): (Vec<_>, Vec<_>) = overlaid.cloned().partition(Mark::is_text);
        above.extend(self.run.banner(&self.position).into_iter().flatten());
        [[self.shown().picture().marks(), shapes].concat(), above]
    }
}
