//! The time limits, which are parameters of every program.

use std::time::Duration;

use crate::params::{Param, Settings};

pub fn clock_params() -> Vec<Param> {
    vec![
        Param::switch(
            "clock",
            true,
            "Switch it off to debug: no time limits, and the program's log is shown.",
        )
        .advanced(),
        Param::number(
            "move_time",
            1.0,
            0.01..=3600.0,
            "The seconds that the program has for a move.",
        )
        .advanced(),
        Param::number(
            "start_time",
            30.0,
            0.01..=3600.0,
            "The seconds that the program has to start.",
        )
        .advanced(),
    ]
}

pub fn time_limit(settings: &Settings, name: &str) -> Option<Duration> {
    settings
        .switch("clock")
        .then(|| Duration::from_secs_f64(settings.number(name)))
}
