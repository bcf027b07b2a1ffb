//! What a program says, read as leniently as Python's `json.dumps` writes it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Number, Value as Json};

use super::declaration::Declaration;
use crate::agent::Report;
use crate::model::text::excerpt;
use crate::run::{Answer, Failure, Question, Remarks, Verdict};
use crate::search::record::reported::{Receiver, SearchMessage};

/// What a run keeps of one move's remarks, so that it stays small enough to save.
const MOST_PAINTED_CELLS: usize = 6000;
const LONGEST_NOTE: usize = 500;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Reply {
    Ready {
        protocol: Whole,
        #[serde(default)]
        parameters: Vec<Declaration>,
        #[serde(default)]
        wants: Vec<Want>,
    },
    Simulate {
        actions: Letters,
        #[serde(default)]
        sample: Whole,
    },
    Act(Move),
    /// One that [`receive_search`] could not read.
    Search {},
}

/// What a program may ask for beyond the plain protocol.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Want {
    /// To be told how the game ended.
    End,
    /// To be greeted again for the next game, and not started afresh.
    NextGame,
    /// What it needs to keep a copy of the game: the start state, and the random numbers drawn.
    Rolls,
    /// To be told what the user has changed, and to play on in that world.
    Changes,
    /// A later Mazemind may know more.
    #[serde(other)]
    Unknown,
}

#[derive(Deserialize)]
pub struct Move {
    action: Letters,
    #[serde(default)]
    values: BTreeMap<String, f64>,
    #[serde(default)]
    paint: BTreeMap<String, Vec<(f64, f64)>>,
    #[serde(default)]
    note: String,
    estimate: Option<f64>,
    states: Option<Whole>,
}

/// A count, which may be written `12` or `12.0`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Number")]
pub struct Whole(pub u64);

impl TryFrom<Number> for Whole {
    type Error = String;

    fn try_from(number: Number) -> Result<Self, String> {
        let is_whole = |float: &f64| *float >= 0.0 && float.fract() == 0.0;
        let from_float = number.as_f64().filter(is_whole).map(|float| float as u64);
        let whole = number.as_u64().or(from_float).map(Self);
        whole.ok_or_else(|| format!("{number} is not a whole number from 0 up"))
    }
}

/// Actions' letters: text, a number where the letters are digits, or a list of either.
#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "an action is text, such as \"R\", or a whole number"
)]
pub enum Letters {
    Text(String),
    Digits(Whole),
    List(Vec<Letters>),
}

impl Letters {
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Digits(Whole(number)) => number.to_string(),
            Self::List(list) => list.iter().map(Self::text).collect(),
        }
    }
}

impl Reply {
    pub fn parse(line: &str) -> serde_json::Result<Self> {
        let mut message = serde_json::from_str(&with_finite_numbers(line, "null"))?;
        remove_nulls(&mut message);
        serde_json::from_value(message)
    }
}

/// Whether the start of `line` is that of a `search` message, which may be far longer than others.
pub fn may_be_search(line: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&line[..line.len().min(100)]);
    start.contains("\"search\"") || start.contains("\"events\"")
}

/// Gives whether `line` is a `search` message. If so, `receiver` has taken it.
pub fn receive_search(line: &[u8], receiver: &mut Receiver) -> bool {
    if !may_be_search(line) {
        return false;
    }
    let (text, ..) = encoding_rs::UTF_8.decode(line);
    let line = with_finite_numbers(&text, "\"NaN\"");
    match serde_json::from_str::<SearchMessage<'_>>(&line) {
        Ok(message) if message.kind == "search" => receiver.receive(&message),
        Err(error) if begins_as_search(&line) => {
            receiver.reject(&format!("a `search` message cannot be read ({error})"));
        }
        _ => return false,
    }
    true
}

fn begins_as_search(line: &str) -> bool {
    const START: &str = r#"{"type":"search""#;
    let visible = line.chars().filter(|letter| !letter.is_whitespace());
    visible.take(START.len()).eq(START.chars())
}

/// JSON has no `Infinity` or `NaN`, which Python writes all the same. They become the largest
/// number and `nan`.
fn with_finite_numbers<'a>(line: &'a str, nan: &str) -> Cow<'a, str> {
    let replace = |outside: &str| {
        outside
            .replace("Infinity", &format!("{:e}", f64::MAX))
            .replace("NaN", nan)
    };
    if !line.contains("Infinity") && !line.contains("NaN") {
        return line.into();
    }
    let mut is_escaped = false;
    let is_quote = |letter: char| {
        let is_quote = letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        is_quote
    };
    let mut parts = Vec::new();
    for (index, part) in line.split(is_quote).enumerate() {
        let is_in_string = index % 2 == 1;
        parts.push(if is_in_string {
            part.to_owned()
        } else {
            replace(part)
        });
    }
    parts.join("\"").into()
}

/// A field that is `None` in Python means the same as one that is left out.
fn remove_nulls(value: &mut Json) {
    match value {
        Json::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(remove_nulls);
        }
        Json::Array(items) => items.iter_mut().for_each(remove_nulls),
        _ => {}
    }
}

impl Move {
    /// Checks the move. It counts for `simulations` states, unless it gives its own count.
    pub fn answer(
        self,
        question: &Question<'_>,
        simulations: u64,
        search: Receiver,
        printed: String,
    ) -> Result<Answer, Failure> {
        let action = question.position.checked_action(&self.action.text());
        let action = action.map_err(|error| Failure::new(Verdict::IllegalAction, error.message))?;
        let states = self.states.map_or(simulations, |Whole(states)| states);
        let estimate = self.estimate;
        let mut remarks = self
            .remarks(question)
            .map_err(|detail| Failure::new(Verdict::BadReply, detail))?;
        if question.watched {
            remarks.search = search.finish();
            remarks.printed = printed;
        }
        Ok(Answer {
            action,
            states,
            report: Report {
                estimate,
                ..Report::default()
            },
            remarks: Some(Arc::new(remarks)),
            // Whether it used its seed shows only when two of its games differ.
            is_seeded: false,
        })
    }

    fn remarks(self, question: &Question<'_>) -> Result<Remarks, String> {
        let cells: usize = self.paint.values().map(Vec::len).sum();
        if self.paint.len() > Remarks::MAX_LAYERS
            || cells > MOST_PAINTED_CELLS
            || self.note.chars().count() > LONGEST_NOTE
        {
            return Err(format!(
                "a move may paint {} layers of {MOST_PAINTED_CELLS} cells in all, \
                 with a note of {LONGEST_NOTE} characters",
                Remarks::MAX_LAYERS
            ));
        }
        let mut remarks = Remarks {
            note: self.note,
            ..Remarks::default()
        };
        for (action, value) in self.values {
            let action = question.position.checked_action(&action);
            let action = action.map_err(|error| format!("in `values`, {error}"))?;
            remarks.values.insert(action, value);
        }
        let nearest_cell = |(x, y): (f64, f64)| (x.round() as i16, y.round() as i16);
        for (name, places) in self.paint {
            let cells = places.into_iter().map(nearest_cell).collect();
            remarks.paint.insert(excerpt(&name), cells);
        }
        Ok(remarks)
    }
}
