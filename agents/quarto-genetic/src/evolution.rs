//! The genetic algorithm.

use std::time::Instant;

use arena_sdk::games::quarto::Quarto;
use arena_sdk::{Rng, Seat};

use crate::genome::Genome;
use crate::plan;
use crate::settings::{Selection, Settings};

#[derive(Clone, Copy)]
pub struct Rated {
    pub plan: Genome,
    pub fitness: f64,
}

/// One generation's fitness.
pub struct Generation {
    pub best: f64,
    pub mean: f64,
}

pub struct Evolved {
    /// The fittest plan of all, and the latest of equals.
    pub best: Rated,
    pub history: Vec<Generation>,
}

/// Evolves a plan for `seat`, which is to move. Only `deadline` cuts the generations short.
pub fn evolve(
    game: Quarto,
    seat: Seat,
    settings: &Settings,
    deadline: Option<Instant>,
    rng: &mut Rng,
) -> Evolved {
    let sorted = Genome::of(&game);
    let random_plans = |count, rng: &mut Rng| -> Vec<Genome> {
        (0..count).map(|_| sorted.shuffled(rng)).collect()
    };
    let mut plans = random_plans(settings.population, rng);
    let mut evolved = Evolved { best: Rated { plan: sorted, fitness: 0.0 }, history: Vec::new() };
    loop {
        // New opponents each time, or the plans would fit a few opponents' quirks.
        let opponents = random_plans(settings.opponents, rng);
        let rate = |plan| Rated { plan, fitness: plan::fitness(&plan, game, seat, &opponents) };
        let mut ranked: Vec<Rated> = plans.into_iter().map(rate).collect();
        ranked.sort_by(|a, b| b.fitness.total_cmp(&a.fitness));

        if ranked[0].fitness >= evolved.best.fitness {
            evolved.best = ranked[0];
        }
        let mean = ranked.iter().map(|rated| rated.fitness).sum::<f64>() / ranked.len() as f64;
        evolved.history.push(Generation { best: ranked[0].fitness, mean });
        if evolved.history.len() == settings.generations
            || deadline.is_some_and(|deadline| Instant::now() >= deadline)
        {
            return evolved;
        }
        plans = breed(&ranked, settings, rng);
    }
}

/// The next generation, from one that is ranked best first.
fn breed(ranked: &[Rated], settings: &Settings, rng: &mut Rng) -> Vec<Genome> {
    let elitism = if settings.selection == Selection::None { 0.0 } else { settings.elitism };
    let elite = &ranked[..(elitism * ranked.len() as f64).ceil() as usize];
    let wheel = Wheel::new(ranked, settings);
    let children = (elite.len()..ranked.len()).map(|_| {
        let mut child = ranked[wheel.spin(rng)].plan;
        if rng.chance(settings.crossover_rate) {
            child = child.crossed(&ranked[wheel.spin(rng)].plan, settings.crossover, rng);
        }
        child.mutated(settings.mutation_rate, rng)
    });
    elite.iter().map(|rated| rated.plan).chain(children).collect()
}

/// Each rank's chance to be a parent, as running sums. Every kind of selection is such a wheel.
struct Wheel(Vec<f64>);

impl Wheel {
    fn new(ranked: &[Rated], settings: &Settings) -> Self {
        let (count, worst) = (ranked.len(), ranked[ranked.len() - 1].fitness);
        let all_drawn_from = |rank: usize| {
            ((count - rank) as f64 / count as f64).powi(settings.tournament_size as i32)
        };
        let weight = |rank: usize| match settings.selection {
            // Measured from the worst, or a wheel of near-equal scores would hardly select.
            Selection::Roulette => ranked[rank].fitness - worst + 1e-3,
            // The chance to be the best of those drawn.
            Selection::Tournament => all_drawn_from(rank) - all_drawn_from(rank + 1),
            Selection::Rank => (count - rank) as f64,
            Selection::None => 1.0,
        };
        let running_sum = |sum: &mut f64, rank| {
            *sum += weight(rank);
            Some(*sum)
        };
        Self((0..count).scan(0.0, running_sum).collect())
    }

    fn spin(&self, rng: &mut Rng) -> usize {
        let point = rng.unit() * self.0[self.0.len() - 1];
        self.0.partition_point(|&sum| sum < point)
    }
}

#[cfg(test)]
mod tests {
    use arena_sdk::games::Game;

    use super::*;

    #[test]
    fn each_selection_gives_its_textbook_chances() {
        let plan = Genome::of(&Quarto::start(Default::default()));
        let ranked = [1.0, 0.5, 0.25].map(|fitness| Rated { plan, fitness });
        for (selection, chances) in [
            (Selection::Roulette, [0.75, 0.25, 0.0]),
            (Selection::Tournament, [19.0 / 27.0, 7.0 / 27.0, 1.0 / 27.0]),
            (Selection::Rank, [3.0 / 6.0, 2.0 / 6.0, 1.0 / 6.0]),
            (Selection::None, [1.0 / 3.0; 3]),
        ] {
            let wheel = Wheel::new(&ranked, &Settings { selection, ..Settings::default() });
            let (mut rng, mut shares) = (Rng::new(1), [0.0f64; 3]);
            (0..20_000).for_each(|_| shares[wheel.spin(&mut rng)] += 1.0 / 20_000.0);
            let is_close = shares.iter().zip(chances).all(|(a, b)| (a - b).abs() < 0.01);
            assert!(is_close, "{selection:?}: {shares:?}");
        }
    }
}
