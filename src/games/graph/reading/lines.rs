//! Edge lists, and the lines beside them that give estimates, positions, the start and the goal.

use itertools::Itertools;

use super::draft::{Draft, ESTIMATE, GOAL, NAME, START, WEIGHT, Way};
use super::table::{self, joined, trimmed};
use super::tokens::{Kind, Token};
use crate::model::Error;

pub(super) fn read<'a>(tokens: &[Token<'a>], draft: &mut Draft<'a>) -> Result<(), Error> {
    // `start A` is an edge in a graph that has a node called "start", which then occurs again.
    let occurs_once = |word: &&str| tokens.iter().filter(|token| token.says(&[word])).count() == 1;
    let mut reader = Reader {
        draft,
        keywords: START
            .iter()
            .chain(GOAL)
            .copied()
            .filter(occurs_once)
            .collect(),
        is_in_estimates: false,
    };
    let mut rows = Vec::new();
    let lines = tokens.split(|token| token.is("\n"));
    for line in lines.flat_map(statements) {
        let without_tabs = line.iter().filter(|token| !token.is("\t")).cloned();
        if line.iter().any(Token::is_text) && !reader.statement(&without_tabs.collect_vec())? {
            rows.push(line);
        }
    }
    table::read(&rows, draft)
}

/// The parts of a line such as `S -> A 1; A -> G 2` or `h(S) = 3, h(A) = 2`.
fn statements<'t, 'a>(line: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    let split = |tokens: &'t [Token<'a>], separator: &'static str, fewest: usize| {
        let edges = tokens.iter().filter(|token| token.is_edge()).count();
        let equations = tokens.iter().filter(|token| token.is("=")).count();
        let has_several = if edges > 0 { edges } else { equations } >= fewest;
        tokens.split(move |token| has_several && token.is(separator))
    };
    split(line, ";", 1).flat_map(move |part| split(part, ",", 2))
}

struct Reader<'d, 'a> {
    draft: &'d mut Draft<'a>,
    /// The words for the start and the goal that cannot be names of nodes.
    keywords: Vec<&'static str>,
    /// Under a heading such as "Heuristic:", `A 7` is an estimate.
    is_in_estimates: bool,
}

