//! `mazemind check`.

use std::io::Write;

use itertools::Itertools;
use serde_json::json;

use super::Done;
use super::options::RunOptions;
use crate::Catalog;
use crate::model::Error;
use crate::search::Progress;

/// Say whether a heuristic is admissible and consistent, or show a state that proves it is not.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mazemind check puzzle --set 'heuristic=manhattan + misplaced'\n  \
                        mazemind check pacman --level pantry --set heuristic=h2"
)]
pub struct Arguments {
    /// A game in which exact costs can be had: cave, pacman, berkeley, maze, graph or puzzle
    game: String,
    /// Print the report as a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: RunOptions,
}

impl Arguments {
    pub fn run(mut self, catalog: &Catalog, out: &mut dyn Write) -> Done {
        let game = catalog.game(&self.game)?;
        let lack = "no exact costs to check against";
        let checker = catalog.ability(&game, lack, |game| game.checker)?;
        let mut with_formulas = game
            .agents
            .iter()
            .filter(|agent| checker.formula(&agent.settings).is_some())
            .map(|agent| &agent.name);
        if self.options.agent.is_none() && self.options.preset.is_none() {
            self.options.agent = with_formulas.clone().next().cloned();
        }
        let run = self.options.start(&game)?;
        let setup = run.setup();
        let agent = run.player_at(0, 0);
        let formula = checker.formula(&agent.settings).ok_or_else(|| {
            Error::new(format!(
                "`{}` has no formula that can be checked; choose from: {}",
                agent.name,
                with_formulas.join(", ")
            ))
        })?;
        let report = checker.check(&setup.start, &agent.settings, &Progress::default())?;
        if self.json {
            let mut fields = json!(report);
            fields["heuristic"] = formula.label().into();
            return Ok(writeln!(out, "{fields}")?);
        }
        let text = formula.text_with_weights().split_whitespace().join(" ");
        Ok(writeln!(out, "h = {text}\n{report}")?)
    }
}
