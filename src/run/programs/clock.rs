//! The time limits, which are parameters of every program.

use std::time::{Duration, Instant};

use crate::params::{Settings, parameters};

parameters! {
    pub struct TimeLimits {
        group "Time limits":
        /// Switch it off to debug: no time limits, and the program's log is shown.
        clock: bool = true => "Clock", advanced;
        /// The seconds that the program has for a move.
        move_time: f64 = 1.0, in 0.01..=3600.0 => "Move time", advanced;
        /// The seconds that the program has to start.
        start_time: f64 = 30.0, in 0.01..=3600.0 => "Start time", advanced;
    }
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
        let limits = TimeLimits::read(settings);
        limits
            .clock
            .then(|| Self::new("start_time", limits.start_time))
    }

    pub fn to_move(settings: &Settings) -> Option<Self> {
        let limits = TimeLimits::read(settings);
        limits
            .clock
            .then(|| Self::new("move_time", limits.move_time))
    }

    fn new(param: &'static str, seconds: f64) -> Self {
        let time = Duration::from_secs_f64(seconds);
        Self { time, param }
    }
}

/// How long past its limit a program that is timed by its CPU may sleep or wait.
const IDLE_SLACK: Duration = Duration::from_secs(2);
/// A wall-clock backstop, as a multiple of the idle limit. A program that keeps asking for
/// simulations is neither idle nor using its own CPU time.
const MOST_SLOWDOWN: u32 = 100;
/// Describing its search must not cost a program the game. So it gets this long for each byte of it,
/// up to [`MOST_SEARCH_TIME`] in a move.
const TIME_A_SEARCH_BYTE: Duration = Duration::from_micros(1);
const MOST_SEARCH_TIME: Duration = Duration::from_secs(60);
/// How long past its limit a program is waited for while its search is wanted. It may be preparing a
/// long message, whose bytes then earn that time.
const SEARCH_GRACE: Duration = Duration::from_secs(5);
/// How often the clock is read, when it needs no sample of the program's CPU time.
pub const POLL: Duration = Duration::from_millis(10);
/// Sampling a program more often would cost much of our own CPU time on a busy machine.
pub const SAMPLE_INTERVAL: Duration = Duration::from_millis(50);

/// A sample of what a program and its descendants are doing.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Their CPU time since the program started.
    pub cpu: Duration,
    /// Whether any thread is running, or waiting only for a core or a disk.
    pub is_busy: bool,
}

/// What a move's time is measured in.
#[derive(Clone, Copy)]
pub enum Timing {
    Wall,
    /// The CPU time since this reading of it, so that other work on the machine does not count.
    Cpu(Duration),
    /// CPU time was wanted but cannot be read, so the wall clock applies, with the idle slack.
    WallWithSlack,
}

/// The way in which a program took too long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    timing: Timing,
    /// The time for which the program has been waited for.
    elapsed: Duration,
    last_read: Instant,
    /// The value of `elapsed` at the last sample.
    last_sample: Duration,
    cpu: Duration,
    idle: Duration,
    /// What is added to the limit, if the program's search is wanted.
    search_time: Option<Duration>,
    grace: Duration,
}

impl Clock {
    /// It is read every few milliseconds, so a longer gap means that Mazemind itself was suspended,
    /// which is not the program's doing.
    const LONGEST_GAP: Duration = Duration::from_millis(100);

    pub fn start(limit: Option<Limit>, timing: Timing) -> Self {
        Self {
            limit,
            timing,
            elapsed: Duration::ZERO,
            last_read: Instant::now(),
            last_sample: Duration::ZERO,
            cpu: Duration::ZERO,
            idle: Duration::ZERO,
            search_time: None,
            grace: Duration::ZERO,
        }
    }

    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    pub fn expect_search(&mut self) {
        self.search_time = Some(Duration::ZERO);
        self.grace = SEARCH_GRACE;
    }

    pub fn allow_time_for(&mut self, bytes: usize) {
        if let Some(time) = &mut self.search_time {
            *time = MOST_SEARCH_TIME.min(*time + TIME_A_SEARCH_BYTE * bytes as u32);
        }
    }

