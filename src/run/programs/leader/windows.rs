//! A program in a job object. All that it starts is in the job too, and Windows ends the job when
//! our handle to it closes, which it does however we end.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};

pub struct Leader(Box<dyn ChildWrapper>);

impl Leader {
    pub fn start(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        command.wrap(JobObject).wrap(KillOnDrop).spawn().map(Self)
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        let job = &mut self.0;
        Some((
            job.stdin().take()?,
            job.stdout().take()?,
            job.stderr().take()?,
        ))
    }

    /// How the program itself ended, if it has. The two wrappers would answer for the whole job.
    pub fn status(&mut self) -> Option<ExitStatus> {
        let program = self.0.inner_mut().inner_mut();
        program.try_wait().ok().flatten()
    }

    /// No descendant can leave the job.
    pub fn also_end(&mut self, _: u32) {}

    /// Kills the job, and gives the ids of the processes that it waited for. Errors only say that
    /// they have ended already.
    pub fn kill(&mut self) -> Vec<u32> {
        let _ = self.0.kill();
        vec![self.id()]
    }
}
