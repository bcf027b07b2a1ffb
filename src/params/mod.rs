//! Parameters of agents and rules. Each is described once, and sliders, `--set`, `list`, saved
//! files, sweeps and tuning all derive from that description.

pub mod formula;
mod param;
mod settings;

pub use param::Param;
pub(crate) use param::{Kind, MAX_DEPTH, Value};
pub use settings::Settings;
