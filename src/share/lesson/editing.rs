//! Trimming a scene's script, and adding to it.

use super::cue::Cue;
use super::scene::Scene;

impl Scene {
    /// Puts `cue` where the scene first reaches `tick`, or else at its end. `first_tick` is where
    /// it begins.
    pub fn insert_at_tick(&mut self, first_tick: usize, tick: usize, cue: Cue) {
        let mut reached = first_tick;
        let mut place = self.script.len();
        for (index, other) in self.script.iter().enumerate() {
            match *other {
                _ if reached == tick && other.takes_time() => {}
                Cue::Play(to) if (reached..to).contains(&tick) => {}
                Cue::Play(to) | Cue::Seek(to) => {
                    reached = to;
                    continue;
                }
                _ => continue,
            }
            place = index;
            break;
        }
        // What `play_to` plays comes after the script.
        let is_played_later = self
            .play_to
            .is_some_and(|last| (reached..last).contains(&tick));
        let is_reached = place < self.script.len() || is_played_later;
        let plays_there = (is_reached && reached != tick).then_some(Cue::Play(tick));
        self.script
            .splice(place..place, plays_there.into_iter().chain([cue]));
    }

    /// Cuts out the time before the cue with this index. What was changed in it still holds.
    pub fn start_at(&mut self, index: usize) {
        let mut kept: Vec<Cue> = Vec::new();
        for cue in self.script.drain(..index) {
            let cue = match cue {
                Cue::Wait(_) => continue,
                Cue::Play(tick) => Cue::Seek(tick),
                Cue::Search(step) => Cue::Step(step),
                other => other,
            };
            let is_replaced = |last: &mut Cue| {
                matches!(
                    (&*last, &cue),
                    (Cue::Seek(_) | Cue::Step(_), Cue::Seek(_)) | (Cue::Step(_), Cue::Step(_))
                )
            };
            while kept.pop_if(is_replaced).is_some() {}
            kept.push(cue);
        }
        self.script.splice(0..0, kept);
    }

    /// Cuts off all that follows the cue with this index.
    pub fn end_at(&mut self, index: usize) {
        self.script.truncate(index + 1);
        self.play_to = None;
    }
}

#[cfg(test)]
mod tests {
    use super::Cue::{Play, Search, Seek, Speed, Step, Wait};
    use super::*;

    fn scripted(script: &[Cue]) -> Scene {
        Scene {
            script: script.to_vec(),
            ..Scene::default()
        }
    }

    #[test]
    fn a_cue_goes_where_its_tick_is_first_reached() {
        let inserted = |tick| {
            let mut scene = scripted(&[Wait(1.0), Play(20), Wait(2.0), Seek(50), Play(60)]);
            scene.insert_at_tick(10, tick, Speed(0.5));
            scene.script
        };
        assert_eq!(inserted(10)[..2], [Speed(0.5), Wait(1.0)]);
        assert_eq!(
            inserted(15)[..4],
            [Wait(1.0), Play(15), Speed(0.5), Play(20)]
        );
        assert_eq!(inserted(20)[1..4], [Play(20), Speed(0.5), Wait(2.0)]);
        assert_eq!(
            inserted(55)[3..],
            [Seek(50), Play(55), Speed(0.5), Play(60)]
        );
        assert_eq!(inserted(30)[4..], [Play(60), Speed(0.5)]);
    }

    #[test]
    fn trimming_the_start_takes_out_the_time_and_keeps_the_changes() {
        let mut scene = scripted(&[
            Play(5),
            Wait(1.0),
            Play(9),
            Speed(0.5),
            Search(3),
            Wait(1.0),
            Play(12),
        ]);
        scene.start_at(5);
        assert_eq!(
            scene.script,
            [Seek(9), Speed(0.5), Step(3), Wait(1.0), Play(12)]
        );
    }
}
