//! A hull's vertices, planes and sides, laid out to be read four at a time.

use crate::geometry::{Four, Hull, Quad, Sides, Vec3x4};
use plummet_core::Vec3;
use plummet_core::lanes::lanes_in;
use plummet_core::math::Real;

/// Spare lanes repeat the last vertex or plane.
#[derive(Debug, Default)]
pub struct Packed {
    vertices: Vec<Vec3x4>,
    /// Normals and offsets.
    planes: Vec<(Vec3x4, Quad)>,
    sides: Vec<Sides>,
    /// Where each face's run in `sides` starts.
    first_sides: Vec<u32>,
    /// What a face loses in [`Hull::supporting_face`] for each metre that its plane is from the vertex.
    penalty: f32,
    /// No vertex is further from the origin.
    reach: f32,
}

impl Packed {
    pub(super) fn of(hull: &Hull) -> Self {
        let (mut sides, mut first_sides) = (Vec::new(), Vec::new());
        for face in &hull.faces {
            let corners = hull.corners_of(face);
            first_sides.push(sides.len() as u32);
            sides.extend(Sides::ring(corners.len(), |i| hull.vertices[usize::from(corners[i])]));
        }
        let planes = fours(&hull.faces)
            .map(|faces| (Vec3x4::of(faces.map(|face| face.normal)), Quad::new(faces.map(|face| face.offset))));
        let radius = hull.vertices.iter().map(|&vertex| (vertex - hull.centre).length()).fold(0.0, Real::greater);
        let vertices = fours(&hull.vertices).map(Vec3x4::of).collect();
        Self {
            vertices,
            planes: planes.collect(),
            sides,
            first_sides,
            penalty: 300.0 / radius,
            reach: hull.centre.length() + radius,
        }
    }
}

impl Hull {
    /// The index of [`Hull::support`].
    #[inline]
    pub fn furthest(&self, direction: Vec3) -> usize {
        let against = (-direction).widen();
        Quad::find_least(self.packed.vertices.iter().map(|vertices| vertices.dot(against))).0
    }

    /// Of the faces round the furthest vertex along the unit `direction`, the one that looks most nearly along it.
    #[inline]
    pub fn supporting_face(&self, direction: Vec3) -> usize {
        // Faces are merged from triangles that are only nearly in a plane, so a vertex may be a little off its own
        // faces. A penalty for the distance needs no threshold for that.
        let (pull, penalty) = (self.support(direction) * self.packed.penalty + direction, self.packed.penalty);
        let cost = |(normals, offsets): &(Vec3x4, Quad)| *offsets * Quad::splat(penalty) - normals.dot(pull.widen());
        Quad::find_least(self.packed.planes.iter().map(cost)).0
    }

    /// The faces by which an endless line may enter or leave; none if it is sure to pass by. The planes are moved by far
    /// more than rounding moves the line.
    #[inline]
    pub fn faces_near(&self, origin: Vec3, direction: Vec3) -> Option<impl Iterator<Item = usize>> {
        let slack = Quad::splat(1e-4 * (origin.abs().max_element() + self.packed.reach));
        let (mut entry, mut exit) = (Quad::splat(f32::MIN), Quad::splat(f32::MAX));
        for &(normals, offsets) in &self.packed.planes {
            let speeds = normals.dot(direction.widen());
            let times = (offsets + slack - normals.dot(origin.widen())) / speeds;
            entry = Quad::select(speeds.below(Quad::zero()), times.greater(entry), entry);
            exit = Quad::select(speeds.above(Quad::zero()), times.lesser(exit), exit);
        }
        let (entry, exit) = (-(-entry).least(), exit.least());
        if Quad::any(exit.below(entry)) {
            return None;
        }
        let [first, last] = [entry, exit].map(|time| origin.widen() + direction.widen() * time);
        // A line that runs along a flat hull crosses its planes very far away.
        let slack = slack + Quad::splat(1e-4 * direction.abs().max_element()) * entry.abs().greater(exit.abs());
        let near = (0..).step_by(4).zip(&self.packed.planes).flat_map(move |(face, &(normals, offsets))| {
            let is_deep = |point| normals.dot(point).below(offsets - slack);
            lanes_in(!Quad::bits(is_deep(first) & is_deep(last)) & 15).map(move |lane| face + lane)
        });
        Some(near.filter(|&face| face < self.faces.len()))
    }

    #[inline]
    pub fn sides_of(&self, face: usize) -> &[Sides] {
        &self.packed.sides[self.packed.first_sides[face] as usize..][..self.faces[face].count.div_ceil(4) as usize]
    }
}

fn fours<T: Copy>(items: &[T]) -> impl Iterator<Item = [T; 4]> {
    items.chunks(4).map(|chunk| [0, 1, 2, 3].map(|i| chunk[i.min(chunk.len() - 1)]))
}
