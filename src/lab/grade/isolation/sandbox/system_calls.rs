//! The seccomp filters, which refuse what Landlock and the namespaces leave open on this kernel.

use std::collections::BTreeMap;
use std::io;

use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, sock_filter,
};

/// Stands in a filter for the entry's process id, which is known only after `fork`.
const OWN_ID: u32 = 0x7FFF_FFF1;
/// Calls from this number on (`fchmodat2`) are newer than these lists, and so are the x32 calls.
const FIRST_UNKNOWN_CALL: u32 = 452;
/// These choose which process gets a signal when a file has input. See `fcntl(2)` and `socket(7)`.
const F_SETOWN_EX: u64 = 15;
const FIOSETOWN: u64 = 0x8901;
const SIOCSPGRP: u64 = 0x8902;
/// `which` for one process, in `ioprio_set(2)`.
const IOPRIO_WHO_PROCESS: u64 = 1;

/// They reach the marker's keys, other programs' memory or the names of files, or hold memory that
/// would not be counted. Libraries do without them when they are told that there is no such call.
const MISSING: &[i64] = &[
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_memfd_create,
    libc::SYS_memfd_secret,
    libc::SYS_inotify_add_watch,
    libc::SYS_fanotify_init,
    libc::SYS_syslog,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    // A filter cannot see the arguments of these two.
    libc::SYS_io_uring_setup,
    libc::SYS_openat2,
];

/// Without these, killing the entry's process group is sure to kill all that it has started.
const LEAVING_THE_GROUP: &[i64] = &[libc::SYS_setsid, libc::SYS_setpgid];

const CHANGING_ATTRIBUTES: &[i64] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];

/// Each has the process to act on as its first argument, where 0 means the caller.
const SCHEDULING: &[i64] = &[
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

/// Each has the process to signal as its first argument.
const SIGNALLING: &[i64] = &[
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
];

/// What the rest of the sandbox keeps within the entry already.
#[derive(Clone, Copy)]
pub struct Protections {
    pub signals: bool,
    pub unix_sockets: bool,
    pub file_attributes: bool,
}

#[derive(Clone)]
pub struct Filters(Vec<BpfProgram>);

/// By system call, the cases that match. With no case, every call matches.
type Rules = BTreeMap<i64, Vec<SeccompRule>>;

impl Filters {
    pub fn new(protections: Protections) -> Result<Self, BackendError> {
        // These report success and do nothing, so that `shutil.copy` and its like still work.
        let mut ignored = always(LEAVING_THE_GROUP);
        if !protections.file_attributes {
            ignored.extend(always(CHANGING_ATTRIBUTES));
        }
        Ok(Self(vec![
            filter(refused(protections)?, libc::EPERM)?,
            filter(always(MISSING), libc::ENOSYS)?,
            filter(ignored, 0)?,
            unknown_calls(),
        ]))
    }

    /// Applies the filters to this process and all that it starts. It does not allocate.
    pub fn apply(&mut self) -> io::Result<()> {
        for program in &mut self.0 {
            for instruction in program
                .iter_mut()
                .filter(|instruction| instruction.k == OWN_ID)
            {
                instruction.k = std::process::id();
            }
            seccompiler::apply_filter(program).map_err(|_| io::Error::last_os_error())?;
        }
        Ok(())
    }
}

fn refused(protections: Protections) -> Result<Rules, BackendError> {
    let own_id = u64::from(OWN_ID);
    let mut rules = Rules::new();
    for &call in SCHEDULING {
        rules.insert(call, vec![when(&[(0, Ne, 0), (0, Ne, own_id)])?]);
    }
    for (call, one_process) in [
        (libc::SYS_setpriority, 0),
        (libc::SYS_ioprio_set, IOPRIO_WHO_PROCESS),
    ] {
        rules.insert(
            call,
            vec![when(&[(0, Ne, one_process)])?, when(&[(1, Ne, 0)])?],
        );
    }

    if protections.unix_sockets {
        rules.insert(
            libc::SYS_socket,
            vec![when(&[(0, Ne, libc::AF_UNIX as u64)])?],
        );
    } else {
        rules.extend(always(&[libc::SYS_socket]));
        // One of a pair of datagram sockets can still send to any address. The mask also matches
        // `SOCK_RAW`, which means the same here.
        let is_datagram = (1, MaskedEq(0b1110), libc::SOCK_DGRAM as u64);
        rules.insert(libc::SYS_socketpair, vec![when(&[is_datagram])?]);
    }

    if !protections.signals {
        for &call in SIGNALLING {
            rules.insert(call, vec![when(&[(0, Ne, own_id)])?]);
        }
        rules.extend(always(&[libc::SYS_pidfd_send_signal]));
        for (call, requests) in [
            (libc::SYS_fcntl, [libc::F_SETOWN as u64, F_SETOWN_EX]),
            (libc::SYS_ioctl, [FIOSETOWN, SIOCSPGRP]),
        ] {
            rules.insert(
                call,
                vec![
                    when(&[(1, Eq, requests[0])])?,
                    when(&[(1, Eq, requests[1])])?,
                ],
            );
        }
    }

    if !protections.file_attributes {
        // Before Linux 6.2, Landlock lets a file be emptied that is not opened for writing.
        rules.extend(always(&[libc::SYS_truncate]));
        let mask = (libc::O_TRUNC | libc::O_ACCMODE) as u64;
        for (call, flags) in [
            (libc::SYS_openat, 2),
            #[cfg(target_arch = "x86_64")]
            (libc::SYS_open, 1),
        ] {
            let emptying = |mode| when(&[(flags, MaskedEq(mask), (libc::O_TRUNC | mode) as u64)]);
            rules.insert(
                call,
                vec![emptying(libc::O_RDONLY)?, emptying(libc::O_ACCMODE)?],
            );
        }
    }
    Ok(rules)
}

fn always(calls: &[i64]) -> Rules {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

/// The case in which each argument, counted from 0, compares so with a value.
fn when(conditions: &[(u8, SeccompCmpOp, u64)]) -> Result<SeccompRule, BackendError> {
    let conditions = conditions
        .iter()
        .cloned()
        .map(|(argument, comparison, value)| {
            SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)
        });
    SeccompRule::new(conditions.collect::<Result<_, _>>()?)
}

/// A filter under which the calls that match are not made, and give `error`.
fn filter(rules: Rules, error: i32) -> Result<BpfProgram, BackendError> {
    let failing = SeccompAction::Errno(error.cast_unsigned());
    let architecture = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(rules, SeccompAction::Allow, failing, architecture)?.try_into()
}

/// `seccompiler` cannot compare the number of a call, so this filter is written in BPF.
fn unknown_calls() -> BpfProgram {
    let instruction = |code: u32, k, jf| sock_filter {
        code: code as u16,
        jt: 0,
        jf,
        k,
    };
    let missing = SeccompAction::Errno(libc::ENOSYS.cast_unsigned());
    vec![
        // The number is the first field of `seccomp_data`.
        instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        instruction(
            libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K,
            FIRST_UNKNOWN_CALL,
            1,
        ),
        instruction(libc::BPF_RET | libc::BPF_K, missing.into(), 0),
        instruction(libc::BPF_RET | libc::BPF_K, SeccompAction::Allow.into(), 0),
    ]
}
