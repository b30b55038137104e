//! `arena stats`: the arena's tests, for results from anywhere.

mod counts;
mod plan;
mod sprt;

use anyhow::Result;
use clap::ArgGroup;
use serde_json::Value;

pub(super) use sprt::TestFlags;

use super::TextOrJson;
use crate::base::error::Exit;
use crate::base::output::print;
use crate::config::settings::SprtModel;

/// Test results from anywhere, or plan how many games a question takes
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  arena stats --wins 14 --losses 6\n  \
    arena stats --pairs 7,126,405,308,21 --sprt 0,10\n  arena stats --plan 30 --draw-rate 0.4")]
#[command(group = ArgGroup::new("question").required(true).args(["wins", "pairs", "plan"]))]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// Games won
    #[arg(long, value_name = "W", value_parser = count, requires = "losses")]
    wins: Option<u64>,
    /// Games lost
    #[arg(long, value_name = "L", value_parser = count, conflicts_with_all = ["pairs", "plan"])]
    losses: Option<u64>,
    /// Games drawn
    #[arg(long, value_name = "D", value_parser = count, conflicts_with_all = ["pairs", "plan"])]
    draws: Option<u64>,
    /// How many pairs of games scored 0, ½, 1, 1½ and 2 points
    #[arg(long, value_name = "A,B,C,D,E", value_parser = five_counts, allow_hyphen_values = true)]
    pairs: Option<[u64; 5]>,
    /// Also weigh a lead of ELO0 against one of ELO1, as a sequential test does
    #[arg(long, value_name = "ELO0,ELO1", value_parser = two_leads)]
    #[arg(allow_hyphen_values = true, conflicts_with = "plan")]
    sprt: Option<[f64; 2]>,
    /// The SPRT's kind of Elo
    #[arg(long, value_name = "M", value_enum, ignore_case = true, default_value = "normalized")]
    model: Model,
    /// The SPRT's chance of accepting H0 when H1 is true
    #[arg(long, value_parser = chance, default_value_t = 0.05)]
    beta: f64,
    /// The accepted chance of a false winner
    #[arg(long, value_parser = chance, default_value_t = 0.05)]
    alpha: f64,
    /// Tell how many games it takes to show a lead of this size
    #[arg(long, value_name = "ELO", value_parser = lead)]
    plan: Option<f64>,
    /// The plan's wanted chance of showing the lead
    #[arg(long, value_parser = chance, default_value_t = 0.8, conflicts_with_all = ["wins", "pairs"])]
    power: f64,
    /// The plan's share of drawn games
    #[arg(long, value_name = "SHARE", value_parser = share, default_value_t = 0.0)]
    #[arg(conflicts_with_all = ["wins", "pairs"])]
    draw_rate: f64,
    /// How many matches the planned event has, as they share its alpha
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(default_value_t = 1, conflicts_with_all = ["wins", "pairs"])]
    matches: u32,
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: TextOrJson,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Model {
    #[value(alias = "normalised")]
    Normalized,
    Logistic,
}

impl From<Model> for SprtModel {
    fn from(model: Model) -> Self {
        match model {
            Model::Normalized => Self::Normalized,
            Model::Logistic => Self::Logistic,
        }
    }
}

/// One answer in both formats.
struct Answer {
    json: Value,
    text: String,
}

pub fn run(args: &Args) -> Result<Exit> {
    let answer = match args.plan {
        Some(elo) => plan::answer(args, elo)?,
        None => counts::answer(args)?,
    };
    print(&match args.format {
        TextOrJson::Json => format!("{}\n", answer.json),
        TextOrJson::Text => answer.text,
    })?;
    Ok(Exit::Done)
}

fn count(text: &str) -> Result<u64, &'static str> {
    let count = text.trim().parse().ok().filter(|&count| count <= 10_u64.pow(18));
    count.ok_or("a count is a whole number from 0 to 10^18")
}

fn five_counts(text: &str) -> Result<[u64; 5], &'static str> {
    let counts: Vec<u64> =
        text.trim_matches(['[', ']']).split(',').map(count).collect::<Result<_, _>>()?;
    counts.try_into().or(Err("give five counts with commas between, such as 7,126,405,308,21"))
}

fn lead(text: &str) -> Result<f64, &'static str> {
    let elo = text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 10_000.0);
    elo.ok_or("a lead is a number of Elo points, at most 10000")
}

fn two_leads(text: &str) -> Result<[f64; 2], &'static str> {
    // Testers write an SPRT's bounds in brackets.
    let text = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    let (elo0, elo1) =
        text.split_once(',').ok_or("give two leads with a comma between, such as 0,5")?;
    Some([lead(elo0.trim())?, lead(elo1.trim())?])
        .filter(|[elo0, elo1]| elo0 < elo1)
        .ok_or("ELO0 must be below ELO1")
}

fn share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
    share
        .filter(|share| (0.0..1.0).contains(share))
        .ok_or("give a share below 1, such as 0.3 or 30%")
}

fn chance(text: &str) -> Result<f64, &'static str> {
    let chance = share(text).ok().filter(|&chance| chance >= 1e-15);
    chance.ok_or("give a chance between 0 and 1, such as 0.05 or 5%")
}
