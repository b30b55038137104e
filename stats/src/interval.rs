/// A range of values, with both its ends.
///
/// ```
/// use arena_stats::Interval;
///
/// let interval = Interval { low: 0.6, high: 1.2 };
/// assert!(!interval.contains(0.5));
/// assert_eq!(interval.including(0.5).as_share(), Interval { low: 0.5, high: 1.0 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The smallest interval that also holds `value`.
    #[must_use]
    pub fn including(self, value: f64) -> Self {
        Self { low: self.low.min(value), high: self.high.max(value) }
    }

    /// The part that lies between 0 and 1.
    #[must_use]
    pub fn as_share(self) -> Self {
        Self { low: self.low.clamp(0.0, 1.0), high: self.high.clamp(0.0, 1.0) }
    }

    /// From shares to the range in which 0 is `low` and 1 is `high`.
    #[must_use]
    pub fn scaled(self, low: f64, high: f64) -> Self {
        Self { low: low + self.low * (high - low), high: low + self.high * (high - low) }
    }

    /// The shares around `centre` that are not `rejected`.
    pub(crate) fn of_shares(centre: f64, rejected: impl Fn(f64) -> bool) -> Self {
        Self { low: edge(centre, 0.0, &rejected), high: edge(centre, 1.0, &rejected) }
    }
}

/// Bisects to the place where rejection begins.
fn edge(mut inside: f64, mut outside: f64, rejected: impl Fn(f64) -> bool) -> f64 {
    while (inside - outside).abs() > 1e-13 {
        let middle = inside.midpoint(outside);
        *(if rejected(middle) { &mut outside } else { &mut inside }) = middle;
    }
    outside
}
