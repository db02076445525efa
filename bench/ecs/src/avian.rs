//! A scene as Avian's components, on its default settings and interpolated as Plummet's bodies are.

use anyhow::{Context, Result, bail};
use avian3d::prelude::*;
use bench_protocol::{Body, Shape};
use bevy::prelude::*;

fn collider(shape: &Shape) -> Result<Collider> {
    Ok(match shape {
        &Shape::Sphere(radius) => Collider::sphere(radius),
        &Shape::Box([x, y, z]) => Collider::cuboid(2.0 * x, 2.0 * y, 2.0 * z),
        &Shape::Capsule { half_height, radius } => Collider::capsule(radius, 2.0 * half_height),
        Shape::Hull(hull) => {
            Collider::convex_hull(hull.points.iter().map(|&it| it.into()).collect()).context("a flat hull")?
        }
        _ => bail!("the scene has a shape that is not timed here"),
    })
}

/// Its threads are Bevy's.
pub fn fill(app: &mut App, bodies: &[Body], _threads: usize) -> Result<()> {
    app.add_plugins(PhysicsPlugins::default());
    for body in bodies {
        let surface = (Friction::new(body.friction), ColliderDensity(body.density));
        let mut entity = app.world_mut().spawn((collider(&body.shape)?, surface, crate::transform(body)));
        match body.dynamic {
            true => entity.insert((RigidBody::Dynamic, SleepingDisabled, TransformInterpolation, crate::Moving)),
            false => entity.insert(RigidBody::Static),
        };
    }
    Ok(())
}
