//! Rectangles of pixels, and finding those in which a frame differs from the one before.

use itertools::Itertools;
use resvg::tiny_skia::Pixmap;
use rustc_hash::FxHashMap;

use crate::scene::Point;

/// Painting an area has a fixed cost, which is about that of this many pixels.
const COST_OF_AN_AREA: i64 = 10_000;

/// A rectangle of whole pixels. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub fn sized(width: u32, height: u32) -> Self {
        Self {
            left: 0,
            top: 0,
            right: width as i32,
            bottom: height as i32,
        }
    }

    pub fn of(pixmap: &Pixmap) -> Self {
        Self::sized(pixmap.width(), pixmap.height())
    }

    /// The pixels that lie at least partly between two corners.
    pub fn between(top_left: Point, bottom_right: Point) -> Self {
        Self {
            left: top_left.x.floor() as i32,
            top: top_left.y.floor() as i32,
            right: bottom_right.x.ceil() as i32,
            bottom: bottom_right.y.ceil() as i32,
        }
    }

    /// The same with a margin for anti-aliasing.
    pub fn around(top_left: Point, bottom_right: Point) -> Self {
        let margin = Point::square(1.0);
        Self::between(top_left - margin, bottom_right + margin)
    }

    pub fn corner(self) -> Point {
        Point::new(self.left as f32, self.top as f32)
    }

    pub fn width(self) -> u32 {
        self.right.abs_diff(self.left)
    }

    pub fn height(self) -> u32 {
        self.bottom.abs_diff(self.top)
    }

    pub fn moved(self, x: i32, y: i32) -> Self {
        Self {
            left: self.left.saturating_add(x),
            top: self.top.saturating_add(y),
            right: self.right.saturating_add(x),
            bottom: self.bottom.saturating_add(y),
        }
    }

    /// The pixels that are in both, if any are.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.left < shared.right && shared.top < shared.bottom).then_some(shared)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    fn cost(self) -> i64 {
        i64::from(self.width()) * i64::from(self.height()) + COST_OF_AN_AREA
    }
}

/// The areas of the items that are in only one of the two lists.
pub fn changes<T: PartialEq>(old: &[T], new: &[T], area_of: impl Fn(&T) -> Area) -> Vec<Area> {
    // Most of a frame is as it was, and in the same order.
    let same = old
        .iter()
        .zip(new)
        .take_while(|(old, new)| old == new)
        .count();
    let (old, new) = (&old[same..], &new[same..]);
    let mut by_area: FxHashMap<Area, [Vec<&T>; 2]> = FxHashMap::default();
    for (side, items) in [old, new].into_iter().enumerate() {
        for item in items {
            by_area.entry(area_of(item)).or_default()[side].push(item);
        }
    }
    let areas = old.iter().chain(new).map(area_of);
    areas
        .filter(|area| by_area[area][0] != by_area[area][1])
        .collect()
}

/// Areas that cover `areas` as far as they are `within`. Two are joined where that saves work.
pub fn merged(areas: impl IntoIterator<Item = Area>, within: Area) -> Vec<Area> {
    let mut merged: Vec<Area> = Vec::new();
    // The largest first, since those take in many of the others.
    let areas = areas
        .into_iter()
        .filter_map(|area| area.intersection(within));
    for mut area in areas.sorted_by_key(|area| -area.cost()) {
        let is_near =
            |area: Area, other: Area| area.union(other).cost() <= area.cost() + other.cost();
        while let Some(index) = merged.iter().position(|&other| is_near(area, other)) {
            area = area.union(merged.swap_remove(index));
        }
        merged.push(area);
    }
    merged
}
