//! Agents that are programs, in any language, spoken to in JSON Lines. This is no sandbox.

mod allowed;
mod clock;
mod conversation;
mod idle;
mod named_agent;
mod process;
mod program;
mod protocol;

pub use allowed::Allowed;
pub use named_agent::{NamedAgent, has_program, is_program};
pub use process::end_all;
