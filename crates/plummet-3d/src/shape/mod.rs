//! Shapes as users describe them, and their baking into [`Geometry`].

pub(crate) mod archive;
mod bake;
mod decompose;
mod kind;
mod part;
mod scale;
#[cfg(test)]
mod tests;
mod triangles;
mod weigh;

pub use kind::ShapeKind;
pub use part::Part;
pub use triangles::TriangleMesh;

use crate::geometry::{Geometry, Hull, Surface};
use plummet_core::api::Units;
use plummet_core::{Result, Transform, Vec3};
use std::sync::{Arc, OnceLock};

/// How deep compounds and scales may nest, which bounds every recursion over them.
const MAX_DEPTH: u32 = 64;

/// The form of a collider, in metres. Clones share their data, so one shape can serve any number of bodies.
///
/// Simple shapes are centred on their origin, and round ones stand along y. Their constructors accept any numbers:
/// a bad size is reported by [`Shape::validate`], and when the shape is added to a world.
///
/// ```
/// use plummet_3d::{Part, Shape};
///
/// let hammer = Shape::compound([
///     Part::new(Shape::cylinder(0.02, 0.4)).density(600.0),
///     Part::new(Shape::cuboid(0.15, 0.05, 0.05)).at([0.0, 0.225, 0.0]).density(7800.0),
/// ]);
/// assert!(hammer.scaled([2.0, 2.0, 2.0]).validate().is_ok());
/// assert!(Shape::sphere(-1.0).validate().is_err());
/// ```
#[derive(Clone)]
pub struct Shape(Arc<Shared>);

struct Shared {
    form: Form,
    /// How many compounds and scales lie on the longest way down, this one included.
    depth: u32,
    /// The pieces, of any size, since a scale may yet be put round them.
    baked: OnceLock<Result<Arc<[Piece]>>>,
    /// The same, if a world can take them.
    checked: OnceLock<Result<Arc<[Piece]>>>,
}

enum Form {
    /// One of the kinds that are a few numbers.
    Simple(ShapeKind<'static>),
    Hull {
        hull: Arc<Hull>,
        radius: f32,
    },
    Surface(Arc<Surface>),
    Compound(Vec<Part>),
    Scaled {
        shape: Shape,
        scale: Vec3,
    },
}

/// One solid or surface of a shape.
#[derive(Clone, Debug)]
pub struct Piece {
    pub geometry: Geometry,
    /// Within the whole shape.
    pub transform: Transform,
    /// Of the innermost part that holds it and has one.
    pub density: Option<f32>,
}

impl Shape {
    /// A box of these full extents.
    pub fn cuboid(x: f32, y: f32, z: f32) -> Self {
        Self::simple(ShapeKind::Cuboid { size: Vec3::new(x, y, z) })
    }

    /// A box of these full outer extents, whose edges are rounded off to `radius`.
    pub fn rounded_cuboid(x: f32, y: f32, z: f32, radius: f32) -> Self {
        Self::simple(ShapeKind::RoundedCuboid { size: Vec3::new(x, y, z), radius })
    }

    /// A ball.
    pub fn sphere(radius: f32) -> Self {
        Self::simple(ShapeKind::Sphere { radius })
    }

    /// A capsule whose caps' centres are `length` apart.
    pub fn capsule(radius: f32, length: f32) -> Self {
        Self::simple(ShapeKind::Capsule { radius, length })
    }

    /// A capsule whose caps have these radii, and centres `length` apart.
    pub fn tapered_capsule(bottom: f32, top: f32, length: f32) -> Self {
        Self::simple(ShapeKind::TaperedCapsule { bottom, top, length })
    }

    /// A cylinder.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Self::simple(ShapeKind::Cylinder { radius, height })
    }

    /// A cylinder whose ends have these radii. One of them may be zero.
    pub fn tapered_cylinder(bottom: f32, top: f32, height: f32) -> Self {
        Self::simple(ShapeKind::TaperedCylinder { bottom, top, height })
    }

    /// A cone with its tip up, and its origin halfway between base and tip.
    pub fn cone(radius: f32, height: f32) -> Self {
        Self::simple(ShapeKind::Cone { radius, height })
    }

    /// Everything at or below y = 0.
    pub fn plane() -> Self {
        Self::simple(ShapeKind::Plane)
    }

