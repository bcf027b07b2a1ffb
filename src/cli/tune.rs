//! `mazemind tune`.

use std::io::Write;
use std::path::PathBuf;

use itertools::Itertools;

use super::options::{Force, Jobs, RunOptions, sets};
use super::{Done, tell};
use crate::Catalog;
use crate::lab::Tuning;
use crate::run::{LevelSpec, Preset};

/// Search an agent's numeric parameters and formula weights for the game's objective.
#[derive(clap::Args)]
#[command(after_help = "Example:
  mazemind tune pacman --set heuristic=h4 --set depth=8 --rule start=random --save tuned.ron
  mazemind watch pacman --preset tuned.ron")]
#[command(mut_arg("level", |level| {
    let help = "A level to tune on; repeat it for several [default: the game's first level]";
    level.action(clap::ArgAction::Append).help(help)
}))]
pub struct Arguments {
    /// The game; `mazemind list` names them
    game: String,
    /// A parameter to search [default: the main numeric ones that `--set` does not fix]
    #[arg(long, value_name = "NAME")]
    param: Vec<String>,
    /// The most games that the search may play
    #[arg(long, value_name = "N", default_value_t = Tuning::DEFAULT_GAMES)]
    #[arg(value_parser = clap::value_parser!(u64).range(Tuning::GAMES))]
    games: u64,
    /// On how many seeds at most, whose games the search never met, the result is judged
    #[arg(long, value_name = "N", default_value_t = Tuning::DEFAULT_JUDGING_SEEDS)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    judge: u64,
    /// Keep the better of the settings before and after as a preset
    #[arg(long, value_name = "FILE.ron")]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    options: RunOptions,
}

impl Arguments {
    pub fn run(&self, catalog: &Catalog, out: &mut dyn Write) -> Done {
        let game = catalog.game(&self.game)?;
        let options = RunOptions {
            rule: game.with_openings(self.options.rule.clone()),
            ..self.options.clone()
        };
        let run = options.start(&game)?;
        let gate = self.force.gate(options.inputs(&run));
        let save = gate.optional_file(self.save.as_deref(), Preset::FILE)?;
        let players = run.players_at(0);
        for player in &players {
            player.unattended()?;
        }
        let free = Tuning::tunable(&players[0])
            .map(|param| param.name.clone())
            .filter(|name| !sets(&self.options.set, name));
        let mut setups = vec![run.setup().as_ref().clone()];
        let mut spec = options.spec();
        for level in options.level.iter().unique().skip(1) {
            spec.level = Some(LevelSpec::NameOrPath(level.clone()));
            setups.push(spec.setup(&game)?);
        }
        let tuning = Tuning {
            setups,
            names: if self.param.is_empty() {
                free.collect()
            } else {
                self.param.clone()
            },
            player: players[0].clone(),
            opponent: players.get(1).cloned(),
            games: self.games,
            judging_seeds: self.judge,
            jobs: self.jobs.count(),
        };
        let tuned =
            super::with_progress(tuning.all_games(), "games", |progress| tuning.run(progress))?;
        // The figures are printed even if the file cannot be written, so that the search is not
        // lost.
        let printed = super::print_tables(&[tuned.table], out);
        if let Some(output) = &save {
            Preset::of(&game, &tuned.player).write(output)?;
            tell("preset", output.path().display());
        }
        Ok(printed?)
    }
}
