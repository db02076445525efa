//! The face, line or point that a shape turns towards another.

use super::solid::Solid;
use crate::geometry::{Convex, Core, Face, Hull, Stretched};
use plummet_core::Vec3;
use plummet_core::math::Real;
use std::f32::consts::FRAC_1_SQRT_2;

/// Cosine and sine of the first quarter of the 16 corners that stand for a round cap.
const QUARTER_RIM: [(f32, f32); 4] =
    [(1.0, 0.0), (0.923_879_5, 0.382_683_43), (FRAC_1_SQRT_2, FRAC_1_SQRT_2), (0.382_683_43, 0.923_879_5)];

/// The sine of the tilt under which a cap's corners stay fixed to the shape, so that a standing cylinder keeps its
/// points. The lowest of them is then within 4e-5 radii of the true lowest point.
const LEVEL_CAP: f32 = 2e-3;

/// One point, the two ends of a line, or a convex polygon. All lie on a shape's core.
#[derive(Default)]
pub struct Feature {
    /// A polygon's run anticlockwise about its normal.
    pub points: Vec<Vec3>,
    /// A polygon's outward normal; otherwise zero.
    pub normal: Vec3,
}

impl Feature {
    /// Becomes the feature of `convex` that faces the unit `direction`.
    pub fn of(&mut self, convex: &Convex, direction: Vec3) {
        match &convex.core {
            Core::Point => self.set(Vec3::ZERO, [Vec3::ZERO]),
            Core::Segment { half_length } => self.set(Vec3::ZERO, [Vec3::Y * -*half_length, Vec3::Y * *half_length]),
            Core::Cuboid { half } => self.of_cuboid(*half, direction),
            Core::Hull(hull) => self.of_face(hull, supporting_face(hull, convex.support(direction), direction)),
            Core::Frustum { half_height, bottom, top } => self.of_frustum(*half_height, *bottom, *top, direction),
            Core::TwoSpheres { half_length, bottom, top } => {
                let up = Vec3::Y * *half_length;
                self.set(Vec3::ZERO, [direction * *bottom - up, direction * *top + up]);
            }
            Core::Stretched(stretched) => self.of_stretched(stretched, direction),
        }
    }

    #[inline]
    pub fn set(&mut self, normal: Vec3, points: impl IntoIterator<Item = Vec3>) {
        self.normal = normal;
        self.points.clear();
        self.points.extend(points);
    }

    /// Each side of the polygon, as its start and its end.
    #[inline]
    pub fn sides(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let mut start = self.points.last().copied().unwrap_or_default();
        self.points.iter().map(move |&end| [std::mem::replace(&mut start, end), end])
    }

    fn of_cuboid(&mut self, half: Vec3, direction: Vec3) {
        let normal = nearest_axis(direction);
        let (u, v) = (Vec3::new(normal.z, normal.x, normal.y), Vec3::new(normal.y, normal.z, normal.x).abs());
        let (centre, u, v) = (normal.scale(half), u.scale(half), v.scale(half));
        self.set(normal, [centre + u + v, centre - u + v, centre - u - v, centre + u - v]);
    }

    fn of_face(&mut self, hull: &Hull, face: &Face) {
        let corners = &hull.corners[face.first as usize..][..face.count as usize];
        self.set(face.normal, corners.iter().map(|&corner| hull.vertices[usize::from(corner)]));
    }

    fn of_frustum(&mut self, half_height: f32, bottom: f32, top: f32, direction: Vec3) {
        let level = Vec3::new(direction.x, 0.0, direction.z);
        let outward = level.try_normalize().unwrap_or(Vec3::X);
        let side = (outward * (2.0 * half_height) + Vec3::Y * (bottom - top)).normalize();
        let (cap, radius) = if direction.y < 0.0 { (-Vec3::Y, bottom) } else { (Vec3::Y, top) };
        if radius <= 0.0 || side.dot(direction) >= cap.dot(direction) {
            let up = Vec3::Y * half_height;
            return self.set(Vec3::ZERO, [outward * bottom - up, outward * top + up]);
        }
        let u = if level.length_squared() < LEVEL_CAP * LEVEL_CAP { Vec3::X } else { outward } * radius;
        let v = cap.cross(u);
        let quarter = |(u, v): (Vec3, Vec3)| QUARTER_RIM.map(|(cos, sin)| cap * half_height + u * cos + v * sin);
        self.set(cap, [(u, v), (v, -u), (-u, -v), (-v, u)].into_iter().flat_map(quarter));
    }

    fn of_stretched(&mut self, Stretched { base, scale }: &Stretched, direction: Vec3) {
        let direction = direction.scale(*scale).normalize();
        self.of(base, direction);
        self.normal = stretch_normal(self.normal, *scale);
        for point in &mut self.points {
            *point = (*point + direction * base.rounding).scale(*scale);
        }
    }
}

/// See [`Solid::face_towards`].
pub fn face_towards(convex: &Convex, direction: Vec3) -> Option<Vec3> {
    match &convex.core {
        Core::Point | Core::Segment { .. } | Core::TwoSpheres { .. } => None,
        Core::Cuboid { .. } => Some(nearest_axis(direction)),
        Core::Hull(hull) => Some(supporting_face(hull, convex.support(direction), direction).normal),
        Core::Frustum { .. } => Some(Vec3::new(0.0, 1f32.copysign(direction.y), 0.0)),
        Core::Stretched(stretched) => {
            let normal = stretched.base.face_towards(direction.scale(stretched.scale).normalize())?;
            Some(stretch_normal(normal, stretched.scale))
        }
    }
}

/// Of the faces round `vertex`, the one that looks most nearly along `direction`.
fn supporting_face(hull: &Hull, vertex: Vec3, direction: Vec3) -> &Face {
    // Faces are merged from triangles that are only nearly in a plane, so a vertex may be a little off its own faces.
    // A penalty for the distance needs no threshold for that.
    let penalty = 100.0 * (vertex - hull.centre).length().inverse_or_zero();
    let (mut best, mut best_score) = (&hull.faces[0], f32::MIN);
    for face in &hull.faces {
        let score = face.normal.dot(direction) - (face.offset - face.normal.dot(vertex)) * penalty;
        if score > best_score {
            (best, best_score) = (face, score);
        }
    }
    best
}

/// The one of ±X, ±Y and ±Z that is nearest to `direction`.
#[inline]
pub fn nearest_axis(direction: Vec3) -> Vec3 {
    let size = direction.abs();
    if size.y >= size.x && size.y >= size.z {
        Vec3::new(0.0, 1f32.copysign(direction.y), 0.0)
    } else if size.x >= size.z {
        Vec3::new(1f32.copysign(direction.x), 0.0, 0.0)
    } else {
        Vec3::new(0.0, 0.0, 1f32.copysign(direction.z))
    }
}

fn stretch_normal(normal: Vec3, scale: Vec3) -> Vec3 {
    Vec3::new(normal.x / scale.x, normal.y / scale.y, normal.z / scale.z).try_normalize().unwrap_or_default()
}
