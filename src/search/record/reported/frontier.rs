//! The record of a reported search that has a frontier.
//!
//! Many searches queue a state once for each path to it, and skip the stale entries as they come out.
//! All events are known here, so such an entry is shown as our own searches show it: as refused, or
//! as replaced by the better path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::context::Context;
use super::event::Event;
use crate::search::event::{Costs, Reason, SearchEvent};
use crate::search::record::label::Label;
use crate::search::record::node::NodeId;
use crate::search::record::steps::Record;
use crate::search::record::style::{Order, Positions, Style};
use crate::search::record::writer::Writer;

/// An entry that the agent put in its frontier.
struct Entry {
    state: usize,
    label: Label,
    costs: Costs,
    /// The least goes first.
    priority: i64,
    /// The step at which it is expanded, if it ever is.
    expanded_at: Option<i64>,
}

/// What has been written so far of one state.
#[derive(Clone, Default)]
struct Written {
    /// How many of its entries are in the frontier and will be expanded.
    pending: u32,
    /// Its entry that is in the frontier and will not be expanded.
    stale: Option<usize>,
    least_expanded_f: Option<f64>,
}

pub(super) fn record(events: &[Event<'_>], context: Context, style: Style) -> Option<Record> {
    let opened = || {
        events.iter().filter_map(|event| match *event {
            Event::Open { label, costs, .. } => Some((label, costs)),
            _ => None,
        })
    };
    let has_cells = opened().all(|(label, _)| label.cell().is_some());
    let positions = if has_cells {
        Positions::Cells
    } else {
        Positions::Ticks
    };
    let record_in = |order| {
        let style = Style {
            order: Some(order),
            positions,
            ..style
        };
        write(events, entries(events, order)?, context, style)
    };
    let is_informed = opened()
        .any(|(_, [g, h, f])| h.is_some_and(|h| h != 0.0) || f.is_some_and(|f| Some(f) != g));
    if is_informed {
        let is_greedy = opened().all(|(_, [_, h, f])| f.is_some() && f == h);
        return record_in(if is_greedy {
            Order::LeastH
        } else {
            Order::LeastF
        });
    }
    // The events do not say which blind search it is, so it is the first that explains them.
    for order in [Order::Oldest, Order::LeastG, Order::Newest] {
        let record = record_in(order)?;
        if record.first_out_of_order().is_none() {
            return Some(record);
        }
    }
    let mut record = record_in(Order::Oldest)?;
    record.has_unknown_order = true;
    let left_at = record.nodes.iter().map(|node| [0, node.left_at.into(), 0]);
    record.ranks = left_at.collect();
    Some(record)
}

/// An `expand` names a state, and takes the entry of that state that goes first in `order`.
fn entries(events: &[Event<'_>], order: Order) -> Option<Vec<Entry>> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut queues: Vec<BinaryHeap<Reverse<(i64, usize)>>> = Vec::new();
    let mut parent: Option<usize> = None;
    let mut step = 0;
    for event in events {
        match *event {
            Event::Open {
                state,
                label,
                costs: [g, h, f],
                ..
            } => {
                let one_step_on = parent.map_or(0.0, |parent| entries[parent].costs.g + 1.0);
                let (g, h) = (g.unwrap_or(one_step_on), h.unwrap_or(0.0));
                let f = f.unwrap_or(g + h);
                let priority = order.key(entries.len() as i64, f);
                let state = state as usize;
                if state == queues.len() {
                    queues.push(BinaryHeap::new());
                }
                let queue = queues.get_mut(state)?;
                queue.push(Reverse((priority, entries.len())));
                entries.push(Entry {
                    state,
                    label,
                    costs: Costs { g, h, f },
                    priority,
                    expanded_at: None,
                });
            }
            Event::Expand(state) => {
                let Reverse((_, entry)) = queues.get_mut(state as usize)?.pop()?;
                entries[entry].expanded_at = Some(step);
                parent = Some(entry);
                step += 1;
            }
            _ => {}
        }
    }
    Some(entries)
}

fn write(
    events: &[Event<'_>],
    entries: Vec<Entry>,
    context: Context,
    style: Style,
) -> Option<Record> {
    let has_cells = style.positions == Positions::Cells;
    let shown = |label: Label| {
        if has_cells {
            label
        } else {
            Label::new(label.action)
        }
    };
    let goes_by_value = style.order?.value_name().is_some();
    let expanded = (0..entries.len()).filter(|&index| entries[index].expanded_at.is_some());
    let mut expanded = expanded.sorted_by_key(|&index| entries[index].expanded_at);
    let mut opened = entries.iter().enumerate();

    let mut writer = Writer::new(style);
    let mut written = vec![Written::default(); entries.len()];
    // The writer replaces a node by the next with its number, so entries that coexist get their own.
    let mut numbers = vec![0; entries.len()];
    let mut next_number = 0;
    let (mut states, mut names, mut goal) = (Vec::new(), Vec::new(), None);
    for event in events {
        match *event {
            Event::Open { name, .. } => {
                let (index, entry) = opened.next()?;
                if entry.state == names.len() {
                    names.push(name.to_owned());
                }
                let state = &mut written[entry.state];
                if let Some(reason) = why_skipped(entry, state, &entries, goes_by_value) {
                    writer.note(SearchEvent::Refuse(shown(entry.label), reason));
                    continue;
                }
                let replaced = state.stale.take().map(|stale| numbers[stale]);
                numbers[index] = replaced.unwrap_or(next_number);
                next_number += usize::from(replaced.is_none());
                match entry.expanded_at {
                    Some(_) => state.pending += 1,
                    None => state.stale = Some(index),
                }
                states.push(entry.state as u32);
                // Ties are ranked as the agent in fact broke them.
                let tie_break = entry.expanded_at.unwrap_or(i64::MAX);
                writer.note(SearchEvent::Open {
                    edge: shown(entry.label),
                    number: numbers[index],
                    costs: entry.costs,
                    rank: [entry.priority, tie_break, index as i64],
                });
            }
            Event::Expand(_) => {
                let index = expanded.next()?;
                let (entry, state) = (&entries[index], &mut written[entries[index].state]);
                state.pending -= 1;
                let least = state.least_expanded_f.get_or_insert(entry.costs.f);
                *least = least.min(entry.costs.f);
                writer.note(SearchEvent::Expand(numbers[index]));
            }
            Event::Refuse {
                label,
                is_reached,
                why,
            } => writer.refuse_in_words(shown(label), why, is_reached),
            Event::Goal(state) => goal = Some(state),
            _ => {}
        }
        if !writer.takes_events() {
            break;
        }
    }
    let mut record = writer.finish().ok()??;
    states.truncate(record.nodes.len());
    record.states = states;
    if !names_repeat_cells(&record, names.len()) {
        record.details = names;
    }
    if let Some(goal) = goal_node(&record, goal, context) {
        record.nodes[goal as usize].reason = Some(Reason::Goal);
    }
    Some(record)
}

/// Why an entry that is never expanded need not be shown in the frontier.
fn why_skipped(
    entry: &Entry,
    state: &Written,
    entries: &[Entry],
    goes_by_value: bool,
) -> Option<Reason> {
    let is_no_worse = |f: f64| !goes_by_value || f <= entry.costs.f;
    let goes_first = |other: usize| entries[other].priority <= entry.priority;
    if entry.expanded_at.is_some() {
        None
    } else if state.least_expanded_f.is_some_and(is_no_worse) {
        Some(Reason::Expanded)
    } else {
        (state.pending > 0 || state.stale.is_some_and(goes_first)).then_some(Reason::InFrontier)
    }
}

/// Whether each state has a cell of its own, so that its name would add nothing.
fn names_repeat_cells(record: &Record, states: usize) -> bool {
    let cells = record.nodes.iter().filter_map(|node| node.label.cell());
    cells.unique().count() == states
}

/// The node of the state that the agent called its goal, or else the last that it expanded if that is
/// on the game's goal.
fn goal_node(record: &Record, named: Option<u32>, context: Context) -> Option<NodeId> {
    let last = record.step(record.last_step())?.node;
    match named {
        Some(state) if record.state(last) == state => Some(last),
        Some(state) => {
            (record.generated(record.last_step())).rfind(|&node| record.state(node) == state)
        }
        None => (Some(record[last].label.cell()?) == context.goal).then_some(last),
    }
}
