//! A study as the words of a command line.

use std::collections::BTreeMap;

use super::Study;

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
        let mut options: Vec<(&str, Vec<String>)> = vec![
            ("--level", self.levels.clone()),
            ("--agent", self.agents.clone()),
            ("--preset", self.presets.clone()),
            ("--set", pairs(&self.set)),
            ("--case", self.cases.iter().map(case).collect()),
            ("--vary", self.vary.iter().map(vary).collect()),
            ("--rule", pairs(&self.rules)),
            ("--opponent", self.opponent.iter().cloned().collect()),
            ("--set-opponent", pairs(&self.set_opponent)),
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

/// Splits at the commas that are outside brackets. A value wholly in square brackets loses them,
/// which is how a formula with a list of weights is given.
pub fn split_values(text: &str) -> Vec<String> {
    let mut depth = 0_usize;
    let is_separator = |letter: char| {
        match letter {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        letter == ',' && depth == 0
    };
    let unwrapped = |value: &str| {
        let inner = value
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'));
        inner.unwrap_or(value).to_owned()
    };
    text.split(is_separator)
        .map(str::trim)
        .filter(|value| !value.is_empty())
        .map(unwrapped)
        .collect()
}

/// The text that [`split_values`] splits into `values`.
pub fn join_values(values: &[String]) -> String {
    let bracketed = |value: &String| {
        if split_values(value) == [value.as_str()] {
            value.clone()
        } else {
            format!("[{value}]")
        }
    };
    values.iter().map(bracketed).collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_inside_brackets_does_not_split() {
        let values = split_values("h1, min(dots, 3),[a * b where a = 1, b = 2]");
        assert_eq!(values, ["h1", "min(dots, 3)", "a * b where a = 1, b = 2"]);
        assert_eq!(split_values(&join_values(&values)), values);
    }
}
