//! The exact convex hull of a set of points, as triangles, by Quickhull (Barber, Dobkin and Huhdanpaa).
//!
//! The points are put on an integer grid far finer than `f32`, where the side of a plane that a point lies on is
//! known exactly. So no input, however nearly flat or repeated, can leave the surface torn or dented.

use crate::geometry::double::Double3;
use plummet_core::Vec3;

/// Coordinates have this many bits, so that a product of three differences fits in an `i128`.
const GRID_BITS: i32 = 39;

/// Points in whole steps of a fine grid.
pub struct Grid {
    points: Vec<[i64; 3]>,
    /// In metres: a power of two.
    step: f64,
}

impl Grid {
    pub fn new(points: &[Vec3]) -> Self {
        let furthest = points.iter().map(|point| point.abs().max_element()).fold(0.0, f32::max);
        let step = libm::scalbn(1.0, libm::frexpf(furthest).1 - GRID_BITS);
        Self { points: points.iter().map(|point| Double3::from(*point).0.map(|x| (x / step) as i64)).collect(), step }
    }

    fn offset(&self, from: usize, to: usize) -> [i128; 3] {
        [0, 1, 2].map(|axis| i128::from(self.points[to][axis] - self.points[from][axis]))
    }

    /// Normal to the triangle, and twice as long as its area.
    fn area_vector(&self, [a, b, c]: [usize; 3]) -> [i128; 3] {
        let ([x, y, z], [u, v, w]) = (self.offset(a, b), self.offset(a, c));
        [y * w - z * v, z * u - x * w, x * v - y * u]
    }

    /// Whether a path through three points turns left or goes straight on, as seen from outside `facet`.
    pub fn turns_left(&self, path: [usize; 3], facet: &Facet) -> bool {
        approximate(self.area_vector(path)).dot(approximate(facet.area_vector)) >= 0.0
    }

    /// How far a point is outside a facet's plane, in metres. The sign is exact.
    pub fn height(&self, point: usize, facet: &Facet) -> f64 {
        self.volume(point, facet) as f64 * self.step / facet.doubled_area
    }

    /// A test of whether a point is more than `margin` metres outside any of the facets' planes. It is called with
    /// many points, so it forgoes exactness, which the margin makes needless.
    pub fn is_beyond(&self, facets: &[Facet], margin: f64) -> impl Fn(usize) -> bool + use<'_> {
        let place = |point: usize| Double3(self.points[point].map(|x| x as f64 * self.step));
        let plane = |facet: &Facet| (facet.normal(), facet.normal().dot(place(facet.corners[0])) + margin);
        let planes: Vec<(Double3, f64)> = facets.iter().map(plane).collect();
        move |point| {
            let point = place(point);
            planes.iter().any(|(normal, limit)| normal.dot(point) > *limit)
        }
    }

    /// Six times the signed volume between a point and a facet.
    fn volume(&self, point: usize, facet: &Facet) -> i128 {
        self.offset(facet.corners[0], point).into_iter().zip(facet.area_vector).map(|(a, b)| a * b).sum()
    }
}

fn approximate(vector: [i128; 3]) -> Double3 {
    Double3(vector.map(|x| x as f64))
}

/// One triangle of the surface.
pub struct Facet {
    /// Anticlockwise from outside.
    pub corners: [usize; 3],
    /// The facet across the edge from each corner to the next.
    pub across: [usize; 3],
    /// In squared grid steps.
    pub doubled_area: f64,
    area_vector: [i128; 3],
    /// Points beyond it that the hull has yet to take in.
    outside: Vec<usize>,
    buried: bool,
}

impl Facet {
    fn new(grid: &Grid, corners: [usize; 3], across: [usize; 3]) -> Self {
        let area_vector = grid.area_vector(corners);
        let doubled_area = approximate(area_vector).length();
        Self { corners, across, doubled_area, area_vector, outside: Vec::new(), buried: false }
    }

    pub fn normal(&self) -> Double3 {
        approximate(self.area_vector).normalize()
    }

