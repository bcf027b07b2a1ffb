//! Runs, lessons, sweeps and the command line.

use std::ffi::OsString;
use std::path::PathBuf;

use mazemind::bindings::python::{self, Export, Seat};
use mazemind::run::Run;
use pyo3::prelude::*;

use crate::convert::{from_json, value_error};
use crate::state::{Game, State};
use crate::worker::{Agent, work_aside};

/// A run, which `mazemind.Run` wraps, and the file that it was opened from, if any.
#[pyclass(module = "mazemind._core", frozen)]
pub struct Recording(Run, Vec<PathBuf>);

#[pymethods]
impl Recording {
    #[staticmethod]
    fn open(path: PathBuf, replay: Option<usize>) -> PyResult<(Self, Vec<String>)> {
        let (run, warnings) = python::open_run(&path, replay).map_err(value_error)?;
        Ok((Self(run, vec![std::path::absolute(path)?]), warnings))
    }

    fn save(&self, path: PathBuf, force: bool) -> PyResult<()> {
        python::save(&self.0, &self.1, &path, force).map_err(value_error)
    }

    fn summary<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, String)> {
        let (figures, sentence) = python::summary(&self.0);
        Ok((from_json(py, &figures)?, sentence))
    }

    fn state_at(&self, tick: usize) -> PyResult<State> {
        python::State::of_run(&self.0, tick)
            .map(State)
            .map_err(value_error)
    }

    fn search_at<'py>(&self, py: Python<'py>, tick: usize) -> PyResult<Bound<'py, PyAny>> {
        let search = work_aside(py, &[], |_, interrupt| {
            Ok(python::search_at(&self.0, tick, interrupt))
        })?;
        from_json(py, &search)
    }

    fn export(
        &self,
        py: Python<'_>,
        path: PathBuf,
        beside: Vec<PyRef<'_, Self>>,
        options: String,
        force: bool,
    ) -> PyResult<()> {
        let all = || {
            [self]
                .into_iter()
                .chain(beside.iter().map(|other| &**other))
        };
        let runs = Vec::from_iter(all().map(|recording| recording.0.clone()));
        let opened = Vec::from_iter(all().flat_map(|recording| recording.1.clone()));
        let asked = Export {
            path,
            options,
            force,
        };
        work_aside(py, &[], |_, progress| {
            python::export(&runs, &opened, &asked, progress)
        })
    }
}

#[pyfunction]
pub fn list_parts(
    py: Python<'_>,
    path: PathBuf,
    rules: Vec<(String, String)>,
) -> PyResult<Bound<'_, PyAny>> {
    from_json(py, &python::list_parts(&path, &rules).map_err(value_error)?)
}

#[pyfunction]
pub fn export_lesson(
    py: Python<'_>,
    lesson: &str,
    path: PathBuf,
    options: String,
    force: bool,
) -> PyResult<Vec<PathBuf>> {
    let asked = Export {
        path,
        options,
        force,
    };
    work_aside(py, &[], |_, progress| {
        python::export_lesson(lesson, &asked, progress)
    })
}

#[pyfunction]
pub fn play(
    py: Python<'_>,
    game: &Game,
    max_ticks: Option<usize>,
    seats: [Seat; 2],
    agents: Vec<Agent>,
) -> PyResult<(Recording, Vec<String>)> {
    let (run, warnings) = work_aside(py, &agents, |callbacks, progress| {
        python::play(&game.0, max_ticks, seats, callbacks, progress)
    })?;
    Ok((Recording(run, Vec::new()), warnings))
}

/// A sweep's rows, summary, tables and warnings.
type Swept<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>, String, Vec<String>);

#[pyfunction]
pub fn sweep<'py>(
    py: Python<'py>,
    study: &str,
    agents: Vec<Agent>,
    jobs: Option<usize>,
    report: Option<PathBuf>,
    force: bool,
) -> PyResult<Swept<'py>> {
    let result = work_aside(py, &agents, |callbacks, progress| {
        python::sweep(study, callbacks, jobs, report.as_deref(), force, progress)
    })?;
    Ok((
        from_json(py, &result.rows.into())?,
        from_json(py, &result.summary)?,
        result.tables,
        result.warnings,
    ))
}

#[pyfunction]
pub fn command_line(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| python::command_line(words))
}
