//! A take: what the user does in the window, noted as scenes that play it again.
//!
//! It compares what is on show from one frame to the next, so it needs to know no command. Time
//! spent waiting for an agent is not noted, since a film goes by the game's own pace.

use std::collections::BTreeMap;

use super::cue::{Cue, hundredths};
use super::scene::Scene;
use crate::Catalog;
use crate::model::Error;
use crate::run::{OverlaySwitches, Run};
use crate::scene::Framing;
use crate::search::views::Panel;
use crate::share::export::{HOLDS, limited_speed};

/// Changes that come sooner after each other than this, as in a drag, make one cue.
const SHORTEST_WAIT: f32 = 0.15;

/// What the window shows in one frame.
#[derive(Clone)]
pub struct Snapshot {
    pub runs: Vec<Run>,
    /// Differs from that of the frame before if other runs have been opened.
    pub identity: Vec<u64>,
    pub tick: usize,
    /// How often the user has jumped to a tick so far.
    pub seeks: u32,
    pub step: Option<u32>,
    /// Whether the game goes on by itself.
    pub is_playing: bool,
    pub speed: f32,
    pub framing: Framing,
    pub panel: Option<Panel>,
    pub overlays: Option<OverlaySwitches>,
}

pub struct Take {
    scenes: Vec<Scene>,
    /// The scene being recorded: how it began, and its cues so far.
    first: Snapshot,
    script: Vec<Cue>,
    /// Its runs as they were before the first cue that changed them. Until there is one, the scene
    /// holds the latest runs, which have every move that a person or an external agent made.
    unchanged_runs: Option<Vec<Run>>,
    last: Snapshot,
}

impl Take {
    pub fn new(first: Snapshot) -> Self {
        let mut take = Self {
            scenes: Vec::new(),
            first: first.clone(),
            script: Vec::new(),
            unchanged_runs: None,
            last: first.clone(),
        };
        take.begin_scene(first);
        take
    }

    /// The scenes that are complete, which is all but the one being recorded.
    pub fn scenes(&self) -> &[Scene] {
        &self.scenes
    }

    /// Notes what has happened in the `seconds` since the last snapshot. After an error the scenes
    /// before this one are still whole.
    pub fn observe(&mut self, now: Snapshot, seconds: f32, catalog: &Catalog) -> Result<(), Error> {
        if !self.last.is_playing {
            self.wait(seconds);
        }
        let is_same = now.identity == self.last.identity;
        if is_same {
            self.note_time(&now);
        }
        match self
            .changes(&now)
            .filter(|_| is_same && self.script.len() < Scene::MOST_CUES / 2)
        {
            Some(changes) => {
                if !changes.is_empty() && self.unchanged_runs.is_none() {
                    self.unchanged_runs = Some(self.last.runs.clone());
                }
                changes.into_iter().for_each(|change| self.push(change));
                self.note_look(&now);
                self.last = now;
            }
            None => {
                if is_same {
                    self.keep_last_move(&now);
                }
                self.end_scene(catalog)?;
                self.begin_scene(now);
            }
        }
        Ok(())
    }

    /// Completes the scene being recorded. One in which nothing is seen is left out.
    pub fn end_scene(&mut self, catalog: &Catalog) -> Result<(), Error> {
        let mut script = std::mem::take(&mut self.script);
        for cue in &mut script {
            if let Cue::Wait(seconds) = cue {
                *seconds = hundredths(*seconds);
            }
        }
        script.retain(|cue| !matches!(cue, Cue::Wait(seconds) if *seconds < SHORTEST_WAIT / 2.0));
        if script.iter().any(Cue::takes_time) {
            let runs = self.unchanged_runs.as_ref().unwrap_or(&self.last.runs);
            self.scenes.push(Scene {
                panel: self.first.panel,
                overlays: self.first.overlays.clone().unwrap_or_default(),
                script,
                ..Scene::of(runs, self.first.tick, self.first.step, catalog)?
            });
        }
        Ok(())
    }

    fn begin_scene(&mut self, first: Snapshot) {
        self.last = Snapshot {
            speed: 1.0,
            framing: Framing::Automatic,
            overlays: Some(first.overlays.clone().unwrap_or_default()),
            ..first.clone()
        };
        self.note_look(&first);
        self.unchanged_runs = None;
        self.last = first.clone();
        self.first = first;
    }

