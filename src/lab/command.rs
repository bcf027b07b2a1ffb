//! A study as the words of a command line.

use std::collections::BTreeMap;

use super::Study;
use super::value_list::join_values;

/// For each seat, the options that give its agent and that agent's settings.
pub const SEAT_OPTIONS: [[&str; 2]; 2] = [["--agent", "--set"], ["--opponent", "--set-opponent"]];

impl Study {
    /// The start of a shell command that plays one game on `level`.
    pub fn run_command(&self, level: &str) -> String {
        let mut words =
            Vec::from(["mazemind", "run", &self.game, "--level", level].map(String::from));
        for (name, value) in &self.rules {
            words.extend(["--rule".to_owned(), format!("{name}={value}")]);
        }
        if let Some(max_ticks) = self.max_ticks {
            words.extend(["--max-ticks".to_owned(), max_ticks.to_string()]);
        }
        shell_words::join(words)
    }

    /// A shell command that plays this study.
    pub fn command(&self) -> String {
        let pair = |(key, value): (&String, &String)| format!("{key}={value}");
        let pairs = |map: &BTreeMap<String, String>| Vec::from_iter(map.iter().map(pair));

        let case = |case: &BTreeMap<String, String>| join_values(&pairs(case));
        let vary =
            |(name, values): &(String, Vec<String>)| format!("{name}={}", join_values(values));
        let (first_seed, end_seed) = self.seeds;
        let [[agent, set], [opponent, set_opponent]] = SEAT_OPTIONS;
        let mut options: Vec<(&str, Vec<String>)> = vec![
            ("--level", self.levels.clone()),
            (agent, self.agents.clone()),
            ("--preset", self.presets.clone()),
            (set, pairs(&self.set)),
            ("--case", self.cases.iter().map(case).collect()),
            ("--vary", self.vary.iter().map(vary).collect()),
            ("--rule", pairs(&self.rules)),
            (opponent, self.opponent.iter().cloned().collect()),
            (set_opponent, pairs(&self.set_opponent)),
            ("--seeds", vec![format!("{first_seed}..{end_seed}")]),
        ];
        if let Some(max_ticks) = self.max_ticks {
            options.push(("--max-ticks", vec![max_ticks.to_string()]));
        }
        let mut words = vec!["mazemind", "sweep", &self.game];
        for (flag, values) in &options {
            for value in values {
                words.extend([*flag, value]);
            }
        }
        shell_words::join(words)
    }
}
