//! The beta distribution. statrs cuts its continued fraction off after 140 terms, which gives
//! wrong tails for the counts that a fast game reaches in a second.

use std::f64::consts::{SQRT_2, TAU};

use statrs::function::erf::erfc;
use statrs::function::gamma::ln_gamma;

/// From here on the normal approximation is as exact as the continued fraction.
const NORMAL_FROM: f64 = 1e11;

/// The chance that a Beta(`a`, `b`) variable is at most `x`.
pub(crate) fn cdf(a: f64, b: f64, x: f64) -> f64 {
    let total = a + b;
    let chance = if x <= 0.0 || x >= 1.0 {
        x
    } else if a.min(b) > NORMAL_FROM {
        let deviation = (a / total * b / total / total).sqrt();
        erfc((a / total - x) / deviation / SQRT_2) / 2.0
    } else if x < (a + 1.0) / (total + 2.0) {
        kernel(a, b, x) * fraction(a, b, x) / a
    } else {
        1.0 - kernel(a, b, x) * fraction(b, a, 1.0 - x) / b
    };
    chance.clamp(0.0, 1.0)
}

/// `x^a (1 - x)^b / B(a, b)`, in the saddle-point form, where no huge logarithms cancel.
pub(crate) fn kernel(a: f64, b: f64, x: f64) -> f64 {
    let total = a + b;
    let corrections = stirling_error(total) - stirling_error(a) - stirling_error(b);
    let deviances = deviance(a, total * x) + deviance(b, total * (1.0 - x));
    (a * b / (TAU * total)).sqrt() * (corrections - deviances).exp()
}

/// `ln Γ(z)` less Stirling's approximation of it.
fn stirling_error(z: f64) -> f64 {
    if z < 15.0 {
        return ln_gamma(z) - ((z - 0.5) * z.ln() - z + TAU.ln() / 2.0);
    }
    let square = z * z;
    (1.0 / 12.0 - (1.0 / 360.0 - (1.0 / 1260.0 - 1.0 / 1680.0 / square) / square) / square) / z
}

fn deviance(count: f64, expected: f64) -> f64 {
    let excess = (expected - count) / count;
    let log_ratio = if excess > -0.5 { excess.ln_1p() } else { (expected / count).ln() };
    count * (excess - log_ratio)
}

/// The incomplete beta function's continued fraction, by Lentz's method.
fn fraction(a: f64, b: f64, x: f64) -> f64 {
    let nonzero = |value: f64| if value.abs() < 1e-100 { 1e-100 } else { value };
    let (mut upper, mut lower) = (1.0, 1.0 / nonzero(1.0 - (a + b) * x / (a + 1.0)));
    let mut value = lower;
    for step in (1..100_000).map(f64::from) {
        let middle = a + 2.0 * step;
        let even = step * (b - step) * x / ((middle - 1.0) * middle);
        let odd = -(a + step) * (a + b + step) * x / (middle * (middle + 1.0));
        let before = value;
        for term in [even, odd] {
            lower = 1.0 / nonzero(1.0 + term * lower);
            upper = nonzero(1.0 + term / upper);
            value *= upper * lower;
        }
        if (value - before).abs() <= 1e-15 * value.abs() {
            break;
        }
    }
    value
}

#[cfg(test)]
mod tests {
    use statrs::function::beta::beta_reg;

    use super::*;

    #[test]
    fn agrees_with_statrs_where_its_fraction_converges() {
        let shapes = [0.5, 1.0, 2.7, 14.9, 15.0, 300.0];
        for (a, b) in shapes.into_iter().flat_map(|a| shapes.map(|b| (a, b))) {
            for x in [0.001, 0.3, 0.5, 0.93] {
                let (ours, theirs) = (cdf(a, b, x), beta_reg(a, b, x));
                assert!((ours - theirs).abs() <= 1e-9 * theirs + 1e-300, "{a} {b} {x}");
            }
        }
    }

    #[test]
    fn the_two_methods_meet() {
        for size in [NORMAL_FROM * 0.9, NORMAL_FROM * 1.1] {
            let one_deviation_below = 0.5 - (1.0 / (8.0 * size)).sqrt();
            assert!((cdf(size, size, one_deviation_below) - 0.158_655).abs() < 1e-5);
            assert!((cdf(size, size, 0.5) - 0.5).abs() < 1e-5);
        }
    }
}
