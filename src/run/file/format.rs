//! The types that are the run file's format. They hold no type of the running program, so a change
//! to one of those cannot change the format unnoticed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::run::{Failure, Remarks, Verdict};

/// Version 2 has the same fields as 1, and its checksums also cover `remarks` and all of `failure`.
/// Version 3 adds `pokes`.
pub const FORMAT_VERSION: u32 = 3;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Run", deny_unknown_fields)]
pub struct RunFile {
    pub version: u32,
    pub game: String,
    pub level: String,
    pub description: String,
    pub map: Vec<String>,
    pub rules: BTreeMap<String, String>,
    pub seed: i64,
    pub max_ticks: usize,
    pub players: Vec<Seating>,
    pub start_checksum: String,
    /// A line a tick: checksum, action, draws, states evaluated, estimate and event.
    pub ticks: Vec<String>,
    /// By tick, what the user changed before its decision, such as `rock 3,4`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub pokes: BTreeMap<usize, Vec<String>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub remarks: BTreeMap<usize, StoredRemarks>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<StoredFailure>,
    pub end_checksum: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seating {
    pub tick: usize,
    pub seat: usize,
    pub agent: String,
    pub settings: BTreeMap<String, String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Remarks", default, deny_unknown_fields)]
pub struct StoredRemarks {
    pub values: BTreeMap<char, f64>,
    pub paint: BTreeMap<String, Vec<(i16, i16)>>,
    pub note: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Failure")]
pub struct StoredFailure {
    pub verdict: StoredVerdict,
    pub detail: String,
    pub log: String,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename = "Verdict")]
pub enum StoredVerdict {
    DidNotStart,
    Crashed,
    TimedOut,
    NotReading,
    BadReply,
    FloodedLog,
    IllegalAction,
}

impl StoredVerdict {
    /// Its text in the checksum.
    pub fn word(self) -> &'static str {
        match self {
            Self::DidNotStart => "did-not-start",
            Self::Crashed => "crashed",
            Self::TimedOut => "timed-out",
            Self::NotReading => "not-reading",
            Self::BadReply => "bad-reply",
            Self::FloodedLog => "flooded-log",
            Self::IllegalAction => "illegal-action",
        }
    }
}

impl From<&Remarks> for StoredRemarks {
    fn from(remarks: &Remarks) -> Self {
        Self {
            values: remarks.values.clone(),
            paint: remarks.paint.clone(),
            note: remarks.note.clone(),
        }
    }
}

impl From<&StoredRemarks> for Remarks {
    fn from(stored: &StoredRemarks) -> Self {
        Self {
            values: stored.values.clone(),
            paint: stored.paint.clone(),
            note: stored.note.clone(),
        }
    }
}

impl From<&Failure> for StoredFailure {
    fn from(failure: &Failure) -> Self {
        let verdict = match failure.verdict {
            Verdict::DidNotStart => StoredVerdict::DidNotStart,
            Verdict::Crashed => StoredVerdict::Crashed,
            Verdict::TimedOut => StoredVerdict::TimedOut,
            Verdict::NotReading => StoredVerdict::NotReading,
            Verdict::BadReply => StoredVerdict::BadReply,
            Verdict::FloodedLog => StoredVerdict::FloodedLog,
            Verdict::IllegalAction => StoredVerdict::IllegalAction,
        };
        Self {
            verdict,
            detail: failure.detail.clone(),
            log: failure.log.clone(),
        }
    }
}

impl From<StoredFailure> for Failure {
    fn from(stored: StoredFailure) -> Self {
        let verdict = match stored.verdict {
            StoredVerdict::DidNotStart => Verdict::DidNotStart,
            StoredVerdict::Crashed => Verdict::Crashed,
            StoredVerdict::TimedOut => Verdict::TimedOut,
            StoredVerdict::NotReading => Verdict::NotReading,
            StoredVerdict::BadReply => Verdict::BadReply,
            StoredVerdict::FloodedLog => Verdict::FloodedLog,
            StoredVerdict::IllegalAction => Verdict::IllegalAction,
        };
        Self {
            verdict,
            detail: stored.detail,
            log: stored.log,
        }
    }
}
