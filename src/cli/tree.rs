//! `mazemind tree`.

use std::io::{self, BufWriter, Write};

use itertools::Itertools;
use serde_json::json;

use super::Done;
use crate::games::tree::{MAX_DEPTH, Outline, parse_leaves, random_leaves};
use crate::model::{Dice, Error, Stream, files};

/// Room for the deepest tree's leaves at their longest.
const LONGEST_INPUT: u64 = 32 * files::MIB;

/// Search a binary game tree with alpha-beta, once with each player at the root.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mazemind tree --leaves \"3 5 6 9 1 2 0 -1\"\n  mazemind tree \
        --depth 10 --seed 7 --json"
)]
pub struct Arguments {
    /// 2, 4, 8 or more whole numbers, from the left; - reads them from standard input
    #[arg(
        long,
        value_name = "LIST",
        allow_hyphen_values = true,
        required_unless_present = "depth"
    )]
    leaves: Option<String>,
    /// The depth that the leaves must fit, up to 20; without --leaves they are random
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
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
        let leaves = self.leaves()?;
        let [max_first, min_first] =
            [true, false].map(|max_first| Outline::new(&leaves, max_first, self.strategy));
        let mut out = BufWriter::new(out);
        if self.json {
            let result = json!({
                "depth": leaves.len().ilog2(),
                "leaves": leaves,
                "max_first": max_first.to_json(),
                "min_first": min_first.to_json(),
            });
            writeln!(out, "{result}")?;
        } else {
            write!(
                out,
                "Leaves: {}\n\n{max_first}\n{min_first}",
                leaves.iter().format(" ")
            )?;
        }
        Ok(out.flush()?)
    }

    /// The same leaves as the game `tree` has with this seed.
    fn leaves(&self) -> Result<Vec<i64>, Error> {
        let dice = &mut Dice::stream(self.seed, Stream::Setup);
        let mut leaves = match self.leaves.as_deref() {
            None => random_leaves(self.depth.expect("clap asks for leaves or a depth"), dice),
            Some("-") => files::read_text_from(io::stdin(), LONGEST_INPUT)
                .and_then(|text| parse_leaves(&text, self.depth))
                .map_err(|error| error.within("standard input"))?,
            Some(text) => parse_leaves(text.trim_start_matches('\u{feff}'), self.depth)
                .map_err(|error| error.within("--leaves"))?,
        };
        if self.shuffle {
            dice.shuffle(&mut leaves);
        }
        Ok(leaves)
    }
}
