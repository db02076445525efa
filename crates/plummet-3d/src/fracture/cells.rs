//! Voronoi cells, cut out of convex solids.

use super::polytope::{Knife, Polytope};
use crate::geometry::Double3;

/// A seed's neighbours are put in order this many at a time, since the nearest few nearly always settle its cell.
const BATCH: usize = 64;
/// Solids hang together across a gap of up to this share of their size.
const GAP: f64 = 2e-3;

/// Convex shards that hang together, each with the index of the solid that it is from.
pub type Piece = Vec<(usize, Polytope)>;

/// The other seeds, by their distance from one.
#[derive(Default)]
struct Neighbours {
    /// Squared distances and indices.
    all: Vec<(f64, usize)>,
    sorted: usize,
}

impl Neighbours {
    fn look_from(&mut self, seeds: &[Double3], own: usize) {
        let offsets = seeds.iter().map(|&seed| seed - seeds[own]);
        self.all.clear();
        self.all.extend(offsets.map(|offset| offset.dot(offset)).zip(0..));
        self.all.swap_remove(own);
        self.sorted = 0;
    }

    fn nth(&mut self, rank: usize) -> Option<(f64, usize)> {
        if rank == self.sorted && rank < self.all.len() {
            let key = |&(square, index): &(f64, usize)| (square.to_bits(), index);
            let rest = &mut self.all[rank..];
            let more = rest.len().min(BATCH.max(rank));
            rest.select_nth_unstable_by_key(more - 1, key);
            rest[..more].sort_unstable_by_key(key);
            self.sorted += more;
        }
        self.all.get(rank).copied()
    }
}

/// The pieces, in the order of their seeds. A cell that meets the solids in several places gives several.
pub fn cut(solids: &[Polytope], seeds: &[Double3]) -> impl Iterator<Item = Piece> {
    let (mut neighbours, mut knife) = (Neighbours::default(), Knife::default());
    (0..seeds.len()).flat_map(move |own| {
        neighbours.look_from(seeds, own);
        let shards = solids.iter().map(|solid| cell(solid.clone(), seeds, own, &mut neighbours, &mut knife));
        let shards = shards.enumerate().filter(|(_, shard)| !shard.is_empty()).collect();
        islands(shards, &mut knife)
    })
}

/// What is nearer to one seed than to any other.
fn cell(
    mut solid: Polytope,
    seeds: &[Double3],
    own: usize,
    neighbours: &mut Neighbours,
    knife: &mut Knife,
) -> Polytope {
    let (seed, mut rank) = (seeds[own], 0);
    let mut reach = solid.reach_squared(seed);
    // A seed twice as far as the furthest vertex can take nothing.
    while let Some((_, other)) = neighbours.nth(rank).filter(|&(square, _)| square < 4.0 * reach) {
        let normal = (seeds[other] - seed).normalize();
        if solid.clip(normal, normal.dot(seeds[other] + seed) * 0.5, knife) {
            reach = solid.reach_squared(seed);
        }
        rank += 1;
    }
    solid
}

fn islands(mut loose: Piece, knife: &mut Knife) -> Vec<Piece> {
    let mut islands = Vec::new();
    while !loose.is_empty() {
        let (mut island, mut next) = (vec![loose.remove(0)], 0);
        while next < island.len() {
            let joined: Piece = loose.extract_if(.., |(_, other)| touch(&island[next].1, other, knife)).collect();
            island.extend(joined);
            next += 1;
        }
        islands.push(island);
    }
    islands
}

/// Whether anything of `b` is within a slightly grown `a`.
fn touch(a: &Polytope, b: &Polytope, knife: &mut Knife) -> bool {
    let [reach, other_reach] = [a, b].map(|solid| solid.reach_squared(solid.vertices[0]).sqrt());
    let gap = GAP * reach.max(other_reach);
    if (a.vertices[0] - b.vertices[0]).length() > reach + other_reach + gap {
        return false;
    }
    let mut shared = b.clone();
    a.planes().all(|(normal, offset)| !shared.clip(normal, offset + gap, knife) || !shared.is_empty())
}
