//! What a sketch draws with, and the list of plain data that it fills for a back end to read.

mod actors;
mod affine;
mod bodies;
mod bodies_2d;
mod canvas;
pub(crate) mod color;
mod cords;
mod figures;
mod graph;
pub(crate) mod lighting;
mod mesh;
mod overlay;
mod pen;
mod shelf;
mod soft;
pub(crate) mod solids;
mod text;
mod texture;

pub use canvas::Canvas;
pub use color::{Color, Look};
pub use lighting::Lighting;
pub use mesh::Mesh;
pub use pen::{Align, Cap, Pen};
pub use texture::Texture;
pub(crate) use {affine::Affine, mesh::MeshData, pen::Mark, shelf::Shelf};

use crate::camera::Viewpoint;
use plummet::d3::BodyHandle;
use plummet_core::{Point, Pose};
use std::sync::LazyLock;

/// One frame.
#[derive(Clone, Debug)]
pub(crate) struct DrawList {
    /// Since the run began, in seconds.
    pub time: f64,
    /// From 0 at the step before the last to 1 at the last.
    pub blend: f32,
    pub viewpoint: Viewpoint,
    /// Of the canvas, in its own units.
    pub size: [f32; 2],
    pub lighting: Lighting,
    pub background: Option<Color>,
    pub shadows: bool,
    pub solids: Vec<Solid>,
    /// 2D drawing, in order, over the solids.
    pub marks: Vec<Mark>,
    /// Debug lines on the canvas, over everything.
    pub overlay: Vec<([[f32; 2]; 2], Color)>,
}

/// One copy of some geometry.
#[derive(Clone, Debug)]
pub(crate) struct Solid {
    pub geometry: Geometry,
    pub frame: Pose,
    /// Within `frame`.
    pub local: Affine,
    /// The body whose frame that is.
    pub body: Option<BodyHandle>,
    pub look: Look,
}

impl Solid {
    /// The solid's transform with `origin` as the origin, which keeps `f32` precise near it.
    pub fn seen_from(&self, origin: Point) -> Affine {
        Affine { axes: self.frame.rotation.axes(), origin: self.frame.position - origin } * self.local
    }
}

/// The sizes are those of [`solids`].
#[derive(Clone, Debug)]
pub(crate) enum Geometry {
    Cube,
    Sphere,
    Cylinder,
    /// The endless plane y = 0, with tiles of side 1.
    Floor,
    Mesh(Mesh),
}

impl Geometry {
    /// How many tiles a floor reaches each way where it has to end.
    pub const FLOOR_REACH: f32 = 100.0;

    /// The geometry for a back end that knows only triangles.
    pub fn mesh(&self) -> &Mesh {
        static BUILT_IN: LazyLock<[Mesh; 4]> = LazyLock::new(|| {
            [solids::cube(), solids::sphere(), solids::cylinder(), solids::square(Geometry::FLOOR_REACH)]
        });
        match self {
            Self::Cube => &BUILT_IN[0],
            Self::Sphere => &BUILT_IN[1],
            Self::Cylinder => &BUILT_IN[2],
            Self::Floor => &BUILT_IN[3],
            Self::Mesh(mesh) => mesh,
        }
    }
}
