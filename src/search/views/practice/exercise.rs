//! One question about a recorded search, of any topic.

use serde::{Deserialize, Serialize};

use super::correction::Correction;
use super::cuts::{self, NextCut};
use super::next_node::NextNode;
use super::value::NodeValue;
use crate::model::Error;
use crate::scene::Overlay;
use crate::search::record::{Form, Positions, ROOT, Record};

/// A tree of more nodes is too much to search by hand in one question.
const LARGEST_SHEET: usize = 130;

/// These names are part of the lesson file's format. Python uses the aliases, as the command line does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Topic {
    /// Which node of the frontier is expanded next.
    #[serde(alias = "next-node")]
    NextNode,
    /// What value a node backs up.
    #[serde(alias = "value")]
    Value,
    /// What alpha-beta cuts.
    #[serde(alias = "cuts")]
    Cuts,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise(Question);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Question {
    NextNode(NextNode),
    Value(NodeValue),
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
            Self::NextNode => !is_tree && !record.has_unknown_order,
            Self::Value => {
                is_tree && record.style.form == Form::Search && record[ROOT].role.is_some()
            }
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
        let question = match topic {
            _ if !topic.suits(record) => None,
            Topic::NextNode => NextNode::find(record, from).map(Question::NextNode),
            Topic::Value if is_sheet && record[ROOT].value.get().is_some() => {
                Some(Question::Value(NodeValue::of_root()))
            }
            Topic::Value => NodeValue::find(record, from).map(Question::Value),
            Topic::Cuts if is_sheet => Some(Question::AllCuts),
            Topic::Cuts => NextCut::find(record, from).map(Question::NextCut),
        };
        let message = format!(
            "this search has no question about \"{}\" from step {from} on; choose an earlier step or another search",
            topic.title()
        );
        question.map(Self).ok_or(Error::new(message))
    }

    pub fn topic(&self) -> Topic {
        match self.0 {
            Question::NextNode(_) => Topic::NextNode,
            Question::Value(_) => Topic::Value,
            Question::NextCut(_) | Question::AllCuts => Topic::Cuts,
        }
    }

    /// The step at which it is asked.
    pub fn step(&self) -> u32 {
        match &self.0 {
            Question::NextNode(question) => question.step,
            Question::Value(question) => question.step,
            Question::NextCut(question) => question.step,
            Question::AllCuts => 0,
        }
    }

    /// The step that shows the answer.
    pub fn solution_step(&self, record: &Record) -> u32 {
        match &self.0 {
            Question::NextNode(_) | Question::NextCut(_) => self.step() + 1,
            Question::Value(question) => record[question.node].left_at,
            Question::AllCuts => record.last_step(),
        }
    }

    pub fn question(&self, record: &Record) -> String {
        match &self.0 {
            Question::NextNode(question) => question.question(),
            Question::Value(question) => question.question(record),
            Question::NextCut(question) => question.question(record),
            Question::AllCuts => cuts::ALL_CUTS.to_owned(),
        }
    }

    /// The answers to pick from. With none, the answer is typed.
    pub fn choices(&self, record: &Record) -> Vec<String> {
        match &self.0 {
            Question::NextNode(question) => question.choices(record),
            Question::NextCut(_) => vec!["Yes".to_owned(), "No".to_owned()],
            Question::Value(_) | Question::AllCuts => Vec::new(),
        }
    }

    /// What the question adds to the board.
    pub fn overlay(&self, record: &Record) -> Option<Overlay> {
        match &self.0 {
            Question::NextNode(question) => Some(question.overlay(record)),
            _ => None,
        }
    }

    pub fn solution(&self, record: &Record) -> String {
        match &self.0 {
            Question::NextNode(question) => question.solution(record),
            Question::Value(question) => question.solution(record),
            Question::NextCut(question) => question.solution(record),
            Question::AllCuts => cuts::solution_of_all(record),
        }
    }

    /// Fails if `answer` cannot be parsed, which does not count as a wrong answer.
    pub fn judge(&self, record: &Record, answer: &str) -> Result<Correction, Error> {
        let answer = answer.trim();
        let (verdict, remedy) = match &self.0 {
            Question::NextNode(question) => (
                question.judge(record, answer),
                "Choose one of the nodes listed.",
            ),
            Question::Value(question) => (
                question.judge(record, answer),
                "Write a number, such as 3, -2.5 or 7/2.",
            ),
            Question::NextCut(question) => (question.judge(record, answer), "Answer yes or no."),
            Question::AllCuts => (
                cuts::judge_all(record, answer),
                "Name the branches, or write none.",
            ),
        };
        verdict.ok_or(Error::new(remedy))
    }
}
