//! Names from files and the command line, as people write them.

/// Names with a fixed spelling or a capital, such as the field's abbreviations.
const TERMS: [(&str, &str); 12] = [
    ("alphabeta", "Alpha-beta"),
    ("astar", "A*"),
    ("bfs", "Breadth first"),
    ("dfs", "Depth first"),
    ("human", "You"),
    ("idastar", "IDA*"),
    ("iddfs", "Iterative deepening"),
    ("lrta", "LRTA*"),
    ("manhattan", "Manhattan"),
    ("mcts", "Monte Carlo tree search"),
    ("rta", "RTA*"),
    ("ucs", "Uniform cost"),
];

/// `name` for a label: `astar` is "A*", and `turn_cost` is "Turn cost".
pub fn in_words(name: &str) -> String {
    let mut words = in_lower_case_words(name);
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}

/// The same for the middle of a line. A technical term keeps its capitals.
pub fn in_lower_case_words(name: &str) -> String {
    match TERMS.iter().find(|(term, _)| *term == name) {
        Some((_, words)) => (*words).to_owned(),
        None => name.replace('_', " "),
    }
}
