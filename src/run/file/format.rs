//! The types that are the run file's format.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::Poke;
use crate::run::{Failure, Remarks};

/// Version 2 has the same fields as 1, and its checksums also cover `remarks` and all of `failure`.
/// Version 3 adds `pokes`. A run is written in the oldest version that can hold it.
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
    /// By tick, what the user changed before its decision.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub pokes: BTreeMap<usize, Vec<Poke>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub remarks: BTreeMap<usize, Arc<Remarks>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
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
