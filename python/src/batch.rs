//! The copies of a game behind the Gymnasium environments. Arrays cross as bytes, so that the
//! package needs NumPy only for those.

use mazemind::bindings::python;
use mazemind::model::Outcome;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::value_error;
use crate::state::Game;

#[pyclass(module = "mazemind._core")]
pub struct Batch(python::Batch);

#[pymethods]
impl Batch {
    #[new]
    fn new(game: &Game, copies: usize, win: f64, loss: f64) -> PyResult<Self> {
        python::Batch::new(&game.0, copies, python::Bonuses { win, loss })
            .map(Self)
            .map_err(value_error)
    }

    fn shape(&self) -> (usize, usize, usize) {
        self.0.shape().into()
    }

    fn action_count(&self) -> usize {
        self.0.action_count()
    }

    fn seeds_from(&self, seed: i64) -> Vec<i64> {
        self.0.seeds_from(seed)
    }

    fn reset(&mut self, copy: usize, seed: i64) {
        self.0.reset(copy, seed);
    }

    /// Gives each copy's reward as a 64-bit float, and then as bytes whether it has terminated and
    /// whether it was truncated.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: &[u8],
    ) -> PyResult<[Bound<'py, PyByteArray>; 3]> {
        let (mut rewards, mut terminated, mut truncated) = (Vec::new(), Vec::new(), Vec::new());
        for transition in self.0.step(actions).map_err(value_error)? {
            let is_timeout = transition.outcome == Some(Outcome::Timeout);
            rewards.extend(transition.reward.to_ne_bytes());
            terminated.push(u8::from(transition.outcome.is_some() && !is_timeout));
            truncated.push(u8::from(is_timeout));
        }
        Ok([rewards, terminated, truncated].map(|bytes| PyByteArray::new(py, &bytes)))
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
