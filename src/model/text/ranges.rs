//! Pairs of numbers as the command line takes them. Each error is a remedy, which clap shows.

use std::ops::Range;
use std::str::FromStr;

fn pair<T: FromStr>((first, second): (&str, &str)) -> Option<(T, T)> {
    first.trim().parse().ok().zip(second.trim().parse().ok())
}

/// `A..B`, which leaves B out.
pub fn range<T: FromStr + PartialOrd>(text: &str) -> Result<Range<T>, &'static str> {
    match text.split_once("..").and_then(pair) {
        Some((start, end)) if start < end => Ok(start..end),
        Some(_) => Err("the range is empty; A..B leaves B out, so B must be greater than A"),
        None => Err("write it as A..B with whole numbers, such as 0..20"),
    }
}

/// The same, or one number alone.
pub fn one_or_range(text: &str) -> Result<Range<usize>, &'static str> {
    let one = text
        .parse::<u32>()
        .map(|one| one as usize..one as usize + 1);
    one.or_else(|_| range(text))
}

pub fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let sides = text.split_once(['x', 'X', '×']).and_then(pair);
    sides.ok_or("write it as WxH, such as 1920x1080")
}

pub fn point(text: &str) -> Result<(f32, f32), &'static str> {
    let point = text.split_once(',').and_then(pair);
    point.ok_or("write it as X,Y from 0,0 at the top left, such as 12,5")
}
