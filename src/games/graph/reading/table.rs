//! Rows of plain fields: `A B 4` or CSV, perhaps under a count or a header, or an adjacency matrix.

use itertools::Itertools;

use super::draft::{Draft, FROM, NAME, TO, WEIGHT, Way};
use super::tokens::{Token, number};
use crate::model::Error;

/// The fields of a line. An empty one is `None`.
type Row<'a> = Vec<Option<Token<'a>>>;

/// `tokens` without the punctuation at either end.
pub(super) fn trimmed<'t, 'a>(mut tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let is_punctuation = |token: &Token<'_>| token.is("()[]:,;=|\t");
    while let [first, rest @ ..] = tokens
        && is_punctuation(first)
    {
        tokens = rest;
    }
    while let [rest @ .., last] = tokens
        && is_punctuation(last)
    {
        tokens = rest;
    }
    tokens
}

/// `tokens` as one, with a space between words.
pub(super) fn joined<'a>(tokens: &[Token<'a>]) -> Option<Token<'a>> {
    let mut whole = tokens.first()?.clone();
    for (before, token) in tokens.iter().tuple_windows() {
        let space = if before.is_text() && token.is_text() {
            " "
        } else {
            ""
        };
        whole.text.to_mut().extend([space, &token.text]);
    }
    Some(whole)
}

/// In a matrix every separator counts, since a cell may be empty.
fn fields<'a>(line: &[Token<'a>], is_of_matrix: bool) -> Row<'a> {
    let line = trimmed(line);
    let is_used = |separator: &&str| line.iter().any(|token| token.is(separator));
    let words = line.iter().filter(|token| !token.is("()\t"));
    // Two names and a weight may have a tab in one gap and a space in the other.
    let is_edge =
        |[from, to, weight]: [&Token<'_>; 3]| from.is_text() && to.is_text() && weight.is_number();
    let is_plain = !is_of_matrix && words.clone().collect_array().is_some_and(is_edge);
    let separator = [";", "|", "\t", ","].into_iter().find(is_used);
    let Some(separator) = separator.filter(|_| !is_plain) else {
        return words.cloned().map(Some).collect();
    };
    let fields = line.split(|token| token.is(separator));
    fields.map(|field| joined(trimmed(field))).collect()
}

pub(super) fn read<'a>(lines: &[&[Token<'a>]], draft: &mut Draft<'a>) -> Result<(), Error> {
    let cells = lines.iter().map(|line| fields(line, true)).collect_vec();
    if let Some(names) = matrix_names(&cells) {
        let is_spaced = |line: &[Token<'_>]| !line.iter().any(|token| token.is(";|\t,"));
        let mut body = lines.iter().zip(&cells).skip(1);
        if let Some((line, _)) =
            body.find(|(line, row)| is_spaced(line) && row.len() <= names.len())
        {
            let message = "this row is shorter than the header; write `-` where there is no edge";
            return Err(draft.error(line[0].offset, message));
        }
        return matrix(&names, &cells[1..], draft);
    }
    let rows = lines.iter().map(|line| fields(line, false)).collect_vec();
    if let Some((index, columns)) = full_header(&rows) {
        let width = rows[index].len();
        // In a longer row a comma may be a decimal point, and the columns may have shifted.
        if rows[index + 1..].iter().all(|row| row.len() <= width) {
            return rows[index + 1..]
                .iter()
                .try_for_each(|row| edge_in(row, columns, draft));
        }
    }
    let rows = Vec::from_iter(
        rows.into_iter()
            .map(|row| row.into_iter().flatten().collect_vec()),
    );
    let is_count = |row: &&Vec<Token<'_>>| row.len() == 1 && row[0].text.parse::<usize>().is_ok();
    let (counts, mut rows) = match rows.iter().take(2).take_while(is_count).count() {
        0 if has_two_counts(&rows, draft) => rows.split_at(1),
        lines => rows.split_at(lines),
    };
    let mut columns = [0, 1, 2];
    if let Some(named) = header(rows) {
        (columns, rows) = (named, &rows[1..]);
    }
    for row in rows {
        match columns.map(|column| row.get(column)) {
            [Some(from), Some(to), weight] if row.len() <= 3 && weight.is_none_or(has_digit) => {
                draft.edge([from, to], weight, Way::Pair)?;
            }
            _ => {
                let message = "expected two names and a weight, as in `A B 4`; put quotes round a \
                               name with spaces, and `#` before a comment";
                return Err(draft.error(row[0].offset, message));
            }
        }
    }
    check_counts(&counts.concat(), draft)
}

