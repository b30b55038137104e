use arena_sdk::Result;
use arena_sdk::anyhow::ensure;
use serde::{Deserialize, Serialize};

/// How parents are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Selection {
    Roulette,
    Tournament,
    Rank,
    /// The control: parents are drawn blindly, and there is no elite.
    #[serde(alias = "off")]
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Crossover {
    TwoPoint,
    OnePoint,
    Uniform,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub population: usize,
    pub generations: usize,
    pub opponents: usize,
    pub selection: Selection,
    pub tournament_size: usize,
    pub elitism: f64,
    pub crossover: Crossover,
    pub crossover_rate: f64,
    pub mutation_rate: f64,
}

pub const HELP: &[(&str, &str)] = &[
    ("population", "Plans in each generation"),
    ("generations", "Generations for each move"),
    ("opponents", "Sensible opponents that each plan meets in a generation"),
    ("selection", "roulette, tournament, rank, or none as a control"),
    ("tournament_size", "Plans that compete to be a parent, in tournament selection"),
    ("elitism", "The share of the best plans that live on unchanged"),
    ("crossover", "two-point, one-point or uniform"),
    ("crossover_rate", "The chance that a child has two parents"),
    ("mutation_rate", "The chance, for each block of a child, that two genes change places"),
];

impl Default for Settings {
    fn default() -> Self {
        Self {
            population: 100,
            generations: 12,
            opponents: 6,
            selection: Selection::Roulette,
            tournament_size: 3,
            elitism: 0.1,
            crossover: Crossover::TwoPoint,
            crossover_rate: 0.8,
            mutation_rate: 0.2,
        }
    }
}

impl Settings {
    pub fn check(&self) -> Result<()> {
        const MAX: usize = 100_000;
        for (name, count, least) in [
            ("population", self.population, 2),
            ("generations", self.generations, 1),
            ("opponents", self.opponents, 1),
            ("tournament_size", self.tournament_size, 1),
        ] {
            ensure!(
                (least..=MAX).contains(&count),
                "the setting `{name}` must be from {least} to {MAX}, not {count}"
            );
        }
        for (name, share) in [
            ("elitism", self.elitism),
            ("crossover_rate", self.crossover_rate),
            ("mutation_rate", self.mutation_rate),
        ] {
            ensure!(
                (0.0..=1.0).contains(&share),
                "the setting `{name}` must be from 0 to 1, not {share}"
            );
        }
        Ok(())
    }
}
