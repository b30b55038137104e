//! The little linear algebra that ratings need.

use std::ops::{Index, IndexMut};

/// A square matrix, row by row.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Matrix {
    size: usize,
    cells: Vec<f64>,
}

impl Matrix {
    pub fn zero(size: usize) -> Self {
        Self { size, cells: vec![0.0; size * size] }
    }

    /// Adds the variance `weight` to the difference between `a` and `b`.
    pub fn link(&mut self, a: usize, b: usize, weight: f64) {
        for (row, other) in [(a, b), (b, a)] {
            self[row][row] += weight;
            self[row][other] -= weight;
        }
    }

    /// As a covariance: the variance of the difference between `a` and `b`.
    pub fn of_difference(&self, a: usize, b: usize) -> f64 {
        (self[a][a] + self[b][b] - self[a][b] - self[b][a]).max(0.0)
    }

    pub fn trace(&self) -> f64 {
        (0..self.size).map(|row| self[row][row]).sum()
    }

    #[inline]
    pub fn add_outer_product(&mut self, vector: &[f64]) {
        for (row, &factor) in vector.iter().enumerate().filter(|(_, factor)| **factor != 0.0) {
            self[row].iter_mut().zip(vector).for_each(|(cell, value)| *cell += factor * value);
        }
    }

    pub fn scale(&mut self, factor: f64) {
        self.cells.iter_mut().for_each(|cell| *cell *= factor);
    }

    /// The Cholesky factor of a symmetric matrix, without its first row and column: ratings
    /// are relative, so the first agent is held at 0.
    pub fn factor(mut self) -> Factor {
        for row in 1..self.size {
            let least_pivot = (self[row][row] * 1e-14).max(1e-30);
            for column in 1..=row {
                let rest = self[row][column] - dot(&self[row][1..column], &self[column][1..column]);
                self[row][column] = match column == row {
                    true => rest.max(least_pivot).sqrt(),
                    false => rest / self[column][column],
                };
            }
        }
        Factor(self)
    }
}

pub(crate) struct Factor(Matrix);

impl Factor {
    /// Replaces `vector` by the matrix's inverse times it.
    pub fn solve(&self, vector: &mut [f64]) {
        let Self(lower) = self;
        vector[0] = 0.0;
        for row in 1..lower.size {
            vector[row] =
                (vector[row] - dot(&lower[row][1..row], &vector[1..row])) / lower[row][row];
        }
        for row in (1..lower.size).rev() {
            let value = vector[row] / lower[row][row];
            vector[row] = value;
            let earlier = vector[1..row].iter_mut().zip(&lower[row][1..row]);
            earlier.for_each(|(entry, cell)| *entry -= cell * value);
        }
    }

    pub fn inverse(&self) -> Matrix {
        let mut inverse = Matrix::zero(self.0.size);
        for row in 1..inverse.size {
            inverse[row][row] = 1.0;
            self.solve(&mut inverse[row]);
        }
        inverse
    }

    /// The inverse, times a symmetric `filling`, times the inverse.
    pub fn sandwich(&self, mut filling: Matrix) -> Matrix {
        let size = filling.size;
        (0..size).for_each(|row| self.solve(&mut filling[row]));
        let cells = (0..size * size).map(|cell| filling[cell % size][cell / size]).collect();
        let mut transposed = Matrix { size, cells };
        (0..size).for_each(|row| self.solve(&mut transposed[row]));
        transposed
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    // Several sums side by side, as one would wait for each addition in turn.
    let ((ones, one_rest), (others, other_rest)) = (one.as_chunks::<8>(), other.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (x, y) in ones.iter().zip(others) {
        sums = std::array::from_fn(|lane| sums[lane] + x[lane] * y[lane]);
    }
    sums.iter().sum::<f64>() + one_rest.iter().zip(other_rest).map(|(x, y)| x * y).sum::<f64>()
}

impl Index<usize> for Matrix {
    type Output = [f64];

    #[inline]
    fn index(&self, row: usize) -> &[f64] {
        &self.cells[row * self.size..][..self.size]
    }
}

impl IndexMut<usize> for Matrix {
    #[inline]
    fn index_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.cells[row * self.size..][..self.size]
    }
}
