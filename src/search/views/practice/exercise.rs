//! One question about a recorded search, of any topic.

use serde::{Deserialize, Serialize};

use super::cuts::{self, NextCut};
use super::next_node::NextNode;
use super::value::Value;
use super::verdict::Verdict;
use crate::model::Error;
use crate::scene::Overlay;
use crate::search::record::{self, Positions, ROOT, Record};

/// A tree of more nodes is too much to search by hand in one question.
const LARGEST_SHEET: usize = 130;

/// These names are part of the lesson file's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Topic {
    /// Which node of the frontier is expanded next.
    NextNode,
    /// What value a node backs up.
    Value,
    /// What alpha-beta cuts.
    Cuts,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise(Form);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Form {
    NextNode(NextNode),
    Value(Value),
    NextCut(NextCut),
    AllCuts,
}

impl Topic {
    pub const ALL: [Self; 3] = [Self::NextNode, Self::Value, Self::Cuts];

    pub fn title(self) -> &'static str {
        match self {
            Self::NextNode => "Next node",
            Self::Value => "Value",
            Self::Cuts => "Cuts",
        }
    }

    /// Whether this kind of search has questions on the topic.
    pub fn suits(self, record: &Record) -> bool {
        let is_tree = record.style.order.is_none();
        match self {
            Self::NextNode => !is_tree,
            Self::Value => is_tree && record.style.form == record::Form::Search,
            Self::Cuts => record.has_windows(),
        }
    }
}

impl Exercise {
    /// The first question on `topic` from the step `from` on. Before the search of a small tree
    /// that is all on the board, it is about the whole tree, as on an exercise sheet.
    pub fn find(record: &Record, topic: Topic, from: u32) -> Result<Self, Error> {
        let is_small = record.generated(record.last_step()).len() <= LARGEST_SHEET;
        let is_sheet = from == 0 && record.style.positions == Positions::Tree && is_small;
        let form = match topic {
            _ if !topic.suits(record) => None,
            Topic::NextNode => NextNode::find(record, from).map(Form::NextNode),
            Topic::Value if is_sheet && record[ROOT].value.get().is_some() => {
                Some(Form::Value(Value::of_root()))
            }
            Topic::Value => Value::find(record, from).map(Form::Value),
            Topic::Cuts if is_sheet => Some(Form::AllCuts),
            Topic::Cuts => NextCut::find(record, from).map(Form::NextCut),
        };
        let message = format!(
            "this search has no question about \"{}\" from step {from} on; choose an earlier step or another search",
            topic.title()
        );
        form.map(Self).ok_or(Error::new(message))
    }

    pub fn topic(&self) -> Topic {
        match self.0 {
            Form::NextNode(_) => Topic::NextNode,
            Form::Value(_) => Topic::Value,
            Form::NextCut(_) | Form::AllCuts => Topic::Cuts,
        }
    }

    /// The step at which it is asked.
    pub fn step(&self) -> u32 {
        match &self.0 {
            Form::NextNode(form) => form.step,
            Form::Value(form) => form.step,
            Form::NextCut(form) => form.step,
            Form::AllCuts => 0,
        }
    }

    /// The step that shows the answer.
    pub fn solution_step(&self, record: &Record) -> u32 {
        match &self.0 {
            Form::NextNode(_) | Form::NextCut(_) => self.step() + 1,
            Form::Value(form) => record[form.node].left_at,
            Form::AllCuts => record.last_step(),
        }
    }

    pub fn question(&self, record: &Record) -> String {
        match &self.0 {
            Form::NextNode(form) => form.question(),
            Form::Value(form) => form.question(record),
            Form::NextCut(form) => form.question(record),
            Form::AllCuts => cuts::ALL_CUTS.to_owned(),
        }
    }

    /// The answers to pick from. With none, the answer is typed.
    pub fn choices(&self, record: &Record) -> Vec<String> {
        match &self.0 {
            Form::NextNode(form) => form.choices(record),
            Form::NextCut(_) => vec!["Yes".to_owned(), "No".to_owned()],
            Form::Value(_) | Form::AllCuts => Vec::new(),
        }
    }

    /// What the question adds to the board.
    pub fn overlay(&self, record: &Record) -> Option<Overlay> {
        match &self.0 {
            Form::NextNode(form) => Some(form.overlay(record)),
            _ => None,
        }
    }

    pub fn solution(&self, record: &Record) -> String {
        match &self.0 {
            Form::NextNode(form) => form.solution(record),
            Form::Value(form) => form.solution(record),
            Form::NextCut(form) => form.solution(record),
            Form::AllCuts => cuts::solution_of_all(record),
        }
    }

    /// Fails if `answer` is of the wrong kind, which is no wrong answer.
    pub fn judge(&self, record: &Record, answer: &str) -> Result<Verdict, Error> {
        let answer = answer.trim();
        let (verdict, remedy) = match &self.0 {
            Form::NextNode(form) => (form.judge(record, answer), "Choose one of the letters."),
            Form::Value(form) => (
                form.judge(record, answer),
                "Write a number, such as 3, -2.5 or 7/2.",
            ),
            Form::NextCut(form) => (form.judge(record, answer), "Answer yes or no."),
            Form::AllCuts => (
                cuts::judge_all(record, answer),
                "Name the branches, or write none.",
            ),
        };
        verdict.ok_or(Error::new(remedy))
    }
}
