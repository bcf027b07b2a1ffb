//! `Game` and `State`.

use mazemind::bindings::python;
use mazemind::model::Outcome;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList, PyType};

use crate::convert::{from_json, letters, value_error, with_action};

/// What `pickle` calls to make an object again, and with what.
type Reduced<'py, Arguments> = (Bound<'py, PyAny>, Arguments);

/// A loaded level with its rules and its seed. `mazemind.load` makes one.
#[pyclass(module = "mazemind", frozen)]
pub struct Game(pub python::Game);

#[pymethods]
impl Game {
    #[staticmethod]
    fn _load(
        name: &str,
        level: Option<&str>,
        map: Option<&str>,
        rules: Vec<(String, String)>,
        seed: i64,
        max_ticks: Option<usize>,
    ) -> PyResult<Self> {
        let game = python::Game::load(name, |mut setup| {
            if let Some(level) = level {
                setup = setup.level(level);
            }
            if let Some(map) = map {
                setup = setup.map(map);
            }
            if let Some(max_ticks) = max_ticks {
                setup = setup.max_ticks(max_ticks);
            }
            for (name, value) in &rules {
                setup = setup.rule(name, value);
            }
            setup.seed(seed)
        });
        game.map(Self).map_err(value_error)
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, saved: &str) -> PyResult<Self> {
        python::Game::from_json(saved)
            .map(Self)
            .map_err(value_error)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py, (String,)>> {
        Ok((
            py.get_type::<Self>().getattr("_restore")?,
            (self.0.to_json(),),
        ))
    }

    /// The state before the first tick.
    fn start(&self) -> State {
        State(python::State::start(&self.0))
    }

    fn _fact<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        from_json(py, &self.0.facts()[name])
    }

    /// The name of the game.
    #[getter]
    fn name<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self._fact(py, "name")
    }

    /// The name of the level.
    #[getter]
    fn level<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self._fact(py, "level")
    }

    /// The rows of the level.
    #[getter]
    fn map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self._fact(py, "map")
    }

    /// Every rule setting.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self._fact(py, "rules")
    }

    /// How the map was read, in a line to check against its file. It may be empty.
    #[getter]
    fn reading<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self._fact(py, "reading")
    }

    /// The seed.
    #[getter]
    fn seed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self._fact(py, "seed")
    }

    /// Every action's letter, legal or not.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self._fact(py, "actions")
    }

    /// The names of the built-in agents.
    #[getter]
    fn agents<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self._fact(py, "agents")
    }

    /// One or two.
    #[getter]
    fn players<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self._fact(py, "players")
    }

    fn _observation_shape(&self) -> PyResult<(usize, usize, usize)> {
        self.0
            .observation_shape()
            .map(Into::into)
            .map_err(value_error)
    }

    fn __repr__(&self) -> String {
        let facts = self.0.facts();
        format!(
            "<mazemind.Game {} level={} seed={}>",
            facts["name"], facts["level"], facts["seed"]
        )
    }
}

/// A position of a game. It never changes, and it can be hashed and pickled.
#[pyclass(module = "mazemind", frozen, eq)]
#[derive(PartialEq)]
pub struct State(pub python::State);

#[pymethods]
impl State {
    /// The letters that may be played, in the order that settles ties. After the end there are
    /// none.
    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        letters(py, self.0.actions())
    }

    /// The state after `action`. The same `sample` draws the same random numbers, never the game's.
    #[pyo3(signature = (action, sample = 0))]
    fn child(&self, action: &Bound<'_, PyAny>, sample: i64) -> PyResult<Self> {
        with_action(action, |letter| self.0.child(letter, sample)).map(Self)
    }

    /// In `berkeley`, how many move in a round. Mover 0 is Pac-Man, and the ghosts follow.
    #[getter]
    fn movers(&self) -> PyResult<usize> {
        self.0.movers().map_err(value_error)
    }

    /// In `berkeley`, the letters that one mover may play.
    fn legal_moves<'py>(&self, py: Python<'py>, mover: usize) -> PyResult<Bound<'py, PyList>> {
        letters(py, &self.0.moves(mover).map_err(value_error)?)
    }

    /// In `berkeley`, the state after one mover's action alone.
    fn after_move(&self, mover: usize, action: &Bound<'_, PyAny>) -> PyResult<Self> {
        with_action(action, |letter| self.0.after_move(mover, letter)).map(Self)
    }

    /// `win`, `loss`, `draw` or `timeout` for the first player, or `None` while the game goes on.
    #[getter]
    fn outcome(&self) -> Option<&'static str> {
        self.0.position().outcome().map(Outcome::name)
    }

    /// The first player's score.
    #[getter]
    fn score(&self) -> i64 {
        self.0.position().score()
    }

    /// What is left to do: dots, gems short of the quota, misplaced tiles.
    #[getter]
    fn remaining(&self) -> u32 {
        self.0.position().remaining()
    }

    /// Who is to move: 0 for the first player, 1 for the second.
    #[getter]
    fn player(&self) -> usize {
        self.0.position().player()
    }

    /// The number of actions played.
    #[getter]
    fn tick(&self) -> usize {
        self.0.position().tick()
    }

    /// The game that this is a state of.
    #[getter]
    fn game(&self) -> Game {
        Game(self.0.game().clone())
    }

    /// The game's own fields, as a new dict. Each game's page lists them.
    #[getter]
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        from_json(py, &self.0.fields())
    }

    fn __hash__(&self) -> u64 {
        self.0.hash()
    }

    fn __repr__(&self) -> String {
        let position = self.0.position();
        let outcome = self.outcome().unwrap_or("playing");
        format!(
            "<mazemind.State tick={} score={} remaining={} {outcome}>",
            position.tick(),
            position.score(),
            position.remaining()
        )
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.0.svg().map_err(value_error)
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py, (Game, String)>> {
        Ok((
            py.get_type::<Self>().getattr("_restore")?,
            (self.game(), self.0.to_json()),
        ))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, game: &Game, saved: &str) -> PyResult<Self> {
        python::State::from_json(&game.0, saved)
            .map(Self)
            .map_err(value_error)
    }

    fn _after_rolls(&self, action: &str, rolls: Vec<u32>) -> PyResult<Self> {
        self.0
            .after_rolls(action, rolls)
            .map(Self)
            .map_err(value_error)
    }

    fn _after_change(&self, tool: &str, cell: [i32; 2], to: [i32; 2]) -> PyResult<Self> {
        let state = self.0.after_poke(tool, cell, to);
        state.map(Self).map_err(value_error)
    }

    fn _is_watched(&self) -> bool {
        self.0.is_watched()
    }

    fn _as_root(&self) -> Self {
        Self(self.0.as_root())
    }

    fn _take_tried(&self) -> String {
        self.0.take_tried()
    }

    fn _without_tick_limit(&self) -> PyResult<Self> {
        self.0.without_tick_limit().map(Self).map_err(value_error)
    }

    fn _observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        Ok(PyByteArray::new(
            py,
            &self.0.observation().map_err(value_error)?,
        ))
    }

    fn _pixels(&self) -> PyResult<(u32, u32, Vec<u8>)> {
        self.0.pixels().map_err(value_error)
    }
}
