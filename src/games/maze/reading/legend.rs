//! What each symbol of a map means: what the user said, or else what is usual.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::chosen::{AUTO, Chosen, coordinates};
use super::table::{Form, Table};
use crate::games::maze::grid::COSTS;
use crate::model::text::excerpt;
use crate::model::text::table::{fields, is_box_drawing};
use crate::model::{Error, LegendEntry};

const WALLS: &str = "#%@XxWwT+|=■▓▒█⬛🧱🟥🟫";
const FLOORS: &str = "._·□░⬜";
/// The letters that may mark the start and the goal. The first that the map has is used.
const STARTS: &str = "SsAaPp";
const GOALS: &str = "GgEeBbFf";
/// These mark the goal if nothing else does, and they stand only once.
const LONE_GOALS: &str = "XxTD.";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Wall,
    Floor,
    Cost(f64),
    Water,
    Start,
    Goal,
}

struct Entry {
    count: usize,
    meaning: Option<Meaning>,
}

pub(super) struct Legend<'a> {
    /// Each key is the symbol where it first stands.
    entries: IndexMap<&'a str, Entry, FxBuildHasher>,
    pub assumes_one_is_wall: bool,
}

/// How a rule or a message spells `symbol`.
pub(super) fn name_of(symbol: &str) -> &str {
    if symbol.is_empty() { "space" } else { symbol }
}

fn is_among(symbol: &str, letters: &str) -> bool {
    symbol
        .parse()
        .is_ok_and(|letter: char| letters.contains(letter))
}

impl<'a> Legend<'a> {
    pub fn new(table: &Table<'a>, chosen: &Chosen<'_>) -> Self {
        let mut legend = Self {
            entries: IndexMap::default(),
            assumes_one_is_wall: false,
        };
        for symbol in table.symbols() {
            let unknown = Entry {
                count: 0,
                meaning: None,
            };
            legend.entries.entry(symbol).or_insert(unknown).count += 1;
        }
        legend.assign(Meaning::Start, |symbol| {
            chosen.start == Some(name_of(symbol))
        });
        legend.assign(Meaning::Goal, |symbol| chosen.goal == Some(name_of(symbol)));
        for (meaning, rule) in [(Meaning::Wall, chosen.wall), (Meaning::Floor, chosen.floor)] {
            let named = legend.named_by(rule);
            legend.assign(meaning, |symbol| named.contains(&symbol));
        }
        if table.form == Form::MovingAi {
            legend.assign(Meaning::Floor, |symbol| is_among(symbol, ".GS"));
            legend.assign(Meaning::Wall, |symbol| is_among(symbol, "@OT"));
            legend.assign(Meaning::Water, |symbol| symbol == "W");
        } else {
            legend.assign_marks(table, chosen);
            legend.assign_terrain();
            legend.assign_zero_and_one(chosen, !table.barriers.is_empty());
        }
        legend
    }

    pub fn meaning(&self, symbol: &str) -> Option<Meaning> {
        self.entries.get(symbol)?.meaning
    }

