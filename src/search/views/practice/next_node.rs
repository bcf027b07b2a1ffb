//! Which node of the frontier is expanded next?

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::correction::Correction;
use crate::scene::{Glyph, Ink, Mark, Overlay, Point, Shape};
use crate::search::record::{NodeId, Order, Record};
use crate::search::views::words::{name, number};

const LETTERS: [char; 4] = ['A', 'B', 'C', 'D'];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NextNode {
    pub step: u32,
    order: Order,
    next: NodeId,
    /// The next node and those just behind it in the frontier, sorted by name so that the order
    /// gives no hint. None ties with it.
    candidates: Vec<NodeId>,
}

impl NextNode {
    /// The first step from `from` on at which there is a choice.
    pub fn find(record: &Record, from: u32) -> Option<Self> {
        // A frontier that stays a single node for longer is a corridor, and no exercise.
        const FARTHEST: usize = 200;
        const MOST_RIVALS: usize = 200;
        let order = record.style.order?;
        (from..record.last_step()).take(FARTHEST).find_map(|step| {
            let frontier = record.frontier(step, MOST_RIVALS);
            let next = *frontier.first()?;
            // A tie would make two answers right.
            let is_tied =
                |node| order.value_name().is_some() && record.rank(node)[0] == record.rank(next)[0];
            let frontier = frontier
                .into_iter()
                .filter(|&node| node == next || !is_tied(node));
            // Two choices on one cell, or of one name, could not be told apart.
            let apart = frontier.unique_by(|&node| {
                let label = record[node].label;
                label.cell().ok_or(record.name(label).ok_or(node))
            });
            let mut candidates = apart.take(LETTERS.len()).collect_vec();

            candidates.sort_by_key(|&node| name(record, node));
            (candidates.len() > 1).then_some(Self {
                step,
                order,
                next,
                candidates,
            })
        })
    }

    pub fn question(&self) -> String {
        let search = match self.order {
            Order::Oldest => "breadth-first search",
            Order::Newest => "depth-first search",
            Order::LeastG => "uniform-cost search",
            Order::LeastH => "greedy search",
            Order::LeastF => "A*",
        };
        format!("Which node does {search} expand next?")
    }

    pub fn choices(&self, record: &Record) -> Vec<String> {
        let choice = |(letter, &id): (char, &NodeId)| {
            let node = &record[id];
            let [g, h] =
                [node.g, node.h].map(|figure| number(record, figure.get().unwrap_or_default()));
            let facts = match self.order {
                Order::Oldest | Order::Newest => format!("added as number {id}"),
                Order::LeastG => format!("g = {g}"),
                Order::LeastH | Order::LeastF => format!("g = {g}, h = {h}"),
            };
            match record.name(node.label) {
                Some(name) => format!("{name}: {facts}"),
                None => format!("{letter}: {}, {facts}", name(record, id)),
            }
        };
        LETTERS
            .into_iter()
            .zip(&self.candidates)
            .map(choice)
            .collect()
    }

    /// The candidates' letters on their cells.
    pub fn overlay(&self, record: &Record) -> Overlay {
        let help = "The nodes to choose from.";
        let mut overlay = Overlay::new("Choices", Ink::Yellow, Glyph::Label, help);
        for (letter, &node) in LETTERS.into_iter().zip(&self.candidates) {
            if let Some(cell) = record[node].label.cell() {
                let centre = Point::from(cell);
                overlay.push(Mark::filled(Shape::disc(centre, 0.4), overlay.ink, 1.0));
                overlay.push(Mark::text(letter, centre, 0.62, Ink::Ground));
            }
        }
        overlay
    }

    /// What a candidate is called: its own name, or else its letter.
    fn title(&self, record: &Record, node: NodeId) -> String {
        let index = self.candidates.iter().position(|&other| other == node);
        let name = record.name(record[node].label);
        name.map_or(LETTERS[index.unwrap_or(0)].to_string(), str::to_owned)
    }

    /// The priority of `node` in words, such as "B has f = 12".
    fn standing(&self, record: &Record, node: NodeId) -> String {
        let value = number(record, record[node].value.get().unwrap_or_default());
        match self.order.value_name() {
            Some(name) => format!("{} has {name} = {value}", self.title(record, node)),
            None => format!("{} was added as number {node}", self.title(record, node)),
        }
    }

    pub fn solution(&self, record: &Record) -> String {
        let standing = self.standing(record, self.next);
        format!("{standing}, and {}.", self.order.words())
    }

    /// The index of the candidate that `answer` names, or whose letter it begins with.
    fn chosen(&self, record: &Record, answer: &str) -> Option<usize> {
        if record.name(record[self.next].label).is_none() {
            let letter = answer.chars().next()?.to_ascii_uppercase();
            return LETTERS.iter().position(|&other| other == letter);
        }
        let is_named = |&node: &NodeId| name(record, node).eq_ignore_ascii_case(answer);
        let listed = self
            .choices(record)
            .iter()
            .position(|choice| choice == answer);
        listed.or(self.candidates.iter().position(is_named))
    }

    pub fn judge(&self, record: &Record, answer: &str) -> Option<Correction> {
        let chosen = *self.candidates.get(self.chosen(record, answer)?)?;
        let solution = self.solution(record);
        if chosen == self.next {
            return Some(Correction::right(&solution));
        }
        let standing = self.standing(record, chosen);
        Some(Correction::wrong(&format!("{standing}, but {solution}")))
    }
}
