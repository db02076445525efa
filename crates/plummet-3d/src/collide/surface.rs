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
use super::points::Point;
use super::reduce::Reducer;
use super::sieve::Sieve;
use super::solid::{Frame, Placed, Solid};
use super::triangle::Facet;
use super::{FACE_PREFERENCE, Hint, Work};
use crate::geometry::{Core, Quad, Surface};
use plummet_core::Vec3;
use plummet_core::math::{Aabb, Real};
use plummet_core::rigid::{Gap, MAX_PATCHES, Patch};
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

/// How many triangles near one shape the buffers have room for at first.
const ROOM: usize = 128;

pub struct Buffers {
    sieve: Sieve,
    candidates: Vec<Candidate>,
    /// Each candidate's priority and index in one number, and its place.
    order: Vec<(u64, usize)>,
    /// The candidates whose nearest point is a neighbour's business.
    seams: Vec<usize>,
    touches: Vec<Touch>,
    merged: Vec<Point>,
}

impl Default for Buffers {
    fn default() -> Self {
        Self {
            sieve: Sieve::default(),
            candidates: Vec::with_capacity(ROOM),
            order: Vec::with_capacity(ROOM),
            seams: Vec::with_capacity(ROOM),
            touches: Vec::with_capacity(ROOM),
            merged: Vec::with_capacity(4 * ROOM),
        }
    }
}

/// A triangle whose plane is within the margin.
struct Candidate {
    facet: Facet,
    /// The face's normal on the shape's side, and the shape's lowest point along it.
    face: Axis,
    /// Whether no other axis can be better.
    certain: bool,
    /// Where the search for a better one starts.
    guess: Vec3,
}

/// One triangle's contact.
struct Touch {
    candidate: usize,
    triangle: u32,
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

/// Fills the patches, and returns how many there are.
pub fn contacts(surface: &Surface, b: &Placed, margin: f32, work: &mut Work) -> (Gap, usize) {
    let Work { patches, search, clipper, reducer, surface: buffers } = work;
    // Measuring from the shape keeps precision far out on a large surface.
    let origin = b.frame.origin;
    let b = Placed { frame: Frame { origin: Vec3::ZERO, ..b.frame }, ..*b };
    buffers.gather(surface, &b, origin, margin);
    clipper.points.clear();
    let Buffers { candidates, order, seams, touches, .. } = buffers;
    touches.clear();
    seams.clear();
    let mut pair =
        Pair { b, margin, solid: surface.is_heightfield(), search, clipper, candidates, touches, seams, worst: None };
    order.iter().for_each(|&(_, place)| pair.meet(place));
    pair.close_seams();
    let count = buffers.merge(clipper.points.all(), reducer, patches);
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
        self.sieve.clear();
        surface.near(Aabb { min: min + origin, max: max + origin }, |index| self.sieve.add(surface, index));
        self.candidates.clear();
        self.order.clear();
        self.sieve.sift([b], origin, margin, solid, |index, guess| {
            let candidate = Candidate::new(Facet::new(surface.triangle(index), origin), b, solid, guess);
            if candidate.face.distance <= margin {
                let priority = candidate.face.distance.abs() + HEAD_START.only(!candidate.certain);
                self.order.push((u64::from(priority.to_bits()) << 32 | u64::from(index), self.candidates.len()));
                self.candidates.push(candidate);
            }
        });
        self.order.sort_unstable_by_key(|&(key, _)| key);
    }

