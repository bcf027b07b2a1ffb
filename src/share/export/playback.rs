//! One run on its way through a clip: its pieces before and after the tick being shown, its effects
//! and its camera.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Options;
use super::slider::Slider;
use crate::agent::Trace;
use crate::run::{
    Focus, Inspection, Player, Position, Run, Scoreboard, decision_overlays, subject_of,
    under_and_above,
};
use crate::scene::{
    Camera, Incident, Ink, Mark, Overlay, Piece, PieceKind, Point, Pose, Sparks, Theme, Viewport,
    pointer,
};
use crate::search::Progress;

pub struct Playback {
    pub run: Run,
    /// All the runs of the shot, and the index of this one.
    compared: Vec<Run>,
    side: usize,
    /// The position at the start of the tick being shown.
    pub position: Position,
    pub trace: Trace,
    /// The action that `trace` explains.
    pub chosen: Option<char>,
    /// The states that the decision in `trace` evaluated.
    decision_states: u64,
    pub inspection: Option<Inspection>,
    /// All the overlays, also those that are switched off.
    pub overlays: Vec<Overlay>,
    /// The marks that lie under the actors, and those above.
    pub marks: Arc<[Vec<Mark>; 2]>,
    /// The step that the pieces and the marks show, once they show any.
    shown_step: Option<Option<u32>>,
    terrain: Vec<Piece>,
    /// Each piece as it is at the end of the tick, and as it was at its start.
    pieces: Vec<(Piece, Option<Piece>)>,
    pub motion: Motion,
}

/// What goes on from one frame to the next, across ticks and shots.
#[derive(Default)]
pub struct Motion {
    /// Pieces that are still leaving, each with its age in ticks.
    leaving: Vec<(Piece, f32)>,
    sparks: Vec<(Sparks, f32)>,
    camera: Camera,
    pub slider: Option<Slider>,
    /// The tick that was shown last, its players, and how many pokes it had.
    last: Option<(usize, Vec<Player>, usize)>,
}

impl Playback {
    pub fn new(runs: &[Run], side: usize) -> Self {
        let position = runs[side].position_at(0);
        Self {
            run: runs[side].clone(),
            compared: runs.to_vec(),
            side,
            terrain: position.picture().terrain(),
            position,
            trace: Trace::default(),
            chosen: None,
            decision_states: 0,
            inspection: None,
            overlays: Vec::new(),
            marks: Arc::default(),
            shown_step: None,
            pieces: Vec::new(),
            motion: Motion::default(),
        }
    }

    /// Goes on with another shot's runs. A seek must follow.
    pub fn use_runs(&mut self, runs: &[Run]) {
        self.run = runs[self.side].clone();
        self.compared = runs.to_vec();
    }

    pub fn forget_motion(&mut self) {
        self.motion = Motion::default();
    }

    /// Stands at `tick`, or at the run's end if that comes first, with no piece moving.
    pub fn seek(&mut self, tick: usize, options: &Options, progress: &Progress) {
        let position = self.run.position_at(tick);
        if !position.shares_level_with(&self.position) {
            self.terrain = position.picture().terrain();
        }
        self.position = position;
        self.show_changes();
        let is_explained =
            options.overlays.is_some() || options.panel.is_some() || options.steps.is_some();
        let answer = is_explained
            .then(|| self.run.explain(tick, progress))
            .flatten();
        self.chosen = answer.as_ref().map(|answer| answer.action);
        self.decision_states = answer.as_ref().map_or(0, |answer| answer.states);
        self.trace = answer
            .and_then(|answer| answer.report.trace)
            .unwrap_or_default();
        self.shown_step = None;
        self.show_step(None, options);
    }

    /// Starts the effects for what the user has changed since the last tick that was shown.
    fn show_changes(&mut self) {
        let (tick, motion) = (self.position.tick(), &mut self.motion);
        let (players, pokes) = (self.run.players_at(tick), self.run.pokes_at(tick));
        let mut pokes_seen = 0;
        if let Some((last_tick, last_players, last_pokes)) = &motion.last {
            if *last_tick == tick {
                pokes_seen = *last_pokes;
            }
            if *last_tick > tick {
                motion.leaving.clear();
                motion.sparks.clear();
                motion.slider = None;
            } else {
                for (before, now) in last_players.iter().zip(&players) {
                    Slider::show_change(&mut motion.slider, before, now);
                }
            }
        }
        for poke in pokes.iter().skip(pokes_seen) {
            motion
                .sparks
                .push((Sparks::large(poke.to.into(), Ink::Yellow), 0.4));
        }
        motion.last = Some((tick, players, pokes.len()));
    }

