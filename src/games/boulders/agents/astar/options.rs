//! The agent's parameters, and the features of its heuristic.

use crate::params::formula::{Formula, Language, Preset, features};
use crate::params::parameters;

features! {
    pub(super) enum Quantity {
        /// dx + dy.
        Manhattan = manhattan,
        /// The length of the straight line to the goal.
        Euclidean = euclidean,
        /// The columns between the cell and the goal.
        Columns = dx,
        /// The rows between the cell and the goal.
        Rows = dy,
        /// The boulders among the cell's eight neighbours.
        BouldersAround = boulders_around,
        /// 1 if a boulder lies directly above the cell, else 0.
        UnderBoulder = under_boulder,
        /// 1 if a fly is about to pass the cell, else 0.
        NearFly = near_fly,
    }
}

static HEURISTICS: Language = Language::new(Quantity::FEATURES).with_presets(&[
    Preset::new(
        "manhattan",
        "manhattan",
        "The steps that an empty cave would need.",
    ),
    Preset::new("zero", "0", "Uniform-cost search."),
]);

parameters! {
    #[derive(Clone, Copy)]
    pub(super) struct Options<'a> {
        group "Paths":
        /// h, the estimate of the cost from a cell to the wanted diamond or the exit.
        heuristic: &'a Formula = "manhattan", in &HEURISTICS => "Heuristic";
        /// How far A* trusts h. Above 1 it expands less, and its path may cost more.
        weight: f64 = 1.0, in 0.0..=10.0 => "Weight";
        /// Let a path push boulders.
        push: bool = true => "Push boulders";
        group "Danger checks":
        /// Refuse a cell that a boulder or diamond is about to fall or roll on, and a step down with
        /// one overhead.
        check_boulders: bool = true => "Check for boulders";
        /// Refuse a cell that a fly is about to pass.
        check_flies: bool = true => "Check for flies";
        /// Refuse a first step after which the player must die or is shut in, on the true rules.
        check_simulation: bool = true => "Check by simulation";
        /// How many frames ahead the checks look.
        foresight: u32 = 8, in 1..=12 => "Foresight", advanced;
        group "Paths":
        /// What it adds to a step's cost that a fly is about to pass the cell at another time.
        fly_cost: u32 = 3, in 0..=100 => "Fly cost", advanced;
        /// Search in every frame. If not, a path is kept until a step of it is refused.
        replan: bool = true => "Search every frame", advanced;
        group "When stuck":
        /// With no path, dig away the dirt that holds up the boulder nearest the goal.
        loosen: bool = true => "Loosen boulders", advanced;
        /// The frames with no path, since the last diamond, after which it gives up.
        patience: u32 = 200, in 1..=5000 => "Patience", advanced;
    }
    budget 500_000;
}