    /// A tick may have been played in the same frame as the change that ends a scene.
    fn keep_last_move(&mut self, now: &Snapshot) {
        for (old, new) in self.last.runs.iter_mut().zip(&now.runs) {
            if let Some(tick) = new
                .ticks()
                .get(old.len())
                .filter(|_| now.tick == old.len() + 1)
            {
                let _ = old.play_action(tick.action);
            }
        }
    }

    fn note_time(&mut self, now: &Snapshot) {
        let (mut step, was_playing) = (self.last.step, self.last.is_playing);
        if now.tick != self.last.tick || (step.is_some() && now.step.is_none()) {
            let is_played = now.tick > self.last.tick && now.seeks == self.last.seeks;
            self.push(if is_played {
                Cue::Play(now.tick)
            } else {
                Cue::Seek(now.tick)
            });
            step = None;
        }
        match now.step {
            Some(to) if was_playing && step.is_some_and(|from| to > from) => {
                self.push(Cue::Search(to))
            }
            Some(to) if step != now.step => self.push(Cue::Step(to)),
            _ => {}
        }
    }

    /// The cues that turn the last runs into those of `now`. It is `None` if there are none: the
    /// runs were cut short, another agent plays, or a player's moves could not be made again.
    fn changes(&self, now: &Snapshot) -> Option<Vec<Cue>> {
        let mut cues = Vec::new();
        let mut pokes: &[_] = &[];
        for (side, (old, new)) in self.last.runs.iter().zip(&now.runs).enumerate() {
            let tick = now.tick.min(new.len());
            let cues_before = cues.len();
            for (seat, (before, after)) in old
                .players_at(tick)
                .iter()
                .zip(new.players_at(tick))
                .enumerate()
            {
                if before.name != after.name {
                    return None;
                } else if before.settings != after.settings {
                    let values = BTreeMap::from_iter(after.settings.changed_from(&before.settings));
                    cues.push(Cue::Set { values, side, seat });
                }
            }
            let added = new.pokes_at(tick).strip_prefix(old.pokes_at(tick))?;
            pokes = std::cmp::max_by_key(pokes, added, |pokes| pokes.len());
            if new.len() < old.len() && cues.len() == cues_before && added.is_empty() {
                return None;
            }
        }
        cues.extend(pokes.iter().copied().map(Cue::Poke));
        let mut players = now.runs.iter().flat_map(|run| run.players_at(now.tick));
        (cues.is_empty() || players.all(|player| player.is_repeatable())).then_some(cues)
    }

    fn note_look(&mut self, now: &Snapshot) {
        let last = &self.last;
        let speed = limited_speed(now.speed);
        let cues = [
            (now.speed != last.speed).then_some(Cue::Speed(speed)),
            Cue::of_framing(now.framing).filter(|_| now.framing != last.framing),
            (now.panel != last.panel).then_some(Cue::Panel(now.panel)),
            (now.overlays != last.overlays).then(|| Cue::Overlays(now.overlays.clone())),
        ];
        cues.into_iter().flatten().for_each(|cue| self.push(cue));
    }

    /// A long pause is cut to the longest that a cue may last.
    fn wait(&mut self, seconds: f32) {
        let longest = *HOLDS.end();
        match self.script.last_mut() {
            Some(Cue::Wait(waited)) => *waited = (*waited + seconds).min(longest),
            _ => self.script.push(Cue::Wait(seconds.min(longest))),
        }
    }

    /// Adds `cue`, or has it take the place of the last one if it only takes that further.
    fn push(&mut self, cue: Cue) {
        let earlier = match &mut self.script[..] {
            [.., earlier, Cue::Wait(seconds)] if *seconds < SHORTEST_WAIT && !cue.takes_time() => {
                earlier
            }
            [.., earlier] => earlier,
            [] => return self.script.push(cue),
        };
        match (earlier, cue) {
            (
                Cue::Set { values, side, seat },
                Cue::Set {
                    values: newer,
                    side: same_side,
                    seat: same_seat,
                },
            ) if (*side, *seat) == (same_side, same_seat) && values.keys().eq(newer.keys()) => {
                *values = newer
            }
            (earlier @ Cue::Play(_), cue @ Cue::Play(_))
            | (earlier @ Cue::Search(_), cue @ Cue::Search(_))
            | (earlier @ Cue::Step(_), cue @ Cue::Step(_))
            | (earlier @ Cue::Seek(_), cue @ Cue::Seek(_))
            | (earlier @ Cue::Speed(_), cue @ Cue::Speed(_)) => *earlier = cue,
            (earlier, cue) if earlier.framing().is_some() && cue.framing().is_some() => {
                *earlier = cue
            }
            (_, cue) => self.script.push(cue),
        }
    }
}
