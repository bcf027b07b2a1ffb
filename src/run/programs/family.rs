//! A program's process tree, read from Linux's `/proc`. Other systems show none.
//!
//! A process can leave its process group, so membership also follows from its parent.

use std::time::Duration;

use rustc_hash::FxHashSet;

use super::clock::Usage;
use super::procfs::{self, Status};

pub struct Family {
    /// Parents come before their children.
    members: Vec<Status>,
    /// The processes that have been looked at already, members or not.
    known: FxHashSet<u32>,
    /// The sum of the members' CPU times at the last sample.
    last_sum: Duration,
    /// The total CPU time. Only increases of the sum are added, since it falls when a member exits
    /// without being waited for.
    cpu: Duration,
}

impl Family {
    /// The family of a program that is about to start, if processes can be seen here.
    pub fn unborn() -> Option<Self> {
        procfs::is_available().then(|| Self {
            members: Vec::new(),
            known: procfs::all_ids().into_iter().collect(),
            last_sum: Duration::ZERO,
            cpu: Duration::ZERO,
        })
    }

    /// Those found so far, as they were at the last sample.
    pub fn members(&self) -> &[Status] {
        &self.members
    }

    /// Takes a sample of what the members are doing.
    pub fn usage(&mut self) -> Usage {
        let anew = |old: &Status| Status::of(old.id).filter(|now| now.started == old.started);
        // A member's CPU time passes to its parent when it exits. The parent may have been read
        // just before that, so all are read again until none has gone.
        loop {
            let count = self.members.len();
            self.members = self.members.iter().filter_map(anew).collect();
            if self.members.len() == count {
                break;
            }
        }
        let sum: Duration = self.members.iter().map(|member| member.cpu).sum();
        self.cpu += sum.saturating_sub(self.last_sum);
        self.last_sum = sum;
        Usage {
            cpu: self.cpu,
            is_busy: self.members.iter().any(Status::has_busy_thread),
        }
    }

    /// The members' threads, of which each process has one at least.
    pub fn threads(&self) -> u64 {
        self.members.iter().map(|member| member.threads).sum()
    }

    /// Whether the members together hold more than `most` bytes, or one of them ever has.
    pub fn exceeds_memory(&self, most: u64) -> bool {
        let with_memory = |member: &Status| Some((*member, member.memory()?));
        let members = Vec::from_iter(self.members.iter().filter_map(with_memory));
        // The quick sum counts the pages that forked processes share once for each of them.
        let quick_sum = members.iter().map(|(_, memory)| memory.own);
        let exact_sum = members
            .iter()
            .map(|(member, memory)| member.proportional_memory().unwrap_or(memory.own));
        members.iter().any(|(_, memory)| memory.peak > most)
            || (quick_sum.sum::<u64>() > most && exact_sum.sum::<u64>() > most)
    }

    /// Looks for new members among all processes. The program leads `group`.
    pub fn search(&mut self, group: u32) {
        let ids = procfs::all_ids();
        let unknown = ids.iter().filter(|id| !self.known.contains(id));
        let mut newcomers: Vec<Status> = unknown.filter_map(|&id| Status::of(id)).collect();
        newcomers.sort_by_key(|process| process.started);
        for process in newcomers {
            let is_parent = |member: &Status| member.id == process.parent;
            if process.group == group || self.members.iter().any(is_parent) {
                self.members.push(process);
            }
        }
        self.known = ids.into_iter().collect();
    }
}

/// Makes this process a subreaper: it inherits orphaned descendants, so that none escapes.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// Kills a descendant, and reaps it if it is our own child. Errors are ignored, since they only
/// mean that it has exited or is another's child.
pub fn end(process: &Status) {
    #[cfg(target_os = "linux")]
    if let Some(id) = rustix::process::Pid::from_raw(process.id.cast_signed()) {
        let _ = rustix::process::kill_process(id, rustix::process::Signal::KILL);
        let _ = rustix::process::waitpid(Some(id), rustix::process::WaitOptions::empty());
    }
    #[cfg(not(target_os = "linux"))]
    let _ = process;
}
