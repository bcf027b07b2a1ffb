//! The types that are the run file's format. Its fields and names are all declared here, so a
//! change to a type of the running program cannot change the format unnoticed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::run::{Failure, Remarks, Verdict};
use crate::search::record::reported::ReportedSearch;

/// Version 2 has the same fields as 1, and its checksums also cover `remarks` and all of `failure`.
/// Version 3 adds `pokes`, and version 4 the `search` and `printed` of remarks. From version 5 a
/// user's map is stored as it was settled, and a tree's move is one tick.
pub const FORMAT_VERSION: u32 = 5;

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

/// A player who takes a seat from a tick on.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seating {
    pub tick: usize,
    pub seat: usize,
    pub agent: String,
    pub settings: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct StoredRemarks(#[serde(with = "RemarksFormat")] pub Remarks);

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct StoredFailure(#[serde(with = "FailureFormat")] pub Failure);

// Serde's `remote` checks each of these against its type at compile time.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Remarks", rename = "Remarks", deny_unknown_fields)]
struct RemarksFormat {
    #[serde(default)]
    values: BTreeMap<char, f64>,
    #[serde(default)]
    paint: BTreeMap<String, Vec<(i16, i16)>>,
    #[serde(default)]
    note: String,
    #[serde(default, skip_serializing_if = "ReportedSearch::is_empty")]
    search: ReportedSearch,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    printed: String,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Failure", rename = "Failure")]
struct FailureFormat {
    #[serde(with = "VerdictFormat")]
    verdict: Verdict,
    detail: String,
    log: String,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Verdict", rename = "Verdict")]
enum VerdictFormat {
    DidNotStart,
    Crashed,
    TimedOut,
    NotReading,
    BadReply,
    FloodedLog,
    IllegalAction,
}
