//! The sprites that only this game has, from `assets/cave`.

use std::sync::LazyLock;

use crate::games::cave_common::art::{Walker, kept, transformed, wall_and_overhang};
use crate::scene::Art;

pub(super) static WALL: LazyLock<[Art; 2]> =
    LazyLock::new(|| wall_and_overhang(include_str!("../../../assets/cave/wall.svg")));

pub(super) static CRAB: LazyLock<Walker> = LazyLock::new(|| {
    let crab = include_str!("../../../assets/cave/crab.svg");
    [
        Art(crab),
        kept(transformed(crab, "rotate(-7 32 40)")),
        kept(transformed(crab, "rotate(7 32 40)")),
    ]
});
