//! A cave as feature planes, for reinforcement learning.

use super::{Boulders, Element, MagicWallState, State};
use crate::model::{Cell, Observable, Planes};

/// The planes in order. A fly is also in the plane of the way that it faces.
#[derive(Clone, Copy)]
enum Plane {
    Dirt,
    Brick,
    Steel,
    MagicWall,
    ActiveMagicWall,
    ExpandingWall,
    Boulder,
    Diamond,
    Falling,
    Firefly,
    Butterfly,
    Amoeba,
    Slime,
    Blast,
    Player,
    Exit,
    OpenExit,
    /// The first of four, in the order of [`Direction::ALL`](crate::model::Direction::ALL).
    Facing,
}

fn planes_of(element: Element, magic_wall: MagicWallState) -> &'static [Plane] {
    match element {
        Element::Space => &[],
        Element::Dirt => &[Plane::Dirt],
        Element::Brick => &[Plane::Brick],
        Element::Steel => &[Plane::Steel],
        Element::MagicWall if magic_wall == MagicWallState::Active => {
            &[Plane::MagicWall, Plane::ActiveMagicWall]
        }
        Element::MagicWall => &[Plane::MagicWall],
        Element::Boulder => &[Plane::Boulder],
        Element::Diamond => &[Plane::Diamond],
        Element::FallingBoulder => &[Plane::Boulder, Plane::Falling],
        Element::FallingDiamond => &[Plane::Diamond, Plane::Falling],
        Element::Amoeba => &[Plane::Amoeba],
        Element::Slime => &[Plane::Slime],
        Element::OpenExit | Element::OpenHiddenExit => &[Plane::Exit, Plane::OpenExit],
        _ if element.is_exit() => &[Plane::Exit],
        _ if element.is_expanding_wall() => &[Plane::ExpandingWall],
        _ if element.is_firefly() => &[Plane::Firefly],
        _ if element.is_butterfly() => &[Plane::Butterfly],
        _ if element.is_blast() => &[Plane::Blast],
        // What is left is the player, his inbox and his birth.
        _ => &[Plane::Player],
    }
}

impl Observable for Boulders {
    fn shape(&self) -> [usize; 3] {
        [
            Plane::Facing as usize + 4,
            self.layout.height,
            self.layout.width,
        ]
    }

    fn observe(&self, state: &State, planes: &mut Planes<'_>) {
        for (y, row) in (0..).zip(state.cells().chunks(self.layout.width)) {
            for (x, &element) in (0..).zip(row) {
                let cell = Cell::new(x, y);
                for &plane in planes_of(element, state.magic_wall()) {
                    planes.mark(plane as usize, [cell]);
                }
                if let Some(facing) = element.facing() {
                    planes.mark(Plane::Facing as usize + facing as usize, [cell]);
                }
            }
        }
    }
}
