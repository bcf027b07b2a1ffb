//! The copies of a game behind the Gymnasium environments. Arrays cross as bytes, so that the
//! package needs NumPy only for those.

use mazemind::host;
use mazemind::model::Outcome;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::value_error;
use crate::state::Game;

#[pyclass(module = "mazemind._core")]
pub struct Batch(host::Batch);

#[pymethods]
impl Batch {
    #[new]
    fn new(game: &Game, seeds: Vec<i64>) -> PyResult<Self> {
        host::Batch::new(&game.0, &seeds)
            .map(Self)
            .map_err(value_error)
    }

    /// Gives each copy's gain in score as a 64-bit integer, and its outcome as a byte: 0 while it
    /// goes on, then 1 to 4 for a win, a loss, a draw and a timeout.
    fn step(&mut self, actions: &[u8]) -> PyResult<(Vec<u8>, Vec<u8>)> {
        let mut gains = Vec::new();
        let mut outcomes = Vec::new();
        for transition in self.0.step(actions).map_err(value_error)? {
            gains.extend(transition.gain.to_ne_bytes());
            outcomes.push(match transition.outcome {
                None => 0,
                Some(Outcome::Win) => 1,
                Some(Outcome::Loss) => 2,
                Some(Outcome::Draw) => 3,
                Some(_) => 4,
            });
        }
        Ok((gains, outcomes))
    }

    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(py, self.0.observations_size(), |bytes| {
            self.0.observe(bytes);
            Ok(())
        })
    }

    fn action_masks<'py>(&self, py: Python<'py>) -> Bound<'py, PyByteArray> {
        PyByteArray::new(py, &self.0.action_masks())
    }

    fn pixels(&self) -> PyResult<Vec<(u32, u32, Vec<u8>)>> {
        self.0.pixels().map_err(value_error)
    }
}
