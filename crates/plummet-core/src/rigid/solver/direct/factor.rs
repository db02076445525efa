//! A sparse symmetric matrix of 6x6 blocks, and its factoring as `Uᵀ D⁻¹ U`.

use super::pattern::Pattern;
use super::{Six, add_scaled, dot};

type Block = [Six; 6];

/// The identity plus a sum of squares, so no pivot is below 1.
#[derive(Default)]
pub struct Matrix {
    diagonal: Vec<Block>,
    right: Vec<Block>,
    inverse_pivots: Vec<Six>,
}

impl Matrix {
    pub fn set_identity(&mut self, pattern: &Pattern) {
        let identity: Block = std::array::from_fn(|i| std::array::from_fn(|j| f64::from(i == j)));
        self.diagonal.clear();
        self.diagonal.resize(pattern.bodies(), identity);
        self.right.clear();
        self.right.resize(pattern.columns.len(), Block::default());
        self.inverse_pivots.resize(pattern.bodies(), Six::default());
    }

    /// Adds `weight` times the outer product of `row` with itself, to one body's own block.
    #[inline]
    pub fn add_own(&mut self, body: usize, row: &Six, weight: f64) {
        add_outer(&mut self.diagonal[body], row, row, weight);
    }

    /// The same for the block between two bodies.
    #[inline]
    pub fn add_shared(&mut self, block: usize, [earlier, later]: [&Six; 2], weight: f64) {
        add_outer(&mut self.right[block], earlier, later, weight);
    }

    pub fn factor(&mut self, pattern: &Pattern) {
        for body in 0..pattern.bodies() {
            let row = pattern.row(body);
            let (done, rest) = self.right.split_at_mut(row.end);
            let (blocks, columns) = (&mut done[row.start..], &pattern.columns[row.clone()]);
            let inverses = triangulate(&mut self.diagonal[body], blocks);
            self.inverse_pivots[body] = inverses;
            for (i, (first, &a)) in blocks.iter().zip(columns).enumerate() {
                subtract_product(&mut self.diagonal[a], first, &inverses, first);
                for (second, &b) in blocks.iter().zip(columns).skip(i + 1) {
                    subtract_product(&mut rest[pattern.block(a, b) - row.end], first, &inverses, second);
                }
            }
        }
    }

    /// Replaces a right-hand side with its solution.
    pub fn solve(&self, pattern: &Pattern, values: &mut [Six]) {
        for (body, (own, inverses)) in self.diagonal.iter().zip(&self.inverse_pivots).enumerate() {
            let (mut value, mut shares) = (values[body], Six::default());
            for p in 0..6 {
                shares[p] = value[p] * inverses[p];
                (p + 1..6).for_each(|q| value[q] -= own[p][q] * shares[p]);
            }
            values[body] = value;
            for block in pattern.row(body) {
                let later = &mut values[pattern.columns[block]];
                self.right[block].iter().zip(shares).for_each(|(row, share)| add_scaled(later, row, -share));
            }
        }
        for (body, (own, inverses)) in self.diagonal.iter().zip(&self.inverse_pivots).enumerate().rev() {
            let mut value = values[body];
            for block in pattern.row(body) {
                let later = &values[pattern.columns[block]];
                value.iter_mut().zip(&self.right[block]).for_each(|(value, row)| *value -= dot(row, later));
            }
            for p in (0..6).rev() {
                value[p] *= inverses[p];
                (0..p).for_each(|q| value[q] -= own[q][p] * value[p]);
            }
            values[body] = value;
        }
    }
}

#[inline(always)]
fn add_outer(block: &mut Block, left: &Six, right: &Six, weight: f64) {
    block.iter_mut().zip(left).for_each(|(row, entry)| add_scaled(row, right, entry * weight));
}

/// Eliminates within one body's six rows, and gives one over each pivot.
#[inline]
fn triangulate(own: &mut Block, right: &mut [Block]) -> Six {
    let mut inverses = Six::default();
    for p in 0..6 {
        let row = own[p];
        inverses[p] = 1.0 / if row[p] > 1.0 { row[p] } else { 1.0 };
        (p + 1..6).for_each(|q| add_scaled(&mut own[q], &row, -row[q] * inverses[p]));
    }
    for block in right {
        for p in 0..5 {
            let row = block[p];
            (p + 1..6).for_each(|q| add_scaled(&mut block[q], &row, -own[p][q] * inverses[p]));
        }
    }
    inverses
}

/// Subtracts `leftᵀ × diagonal × right`.
#[inline]
fn subtract_product(block: &mut Block, left: &Block, diagonal: &Six, right: &Block) {
    for (i, row) in block.iter_mut().enumerate() {
        let mut sum = *row;
        (0..6).for_each(|p| add_scaled(&mut sum, &right[p], -left[p][i] * diagonal[p]));
        *row = sum;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_solution_satisfies_the_system_on_any_graph() {
        let mut random = Random::new(6);
        for bodies in 2..40 {
            let mut six = || -> Six { std::array::from_fn(|_| random.range(-1.0, 1.0).into()) };
            let rows: Vec<[Six; 2]> = (0..2 * bodies).map(|_| [six(), six()]).collect();
            let wanted: Vec<Six> = (0..bodies).map(|_| six()).collect();
            let pairs = rows.iter().map(|_| (random.index(bodies), 1 + random.index(bodies - 1)));
            let pairs: Vec<[usize; 2]> = pairs.map(|(a, step)| [a, (a + step) % bodies]).collect();

            let (mut pattern, mut matrix, mut values) = (Pattern::default(), Matrix::default(), wanted.clone());
            pattern.find(bodies, pairs.iter().copied());
            matrix.set_identity(&pattern);
            for (pair, [first, second]) in pairs.iter().zip(&rows) {
                let [a, b] = pair.map(|body| pattern.ranks[body]);
                let [a, b] = [a.min(b), a.max(b)];
                matrix.add_own(a, first, 1e6);
                matrix.add_own(b, second, 1e6);
                matrix.add_shared(pattern.block(a, b), [first, second], 1e6);
                let speed = dot(first, &wanted[a]) + dot(second, &wanted[b]);
                add_scaled(&mut values[a], first, 1e6 * speed);
                add_scaled(&mut values[b], second, 1e6 * speed);
            }
            matrix.factor(&pattern);
            matrix.solve(&pattern, &mut values);
            assert!(values.as_flattened().iter().zip(wanted.as_flattened()).all(|(a, b)| (a - b).abs() < 1e-6));
        }
    }
}
