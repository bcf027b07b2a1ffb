//! The names that Pac-Man's heuristics may use, and the report's seven heuristics.

use Quantity::*;

use crate::games::pacman::ghosts::Ghost;
use crate::params::formula::{Feature, Language, Preset};

/// What a feature measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quantity {
    Dots,
    DotsLow,
    DotsUp,
    GhostsNear,
    DotDistance,
    Fear,
    DotsInZone,
    CentreDistance,
    Scatter,
    NearestDot,
    FarthestDot,
    DotTree,
    GhostPressure,
    NearestGhost,
    GhostsApproaching,
    DistanceTo(Ghost),
    DotsInGrid,
    ZonesLeft,
}

pub(super) const FEATURES: [(Quantity, Feature); 21] = [
    (Dots, Feature::new("dots", &[], "The dots left.")),
    (
        DotsLow,
        Feature::new(
            "dots_low",
            &[],
            "The dots left in the centre row and below it.",
        ),
    ),
    (
        DotsUp,
        Feature::new("dots_up", &[], "The dots left above the centre row."),
    ),
    (
        GhostsNear,
        Feature::new(
            "ghosts_near",
            &["r"],
            "The ghosts in the box from r cells before Pac-Man to r - 1 after him.",
        ),
    ),
    (
        DotDistance,
        Feature::new(
            "dot_distance",
            &[],
            "The Manhattan distance to a dot in a doubling box; 1000 with no dots.",
        ),
    ),
    (
        Fear,
        Feature::new(
            "fear",
            &["k"],
            "The sum of k over each ghost's straight-line distance, both rounded down.",
        ),
    ),
    (
        DotsInZone,
        Feature::new(
            "dots_in_zone",
            &[],
            "The dots left in Pac-Man's quarter of the board.",
        ),
    ),
    (
        CentreDistance,
        Feature::new(
            "centre_distance",
            &[],
            "The Manhattan distance to the centre of the board.",
        ),
    ),
    (
        Scatter,
        Feature::new(
            "scatter",
            &[],
            "1 while the ghosts scatter, 0 while they chase.",
        ),
    ),
    (
        NearestDot,
        Feature::new(
            "nearest_dot",
            &[],
            "The steps to the nearest dot; 0 with no dots.",
        ),
    ),
    (
        FarthestDot,
        Feature::new(
            "farthest_dot",
            &[],
            "The steps to the farthest dot; 0 with no dots.",
        ),
    ),
    (
        DotTree,
        Feature::new(
            "dot_tree",
            &[],
            "The length in steps of the dots' minimum spanning tree.",
        ),
    ),
    (
        GhostPressure,
        Feature::new(
            "ghost_pressure",
            &["r"],
            "The sum of r less the steps to each ghost that is within r.",
        ),
    ),
    (
        NearestGhost,
        Feature::new(
            "nearest_ghost",
            &[],
            "The steps to the nearest ghost; 1000 with no ghosts.",
        ),
    ),
    (
        GhostsApproaching,
        Feature::new(
            "ghosts_approaching",
            &["r"],
            "The ghosts within r steps whose next move is this way.",
        ),
    ),
    (
        DistanceTo(Ghost::Blinky),
        Feature::new(
            "blinky_distance",
            &[],
            "The steps to Blinky; 1000 in a maze without him.",
        ),
    ),
    (
        DistanceTo(Ghost::Pinky),
        Feature::new(
            "pinky_distance",
            &[],
            "The steps to Pinky; 1000 in a maze without him.",
        ),
    ),
    (
        DistanceTo(Ghost::Inky),
        Feature::new(
            "inky_distance",
            &[],
            "The steps to Inky; 1000 in a maze without him.",
        ),
    ),
    (
        DistanceTo(Ghost::Clyde),
        Feature::new(
            "clyde_distance",
            &[],
            "The steps to Clyde; 1000 in a maze without him.",
        ),
    ),
    (
        DotsInGrid,
        Feature::new(
            "dots_in_grid",
            &["columns", "rows"],
            "The dots left in Pac-Man's zone of such a grid.",
        ),
    ),
    (
        ZonesLeft,
        Feature::new(
            "zones_left",
            &["columns", "rows"],
            "The zones of such a grid that still hold a dot.",
        ),
    ),
];

pub(crate) static LANGUAGE: Language = Language {
    features: &Feature::all_of(&FEATURES),
    presets: &[
        Preset {
            name: "h0",
            text: "dots",
            help: "The dots left.",
        },
        Preset {
            name: "h1",
            text: "dots + ghost_cost * ghosts_near(box_reach)\nwhere ghost_cost = 4, box_reach = 4",
            help: "The dots left, and a cost for each ghost nearby.",
        },
        Preset {
            name: "h2",
            text: "if(dots <= dot_distance, dots, dots + dot_distance)",
            help: "The dots left, and the distance to one.",
        },
        Preset {
            name: "h3",
            text: "dot_cost * dots + ghost_cost * ghosts_near(box_reach) + floor(dot_distance / \
                distance_divisor)\n\
                where dot_cost = 5, ghost_cost = 4, box_reach = 4, distance_divisor = 10",
            help: "Dots above all, then ghosts nearby and the distance to a dot.",
        },
        Preset {
            name: "h4",
            text: "low_dot_cost * dots_low + up_dot_cost * dots_up + care * fear(ghost_fear)\n\
                   where low_dot_cost = 10, up_dot_cost = 1, care = 1, ghost_fear = 10",
            help: "Clears the lower half first, and keeps away from ghosts.",
        },
        Preset {
            name: "h5",
            text: "dot_cost * dots + floor(dots_in_zone / zone_divisor)\nwhere dot_cost = 2, \
                zone_divisor = 5",
            help: "The dots left, with those of Pac-Man's quarter counted again.",
        },
        Preset {
            name: "h6",
            text: "if(scatter,\n  \
                scatter_low_cost * dots_low + dots_up + floor(dot_distance / \
                scatter_distance_divisor) + floor(centre_distance / scatter_centre_divisor),\n  \
                chase_low_cost * dots_low + dots_up + fear(chase_fear) + floor(dot_distance / \
                chase_distance_divisor) + floor(centre_distance / chase_centre_divisor))\n\
                where scatter_low_cost = 10, scatter_distance_divisor = 10, \
                scatter_centre_divisor = 7, chase_low_cost = 3, chase_fear = 15, \
                chase_distance_divisor = 10, chase_centre_divisor = 2",
            help: "Greedy while the ghosts scatter; wary and near the centre while they chase.",
        },
        Preset {
            name: "maze",
            text: "dot_tree + nearest_dot + ghost_pressure(ghost_reach)\nwhere ghost_reach = 8",
            help: "In true maze distances: the way through the dots, and the ghosts within reach.",
        },
    ],
};
