//! A search in words: the names of its nodes, and a caption for each step.

use itertools::Itertools;

use crate::model::Cell;
use crate::model::text::{elided, grouped, rounded};
use crate::search::event::{Reason, Role};
use crate::search::record::{Form, Label, NodeId, Order, Positions, ROOT, Record, StepKind};
use crate::search::window::Window;

pub const CAPPED: &str = "The search is too large to keep whole, so only its first part is here.";

pub(super) fn number(record: &Record, value: f64) -> String {
    let scale = 10_u64.pow(2 + u32::from(record.style.extra_decimals)) as f64;
    rounded(value, scale)
}

/// The column and the row, as the game counts them.
pub(super) fn coordinates(record: &Record, cell: Cell) -> [i32; 2] {
    [
        cell.x,
        record
            .style
            .bottom_row
            .map_or(cell.y, |bottom| bottom - cell.y),
    ]
}

/// The moves from the root to `node`.
pub(super) fn path(record: &Record, node: NodeId) -> String {
    record
        .moves_to(node)
        .map(|node| record[node].label.action)
        .join("")
}

/// A node's own name, or its cell and the move into it, or else the moves that lead to it.
pub(super) fn name(record: &Record, node: NodeId) -> String {
    const LONGEST: usize = 15;
    let label = record[node].label;
    if let Some(name) = record.name(label) {
        return name.to_owned();
    }
    if let (Positions::Cells, Some(cell)) = (record.style.positions, label.cell()) {
        let [x, y] = coordinates(record, cell);
        return format!("({x}, {y}) {}", arrow(record, node))
            .trim_end()
            .to_owned();
    }
    match path(record, node) {
        path if !path.is_empty() => elided(&path, LONGEST),
        _ if record.style.order.is_some() || record.style.has_rounds() => "the start".to_owned(),
        _ => "the root".to_owned(),
    }
}

/// An arrow in the direction from the parent's cell to the node's.
fn arrow(record: &Record, node: NodeId) -> &'static str {
    arrow_between(record[record[node].parent].label, record[node].label)
}

/// It is empty unless the labels have different cells.
fn arrow_between(from: Label, to: Label) -> &'static str {
    const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "", "→"], ["↙", "↓", "↘"]];
    let (Some(from), Some(to)) = (from.cell(), to.cell()) else {
        return "";
    };
    let [column, row] = [to.x - from.x, to.y - from.y].map(|change| change.signum() + 1);
    ARROWS[row as usize][column as usize]
}

/// The node's name with its role, such as "MIN at LR".
pub(super) fn subject(record: &Record, node: NodeId) -> String {
    match record[node].role {
        None | Some(Role::Seek) => name(record, node),
        Some(role) => format!("{} at {}", role.name(), name(record, node)),
    }
}

/// The value that a node backs up, with the sign of a bound. In IDA* it is f.
pub fn value_text(record: &Record, node: NodeId) -> Option<String> {
    let node = &record[node];
    let value = node
        .value
        .get()
        .or(node.g.get().zip(node.h.get()).map(|(g, h)| g + h))?;
    Some(format!("{}{}", node.bound.sign(), number(record, value)))
}

/// The node's g, h and f, as far as the search has them.
fn costs(record: &Record, node: NodeId) -> Option<String> {
    let g = number(record, record[node].g.get()?);
    let h = number(record, record[node].h.get()?);
    Some(
        match record.style.order.unwrap_or(Order::LeastF).costs_shown() {
            1 => format!("g = {g}"),
            2 => format!("g = {g}, h = {h}"),
            _ => format!("g = {g}, h = {h}, f = {}", value_text(record, node)?),
        },
    )
}

pub(super) fn window_text(record: &Record, window: Window) -> String {
    let (alpha, beta) = (number(record, window.alpha), number(record, window.beta));
    format!("α = {alpha}, β = {beta}")
}