impl<'a> Reader<'_, 'a> {
    /// Reads `line` and gives true, unless it is a plain row of a table.
    fn statement(&mut self, line: &[Token<'a>]) -> Result<bool, Error> {
        let find = |marks| line.iter().position(|token| token.is(marks));
        let first = &line[0];
        if is_matrix_row(line) {
            return Ok(false);
        }
        if let Some(index) = line.iter().position(Token::is_edge) {
            let (before, after) = (trimmed(&line[..index]), &line[index + 1..]);
            let way = Way::of(&line[index]);
            self.neighbours(&self.name(before, first)?, after, way)?;
        } else if let (Some(1), Some(close)) = (find("(["), find(")]"))
            && (first.says(ESTIMATE) || first.says(&["pos", "position"]))
        {
            self.property(first, &line[2..close.max(2)], trimmed(&line[close..]))?;
        } else if self.heading(line) || self.setting(line)? {
        } else if let (true, (name, Some(value))) = (self.is_in_estimates, split_weight(line))
            && !name.iter().any(|token| token.is(",;|"))
        {
            self.draft.estimate(&self.name(name, first)?, value)?;
        } else if let Some((ends, weight)) = hyphenated(line) {
            self.draft.edge(ends.each_ref(), weight, Way::Pair)?;
        } else if let Some(colon) = find(":") {
            let from = self.name(trimmed(&line[..colon]), first)?;
            self.draft.node(&from)?;
            let listed = &line[colon + 1..];
            match listed.iter().any(Token::is_text) {
                true => self.neighbours(&from, listed, Way::Listed)?,
                false => self.draft.has_empty_list = true,
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// `h(A) = 7` or `pos(A) = 3 4`.
    fn property(
        &mut self,
        kind: &Token<'a>,
        name: &[Token<'a>],
        value: &[Token<'a>],
    ) -> Result<(), Error> {
        let name = self.name(name, kind)?;
        let values = value.iter().filter(|token| token.is_text()).collect_vec();
        match (kind.says(ESTIMATE), &values[..]) {
            (true, [value]) => self.draft.estimate(&name, value),
            (false, [x, y]) => self.draft.position(&name, &x.text, &y.text),
            (true, _) => Err(self
                .draft
                .error(kind.offset, "write an estimate as `h(A) = 7`")),
            (false, _) => Err(self
                .draft
                .error(kind.offset, "write a position as `pos(A) = 3 4`")),
        }
    }

    /// A line such as "My graph:", "directed", "Heuristic values:" or the header `node,h`.
    fn heading(&mut self, line: &[Token<'a>]) -> bool {
        let words = line.iter().filter(|token| token.is_text()).collect_vec();
        let is_title = words.len() == 1 || line[line.len() - 1].is(":");
        let says = |wanted| words.iter().any(|word| word.says(&[wanted]));
        let is_about_graph = is_title || says("graph") || says("edges");
        match words[..] {
            // `h:` is the empty list of a node called "h".
            [word, ..] if is_title && word.says(ESTIMATE) && word.text.len() > 1 => {
                self.is_in_estimates = true
            }
            [name, word] if name.says(NAME) && word.says(ESTIMATE) => self.is_in_estimates = true,
            [word] if word.says(&["edges", "graph"]) => self.is_in_estimates = false,
            [_, ..] if is_about_graph && says("directed") => self.draft.is_directed = Some(true),
            [_, ..] if is_about_graph && says("undirected") => self.draft.is_directed = Some(false),
            [word, _, ..]
                if is_title
                    && word.kind == Kind::Word
                    && !words.iter().any(|word| word.is_number()) => {}
            _ => return false,
        }
        true
    }

    /// A line such as `start = A`, `goal: G1, G2`, `nodes = A, B` or `size = 16 9`.
    fn setting(&mut self, line: &[Token<'a>]) -> Result<bool, Error> {
        let (key, value) = (&line[0], trimmed(&line[1..]));
        let has_weight = split_weight(value).1.is_some();
        let is_setting = match line.get(1) {
            Some(mark) if mark.is("=") => {
                !(self.is_in_estimates && line[line.len() - 1].is_number())
            }
            Some(mark) if mark.is(":") && key.says(&["nodes", "vertices"]) => true,
            Some(mark) if mark.is(":") => key.says(&self.keywords) && !has_weight,
            _ => {
                key.says(&self.keywords) && !has_weight && !line.iter().any(|token| token.is(",;|"))
            }
        };
        if !is_setting || value.is_empty() {
            return Ok(false);
        }
        let names = value
            .split(|token| token.is(","))
            .map(|name| self.name(name, key));
        let names: Vec<_> = names.try_collect()?;
        match value {
            _ if key.says(START) => self.draft.starts.extend(names),
            _ if key.says(GOAL) => self.draft.goals.extend(names),
            _ if key.says(&["node", "nodes", "vertices"]) => {
                for name in value.iter().filter(|token| token.is_text()) {
                    self.draft.node(name)?;
                }
            }
            [x, y] if key.says(&["size"]) => {
                self.draft.size = Some(self.draft.point(x.offset, &x.text, &y.text)?);
            }
            _ => {
                let message = "only `start`, `goal`, `node`, `size`, `h(A)` and `pos(A)` take `=`";
                return Err(self.draft.error(key.offset, message));
            }
        }
        Ok(true)
    }

    /// The edges to a list such as `A`, `A 4, B 2`, `A (cost 4)` or `(A, 4), (B, 2)`.
    fn neighbours(&mut self, from: &Token<'a>, list: &[Token<'a>], way: Way) -> Result<(), Error> {
        let mut is_in_brackets = false;
        let items = list.split(|token| {
            is_in_brackets = token.is("(") || (is_in_brackets && !token.is(")"));
            token.is(",") && !is_in_brackets
        });
        let items = items.map(split_weight).filter(|(name, _)| !name.is_empty());
        let items = match items.collect_vec()[..] {
            [] => {
                return Err(self
                    .draft
                    .error(from.offset, "this edge leads nowhere; name its other end"));
            }
            [(name, None), ([last], None)] if last.is_number() && way != Way::Listed => {
                if name[0].is_number() {
                    let message = "this could be a weight or a second node; write `1 -> 2 7` for a \
                                   weight, or each edge on a line of its own";
                    return Err(self.draft.error(last.offset, message));
                }
                vec![(name, Some(last))]
            }
            [([name], Some(_))]
                if way == Way::Listed && name.is_number() && list.iter().all(Token::is_text) =>
            {
                let message =
                    "these could be two neighbours, or one and its weight; write `2, 3` or `2 (3)`";
                return Err(self.draft.error(name.offset, message));
            }
            ref items => items.to_vec(),
        };
        for (name, weight) in items {
            let has_inner_number = name[..name.len() - 1].iter().any(Token::is_number);
            let last = &name[name.len() - 1];
            if name.len() > 1 && weight.is_none() && !last.text.starts_with(char::is_alphabetic) {
                self.draft.cost(last, "a weight")?;
            }
            let are_letters = name.iter().all(|word| word.text.chars().count() <= 2);
            if name.len() > 1 && (way == Way::Listed || has_inner_number || are_letters) {
                let message = "this could be one name or several; put commas between neighbours, \
                               and quotes round a name with spaces";
                return Err(self.draft.error(name[0].offset, message));
            }
            self.draft
                .edge([from, &self.name(name, from)?], weight, way)?;
        }
        Ok(())
    }

    /// `words` as one name. An error is placed at `near` if there are none.
    fn name(&self, words: &[Token<'a>], near: &Token<'a>) -> Result<Token<'a>, Error> {
        let stray = words.iter().find(|token| !token.is_text());
        joined(words).filter(|_| stray.is_none()).ok_or_else(|| {
            let message = "expected a node's name; write one edge a line, as `A B 4` or `A -> B 4`";
            self.draft.error(stray.unwrap_or(near).offset, message)
        })
    }
}

/// Whether it is a name and then numbers and dashes, where a dash stands for no edge.
fn is_matrix_row(line: &[Token<'_>]) -> bool {
    let is_cell = |token: &Token<'_>| token.is_number() || token.text == "-" || token.is(",;|");
    line.len() > 3
        && !line[0].is_number()
        && line[1..].iter().all(is_cell)
        && line.iter().any(Token::is_edge)
}

/// Splits `A 4`, `A: 4` or `A (cost = 4)` into the name and the number, if there is one.
fn split_weight<'t, 'a>(tokens: &'t [Token<'a>]) -> (&'t [Token<'a>], Option<&'t Token<'a>>) {
    match trimmed(tokens) {
        [name @ .., weight] if !name.is_empty() && weight.is_number() => match trimmed(name) {
            [name @ .., word] if !name.is_empty() && word.says(WEIGHT) => {
                (trimmed(name), Some(weight))
            }
            name => (name, Some(weight)),
        },
        name => (name, None),
    }
}

/// The ends and the weight of `A-B 4`. A hyphen is part of a name wherever another name follows.
fn hyphenated<'t, 'a>(line: &'t [Token<'a>]) -> Option<([Token<'a>; 2], Option<&'t Token<'a>>)> {
    let ([word], weight) = split_weight(line) else {
        return None;
    };
    let is_bare = word.kind == Kind::Word && (weight.is_some() || line.len() == 1);
    let ends: [&str; 2] = word
        .text
        .split(['-', '–'])
        .collect_array()
        .filter(|_| is_bare)?;
    let token = |name: &str| Token {
        text: name.to_owned().into(),
        ..word.clone()
    };
    Some((ends.map(token), weight))
}
