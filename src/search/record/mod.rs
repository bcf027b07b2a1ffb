//! Recording a search, so that it can be stepped through in the window, exported and logged.
//!
//! [`Turn::search`](crate::agent::Turn::search) has an example. A record holds the nodes that the
//! search generated, and what it did at each step. Steps count from 1, and "at step 7" means once
//! seven are done.

mod label;
mod node;
mod order;
mod recorder;
pub(crate) mod reported;
mod steps;
mod style;
mod writer;

pub use label::{Label, Move};
pub use node::{Figure, NodeId, ROOT, RecordedNode};
pub(crate) use order::exceeds;
pub use recorder::Recorder;
pub use steps::Record;
pub(crate) use steps::{Cause, StepKind};
pub use style::{Form, Order, Positions, Style};
pub(crate) use writer::MOST_NODES;
