//! Agents that are programs, in any language, spoken to in JSON Lines. This is no sandbox.

mod allowed;
mod clock;
mod conversation;
mod declaration;
mod family;
mod finished;
mod group;
mod idle;
mod input;
mod launch;
mod leader;
mod log;
mod named_agent;
mod process;
mod program;
mod protocol;
mod reply;
mod sources;
mod words;

pub use allowed::Allowed;
pub use declaration::{Declaration, params as declared_params};
pub use finished::{end_all, finish_all};
pub use group::end_strays;
pub use launch::{Launch, Terms};
pub use log::Log;
pub use named_agent::{NamedAgent, has_program, is_program};
pub use reply::Reply;
pub use sources::{Sources, inputs_of};
pub use words::split;
