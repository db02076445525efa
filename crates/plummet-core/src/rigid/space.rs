//! What a dimension brings to the pipeline.

use super::solver::Kernels;
use crate::Result;
use crate::math::{Aabb, Quat, Sym3, Transform, Vec3};

/// The most patches that one pair has.
pub const MAX_PATCHES: usize = 8;

/// The geometry of a dimension.
pub trait Space: Kernels {
    /// A shape as the user gave it.
    type Shape: Clone + Send + Sync;
    /// One convex solid or one surface.
    type Geometry: Clone + Send + Sync;
    /// What a pair remembers in order to find its contacts faster.
    type Hint: Copy + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned;
    /// Its own share of a world's state.
    type Extras: super::Extras<Self>;
    /// One worker's buffers.
    type Scratch: Default + Send;

    /// Whether every body stays in the plane z = 0, which spares most of the arithmetic of a rotation.
    const FLAT: bool;

    /// Validates a shape and takes it apart.
    fn pieces(shape: &Self::Shape) -> Result<impl Iterator<Item = Piece<Self::Geometry>>>;
    /// A capsule along y, whose caps' centres are `length` apart. Both are in `units`.
    fn capsule(radius: f32, length: f32, units: crate::api::Units) -> Self::Shape;
    /// A convex solid with all that is within `by` of it.
    fn swollen(geometry: &Self::Geometry, by: f32) -> Self::Geometry;
    /// `None` for what encloses nothing: it cannot be on a dynamic body.
    fn unit_mass(geometry: &Self::Geometry) -> Option<UnitMass>;
    /// How many triangles can each have a material.
    fn triangle_count(shape: &Self::Shape) -> usize;
    /// Its sizes, for turns about the local point `pivot`.
    fn extent(geometry: &Self::Geometry, pivot: Vec3) -> Extent;
    /// The box about its origin when it is turned by `rotation`.
    fn bounds(geometry: &Self::Geometry, rotation: Quat) -> Aabb;
    /// The distance, normal and triangle where a ray first meets it.
    fn cast_ray(
        geometry: &Self::Geometry,
        origin: Vec3,
        direction: Vec3,
        max: f32,
        solid: bool,
    ) -> Option<(f32, Vec3, Option<u32>)>;

    /// Where `a` and the convex `b` are closer than `margin`.
    fn contacts<'s>(
        a: &Self::Geometry,
        b: &Self::Geometry,
        b_in_a: Transform,
        margin: f32,
        hint: &mut Self::Hint,
        scratch: &'s mut Self::Scratch,
    ) -> (Gap, &'s [Patch]);
    /// When, from 0 to 1, `a` and the convex `b` first overlap by `depth` more than they start with.
    fn impact(
        a: (&Self::Geometry, &Sweep),
        b: (&Self::Geometry, &Sweep),
        depth: f32,
        scratch: &mut Self::Scratch,
    ) -> Option<f32>;
    /// How the convex `b` overlaps `a`, if they are no more than `margin` apart.
    fn overlap(
        a: &Self::Geometry,
        b: &Self::Geometry,
        b_in_a: Transform,
        margin: f32,
        scratch: &mut Self::Scratch,
    ) -> Option<Meeting>;
    /// How far the convex `b` goes before it hits `a`, and how it does.
    fn slide(
        a: &Self::Geometry,
        b: &Self::Geometry,
        slide: &Slide,
        scratch: &mut Self::Scratch,
    ) -> Option<(f32, Meeting)>;
    /// Whether the patch is known to lie within a face of `a`, so that whatever heads for it does hit it.
    fn is_on_face(a: &Self::Geometry, patch: &Patch) -> bool;
}

/// A part of a shape.
#[derive(Clone)]
pub struct Piece<G> {
    pub geometry: G,
    pub transform: Transform,
    /// In kg/m³; `None` for its collider's.
    pub density: Option<f32>,
}

/// Mass properties at density 1.
#[derive(Clone, Copy, Debug)]
pub struct UnitMass {
    pub volume: f32,
    pub centre: Vec3,
    /// About `centre`.
    pub inertia: Sym3,
}

/// What the pipeline needs to know of a geometry without looking inside it.
#[derive(Clone, Copy)]
pub struct Extent {
    /// About half its smallest width.
    pub inner_radius: f32,
    /// The furthest that its surface advances for each radian that it turns: none for a ball about its centre.
    pub turning_reach: f32,
    /// Of two in a pair, the one of higher rank is `a`, in whose frame the manifolds are kept.
    pub rank: u8,
    /// Only a pair with a surface has more than one patch.
    pub convex: bool,
}

/// A point of contact.
#[derive(Clone, Copy, Debug, Default)]
pub struct PatchPoint {
    /// On B's surface, in A's frame.
    pub position: Vec3,
    /// Along the normal; negative in overlap.
    pub separation: f32,
}

/// Points of contact that share a normal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Patch {
    /// In A's frame, from A to B.
    pub normal: Vec3,
    /// From 1 to 4.
    pub count: usize,
    pub points: [PatchPoint; 4],
    /// Of the deepest point; `u32::MAX` if A is no surface.
    pub triangle: u32,
}

/// How far apart two geometries are at least.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Gap {
    /// Negative in overlap.
    pub distance: f32,
    /// In A's frame, an axis that parts them by `distance`; zero if there is no single one.
    pub normal: Vec3,
}

/// How two geometries meet.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    /// Negative if they are apart.
    pub depth: f32,
    /// In A's frame, from A to B.
    pub normal: Vec3,
    pub triangle: Option<u32>,
}

/// A move of B without turning, in A's frame.
#[derive(Clone, Copy, Debug)]
pub struct Slide {
    pub start: Transform,
    /// Of length 1.
    pub direction: Vec3,
    pub length: f32,
    /// Hits beyond this distance are not wanted. Unlike the length, it has no bearing on nearer ones.
    pub max: f32,
    /// An overlap at the start is a hit only if B goes deeper.
    pub escaping: bool,
}

/// A frame that turns about `pivot` by the rotation vector `turn` while that moves by `travel`, both evenly.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    pub start: Transform,
    pub pivot: Vec3,
    pub travel: Vec3,
    pub turn: Vec3,
}

impl Sweep {
    /// The frame at `t`, from 0 to 1.
    #[inline]
    pub fn at(&self, t: f32) -> Transform {
        let turned = Quat::from_rotation_vector(self.turn * t);
        let translation = self.pivot + self.travel * t + turned * (self.start.translation - self.pivot);
        Transform { translation, rotation: turned * self.start.rotation }
    }
}

/// A shape that importers can weigh. As a trait of this module it is out of the reach of users.
pub trait Weighable {
    /// The mass at density 1, the centre of mass and the inertia about it, whatever densities its parts have. `None`
    /// if the shape has no solid or is not valid.
    fn unit_mass(&self) -> Option<(f32, Vec3, Sym3)>;
}