/// All that is known of `node` at `step`.
pub fn describe(record: &Record, node: NodeId, step: u32) -> String {
    let is_closed = record[node].is_closed(step);
    let costs = costs(record, node);
    let value = value_text(record, node).filter(|_| is_closed && costs.is_none());
    let window = record
        .window(node, step)
        .map(|window| window_text(record, window));
    let reason = record[node]
        .reason
        .filter(|_| is_closed)
        .map(|reason| reason.words().to_owned());
    let visits = record
        .visits(node)
        .map(|visits| format!("visits {}", grouped(visits.into())));
    let detail = record.detail(node).map(str::to_owned);
    let facts = [detail, costs, value, visits, window, reason];
    let facts = facts.into_iter().flatten().join("; ");
    let description = format!("{}: {facts}", subject(record, node));
    description.trim_end_matches(": ").to_owned()
}

/// What the search did in `step`.
pub fn caption(record: &Record, step: u32) -> String {
    let Some(done) = record.step(step) else {
        return match record.style.order {
            Some(_) if record.has_several_starts() => {
                "The frontier holds a start for each search.".to_owned()
            }
            Some(_) => "The frontier holds only the start.".to_owned(),
            None => "The search has not begun.".to_owned(),
        };
    };
    if record.is_capped && step == record.last_step() {
        return CAPPED.to_owned();
    }
    let states = grouped(done.states.into());
    let sentence = match done.kind {
        _ if record.style.form == Form::Result => {
            format!("The tree that {states} states have left.")
        }
        _ if record.style.form == Form::Plan && done.node == ROOT => {
            format!("This decision took {states} states. Only the line of its plan is kept.")
        }
        _ if record.style.form == Form::Plan => format!(
            "Move {} of the plan: {}.",
            done.node, record[done.node].label.action
        ),
        StepKind::Expand => expanding(record, done.node, step),
        StepKind::Enter => entering(record, done.node, step),
        StepKind::Leave => leaving(record, done.node, step),
        StepKind::Cut => cutting(record, done.node, step),
        StepKind::Refuse => {
            let subject = subject(record, done.node);
            format!("{subject} refuses {}.", refusals(record, step))
        }
    };
    match sentence.strip_prefix("the ") {
        Some(rest) => format!("The {rest}"),
        None => sentence,
    }
}

fn expanding(record: &Record, node: NodeId, step: u32) -> String {
    if record[node].reason == Some(Reason::Goal) && record.has_several_starts() {
        let (name, step) = (name(record, node), grouped(step.into()));
        return format!("The two searches meet at {name}, after {step} expansions.");
    }
    if record[node].reason == Some(Reason::Goal) {
        let cost = number(record, record[node].g.get().unwrap_or_default());
        return format!(
            "Goal: cost {cost}, after {} expansions.",
            grouped(step.into())
        );
    }
    let added = record.generated_in(step).len();
    let sentence = format!("Expand {}. Added: {added}.", describe(record, node, step));
    match refusals(record, step) {
        refused if refused.is_empty() => sentence,
        refused => format!("{sentence} Refused: {refused}."),
    }
}

/// The moves that `step` refuses, grouped by reason, such as "↑ ← (a rock), → (already expanded)".
fn refusals(record: &Record, step: u32) -> String {
    // A name may have spaces in it.
    let separator = if record.name(record[ROOT].label).is_some() {
        ", "
    } else {
        " "
    };
    let from = record[record.step(step).map_or(ROOT, |step| step.node)].label;
    let refusals = record.refused_in(step).iter();
    let by_cause = refusals
        .sorted_by_key(|refusal| refusal.cause)
        .chunk_by(|refusal| refusal.cause);
    let mut groups = by_cause.into_iter().map(|(cause, group)| {
        let moves = group
            .map(|refusal| match record.name(refusal.label) {
                Some(name) => name.to_owned(),
                None => move_or_cell(record, from, refusal.label),
            })
            .join(separator);
        match record.words(cause) {
            "" => moves,
            why => format!("{moves} ({why})"),
        }
    });
    groups.join(", ")
}

