//! The time limits, which are parameters of every program.

use std::time::{Duration, Instant};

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

/// A time limit, and the parameter that sets it.
#[derive(Clone, Copy)]
pub struct Limit {
    pub time: Duration,
    pub param: &'static str,
}

impl Limit {
    /// `None` with the clock switched off.
    pub fn to_start(settings: &Settings) -> Option<Self> {
        Self::named("start_time", settings)
    }

    pub fn to_move(settings: &Settings) -> Option<Self> {
        Self::named("move_time", settings)
    }

    fn named(param: &'static str, settings: &Settings) -> Option<Self> {
        let time = Duration::from_secs_f64(settings.number(param));
        settings.switch("clock").then_some(Self { time, param })
    }
}

/// Adds up the time that a program is waited for.
pub struct Stopwatch {
    elapsed: Duration,
    last_read: Instant,
}

impl Stopwatch {
    /// It is read every few milliseconds, so a longer gap means that Mazemind itself was suspended,
    /// which is not the program's doing.
    const LONGEST_GAP: Duration = Duration::from_millis(100);

    pub fn start() -> Self {
        Self {
            elapsed: Duration::ZERO,
            last_read: Instant::now(),
        }
    }

    pub fn read(&mut self) -> Duration {
        let now = Instant::now();
        self.elapsed += (now - self.last_read).min(Self::LONGEST_GAP);
        self.last_read = now;
        self.elapsed
    }
}
