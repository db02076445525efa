//! Symmetric positive definite equations whose matrix is a narrow band.

#[derive(Default)]
pub struct Buffers {
    matrix: Vec<f64>,
    values: Vec<f64>,
}

/// Each row holds the `W` entries from the diagonal on. Rows that stand for nothing pad the end.
pub struct Band<'a, const W: usize> {
    pub rows: &'a mut [[f64; W]],
    /// The right-hand side, and then the solution.
    pub values: &'a mut [f64],
}

impl<'a, const W: usize> Band<'a, W> {
    /// All zero.
    pub fn new(Buffers { matrix, values }: &'a mut Buffers, count: usize) -> Self {
        matrix.clear();
        matrix.resize((count + W) * W, 0.0);
        values.clear();
        values.resize(count + W, 0.0);
        Self { rows: matrix.as_chunks_mut().0, values }
    }

    /// Adds the energy `weight × (error + slope · x)² / 2`, where `x` are the unknowns from `first` on.
    #[inline(always)]
    pub fn add(&mut self, first: usize, slope: [f64; W], weight: f64, error: f64) {
        let (rows, values) = (&mut self.rows[first..first + W], &mut self.values[first..first + W]);
        for i in 0..W {
            let weighted = weight * slope[i];
            (0..W - i).for_each(|j| rows[i][j] += weighted * slope[i + j]);
            values[i] -= weighted * error;
        }
    }

    /// Adds the energy `weight × (x[first] - x[first + apart])² / 2`.
    #[inline(always)]
    pub fn link(&mut self, first: usize, apart: usize, weight: f64) {
        self.rows[first][0] += weight;
        self.rows[first][apart] -= weight;
        self.rows[first + apart][0] += weight;
    }

    /// By Gauss's elimination, which needs no pivoting here.
    pub fn solve(&mut self) {
        let count = self.values.len() - W;
        for i in 0..count {
            let (rows, values) = (&mut self.rows[i..i + W], &mut self.values[i..i + W]);
            let (row, value, inverse) = (rows[0], values[0], 1.0 / rows[0][0]);
            for k in 1..W {
                let factor = row[k] * inverse;
                (0..W - k).for_each(|j| rows[k][j] -= factor * row[k + j]);
                values[k] -= factor * value;
            }
            rows[0][0] = inverse;
        }
        for i in (0..count).rev() {
            let (row, values) = (&self.rows[i], &mut self.values[i..i + W]);
            values[0] = (1..W).rev().fold(values[0], |rest, k| rest - row[k] * values[k]) * row[0];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use plummet_core::random::Random;

    #[test]
    fn the_solution_leaves_the_energy_with_no_slope() {
        let (mut random, mut buffers) = (Random::new(1), Buffers::default());
        let mut band = Band::<4>::new(&mut buffers, 12);
        let terms: Vec<_> = (0..27).map(|i| (i / 3, [0; 4].map(|_| random.share() - 0.5), random.share())).collect();
        terms.iter().for_each(|&(first, slope, error)| band.add(first, slope, 1e4, error));
        band.solve();
        let mut gradient = [0.0; 12];
        for (first, slope, error) in terms {
            let left = error + (0..4).map(|i| slope[i] * band.values[first + i]).sum::<f64>();
            (0..4).for_each(|i| gradient[first + i] += left * slope[i]);
        }
        assert!(gradient.iter().all(|slope| slope.abs() < 1e-10), "{gradient:?}");
    }
}
