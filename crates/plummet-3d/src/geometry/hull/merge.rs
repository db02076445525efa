//! From a hull's triangles to its faces.
//!
//! A face is a patch of triangles that lie within a tolerance of the plane of the largest of them, and it takes that
//! plane. A triangle of the exact hull has every point behind it, so a face can never cut into the solid, as one with
//! an averaged plane does on thin slabs.

use super::Polygon;
use super::polytope::{Facet, Grid, enclose};
use plummet_core::Vec3;

/// How often points that are no corners are dropped and the hull is made again. Once nearly always does it.
const ROUNDS: usize = 4;

/// The faces of the points' hull; none if it has no volume.
pub fn faces(points: &[Vec3], tolerance: f64) -> Option<Vec<Polygon>> {
    let grid = Grid::new(points);
    let exact = enclose(&grid, &(0..points.len()).collect::<Vec<_>>())?;
    let facets = simplify(&grid, exact, tolerance);
    let patches = Patches::new(&grid, &facets, tolerance);
    let mut faces = Vec::new();
    for members in &patches.members {
        match patches.convex_outline(&grid, &facets, members) {
            Some(corners) => faces.push(Polygon { normal: facets[members[0]].normal(), corners }),
            None => faces.extend(
                members.iter().map(|&i| Polygon { normal: facets[i].normal(), corners: facets[i].corners.into() }),
            ),
        }
    }
    Some(faces)
}

/// The hull without the vertices that lie within a face or along an edge.
fn simplify(grid: &Grid, mut facets: Vec<Facet>, tolerance: f64) -> Vec<Facet> {
    let all = vertices(&facets);
    for _ in 0..ROUNDS {
        let corners = Patches::new(grid, &facets, tolerance).corners(&facets);
        if corners.len() == vertices(&facets).len() {
            break;
        }
        let Some(simpler) = enclose(grid, &corners) else { break };
        let is_corner = |point: &usize| corners.binary_search(point).is_ok();
        let sticks_out = grid.is_beyond(&simpler, 2.0 * tolerance);
        let needed: Vec<usize> = all.iter().copied().filter(|point| is_corner(point) || sticks_out(*point)).collect();
        if needed.len() > corners.len() {
            return enclose(grid, &needed).unwrap_or(facets);
        }
        facets = simpler;
    }
    facets
}

fn vertices(facets: &[Facet]) -> Vec<usize> {
    let mut vertices: Vec<usize> = facets.iter().flat_map(|facet| facet.corners).collect();
    vertices.sort_unstable();
    vertices.dedup();
    vertices
}

/// The facets, grouped by plane.
struct Patches {
    /// Each patch's facets, the largest first.
    members: Vec<Vec<usize>>,
    of_facet: Vec<Option<usize>>,
}

impl Patches {
    fn new(grid: &Grid, facets: &[Facet], tolerance: f64) -> Self {
        let mut by_size: Vec<usize> = (0..facets.len()).collect();
        by_size.sort_by(|&a, &b| facets[b].doubled_area.total_cmp(&facets[a].doubled_area));
        let mut patches = Self { members: Vec::new(), of_facet: vec![None; facets.len()] };
        for seed in by_size {
            let in_plane = |point: usize| grid.height(point, &facets[seed]) >= -tolerance;
            let (mut members, mut candidates) = (Vec::new(), vec![seed]);
            while let Some(next) = candidates.pop() {
                if patches.of_facet[next].is_none() && facets[next].corners.into_iter().all(in_plane) {
                    patches.of_facet[next] = Some(patches.members.len());
                    members.push(next);
                    candidates.extend(facets[next].across);
                }
            }
            if !members.is_empty() {
                patches.members.push(members);
            }
        }
        patches
    }

    /// The vertices at which three or more patches meet, in rising order.
    fn corners(&self, facets: &[Facet]) -> Vec<usize> {
        let mut meetings: Vec<_> =
            facets.iter().zip(&self.of_facet).flat_map(|(facet, patch)| facet.corners.map(|at| (at, patch))).collect();
        meetings.sort_unstable();
        meetings.dedup();
        meetings.chunk_by(|a, b| a.0 == b.0).filter(|patches| patches.len() >= 3).map(|patches| patches[0].0).collect()
    }

    /// The vertices round a patch, if it is a convex polygon with none inside.
    fn convex_outline(&self, grid: &Grid, facets: &[Facet], members: &[usize]) -> Option<Vec<usize>> {
        let edges = members.iter().flat_map(|&member| facets[member].edges());
        let mut border: Vec<_> = edges.filter(|edge| self.of_facet[edge.2] != self.of_facet[members[0]]).collect();
        border.sort_unstable();
        if border.len() != members.len() + 2 || border.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            return None;
        }
        let after = |vertex: &usize| Some(border[border.binary_search_by_key(vertex, |edge| edge.0).ok()?].1);
        let outline: Vec<usize> = std::iter::successors(Some(border[0].0), after).take(border.len()).collect();
        let turn = |i: usize| [i, i + 1, i + 2].map(|i| outline[i % outline.len()]);
        let is_convex = (0..outline.len()).all(|i| grid.turns_left(turn(i), &facets[members[0]]));
        (is_convex && !outline[1..].contains(&outline[0])).then_some(outline)
    }
}
