//! The Lab tab: a study's form, and its tables and plots, which fill in as it is played.

mod form;
mod panels;
mod results;
mod state;
mod suggestions;

pub use self::panels::{show, show_question};
pub use self::state::{LabCommand, plugin};
