//! Bundled scenes that each teach one thing. They are played live, so a viewer can change them.

use bevy::prelude::*;
use egui::Ui;

use super::command::{Command, Opening};
use super::games::Games;
use super::playback::Playback;
use super::preparation::Preparation;
use super::widgets;
use crate::Catalog;
use crate::model::Error;
use crate::run::{DEFAULT_MAX_TICKS, Run, Setup};

pub fn plugin(app: &mut App) {
    app.init_resource::<Demos>().add_observer(obey);
}

/// An agent's name and settings.
type Seated = (&'static str, &'static [(&'static str, &'static str)]);

pub struct Demo {
    pub title: &'static str,
    pub lesson: &'static str,
    game: &'static str,
    level: &'static str,
    seed: i64,
    /// One agent, or two side by side.
    sides: &'static [Seated],
    /// The tick at which it gets interesting.
    from_tick: usize,
    max_ticks: usize,
}

const OPENING: Demo = Demo {
    title: "Minimin clears the maze",
    lesson: "Pac-Man is searching ahead. Drag depth or pick another heuristic, and watch \
             his play change.",
    game: "pacman",
    level: "classic",
    seed: 0,
    sides: &[("minimin", &[])],
    from_tick: 0,
    max_ticks: DEFAULT_MAX_TICKS,
};

pub const DEMOS: &[Demo] = &[
    OPENING,
    Demo {
        title: "Rock-safe A* against plain A*",
        lesson: "The shortest path digs under a rock and loses its only way out. Refusing cells \
                 under rocks wins.",
        game: "cave",
        level: "rockfall",
        sides: &[
            ("astar", &[("secure", "true")]),
            ("astar", &[("secure", "false")]),
        ],
        max_ticks: 60,
        ..OPENING
    },
    Demo {
        title: "A monster dodged",
        lesson: "A crab comes close, a danger check fails, and the agent leaves its path until \
                 the way is clear.",
        game: "cave",
        level: "motherlode",
        seed: 7,
        sides: &[("astar", &[])],
        from_tick: 88,
        ..OPENING
    },
    Demo {
        title: "Depth 6 against depth 10",
        lesson: "One heuristic, two depths: at 6 Pac-Man sees the trap too late and is cornered, \
                 and at 10 he wins.",
        sides: &[
            ("minimin", &[("heuristic", "h1"), ("depth", "6")]),
            ("minimin", &[("heuristic", "h1"), ("depth", "10")]),
        ],
        ..OPENING
    },
    Demo {
        title: "h2 dithers beside its last dots",
        lesson: "h2 ignores a dot that is further off than the number left, so with four to go \
                 he roams for 94 ticks.",
        sides: &[("minimin", &[("heuristic", "h2"), ("depth", "18")])],
        from_tick: 410,
        ..OPENING
    },
    Demo {
        title: "Breadth first against A*",
        lesson: "Both find a shortest route. A* opens fewer nodes, as its estimate pulls it \
                 towards the dot.",
        game: "berkeley",
        level: "labyrinth",
        sides: &[
            ("search", &[("algorithm", "bfs")]),
            ("search", &[("algorithm", "astar")]),
        ],
        ..OPENING
    },
    Demo {
        title: "Alpha-beta cuts a tree",
        lesson: "Once alpha meets beta, nothing further down can matter. Press Space to pause, \
                 and . to go node by node.",
        game: "tree",
        level: "lecture",
        sides: &[("alphabeta", &[])],
        ..OPENING
    },
];

impl Demo {
    /// Fails only where a plug-in has replaced one of the demo's agents.
    fn runs(&self, catalog: &Catalog) -> Result<Vec<Run>, Error> {
        let game = catalog.game(self.game)?;
        let level = game.level(self.level, self.seed)?;
        let setup = Setup::new(&game, level, &[], self.seed, self.max_ticks)?;
        let mut runs = Vec::new();
        for (agent, settings) in self.sides {
            let player = game.agent(agent)?.with(settings.iter().copied())?;
            runs.push(Run::new(setup.clone(), vec![player; game.seats]));
        }
        Ok(runs)
    }

    fn opening(&self, runs: Vec<Run>) -> Opening {
        Opening {
            tick: self.from_tick,
            lesson: Some(self.lesson),
            ..Opening::of(runs)
        }
    }
}

/// What the window shows when it is given nothing else.
pub fn opening(catalog: &Catalog) -> Result<Opening, Error> {
    Ok(Opening {
        loops: true,
        ..OPENING.opening(OPENING.runs(catalog)?)
    })
}

#[derive(Resource, Default)]
struct Demos {
    /// The one that was last asked for.
    index: usize,
}

fn obey(
    command: On<Command>,
    mut demos: ResMut<Demos>,
    games: Res<Games>,
    playback: Res<Playback>,
    preparation: Res<Preparation>,
    mut commands: Commands,
) {
    match *command {
        Command::ShowDemo(index) if index < DEMOS.len() => {
            demos.index = index;
            let demo = &DEMOS[index];
            let opening = demo.runs(&games).map(|runs| demo.opening(runs));
            commands.trigger(Command::or_notice(opening.map(Command::Prepare)));
        }
        Command::NextDemo => {
            let is_shown = playback.lesson() == Some(DEMOS[demos.index].lesson);
            let next = if is_shown || preparation.is_under_way() {
                (demos.index + 1) % DEMOS.len()
            } else {
                0
            };
            commands.trigger(Command::ShowDemo(next));
        }
        _ => {}
    }
}

pub fn menu_ui(ui: &mut Ui, commands: &mut Commands) {
    for (index, demo) in DEMOS.iter().enumerate() {
        if widgets::button(ui, demo.title, demo.lesson) {
            commands.trigger(Command::ShowDemo(index));
        }
    }
}
