//! The points that cells grow from.

use super::polytope::Polytope;
use crate::geometry::Double3;
use plummet_core::random::Random;

/// Seeds round an impact are chosen from this many times as many even ones, and some more.
const CANDIDATES: usize = 24;
const SPARE_CANDIDATES: usize = 512;
/// Crowding levels off within this share of the solid's reach from the impact.
const CORE: f64 = 0.1;

/// Points within the solids: even, or with a density that falls with the cube of the distance from the impact.
pub fn scatter(solids: &[Polytope], count: usize, impact: Option<Double3>, seed: u64) -> Vec<Double3> {
    let mut random = Random::new(seed);
    let Some(impact) = impact else { return even(solids, count, &mut random) };
    let candidates = even(solids, CANDIDATES * count + SPARE_CANDIDATES, &mut random);
    let distances = candidates.iter().map(|&point| (point - impact).length());
    let (nearest, furthest) = distances.fold((f64::MAX, 0.0_f64), |(low, high), far| (low.min(far), high.max(far)));
    // The least keys are a weighted sample without replacement (Efraimidis and Spirakis).
    let keyed = candidates.into_iter().map(|point| {
        let far = (point - impact).length() - nearest + CORE * (furthest - nearest);
        (-libm::log(1.0 - share(&mut random)) * far * far * far, point)
    });
    let mut keyed: Vec<_> = keyed.collect();
    keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
    keyed.into_iter().take(count).map(|(_, point)| point).collect()
}

fn share(random: &mut Random) -> f64 {
    (random.bits() >> 11) as f64 / (1_u64 << 53) as f64
}

fn even(solids: &[Polytope], count: usize, random: &mut Random) -> Vec<Double3> {
    let mut total = 0.0;
    let running = solids.iter().flat_map(Polytope::tetrahedra).map(|(corners, volume)| {
        total += volume;
        (corners, total)
    });
    let tetrahedra: Vec<_> = running.collect();
    let point = |_| {
        let choice = share(random) * total;
        let ([a, b, c, d], _) = tetrahedra[tetrahedra.partition_point(|&(_, sum)| sum < choice)];
        // The gaps between sorted even numbers are even barycentric weights.
        let mut marks = [share(random), share(random), share(random)];
        marks.sort_by(f64::total_cmp);
        a * marks[0] + b * (marks[1] - marks[0]) + c * (marks[2] - marks[1]) + d * (1.0 - marks[2])
    };
    (0..count).map(point).collect()
}
