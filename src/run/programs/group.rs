//! A child process with all that it starts, none of which outlives us.

use std::process::Command;
use std::sync::{Arc, Weak};
use std::time::Instant;
use std::{io, thread};

use parking_lot::Mutex;

use super::clock::{SAMPLE_INTERVAL, Usage};
use super::family::{self, Family};
use super::launch::Terms;
use super::leader::Leader;
use super::procfs::{self, Status};

/// Every group that is running, or `None` once we are shutting down.
static GROUPS: Mutex<Option<Vec<Weak<Mutex<Group>>>>> = Mutex::new(Some(Vec::new()));

pub struct Group {
    pub leader: Leader,
    /// For a program that is being marked, whose descendants are followed even out of its group.
    family: Option<Family>,
    last_search: Instant,
    /// The processes outside the group that are to end with it.
    named: Vec<u32>,
    /// Which cap it was killed for exceeding.
    pub excess: Option<String>,
    /// Keeps the program's temporary folder alive until the program has ended.
    terms: Option<Arc<Terms>>,
}

impl Group {
    pub fn start(command: Command, terms: Option<Arc<Terms>>) -> io::Result<Arc<Mutex<Self>>> {
        let mut family = None;
        if terms.is_some() {
            family::adopt_orphans();
            family = Family::unborn();
        }
        let is_capped = terms.as_ref().is_some_and(|terms| terms.caps().is_some());
        // Held across the spawn, so that a shutdown cannot miss the child.
        let mut groups = GROUPS.lock();
        let Some(groups) = groups.as_mut() else {
            return Err(io::Error::other("Mazemind is shutting down"));
        };
        let mut group = Self {
            leader: Leader::start(command)?,
            family,
            last_search: Instant::now(),
            named: Vec::new(),
            excess: None,
            terms,
        };
        group.search();
        let group = Arc::new(Mutex::new(group));
        groups.retain(|group| group.strong_count() > 0);
        groups.push(Arc::downgrade(&group));
        if is_capped {
            enforce_caps_between_moves(Arc::downgrade(&group));
        }
        Ok(group)
    }

    /// A sample of what the family is doing, if it is followed and has not been killed. Searching
    /// all processes costs far more than reading those that are known, so it is done at intervals,
    /// and the caps are enforced then.
    pub fn usage(&mut self) -> Option<Usage> {
        if self.last_search.elapsed() >= SAMPLE_INTERVAL / 2 {
            return self.enforce_caps();
        }
        Some(self.family.as_mut()?.usage())
    }

    /// Takes a sample of the whole family, and kills it if it exceeds a cap.
    pub fn enforce_caps(&mut self) -> Option<Usage> {
        self.search();
        let family = self.family.as_mut()?;
        let usage = family.usage();
        if let Some(terms) = &self.terms {
            self.excess = terms.excess(family);
            if self.excess.is_some() {
                self.kill();
            }
        }
        Some(usage)
    }

    /// Looks for new descendants, also those that have left the group.
    fn search(&mut self) {
        let Some(family) = &mut self.family else {
            return;
        };
        let group = self.leader.id();
        family.search(group);
        self.last_search = Instant::now();
        for member in family.members() {
            if member.group != group && !self.named.contains(&member.id) {
                self.leader.also_end(member.id);
                self.named.push(member.id);
            }
        }
    }

    pub fn kill(&mut self) {
        // Searches first, since a descendant outside the group is recognised only by its living
        // parent.
        self.search();
        let mut family = self.family.take();
        if let Some(family) = &mut family {
            // Drops the members that have exited, whose process ids may have been reused.
            family.usage();
        }
        let children = self.leader.kill();
        let members = family.iter().flat_map(Family::members);
        for member in members.filter(|member| !children.contains(&member.id)) {
            family::end(member);
        }
    }
}

/// Nobody else samples a program while its opponent thinks.
fn enforce_caps_between_moves(group: Weak<Mutex<Group>>) {
    thread::spawn(move || {
        loop {
            thread::sleep(2 * SAMPLE_INTERVAL);
            let Some(group) = group.upgrade() else { return };
            let mut group = group.lock();
            if group.last_search.elapsed() > SAMPLE_INTERVAL && group.usage().is_none() {
                return;
            }
        }
    });
}

/// Does `work` while no process is being spawned. Between `fork` and `exec` a child holds our open
/// files, and Linux refuses to run a file that is open for writing (`ETXTBSY`).
pub fn while_none_starts<T>(work: impl FnOnce() -> T) -> T {
    let _groups = GROUPS.lock();
    work()
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Kills every group. None starts afterwards.
pub fn kill_all() {
    // The lock is held throughout, so that a second caller waits until all have ended.
    let mut groups = GROUPS.lock();
    for group in groups.take().iter().flatten().filter_map(Weak::upgrade) {
        group.lock().kill();
    }
}

/// Kills the orphans that we inherited as a subreaper, except any that started late enough to
/// belong to a program that is still playing.
pub fn end_strays() {
    // Held so that no program starts meanwhile, and is taken for a stray.
    let groups = GROUPS.lock();
    let running = groups.iter().flatten().filter_map(Weak::upgrade);
    let running: Vec<u32> = running.map(|group| group.lock().leader.id()).collect();
    let Some(own) = Status::of(std::process::id()) else {
        return;
    };
    loop {
        let all = Vec::from_iter(procfs::all_ids().into_iter().filter_map(Status::of));
        let playing = all.iter().filter(|each| running.contains(&each.group));
        let oldest = playing.map(|each| each.started).min().unwrap_or(u64::MAX);
        let is_stray = |child: &&Status| {
            child.parent == own.id && child.group != own.group && child.started < oldest
        };
        let strays = Vec::from_iter(all.iter().filter(is_stray));
        if strays.is_empty() {
            return;
        }
        // We then inherit their children, which the next iteration kills.
        for stray in strays {
            family::end(stray);
        }
    }
}
