//! The places on the board where a click answers a practice question.

use crate::run::Position;
use crate::scene::{Click, Hotspot, Point, Shape};
use crate::search::event::Role;
use crate::search::record::{Positions, Record};
use crate::search::views::{Exercise, Topic};

/// A rectangle of the board, and the answer that it stands for.
pub struct Target {
    pub centre: Point,
    pub size: Point,
    pub answer: String,
}

/// The targets of `exercise`, which is about the search `record` that began in `root`.
pub fn targets(exercise: &Exercise, record: &Record, root: &Position) -> Vec<Target> {
    let choices = exercise.choices(record);
    if let Some(overlay) = exercise.overlay(record) {
        let centres = overlay.marks.iter().filter_map(|mark| match mark.shape {
            Shape::Disc { centre, .. } => Some(centre),
            _ => None,
        });
        let target = |(centre, answer)| Target {
            centre,
            size: Point::square(1.0),
            answer,
        };
        return centres.zip(choices).map(target).collect();
    }
    // Under a chance node no action leads to a given branch.
    let mut nodes = record.generated(record.last_step());
    let names_branches = exercise.topic() == Topic::Cuts
        && choices.is_empty()
        && record.style.positions == Positions::Tree
        && nodes.all(|node| record[node].role != Some(Role::Chance));
    let mut branches = Vec::new();
    if names_branches {
        add_branches(root, "", &split_hotspots(root).1, &mut branches);
    }
    branches
}

/// The hotspots that play a move, and the others.
fn split_hotspots(position: &Position) -> (Vec<Hotspot>, Vec<Hotspot>) {
    let hotspots = position.controls().hotspots().into_iter();
    hotspots.partition(|spot| matches!(spot.click, Click::Play(_)))
}

/// Adds each branch under `position`, to which `path` leads. A branch is where a click would play it.
fn add_branches(position: &Position, path: &str, at_root: &[Hotspot], branches: &mut Vec<Target>) {
    let (moves, others) = split_hotspots(position);
    // A large tree is laid out afresh at each node, and then these places are not those on show.
    if others != at_root || others.is_empty() {
        return;
    }
    for Hotspot {
        centre,
        size,
        click,
        ..
    } in moves
    {
        let Click::Play(action) = click else { continue };
        let answer = format!("{path}{action}");
        let mut child = position.clone();
        child.step(action);
        add_branches(&child, &answer, at_root, branches);
        branches.push(Target {
            centre,
            size,
            answer,
        });
    }
}
