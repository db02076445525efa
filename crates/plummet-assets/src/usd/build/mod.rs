//! From plain data to the engine's objects.

mod bodies;
mod filters;
mod joints;
mod mass;
mod shapes;

use glam::{DQuat, DVec3};
use plummet_3d::{Point, Quat, Result, Shape, Transform, Vec3, World};

pub(super) use shapes::shapes;

use super::model::{Frame, Model};
use super::{Import, Imported};

/// Adds everything, and stops halfway at an error.
pub(super) fn add(model: &Model, shapes: &[Shape], import: &Import, world: &mut World) -> Result<Imported> {
    let mut added = Imported::default();
    let mut colliders = Vec::with_capacity(model.colliders.len());
    for body in &model.bodies {
        let handle = world.add_body(bodies::body(model, shapes, import, body))?;
        added.bodies.push(handle, [&body.path]);
        colliders.extend(body.colliders.iter().zip(world.body(handle)?.colliders().map(|made| made.handle())));
    }
    // A nested body can stand between two colliders of its parent.
    colliders.sort_unstable();
    for (collider, (_, handle)) in model.colliders.iter().zip(colliders) {
        added.colliders.push(handle, [&collider.path]);
        added.colors.extend(collider.colour.map(|colour| (handle, colour)));
    }
    for joint in &model.joints {
        let [first, second] = joint.bodies.map(|body| body.map(|body| added.bodies()[body]));
        added.joints.push(world.connect(first, second, joints::joint(joint))?, &joint.paths);
    }
    filters::apply(model, import, added.colliders(), world)?;
    if import.gravity {
        world.set_gravity(vector(model.gravity))?;
    }
    Ok(added)
}

pub(super) fn vector(vector: DVec3) -> Vec3 {
    vector.as_vec3().to_array().into()
}

fn point(position: DVec3) -> Point {
    Point::new(position.x, position.y, position.z)
}

fn rotation(rotation: DQuat) -> Quat {
    rotation.to_array().map(|part| part as f32).into()
}

fn transform(frame: Frame) -> Transform {
    Transform::new(vector(frame.position), rotation(frame.rotation))
}
