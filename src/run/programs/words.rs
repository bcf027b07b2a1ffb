//! From a command as it is typed to its words. No shell runs.

/// Gives `None` if there are no words, or a quote is left open.
pub fn split(command: &str) -> Option<Vec<String>> {
    let words = if cfg!(windows) {
        split_as_on_windows(command)
    } else {
        shell_words::split(command).ok()
    };
    words.filter(|words| !words.is_empty())
}

/// Follows Microsoft's rules for a C program's arguments, in which a backslash is special only
/// before a double quote. Single quotes at the start of a word group too, so that a study from
/// another system works, but the apostrophe in a folder's name does not.
fn split_as_on_windows(command: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut open_quote = None;
    let mut letters = command.chars().peekable();
    while let Some(letter) = letters.next() {
        if open_quote.is_none() && letter.is_whitespace() {
            words.extend(word.take());
            continue;
        }
        let is_first = word.is_none();
        let word = word.get_or_insert_default();
        match (letter, open_quote) {
            ('\\', None | Some('"')) => {
                let mut backslashes = 1;
                while letters.next_if_eq(&'\\').is_some() {
                    backslashes += 1;
                }
                if letters.peek() != Some(&'"') {
                    word.push_str(&"\\".repeat(backslashes));
                    continue;
                }
                word.push_str(&"\\".repeat(backslashes / 2));
                if backslashes % 2 == 1 {
                    word.extend(letters.next());
                }
            }
            ('"', Some('"')) if letters.peek() == Some(&'"') => word.extend(letters.next()),
            (_, Some(quote)) if letter == quote => open_quote = None,
            ('"', None) => open_quote = Some(letter),
            ('\'', None) if is_first => open_quote = Some(letter),
            _ => word.push(letter),
        }
    }
    words.extend(word);
    open_quote.is_none().then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_backslashes_and_apostrophes_stay_in_their_words() {
        let cases: [(&str, &[&str]); 8] = [
            (
                r"py C:\Users\O'Neil\bot.py",
                &["py", r"C:\Users\O'Neil\bot.py"],
            ),
            (
                r#" "C:\Program Files\py.exe"  \\host\a "#,
                &[r"C:\Program Files\py.exe", r"\\host\a"],
            ),
            (
                r#"py 'my bots\"a".py' """#,
                &["py", r#"my bots\"a".py"#, ""],
            ),
            (r#""ab\"c" "\\" d"#, &[r#"ab"c"#, r"\", "d"]),
            (r#"a\\\b d"e f"g h"#, &[r"a\\\b", "de fg", "h"]),
            (r#"a\\\"b c d"#, &[r#"a\"b"#, "c", "d"]),
            (r#"a\\\\"b c" d e"#, &[r"a\\b c", "d", "e"]),
            (r#"a"b"" c""#, &[r#"ab" c"#]),
        ];
        for (command, words) in cases {
            assert_eq!(split_as_on_windows(command).unwrap(), words, "{command}");
        }
        assert_eq!(split_as_on_windows(r#"py "bot.py"#), None);
    }
}
