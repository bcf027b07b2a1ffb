//! Log-scales large heuristic values, so that they stay below the value of a lost game.

/// `estimate` itself up to `limit`, and log-scaled above it. Clamping would make all large
/// estimates tie, whereas this keeps their order. The result is under 700 times `limit`.
#[inline]
pub(crate) fn log_scaled(estimate: f64, limit: f64) -> f64 {
    if estimate <= limit {
        estimate
    } else {
        limit * (1.0 + libm::log(estimate.min(f64::MAX) / limit))
    }
}

/// `value` as an integer that sorts as it does. It is in millionths, so that rounding errors break no
/// ties, and large values are log-scaled to fit.
#[inline]
pub(crate) fn fixed_point(value: f64) -> i64 {
    let size = log_scaled(value.abs(), 1e9) * 1e6;
    size.round().copysign(value) as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_estimates_keep_their_order_under_the_ceiling() {
        let values = [-5.0, 1e6, 2e6, 1e30, 1.01e30, f64::INFINITY].map(|h| log_scaled(h, 1e6));
        assert_eq!(values[..2], [-5.0, 1e6]);
        assert!(values.is_sorted_by(|a, b| a < b) && values[5] < 7e8);
    }
}