    /// Joins touches into patches, deepest first.
    fn merge(&mut self, points: &[Point], reducer: &mut Reducer, patches: &mut [Patch; MAX_PATCHES]) -> usize {
        let Self { touches, candidates, merged, .. } = self;
        touches.sort_unstable_by(|x, y| x.distance.total_cmp(&y.distance).then(x.triangle.cmp(&y.triangle)));
        let mut count = 0;
        for i in 0..touches.len() {
            let (normal, facet) = (touches[i].normal, &candidates[touches[i].candidate].facet);
            if touches[i].points.is_empty() || touches[..i].iter().any(|deeper| deeper.hides(facet)) {
                continue;
            }
            let (patch, own) = (&mut patches[count], std::mem::take(&mut touches[i].points));
            (patch.normal, patch.triangle) = (normal, facet.0.index);
            merged.clear();
            for alike in touches[i + 1..].iter_mut().filter(|touch| touch.normal.dot(normal) >= SAME_PATCH) {
                merged.extend_from_slice(&points[std::mem::take(&mut alike.points)]);
            }
            if merged.is_empty() && own.len() <= 2 {
                reducer.fill(patch, &points[own], Vec3::ZERO);
            } else {
                merged.extend_from_slice(&points[own]);
                reducer.spread(patch, merged, Vec3::ZERO);
            }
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
    fn new(facet: Facet, b: &Placed, solid: bool, guess: Vec3) -> Self {
        let centre = b.centre();
        let behind = facet.height_of(centre) < 0.0;
        let normal = if behind && !solid { -facet.0.normal } else { facet.0.normal };
        let lowest = b.support(-normal);
        let height = (lowest - facet.0.corners[0]).dot(normal);
        let distance = height - b.rounding();
        // A point that has sunk in is freed no sooner sideways if it is farther from the sides than it is deep.
        let certain = facet.spans(lowest, (-height).greater(0.0)) && !(solid && behind)
            || solid && behind && facet.shades(centre);
        Self { facet, face: Axis { normal, distance, point: certain.then_some(lowest) }, certain, guess }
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
    candidates: &'a [Candidate],
    touches: &'a mut Vec<Touch>,
    seams: &'a mut Vec<usize>,
    /// The nearest candidate whose axis leaves it at a seam, and that axis.
    worst: Option<(usize, Axis)>,
}

impl Pair<'_> {
    fn meet(&mut self, place: usize) {
        let Candidate { facet, face, certain, .. } = &self.candidates[place];
        let axis = match self.touches.iter().find(|touch| touch.hides(facet)) {
            Some(cover) if cover.normal.dot(face.normal) < LYING_FLAT => None,
            Some(_) if matches!(self.b.convex.core, Core::Point) => None,
            None if !certain => self.off_centre(place),
            _ => Some(*face),
        };
        if let Some(axis) = axis {
            self.record(place, &axis, |pair| _ = pair.clipper.clip(facet, &pair.b, &axis, pair.margin));
        }
    }

    /// Makes a touch of the points that `add` adds, if there are any.
    #[inline]
    fn record(&mut self, place: usize, axis: &Axis, add: impl FnOnce(&mut Self)) {
        let (facet, first) = (&self.candidates[place].facet, self.clipper.points.all().len());
        add(self);
        let all = self.clipper.points.all();
        let Some(distance) = all[first..].iter().map(Point::separation).reduce(f32::lesser) else { return };
        let barrier = if distance <= axis.distance + 2.0 * FLUSH { facet.extent(axis.normal) } else { f32::MIN };
        let (triangle, points) = (facet.0.index, first..all.len());
        self.touches.push(Touch { candidate: place, triangle, normal: axis.normal, distance, barrier, points });
    }

    /// The axis of a triangle that the shape's lowest point is not over.
    fn off_centre(&mut self, place: usize) -> Option<Axis> {
        let Candidate { facet, face, guess, .. } = &self.candidates[place];
        let axis = self.search.over_triangle(facet, &self.b, self.margin, &mut Hint::along(*guess));
        if axis.distance > self.margin {
            return None;
        }
        let upright = axis.normal.dot(face.normal);
        let on_face = upright >= SAME_NORMAL || (upright >= 0.99 && face.distance >= axis.distance - FACE_PREFERENCE);
        let exposed = upright > -SAME_NORMAL && !(self.solid && axis.normal.y < 0.0) && facet.is_exposed(axis.normal);
        if exposed {
            return Some(if on_face { Axis { normal: face.normal, ..axis } } else { axis });
        }
        if (axis.distance < 0.0 || upright >= LYING_FLAT)
            && self.worst.is_none_or(|(_, worst)| axis.distance < worst.distance)
        {
            self.worst = Some((place, axis));
        }
        if on_face || upright >= LYING_FLAT {
            return Some(*face);
        }
        self.seams.push(place);
        None
    }

    /// Adds the corners of the shape that hang over triangles whose own axis was of no use.
    fn close_seams(&mut self) {
        let deepest = |touches: &[Touch]| touches.iter().fold(f32::MAX, |least, touch| least.lesser(touch.distance));
        let overlap = self.worst.map_or(0.0, |(_, worst)| worst.distance.lesser(0.0));
        // A corner that is far deeper than any overlap has come round the side, not through the face.
        let [floor, margin] = [4.0 * overlap.lesser(deepest(self.touches)) - FLUSH, self.margin].map(Quad::splat);
        for i in 0..self.seams.len() {
            let Candidate { facet, face, .. } = &self.candidates[self.seams[i]];
            self.record(self.seams[i], face, |pair| {
                pair.clipper.corners(&pair.b, face.normal, |corners| {
                    let heights = (corners - facet.0.corners[0].widen()).dot(face.normal.widen());
                    (heights, Quad::bits(floor.at_most(heights) & heights.at_most(margin)) & facet.spans_four(corners))
                });
            });
        }
        // The nearest point may be between two faces, with no corner over either.
        let missed = |(_, worst): &(usize, Axis)| deepest(self.touches) > worst.distance - 0.5 * overlap + 2.0 * FLUSH;
        if let Some((place, worst)) = self.worst.filter(missed) {
            let face = self.candidates[place].face;
            let point = Axis { normal: face.normal, ..worst }.contact(self.b.rounding());
            self.record(place, &face, |pair| point.into_iter().for_each(|point| pair.clipper.points.push(point)));
        }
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
