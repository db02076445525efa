//! From a shape to the pieces that the pipeline takes, in metres.

use super::{MAX_DEPTH, Shape, ShapeKind, invalid};
use crate::geometry::{Chain, Geometry, Polygon, area_and_centroid, convex_hull};
use plummet_core::api::Units;
use plummet_core::check::{self, MAX_OFFSET};
use plummet_core::math::{Real, Rot2};
use plummet_core::rigid::Piece;
use plummet_core::{Error, ErrorKind, Result, Vec2};
use std::sync::Arc;

pub type Pieces = Arc<[Piece<Geometry>]>;

const MAX_PIECES: usize = 100_000;
/// The smallest inner radius, in metres.
const SMALLEST: f32 = 1e-6;
/// How many straight pieces a circle has under an uneven scale.
const SIDES: usize = 32;

pub fn pieces(shape: &Shape, units: Units) -> Result<Pieces> {
    let mut oven = Oven { pieces: Vec::new(), per_metre: units.per_metre };
    oven.add(shape, Map { axes: Vec2::AXES, origin: Vec2::ZERO }, None)?;
    Ok(oven.pieces.into())
}

pub fn rounding(radius: f32) -> Result<f32> {
    if radius == 0.0 { Ok(0.0) } else { size("the radius of the corners", radius) }
}

fn size(what: &str, value: f32) -> Result<f32> {
    (value > 0.0 && value.is_finite())
        .then_some(value)
        .ok_or_else(|| invalid(format!("{what} is {value:?}, but must be positive")))
}

/// From a member's frame to the whole shape's.
#[derive(Clone, Copy)]
struct Map {
    axes: [Vec2; 2],
    origin: Vec2,
}

impl Map {
    fn stretch(self, offset: Vec2) -> Vec2 {
        self.axes[0] * offset.x + self.axes[1] * offset.y
    }

    fn then(self, axes: [Vec2; 2], origin: Vec2) -> Self {
        Self { axes: axes.map(|axis| self.stretch(axis)), origin: self.origin + self.stretch(origin) }
    }

    /// Its scale, if it keeps circles round.
    fn even_scale(self) -> Option<f32> {
        let ([x, y], scale) = (self.axes, self.axes[0].length());
        let is_even = (y.length() - scale).abs() <= 1e-5 * scale && x.dot(y).abs() <= 1e-5 * scale * scale;
        is_even.then_some(if (scale - 1.0).abs() < 1e-6 { 1.0 } else { scale })
    }
}

struct Oven {
    pieces: Vec<Piece<Geometry>>,
    per_metre: f32,
}

impl Oven {
    fn add(&mut self, shape: &Shape, map: Map, density: Option<f32>) -> Result<()> {
        match shape.kind() {
            ShapeKind::Circle { radius } => self.solid(&[Vec2::ZERO], size("a circle's radius", radius)?, map, density),
            ShapeKind::Rectangle { size: whole, radius } => {
                let half =
                    Vec2::new(size("a rectangle's width", whole.x)?, size("a rectangle's height", whole.y)?) * 0.5;
                if rounding(radius)? > half.min_element() {
                    return Err(invalid(format!("a rectangle's corners of radius {radius:?} do not fit its size")));
                }
                let Vec2 { x, y } = half - Vec2::splat(radius);
                self.solid(&[[-x, -y], [x, -y], [x, y], [-x, y]].map(Vec2::from), radius, map, density)
            }
            ShapeKind::Capsule { from, to, radius } => {
                self.solid(&[from, to], size("a capsule's radius", radius)?, map, density)
            }
            ShapeKind::Polygon { vertices, radius } => self.solid(vertices, radius, map, density),
            ShapeKind::Outline { outline } => self.outline(outline.convex_pieces(), map, density),
            ShapeKind::Chain { points, closed } => self.chain(points, closed, map),
            ShapeKind::Plane => {
                let along = map.axes[0] * 1f32.copysign(map.axes[0].cross(map.axes[1]));
                self.push(Geometry::Plane, map.origin / self.per_metre, along.angle(), None)
            }
            ShapeKind::Compound { .. } if shape.shared.depth > MAX_DEPTH => {
                Err(Error::new(ErrorKind::LimitExceeded, format!("a shape nests more than {MAX_DEPTH} deep")))
            }
            ShapeKind::Compound { parts: [] } => Err(invalid("a compound has no parts")),
            ShapeKind::Compound { parts } => parts.iter().try_for_each(|part| {
                let turn = Rot2::from_angle(check::finite("a part's rotation", part.transform.rotation)?);
                let own =
                    part.density.map(|density| check::within("a part's density", density, 0.0, 1e12)).transpose()?;
                self.add(
                    &part.shape,
                    map.then(Vec2::AXES.map(|axis| turn * axis), part.transform.translation),
                    own.or(density),
                )
            }),
            ShapeKind::Scaled { shape, scale } => {
                scale
                    .to_array()
                    .into_iter()
                    .try_for_each(|factor| size("the size of a scale", factor.abs()).map(drop))?;
                self.add(shape, map.then([Vec2::X * scale.x, Vec2::Y * scale.y], Vec2::ZERO), density)
            }
        }
    }

