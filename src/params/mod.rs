//! Parameters of agents and rules. Each is described once, and sliders, `--set`, `list`, saved
//! files, sweeps and tuning all derive from that description. [`parameters!`] declares them as
//! the fields of a struct.

pub mod formula;
mod param;
pub(crate) mod settings;
mod typed;

pub use param::Param;
pub(crate) use param::{Kind, MAX_DEPTH, Value};
pub use settings::Settings;
pub use typed::Domain;

#[doc(inline)]
pub use crate::__parameters as parameters;
