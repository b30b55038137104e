//! The integer genome and its operators.

use std::ops::Range;

use arena_sdk::Rng;
use arena_sdk::games::quarto::{Cell, Piece, Quarto};

use crate::settings::Crossover;

/// Added to a piece's number, so that no gene of one block equals a gene of the other.
const PIECE_GENES: u8 = 16;

/// Two blocks of integers: the pool's pieces in the order to give them, then the empty cells in
/// the order to fill them. Each block holds each of its numbers once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Genome {
    genes: [u8; 32],
    piece_count: usize,
    length: usize,
}

impl Genome {
    /// The pieces and cells that are left in `game`, in their natural order.
    pub fn of(game: &Quarto) -> Self {
        let pieces = Piece::each_in(game.pool()).map(|piece| piece.index() as u8 + PIECE_GENES);
        let cells = Cell::each_in(game.empty_cells()).map(|cell| cell.index() as u8);
        let mut genome =
            Self { genes: [0; 32], piece_count: game.pool().count_ones() as usize, length: 0 };
        for gene in pieces.chain(cells) {
            genome.genes[genome.length] = gene;
            genome.length += 1;
        }
        genome
    }

    pub fn shuffled(mut self, rng: &mut Rng) -> Self {
        self.blocks().into_iter().for_each(|block| rng.shuffle(&mut self.genes[block]));
        self
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        let genes = self.genes[..self.piece_count].iter();
        genes.filter_map(|&gene| Piece::new(usize::from(gene % PIECE_GENES)))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.genes[self.piece_count..self.length].iter().filter_map(|&gene| Cell::new(gene.into()))
    }

    /// This genome with some places as in `other`.
    ///
    /// A gene is brought to its place by a swap (partially mapped crossover). Both places then lie
    /// in one block, so the blocks stay valid wherever the cuts fall.
    pub fn crossed(mut self, other: &Genome, kind: Crossover, rng: &mut Rng) -> Self {
        let mut from_cut = || u64::MAX << rng.below(self.length + 1);
        let inherited = match kind {
            Crossover::TwoPoint => from_cut() ^ from_cut(),
            Crossover::OnePoint => from_cut(),
            Crossover::Uniform => rng.next_u64(),
        };
        let mut places = [0; 32];
        for (place, &gene) in self.genes[..self.length].iter().enumerate() {
            places[usize::from(gene)] = place;
        }
        for place in (0..self.length).filter(|place| inherited >> place & 1 == 1) {
            let source = places[usize::from(other.genes[place])];
            places[usize::from(self.genes[place])] = source;
            self.genes.swap(place, source);
        }
        self
    }

    /// In each block, with the chance `rate`, two genes change places.
    pub fn mutated(mut self, rate: f64, rng: &mut Rng) -> Self {
        for block in self.blocks() {
            let genes = &mut self.genes[block];
            if genes.len() > 1 && rng.chance(rate) {
                genes.swap(rng.below(genes.len()), rng.below(genes.len()));
            }
        }
        self
    }

    fn blocks(&self) -> [Range<usize>; 2] {
        [0..self.piece_count, self.piece_count..self.length]
    }
}

#[cfg(test)]
mod tests {
    use arena_sdk::games::Game;

    use super::*;

    #[test]
    fn every_operator_keeps_both_blocks_valid() {
        let (mut rng, mut game) = (Rng::new(1), Quarto::start(Default::default()));
        while game.status().to_move().is_some() {
            let sorted = Genome::of(&game);
            for kind in [Crossover::TwoPoint, Crossover::OnePoint, Crossover::Uniform].repeat(50) {
                let [mother, father] = [sorted; 2].map(|genome| genome.shuffled(&mut rng));
                let mut child = mother.crossed(&father, kind, &mut rng).mutated(0.5, &mut rng);
                child.blocks().into_iter().for_each(|block| child.genes[block].sort_unstable());
                assert_eq!(child, sorted);
            }
            game.play(rng.pick(&game.legal_moves()));
        }
    }

    #[test]
    fn two_point_crossover_takes_a_third_of_the_places_in_one_run() {
        let mut rng = Rng::new(2);
        let sorted = Genome::of(&Quarto::start(Default::default()));
        let longest_run = |_| {
            let [mother, father] = [sorted; 2].map(|genome| genome.shuffled(&mut rng));
            let child = mother.crossed(&father, Crossover::TwoPoint, &mut rng);
            let same: Vec<bool> =
                child.genes.iter().zip(father.genes).map(|(a, b)| *a == b).collect();
            same.split(|same| !same).map(<[bool]>::len).max().unwrap()
        };
        let mean = (0..1000).map(longest_run).sum::<usize>() as f64 / 1000.0;
        assert!((10.0..13.0).contains(&mean), "{mean}");
    }
}
