//! External agents, called programs here: child processes in any language that speak JSON Lines. A
//! marking confines them in an [`Environment`]; otherwise they have the user's rights.

mod allowed;
mod clock;
mod conversation;
pub mod declaration;
mod executable;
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
mod procfs;
mod program;
mod protocol;
mod reply;
mod sources;
mod words;

pub use allowed::Allowed;
pub use clock::TimeLimits;
pub use declaration::{Declaration, params as declared_params};
pub use executable::{command_for, find_executable, search_path};
pub use finished::{end_all, finish_all};
pub use group::{end_strays, while_none_starts};
pub use launch::{Caps, Environment, Launch, Terms};
pub use log::Log;
pub use named_agent::{NamedAgent, has_program, is_program};
#[cfg(target_os = "linux")]
pub use procfs::is_available as can_see_processes;
pub use reply::{Reply, receive_search};
pub use sources::{Sources, files_in, inputs_of};
pub use words::split;
