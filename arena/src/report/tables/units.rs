//! How the returns and leads of an event with tables are worded.

use super::cells::NOTHING;
use crate::judge::{EventReport, Lead, Report};

#[derive(Clone, Copy, Default)]
pub struct Units {
    /// Whether a lead is one of returns. If not, it is one of scores.
    pub by_returns: bool,
    /// Of a return.
    decimals: i32,
}

impl Units {
    /// With two digits for the narrowest interval, and two or three for the largest mean.
    pub fn of(event: &EventReport) -> Self {
        let points = event.curves.iter().flat_map(|curve| &curve.points);
        let of_curves =
            points.filter_map(|point| point.returns).map(|at| at.return_high - at.return_low);
        let widths =
            event.standings.iter().filter_map(|row| Some(row.return_high? - row.return_low?));
        let means = event.standings.iter().filter_map(|row| row.mean_return).map(f64::abs);
        let largest = means.reduce(f64::max).filter(|&mean| mean > 0.0).map(|mean| mean / 3.0);
        let narrowest =
            widths.chain(of_curves).filter(|&width| width > 0.0).chain(largest).reduce(f64::min);
        let least = if event.scores_returns() { 0.0 } else { 0.01 };
        let decimals = 1.0 - narrowest.unwrap_or(0.1).max(least).log10().floor();
        Self { by_returns: event.scores_returns(), decimals: decimals.clamp(0.0, 6.0) as i32 }
    }

    /// Those of the event with this name.
    pub fn named(report: &Report, event: &str) -> Self {
        report.events.iter().find(|other| other.name == event).map(Self::of).unwrap_or_default()
    }

    /// A return: `-0.25`.
    pub fn amount(self, value: Option<f64>) -> String {
        let text = |value| {
            format!("{:.*}", self.decimals as usize, rounded(value, self.decimals, f64::round))
        };
        value.map_or_else(|| NOTHING.to_owned(), text)
    }

    /// `-0.31 to -0.19`, rounded outwards.
    pub fn range(self, low: Option<f64>, high: Option<f64>) -> String {
        let Some((low, high)) = low.zip(high) else { return NOTHING.to_owned() };
        let ends =
            [rounded(low, self.decimals, f64::floor), rounded(high, self.decimals, f64::ceil)];
        ends.map(|end| self.amount(Some(end))).join(" to ")
    }

    /// `+0.25`, or `+4.2%`.
    pub fn lead(self, lead: Option<f64>) -> String {
        lead.map_or_else(|| NOTHING.to_owned(), |lead| self.signed(lead, f64::round) + self.unit())
    }

    /// `-0.10 to +0.60`, rounded outwards.
    pub fn leads(self, low: f64, high: f64) -> String {
        format!(
            "{} to {}{}",
            self.signed(low, f64::floor),
            self.signed(high, f64::ceil),
            self.unit()
        )
    }

    pub fn lead_range(self, lead: &Lead) -> String {
        lead.lead.map_or_else(|| NOTHING.to_owned(), |_| self.leads(lead.lead_low, lead.lead_high))
    }

    /// What a lead is multiplied by to be shown, with [`Self::unit`] after it.
    pub fn factor(self) -> f64 {
        if self.by_returns { 1.0 } else { 100.0 }
    }

    pub fn unit(self) -> &'static str {
        if self.by_returns { "" } else { "%" }
    }

    /// What is scored.
    pub fn measure(self) -> &'static str {
        if self.by_returns { "mean return" } else { "score" }
    }

    fn signed(self, lead: f64, round: fn(f64) -> f64) -> String {
        let decimals = if self.by_returns { self.decimals } else { 1 };
        format!("{:+.*}", decimals as usize, rounded(lead * self.factor(), decimals, round))
    }
}

/// Never `-0`.
fn rounded(value: f64, decimals: i32, round: fn(f64) -> f64) -> f64 {
    let scale = 10_f64.powi(decimals);
    round(value * scale) / scale + 0.0
}
