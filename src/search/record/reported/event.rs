//! One event of a reported search, and its line of text. The lines are part of the run file's format.

use std::fmt::{self, Display};

use crate::model::Cell;
use crate::search::event::Role;
use crate::search::record::label::{Label, Move};

/// The most events that are kept of one search.
pub const MOST_EVENTS: usize = 1_000_000;

/// Stands for a field that has no value.
const NONE: &str = "-";
pub(super) const ROLES: [(&str, Role); 3] = [
    ("max", Role::Max),
    ("min", Role::Min),
    ("chance", Role::Chance),
];

/// States are numbered from 0, in the order in which the agent first opens them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Event<'a> {
    Open {
        state: u32,
        label: Label,
        /// Its g, h and f, as far as the agent gave them.
        costs: [Option<f64>; 3],
        /// The agent's name for the state. Only its first event has it.
        name: &'a str,
    },
    Expand(u32),
    Goal(u32),
    Refuse {
        label: Label,
        /// Whether the successor's state has been opened before.
        is_reached: bool,
        why: &'a str,
    },
    /// With no action, this is the root.
    Enter(Label, Option<Role>),
    Leave(Option<f64>),
    Cut(Move),
    Tried(Tried<'a>),
    /// The events that followed were not kept, for lack of room.
    Capped,
    /// The next event was wrong in this way, and no more were kept.
    Mistake(&'a str),
}

/// The tree of the moves that an agent tried.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tried<'a> {
    /// Each move's letter, then the moves under it, then `/`.
    pub moves: &'a str,
    /// Whether the agent tried them in that order.
    pub is_depth_first: bool,
    /// Whether each is one mover's part of a tick.
    pub has_plies: bool,
}

fn optional(value: Option<impl Display>) -> impl Display {
    fmt::from_fn(move |f| match &value {
        Some(value) => value.fmt(f),
        None => f.write_str(NONE),
    })
}

/// Writes a very large or small number with an exponent, and not with hundreds of digits.
fn number(value: Option<f64>) -> impl Display {
    optional(value.map(|value| {
        fmt::from_fn(move |f| match value.fract() == 0.0 && value.abs() < 1e15 {
            true => write!(f, "{}", value as i64),
            false => write!(f, "{value:?}"),
        })
    }))
}

/// The action after a colon, so that it is never an empty field, and then the cell.
fn label_fields(label: Label) -> impl Display {
    let cell = |cell: Cell| fmt::from_fn(move |f| write!(f, "{},{}", cell.x, cell.y));
    fmt::from_fn(move |f| write!(f, ":{} {}", label.action, optional(label.cell().map(cell))))
}

fn parse_label(action: &str, cell: &str) -> Option<Label> {
    let label = Label::new(Move::named(action.strip_prefix(':')?));
    Some(match cell.split_once(',') {
        Some((x, y)) => label.on(Cell::new(x.parse().ok()?, y.parse().ok()?)),
        None => label,
    })
}

impl Display for Event<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Open {
                state,
                label,
                costs,
                name,
            } => {
                let [g, h, f] = costs.map(number);
                write!(out, "o {state} {} {g} {h} {f} {name}", label_fields(label))
            }
            Self::Expand(state) => write!(out, "x {state}"),
            Self::Goal(state) => write!(out, "g {state}"),
            Self::Refuse {
                label,
                is_reached,
                why,
            } => {
                let (label, is_reached) = (label_fields(label), u8::from(is_reached));
                write!(out, "r {label} {is_reached} {why}")
            }
            Self::Enter(label, role) => {
                let named = ROLES.iter().find(|(_, other)| Some(*other) == role);
                let role = optional(named.map(|(name, _)| name));
                write!(out, "e {} {role}", label_fields(label))
            }
            Self::Leave(value) => write!(out, "l {}", number(value)),
            Self::Cut(action) => write!(out, "c :{action}"),
            Self::Tried(tried) => {
                let [order, plies] = [tried.is_depth_first, tried.has_plies].map(u8::from);
                write!(out, "t {order} {plies} {}", tried.moves)
            }
            Self::Capped => out.write_str("~"),
            Self::Mistake(mistake) => write!(out, "! {mistake}"),
        }
    }
}

impl<'a> Event<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let mut rest = line;
        let mut field = || {
            let field;
            (field, rest) = rest.split_once(' ').unwrap_or((rest, ""));
            field
        };
        let number = |text: &str| text.parse().ok().filter(|value: &f64| !value.is_nan());
        Some(match field() {
            "o" => Self::Open {
                state: field().parse().ok()?,
                label: parse_label(field(), field())?,
                costs: [number(field()), number(field()), number(field())],
                name: rest,
            },
            "x" => Self::Expand(field().parse().ok()?),
            "g" => Self::Goal(field().parse().ok()?),
            "r" => Self::Refuse {
                label: parse_label(field(), field())?,
                is_reached: field() == "1",
                why: rest,
            },
            "e" => Self::Enter(parse_label(field(), field())?, role_named(field())),
            "l" => Self::Leave(number(field())),
            "c" => Self::Cut(parse_label(field(), NONE)?.action),
            "t" => Self::Tried(Tried {
                is_depth_first: field() == "1",
                has_plies: field() == "1",
                moves: rest,
            }),
            "~" => Self::Capped,
            "!" => Self::Mistake(rest),
            _ => return None,
        })
    }
}

pub(super) fn role_named(name: &str) -> Option<Role> {
    let mut roles = ROLES.into_iter();
    Some(roles.find(|role| role.0.eq_ignore_ascii_case(name))?.1)
}