    /// Everything within `radius` of the hull of a `core`.
    fn solid(&mut self, core: &[Vec2], radius: f32, map: Map, density: Option<f32>) -> Result<()> {
        let (geometry, centre) = self.convex(core, radius, map)?;
        if geometry.inner_radius() < SMALLEST {
            return Err(invalid(format!("a shape is thinner than {:?} m", 2.0 * SMALLEST)));
        }
        self.push(geometry, centre, 0.0, density)
    }

    /// Slivers among the pieces are left out.
    fn outline(&mut self, pieces: Vec<Vec<Vec2>>, map: Map, density: Option<f32>) -> Result<()> {
        let before = self.pieces.len();
        for piece in pieces {
            let (geometry, centre) = self.convex(&piece, 0.0, map)?;
            if geometry.inner_radius() >= SMALLEST {
                self.push(geometry, centre, 0.0, density)?;
            }
        }
        if self.pieces.len() > before { Ok(()) } else { Err(invalid("an outline is too thin to be a shape")) }
    }

    /// About its middle, and that.
    fn convex(&self, core: &[Vec2], radius: f32, map: Map) -> Result<(Geometry, Vec2)> {
        let mut points = self.placed(core, map)?;
        let Some(radius) =
            map.even_scale().map(|scale| radius * scale / self.per_metre).or((radius == 0.0).then_some(0.0))
        else {
            let round = self.convex(
                core,
                radius,
                Map { axes: Vec2::AXES.map(|axis| axis * self.per_metre), origin: Vec2::ZERO },
            )?;
            return self.convex(
                &round.0.boundary(SIDES).into_iter().map(|point| point + round.1).collect::<Vec<_>>(),
                0.0,
                map,
            );
        };
        check::within("a shape's radius in metres", radius, 0.0, MAX_OFFSET)
            .map_err(|error| invalid(error.to_string()))?;
        let first = points[0];
        points = convex_hull(points);
        let centre = match points[..] {
            [] | [_] => return Ok((Geometry::Circle(radius), first)),
            [from, to] => (from + to) * 0.5,
            // A shape that is about its origin already keeps its very numbers.
            _ if points.iter().all(|&point| points.len() == 4 && points.contains(&-point)) => Vec2::ZERO,
            _ => area_and_centroid([&points[..]]).1,
        };
        points.iter_mut().for_each(|point| *point -= centre);
        Ok((Geometry::Polygon(Polygon::new(&points, radius)), centre))
    }

    fn chain(&mut self, points: &[Vec2], closed: bool, map: Map) -> Result<()> {
        let points = self.placed(points, map)?;
        let next = points.iter().cycle().skip(1).take(points.len() - usize::from(!closed));
        if let Some(segment) = points.iter().zip(next).position(|(from, to)| from.distance(*to) < 1e-9) {
            return Err(invalid(format!("segment {segment} of a chain is shorter than 1e-9 m")));
        }
        self.push(Geometry::Chain(Arc::new(Chain::new(points, closed))), Vec2::ZERO, 0.0, None)
    }

    /// In the whole shape's frame, in metres.
    fn placed(&self, points: &[Vec2], map: Map) -> Result<Vec<Vec2>> {
        let place = |&point: &Vec2| match (map.origin + map.stretch(point)) / self.per_metre {
            at if at.is_finite() && at.x.abs().greater(at.y.abs()) <= MAX_OFFSET => Ok(at),
            at => Err(invalid(format!(
                "a shape reaches {:?} m, but must be finite and within ±{MAX_OFFSET:?}",
                at.to_array()
            ))),
        };
        points.iter().map(place).collect()
    }

    fn push(&mut self, geometry: Geometry, at: Vec2, angle: f32, density: Option<f32>) -> Result<()> {
        if self.pieces.len() == MAX_PIECES {
            return Err(Error::new(ErrorKind::LimitExceeded, format!("a shape has more than {MAX_PIECES} pieces")));
        }
        let transform = check::transform(crate::Transform::new(at, angle).lifted())?;
        self.pieces.push(Piece { geometry, transform, density });
        Ok(())
    }
}
