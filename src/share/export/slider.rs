//! The slider that appears and moves when a parameter changes. Lengths are in text heights.

use crate::params::{Param, Value};
use crate::run::Player;
use crate::scene::{Ink, Mark, Point, Shape};

const SECONDS_SHOWN: f32 = 3.0;
/// The knob waits this long, so that the eye finds it before it moves.
const SECONDS_BEFORE_MOVING: f32 = 0.3;
const TRACK: f32 = 8.0;
const GAP: f32 = 0.8;

pub struct Slider {
    param: Param,
    /// The value before the slider appeared, and the value now.
    from: Value,
    to: Value,
    /// From 0 to 1, unless the parameter is text or a formula.
    knob: Option<f32>,
    age: f32,
    seconds_left: f32,
}

impl Slider {
    /// About as wide as a slider with short words.
    pub const USUAL_WIDTH: f32 = 19.0;

    /// Shows the first parameter in which `now` differs from `before`, if it is the same agent.
    pub fn show_change(shown: &mut Option<Self>, before: &Player, now: &Player) {
        let mut adjusted = now.settings.adjusted_since(&before.settings);
        let changed =
            adjusted.find_map(|(param, to)| Some((param, before.settings.get(&param.name)?, to)));
        let Some((param, from, to)) = changed.filter(|_| before.name == now.name) else {
            return;
        };
        shown.take_if(|slider| slider.param.name != param.name);
        let slider = shown.get_or_insert_with(|| Self {
            param: param.clone(),
            from: from.clone(),
            to: to.clone(),
            knob: param.slider_position(from),
            age: 0.0,
            seconds_left: 0.0,
        });
        slider.to = to.clone();
        slider.seconds_left = SECONDS_SHOWN;
    }

    /// Lets `seconds` pass, and returns whether it is still shown.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.age += seconds;
        self.seconds_left -= seconds;
        if let (Some(knob), Some(target)) = (&mut self.knob, self.param.slider_position(&self.to))
            && self.age > SECONDS_BEFORE_MOVING
        {
            *knob = target + (*knob - target) * libm::expf(-6.0 * seconds);
        }
        self.seconds_left > 0.0
    }

    /// Its marks from the origin rightwards, and their width.
    pub fn marks(&self) -> (Vec<Mark>, f32) {
        let change = format!("{} → {}", self.from.in_words(), self.to.in_words());
        let at = |x| Point::new(x, 0.0);
        let track_start = GAP + Mark::words_width(&self.param.label, 1.0) + GAP;
        let change_start = track_start + self.knob.map_or(0.0, |_| TRACK + GAP);
        let width = change_start + Mark::words_width(&change, 1.0) + GAP;
        let plate = vec![at(0.7), at(width - 0.7)];
        let mut marks = vec![
            Mark::line(plate.clone(), Ink::Yellow, 1.6),
            Mark::line(plate, Ink::Ground, 1.44),
            Mark::words(&self.param.label, at(track_start / 2.0), 1.0, Ink::Text),
            Mark::words(
                change,
                at((change_start + width - GAP) / 2.0),
                1.0,
                Ink::Yellow,
            ),
        ];
        if let Some(knob) = self.knob {
            let [start, knob, end] = [0.0, knob, 1.0].map(|share| at(track_start + share * TRACK));
            marks.push(Mark::line(vec![start, end], Ink::Muted, 0.22));
            marks.push(Mark::line(vec![start, knob], Ink::Yellow, 0.22));
            marks.push(Mark::filled(Shape::disc(knob, 0.42), Ink::Yellow, 1.0));
        }
        (marks, width)
    }
}
