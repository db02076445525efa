//! Symmetric positive definite equations whose matrix is a narrow band.

#[derive(Default)]
pub struct Buffers {
    matrix: Vec<f64>,
    values: Vec<f64>,
}

/// Each row holds the `W` entries from the diagonal on. `W` rows that stand for nothing pad each end.
pub struct Band<'a, const W: usize> {
    all_rows: &'a mut [[f64; W]],
    all_values: &'a mut [f64],
}

impl<'a, const W: usize> Band<'a, W> {
    /// All zero.
    pub fn new(Buffers { matrix, values }: &'a mut Buffers, count: usize) -> Self {
        matrix.clear();
        matrix.resize((count + 2 * W) * W, 0.0);
        values.clear();
        values.resize(count + 2 * W, 0.0);
        Self { all_rows: matrix.as_chunks_mut().0, all_values: values }
    }

    #[inline(always)]
    pub fn rows(&mut self) -> &mut [[f64; W]] {
        &mut self.all_rows[W..]
    }

    /// The right-hand side, and then the solution.
    #[inline(always)]
    pub fn values(&mut self) -> &mut [f64] {
        &mut self.all_values[W..]
    }

    /// Adds the energy `weight × (error + slope · x)² / 2`, where `x` are the unknowns from `first` on.
    #[inline(always)]
    pub fn add(&mut self, first: usize, slope: [f64; W], weight: f64, error: f64) {
        let (rows, values) = (&mut self.all_rows[first + W..][..W], &mut self.all_values[first + W..][..W]);
        for i in 0..W {
            let weighted = weight * slope[i];
            (0..W - i).for_each(|j| rows[i][j] += weighted * slope[i + j]);
            values[i] -= weighted * error;
        }
    }

    /// Adds the energy `weight × (x[first] - x[first + apart])² / 2`.
    #[inline(always)]
    pub fn link(&mut self, first: usize, apart: usize, weight: f64) {
        self.rows()[first][0] += weight;
        self.rows()[first][apart] -= weight;
        self.rows()[first + apart][0] += weight;
    }

    /// By Gauss's elimination, which needs no pivoting here. Each row is finished from those above it before it is stored,
    /// and the last is kept at hand, since reading back a part of what has just been stored would stall.
    pub fn solve(&mut self) {
        let (rows, values) = (&mut *self.all_rows, &mut *self.all_values);
        let count = values.len() - 2 * W;
        let (mut last, mut last_value) = ([0.0; W], 0.0);
        for i in 0..count {
            let (rows, values) = (&mut rows[i..=i + W], &mut values[i..=i + W]);
            let (mut row, mut value) = (rows[W], values[W]);
            for k in (1..W).rev() {
                let (above, above_value) = if k == 1 { (&last, last_value) } else { (&rows[W - k], values[W - k]) };
                let factor = above[k] * above[0];
                (0..W - k).for_each(|j| row[j] -= factor * above[k + j]);
                value -= factor * above_value;
            }
            row[0] = 1.0 / row[0];
            (rows[W], values[W], last, last_value) = (row, value, row, value);
        }
        let mut below = [0.0; W];
        for (row, value) in rows[W..W + count].iter().zip(&mut values[W..W + count]).rev() {
            *value = (1..W).rev().fold(*value, |rest, k| rest - row[k] * below[k - 1]) * row[0];
            below = std::array::from_fn(|k| if k == 0 { *value } else { below[k - 1] });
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
            let left = error + (0..4).map(|i| slope[i] * band.values()[first + i]).sum::<f64>();
            (0..4).for_each(|i| gradient[first + i] += left * slope[i]);
        }
        assert!(gradient.iter().all(|slope| slope.abs() < 1e-10), "{gradient:?}");
    }
}
