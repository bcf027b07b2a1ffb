//! `mazemind list`.

use std::io::Write;
use std::path::Path;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::Done;
use super::options::{Pair, pair};
use super::subject::games_named;
use crate::Catalog;
use crate::lab::Study;
use crate::model::Part;
use crate::params::formula::Language;
use crate::params::{Kind, Param, Settings};
use crate::run::{GameKind, Listing};

/// A tree has an action for each of 100 branches, which would fill the screen.
const MOST_ACTIONS_LISTED: usize = 12;

/// List games, or one game's levels, agents, parameters and formula features, or a file's caves
/// and replays.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mazemind list\n  mazemind list pacman --json\n  mazemind list caves.bd"
)]
pub struct Arguments {
    /// The game to describe in full, or a file of caves
    #[arg(value_name = "GAME|FILE")]
    game: Option<String>,
    /// List a file's caves under this rule setting, such as difficulty=3
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair, requires = "game")]
    rule: Vec<Pair>,
    /// Print everything as a JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(&self, catalog: &Catalog, out: &mut dyn Write) -> Done {
        if let Some(name) = &self.game
            && catalog.game(name).is_err()
            && (Path::new(name).is_file() || Path::new(name).extension().is_some())
        {
            return self.list_file(Path::new(name), catalog, out);
        }
        if !self.rule.is_empty() {
            return Err("`--rule` is for listing a file; leave it out".into());
        }
        let games = games_named(self.game.as_deref(), catalog)?;
        if self.json {
            let games: Vec<Json> = games.iter().map(|game| game_json(game)).collect();
            writeln!(out, "{:#}", json!({ "games": games }))?;
        } else if self.game.is_some() {
            describe(&games[0], out)?;
        } else {
            for game in &games {
                let levels = game.level_list().iter().map(|(name, _)| name).join(", ");
                let agents = game.agents.iter().map(|agent| &agent.name).join(", ");
                writeln!(out, "{}: {}", game.name, game.look.about)?;
                writeln!(out, "  levels: {levels}\n  agents: {agents}\n")?;
            }
            let studies = Study::bundled().iter().map(|(name, _)| name).join(", ");
            writeln!(out, "Studies for `mazemind sweep`: {studies}")?;
            writeln!(
                out,
                "`mazemind list GAME` gives a game's parameters and formula features."
            )?;
        }
        Ok(())
    }

    fn list_file(&self, path: &Path, catalog: &Catalog, out: &mut dyn Write) -> Done {
        let listing = Listing::read(path, &self.rule, catalog.games())?;
        if self.json {
            let json = json!({ "game": listing.game, "parts": listing.parts_json() });
            return Ok(writeln!(out, "{json:#}")?);
        }
        let Listing { game, parts } = listing;
        writeln!(out, "{}, for `{game}`", path.display())?;
        let width = parts.iter().map(|part| part.name.chars().count()).max();
        for Part {
            name,
            about,
            rules,
            refusal,
            replays,
        } in &parts
        {
            let rules = rules
                .iter()
                .map(|(name, value)| format!("--rule {name}={value}"));
            let refusal = refusal
                .as_ref()
                .map(|error| format!("cannot be played: {error}"));
            let (about, width) = (refusal.as_ref().unwrap_or(about), width.unwrap_or(0));
            writeln!(out, "  {:<16} {name:<width$}  {about}", { rules }.join(" "))?;
            for (number, about) in replays {
                writeln!(out, "    --replay {number:<5} {about}")?;
            }
        }
        Ok(())
    }
}

/// The language of the game's first formula. An agent from outside the crate may have its own.
fn language(game: &GameKind) -> Option<&'static Language> {
    game.agents
        .iter()
        .flat_map(|agent| agent.settings.entries())
        .find_map(|(param, _)| match param.kind {
            Kind::Formula(language) => Some(language),
            _ => None,
        })
}

