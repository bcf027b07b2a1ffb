//! What a run keeps of each tick.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Remarks;
use crate::agent::Event;

/// One played action, and what is kept of the decision behind it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tick {
    pub action: char,
    /// The states evaluated in this decision and all earlier ones.
    pub states_so_far: u64,
    pub estimate: Option<f32>,
    pub event: Option<Event>,
    pub remarks: Option<Arc<Remarks>>,
    /// Whether less remained after the action than before.
    pub made_progress: bool,
}
