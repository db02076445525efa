//! The face, line or point that a shape turns towards another.

use crate::geometry::{Convex, Core, Four, Quad, Sides, Stretched, Vec3x4};
use plummet_core::Vec3;
use plummet_core::math::Real;
use std::f32::consts::FRAC_1_SQRT_2;

/// The cosines of a quarter of the 16 corners that stand for a round cap.
const RIM_COSINES: [f32; 5] = [1.0, 0.923_879_5, FRAC_1_SQRT_2, 0.382_683_43, 0.0];

/// The sine of the tilt under which a cap's corners stay fixed to the shape, so that a standing cylinder keeps its
/// points. The lowest of them is then within 4e-5 radii of the true lowest point.
const LEVEL_CAP: f32 = 2e-3;

/// One point, the two ends of a line, or a convex polygon. All lie on a shape's core.
pub struct Feature {
    /// A polygon's run anticlockwise about its normal. A line has one each way.
    pub sides: Vec<Sides>,
    /// How many corners it has.
    pub count: usize,
    /// A polygon's outward normal; otherwise zero.
    pub normal: Vec3,
}

impl Default for Feature {
    fn default() -> Self {
        Self { sides: Vec::with_capacity(16), count: 0, normal: Vec3::ZERO }
    }
}

impl Feature {
    /// Becomes the feature of `convex` that faces the unit `direction`.
    #[inline(always)]
    pub fn of(&mut self, convex: &Convex, direction: Vec3) {
        match &convex.core {
            Core::Segment { half_length } => self.set_line(Vec3::Y * -*half_length, Vec3::Y * *half_length),
            Core::Cuboid { half } => self.of_cuboid(*half, direction),
            Core::Hull(hull) => {
                let face = hull.supporting_face(direction);
                self.set(hull.faces[face].normal, hull.faces[face].count as usize, hull.sides_of(face).iter().copied());
            }
            _ => self.of_curved(convex, direction),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, normal: Vec3, count: usize, sides: impl IntoIterator<Item = Sides>) {
        (self.normal, self.count) = (normal, count);
        self.sides.clear();
        self.sides.extend(sides);
    }

    #[inline(always)]
    pub fn set_line(&mut self, start: Vec3, end: Vec3) {
        let from = Vec3x4::of([start, end, start, end]);
        self.set(Vec3::ZERO, 2, [Sides { from, to: from.next() }]);
    }

    /// Moves every corner.
    #[inline(always)]
    pub fn map(&mut self, moved: impl Fn(Vec3x4) -> Vec3x4) {
        for Sides { from, to } in &mut self.sides {
            (*from, *to) = (moved(*from), moved(*to));
        }
    }

    /// Its sides, each four with a bit for every lane that is no repeat.
    #[inline(always)]
    pub fn fours(&self) -> impl Iterator<Item = (&Sides, u32)> {
        self.sides.iter().enumerate().map(|(i, sides)| (sides, (1 << (self.count - 4 * i).min(4)) - 1))
    }

    #[inline(always)]
    fn of_cuboid(&mut self, half: Vec3, direction: Vec3) {
        let normal = nearest_axis(direction);
        let (u, v) = (Vec3::new(normal.z, normal.x, normal.y), Vec3::new(normal.y, normal.z, normal.x).abs());
        let (along_u, along_v) = (Quad::new([1.0, -1.0, -1.0, 1.0]), Quad::new([1.0, 1.0, -1.0, -1.0]));
        let from = (normal.widen() + u.widen() * along_u + v.widen() * along_v).scale(half.widen());
        self.set(normal, 4, [Sides { from, to: from.next() }]);
    }

    #[inline(never)]
    fn of_curved(&mut self, convex: &Convex, direction: Vec3) {
        match &convex.core {
            Core::Frustum { half_height, bottom, top } => self.of_frustum(*half_height, *bottom, *top, direction),
            Core::TwoSpheres { half_length, bottom, top } => {
                let up = Vec3::Y * *half_length;
                self.set_line(direction * *bottom - up, direction * *top + up);
            }
            Core::Stretched(stretched) => self.of_stretched(stretched, direction),
            _ => self.set(Vec3::ZERO, 1, [Sides { from: Vec3x4::zero(), to: Vec3x4::zero() }]),
        }
    }

    fn of_frustum(&mut self, half_height: f32, bottom: f32, top: f32, direction: Vec3) {
        let level = Vec3::new(direction.x, 0.0, direction.z);
        let outward = level.try_normalize().unwrap_or(Vec3::X);
        let side = (outward * (2.0 * half_height) + Vec3::Y * (bottom - top)).normalize();
        let (cap, radius) = if direction.y < 0.0 { (-Vec3::Y, bottom) } else { (Vec3::Y, top) };
        if radius <= 0.0 || side.dot(direction) >= cap.dot(direction) {
            let up = Vec3::Y * half_height;
            return self.set_line(outward * bottom - up, outward * top + up);
        }
        let u = if level.length_squared() < LEVEL_CAP * LEVEL_CAP { Vec3::X } else { outward } * radius;
        let v = cap.cross(u);
        let quarter = |(u, v): (Vec3, Vec3)| {
            let corners = |places: [usize; 4]| {
                let [cosines, sines] = [places, places.map(|i| 4 - i)].map(|i| Quad::new(i.map(|i| RIM_COSINES[i])));
                (cap * half_height).widen() + u.widen() * cosines + v.widen() * sines
            };
            Sides { from: corners([0, 1, 2, 3]), to: corners([1, 2, 3, 4]) }
        };
        self.set(cap, 16, [(u, v), (v, -u), (-u, -v), (-v, u)].into_iter().map(quarter));
    }

    fn of_stretched(&mut self, Stretched { base, scale }: &Stretched, direction: Vec3) {
        let direction = direction.scale(*scale).normalize();
        self.of(base, direction);
        self.normal = Vec3::new(self.normal.x / scale.x, self.normal.y / scale.y, self.normal.z / scale.z).normalize();
        self.map(|corners| (corners + (direction * base.rounding).widen()).scale(scale.widen()));
    }
}

/// The one of ±X, ±Y and ±Z that is nearest to `direction`.
#[inline(always)]
pub fn nearest_axis(direction: Vec3) -> Vec3 {
    const AXES: [Vec3; 6] =
        [Vec3::X, Vec3::Y, Vec3::Z, Vec3::new(-1.0, 0.0, 0.0), Vec3::new(0.0, -1.0, 0.0), Vec3::new(0.0, 0.0, -1.0)];
    let axis = largest(direction.abs());
    AXES[axis + 3 * usize::from(direction.to_array()[axis] < 0.0)]
}

/// The index of the largest component. It is found without a branch, which would be wrong half of the time.
#[inline(always)]
pub fn largest(values: Vec3) -> usize {
    let is_y = values.y >= values.x.greater(values.z);
    usize::from(is_y) + 2 * usize::from(!is_y & (values.z > values.x))
}
