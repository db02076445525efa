//! Shapes as users describe them, and their baking into geometry.

pub(crate) mod archive;
mod bake;

use crate::geometry::convex_hull;
use crate::names::Vector;
use crate::outline::{Outline, checked_points};
use crate::{Transform, Vec2};
use bake::Pieces;
use plummet_core::api::Units;
use plummet_core::{Error, ErrorKind, Result};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// How deep compounds and scales may nest, which bounds every recursion over them.
const MAX_DEPTH: u32 = 64;

/// The form of a collider, in the world's unit of length. Clones share their data, so one shape can serve any number of
/// bodies.
///
/// Simple shapes are centred on their origin. Their constructors accept any numbers: a bad size is reported by
/// [`Shape::validate`], and when the shape is added to a world.
///
/// ```
/// use plummet_2d::{Part, Shape};
///
/// let hammer = Shape::compound([
///     Part::new(Shape::capsule(0.02, 0.4)),
///     Part::new(Shape::rectangle(0.15, 0.05)).at([0.0, 0.225]).density(13.0),
/// ]);
/// assert!(hammer.scaled([2.0, 2.0]).validate().is_ok());
/// assert!(Shape::circle(-1.0).validate().is_err());
/// ```
#[derive(Clone)]
pub struct Shape {
    shared: Arc<Shared>,
    /// Of the world that it has been given to.
    units: Units,
}

struct Shared {
    form: Form,
    /// How many compounds and scales lie on the longest way down, this one included.
    depth: u32,
    /// The pieces, in the first units that were asked for.
    baked: [OnceLock<(Units, Result<Pieces>)>; 2],
}