    /// The smallest convex solid round the points. Points in one plane give a polygon without thickness.
    ///
    /// # Errors
    /// If a point is not finite, all lie on one line, or the hull has more than 32,768 vertices.
    pub fn convex_hull(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Result<Self> {
        Self::rounded_hull(points, 0.0)
    }

    /// Everything within `radius` of the points' convex hull.
    ///
    /// # Errors
    /// As for [`Shape::convex_hull`], and if the radius is negative or not finite.
    pub fn rounded_hull(points: impl IntoIterator<Item = impl Into<Vec3>>, radius: f32) -> Result<Self> {
        bake::size_or_zero("a rounded hull's radius", radius)?;
        Ok(Self::new(Form::Hull { hull: Arc::new(Hull::from_points(&collect(points))?), radius }, 0))
    }

    /// A surface of triangles, each of three vertex indices. It has no inside and no mass: for a solid that can
    /// fall, see [`Shape::convex_decomposition`]. Triangles without area are accepted and touch nothing.
    ///
    /// # Errors
    /// If a vertex is not finite, an index names no vertex, or no triangle has any area.
    pub fn mesh(
        vertices: impl IntoIterator<Item = impl Into<Vec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self> {
        let surface = Surface::mesh(&collect(vertices), &triangles.into_iter().collect::<Vec<_>>())?;
        Ok(Self::new(Form::Surface(Arc::new(surface)), 0))
    }

    /// Terrain, from a grid of heights given row after row and centred on the y axis. Columns are `spacing[0]` apart
    /// along x, and rows `spacing[1]` apart along z. There is nothing past its edges.
    ///
    /// # Errors
    /// If there are under 2 or over 46,000 rows or columns, the heights do not fill them or are not finite, or a
    /// spacing is not positive.
    pub fn heightfield(
        rows: usize,
        columns: usize,
        heights: impl IntoIterator<Item = f32>,
        spacing: [f32; 2],
    ) -> Result<Self> {
        let surface = Surface::heightfield(rows, columns, heights.into_iter().collect(), spacing)?;
        Ok(Self::new(Form::Surface(Arc::new(surface)), 0))
    }

    /// A compound of convex hulls that comes close to the solid within a mesh, so that a concave model can move.
    /// A mesh that is convex already gives its plain hull.
    ///
    /// # Errors
    /// As for [`Shape::mesh`] and [`Shape::convex_hull`].
    pub fn convex_decomposition(
        vertices: impl IntoIterator<Item = impl Into<Vec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self> {
        let hulls = decompose::into_hulls(&collect(vertices), &triangles.into_iter().collect::<Vec<_>>())?;
        let shapes = hulls.into_iter().map(|hull| Self::new(Form::Hull { hull: Arc::new(hull), radius: 0.0 }, 0));
        Ok(match <[Self; 1]>::try_from(shapes.collect::<Vec<_>>()) {
            Ok([only]) => only,
            Err(several) => Self::compound(several.into_iter().map(Part::new)),
        })
    }

    /// Several shapes as one. A part may be a compound itself.
    pub fn compound(parts: impl IntoIterator<Item = Part>) -> Self {
        let parts: Vec<Part> = parts.into_iter().collect();
        let depth = 1 + parts.iter().map(|part| part.shape.0.depth).max().unwrap_or(0);
        Self::new(Form::Compound(parts), depth)
    }

    /// This shape stretched about its origin by a factor along each axis. A negative factor mirrors it.
    ///
    /// Round shapes stay truly round, with one exception: a part other than a sphere that is turned within its
    /// compound, so that an uneven scale shears it, becomes a hull of 24 sides.
    #[must_use]
    pub fn scaled(&self, scale: impl Into<Vec3>) -> Self {
        let (shape, scale) = match &self.0.form {
            Form::Scaled { shape, scale: inner } => (shape.clone(), inner.scale(scale.into())),
            _ => (self.clone(), scale.into()),
        };
        let depth = shape.0.depth + 1;
        if scale == Vec3::ONE { shape } else { Self::new(Form::Scaled { shape, scale }, depth) }
    }

    /// Checks that a world would accept the shape.
    ///
    /// # Errors
    /// Names the first size, scale, place or density that is out of range, or a compound that is empty, nested over
    /// 64 deep or of over 100,000 pieces.
    pub fn validate(&self) -> Result<()> {
        self.pieces().map(drop)
    }

    /// The volume in m³. Parts that overlap count twice; planes, meshes, heightfields and flat hulls have none.
    ///
    /// # Errors
    /// As for [`Shape::validate`].
    pub fn volume(&self) -> Result<f32> {
        Ok(self.pieces()?.iter().map(|piece| f64::from(piece.geometry.volume())).sum::<f64>() as f32)
    }

    /// A 3D world is always in metres.
    pub(crate) fn measured_in(self, _: Units) -> Self {
        self
    }

    pub(crate) fn of_hull(hull: Hull) -> Self {
        Self::new(Form::Hull { hull: Arc::new(hull), radius: 0.0 }, 0)
    }

    fn simple(kind: ShapeKind<'static>) -> Self {
        Self::new(Form::Simple(kind), 0)
    }

    fn new(form: Form, depth: u32) -> Self {
        // What nests too deep can only be refused, and dropping it later could overflow the stack.
        let form = if depth > MAX_DEPTH { Form::Compound(Vec::new()) } else { form };
        Self(Arc::new(Shared {
            form,
            depth: depth.min(MAX_DEPTH + 1),
            baked: OnceLock::new(),
            checked: OnceLock::new(),
        }))
    }
}

fn collect(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Vec<Vec3> {
    points.into_iter().map(Into::into).collect()
}
