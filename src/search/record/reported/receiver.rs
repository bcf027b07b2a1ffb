//! Checks the protocol's `search` messages, and writes their events as text.
//!
//! No message is an error. The first bad event ends the text with a line that says what was wrong.

use std::fmt::Write;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::event::{Event, Tried, role_named};
use super::{MOST_BYTES, MOST_EVENTS, ReportedSearch};
use crate::model::Cell;
use crate::model::text::{excerpt, grouped, one_line, shortened};
use crate::scene::Point;
use crate::search::record::label::{Label, Move};

/// The most characters that are shown of a node's name or of a reason.
const LONGEST_TEXT: usize = 60;

/// The fields of a `search` message. Its events are parsed one at a time, since there may be millions.
#[derive(Deserialize)]
pub struct SearchMessage<'a> {
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(borrow)]
    events: Option<Vec<&'a RawValue>>,
    tried: Option<String>,
    #[serde(default)]
    depth_first: bool,
    #[serde(default)]
    plies: bool,
}

/// An event as it was sent. A field that is left out is `Json::Null`.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
struct Sent {
    open: Json,
    expand: Json,
    goal: Json,
    #[serde(deserialize_with = "even_if_null")]
    refuse: Option<Json>,
    #[serde(deserialize_with = "even_if_null")]
    enter: Option<Json>,
    #[serde(deserialize_with = "even_if_null")]
    leave: Option<Json>,
    cut: Json,
    action: Json,
    cell: Json,
    g: Json,
    h: Json,
    f: Json,
    why: Json,
    role: Json,
}

fn even_if_null<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Json>, D::Error> {
    Json::deserialize(field).map(Some)
}

#[derive(Default)]
enum Progress {
    #[default]
    NotBegun,
    Frontier(Frontier),
    /// The nodes that have been entered and not left, the root among them.
    Tree(u32),
    /// No more events are taken.
    Ended,
}

#[derive(Default)]
struct Frontier {
    /// The number of each state, by the hash of its name, since a name may be a whole board.
    numbers: FxHashMap<u64, u32>,
    /// For each state, its nodes that have been opened and not expanded.
    waiting: Vec<u32>,
    has_expanded: bool,
}

/// Collects the search of one decision.
pub struct Receiver {
    board: Point,
    text: String,
    /// The events received so far, by which a bad one is named.
    count: usize,
    progress: Progress,
}

type Checked<T> = Result<T, &'static str>;

impl Receiver {
    /// For a game whose board has this size.
    pub fn new(board: Point) -> Self {
        Self {
            board,
            text: String::new(),
            count: 0,
            progress: Progress::NotBegun,
        }
    }

