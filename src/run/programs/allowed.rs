//! Which programs may be started.

use crate::model::Error;

/// The programs that the user has typed or agreed to; by default none. A file or a link may name a
/// program, but only the user can allow it to start.
#[derive(Clone, Debug, Default)]
pub struct Allowed {
    everything: bool,
    agents: Vec<String>,
}

impl Allowed {
    /// `everything` is for a user who trusts the file.
    pub fn new<'a>(everything: bool, typed: impl IntoIterator<Item = &'a String>) -> Self {
        let agents = typed.into_iter().cloned().collect();
        Self { everything, agents }
    }

    pub fn allow(&mut self, agent: &str) {
        self.agents.push(agent.to_owned());
    }

    pub fn allows(&self, program: &str) -> bool {
        self.everything || self.agents.iter().any(|agent| agent == program)
    }

    /// Refuses the first of a study's `programs` that is not allowed.
    pub fn check<'a>(&self, mut programs: impl Iterator<Item = &'a String>) -> Result<(), Error> {
        match programs.find(|program| !self.allows(program)) {
            None => Ok(()),
            Some(program) => Err(Error::new(format!(
                "this file would start `{}`; add `--allow-exec` if you trust it",
                program.escape_debug()
            ))),
        }
    }
}
