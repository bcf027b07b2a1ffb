//! The record of a reported tree search.
//!
//! The events give no alpha and beta. They are worked out again from the values, and shown only if they
//! explain exactly the cuts that the agent made.

use itertools::Itertools;

use super::context::Context;
use super::event::Event;
use crate::search::event::{Reason, Role, SearchEvent};
use crate::search::record::label::{Label, Move};
use crate::search::record::steps::Record;
use crate::search::record::style::{Positions, Style};
use crate::search::record::writer::Writer;
use crate::search::window::{Bound, Pruning, Window};

/// One of the usual forms of alpha-beta.
#[derive(Clone, Copy)]
struct Variant {
    pruning: Pruning,
    /// Whether the root passes its alpha or beta on. An agent that rates every move does not.
    narrows_root: bool,
}

/// A node that the search is in.
struct Frame {
    role: Option<Role>,
    entered_with: Window,
    window: Window,
    /// Whether it has had a child or a cut. A leaf is shown without its role.
    is_inner: bool,
    has_own_cut: bool,
    has_cut_below: bool,
}

pub(super) fn record(events: &[Event<'_>], context: Context, style: Style) -> Option<Record> {
    let (root, events) = match events {
        [Event::Enter(label, role), rest @ ..] if label.action == Move::default() => (*role, rest),
        _ => (None, events),
    };
    let entered = || {
        events.iter().filter_map(|event| match event {
            Event::Enter(label, role) => Some((label, role)),
            _ => None,
        })
    };
    let (_, first_role) = entered().next()?;
    let has_cells = entered().all(|(label, _)| label.cell().is_some());
    let has_adversary = entered().any(|(_, role)| matches!(role, Some(Role::Min | Role::Chance)));
    let mut style = Style {
        positions: match has_adversary && !context.has_two_players {
            true => Positions::Plies,
            false => Positions::Ticks,
        },
        ..style
    };
    if let Some(avatar) = context.avatar.filter(|_| has_cells) {
        style.root = Label::default().on(avatar);
    }

    let (values, root_value) = values_at_root(events);
    let minimises = context.has_two_players && *first_role == Some(Role::Max);
    let usual = if minimises { Role::Min } else { Role::Max };
    let explains_value =
        |&role: &Role| root_value.is_none_or(|value| backed_up(role, &values) == Some(value));
    let likeliest_first = [usual, Role::Max, Role::Min];
    let root = root.or(likeliest_first.into_iter().find(explains_value));
    let mut events = events.to_vec();
    let depth_change = |event: &Event<'_>| match event {
        Event::Enter(..) => 1,
        Event::Leave(_) => -1,
        _ => 0,
    };
    let is_whole = !matches!(events.last(), Some(Event::Capped | Event::Mistake(_)));
    if is_whole && events.iter().map(depth_change).sum::<i64>() == 0 {
        events.push(Event::Leave(root.and_then(|role| backed_up(role, &values))));
    }

    let has_cuts = events.iter().any(|event| matches!(event, Event::Cut(_)));
    let variants = [Pruning::Equal, Pruning::Strict]
        .into_iter()
        .cartesian_product([false, true]);
    let variants = variants
        .filter(|_| has_cuts)
        .map(|(pruning, narrows_root)| Variant {
            pruning,
            narrows_root,
        });
    let mut attempts = variants.map(Some).chain([None]);
    attempts.find_map(|variant| write(&events, root, variant, style))
}

/// The values of the root's children, and its own if the agent gave one.
fn values_at_root(events: &[Event<'_>]) -> (Vec<f64>, Option<f64>) {
    let (mut values, mut depth) = (Vec::new(), 0);
    for event in events {
        match *event {
            Event::Enter(..) => depth += 1,
            Event::Leave(value) if depth == 0 => return (values, value),
            Event::Leave(value) => {
                depth -= 1;
                values.extend(value.filter(|_| depth == 0));
            }
            _ => {}
        }
    }
    (values, None)
}

fn backed_up(role: Role, values: &[f64]) -> Option<f64> {
    match role {
        Role::Max => values.iter().copied().reduce(f64::max),
        Role::Min => values.iter().copied().reduce(f64::min),
        _ => None,
    }
}

impl Frame {
    fn new(role: Option<Role>, window: Window) -> Self {
        Self {
            role,
            entered_with: window,
            window,
            is_inner: false,
            has_own_cut: false,
            has_cut_below: false,
        }
    }

    fn bound(&self, value: Option<f64>, pruning: Option<Pruning>) -> Bound {
        match (pruning.zip(value), self.role) {
            (Some((pruning, value)), _) => {
                pruning.bound(value, self.entered_with, self.has_cut_below)
            }
            (None, Some(Role::Max)) if self.has_own_cut => Bound::AtLeast,
            (None, Some(Role::Min)) if self.has_own_cut => Bound::AtMost,
            _ => Bound::Exact,
        }
    }
}

/// Gives `None` if `variant` would have cut elsewhere than the agent did.
fn write(
    events: &[Event<'_>],
    root: Option<Role>,
    variant: Option<Variant>,
    mut style: Style,
) -> Option<Record> {
    style.pruning = variant.map_or(Pruning::Never, |variant| variant.pruning);
    let mut writer = Writer::new(style);
    let mut stack = vec![Frame::new(root, Window::FULL)];
    for event in events {
        let is_root = stack.len() == 1;
        let Some(node) = stack.last_mut() else { break };
        let pruning = variant
            .filter(|variant| variant.narrows_root || !is_root)
            .filter(|_| matches!(node.role, Some(Role::Max | Role::Min)))
            .map(|variant| variant.pruning);
        if let Event::Enter(..) | Event::Cut(_) = event {
            let should_cut = node.is_inner && pruning.is_some_and(|rule| rule.cuts(node.window));
            if variant.is_some() && should_cut != matches!(event, Event::Cut(_)) {
                return None;
            }
            if let Some(role) = node.role.filter(|_| !node.is_inner) {
                writer.note(SearchEvent::Choose(role, pruning.map(|_| node.window)));
            }
            node.is_inner = true;
        }
        match *event {
            Event::Enter(label, role) => {
                let window = pruning.map_or(Window::FULL, |_| node.window);
                stack.push(Frame::new(role, window));
                writer.note(SearchEvent::Enter(label));
                writer.note(SearchEvent::Count(1));
            }
            Event::Cut(action) => {
                (node.has_own_cut, node.has_cut_below) = (true, true);
                writer.note(SearchEvent::Refuse(Label::new(action), Reason::Cut));
            }
            Event::Refuse { label, why, .. } => writer.refuse_in_words(label, why, false),
            Event::Leave(value) => {
                writer.note(SearchEvent::Leave(value, node.bound(value, pruning)));
                let has_cut = stack.pop()?.has_cut_below;
                if let Some(parent) = stack.last_mut() {
                    parent.has_cut_below |= has_cut;
                    if let Some(value) = value {
                        parent.window = parent.window.after(parent.role == Some(Role::Max), value);
                    }
                }
            }
            _ => {}
        }
        if !writer.takes_events() {
            break;
        }
    }
    writer.finish().ok()?
}
