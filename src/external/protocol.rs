//! The messages of protocol version 1, as `docs/writing-an-agent.md` gives them.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::model::text::excerpt;
use crate::model::{Chance, Dice, Stream};
use crate::params::{Param, Settings};
use crate::run::{Conditions, Position, Question, Remarks};

pub const VERSION: u32 = 1;
const MOST_PARAMETERS: usize = 64;
/// What a run keeps of one move's remarks, so that it stays small enough to save.
const MOST_PAINTED_CELLS: usize = 6000;
const LONGEST_NOTE: usize = 500;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Reply {
    Ready {
        protocol: u32,
        #[serde(default)]
        parameters: Vec<Declaration>,
    },
    Simulate {
        actions: String,
        #[serde(default)]
        sample: u32,
    },
    Act(Move),
}

#[derive(Deserialize)]
pub struct Move {
    pub action: String,
    #[serde(default)]
    values: BTreeMap<String, f64>,
    #[serde(default)]
    paint: BTreeMap<String, Vec<(i16, i16)>>,
    #[serde(default)]
    note: String,
    pub estimate: Option<f64>,
    pub states: Option<u64>,
}

#[derive(Deserialize)]
pub struct Declaration {
    name: String,
    default: Json,
    min: Option<serde_json::Number>,
    max: Option<serde_json::Number>,
    options: Option<Vec<String>>,
    #[serde(default)]
    help: String,
}

pub fn hello(conditions: Conditions<'_>) -> Json {
    // Knowing the run's seed would be knowing the dice, so the program gets one drawn from it.
    let seed = Dice::stream(conditions.seed, Stream::Decision(0)).below(1 << 31);
    json!({
        "type": "hello",
        "protocol": VERSION,
        "game": conditions.game,
        "level": {
            "name": conditions.level.name,
            "map": conditions.level.rows(),
            "rules": values(conditions.rules),
        },
        "seed": seed,
        "actions": conditions.actions.iter().map(|action| action.0).collect_vec(),
    })
}

/// `told` is the number of actions that the program has heard of already.
pub fn turn(question: &Question<'_>, told: usize) -> Json {
    let played: String = (told..question.position.tick())
        .map(|tick| question.ticks[tick].action)
        .collect();
    let mut message = about("turn", question.position);
    message["played"] = json!(played);
    message["parameters"] = values(question.settings);
    message
}

/// Where `actions` lead under imagined dice. It stops at the end of the game or at an illegal
/// action.
pub fn simulated(question: &Question<'_>, actions: &str, sample: u32) -> Json {
    let seed = i64::from(question.dice().below(u32::MAX)) << 31 ^ i64::from(sample);
    let mut position = question.position.imagined(Dice::new(seed));
    for letter in actions.chars() {
        let Ok(action) = position.checked_action(letter.encode_utf8(&mut [0; 4])) else {
            break;
        };
        position.step(action);
    }
    let mut message = about("simulated", &position);
    message["steps"] = json!(position.tick() - question.position.tick());
    message
}

fn about(kind: &str, position: &Position) -> Json {
    let mut state = json!({ "score": position.score(), "remaining": position.remaining() });
    for part in [position.json().fields(), position.json().details()] {
        for (name, value) in part.as_object().into_iter().flatten() {
            state[name] = value.clone();
        }
    }
    let legal = if position.outcome().is_none() {
        position.actions().to_vec()
    } else {
        Vec::new()
    };
    json!({
        "type": kind,
        "tick": position.tick(),
        "seat": position.player(),
        "outcome": position.standing(),
        "legal": legal,
        "state": state,
    })
}

fn values(settings: &Settings) -> Json {
    settings
        .entries()
        .iter()
        .map(|(param, value)| (param.name.clone(), value.to_json()))
        .collect()
}

impl Move {
    pub fn remarks(self, position: &Position) -> Result<Remarks, String> {
        let cells: usize = self.paint.values().map(Vec::len).sum();
        if self.paint.len() > Remarks::MAX_LAYERS
            || cells > MOST_PAINTED_CELLS
            || self.note.chars().count() > LONGEST_NOTE
        {
            return Err(format!(
                "a move may paint {} layers of {MOST_PAINTED_CELLS} cells in all, with a note of \
                 {LONGEST_NOTE} characters",
                Remarks::MAX_LAYERS
            ));
        }
        let mut values = BTreeMap::new();
        for (action, value) in self.values {
            let action = position.checked_action(&action);
            let action = action.map_err(|error| format!("in `values`, {error}"))?;
            values.insert(action, value);
        }
        let paint = self
            .paint
            .into_iter()
            .map(|(name, cells)| (excerpt(&name), cells))
            .collect();
        Ok(Remarks {
            values,
            paint,
            note: self.note,
        })
    }
}

/// Checks what a program declared. `taken` are the parameters that every program has.
pub fn params(declarations: &[Declaration], taken: &[Param]) -> Result<Vec<Param>, String> {
    if declarations.len() > MOST_PARAMETERS {
        return Err(format!(
            "a program may declare {MOST_PARAMETERS} parameters at most"
        ));
    }
    let names = declarations
        .iter()
        .map(|declared| &declared.name)
        .chain(taken.iter().map(|param| &param.name));
    if let Some(name) = names.map(|name| name.to_lowercase()).duplicates().next() {
        return Err(format!("the parameter name `{}` is taken", excerpt(&name)));
    }
    let error = |declared: &Declaration| {
        format!(
            "the parameter `{}` needs a name of letters, digits and `_`, and a `default` that is \
             true or false, one of its `options`, or a number from its `min` to its `max`",
            excerpt(&declared.name)
        )
    };
    declarations
        .iter()
        .map(|declared| declared.param().ok_or_else(|| error(declared)))
        .collect()
}

impl Declaration {
    fn param(&self) -> Option<Param> {
        /// Wider ranges would overflow a slider's or a tuner's arithmetic.
        const LARGEST: f64 = 1e15;
        let Self { name, help, .. } = self;
        let is_word = !name.is_empty()
            && name
                .chars()
                .all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        let param = match &self.default {
            Json::Bool(on) => Param::switch(name, *on, help),
            Json::String(option) => {
                let options = self.options.as_ref()?.iter().map(String::as_str);
                Param::choice(name, option, &options.collect_vec(), help)
            }
            Json::Number(number) => {
                let min = self.min.as_ref()?;
                let max = self.max.as_ref()?;
                let least = min.as_f64().filter(|min| *min >= -LARGEST)?;
                let most = max.as_f64().filter(|max| *max <= LARGEST)?;
                match (number.as_i64(), min.as_i64(), max.as_i64()) {
                    (Some(default), Some(min), Some(max)) => {
                        Param::integer(name, default, min..=max, help)
                    }
                    _ => Param::number(name, number.as_f64()?, least..=most, help),
                }
            }
            _ => return None,
        };
        (is_word && param.parse(&param.default.to_string()).is_ok()).then_some(param)
    }
}
