//! Where pieces are between ticks, and how they leave. The window and the exporter both use this.

use super::{Art, Effect, Motion, Piece, PieceKind, Point};

/// A walking piece that moves further than this in one tick jumps, as through a tunnel.
const LONGEST_WALK: f32 = 1.5;

/// A sprite as it is drawn in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub art: Art,
    pub centre: Point,
    pub size: Point,
    /// How much of `size` is drawn, about the centre.
    pub scale: f32,
    pub opacity: f32,
    pub layer: u8,
    pub is_actor: bool,
}

impl Pose {
    /// Actors, and the effects on the top layer, are drawn above the overlays' shapes.
    pub fn is_above_marks(&self) -> bool {
        self.is_actor || self.layer == u8::MAX
    }
}

impl Piece {
    pub(crate) fn at_rest(&self) -> Pose {
        Pose {
            art: self.art,
            centre: self.centre,
            size: self.size,
            scale: 1.0,
            opacity: 1.0,
            layer: self.layer,
            is_actor: self.id.kind.is_actor(),
        }
    }

    /// The piece `fraction` of the way through the tick that brought it from `before`, which is
    /// `None` if it appeared in that tick.
    pub(crate) fn pose(&self, before: Option<&Self>, fraction: f32) -> Pose {
        let rest = self.at_rest();
        if fraction >= 1.0 {
            return rest;
        }
        let Some(before) = before else {
            return match self.motion {
                Motion::DropFrom(y) => Pose {
                    centre: Point { y, ..self.centre }.towards(self.centre, bounce(fraction)),
                    ..rest
                },
                Motion::Walk | Motion::Slide | Motion::Jump => Pose {
                    scale: ease(fraction),
                    ..rest
                },
            };
        };
        let distance = (self.centre - before.centre).length();
        let progress = match self.motion {
            Motion::Walk if distance > LONGEST_WALK => fraction.round(),
            Motion::Walk => fraction,
            Motion::Jump => return before.at_rest(),
            Motion::Slide | Motion::DropFrom(_) => ease(fraction),
        };
        // Only the piece before the step knows what it is about to walk into.
        let is_straight_on = before.facing == self.facing;
        let art = match if is_straight_on {
            before.stride
        } else {
            self.stride
        } {
            _ if fraction == 0.0 => before.art,
            stride if distance > 0.0 && !stride.is_empty() => {
                stride[(fraction * stride.len() as f32) as usize]
            }
            _ => self.art,
        };
        Pose {
            art,
            centre: before.centre.towards(self.centre, progress),
            ..rest
        }
    }

    /// The piece as it leaves. A gem flies to the counter only if it `is_collected`, and not if it
    /// was destroyed.
    pub(crate) fn as_leaving(self, is_collected: bool) -> Self {
        match (self.id.kind, self.leaving) {
            (PieceKind::Gem, Effect::Collect) if !is_collected => self.with_leaving(Effect::Fade),
            _ => self,
        }
    }

    /// How far the piece's leaving effect has got, `ticks` after the start of the tick that removed
    /// it, in a game of `pace` ticks a second. It is over at 1.
    pub(crate) fn leaving_progress(&self, ticks: f32, pace: f32) -> f32 {
        let seconds = match self.leaving {
            Effect::Fade | Effect::Crumble(_) => 0.08,
            Effect::Collect => 0.7,
            Effect::Shrink | Effect::Sparkle(_) => Effect::SHORT,
            Effect::Burst(_) => Effect::LONGEST,
        };
        effect_progress(ticks, pace, seconds)
    }

    /// The counter stands just above `view_corner`, the top left corner of the part in view.
    pub(crate) fn leaving_pose(&self, progress: f32, view_corner: Point) -> Pose {
        let left = 1.0 - progress;
        match self.leaving {
            Effect::Fade | Effect::Crumble(_) => Pose {
                opacity: left,
                ..self.at_rest()
            },
            Effect::Collect if progress == 0.0 => self.at_rest(),
            Effect::Collect => {
                let counter = view_corner + Point::new(0.4, -0.4);
                // It rises sooner than it moves across, which makes an arc.
                let Point { x, .. } = self.centre.towards(counter, progress * progress);
                let Point { y, .. } = self.centre.towards(counter, ease(progress));
                Pose {
                    centre: Point::new(x, y),
                    layer: u8::MAX,
                    ..self.at_rest()
                }
            }
            Effect::Shrink | Effect::Sparkle(_) => Pose {
                scale: left * left * left,
                ..self.at_rest()
            },
            Effect::Burst(_) => Pose {
                scale: left,
                opacity: left.sqrt(),
                ..self.at_rest()
            },
        }
    }
}

impl Effect {
    /// The seconds that a pickup's effect lasts at normal speed.
    pub(super) const SHORT: f32 = 0.3;
    /// The seconds that the longest effect lasts at normal speed.
    pub(crate) const LONGEST: f32 = 0.8;
}

/// From 0 to 1, for an effect that lasts `seconds` and whose tick began `ticks` ago.
pub(super) fn effect_progress(ticks: f32, pace: f32, seconds: f32) -> f32 {
    // Whatever causes the effect arrives part of the way through the tick.
    const DELAY_IN_TICKS: f32 = 0.4;
    ((ticks - DELAY_IN_TICKS) / pace / seconds).clamp(0.0, 1.0)
}

/// Smoothstep.
fn ease(fraction: f32) -> f32 {
    fraction * fraction * (3.0 - 2.0 * fraction)
}

/// A fall under gravity and one small rebound.
fn bounce(fraction: f32) -> f32 {
    const LANDING: f32 = 0.72;
    const REBOUND: f32 = 0.05;
    if fraction < LANDING {
        return (fraction / LANDING) * (fraction / LANDING);
    }
    let hop = (fraction - LANDING) / (1.0 - LANDING);
    1.0 - 4.0 * REBOUND * hop * (1.0 - hop)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(x: f32) -> Piece {
        Piece::new(PieceKind::Ghost, 0, Art(""), Point::new(x, 0.0))
    }

    #[test]
    fn a_walker_glides_to_the_next_cell_and_jumps_through_a_tunnel() {
        assert_eq!(at(1.0).pose(Some(&at(0.0)), 0.25).centre.x, 0.25);
        assert_eq!(at(27.0).pose(Some(&at(0.0)), 0.25).centre.x, 0.0);
        assert_eq!(at(27.0).pose(Some(&at(0.0)), 0.75).centre.x, 27.0);
    }
}
