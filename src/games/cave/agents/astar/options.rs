//! The agent's parameters.

use crate::model::Direction;
use crate::params::{Param, Settings};

const ESCAPE_ORDERS: [&str; 4] = [
    "down-left-right-up",
    "up-right-left-down",
    "left-right-down-up",
    "right-left-up-down",
];

pub(super) fn params() -> Vec<Param> {
    let cost = |name, default, help| Param::integer(name, default, 0..=100, help);
    let check = |name, help| Param::switch(name, true, help);
    vec![
        check(
            "secure",
            "Never walk under a rock, except to take a gem. Off, this is plain A*.",
        ),
        cost(
            "turn_cost",
            1,
            "What a turn adds to a path's cost and to its estimate.",
        ),
        cost(
            "avoid_cost",
            20,
            "What it costs to dig a cell that would open a monster's pocket.",
        ),
        cost(
            "rock_penalty",
            20,
            "What a rock directly above a gem adds to its cost in the gem \
            order.",
        ),
        check(
            "check_monsters",
            "Refuse a step to a cell with a monster in the pattern around it.",
        ),
        check(
            "check_simulation",
            "Refuse a step that can kill in simulation, whatever the \
            monsters draw.",
        ),
        check(
            "check_rocks",
            "Refuse a step to, or a stay in, a cell that a rock is about to \
            fall on.",
        ),
        Param::integer(
            "step_cost",
            1,
            1..=100,
            "What a step adds to a path's cost and to its \
            estimate.",
        )
        .advanced(),
        cost(
            "monster_penalty_1",
            30,
            "What a monster next to a gem adds to its cost in the gem \
            order.",
        )
        .advanced(),
        cost(
            "monster_penalty_2",
            20,
            "What a monster two cells from a gem adds to its cost.",
        )
        .advanced(),
        cost(
            "monster_penalty_3",
            10,
            "What a monster three cells from a gem adds to its cost.",
        )
        .advanced(),
        Param::integer(
            "no_path_cost",
            10_000,
            0..=100_000,
            "The cost in the gem order of a gem \
            with no path.",
        )
        .advanced(),
        Param::integer(
            "ordered_gems",
            24,
            1..=200,
            "How many gems are put in order. The rest \
            follow by distance.",
        )
        .advanced(),
        Param::integer(
            "simulated_ticks",
            1,
            1..=8,
            "How many ticks the simulation check looks \
            ahead.",
        )
        .advanced(),
        Param::integer(
            "rock_ticks",
            2,
            0..=20,
            "How many ticks early to leave a falling rock's \
            column.",
        )
        .advanced(),
        Param::choice(
            "escape_order",
            ESCAPE_ORDERS[0],
            &ESCAPE_ORDERS,
            "The order in which an escape tries the neighbours.",
        )
        .advanced(),
        Param::integer(
            "foresight",
            6,
            0..=8,
            "Refuse a step that is not the least deadly over this many ticks. 0 leaves only the \
             three checks.",
        )
        .advanced(),
        cost(
            "wary_cost",
            4,
            "What it costs to pass within two cells of a monster that is loose.",
        )
        .advanced(),
        Param::integer(
            "escapes",
            1,
            1..=100,
            "How many escapes it takes to give up a gem, or to ban the next cell to the exit.",
        )
        .advanced(),
        check(
            "reactive",
            "When no gem can be reached, walk under rocks and loosen them.",
        )
        .advanced(),
        check(
            "keep_exit",
            "With `secure`, refuse a step after which falling rocks shut off the \
            exit or the gems.",
        )
        .advanced(),
        Param::integer(
            "stuck_ticks",
            4,
            2..=100,
            "The ticks without moving after which the next cell to the exit is banned.",
        )
        .advanced(),
        Param::integer(
            "patience",
            150,
            1..=2000,
            "The ticks without a pickup after which it drops the monster pattern and takes risks.",
        )
        .advanced(),
        Param::budget(1_000_000),
    ]
}

/// The parameters' values for one decision.
pub(super) struct Options {
    pub secure: bool,
    pub step_cost: u32,
    pub turn_cost: u32,
    pub avoid_cost: u32,
    pub rock_penalty: u32,
    /// For a monster at distance 1, 2 and 3.
    pub monster_penalties: [u32; 3],
    pub no_path_cost: u32,
    pub ordered_gems: usize,
    pub check_monsters: bool,
    pub check_simulation: bool,
    pub check_rocks: bool,
    pub simulated_ticks: u32,
    pub rock_ticks: u32,
    pub escape_order: Vec<Direction>,
    pub foresight: u32,
    /// The chance of being cornered that is let pass.
    pub accepted_risk: f32,
    pub wary_cost: u32,
    pub escapes: u32,
    pub reactive: bool,
    pub keep_exit: bool,
    pub stuck_ticks: u32,
    pub patience: u32,
}

impl Options {
    pub fn read(settings: &Settings) -> Self {
        let number = |name| settings.integer(name) as u32;
        let direction = |word| {
            Direction::ALL
                .into_iter()
                .find(|&direction| name(direction) == word)
        };
        Self {
            secure: settings.switch("secure"),
            step_cost: number("step_cost"),
            turn_cost: number("turn_cost"),
            avoid_cost: number("avoid_cost"),
            rock_penalty: number("rock_penalty"),
            monster_penalties: [
                "monster_penalty_1",
                "monster_penalty_2",
                "monster_penalty_3",
            ]
            .map(number),
            no_path_cost: number("no_path_cost"),
            ordered_gems: number("ordered_gems") as usize,
            check_monsters: settings.switch("check_monsters"),
            check_simulation: settings.switch("check_simulation"),
            check_rocks: settings.switch("check_rocks"),
            simulated_ticks: number("simulated_ticks"),
            rock_ticks: number("rock_ticks"),
            escape_order: settings
                .choice("escape_order")
                .split('-')
                .filter_map(direction)
                .collect(),
            foresight: number("foresight"),
            accepted_risk: 0.0,
            wary_cost: number("wary_cost"),
            escapes: number("escapes"),
            reactive: settings.switch("reactive"),
            keep_exit: settings.switch("keep_exit"),
            stuck_ticks: number("stuck_ticks"),
            patience: number("patience"),
        }
    }
}

fn name(direction: Direction) -> &'static str {
    ["up", "left", "down", "right"][direction as usize]
}
