//! The views of a recorded search: words, overlays, a tree, a log and questions to practise on.
//!
//! Each is a function of the record and a step. None knows a game, or who paints it.

mod cells;
mod diagnosis;
mod frontier;
mod log;
mod overlays;
mod panel;
mod practice;
mod tree;
mod true_costs;
mod words;

pub use cells::ClosedCells;
pub use diagnosis::{Finding, diagnose};
pub use frontier::FrontierTable;
pub use log::{LOG_FILE, log_rows, write_log};
pub use overlays::overlays;
pub use panel::Panel;
pub use practice::{Correction, Exercise, Topic};
pub use tree::{TreeDrawing, node_shape, role_ink};
pub use words::{CAPPED, caption, describe, value_text};
