//! What the shared code needs to know of 3D.

use super::engine::{self, Part, Point, Pose, Shape, SoftBody};
use bevy_app::App;
use bevy_math::{Quat, Vec3};
use bevy_transform::prelude::Transform;

pub use super::vehicles::{add_body, body_revision, push};

pub type Vector = Vec3;
pub type Spin = Vec3;

pub fn build(app: &mut App) {
    super::vehicles::build(app);
    #[cfg(feature = "mesh")]
    super::cloth::build(app);
}

#[inline]
pub fn lift(point: Point) -> Vec3 {
    point.to_vec3().into()
}

pub fn pose(frame: &Transform) -> Pose {
    Pose::new(frame.translation, frame.rotation)
}

pub fn offset(frame: &Transform) -> engine::Transform {
    engine::Transform::new(frame.translation, frame.rotation)
}

#[inline]
pub fn frame(pose: Pose) -> Transform {
    Transform { translation: lift(pose.position), rotation: pose.rotation.into(), scale: Vec3::ONE }
}

/// The translation to write over an `old` one.
#[inline]
pub fn keep_layer(new: Vec3, _old: Vec3) -> Vec3 {
    new
}

pub fn flatten(local: Transform) -> Transform {
    local
}

/// The rotation to write over an `old` one.
#[inline]
pub fn keep_side(new: Quat, _old: Quat) -> Quat {
    new
}

#[inline]
pub fn spin(spin: engine::Vec3) -> Spin {
    spin.into()
}

pub fn is_even(scale: Vec3) -> bool {
    scale.abs().min_element() == scale.abs().max_element()
}

pub fn scaled(shape: &Shape, scale: Vec3) -> Shape {
    if scale == Vec3::ONE { shape.clone() } else { shape.clone().scaled(scale) }
}

pub fn turned(shape: Shape, rotation: Quat) -> Shape {
    Shape::compound([Part::new(shape).rotated(rotation)])
}

pub fn placed(soft: SoftBody, frame: &Transform) -> SoftBody {
    soft.at(frame.translation).rotated(frame.rotation)
}

pub fn soft_object(soft: engine::SoftBodyHandle) -> Option<engine::Object> {
    Some(soft.into())
}

#[cfg(feature = "mesh")]
pub fn shape_of(fit: super::MeshFit, vertices: Vec<[f32; 3]>, triangles: Vec<[u32; 3]>) -> engine::Result<Shape> {
    match fit {
        super::MeshFit::Hull => Shape::convex_hull(vertices),
        super::MeshFit::Pieces => Shape::convex_decomposition(vertices, triangles),
        super::MeshFit::Triangles => Shape::mesh(vertices, triangles),
    }
}
