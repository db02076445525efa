//! The friction within a sheet. It slows every change of shape, and leaves the momentum and the spin alone (Müller and
//! others, "Position based dynamics", 2007).

use super::Node;
use crate::soft::form::Edge;
use plummet_core::Vec3;
use plummet_core::math::{Real, Sym3};
use plummet_core::rigid::solver::retention;

/// Per second.
const RATE: f32 = 2.0;
/// The same for the difference between an edge's ends, which is what stills ripples.
const RIPPLE_RATE: f32 = 12.0;

/// For a step of `dt` seconds.
pub fn hush(nodes: &mut [Node], edges: &[Edge], dt: f32) {
    let count = nodes.len() as f32;
    let sum = |sums: [Vec3; 2], node: &Node| [sums[0] + node.place(), sums[1] + (node.velocity - nodes[0].velocity)];
    let [centre, drift] = nodes.iter().fold([Vec3::ZERO; 2], sum).map(|sum| sum / count);
    let (drift, mut momentum, mut squares, mut products) =
        (drift + nodes[0].velocity, Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
    for node in &*nodes {
        let arm = node.place() - centre;
        momentum += arm.cross(node.velocity - drift);
        squares += arm.scale(arm);
        products += arm.scale(Vec3::new(arm.y, arm.z, arm.x));
    }
    // A little more than the inertia, since the points may all be on one line.
    let Vec3 { x: xx, y: yy, z: zz } = Vec3::splat(1.0001 * (squares.x + squares.y + squares.z)) - squares;
    let spin = Sym3 { xx, yy, zz, xy: -products.x, yz: -products.y, xz: -products.z }.inverse() * momentum;
    let lost = 1.0 - retention(RATE * dt);
    for node in &mut *nodes {
        node.velocity += (drift + spin.cross(node.place() - centre) - node.velocity) * lost;
    }
    smooth(nodes, edges, spin, RIPPLE_RATE * dt);
}

/// A sheet under a heavy load rings the faster the higher its `pace`, and needs the more friction. For `h` seconds.
pub fn still(nodes: &mut [Node], edges: &[Edge], pace: u8, h: f32) {
    smooth(nodes, edges, Vec3::ZERO, f32::from(pace) * f32::from(pace) * h);
}

fn smooth(nodes: &mut [Node], edges: &[Edge], spin: Vec3, decay: f32) {
    let lost = 0.5 * (1.0 - retention(decay));
    for [a, b] in edges.iter().map(|edge| edge.ends.map(|end| end as usize)) {
        let change = (nodes[b].velocity - nodes[a].velocity - spin.cross(nodes[b].place() - nodes[a].place())) * lost;
        nodes[a].velocity += change * 1f32.only(nodes[a].lightness() > 0.0);
        nodes[b].velocity -= change * 1f32.only(nodes[b].lightness() > 0.0);
    }
}
