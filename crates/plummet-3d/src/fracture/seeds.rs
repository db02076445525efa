//! The points that cells grow from.

use super::polytope::Polytope;
use crate::geometry::Double3;
use plummet_core::random::Random;
use plummet_core::rigid::shatter::Breaking;

/// Points within the solids.
pub fn scatter(solids: &[Polytope], fracture: &Breaking, impact: Option<Double3>) -> Vec<Double3> {
    let mut total = 0.0;
    let running = solids.iter().flat_map(Polytope::tetrahedra).map(|(corners, volume)| {
        total += volume;
        (corners, total)
    });
    let tetrahedra: Vec<_> = running.collect();
    let point = |random: &mut Random| {
        let choice = random.share() * total;
        let ([a, b, c, d], _) = tetrahedra[tetrahedra.partition_point(|&(_, sum)| sum < choice)];
        // The gaps between sorted even numbers are even barycentric weights.
        let mut marks = [random.share(), random.share(), random.share()];
        marks.sort_by(f64::total_cmp);
        a * marks[0] + b * (marks[1] - marks[0]) + c * (marks[2] - marks[1]) + d * (1.0 - marks[2])
    };
    fracture.seeds(3, point, impact.map(|impact| move |seed: Double3| (seed - impact).length()))
}
