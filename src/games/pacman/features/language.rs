//! The names that Pac-Man's heuristics may use, and the seven heuristics of Moauro and Matos.

use crate::params::formula::{Language, Preset, features};

features! {
    pub(super) enum Quantity {
        /// The dots left.
        Dots = dots,
        /// The dots left in the centre row and below it.
        DotsLow = dots_low,
        /// The dots left above the centre row.
        DotsUp = dots_up,
        /// The ghosts in the box from r cells before Pac-Man to r - 1 after him.
        GhostsNear = ghosts_near(r),
        /// The Manhattan distance to a dot in a doubling box; 1000 with no dots.
        DotDistance = dot_distance,
        /// The sum of k over each ghost's straight-line distance, both rounded down.
        Fear = fear(k),
        /// The dots left in Pac-Man's quarter of the board.
        DotsInZone = dots_in_zone,
        /// The Manhattan distance to the centre of the board.
        CentreDistance = centre_distance,
        /// 1 while the ghosts scatter, 0 while they chase.
        Scatter = scatter,
        /// The steps to the nearest dot; 0 with no dots.
        NearestDot = nearest_dot,
        /// The steps to the farthest dot; 0 with no dots.
        FarthestDot = farthest_dot,
        /// The length in steps of the dots' minimum spanning tree.
        DotTree = dot_tree,
        /// The sum of r less the steps to each ghost that is within r.
        GhostPressure = ghost_pressure(r),
        /// The steps to the nearest ghost; 1000 with no ghosts.
        NearestGhost = nearest_ghost,
        /// The ghosts within r steps whose next move is this way.
        GhostsApproaching = ghosts_approaching(r),
        /// The steps to Blinky; 1000 in a maze without him.
        BlinkyDistance = blinky_distance,
        /// The steps to Pinky; 1000 in a maze without him.
        PinkyDistance = pinky_distance,
        /// The steps to Inky; 1000 in a maze without him.
        InkyDistance = inky_distance,
        /// The steps to Clyde; 1000 in a maze without him.
        ClydeDistance = clyde_distance,
        /// The dots left in Pac-Man's zone of such a grid.
        DotsInGrid = dots_in_grid(columns, rows),
        /// The zones of such a grid that still hold a dot.
        ZonesLeft = zones_left(columns, rows),
    }
}

pub(crate) static LANGUAGE: Language = Language {
    features: Quantity::FEATURES,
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
