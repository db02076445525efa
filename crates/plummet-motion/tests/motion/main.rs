//! The motion systems, against closed forms, conserved quantities and plain sums over every pair.

mod bad_input;
mod gravity;
mod ik;
mod layout;
mod pendulum;
mod repeatability;

const DT: f32 = 1.0 / 60.0;
const CANVAS: [[f32; 2]; 2] = [[0.0, 0.0], [1000.0, 1000.0]];

/// The edges of a square lattice.
fn grid(side: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..side).flat_map(move |row| {
        (1..side).flat_map(move |i| [(row * side + i - 1, row * side + i), ((i - 1) * side + row, i * side + row)])
    })
}
