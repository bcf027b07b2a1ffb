//! A program with its descendants, as Linux's `/proc` shows them. Elsewhere none are seen.
//!
//! A process can leave its group, so it also belongs if its parent does.

use std::time::Duration;

use rustc_hash::FxHashSet;

use super::clock::Usage;

/// The unit of the times in `/proc`, which is the same on every Linux that Rust builds for.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// A process, as its file `stat` describes it.
#[derive(Clone, Copy)]
pub struct Status {
    pub id: u32,
    pub parent: u32,
    pub group: u32,
    /// When it started, which tells it from a later process with the same id.
    pub started: u64,
    /// Its own CPU time, and that of the children that it has waited for.
    pub cpu: Duration,
    /// Whether it is running, or waiting only for a core or a disk.
    pub is_busy: bool,
}

impl Status {
    pub fn of(id: u32) -> Option<Self> {
        let stat = std::fs::read(format!("/proc/{id}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The program's name comes first, in brackets, and may hold anything.
        let (_, rest) = stat.rsplit_once(") ")?;
        let fields: Vec<&str> = rest.split(' ').collect();
        let times = fields.get(11..15)?.iter();
        let ticks: u32 = times.filter_map(|time| time.parse::<u32>().ok()).sum();
        Some(Self {
            id,
            parent: fields[1].parse().ok()?,
            group: fields[2].parse().ok()?,
            started: fields.get(19)?.parse().ok()?,
            cpu: CLOCK_TICK * ticks,
            is_busy: matches!(fields[0], "R" | "D"),
        })
    }
}

/// The id of every process.
pub fn all_ids() -> Vec<u32> {
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect()
}

pub struct Family {
    /// Parents come before their children.
    members: Vec<Status>,
    /// The processes that have been looked at already, members or not.
    known: FxHashSet<u32>,
    /// This may have been spent in earlier moves, and must not be charged to the present one.
    cpu_before_found: Duration,
}

impl Family {
    /// The family of a program that is about to start.
    pub fn unborn() -> Self {
        Self {
            members: Vec::new(),
            known: all_ids().into_iter().collect(),
            cpu_before_found: Duration::ZERO,
        }
    }

    /// Those found so far, as they were when last looked at.
    pub fn members(&self) -> &[Status] {
        &self.members
    }

    /// What the members are doing now.
    pub fn usage(&mut self) -> Usage {
        let anew = |old: &Status| Status::of(old.id).filter(|now| now.started == old.started);
        self.members = self.members.iter().filter_map(anew).collect();
        let cpu: Duration = self.members.iter().map(|member| member.cpu).sum();
        Usage {
            cpu: cpu.saturating_sub(self.cpu_before_found),
            is_busy: self.members.iter().any(|member| member.is_busy),
        }
    }

    /// Looks for new members among all processes. The program leads `group`.
    pub fn search(&mut self, group: u32) {
        let ids = all_ids();
        let unknown = ids.iter().filter(|id| !self.known.contains(id));
        let mut newcomers: Vec<Status> = unknown.filter_map(|&id| Status::of(id)).collect();
        newcomers.sort_by_key(|process| process.started);
        for process in newcomers {
            let is_parent = |member: &Status| member.id == process.parent;
            if process.group == group || self.members.iter().any(is_parent) {
                self.cpu_before_found += process.cpu;
                self.members.push(process);
            }
        }
        self.known = ids.into_iter().collect();
    }
}

/// Makes this process the parent of any descendant whose own parent ends, so that none is lost.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// Kills a descendant, and if it has become our own child, waits for it. Errors only say that it
/// has ended already, or is another's child.
pub fn end(process: &Status) {
    #[cfg(target_os = "linux")]
    if let Some(id) = rustix::process::Pid::from_raw(process.id.cast_signed()) {
        let _ = rustix::process::kill_process(id, rustix::process::Signal::KILL);
        let _ = rustix::process::waitpid(Some(id), rustix::process::WaitOptions::empty());
    }
    #[cfg(not(target_os = "linux"))]
    let _ = process;
}
