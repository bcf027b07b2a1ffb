//! A search as data: the nodes that it generated, and what it did at each step.
//!
//! Steps count from 1, and "at step 7" means once seven are done. At step 0 nothing has happened.

mod label;
mod node;
mod recorder;
mod steps;
mod style;

pub(crate) use label::{Label, Move};
pub(crate) use node::{NodeId, ROOT};
pub(crate) use recorder::{MOST_NODES, Recorder};
pub(crate) use steps::{Record, StepKind};
pub(crate) use style::{Form, Order, Positions, Style};
