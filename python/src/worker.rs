//! Long work runs on a thread of its own, without the GIL.
//!
//! The thread that asked for it meanwhile answers Ctrl-C and calls the Python agents. So they run
//! where a debugger and `KeyboardInterrupt` work, and their exceptions keep their tracebacks.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use mazemind::bindings::python::{self, CallbackAgent};
use mazemind::model::Error;
use mazemind::search::Progress;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::convert::value_error;
use crate::state::State;

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(30);

/// A Python agent: its name, its parameters as JSON, and the function that gives its `act` message.
pub type Agent = (String, String, Py<PyAny>);

/// An agent's turn, from the work to the thread that calls Python.
struct Call {
    agent: usize,
    state: python::State,
    parameters: String,
    is_watched: bool,
    answer: Sender<String>,
}

pub fn work_aside<T: Send>(
    py: Python<'_>,
    agents: &[Agent],
    work: impl FnOnce(&[CallbackAgent], &Progress) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    let callbacks = callbacks(agents, &sender).map_err(value_error)?;
    let progress = &Progress::default();
    py.detach(move || {
        thread::scope(|scope| {
            let worker = thread::Builder::new()
                .stack_size(python::STACK)
                .spawn_scoped(scope, move || {
                    let result = work(&callbacks, progress);
                    // The result may hold a callback, and so keep the channel open.
                    let _ = sender.send(None);
                    result
                })?;
            let served = serve(agents, receiver, || worker.is_finished());
            if served.is_err() {
                progress.cancel();
            }
            let result = worker.join();
            served?;
            let result = result.map_err(|_| {
                PyRuntimeError::new_err("Mazemind met a bug of its own; see the message above")
            })?;
            result.map_err(value_error)
        })
    })
}

fn callbacks(agents: &[Agent], sender: &Sender<Option<Call>>) -> Result<Vec<CallbackAgent>, Error> {
    let mut callbacks = Vec::new();
    for (agent, (name, parameters, _)) in agents.iter().enumerate() {
        let sender = sender.clone();
        let callback = move |state, parameters, is_watched| {
            let (answer, answered) = mpsc::channel();
            sender
                .send(Some(Call {
                    agent,
                    state,
                    parameters,
                    is_watched,
                    answer,
                }))
                .ok()?;
            answered.recv().ok()
        };
        callbacks.push(CallbackAgent::new(name, parameters, Arc::new(callback))?);
    }
    Ok(callbacks)
}

/// Answers calls until the work is over or Python raises. Dropping `calls` then fails any others.
fn serve(
    agents: &[Agent],
    calls: mpsc::Receiver<Option<Call>>,
    has_finished: impl Fn() -> bool,
) -> PyResult<()> {
    loop {
        match calls.recv_timeout(BETWEEN_SIGNAL_CHECKS) {
            Ok(Some(call)) => {
                let (.., function) = &agents[call.agent];
                let arguments = (State(call.state), call.parameters, call.is_watched);
                let said = Python::attach(|py| function.call1(py, arguments)?.extract(py))?;
                let _ = call.answer.send(said);
            }
            Err(RecvTimeoutError::Timeout) if !has_finished() => {
                Python::attach(|py| py.check_signals())?
            }
            _ => return Ok(()),
        }
    }
}