    /// Each edge's start and end, and the facet across it.
    pub fn edges(&self) -> [(usize, usize, usize); 3] {
        [0, 1, 2].map(|i| (self.corners[i], self.corners[(i + 1) % 3], self.across[i]))
    }
}

/// The facets of the hull of some of a grid's points; none if those have no volume.
pub fn enclose(grid: &Grid, points: &[usize]) -> Option<Vec<Facet>> {
    let mut facets = tetrahedron(grid, points)?;
    share_out(grid, points, &mut facets);
    let mut next = 0;
    while let Some(facet) = facets.get(next) {
        if let Some(&apex) = facet.outside.iter().max_by_key(|&&point| grid.volume(point, facet)) {
            raise(grid, &mut facets, next, apex);
        }
        next += 1;
    }
    Some(without_buried(facets))
}

fn tetrahedron(grid: &Grid, points: &[usize]) -> Option<Vec<Facet>> {
    let furthest = |distance: &dyn Fn(usize) -> i128| {
        points.iter().copied().max_by_key(|&point| distance(point)).filter(|&point| distance(point) > 0)
    };
    let size = |vector: [i128; 3]| vector.map(i128::abs).iter().sum();
    let a = *points.first()?;
    let b = furthest(&|point| size(grid.offset(a, point)))?;
    let c = furthest(&|point| size(grid.area_vector([a, b, point])))?;
    let base = Facet::new(grid, [a, b, c], [0; 3]);
    let d = furthest(&|point| grid.volume(point, &base).abs())?;
    let (b, c) = if grid.volume(d, &base) > 0 { (c, b) } else { (b, c) };
    let facets = [([a, b, c], [1, 2, 3]), ([b, a, d], [0, 3, 2]), ([c, b, d], [0, 1, 3]), ([a, c, d], [0, 2, 1])];
    Some(facets.map(|(corners, across)| Facet::new(grid, corners, across)).into())
}

/// Gives each point to the first facet that it is beyond.
fn share_out(grid: &Grid, points: &[usize], facets: &mut [Facet]) {
    for &point in points {
        if let Some(facet) = facets.iter_mut().find(|facet| grid.volume(point, facet) > 0) {
            facet.outside.push(point);
        }
    }
}

/// Replaces the facets that `apex` sees, `seen` among them, with a fan from their rim to it.
fn raise(grid: &Grid, facets: &mut Vec<Facet>, seen: usize, apex: usize) {
    let (mut rim, mut orphans) = (Vec::new(), std::mem::take(&mut facets[seen].outside));
    facets[seen].buried = true;
    // Crossing each facet's edges in turn, depth first, meets the rim's edges in order.
    let mut to_cross: Vec<_> = facets[seen].edges().into_iter().rev().collect();
    while let Some((start, end, beyond)) = to_cross.pop() {
        let facet = &mut facets[beyond];
        if facet.buried {
            continue;
        }
        let mut edges = facet.edges();
        let back = (0..3).find(|&i| facet.corners[i] == end).expect("neighbours share an edge");
        if grid.volume(apex, facet) > 0 {
            facet.buried = true;
            orphans.append(&mut facet.outside);
            edges.rotate_left(back);
            to_cross.extend([edges[2], edges[1]]);
        } else {
            rim.push((start, end, beyond, back));
        }
    }
    let (first, count) = (facets.len(), rim.len());
    for (i, (start, end, beyond, back)) in rim.into_iter().enumerate() {
        facets[beyond].across[back] = first + i;
        let across = [beyond, first + (i + 1) % count, first + (i + count - 1) % count];
        facets.push(Facet::new(grid, [start, end, apex], across));
    }
    share_out(grid, &orphans, &mut facets[first..]);
}

fn without_buried(mut facets: Vec<Facet>) -> Vec<Facet> {
    let mut kept = 0;
    let mut places = Vec::with_capacity(facets.len());
    for facet in &facets {
        places.push(kept);
        kept += usize::from(!facet.buried);
    }
    facets.retain(|facet| !facet.buried);
    for facet in &mut facets {
        facet.across = facet.across.map(|old| places[old]);
    }
    facets
}
