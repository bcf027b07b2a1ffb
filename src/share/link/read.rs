//! From a link to the runs that it names.

use std::path::Path;

use super::fields::{Fields, LESSON_FIELDS, MOST_MAP_BYTES, MOST_RUN_BYTES, cannot_open, unpack};
use super::view::View;
use crate::Catalog;
use crate::model::text::{excerpt, find_named};
use crate::model::{Error, Level};
use crate::run::programs::is_program;
use crate::run::{Comparison, GameKind, LevelSpec, MOST_TICKS, Run, RunSpec, Seat};

/// What a link opens.
#[derive(Clone)]
pub struct Destination {
    /// One run, or up to four side by side. They may have yet to be played up to the tick.
    pub runs: Vec<Run>,
    /// Where to pause. Without one, play begins.
    pub tick: Option<usize>,
    /// The step of that tick's search to show.
    pub step: Option<u32>,
    pub view: View,
}

impl Destination {
    pub fn new(runs: Vec<Run>, tick: Option<usize>) -> Self {
        Self {
            runs,
            tick,
            step: None,
            view: View::default(),
        }
    }
}

/// Takes a whole address, or its fragment.
pub fn read(link: &str, catalog: &Catalog) -> Result<Destination, Error> {
    let destination = Fields::parse(link).and_then(|fields| open(&fields, catalog));
    destination.map_err(cannot_open)
}

fn open(fields: &Fields, catalog: &Catalog) -> Result<Destination, Error> {
    if let Some(name) = fields.names().find(|name| LESSON_FIELDS.contains(name)) {
        return Err(Error::new(format!(
            "`{name}` belongs in a link to a lesson; leave it out"
        )));
    }
    let step = match fields.number("step")? {
        Some(..0) => return Err(Error::new("`step` counts from 0")),
        // Any step past the last is the finished search.
        step => step.map(|step| u32::try_from(step).unwrap_or(u32::MAX)),
    };
    let tick = ticks(fields, "tick")?.or(step.map(|_| 0));
    let runs = if fields.get("run").is_some() {
        packed_runs(fields, catalog)?
    } else {
        vec![run_of_options(fields, catalog)?]
    };
    let view = View::read(fields)?;
    Ok(Destination {
        runs,
        tick,
        step,
        view,
    })
}

fn ticks(fields: &Fields, name: &'static str) -> Result<Option<usize>, Error> {
    let Some(number) = fields.number(name)? else {
        return Ok(None);
    };
    match usize::try_from(number) {
        Ok(ticks) if ticks <= MOST_TICKS => Ok(Some(ticks)),
        _ => Err(Error::new(format!(
            "`{name}` must be from 0 to {MOST_TICKS}, not {number}"
        ))),
    }
}

fn packed_runs(fields: &Fields, catalog: &Catalog) -> Result<Vec<Run>, Error> {
    // The tick is written after the runs, so without it some of them may be missing.
    if fields.get("v") == Some("2") && fields.get("tick").is_none() {
        let message = "it has no `tick`, so it may be cut short; copy the whole link again";
        return Err(Error::new(message));
    }
    let mut names = fields.names().filter(|name| !View::FIELDS.contains(name));
    if let Some(name) = names.find(|name| !["v", "run", "tick", "step"].contains(name)) {
        return Err(Error::new(format!(
            "a packed run has its own settings; leave `{name}` out"
        )));
    }
    Comparison::check_count(fields.all("run").count())?;
    let mut runs = Vec::new();
    for packed in fields.all("run") {
        let text = unpack(packed, MOST_RUN_BYTES)?;
        runs.push(Run::from_ron(&text, catalog.games())?);
    }
    Comparison::check(&runs)?;
    Ok(runs)
}

fn run_of_options(fields: &Fields, catalog: &Catalog) -> Result<Run, Error> {
    let Some(name) = fields.get("game") else {
        // Only a link that Mazemind wrote is likely to have a version.
        return Err(Error::new(match fields.get("v") {
            Some(_) => "it names no game, so it may be cut short; copy the whole link again",
            None => "it names no game; begin it with `#game=pacman`, say",
        }));
    };
    let game = catalog.game(name)?;
    let seed = fields.number("seed")?.unwrap_or(0);
    let mut level = level(fields, &game, seed)?;
    let mut rules = fields.pairs("rule")?;
    // A packed map keeps the meaning that it had when links were first written. A map that is now
    // read otherwise is shared as a packed run.
    if let Some(level) = level.as_mut().filter(|_| fields.get("map").is_some()) {
        let mut given = level.rules.clone();
        given.extend(rules.clone());
        if let Some(migrated) = (game.migrate)(&level.map, &given) {
            level.map = migrated.map;
            rules.extend(migrated.rules);
        }
    }
    let spec = RunSpec {
        seed,
        max_ticks: ticks(fields, "max-ticks")?,
        level: level.map(LevelSpec::Loaded),
        rules,
        seats: [
            seat(fields, "agent", "set")?,
            seat(fields, "opponent", "set-opponent")?,
        ],
    };
    spec.start(&spec.setup(&game)?, |name, settings| {
        if is_program(name) {
            let name = excerpt(name);
            let message = format!("it would start `{name}`, and no link starts an external agent");
            return Err(Error::new(message));
        }
        game.agent(name)?.with(settings.iter().cloned())
    })
}

fn level(fields: &Fields, game: &GameKind, seed: i64) -> Result<Option<Level>, Error> {
    let level = match (fields.get("level"), fields.get("map")) {
        (None, None) => return Ok(None),
        (Some(_), Some(_)) => Err(Error::new("it gives both `level` and `map`; keep one")),
        (None, Some(packed)) => Level::parse(&unpack(packed, MOST_MAP_BYTES)?, Path::new("map")),
        (Some(name), None) => {
            // Unlike on the command line, a name is never a path.
            let mut levels = game.levels.clone();
            levels.extend(game.generated(seed));
            find_named("level", name, &levels, |level| &level.name).cloned()
        }
    };
    level.map(Some)
}

fn seat(fields: &Fields, agent: &'static str, set: &'static str) -> Result<Seat, Error> {
    Ok((fields.get(agent).map(str::to_owned), fields.pairs(set)?))
}