    pub fn symbols(&self, meaning: Meaning) -> impl Iterator<Item = &'a str> {
        let entries = self.entries.iter();
        entries
            .filter_map(move |(&symbol, entry)| (entry.meaning == Some(meaning)).then_some(symbol))
    }

    fn has(&self, meaning: Meaning) -> bool {
        self.symbols(meaning).next().is_some()
    }

    /// How often `symbol` stands in the map, if it has no meaning yet.
    fn unassigned(&self, symbol: &str) -> Option<usize> {
        let entry = self.entries.get(symbol)?;
        entry.meaning.is_none().then_some(entry.count)
    }

    /// Gives `meaning` to the symbols that `is_meant` accepts and that have none yet.
    fn assign(&mut self, meaning: Meaning, is_meant: impl Fn(&str) -> bool) {
        for (symbol, entry) in &mut self.entries {
            if entry.meaning.is_none() && is_meant(symbol) {
                entry.meaning = Some(meaning);
            }
        }
    }

    /// A rule such as `wall=HX` or `wall=-1,99` names whole symbols where it can, and otherwise each
    /// of its characters.
    fn named_by(&self, rule: &str) -> Vec<&'a str> {
        let mut named = Vec::new();
        for word in rule.split_whitespace().chain(fields(rule)) {
            let symbols = self.entries.keys().copied();
            match symbols.clone().find(|symbol| name_of(symbol) == word) {
                Some(symbol) => named.push(symbol),
                None if word == "space" || fields(word).count() > 1 => {}
                None => named.extend(symbols.filter(|symbol| is_among(symbol, word))),
            }
        }
        named.into_iter().unique().collect()
    }

    fn assign_marks(&mut self, table: &Table<'_>, chosen: &Chosen<'_>) {
        let mut mark = |meaning, letters: &str, most: usize| {
            let fits = |letter: &String| self.unassigned(letter).is_some_and(|count| count <= most);
            let first = letters.chars().map(String::from).find(fits);
            if let Some(letter) = first.filter(|_| !self.has(meaning)) {
                self.assign(meaning, |symbol| symbol == letter);
            }
            self.has(meaning)
        };
        let has_start = mark(Meaning::Start, STARTS, usize::MAX);
        // Many `E`s or `F`s more likely mean empty or frozen, so only `G` marks several goals.
        mark(Meaning::Goal, &GOALS[..2], usize::MAX);
        mark(Meaning::Goal, &GOALS[2..], 1);
        let under_goal = |rule| table.symbol_at(*coordinates(rule)?.first()?);
        match chosen.goal.map(under_goal) {
            None if has_start => mark(Meaning::Goal, LONE_GOALS, 1),
            Some(Some(symbol)) if is_among(symbol, LONE_GOALS) => mark(Meaning::Goal, symbol, 1),
            _ => false,
        };
    }

    fn assign_terrain(&mut self) {
        let has_lines = self.unassigned("+").or(self.unassigned("|")).is_some();
        self.assign(Meaning::Wall, |symbol| {
            is_among(symbol, WALLS)
                || symbol.starts_with(is_box_drawing)
                || symbol
                    .parse()
                    .is_ok_and(|number| [-1.0, f64::INFINITY].contains(&number))
                || (symbol == "-" && has_lines)
        });
        self.assign(Meaning::Floor, |symbol| {
            ["", "-"].contains(&symbol) || is_among(symbol, FLOORS)
        });
        if !self.has(Meaning::Wall) {
            self.assign(Meaning::Wall, |symbol| symbol == "*");
        }
        for (symbol, entry) in &mut self.entries {
            let cost = symbol
                .parse()
                .ok()
                .filter(|cost| COSTS.contains(cost) && *symbol != "1");
            entry.meaning = entry.meaning.or(cost.map(Meaning::Cost));
        }
    }

    /// Each of the two is a wall in some maps and floor in others, so it takes the part that no other
    /// symbol has.
    fn assign_zero_and_one(&mut self, chosen: &Chosen<'_>, has_lines: bool) {
        use Meaning::{Floor, Wall};
        let has_walls = has_lines || self.has(Wall);
        let has_costs = self
            .entries
            .values()
            .any(|entry| matches!(entry.meaning, Some(Meaning::Cost(_))));
        let has_both = self.unassigned("0").and(self.unassigned("1")).is_some();
        let unless_named_as_wall = (!chosen.wall.is_empty()).then_some(Floor);
        let (zero, one) = match (has_walls, self.has(Floor)) {
            _ if has_costs => (unless_named_as_wall, Floor),
            (false, _) if has_both => {
                self.assumes_one_is_wall = true;
                (Some(Floor), Wall)
            }
            (false, true) => (Some(Wall), Wall),
            (true, has_floor) if has_floor || has_both => (unless_named_as_wall, Floor),
            _ => (Some(Floor), Floor),
        };
        if let Some(zero) = zero {
            self.assign(zero, |symbol| symbol == "0");
        }
        self.assign(one, |symbol| symbol == "1");
    }

    /// Refuses the first symbol that has no meaning.
    pub fn check(&self, table: &Table<'_>) -> Result<(), Error> {
        let Some((&symbol, _)) = self
            .entries
            .iter()
            .find(|(_, entry)| entry.meaning.is_none())
        else {
            return Ok(());
        };
        let shown = excerpt(symbol).escape_debug().to_string();
        let message = if table.form == Form::MovingAi {
            format!(
                "unknown character `{shown}`; a Moving AI map has `.GS` for ground, `W` for water \
                 and `@OT` for obstacles"
            )
        } else if symbol == "0" {
            self.question_about_zero()
        } else if symbol.parse::<f64>().is_ok() {
            format!(
                "a cost must be from {} to {}, not {shown}; set the rule `wall={shown}` if it is a wall",
                COSTS.start(),
                COSTS.end()
            )
        } else {
            let what = if symbol.chars().count() == 1 {
                "character"
            } else {
                "cell"
            };
            format!(
                "unknown {what} `{shown}`; use `#` wall, `.` or space floor, a number for a cost, `S` \
                 start and `G` goal, or name it in one of the rules `wall`, `floor`, `start` and `goal`"
            )
        };
        Err(table.error_at(symbol, message))
    }

    fn question_about_zero(&self) -> String {
        let is_cost = |(_, entry): &(_, &Entry)| matches!(entry.meaning, Some(Meaning::Cost(_)));
        let costs = self.entries.iter().filter(is_cost).collect_vec();
        let lone = costs.iter().all(|(_, entry)| entry.count == 1);
        let symbols = costs
            .iter()
            .map(|(symbol, _)| **symbol)
            .sorted()
            .collect_vec();
        match symbols[..] {
            [first, second] if lone => format!(
                "`{first}` and `{second}` each stand once, so they may be marks and not costs; set \
                 the rules `start={first}` and `goal={second}` if they are the start and the goal"
            ),
            [only] if lone => format!(
                "`{only}` stands once, so it may be a mark and not a cost; set the rule \
                 `goal={only}` if it is the goal, or `start={only}` if it is the start"
            ),
            // Numbers that only count on from 0 and 1 may be codes. Among any others, 1 is a cost.
            ["2"] | ["2", "3"] if self.entries.contains_key("1") => {
                "0 and 1 could each mean a wall here; set the rule `wall=0` if the zeros are \
                 walls, `wall=1` if the ones are, or `floor=0` if neither is"
                    .to_owned()
            }
            _ => "0 could mean a wall or floor here; set the rule `wall=0` if it is a wall, or \
                  `floor=0` if it is floor"
                .to_owned(),
        }
    }

    /// Each symbol, with the rule settings that would give it each other meaning. The costs are left
    /// out where there are many.
    pub fn entries(&self, chosen: &Chosen<'_>) -> Vec<LegendEntry> {
        const MOST: usize = 16;
        let (walls, floors) = (self.named_by(chosen.wall), self.named_by(chosen.floor));
        let entry = |(&symbol, entry): (&&str, &Entry)| {
            let name = name_of(symbol);
            let rules_for = |rule: &str| {
                let list = |own, named: &[&str]| {
                    let others = named
                        .iter()
                        .map(|other| name_of(other))
                        .filter(|other| *other != name);
                    (own, others.chain((own == rule).then_some(name)).join(" "))
                };
                let end = |own, value: Option<&str>| {
                    let value = if own == rule {
                        Some(name)
                    } else {
                        value.filter(|value| *value != name)
                    };
                    (own, value.unwrap_or_default().to_owned())
                };
                let rules = [
                    list("wall", &walls),
                    list("floor", &floors),
                    end("start", chosen.start),
                    end("goal", chosen.goal),
                ];
                let or_auto = |value: String| {
                    if value.is_empty() {
                        AUTO.to_owned()
                    } else {
                        value
                    }
                };
                rules.map(|(own, value)| (own, or_auto(value))).to_vec()
            };
            LegendEntry {
                symbol: name.to_owned(),
                count: entry.count,
                meaning: entry.meaning.map(Meaning::in_words),
                choices: ["wall", "floor", "start", "goal"]
                    .map(|rule| (rule, rules_for(rule)))
                    .to_vec(),
            }
        };
        let is_listed = |(_, entry): &(_, &Entry)| {
            self.entries.len() <= MOST || !matches!(entry.meaning, Some(Meaning::Cost(_)))
        };
        self.entries
            .iter()
            .filter(is_listed)
            .take(MOST)
            .map(entry)
            .collect()
    }
}

impl Meaning {
    fn in_words(self) -> String {
        match self {
            Self::Wall => "wall".to_owned(),
            Self::Floor => "floor".to_owned(),
            Self::Cost(cost) => format!("cost {cost}"),
            Self::Water => "water".to_owned(),
            Self::Start => "start".to_owned(),
            Self::Goal => "goal".to_owned(),
        }
    }
}