    pub fn has_begun(&self) -> bool {
        !self.text.is_empty()
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.progress, Progress::Ended)
    }

    pub fn finish(self) -> ReportedSearch {
        ReportedSearch(self.text)
    }

    pub fn receive(&mut self, message: &SearchMessage<'_>) {
        match (&message.events, &message.tried) {
            (Some(events), _) => events.iter().for_each(|event| self.add(event.get())),
            (None, Some(moves)) => self.add_tried(moves, message.depth_first, message.plies),
            (None, None) => self.reject("a `search` message has no list of `events`"),
        }
    }

    /// The tree of the moves that the agent tried, unless it has sent a search of its own.
    pub fn add_tried(&mut self, moves: &str, is_depth_first: bool, has_plies: bool) {
        if self.has_begun() || moves.is_empty() {
            return;
        }
        // A move takes two characters.
        let kept = &moves[..moves.floor_char_boundary(2 * MOST_EVENTS)];
        self.write(Event::Tried(Tried {
            moves: &one_line(kept),
            is_depth_first,
            has_plies,
        }));
        if kept.len() < moves.len() {
            self.write(Event::Capped);
        }
        self.progress = Progress::Ended;
    }

    /// Ends the search here, for a reason that completes "The search is cut short, since".
    pub fn reject(&mut self, mistake: &str) {
        if !self.has_ended() {
            self.write(Event::Mistake(&one_line(mistake)));
            self.progress = Progress::Ended;
        }
    }

    fn write(&mut self, event: Event<'_>) {
        write!(self.text, "{event}").expect("a string has room");
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }

    fn add(&mut self, json: &str) {
        /// Room for one more event, the last line, and what the agent printed.
        const MARGIN: usize = 8192;
        if self.has_ended() {
            return;
        }
        if self.count == MOST_EVENTS || self.text.len() + MARGIN > MOST_BYTES {
            self.write(Event::Capped);
            self.progress = Progress::Ended;
            return;
        }
        self.count += 1;
        let sent = Some(json).filter(|json| json.starts_with('{'));
        let sent = sent.and_then(|json| serde_json::from_str(json).ok());
        let sent = sent.ok_or("is not an object such as {\"expand\": \"1,1\"}");
        if let Err(mistake) = sent.and_then(|sent| self.check_and_write(&sent)) {
            let number = grouped(self.count as u64);
            self.reject(&format!("event {number}, {}, {mistake}", excerpt(json)));
        }
    }

    fn check_and_write(&mut self, sent: &Sent) -> Checked<()> {
        if !sent.open.is_null() {
            return self.open(sent);
        }
        let why;
        let event = if !sent.expand.is_null() {
            Event::Expand(self.expand(&sent.expand)?)
        } else if !sent.goal.is_null() {
            let state = self.number(&sent.goal);
            Event::Goal(state.ok_or("names a node that was never opened")?)
        } else if let Some(node) = &sent.refuse {
            self.check_refusal()?;
            why = shown(&text_of(&sent.why));
            Event::Refuse {
                label: self.label(&sent.action, &sent.cell)?,
                is_reached: self.number(node).is_some(),
                why: &why,
            }
        } else {
            self.tree_event(sent)?
        };
        self.write(event);
        Ok(())
    }

    fn open(&mut self, sent: &Sent) -> Checked<()> {
        let label = self.label(&sent.action, &sent.cell)?;
        let costs @ [g, ..] = [number(&sent.g)?, number(&sent.h)?, number(&sent.f)?];
        if g.is_some_and(f64::is_infinite) {
            return Err("has an infinite g");
        }
        let is_start = g == Some(0.0) && label.action == Move::default();
        match &self.progress {
            Progress::Tree(_) => return Err("opens a node in the middle of a tree search"),
            Progress::Frontier(frontier) if !frontier.has_expanded => {
                return Err("opens a second node before the start is expanded");
            }
            Progress::Frontier(_) if !is_start => {}
            // As for an agent in Rust, a decision shows the last search that it made.
            _ => {
                self.text.clear();
                self.progress = Progress::Frontier(Frontier::default());
            }
        }
        let Progress::Frontier(frontier) = &mut self.progress else {
            unreachable!("it has just been set");
        };

        let unused = frontier.waiting.len() as u32;
        let state = *frontier
            .numbers
            .entry(hash_of(&sent.open))
            .or_insert(unused);
        let mut name = String::new();
        if state == unused {
            name = shown(&text_of(&sent.open));
            frontier.waiting.push(0);
        }
        frontier.waiting[state as usize] += 1;
        self.write(Event::Open {
            state,
            label,
            costs,
            name: &name,
        });
        Ok(())
    }

    fn expand(&mut self, node: &Json) -> Checked<u32> {
        let state = self.number(node);
        let state = state.ok_or("expands a node that was never opened")?;
        if let Progress::Frontier(frontier) = &mut self.progress {
            let count = &mut frontier.waiting[state as usize];
            *count = count
                .checked_sub(1)
                .ok_or("expands a node again that has not been opened again")?;
            frontier.has_expanded = true;
        }
        Ok(state)
    }

    fn number(&self, node: &Json) -> Option<u32> {
        match &self.progress {
            Progress::Frontier(frontier) => frontier.numbers.get(&hash_of(node)).copied(),
            _ => None,
        }
    }

    fn check_refusal(&mut self) -> Checked<()> {
        match &self.progress {
            Progress::Frontier(frontier) if frontier.has_expanded => Ok(()),
            Progress::Frontier(_) => Err("refuses a node before the start is expanded"),
            _ => self.depth().map(drop),
        }
    }

    /// A tree search begins in its root.
    fn depth(&mut self) -> Checked<u32> {
        match self.progress {
            Progress::NotBegun => {
                self.progress = Progress::Tree(1);
                Ok(1)
            }
            Progress::Tree(0) => Err("comes after the root has been left"),
            Progress::Tree(depth) => Ok(depth),
            _ => Err("belongs to a tree search, but this search has a frontier"),
        }
    }

    fn tree_event(&mut self, sent: &Sent) -> Checked<Event<'static>> {
        if let Some(action) = &sent.enter {
            let label = self.label(action, &sent.cell)?;
            let role = Some(&sent.role).filter(|role| !role.is_null());
            let role = role.map(|role| role_named(&text_of(role)));
            let role = role.map(|role| role.ok_or("has a role other than max, min or chance"));
            let is_root = label.action == Move::default();
            if is_root && self.has_begun() {
                return Err("enters a node by no action, which only the root can");
            }
            self.progress = Progress::Tree(self.depth()? + u32::from(!is_root));
            Ok(Event::Enter(label, role.transpose()?))
        } else if let Some(value) = &sent.leave {
            self.progress = Progress::Tree(self.depth()? - 1);
            Ok(Event::Leave(number(value)?))
        } else if !sent.cut.is_null() {
            self.depth()?;
            Ok(Event::Cut(self.label(&sent.cut, &Json::Null)?.action))
        } else {
            Err("has none of `open`, `expand`, `goal`, `refuse`, `enter`, `leave` and `cut`")
        }
    }

    fn label(&self, action: &Json, cell: &Json) -> Checked<Label> {
        let action = text_of(action).replace(|letter: char| letter <= ' ', "");
        let label = Label::new(Move::named(&action));
        let coordinate = |number: &Json| number.as_f64().map(f64::round);
        let (x, y) = match cell {
            Json::Null => return Ok(label),
            Json::Array(pair) if pair.len() == 2 => coordinate(&pair[0]).zip(coordinate(&pair[1])),
            _ => None,
        }
        .ok_or("has a `cell` that is not a column and a row")?;
        let [width, height] = [self.board.x, self.board.y].map(f64::from);
        if !(0.0..width).contains(&x) || !(0.0..height).contains(&y) {
            return Err("has a cell that is off the board");
        }
        Ok(label.on(Cell::new(x as i32, y as i32)))
    }
}

fn text_of(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn hash_of(name: &Json) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text_of(name))
}

fn shown(text: &str) -> String {
    one_line(&shortened(text.trim(), LONGEST_TEXT))
}

/// JSON has no infinities, so they arrive as the largest numbers.
pub fn with_infinities(number: f64) -> f64 {
    if number.abs() == f64::MAX {
        number * f64::INFINITY
    } else {
        number
    }
}

fn number(value: &Json) -> Checked<Option<f64>> {
    match value.as_f64() {
        Some(number) => Ok(Some(with_infinities(number))),
        None if value.is_null() => Ok(None),
        None if value == "NaN" => Err("has NaN for a number"),
        None => Err("has something else where a number should be"),
    }
}
