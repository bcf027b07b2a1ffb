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

/// How long past its limit a program that is timed by its CPU may sleep or wait.
const IDLE_SLACK: Duration = Duration::from_secs(2);
/// Even the busiest machine gives a program one part in this many of the time.
const SLOWEST: u32 = 30;
/// Looking more often at a program's CPU time would cost much of our own on a busy machine.
pub const CPU_POLL: Duration = Duration::from_millis(50);
const LOOKS_A_SEARCH: u32 = 5;

/// What a program and its descendants are doing.
#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    pub is_busy: bool,
}

/// The way in which a program took too long.
#[derive(Clone, Copy)]
pub enum Overrun {
    Wall,
    Cpu,
    Idle,
}

impl Limit {
    /// What went wrong. `what` is what the program did in that time, such as "did not answer".
    pub fn complaint(self, overrun: Overrun, what: &str) -> String {
        let param = self.param;
        let seconds = self.time.as_secs_f64();
        let idle = (self.time + IDLE_SLACK).as_secs_f64();
        match overrun {
            Overrun::Wall => {
                format!("in {seconds} s it {what}; raise `{param}` if it needs longer")
            }
            Overrun::Cpu => format!("it used more than its {seconds} s of CPU time (`{param}`)"),
            Overrun::Idle => format!("in {idle} s of waiting it {what}"),
        }
    }
}

/// The clock of one move.
pub struct Clock {
    limit: Option<Limit>,
    is_by_cpu: bool,
    /// The time for which the program has been waited for.
    elapsed: Duration,
    last_read: Instant,
    /// When its usage was last looked at, and its CPU time at the first look and the latest.
    last_look: Duration,
    cpu: Option<(Duration, Duration)>,
    looks: u32,
    idle: Duration,
    has_spoken: bool,
}

impl Clock {
    /// It is read every few milliseconds, so a longer gap means that Mazemind itself was suspended,
    /// which is not the program's doing.
    const LONGEST_GAP: Duration = Duration::from_millis(100);

    pub fn start(limit: Option<Limit>, is_by_cpu: bool) -> Self {
        Self {
            limit,
            is_by_cpu,
            elapsed: Duration::ZERO,
            last_read: Instant::now(),
            last_look: Duration::ZERO,
            cpu: None,
            looks: 0,
            idle: Duration::ZERO,
            has_spoken: false,
        }
    }

    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// A program that asks for simulations sleeps while it waits for them, and is not idle.
    pub fn note_message(&mut self) {
        self.has_spoken = true;
    }

    /// Whether the program has taken too long. Looking at its `usage` costs as much as a quick move
    /// does, so what comes before the first look is free. `usage` is told whether a search for new
    /// descendants is due.
    pub fn overrun(&mut self, usage: impl FnOnce(bool) -> Usage) -> Option<Overrun> {
        let limit = self.limit?.time;
        let now = Instant::now();
        self.elapsed += (now - self.last_read).min(Self::LONGEST_GAP);
        self.last_read = now;
        if !self.is_by_cpu {
            return (self.elapsed > limit).then_some(Overrun::Wall);
        }
        let since_look = self.elapsed - self.last_look;
        if since_look < (limit / 20).clamp(CPU_POLL, Self::LONGEST_GAP) {
            return None;
        }
        self.last_look = self.elapsed;
        self.looks += 1;
        let Usage { cpu, is_busy } = usage(self.looks.is_multiple_of(LOOKS_A_SEARCH));
        let (first, latest) = self.cpu.unwrap_or((cpu, cpu));
        self.cpu = Some((first, cpu));
        if !is_busy && cpu == latest && !self.has_spoken {
            self.idle += since_look;
        }
        self.has_spoken = false;
        let most_idle = limit + IDLE_SLACK;
        if cpu.saturating_sub(first) > limit {
            Some(Overrun::Cpu)
        } else if self.idle > most_idle || self.elapsed > most_idle * SLOWEST {
            Some(Overrun::Idle)
        } else {
            None
        }
    }
}
