//! Does alpha-beta cut here, and where does it cut in a whole tree?

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::correction::Correction;
use crate::model::text::excerpt;
use crate::model::text::table::fields;
use crate::search::record::{NodeId, ROOT, Record, StepKind};
use crate::search::views::words::{comparison, path, subject};

/// A node that has just had a value from one branch, and has others left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NextCut {
    pub step: u32,
    node: NodeId,
}

impl NextCut {
    pub fn find(record: &Record, from: u32) -> Option<Self> {
        (from..record.last_step()).find_map(|step| {
            let child = record.step(step)?.node;
            let node = record[child].parent;
            let has_returned = child != ROOT && record[child].left_at == step;
            let has_more = record[node].left_at != step + 1;
            let prunes = has_returned && has_more && record.window(node, step).is_some();
            prunes.then_some(Self { step, node })
        })
    }

    pub fn question(&self, record: &Record) -> String {
        let chooser = subject(record, self.node);
        format!("Does {chooser} cut its remaining branches now?")
    }

    fn is_cut(&self, record: &Record) -> bool {
        let next = record.step(self.step + 1);
        next.is_some_and(|next| next.kind == StepKind::Cut)
    }

    pub fn solution(&self, record: &Record) -> String {
        let consequence = if self.is_cut(record) {
            "so nothing further down can change the choice above, and it cuts"
        } else {
            "so another branch could still change the choice above, and it goes on"
        };
        format!(
            "There {}, {consequence}.",
            comparison(record, self.node, self.step)
        )
    }

    pub fn judge(&self, record: &Record, answer: &str) -> Option<Correction> {
        let says_cut = match answer.to_lowercase().as_str() {
            "yes" => true,
            "no" => false,
            _ => return None,
        };
        let verdict = if says_cut == self.is_cut(record) {
            Correction::right
        } else {
            Correction::wrong
        };
        Some(verdict(&self.solution(record)))
    }
}

/// The path of each branch that is cut, with the node that cuts it.
fn cut_branches(record: &Record) -> Vec<(String, NodeId)> {
    let mut branches = Vec::new();
    let nodes = record.generated(record.last_step());
    for node in nodes.sorted_by_key(|&node| record[node].left_at) {
        for cut in record.cuts(node) {
            branches.push((format!("{}{}", path(record, node), cut.label.action), node));
        }
    }
    branches
}

pub const ALL_CUTS: &str = "Which branches does alpha-beta cut? Name each by its moves from the root, \
    written as one word, or write none.";

pub fn solution_of_all(record: &Record) -> String {
    match cut_branches(record).iter().map(|(path, _)| path).join(", ") {
        paths if paths.is_empty() => "Nothing is cut.".to_owned(),
        paths => format!("It cuts {paths}."),
    }
}

/// `answer` lists paths. The verdict explains the first mistake.
pub fn judge_all(record: &Record, answer: &str) -> Option<Correction> {
    let words = fields(answer).map(str::to_uppercase).collect_vec();
    words.first()?;
    let named = words
        .iter()
        .filter(|word| !["NONE", "AND"].contains(&word.as_str()))
        .collect_vec();
    let cut = cut_branches(record);
    let solution = solution_of_all(record);
    let is_cut = |name: &str| cut.iter().any(|(path, _)| name.starts_with(path));
    if let Some(extra) = named.iter().find(|name| !is_cut(name)) {
        let reason = why_searched(record, extra);
        return Some(Correction::wrong(&format!("{reason} {solution}")));
    }
    let Some((path, node)) = cut.iter().find(|(path, _)| !named.contains(&path)) else {
        return Some(Correction::right(&solution));
    };
    let comparison = comparison(record, *node, record[*node].left_at);
    let chooser = subject(record, *node);
    let text = format!("{chooser} cuts all of {path}, since {comparison}. {solution}");
    Some(Correction::wrong(&text))
}

fn why_searched(record: &Record, name: &str) -> String {
    let mut nodes = record.generated(record.last_step());
    let Some(node) = nodes.find(|&node| path(record, node) == name) else {
        return format!("The tree has no branch {}.", excerpt(name));
    };
    let parent = record[node].parent;
    let before = record[node].generated_at - 1;
    let chooser = subject(record, parent);
    if record.children(parent).next() == Some(node) {
        format!("{name} is the first branch of {chooser}, and a first branch is never cut.")
    } else if record.window(parent, before).is_none() {
        format!("{name} is searched, since {chooser} needs every value.")
    } else {
        format!(
            "{name} is searched, since {chooser} then has {}.",
            comparison(record, parent, before)
        )
    }
}
