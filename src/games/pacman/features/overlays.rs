//! Pictures of the features that a formula uses.

use itertools::Itertools;

use super::geometry::Area;
use super::language::Quantity;
use super::measurer::Measurer;
use crate::games::pacman::ghosts::{Ghost, squared_distance};
use crate::games::pacman::{Actor, State};
use crate::games::pacman_common::art::sight_line;
use crate::games::pacman_common::maze::Spot;
use crate::model::Cell;
use crate::model::text::brief;
use crate::params::formula::Formula;
use crate::scene::{Glyph, Ink, Mark, Overlay, Point, Shape};

impl Measurer<'_> {
    /// An overlay for each feature that `formula` measures in `state` and that has a shape.
    pub fn overlays(&mut self, formula: &Formula, state: &State) -> Vec<Overlay> {
        let mut used = Vec::new();
        // What was measured before a division by zero is still worth seeing.
        let _ = formula.evaluate(|feature, arguments| {
            let value = self.measure(state, feature, arguments);
            used.push((feature, arguments.to_vec(), value));
            value
        });
        let used = used.into_iter().unique_by(|(feature, ..)| *feature);
        used.filter_map(|(feature, arguments, value)| {
            self.overlay(state, feature, &arguments, value)
        })
        .collect()
    }

    fn overlay(
        &mut self,
        state: &State,
        feature: usize,
        arguments: &[f64],
        value: f64,
    ) -> Option<Overlay> {
        let game = self.game;
        let maze = &self.game.corridors;
        let (quantity, feature) = (Quantity::ALL[feature], Quantity::FEATURES[feature]);
        let here = maze.cell(state.pacman.spot);
        let ghosts = game.ghost_actors(state).iter().copied();

        let frame = |area: &Area, ink| {
            let Area { columns, rows } = game.clip(area);
            let size = Point::new(columns.len() as f32, rows.len() as f32);
            let centre = Point::new(columns.start as f32, rows.start as f32) + size * 0.5;
            let shape = Shape::rectangle(centre, size - Point::square(0.14));
            Mark {
                fill: 0.06,
                ..Mark::outlined(shape, ink, 0.07)
            }
        };
        let areas = |areas: &[Area], ink| {
            let marks = areas.iter().map(|area| frame(area, ink));
            (ink, Glyph::Frame, marks.collect_vec())
        };
        let band = |rows| Area {
            rows,
            ..game.board()
        };
        let dashes = |lines: Vec<Vec<Point>>, ink| {
            let marks = lines.into_iter().map(|line| Mark::dashed(line, ink, 0.08));
            (ink, Glyph::Dashes, marks.collect_vec())
        };
        let straight_to = |cells: &[Cell], ink| {
            let lines = cells.iter().map(|&cell| sight_line(here, cell));
            dashes(lines.collect(), ink)
        };
        // A path is broken into several lines where it goes through a tunnel.
        let lines_to = |goal: Spot| {
            let path = maze.path(state.pacman.spot, goal);
            let cells = path.into_iter().map(|spot| maze.cell(spot)).collect_vec();
            cells
                .chunk_by(|from, to| from.manhattan(*to) == 1)
                .filter(|stretch| stretch.len() > 1)
                .map(|stretch| stretch.iter().copied().map(Point::from).collect_vec())
                .collect_vec()
        };
        let path_to_dot = |dot: Option<(Spot, u16)>| {
            let lines = dot.map(|(spot, _)| lines_to(spot));
            dashes(lines.unwrap_or_default(), Ink::Yellow)
        };
        let paths_to = |ghosts: &[Actor]| {
            let lines = ghosts.iter().flat_map(|ghost| lines_to(ghost.spot));
            dashes(lines.collect(), Ink::Red)
        };
        let path_to = |name| paths_to(game.ghost_named(state, name).as_slice());
        let steps = |&ghost: &Actor| game.steps_to(state, ghost);

        let (ink, glyph, marks) = match quantity {
            Quantity::Dots | Quantity::Scatter => return None,
            Quantity::DotsLow => areas(&[band(game.centre().y..i32::MAX)], Ink::Orange),
            Quantity::DotsUp => areas(&[band(0..game.centre().y)], Ink::Muted),
            Quantity::GhostsNear => areas(&[Area::around(here, arguments[0])], Ink::Red),
            Quantity::DotsInZone => areas(&[game.quarter(here)], Ink::Orange),
            Quantity::DotsInGrid => areas(game.zone_of(here, arguments).as_slice(), Ink::Orange),
            Quantity::ZonesLeft => {
                let has_dots = |zone: &Area| game.count_dots(state, zone) > 0;
                let zones = game.zones(arguments).filter(has_dots);
                areas(&zones.collect_vec(), Ink::Muted)
            }
            Quantity::DotDistance => straight_to(game.boxed_dot(state).as_slice(), Ink::Yellow),
            Quantity::CentreDistance => straight_to(&[game.centre()], Ink::Muted),
            Quantity::Fear => {
                let distance = |cell| f64::from(squared_distance(cell, here).isqrt());
                let cells = game.ghosts(state).map(|(cell, _)| cell);
                let feared = cells.filter(|&cell| distance(cell) <= arguments[0]);
                straight_to(&feared.collect_vec(), Ink::Red)
            }
            Quantity::NearestDot => path_to_dot(maze.nearest(state.pacman.spot, &state.dots)),
            Quantity::FarthestDot => path_to_dot(game.farthest_dot(state)),
            Quantity::DotTree => {
                let point = |spot| Point::from(maze.cell(spot));
                let line = |(from, to)| Mark::line(vec![point(from), point(to)], Ink::Orange, 0.05);
                let branches = self.dot_tree.branches(&state.dots).into_iter();
                (Ink::Orange, Glyph::Line, branches.map(line).collect())
            }
            Quantity::GhostPressure => {
                let near = ghosts.filter(|ghost| f64::from(steps(ghost)) < arguments[0]);
                paths_to(&near.collect_vec())
            }
            Quantity::NearestGhost => paths_to(ghosts.min_by_key(steps).as_slice()),
            Quantity::GhostsApproaching => {
                paths_to(&game.approaching(state, arguments[0]).collect_vec())
            }
            Quantity::BlinkyDistance => path_to(Ghost::Blinky),
            Quantity::PinkyDistance => path_to(Ghost::Pinky),
            Quantity::InkyDistance => path_to(Ghost::Inky),
            Quantity::ClydeDistance => path_to(Ghost::Clyde),
        };
        let mut overlay = Overlay::new(feature.name, ink, glyph, feature.help);
        let hint = format!("{} is {} now", feature.name, brief(value));
        for mark in marks {
            overlay.push(mark.hint(&hint));
        }
        Some(overlay)
    }
}
