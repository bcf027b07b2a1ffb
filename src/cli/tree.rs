//! `mazemind tree`.

use std::io::{self, BufWriter, Write};

use itertools::Itertools;
use serde_json::json;

use super::{Done, tell};
use crate::games::tree::{MAX_DEPTH, MOST_BRANCHES, Options, Outline, Tree};
use crate::model::{Dice, Error, Rules, Stream, files};

/// Room for the deepest tree's leaves at their longest.
const LONGEST_INPUT: u64 = 32 * files::MIB;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Cut {
    /// Once alpha >= beta
    Equal,
    /// Only once alpha > beta
    Strict,
}

/// Search a game tree with alpha-beta, once with each player at the root.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mazemind tree --leaves \"3 5 6 9 1 2 0 -1\"\n  mazemind tree \
        --leaves \"[[3,12,8],[2,[4,6]],5]\" --cut strict\n  mazemind tree \
        --depth 10 --seed 7 --json"
)]
pub struct Arguments {
    /// Nested brackets, JSON, an outline, or a list of leaves; - reads from standard input
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        required_unless_present = "depth"
    )]
    leaves: Option<String>,
    /// The depth that the leaves must fit, up to 20; without --leaves they are random
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// The branches of each node, for a list of leaves or a random tree [default: 2]
    #[arg(long, value_name = "B")]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=i64::from(MOST_BRANCHES)))]
    branching: Option<u32>,
    /// Who chooses from the root down: max, min or chance. The list repeats
    #[arg(long, value_name = "LIST", default_value = "max,min")]
    layers: String,
    /// When the rest of a node's branches are skipped
    #[arg(long, default_value = "equal", ignore_case = true)]
    cut: Cut,
    /// Put the leaves in a random order first
    #[arg(long)]
    shuffle: bool,
    /// The seed of the shuffle and of random leaves
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        allow_negative_numbers = true
    )]
    seed: i64,
    /// Also give the best move at every node, pruned or not
    #[arg(long)]
    strategy: bool,
    /// Print the result as a JSON object
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(&self, out: &mut dyn Write) -> Done {
        let mut tree = self.tree()?;
        if self.leaves.is_some() {
            tell("note", format!("read as {}", tree.reading()));
        }
        for note in &tree.warnings() {
            tell("note", note);
        }
        let leaves = tree.leaves_as_json();
        let mut out = BufWriter::new(out);
        if !self.json {
            writeln!(out, "Leaves: {}", leaves.iter().format(" "))?;
        }
        let mut result = json!({ "depth": tree.depth(), "leaves": leaves });
        for (name, max_first) in [("max_first", true), ("min_first", false)] {
            tree.set_max_first(max_first);
            let outline = Outline::new(&tree, self.cut == Cut::Strict, self.strategy);
            if self.json {
                result[name] = outline.to_json();
            } else {
                write!(out, "\n{outline}")?;
            }
        }
        if self.json {
            writeln!(out, "{result}")?;
        }
        Ok(out.flush()?)
    }

    /// The same tree as the game `tree` has with this seed.
    fn tree(&self) -> Result<Tree, Error> {
        let dice = &mut Dice::stream(self.seed, Stream::Setup);
        let options = Options {
            depth: self.depth,
            branching: self.branching,
            layers: &self.layers,
            shuffle: self.shuffle,
            prefix: "--",
        };
        match self.leaves.as_deref() {
            None => options.tree(None, dice),
            Some("-") => files::read_text_from(io::stdin(), LONGEST_INPUT)
                .and_then(|text| options.tree(Some(&text), dice))
                .map_err(|error| error.within("standard input")),
            Some(text) => options
                .tree(Some(text.trim_start_matches('\u{feff}')), dice)
                .map_err(|error| error.within("--leaves")),
        }
    }
}
