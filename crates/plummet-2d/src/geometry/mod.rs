//! The solids and lines that colliders are made of, in metres.

mod chain;
mod polygon;
mod ray;

pub use chain::Chain;
pub use polygon::{Convex, Corner, Polygon, area_and_centroid, convex_hull};

use crate::collide::{Frame, between};
use plummet_core::math::{Aabb, Real, Rot2};
use plummet_core::rigid::Extent;
use plummet_core::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};
use std::sync::Arc;

/// Half the depth of every box, in metres. Trees weigh boxes by their surface, which this makes follow the perimeter.
const HALF_DEPTH: f32 = 100.0;
/// How far a plane is drawn each way, in metres.
const PLANE_REACH: f32 = 1000.0;

#[derive(Clone)]
pub enum Geometry {
    /// Of this radius.
    Circle(f32),
    Polygon(Polygon),
    Chain(Arc<Chain>),
    /// Everything at or below y = 0.
    Plane,
}

/// A box of the pipeline from two corners in the plane.
#[inline]
pub fn boxed(low: Vec2, high: Vec2) -> Aabb {
    Aabb { min: Vec3::new(low.x, low.y, -HALF_DEPTH), max: Vec3::new(high.x, high.y, HALF_DEPTH) }
}

impl Geometry {
    #[inline(always)]
    pub fn convex(&self) -> Option<Convex<'_>> {
        match self {
            Self::Circle(radius) => Some(Convex::circle(*radius)),
            Self::Polygon(polygon) => Some(polygon.view()),
            Self::Chain(_) | Self::Plane => None,
        }
    }

    pub fn inner_radius(&self) -> f32 {
        match self {
            Self::Circle(radius) => *radius,
            Self::Polygon(polygon) => polygon.inner_radius,
            Self::Chain(_) => 0.0,
            Self::Plane => PLANE_REACH,
        }
    }

    /// For turns about `pivot`.
    pub fn extent(&self, pivot: Vec2) -> Extent {
        let furthest = |points: &mut dyn Iterator<Item = Vec2>| {
            points.fold(0.0, |most, point| point.distance(pivot).greater(most))
        };
        let (rank, turning_reach) = match self {
            Self::Circle(_) => (0, pivot.length()),
            Self::Polygon(polygon) => (1, furthest(&mut polygon.view().points())),
            Self::Plane => (2, PLANE_REACH),
            Self::Chain(chain) => (3, furthest(&mut chain.points().iter().copied())),
        };
        Extent { inner_radius: self.inner_radius(), turning_reach, rank, convex: rank < 2 }
    }

    /// The area, its centroid, and its polar moment about that.
    pub fn spread(&self) -> Option<(f32, Vec2, f32)> {
        match self {
            Self::Circle(radius) => {
                let area = PI * radius * radius;
                Some((area, Vec2::ZERO, 0.5 * area * radius * radius))
            }
            Self::Polygon(polygon) => Some(polygon.view().spread()),
            Self::Chain(_) | Self::Plane => None,
        }
    }

    #[inline]
    pub fn bounds(&self, turn: Rot2) -> Aabb {
        let (low, high) = match self {
            Self::Circle(radius) => (Vec2::splat(-radius), Vec2::splat(*radius)),
            Self::Polygon(polygon) => polygon.view().bounds(turn),
            Self::Chain(chain) => {
                let (centre, half) = (turn * chain.centre, chain.half_size);
                let half = (turn.heading().abs() * half.x) + (turn.heading().perpendicular().abs() * half.y);
                (centre - half, centre + half)
            }
            Self::Plane => {
                // Only a plane that lies along an axis has a side that its box can leave out.
                let Vec2 { x, y } = turn * Vec2::Y;
                let side = |own: f32, other: f32| Aabb::FAR.only(other != 0.0 || own <= 0.0);
                (-Vec2::new(side(-x, y), side(-y, x)), Vec2::new(side(x, y), side(y, x)))
            }
        };
        boxed(low, high)
    }

    /// The distance of a point from it, negative inside, and the way out; `None` if that is more than `within`.
    #[inline]
    pub fn nearest(&self, point: Vec2, within: f32) -> Option<(f32, Vec2)> {
        let from = |convex: Convex| {
            let axis = between(convex, Convex::circle(0.0), Frame::at(point), within);
            (axis.distance, axis.normal)
        };
        let nearest = match self {
            Self::Plane => (point.y, Vec2::Y),
            Self::Chain(chain) => {
                let (mut best, reach) = ((f32::MAX, u32::MAX, Vec2::Y), Vec2::splat(within));
                chain.near(point - reach, point + reach, |index| {
                    let (distance, normal) = from(Convex::sharp(&chain.segment(index)));
                    best = if (distance, index) < (best.0, best.1) { (distance, index, normal) } else { best };
                });
                (best.0, best.2)
            }
            _ => from(self.convex()?),
        };
        (nearest.0 <= within).then_some(nearest)
    }

    /// Visits the corners that may be within a box, each with the radius that it is rounded to.
    pub fn for_each_corner(&self, low: Vec2, high: Vec2, mut visit: impl FnMut(Vec2, f32)) {
        match (self, self.convex()) {
            (Self::Chain(chain), _) => chain.corners_within(low, high, |corner| visit(corner, 0.0)),
            (_, Some(convex)) => convex.points().for_each(|corner| visit(corner, convex.radius)),
            _ => {}
        }
    }

    /// Its boundary, with so many straight pieces to a full circle. A solid's is closed.
    pub fn boundary(&self, sides: usize) -> Vec<Vec2> {
        let Some(Convex { corners, radius }) = self.convex() else {
            let Self::Chain(chain) = self else { return vec![Vec2::X * PLANE_REACH, Vec2::X * -PLANE_REACH] };
            return chain.path();
        };
        let mut points = Vec::new();
        for (i, corner) in corners.iter().enumerate() {
            let (from, sweep) = Convex { corners, radius }.arc(i);
            let pieces = libm::ceilf(sweep / TAU * sides as f32 - 1e-3).only(radius > 0.0) as usize;
            let count = pieces + usize::from(corners.len() > 1);
            let along = |piece: usize| Vec2::from_angle(from + sweep * piece as f32 / pieces.max(1) as f32);
            points.extend((0..count).map(|piece| corner.at + along(piece) * radius));
        }
        points
    }

    /// Lines that show it. A circle has a spoke, to show its turning.
    pub fn edges(&self) -> Vec<[Vec3; 2]> {
        let mut points = self.boundary(16);
        points.extend(self.convex().map(|_| points[0]));
        points.extend(matches!(self, Self::Circle(_)).then_some(Vec2::ZERO));
        points.windows(2).map(|ends| [ends[0].lifted(), ends[1].lifted()]).collect()
    }
}