enum Form {
    /// One of the kinds that are a few numbers.
    Simple(ShapeKind<'static>),
    Polygon {
        corners: Vec<Vec2>,
        radius: f32,
    },
    Outline(Outline),
    Chain {
        points: Vec<Vec2>,
        closed: bool,
    },
    Compound(Vec<Part>),
    Scaled {
        shape: Shape,
        scale: Vec2,
    },
}

/// What a [`Shape`] was made from, to match on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the arguments of the constructors")]
pub enum ShapeKind<'a> {
    /// See [`Shape::circle`].
    #[non_exhaustive]
    Circle { radius: f32 },
    /// See [`Shape::rounded_rectangle`]. A plain one has radius zero.
    #[non_exhaustive]
    Rectangle { size: Vec2, radius: f32 },
    /// See [`Shape::capsule_between`].
    #[non_exhaustive]
    Capsule { from: Vec2, to: Vec2, radius: f32 },
    /// See [`Shape::rounded_polygon`]. The vertices are the hull's, turning from x towards y.
    #[non_exhaustive]
    Polygon { vertices: &'a [Vec2], radius: f32 },
    /// See [`Shape::outline`].
    #[non_exhaustive]
    Outline { outline: &'a Outline },
    /// See [`Shape::chain`].
    #[non_exhaustive]
    Chain { points: &'a [Vec2], closed: bool },
    /// See [`Shape::plane`].
    Plane,
    /// See [`Shape::compound`].
    #[non_exhaustive]
    Compound { parts: &'a [Part] },
    /// See [`Shape::scaled`].
    #[non_exhaustive]
    Scaled { shape: &'a Shape, scale: Vec2 },
}

impl Shape {
    /// A disc.
    pub fn circle(radius: f32) -> Self {
        Self::simple(ShapeKind::Circle { radius })
    }

    /// A box of these full extents.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Self::rounded_rectangle(width, height, 0.0)
    }

    /// A box of these full outer extents, whose corners are rounded off to `radius`.
    pub fn rounded_rectangle(width: f32, height: f32, radius: f32) -> Self {
        Self::simple(ShapeKind::Rectangle { size: Vec2::new(width, height), radius })
    }

    /// A capsule along y, whose caps' centres are `length` apart.
    pub fn capsule(radius: f32, length: f32) -> Self {
        Self::capsule_between([0.0, -0.5 * length], [0.0, 0.5 * length], radius)
    }

    /// Everything within `radius` of a segment.
    pub fn capsule_between(from: impl Into<Vec2>, to: impl Into<Vec2>, radius: f32) -> Self {
        Self::simple(ShapeKind::Capsule { from: from.into(), to: to.into(), radius })
    }

    /// Everything whose y is zero or less.
    pub fn plane() -> Self {
        Self::simple(ShapeKind::Plane)
    }

    /// The smallest convex polygon round any number of points. For one with dents, see [`Shape::outline`].
    ///
    /// # Errors
    /// If a point is not finite, or all lie on one line.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        Self::rounded_polygon(points, 0.0)
    }

    /// Everything within `radius` of the points' convex hull.
    ///
    /// # Errors
    /// As for [`Shape::polygon`], and if the radius is negative or not finite.
    pub fn rounded_polygon(points: impl IntoIterator<Item = impl Into<Vec2>>, radius: f32) -> Result<Self> {
        let (corners, radius) = (convex_hull(checked_points("a polygon", points)?), bake::rounding(radius)?);
        if corners.len() < 3 {
            return Err(invalid("a polygon needs three points that do not lie on one line"));
        }
        Ok(Self::new(Form::Polygon { corners, radius }, 0))
    }

    /// The solid within an outline, with its dents and holes. It is cut into convex pieces for you.
    pub fn outline(outline: &Outline) -> Self {
        Self::new(Form::Outline(outline.clone()), 0)
    }

    /// A line through points, for scenery. Bodies slide over its joins without a bump, on either side. It has no inside and no
    /// mass. Repeated points are dropped, and a chain that ends where it began is closed.
    ///
    /// # Errors
    /// If a point is not finite, or there are no two that differ.
    pub fn chain(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        let mut points = checked_points("a chain", points)?;
        points.dedup();
        let closed = points.len() > 3 && points.first() == points.last();
        points.truncate(points.len() - usize::from(closed));
        if points.len() < 2 {
            return Err(invalid("a chain needs two different points"));
        }
        Ok(Self::new(Form::Chain { points, closed }, 0))
    }

    /// A [chain](Shape::chain) whose last point is joined to its first.
    ///
    /// # Errors
    /// As for [`Shape::chain`].
    pub fn closed_chain(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Result<Self> {
        let points = checked_points("a chain", points)?;
        Self::chain(points.iter().chain(points.first()).copied())
    }

    /// Several shapes as one. A part may be a compound itself.
    pub fn compound(parts: impl IntoIterator<Item = Part>) -> Self {
        let parts: Vec<Part> = parts.into_iter().collect();
        let depth = 1 + parts.iter().map(|part| part.shape.shared.depth).max().unwrap_or(0);
        Self::new(Form::Compound(parts), depth)
    }

    /// This shape stretched about its origin by a factor along each axis. A negative factor mirrors it. Under an uneven scale,
    /// a round shape becomes a polygon with 32 sides to the circle.
    #[must_use]
    pub fn scaled(&self, scale: impl Into<Vec2>) -> Self {
        let (shape, scale) = match &self.shared.form {
            Form::Scaled { shape, scale: inner } => (shape.clone(), inner.scale(scale.into())),
            _ => (self.clone(), scale.into()),
        };
        let depth = shape.shared.depth + 1;
        if scale == Vec2::ONE { shape } else { Self::new(Form::Scaled { shape, scale }, depth) }
    }

    /// What it was made from.
    pub fn kind(&self) -> ShapeKind<'_> {
        match &self.shared.form {
            Form::Simple(kind) => *kind,
            Form::Polygon { corners, radius } => ShapeKind::Polygon { vertices: corners, radius: *radius },
            Form::Outline(outline) => ShapeKind::Outline { outline },
            Form::Chain { points, closed } => ShapeKind::Chain { points, closed: *closed },
            Form::Compound(parts) => ShapeKind::Compound { parts },
            Form::Scaled { shape, scale } => ShapeKind::Scaled { shape, scale: *scale },
        }
    }

    /// Checks that a world in metres would accept the shape.
    ///
    /// # Errors
    /// Names the first size, scale, place or density that is out of range, or a compound that is empty, nested over 64 deep or
    /// of over 100,000 pieces.
    pub fn validate(&self) -> Result<()> {
        self.pieces_in(Units::METRES).map(drop)
    }

    /// Parts that overlap count twice; planes and chains have none.
    ///
    /// # Errors
    /// As for [`Shape::validate`].
    pub fn area(&self) -> Result<f32> {
        let pieces = self.pieces_in(Units::METRES)?;
        Ok(pieces.iter().filter_map(|piece| piece.geometry.spread()).map(|(area, ..)| f64::from(area)).sum::<f64>()
            as f32)
    }

    pub(crate) fn measured_in(self, units: Units) -> Self {
        Self { units, ..self }
    }

    /// In metres.
    pub(crate) fn pieces(&self) -> Result<Pieces> {
        self.pieces_in(self.units)
    }

    pub(crate) fn pieces_in(&self, units: Units) -> Result<Pieces> {
        let mut kept = self.shared.baked.iter().map(|slot| slot.get_or_init(|| (units, bake::pieces(self, units))));
        kept.find(|kept| kept.0 == units).map_or_else(|| bake::pieces(self, units), |kept| kept.1.clone())
    }

    fn simple(kind: ShapeKind<'static>) -> Self {
        Self::new(Form::Simple(kind), 0)
    }

    fn new(form: Form, depth: u32) -> Self {
        // What nests too deep can only be refused, and dropping it later could overflow the stack.
        let form = if depth > MAX_DEPTH { Form::Compound(Vec::new()) } else { form };
        let shared = Shared { form, depth: depth.min(MAX_DEPTH + 1), baked: Default::default() };
        Self { shared: Arc::new(shared), units: Units::METRES }
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            // Parts may be shared so often that writing each out would never end.
            ShapeKind::Compound { parts } => write!(f, "Compound({} parts)", parts.len()),
            kind => kind.fmt(f),
        }
    }
}

impl From<&Outline> for Shape {
    fn from(outline: &Outline) -> Self {
        Self::outline(outline)
    }
}

pub(crate) fn invalid(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidShape, cause)
}

plummet_core::part_api!();

impl Part {
    /// Turns the shape about its own origin, in radians.
    pub fn rotated(mut self, angle: f32) -> Self {
        self.transform.rotation = angle;
        self
    }
}
