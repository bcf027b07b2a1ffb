//! Bundled scenes that each teach one thing. They are played live, so a viewer can change them.

use itertools::Itertools;

use super::session::Session;
use crate::Catalog;
use crate::model::Error;
use crate::run::{DEFAULT_MAX_TICKS, Run, Setup};
use crate::search::Progress;

/// An agent's name and settings.
type Cast = (&'static str, &'static [(&'static str, &'static str)]);

pub struct Demo {
    pub title: &'static str,
    pub lesson: &'static str,
    game: &'static str,
    level: &'static str,
    seed: i64,
    /// One agent, or two side by side.
    lanes: &'static [Cast],
    /// The tick at which it gets interesting.
    from_tick: usize,
    max_ticks: usize,
}

const OPENING: Demo = Demo {
    title: "Minimin clears the maze",
    lesson: "Pac-Man is searching ahead. Drag depth or pick another heuristic on the left, and watch his play change.",
    game: "pacman",
    level: "classic",
    seed: 0,
    lanes: &[("minimin", &[])],
    from_tick: 0,
    max_ticks: DEFAULT_MAX_TICKS,
};

pub const DEMOS: &[Demo] = &[
    OPENING,
    Demo {
        title: "Rock-safe A* against plain A*",
        lesson: "The shortest path digs under a rock and loses its only way out. Refusing cells under rocks wins.",
        game: "cave",
        level: "rockfall",
        lanes: &[
            ("astar", &[("secure", "true")]),
            ("astar", &[("secure", "false")]),
        ],
        max_ticks: 60,
        ..OPENING
    },
    Demo {
        title: "A monster dodged",
        lesson: "A crab comes close, a danger check fails, and the agent leaves its path until the way is clear.",
        game: "cave",
        level: "motherlode",
        seed: 7,
        lanes: &[("astar", &[])],
        from_tick: 88,
        ..OPENING
    },
    Demo {
        title: "Depth 6 against depth 10",
        lesson: "One heuristic, two depths: at 6 Pac-Man sees the trap too late and is cornered, and at 10 he wins.",
        lanes: &[
            ("minimin", &[("heuristic", "h1"), ("depth", "6")]),
            ("minimin", &[("heuristic", "h1"), ("depth", "10")]),
        ],
        ..OPENING
    },
    Demo {
        title: "h2 dithers beside its last dots",
        lesson: "h2 ignores a dot that is further off than the number left, so with four to go he roams for 94 ticks.",
        lanes: &[("minimin", &[("heuristic", "h2"), ("depth", "18")])],
        from_tick: 410,
        ..OPENING
    },
    Demo {
        title: "Breadth first against A*",
        lesson: "Both find a shortest route. A* opens fewer nodes, as its estimate pulls it towards the dot.",
        game: "berkeley",
        level: "labyrinth",
        lanes: &[
            ("search", &[("algorithm", "bfs")]),
            ("search", &[("algorithm", "astar")]),
        ],
        ..OPENING
    },
    Demo {
        title: "Alpha-beta cuts a tree",
        lesson: "Once alpha meets beta, nothing further down can matter. Press Space to pause, and . to go node by node.",
        game: "tree",
        level: "lecture",
        lanes: &[("alphabeta", &[])],
        ..OPENING
    },
];

impl Demo {
    fn runs(&self, catalog: &Catalog) -> Result<Vec<Run>, Error> {
        let game = catalog.game(self.game)?;
        let setup = Setup::new(
            &game,
            game.level(self.level, self.seed)?,
            &[],
            self.seed,
            self.max_ticks,
        )?;
        let lane = |(agent, settings): &Cast| {
            let mut run = Run::new(
                setup.clone(),
                vec![game.agent(agent)?.with(settings.iter().copied())?; game.seats],
            );
            while run.len() < self.from_tick && run.advance(&Progress::default()).is_some() {}
            Ok(run)
        };
        self.lanes.iter().map(lane).try_collect()
    }

    /// Fails only where a plug-in has replaced one of the demo's agents.
    pub fn show(&self, catalog: &Catalog, session: &mut Session) -> Result<(), Error> {
        session.open(self.runs(catalog)?);
        if self.from_tick > 0 {
            session.seek(self.from_tick);
        }
        session.lesson = Some(self.lesson);
        Ok(())
    }
}

/// What the window shows when it is given nothing else.
pub fn opening(catalog: &Catalog) -> Session {
    let mut session = Session::new(
        OPENING
            .runs(catalog)
            .expect("the opening demo uses only defaults"),
    );
    (session.lesson, session.loops) = (Some(OPENING.lesson), true);
    session
}
