//! Intervals and tests, all at the 95% level.

use itertools::Itertools;

/// The significance level. Reports call a difference with a lower p-value "clear".
pub const SIGNIFICANCE: f64 = 0.05;
/// The standard normal's quantile of 97.5%.
pub const Z: f64 = 1.959_963_984_540_054;

/// Wilson's interval for the rate behind `wins` of `games`.
pub fn wilson(wins: u64, games: u64) -> (f64, f64) {
    let games = games as f64;
    let rate = wins as f64 / games;
    let centre = rate + Z * Z / (2.0 * games);
    let spread = Z * (rate * (1.0 - rate) / games + Z * Z / (4.0 * games * games)).sqrt();
    let end = |end: f64| (end / (1.0 + Z * Z / games)).clamp(0.0, 1.0);
    (end(centre - spread), end(centre + spread))
}

/// The two-sided p-value of a fair coin's falling `heads` and `tails` times. On the games that just
/// one of two sides won, this is McNemar's exact test.
pub fn sign_test(heads: u64, tails: u64) -> f64 {
    let fewer = heads.min(tails);
    let more = heads.max(tails);
    if more - fewer <= 1 {
        return 1.0;
    }
    let log_factorial = |number: u64| libm::lgamma(number as f64 + 1.0);
    let throws = heads + tails;
    let log_ways = log_factorial(throws) - log_factorial(fewer) - log_factorial(more);
    let mut chance = libm::exp(log_ways - throws as f64 * std::f64::consts::LN_2);
    let mut tail = 0.0;
    for count in (0..=fewer).rev() {
        tail += chance;
        chance *= count as f64 / (throws - count + 1) as f64;
    }
    (2.0 * tail).min(1.0)
}

/// Holm's correction of `p_values`, which are some of `tests` in all. Those left out are taken to
/// be the largest, which errs on the side of caution.
pub fn holm(p_values: &[f64], tests: usize) -> Vec<f64> {
    let order = (0..p_values.len()).sorted_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut corrected = vec![1.0; p_values.len()];
    let mut highest: f64 = 0.0;
    for (smaller, index) in order.enumerate() {
        highest = highest.max(p_values[index] * (tests - smaller) as f64);
        corrected[index] = highest.min(1.0);
    }
    corrected
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_intervals_match_the_textbook() {
        let interval = |wins, games| {
            let (low, high) = wilson(wins, games);
            format!("{low:.4} {high:.4}")
        };
        assert_eq!(interval(81, 263), "0.2553 0.3662");
        assert_eq!(interval(0, 20), "0.0000 0.1611");
    }

    #[test]
    fn the_sign_test_counts_both_tails() {
        for (wins, losses) in [(0, 0), (4, 4), (3, 4)] {
            assert_eq!(sign_test(wins, losses), 1.0);
        }
        // Of the 1,024 ways in which ten coins fall, 22 are as uneven as 1 to 9.
        assert!((sign_test(9, 1) - 22.0 / 1024.0).abs() < 1e-14);
    }

    #[test]
    fn holm_keeps_the_order_and_counts_tests_that_were_left_out() {
        assert_eq!(holm(&[0.25, 0.0625, 0.1875], 3), [0.375, 0.1875, 0.375]);
        assert_eq!(holm(&[0.0625, 0.5], 8), [0.5, 1.0]);
    }
}