    pub fn end_grace(&mut self) {
        self.grace = Duration::ZERO;
    }

    /// Adds the time since the clock was last read.
    pub fn read(&mut self) {
        let now = Instant::now();
        self.elapsed += (now - self.last_read).min(Self::LONGEST_GAP);
        self.last_read = now;
    }

    /// How long to wait for the program before the clock is read again. Samples keep to their own
    /// schedule, so that a program which sleeps between its messages is seen asleep.
    pub fn time_to_wait(&self) -> Duration {
        match self.timing {
            Timing::Cpu(_) => SAMPLE_INTERVAL.saturating_sub(self.elapsed - self.last_sample),
            Timing::Wall | Timing::WallWithSlack => POLL,
        }
    }

    pub fn is_sample_due(&self) -> bool {
        self.time_to_wait().is_zero()
    }

    /// Attributes all the time since the last sample to `usage`.
    pub fn sample(&mut self, usage: Usage) {
        if let Timing::Cpu(at_start) = self.timing {
            self.cpu = usage.cpu.saturating_sub(at_start);
        }
        if !usage.is_busy {
            self.idle += self.elapsed - self.last_sample;
        }
        self.last_sample = self.elapsed;
    }

    /// Whether the program has taken too long.
    pub fn overrun(&self) -> Option<Overrun> {
        let limit = self.limit?.time + self.search_time.unwrap_or_default() + self.grace;
        let most_idle = limit + IDLE_SLACK;
        match self.timing {
            Timing::Wall => (self.elapsed > limit).then_some(Overrun::Wall),
            Timing::WallWithSlack => (self.elapsed > most_idle).then_some(Overrun::Idle),
            Timing::Cpu(_) if self.cpu > limit => Some(Overrun::Cpu),
            Timing::Cpu(_) => (self.idle > most_idle || self.elapsed > most_idle * MOST_SLOWDOWN)
                .then_some(Overrun::Idle),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How a move with a limit of 1 s stands after `seconds`, given a sample for each moment.
    fn after(seconds: u32, timing: Timing, usage: impl Fn(Duration) -> Usage) -> Option<Overrun> {
        let limit = Limit::new("move_time", 1.0);
        let mut clock = Clock::start(Some(limit), timing);
        while clock.elapsed < Duration::from_secs(seconds.into()) {
            clock.elapsed += clock.time_to_wait();
            if clock.is_sample_due() {
                clock.sample(usage(clock.elapsed));
            }
        }
        clock.overrun()
    }

    #[test]
    fn waiting_for_a_core_is_not_charged() {
        let before = Duration::from_secs(7);
        let with_a_fiftieth_of_a_core = |elapsed| Usage {
            cpu: before + elapsed / 50,
            is_busy: true,
        };
        let timing = Timing::Cpu(before);
        assert_eq!(after(49, timing, with_a_fiftieth_of_a_core), None);
        assert_eq!(
            after(51, timing, with_a_fiftieth_of_a_core),
            Some(Overrun::Cpu)
        );
    }

    #[test]
    fn a_search_earns_time_and_the_grace_does_not() {
        let limit = Limit::new("move_time", 1.0);
        let verdicts = |is_wanted: bool, bytes: usize| {
            let mut clock = Clock::start(Some(limit), Timing::Wall);
            if is_wanted {
                clock.expect_search();
            }
            clock.elapsed = Duration::from_secs(3);
            let while_waiting = clock.overrun().is_some();
            clock.allow_time_for(bytes);
            clock.end_grace();
            (while_waiting, clock.overrun().is_some())
        };
        assert_eq!(verdicts(true, 2_500_000), (false, false));
        assert_eq!(verdicts(true, 1_500_000), (false, true));
        assert_eq!(verdicts(false, 2_500_000), (true, true));
    }

    #[test]
    fn sleeping_is_allowed_for_the_limit_and_two_seconds_with_or_without_samples() {
        for timing in [Timing::Cpu(Duration::ZERO), Timing::WallWithSlack] {
            assert_eq!(after(3, timing, |_| Usage::default()), None);
            assert_eq!(after(4, timing, |_| Usage::default()), Some(Overrun::Idle));
        }
    }
}
