//! A list of values as it is typed after `--vary`.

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
