//! A child process with all that it starts, none of which outlives us.

use std::io;
use std::process::Command;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::clock::Usage;
use super::family::{self, Family, Status};
use super::leader::Leader;

/// Every group that is running, or `None` once we are shutting down.
static GROUPS: Mutex<Option<Vec<Weak<Mutex<Group>>>>> = Mutex::new(Some(Vec::new()));

pub struct Group {
    pub leader: Leader,
    /// For a program whose descendants are followed even out of its group.
    family: Option<Family>,
    /// The processes outside the group that are to end with it.
    named: Vec<u32>,
}

impl Group {
    pub fn start(command: Command, is_followed: bool) -> io::Result<Arc<Mutex<Self>>> {
        let mut family = None;
        if is_followed {
            family::adopt_orphans();
            family = Some(Family::unborn());
        }
        // Held across the spawn, so that a shutdown cannot miss the child.
        let mut groups = GROUPS.lock();
        let Some(groups) = groups.as_mut() else {
            return Err(io::Error::other("Mazemind is shutting down"));
        };
        let group = Arc::new(Mutex::new(Self {
            leader: Leader::start(command)?,
            family,
            named: Vec::new(),
        }));
        groups.retain(|group| group.strong_count() > 0);
        groups.push(Arc::downgrade(&group));
        Ok(group)
    }

    /// What the family is doing, if it is followed.
    pub fn usage(&mut self) -> Usage {
        self.family.as_mut().map(Family::usage).unwrap_or_default()
    }

    /// Looks for new descendants, also those that have left the group.
    pub fn search(&mut self) {
        let Some(family) = &mut self.family else {
            return;
        };
        let group = self.leader.id();
        family.search(group);
        for member in family.members() {
            if member.group != group && !self.named.contains(&member.id) {
                self.leader.also_end(member.id);
                self.named.push(member.id);
            }
        }
    }

    pub fn kill(&mut self) {
        // Once their parents are dead, those outside the group could no longer be told from others.
        self.search();
        // This forgets those that have ended, whose ids may be another's by now.
        self.usage();
        let family = self.family.take();
        let children = self.leader.kill();
        let members = family.iter().flat_map(Family::members);
        for member in members.filter(|it| !children.contains(&it.id)) {
            family::end(member);
        }
    }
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

/// Ends the orphans that we have adopted from followed programs, but for any that is young enough
/// to belong to one that is still playing.
pub fn end_strays() {
    // Held so that no program starts meanwhile, and is taken for a stray.
    let groups = GROUPS.lock();
    let running = groups.iter().flatten().filter_map(Weak::upgrade);
    let running: Vec<u32> = running.map(|group| group.lock().leader.id()).collect();
    let Some(own) = Status::of(std::process::id()) else {
        return;
    };
    loop {
        let all = Vec::from_iter(family::all_ids().into_iter().filter_map(Status::of));
        let playing = all.iter().filter(|it| running.contains(&it.group));
        let oldest = playing.map(|it| it.started).min().unwrap_or(u64::MAX);
        let is_stray =
            |it: &&Status| it.parent == own.id && it.group != own.group && it.started < oldest;
        let strays = Vec::from_iter(all.iter().filter(is_stray));
        if strays.is_empty() {
            return;
        }
        // Their own children are then ours, for the next time round.
        for stray in strays {
            family::end(stray);
        }
    }
}
