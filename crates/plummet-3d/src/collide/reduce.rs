//! The choice of four points to stand for many.

use super::points::Point;
use crate::geometry::{Four, Quad, Vec3x4};
use plummet_core::Vec3;
use plummet_core::math::Real;
use plummet_core::rigid::Patch;

/// A point that would widen a patch by less than this many metres is left out.
const NEGLIGIBLE: f32 = 3e-4;

/// Points whose separations differ by less than this many metres are equally deep.
const LEVEL: f32 = 2e-4;

/// A point this many metres farther off than the deepest counts half as much.
const HALF_WEIGHT: f32 = 0.05;

/// A direction along which no ordinary shape has two corners level. It settles ties by place, so that a resting
/// shape keeps its choice as it trembles.
const SKEW: Vec3 = Vec3::new(0.8137, 0.3419, 0.4702);

/// Four points to choose from, in the plane of the patch.
struct Row {
    x: Quad,
    y: Quad,
    /// Their separations at first.
    weights: Quad,
}

pub struct Reducer {
    rows: Vec<Row>,
}

impl Default for Reducer {
    fn default() -> Self {
        Self { rows: Vec::with_capacity(128) }
    }
}

impl Reducer {
    /// Gives `patch`, which has its normal, the deepest of `points` and about the largest area round `centre`. There
    /// must be a point.
    #[inline]
    pub fn fill(&mut self, patch: &mut Patch, points: &[Point], centre: Vec3) {
        if points.len() <= 4 {
            let four = first_four(points);
            patch.points = [0, 1, 2, 3].map(|i| Point(four[i]).unpacked());
            patch.count = points.len();
            if !has_twins(four, points.len()) {
                return;
            }
        }
        self.spread(patch, points, centre);
    }

    /// As [`Reducer::fill`], but of points in a line it keeps only the ends. It takes a deepest point, the farthest
    /// from that, and then twice the point that adds the most area.
    pub fn spread(&mut self, patch: &mut Patch, points: &[Point], centre: Vec3) {
        let first = self.load(points, centre, patch.normal);
        patch.count = 0;
        let mut take = |place: usize| {
            patch.points[patch.count] = points[place].unpacked();
            patch.count += 1;
            let row = &self.rows[place / 4];
            [Quad::splat(row.x.lane(place)), Quad::splat(row.y.lane(place))]
        };
        // Twice the area between a line and points, which is positive on its left.
        let area =
            |[ax, ay]: [Quad; 2], [bx, by]: [Quad; 2], [x, y]: [Quad; 2]| (bx - ax) * (y - ay) - (by - ay) * (x - ax);
        let distance = |[ax, ay]: [Quad; 2], [x, y]: [Quad; 2]| ((x - ax) * (x - ax) + (y - ay) * (y - ay)).sqrt();

        let a = take(first);
        let Some(b) = self.best(Quad::splat(NEGLIGIBLE), |point| distance(a, point)).map(&mut take) else { return };
        let floor = Quad::splat(NEGLIGIBLE) * distance(a, b);
        let Some(c) = self.best(floor, |point| area(a, b, point).abs()).map(&mut take) else { return };
        let outward = Quad::splat(-1f32.copysign(area(a, b, c).lane(0)));
        let added = |point| {
            (area(a, b, point) * outward).greater(area(b, c, point) * outward).greater(area(c, a, point) * outward)
        };
        self.best(floor, added).map(take);
    }

    /// Flattens and weighs the points, and finds the one of the deepest that is farthest out from `centre`.
    #[inline(always)]
    fn load(&mut self, points: &[Point], centre: Vec3, normal: Vec3) -> usize {
        let across = normal.cross(SKEW);
        let u = if across.length_squared() > 1e-4 { across.normalize() } else { normal.perpendicular() };
        let (u, v, mut least) = (u.widen(), normal.cross(u).widen(), Quad::splat(f32::MAX));
        self.rows.clear();
        self.rows.extend(points.chunks(4).map(|chunk| {
            let [x, y, z, weights] = Quad::transpose(first_four(chunk));
            let out = Vec3x4::new(x, y, z) - centre.widen();
            least = weights.lesser(least);
            Row { x: out.dot(u), y: out.dot(v), weights }
        }));
        let level = least.least() + Quad::splat(LEVEL);
        let costs = self.rows.iter_mut().map(|Row { x, y, weights }| {
            let (above, radius) = (*weights - level, (*x * *x + *y * *y).sqrt() + Quad::splat(NEGLIGIBLE));
            let handicap = Quad::splat(HALF_WEIGHT) + above.greater(Quad::zero());
            *weights = (radius + Quad::splat(2e-3) * *x) / (radius * handicap);
            (*x * Quad::splat(-0.2) - radius).nan_where(above.above(Quad::zero()))
        });
        Quad::find_least(costs).0
    }

    /// The point with the highest weighted score above `floor`.
    #[inline(always)]
    fn best(&self, floor: Quad, score: impl Fn([Quad; 2]) -> Quad) -> Option<usize> {
        let (place, cost) = Quad::find_least(self.rows.iter().map(|row| (floor - score([row.x, row.y])) * row.weights));
        (cost < 0.0).then_some(place)
    }
}

/// The last is repeated if there are fewer.
#[inline(always)]
fn first_four(points: &[Point]) -> [Quad; 4] {
    let last = points.len() - 1;
    [points[0].0, points[last.min(1)].0, points[last.min(2)].0, points[last.min(3)].0]
}

#[inline(always)]
fn has_twins(four: [Quad; 4], count: usize) -> bool {
    /// For each count, the lanes that have a point one place on, and in the high half those with one two places on.
    const PAIRS: [u32; 5] = [0, 0, 0x01, 0x13, 0x3f];
    let [x, y, z, _] = Quad::transpose(four);
    let points = Vec3x4::new(x, y, z);
    let near =
        |others: Vec3x4| Quad::bits((others - points).length_squared().below(Quad::splat(NEGLIGIBLE * NEGLIGIBLE)));
    (near(points.next()) | near(points.next().next()) << 4) & PAIRS[count] != 0
}
