//! The sparks that show what happened in a tick. The window and the exporter draw the same ones.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::LazyLock;

use super::tween::effect_progress;
use super::{Art, Effect, Ink, Piece, PieceKind, Point, Pose, Theme};
use crate::model::{Cell, Outcome};

/// Something in a tick that has an effect of its own. In an ECS world each is a message.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Incident {
    /// The avatar picked up a gem.
    GemCollected,
    /// Pac-Man ate a dot.
    DotEaten,
    /// A falling rock came to rest.
    RockLanded,
    /// A rock, a monster or a ghost caught the avatar.
    AvatarCaught,
    /// Something exploded.
    Exploded,
    /// An exit opened.
    ExitOpened,
}

impl Incident {
    /// Infers a tick's incidents from its pieces, for a game whose [`View`](super::View) does not
    /// give them. `outcome` is the outcome after the tick.
    pub(crate) fn between(
        before: &[Piece],
        after: &[Piece],
        outcome: Option<Outcome>,
    ) -> Vec<(Self, Cell)> {
        let now = BTreeMap::from_iter(after.iter().map(|piece| (piece.id, piece)));
        let incident = |old: &Piece| match (old.id.kind, now.get(&old.id)) {
            (PieceKind::Gem, None) => Some((Self::GemCollected, old.cell)),
            (PieceKind::Dot, None) => Some((Self::DotEaten, old.cell)),
            (PieceKind::Rock, Some(new)) if new.centre.y > old.centre.y && !new.is_falling => {
                Some((Self::RockLanded, new.cell))
            }
            (PieceKind::Avatar, None) if outcome == Some(Outcome::Loss) => {
                let remains = after.iter().find(|new| new.id.kind == PieceKind::Avatar);
                Some((Self::AvatarCaught, remains.unwrap_or(old).cell))
            }
            _ => None,
        };
        before.iter().filter_map(incident).collect()
    }

    pub(crate) fn sparks(self, cell: Cell) -> Sparks {
        match self {
            Self::GemCollected => Sparks::small(cell.into(), Ink::Sky),
            Self::DotEaten => Sparks::small(cell.into(), Ink::Orange),
            Self::AvatarCaught => Sparks::large(cell.into(), Ink::Red),
            Self::Exploded => Sparks {
                reach: Point::square(2.8),
                fall: 0.6,
                ..Sparks::large(cell.into(), Ink::Yellow)
            },
            Self::ExitOpened => Sparks {
                count: 20,
                radius: 0.24,
                reach: Point::square(3.5),
                ..Sparks::large(cell.into(), Ink::Green)
            },
            // Dust, from where the rock meets the ground.
            Self::RockLanded => Sparks {
                count: 10,
                radius: 0.16,
                reach: Point::new(0.95, 0.25),
                seconds: 0.5,
                ..Sparks::small(Point::from(cell) + Point::new(0.0, 0.35), Ink::Muted)
            },
        }
    }
}

/// A ring of discs that fly outwards and shrink.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sparks {
    centre: Point,
    ink: Ink,
    pub count: u8,
    /// The radius of each at the start.
    radius: f32,
    /// How far they fly, across and upwards or downwards.
    reach: Point,
    /// How far gravity has pulled them down by the end.
    fall: f32,
    seconds: f32,
}

impl Sparks {
    /// Those that the piece gives off when it leaves the board.
    pub fn of_leaving(piece: &Piece) -> Option<Self> {
        match piece.leaving {
            Effect::Fade | Effect::Shrink | Effect::Collect => None,
            Effect::Sparkle(ink) => Some(Self::small(piece.centre, ink)),
            Effect::Crumble(ink) => Some(Self {
                fall: 0.5,
                ..Self::small(piece.cell.into(), ink)
            }),
            Effect::Burst(ink) => Some(Self::large(piece.centre, ink)),
        }
    }

    pub fn large(centre: Point, ink: Ink) -> Self {
        Self {
            count: 14,
            radius: 0.16,
            reach: Point::square(2.0),
            seconds: Effect::LONGEST,
            ..Self::small(centre, ink)
        }
    }

    fn small(centre: Point, ink: Ink) -> Self {
        Self {
            centre,
            ink,
            count: 6,
            radius: 0.08,
            reach: Point::square(0.7),
            fall: 0.0,
            seconds: Effect::SHORT,
        }
    }

    /// From 0 to 1, `ticks` after their tick began, in a game of `pace` ticks a second.
    pub fn progress(&self, ticks: f32, pace: f32) -> f32 {
        effect_progress(ticks, pace, self.seconds)
    }

    /// One of the sparks. None shows before its effect begins.
    pub fn pose(&self, index: u8, progress: f32, theme: Theme) -> Pose {
        let left = if progress > 0.0 { 1.0 - progress } else { 0.0 };
        let angle = (f32::from(index) + 0.25) / f32::from(self.count) * TAU;
        let stagger = if index.is_multiple_of(2) { 1.0 } else { 0.72 };
        let end = Point::new(
            libm::cosf(angle) * self.reach.x,
            libm::sinf(angle) * self.reach.y,
        );
        let fallen = Point::new(0.0, self.fall * progress * progress);
        Pose {
            art: disc(self.ink, theme),
            centre: self.centre + end * ((1.0 - left * left) * stagger) + fallen,
            size: Point::square(2.0 * self.radius),
            scale: left,
            opacity: 1.0,
            layer: u8::MAX,
            is_actor: false,
        }
    }
}

fn disc(ink: Ink, theme: Theme) -> Art {
    static DISCS: LazyLock<[[String; 2]; Ink::ALL.len()]> = LazyLock::new(|| {
        let svg = |fill| {
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="{fill}"/></svg>"#
            )
        };
        Ink::ALL.map(|ink| [Theme::Dark, Theme::Light].map(|theme| svg(ink.hex(theme))))
    });
    Art(&DISCS[ink as usize][theme as usize])
}
