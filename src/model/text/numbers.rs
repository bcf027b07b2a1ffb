//! Rounding numbers, and writing them for people.

/// `number` with thousands separators: 14,434.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `number` with at most two decimals, and none where it is whole.
pub fn brief(number: f64) -> String {
    rounded(number, 100.0)
}

/// `number` to the nearest 1 / `scale`.
#[inline]
pub fn round_to(number: f64, scale: f64) -> f64 {
    // Adding zero turns a negative zero into a plain one.
    (number * scale).round() / scale + 0.0
}

/// `number` to the nearest 1 / `scale`, or in full if it is too large to have such a part.
pub fn rounded(number: f64, scale: f64) -> String {
    if (number * scale).abs() < 1e15 {
        round_to(number, scale).to_string()
    } else if number.is_infinite() {
        if number > 0.0 { "∞" } else { "-∞" }.to_owned()
    } else {
        number.to_string()
    }
}

/// `number` as JSON, with no decimal point if it is whole, so that a script reads an integer.
pub fn json_number(number: f64) -> serde_json::Value {
    match number.fract() == 0.0 {
        true => (number as i64).into(),
        false => number.into(),
    }
}

/// `seconds` as minutes and seconds: 1:05.
pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// `count` and a `noun` that has a regular plural: "1 gem", or "2 gems".
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
