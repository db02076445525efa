//! Convex solids: everything within a radius of a point, a segment or a convex polygon.

use plummet_core::Vec2;
use plummet_core::math::{Real, Rot2};
use std::f32::consts::TAU;
use std::sync::Arc;

/// A corner, and the outward normal of the edge that leads on from it.
#[derive(Clone, Copy)]
pub struct Corner {
    pub at: Vec2,
    pub normal: Vec2,
}

impl Corner {
    /// The solid is on the left of the way to `next`.
    #[inline]
    pub fn towards(at: Vec2, next: Vec2) -> Self {
        Self { at, normal: (at - next).perpendicular().normalize() }
    }
}

/// Boxes and capsules keep their corners within their parts, which saves each look at them a wait for memory.
#[derive(Clone)]
enum Corners {
    Few([Corner; 4], u8),
    Many(Arc<[Corner]>),
}

#[derive(Clone)]
pub struct Polygon {
    corners: Corners,
    radius: f32,
    pub inner_radius: f32,
}

impl Polygon {
    /// From two or more corners of a hull that turns from x towards y, round the origin.
    pub fn new(points: &[Vec2], radius: f32) -> Self {
        let next = points.iter().cycle().skip(1);
        let corners: Arc<[Corner]> = points.iter().zip(next).map(|(&at, &next)| Corner::towards(at, next)).collect();
        let core = corners.iter().fold(f32::MAX, |least, corner| corner.at.dot(corner.normal).lesser(least));
        let corners = match corners.len() {
            count @ 1..=4 => Corners::Few(std::array::from_fn(|i| corners[i % count]), count as u8),
            _ => Corners::Many(corners),
        };
        Self { corners, radius, inner_radius: core.greater(0.0) + radius }
    }

    /// With all that is within `by` of it.
    #[inline]
    pub fn swollen(&self, by: f32) -> Self {
        Self { corners: self.corners.clone(), radius: self.radius + by, inner_radius: self.inner_radius + by }
    }

    #[inline(always)]
    pub fn view(&self) -> Convex<'_> {
        let corners = match &self.corners {
            Corners::Few(corners, count) => &corners[..usize::from(*count)],
            Corners::Many(corners) => corners,
        };
        Convex { corners, radius: self.radius }
    }
}

/// Any convex solid. A circle's one corner has no normal.
#[derive(Clone, Copy)]
pub struct Convex<'a> {
    pub corners: &'a [Corner],
    pub radius: f32,
}

impl<'a> Convex<'a> {
    #[inline(always)]
    pub fn circle(radius: f32) -> Self {
        Self { corners: &[Corner { at: Vec2::ZERO, normal: Vec2::ZERO }], radius }
    }

    #[inline(always)]
    pub fn sharp(corners: &'a [Corner]) -> Self {
        Self { corners, radius: 0.0 }
    }

    #[inline(always)]
    pub fn points(self) -> impl Iterator<Item = Vec2> + Clone {
        self.corners.iter().map(|corner| corner.at)
    }

    #[inline(always)]
    pub fn after(self, corner: usize) -> usize {
        if corner + 1 < self.corners.len() { corner + 1 } else { 0 }
    }

    #[inline(always)]
    pub fn before(self, corner: usize) -> usize {
        corner.checked_sub(1).unwrap_or(self.corners.len() - 1)
    }

    #[inline(always)]
    pub fn edge(self, corner: usize) -> [Vec2; 2] {
        [self.corners[corner].at, self.corners[self.after(corner)].at]
    }

    /// The corner that is least far along a direction, and how far that is.
    #[inline(always)]
    pub fn lowest(self, direction: Vec2) -> (usize, f32) {
        let heights = self.points().map(|point| point.dot(direction)).enumerate();
        heights.fold((0, f32::MAX), |best, next| if next.1 < best.1 { next } else { best })
    }

    #[inline]
    pub fn bounds(self, turn: Rot2) -> (Vec2, Vec2) {
        let empty = (Vec2::splat(f32::MAX), Vec2::splat(f32::MIN));
        let (low, high) =
            self.points().map(|point| turn * point).fold(empty, |(low, high), at| (low.min(at), high.max(at)));
        (low - Vec2::splat(self.radius), high + Vec2::splat(self.radius))
    }

