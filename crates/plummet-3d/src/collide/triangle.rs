//! One triangle of a surface, as a convex shape that knows its neighbours.

use super::axis::Axis;
use super::feature::{Feature, largest};
use super::solid::Solid;
use crate::geometry::{Four, Quad, Sides, Triangle, Vec3x4};
use plummet_core::Vec3;
use plummet_core::math::Real;

/// How far, as a sine, a normal may lean past a neighbour's and still count as between the two.
const WEDGE_SLACK: f32 = 2e-3;

/// A triangle moved into a frame near the other shape.
#[derive(Clone, Copy)]
pub struct Facet(pub Triangle);

impl Facet {
    /// `triangle`, measured from `origin`.
    #[inline]
    pub fn new(triangle: Triangle, origin: Vec3) -> Self {
        Self(Triangle { corners: triangle.corners.map(|corner| corner - origin), ..triangle })
    }

    #[inline]
    pub fn sides(&self) -> [[Vec3; 2]; 3] {
        let [a, b, c] = self.0.corners;
        [[a, b], [b, c], [c, a]]
    }

    /// How far `point` is in front of the plane.
    #[inline]
    pub fn height_of(&self, point: Vec3) -> f32 {
        (point - self.0.corners[0]).dot(self.0.normal)
    }

    /// How far the triangle reaches along `direction`.
    #[inline]
    pub fn extent(&self, direction: Vec3) -> f32 {
        Vec3::from(self.0.corners.map(|corner| corner.dot(direction))).max_element()
    }

    /// Whether `point` is straight over or under the triangle, and at least `inset` from its sides.
    #[inline]
    pub fn spans(&self, point: Vec3, inset: f32) -> bool {
        let Sides { from, to } = self.ring();
        let areas = (to - from).cross(point.widen() - from).dot(self.0.normal.widen());
        !Quad::any((areas * areas.abs()).below((to - from).length_squared() * Quad::splat(inset * inset)))
    }

    /// A bit for each of the points that is straight over or under the triangle, give or take rounding.
    pub fn spans_four(&self, points: Vec3x4) -> u32 {
        self.sides().into_iter().fold(15, |inside, [start, end]| {
            let inward = self.0.normal.cross(end - start);
            inside
                & Quad::bits((points - start.widen()).dot(inward.widen()).above(Quad::splat(-1e-5 * inward.length())))
        })
    }

    #[inline(always)]
    pub fn ring(&self) -> Sides {
        let [a, b, c] = self.0.corners;
        let from = Vec3x4::of([a, b, c, a]);
        Sides { from, to: from.pick([1, 2, 0, 1]) }
    }

    /// Whether `point` is vertically over or under the triangle.
    pub fn shades(&self, point: Vec3) -> bool {
        self.sides().into_iter().all(|[start, end]| (end - start).cross(point - start).y >= 0.0)
    }

    /// The axis from the plane to `point`.
    #[inline]
    pub fn axis_to(&self, point: Vec3) -> Axis {
        let height = self.height_of(point);
        Axis::exact(if height < 0.0 { -self.0.normal } else { self.0.normal }, height.abs(), point)
    }

    /// Whether `normal`, which leaves the triangle at a side or a corner, also leaves the surface there. At a seam it
    /// would lean over the neighbour.
    pub fn is_exposed(&self, normal: Vec3) -> bool {
        let along = self.sides().map(|[start, end]| (end - start).normalize());
        let rises = along.map(|along| along.dot(normal));
        let clear = |i: usize| along[i].cross(self.0.neighbours[i]).dot(normal) <= WEDGE_SLACK;
        let bent = |i: usize| self.0.neighbours[i].dot(self.0.normal) < 1.0 - WEDGE_SLACK * WEDGE_SLACK;
        let leaves_side = |&i: &usize| rises[i].abs() <= WEDGE_SLACK && rises[(i + 1) % 3] < rises[(i + 2) % 3];
        if let Some(side) = (0..3).find(leaves_side) {
            return clear(side) && bent(side);
        }
        let corner = (0..3).find(|&i| rises[i] <= 0.0 && rises[(i + 2) % 3] >= 0.0).unwrap_or(0);
        let sides = [corner, (corner + 2) % 3];
        sides.into_iter().all(clear) && sides.into_iter().any(bent)
    }
}

impl Solid for Facet {
    #[inline]
    fn rounding(&self) -> f32 {
        0.0
    }

    #[inline]
    fn centre(&self) -> Vec3 {
        let [a, b, c] = self.0.corners;
        (a + b + c) * (1.0 / 3.0)
    }

    #[inline]
    fn support(&self, direction: Vec3) -> Vec3 {
        self.corner(self.corner_towards(direction))
    }

    #[inline]
    fn feature(&self, direction: Vec3, feature: &mut Feature) {
        let (Sides { from, to }, normal) = (self.ring(), self.0.normal);
        if normal.dot(direction) < 0.0 {
            feature.set(-normal, 3, [Sides { from: to, to: from }]);
        } else {
            feature.set(normal, 3, [Sides { from, to }]);
        }
    }

    #[inline]
    fn is_polyhedral(&self) -> bool {
        true
    }

    #[inline(always)]
    fn corner_towards(&self, direction: Vec3) -> u16 {
        let [a, b, c] = self.0.corners;
        largest(Vec3::new(a.dot(direction), b.dot(direction), c.dot(direction))) as u16
    }

    #[inline(always)]
    fn corner(&self, number: u16) -> Vec3 {
        self.0.corners[usize::from(number).min(2)]
    }
}