    /// Shows this step of the tick's search, or with none its result.
    pub fn show_step(&mut self, step: Option<u32>, options: &Options) {
        if self.shown_step.replace(step) == Some(step) {
            return;
        }
        let focus = Focus {
            step,
            pointed: None,
            exercise: options.exercise.clone(),
        };
        let game = &self.run.setup().game;
        let record = self.trace.search.as_ref();
        self.inspection = record.map(|record| Inspection::new(game, &self.position, record, focus));
        let imagined = self
            .inspection
            .as_ref()
            .and_then(|search| search.position.as_ref());
        let picture = imagined.unwrap_or(&self.position).picture();
        self.pieces = Vec::from_iter(
            picture
                .pieces()
                .into_iter()
                .map(|piece| (piece, Some(piece))),
        );
        self.overlays.clear();
        if options.overlays.is_some() {
            self.overlays = picture.overlays();
            self.overlays
                .extend(decision_overlays(&self.trace, self.inspection.as_ref()).cloned());
            self.overlays.extend(self.run.walked_path(&self.position));
        }
        let of_board = picture.marks();
        let shown = self
            .overlays
            .iter()
            .filter(|overlay| options.shows(overlay));
        let mut marks = under_and_above(&of_board, shown)
            .map(|marks| Vec::from_iter(marks.into_iter().cloned()));
        if let Some(target) = options.pointer {
            marks[1].extend(pointer(target, picture.size()));
        }
        self.marks = Arc::new(marks);
    }

    /// Sets the pieces moving towards the next tick, if the run has one. `ticks_gone` of the tick
    /// have passed already.
    pub fn start_moving(&mut self, ticks_gone: f32) {
        let tick = self.position.tick();
        if tick >= self.run.len() {
            return;
        }
        // Any poke at the next tick comes after this move.
        let action = self.run.ticks()[tick].action;
        let mut next = self.position.clone();
        next.step(action);
        let before = Vec::from_iter(self.pieces.iter().map(|(piece, _)| *piece));
        let after = next.picture().pieces();
        let incidents = self.position.incidents(action);
        let incidents =
            incidents.unwrap_or_else(|| Incident::between(&before, &after, next.outcome()));
        let mut by_id = FxHashMap::from_iter(before.iter().map(|piece| (piece.id, *piece)));
        self.pieces = Vec::from_iter(after.iter().map(|piece| (*piece, by_id.remove(&piece.id))));
        let gone = before.iter().filter(|piece| by_id.contains_key(&piece.id));
        let is_collected =
            |piece: &Piece| incidents.contains(&(Incident::GemCollected, piece.cell));
        let sparks = incidents
            .iter()
            .map(|(incident, cell)| incident.sparks(*cell));
        let sparks = sparks.chain(gone.clone().filter_map(Sparks::of_leaving));
        self.motion
            .sparks
            .extend(sparks.map(|sparks| (sparks, ticks_gone)));
        self.motion
            .leaving
            .extend(gone.map(|piece| (piece.as_leaving(is_collected(piece)), ticks_gone)));
    }

    /// Lets the effects go on for `seconds` of the film, at this multiple of their normal speed.
    pub fn age(&mut self, seconds: f32, speed: f32) {
        let pace = self.position.pace();
        let ticks = seconds * pace * speed;
        self.motion.leaving.retain_mut(|(piece, age)| {
            *age += ticks;
            piece.leaving_progress(*age, pace) < 1.0
        });
        self.motion.sparks.retain_mut(|(sparks, age)| {
            *age += ticks;
            sparks.progress(*age, pace) < 1.0
        });
        self.motion
            .slider
            .take_if(|slider| !slider.advance(seconds));
    }

    /// Lets the camera move for `seconds`, and gives its zoom and the point in the middle.
    pub fn aim(
        &mut self,
        options: &Options,
        viewport: Viewport,
        fraction: f32,
        seconds: f32,
    ) -> (f32, Point) {
        let mut pieces = self.pieces.iter();
        let avatar = pieces.rfind(|(piece, _)| piece.id.kind == PieceKind::Avatar);
        let avatar = avatar.map(|(piece, before)| piece.pose(before.as_ref(), fraction).centre);
        let subject = subject_of(&self.position, avatar, options.pointer, &self.overlays);
        self.motion
            .camera
            .advance(options.camera, viewport, subject, seconds)
    }

    /// The sprites between the two corners of `view`, lowest first.
    pub fn poses(&self, fraction: f32, view: [Point; 2], theme: Theme) -> Vec<Pose> {
        let pace = self.position.pace();
        let terrain = self.terrain.iter().map(Piece::at_rest);
        let leaving = self.motion.leaving.iter();
        let leaving = leaving
            .map(|(piece, age)| piece.leaving_pose(piece.leaving_progress(*age, pace), view[0]));
        let pieces = self
            .pieces
            .iter()
            .map(|(piece, before)| piece.pose(before.as_ref(), fraction));
        let sparks = self.motion.sparks.iter().flat_map(|(sparks, age)| {
            (0..sparks.count)
                .map(move |index| sparks.pose(index, sparks.progress(*age, pace), theme))
        });
        let is_seen = |pose: &Pose| {
            let [first, last] = [-0.5, 0.5].map(|side| pose.centre + pose.size * side);
            let overlap = last.min(view[1]) - first.max(view[0]);
            pose.scale > 0.0 && overlap.x > 0.0 && overlap.y > 0.0
        };
        let mut poses = Vec::from_iter(
            terrain
                .chain(leaving)
                .chain(pieces)
                .chain(sparks)
                .filter(is_seen),
        );
        poses.sort_by_key(|pose| pose.layer);
        poses
    }

    pub fn caption(&self) -> String {
        let compared = Vec::from_iter(&self.compared);
        self.run.caption_among(&compared, self.position.tick())
    }

    pub fn scoreboard(&self) -> Scoreboard {
        let inspection = self.inspection.as_ref();
        self.run
            .scoreboard(&self.position, self.decision_states, inspection)
    }
}
