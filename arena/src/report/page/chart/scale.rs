use crate::base::text::grouped;

/// Agents publish any finite numbers, and the span of the largest would not be finite.
const LARGEST: f64 = 1e300;
const STEPS_WANTED: f64 = 5.0;

/// A range of values with round ends and round ticks, laid along a range of pixels.
pub(super) struct Scale {
    low: f64,
    high: f64,
    step: f64,
    pub pixels: (f64, f64),
}

impl Scale {
    /// The narrowest scale that holds `values`. Its ticks are whole numbers if they all are.
    pub fn holding(values: impl IntoIterator<Item = f64>) -> Self {
        let (mut low, mut high, mut whole) = (f64::MAX, f64::MIN, true);
        for value in values.into_iter().map(|value| value.clamp(-LARGEST, LARGEST)) {
            (low, high, whole) = (low.min(value), high.max(value), whole && value.fract() == 0.0);
        }
        if low > high {
            (low, high) = (0.0, 1.0);
        } else if high - low <= (high.abs() * 1e-9).max(1e-100) {
            let room = (high.abs() / 10.0).max(1.0);
            (low, high) = (low - room, high + room);
        }
        let rough = ((high - low) / STEPS_WANTED).max(if whole { 1.0 } else { 0.0 });
        let power = 10f64.powf(rough.log10().floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
        let step = steps.find(|step| *step >= rough * 0.8).unwrap_or(10.0 * power);
        let (low, high) = ((low / step).floor() * step, (high / step).ceil() * step);
        Self { low, high, step, pixels: (0.0, 1.0) }
    }

    /// The same ticks, over exactly this range.
    pub fn cut_to(self, low: f64, high: f64) -> Self {
        Self { low, high, ..self }
    }

    pub fn along(self, from: f64, to: f64) -> Self {
        Self { pixels: (from, to), ..self }
    }

    pub fn place(&self, value: f64) -> f64 {
        let share = (value.clamp(self.low, self.high) - self.low) / (self.high - self.low);
        self.pixels.0 + share * (self.pixels.1 - self.pixels.0)
    }

    /// Each tick's value and label.
    pub fn ticks(&self, unit: &str) -> Vec<(f64, String)> {
        let first = (self.low / self.step - 1e-6).ceil() as i64;
        let last = (self.high / self.step + 1e-6).floor() as i64;
        let values = (first..=last).map(|count| count as f64 * self.step);
        values.map(|value| (value, self.label(value).replacen('-', "−", 1) + unit)).collect()
    }

    fn label(&self, value: f64) -> String {
        let sign = if value < 0.0 { "-" } else { "" };
        let whole = |unit: f64| grouped((value.abs() / unit).round() as u64);
        match self.step {
            _ if value == 0.0 => "0".to_owned(),
            step if step < 1e-5 || value.abs() >= 1e12 => format!("{value:.1e}"),
            step if step >= 1e6 => format!("{sign}{}M", whole(1e6)),
            step if step >= 1e4 => format!("{sign}{}k", whole(1e3)),
            step if step >= 1.0 => format!("{sign}{}", whole(1.0)),
            step => format!("{value:.*}", (-step.log10() - 1e-9).ceil() as usize),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[f64]) -> String {
        let ticks = Scale::holding(values.iter().copied()).ticks("");
        ticks.into_iter().map(|(_, label)| label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round() {
        assert_eq!(labels(&[-130.5, 260.0]), "−200 −100 0 100 200 300");
        assert_eq!(labels(&[0.0, 50_000.0]), "0 10k 20k 30k 40k 50k");
        assert_eq!(labels(&[0.12, 0.55]), "0.1 0.2 0.3 0.4 0.5 0.6");
        assert_eq!(labels(&[1.0, 3.0]), "1 2 3");
    }

    #[test]
    fn any_finite_values_land_on_the_scale() {
        let values = [0.0, 5e-324, -1e-200, 1.0, 1.0 + 1e-15, 1e17, f64::MAX, f64::MIN];
        for (one, other) in values.iter().flat_map(|&one| values.map(|other| (one, other))) {
            let scale = Scale::holding([one, other]).along(0.0, 100.0);
            assert!((0.0..=100.0).contains(&scale.place(one)), "{one} {other}");
            assert!((2..=9).contains(&scale.ticks("").len()), "{one} {other}");
        }
    }
}
