//! Contacts with a mesh or a heightfield.
//!
//! Each triangle is met as a convex shape of its own. Two rules then keep its sides and corners from catching on a
//! shape that merely slides across them:
//!
//! - A normal that leans over the neighbouring triangle is no normal of the surface ([`Facet::is_exposed`]).
//! - A contact keeps all of the shape on one side of a plane, so a triangle behind that plane is out of reach
//!   ([`Touch::hides`]). Likely contacts are taken first, which spares most triangles the search for an axis.

use super::axis::{Axis, Search};
use super::manifold::Clipper;
use super::solid::{Frame, Placed, Solid};
use super::triangle::Facet;
use super::{Gap, MAX_PATCHES, Patch, PatchPoint, Scratch, reduce};
use crate::geometry::{Core, Surface};
use plummet_core::Vec3;
use plummet_core::math::{Aabb, Real};
use std::ops::Range;

/// How many metres under a heightfield a shape is still pushed back up.
const SOLID_DEPTH: f32 = 1.0;

/// The cosine of 3°: contacts whose normals are closer share a patch.
const SAME_PATCH: f32 = 0.998_63;

/// The cosine of 2°: a shape that lies this flat on a triangle rests on all of it.
const LYING_FLAT: f32 = 0.999_39;

/// The cosine of 0.1°: a normal this close to a face's is taken to be it.
const SAME_NORMAL: f32 = 0.999_998_5;

/// How many metres a triangle may stand out of a plane and still count as behind it.
const FLUSH: f32 = 2e-4;

/// How many metres of height a triangle that is sure to be touched on its face gains in the order of work.
const HEAD_START: f32 = 0.02;

#[derive(Default)]
pub struct Buffers {
    pub indices: Vec<u32>,
    candidates: Vec<Candidate>,
    /// Each candidate's priority in the high half, and its place in the low.
    order: Vec<u64>,
    touches: Vec<Touch>,
    merged: Vec<PatchPoint>,
}

/// A triangle whose plane is within the margin.
struct Candidate {
    facet: Facet,
    /// The face's normal on the shape's side, and the shape's lowest point along it.
    face: Axis,
    /// Whether no other axis can be better.
    certain: bool,
}

/// One triangle's contact.
struct Touch {
    candidate: usize,
    normal: Vec3,
    /// The least separation of its points.
    distance: f32,
    /// The height along the normal of a plane that the whole shape is kept in front of; `f32::MIN` if there is none.
    barrier: f32,
    /// Its run in [`Clipper::points`]; empty once it is in a patch.
    points: Range<usize>,
}

impl Touch {
    #[inline]
    fn hides(&self, facet: &Facet) -> bool {
        facet.extent(self.normal) <= self.barrier + FLUSH
    }
}

/// Fills the scratch's patches, and returns how many there are.
pub fn contacts(surface: &Surface, b: &Placed, margin: f32, scratch: &mut Scratch) -> (Gap, usize) {
    let Scratch { patches, search, clipper, surface: buffers } = scratch;
    // Measuring from the shape keeps precision far out on a large surface.
    let origin = b.frame.origin;
    let b = Placed { frame: Frame { origin: Vec3::ZERO, ..b.frame }, ..*b };
    buffers.gather(surface, &b, origin, margin);
    clipper.points.clear();
    buffers.touches.clear();
    let mut pair = Pair { b, margin, solid: surface.is_heightfield(), search, clipper };
    for key in &buffers.order {
        let place = *key as u32 as usize;
        let touch = pair.touch(place, &buffers.candidates[place], &buffers.touches);
        buffers.touches.extend(touch);
    }
    let count = buffers.merge(&clipper.points, patches);
    for patch in &mut patches[..count] {
        patch.points[..patch.count].iter_mut().for_each(|point| point.position += origin);
    }
    let distance = buffers.touches.first().map_or(margin, |deepest| deepest.distance);
    (Gap { distance, normal: Vec3::ZERO }, count)
}

impl Buffers {
    /// Lists the triangles that may be within `margin`, in an order that does not depend on the surface's tree.
    fn gather(&mut self, surface: &Surface, b: &Placed, origin: Vec3, margin: f32) {
        let Aabb { min, mut max } = bounds(b).padded(margin);
        let solid = surface.is_heightfield();
        max.y += SOLID_DEPTH.only(solid);
        self.indices.clear();
        surface.near(Aabb { min: min + origin, max: max + origin }, |index| self.indices.push(index));
        self.indices.sort_unstable();
        self.candidates.clear();
        self.order.clear();
        for &index in &self.indices {
            let Some(candidate) = Candidate::new(Facet::new(surface.triangle(index), origin), b, solid, margin) else {
                continue;
            };
            let priority = candidate.face.distance.abs() + HEAD_START.only(!candidate.certain);
            self.order.push(u64::from(priority.to_bits()) << 32 | self.candidates.len() as u64);
            self.candidates.push(candidate);
        }
        self.order.sort_unstable();
    }

