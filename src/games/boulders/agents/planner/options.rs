//! The planner's parameters.

use crate::params::parameters;

parameters! {
    pub(super) struct Options {
        group "Planning":
        /// At 0 it leaves as soon as it can. At 1 it plays for the highest score, and stays for more
        /// diamonds while they are worth more than the time bonus. It has no effect with a polish of 0.
        greed: f64 = 0.9, in 0.0..=1.0 => "Greed";
        /// The states spent on improving a plan that already wins, up to a sixteenth of the budget.
        polish: u64 = 400_000, in 0..=10_000_000 => "Polish";
        /// The tries that a plan allows for each push. More is safer, and slower.
        push_tries: u32 = 10, in 1..=30 => "Tries per push";
    }
    budget 100_000_000;
}
