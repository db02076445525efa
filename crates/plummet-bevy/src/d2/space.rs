//! What the shared code needs to know of 2D.

use super::engine::{self, Body, BodyHandle, Part, Point, Pose, Result, Shape, SoftBody};
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec2, Vec3};
use bevy_transform::prelude::Transform;

pub type Vector = Vec2;
pub type Spin = f32;

pub fn build(_app: &mut App) {}

pub fn push(_world: &mut World) {}

pub fn add_body(world: &mut engine::World, _entity: EntityRef, body: Body) -> Result<BodyHandle> {
    world.add_body(body)
}

pub fn body_revision(_entity: EntityRef) -> Option<u64> {
    None
}

/// By `libm`, which is the same on every platform.
fn angle(rotation: Quat) -> f32 {
    let along = rotation * Vec3::X;
    libm::atan2f(along.y, along.x)
}

#[inline]
pub fn lift(point: Point) -> Vec3 {
    Vec2::from(point.to_vec2()).extend(0.0)
}

pub fn pose(frame: &Transform) -> Pose {
    Pose::new(frame.translation.truncate(), angle(frame.rotation))
}

pub fn offset(frame: &Transform) -> engine::Transform {
    engine::Transform::new(frame.translation.truncate(), angle(frame.rotation))
}

#[inline]
pub fn frame(pose: Pose) -> Transform {
    let (sine, cosine) = libm::sincosf(0.5 * pose.rotation);
    Transform { translation: lift(pose.position), rotation: Quat::from_xyzw(0.0, 0.0, sine, cosine), scale: Vec3::ONE }
}

/// The translation to write over an `old` one.
#[inline]
pub fn keep_layer(new: Vec3, old: Vec3) -> Vec3 {
    new.with_z(old.z)
}

/// Half a turn about y.
const FLIP: Quat = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);

/// Whether it shows its back, as a sprite that has been turned to face the other way does.
#[inline]
fn is_flipped(rotation: Quat) -> bool {
    rotation.x * rotation.x + rotation.y * rotation.y > rotation.z * rotation.z + rotation.w * rotation.w
}

/// The same transform, with a flip as a mirror.
pub fn flatten(local: Transform) -> Transform {
    match is_flipped(local.rotation) {
        true => local.with_rotation(local.rotation * FLIP).with_scale(local.scale * Vec3::new(-1.0, 1.0, -1.0)),
        false => local,
    }
}

/// The rotation to write over an `old` one.
#[inline]
pub fn keep_side(new: Quat, old: Quat) -> Quat {
    if is_flipped(old) { new * FLIP.inverse() } else { new }
}

#[inline]
pub fn spin(spin: f32) -> Spin {
    spin
}

pub fn is_even(scale: Vec3) -> bool {
    scale.x.abs() == scale.y.abs()
}

pub fn scaled(shape: &Shape, scale: Vec3) -> Shape {
    if scale.truncate() == Vec2::ONE { shape.clone() } else { shape.clone().scaled(scale.truncate()) }
}

pub fn turned(shape: Shape, rotation: Quat) -> Shape {
    Shape::compound([Part::new(shape).rotated(angle(rotation))])
}

pub fn placed(soft: SoftBody, frame: &Transform) -> SoftBody {
    soft.at(frame.translation.truncate())
}

/// Events and queries do not see soft bodies in 2D.
pub fn soft_object(_soft: engine::SoftBodyHandle) -> Option<engine::Object> {
    None
}

#[cfg(feature = "mesh")]
pub fn shape_of(fit: super::MeshFit, vertices: Vec<[f32; 3]>, triangles: Vec<[u32; 3]>) -> Result<Shape> {
    let flat = |[x, y, _]: [f32; 3]| Vec2::new(x, y);
    if fit == super::MeshFit::Hull {
        return Shape::polygon(vertices.into_iter().map(flat));
    }
    let corners = triangles.iter().map(|triangle| triangle.map(|corner| flat(vertices[corner as usize])));
    let parts = corners.filter(|&[a, b, c]| (b - a).perp_dot(c - a) != 0.0).map(|it| Shape::polygon(it).map(Part::new));
    Ok(Shape::outline(&engine::Outline::of(&Shape::compound(parts.collect::<Result<Vec<_>>>()?))?))
}