/// The row that names all three columns, and their places. Any title is above it, and other columns
/// are ignored.
fn full_header(rows: &[Row<'_>]) -> Option<(usize, [usize; 3])> {
    let is_title = |row: &&Row<'_>| !row.iter().flatten().skip(2).any(Token::is_number);
    let mut above_edges = rows.iter().take_while(is_title).take(5).enumerate();
    above_edges.find_map(|(index, row)| {
        let column = |words| {
            row.iter()
                .position(|word| word.as_ref().is_some_and(|word| word.says(words)))
        };
        Some((index, [column(FROM)?, column(TO)?, column(WEIGHT)?]))
    })
}

fn edge_in(row: &Row<'_>, columns: [usize; 3], draft: &mut Draft<'_>) -> Result<(), Error> {
    match columns.map(|column| row.get(column)?.as_ref()) {
        [Some(from), Some(to), weight] => draft.edge([from, to], weight, Way::Pair),
        _ => {
            let offset = row.iter().flatten().next().map_or(0, |field| field.offset);
            Err(draft.error(offset, "this row lacks one of its edge's ends"))
        }
    }
}

fn has_digit(token: &Token<'_>) -> bool {
    token.text.contains(|letter: char| letter.is_ascii_digit())
}

/// Whether the first row counts the nodes and the edges. It does if the second number fits, or if
/// the row cannot be an edge like the others.
fn has_two_counts(rows: &[Vec<Token<'_>>], draft: &Draft<'_>) -> bool {
    let Some((first, rest)) = rows.split_first() else {
        return false;
    };
    let Some([Ok(nodes), Ok(edges)]) = first
        .iter()
        .map(|field| field.text.parse::<usize>())
        .collect_array()
    else {
        return false;
    };
    let names = rest.iter().flat_map(|row| row.iter().take(2));
    let fits = edges == rest.len() && names.unique_by(|name| &name.text).count() <= nodes;
    fits || !draft.edges.is_empty() || rest.iter().any(|row| row.len() == 3)
}

/// A count that is wrong suggests that the file was cut short.
fn check_counts(counts: &[Token<'_>], draft: &mut Draft<'_>) -> Result<(), Error> {
    let (nodes, edges) = (draft.nodes.len(), draft.edges.len());
    let numbers = counts
        .iter()
        .filter_map(|count| count.text.parse::<usize>().ok());
    let fits = match numbers.collect_vec()[..] {
        [] => return Ok(()),
        [count] => count >= nodes || count == edges,
        [first, .., last] => first >= nodes && last == edges,
    };
    if !fits {
        let message = format!(
            "this looks like a count, but {nodes} nodes and {edges} edges follow; correct it, or \
             give it a weight if it is an edge"
        );
        return Err(draft.error(counts[0].offset, message));
    }
    if counts.len() == 2 && draft.edges.iter().all(|edge| edge.weight.is_none()) {
        let warning =
            "the first two numbers were read as counts; if they are an edge, put `--` between them";
        draft.warnings.push(warning.to_owned());
    }
    Ok(())
}

/// The columns of the two ends and the weight, if the first row is a header. Its words are then
/// either well known or stand over weights, and are not nodes.
fn header(rows: &[Vec<Token<'_>>]) -> Option<[usize; 3]> {
    let (first, rest) = rows.split_first()?;
    let is_node = |word: &Token<'_>| rest.iter().flatten().any(|field| field.text == word.text);
    let column = |words| first.iter().position(|word| word.says(words));
    let may_be_edge = first.iter().any(|word| word.is_number() || is_node(word));
    if first.len() > 3 || (may_be_edge && column(WEIGHT) != Some(2)) {
        return None;
    }
    match (column(FROM), column(TO)) {
        // A column that numbers the edges holds no weights.
        (Some(from), Some(to)) if column(NAME).is_some() => Some([from, to, 3]),
        (Some(from), Some(to)) => Some([from, to, 3 - from - to]),
        _ => (first.len() == 3 && rest.first()?.get(2)?.is_number()).then_some([0, 1, 2]),
    }
}

/// The names of a matrix, which stand both above its columns and before its rows.
fn matrix_names<'t, 'a>(rows: &'t [Row<'a>]) -> Option<Vec<&'t Token<'a>>> {
    let (header, body) = rows.split_first()?;
    let corner = header
        .len()
        .checked_sub(body.len())
        .filter(|&cells| cells <= 1)?;
    let name = |(above, row): (&'t Option<Token<'a>>, &'t Row<'a>)| {
        let before = row.first()?.as_ref()?;
        (above.as_ref()?.text == before.text).then_some(before)
    };
    let names: Vec<_> = header[corner..]
        .iter()
        .zip(body)
        .map(name)
        .collect::<Option<_>>()?;
    // Three rows of an edge list, such as `1 2 3`, `2 3 1` and `3 1 2`, can have the same form.
    let is_edge_list = rows
        .iter()
        .all(|row| row.len() <= 3 && row.iter().all(Option::is_some));
    (names.len() > 1 && !is_edge_list).then_some(names)
}

fn matrix(names: &[&Token<'_>], rows: &[Row<'_>], draft: &mut Draft<'_>) -> Result<(), Error> {
    for (from, row) in names.iter().zip(rows) {
        draft.node(from)?;
        if row.len() > names.len() + 1 {
            return Err(draft.error(
                from.offset,
                "this row is longer than the header; shorten it",
            ));
        }
        for (to, cell) in names.iter().zip(&row[1..]) {
            let is_edge = |cell: &&Token<'_>| {
                !cell.says(&["-", "inf", "∞"]) && number(&cell.text) != Some(0.0)
            };
            if let Some(weight) = cell.as_ref().filter(is_edge) {
                draft.edge([from, to], Some(weight), Way::Listed)?;
            }
        }
    }
    Ok(())
}
