//! Our messages of protocol version 1, as `docs/writing-an-agent.md` gives them.

use itertools::Itertools;
use rpds::VectorSync;
use serde_json::{Value as Json, json};

use crate::model::{Chance, Dice, Stream};
use crate::run::{Conditions, End, Poked, Position, Question, SetupData, Tick};
use crate::search::record::ROOT;
use crate::search::record::reported::TriedMoves;

pub const VERSION: u64 = 1;

pub fn hello(conditions: Conditions<'_>, simulations: Option<u64>) -> Json {
    // The run's seed would reveal the game's random numbers, so the program gets a derived one.
    let seed = Dice::stream(conditions.seed, Stream::Decision(0)).below(1 << 31);
    let mut hello = json!({
        "type": "hello",
        "protocol": VERSION,
        "game": conditions.game,
        "level": {
            "name": conditions.level.name,
            "map": conditions.level.rows(),
            "rules": conditions.rules.to_json(),
        },
        "seed": seed,
        "actions": conditions.actions.iter().map(|action| action.0).collect_vec(),
    });
    if let Some(simulations) = simulations {
        hello["simulations"] = json!(simulations);
    }
    hello
}

/// `told` is the number of actions that the program has heard of already.
pub fn turn(question: &Question<'_>, told: usize) -> Json {
    let mut message = about("turn", question.position);
    message["played"] = json!(played(question.ticks, told, question.position));
    message["parameters"] = question.settings.to_json();
    message["watched"] = json!(question.watched);
    message
}

/// Adds all that the user has changed so far to a program's first turn. No later turn needs them,
/// since a program is started afresh after a change.
pub fn add_changes(message: &mut Json, question: &Question<'_>) {
    let mut changes = Vec::new();
    for (tick, (pokes, _)) in question.poked.range(..=question.position.tick()) {
        changes.extend(pokes.iter().map(|poke| {
            let [cell, to] = [poke.cell, poke.to].map(|cell| [cell.x, cell.y]);
            json!({ "tick": tick, "tool": poke.tool.word(), "cell": cell, "to": to })
        }));
    }
    if !changes.is_empty() {
        message["changes"] = json!(changes);
        if let Some(map) = question.position.controls().map() {
            message["map"] = json!(map.lines().collect_vec());
        }
    }
}

pub fn end(end: &End<'_>, told: usize) -> Json {
    let mut message = about("end", end.position);
    message["played"] = json!(played(end.ticks, told, end.position));
    if end.has_failed {
        message["outcome"] = json!("error");
    }
    message
}

fn played(ticks: &VectorSync<Tick>, told: usize, position: &Position) -> String {
    (told..position.tick())
        .map(|tick| ticks[tick].action)
        .collect()
}

/// A level that starts as the game did from any seed, so that the seed itself stays unknown.
pub fn start(conditions: Conditions<'_>) -> Json {
    let mut start = SetupData::of(conditions);
    start.seed = 0;
    if let Some(map) = conditions.start.controls().map() {
        start.map = map;
        for &(name, value) in conditions.plain_rules {
            start.rules.insert(name.to_owned(), value.to_owned());
        }
    }
    json!(start)
}

/// Advances `copy` to `position`, and returns the random numbers drawn in each tick.
pub fn rolls(
    ticks: &VectorSync<Tick>,
    poked: &Poked,
    position: &Position,
    copy: &mut Position,
) -> Json {
    let mut rolls = Vec::new();
    for action in played(ticks, copy.tick(), position).chars() {
        if let Some((_, changed)) = poked.get(&copy.tick()) {
            *copy = changed.clone();
        }
        rolls.push(copy.step_with_draws(action));
    }
    json!(rolls)
}

/// Simulates `actions` with random numbers other than the game's. It stops at the end of the game
/// or at an illegal action.
pub fn simulated(
    question: &Question<'_>,
    actions: &str,
    sample: u64,
    tried: &mut TriedMoves,
) -> Json {
    let seed = i64::from(question.dice().below(u32::MAX)) << 31 ^ sample.cast_signed();
    let mut position = question.position.imagined(Dice::new(seed));
    let mut node = question.watched.then_some(ROOT);
    for letter in actions.chars() {
        let Ok(action) = position.checked_action(letter.encode_utf8(&mut [0; 4])) else {
            break;
        };
        position.step(action);
        node = node.and_then(|parent| tried.child(parent, action));
    }
    let mut message = about("simulated", &position);
    message["steps"] = json!(position.tick() - question.position.tick());
    message
}

fn about(kind: &str, position: &Position) -> Json {
    let legal = if position.outcome().is_none() {
        position.actions().to_vec()
    } else {
        Vec::new()
    };
    let mut message = json!({
        "type": kind,
        "tick": position.tick(),
        "seat": position.player(),
        "outcome": position.standing(),
        "legal": legal,
    });
    // Assigned afterwards, since `json!` would deep-copy it, which is much of a move's cost.
    message["state"] = position.state_json();
    message
}
