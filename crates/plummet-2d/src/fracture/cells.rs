//! The Voronoi cells of seeded points within an outline.

use crate::outline::{Outline, Region};
use plummet_core::Vec2;
use plummet_core::random::Random;
use plummet_core::rigid::shatter::Breaking;

type Place = [f64; 2];

fn minus(a: Place, b: Place) -> Place {
    [a[0] - b[0], a[1] - b[1]]
}

fn dot(a: Place, b: Place) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

/// Convex regions that together cover the outline.
pub fn cells(outline: &Outline, fracture: &Breaking, impact: Option<Vec2>) -> Vec<Region> {
    let mut seeds = scatter(outline, fracture, impact.map(|impact| impact.to_array().map(f64::from)));
    seeds.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    seeds.dedup();
    let [low, high] = outline.bounds();
    let ([left, bottom], [right, top]) = (low.to_array().map(f64::from), high.to_array().map(f64::from));
    let all = [[left, bottom], [right, bottom], [right, top], [left, top]];
    (0..seeds.len()).map(|own| vec![cell(&seeds, own, all.to_vec())]).collect()
}

fn scatter(outline: &Outline, fracture: &Breaking, impact: Option<Place>) -> Vec<Place> {
    let (mut total, mut triangles) = (0.0, Vec::new());
    for piece in outline.convex_pieces() {
        for side in piece.windows(2).skip(1) {
            total += f64::from((side[0] - piece[0]).cross(side[1] - piece[0]).abs());
            triangles.push(([piece[0], side[0], side[1]].map(|corner| corner.to_array().map(f64::from)), total));
        }
    }
    if triangles.is_empty() {
        return Vec::new();
    }
    let even = |random: &mut Random| {
        let choice = random.share() * total;
        let ([a, b, c], _) = triangles[triangles.partition_point(|&(_, sum)| sum < choice)];
        let [first, second] = [random.share(), random.share()];
        let [u, v] = if first + second > 1.0 { [1.0 - first, 1.0 - second] } else { [first, second] };
        [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * u + (c[axis] - a[axis]) * v)
    };
    fracture.seeds(2, even, impact.map(|impact| move |seed| dot(minus(seed, impact), minus(seed, impact)).sqrt()))
}

/// What is left of a convex region once each seed has taken what is nearer to it. The seeds are in the order of their x.
fn cell(seeds: &[Place], own: usize, mut region: Vec<Place>) -> Vec<Place> {
    let (seed, mut reach) = (seeds[own], f64::MAX);
    for away in 1..seeds.len() {
        let others = [own.checked_sub(away).map(|before| &seeds[before]), seeds.get(own + away)];
        let offsets = others.map(|other| other.map(|&other| minus(other, seed)).filter(|[x, _]| x * x < reach));
        if offsets == [None; 2] {
            break;
        }
        for offset in offsets.into_iter().flatten() {
            if dot(offset, offset) < reach {
                region = clipped(&region, |point| dot(minus(point, seed), offset) - 0.5 * dot(offset, offset));
                // Only a seed within twice the furthest corner's distance can take any more.
                reach = 4.0 * region.iter().fold(0.0, |most, &at| dot(minus(at, seed), minus(at, seed)).max(most));
            }
        }
    }
    region
}

/// The part of a convex region where `height` is not positive.
fn clipped(region: &[Place], height: impl Fn(Place) -> f64) -> Vec<Place> {
    let mut kept = Vec::with_capacity(region.len() + 1);
    for (&from, &to) in region.iter().zip(region.iter().cycle().skip(1)) {
        let (start, end) = (height(from), height(to));
        kept.extend((start <= 0.0).then_some(from));
        if (start <= 0.0) != (end <= 0.0) {
            kept.push([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * start / (start - end)));
        }
    }
    kept
}
