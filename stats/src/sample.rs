//! Means of a few measurements, such as one for each training seed.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::Interval;

/// The size, mean and spread of some measurements.
///
/// ```
/// use arena_stats::Sample;
///
/// let sample = Sample::of(&[1.0, 2.0, 3.0]);
/// assert_eq!((sample.mean, sample.deviation), (2.0, 1.0));
/// assert!((sample.estimate().interval(0.05).high - 4.484).abs() < 0.001);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub size: usize,
    pub mean: f64,
    /// The sample standard deviation. It is 0 for fewer than two values.
    pub deviation: f64,
}

impl Sample {
    pub fn of(values: &[f64]) -> Self {
        let size = values.len();
        let mean = values.iter().sum::<f64>() / size.max(1) as f64;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        Self { size, mean, deviation: (squares / (size.max(2) - 1) as f64).sqrt() }
    }

    /// The mean with its error.
    pub fn estimate(self) -> Estimate {
        let variance = self.deviation.powi(2) / self.size.max(1) as f64;
        Estimate { value: self.mean, variance, freedom: (self.size.max(2) - 1) as f64 }
    }
}

/// A figure whose error follows Student's t distribution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub variance: f64,
    /// Degrees of freedom.
    pub freedom: f64,
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self { value, variance: 0.0, freedom: 1.0 }
    }

    /// The same figure with the independent error of `other` added (Welch and Satterthwaite).
    #[must_use]
    pub fn with_error_of(self, other: Self) -> Self {
        let variance = self.variance + other.variance;
        let doubt = |part: Self| (part.variance / variance).powi(2) / part.freedom;
        let freedom = if variance > 0.0 { 1.0 / (doubt(self) + doubt(other)) } else { 1.0 };
        Self { value: self.value, variance, freedom }
    }

    /// The difference from an independent figure.
    ///
    /// ```
    /// use arena_stats::Sample;
    ///
    /// let (new, old) = (Sample::of(&[5.0, 6.0, 7.0]), Sample::of(&[1.0, 2.0, 3.0]));
    /// let gain = new.estimate().minus(old.estimate());
    /// assert_eq!((gain.value, gain.freedom), (4.0, 4.0));
    /// assert_eq!(format!("{:.3}", gain.p()), "0.008");
    /// ```
    #[must_use]
    pub fn minus(self, other: Self) -> Self {
        Self { value: self.value - other.value, ..self.with_error_of(other) }
    }

    /// The confidence interval at level `alpha`.
    ///
    /// # Panics
    ///
    /// If `alpha` or `freedom` is NaN.
    pub fn interval(self, alpha: f64) -> Interval {
        let reach = -self.student().inverse_cdf((alpha / 2.0).clamp(1e-15, 0.5));
        let margin = reach * self.variance.sqrt();
        Interval { low: self.value - margin, high: self.value + margin }
    }

    /// The two-sided p-value of a true value of 0. With no measured error it is 1.
    ///
    /// # Panics
    ///
    /// It may panic if `value` or `freedom` is NaN.
    pub fn p(self) -> f64 {
        if self.variance > 0.0 {
            (2.0 * self.student().cdf(-self.value.abs() / self.variance.sqrt())).min(1.0)
        } else {
            1.0
        }
    }

    fn student(self) -> StudentsT {
        // More freedom than this changes no digit that is shown, and costs statrs its accuracy.
        StudentsT::new(0.0, 1.0, self.freedom.clamp(1.0, 10_000.0))
            .expect("the freedom is positive")
    }
}
