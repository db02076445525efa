//! What goes into every step: velocities and forces.

use super::{Force, Impulse, OrLog, Physics, Velocity};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};

pub fn push_velocities(mut physics: ResMut<Physics>, changed: Query<(Entity, Ref<Velocity>), Changed<Velocity>>) {
    let Physics { world, links, writes, .. } = &mut *physics;
    changed.iter().filter(|it| !writes.is_own(it.1.last_changed())).for_each(|(entity, new)| {
        let Some(link) = links.bodies.get_mut(&entity).filter(|link| !link.velocity.is(&new)) else { return };
        let (old, Ok(mut body)) = (std::mem::replace(&mut link.velocity, *new), world.body_mut(link.handle)) else {
            return;
        };
        (link.is_set_each_frame, link.coasts) = (false, *new != Velocity::default());
        if old.linear != new.linear {
            body.set_linear_velocity(new.linear).or_log(entity);
        }
        if old.angular != new.angular {
            body.set_angular_velocity(new.angular).or_log(entity);
        }
    });
}

pub fn push_forces(
    mut physics: ResMut<Physics>,
    forces: Query<(Entity, &Force)>,
    mut impulses: Query<(Entity, &mut Impulse)>,
) {
    for (entity, force) in forces.iter().filter(|it| *it.1 != Force::default()) {
        let Some(mut body) = physics.body_of(entity).and_then(|body| physics.body_mut(body).ok()) else { continue };
        body.apply_force(force.linear).and(body.apply_torque(force.angular)).or_log(entity);
    }
    for (entity, mut impulse) in impulses.iter_mut().filter(|it| *it.1 != Impulse::default()) {
        let Some(mut body) = physics.body_of(entity).and_then(|body| physics.body_mut(body).ok()) else { continue };
        let Impulse { linear, angular } = std::mem::take(&mut *impulse);
        body.apply_impulse(linear).and(body.apply_angular_impulse(angular)).or_log(entity);
    }
}

pub fn step(mut physics: ResMut<Physics>, time: Res<Time<Fixed>>) {
    physics.step(time.timestep().as_secs_f32()).unwrap_or_else(|error| log::warn!("physics: {error}"));
}
