//! The flags that describe an SPRT, for the commands that play one or read one.

use super::{Model, chance, two_leads};
use crate::config::settings::{Sprt, USUAL_ALPHA};

#[derive(clap::Args)]
#[command(next_help_heading = "The test")]
pub struct TestFlags {
    /// An SPRT: is the lead ELO0 or ELO1?
    #[arg(long, value_name = "ELO0,ELO1", value_parser = two_leads, allow_hyphen_values = true)]
    sprt: Option<[f64; 2]>,
    /// The SPRT's kind of Elo [default: normalized]
    #[arg(long, value_name = "M", value_enum, ignore_case = true, requires = "sprt")]
    model: Option<Model>,
    /// The accepted chance of a false winner, or of accepting ELO1 when ELO0 is true [default: 0.05]
    #[arg(long, value_parser = error_rate)]
    alpha: Option<f64>,
    /// The chance of accepting ELO0 when ELO1 is true [default: 0.05]
    #[arg(long, value_parser = error_rate, requires = "sprt")]
    beta: Option<f64>,
}

impl TestFlags {
    pub fn sprt(&self) -> Option<Sprt> {
        let [elo0, elo1] = self.sprt?;
        let [alpha, beta] = [self.alpha, self.beta].map(|rate| rate.unwrap_or(USUAL_ALPHA));
        let model = self.model.unwrap_or(Model::Normalized).into();
        Some(Sprt { elo0, elo1, alpha, beta, model })
    }

    /// The verdicts' level, if it was given.
    pub fn alpha(&self) -> Option<f64> {
        self.alpha.filter(|_| self.sprt.is_none())
    }
}

fn error_rate(text: &str) -> Result<f64, &'static str> {
    let rate = chance(text).ok().filter(|&rate| rate < 0.5);
    rate.ok_or("give a chance above 0 and below 0.5, such as 0.05 or 5%")
}