/// Where nodes are cells, a move is an arrow, as in their names. An external agent may leave a
/// refusal's move out.
fn move_or_cell(record: &Record, from: Label, label: Label) -> String {
    let arrow = arrow_between(from, label);
    match (label.action.name(), label.cell()) {
        ("", Some(cell)) => {
            let [x, y] = coordinates(record, cell);
            format!("({x}, {y})")
        }
        ("", None) => "a move".to_owned(),
        _ if record.style.positions == Positions::Cells && !arrow.is_empty() => arrow.to_owned(),
        (action, _) => action.to_owned(),
    }
}

fn entering(record: &Record, node: NodeId, step: u32) -> String {
    let subject = subject(record, node);
    if record[node].reason == Some(Reason::Goal) {
        format!("{subject} is the goal.")
    } else if record.style.has_rounds() && node == ROOT {
        "The first bound is the start's own f.".to_owned()
    } else if record.style.has_rounds() && record[node].depth == 1 {
        let exact = record.threshold(node).map(|bound| number(record, bound));
        let bound = exact.unwrap_or_else(|| record[node].label.action.to_string());
        format!("A round begins at the start, with the bound {bound}.")
    } else if record.style.has_rounds() {
        format!("Expand {}.", describe(record, node, step))
    } else if let Some(window) = record.window(node, step) {
        format!("{subject} begins with {}.", window_text(record, window))
    } else {
        format!("{subject} begins.")
    }
}

fn leaving(record: &Record, node: NodeId, step: u32) -> String {
    let subject = subject(record, node);
    let value = value_text(record, node).unwrap_or_else(|| "nothing".to_owned());
    let mut sentence = match (record[node].role, record[node].reason) {
        (Some(Role::Seek), _) => format!("No goal within the bound lies under {subject}"),
        (Some(Role::Chance), _) => format!("{subject} returns the mean, {value}"),
        (Some(_), _) => format!("{subject} returns {value}"),
        (None, Some(Reason::OverBound)) => {
            format!("{subject} has f = {value}, which is over the bound")
        }
        (None, Some(reason)) => format!("{subject} is worth {value}: {}", reason.words()),
        (None, None) if value_text(record, node).is_none() => match record.children(node).next() {
            Some(_) => format!("Nothing more is tried under {subject}"),
            None => format!("{subject} is tried"),
        },
        (None, None) => match costs(record, node) {
            Some(costs) => format!("{subject} is at the horizon: {costs}"),
            None => format!("{subject} is worth {value}"),
        },
    };
    let parent = record[node].parent;
    if let Some(before) = record.window(parent, step - 1)
        && let Some(after) = record.window(parent, step)
        && node != ROOT
        && after != before
    {
        let (letter, bound) = if after.alpha == before.alpha {
            ('β', after.beta)
        } else {
            ('α', after.alpha)
        };
        let (bound, parent) = (number(record, bound), name(record, parent));
        sentence += &format!(", so {letter} = {bound} at {parent}");
    }
    sentence + "."
}

fn cutting(record: &Record, node: NodeId, step: u32) -> String {
    let branches = match record.refused_in(step).len() {
        1 => "last branch".to_owned(),
        count => format!("last {count} branches"),
    };
    let sentence = format!("{} cuts its {branches}", subject(record, node));
    match record.window(node, step) {
        Some(_) => format!("{sentence}, since {}.", comparison(record, node, step)),
        None => sentence + ".",
    }
}

/// How alpha compares with beta in `node` at `step`, such as "α = 3 ≥ β = 2".
pub(super) fn comparison(record: &Record, node: NodeId, step: u32) -> String {
    let window = record.window(node, step).unwrap_or(Window::FULL);
    let pruning = record.style.pruning;
    let sign = if pruning.cuts(window) {
        pruning.sign()
    } else if window.alpha == window.beta {
        '≤'
    } else {
        '<'
    };
    let (alpha, beta) = (number(record, window.alpha), number(record, window.beta));
    format!("α = {alpha} {sign} β = {beta}")
}