    /// The angle at which the rounding of a corner starts, and how far it turns.
    pub fn arc(self, corner: usize) -> (f32, f32) {
        let [from, to] = [self.before(corner), corner].map(|edge| self.corners[edge].normal);
        let sweep = Vec2::new(from.dot(to), from.cross(to).abs()).angle();
        if self.corners.len() == 1 { (0.0, TAU) } else { (from.angle(), sweep) }
    }

    /// The area, its centroid and its polar moment about that: of the core, a strip on each edge and a sector on each corner.
    pub fn spread(self) -> (f32, Vec2, f32) {
        let (mut area, mut first, mut second, radius) = (0.0, Vec2::ZERO, 0.0, self.radius);
        let mut add =
            |part: f32, moment: Vec2, polar: f32| (area, first, second) = (area + part, first + moment, second + polar);
        for (i, &Corner { at, normal }) in self.corners.iter().enumerate() {
            let next = self.corners[self.after(i)].at;
            let fan = 0.5 * at.cross(next);
            add(fan, (at + next) * (fan / 3.0), fan * (at.dot(at) + at.dot(next) + next.dot(next)) / 6.0);

            let (length, middle) = (at.distance(next), (at + next + normal * radius) * 0.5);
            let strip = length * radius;
            add(strip, middle * strip, strip * ((length * length + radius * radius) / 12.0 + middle.dot(middle)));

            let sector = 0.5 * self.arc(i).1 * radius * radius;
            let bulge =
                (self.corners[self.before(i)].normal - normal).perpendicular() * (radius * radius * radius / 3.0);
            add(sector, at * sector + bulge, sector * (0.5 * radius * radius + at.dot(at)) + 2.0 * at.dot(bulge));
        }
        let centroid = first * area.inverse_or_zero();
        (area, centroid, second - area * centroid.length_squared())
    }
}

/// Of closed contours together. The area of one that turns from y towards x is negative.
pub fn area_and_centroid<'a>(contours: impl IntoIterator<Item = &'a [Vec2]>) -> (f64, Vec2) {
    let (mut origin, mut area, mut moment) = (None, 0.0, [0.0; 2]);
    for contour in contours {
        for (&from, &to) in contour.iter().zip(contour.iter().cycle().skip(1)) {
            let origin = *origin.get_or_insert(from);
            let [[ax, ay], [bx, by]] = [from, to].map(|point| offset(origin, point));
            let fan = 0.5 * (ax * by - ay * bx);
            (area, moment) = (area + fan, [moment[0] + fan * (ax + bx), moment[1] + fan * (ay + by)]);
        }
    }
    let centroid = moment.map(|moment| if area == 0.0 { 0.0 } else { (moment / (3.0 * area)) as f32 });
    (area, origin.unwrap_or_default() + Vec2::from(centroid))
}

fn offset(from: Vec2, to: Vec2) -> [f64; 2] {
    [f64::from(to.x) - f64::from(from.x), f64::from(to.y) - f64::from(from.y)]
}

/// The corners of the hull of finite points, turning from x towards y (Andrew's monotone chain). Those that only rounding
/// tells from their neighbours are left out, since their edges would have no reliable normal.
pub fn convex_hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    let bends = |[a, b, c]: [Vec2; 3]| {
        let ([bx, by], [cx, cy]) = (offset(a, b), offset(a, c));
        bx * cy - by * cx
    };
    let mut hull: Vec<Vec2> = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &points {
            while matches!(hull[start..], [.., a, b] if bends([a, b, point]) <= 0.0) {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    let size = hull.iter().fold(0.0, |most, point| point.distance(hull[0]).greater(most));
    hull.dedup_by(|a, b| a.distance(*b) <= 1e-5 * size);
    if hull.len() > 1 && hull[0].distance(hull[hull.len() - 1]) <= 1e-5 * size {
        hull.pop();
    }
    hull
}
