//! Which programs may be started. A file or a link may name one, but only the user can allow it.

use crate::model::Error;

/// The agents that the user has typed or agreed to. By default there are none.
#[derive(Clone, Debug, Default)]
pub struct Allowed {
    everything: bool,
    agents: Vec<String>,
}

impl Allowed {
    /// For a user who trusts the file.
    pub fn everything() -> Self {
        Self {
            everything: true,
            agents: Vec::new(),
        }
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