    /// Joins touches into patches, deepest first.
    fn merge(&mut self, points: &[PatchPoint], patches: &mut [Patch; MAX_PATCHES]) -> usize {
        let Self { touches, candidates, merged, .. } = self;
        touches.sort_unstable_by(|x, y| x.distance.total_cmp(&y.distance).then(x.candidate.cmp(&y.candidate)));
        let mut count = 0;
        for i in 0..touches.len() {
            let (normal, facet) = (touches[i].normal, &candidates[touches[i].candidate].facet);
            if touches[i].points.is_empty() || touches[..i].iter().any(|deeper| deeper.hides(facet)) {
                continue;
            }
            merged.clear();
            for alike in touches[i..].iter_mut().filter(|touch| touch.normal.dot(normal) >= SAME_PATCH) {
                merged.extend_from_slice(&points[std::mem::take(&mut alike.points)]);
            }
            patches[count] = reduce::merged_patch(normal, merged, facet.0.index);
            count += 1;
            if count == MAX_PATCHES {
                break;
            }
        }
        count
    }
}

impl Candidate {
    #[inline]
    fn new(facet: Facet, b: &Placed, solid: bool, margin: f32) -> Option<Self> {
        let centre = b.centre();
        let behind = facet.height_of(centre) < 0.0;
        let normal = if behind && !solid { -facet.0.normal } else { facet.0.normal };
        let lowest = b.support(-normal);
        let height = (lowest - facet.0.corners[0]).dot(normal);
        let distance = height - b.rounding();
        if distance > margin {
            return None;
        }
        // A point that has sunk in is freed no sooner sideways if it is farther from the sides than it is deep.
        let certain = facet.spans(lowest, (-height).greater(0.0)) && !(solid && behind)
            || solid && behind && facet.shades(centre);
        Some(Self { facet, face: Axis { normal, distance, point: certain.then_some(lowest) }, certain })
    }
}

/// What all the triangles of one call share.
struct Pair<'a> {
    b: Placed<'a>,
    margin: f32,
    /// Whether the surface is a heightfield.
    solid: bool,
    search: &'a mut Search,
    clipper: &'a mut Clipper,
}

impl Pair<'_> {
    fn touch(&mut self, place: usize, candidate: &Candidate, earlier: &[Touch]) -> Option<Touch> {
        let Candidate { facet, face, .. } = candidate;
        let first = self.clipper.points.len();
        let axis = match earlier.iter().find(|touch| touch.hides(facet)) {
            Some(cover) if cover.normal.dot(face.normal) < LYING_FLAT => return None,
            Some(_) if matches!(self.b.convex.core, Core::Point) => return None,
            Some(_) => self.clip(facet, *face),
            None if candidate.certain => self.clip(facet, *face),
            None => self.off_centre(facet, face)?,
        };
        let points = first..self.clipper.points.len();
        let distance = self.clipper.points[first..].iter().map(|point| point.separation).reduce(f32::lesser)?;
        let barrier = if distance <= axis.distance + 2.0 * FLUSH { facet.extent(axis.normal) } else { f32::MIN };
        Some(Touch { candidate: place, normal: axis.normal, distance, barrier, points })
    }

    #[inline]
    fn clip(&mut self, facet: &Facet, axis: Axis) -> Axis {
        self.clipper.clip(facet, &self.b, &axis, self.margin);
        axis
    }

    /// Adds the points of a triangle that the shape's lowest point is not over, and returns their axis.
    fn off_centre(&mut self, facet: &Facet, face: &Axis) -> Option<Axis> {
        let axis = self.search.to_triangle(facet, &self.b, self.margin, face.normal);
        if axis.distance > self.margin {
            return None;
        }
        let upright = axis.normal.dot(face.normal);
        if upright >= SAME_NORMAL {
            return Some(self.clip(facet, Axis { normal: face.normal, ..axis }));
        }
        if facet.is_exposed(axis.normal) && upright > -SAME_NORMAL && !(self.solid && axis.normal.y < 0.0) {
            return Some(self.clip(facet, axis));
        }
        if upright >= LYING_FLAT {
            return Some(self.clip(facet, *face));
        }
        // The nearest point is a neighbour's business, but corners of the shape may still hang over this face. One
        // that is far deeper than the overlap has come round the side, not through the face.
        let allowed = 4.0 * axis.distance.lesser(0.0) - FLUSH..=self.margin;
        self.clipper.corners(&self.b, face.normal, |position| {
            let separation = (position - facet.0.corners[0]).dot(face.normal);
            (allowed.contains(&separation) && facet.spans(position, 0.0)).then_some(PatchPoint { position, separation })
        });
        Some(*face)
    }
}

/// The box round a shape.
pub fn bounds(b: &Placed) -> Aabb {
    let [x, y, z] = b.frame.axes.map(Vec3::abs);
    let half = match b.convex.core {
        Core::Point => Vec3::ZERO,
        Core::Segment { half_length } => y * half_length,
        Core::Cuboid { half } => x * half.x + y * half.y + z * half.z,
        _ => {
            let corner = |sign: f32| {
                Vec3::new(b.support(Vec3::X * sign).x, b.support(Vec3::Y * sign).y, b.support(Vec3::Z * sign).z)
            };
            return Aabb { min: corner(-1.0), max: corner(1.0) }.padded(b.rounding());
        }
    };
    Aabb::around(b.frame.origin, half).padded(b.rounding())
}
