//! Pictures of the features that a formula uses.

use itertools::Itertools;

use super::geometry::Area;
use super::language::{FEATURES, Quantity};
use super::measurer::Measurer;
use crate::games::pacman::ghosts::squared_distance;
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
        let (quantity, feature) = &FEATURES[feature];
        let here = maze.cell(state.pacman.spot);
        let ghosts = game.ghost_actors(state).iter().copied();

        let frame = |area: Area, ink: Ink| {
            let Area { columns, rows } = game.clip(&area);
            let size = Point::new(columns.len() as f32, rows.len() as f32);
            let centre = Point::new(columns.start as f32, rows.start as f32) + size * 0.5;
            Mark {
                fill: 0.06,
                ..Mark::outlined(
                    Shape::rectangle(centre, size - Point::square(0.14)),
                    ink,
                    0.07,
                )
            }
        };
        let dashes = |points: Vec<Point>, ink: Ink| {
            Mark::outlined(
                Shape::Line {
                    points,
                    dashed: true,
                },
                ink,
                0.08,
            )
        };
        let way = |from: Spot, to: Spot, ink: Ink| {
            let cells = maze
                .way(from, to)
                .into_iter()
                .map(|spot| maze.cell(spot))
                .collect_vec();
            let stretches = cells
                .chunk_by(|from, to| from.manhattan(*to) == 1)
                .filter(|stretch| stretch.len() > 1);
            stretches
                .map(|stretch| dashes(stretch.iter().map(|&cell| cell.into()).collect(), ink))
                .collect_vec()
        };
        let areas = |areas: Vec<Area>, ink: Ink| {
            let marks = areas.into_iter().map(|area| frame(area, ink));
            (ink, Glyph::Frame, marks.collect())
        };
        let straight_to = |cells: Vec<Cell>, ink: Ink| {
            let lines = cells.into_iter().map(|cell| sight_line(here, cell));
            (
                ink,
                Glyph::Dashes,
                lines.map(|it| dashes(it, ink)).collect(),
            )
        };
        let ways_to = |spots: Vec<Spot>, ink: Ink| {
            let way_to = |spot| way(state.pacman.spot, spot, ink);
            (
                ink,
                Glyph::Dashes,
                spots.into_iter().flat_map(way_to).collect(),
            )
        };
        let ways_to_ghosts =
            |ghosts: Vec<Actor>| ways_to(ghosts.iter().map(|ghost| ghost.spot).collect(), Ink::Red);
        let steps = |&ghost: &Actor| game.steps_to(state, ghost);

        let (ink, glyph, marks): (Ink, Glyph, Vec<Mark>) = match *quantity {
            Quantity::Dots | Quantity::Scatter => return None,
            Quantity::DotsLow => {
                let rows = game.centre().y..i32::MAX;
                areas(
                    vec![Area {
                        rows,
                        ..game.board()
                    }],
                    Ink::Orange,
                )
            }
            Quantity::DotsUp => {
                let rows = 0..game.centre().y;
                areas(
                    vec![Area {
                        rows,
                        ..game.board()
                    }],
                    Ink::Muted,
                )
            }
            Quantity::GhostsNear => areas(vec![Area::around(here, arguments[0])], Ink::Red),
            Quantity::DotsInZone => areas(vec![game.quarter(here)], Ink::Orange),
            Quantity::DotsInGrid => {
                areas(Vec::from_iter(game.zone_of(here, arguments)), Ink::Orange)
            }
            Quantity::ZonesLeft => areas(
                game.zones(arguments)
                    .filter(|zone| game.count_dots(state, zone) > 0)
                    .collect(),
                Ink::Muted,
            ),
            Quantity::DotDistance => {
                straight_to(Vec::from_iter(game.boxed_dot(state)), Ink::Yellow)
            }
            Quantity::CentreDistance => straight_to(vec![game.centre()], Ink::Muted),
            Quantity::Fear => {
                let cells = game.ghosts(state).map(|(cell, _)| cell);
                let feared = cells.filter(|&cell| {
                    f64::from(squared_distance(cell, here).isqrt()) <= arguments[0]
                });
                straight_to(feared.collect(), Ink::Red)
            }
            Quantity::NearestDot => {
                let (dot, _) = maze.nearest(state.pacman.spot, &state.dots).unzip();
                ways_to(Vec::from_iter(dot), Ink::Yellow)
            }
            Quantity::FarthestDot => {
                let (dot, _) = game.farthest_dot(state).unzip();
                ways_to(Vec::from_iter(dot), Ink::Yellow)
            }
            Quantity::DotTree => {
                let branches = self.dot_tree.branches(&state.dots).into_iter();
                let line = |(from, to)| {
                    Mark::line(
                        vec![maze.cell(from).into(), maze.cell(to).into()],
                        Ink::Orange,
                        0.05,
                    )
                };
                (Ink::Orange, Glyph::Line, branches.map(line).collect())
            }
            Quantity::GhostPressure => ways_to_ghosts(
                ghosts
                    .filter(|ghost| f64::from(steps(ghost)) < arguments[0])
                    .collect(),
            ),
            Quantity::NearestGhost => ways_to_ghosts(Vec::from_iter(ghosts.min_by_key(steps))),
            Quantity::GhostsApproaching => {
                ways_to_ghosts(game.approaching(state, arguments[0]).collect())
            }
            Quantity::DistanceTo(wanted) => {
                let named = ghosts
                    .zip(&game.ghost_rules)
                    .filter(|(_, rules)| rules.ghost == wanted);
                ways_to_ghosts(named.map(|(ghost, _)| ghost).collect())
            }
        };
        let mut overlay = Overlay::new(feature.name, ink, glyph, feature.help);
        let hint = format!("{} is {} now", feature.name, brief(value));
        for mark in marks {
            overlay.push(mark.hint(&hint));
        }
        Some(overlay)
    }
}
