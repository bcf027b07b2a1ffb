//! Making a user's text fit on a line.

/// The start of a user's text, short and printable enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut quoted = String::new();
    for character in text.chars().take(LONGEST) {
        if character.is_control() {
            quoted.extend(character.escape_debug());
        } else {
            quoted.push(character);
        }
    }
    if text.chars().nth(LONGEST).is_some() {
        quoted.push('…');
    }
    quoted
}

/// A user's text with a space for each line break or other control character.
pub fn one_line(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

/// `text`, ending in an ellipsis if it has more than this many letters.
pub fn shortened(text: &str, letters: usize) -> String {
    if text.chars().count() <= letters {
        return text.to_owned();
    }
    let start = text.chars().take(letters.saturating_sub(1));
    start.chain(['…']).collect()
}

/// `name` and `figure`, shortened to this many `letters` in all. The name is shortened first, but
/// not below `least_for_name`.
pub fn shortened_pair(
    [name, figure]: [&str; 2],
    letters: usize,
    least_for_name: usize,
) -> [String; 2] {
    let kept_for_name = name.chars().count().min(least_for_name);
    let figure = shortened(figure, letters.saturating_sub(kept_for_name));
    [
        shortened(name, letters.saturating_sub(figure.chars().count())),
        figure,
    ]
}

/// `text` with its middle cut out if it has over `most` characters. Settings often differ only at
/// their end.
pub fn elided(text: &str, most: usize) -> String {
    let length = text.chars().count();
    if length <= most {
        return text.to_owned();
    }
    let tail = most / 2;
    text.chars()
        .take(most - tail - 1)
        .chain(['…'])
        .chain(text.chars().skip(length - tail))
        .collect()
}
