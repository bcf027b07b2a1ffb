//! The agent's parameters.

use super::features::{GEM_COSTS, HEURISTICS};
use crate::model::Direction::{self, Down, Left, Right, Up};
use crate::params::formula::Formula;
use crate::params::{Param, Settings, parameters};

const ESCAPE_ORDERS: [(&str, [Direction; 4]); 4] = [
    ("down-left-right-up", [Down, Left, Right, Up]),
    ("up-right-left-down", [Up, Right, Left, Down]),
    ("left-right-down-up", [Left, Right, Down, Up]),
    ("right-left-up-down", [Right, Left, Up, Down]),
];

parameters! {
    #[derive(Clone, Copy)]
    pub(super) struct Options<'a> {
        group "Paths":
        /// The textbook's A*: it ignores every danger, whatever the other parameters say.
        plain: bool = false => "Plain A*", optional;
        /// h, the estimate of the cost from a cell to the wanted gem or the exit.
        heuristic: &'a Formula = "distance", in &HEURISTICS => "Heuristic", optional;
        /// Never walk under a rock, except to take a gem.
        secure: bool = true => "Rock-safe";
        /// How far A* trusts h. Above 1 it expands less, and its path may cost more.
        weight: f64 = 1.0, in 0.0..=10.0 => "Weight", optional;
        /// What a turn adds to a path's cost and to its estimate.
        turn_cost: u32 = 1, in 0..=100 => "Turn cost";
        /// What it costs to dig a cell that would open a monster's pocket.
        avoid_cost: u32 = 20, in 0..=100 => "Pocket cost";
        group "Gem order":
        /// What a gem adds to the cost of the path to it. The gem of least cost is fetched first.
        gem_cost: &'a Formula = "penalty", in &GEM_COSTS => "Gem cost", optional;
        /// What a rock directly above a gem adds to its cost in the gem order.
        rock_penalty: u32 = 20, in 0..=100 => "Rock penalty";
        group "Danger checks":
        /// Refuse a step to a cell with a monster in the pattern around it.
        check_monsters: bool = true => "Check for monsters";
        /// Refuse a step that can kill in simulation, whatever the monsters draw.
        check_simulation: bool = true => "Check by simulation";
        /// Refuse a step to, or a stay in, a cell that a rock is about to fall on.
        check_rocks: bool = true => "Check for falling rocks";
        group "Paths":
        /// What a step adds to a path's cost and to its estimate.
        step_cost: u32 = 1, in 1..=100 => "Step cost", advanced;
        group "Gem order":
        /// What a monster next to a gem adds to its cost in the gem order.
        monster_penalty_1: u32 = 30, in 0..=100 => "Monster at 1", advanced;
        /// What a monster two cells from a gem adds to its cost.
        monster_penalty_2: u32 = 20, in 0..=100 => "Monster at 2", advanced;
        /// What a monster three cells from a gem adds to its cost.
        monster_penalty_3: u32 = 10, in 0..=100 => "Monster at 3", advanced;
        /// The cost in the gem order of a gem with no path.
        no_path_cost: u32 = 10_000, in 0..=100_000 => "No-path cost", advanced;
        /// How many gems are put in order. The rest follow by distance.
        ordered_gems: usize = 24, in 1..=200 => "Gems ordered", advanced;
        group "Danger checks":
        /// How many ticks the simulation check looks ahead.
        simulated_ticks: u32 = 1, in 1..=8 => "Ticks simulated", advanced;
        /// How many ticks early to leave a falling rock's column.
        rock_ticks: u32 = 2, in 0..=20 => "Rock warning", advanced;
        group "Escapes":
        /// The order in which an escape tries the neighbours.
        escape_order: [Direction; 4] = ESCAPE_ORDERS[0].1, in ESCAPE_ORDERS
            => "Escape order", advanced;
        group "Danger checks":
        /// Refuse a step that is not the least deadly over this many ticks. 0 leaves only the three
        /// checks.
        foresight: u32 = 6, in 0..=8 => "Foresight", advanced;
        group "Paths":
        /// What it costs to pass within two cells of a monster that is loose.
        wary_cost: u32 = 4, in 0..=100 => "Monster cost", advanced;
        group "Escapes":
        /// How many escapes it takes to give up a gem, or to ban the next cell to the exit.
        escapes: u32 = 1, in 1..=100 => "Escapes a gem", advanced;
        group "When stuck":
        /// When no gem can be reached, walk under rocks and loosen them.
        reactive: bool = true => "Loosen rocks", advanced;
        group "Danger checks":
        /// With `secure`, refuse a step after which falling rocks shut off the exit or the gems.
        keep_exit: bool = true => "Keep the exit open", advanced;
        group "When stuck":
        /// The ticks without moving after which the next cell to the exit is banned.
        stuck_ticks: u32 = 4, in 2..=100 => "Stuck after", advanced;
        /// The ticks without a pickup after which it drops the monster pattern and takes risks.
        patience: u32 = 150, in 1..=2000 => "Patience", advanced;
    }
    budget 1_000_000;
}

impl<'a> Options<'a> {
    /// The parameters, each marked if `plain` switches it off.
    pub fn described() -> Vec<Param> {
        let marked = |param: Param| match OFF_WHEN_PLAIN.iter().any(|(name, _)| *name == param.name)
        {
            true => param.overridden_by("plain"),
            false => param,
        };
        Self::params().into_iter().map(marked).collect()
    }

    /// The values in `settings`, less all that `plain` switches off.
    pub fn in_force(settings: &'a Settings) -> Self {
        let mut options = Self::read(settings);
        if options.plain {
            for (_, switch_off) in OFF_WHEN_PLAIN {
                switch_off(&mut options);
            }
        }
        options
    }
}

type SwitchOff = fn(&mut Options<'_>);

const OFF_WHEN_PLAIN: [(&str, SwitchOff); 10] = [
    ("secure", |options| options.secure = false),
    ("check_monsters", |options| options.check_monsters = false),
    ("check_simulation", |options| {
        options.check_simulation = false
    }),
    ("check_rocks", |options| options.check_rocks = false),
    ("avoid_cost", |options| options.avoid_cost = 0),
    ("wary_cost", |options| options.wary_cost = 0),
    ("rock_penalty", |options| options.rock_penalty = 0),
    ("monster_penalty_1", |options| options.monster_penalty_1 = 0),
    ("monster_penalty_2", |options| options.monster_penalty_2 = 0),
    ("monster_penalty_3", |options| options.monster_penalty_3 = 0),
];
