//! A scene as Plummet's components.

use anyhow::{Result, bail};
use bench_protocol::{Body, Shape as Form};
use bevy::prelude::*;
use plummet_bevy::d3::*;

pub fn shape(form: &Form) -> Result<Shape> {
    Ok(match form {
        &Form::Sphere(radius) => Shape::sphere(radius),
        &Form::Box([x, y, z]) => Shape::cuboid(2.0 * x, 2.0 * y, 2.0 * z),
        &Form::Capsule { half_height, radius } => Shape::capsule(radius, 2.0 * half_height),
        Form::Hull(hull) => Shape::convex_hull(hull.points.iter().copied())?,
        _ => bail!("the scene has a shape that is not timed here"),
    })
}

pub fn fill(app: &mut App, bodies: &[Body], threads: usize) -> Result<()> {
    let mut physics = app.add_plugins(PhysicsPlugin::default()).world_mut().resource_mut::<Physics>();
    physics.set_threads(threads)?;
    physics.set_sleeping(false);
    for body in bodies {
        let parts = (Collider(shape(&body.shape)?), Friction(body.friction), crate::transform(body));
        let mut entity = app.world_mut().spawn(parts);
        if body.dynamic {
            entity.insert((RigidBody::Dynamic, crate::Moving));
        }
    }
    Ok(())
}