fn describe(game: &GameKind, out: &mut dyn Write) -> Done {
    writeln!(out, "{}: {}", game.name, game.look.about)?;
    let actions = game
        .actions
        .iter()
        .map(|(letter, name)| format!("{letter} {name}"));
    let mut actions = actions.collect_vec();
    if actions.len() > MOST_ACTIONS_LISTED {
        let middle = MOST_ACTIONS_LISTED - 2..actions.len() - 1;
        let gap = format!("({} more, which `--json` lists)", middle.len());
        actions.splice(middle, [gap]);
    }
    writeln!(out, "\nActions: {}", actions.join(", "))?;
    writeln!(out, "\nLevels (--level):")?;
    for (name, description) in game.level_list() {
        writeln!(out, "  {name:<20} {description}")?;
    }
    if !game.default_rules.entries().is_empty() {
        writeln!(out, "\nRule settings (--rule):")?;
        describe_params(&game.default_rules, out)?;
    }
    for agent in &game.agents {
        writeln!(out, "\nAgent {}: {}", agent.name, agent.about)?;
        describe_params(&agent.settings, out)?;
        for (param, _) in agent.settings.entries() {
            if let Some(own) = own_language(game, param) {
                let scope = format!(" for `{}`", param.name);
                if language(game).is_none_or(|first| first.features != own.features) {
                    describe_features(own, &scope, out)?;
                }
                describe_presets(own, &scope, out)?;
            }
        }
    }
    if let Some(language) = language(game) {
        describe_features(language, "", out)?;
        describe_presets(language, "", out)?;
    }
    Ok(())
}

/// The language of `param`, if it is a formula in another than the game's first.
fn own_language(game: &GameKind, param: &Param) -> Option<&'static Language> {
    match param.kind {
        Kind::Formula(own) if Some(own) != language(game) => Some(own),
        _ => None,
    }
}

/// `scope` ends the heading.
fn describe_features(language: &Language, scope: &str, out: &mut dyn Write) -> Done {
    writeln!(out, "\nFormula features{scope}:")?;
    for feature in language.features {
        writeln!(out, "  {:<20} {}", feature.signature(), feature.help)?;
    }
    Ok(())
}

fn describe_presets(language: &Language, scope: &str, out: &mut dyn Write) -> Done {
    if !language.presets.is_empty() {
        writeln!(out, "\nNamed formulas{scope}:")?;
    }
    for preset in language.presets {
        let text = preset.text.split_whitespace().join(" ");
        writeln!(out, "  {:<20} {}", preset.name, preset.help)?;
        writeln!(out, "  {:<20} {text}", "")?;
    }
    Ok(())
}

fn describe_params(settings: &Settings, out: &mut dyn Write) -> Done {
    for (param, value) in settings.entries() {
        let (name, help, accepts) = (&param.name, &param.help, param.accepts());
        writeln!(out, "  {name:<20} {help} [{accepts}; default {value}]")?;
    }
    Ok(())
}

fn game_json(game: &GameKind) -> Json {
    let params = |settings: &Settings| -> Json {
        let entries = settings.entries().iter();
        entries.map(|(param, _)| param_json(game, param)).collect()
    };
    let actions = game
        .actions
        .iter()
        .map(|(letter, name)| json!({ "letter": letter, "name": name }));
    let levels = game.level_list().into_iter();
    let levels = levels.map(|(name, about)| json!({ "name": name, "description": about }));
    let agents = game.agents.iter().map(|agent| {
        let parameters = params(&agent.settings);
        json!({ "name": agent.name, "about": agent.about, "parameters": parameters })
    });
    let mut json = json!({
        "name": game.name,
        "about": game.look.about,
        "players": game.seats,
        "actions": actions.collect_vec(),
        "levels": levels.collect_vec(),
        "rules": params(&game.default_rules),
        "agents": agents.collect_vec(),
    });
    add_language(&mut json, language(game).unwrap_or(&Language::new(&[])));
    json
}

fn add_language(json: &mut Json, language: &Language) {
    json["features"] = language
        .features
        .iter()
        .map(|each| json!({ "name": each.name, "arguments": each.arguments, "help": each.help }))
        .collect();
    json["formulas"] = language
        .presets
        .iter()
        .map(|each| json!({ "name": each.name, "text": each.text, "help": each.help }))
        .collect();
}

fn param_json(game: &GameKind, param: &Param) -> Json {
    let mut json = match &param.kind {
        Kind::Switch => json!({ "type": "switch" }),
        Kind::Integer(range) => {
            json!({ "type": "integer", "min": range.start(), "max": range.end() })
        }
        Kind::Number(range) => {
            json!({ "type": "number", "min": range.start(), "max": range.end() })
        }
        Kind::Text => json!({ "type": "text" }),
        Kind::Weight(_) => json!({ "type": "weight" }),
        Kind::Choice(_) | Kind::Preset(_) => {
            json!({ "type": "choice", "options": param.options() })
        }
        Kind::Formula(_) => json!({ "type": "formula", "options": param.options() }),
    };
    json["name"] = json!(param.name);
    json["default"] = param.default.to_json();
    json["help"] = json!(param.help);
    if let Some(own) = own_language(game, param) {
        add_language(&mut json, own);
    }
    json
}
